#pragma once

#include "c/objects.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace flipsheet::c {

// Small values, from C to C++ and back. What is not `from_c` or `to_c` also checks its value.

inline Vec2 from_c(fls_vec2 value) noexcept { return {value.x, value.y}; }
inline Color from_c(fls_color value) noexcept { return {value.r, value.g, value.b, value.a}; }
inline SheetId from_c(fls_sheet_id id) noexcept { return {id.index, id.generation}; }
inline ClipId from_c(fls_clip_id id) noexcept { return {id.index, id.generation}; }
inline MachineId from_c(fls_machine_id id) noexcept { return {id.index, id.generation}; }
inline SpriteId from_c(fls_sprite_id id) noexcept { return {id.index, id.generation}; }
inline MaterialId from_c(fls_material_id id) noexcept { return {id.index, id.generation}; }
inline TweenId from_c(fls_tween_id id) noexcept { return {from_c(id.sprite), id.number}; }

template <class Plain, class Tag> Plain to_c(Id<Tag> id) noexcept { return {id.index, id.generation}; }
inline fls_tween_id to_c(TweenId id) noexcept { return {to_c<fls_sprite_id>(id.sprite), id.number}; }
inline fls_vec2 to_c(Vec2 value) noexcept { return {value.x, value.y}; }
inline fls_bounds to_c(const Bounds& value) noexcept { return {to_c(value.low), to_c(value.high)}; }
/// Each name that the library gives is a view of a whole `std::string`, or is empty.
inline const char* text_of(std::string_view name) noexcept { return name.empty() ? "" : name.data(); }

template <class Plain> auto live(const Scene& scene, Plain id) {
    if (!scene.contains(from_c(id))) {
        throw Refusal{FLS_ERROR_STALE, "an id is null, or what it stood for is gone"};
    }
    return from_c(id);
}
inline float checked(float value) {
    expect(std::isfinite(value), "a number is not finite");
    return value;
}
inline Vec2 checked(fls_vec2 value) { return {checked(value.x), checked(value.y)}; }
inline Time time_of(std::int64_t ticks) {
    expect(ticks >= 0, "a time is negative");
    return std::min(Time{ticks}, max_time);
}
inline int group_of(int group) {
    expect(group >= 0 && group < 256, "time groups run from 0 to 255");
    return group;
}
inline Blend blend_of(int blend) {
    expect(blend >= 0 && blend <= FLS_BLEND_CUTOUT, "there is no such blend mode");
    return static_cast<Blend>(blend);
}
inline std::filesystem::path path_of(const char* text) { return reinterpret_cast<const char8_t*>(given(text, "path")); }

/// An array of ids has the same bytes in both languages, and is not copied.
template <class Plain> auto ids_of(Plain* ids, std::size_t count) {
    static_assert(sizeof(fls_sprite_id) == sizeof(SpriteId) && alignof(fls_sprite_id) == alignof(SpriteId));
    using Own = std::conditional_t<std::is_const_v<Plain>, const SpriteId, SpriteId>;
    return std::span(reinterpret_cast<Own*>(count > 0 ? given(ids, "sprites") : ids), count);
}
template <class Value> Strided<const Value> array_of(fls_array array, std::size_t count) {
    return {static_cast<const Value*>(array.data), array.data != nullptr ? count : 0,
            array.stride > 0 ? array.stride : sizeof(Value)};
}
/// Writes as many as fit, and returns how many there are.
template <class Own, class Plain, class Convert>
std::size_t write_all(std::span<Own> all, Plain* out, std::size_t capacity, Convert convert) {
    std::ranges::transform(all.first(std::min(all.size(), capacity)), capacity > 0 ? given(out, "the array") : out,
                           convert);
    return all.size();
}

inline Play play_of(const fls_play_desc& desc) noexcept {
    return {desc.speed, Time{desc.offset}, desc.paused, desc.despawn_at_end, desc.keep_phase, desc.in_step};
}
inline SpriteDesc sprite_of(const fls_sprite_desc& desc) noexcept {
    return {from_c(desc.clip),
            from_c(desc.machine),
            from_c(desc.sheet),
            desc.frame,
            from_c(desc.position),
            from_c(desc.scale),
            desc.rotation,
            desc.flip_x,
            desc.flip_y,
            from_c(desc.tint),
            {},
            desc.visible,
            desc.layer,
            desc.depth,
            desc.group,
            desc.user,
            desc.report_loops,
            play_of(desc.play),
            desc.height,
            desc.report_states};
}

} // namespace flipsheet::c
