#pragma once

#include <flipsheet/anim/time.hpp>
#include <flipsheet/math/geometry.hpp>

#include <string>
#include <vector>

namespace flipsheet {

/// Turns the share of the time between two keyframes into the share of the way between their values.
struct Curve {
    /// What `values` are.
    enum class Kind : std::uint8_t {
        linear,     ///< It has none.
        hold,       ///< It has none, and stays at 0.
        samples,    ///< Two or more shares of the way, at even times from the start to the end, joined by lines.
        polynomial, ///< The one to four inner control values of a Bézier curve in one dimension.
        bezier,     ///< x1, y1, x2 and y2, as in `Easing::bezier`.
    };
    Kind kind = Kind::linear;
    std::vector<float> values{};
};

/// A value at one time of an animation. Numbers such as that of an item are held, whatever the curve.
template <class Value> struct Keyframe {
    AnyTime time{};
    Value value{};
    Curve curve{}; ///< To the next keyframe.
};

/// In order of time. The first holds before its time, and the last after. With none, the value is that at rest.
template <class Value> using Keyframes = std::vector<Keyframe<Value>>;

/// What an animation does to one bone. The values are those of `BoneDesc`, and take their place.
struct BoneKeys {
    int bone = 0;
    Keyframes<Vec2> position{};
    Keyframes<float> rotation{};
    Keyframes<float> skew{};
    Keyframes<Vec2> scale{};
    Keyframes<float> opacity{}; ///< Multiplies that of all that hangs on the bone. At rest it is 1.
};

/// What the skeleton that a slot shows begins to play.
struct NestedPlay {
    int animation = -1; ///< Of that skeleton; or, with -1, the one that its item names.
    AnyTime delay{};    ///< For how long it first holds its start.
};

/// What an animation does to one slot.
struct SlotKeys {
    int slot = 0;
    Keyframes<int> item{};
    Keyframes<Color> color{};
    Keyframes<NestedPlay> plays{}; ///< Before the first, a nested skeleton plays from the start of this animation.
};

/// What an animation does to one IK constraint.
struct IkKeys {
    int ik = 0;
    Keyframes<float> weight{};
    Keyframes<bool> bends_clockwise{};
};

/// What is added to some consecutive vertices of a mesh.
struct VertexOffsets {
    std::size_t first = 0;
    std::vector<Vec2> offsets{};
};

/// How an animation deforms the mesh of one item.
struct MeshKeys {
    int item = 0;
    Keyframes<VertexOffsets> offsets{};
};

/// One animation of a skeleton. Bones, slots, items and constraints are given by their places in `SkeletonDesc`.
struct AnimationDesc {
    static constexpr int absent = -2; ///< As a parent, it says that the bone is not there.

    std::string name{};
    AnyTime length{};
    int repeat = 0;  ///< As in `ClipDesc`: 0 is endless.
    double fps = 30; ///< How many frames its clip has in a second. The pose moves on within each.
    std::vector<BoneKeys> bones{};
    std::vector<SlotKeys> slot_keys{};
    std::vector<IkKeys> iks{};
    std::vector<MeshKeys> meshes{};
    Keyframes<std::vector<int>> order{};   ///< The slots that are drawn, from the bottom up.
    Keyframes<std::vector<int>> parents{}; ///< That of each bone. Not for a skeleton that has IK constraints.
    Keyframes<Time> pace{};                ///< The time at which the bones' keyframes are read, if it is another.
    Keyframes<std::string> events{};       ///< Each becomes a marker of its clip.
};

} // namespace flipsheet
