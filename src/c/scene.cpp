#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

static_assert(FLS_TICKS_PER_SECOND == Time::period::den &&
              FLS_EVENT_TWEEN_FINISHED == static_cast<int>(EventKind::tween_finished));

SceneOptions scene_options_of(const fls_scene_desc& desc) {
    SceneOptions options{
        .y_axis = desc.y_up ? YAxis::up : YAxis::down, .on_misuse = note_misuse, .repeat_misuse = true};
    if (desc.parallel_for != nullptr) {
        using Job = std::function<void(std::size_t)>;
        options.parallel_for = [desc](std::size_t count, const Job& job) {
            desc.parallel_for(
                desc.user, count, [](void* context, std::size_t i) { (*static_cast<const Job*>(context))(i); },
                const_cast<Job*>(&job));
        };
    }
    return options;
}

fls_event plain_event(const Event& event) noexcept {
    return {to_c(event.sprite),
            to_c(event.clip),
            event.user,
            event.count,
            to_c(event.first),
            to_c(event.last),
            text_of(event.marker),
            static_cast<int>(event.kind),
            event.tween.number};
}

Layer layer_of(const fls_layer_desc& desc) {
    return {blend_of(desc.blend), enum_of(desc.order, Order::depth, "there is no such order"),
            desc.has_z ? std::optional(WorldZ{desc.z_origin, desc.z_scale}) : std::nullopt, checked(desc.parallax),
            desc.fixed_to_screen};
}

} // namespace

void fls_init_scene_desc(fls_scene_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_layer_desc(fls_layer_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_layer_desc& layer) {
        layer.parallax = {1, 1};
        layer.z_scale = 1;
    });
}

fls_scene* fls_scene_create(const fls_scene_desc* desc) {
    return create<fls_scene>(__func__, [&] { return scene_options_of(complete(desc, fls_init_scene_desc)); });
}

void fls_scene_destroy(fls_scene* scene) { delete scene; }

fls_result fls_scene_result(const fls_scene* scene) {
    return scene != nullptr ? scene->status.result : fls_last_result();
}

const char* fls_scene_error(const fls_scene* scene) {
    return scene != nullptr ? scene->status.error.c_str() : fls_last_error();
}

fls_result fls_scene_update(fls_scene* scene, fls_time ticks) { return act(scene, __func__, &Scene::update, ticks); }

fls_result fls_scene_set_group_paused(fls_scene* scene, int32_t group, bool paused) {
    return act(scene, __func__, &Scene::set_group_paused, group, paused);
}

fls_result fls_scene_set_group_scale(fls_scene* scene, int32_t group, double scale) {
    return act(scene, __func__, &Scene::set_group_scale, group, scale);
}

size_t fls_scene_events(fls_scene* scene, fls_event* events, size_t capacity) {
    return value_of(scene, __func__,
                    [&](Scene& own) { return write_all(own.events(), events, capacity, plain_event); });
}

fls_result fls_scene_configure_layer(fls_scene* scene, int32_t layer, const fls_layer_desc* desc) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.configure_layer(layer, layer_of(complete(given(desc, "desc"), fls_init_layer_desc)));
    });
}

fls_result fls_scene_layer_settings(fls_scene* scene, int32_t layer, fls_layer_desc* settings) {
    return attempt(scene, __func__, [&](Scene& own) {
        const Layer found = own.layer_settings(layer);
        fill_in(settings, fls_init_layer_desc, [&](fls_layer_desc& desc) {
            desc.blend = static_cast<int>(found.blend);
            desc.order = static_cast<int>(found.order);
            desc.parallax = to_c(found.parallax);
            desc.fixed_to_screen = found.fixed_to_screen;
            desc.has_z = found.z.has_value();
            desc.z_origin = found.z.value_or(WorldZ{}).origin;
            desc.z_scale = found.z.value_or(WorldZ{}).scale;
        });
    });
}

fls_clock fls_scene_group_clock(fls_scene* scene, int32_t group) {
    return value_of(scene, __func__, [&](Scene& own) {
        const Clock clock = own.group_clock(group);
        return fls_clock{to_c(clock.scale), clock.paused};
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
        if (lenient) {
            warn(own.restore_lenient(bytes_of(bytes, size)).text());
        } else {
            own.restore(bytes_of(bytes, size));
        }
        forgive_misuse();
    });
}

uint64_t fls_scene_checksum(fls_scene* scene) { return ask(scene, __func__, &Scene::checksum); }
