#include "atlas/atlas_data.hpp"
#include "atlas/pack/bake.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace flipsheet {
namespace {

/// Keeps sums of coordinates far from overflow, and frame numbers exact in a float.
constexpr int max_extent = 1 << 24;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::invalid_argument, cause); }

bool has_all_pixels(const Image& image) {
    return image.width > 0 && image.height > 0 &&
           image.pixels.size() == static_cast<std::uint64_t>(image.width) * static_cast<std::uint64_t>(image.height);
}

void check_page(const Image& page, std::size_t number) {
    const bool in_host_texture = page.pixels.empty() && page.width > 0 && page.height > 0;
    if ((!in_host_texture && !has_all_pixels(page)) || std::max(page.width, page.height) > max_extent) {
        refuse(concat("page ", number, ": ", page.pixels.size(), " pixels do not make an image of ", page.width, "x",
                      page.height));
    }
}

void check_frame(const Frame& frame, std::size_t number, std::span<const Image> pages) {
    if (frame.page < 0 || static_cast<std::size_t>(frame.page) >= pages.size()) {
        refuse(concat("frame ", number, ": there is no page ", frame.page));
    }
    const Image& page = pages[static_cast<std::size_t>(frame.page)];
    const Rect& rect = frame.rect;
    if (std::min({rect.x, rect.y, rect.width, rect.height}) < 0 || rect.width > page.width - rect.x ||
        rect.height > page.height - rect.y) {
        refuse(concat("frame ", number, ": the rectangle of ", rect.width, "x", rect.height, " at (", rect.x, ", ",
                      rect.y, ") lies outside its image of ", page.width, "x", page.height));
    }
    if (std::min(frame.size.width, frame.size.height) < 0 || std::min(frame.offset.x, frame.offset.y) < -max_extent ||
        std::max({frame.size.width, frame.size.height, frame.offset.x, frame.offset.y}) > max_extent) {
        refuse(concat("frame ", number, ": its untrimmed size or its offset is out of range"));
    }
    if (!std::isfinite(frame.pivot.x) || !std::isfinite(frame.pivot.y)) {
        refuse(concat("frame ", number, ": its pivot is not a number"));
    }
}

std::shared_ptr<const AtlasData> with_checked_frames(AtlasData data, std::vector<Frame> frames) {
    for (std::size_t i = 0; i < data.pages->size(); ++i) {
        check_page((*data.pages)[i], i);
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        check_frame(frames[i], i, *data.pages);
    }
    data.storage = std::make_shared<FrameStorage>();
    data.storage->used = frames.size();
    data.frames = data.storage->frames = std::move(frames);
    return std::make_shared<const AtlasData>(std::move(data));
}

} // namespace

Color straight_alpha(Color premultiplied) noexcept {
    const int alpha = premultiplied.a;
    if (alpha == 0) {
        return transparent;
    }
    const auto divide = [alpha](int channel) {
        return static_cast<std::uint8_t>(std::min(255, (channel * 255 + alpha / 2) / alpha));
    };
    return {divide(premultiplied.r), divide(premultiplied.g), divide(premultiplied.b), premultiplied.a};
}

Atlas::Atlas(std::vector<Image> pages, std::vector<Frame> frames)
    : data_(with_checked_frames({std::make_shared<const std::vector<Image>>(std::move(pages)),
                                 std::make_shared<const Image>(),
                                 {},
                                 {},
                                 {},
                                 std::make_shared<AtlasBaker>()},
                                std::move(frames))) {}

Atlas::Atlas(std::shared_ptr<const AtlasData> data) noexcept : data_(std::move(data)) {}

std::span<const Image> Atlas::pages() const noexcept { return *data_->pages; }
std::span<const Frame> Atlas::frames() const noexcept { return data_->frames; }
Sampling Atlas::sampling() const noexcept { return data_->sampling; }
const Image& Atlas::palette() const noexcept { return *data_->palette; }

Atlas Atlas::with_frames(std::vector<Frame> frames) const {
    return Atlas(with_checked_frames(*data_, std::move(frames)));
}

Atlas AtlasData::with_more_frames(const Atlas& atlas, std::span<const Frame> added) {
    AtlasData data = *atlas.data_;
    std::size_t had = data.frames.size();
    const std::size_t count = had + added.size();
    if (count > data.storage->frames.size() || !data.storage->used.compare_exchange_strong(had, count)) {
        const auto larger = std::make_shared<FrameStorage>();
        larger->frames.resize(count + count / 2);
        larger->used = count;
        std::ranges::copy(data.frames, larger->frames.begin());
        data.storage = larger;
    }
    std::ranges::copy(added, data.storage->frames.data() + (count - added.size()));
    data.frames = std::span(data.storage->frames).first(count);
    return Atlas(std::make_shared<const AtlasData>(std::move(data)));
}

GrowingAtlas::GrowingAtlas(const Atlas& start)
    : pages_(std::make_shared<std::vector<Image>>(start.pages().begin(), start.pages().end())), atlas_(start) {
    AtlasData data = *AtlasData::of(start);
    data.pages = pages_;
    data.normals = nullptr;
    data.baker = std::make_shared<AtlasBaker>();
    atlas_ = AtlasData::make(std::move(data));
}

std::uint32_t GrowingAtlas::add(Image picture, Vec2 pivot) {
    Frame frame = whole_frame(static_cast<int>(pages_->size()), {0, 0, picture.width, picture.height});
    frame.pivot = pivot;
    pages_->push_back(std::move(picture));
    atlas_ = AtlasData::with_more_frames(atlas_, {&frame, 1});
    return static_cast<std::uint32_t>(atlas_.frames().size() - 1);
}

Atlas Atlas::with_sampling(Sampling sampling) const {
    AtlasData data = *data_;
    data.sampling = sampling;
    return Atlas(std::make_shared<const AtlasData>(std::move(data)));
}

Atlas Atlas::with_palette(Image palette) const {
    if (!has_all_pixels(palette)) {
        refuse(concat("palette: ", palette.pixels.size(), " pixels do not make an image of ", palette.width, "x",
                      palette.height));
    }
    AtlasData data = *data_;
    data.palette = std::make_shared<const Image>(std::move(palette));
    return Atlas(std::make_shared<const AtlasData>(std::move(data)));
}

Atlas Atlas::with_normals(std::vector<Image> maps) const {
    if (maps.size() != pages().size()) {
        refuse(concat(maps.size(), " normal maps were given for ", pages().size(), " pages"));
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const Image& page = pages()[i];
        if (!has_all_pixels(maps[i]) || maps[i].width != page.width || maps[i].pixels.size() != page.pixels.size()) {
            refuse(concat("page ", i, ": a normal map of ", maps[i].width, "x", maps[i].height,
                          " does not match its pixels, which are ", page.width, "x", page.height));
        }
    }
    AtlasData data = *data_;
    data.normals = std::make_shared<const std::vector<Image>>(std::move(maps));
    data.baker = std::make_shared<AtlasBaker>();
    return AtlasData::make(std::move(data));
}

std::optional<Atlas> Atlas::normals() const {
    if (!data_->normals) {
        return std::nullopt;
    }
    AtlasData data = *data_;
    data.pages = std::exchange(data.normals, nullptr);
    data.palette = std::make_shared<const Image>();
    data.baker = std::make_shared<AtlasBaker>();
    return AtlasData::make(std::move(data));
}

void Atlas::bake() const { data_->baker->bake_ahead(*this); }

Bounds Atlas::uv(int frame) const noexcept {
    if (frame < 0 || static_cast<std::size_t>(frame) >= data_->frames.size()) {
        return {};
    }
    const Frame& record = data_->frames[static_cast<std::size_t>(frame)];
    const Image& page = (*data_->pages)[static_cast<std::size_t>(record.page)];
    const auto share = [&page](double x, double y) { return Vec2{x / page.width, y / page.height}; };
    const Rect& rect = record.rect;
    return {share(rect.x, rect.y), share(rect.x + rect.width, rect.y + rect.height)};
}

Color Atlas::pixel(int frame, Point point) const noexcept {
    if (frame < 0 || static_cast<std::size_t>(frame) >= data_->frames.size()) {
        return transparent;
    }
    const Frame& record = data_->frames[static_cast<std::size_t>(frame)];
    const Rect trimmed = record.trimmed();
    if (point.x < trimmed.x || point.y < trimmed.y || point.x >= trimmed.x + trimmed.width ||
        point.y >= trimmed.y + trimmed.height) {
        return transparent;
    }
    const Image& page = (*data_->pages)[static_cast<std::size_t>(record.page)];
    if (page.pixels.empty()) {
        return white;
    }
    const Point texel = page_texel(record, {point.x - trimmed.x, point.y - trimmed.y});
    const Color color = page.at(texel.x, texel.y);
    return page.premultiplied ? straight_alpha(color) : color;
}

Image Atlas::image(int frame) const {
    if (frame < 0 || static_cast<std::size_t>(frame) >= data_->frames.size()) {
        refuse(concat("there is no frame ", frame, " in an atlas of ", data_->frames.size()));
    }
    const Size size = data_->frames[static_cast<std::size_t>(frame)].size;
    Image image{size.width, size.height};
    image.pixels.reserve(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.pixels.push_back(pixel(frame, {x, y}));
        }
    }
    return image;
}

} // namespace flipsheet
