#include "sprites/shapes/picture.hpp"

namespace flipsheet {

using property::Pivot;

void lay_out_anew(const SpriteStore& store, Location at, std::uint32_t frame, KeptShape& kept) {
    const ShapeContext sprite{store, at, store.art(at), frame};
    kept.facts = kept.shape->lay_out(sprite);
    Layout& layout = kept.facts.layout;
    const Vec2 own = store.get(own_column<Pivot>, at);
    const Vec2 pivot = Pivot::is_set(own) ? times(own, layout.size) : layout.pivot;
    kept.pivot_shift = std::exchange(layout.pivot, pivot) - pivot;
    kept.known = {kept.edit, kept.facts.has_phases ? kept.shape->phase(sprite) : 0, frame};
    store.shapes().forget_parts(kept);
}

void update_phase(const SpriteStore& store, Location at, KeptShape& kept) {
    const std::uint64_t phase = kept.shape->phase({store, at, store.art(at), kept.known.frame});
    if (std::exchange(kept.known.phase, phase) != phase) {
        store.shapes().forget_parts(kept);
    }
}

void list_parts(const SpriteStore& store, Location at, const KeptShape& kept, const Bounds& area, PartList& list) {
    list.parts.clear();
    const ShapeContext sprite{store, at, store.art(at), kept.known.frame, list.detail};
    kept.shape->list(sprite, shifted(area, -kept.pivot_shift), list.parts);
    list.swarm = kept.shape->swarm(sprite);
    if (kept.pivot_shift != Vec2{}) {
        std::ranges::for_each(list.parts, [&kept](Part& part) { part.move(kept.pivot_shift); });
    }
    list.summarise();
}

PartList& list_for_detail(KeptShape& kept, float detail) {
    std::vector<PartList>& lists = kept.at_other_details;
    auto found = std::ranges::find(lists, detail, &PartList::detail);
    found = found != lists.end() ? found : std::ranges::find(lists, false, &PartList::is_current);
    PartList& list = found != lists.end() ? *found : lists.emplace_back();
    list.detail = detail;
    return list;
}

std::span<const Part> parts_near(const SpriteStore& store, Location at, const Bounds& area, PartList& spare) {
    KeptShape& kept = laid_out_shape(store, at, store.cell(column::frame, at));
    if (!kept.facts.is_large) {
        return all_parts(store, at, kept).parts;
    }
    list_parts(store, at, kept, area, spare);
    return spare.parts;
}

Layout measured_layout_of(const SpriteStore& store, Location at, std::uint32_t frame) {
    KeptShape* const kept = store.has(at, flag::shaped) ? &laid_out_shape(store, at, frame) : nullptr;
    Layout layout = kept != nullptr ? kept->facts.layout : layout_of(store, at, frame);
    if (kept == nullptr || !kept->facts.is_measured_by_parts) {
        return layout;
    }
    std::optional<Bounds> all;
    for (const Part& part : all_parts(store, at, *kept).parts) {
        const Frame& own = store.sheets()[part.sheet_or(store.cell(column::sheet, at))].frames[part.frame];
        const Bounds area = part.mesh != nullptr
                                ? shifted(around_all(part.mesh->all_vertices()), part.shift)
                                : part.placement().apply(shifted(to_bounds(own.trimmed()), -own.pivot)).bounds();
        all = around_both(all.value_or(area), area);
    }
    layout.bounds = layout.drawn = shifted(all.value_or(Bounds{}), layout.pivot);
    return layout;
}

std::optional<Socket> socket_of(const SpriteStore& store, Location at, std::uint32_t frame, Name name) {
    if (store.has(at, flag::fluid)) {
        const KeptShape& kept = laid_out_shape(store, at, frame);
        if (const std::optional<Socket> own =
                kept.shape->socket({store, at, store.art(at), frame}, store.sheets().text(name))) {
            return Socket{own->point + kept.pivot_shift, own->direction};
        }
    }
    const std::optional<Vec2> point = store.sheets().socket(store.cell(column::sheet, at), name, frame);
    return point ? std::optional(Socket{*point - layout_of(store, at, frame).pivot}) : std::nullopt;
}

std::optional<Box> shape_box_of(const SpriteStore& store, Location at, std::uint32_t frame, std::string_view name,
                                PassedFrame passed) {
    if (!store.has(at, flag::fluid)) {
        return std::nullopt;
    }
    const KeptShape& kept = laid_out_shape(store, at, frame);
    const std::optional<Box> own = kept.shape->box({store, at, store.art(at), frame, 1, passed}, name);
    return own ? std::optional(Affine{.origin = kept.pivot_shift}.apply(*own)) : std::nullopt;
}

std::optional<Bounds> left_behind_by(const SpriteStore& store, Location at) {
    return store.has(at, flag::keeps_path) ? laid_out_shape(store, at, store.cell(column::frame, at)).facts.left_behind
                                           : std::nullopt;
}

bool stays_within_frames(const SpriteStore& store, Location at) {
    return !Pivot::is_set(store.get(own_column<Pivot>, at)) &&
           (!store.has(at, flag::shaped) ||
            laid_out_shape(store, at, store.cell(column::frame, at)).facts.stays_within_frames);
}

float radius_of(const SpriteStore& store, Location at) {
    const SheetArt& art = store.art(at);
    if (stays_within_frames(store, at)) {
        return art.max_radius;
    }
    const Vec2 pivot = store.get(own_column<Pivot>, at);
    if (store.has(at, flag::shaped)) {
        const ShapeFacts& facts = laid_out_shape(store, at, store.cell(column::frame, at)).facts;
        const float spread = Pivot::is_set(pivot) ? 1 + std::abs(pivot.x) + std::abs(pivot.y) : 1;
        return greatest_distance(around_both(facts.layout.extent, art.extent),
                                 {facts.layout.pivot, facts.layout.pivot}) +
               facts.other_frames * spread + drawn_margin;
    }
    const Vec2 least = times(pivot, art.sizes.low);
    const Vec2 most = times(pivot, art.sizes.high);
    return greatest_distance(art.extent, around_both({least, least}, {most, most})) + drawn_margin;
}

} // namespace flipsheet
