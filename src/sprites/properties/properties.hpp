#pragma once

#include "sprites/properties/column.hpp"
#include "sprites/properties/value_rules.hpp"

#include <flipsheet/sprites/inherit.hpp>

#include <numbers>
#include <optional>
#include <string_view>

// A *property* is a value that each sprite has. This is the table of them. Storage, the checks and messages of setters,
// `spawn`, `set_many`, inheritance, tweens and snapshots all follow from it.
namespace flipsheet {

/// How a child stands to its parent.
struct Bond {
    Inherit inherit = Inherit::none;
    bool mirrored = false; ///< By the flips that it inherits.
};

/// The defaults for an entry of the table. An entry may also have:
/// - `combine(parent's, own, bond)`, which gives a child's value in the world, if the child has `inherit`;
/// - `field(struct)`, its member in `SpriteDesc`, `Tween`, `Effects`, `Transform` and others that have one;
/// - `array(struct)`, its member in `SpriteArrays` and `InstanceArrays`.
template <class Type> struct Property {
    using Value = Type;
    static constexpr Value initial{};
    static constexpr Changes changes = 0;

    static bool is_valid(const Value& value) noexcept { return is_finite(value); }
    static constexpr std::string_view fault = "is not finite"; ///< What a message says of a value that is not.
    static Value stored(const Value& value) noexcept { return canonical(value); }

    /// What a draw shows at a `share` of the way from one value to the next, if the property is in `Placing`.
    static Value between(Value from, Value to, float share) noexcept { return to + (from - to) * (1 - share); }
    static constexpr Inherit inherit = Inherit::none;
    /// While it is inherited, the sprite's own value belongs to its local transform, and the setter leaves it alone.
    static constexpr bool is_local = false;

    /// What stands for it in the tweens of a snapshot, from 0 to 31; negative if it cannot be tweened.
    static constexpr int tween_tag = -1;
    static constexpr std::size_t first_lane = 0; ///< The first of the lanes that a tween changes.
    static constexpr std::size_t lanes = 1;
};

#define FLIPSHEET_FIELD(member)                                                                                        \
    static constexpr auto field(auto& holder)->decltype((holder.member)) { return holder.member; }
#define FLIPSHEET_ARRAY(member)                                                                                        \
    static constexpr auto array(auto& holder)->decltype((holder.member)) { return holder.member; }

namespace property {

/// That of a child is its offset from its parent; see `follow`.
struct Position : Property<Vec2> {
    static constexpr std::string_view name = "position", tag = "POSN";
    static constexpr Changes changes = change::position | change::bounds;
    static constexpr Inherit inherit = Inherit::position;
    static constexpr bool is_local = true;
    static constexpr int tween_tag = 0;
    static constexpr std::size_t lanes = 2;
    FLIPSHEET_FIELD(position)
    FLIPSHEET_ARRAY(positions)
    /// A sprite whose position is not finite is simply not drawn.
    static constexpr bool is_valid(Vec2) noexcept { return true; }
    static constexpr Vec2 stored(Vec2 value) noexcept { return value; } ///< A snapshot never leaves it out.
};

struct Scale : Property<Vec2> {
    static constexpr std::string_view name = "scale", tag = "SCAL";
    static constexpr Vec2 initial{1, 1};
    static constexpr Changes changes = change::matrix | change::bounds | change::family;
    static constexpr Inherit inherit = Inherit::scale;
    static constexpr bool is_local = true;
    static constexpr int tween_tag = 1;
    static constexpr std::size_t lanes = 2;
    FLIPSHEET_FIELD(scale)
    FLIPSHEET_ARRAY(scales)
    static Vec2 combine(Vec2 parent, Vec2 own, Bond) noexcept {
        return {limited(parent.x * own.x), limited(parent.y * own.y)};
    }
    /// A change of sign mirrors the sprite, and does so at once.
    static Vec2 between(Vec2 from, Vec2 to, float share) noexcept {
        return Property::between({std::copysign(from.x, to.x), std::copysign(from.y, to.y)}, to, share);
    }
};

struct Rotation : Property<float> {
    static constexpr std::string_view name = "rotation", tag = "ROTN";
    static constexpr Changes changes = change::matrix | change::family;
    static constexpr Inherit inherit = Inherit::rotation;
    static constexpr bool is_local = true;
    static constexpr int tween_tag = 2;
    FLIPSHEET_FIELD(rotation)
    FLIPSHEET_ARRAY(rotations)
    static float combine(float parent, float own, Bond bond) noexcept {
        return limited(parent + (bond.mirrored ? -own : own));
    }
    /// It turns the shorter way round.
    static float between(float from, float to, float share) noexcept {
        constexpr float half_turn = std::numbers::pi_v<float>;
        const float back = from - to;
        return to + (std::abs(back) <= half_turn ? back : std::remainder(back, 2 * half_turn)) * (1 - share);
    }
};

/// A child takes its parent's through the matrix.
struct Skew : Property<float> {
    static constexpr std::string_view name = "skew", tag = "SKEW";
    static constexpr Changes changes = change::matrix | change::bounds | change::family;
    static constexpr Inherit inherit = Inherit::scale | Inherit::rotation;
    static constexpr bool is_local = true;
    static constexpr int tween_tag = 14;
    FLIPSHEET_FIELD(skew)
    FLIPSHEET_ARRAY(skews)
};

struct Tint : Property<Color> {
    static constexpr std::string_view name = "tint", tag = "TINT";
    static constexpr Color initial = white;
    static constexpr Changes changes = change::tint | change::family;
    static constexpr Inherit inherit = Inherit::tint;
    static constexpr int tween_tag = 3;
    static constexpr std::size_t lanes = 3; ///< The fourth is `Opacity`.
    FLIPSHEET_FIELD(tint)
    FLIPSHEET_ARRAY(tints)
    static Color combine(Color parent, Color own, Bond bond) noexcept {
        Color taken = has_any(bond.inherit, Inherit::tint & ~Inherit::opacity) ? parent : white;
        taken.a = has_any(bond.inherit, Inherit::opacity) ? parent.a : white.a;
        return multiplied(own, taken);
    }
};

struct Flash : Property<Color> {
    static constexpr std::string_view name = "flash", tag = "FLSH";
    static constexpr Color initial = transparent;
    static constexpr Changes changes = change::effects | change::family;
    static constexpr Inherit inherit = Inherit::flash;
    static constexpr int tween_tag = 5;
    static constexpr std::size_t lanes = 4;
    FLIPSHEET_FIELD(flash)
    static Color combine(Color parent, Color own, Bond) noexcept { return own.a > parent.a ? own : parent; }
};

struct Outline : Property<Color> {
    static constexpr std::string_view name = "outline", tag = "OUTL";
    static constexpr Color initial = transparent;
    static constexpr Changes changes = change::effects;
    FLIPSHEET_FIELD(outline)
};

struct PaletteRow : Property<std::int32_t> {
    static constexpr std::string_view name = "palette row", tag = "PALT";
    static constexpr Changes changes = change::effects;
    FLIPSHEET_FIELD(palette_row)
};

struct Additive : Property<bool> {
    static constexpr std::string_view name = "additive blend", tag = "ADDS";
    static constexpr Changes changes = change::effects;
    FLIPSHEET_FIELD(additive)
};

template <int Number> struct Custom : Property<float> {
    static constexpr std::string_view name = "custom value", tag = std::array{"CUS0", "CUS1", "CUS2", "CUS3"}[Number];
    static constexpr Changes changes = change::effects;
    static constexpr int tween_tag = 8 + Number;
    FLIPSHEET_FIELD(custom[Number])
    /// It means something only to the game's own shader.
    static constexpr bool is_valid(float) noexcept { return true; }
};

struct Depth : Property<float> {
    static constexpr std::string_view name = "depth", tag = "DPTH";
    static constexpr Changes changes = change::position;
    static constexpr int tween_tag = 6;
    FLIPSHEET_FIELD(depth)
    FLIPSHEET_ARRAY(depths)
};

struct Height : Property<float> {
    static constexpr std::string_view name = "height", tag = "HGHT";
    static constexpr Changes changes = change::position | change::bounds | change::family;
    static constexpr Inherit inherit = Inherit::height;
    static constexpr int tween_tag = 7;
    FLIPSHEET_FIELD(height)
    static float combine(float parent, float own, Bond) noexcept { return limited(parent + own); }
};

/// As a fraction of the sprite's size. The initial value stands for the frame's own.
struct Pivot : Property<Vec2> {
    static constexpr std::string_view name = "pivot", tag = "PIVT";
    static constexpr Vec2 initial{std::numeric_limits<float>::max(), 0};
    static constexpr Changes changes = change::frame | change::shape | change::reach | change::family;
    static constexpr std::string_view fault = "is not a number, or is beyond a million";
    static bool is_valid(Vec2 value) noexcept { return std::abs(value.x) <= 1e6F && std::abs(value.y) <= 1e6F; }
    static constexpr bool is_set(Vec2 value) noexcept { return value.x != initial.x; }
};

/// The rectangle of its own pixels outside which neither it nor a descendant shows. The initial value stands for none.
struct Mask : Property<Bounds> {
    static constexpr std::string_view name = "mask", tag = "MASK";
    static constexpr Bounds initial{Pivot::initial, {}};
    static constexpr Changes changes = change::mask | change::family;
    static constexpr std::string_view fault = Pivot::fault;
    static bool is_valid(const Bounds& value) noexcept {
        return Pivot::is_valid(value.low) && Pivot::is_valid(value.high);
    }
    static constexpr bool is_set(const Bounds& value) noexcept { return Pivot::is_set(value.low); }
};

/// How many of the first letters of a text are shown.
struct Letters : Property<float> {
    static constexpr std::string_view name = "number of letters", tag = "LETR";
    static constexpr float initial = std::numeric_limits<float>::max();
    static constexpr Changes changes = change::shape;
    static constexpr int tween_tag = 12;
    FLIPSHEET_FIELD(letters)
    static float stored(float value) noexcept { return value > 0 ? std::floor(value) : 0; }
};

struct User : Property<std::uint64_t> {
    static constexpr std::string_view name = "user number", tag = "USER";
    FLIPSHEET_FIELD(user)
};

/// The alpha of the tint, which is stored there but is tweened apart.
struct Opacity : Tint {
    FLIPSHEET_FIELD(opacity)
    static constexpr int tween_tag = 4;
    static constexpr std::size_t first_lane = 3, lanes = 1;
};

} // namespace property

template <class... Entries> struct PropertyList {
    static constexpr std::size_t size = sizeof...(Entries);
    template <class More> using With = PropertyList<Entries..., More>;

    /// Calls `visit(entry)` for each. The entry is an empty object, whose type says all.
    static constexpr void for_each(auto visit) { (visit(Entries{}), ...); }
    template <class P> static constexpr bool has = (std::is_same_v<Entries, P> || ...);
    /// The place in the list of the entry that a property is stored in.
    template <class P> static constexpr std::uint8_t index_of() {
        const std::array is_it{std::is_base_of_v<Entries, P>...};
        return static_cast<std::uint8_t>(std::ranges::find(is_it, true) - is_it.begin());
    }
};

namespace property {
/// Those that place a sprite. A draw can show them between two updates, and a shake only adds to what is drawn.
using Placing = PropertyList<Position, Scale, Rotation, Skew, Height>;

/// What a shake adds to one of those. The own value stays as it is.
template <class P> struct Shake : Property<typename P::Value> {
    using Shaken = P;
    static constexpr std::string_view name = "shake",
                                      tag = std::array{"SHK0", "SHK1", "SHK2", "SHK3", "SHK4"}[Placing::index_of<P>()];
    static constexpr Changes changes = P::changes | change::shake | change::family | change::reach;
    static constexpr int tween_tag = 15 + Placing::index_of<P>();
    static constexpr std::size_t lanes = std::is_same_v<P, Position> ? 1 : P::lanes; ///< The other is `ShakeY`.
};

/// It is tweened apart, so that it can swing at a rate of its own.
struct ShakeY : Shake<Position> {
    static constexpr int tween_tag = 20;
    static constexpr std::size_t first_lane = 1;
};

/// Those that have a column.
using All = PropertyList<Position, Scale, Rotation, Skew, Tint, Flash, Outline, PaletteRow, Additive, Custom<0>,
                         Custom<1>, Custom<2>, Custom<3>, Depth, Height, Pivot, Mask, Letters, User, Shake<Position>,
                         Shake<Scale>, Shake<Rotation>, Shake<Skew>, Shake<Height>>;
using Tweened = All::With<Opacity>::With<ShakeY>; ///< Those of these that have a `tween_tag`.
} // namespace property

/// The column of a property's own values. Those are what setters and tweens write, and snapshots hold.
template <class P>
inline constexpr Column<typename P::Value> own_column{property::All::index_of<P>(), P::initial, P::changes};

/// Calls `visit(entry, member)` for each property that a struct has a member for.
void for_each_field(auto& holder, auto visit) {
    property::All::for_each([&]<class P>(P entry) {
        if constexpr (requires { P::field(holder); }) {
            visit(entry, P::field(holder));
        }
    });
}

/// Calls `visit(entry, member)` for each property that a struct has an array for.
void for_each_array(auto& holder, auto visit) {
    property::All::for_each([&]<class P>(P entry) {
        if constexpr (requires { P::array(holder); }) {
            visit(entry, P::array(holder));
        }
    });
}

} // namespace flipsheet
