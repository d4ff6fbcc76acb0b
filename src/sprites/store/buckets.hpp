#pragma once

#include "sprites/store/chunk.hpp"

#include <limits>
#include <tuple>

namespace flipsheet {

inline constexpr LayerRange no_layers{std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};

/// How some sprites, such as those of a map's sky, scroll and blend apart from the rest of their layer. A value that is
/// the default leaves the layer's.
struct OwnSettings {
    Vec2 parallax{1, 1};
    Blend blend = Blend::normal;

    friend bool operator==(const OwnSettings&, const OwnSettings&) = default;
    [[nodiscard]] Layer over(Layer layer) const noexcept {
        layer.parallax = parallax != OwnSettings{}.parallax ? parallax : layer.parallax;
        layer.blend = blend != OwnSettings{}.blend ? blend : layer.blend;
        return layer;
    }
};

/// Sprites that are ordered among themselves: those of one sheet in a layer, or all those of a sorted layer. Sprites
/// with settings of their own have buckets of their own, of which one that scrolls slower lies further back.
struct DrawBucket {
    struct SheetCount {
        SheetIndex sheet;
        std::uint32_t count;
    };

    int layer = 0;
    std::uint64_t sheet_order = 0; ///< Its place within the layer.
    OwnSettings own{};
    Layer settings{};                 ///< Its layer's, with its own over them.
    std::vector<ChunkIndex> chunks{}; ///< Their rows, one chunk after another, are in order of joining.
    std::size_t crowd_chunks = 0;     ///< How many of the last of them are of crowds.
    std::size_t size = 0;
    std::size_t gaps = 0;             ///< Outside crowds.
    std::vector<SheetCount> sheets{}; ///< In order of index.
    Flags any_flags = 0;              ///< At least those that any of its sprites has.
    /// At least the layers of the descendants of its roots that are drawn in another layer. At first there are none.
    LayerRange guest_layers = no_layers;
    ChangeTimes changed{};

    // How far the closing of gaps has come; see compaction.cpp.
    std::size_t next_to_compact = 0;
    std::size_t compaction_budget = 0;

    /// The chunks that are of no crowd.
    [[nodiscard]] std::span<const ChunkIndex> ordinary_chunks() const noexcept {
        return std::span(chunks).first(chunks.size() - crowd_chunks);
    }
    /// Counts sprites in, or out with a negative `difference`.
    void count_sheet(SheetIndex sheet, int difference) {
        if (sheets.size() == 1 && sheets[0].sheet == sheet && sheets[0].count + difference != 0) [[likely]] {
            sheets[0].count += difference;
        } else {
            count_among_sheets(sheet, difference);
        }
    }
    /// The general case of `count_sheet`.
    void count_among_sheets(SheetIndex sheet, int difference);
};

/// All buckets, and the settings of the layers. A bucket is open while it has sprites, or may have decorations.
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
    void configure(int layer, const Layer& settings);

    /// Whether a bucket is the one for a layer and the order of a sheet.
    [[nodiscard]] bool is_for(BucketIndex index, int layer, std::uint64_t sheet_order) const noexcept {
        return key_of(index) == key_for(layer, sheet_order, {});
    }
    /// Whether `open` would find a bucket or have room for one.
    [[nodiscard]] bool can_open(int layer, std::uint64_t sheet_order, const OwnSettings& own = {}) const noexcept;
    /// The bucket for a layer and the order of a sheet. The caller marks a new one as changed.
    BucketIndex open(int layer, std::uint64_t sheet_order, const OwnSettings& own = {});
    void close(BucketIndex index);
    /// Closes all, forgets the layers' settings, and keeps the memory.
    void clear();

private:
    using Key = std::tuple<int, float, float, std::uint64_t, Blend>;

    [[nodiscard]] Key key_of(BucketIndex index) const noexcept {
        const DrawBucket& bucket = buckets_[index];
        return {bucket.layer, bucket.own.parallax.x, bucket.own.parallax.y, bucket.sheet_order, bucket.own.blend};
    }
    [[nodiscard]] Key key_for(int layer, std::uint64_t sheet_order, const OwnSettings& own) const noexcept;
    [[nodiscard]] std::vector<BucketIndex>::const_iterator lower_bound(const Key& key) const noexcept;

    std::vector<DrawBucket> buckets_;
    std::vector<BucketIndex> order_;
    std::vector<BucketIndex> closed_;
    std::vector<LayerEntry> layers_;
    std::vector<int> cutout_layers_;
};

constexpr bool has_layer(LayerRange range, int layer) noexcept { return range.first <= layer && layer <= range.last; }

/// Calls `visit(index)` for each bucket whose roots may have descendants that are drawn in some other layer of a range.
void for_each_guest_source(const Buckets& buckets, LayerRange layers, auto visit) {
    const auto has_attached = [&](BucketIndex index) { return (buckets[index].any_flags & flag::attached) != 0; };
    if (std::ranges::none_of(buckets.bottom_up(layers), has_attached)) {
        return;
    }
    for (const BucketIndex index : buckets.bottom_up()) {
        const LayerRange guests = buckets[index].guest_layers;
        if (std::max(guests.first, layers.first) <= std::min(guests.last, layers.last)) {
            visit(index);
        }
    }
}

bool is_valid(const Layer& settings) noexcept;
/// Whether a camera shows the same part of two layers.
bool scroll_alike(const Layer& a, const Layer& b) noexcept;

} // namespace flipsheet
