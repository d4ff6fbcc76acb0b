#pragma once

#include "c/objects.hpp"
#include "c/sized.hpp"

#include <cmath>

namespace flipsheet::c {

// Small values, from C to C++ and back. What is not `from_c` or `to_c` also checks its value.

template <class Number>
requires std::is_arithmetic_v<Number> Number from_c(Number value)
noexcept { return value; }
inline Vec2 from_c(fls_vec2 value) noexcept { return {value.x, value.y}; }
inline Point from_c(fls_cell value) noexcept { return {value.x, value.y}; }
inline Size from_c(fls_size value) noexcept { return {value.width, value.height}; }
inline Rect from_c(fls_rect value) noexcept { return {value.x, value.y, value.width, value.height}; }
inline Bounds from_c(fls_bounds value) noexcept { return {from_c(value.low), from_c(value.high)}; }
inline Color from_c(fls_color value) noexcept { return {value.r, value.g, value.b, value.a}; }
inline SheetId from_c(fls_sheet_id id) noexcept { return {id.index, id.generation}; }
inline ClipId from_c(fls_clip_id id) noexcept { return {id.index, id.generation}; }
inline MachineId from_c(fls_machine_id id) noexcept { return {id.index, id.generation}; }
inline SpriteId from_c(fls_sprite_id id) noexcept { return {id.index, id.generation}; }
inline MaterialId from_c(fls_material_id id) noexcept { return {id.index, id.generation}; }
inline TweenId from_c(fls_tween_id id) noexcept { return {from_c(id.sprite), id.number}; }
/// Null is empty.
inline std::string from_c(const char* text) { return text != nullptr ? text : ""; }
inline Effects from_c(const fls_effects& value) noexcept {
    return {from_c(value.flash), from_c(value.outline), value.palette_row, std::to_array(value.custom), value.additive};
}
inline Transform from_c(const fls_transform& value) noexcept {
    return {from_c(value.position), from_c(value.scale), value.rotation, value.flip_x, value.flip_y, value.skew};
}

template <class Number>
requires std::is_arithmetic_v<Number> Number to_c(Number value)
noexcept { return value; }
inline fls_time to_c(Time value) noexcept { return value.count(); }
inline double to_c(Speed value) noexcept { return value.factor(); }
inline fls_vec2 to_c(Vec2 value) noexcept { return {value.x, value.y}; }
inline fls_cell to_c(Point value) noexcept { return {value.x, value.y}; }
inline fls_size to_c(Size value) noexcept { return {value.width, value.height}; }
inline fls_rect to_c(Rect value) noexcept { return {value.x, value.y, value.width, value.height}; }
inline fls_bounds to_c(const Bounds& value) noexcept { return {to_c(value.low), to_c(value.high)}; }
inline fls_color to_c(Color value) noexcept { return {value.r, value.g, value.b, value.a}; }
inline fls_sheet_id to_c(SheetId id) noexcept { return {id.index, id.generation}; }
inline fls_clip_id to_c(ClipId id) noexcept { return {id.index, id.generation}; }
inline fls_machine_id to_c(MachineId id) noexcept { return {id.index, id.generation}; }
inline fls_sprite_id to_c(SpriteId id) noexcept { return {id.index, id.generation}; }
inline fls_material_id to_c(MaterialId id) noexcept { return {id.index, id.generation}; }
inline fls_tween_id to_c(TweenId id) noexcept { return {to_c(id.sprite), id.number}; }
inline const char* to_c(const std::string& text) noexcept { return text.c_str(); }
inline fls_effects to_c(const Effects& value) noexcept {
    const auto& [a, b, c, d] = value.custom;
    return {to_c(value.flash), to_c(value.outline), value.palette_row, {a, b, c, d}, value.additive};
}
inline fls_transform to_c(const Transform& value) noexcept {
    return {to_c(value.position), to_c(value.scale), value.rotation, value.flip_x, value.flip_y, value.skew};
}
inline fls_box to_c(const Box& box) noexcept {
    return {{to_c(box.corners[0]), to_c(box.corners[1]), to_c(box.corners[2]), to_c(box.corners[3])}};
}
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
inline Time time_of(fls_time ticks) {
    expect(ticks >= 0, "a time is negative");
    return std::min(Time{ticks}, max_time);
}
/// `last` is the last enumerator.
template <class Enum> Enum enum_of(int value, Enum last, const char* otherwise) {
    expect(value >= 0 && value <= static_cast<int>(last), otherwise);
    return static_cast<Enum>(value);
}
inline Blend blend_of(int blend) { return enum_of(blend, Blend::cutout, "there is no such blend mode"); }
inline Filter filter_of(int filter) { return enum_of(filter, Filter::mipmap, "there is no such filter"); }
inline Inherit inherit_of(std::uint32_t bits) {
    expect(bits <= FLS_INHERIT_ALL, "`inherit` has an unknown bit");
    return static_cast<Inherit>(bits);
}
inline std::filesystem::path path_of(const char* text) { return reinterpret_cast<const char8_t*>(given(text, "path")); }
inline std::span<const std::byte> bytes_of(const void* bytes, std::size_t size) {
    return {static_cast<const std::byte*>(given(bytes, "bytes")), size};
}
inline const Art& art_of(const fls_sheet* art) { return given(art, "art")->own; }

/// Null is nothing.
template <class Plain> auto optional_of(const Plain* value) {
    return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}
/// Writes the value, or else zeros, and returns whether there is one.
template <class Own, class Plain> bool write_optional(const std::optional<Own>& value, Plain* out) {
    *given(out, "the result") = value ? to_c(*value) : Plain{};
    return value.has_value();
}

template <class Plain> std::span<Plain> span_of(Plain* items, std::size_t count, const char* name) {
    return {count > 0 ? given(items, name) : items, count};
}
/// What `convert` makes of each item.
template <class Items, class Convert> auto vector_of(const Items& items, Convert convert) {
    std::vector<std::decay_t<decltype(convert(*std::begin(items)))>> all;
    all.reserve(std::size(items));
    for (const auto& item : items) {
        all.push_back(convert(item));
    }
    return all;
}
template <class Plain> auto vector_of(const Plain* items, std::size_t count, const char* name) {
    return vector_of(span_of(items, count, name), [](const Plain& item) { return from_c(item); });
}
/// For items that have the same bytes in both languages, and so are not copied.
template <class To, class From> To* same_bytes(From* items) noexcept {
    static_assert(sizeof(To) == sizeof(From));
    static_assert(alignof(To) == alignof(From)); // NOLINT(misc-redundant-expression): the types differ.
    return reinterpret_cast<To*>(items);
}
template <class Plain> auto ids_of(Plain* ids, std::size_t count) {
    return span_of(same_bytes<std::conditional_t<std::is_const_v<Plain>, const SpriteId, SpriteId>>(ids), count,
                   "sprites");
}
template <class Value> Strided<const Value> array_of(fls_array array, std::size_t count) {
    return {static_cast<const Value*>(array.data), array.data != nullptr ? count : 0,
            array.stride > 0 ? array.stride : sizeof(Value)};
}
/// Writes as many as fit, and returns how many there are.
template <class Items, class Plain, class Convert>
std::size_t write_all(const Items& all, Plain* out, std::size_t capacity, Convert convert) {
    auto next = std::begin(all);
    for (Plain& place : span_of(out, std::min(capacity, std::size(all)), "the array")) {
        place = convert(*next++);
    }
    return std::size(all);
}
template <class Items, class Plain> std::size_t write_all(const Items& all, Plain* out, std::size_t capacity) {
    return write_all(all, out, capacity, [](const auto& item) { return to_c(item); });
}

/// What the results of this thread's last getter point into.
class Kept {
public:
    /// Frees what the getter before has kept.
    Kept() { all().clear(); }

    template <class Value> const Value& operator()(Value value) {
        const auto kept = std::make_shared<Value>(std::move(value));
        all().push_back(kept);
        return *kept;
    }

private:
    static std::vector<std::shared_ptr<void>>& all() {
        thread_local std::vector<std::shared_ptr<void>> kept;
        return kept;
    }
};

} // namespace flipsheet::c
