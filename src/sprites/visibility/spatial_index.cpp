#include "sprites/visibility/spatial_index.hpp"
#include "core/counting_sort.hpp"
#include "sprites/visibility/radii.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace flipsheet {
namespace {

/// Below this many rows, a scan is quick enough.
constexpr std::size_t least_rows = 2048;
/// Building costs about as much as this many scans.
constexpr std::size_t scans_per_build = 12;
constexpr std::size_t sample_size = 256;
constexpr std::size_t entries_per_cell = 8;

/// How far a root reaches. An animated one may do so by any frame, since its frame changes unannounced.
class SearchRadii {
public:
    SearchRadii(const SpriteStore& store, const Chunk& chunk) noexcept
        : art_(store.sheets()), flags_(chunk.values(column::flags)), sheets_(chunk.values(column::sheet)),
          frames_(chunk.values(column::frame)), radii_(chunk), is_plain_(Radii::are_of_frames(chunk)) {}

    float operator()(std::size_t row) const noexcept {
        const SheetArt& art = art_[sheets_[row]];
        const float radius = (flags_[row] & flag::animated) != 0 ? art.max_radius : art.radii[frames_[row]];
        return is_plain_ ? radius : radii_(row, radius);
    }

private:
    const SheetTable& art_;
    const Flags* flags_;
    const SheetIndex* sheets_;
    const std::uint32_t* frames_;
    Radii radii_;
    bool is_plain_;
};

bool has_place(const Chunk& chunk, std::size_t row) noexcept {
    const Vec2 position = chunk.values(column::position)[row];
    return (chunk.flags(row) & (flag::gap | flag::attached)) == 0 &&
           std::isfinite(position.x * 0.5F + position.y * 0.5F);
}

float quantile(std::span<float> values, double share) noexcept {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

} // namespace

void SpatialIndex::begin_search(const SpriteStore& store, const DrawBucket& bucket) {
    if (bucket.changed.last(change::bounds) != listed_at_) {
        previous_searches_ = std::exchange(searches_, 0);
        find_loose_chunks(store, bucket);
    }
    // A game that searched many times between its last two moves is likely to again.
    const bool burst = previous_searches_ > scans_per_build && searches_ > 0 && loose_rows_ > all_rows_ / 2;
    if (bucket.size >= least_rows && (burst || wasted_rows_ > scans_per_build * all_rows_)) {
        build(store, bucket);
        find_loose_chunks(store, bucket);
    }
    scanned_still_ = scanned_moving_ = 0;
}

void SpatialIndex::end_search(const SpriteStore& store, std::size_t found) noexcept {
    const bool selective = found < all_rows_ / 8;
    wasted_rows_ = selective && scanned_still_ >= scanned_moving_ ? wasted_rows_ + scanned_still_ : 0;
    searches_ += selective ? 1 : 0;
    searched_at_ = store.version();
}

void SpatialIndex::find_loose_chunks(const SpriteStore& store, const DrawBucket& bucket) {
    std::ranges::fill(indexed_, 0);
    loose_.clear();
    loose_rows_ = all_rows_ = 0;
    for (const ChunkIndex index : bucket.chunks) {
        const Chunk& chunk = store.chunk(index);
        all_rows_ += chunk.count;
        if (chunk.changed.last(change::bounds) <= built_at_) {
            indexed_[index] = 1;
        } else {
            loose_.push_back(index);
            loose_rows_ += chunk.count;
        }
    }
    listed_at_ = bucket.changed.last(change::bounds);
}

std::size_t SpatialIndex::count_near(const Bounds& area) const noexcept {
    std::size_t count = 0;
    for_each_range(area, [&count](std::size_t first, std::size_t end, float) { count += end - first; });
    return count;
}

inline std::size_t SpatialIndex::grid_for(float radius) const noexcept {
    std::size_t grid = 0;
    for (float limit = small_radius_; radius > limit && grid + 1 < grid_count; limit *= 8) {
        ++grid;
    }
    return grid;
}

/// Sizes the grids from a sample. A poor sample costs time, and never a result.
void SpatialIndex::plan_grids(const SpriteStore& store, const DrawBucket& bucket) {
    std::array<float, sample_size> xs{};
    std::array<float, sample_size> ys{};
    std::array<float, sample_size> radii{};
    for (std::size_t i = 0; i < sample_size; ++i) {
        const Chunk& chunk = store.chunk(bucket.chunks[i * bucket.chunks.size() / sample_size]);
        const std::size_t row = i * 617 % chunk.count;
        const std::size_t before = std::max<std::size_t>(i, 1) - 1;
        const bool usable = has_place(chunk, row);
        xs[i] = usable ? chunk.values(column::position)[row].x : xs[before];
        ys[i] = usable ? chunk.values(column::position)[row].y : ys[before];
        radii[i] = usable ? SearchRadii(store, chunk)(row) : radii[before];
    }
    small_radius_ = std::clamp(2 * quantile(radii, 0.5), 1e-10F, 1e10F);
    const float greatest = greatest_frame_radius(store, bucket);
    common_radius_ = greatest <= small_radius_ ? greatest : -1;
    const double width = 1.1 * (double{quantile(xs, 0.95)} - quantile(xs, 0.05));
    const double height = 1.1 * (double{quantile(ys, 0.95)} - quantile(ys, 0.05));

    std::uint32_t first_cell = 0;
    double radius = small_radius_;
    for (std::size_t number = 0; number < grid_count; ++number, radius *= 8) {
        const auto sampled = std::ranges::count(radii, number, [this](float each) { return grid_for(each); });
        const std::size_t cells = std::bit_ceil((sampled + 1) * bucket.size / sample_size / entries_per_cell + 1);
        const double side = std::clamp(std::sqrt(width * height / static_cast<double>(cells)), radius / 4, radius * 8);
        const double across = std::sqrt(static_cast<double>(cells) * (width + side) / (height + side));
        const std::size_t columns =
            std::bit_ceil(static_cast<std::size_t>(std::clamp(across / 1.4, 1.0, static_cast<double>(cells))));
        grids_[number] = {{static_cast<float>(1 / side), static_cast<std::uint32_t>(columns),
                           static_cast<std::uint32_t>(cells / columns)},
                          first_cell};
        first_cell += static_cast<std::uint32_t>(cells);
    }
    no_cell_ = first_cell;
}

/// Gives each row of a chunk its cell, and has that cell's grid allow for its radius.
void SpatialIndex::find_cells(const SpriteStore& store, const Chunk& chunk, std::uint32_t* cells) noexcept {
    const Vec2* const positions = chunk.values(column::position);
    sprite_kernels().find_cells(grids_[0], positions, chunk.count, cells); // Nearly all rows are in the first grid.
    if (chunk.gaps > 0 || chunk.may_have(flag::attached) ||
        !sprite_kernels().are_finite(reinterpret_cast<const std::byte*>(positions), std::size_t{2} * chunk.count)) {
        for (std::size_t row = 0; row < chunk.count; ++row) {
            cells[row] = has_place(chunk, row) ? cells[row] : no_cell_;
        }
    }
    if (common_radius_ >= 0 && Radii::are_of_frames(chunk)) {
        grids_[0].max_radius = std::max(grids_[0].max_radius, common_radius_);
        return;
    }
    const SearchRadii radii(store, chunk);
    for (std::size_t row = 0; row < chunk.count; ++row) {
        if (const float radius = cells[row] != no_cell_ ? radii(row) : -1; radius > grids_[0].max_radius) [[unlikely]] {
            Grid& grid = grids_[grid_for(radius)];
            grid.max_radius = std::max(grid.max_radius, radius);
            cells[row] = grid.first_cell + grid.cell_of(positions[row]);
        }
    }
}

/// A counting sort by cell.
void SpatialIndex::build(const SpriteStore& store, const DrawBucket& bucket) {
    plan_grids(store, bucket);
    starts_.assign(no_cell_ + 3, 0);
    std::uint32_t* const starts = &starts_[1];
    std::uint32_t* cells = cells_.room_for(all_rows_);
    for (const ChunkIndex index : bucket.chunks) {
        const std::span own(cells, store.chunk(index).count);
        find_cells(store, store.chunk(index), cells);
        FLIPSHEET_UNROLL
        for (const std::uint32_t cell : own) {
            ++starts[cell + 1];
        }
        cells += own.size();
    }
    // Each cell's start is now one place late. Filling the cell advances it to the start of the next.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(all_rows_);
    Entry* const entries = entries_.data();
    cells = cells_.data();
    for (const ChunkIndex index : bucket.chunks) {
        const Vec2* const positions = store.chunk(index).values(column::position);
        const std::size_t count = store.chunk(index).count;
        deal_out(
            count, {starts, no_cell_ + 1}, [cells](std::size_t row) { return cells[row]; }, std::identity(),
            [=](std::uint32_t, std::size_t row, std::uint32_t place) {
                prefetch(entries + place);
                entries[place] = {positions[row], Location::of(index, row)};
            });
        cells += count;
    }
    entries_.resize(starts_[no_cell_]);
    indexed_.resize(store.chunks().size());
    built_at_ = store.version();
    wasted_rows_ = 0;
}

} // namespace flipsheet
