#pragma once

#include "sprites/sprites.hpp"

namespace flipsheet {

/// Finds the tops that may be in view. It culls roots, each by a circle around its whole family, and resolves the
/// families of those that remain. A guest is in view if its root is.
///
/// It remembers the result for each chunk, and tests a chunk again only if that or the camera has changed.
class Culler {
public:
    /// What is known of one bucket.
    struct BucketResult {
        Frustum frustum{};
        std::uint64_t camera = 0;     ///< It differs whenever the frustum does.
        std::uint64_t changed_at = 0; ///< It grows whenever other tops are in view, or their threads may differ.
        std::vector<ChunkIndex> with_roots{};  ///< In order.
        std::vector<ChunkIndex> with_guests{}; ///< In order.

        Version seen = 0;
        std::uint64_t culled_at = 0;
        std::uint64_t guests_at = 0;
        bool depends_on_looks = false;
    };

    /// Culls a bucket of settled sprites.
    void cull(const Sprites& sprites, BucketIndex index, const Frustum& frustum);
    /// Finds the guests of some layers. All their buckets have just been culled, as have the `sources`, which are all
    /// the buckets whose roots may have guests there.
    void find_guests(const SpriteStore& store, LayerRange layers, std::span<const BucketIndex> sources);

    [[nodiscard]] const BucketResult& result(BucketIndex index) const noexcept { return buckets_[index]; }
    /// For a chunk of that bucket.
    [[nodiscard]] RowMask tops(const BucketResult& bucket, ChunkIndex index) const noexcept {
        const ChunkResult& own = chunks_[index];
        return (own.culled_at == bucket.culled_at ? own.roots : RowMask{}) |
               (own.guests_at == bucket.guests_at ? own.guests : RowMask{});
    }

private:
    struct ChunkResult {
        std::uint64_t culled_at = 0; ///< `roots` are part of a bucket's result only if this is the same as there.
        std::uint64_t guests_at = 0; ///< `guests` are only if this is.
        std::uint64_t camera = 0;    ///< For which `roots` hold; 0 for none.
        Version seen = 0;
        std::size_t count = 0;
        std::size_t missed = 0;        ///< The roots that are shown, but out of view.
        bool depends_on_looks = false; ///< Some root lies outside the view, but may reach into it.
        bool is_resolved = false;      ///< The families of `roots` are.
        bool differs = false;          ///< The last scan found other `roots`.
        std::optional<Bounds> positions{};
        RowMask shown{}; ///< The roots of which something may be drawn.
        RowMask roots{};
        RowMask guests{};

        /// Drops what the chunk's changes have put out of date, and returns those.
        Changes catch_up(const Chunk& chunk, Version now) noexcept;
    };

    bool scan_listed(const SpriteStore& store, const Frustum& frustum, float frame_radius);
    void scan(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, float frame_radius);
    void search(const SpriteStore& store, const SpatialIndex& index, const Bounds& area, BucketResult& bucket);

    std::vector<BucketResult> buckets_;
    std::vector<ChunkResult> chunks_;
    std::vector<ChunkIndex> to_scan_; ///< Working memory.
    std::uint64_t clock_ = 0;         ///< Gives out all the numbers above that are not versions.
};

} // namespace flipsheet
