#include "sprites/store/sheet_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flipsheet {
namespace {

float radius_of(const Frame& frame, const Rect& rect) {
    constexpr float margin = 2; // For an outline, a soft edge and snapping.
    const Vec2 low = Vec2{rect.x, rect.y} - frame.pivot;
    const Vec2 high = low + Vec2{rect.width, rect.height};
    return std::hypot(std::max(std::abs(low.x), std::abs(high.x)), std::max(std::abs(low.y), std::abs(high.y))) +
           margin;
}

float diagonal_of(int width, int height) { return static_cast<float>(std::hypot(width, height)); }

} // namespace

std::vector<Atlas> SheetTable::atlases() const {
    std::vector<Atlas> all;
    for (const SheetArt& art : sheets_) {
        if (art.sheet != nullptr) {
            all.push_back(art.sheet->atlas());
        }
    }
    return all;
}

void SheetTable::set(SheetIndex index, const Sheet& sheet) {
    sheets_.resize(std::max<std::size_t>(sheets_.size(), index + 1U));
    SheetArt& art = sheets_[index];
    art = {.sheet = &sheet, .order = art.sheet != nullptr ? art.order : version_ + 1, .source = art.source};
    extend(index);
    for (const auto& [slice_name, by_frame] : sheet.nine_slices()) {
        for (const auto& [frame, slice] : by_frame) {
            art.max_diagonal = std::max(art.max_diagonal, diagonal_of(slice.bounds.width, slice.bounds.height));
        }
    }
    for (const auto& [box_name, by_frame] : sheet.boxes()) {
        for (const auto& [frame, box] : by_frame) {
            art.search_radii[frame] = std::max(art.search_radii[frame], radius_of(art.frames[frame], box));
            art.max_search_radius = std::max(art.max_search_radius, art.search_radii[frame]);
        }
    }
}

void SheetTable::extend(SheetIndex index) {
    SheetArt& art = sheets_[index];
    art.frames = art.sheet->atlas().frames();
    art.sockets.clear();
    for (const Frame& frame : art.frames.subspan(art.radii.size())) {
        art.radii.push_back(radius_of(frame, frame.trimmed()));
        art.search_radii.push_back(art.radii.back());
        art.min_radius = std::min(art.min_radius, art.radii.back());
        art.max_radius = std::max(art.max_radius, art.radii.back());
        art.max_diagonal = std::max(art.max_diagonal, diagonal_of(frame.size.width, frame.size.height));
        const Vec2 fraction = pivot_fraction(frame);
        art.max_pivot_fraction = std::max({art.max_pivot_fraction, std::abs(fraction.x), std::abs(fraction.y)});
    }
    art.max_search_radius = std::max(art.max_search_radius, art.max_radius);
    ++version_;
}

void SheetTable::remove(SheetIndex index) noexcept {
    sheets_[index] = {};
    ++version_;
}

Vec2 SheetTable::socket(SheetIndex index, NameId socket_name, std::uint32_t frame) {
    SheetArt& art = sheets_[index];
    for (const auto& [known, points] : art.sockets) {
        if (known == socket_name) {
            return points[frame];
        }
    }
    constexpr float missing = std::numeric_limits<float>::quiet_NaN();
    std::vector<Vec2> points(art.frames.size(), {missing, missing});
    if (const auto found = art.sheet->sockets().find(name(socket_name)); found != art.sheet->sockets().end()) {
        for (const auto& [number, point] : found->second) {
            points[number] = point;
        }
    }
    return art.sockets.emplace_back(socket_name, std::move(points)).second[frame];
}

} // namespace flipsheet
