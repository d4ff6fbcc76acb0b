#pragma once

#include "sprites/order/key_sort.hpp"
#include "sprites/order/section.hpp"
#include "sprites/visibility/projection.hpp"

#include <variant>

namespace flipsheet {

/// Where some instances of a stream come from.
struct Source {
    Range range{};
    std::size_t kept_from = Piece::nowhere; ///< Where they were when the view last gave the batch; or they are written.
};

/// What is in view of one bucket's tops, as *instances*: one for each sprite, or for each part of its shape.
/// They are *listed* piece by piece, and are drawn in that order unless the batch is `reordered`.
struct Batch {
    BucketIndex bucket = 0; ///< Small and stable, so it can key the buffers that hold the batch.
    int layer = 0;
    Layer settings{};
    std::vector<const Section*> sections{};
    std::vector<Piece> pieces{}; ///< None is empty.
    std::size_t size = 0;
    std::vector<SheetIndex> sheets{}; ///< At least those that it shows, in order.

    /// Whether the group of instances that is drawn as number i is listed as number `order[i]`.
    bool reordered = false;
    std::uint32_t group_size = 1;
    WorkArray<std::uint32_t> order{};
    /// Unless this is 0, there are so many *runs* of instances in place of groups, one for each top. Run i is listed
    /// from instance `run_starts[i]` on, and is drawn from `order[i]` on.
    std::size_t runs = 0;
    WorkArray<std::uint32_t> run_starts{};
    /// The depth test is to order it: it is not sorted by key, and what is listed last is drawn first.
    bool by_depth_buffer = false;

    Changes needs = 0;       ///< As in `Chunk`, for all of its sprites and their parts.
    bool is_cropped = false; ///< Whether any part is.
    Changes stale = 0;       ///< The streams that differ at all from when the view last gave this batch.

    std::uint32_t vertex_records = 0; ///< Of its meshes, as they are listed.
    bool are_vertices_stale = false;

    /// Replaces `sources` by those of a stream, in order. Those that can be are joined.
    void list_sources(Changes stream, std::vector<Source>& sources) const;
};

struct ViewRequest {
    std::variant<Frustum, Projection> camera{}; ///< A frustum is the same for every layer.
    LayerRange layers{};
    bool depth_buffer = false;     ///< Whether cut-out layers have one to do their ordering.
    bool depth_is_cleared = false; ///< Otherwise only those that have a z of their own may use it.
    bool with_parts = true;        ///< Without them, each sprite is one instance, and there are no decorations.
};

/// What one camera sees of one `Sprites`. It remembers, so that its work follows what has changed.
class View {
public:
    /// Culls and orders. Returns the batches that are not empty, from the bottom up, valid until the next call.
    std::span<const Batch* const> update(const Sprites& sprites, const ViewRequest& request);
    /// Whether the last update forgot everything first, to give back memory after most sprites had gone.
    [[nodiscard]] bool has_restarted() const noexcept { return has_restarted_; }

private:
    struct KeptSection {
        Section section;
        std::uint64_t listing = 0;
    };
    /// A batch, and what it was made from.
    struct KeptBatch {
        Batch batch;
        Version seen = 0;
        std::uint64_t tops_at = 0;
        std::uint64_t listing = 0; ///< The number of the last listing of its sections.
        bool is_plain = true;
        bool is_restless = false;
        bool has_detail = false;
        float magnification = 1;
        std::map<ChunkIndex, KeptSection> of_decorations{}; ///< For chunks of crowds in other layers.
    };

    void cull(const Sprites& sprites, const ViewRequest& request);
    void update_batch(const SpriteStore& store, BucketIndex index, const ViewRequest& request);
    void list_sections(const SpriteStore& store, KeptBatch& kept, const ViewRequest& request);
    void list_guest_decorations(const SpriteStore& store, KeptBatch& kept, std::uint64_t last_listing);
    void add_section(KeptBatch& kept, KeptSection& own, const Section::Request& request, ChunkIndex index,
                     const RowMask& tops, std::uint64_t last_listing);
    void summarise(const SpriteStore& store, KeptBatch& kept);
    void sort(const SpriteStore& store, Batch& batch);

    Culler culler_;
    std::vector<KeptBatch> batches_;                     ///< By bucket.
    std::vector<std::unique_ptr<KeptSection>> sections_; ///< By chunk.
    std::vector<const Batch*> shown_;
    std::uint64_t listings_ = 0;
    std::size_t largest_store_ = 0;
    bool has_restarted_ = false;
    // Working memory.
    std::vector<BucketIndex> buckets_;
    std::vector<ChunkIndex> chunks_;
    std::vector<DrawnDecoration> decorations_;
    MeshPlaces mesh_places_;
    PileSorter sorter_;
    WorkArray<float> keys_;
    WorkArray<std::uint32_t> starts_;
    WorkArray<std::uint32_t> top_order_;
};

/// Writes what the layer orders each top of a batch by: the greater is on top. See `WorldZ`. Returns how many there
/// are.
std::size_t list_keys(const SpriteStore& store, const Batch& batch, WorkArray<float>& keys);
/// Writes the instance at which each of that many tops is listed, and then the size of the batch.
void list_starts(const Batch& batch, std::size_t tops, WorkArray<std::uint32_t>& starts);

} // namespace flipsheet
