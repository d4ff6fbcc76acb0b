#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

static_assert(FLS_TICKS_PER_SECOND == Time::period::den &&
              FLS_EVENT_TWEEN_FINISHED == static_cast<int>(EventKind::tween_finished));

fls_event event_of(const Event& event) noexcept {
    return {to_c<fls_sprite_id>(event.sprite),
            to_c<fls_clip_id>(event.clip),
            event.user,
            event.count,
            event.first.count(),
            event.last.count(),
            text_of(event.marker),
            static_cast<int>(event.kind),
            event.tween.number};
}

Layer layer_of(const fls_layer_desc& desc) {
    expect(desc.order >= 0 && desc.order <= FLS_ORDER_DEPTH, "there is no such order");
    return {blend_of(desc.blend), static_cast<Order>(desc.order), {}, checked(desc.parallax), desc.fixed_to_screen};
}

} // namespace

fls_scene_desc fls_default_scene_desc() { return {}; }

fls_scene* fls_scene_create(const fls_scene_desc* desc) {
    return create<fls_scene>(__func__, desc != nullptr && desc->y_up ? YAxis::up : YAxis::down);
}

void fls_scene_destroy(fls_scene* scene) { delete scene; }

fls_result fls_scene_result(const fls_scene* scene) { return status_of(scene).result; }

const char* fls_scene_error(const fls_scene* scene) { return status_of(scene).message.c_str(); }

fls_result fls_scene_update(fls_scene* scene, int64_t ticks) {
    return attempt(scene, __func__, [&](Scene& own) { own.update(time_of(ticks)); });
}

size_t fls_scene_events(fls_scene* scene, fls_event* events, size_t capacity) {
    return value_or(std::size_t{0}, scene, __func__,
                    [&](Scene& own) { return write_all(own.events(), events, capacity, event_of); });
}

fls_result fls_scene_configure_layer(fls_scene* scene, int32_t layer, const fls_layer_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) { own.configure_layer(layer, layer_of(*given(desc, "desc"))); });
}

fls_layer_desc fls_default_layer_desc() { return {FLS_BLEND_NORMAL, FLS_ORDER_SHEET, {1, 1}, false}; }

fls_result fls_scene_set_group_paused(fls_scene* scene, int32_t group, bool paused) {
    return attempt(scene, __func__, [&](Scene& own) { own.set_group_paused(group_of(group), paused); });
}

fls_result fls_scene_set_group_scale(fls_scene* scene, int32_t group, double scale) {
    return attempt(scene, __func__, [&](Scene& own) {
        expect(scale >= 0, "the scale is negative or not a number");
        own.set_group_scale(group_of(group), scale);
    });
}

fls_result fls_scene_snapshot(fls_scene* scene, const void** bytes, size_t* size) {
    return attempt(scene, __func__, [&](Scene& own) {
        given(bytes, "bytes");
        given(size, "size");
        own.snapshot(scene->snapshot);
        *bytes = scene->snapshot.data();
        *size = scene->snapshot.size();
    });
}

fls_result fls_scene_restore(fls_scene* scene, const void* bytes, size_t size, bool lenient) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::span all(static_cast<const std::byte*>(given(bytes, "bytes")), size);
        if (lenient) {
            scene->status.message = own.restore_lenient(all).text();
        } else {
            own.restore(all);
        }
    });
}

uint64_t fls_scene_checksum(fls_scene* scene) {
    return value_or(std::uint64_t{0}, scene, __func__, [](Scene& own) { return own.checksum(); });
}
