#include "c/values.hpp"
#include "core/concat.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

LoadOptions load_options_of(const fls_load_desc& desc) {
    return {.cell = {desc.cell_width, desc.cell_height},
            .margin = desc.margin,
            .spacing = desc.spacing,
            .frame_duration = time_of(desc.frame_ticks)};
}

/// A file that is read in two ways gives two sheets.
std::string variant_of(const fls_load_desc* desc) {
    return desc == nullptr ? ""
                           : concat(desc->cell_width, "x", desc->cell_height, ",", desc->margin, ",", desc->spacing,
                                    ",", desc->frame_ticks);
}

} // namespace

fls_load_desc fls_default_load_desc() { return {0, 0, 0, 0, FLS_TICKS_PER_SECOND / 10}; }

fls_result fls_scene_load_sheet(fls_scene* scene, const char* path, const fls_load_desc* desc, fls_sheet_id* sheet) {
    return attempt(scene, __func__, [&](Scene&) {
        given(sheet, "sheet");
        const LoadOptions options = load_options_of(desc != nullptr ? *desc : fls_default_load_desc());
        *sheet = to_c<fls_sheet_id>(scene->assets.load(path_of(path), variant_of(desc),
                                                       [options](const auto& file) { return load(file, options); }));
    });
}

fls_result fls_scene_load_sheet_from_memory(fls_scene* scene, const void* bytes, size_t size, const char* name,
                                            const fls_load_desc* desc, fls_sheet_id* sheet) {
    return attempt(scene, __func__, [&](Scene& own) {
        given(sheet, "sheet");
        *sheet = to_c<fls_sheet_id>(
            own.add_sheet(load({static_cast<const std::byte*>(given(bytes, "bytes")), size}, path_of(name),
                               load_options_of(desc != nullptr ? *desc : fls_default_load_desc()))));
    });
}

fls_sheet_id fls_scene_add_solid_sheet(fls_scene* scene) {
    return value_or(fls_sheet_id{}, scene, __func__,
                    [](Scene& own) { return to_c<fls_sheet_id>(own.add_sheet(solid_sheet())); });
}

fls_result fls_scene_remove_sheet(fls_scene* scene, fls_sheet_id sheet) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.remove_sheet(live(own, sheet));
        scene->fonts.erase(from_c(sheet));
        scene->maps.erase(from_c(sheet));
    });
}

int32_t fls_scene_frame_count(fls_scene* scene, fls_sheet_id sheet) {
    return value_or(0, scene, __func__, [&](Scene& own) { return own.sheet(live(own, sheet)).frame_count(); });
}

fls_result fls_scene_reload(fls_scene* scene, int32_t* count) {
    return attempt(scene, __func__, [&](Scene&) {
        const std::vector<Reload> reloads = scene->assets.reload();
        if (count != nullptr) {
            *count = static_cast<int32_t>(
                std::ranges::count(reloads, false, [](const Reload& each) { return each.error.has_value(); }));
        }
        for (const Reload& reload : reloads) {
            if (reload.error) {
                throw Error(*reload.error);
            }
        }
    });
}

fls_clip_id fls_scene_clip(fls_scene* scene, fls_sheet_id sheet, const char* name) {
    return value_or(fls_clip_id{}, scene, __func__,
                    [&](Scene& own) { return to_c<fls_clip_id>(own.clip(live(own, sheet), given(name, "name"))); });
}

fls_clip_id fls_scene_add_clip(fls_scene* scene, fls_sheet_id sheet, const char* name, const int32_t* frames,
                               size_t count, double fps, int32_t repeat) {
    return value_or(fls_clip_id{}, scene, __func__, [&](Scene& own) {
        return to_c<fls_clip_id>(own.add_clip(live(own, sheet), {.name = given(name, "name"),
                                                                 .frames = {given(frames, "frames"), frames + count},
                                                                 .fps = fps,
                                                                 .repeat = repeat}));
    });
}

fls_machine_id fls_scene_machine(fls_scene* scene, fls_sheet_id sheet, const char* name) {
    return value_or(fls_machine_id{}, scene, __func__, [&](Scene& own) {
        return to_c<fls_machine_id>(own.machine(live(own, sheet), given(name, "name")));
    });
}
