#include "sprites/ordering.hpp"

#include "sprites/radix_sort.hpp"

#include <cstring>

namespace flipsheet {
namespace {

/// Whole numbers in the order of the floats, with both zeros equal.
std::uint32_t sortable(float key) {
    const float value = key + 0.0F;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0U - (bits >> 31U)) | 0x8000'0000U);
}

} // namespace

void Ordering::line_up(const Sprites& sprites, GroupIndex group, std::vector<Slot>& slots) {
    const Table& table = sprites.table();
    const std::vector<Slot>& members = sprites.groups()[group].members;
    const auto follows_here = [&](Slot slot) {
        return sprites.has(slot, feature::follower) && table.tags[table.leaders[slot].slot].group == group;
    };
    followers_.clear();
    for (const Slot slot : members) {
        if (slot != no_slot && follows_here(slot)) {
            const Leader leader = table.leaders[slot];
            followers_.push_back({table.ranks[leader.slot], leader.order, table.ranks[slot]});
        }
    }
    std::ranges::sort(followers_);

    slots.clear();
    auto next = followers_.begin();
    for (std::uint32_t rank = 0; rank < members.size(); ++rank) {
        for (; next != followers_.end() && next->leader_rank == rank && next->order < 0; ++next) {
            slots.push_back(members[next->rank]);
        }
        if (members[rank] != no_slot && !follows_here(members[rank])) {
            slots.push_back(members[rank]);
        }
        for (; next != followers_.end() && next->leader_rank == rank; ++next) {
            slots.push_back(members[next->rank]);
        }
    }
}

void Ordering::sort(const Sprites& sprites, const Group& group, std::vector<Slot>& slots) {
    make_room(items_, slots.size());
    items_.resize(slots.size());
    const Table& table = sprites.table();
    std::ranges::transform(slots, items_.begin(),
                           [&, order = group.settings.order, y_axis = sprites.y_axis()](Slot slot) {
                               return std::uint64_t{sortable(table.key(slot, order, y_axis))} << 32U | slot;
                           });
    sort_by_upper_half(items_, spare_);
    std::ranges::transform(items_, slots.begin(), [](std::uint64_t item) { return static_cast<Slot>(item); });
}

} // namespace flipsheet
