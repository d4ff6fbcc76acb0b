#include "c/descriptions.hpp"
#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

fls_sheet_id fls_scene_add_sheet(fls_scene* scene, const fls_sheet* art) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(succeeded(own.add_sheet(art_of(art).sheet()))); });
}

fls_result fls_scene_load_sheet_from_memory(fls_scene* scene, const void* bytes, size_t size, const char* name,
                                            const fls_load_desc* desc, fls_sheet_id* sheet) {
    return attempt(scene, __func__, [&](Scene& own) {
        given(sheet, "sheet");
        const SheetId id = succeeded(own.add_sheet(load(bytes_of(bytes, size), path_of(name), load_options_of(desc))));
        warn_of(own.sheet(id));
        *sheet = to_c(id);
    });
}

fls_sheet_id fls_scene_add_solid_sheet(fls_scene* scene) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(succeeded(own.add_sheet(solid_sheet()))); });
}

fls_result fls_scene_replace_sheet(fls_scene* scene, fls_sheet_id sheet, const fls_sheet* art) {
    return attempt(scene, __func__, [&](Scene& own) {
        warn(own.replace_sheet(live(own, sheet), art_of(art).sheet()).text());
        forgive_misuse();
    });
}

fls_result fls_scene_remove_sheet(fls_scene* scene, fls_sheet_id sheet) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.remove_sheet(live(own, sheet));
        scene->fonts.erase(from_c(sheet));
        scene->maps.erase(from_c(sheet));
    });
}

fls_sheet* fls_scene_sheet(fls_scene* scene, fls_sheet_id sheet) {
    return value_of(scene, __func__, [&](Scene& own) { return new fls_sheet{{own.sheet(live(own, sheet))}}; });
}

bool fls_scene_contains_sheet(fls_scene* scene, fls_sheet_id sheet) {
    return value_of(scene, __func__, [&](Scene& own) { return own.contains(from_c(sheet)); });
}

int32_t fls_scene_frame_count(fls_scene* scene, fls_sheet_id sheet) {
    return value_of(scene, __func__, [&](Scene& own) { return own.sheet(live(own, sheet)).frame_count(); });
}

size_t fls_scene_add_strips(fls_scene* scene, fls_sheet_id sheet, const fls_strip* strips, size_t count,
                            int32_t* frames, size_t capacity) {
    return value_of(scene, __func__, [&](Scene& own) {
        return write_all(own.add_strips(live(own, sheet), strips_of(strips, count)), frames, capacity);
    });
}

fls_clip_id fls_scene_clip(fls_scene* scene, fls_sheet_id sheet, const char* name) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.clip(live(own, sheet), given(name, "name"))); });
}

bool fls_scene_contains_clip(fls_scene* scene, fls_clip_id clip) {
    return value_of(scene, __func__, [&](Scene& own) { return own.contains(from_c(clip)); });
}

fls_result fls_scene_describe_clip(fls_scene* scene, fls_clip_id id, fls_clip_desc* clip) {
    return attempt(scene, __func__, [&](Scene& own) { describe(own.clip(live(own, id)), clip); });
}

fls_time fls_scene_clip_length(fls_scene* scene, fls_clip_id clip) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.clip(live(own, clip)).length()); });
}

fls_clip_id fls_scene_add_clip(fls_scene* scene, fls_sheet_id sheet, const char* name, const int32_t* frames,
                               size_t count, double fps, int32_t repeat) {
    return value_of(scene, __func__, [&](Scene& own) {
        return to_c(own.add_clip(
            live(own, sheet),
            {.name = given(name, "name"), .frames = vector_of(frames, count, "frames"), .fps = fps, .repeat = repeat}));
    });
}

fls_clip_id fls_scene_add_clip_with(fls_scene* scene, fls_sheet_id sheet, const fls_clip_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.add_clip(live(own, sheet), clip_of(desc))); });
}

fls_clip_id fls_scene_add_directions(fls_scene* scene, const char* name, const fls_clip_id* facings, size_t count) {
    return value_of(scene, __func__, [&](Scene& own) {
        return to_c(own.add_directions(given(name, "name"), vector_of(facings, count, "facings")));
    });
}

fls_result fls_scene_remove_clip(fls_scene* scene, fls_clip_id clip) {
    return attempt(scene, __func__, [&](Scene& own) { own.remove_clip(live(own, clip)); });
}

fls_machine_id fls_scene_machine(fls_scene* scene, fls_sheet_id sheet, const char* name) {
    return ask(scene, __func__, &Scene::machine, sheet, name);
}

fls_machine_id fls_scene_add_machine(fls_scene* scene, const fls_machine_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) { return to_c(own.add_machine(machine_of(desc))); });
}

fls_result fls_scene_remove_machine(fls_scene* scene, fls_machine_id machine) {
    return act(scene, __func__, &Scene::remove_machine, machine);
}
