#pragma once

#include "sprites/view/draw_list.hpp"
#include "sprites/view/key_sort.hpp"
#include "sprites/view/part_list.hpp"
#include "sprites/view/projection.hpp"

#include <variant>

namespace flipsheet {

/// The sprites in view of one bucket, ready to be drawn. Each is one *instance*, or one for each of its
/// parts. Sprites and instances are both numbered in the order of drawing.
struct Batch {
    BucketIndex bucket = 0; ///< Small and stable, so it can key the buffers that hold the batch.
    int layer = 0;
    Layer settings{};
    DrawList list{};
    PartList parts{};
    /// Whether sprite i is at place `order[i]` of the list. Otherwise it is at place i.
    bool reordered = false;
    WorkArray<std::uint32_t> order{};
    /// The depth test is to order it: it is not sorted by key, and the one that joined last comes first.
    bool by_depth_buffer = false;
    // Whether any instance may have these.
    bool has_flips = false;
    bool has_styles = false;
    bool has_effects = false;
    bool has_heights = false;

    [[nodiscard]] std::size_t sprites() const noexcept { return list.rows.size(); }
    [[nodiscard]] std::size_t size() const noexcept { return parts.instance_of(sprites()); }
    /// The instances with a `change::position`, `frame`, `style` or `effects` since the view last gave this batch.
    /// The ranges ascend, and do not touch. If the instances themselves are others, all have changed in every way.
    [[nodiscard]] std::span<const Range> changed(Changes kind) const noexcept { return ranges[std::countr_zero(kind)]; }
    std::array<std::vector<Range>, 4> ranges{};
};

struct ViewRequest {
    std::variant<Frustum, Projection> camera{}; ///< A frustum is the same for every layer.
    LayerRange layers{};
    bool depth_buffer = false; ///< Whether cut-out layers have one to do their ordering.
    bool with_parts = true;    ///< Without them, each sprite is one instance.
};

/// What one camera sees of one `Sprites`. It remembers, so that its work follows what has changed.
class View {
public:
    /// Culls and orders. Returns the batches that are not empty, from the bottom up, valid until the next call.
    std::span<const Batch* const> update(const Sprites& sprites, const ViewRequest& request);
    /// The buckets that have shrunk so much, since the update before the last, that their memory was given back.
    [[nodiscard]] std::span<const BucketIndex> released() const noexcept { return released_; }

private:
    /// A batch, and what it was made from.
    struct BatchCache {
        Batch batch;
        Version seen = 0;
        Frustum frustum{};
        std::uint64_t camera = 0;
        std::size_t largest = 0; ///< The most sprites that it has had.
    };

    void update_batch(const Sprites& sprites, BucketIndex index, const ViewRequest& request);
    bool update_list(const Sprites& sprites, BatchCache& cache, const Frustum& frustum, bool reshaped);
    bool update_parts(const SpriteStore& store, Batch& batch, const Frustum& frustum, Changes changes);
    void sort(const SpriteStore& store, Batch& batch);
    void release_unused_memory(const SpriteStore& store);

    std::vector<BatchCache> caches_; ///< By bucket.
    std::vector<const Batch*> batches_;
    std::vector<BucketIndex> released_;
    std::uint64_t cameras_ = 0;
    std::size_t largest_store_ = 0; ///< Since memory was last given back.
    Culler culler_;
    DrawListBuilder builder_;
    DrawList new_list_;
    KeySorter sorter_;
    PartLister part_lister_;
    WorkArray<float> keys_;
    WorkArray<std::uint32_t> root_order_;
};

/// Writes what a layer orders each row of a list by: the greater is on top. See `WorldZ`.
void gather_keys(const SpriteStore& store, const RowList& rows, Order order, float* keys);

} // namespace flipsheet
