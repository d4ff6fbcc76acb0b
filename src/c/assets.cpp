#include "c/descriptions.hpp"
#include "core/concat.hpp"

#include <bit>

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

/// The options that come after `struct_size` and change the frames.
std::string later_options(const LoadOptions& how) {
    std::string text = concat(how.margin.y - how.margin.x, ",", how.spacing.y - how.spacing.x, ",", how.columns, ",",
                              how.rows, ",", how.node, ",", how.normal_suffix, ",");
    for (const bool flag : {how.apply_scale, how.slices_as_frames, how.strips, how.find_frames}) {
        text += flag ? '1' : '0';
    }
    const auto add = [&](const auto& list, auto spell) {
        text += ';';
        for (const auto& item : list) {
            text += spell(item) + "|";
        }
    };
    for (const auto* names :
         {&how.layers, &how.hidden_layers, &how.box_layers, &how.socket_layers, &how.normal_layers}) {
        add(*names, std::identity{});
    }
    add(how.exclude, [](const std::filesystem::path& file) {
        return std::string(reinterpret_cast<const char*>(file.generic_u8string().c_str()));
    });
    add(how.key_colors, [](Color key) { return concat(int{key.r}, ",", int{key.g}, ",", int{key.b}); });
    add(how.rects, [](const Rect& rect) { return concat(rect.x, ",", rect.y, ",", rect.width, ",", rect.height); });
    return how.pivot ? concat(text, std::bit_cast<std::uint32_t>(how.pivot->x), ",",
                              std::bit_cast<std::uint32_t>(how.pivot->y))
                     : text;
}

/// A file that is read in two ways gives two sheets. This is part of a sheet's name, and so of saved games.
std::string variant_of(const LoadOptions& how) {
    const std::string later = later_options(how);
    return concat(how.cell.width, "x", how.cell.height, ",", how.margin.x, ",", how.spacing.x, ",",
                  how.frame_duration.count(), later != later_options({}) ? ";" + later : "");
}

} // namespace

fls_result fls_scene_load_sheet(fls_scene* scene, const char* path, const fls_load_desc* desc, fls_sheet_id* sheet) {
    return attempt(scene, __func__, [&](Scene& own) {
        given(sheet, "sheet");
        const LoadOptions options = load_options_of(desc);
        const auto loader = [options](const std::filesystem::path& file) { return load(file, options); };
        const SheetId id =
            succeeded(scene->assets.load(path_of(path), desc != nullptr ? variant_of(options) : "", loader));
        warn_of(own.sheet(id));
        *sheet = to_c(id);
    });
}

fls_result fls_scene_load_map(fls_scene* scene, const char* path, const fls_map_desc* desc, fls_sheet_id* map) {
    return attempt(scene, __func__, [&](Scene& own) {
        given(map, "map");
        const std::string level = from_c(complete(desc, fls_init_map_desc).level);
        const MapView view = scene->assets.load_map(path_of(path), map_view_options_of(desc), level);
        scene->maps.insert_or_assign(view.sheet(), view);
        warn_of(own.sheet(view.sheet()));
        *map = to_c(succeeded(view.sheet()));
    });
}

fls_result fls_scene_reload(fls_scene* scene, int32_t* reloaded) {
    return attempt(scene, __func__, [&](Scene& own) {
        const std::vector<Reload> reloads = scene->assets.reload();
        forgive_misuse();
        const Error* first_error = nullptr;
        int32_t count = 0;
        for (const Reload& reload : reloads) {
            if (!reload.error) {
                ++count;
                const Sheet& art = own.sheet(reload.sheet);
                warn_of(art);
                warn(reload.unmatched.empty() ? "" : concat(art.name, ": ", reload.unmatched.text()));
            } else if (first_error == nullptr) {
                first_error = &*reload.error;
            } else {
                warn(reload.error->what());
            }
        }
        if (reloaded != nullptr) {
            *reloaded = count;
        }
        if (first_error != nullptr) {
            throw Error(*first_error);
        }
    });
}
