#pragma once

#include <flipsheet/pose/skeleton.hpp>

#include <span>

namespace flipsheet {

/// One moment of one animation, to be blended into those before it.
struct PoseLayer {
    int animation = 0;
    AnyTime time{};
    float weight = 1; ///< From 0 to 1. From a half on, it also decides items and their order.
    int bone = -1;    ///< It is only for this bone and all that hangs on it; or, with -1, for all.
    friend bool operator==(const PoseLayer&, const PoseLayer&) = default;
};

/// Turns a bone to point at a place, or moves it there, whatever the animations say.
struct BoneAim {
    int bone = 0;
    Vec2 point{}; ///< In the skeleton's space.
    float weight = 1;
    bool moves = false;
};

/// All that a pose depends on. Any of these that names what the skeleton lacks is passed over.
struct Stance {
    std::span<const PoseLayer> layers{}; ///< The first is blended into the skeleton at rest.
    std::span<const int> skins{};        ///< A later one goes over an earlier.
    std::span<const BoneAim> aims{};
};

/// What one slot shows. It points into the skeleton.
struct PosedItem {
    const Skeleton* skeleton = nullptr; ///< That which was posed, or one that is nested in it.
    const SlotDesc* slot = nullptr;
    const ItemDesc* item = nullptr;
    Affine placement{}; ///< Takes the item's own space into that of the skeleton that was posed.
    Color color = white;
    bool additive = false;
    int outer = -1; ///< For one of a nested skeleton, the place among `Pose::items` of the item that is that skeleton.
    std::uint32_t first_vertex = 0; ///< For a mesh, where its vertices are in `Pose::vertices`.
};

/// Where the bones and the items of a skeleton are at one moment. It needs no scene and no GL, and gives the same bits
/// on every platform. One that is set again reuses its memory.
class FLIPSHEET_API Pose {
public:
    /// A pose with no bones or items.
    Pose();
    /// Takes over another pose.
    Pose(Pose&& other) noexcept;
    /// Replaces this pose by another.
    Pose& operator=(Pose&& other) noexcept;
    /// Frees its memory.
    ~Pose();

    /// Works out the pose of a skeleton, which must outlive the use of the result.
    void set(const Skeleton& skeleton, const Stance& stance);

    /// From the bottom up. A nested skeleton's come straight after the item that is that skeleton.
    [[nodiscard]] std::span<const PosedItem> items() const noexcept { return items_; }
    /// Those of all the meshes, in the skeleton's space.
    [[nodiscard]] std::span<const Vec2> vertices() const noexcept { return vertices_; }
    /// What takes a bone's space into the skeleton's. Nothing if it is absent, or there is no such bone.
    [[nodiscard]] std::optional<Affine> bone(int number) const noexcept;
    /// The place of a bone's parent; negative if it has none.
    [[nodiscard]] int parent(int number) const noexcept;
    /// The first box that shows, of which that is the name or the slot's name; nothing if there is none.
    [[nodiscard]] std::optional<Box> box(std::string_view name) const noexcept;
    /// The least area that holds the images and meshes that are not wholly transparent.
    [[nodiscard]] Bounds bounds() const noexcept;

private:
    struct Level;
    void add(const Skeleton& skeleton, const Stance& stance, std::size_t depth, int outer);
    void add_vertices(Level& level, const Stance& stance, const PosedItem& posed);

    std::vector<PosedItem> items_;
    std::vector<Vec2> vertices_;
    std::vector<Level> levels_; ///< One for each depth of nesting.
};

} // namespace flipsheet
