#include "import/importer.hpp"
#include "atlas/atlas_data.hpp"
#include "atlas/image/image_format.hpp"
#include "core/assert.hpp"
#include "import/formats.hpp"
#include "math/rect.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace flipsheet::formats {
namespace {

/// Far beyond any picture, and far from overflow.
constexpr double largest_coordinate = 1 << 24;

/// `name` is that of the member of `Limits` from which the limit follows.
void spend(std::uint64_t& spent, std::uint64_t count, std::string_view name, std::uint64_t limit,
           std::string_view what) {
    if (count > limit - spent) {
        throw over_own_limit(name, "the sheet is over the limit of ", limit, " ", what);
    }
    spent += count;
}

ImageHeader header_of(std::string_view bytes, const Limits& limits) {
    if constexpr (has_importers) {
        if (is_gif(bytes)) {
            return gif_header(bytes, limits);
        }
    }
    if constexpr (has_webp) {
        if (is_webp(bytes)) {
            return webp_header(bytes, limits);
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
    if constexpr (has_webp) {
        if (is_webp(bytes)) {
            return first_webp_frame(bytes);
        }
    }
    return load_image(std::as_bytes(std::span(bytes)), limits);
}

/// A part of an image, flipped in x and in y as `flips` say.
Image mirrored(const Image& image, const Rect& part, std::array<bool, 2> flips) {
    const auto [left, top, width, height] = part;
    Image copy{width, height, {}, image.premultiplied};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            copy.pixels.push_back(
                image.at(left + (flips[0] ? width - 1 - x : x), top + (flips[1] ? height - 1 - y : y)));
        }
    }
    return copy;
}

/// A normal map whose frame is flipped on its page faces the other way.
Image facing_back(Image normals, Rotation rotation, std::array<bool, 2> flips) {
    const std::size_t x = rotation == Rotation::clockwise || rotation == Rotation::counterclockwise ? 1 : 0;
    for (Color& normal : normals.pixels) {
        normal.r = static_cast<std::uint8_t>(flips[x] ? 255 - normal.r : normal.r);
        normal.g = static_cast<std::uint8_t>(flips[1 - x] ? 255 - normal.g : normal.g);
    }
    return normals;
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
    spend(spent, count, "frames", std::min<std::uint64_t>(limits.frames, std::numeric_limits<int>::max()), "frames");
}

void Importer::spend_pixels(std::uint64_t count) { spend(pixels_, count, "pixels", limits.pixels, "decoded pixels"); }

void Importer::spend_entries(std::uint64_t count, std::string_view name) {
    // Each may carry a copy of its name, so a long one counts for more.
    spend(entries_, times(count, 1 + name.size() / 64), "frames",
          times(std::max<std::uint64_t>(limits.frames, 4096), 4), "entries in clips, markers, boxes and sockets");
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
    return keyed(std::move(decoded));
}

Image Importer::keyed(Image image) const {
    for (const Color key : options.key_colors) {
        std::ranges::replace_if(
            image.pixels, [key](Color pixel) { return pixel.r == key.r && pixel.g == key.g && pixel.b == key.b; },
            transparent);
    }
    return image;
}

File* Importer::open_normal_map(const std::filesystem::path& path, Size size) {
    if (!exists(path)) {
        warn(concat("there is no normal map ", cite(path_text(path.filename())), ", so that image is lit as if flat"));
        return nullptr;
    }
    return at_place(path_text(path), [&] {
        File& map = open(path);
        if (const Size own = measure(map); own != size) {
            corrupt(concat("the normal map is ", own.width, "x", own.height, ", but its image is ", size.width, "x",
                           size.height));
        }
        return &map;
    });
}

File* Importer::find_normal_map(const std::filesystem::path& image, Size size) {
    if (options.normal_suffix.empty()) {
        return nullptr;
    }
    std::filesystem::path path = image.parent_path() / image.stem();
    return open_normal_map((path += utf8_path(options.normal_suffix)) += image.extension(), size);
}

Image Importer::decode_normal_map(const File* map) const {
    Image image =
        map != nullptr ? at_place(path_text(map->path), [&] { return pixels_of(map->bytes, limits); }) : Image{};
    if (std::exchange(image.premultiplied, false)) {
        std::ranges::transform(image.pixels, image.pixels.begin(), straight_alpha);
    }
    return image;
}

/// None, or one for each page.
std::vector<Image> Importer::decode_normal_maps() const {
    std::vector<Image> maps;
    if (std::ranges::any_of(pages_, &Page::normal_map)) {
        for (const Page& page : pages_) {
            maps.push_back(page.normal_map != nullptr ? decode_normal_map(page.normal_map) : blank_image(page.size));
        }
    }
    return maps;
}

int Importer::add_page(File& image, bool premultiplied) {
    const auto [entry, is_new] = page_numbers_.try_emplace(&image, static_cast<int>(pages_.size()));
    if (is_new) {
        pages_.push_back({&image, at_place(path_text(image.path), [&] { return measure(image); }), premultiplied});
        pages_.back().normal_map = find_normal_map(image.path, pages_.back().size);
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
        pages_[number].declared = page.size;
        warn(concat(cite(path_text(image.path.filename())), " is ", size.width, "x", size.height,
                    ", which is not the size that the descriptor gives: they may be from different exports"));
    }
    if (!page.normal_map.empty() && pages_[number].normal_map == nullptr) {
        // It is exported with the image, wherever that turned out to be.
        pages_[number].normal_map = open_normal_map(image.folder() / utf8_path(page.normal_map).filename(), size);
    }
    return number;
}

int Importer::whole(double number, std::string_view frame_name) {
    if (!(std::abs(number) <= largest_coordinate)) {
        throw Error(ErrorCode::over_limit, "a position or size is far over the limit of any image");
    }
    const double nearest = std::floor(number + 0.5);
    if (nearest != number && !std::exchange(rounded_, true)) {
        warn(concat("fractions of a pixel were rounded, first in frame ", cite(frame_name)));
    }
    return static_cast<int>(nearest);
}

/// Exporters round their rectangles, so a frame may reach a little past its image. More than that is a wrong file.
void Importer::fit_to_page(Frame& frame, std::string_view name) {
    constexpr int most_over = 2;
    const Page& page = pages_[frame.page];
    const Rect rect = frame.rect;
    const Rect inside = intersection(rect, {0, 0, page.size.width, page.size.height});
    if (inside == rect) {
        return;
    }
    const auto can_cut = [](int side, int left) { return side - left <= most_over && 2 * left > side; };
    const std::string image = concat("the image ", cite(path_text(page.file->path.filename())), " of ", page.size.width,
                                     "x", page.size.height);
    if (!can_cut(rect.width, inside.width) || !can_cut(rect.height, inside.height)) {
        const auto side = [](double value) { return static_cast<std::int64_t>(std::min(value, largest_coordinate)); };
        corrupt(concat("the rectangle of ", rect.width, "x", rect.height, " at (", rect.x, ", ", rect.y,
                       ") lies outside ", image,
                       page.declared.x > 0 ? concat(", which the descriptor says is ", side(page.declared.x), "x",
                                                    side(page.declared.y))
                                           : ""));
    }
    warn(concat("frame ", cite(name), " reaches past ", image, ", and was cut off"));
    // What was cut at the page's left, top, right and bottom. A quarter turn takes each side to the next.
    const std::array cut{inside.x - rect.x, inside.y - rect.y, rect.x + rect.width - inside.x - inside.width,
                         rect.y + rect.height - inside.y - inside.height};
    const auto turns = static_cast<std::size_t>(frame.rotation);
    frame.offset = {frame.offset.x + cut[turns], frame.offset.y + cut[(turns + 1) % cut.size()]};
    frame.rect = inside;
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

    if (frame.rect.empty()) {
        frame.rect = {};
    } else {
        fit_to_page(frame, name);
        if (intersection(frame.trimmed(), {0, 0, frame.size.width, frame.size.height}) != frame.trimmed()) {
            warn(concat("the pixels of frame ", cite(name), " reach outside its untrimmed size"));
        }
    }
    if (const Rect part = frame.trimmed(); (region.flip_x || region.flip_y) && !part.empty()) {
        spend_pixels(area(part.width, part.height));
        frame.offset = {region.flip_x ? frame.size.width - part.x - part.width : part.x,
                        region.flip_y ? frame.size.height - part.y - part.height : part.y};
        mirrored_[frame_count()] =
            sideways ? std::array{region.flip_y, region.flip_x} : std::array{region.flip_x, region.flip_y};
    }
    if (region.pivot) {
        with_pivots_.insert(frame_count());
    }
    const Pair pivot = region.pivot.value_or(Pair{frame.size.width / 2.0, frame.size.height / 2.0});
    if (!(std::abs(pivot.x) <= largest_coordinate && std::abs(pivot.y) <= largest_coordinate)) {
        corrupt("its pivot is out of range");
    }
    frame.pivot = {pivot.x, pivot.y};
    return add_frame(name, frame);
} catch (const Error& error) {
    throw error.at(concat("frame ", cite(name)));
}

int Importer::add_picture(std::string_view name, const Image& picture, const Image& normals) {
    if (!packer_) {
        packer_.emplace(PackOptions{.padding = 1});
    }
    const Frame whole = whole_frame(0, {0, 0, picture.width, picture.height});
    return add_frame(name, options.key_colors.empty() ? packer_->add(picture, whole, normals)
                                                      : packer_->add(keyed(picture), whole, normals));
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
    std::set<int> with_pivots;
    std::ranges::transform(with_pivots_, std::inserter(with_pivots, with_pivots.end()),
                           [&](int frame) { return places[frame]; });
    with_pivots_ = std::move(with_pivots);
    frames_ = std::move(frames);
    names_ = std::move(names);
}

void Importer::add_clip(ClipDesc clip) {
    spend_entries(clip.frames.size());
    if (clip.durations.empty()) {
        for (const int frame : clip.frames) {
            clip.durations.push_back(durations_.contains(frame) ? durations_.at(frame) : Time{options.frame_duration});
        }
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
    const auto add = [&](std::string_view whole_name, int frame) {
        if (const std::optional<NumberedName> name = split_number(whole_name, most_digits_)) {
            groups[name->stem.empty() ? "default" : name->stem].push_back({name->number, frame});
        }
    };
    std::ranges::for_each(frames, [&](int frame) { add(names_[frame], frame); });
    std::ranges::for_each(aliases_, [&](const auto& alias) { add(alias.first, alias.second); });
    for (auto& [stem, members] : groups) {
        std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) {
            return a.number != b.number ? natural_less(a.number, b.number) : a.frame < b.frame;
        });
        ClipDesc clip{.name = std::string(stem)};
        std::vector<double> numbers;
        for (const Member& member : members) {
            clip.frames.push_back(member.frame);
            numbers.push_back(parse_number(member.number).value_or(0));
        }
        check_numbers(stem, clip.frames, numbers);
        add_clip(std::move(clip));
    }
}

void Importer::check_numbers(std::string_view clip, std::span<const int> frames, std::span<const double> numbers) {
    // Frames that are numbered far apart throughout, as in tens, are so on purpose.
    const bool counts_by_one =
        std::ranges::adjacent_find(numbers, [](double a, double b) { return b == a + 1; }) != numbers.end();
    const auto member = [&](std::size_t i) { // In libGDX, all have the clip's name.
        return names_[frames[i]] != clip ? cite(names_[frames[i]])
                                         : concat("index ", static_cast<std::int64_t>(std::min(numbers[i], 1e15)));
    };
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        const double step = numbers[i] - numbers[i - 1];
        if (step == 0 || step == 2 || (step > 2 && counts_by_one && std::isfinite(step))) {
            return warn(concat("the numbers of clip ", cite(clip), step == 0 ? " repeat" : " jump", " between ",
                               member(i - 1), " and ", member(i),
                               step == 0 ? ", so both play" : ", so a frame may be missing or misnamed"));
        }
    }
}

void Importer::add_borders(int frame, const std::array<double, 4>& borders) {
    const auto [width, height] = frames_[frame].size;
    const auto side = [&](std::size_t i) { return whole(borders[i], names_[frame]); };
    add_shape(
        "", {frame, frame},
        NineSlice{{0, 0, width, height}, {side(0), side(1), width - side(0) - side(2), height - side(1) - side(3)}});
    warn(std::string(nine_slice_warning));
}

void Importer::add_shape(const std::string& name, IndexRange frames, const AnyShape& shape) {
    spend_entries(static_cast<std::uint64_t>(frames.last - frames.first) + 1, name);
    shapes_.push_back({to_utf8(name), frames, shape});
}

/// A `Frame` cannot be mirrored, so each of those gets a page of its own.
void Importer::add_mirrored_pages(std::vector<Image>& pages, std::vector<Image>& normal_maps) {
    for (const auto& [number, flips] : mirrored_) {
        Frame& frame = frames_[number];
        pages.push_back(mirrored(pages[frame.page], frame.rect, flips));
        if (!normal_maps.empty()) {
            normal_maps.push_back(
                facing_back(mirrored(normal_maps[frame.page], frame.rect, flips), frame.rotation, flips));
        }
        frame.page = static_cast<int>(pages.size() - 1);
        frame.rect = {0, 0, frame.rect.width, frame.rect.height};
    }
}

Atlas Importer::make_atlas() {
    if (packer_) {
        packer_->fit_largest();
        // Padding and gaps come on top of what was decoded.
        return std::move(*packer_).finish(std::move(frames_),
                                          times(std::max<std::uint64_t>(limits.pixels, 1 << 20), 2));
    }
    std::vector<Image> normal_maps = decode_normal_maps();
    std::vector<Image> images;
    for (const Page& page : pages_) {
        Image& image = images.emplace_back(at_place(path_text(page.file->path), [&] { return decode(*page.file); }));
        image.premultiplied = image.premultiplied || page.premultiplied;
        report_progress(images.size(), pages_.size());
    }
    add_mirrored_pages(images, normal_maps);
    if (images.empty()) {
        images.push_back(blank_image({1, 1}));
    }
    const Atlas atlas(std::move(images), std::move(frames_));
    return normal_maps.empty() ? atlas : atlas.with_normals(std::move(normal_maps));
}

Sheet Importer::finish() && {
    if (frames_.empty()) {
        corrupt("it has no frames");
    }
    Sheet sheet(make_atlas(), std::move(names_));
    if (sampling != Sampling{}) {
        sheet.set_sampling(sampling);
    }
    if (skeleton) {
        sheet.set_skeleton(std::move(*skeleton));
    }
    try {
        for (ClipDesc& clip : clips_) {
            sheet.add_clip(std::move(clip));
        }
        std::ranges::for_each(facing_sets, [&](const FacingSet& set) { sheet.add_facing_set(set); });
        std::ranges::for_each(machines, [&](const SheetMachine& machine) { sheet.add_machine(machine); });
        for (const auto& [name, frames, shape] : shapes_) {
            for (int frame = frames.first; frame <= frames.last; ++frame) {
                if (const auto* box = std::get_if<Rect>(&shape)) {
                    sheet.set_box(name, frame, *box);
                } else if (const auto* socket = std::get_if<Vec2>(&shape)) {
                    sheet.set_socket(name, frame, *socket);
                } else {
                    sheet.set_nine_slice(name, frame, std::get<NineSlice>(shape));
                }
            }
        }
    } catch (const Error& error) {
        corrupt(error.what());
    }
    sheet.info = std::move(info);
    sheet.info.frames_with_pivots = {with_pivots_.begin(), with_pivots_.end()};
    return sheet;
}

} // namespace flipsheet::formats
