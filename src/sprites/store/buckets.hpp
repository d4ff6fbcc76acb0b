#pragma once

#include "sprites/store/chunk.hpp"

#include <limits>

namespace flipsheet {

/// Sprites that are ordered among themselves: those of one sheet in a layer, or all those of an ordered layer.
struct DrawBucket {
    struct SheetCount {
        SheetIndex sheet;
        std::uint32_t count;
    };

    int layer = 0;
    std::uint64_t sheet_order = 0; ///< Its place within the layer.
    Layer settings{};
    std::vector<ChunkIndex> chunks{}; ///< Their rows, one chunk after another, are in order of joining.
    std::size_t size = 0;
    std::size_t gaps = 0;
    std::vector<SheetCount> sheets{}; ///< In order of index.
    Flags any_flags = 0;              ///< At least those that any of its sprites has.
    ChangeTimes changed{};

    // How far the closing of gaps has come; see compaction.cpp.
    std::size_t next_to_compact = 0;
    std::size_t compaction_budget = 0;

    /// Counts sprites in, or out with a negative `difference`.
    void count_sheet(SheetIndex sheet, int difference);
};

/// All buckets, and the settings of the layers. A bucket is open while it has sprites.
class Buckets {
public:
    struct LayerEntry {
        int layer;
        Layer settings;
    };
    static constexpr std::size_t limit = std::size_t{std::numeric_limits<BucketIndex>::max()} + 1;

    DrawBucket& operator[](BucketIndex index) noexcept { return buckets_[index]; }
    const DrawBucket& operator[](BucketIndex index) const noexcept { return buckets_[index]; }
    /// One more than the greatest index, open or not.
    [[nodiscard]] std::size_t capacity() const noexcept { return buckets_.size(); }
    /// The open buckets of some layers, from the bottom up.
    [[nodiscard]] std::span<const BucketIndex> bottom_up(LayerRange layers = {}) const noexcept;

    /// The layers whose settings are not the default, from the bottom up.
    [[nodiscard]] std::span<const LayerEntry> layers() const noexcept { return layers_; }
    /// The cut-out layers that have no z of their own, from the bottom up.
    [[nodiscard]] std::span<const int> cutout_layers() const noexcept { return cutout_layers_; }
    [[nodiscard]] Layer settings(int layer) const noexcept;
    /// Buckets that are open keep their members, even if the new order would divide them differently.
    void configure(int layer, const Layer& settings, Version now);

    /// Whether `open` would find a bucket or have room for one.
    [[nodiscard]] bool can_open(int layer, std::uint64_t sheet_order) const noexcept;
    /// The bucket for a layer and the order of a sheet. The caller gives a new one a sprite at once.
    BucketIndex open(int layer, std::uint64_t sheet_order);
    void close(BucketIndex index);
    /// Closes all, forgets the layers' settings, and keeps the memory.
    void clear();

private:
    using Key = std::pair<int, std::uint64_t>;

    [[nodiscard]] Key key_of(BucketIndex index) const noexcept {
        return {buckets_[index].layer, buckets_[index].sheet_order};
    }
    [[nodiscard]] Key key_for(int layer, std::uint64_t sheet_order) const noexcept;
    [[nodiscard]] std::vector<BucketIndex>::const_iterator lower_bound(Key key) const noexcept;

    std::vector<DrawBucket> buckets_;
    std::vector<BucketIndex> order_;
    std::vector<BucketIndex> closed_;
    std::vector<LayerEntry> layers_;
    std::vector<int> cutout_layers_;
};

bool is_valid(const Layer& settings) noexcept;

} // namespace flipsheet
