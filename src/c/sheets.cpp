#include "c/descriptions.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

constexpr auto key_of = [](const auto& entry) { return entry.first.c_str(); };

fls_frame plain_frame(const Frame& frame) noexcept {
    return {frame.page,         to_c(frame.rect), static_cast<int>(frame.rotation),
            to_c(frame.offset), to_c(frame.size), to_c(frame.pivot)};
}

fls_image plain_image(const Image& image) noexcept {
    return {image.width, image.height,
            image.pixels.empty() ? nullptr : same_bytes<const fls_color>(image.pixels.data()), image.premultiplied};
}

} // namespace

const char* fls_sheet_name(const fls_sheet* sheet) {
    return value_or<const char*>("", sheet, __func__, [](const Art& art) { return to_c(art.sheet().name); });
}

size_t fls_sheet_warnings(const fls_sheet* sheet, const char** warnings, size_t capacity) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_all(art.sheet().info.warnings, warnings, capacity); });
}

int32_t fls_sheet_frame_count(const fls_sheet* sheet) {
    return value_of(sheet, __func__, [&](const Art& art) { return art.sheet().frame_count(); });
}

size_t fls_sheet_frame_names(const fls_sheet* sheet, const char** names, size_t capacity) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_all(art.sheet().frame_names(), names, capacity); });
}

bool fls_sheet_find_frame(const fls_sheet* sheet, const char* name, int32_t* frame) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_optional(art.sheet().find_frame(given(name, "name")), frame); });
}

size_t fls_sheet_frames(const fls_sheet* sheet, fls_frame* frames, size_t capacity) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return write_all(art.sheet().atlas().frames(), frames, capacity, plain_frame);
    });
}

size_t fls_sheet_pages(const fls_sheet* sheet, fls_image* pages, size_t capacity) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return write_all(art.sheet().atlas().pages(), pages, capacity, plain_image);
    });
}

fls_bounds fls_sheet_uv(const fls_sheet* sheet, int32_t frame) {
    return value_of(sheet, __func__, [&](const Art& art) { return to_c(art.sheet().atlas().uv(frame)); });
}

fls_color fls_sheet_pixel(const fls_sheet* sheet, int32_t frame, fls_cell point) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return to_c(art.sheet().atlas().pixel(frame, from_c(point))); });
}

size_t fls_sheet_clips(const fls_sheet* sheet, const char** names, size_t capacity) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return write_all(art.sheet().clips(), names, capacity, [](const Clip& clip) { return to_c(clip.name()); });
    });
}

size_t fls_sheet_facing_sets(const fls_sheet* sheet, const char** names, size_t capacity) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_all(art.sheet().facing_sets(), names, capacity, key_of); });
}

size_t fls_sheet_machines(const fls_sheet* sheet, const char** names, size_t capacity) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_all(art.sheet().machines(), names, capacity, key_of); });
}

bool fls_sheet_find_clip(const fls_sheet* sheet, const char* name, fls_clip_desc* clip) {
    return value_of(sheet, __func__, [&](const Art& art) {
        const Clip* found = art.sheet().find_clip(given(name, "name"));
        if (found != nullptr) {
            describe(*found, clip);
        }
        return found != nullptr;
    });
}

bool fls_sheet_box(const fls_sheet* sheet, const char* name, int32_t frame, fls_rect* box) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return write_optional(art.sheet().box(given(name, "name"), frame), box); });
}

bool fls_sheet_socket(const fls_sheet* sheet, const char* name, int32_t frame, fls_vec2* point) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return write_optional(art.sheet().socket(given(name, "name"), frame), point);
    });
}

fls_result fls_sheet_set_name(fls_sheet* sheet, const char* name) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().name = given(name, "name"); });
}

fls_result fls_sheet_set_pivot(fls_sheet* sheet, fls_vec2 fraction) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().set_pivot(checked(fraction)); });
}

fls_result fls_sheet_set_sampling(fls_sheet* sheet, int32_t filter, int32_t edge) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().set_sampling({filter_of(filter), enum_of(edge, Edge::soft, "there is no such edge")});
    });
}

fls_result fls_sheet_set_palette(fls_sheet* sheet, fls_image palette) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().set_palette(image_of(palette)); });
}

fls_result fls_sheet_set_normals(fls_sheet* sheet, const fls_image* maps, size_t count) {
    return attempt(sheet, __func__,
                   [&](Art& art) { art.sheet().set_normals(vector_of(span_of(maps, count, "maps"), image_of)); });
}

fls_result fls_sheet_set_box(fls_sheet* sheet, const char* name, int32_t frame, fls_rect box) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().set_box(given(name, "name"), frame, from_c(box)); });
}

fls_result fls_sheet_set_socket(fls_sheet* sheet, const char* name, int32_t frame, fls_vec2 point) {
    return attempt(sheet, __func__,
                   [&](Art& art) { art.sheet().set_socket(given(name, "name"), frame, checked(point)); });
}

fls_result fls_sheet_set_nine_slice(fls_sheet* sheet, const char* name, int32_t frame, fls_rect bounds,
                                    fls_rect center) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().set_nine_slice(from_c(name), frame, {from_c(bounds), from_c(center)});
    });
}

size_t fls_sheet_add_strips(fls_sheet* sheet, const fls_strip* strips, size_t count, int32_t* frames, size_t capacity) {
    return value_of(sheet, __func__, [&](Art& art) {
        return write_all(art.sheet().add_strips(strips_of(strips, count)), frames, capacity);
    });
}

fls_result fls_sheet_add_clip(fls_sheet* sheet, const fls_clip_desc* desc) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().add_clip(clip_of(desc)); });
}

bool fls_sheet_remove_clip(fls_sheet* sheet, const char* name) {
    return value_of(sheet, __func__, [&](Art& art) { return art.sheet().remove_clip(given(name, "name")); });
}

fls_result fls_sheet_add_marker(fls_sheet* sheet, const char* clip, fls_marker marker) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().add_marker(given(clip, "clip"), {from_c(marker.name), marker.index});
    });
}

fls_result fls_sheet_add_window(fls_sheet* sheet, const char* clip, fls_window window) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().add_window(given(clip, "clip"), {from_c(window.name), {window.range.first, window.range.last}});
    });
}

fls_result fls_sheet_snap_clips(fls_sheet* sheet, int32_t hz) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().snap_clips(hz); });
}

fls_result fls_sheet_add_facing_set(fls_sheet* sheet, const char* name, const char* const* clips, size_t count) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().add_facing_set({from_c(name), vector_of(clips, count, "clips")});
    });
}

fls_result fls_sheet_add_machine(fls_sheet* sheet, const fls_machine_desc* desc) {
    return attempt(sheet, __func__, [&](Art& art) { art.sheet().add_machine(sheet_machine_of(desc)); });
}

fls_result fls_sheet_add_effect(fls_sheet* sheet, const char* name, const fls_emitter_desc* emitters, size_t count) {
    return attempt(sheet, __func__, [&](Art& art) {
        art.sheet().add_effect({from_c(name), convert_each(emitters, count, "emitters", emitter_of)});
    });
}

fls_result fls_sheet_bake(const fls_sheet* sheet) {
    return attempt(sheet, __func__, [&](const Art& art) { art.sheet().atlas().bake(); });
}
