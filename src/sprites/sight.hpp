#pragma once

#include "sprites/sprites.hpp"

namespace flipsheet {

/// A bit for each slot: whether its sprite may be in view. Only chunks that have changed are tested again.
class Sight {
public:
    void update(const Sprites& sprites, const Mat4& view_projection);

    /// Differs whenever a bit does.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    /// Replaces `seen` by those of `slots` that are in view. `no_slot` is not.
    void filter(std::span<const Slot> slots, std::vector<Slot>& seen) const;
    /// The same for a group's members, at a cost that can follow the number in view instead.
    void filter(const Sprites& sprites, GroupIndex group, std::vector<Slot>& seen) const;

private:
    std::vector<std::uint8_t> bits_; ///< For whole chunks, and then one byte that stays zero.
    std::size_t slots_ = 0;
    std::size_t in_view_ = 0;
    std::optional<Mat4> matrix_;
    Version seen_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace flipsheet
