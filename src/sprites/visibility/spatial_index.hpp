#pragma once

#include "math/wrapped_grid.hpp"
#include "sprites/store/sprite_store.hpp"

#include <algorithm>

namespace flipsheet {

/// The roots of one bucket by place, so that a search costs what it finds, and not what exists.
///
/// It is a picture of one moment. A chunk in which something has moved since is *loose*: its entries are ignored, and
/// searches scan it instead. The index is built only once scans have wasted about as much time as building takes, so a
/// bucket whose sprites keep moving, or that nobody searches, pays nothing.
class SpatialIndex {
public:
    /// Starts a search of a flushed store.
    void begin_search(const SpriteStore& store, const DrawBucket& bucket);
    /// Whether the index holds any of the bucket.
    [[nodiscard]] bool is_built() const noexcept { return loose_rows_ < all_rows_; }
    /// The chunks that the search must scan, in order.
    [[nodiscard]] std::span<const ChunkIndex> loose_chunks() const noexcept { return loose_; }
    /// Tells it of each loose chunk that was scanned, and then how many sprites the search found.
    void note_scan(const Chunk& chunk) noexcept {
        (chunk.changed.last(change::bounds) <= searched_at_ ? scanned_still_ : scanned_moving_) += chunk.count;
    }
    void end_search(const SpriteStore& store, std::size_t found) noexcept;

    /// At least the number that `for_each_near` would visit.
    [[nodiscard]] std::size_t count_near(const Bounds& area) const noexcept;
    /// Calls `visit(location, position)` for each indexed root whose family may reach an area, in no set order.
    /// It may since have been hidden or attached, or have become a gap. `touch(location)` comes a while before, and
    /// prefetches what `visit` will read.
    void for_each_near(const Bounds& area, auto touch, auto visit) const {
        const Vec2 centre = area.low * 0.5F + area.high * 0.5F;
        const Vec2 half = area.high * 0.5F - area.low * 0.5F;
        std::array<const Entry*, 64> nearby; // NOLINT: written before it is read.
        std::size_t count = 0;
        const auto visit_nearby = [&] {
            const std::span found(nearby.data(), std::exchange(count, 0));
            std::ranges::for_each(found, touch, &Entry::at);
            std::ranges::for_each(found, [&](const Entry* entry) { visit(entry->at, entry->position); });
        };
        for_each_range(area, [this](std::size_t first, std::size_t end, float) {
            prefetch(entries_.data() + first);
            prefetch(entries_.data() + (first + end) / 2);
            prefetch(entries_.data() + end);
        });
        for_each_range(area, [&](std::size_t first, std::size_t end, float radius) {
            for (const Entry& entry : std::span(entries_).subspan(first, end - first)) {
                const float beyond = std::max(std::abs(entry.position.x - centre.x) - half.x,
                                              std::abs(entry.position.y - centre.y) - half.y);
                nearby[count] = &entry;
                count += indexed_[entry.at.chunk()] & (beyond <= radius ? 1U : 0U);
                if (count == nearby.size()) [[unlikely]] {
                    visit_nearby();
                }
            }
        });
        visit_nearby();
    }

    /// Whether it holds far more than the bucket now has.
    [[nodiscard]] bool is_oversized(const DrawBucket& bucket) const noexcept {
        return entries_.size() > 4 * bucket.size;
    }

private:
    struct Entry {
        Vec2 position;
        Location at;
    };
    /// For sprites of about one size.
    struct Grid : WrappedGrid {
        std::uint32_t first_cell = 0;
        float max_radius = -1; ///< Of those in it; negative if there are none.
    };
    static constexpr std::size_t grid_count = 4;

    void build(const SpriteStore& store, const DrawBucket& bucket);
    void find_cells(const SpriteStore& store, const Chunk& chunk, std::uint32_t* cells) noexcept;
    void plan_grids(const SpriteStore& store, const DrawBucket& bucket);
    [[nodiscard]] std::size_t grid_for(float radius) const noexcept;
    void find_loose_chunks(const SpriteStore& store, const DrawBucket& bucket);

    /// Calls `visit(first, end, radius)` for ranges of entries that hold all those near an area. No entry of a range
    /// reaches further than its `radius`.
    template <class Visit> void for_each_range(const Bounds& area, Visit visit) const {
        for (const Grid& grid : grids_) {
            if (grid.max_radius < 0) {
                continue;
            }
            const std::uint32_t left = grid.coordinate(area.low.x - grid.max_radius);
            const std::uint32_t top = grid.coordinate(area.low.y - grid.max_radius);
            const std::uint32_t width =
                std::min(grid.coordinate(area.high.x + grid.max_radius) - left + 1, grid.columns);
            const std::uint32_t height = std::min(grid.coordinate(area.high.y + grid.max_radius) - top + 1, grid.rows);
            const std::uint32_t first = left & (grid.columns - 1);
            for (std::uint32_t y = top; y < top + height; ++y) {
                const std::uint32_t* row = &starts_[grid.first_cell + (y & (grid.rows - 1)) * grid.columns];
                visit(row[first], row[std::min(first + width, grid.columns)], grid.max_radius);
                if (first + width > grid.columns) {
                    visit(row[0], row[first + width - grid.columns], grid.max_radius);
                }
            }
        }
    }

    std::array<Grid, grid_count> grids_{};
    float small_radius_ = 0;            ///< The most for the first grid. Each next one takes eight times as much.
    float common_radius_ = -1;          ///< That of the largest frame, if the first grid takes it.
    std::vector<std::uint32_t> starts_; ///< For each cell of each grid, its first entry; and then their number.
    std::uint32_t no_cell_ = 0;         ///< It follows the grids' cells, and takes the rows that have no place.
    std::vector<Entry> entries_;
    WorkArray<std::uint32_t> cells_;
    Version built_at_ = 0;

    std::vector<std::uint8_t> indexed_; ///< By chunk: 1 if its entries hold.
    std::vector<ChunkIndex> loose_;
    std::size_t loose_rows_ = 0;
    std::size_t all_rows_ = 0;
    Version listed_at_ = 0; ///< The bucket's last change of bounds, as of those four.

    Version searched_at_ = 0;
    std::size_t scanned_still_ = 0;
    std::size_t scanned_moving_ = 0;
    std::size_t wasted_rows_ = 0;
    std::size_t searches_ = 0;          ///< Since something last moved.
    std::size_t previous_searches_ = 0; ///< Between that move and the one before.
};

} // namespace flipsheet
