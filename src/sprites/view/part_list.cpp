#include "sprites/view/part_list.hpp"

#include <cmath>

namespace flipsheet {
namespace {

constexpr Bounds whole_plane{{-1e30F, -1e30F}, {1e30F, 1e30F}};

/// An area, in a sprite's own pixels less `shift`, that holds all that is in view.
Bounds view_in(const SpriteStore& store, Location at, Vec2 shift, const Bounds& view) {
    const Placement placement = placement_of(store, at, -shift);
    const Bounds area = Box{{placement.from_world(view.low), placement.from_world({view.high.x, view.low.y}),
                             placement.from_world(view.high), placement.from_world({view.low.x, view.high.y})}}
                            .bounds();
    constexpr Vec2 margin{2, 2}; // For an outline, a soft edge and snapping.
    const float size = std::abs(area.low.x) + std::abs(area.low.y) + std::abs(area.high.x) + std::abs(area.high.y);
    return size < 1e30F ? Bounds{area.low - margin, area.high + margin} : Bounds{}; // At a scale of 0 nothing shows.
}

} // namespace

bool PartLister::update(const SpriteStore& store, const RowList& rows, const std::uint32_t* order,
                        const Frustum& frustum, PartList& list) {
    new_.groups.clear();
    new_.listed.clear();
    new_.styled = new_.rotated = new_.cropped = new_.changing = false;
    const auto has_parts = [&store](const RowList::Span& span) {
        return store.chunk(span.chunk).may_have(flag::in_parts);
    };
    if (std::ranges::any_of(rows.spans(), has_parts)) {
        by_place_.release_if_oversized(store.size());
        Location* const by_place = by_place_.room_for(rows.size());
        rows.gather({0, rows.size()}, by_place, [&store](ChunkIndex index) {
            return [index, flags = store.chunk(index).values(column::flags)](std::size_t row) {
                return (flags[row] & flag::in_parts) != 0 ? Location::of(index, row) : Location{};
            };
        });
        constexpr std::size_t ahead = 12;
        const std::optional<Bounds> view = frustum.bounds();
        for (std::size_t sprite = 0; sprite < rows.size(); ++sprite) {
            if (const Location next =
                    order == nullptr && sprite + ahead < rows.size() ? by_place[sprite + ahead] : Location{}) {
                prefetch_all(&store.composites()[store.cell(column::parts, next).composite], 1);
            }
            if (const Location at = by_place[order != nullptr ? order[sprite] : sprite]) {
                add(store, sprite, at, view);
            }
        }
    }
    for (const Part& part : new_.listed) {
        new_.styled |= part.is_styled();
        new_.rotated |= part.rotation != 0;
        new_.cropped |= part.cropped;
    }
    if (new_ == list) {
        return false;
    }
    list = new_; // A swap would pass large arrays from batch to batch, and have the small ones grow again.
    return true;
}

void PartLister::add(const SpriteStore& store, std::size_t sprite, Location at, const std::optional<Bounds>& view) {
    const PartGroup* last = new_.groups.empty() ? nullptr : &new_.groups.back();
    PartGroup group{.sprite = static_cast<std::uint32_t>(sprite),
                    .first = static_cast<std::uint32_t>(
                        last != nullptr ? last->first + last->count + (sprite - last->sprite - 1) : sprite),
                    .listed_at = static_cast<std::uint32_t>(new_.listed.size()),
                    .shift = store.cell(column::parts, at).has_pivot ? layout_of_parts(store, at).shift : Vec2{},
                    .at = at,
                    .sheet = store.cell(column::sheet, at),
                    .flips = static_cast<Flags>(store.cell(column::flags, at) & flag::flips)};
    if (const auto* fixed = find_composite<FixedParts>(store, at)) {
        group.kept = fixed->parts.data();
        group.count = static_cast<std::uint32_t>(fixed->drawn().size());
        new_.styled |= fixed->tinted;
    } else {
        const bool changing = has_changing_parts(store, at);
        list_parts(store, at, changing && view ? view_in(store, at, group.shift, *view) : whole_plane, new_.listed);
        group.count = static_cast<std::uint32_t>(new_.listed.size() - group.listed_at);
        new_.changing |= changing;
    }
    new_.groups.push_back(group);
}

} // namespace flipsheet
