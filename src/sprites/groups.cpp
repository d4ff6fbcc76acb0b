#include "sprites/groups.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace flipsheet {

Features Group::features() const noexcept {
    unsigned bits = 0;
    for (std::size_t bit = 0; bit < feature_counts.size(); ++bit) {
        bits |= feature_counts[bit] > 0 ? 1U << bit : 0;
    }
    return static_cast<Features>(bits);
}

void Group::count_features(Features bits, int change) noexcept {
    for (unsigned rest = bits; rest != 0; rest &= rest - 1) {
        feature_counts[std::countr_zero(rest)] += change;
    }
}

void Group::count_sheet(SheetIndex sheet, int change) {
    const auto share = std::ranges::lower_bound(sheets, sheet, {}, &Share::sheet);
    if (share == sheets.end() || share->sheet != sheet) {
        sheets.insert(share, {sheet, static_cast<std::uint32_t>(change)});
    } else if ((share->count += change) == 0) {
        sheets.erase(share);
    }
}

Layer Groups::settings(int layer) const noexcept {
    const auto found = layers_.find(layer);
    return found == layers_.end() ? Layer{} : found->second;
}

void Groups::configure(int layer, const Layer& settings, Version now) {
    if (settings == Layer{}) {
        layers_.erase(layer);
    } else {
        layers_[layer] = settings;
    }
    for (auto index = find(layer, 0); index != order_.end() && groups_[*index].layer == layer; ++index) {
        groups_[*index].settings = settings;
        groups_[*index].roster = now;
    }
}

std::vector<GroupIndex>::const_iterator Groups::find(int layer, std::uint64_t sheet_order) const noexcept {
    return std::ranges::lower_bound(order_, std::pair{layer, sheet_order}, {}, [this](GroupIndex index) {
        return std::pair{groups_[index].layer, groups_[index].sheet_order};
    });
}

std::optional<GroupIndex> Groups::open(int layer, std::uint64_t sheet_order) {
    const Layer layer_settings = settings(layer);
    const std::uint64_t order = layer_settings.order == Order::sheet ? sheet_order : 0;
    const auto place = find(layer, order);
    if (place != order_.end() && groups_[*place].layer == layer && groups_[*place].sheet_order == order) {
        return *place;
    }
    if (unused_.empty()) {
        if (groups_.size() > std::numeric_limits<GroupIndex>::max()) {
            return std::nullopt;
        }
        groups_.emplace_back();
        unused_.push_back(static_cast<GroupIndex>(groups_.size() - 1));
    }
    const GroupIndex index = *order_.insert(place, unused_.back());
    unused_.pop_back();
    groups_[index].layer = layer;
    groups_[index].sheet_order = order;
    groups_[index].settings = layer_settings;
    return index;
}

void Groups::join(Table& table, std::span<const Slot> slots, GroupIndex index, Version now) {
    Group& group = groups_[index];
    make_room(group.members, group.members.size() + slots.size());
    auto rank = static_cast<std::uint32_t>(group.members.size());
    group.members.insert(group.members.end(), slots.begin(), slots.end());
    group.ascending =
        (group.size == 0 || (group.ascending && slots.front() >= group.last_joined)) && std::ranges::is_sorted(slots);
    group.last_joined = slots.back();
    group.size += slots.size();
    for (auto slot = slots.begin(); slot != slots.end();) { // Neighbours that are alike are counted together.
        const Features features = table.features[*slot];
        const SheetIndex sheet = table.tags[*slot].sheet;
        int count = 0;
        for (; slot != slots.end() && table.features[*slot] == features && table.tags[*slot].sheet == sheet;
             ++slot, ++count) {
            table.tags[*slot].group = index;
            table.ranks[*slot] = rank++;
        }
        group.count_features(features, count);
        group.count_sheet(sheet, count);
    }
    group.roster = now;
    group.changed.fill(now); // It may come back, changed, to a view that never saw it go.
}

void Groups::leave(Table& table, Slot slot, Version now) {
    const GroupIndex index = table.tags[slot].group;
    Group& group = groups_[index];
    group.members[table.ranks[slot]] = no_slot;
    group.count_features(table.features[slot], -1);
    group.count_sheet(table.tags[slot].sheet, -1);
    group.roster = now;
    if (--group.size == 0) {
        order_.erase(find(group.layer, group.sheet_order));
        close(index);
    } else if (group.members.size() > group.size + group.size / 8 + 8) {
        std::erase(group.members, no_slot);
        for (std::size_t rank = 0; rank < group.size; ++rank) {
            table.ranks[group.members[rank]] = static_cast<std::uint32_t>(rank);
        }
    }
}

void Groups::close(GroupIndex index) {
    Group& group = groups_[index];
    group.members.clear();
    group.size = 0;
    group.sheets.clear();
    group.feature_counts = {};
    unused_.push_back(index);
}

void Groups::clear() {
    std::for_each(order_.rbegin(), order_.rend(), [this](GroupIndex index) { close(index); });
    order_.clear();
    layers_.clear();
}

} // namespace flipsheet
