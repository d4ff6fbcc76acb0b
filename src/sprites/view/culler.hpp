#pragma once

#include "sprites/sprites.hpp"

namespace flipsheet {

/// Finds the sprites of a bucket that may be in view, by the bounding circle of each one's frame.
/// It remembers the result for each chunk, and tests a chunk again only if that or the camera has changed.
class Culler {
public:
    /// `camera` is a number that differs whenever the frustum does. Returns false if the result is known to be
    /// the same as in the last call for this bucket, which had this camera.
    bool cull(const Sprites& sprites, BucketIndex bucket, const Frustum& frustum, std::uint64_t camera);

    // The result of the last call.

    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// In order, the chunks that have any row in view or any that is `needed`.
    [[nodiscard]] std::span<const ChunkIndex> chunks() const noexcept { return listed_; }
    [[nodiscard]] const RowMask& visible(ChunkIndex index) const noexcept {
        static constexpr RowMask none;
        return chunks_[index].call == call_ ? chunks_[index].visible : none;
    }

    /// Works out `needed`: the rows, in view or not, from which all that is in view and drawn with a root is reached.
    void find_needed_parents(const SpriteStore& store, const DrawBucket& bucket);
    [[nodiscard]] RowMask needed(const SpriteStore& store, ChunkIndex index) const noexcept;

private:
    struct ChunkResult {
        std::uint64_t call = 0;   ///< The last in which it took part.
        std::uint64_t camera = 0; ///< For which `visible` holds; 0 for none.
        Version seen = 0;
        std::size_t count = 0;
        bool depends_on_frames = false; ///< Some row lies outside the view, but may reach into it.
        RowMask visible{};
    };

    /// The least and the greatest of any frame of a bucket's sheets.
    struct Radii {
        float least;
        float greatest;
    };

    static RowMask test_rows(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, float max_radius,
                             bool& depends_on_frames);
    bool scan(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, Radii radii);
    void search(const SpriteStore& store, const SpatialIndex& index, const Bounds& area, const Frustum& frustum);
    ChunkResult& list(ChunkIndex index);
    void sort_chunks(const SpriteStore& store);

    std::vector<ChunkResult> chunks_;
    std::vector<ChunkIndex> listed_;
    std::size_t count_ = 0;
    std::uint64_t call_ = 0;
    bool all_parents_needed_ = false;
    std::vector<RowMask> needed_; ///< By chunk, unless all parents are.
};

} // namespace flipsheet
