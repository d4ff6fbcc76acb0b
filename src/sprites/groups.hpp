#pragma once

#include "sprites/table.hpp"

#include <map>
#include <optional>
#include <span>

namespace flipsheet {

/// A moment in the life of one `Sprites`. Every change is stamped with a later one.
using Version = std::uint64_t;

/// Sprites that are ordered among themselves: a sheet's within a layer, or all those of an ordered layer.
struct Group {
    struct Share {
        SheetIndex sheet;
        std::uint32_t count;
    };

    int layer = 0;
    std::uint64_t sheet_order = 0; ///< Its place within the layer.
    Layer settings{};
    std::vector<Slot> members{}; ///< In order of joining, with `no_slot` where one has left.
    std::size_t size = 0;
    bool ascending = true; ///< Its members joined in order of their slots.
    Slot last_joined = 0;
    std::vector<Share> sheets{};
    std::array<std::uint32_t, 8> feature_counts{};
    Version roster = 0; ///< The last change to its members, their order, their visibility or its settings.
    std::array<Version, stream_count> changed{};

    [[nodiscard]] Features features() const noexcept;
    /// Counts sprites in, or out with a negative `change`.
    void count_features(Features bits, int change) noexcept;
    void count_sheet(SheetIndex sheet, int change);
};

/// All groups, and the layers' settings. A group exists while it has members.
class Groups {
public:
    Group& operator[](GroupIndex index) noexcept { return groups_[index]; }
    const Group& operator[](GroupIndex index) const noexcept { return groups_[index]; }
    [[nodiscard]] std::span<const GroupIndex> bottom_up() const noexcept { return order_; }
    /// Those that are not the default.
    [[nodiscard]] const std::map<int, Layer>& layers() const noexcept { return layers_; }
    [[nodiscard]] Layer settings(int layer) const noexcept;
    /// The layer must have no groups if its order goes to or from `Order::sheet`.
    void configure(int layer, const Layer& settings, Version now);

    /// The group for a layer and the order of a sheet, to be joined at once. None if there would be too many.
    std::optional<GroupIndex> open(int layer, std::uint64_t sheet_order);
    /// There must be at least one.
    void join(Table& table, std::span<const Slot> slots, GroupIndex index, Version now);
    void leave(Table& table, Slot slot, Version now);
    /// Keeps the memory.
    void clear();

private:
    [[nodiscard]] std::vector<GroupIndex>::const_iterator find(int layer, std::uint64_t sheet_order) const noexcept;
    void close(GroupIndex index);

    std::vector<Group> groups_;
    std::vector<GroupIndex> order_;
    std::vector<GroupIndex> unused_;
    std::map<int, Layer> layers_;
};

} // namespace flipsheet
