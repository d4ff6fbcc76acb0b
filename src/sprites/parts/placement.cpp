#include "sprites/parts/placement.hpp"
#include "sprites/parts/panel_layout.hpp"

#include <cmath>

namespace flipsheet {
namespace {

Layout layout_of(const Bounds& box) noexcept {
    const Vec2 size = box.high - box.low;
    return {size, -box.low, {{}, size}, {{}, size}};
}

Layout without_own_pivot(const SpriteStore& store, Location at) {
    if (const auto* fixed = find_composite<FixedParts>(store, at)) {
        return layout_of(fixed->box);
    }
    if (const auto* panel = find_composite<Panel>(store, at)) {
        const PanelLayout layout(*panel, store.art(at), store.cell(column::frame, at));
        return {layout.size(), layout.pivot(), layout.cropped(), layout.cropped()};
    }
    if (const auto* sourced = find_composite<SourcedParts>(store, at)) {
        const PartSource* source = store.art(at).source.get();
        return layout_of(source != nullptr ? source->bounds(*sourced) : Bounds{});
    }
    return flipsheet::layout_of(store.frame(at));
}

/// No less than the length.
float length_bound(Vec2 vector) noexcept { return std::abs(vector.x) + std::abs(vector.y); }

float radius_of_parts(const SpriteStore& store, Location at) {
    const SheetArt& art = store.art(at);
    const PartsRef& own = store.cell(column::parts, at);
    const auto* panel = find_composite<Panel>(store, at);
    if (own.composite == 0 || panel != nullptr) {
        const float diagonal =
            std::max(art.max_diagonal, length_bound(panel != nullptr ? panel->size.value_or(Vec2{}) : Vec2{}));
        return art.max_search_radius + diagonal * (1 + art.max_pivot_fraction + length_bound(own.pivot));
    }
    const Layout layout = layout_of_parts(store, at);
    const Vec2 beyond = layout.size - layout.pivot;
    const float box =
        std::max(std::abs(layout.pivot.x), std::abs(beyond.x)) + std::max(std::abs(layout.pivot.y), std::abs(beyond.y));
    const auto* fixed = find_composite<FixedParts>(store, at);
    return std::max(box, fixed != nullptr ? fixed->reach + length_bound(layout.shift) : 0) + art.max_search_radius;
}

} // namespace

Layout layout_of_parts(const SpriteStore& store, Location at) {
    Layout layout = without_own_pivot(store, at);
    if (const PartsRef& own = store.cell(column::parts, at); own.has_pivot) {
        layout.shift = layout.pivot - times(own.pivot, layout.size);
        layout.pivot = times(own.pivot, layout.size);
    }
    return layout;
}

RowMask rows_that_reach_further(const SpriteStore& store, const Chunk& chunk) noexcept {
    RowMask rows = store.rows_with(chunk, flag::in_parts, flag::in_parts);
    const float* heights = chunk.values(column::height);
    for (std::size_t row = 0; heights != nullptr && row < chunk.count; ++row) {
        rows.words[row / 64] |= std::uint64_t{heights[row] != 0} << (row % 64);
    }
    return rows;
}

float reach_of(const SpriteStore& store, Location at, float frame_radius) {
    const Vec2 scale = store.get(column::scale, at);
    const float radius = store.has(at, flag::in_parts) ? radius_of_parts(store, at) : frame_radius;
    return radius * std::max(std::abs(scale.x), std::abs(scale.y)) + std::abs(store.get(column::height, at));
}

void list_parts(const SpriteStore& store, Location at, const Bounds& area, std::vector<Part>& parts) {
    const std::uint32_t frame = store.cell(column::frame, at);
    if (const auto* fixed = find_composite<FixedParts>(store, at)) {
        parts.insert(parts.end(), fixed->drawn().begin(), fixed->drawn().end());
    } else if (const auto* panel = find_composite<Panel>(store, at)) {
        PanelLayout(*panel, store.art(at), frame).list(area, parts);
    } else if (const auto* sourced = find_composite<SourcedParts>(store, at); sourced == nullptr) {
        parts.push_back({.frame = frame});
    } else if (const PartSource* source = store.art(at).source.get()) {
        source->list(store, at, *sourced, area, parts);
    }
}

bool has_changing_parts(const SpriteStore& store, Location at) noexcept {
    const auto* panel = find_composite<Panel>(store, at);
    return panel != nullptr ? panel->center == Fill::tile || panel->edges == Fill::tile
                            : find_composite<SourcedParts>(store, at) != nullptr;
}

} // namespace flipsheet
