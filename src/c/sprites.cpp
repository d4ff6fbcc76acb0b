#include "c/descriptions.hpp"
#include "c/forward.hpp"

namespace flipsheet::c {

static_assert(FLS_INHERIT_USUAL == static_cast<int>(Inherit::usual) &&
              FLS_INHERIT_TINT == static_cast<int>(Inherit::tint) && FLS_INHERIT_ALL == static_cast<int>(Inherit::all));

SpriteDesc sprite_of(const fls_sprite_desc* desc) {
    const fls_sprite_desc all = complete(desc, fls_init_sprite_desc);
    return {.clip = from_c(all.clip),
            .machine = from_c(all.machine),
            .sheet = from_c(all.sheet),
            .frame = all.frame,
            .position = from_c(all.position),
            .scale = from_c(all.scale),
            .rotation = all.rotation,
            .flip_x = all.flip_x,
            .flip_y = all.flip_y,
            .tint = from_c(all.tint),
            .effects = from_c(all.effects),
            .visible = all.visible,
            .layer = all.layer,
            .depth = all.depth,
            .group = all.group,
            .user = all.user,
            .report_loops = all.report_loops,
            .play = play_of(&all.play),
            .height = all.height,
            .report_states = all.report_states};
}

SpriteArrays sprite_arrays_of(const fls_sprite_arrays* arrays, std::size_t count) {
    const fls_sprite_arrays all = complete(given(arrays, "arrays"), fls_init_sprite_arrays);
    return {array_of<Vec2>(all.positions, count),  array_of<Vec2>(all.scales, count),
            array_of<float>(all.rotations, count), array_of<bool>(all.flips_x, count),
            array_of<bool>(all.flips_y, count),    array_of<Color>(all.tints, count),
            array_of<float>(all.depths, count),    array_of<Vec2>(all.headings, count),
            array_of<float>(all.skews, count)};
}

} // namespace flipsheet::c

using namespace flipsheet;
using namespace flipsheet::c;

void fls_init_sprite_desc(fls_sprite_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_sprite_desc& sprite) {
        sprite.scale = {1, 1};
        sprite.tint = to_c(white);
        sprite.visible = true;
        sprite.play.speed = 1;
    });
}

void fls_init_sprite_arrays(fls_sprite_arrays* desc, size_t size) { write_defaults(desc, size); }

void fls_init_attach_desc(fls_attach_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_attach_desc& how) {
        how.scale = {1, 1};
        how.order = 1;
        how.inherit = FLS_INHERIT_USUAL;
    });
}

fls_sprite_id fls_scene_spawn(fls_scene* scene, const fls_sprite_desc* desc) {
    return value_of(scene, __func__,
                    [&](Scene& own) { return to_c(succeeded(own.spawn(sprite_of(given(desc, "desc"))))); });
}

fls_result fls_scene_spawn_many(fls_scene* scene, const fls_sprite_desc* descs, size_t count, size_t item_size,
                                fls_sprite_id* sprites) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::span<SpriteId> ids = ids_of(sprites, count);
        const Strided<const fls_sprite_desc> each(span_of(descs, count, "descs").data(), count, item_size);
        std::size_t made = 0;
        try {
            for (; made < count; ++made) {
                ids[made] =
                    succeeded(own.spawn(sprite_of(reinterpret_cast<const fls_sprite_desc*>(each.address(made)))));
            }
        } catch (...) {
            own.despawn_many(ids.first(made));
            throw;
        }
    });
}

fls_result fls_scene_despawn(fls_scene* scene, fls_sprite_id sprite) {
    return act(scene, __func__, &Scene::despawn, sprite);
}

fls_result fls_scene_despawn_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count) {
    return attempt(scene, __func__, [&](Scene& own) { own.despawn_many(ids_of(sprites, count)); });
}

bool fls_scene_contains(fls_scene* scene, fls_sprite_id sprite) {
    return value_of(scene, __func__, [&](Scene& own) { return own.contains(from_c(sprite)); });
}

size_t fls_scene_size(fls_scene* scene) { return ask(scene, __func__, &Scene::size); }

size_t fls_scene_list_sprites(fls_scene* scene, int32_t first_layer, int32_t last_layer, fls_sprite_id* found,
                              size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        own.list_sprites(scene->found, {first_layer, last_layer});
        return write_all(scene->found, found, capacity);
    });
}

fls_result fls_scene_set_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                              const fls_sprite_arrays* arrays) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_many(ids_of(sprites, count), sprite_arrays_of(arrays, count));
        forgive_misuse();
    });
}

fls_result fls_scene_get_positions(fls_scene* scene, const fls_sprite_id* sprites, size_t count, fls_vec2* positions,
                                   size_t stride) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::span<const SpriteId> ids = ids_of(sprites, count);
        const Strided<fls_vec2> out(span_of(positions, count, "positions").data(), count,
                                    stride > 0 ? stride : sizeof *positions);
        for (std::size_t i = 0; i < count; ++i) {
            out.set(i, to_c(own.position(ids[i])));
        }
    });
}

fls_result fls_scene_set_position(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position) {
    return act(scene, __func__, &Scene::set_position, sprite, position);
}

fls_result fls_scene_teleport(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position) {
    return act(scene, __func__, &Scene::teleport, sprite, position);
}

fls_result fls_scene_set_scale(fls_scene* scene, fls_sprite_id sprite, fls_vec2 scale) {
    return act(scene, __func__, &Scene::set_scale, sprite, scale);
}

fls_result fls_scene_set_size(fls_scene* scene, fls_sprite_id sprite, fls_vec2 size) {
    return act(scene, __func__, &Scene::set_size, sprite, size);
}

fls_result fls_scene_set_rotation(fls_scene* scene, fls_sprite_id sprite, float radians) {
    return act(scene, __func__, &Scene::set_rotation, sprite, radians);
}

fls_result fls_scene_set_skew(fls_scene* scene, fls_sprite_id sprite, float radians) {
    return act(scene, __func__, &Scene::set_skew, sprite, radians);
}

fls_result fls_scene_set_flip(fls_scene* scene, fls_sprite_id sprite, bool x, bool y) {
    return act(scene, __func__, &Scene::set_flip, sprite, x, y);
}

fls_result fls_scene_set_tint(fls_scene* scene, fls_sprite_id sprite, fls_color tint) {
    return act(scene, __func__, &Scene::set_tint, sprite, tint);
}

fls_result fls_scene_set_effects(fls_scene* scene, fls_sprite_id sprite, fls_effects effects) {
    return act(scene, __func__, &Scene::set_effects, sprite, effects);
}

fls_result fls_scene_set_flash(fls_scene* scene, fls_sprite_id sprite, fls_color flash) {
    return act(scene, __func__, &Scene::set_flash, sprite, flash);
}

fls_result fls_scene_set_outline(fls_scene* scene, fls_sprite_id sprite, fls_color outline) {
    return act(scene, __func__, &Scene::set_outline, sprite, outline);
}

fls_result fls_scene_set_palette_row(fls_scene* scene, fls_sprite_id sprite, int32_t row) {
    return act(scene, __func__, &Scene::set_palette_row, sprite, row);
}

fls_result fls_scene_set_additive(fls_scene* scene, fls_sprite_id sprite, bool additive) {
    return act(scene, __func__, &Scene::set_additive, sprite, additive);
}

fls_result fls_scene_set_visible(fls_scene* scene, fls_sprite_id sprite, bool visible) {
    return act(scene, __func__, &Scene::set_visible, sprite, visible);
}

fls_result fls_scene_set_layer(fls_scene* scene, fls_sprite_id sprite, int32_t layer) {
    return act(scene, __func__, &Scene::set_layer, sprite, layer);
}

fls_result fls_scene_set_depth(fls_scene* scene, fls_sprite_id sprite, float depth) {
    return act(scene, __func__, &Scene::set_depth, sprite, depth);
}

fls_result fls_scene_set_height(fls_scene* scene, fls_sprite_id sprite, float height) {
    return act(scene, __func__, &Scene::set_height, sprite, height);
}

fls_result fls_scene_set_frame(fls_scene* scene, fls_sprite_id sprite, int32_t frame) {
    return act(scene, __func__, &Scene::set_frame, sprite, frame);
}

fls_result fls_scene_set_user(fls_scene* scene, fls_sprite_id sprite, uint64_t user) {
    return act(scene, __func__, &Scene::set_user, sprite, user);
}

fls_result fls_scene_set_custom(fls_scene* scene, fls_sprite_id sprite, int32_t index, float value) {
    return attempt(scene, __func__, [&](Scene& own) {
        expect(index >= 0 && index < 4, "the index is not from 0 to 3");
        Effects effects = own.effects(live(own, sprite));
        effects.custom[static_cast<std::size_t>(index)] = checked(value);
        own.set_effects(from_c(sprite), effects);
    });
}

fls_result fls_scene_set_pivot(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* fraction) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_pivot(live(own, sprite), optional_of(fraction)); });
}

fls_result fls_scene_set_mask(fls_scene* scene, fls_sprite_id sprite, const fls_bounds* area) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_mask(live(own, sprite), optional_of(area)); });
}

int32_t fls_scene_frame(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(-1, scene, __func__, [&](Scene& own) { return own.frame(live(own, sprite)); });
}

fls_vec2 fls_scene_position(fls_scene* scene, fls_sprite_id sprite) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.position(live(own, sprite))); });
}

fls_vec2 fls_scene_position_with(fls_scene* scene, fls_sprite_id sprite, float interpolation) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.position(live(own, sprite), interpolation)); });
}

fls_sheet_id fls_scene_sheet_of(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::sheet_of, sprite);
}

fls_transform fls_scene_transform(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::transform, sprite);
}

fls_color fls_scene_tint(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::tint, sprite); }

fls_effects fls_scene_effects(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::effects, sprite);
}

float fls_scene_height(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::height, sprite); }

bool fls_scene_visible(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::visible, sprite); }

int32_t fls_scene_layer(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::layer, sprite); }

float fls_scene_depth(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::depth, sprite); }

uint64_t fls_scene_user(fls_scene* scene, fls_sprite_id sprite) { return ask(scene, __func__, &Scene::user, sprite); }

bool fls_scene_pivot(fls_scene* scene, fls_sprite_id sprite, fls_vec2* fraction) {
    return look_up(fraction, scene, __func__, &Scene::pivot, sprite);
}

bool fls_scene_mask(fls_scene* scene, fls_sprite_id sprite, fls_bounds* area) {
    return look_up(area, scene, __func__, &Scene::mask, sprite);
}

fls_result fls_scene_attach(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id parent, const fls_attach_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) {
        const fls_attach_desc how = complete(desc, fls_init_attach_desc);
        succeeded(own.attach(live(own, sprite), live(own, parent),
                             {.socket = from_c(how.socket),
                              .offset = from_c(how.offset),
                              .order = how.order,
                              .share_clock = how.share_clock,
                              .clip_prefix = from_c(how.clip_prefix),
                              .inherit = inherit_of(how.inherit),
                              .scale = from_c(how.scale),
                              .rotation = how.rotation,
                              .flip_x = how.flip_x,
                              .flip_y = how.flip_y}));
    });
}

fls_result fls_scene_detach(fls_scene* scene, fls_sprite_id sprite) {
    return act(scene, __func__, &Scene::detach, sprite);
}

fls_result fls_scene_set_local(fls_scene* scene, fls_sprite_id sprite, fls_transform local) {
    return act(scene, __func__, &Scene::set_local, sprite, local);
}

fls_transform fls_scene_local(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::local, sprite);
}

fls_sprite_id fls_scene_parent(fls_scene* scene, fls_sprite_id sprite) {
    return ask(scene, __func__, &Scene::parent, sprite);
}

size_t fls_scene_list_children(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id* found, size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        own.list_children(live(own, sprite), scene->found);
        return write_all(scene->found, found, capacity);
    });
}
