#include "scene/tweens/properties.hpp"
#include "sprites/parts/edit_parts.hpp"

namespace flipsheet {
namespace {

template <Property P> constexpr auto member_of() noexcept {
    if constexpr (P == Property::rotation) {
        return &Transform::rotation;
    } else {
        return P == Property::position ? &Transform::position : &Transform::scale;
    }
}

template <Property P> auto own_value(const Sprites& sprites, Location at) {
    if constexpr (P <= Property::rotation) {
        return inherits(sprites.store(), at, local_when(P)) ? sprites.link(at).local.*member_of<P>()
                                                            : sprites.store().get(column_of<P>(), at);
    } else if constexpr (P == Property::tint || P == Property::opacity) {
        return sprites.own_tint(at);
    } else if constexpr (P == Property::depth) {
        return sprites.store().get(column::depth, at);
    } else if constexpr (P == Property::height) {
        return sprites.own_height(at);
    } else if constexpr (P == Property::letters) {
        const auto* text = find_composite<FixedParts>(sprites.store(), at);
        return text != nullptr ? std::min(text->shown, static_cast<float>(text->parts.size())) : 0;
    } else {
        return sprites.own_effects(at);
    }
}

template <Property P, class Value> void set_own_value(Sprites& sprites, Location at, const Value& value) {
    if constexpr (P <= Property::rotation) {
        Transform local = sprites.link(at).local;
        local.*member_of<P>() = value;
        inherits(sprites.store(), at, local_when(P)) ? sprites.set_link(at, &LinkSettings::local, local)
                                                     : sprites.store().set(column_of<P>(), at, value);
    } else if constexpr (P == Property::tint || P == Property::opacity) {
        sprites.set_own_tint(at, value);
    } else if constexpr (P == Property::depth) {
        sprites.store().set(column::depth, at, value);
    } else if constexpr (P == Property::height) {
        sprites.set_own_height(at, value);
    } else if constexpr (P == Property::letters) {
        show_first_parts(sprites.store(), at, value);
    } else {
        sprites.set_own_effects(at, value);
    }
}

} // namespace

Inherit local_when(Property property) noexcept {
    switch (property) {
    case Property::position: return Inherit::position;
    case Property::scale: return Inherit::scale;
    case Property::rotation: return Inherit::rotation;
    case Property::height: return Inherit::height;
    default: return Inherit::none;
    }
}

Lanes read_property(const Sprites& sprites, Location at, Property property) {
    Lanes lanes{};
    with_property(property, [&](auto constant) {
        auto value = own_value<decltype(constant)::value>(sprites, at);
        for_each_lane<decltype(constant)::value>(value,
                                                 [&lanes](auto field, std::size_t lane) { lanes[lane] = field; });
    });
    return lanes;
}

void write_property(Sprites& sprites, Location at, Property property, const Lanes& lanes) {
    with_property(property, [&](auto constant) {
        auto value = own_value<decltype(constant)::value>(sprites, at);
        assign_lanes<decltype(constant)::value>(value, lanes);
        set_own_value<decltype(constant)::value>(sprites, at, value);
    });
}

} // namespace flipsheet
