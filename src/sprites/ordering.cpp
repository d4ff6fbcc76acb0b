#include "sprites/ordering.hpp"

namespace flipsheet {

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
    const auto take_keys = [&](auto key) {
        std::ranges::transform(slots, items_.begin(), [key](Slot slot) { return Keyed<float>{key(slot), slot}; });
    };
    const Table& table = sprites.table();
    if (group.settings.order == Order::y && table.depths.unused() && table.leaders.unused()) {
        const float down = sprites.y_axis() == YAxis::up ? -1 : 1;
        take_keys([positions = table.positions.data(), down](Slot slot) { return positions[slot].y * down; });
    } else {
        take_keys([&, order = group.settings.order](Slot slot) { return table.key(slot, order, sprites.y_axis()); });
    }
    sort_by_key(items_, spare_);
    std::ranges::transform(items_, slots.begin(), &Keyed<float>::value);
}

} // namespace flipsheet
