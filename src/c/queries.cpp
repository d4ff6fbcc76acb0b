#include "c/descriptions.hpp"
#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

Query query_of(const fls_query_desc* desc) {
    const fls_query_desc all = complete(desc, fls_init_query_desc);
    return {{all.first_layer, all.last_layer}, all.box != nullptr ? Name(all.box) : Name()};
}

Box box_of(const fls_box& box) noexcept {
    return {{from_c(box.corners[0]), from_c(box.corners[1]), from_c(box.corners[2]), from_c(box.corners[3])}};
}

Bounds area_of(fls_bounds area) { return {checked(area.low), checked(area.high)}; }

Event event_of(const fls_event& event) {
    return {from_c(event.sprite),      event.user,
            from_c(event.clip),        enum_of(event.kind, EventKind::tween_finished, "there is no such kind of event"),
            given(event.name, "name"), event.count,
            Time{event.first},         Time{event.last}};
}

constexpr auto every_layer = [](auto& desc) {
    desc.first_layer = INT32_MIN;
    desc.last_layer = INT32_MAX;
};

} // namespace

void fls_init_query_desc(fls_query_desc* desc, size_t size) { write_defaults(desc, size, every_layer); }

void fls_init_pick_desc(fls_pick_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_pick_desc& pick) {
        every_layer(pick);
        pick.alpha = 1;
    });
}

void fls_init_overlay_desc(fls_overlay_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_overlay_desc& overlay) {
        every_layer(overlay);
        overlay.bounds = overlay.pivots = overlay.boxes = overlay.sockets = overlay.bones = true;
    });
}

bool fls_scene_box(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_bounds* bounds) {
    return value_of(scene, __func__, [&](Scene& own) {
        const std::optional<Box> box =
            name != nullptr ? own.box(live(own, sprite), name) : own.bounds(live(own, sprite));
        return write_optional(box ? std::optional(box->bounds()) : std::nullopt, bounds);
    });
}

bool fls_scene_box_corners(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_box* box) {
    return value_of(scene, __func__,
                    [&](Scene& own) { return write_optional(own.box(live(own, sprite), given(name, "name")), box); });
}

bool fls_scene_event_box(fls_scene* scene, const fls_event* marker, const char* name, fls_box* box) {
    return value_of(scene, __func__, [&](Scene& own) {
        return write_optional(own.box(event_of(*given(marker, "marker")), given(name, "name")), box);
    });
}

bool fls_scene_bounds(fls_scene* scene, fls_sprite_id sprite, fls_box* box) {
    return look_up(box, scene, __func__, &Scene::bounds, sprite);
}

bool fls_scene_socket(fls_scene* scene, fls_sprite_id sprite, const char* name, fls_vec2* point) {
    return look_up(point, scene, __func__, &Scene::socket, sprite, name);
}

fls_bounds fls_box_bounds(fls_box box) { return to_c(box_of(box).bounds()); }

bool fls_box_overlaps(fls_box box, fls_box other) { return box_of(box).overlaps(box_of(other)); }

fls_sprite_id fls_scene_pick(fls_scene* scene, fls_vec2 point) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.pick(checked(point))); });
}

fls_sprite_id fls_scene_pick_with(fls_scene* scene, fls_vec2 point, const fls_pick_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) {
        const fls_pick_desc how = complete(desc, fls_init_pick_desc);
        return to_c(own.pick(checked(point), how.alpha, {how.first_layer, how.last_layer}));
    });
}

fls_sprite_id fls_scene_pick_on_screen(fls_scene* scene, const fls_camera* camera, fls_vec2 point,
                                       const fls_pick_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) {
        const fls_pick_desc how = complete(desc, fls_init_pick_desc);
        return to_c(own.pick_on_screen(camera_of(camera, *scene), checked(point), how.alpha,
                                       {how.first_layer, how.last_layer}));
    });
}

size_t fls_scene_pick_area(fls_scene* scene, fls_bounds area, int32_t first_layer, int32_t last_layer,
                           fls_sprite_id* found, size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        return write_all(own.pick_area(area_of(area), {first_layer, last_layer}), found, capacity);
    });
}

size_t fls_scene_query_area(fls_scene* scene, fls_bounds area, const fls_query_desc* desc, fls_sprite_id* found,
                            size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        own.query_area(area_of(area), scene->found, query_of(desc));
        return write_all(scene->found, found, capacity);
    });
}

size_t fls_scene_query_circle(fls_scene* scene, fls_vec2 center, float radius, const fls_query_desc* desc,
                              fls_sprite_id* found, size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        own.query_circle(checked(center), checked(radius), scene->found, query_of(desc));
        return write_all(scene->found, found, capacity);
    });
}

size_t fls_scene_debug_lines(fls_scene* scene, const fls_overlay_desc* desc, fls_line* lines, size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        const fls_overlay_desc all = complete(desc, fls_init_overlay_desc);
        const Overlay overlay{all.bounds, all.pivots, all.boxes, all.sockets, {all.first_layer, all.last_layer},
                              all.bones};
        return write_all(own.debug_lines(overlay), lines, capacity, [](const Line& line) {
            return fls_line{to_c(line.from), to_c(line.to), to_c(line.color)};
        });
    });
}
