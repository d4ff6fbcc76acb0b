#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

static_assert(FLS_INHERIT_USUAL == static_cast<int>(Inherit::usual) &&
              FLS_INHERIT_TINT == static_cast<int>(Inherit::tint) && FLS_INHERIT_ALL == static_cast<int>(Inherit::all));

Panel panel_of(const fls_panel_desc& desc) {
    const auto& [left, top, right, bottom] = desc.borders;
    return {desc.size.x != -1 ? std::optional(from_c(desc.size)) : std::nullopt,
            left != -1 ? std::optional(Borders{left, top, right, bottom}) : std::nullopt,
            desc.tile_edges ? Fill::tile : Fill::stretch,
            desc.tile_center ? Fill::tile : Fill::stretch,
            {from_c(desc.crop.low), from_c(desc.crop.high)}};
}

Attachment attachment_of(const fls_attach_desc& desc) {
    expect(desc.inherit <= FLS_INHERIT_ALL, "`inherit` has an unknown bit");
    return {.socket = desc.socket != nullptr ? desc.socket : "",
            .offset = from_c(desc.offset),
            .order = desc.order,
            .share_clock = desc.share_clock,
            .inherit = static_cast<Inherit>(desc.inherit),
            .scale = from_c(desc.scale),
            .rotation = desc.rotation};
}

Query query_of(Scene& scene, const fls_query_desc* desc) {
    return desc != nullptr ? Query{{desc->first_layer, desc->last_layer},
                                   desc->box != nullptr ? scene.name_id(desc->box) : NameId{}}
                           : Query{};
}

} // namespace

fls_sprite_desc fls_default_sprite_desc() {
    fls_sprite_desc desc{};
    desc.scale = {1, 1};
    desc.tint = {255, 255, 255, 255};
    desc.visible = true;
    desc.play = fls_default_play_desc();
    return desc;
}

fls_sprite_id fls_scene_spawn(fls_scene* scene, const fls_sprite_desc* desc) {
    return value_or(fls_sprite_id{}, scene, __func__, [&](Scene& own) {
        return to_c<fls_sprite_id>(succeeded(scene->status, own.spawn(sprite_of(*given(desc, "desc")))));
    });
}

fls_result fls_scene_spawn_many(fls_scene* scene, const fls_sprite_desc* descs, size_t count, size_t stride,
                                fls_sprite_id* sprites) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::span<SpriteId> ids = ids_of(sprites, count);
        const Strided<const fls_sprite_desc> each(count > 0 ? given(descs, "descs") : descs, count, stride);
        for (std::size_t i = 0; i < count; ++i) {
            if (ids[i] = own.spawn(sprite_of(each[i])); !ids[i]) {
                own.despawn_many(ids.first(i));
                succeeded(scene->status, false);
            }
        }
    });
}

fls_result fls_scene_despawn(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.despawn(live(own, sprite)); });
}

fls_result fls_scene_despawn_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count) {
    return attempt(scene, __func__, [&](Scene& own) { own.despawn_many(ids_of(sprites, count)); });
}

bool fls_scene_contains(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(false, scene, __func__, [&](Scene& own) { return own.contains(from_c(sprite)); });
}

size_t fls_scene_size(fls_scene* scene) {
    return value_or(std::size_t{0}, scene, __func__, [](Scene& own) { return own.size(); });
}

fls_result fls_scene_set_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                              const fls_sprite_arrays* arrays) {
    return attempt(scene, __func__, [&](Scene& own) {
        const fls_sprite_arrays& all = *given(arrays, "arrays");
        own.set_many(ids_of(sprites, count), {array_of<Vec2>(all.positions, count), array_of<Vec2>(all.scales, count),
                                              array_of<float>(all.rotations, count), array_of<bool>(all.flips_x, count),
                                              array_of<bool>(all.flips_y, count), array_of<Color>(all.tints, count),
                                              array_of<float>(all.depths, count), array_of<Vec2>(all.headings, count)});
    });
}

fls_result fls_scene_get_positions(fls_scene* scene, const fls_sprite_id* sprites, size_t count, fls_vec2* positions,
                                   size_t stride) {
    return attempt(scene, __func__, [&](Scene& own) {
        auto* next = reinterpret_cast<std::byte*>(count > 0 ? given(positions, "positions") : positions);
        for (const SpriteId id : ids_of(sprites, count)) {
            const fls_vec2 position = to_c(own.position(id));
            std::memcpy(std::exchange(next, next + (stride > 0 ? stride : sizeof position)), &position,
                        sizeof position);
        }
    });
}

fls_result fls_scene_set_position(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_position(live(own, sprite), checked(position)); });
}

fls_result fls_scene_set_scale(fls_scene* scene, fls_sprite_id sprite, fls_vec2 scale) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_scale(live(own, sprite), checked(scale)); });
}

fls_result fls_scene_set_skew(fls_scene* scene, fls_sprite_id sprite, float radians) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_skew(live(own, sprite), checked(radians)); });
}

fls_result fls_scene_set_rotation(fls_scene* scene, fls_sprite_id sprite, float radians) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_rotation(live(own, sprite), checked(radians)); });
}

fls_result fls_scene_set_flip(fls_scene* scene, fls_sprite_id sprite, bool x, bool y) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_flip(live(own, sprite), x, y); });
}

fls_result fls_scene_set_tint(fls_scene* scene, fls_sprite_id sprite, fls_color tint) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_tint(live(own, sprite), from_c(tint)); });
}

fls_result fls_scene_set_flash(fls_scene* scene, fls_sprite_id sprite, fls_color flash) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_flash(live(own, sprite), from_c(flash)); });
}

fls_result fls_scene_set_outline(fls_scene* scene, fls_sprite_id sprite, fls_color outline) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_outline(live(own, sprite), from_c(outline)); });
}

fls_result fls_scene_set_palette_row(fls_scene* scene, fls_sprite_id sprite, int32_t row) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_palette_row(live(own, sprite), row); });
}

fls_result fls_scene_set_additive(fls_scene* scene, fls_sprite_id sprite, int32_t additive) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_additive(live(own, sprite), additive != 0); });
}

fls_result fls_scene_set_custom(fls_scene* scene, fls_sprite_id sprite, int32_t index, float value) {
    return attempt(scene, __func__, [&](Scene& own) {
        expect(index >= 0 && index < 4, "the index is not from 0 to 3");
        Effects effects = own.effects(live(own, sprite));
        effects.custom[static_cast<std::size_t>(index)] = checked(value);
        own.set_effects(from_c(sprite), effects);
    });
}

fls_result fls_scene_set_visible(fls_scene* scene, fls_sprite_id sprite, bool visible) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_visible(live(own, sprite), visible); });
}

fls_result fls_scene_set_layer(fls_scene* scene, fls_sprite_id sprite, int32_t layer) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_layer(live(own, sprite), layer); });
}

fls_result fls_scene_set_depth(fls_scene* scene, fls_sprite_id sprite, float depth) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_depth(live(own, sprite), checked(depth)); });
}

fls_result fls_scene_set_height(fls_scene* scene, fls_sprite_id sprite, float height) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_height(live(own, sprite), height); });
}

fls_result fls_scene_set_pivot(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* fraction) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_pivot(live(own, sprite), fraction != nullptr ? std::optional(from_c(*fraction)) : std::nullopt);
    });
}

fls_result fls_scene_set_mask(fls_scene* scene, fls_sprite_id sprite, const fls_bounds* area) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_mask(live(own, sprite),
                     area != nullptr ? std::optional(Bounds{from_c(area->low), from_c(area->high)}) : std::nullopt);
    });
}

fls_result fls_scene_set_frame(fls_scene* scene, fls_sprite_id sprite, int32_t frame) {
    return attempt(scene, __func__, [&](Scene& own) {
        expect(frame >= 0 && frame < own.sheet(own.sheet_of(live(own, sprite))).frame_count(),
               "the sheet has no such frame");
        own.set_frame(from_c(sprite), frame);
    });
}

fls_result fls_scene_set_panel(fls_scene* scene, fls_sprite_id sprite, const fls_panel_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_panel(live(own, sprite), desc != nullptr ? std::optional(panel_of(*desc)) : std::nullopt);
    });
}

fls_result fls_scene_attach(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id parent, const fls_attach_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->status, own.attach(live(own, sprite), live(own, parent),
                                            attachment_of(desc != nullptr ? *desc : fls_default_attach_desc())));
    });
}

fls_result fls_scene_detach(fls_scene* scene, fls_sprite_id sprite) {
    return attempt(scene, __func__, [&](Scene& own) { own.detach(live(own, sprite)); });
}

fls_panel_desc fls_default_panel_desc() { return {{-1, -1}, {-1, -1, -1, -1}, {{0, 0}, {1, 1}}, false, false}; }

fls_attach_desc fls_default_attach_desc() { return {nullptr, {0, 0}, {1, 1}, 0, 1, FLS_INHERIT_USUAL, false}; }

int32_t fls_scene_frame(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(-1, scene, __func__, [&](Scene& own) { return own.frame(live(own, sprite)); });
}

fls_vec2 fls_scene_position(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(fls_vec2{}, scene, __func__, [&](Scene& own) { return to_c(own.position(live(own, sprite))); });
}

uint64_t fls_scene_user(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(std::uint64_t{0}, scene, __func__, [&](Scene& own) { return own.user(live(own, sprite)); });
}

bool fls_scene_box(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_bounds* bounds) {
    return value_or(false, scene, __func__, [&](Scene& own) {
        given(bounds, "bounds");
        const std::optional<Box> box =
            name != nullptr ? own.box(live(own, sprite), name) : own.bounds(live(own, sprite));
        *bounds = box ? to_c(box->bounds()) : fls_bounds{};
        return box.has_value();
    });
}

bool fls_scene_socket(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_vec2* point) {
    return value_or(false, scene, __func__, [&](Scene& own) {
        const std::optional<Vec2> found = own.socket(live(own, sprite), given(name, "name"));
        *given(point, "point") = to_c(found.value_or(Vec2{}));
        return found.has_value();
    });
}

fls_sprite_id fls_scene_pick(fls_scene* scene, fls_vec2 point) {
    return value_or(fls_sprite_id{}, scene, __func__,
                    [&](Scene& own) { return to_c<fls_sprite_id>(own.pick(checked(point))); });
}

fls_query_desc fls_default_query_desc() { return {nullptr, INT32_MIN, INT32_MAX}; }

size_t fls_scene_query_area(fls_scene* scene, fls_bounds area, const fls_query_desc* desc, fls_sprite_id* found,
                            size_t capacity) {
    return value_or(std::size_t{0}, scene, __func__, [&](Scene& own) {
        own.query_area({checked(area.low), checked(area.high)}, scene->found, query_of(own, desc));
        return write_all(std::span(scene->found), found, capacity, to_c<fls_sprite_id, SpriteTag>);
    });
}

size_t fls_scene_query_circle(fls_scene* scene, fls_vec2 center, float radius, const fls_query_desc* desc,
                              fls_sprite_id* found, size_t capacity) {
    return value_or(std::size_t{0}, scene, __func__, [&](Scene& own) {
        own.query_circle(checked(center), checked(radius), scene->found, query_of(own, desc));
        return write_all(std::span(scene->found), found, capacity, to_c<fls_sprite_id, SpriteTag>);
    });
}
