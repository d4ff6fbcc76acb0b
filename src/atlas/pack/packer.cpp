#include "atlas/pack/packer.hpp"
#include "atlas/pack/rect_pack.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <string_view>
#include <utility>

namespace flipsheet {
namespace {

Rect visible_part(const Image& image) {
    Point low{image.width, image.height};
    Point high{};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a != 0) {
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x + 1), y + 1};
            }
        }
    }
    return high.y == 0 ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

/// What is clear in it becomes `transparent`.
Image part_of(const Image& image, const Rect& part) {
    Image copy = blank_image({part.width, part.height});
    for (int y = 0; y < part.height; ++y) {
        const Color* row = &image.at(part.x, part.y + y);
        std::transform(row, row + part.width, &copy.at(0, y),
                       [](Color color) { return color.a == 0 ? transparent : color; });
    }
    return copy;
}

std::size_t hash_of(const Image& image) {
    return std::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)});
}

void paste(const Image& picture, Point at, int extrude, Image& page) {
    for (int y = -extrude; y < picture.height + extrude; ++y) {
        const Color* row = &picture.at(0, std::clamp(y, 0, picture.height - 1));
        Color* out = std::fill_n(&page.at(at.x - extrude, at.y + y), extrude, row[0]);
        std::fill_n(std::copy_n(row, picture.width, out), extrude, row[picture.width - 1]);
    }
}

/// By page, rectangle and rotation, so that frames which show the same texels are read once.
using TrimmedParts = std::map<std::array<int, 6>, Frame>;

Frame add_trimmed(Packer& packer, const Atlas& atlas, const std::optional<Atlas>& normals, int number,
                  TrimmedParts& parts) {
    const Frame& frame = atlas.frames()[number];
    const auto [x, y, width, height] = frame.rect;
    const auto [part, is_new] = parts.try_emplace({frame.page, x, y, width, height, static_cast<int>(frame.rotation)});
    if (is_new) {
        part->second =
            packer.add(trimmed_pixels(atlas, number), {}, normals ? trimmed_pixels(*normals, number) : Image{});
    }
    Frame added = part->second;
    added.offset = {frame.offset.x + added.offset.x, frame.offset.y + added.offset.y};
    return added;
}

} // namespace

Packer::Packer(const PackOptions& options) : options_(options) {
    if (options.max_side < 1 || options.max_side > 65'536 || std::min(options.padding, options.extrude) < 0 ||
        std::max(options.padding, options.extrude) > 1024) {
        throw Error(ErrorCode::invalid_argument,
                    "pack: a page's side must be from 1 to 65536, and padding and extrusion from 0 to 1024");
    }
}

Frame Packer::add(const Image& pixels, Frame frame, const Image& normals) {
    return keep(pixels, normals, visible_part(pixels), frame);
}

Frame Packer::add_whole(const Image& pixels, Frame frame, const Image& normals) {
    return keep(pixels, normals, {0, 0, pixels.width, pixels.height}, frame);
}

Frame Packer::keep(const Image& pixels, const Image& normals, const Rect& part, Frame frame) {
    frame.rotation = Rotation::none;
    frame.offset = {frame.offset.x + part.x, frame.offset.y + part.y};
    frame.rect = part.empty() ? Rect{} : Rect{0, 0, part.width, part.height};
    frame.page = 0;
    if (part.empty()) {
        return frame;
    }
    Picture picture{part_of(pixels, part), normals.pixels.empty() ? Image{} : part_of(normals, part)};
    const std::size_t hash = hash_of(picture.pixels) ^ hash_of(picture.normals) * 31;
    const auto [first, end] = by_hash_.equal_range(hash);
    const auto same = std::find_if(first, end, [&](const auto& entry) { return pictures_[entry.second] == picture; });
    if (same != end) {
        frame.page = same->second;
        return frame;
    }
    frame.page = static_cast<int>(pictures_.size());
    by_hash_.emplace(hash, frame.page);
    pictures_.push_back(std::move(picture));
    return frame;
}

void Packer::fit_largest() {
    for (const auto& [picture, normals] : pictures_) {
        options_.max_side = std::max(options_.max_side, std::max(picture.width, picture.height) + 2 * options_.extrude);
    }
}

Atlas Packer::finish(std::vector<Frame> frames, std::uint64_t most_pixels) && {
    const auto [max_side, padding, extrude, trim] = options_;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Rect& rect = frames[i].rect;
        if (std::max(rect.width, rect.height) + 2 * extrude > max_side) {
            throw Error(ErrorCode::over_limit, concat("pack: frame ", i, ", of ", rect.width, "x", rect.height,
                                                      ", does not fit on a page of ", max_side, " px a side"));
        }
    }
    // Padding goes to the right of and below each picture, and may hang over the edge of the page.
    std::vector<Size> sizes;
    sizes.reserve(pictures_.size());
    for (const auto& [picture, normals] : pictures_) {
        sizes.push_back({picture.width + 2 * extrude + padding, picture.height + 2 * extrude + padding});
    }
    PackedRects packed = pack_rects(sizes, max_side + padding);

    std::uint64_t area = 0;
    for (Size& size : packed.pages) {
        size = {std::max(1, size.width - padding), std::max(1, size.height - padding)};
        area += static_cast<std::uint64_t>(size.width) * static_cast<std::uint64_t>(size.height);
    }
    if (area > most_pixels) {
        throw over_own_limit("pixels", "packed pages of ", area, " pixels are over the limit of ", most_pixels);
    }
    std::vector<Image> pages(packed.pages.size());
    std::ranges::transform(packed.pages, pages.begin(), blank_image);
    const bool has_normals = std::ranges::any_of(pictures_, [](const Picture& each) { return each.normals.width > 0; });
    std::vector<Image> normal_maps = has_normals ? pages : std::vector<Image>();
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        RectPlace& place = packed.places[i];
        place.at = {place.at.x + extrude, place.at.y + extrude};
        const Picture picture = std::exchange(pictures_[i], {});
        paste(picture.pixels, place.at, extrude, pages[place.page]);
        if (picture.normals.width > 0) {
            paste(picture.normals, place.at, extrude, normal_maps[place.page]);
        }
    }
    for (Frame& frame : frames) {
        if (!frame.rect.empty()) {
            const RectPlace& place = packed.places[frame.page];
            frame.page = place.page;
            frame.rect = {place.at.x, place.at.y, frame.rect.width, frame.rect.height};
        }
    }
    const Atlas atlas(std::move(pages), std::move(frames));
    return has_normals ? atlas.with_normals(std::move(normal_maps)) : atlas;
}

Image blank_image(Size size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    return {size.width, size.height, std::vector<Color>(count, transparent)};
}

Image trimmed_pixels(const Atlas& atlas, int frame) {
    const Rect part = atlas.frames()[frame].trimmed();
    Image image = blank_image({part.width, part.height});
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) {
            image.at(x, y) = atlas.pixel(frame, {part.x + x, part.y + y});
        }
    }
    return image;
}

Atlas pack(const std::vector<Atlas>& atlases, const PackOptions& options) {
    if (atlases.empty()) {
        throw Error(ErrorCode::invalid_argument, "pack: there is nothing to pack");
    }
    Packer packer(options);
    std::vector<Frame> frames;
    for (const Atlas& atlas : atlases) {
        TrimmedParts parts;
        const std::optional<Atlas> normals = atlas.normals();
        for (int i = 0; std::cmp_less(i, atlas.frames().size()); ++i) {
            const Frame& frame = atlas.frames()[i];
            if (atlas.pages()[frame.page].pixels.empty()) {
                throw Error(ErrorCode::invalid_argument,
                            concat("pack: the pixels of frame ", frames.size(), " are in the host's own texture"));
            }
            Frame added = options.trim ? add_trimmed(packer, atlas, normals, i, parts)
                                       : packer.add_whole(atlas.image(i), {}, normals ? normals->image(i) : Image{});
            if (added.rect.empty()) {
                added = packer.add_whole(blank_image({1, 1}), {});
            }
            added.size = frame.size;
            added.pivot = frame.pivot;
            frames.push_back(added);
        }
    }
    const Atlas& first = atlases.front();
    const Atlas packed = std::move(packer)
                             .finish(std::move(frames), std::numeric_limits<std::size_t>::max() / sizeof(Color))
                             .with_sampling(first.sampling());
    return first.palette().pixels.empty() ? packed : packed.with_palette(first.palette());
}

} // namespace flipsheet
