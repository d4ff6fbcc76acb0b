#include "sprites/store/sheet_table.hpp"
#include "math/rect.hpp"
#include "sprites/shapes/shape.hpp"

#include <tuple>

namespace flipsheet {
namespace {

/// Notes that a frame has something in an area.
void cover(SheetArt& art, std::size_t frame, const Bounds& area) {
    const Vec2 pivot = art.frames[frame].pivot;
    art.radii[frame] = std::max(art.radii[frame], greatest_distance(area, {pivot, pivot}) + drawn_margin);
    art.max_radius = std::max(art.max_radius, art.radii[frame]);
    art.extent = around_both(art.extent, area);
}

} // namespace

float greatest_distance(const Bounds& a, const Bounds& b) noexcept {
    const double x = std::max(a.high.x - b.low.x, b.high.x - a.low.x);
    const double y = std::max(a.high.y - b.low.y, b.high.y - a.low.y);
    return static_cast<float>(std::sqrt(x * x + y * y));
}

std::vector<Atlas> SheetTable::atlases() const {
    std::vector<Atlas> all;
    for (const SheetArt& art : sheets_) {
        if (art.sheet != nullptr) {
            all.push_back(*art.atlas);
        }
    }
    return all;
}

void SheetTable::set(SheetIndex index, const Sheet& sheet) {
    sheets_.resize(std::max<std::size_t>(sheets_.size(), index + 1U));
    SheetArt& art = sheets_[index];
    with_frame_shapes_ -= art.frame_shape != nullptr ? 1 : 0;
    art = {.sheet = &sheet,
           .order = art.sheet != nullptr ? art.order : version_ + 1,
           .content = art.content,
           .shape = art.shape};
    for (const ShapeKind* kind : shape_kinds()) {
        art.frame_shape = kind->is_for_frame != nullptr && kind->is_for(sheet) ? kind : art.frame_shape;
    }
    with_frame_shapes_ += art.frame_shape != nullptr ? 1 : 0;
    extend(index);
    for (std::size_t frame = 0; art.shape != nullptr && frame < art.frames.size(); ++frame) {
        const float reach = art.content->reach_of(static_cast<int>(frame));
        const Vec2 pivot = art.frames[frame].pivot;
        cover(art, frame, {pivot, pivot + Vec2{reach, 0}});
        art.extent = around_both(art.extent, widened({pivot, pivot}, {reach, reach}));
    }
    for (const auto& [name, by_frame] : sheet.boxes()) {
        for (const auto& [frame, box] : by_frame) {
            cover(art, frame, to_bounds(box));
        }
    }
    for (const auto& [name, by_frame] : sheet.sockets()) {
        for (const auto& [frame, point] : by_frame) {
            cover(art, frame, {point, point});
        }
    }
}

bool SheetTable::extend(SheetIndex index) {
    SheetArt& art = sheets_[index];
    const auto measurements = [&art] { return std::tuple(art.max_radius, art.extent, art.pivots, art.sizes); };
    const auto before = measurements();
    art.frames = art.sheet->atlas().frames();
    art.sockets.clear();
    for (const Frame& frame : art.frames.subspan(art.radii.size())) {
        const Bounds pivot{frame.pivot, frame.pivot};
        const Bounds size{{frame.size.width, frame.size.height}, {frame.size.width, frame.size.height}};
        art.pivots = around_both(art.radii.empty() ? pivot : art.pivots, pivot);
        art.sizes = around_both(art.radii.empty() ? size : art.sizes, size);
        art.radii.push_back(0);
        cover(art, art.radii.size() - 1, to_bounds(frame.trimmed()));
    }
    draw_from(index, art.sheet->atlas());
    if (art.content) {
        art.content->follow_art(*art.sheet);
    }
    return measurements() != before;
}

bool SheetTable::tidy() {
    if (!std::exchange(is_untidy_, false)) {
        return false;
    }
    for (const SheetArt& art : sheets_) {
        if (art.content) {
            art.content->tidy();
        }
    }
    return true;
}

void SheetTable::remove(SheetIndex index) noexcept {
    with_frame_shapes_ -= sheets_[index].frame_shape != nullptr ? 1 : 0;
    sheets_[index] = {};
    ++version_;
}

std::optional<Vec2> SheetTable::socket(SheetIndex index, Name name, std::uint32_t frame) {
    SheetArt& art = sheets_[index];
    if (name.is_text()) {
        return art.sheet->socket(name.text(), static_cast<int>(frame));
    }
    auto known = std::ranges::find(art.sockets, name.id(), [](const auto& entry) { return entry.first; });
    if (known == art.sockets.end()) {
        constexpr float missing = std::numeric_limits<float>::quiet_NaN();
        known = art.sockets.emplace(known, name.id(), std::vector<Vec2>(art.frames.size(), {missing, missing}));
        if (const auto found = art.sheet->sockets().find(text(name)); found != art.sheet->sockets().end()) {
            for (const auto& [number, point] : found->second) {
                known->second[number] = point;
            }
        }
    }
    const Vec2 point = known->second[frame];
    return std::isnan(point.x) ? std::nullopt : std::optional(point);
}

} // namespace flipsheet
