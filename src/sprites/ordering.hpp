#pragma once

#include "sprites/radix_sort.hpp"
#include "sprites/sprites.hpp"

namespace flipsheet {

/// Puts sprites in the order of drawing. It keeps its working memory.
class Ordering {
public:
    /// Replaces `slots` by a group's members in order of joining, but with followers beside their leaders.
    void line_up(const Sprites& sprites, GroupIndex group, std::vector<Slot>& slots);
    /// Sorts by `Table::key`, keeping the order of equals.
    void sort(const Sprites& sprites, const Group& group, std::vector<Slot>& slots);

private:
    struct Follower {
        std::uint32_t leader_rank;
        std::int32_t order;
        std::uint32_t rank;
        friend auto operator<=>(const Follower&, const Follower&) = default;
    };

    std::vector<Follower> followers_;
    std::vector<Keyed<float>> items_;
    std::vector<Keyed<float>> spare_;
};

} // namespace flipsheet
