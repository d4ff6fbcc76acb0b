#include "sprites/view/view.hpp"

#include <tuple>

namespace flipsheet {
namespace {

void add_range(std::vector<Range>& ranges, Range range) {
    if (range.first == range.end) {
        return;
    }
    if (!ranges.empty() && ranges.back().end == range.first) {
        ranges.back().end = range.end;
    } else {
        ranges.push_back(range);
    }
}

Changes changes_in(const SpriteStore& store, const RowList& rows, Version seen) noexcept {
    Changes changes = 0;
    for (const RowList::Span& span : rows.spans()) {
        changes |= store.chunk(span.chunk).changed.since(seen);
    }
    return changes;
}

/// `everywhere` are the kinds of change that count for all instances.
void find_changed_ranges(const SpriteStore& store, Batch& batch, Version seen, Changes everywhere) {
    const auto add = [&batch](Changes changes, Range range) {
        for (std::size_t kind = 0; kind < batch.ranges.size(); ++kind) {
            if ((changes >> kind & 1U) != 0) {
                add_range(batch.ranges[kind], range);
            }
        }
    };
    const auto had = std::tuple(batch.has_styles, batch.has_effects);
    batch.has_flips = batch.has_effects = batch.has_heights = false;
    batch.has_styles = batch.parts.styled;
    for (const RowList::Span& span : batch.list.rows.spans()) {
        const Chunk& chunk = store.chunk(span.chunk);
        batch.has_flips |= chunk.may_have(flag::flips);
        batch.has_styles |= chunk.has_styles;
        batch.has_effects |= chunk.has_effects;
        batch.has_heights |= chunk.values(column::height) != nullptr;
    }
    everywhere = had != std::tuple(batch.has_styles, batch.has_effects) ? change::all : everywhere;
    add(everywhere, {0, batch.size()});
    for (const RowList::Span& span :
         batch.list.rows.spans().first(everywhere == change::all ? 0 : batch.list.rows.spans().size())) {
        add(store.chunk(span.chunk).changed.since(seen) & ~everywhere,
            {batch.parts.instance_of(span.first), batch.parts.instance_of(span.first + span.count)});
    }
}

} // namespace

void gather_keys(const SpriteStore& store, const RowList& rows, Order order, float* keys) {
    static constexpr std::array<float, chunk_rows> no_depths{};
    const float down = store.y_axis() == YAxis::up ? -1 : 1;
    rows.gather({0, rows.size()}, keys, [&, per_y = order == Order::y ? down : 0](ChunkIndex index) {
        const Vec2* positions = store.chunk(index).values(column::position);
        const float* depths = store.chunk(index).values(column::depth);
        return [=, depths = depths != nullptr ? depths : no_depths.data()](std::size_t row) {
            return positions[row].y * per_y + depths[row];
        };
    });
}

std::span<const Batch* const> View::update(const Sprites& sprites, const ViewRequest& request) {
    const SpriteStore& store = sprites.flushed();
    release_unused_memory(store);
    caches_.resize(std::max(caches_.size(), store.buckets().capacity()));
    batches_.clear();
    for (const BucketIndex index : store.buckets().bottom_up(request.layers)) {
        update_batch(sprites, index, request);
    }
    return batches_;
}

void View::release_unused_memory(const SpriteStore& store) {
    released_.clear();
    largest_store_ = std::max(largest_store_, store.size());
    if (store.size() + chunk_rows > largest_store_ / 2) {
        return;
    }
    largest_store_ = store.size();
    for (std::size_t number = 0; number < caches_.size(); ++number) {
        const auto index = static_cast<BucketIndex>(number);
        if (const std::size_t size = number < store.buckets().capacity() ? store.buckets()[index].size : 0;
            caches_[index].largest > 2 * size + chunk_rows) {
            caches_[index] = {};
            released_.push_back(index);
        }
    }
    new_list_ = {};
    sorter_ = {};
    part_lister_ = {};
    keys_ = {};
    root_order_ = {};
}

void View::update_batch(const Sprites& sprites, BucketIndex index, const ViewRequest& request) {
    const SpriteStore& store = sprites.store();
    const DrawBucket& bucket = store.buckets()[index];
    BatchCache& cache = caches_[index];
    Batch& batch = cache.batch;
    const bool by_depth_buffer = request.depth_buffer && bucket.settings.blend == Blend::cutout;
    const bool reshaped = batch.settings != bucket.settings || batch.by_depth_buffer != by_depth_buffer;
    batch.bucket = index;
    batch.layer = bucket.layer;
    batch.settings = bucket.settings;
    batch.by_depth_buffer = by_depth_buffer;
    batch.reordered = by_depth_buffer || bucket.settings.order != Order::sheet;
    for (std::vector<Range>& ranges : batch.ranges) {
        ranges.clear();
    }

    const auto* projection = std::get_if<Projection>(&request.camera);
    const Frustum frustum =
        projection != nullptr ? projection->frustum_for(bucket.settings) : std::get<Frustum>(request.camera);
    const bool relisted = update_list(sprites, cache, frustum, reshaped);
    const Changes changes = relisted ? change::all : bucket.changed.since(cache.seen);
    Changes everywhere = relisted ? change::all : 0;
    if (batch.reordered && changes != 0 && !relisted) {
        everywhere = changes_in(store, batch.list.rows, cache.seen) | changes_in(store, batch.list.roots, cache.seen);
    }
    if (batch.reordered && (relisted || (!by_depth_buffer && (everywhere & change::position) != 0))) {
        sort(store, batch);
        everywhere = change::all;
    }
    if (request.with_parts && update_parts(store, batch, frustum, changes | everywhere)) {
        everywhere = change::all;
    }
    if ((changes | everywhere) != 0) {
        find_changed_ranges(store, batch, cache.seen, everywhere);
    }
    cache.seen = store.version();
    cache.largest = std::max(cache.largest, batch.sprites());
    if (batch.size() > 0) {
        batches_.push_back(&batch);
    }
}

/// Returns whether the batch's list is now another.
bool View::update_list(const Sprites& sprites, BatchCache& cache, const Frustum& frustum, bool reshaped) {
    const DrawBucket& bucket = sprites.store().buckets()[cache.batch.bucket];
    const Changes changes = bucket.changed.since(cache.seen);
    if (cache.camera == 0 || cache.frustum != frustum) {
        cache.frustum = frustum;
        cache.camera = ++cameras_;
    } else if (!reshaped && (changes & (change::order | change::bounds | change::frame)) == 0) {
        return false;
    }
    if (!culler_.cull(sprites, cache.batch.bucket, frustum, cache.camera) && !reshaped &&
        (changes & change::order) == 0) {
        return false;
    }
    builder_.build(sprites.store(), bucket, culler_, new_list_);
    if (!reshaped && new_list_ == cache.batch.list) {
        return false;
    }
    cache.batch.list.assign(new_list_);
    return true;
}

/// Returns whether every instance must be written again.
bool View::update_parts(const SpriteStore& store, Batch& batch, const Frustum& frustum, Changes changes) {
    const bool may_have_any =
        (store.buckets()[batch.bucket].any_flags & flag::in_parts) != 0 || !batch.parts.groups.empty();
    const bool may_differ = batch.parts.changing || (changes & (change::frame | change::order)) != 0;
    const bool differs = may_have_any && may_differ &&
                         part_lister_.update(store, batch.list.rows, batch.reordered ? batch.order.data() : nullptr,
                                             frustum, batch.parts);
    return differs || (batch.parts.rotated && changes != 0); // The position of such a part depends on all else.
}

void View::sort(const SpriteStore& store, Batch& batch) {
    std::uint32_t* order = batch.order.room_for(batch.sprites());
    if (batch.by_depth_buffer) {
        for (std::size_t i = 0; i < batch.sprites(); ++i) {
            order[i] = static_cast<std::uint32_t>(batch.sprites() - 1 - i);
        }
        return;
    }
    const std::span<const std::uint32_t> starts = batch.list.starts;
    const RowList& sorted = starts.empty() ? batch.list.rows : batch.list.roots;
    const std::span<float> keys(keys_.room_for(sorted.size()), sorted.size());
    gather_keys(store, sorted, batch.settings.order, keys.data());
    if (starts.empty()) {
        return sorter_.sort(store.kernels(), keys, order);
    }
    const std::span<std::uint32_t> roots(root_order_.room_for(keys.size()), keys.size());
    sorter_.sort(store.kernels(), keys, roots.data());
    for (std::size_t i = 0; i < roots.size(); ++i) {
        prefetch(&starts[roots[std::min(i + 16, roots.size() - 1)]]);
        for (std::uint32_t place = starts[roots[i]], end = starts[roots[i] + 1]; place < end; ++place) {
            *order++ = place;
        }
    }
}

} // namespace flipsheet
