#include "sprites/view/culler.hpp"
#include "sprites/parts/placement.hpp"

#include <cmath>

namespace flipsheet {
namespace {

float bounding_radius(const SpriteStore& store, Location at) noexcept {
    return reach_of(store, at, store.art(at).radii[store.cell(column::frame, at)]);
}

} // namespace

bool Culler::cull(const Sprites& sprites, BucketIndex bucket_index, const Frustum& frustum, std::uint64_t camera) {
    const SpriteStore& store = sprites.store();
    const DrawBucket& bucket = store.buckets()[bucket_index];
    chunks_.resize(std::max(chunks_.size(), store.chunks().size()));
    listed_.clear();
    count_ = 0;
    ++call_;

    SpatialIndex& index = sprites.spatial_index(bucket_index);
    index.begin_search(store, bucket);
    const std::optional<Bounds> area = index.is_built() ? frustum.bounds() : std::nullopt;
    const bool by_index = area && index.count_near(*area) < bucket.size / 2;
    Radii radii{std::numeric_limits<float>::max(), 0};
    for (const auto [sheet, count] : bucket.sheets) {
        radii = {std::min(radii.least, store.sheets()[sheet].min_radius),
                 std::max(radii.greatest, store.sheets()[sheet].max_radius)};
    }

    bool changed = by_index;
    for (const ChunkIndex number : by_index ? index.loose_chunks() : std::span(bucket.chunks)) {
        ChunkResult& result = chunks_[number];
        const Chunk& chunk = store.chunk(number);
        const Changes relevant = change::order | change::bounds | (result.depends_on_frames ? change::frame : 0);
        if (result.camera != camera || (chunk.changed.since(result.seen) & relevant) != 0) {
            changed = scan(store, number, frustum, radii) || result.camera != camera || changed;
            result.camera = camera;
            index.note_scan(chunk);
        }
        result.seen = store.version();
        if (result.count > 0) {
            result.call = call_;
            listed_.push_back(number);
            count_ += result.count;
        }
    }
    if (by_index) {
        search(store, index, *area, frustum);
        sort_chunks(store);
    }
    index.end_search(store, count_);
    return changed;
}

/// Returns whether the result differs.
bool Culler::scan(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, Radii radii) {
    const Chunk& chunk = store.chunk(index);
    ChunkResult& result = chunks_[index];
    // A chunk that was wholly in view is likely to be so again, and then its corners show that.
    bool all_in_view = result.count + chunk.gaps + chunk.count / 16U >= chunk.count;
    if (all_in_view) {
        const auto [low, high] = store.kernels().bounds(chunk.values(column::position), chunk.count);
        const float radius = chunk.values(column::scale) == nullptr ? radii.least : 0;
        all_in_view = frustum.sees(low, radius) && frustum.sees(high, radius) &&
                      frustum.sees({low.x, high.y}, radius) && frustum.sees({high.x, low.y}, radius);
    }
    result.depends_on_frames = false;
    const RowMask visible = all_in_view ? store.rows_with(chunk, flag::invisible, 0)
                                        : test_rows(store, index, frustum, radii.greatest, result.depends_on_frames);
    result.count = visible.count();
    return std::exchange(result.visible, visible) != visible;
}

RowMask Culler::test_rows(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, float max_radius,
                          bool& depends_on_frames) {
    const Chunk& chunk = store.chunk(index);
    const Vec2* positions = chunk.values(column::position);
    const RowMask shown = store.rows_with(chunk, flag::invisible, 0);
    RowMask inside;
    RowMask nearby;
    store.kernels().cull(frustum, positions, nullptr, max_radius, chunk.count, inside.bytes(), nearby.bytes());
    if (const Vec2* scales = chunk.values(column::scale)) {
        nearby = shown;
        if ((shown - inside).count() > 16) { // Otherwise the scales of the rest need not be read.
            store.kernels().cull(frustum, positions, scales, max_radius, chunk.count, inside.bytes(), nearby.bytes());
        }
    }
    nearby = nearby | rows_that_reach_further(store, chunk);
    RowMask visible = shown & inside;
    ((shown & nearby) - inside).for_each([&](std::size_t row) {
        depends_on_frames = true;
        if (frustum.sees(positions[row], bounding_radius(store, Location::of(index, row)))) {
            visible.set(row);
        }
    });
    return visible;
}

/// Adds a chunk to the result, with no rows at first.
inline Culler::ChunkResult& Culler::list(ChunkIndex index) {
    ChunkResult& result = chunks_[index];
    if (result.call != call_) {
        result = {.call = call_};
        listed_.push_back(index);
    }
    return result;
}

void Culler::sort_chunks(const SpriteStore& store) {
    std::ranges::sort(listed_, {}, [&store](ChunkIndex index) { return store.chunk(index).sequence; });
}

void Culler::search(const SpriteStore& store, const SpatialIndex& index, const Bounds& area, const Frustum& frustum) {
    index.for_each_near(area, [&](Location at, Vec2 position) {
        const Chunk& chunk = store.chunk(at.chunk());
        const bool shown = (chunk.gaps == 0 && !chunk.may_have(flag::invisible)) || !store.has(at, flag::invisible);
        if (shown && (frustum.sees(position, 0) || frustum.sees(position, bounding_radius(store, at)))) {
            list(at.chunk()).visible.set(at.row());
            ++count_;
        }
    });
}

void Culler::find_needed_parents(const SpriteStore& store, const DrawBucket& bucket) {
    // Where much is in view, going through all the parents is quicker than climbing from each child.
    all_parents_needed_ = count_ >= bucket.size / 8;
    if (all_parents_needed_) {
        listed_.assign(bucket.chunks.begin(), bucket.chunks.end());
        return;
    }
    needed_.resize(chunks_.size());
    for (const ChunkIndex index : listed_) {
        needed_[index] = {};
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
    for (std::size_t i = 0, with_visible_rows = listed_.size(); i < with_visible_rows; ++i) {
        const ChunkIndex index = listed_[i];
        (visible(index) & store.rows_with(store.chunk(index), flag::drawn_with_root, flag::drawn_with_root))
            .for_each([&](std::size_t row) {
                for (Location at = parent_of(store, Location::of(index, row)); at; at = parent_of(store, at)) {
                    if (&store.bucket_of(at) != &bucket) {
                        continue;
                    }
                    if (chunks_[at.chunk()].call != call_) {
                        list(at.chunk());
                        needed_[at.chunk()] = {};
                    } else if (needed_[at.chunk()].test(at.row())) {
                        break;
                    }
                    needed_[at.chunk()].set(at.row());
                }
            });
    }
    sort_chunks(store);
}

RowMask Culler::needed(const SpriteStore& store, ChunkIndex index) const noexcept {
    return all_parents_needed_ ? store.rows_with(store.chunk(index), flag::has_children, flag::has_children)
                               : needed_[index];
}

} // namespace flipsheet
