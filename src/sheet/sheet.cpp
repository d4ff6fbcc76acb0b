#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/sheet/sheet.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace flipsheet {
namespace {

/// How a message names the sheet.
std::string title(const Sheet& sheet) { return sheet.name.empty() ? "the sheet" : concat("sheet '", sheet.name, "'"); }

void check_frame(const Sheet& sheet, int frame, std::string_view kind, std::string_view user) {
    if (frame < 0 || frame >= sheet.frame_count()) {
        throw Error(ErrorCode::invalid_argument, concat(kind, " '", user, "': there is no frame ", frame, " in ",
                                                        title(sheet), ", which has ", sheet.frame_count()));
    }
}

void check_strip(const Sheet& sheet, const Strip& strip) {
    const std::string subject = concat("the strip of ", strip.count, " cells of ", strip.cell.width, "x",
                                       strip.cell.height, " at (", strip.start.x, ", ", strip.start.y, ")");
    const std::span<const Image> pages = sheet.atlas().pages();
    if (std::min({strip.count, strip.cell.width, strip.cell.height}) <= 0) {
        throw Error(ErrorCode::invalid_argument, concat(subject, " is empty"));
    }
    if (strip.page < 0 || static_cast<std::size_t>(strip.page) >= pages.size()) {
        throw Error(ErrorCode::invalid_argument, concat(subject, ": ", title(sheet), " has no page ", strip.page));
    }
    const Image& page = pages[static_cast<std::size_t>(strip.page)];
    if (std::min(strip.start.x, strip.start.y) < 0 || strip.cell.height > page.height - strip.start.y ||
        strip.count > (page.width - strip.start.x) / strip.cell.width) {
        throw Error(ErrorCode::invalid_argument,
                    concat(subject, " lies outside the image of ", title(sheet), ", ", page.width, "x", page.height));
    }
}

template <class Shape> std::optional<Shape> find_shape(const Shapes<Shape>& shapes, std::string_view name, int frame) {
    const auto named = shapes.find(name);
    if (named == shapes.end()) {
        return std::nullopt;
    }
    const auto found = named->second.find(frame);
    return found == named->second.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Sheet::Sheet(Atlas atlas, std::vector<std::string> frame_names)
    : atlas_(std::move(atlas)), frame_names_(std::move(frame_names)) {
    const std::size_t count = atlas_.frames().size();
    if (!frame_names_.empty() && frame_names_.size() != count) {
        throw Error(ErrorCode::invalid_argument, concat(frame_names_.size(), " names for ", count, " frames"));
    }
    while (frame_names_.size() < count) {
        frame_names_.push_back(std::to_string(frame_names_.size()));
    }
}

std::optional<int> Sheet::find_frame(std::string_view frame_name) const noexcept {
    const auto found = std::ranges::find(frame_names_, frame_name);
    return found == frame_names_.end() ? std::nullopt : std::optional(static_cast<int>(found - frame_names_.begin()));
}

std::vector<int> Sheet::add_strips(const std::vector<Strip>& strips) {
    const auto key = [](const Frame& frame) {
        return std::array{frame.page, frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height};
    };
    std::vector<Frame> frames(atlas_.frames().begin(), atlas_.frames().end());
    std::map<std::array<int, 5>, int> cells;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Frame& frame = frames[i];
        if (frame.rotation == Rotation::none && frame.trimmed() == Rect{0, 0, frame.size.width, frame.size.height}) {
            cells.try_emplace(key(frame), static_cast<int>(i));
        }
    }
    std::vector<int> numbers;
    for (const Strip& strip : strips) {
        check_strip(*this, strip);
        for (int i = 0; i < strip.count; ++i) {
            const Frame frame = whole_frame(
                strip.page, {strip.start.x + i * strip.cell.width, strip.start.y, strip.cell.width, strip.cell.height});
            const auto [cell, is_new] = cells.try_emplace(key(frame), static_cast<int>(frames.size()));
            if (is_new) {
                frames.push_back(frame);
            }
            numbers.push_back(cell->second);
        }
    }
    if (frames.size() > frame_names_.size()) {
        atlas_ = atlas_.with_frames(std::move(frames));
    }
    while (frame_names_.size() < atlas_.frames().size()) {
        frame_names_.push_back(std::to_string(frame_names_.size()));
    }
    return numbers;
}

void Sheet::set_pivot(Vec2 fraction) {
    std::vector<Frame> frames(atlas_.frames().begin(), atlas_.frames().end());
    for (Frame& frame : frames) {
        const Vec2 size{frame.size.width, frame.size.height};
        frame.pivot = {size.x * fraction.x, size.y * fraction.y};
    }
    atlas_ = atlas_.with_frames(std::move(frames));
}

void Sheet::set_sampling(Sampling sampling) { atlas_ = atlas_.with_sampling(sampling); }
void Sheet::set_palette(Image palette) { atlas_ = atlas_.with_palette(std::move(palette)); }

const Clip* Sheet::find_clip(std::string_view clip_name) const noexcept {
    const auto found = clip_places_.find(clip_name);
    return found == clip_places_.end() ? nullptr : &clips_[found->second];
}

const Clip& Sheet::clip(std::string_view clip_name) const {
    if (const Clip* found = find_clip(clip_name)) {
        return *found;
    }
    constexpr std::size_t most_listed = 20;
    std::string names;
    for (std::size_t i = 0; i < std::min(clips_.size(), most_listed); ++i) {
        names += concat(i == 0 ? "" : ", ", clips_[i].name());
    }
    throw Error(ErrorCode::unknown_name,
                concat("there is no clip '", clip_name, "' in ", title(*this), ", which has ",
                       clips_.empty() ? "none" : names, clips_.size() > most_listed ? " and more" : ""));
}

void Sheet::add_clip(ClipDesc desc) {
    for (const int frame : desc.frames) {
        check_frame(*this, frame, "clip", desc.name);
    }
    Clip added(std::move(desc));
    const auto [place, is_new] = clip_places_.try_emplace(added.name(), clips_.size());
    if (is_new) {
        clips_.push_back(std::move(added));
    } else {
        clips_[place->second] = std::move(added);
    }
}

bool Sheet::remove_clip(std::string_view clip_name) {
    const auto found = clip_places_.find(clip_name);
    if (found == clip_places_.end()) {
        return false;
    }
    const std::size_t removed = found->second;
    clip_places_.erase(found);
    clips_.erase(clips_.begin() + static_cast<std::ptrdiff_t>(removed));
    for (auto& [other, place] : clip_places_) {
        place -= place > removed ? 1 : 0;
    }
    return true;
}

void Sheet::add_marker(std::string_view clip_name, Marker marker) {
    ClipDesc desc = clip(clip_name).desc();
    desc.markers.push_back(std::move(marker));
    add_clip(std::move(desc));
}

void Sheet::add_window(std::string_view clip_name, Window window) {
    ClipDesc desc = clip(clip_name).desc();
    desc.windows.push_back(std::move(window));
    add_clip(std::move(desc));
}

void Sheet::snap_clips(int hz) {
    std::vector<Clip> snapped = clips_;
    for (Clip& each : snapped) {
        each = each.snapped(hz);
    }
    clips_ = std::move(snapped);
}

void Sheet::set_box(std::string_view box_name, int frame, Rect box) {
    check_frame(*this, frame, "box", box_name);
    boxes_[std::string(box_name)][frame] = box;
}

void Sheet::set_socket(std::string_view socket_name, int frame, Vec2 point) {
    check_frame(*this, frame, "socket", socket_name);
    sockets_[std::string(socket_name)][frame] = point;
}

std::optional<Rect> Sheet::box(std::string_view box_name, int frame) const noexcept {
    return find_shape(boxes_, box_name, frame);
}

std::optional<Vec2> Sheet::socket(std::string_view socket_name, int frame) const noexcept {
    return find_shape(sockets_, socket_name, frame);
}

} // namespace flipsheet
