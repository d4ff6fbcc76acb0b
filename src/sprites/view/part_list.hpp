#pragma once

#include "math/frustum.hpp"
#include "sprites/parts/placement.hpp"
#include "sprites/view/row_list.hpp"

namespace flipsheet {

/// One sprite of a batch that is drawn in parts.
struct PartGroup {
    std::uint32_t sprite = 0; ///< Its number among the batch's sprites, in the order of drawing.
    std::uint32_t first = 0;  ///< The number of its first instance.
    std::uint32_t count = 0;
    std::uint32_t listed_at = 0; ///< Where its parts begin in the list's own, unless they are `kept`.
    const Part* kept = nullptr;
    Vec2 shift{}; ///< What to add to each one's offset.
    Location at{};
    SheetIndex sheet = 0;
    Flags flips = 0;

    friend bool operator==(const PartGroup&, const PartGroup&) = default;
};

/// The parts of a batch's sprites. Each other sprite is one instance.
struct PartList {
    std::vector<PartGroup> groups; ///< In the order of drawing.
    std::vector<Part> listed;
    bool styled = false; ///< Whether any part needs a style record.
    bool rotated = false;
    bool cropped = false;
    bool changing = false; ///< It must be made again for each draw.

    [[nodiscard]] const Part* parts_of(const PartGroup& group) const noexcept {
        return group.kept != nullptr ? group.kept : listed.data() + group.listed_at;
    }
    /// The number of a sprite's first instance; or, for the number of sprites, that of instances.
    [[nodiscard]] std::size_t instance_of(std::size_t sprite) const noexcept {
        const auto after = std::ranges::lower_bound(groups, sprite, {}, &PartGroup::sprite);
        return after == groups.begin() ? sprite : after[-1].first + after[-1].count + (sprite - after[-1].sprite - 1);
    }
    friend bool operator==(const PartList&, const PartList&) = default;
};

/// Makes part lists. It keeps only working memory.
class PartLister {
public:
    /// `order` has the place in `rows` of each sprite, or is null if that is its number. Returns whether `list`
    /// changed.
    bool update(const SpriteStore& store, const RowList& rows, const std::uint32_t* order, const Frustum& frustum,
                PartList& list);

private:
    void add(const SpriteStore& store, std::size_t sprite, Location at, const std::optional<Bounds>& view);

    PartList new_;
    WorkArray<Location> by_place_;
};

} // namespace flipsheet
