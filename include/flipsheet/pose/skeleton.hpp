#pragma once

#include <flipsheet/math/matrix.hpp>
#include <flipsheet/pose/keyframes.hpp>
#include <flipsheet/pose/mesh.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace flipsheet {

// A skeleton is a tree of *bones*. A *slot* hangs on a bone, and shows one *item* at a time. Lengths are in pixels,
// y runs down, and angles are in radians, clockwise.

/// A bone at rest, relative to its parent. It points along its own x axis.
struct BoneDesc {
    std::string name{};
    int parent = -1; ///< -1 for none.
    Vec2 position{};
    float rotation = 0;
    float skew = 0; ///< Turns its y axis further.
    Vec2 scale{1, 1};
    float length = 0; ///< To its tip, which an IK constraint brings to its target.
    bool inherits_position = true;
    bool inherits_rotation = true;
    bool inherits_scale = true;
    bool inherits_reflection = true; ///< For one that inherits its parent's rotation, and not its scale.
};

/// A slot at rest.
struct SlotDesc {
    std::string name{};
    int bone = 0;
    int item = -1; ///< -1 for none.
    Color color = white;
    bool additive = false; ///< It adds light to what is below it.
};

/// A bone that a mesh follows.
struct BoneBinding {
    int bone = 0;
    Affine to_bone{}; ///< Takes the mesh's vertices into that bone's space.
};

/// How much one vertex follows one binding. A vertex's weights add up to 1.
struct VertexWeight {
    std::uint16_t vertex = 0;
    std::uint16_t binding = 0;
    float weight = 1;
};

/// Something that a slot can show.
struct ItemDesc {
    /// Which of the fields below count.
    enum class Kind : std::uint8_t { nothing, image, mesh, box, skeleton };

    std::string name{};
    Kind kind = Kind::image;
    Affine placement{}; ///< Takes its own space into that of the slot's bone.
    int frame = 0;      ///< Of an image or a mesh, in the skeleton's sheet.
    Vec2 pivot{};       ///< The origin of an image's space, in pixels from its frame's untrimmed top left.
    Bounds area{};      ///< A box, or the part of an image that has pixels, in its own space.

    Mesh mesh{};
    std::vector<BoneBinding> bindings{}; ///< With these, a mesh follows them, and not its slot and its placement.
    std::vector<VertexWeight> weights{};
    int deforms_as = -1; ///< Another item, with as many vertices, whose `MeshKeys` this mesh takes.

    int skeleton = 0;  ///< Its place in `SkeletonDesc::nested`.
    int animation = 0; ///< What that skeleton plays.
};

/// An *IK constraint* turns a bone, or a bone and its parent, so that it reaches for the origin of another.
struct IkDesc {
    std::string name{};
    int bone = 0;
    int target = 0;
    bool turns_parent = false;
    bool bends_clockwise = true; ///< From the parent to the bone.
    float weight = 1;            ///< How much of that turn is made, from 0 to 1.
};

/// A *skin* shows some items in place of others.
struct SkinDesc {
    std::string name{};
    std::vector<std::pair<int, int>> items{}; ///< Each item, and what takes its place; -1 for none.
};

struct SkeletonDesc;

/// A validated, immutable skeleton with its animations. Copies share their data.
class FLIPSHEET_API Skeleton {
public:
    static constexpr std::size_t max_bones = 16'384; ///< As well as slots, with those of nested skeletons.
    static constexpr int max_nesting = 16;

    /// Checks a description, and makes a skeleton of it. One that has no animations gets `default`, in which it rests.
    /// Throws `Error`, naming the place, for a cycle of bones, a wrong index, or a value that is out of range.
    explicit Skeleton(SkeletonDesc desc);

    /// The description that it was made from.
    [[nodiscard]] const SkeletonDesc& desc() const noexcept;
    /// The place of the first bone of that name.
    [[nodiscard]] std::optional<int> find_bone(std::string_view name) const noexcept;
    /// The place of the first slot of that name.
    [[nodiscard]] std::optional<int> find_slot(std::string_view name) const noexcept;
    /// The place of the first skin of that name.
    [[nodiscard]] std::optional<int> find_skin(std::string_view name) const noexcept;
    /// The place of the animation of that name.
    [[nodiscard]] std::optional<int> find_animation(std::string_view name) const noexcept;

private:
    friend struct Rig;
    std::shared_ptr<const struct Rig> rig_;
};

/// The editable form of a `Skeleton`.
struct SkeletonDesc {
    std::string name{};
    std::vector<BoneDesc> bones{};
    std::vector<SlotDesc> bone_slots{}; ///< From the bottom up. Qt makes `slots` a macro.
    std::vector<ItemDesc> items{};
    std::vector<IkDesc> iks{};
    std::vector<SkinDesc> skins{};
    std::vector<AnimationDesc> animations{}; ///< No two have one name.
    std::vector<Skeleton> nested{};
    /// Whether a bone's uneven scale distorts a child that is turned. Otherwise scales multiply, and angles add.
    bool distorts_children = true;
};

} // namespace flipsheet
