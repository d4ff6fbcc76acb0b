#pragma once

#include "c/values.hpp"

namespace flipsheet::c {

// The conversions that several files need. Each is defined beside the defaults of its struct, and null gives those.

ClipDesc clip_of(const fls_clip_desc* desc);
/// Points into the clip.
void describe(const Clip& clip, fls_clip_desc* out);
std::vector<Strip> strips_of(const fls_strip* strips, std::size_t count);
MachineDesc machine_of(const fls_machine_desc* desc);
SheetMachine sheet_machine_of(const fls_machine_desc* desc);
Emitter emitter_of(const fls_emitter_desc* desc);

Image image_of(const fls_image& image);
ReadFile reader_of(fls_read_file read, void* user);
LoadOptions load_options_of(const fls_load_desc* desc);
/// Passes on its warnings.
void warn_of(const Sheet& sheet);
/// Returns a new sheet that is made of `load()`, or null, and passes on its warnings.
template <class Load> fls_sheet* create_loaded(const char* function, const Load& load) noexcept {
    return create<fls_sheet>(function, [&] {
        Art art{load()};
        warn_of(art.sheet());
        return art;
    });
}

Play play_of(const fls_play_desc* desc);
SpriteDesc sprite_of(const fls_sprite_desc* desc);
SpriteArrays sprite_arrays_of(const fls_sprite_arrays* arrays, std::size_t count);
MapViewOptions map_view_options_of(const fls_map_desc* desc);
Camera camera_of(const fls_camera* camera, const fls_scene& scene);
PixelCamera pixel_camera_of(const fls_pixel_camera* view, const fls_scene& scene);

} // namespace flipsheet::c
