#include "import/importer.hpp"
#include "atlas/atlas_data.hpp"
#include "atlas/image/image_format.hpp"
#include "core/assert.hpp"
#include "import/formats.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace flipsheet::formats {
namespace {

/// Far beyond any picture, and far from overflow.
constexpr double largest_coordinate = 1 << 24;

void spend(std::uint64_t& spent, std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit - spent) {
        throw Error(ErrorCode::over_limit, concat("the sheet is over the limit of ", limit, " ", what));
    }
    spent += count;
}

ImageHeader header_of(std::string_view bytes, const Limits& limits) {
    if constexpr (has_importers) {
        if (is_gif(bytes)) {
            return gif_header(bytes, limits);
        }
    }
    return image_header(bytes, limits);
}

Image pixels_of(std::string_view bytes, const Limits& limits) {
    if constexpr (has_importers) {
        if (is_gif(bytes)) {
            return first_gif_frame(bytes, limits);
        }
    }
    return load_image(std::as_bytes(std::span(bytes)), limits);
}

} // namespace

std::vector<int> frames_in(IndexRange range) {
    std::vector<int> frames(static_cast<std::size_t>(range.last - range.first + 1));
    std::iota(frames.begin(), frames.end(), range.first);
    return frames;
}

std::uint64_t times(std::uint64_t a, std::uint64_t b) noexcept {
    constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
    return b != 0 && a > most / b ? most : a * b;
}

Importer::Importer(const LoadOptions& load_options)
    : SourceFiles(load_options), options(load_options), limits(load_options.limits) {
    if (options.frame_duration <= Time::zero()) {
        throw Error(ErrorCode::invalid_argument, "the default duration of a frame must be above zero");
    }
}

void Importer::expect_frames(std::uint64_t count) const {
    std::uint64_t spent = frames_.size();
    spend(spent, count, std::min<std::uint64_t>(limits.frames, std::numeric_limits<int>::max()), "frames");
}

void Importer::spend_pixels(std::uint64_t count) { spend(pixels_, count, limits.pixels, "decoded pixels"); }

void Importer::spend_entries(std::uint64_t count, std::string_view name) {
    // Each may carry a copy of its name, so a long one counts for more.
    spend(entries_, times(count, 1 + name.size() / 64), times(std::max<std::uint64_t>(limits.frames, 4096), 4),
          "entries in clips, markers, boxes and sockets");
}

void Importer::report_progress(std::size_t done, std::size_t total) const {
    if (options.progress) {
        options.progress(done, total);
    }
}

Size Importer::measure(const File& image) {
    const ImageHeader header = header_of(image.bytes, limits);
    spend_pixels(area_of(header.size));
    if (header.animated) {
        warn(concat(cite(path_text(image.path.filename())), " is animated, and only its first picture was read"));
    }
    return header.size;
}

Image Importer::decode(File& image) {
    Image decoded = pixels_of(image.bytes, limits);
    image = {.path = image.path};
    return decoded;
}

int Importer::add_page(File& image, bool premultiplied) {
    const auto [entry, is_new] = page_numbers_.try_emplace(&image, static_cast<int>(pages_.size()));
    if (is_new) {
        pages_.push_back({&image, at_place(path_text(image.path), [&] { return measure(image); }), premultiplied});
    }
    return entry->second;
}

int Importer::add_page(const File& descriptor, const PageDesc& page) {
    std::vector<std::filesystem::path> fallbacks;
    if (page.is_only) {
        fallbacks.push_back(std::filesystem::path(descriptor.path).replace_extension(".png"));
        // Some engines want the descriptor called "hero.atlas.txt" or "hero.png.json".
        fallbacks.push_back(std::filesystem::path(descriptor.path).replace_extension().replace_extension(".png"));
    }
    File& image = find(page.named, descriptor.folder(), fallbacks);
    const int number = add_page(image, page.premultiplied);
    const Size size = page_size(number);
    if (page.size.x > 0 && page.size.y > 0 && (page.size.x != size.width || page.size.y != size.height)) {
        warn(concat(cite(path_text(image.path.filename())), " is ", size.width, "x", size.height,
                    ", which is not the size that the descriptor gives: they may be from different exports"));
    }
    return number;
}

int Importer::whole(double number, std::string_view frame_name) {
    if (!(std::abs(number) <= largest_coordinate)) {
        throw Error(ErrorCode::over_limit, concat("a position or size is far over the limit of ", limits.side, " px"));
    }
    const double nearest = std::floor(number + 0.5);
    if (nearest != number && !std::exchange(rounded_, true)) {
        warn(concat("fractions of a pixel were rounded, first in frame ", cite(frame_name)));
    }
    return static_cast<int>(nearest);
}

int Importer::add_region(std::string_view name, const Region& region) try {
    const Size upright{whole(region.trimmed.x, name), whole(region.trimmed.y, name)};
    const Pair size = region.size.value_or(region.trimmed);
    const bool sideways = region.rotation == Rotation::clockwise || region.rotation == Rotation::counterclockwise;
    Frame frame{.page = region.page,
                .rect = {whole(region.at.x, name), whole(region.at.y, name), sideways ? upright.height : upright.width,
                         sideways ? upright.width : upright.height},
                .rotation = region.rotation,
                .offset = {whole(region.offset.x, name), whole(region.offset.y, name)},
                .size = {whole(size.x, name), whole(size.y, name)}};
    if (std::min({upright.width, upright.height, frame.size.width, frame.size.height}) < 0) {
        corrupt("its size is negative");
    }
    check_size(frame.size.width, frame.size.height, limits);
    frame.size = {std::max(frame.size.width, 1), std::max(frame.size.height, 1)};

    const Rect& rect = frame.rect;
    if (rect.empty()) {
        frame.rect = {};
    } else if (const Size page = page_size(region.page);
               std::min(rect.x, rect.y) < 0 || rect.x + rect.width > page.width || rect.y + rect.height > page.height) {
        corrupt(concat("the rectangle of ", rect.width, "x", rect.height, " at (", rect.x, ", ", rect.y,
                       ") lies outside the image ", cite(path_text(pages_[region.page].file->path.filename())), " of ",
                       page.width, "x", page.height));
    } else if (std::min(frame.offset.x, frame.offset.y) < 0 || frame.offset.x + upright.width > frame.size.width ||
               frame.offset.y + upright.height > frame.size.height) {
        warn(concat("the pixels of frame ", cite(name), " reach outside its untrimmed size"));
    }
    const Pair pivot = region.pivot.value_or(Pair{frame.size.width / 2.0, frame.size.height / 2.0});
    if (!(std::abs(pivot.x) <= largest_coordinate && std::abs(pivot.y) <= largest_coordinate)) {
        corrupt("its pivot is out of range");
    }
    frame.pivot = {pivot.x, pivot.y};
    return add_frame(name, frame);
} catch (const Error& error) {
    throw Error(error.code(), concat("frame ", cite(name), ": ", error.what()));
}

int Importer::add_picture(std::string_view name, const Image& picture) {
    if (!packer_) {
        packer_.emplace(PackOptions{.padding = 1});
    }
    return add_frame(name, packer_->add(picture, whole_frame(0, {0, 0, picture.width, picture.height})));
}

int Importer::add_frame(std::string_view name, const Frame& frame) {
    expect_frames(1);
    names_.push_back(name.empty() ? std::to_string(frames_.size()) : to_utf8(name));
    frames_.push_back(frame);
    return frame_count() - 1;
}

void Importer::reorder(std::span<const int> places) {
    FLIPSHEET_ASSERT(clips_.empty() && shapes_.empty()); // They would refer to the old numbers.
    std::vector<Frame> frames(frames_.size());
    std::vector<std::string> names(frames_.size());
    std::vector<bool> taken(frames_.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (i >= places.size() || places[i] < 0 || places[i] >= frame_count() || taken[places[i]]) {
            corrupt(concat("the index of frame ", cite(names_[i]), " is missing, out of range or used twice"));
        }
        taken[places[i]] = true;
        frames[places[i]] = frames_[i];
        names[places[i]] = std::move(names_[i]);
    }
    frames_ = std::move(frames);
    names_ = std::move(names);
}

void Importer::add_clip(ClipDesc clip) {
    spend_entries(clip.frames.size());
    if (clip.durations.empty()) {
        clip.durations.push_back(options.frame_duration);
    }
    const std::string wanted = clip.name.empty() ? "default" : to_utf8(clip.name);
    clip.name = clip_names_.claim(wanted);
    if (clip.name != wanted) {
        warn(concat("several clips are called ", cite(wanted), ", so one became ", cite(clip.name)));
    }
    clips_.push_back(std::move(clip));
}

void Importer::add_default_clip(Durations durations, int repeat) {
    add_clip({.name = "default",
              .frames = frames_in({0, frame_count() - 1}),
              .durations = std::move(durations),
              .repeat = repeat});
}

void Importer::note_exporter(std::string_view credit) {
    if (credit.find("Adobe Animate") != std::string_view::npos ||
        credit.find("Adobe Flash") != std::string_view::npos) {
        most_digits_ = 4;
    }
}

void Importer::add_numbered_clips() { add_numbered_clips(frames_in({0, frame_count() - 1})); }

void Importer::add_numbered_clips(std::span<const int> frames) {
    struct Member {
        std::string_view number;
        int frame;
    };
    std::map<std::string_view, std::vector<Member>, decltype(&natural_less)> groups(natural_less);
    for (const int frame : frames) {
        if (const std::optional<NumberedName> name = split_number(names_[frame], most_digits_)) {
            groups[name->stem.empty() ? "default" : name->stem].push_back({name->number, frame});
        }
    }
    for (auto& [stem, members] : groups) {
        std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) {
            return a.number != b.number ? natural_less(a.number, b.number) : a.frame < b.frame;
        });
        ClipDesc clip{.name = std::string(stem), .frames = std::vector<int>(members.size())};
        std::ranges::transform(members, clip.frames.begin(), &Member::frame);
        add_clip(std::move(clip));
    }
}

void Importer::add_shape(const std::string& name, IndexRange frames, const std::variant<Rect, Vec2>& shape) {
    spend_entries(static_cast<std::uint64_t>(frames.last - frames.first) + 1, name);
    shapes_.push_back({to_utf8(name), frames, shape});
}

Atlas Importer::make_atlas() {
    if (packer_) {
        packer_->fit_largest();
        // Padding and gaps come on top of what was decoded.
        return std::move(*packer_).finish(std::move(frames_),
                                          times(std::max<std::uint64_t>(limits.pixels, 1 << 20), 2));
    }
    std::vector<Image> images;
    for (const Page& page : pages_) {
        Image& image = images.emplace_back(at_place(path_text(page.file->path), [&] { return decode(*page.file); }));
        image.premultiplied = image.premultiplied || page.premultiplied;
        report_progress(images.size(), pages_.size());
    }
    if (images.empty()) {
        images.push_back(blank_image({1, 1}));
    }
    return {std::move(images), std::move(frames_)};
}

Sheet Importer::finish() && {
    if (frames_.empty()) {
        corrupt("it has no frames");
    }
    Sheet sheet(make_atlas(), std::move(names_));
    if (sampling != Sampling{}) {
        sheet.set_sampling(sampling);
    }
    try {
        for (ClipDesc& clip : clips_) {
            sheet.add_clip(std::move(clip));
        }
        for (const auto& [name, frames, shape] : shapes_) {
            for (int frame = frames.first; frame <= frames.last; ++frame) {
                const Rect* box = std::get_if<Rect>(&shape);
                box != nullptr ? sheet.set_box(name, frame, *box)
                               : sheet.set_socket(name, frame, std::get<Vec2>(shape));
            }
        }
    } catch (const Error& error) {
        corrupt(error.what());
    }
    sheet.info = std::move(info);
    return sheet;
}

} // namespace flipsheet::formats
