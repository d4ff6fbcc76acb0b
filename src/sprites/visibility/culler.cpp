#include "sprites/visibility/culler.hpp"
#include "sprites/visibility/radii.hpp"

namespace flipsheet {
namespace {

constexpr Changes moves_or_resizes = change::order | change::bounds;
constexpr Changes looks = change::frame | change::matrix;

/// For a root whose position is out of view.
bool reaches_view(const SpriteStore& store, Location at, const Frustum& frustum) {
    const Chunk& chunk = store.chunk(at.chunk());
    if (store.has(at, flag::shaped) && !store.has(at, flag::shows_children) && !store.is_member(at)) {
        return is_in_view(store, at, frustum); // A circle fits a long shape badly.
    }
    const float radius = store.art(at).radii[store.cell(column::frame, at)];
    return frustum.sees(store.cell(column::position, at),
                        Radii::are_of_frames(chunk) ? radius : Radii(chunk)(at.row(), radius));
}

bool sees_all(const Frustum& frustum, const Bounds& area) noexcept {
    return std::ranges::all_of(Affine{}.apply(area).corners,
                               [&](Vec2 corner) { return frustum.sees(corner, drawn_margin); });
}

void sort_chunks(const SpriteStore& store, std::vector<ChunkIndex>& chunks) {
    std::ranges::sort(chunks, {}, [&store](ChunkIndex index) { return store.chunk(index).sequence; });
}

} // namespace

Changes Culler::ChunkResult::catch_up(const Chunk& chunk, Version now) noexcept {
    const Changes changes = chunk.changed.since(std::exchange(seen, now));
    if ((changes & change::bounds) != 0) {
        positions = chunk.position_bounds;
    }
    if ((changes & change::order) != 0) {
        shown = shown_roots(chunk);
    }
    is_resolved &= (changes & change::family) == 0;
    return changes;
}

void Culler::cull(const Sprites& sprites, BucketIndex index, const Frustum& frustum) {
    const SpriteStore& store = sprites.store();
    buckets_.resize(std::max(buckets_.size(), store.buckets().capacity()));
    chunks_.resize(std::max(chunks_.size(), store.chunks().size()));
    const DrawBucket& bucket = store.buckets()[index];
    BucketResult& own = buckets_[index];
    if (own.camera == 0 || own.frustum != frustum) {
        own.frustum = frustum;
        own.camera = ++clock_;
    } else if ((bucket.changed.since(own.seen) &
                (moves_or_resizes | change::family | (own.depends_on_looks ? looks : 0))) == 0) {
        return;
    }

    SpatialIndex& spatial = sprites.spatial_index(index);
    spatial.begin_search(store, bucket);
    const std::optional<Bounds> area = spatial.is_built() ? frustum.bounds() : std::nullopt;
    const bool by_index = area && spatial.count_near(*area) < bucket.size / 2;
    const std::uint64_t before = std::exchange(own.culled_at, ++clock_);
    bool changed = by_index;
    own.with_roots.clear();
    own.depends_on_looks = false;
    const std::span<const ChunkIndex> chunks = by_index ? spatial.loose_chunks() : std::span(bucket.chunks);
    to_scan_.clear();
    for (const ChunkIndex number : chunks) {
        ChunkResult& result = chunks_[number];
        const Changes changes = result.catch_up(store.chunk(number), store.version());
        changed |= std::exchange(result.culled_at, own.culled_at) != before;
        if (std::exchange(result.camera, own.camera) != own.camera ||
            (changes & (moves_or_resizes | (result.depends_on_looks ? looks : 0))) != 0) {
            to_scan_.push_back(number);
            spatial.note_scan(store.chunk(number));
        }
    }
    changed |= scan_listed(store, frustum, greatest_frame_radius(store, bucket));
    for (const ChunkIndex number : chunks) {
        own.depends_on_looks |= chunks_[number].depends_on_looks;
        if (chunks_[number].count > 0) {
            own.with_roots.push_back(number);
        }
    }
    if (by_index) {
        search(store, spatial, *area, own);
    }

    std::size_t count = 0;
    for (const ChunkIndex number : own.with_roots) {
        count += chunks_[number].count;
        if (!std::exchange(chunks_[number].is_resolved, true)) {
            sprites.resolve(number, chunks_[number].roots);
        }
    }
    spatial.end_search(store, count);
    if (changed || (bucket.changed.since(own.seen) & change::order) != 0) {
        own.changed_at = ++clock_;
    }
    own.seen = store.version();
}

/// Returns whether any result differs. A shape may have to be laid out, which is done only on the calling thread.
bool Culler::scan_listed(const SpriteStore& store, const Frustum& frustum, float frame_radius) {
    const auto scan_one = [&](ChunkIndex index) { scan(store, index, frustum, frame_radius); };
    const auto with_shapes = std::partition(
        to_scan_.begin(), to_scan_.end(), [&](ChunkIndex index) { return !store.chunk(index).may_have(flag::shaped); });
    const auto others = static_cast<std::size_t>(with_shapes - to_scan_.begin());
    std::for_each(with_shapes, to_scan_.end(), scan_one);
    store.jobs().share(store.jobs().count_for(others * chunk_rows), others, [&](std::size_t, Range range) {
        std::ranges::for_each(std::span(to_scan_).subspan(range.first, range.size()), scan_one);
    });
    return std::ranges::any_of(to_scan_, [this](ChunkIndex index) { return chunks_[index].differs; });
}

void Culler::scan(const SpriteStore& store, ChunkIndex index, const Frustum& frustum, float frame_radius) {
    const Chunk& chunk = store.chunk(index);
    ChunkResult& result = chunks_[index];
    const RowMask& shown = result.shown;
    const std::size_t shown_count = shown.count();
    // A chunk that was wholly in view is likely to be so again, and then its corners show that.
    const bool likely = result.missed <= shown_count / 16;
    if (likely && shown_count > 0 && !result.positions) {
        result.positions = sprite_kernels().bounds(chunk.values(column::position), chunk.count, nullptr);
    }
    RowMask roots = shown;
    result.depends_on_looks = false;
    if (shown_count > 0 && !(likely && sees_all(frustum, *result.positions))) {
        const auto [inside, nearby] = rows_near(chunk, frustum, frame_radius);
        roots = shown & inside;
        ((shown & nearby) - inside).for_each([&](std::size_t row) {
            result.depends_on_looks = true;
            if (reaches_view(store, Location::of(index, row), frustum)) {
                roots.set(row);
            }
        });
    }
    result.count = roots.count();
    result.missed = shown_count - result.count;
    result.differs = std::exchange(result.roots, roots) != roots;
    result.is_resolved &= !result.differs;
}

void Culler::search(const SpriteStore& store, const SpatialIndex& index, const Bounds& area, BucketResult& bucket) {
    bucket.depends_on_looks = true;
    index.for_each_near(
        area, [](Location) {},
        [&](Location at, Vec2 position) {
            if (!is_shown_root(store.chunk(at.chunk()), at.row()) ||
                !(bucket.frustum.sees(position, 0) || reaches_view(store, at, bucket.frustum))) {
                return;
            }
            ChunkResult& result = chunks_[at.chunk()];
            if (std::exchange(result.culled_at, bucket.culled_at) != bucket.culled_at) {
                result.camera = result.count = 0;
                result.roots = {};
                result.is_resolved = false;
                bucket.with_roots.push_back(at.chunk());
            }
            result.roots.set(at.row());
            ++result.count;
        });
    sort_chunks(store, bucket.with_roots);
}

void Culler::find_guests(const SpriteStore& store, LayerRange layers, std::span<const BucketIndex> sources) {
    const std::span<const BucketIndex> wanted = store.buckets().bottom_up(layers);
    std::uint64_t sources_changed_at = 0;
    for (const BucketIndex index : sources) {
        sources_changed_at = std::max(sources_changed_at, buckets_[index].changed_at);
    }
    const auto may_have_guests = [&](BucketIndex index) {
        return (!sources.empty() && (store.buckets()[index].any_flags & flag::attached) != 0) ||
               !buckets_[index].with_guests.empty();
    };
    if (std::ranges::none_of(wanted, [&](BucketIndex index) {
            return may_have_guests(index) &&
                   std::max(sources_changed_at, buckets_[index].changed_at) > buckets_[index].guests_at;
        })) {
        return;
    }
    const std::uint64_t now = ++clock_;
    for (const BucketIndex index : wanted) {
        if (may_have_guests(index)) {
            buckets_[index].guests_at = now;
            buckets_[index].with_guests.clear();
        }
    }
    const auto add = [&](Location guest) {
        ChunkResult& result = chunks_[guest.chunk()];
        if (result.guests_at != now) [[unlikely]] {
            const BucketIndex index = store.chunk(guest.chunk()).bucket;
            if (buckets_[index].guests_at != now) {
                return;
            }
            buckets_[index].with_guests.push_back(guest.chunk());
            result.guests_at = now;
            result.guests = {};
        }
        result.guests.set(guest.row());
    };
    for (const BucketIndex source : sources) {
        for (const ChunkIndex index : buckets_[source].with_roots) {
            chunks_[index].roots.for_each(
                [&](std::size_t row) { for_each_guest(store, Location::of(index, row), add); });
        }
    }
    for (const BucketIndex index : wanted) {
        sort_chunks(store, buckets_[index].with_guests);
    }
}

} // namespace flipsheet
