#pragma once

#include "scene/tweens/motion.hpp"
#include "sprites/sprites.hpp"

namespace flipsheet {

/// The column that holds a property, with any others. `Property::letters` has none.
template <Property P> constexpr const auto& column_of() noexcept {
    if constexpr (P == Property::position) {
        return column::position;
    } else if constexpr (P == Property::scale) {
        return column::scale;
    } else if constexpr (P == Property::rotation) {
        return column::rotation;
    } else if constexpr (P == Property::tint || P == Property::opacity) {
        return column::tint;
    } else if constexpr (P == Property::depth) {
        return column::depth;
    } else if constexpr (P == Property::height) {
        return column::height;
    } else {
        return column::effects;
    }
}

/// Calls `visit(field, lane)` for each number of a property, within the value of its column.
template <Property P, class Value, class Visit> void for_each_lane(Value& value, Visit visit) {
    const auto each = [&visit](auto&... fields) {
        std::size_t lane = 0;
        (visit(fields, lane++), ...);
    };
    if constexpr (std::is_same_v<Value, float>) {
        each(value);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        each(value.x, value.y);
    } else if constexpr (P == Property::tint) {
        each(value.r, value.g, value.b);
    } else if constexpr (P == Property::opacity) {
        each(value.a);
    } else if constexpr (P == Property::flash) {
        each(value.flash.r, value.flash.g, value.flash.b, value.flash.a);
    } else {
        each(value.custom[static_cast<std::size_t>(P) - static_cast<std::size_t>(Property::custom_0)]);
    }
}

template <Property P, class Value> void assign_lanes(Value& value, const Lanes& lanes) noexcept {
    for_each_lane<P>(value, [&lanes]<class Field>(Field& field, std::size_t lane) {
        if constexpr (std::is_same_v<Field, float>) {
            field = canonical(lanes[lane]);
        } else {
            field = static_cast<std::uint8_t>(
                std::clamp(static_cast<int>(std::min(std::max(lanes[lane], -1.0F), 256.0F) * 2 + 1) / 2, 0, 255));
        }
    });
}

/// What a sprite must inherit for a tween to change its local value. Colours are left out, since a tween of those
/// means the same either way.
Inherit local_when(Property property) noexcept;
/// These two are for the sprite's own value, which is the local one where it inherits.
Lanes read_property(const Sprites& sprites, Location at, Property property);
void write_property(Sprites& sprites, Location at, Property property, const Lanes& lanes);

} // namespace flipsheet
