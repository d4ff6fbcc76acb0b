#include "sprites/order/view.hpp"

#include <numeric>

namespace flipsheet {
namespace {

/// Whether a decoration that has a layer of its own is drawn with a bucket, for members in other layers.
bool is_guest_of(const SpriteStore& store, const DrawnDecoration& decoration, BucketIndex bucket) noexcept {
    return decoration.layer &&
           store.buckets().is_for(bucket, *decoration.layer, store.sheets()[decoration.sheet].order);
}

/// Calls `visit(crowd)` for each crowd that has a decoration which is `wanted`.
void for_each_decorated(const SpriteStore& store, auto wanted, auto visit) {
    for (const auto& [name, decorations] : store.decorations()) {
        if (const CrowdIndex crowd = std::ranges::any_of(decorations.all, wanted) ? store.find_crowd(name) : no_crowd;
            crowd != no_crowd) {
            visit(store.crowds()[crowd]);
        }
    }
}

std::size_t count_tops(std::span<const Section* const> sections) noexcept {
    return std::transform_reduce(sections.begin(), sections.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&Section::top_count));
}

/// Returns the end of what it has written.
float* write_keys(const SpriteStore& store, const Section& section, Order order, float* out) {
    const Chunk& chunk = store.chunk(section.chunk());
    const Vec2* positions = chunk.values(column::position);
    const float* depths = chunk.values_or_initial<own_column<property::Depth>>();
    const float down = -upwards(store.y_axis());
    const RowList rows(section.tops(), chunk.count);
    if (order != Order::y) {
        return rows.gather(out, [=](std::size_t row) { return depths[row]; });
    }
    if (section.is_plain()) {
        return rows.gather(out, [=](std::size_t row) { return positions[row].y * down + depths[row]; });
    }
    return rows.gather(out, [=, drawn = DrawnPositions(store, chunk)](std::size_t row) {
        const float key = drawn.ground(row) * down + depths[row];
        return std::isnan(key) ? 0 : key; // A top that is nowhere may still have children that are drawn.
    });
}

} // namespace

std::size_t list_keys(const SpriteStore& store, const Batch& batch, WorkArray<float>& keys) {
    const std::span<const Section* const> sections = batch.sections;
    const std::size_t count = count_tops(sections);
    float* const all = keys.room_for(count);
    store.jobs().share(store.jobs().count_for(count), sections.size(), [&](std::size_t, Range range) {
        float* out = all + count_tops(sections.first(range.first));
        for (const Section* section : sections.subspan(range.first, range.size())) {
            out = write_keys(store, *section, batch.settings.order, out);
        }
    });
    return count;
}

void list_starts(const Batch& batch, std::size_t tops, WorkArray<std::uint32_t>& starts) {
    std::uint32_t* out = starts.room_for(tops + 1);
    std::uint32_t instance = *out = 0;
    for (const Section* section : batch.sections) {
        if (const std::uint32_t each = section->instances_per_top(); each > 0) {
            out = std::generate_n(out + 1, section->top_count(), [&instance, each] { return instance += each; }) - 1;
            continue;
        }
        section->for_each_top([&, shown = section->decorations().shown()](std::size_t row, std::uint32_t count) {
            for (const RowMask& rows : shown) {
                count += rows.test(row) ? 1 : 0;
            }
            *++out = instance += count;
        });
    }
}

void Batch::list_sources(Changes stream, std::vector<Source>& sources) const {
    sources.clear();
    if (reordered || (stale & stream) == 0) {
        sources.push_back({{0, size}, (stale & stream) != 0 ? Piece::nowhere : 0});
        return;
    }
    for (const Piece& piece : pieces) {
        const std::size_t from = (piece.stale & stream) != 0 ? Piece::nowhere : piece.was_at;
        Source* const last = sources.empty() ? nullptr : &sources.back();
        if (last != nullptr &&
            from == (last->kept_from == Piece::nowhere ? Piece::nowhere
                                                       : last->kept_from + (piece.first - last->range.first))) {
            last->range.end += piece.size;
        } else {
            sources.push_back({{piece.first, piece.first + piece.size}, from});
        }
    }
}

std::span<const Batch* const> View::update(const Sprites& sprites, const ViewRequest& request) {
    const SpriteStore& store = sprites.settled();
    has_restarted_ = store.has_shrunk_from(largest_store_);
    if (has_restarted_) {
        *this = View();
        has_restarted_ = true;
    }
    largest_store_ = std::max(largest_store_, store.size());
    batches_.resize(std::max(batches_.size(), store.buckets().capacity()));
    sections_.resize(std::max(sections_.size(), store.chunks().size()));

    cull(sprites, request);
    shown_.clear();
    for (const BucketIndex index : store.buckets().bottom_up(request.layers)) {
        update_batch(store, index, request);
    }
    return shown_;
}

void View::cull(const Sprites& sprites, const ViewRequest& request) {
    const Buckets& buckets = sprites.store().buckets();
    const auto cull_bucket = [&, projection = std::get_if<Projection>(&request.camera)](BucketIndex index) {
        culler_.cull(sprites, index,
                     projection != nullptr ? projection->frustum_for(buckets[index].settings)
                                           : std::get<Frustum>(request.camera));
    };
    std::ranges::for_each(buckets.bottom_up(request.layers), cull_bucket);
    buckets_.clear();
    for_each_guest_source(buckets, request.layers, [&](BucketIndex source) {
        buckets_.push_back(source);
        if (!has_layer(request.layers, buckets[source].layer)) {
            cull_bucket(source);
        }
    });
    for_each_decorated(
        sprites.store(),
        [&](const DrawnDecoration& each) { return each.layer && has_layer(request.layers, *each.layer); },
        [&](const CrowdRows& crowd) { std::ranges::for_each(crowd.lanes, cull_bucket, &CrowdRows::Lane::bucket); });
    sprites.flush();
    culler_.find_guests(sprites.store(), request.layers, buckets_);
}

void View::update_batch(const SpriteStore& store, BucketIndex index, const ViewRequest& request) {
    const DrawBucket& bucket = store.buckets()[index];
    const Culler::BucketResult& culled = culler_.result(index);
    KeptBatch& kept = batches_[index];
    Batch& batch = kept.batch;
    const bool by_depth_buffer = request.depth_buffer && bucket.settings.blend == Blend::cutout &&
                                 (request.depth_is_cleared || bucket.settings.z);
    const bool settings_changed = batch.settings != bucket.settings || batch.by_depth_buffer != by_depth_buffer;
    const std::uint64_t tops_at = std::max(culled.changed_at, culled.guests_at);
    for_each_decorated(
        store, [&](const DrawnDecoration& each) { return is_guest_of(store, each, index); },
        [&](const CrowdRows&) { kept.is_restless |= request.with_parts; });
    const Projection* const projection = std::get_if<Projection>(&request.camera);
    const float magnification = projection != nullptr ? projection->magnification_for(bucket.settings) : 1;
    kept.is_restless |= std::exchange(kept.magnification, magnification) != magnification && kept.has_detail;
    // Only a plain batch has all its sprites in its own bucket.
    const bool may_differ = settings_changed || kept.is_restless || kept.tops_at != tops_at ||
                            (kept.is_plain ? bucket.changed.since(kept.seen) != 0 : store.version() != kept.seen);
    batch.bucket = index;
    batch.layer = bucket.layer;
    batch.settings = bucket.settings;
    batch.by_depth_buffer = by_depth_buffer;
    batch.reordered = by_depth_buffer || bucket.settings.order != Order::sheet;
    batch.stale = 0;
    batch.are_vertices_stale = false;
    kept.listing = settings_changed ? 0 : kept.listing;
    if (may_differ) {
        list_sections(store, kept, request);
        summarise(store, kept);
    }
    if (batch.reordered && (by_depth_buffer ? batch.stale == change::streams : (batch.stale & change::position) != 0)) {
        sort(store, batch);
        batch.stale = change::streams;
    }
    kept.tops_at = tops_at;
    kept.seen = store.version();
    if (batch.size > 0) {
        shown_.push_back(&batch);
    }
}

void View::list_sections(const SpriteStore& store, KeptBatch& kept, const ViewRequest& request) {
    Batch& batch = kept.batch;
    const Culler::BucketResult& culled = culler_.result(batch.bucket);
    chunks_.clear();
    const auto sequence_of = [&store](ChunkIndex index) { return store.chunk(index).sequence; };
    std::ranges::set_union(culled.with_roots, culled.with_guests, std::back_inserter(chunks_), {}, sequence_of,
                           sequence_of);

    const std::uint64_t last_listing = std::exchange(kept.listing, ++listings_);
    const std::size_t last_size = std::exchange(batch.size, 0);
    const std::size_t last_sections = batch.sections.size();
    batch.sections.clear();
    mesh_places_.restart();
    batch.pieces.clear();
    for (const ChunkIndex index : chunks_) {
        if (!sections_[index]) {
            sections_[index] = std::make_unique<KeptSection>();
        }
        decorations_.clear();
        if (const CrowdDecorations* own = request.with_parts ? store.decorations(store.chunk(index).crowd) : nullptr) {
            std::ranges::copy_if(own->all, std::back_inserter(decorations_), [&](const DrawnDecoration& each) {
                return each.layer.value_or(batch.layer) == batch.layer;
            });
        }
        add_section(kept, *sections_[index],
                    {store, culled.frustum, culled.camera, kept.magnification, request.with_parts, decorations_}, index,
                    culler_.tops(culled, index), last_listing);
    }
    if (request.with_parts) {
        list_guest_decorations(store, kept, last_listing);
    }
    batch.vertex_records = mesh_places_.size();
    batch.stale |= batch.size != last_size || batch.sections.size() != last_sections ? change::streams : 0;
}

/// Adds the decorations that have this layer for their own, of the members that are in others.
void View::list_guest_decorations(const SpriteStore& store, KeptBatch& kept, std::uint64_t last_listing) {
    const DrawBucket& bucket = store.buckets()[kept.batch.bucket];
    const auto is_guest = [&](const DrawnDecoration& each) { return is_guest_of(store, each, kept.batch.bucket); };
    chunks_.clear();
    for_each_decorated(store, is_guest, [&](const CrowdRows& crowd) {
        crowd.for_each_chunk([&](ChunkIndex index) { chunks_.push_back(index); });
    });
    std::ranges::sort(chunks_, {}, [&store](ChunkIndex index) {
        return std::pair(store.buckets()[store.chunk(index).bucket].layer, store.chunk(index).sequence);
    });
    for (const ChunkIndex index : chunks_) {
        const Chunk& chunk = store.chunk(index);
        const Culler::BucketResult& culled = culler_.result(chunk.bucket);
        const RowMask roots = culler_.tops(culled, index) - rows_with(chunk, flag::attached);
        if (store.buckets()[chunk.bucket].layer != bucket.layer && roots.any()) {
            decorations_.clear();
            std::ranges::copy_if(store.decorations(chunk.crowd)->all, std::back_inserter(decorations_), is_guest);
            add_section(kept, kept.of_decorations[index],
                        {store, culled.frustum, culled.camera, 1, true, decorations_, true}, index, roots,
                        last_listing);
        }
    }
    std::erase_if(kept.of_decorations, [&](const auto& entry) {
        return entry.first >= store.chunks().size() || store.chunk(entry.first).crowd == no_crowd ||
               store.chunk(entry.first).count == 0;
    });
}

void View::add_section(KeptBatch& kept, KeptSection& own, const Section::Request& request, ChunkIndex index,
                       const RowMask& tops, std::uint64_t last_listing) {
    Batch& batch = kept.batch;
    const bool is_new = std::exchange(own.listing, kept.listing) != last_listing || last_listing == 0;
    own.section.update(request, index, tops, is_new);
    batch.are_vertices_stale |= own.section.place_meshes(mesh_places_) || is_new;
    batch.sections.push_back(&own.section);
    for (Piece& piece : own.section.pieces()) {
        piece.was_at = std::exchange(piece.first, static_cast<std::uint32_t>(batch.size));
        batch.stale |=
            piece.was_at != piece.first ? change::streams : (piece.size > 0 || batch.reordered ? piece.stale : 0);
        batch.size += piece.size;
        if (piece.size > 0) {
            batch.pieces.push_back(piece);
        }
    }
}

void View::summarise(const SpriteStore& store, KeptBatch& kept) {
    Batch& batch = kept.batch;
    kept.is_plain = true;
    kept.is_restless = kept.has_detail = batch.is_cropped = false;
    batch.needs = 0;
    batch.sheets.clear();
    buckets_.assign(1, batch.bucket);
    for (const Section* section : batch.sections) {
        kept.is_plain &= section->is_plain() && section->decorations().empty();
        kept.is_restless |= section->is_restless() || section->sprite_pieces().empty();
        for (const DrawnDecoration& decoration : section->decorations().all()) {
            if (std::ranges::count(batch.sheets, decoration.sheet) == 0) {
                batch.sheets.push_back(decoration.sheet);
            }
        }
        batch.sheets.insert(batch.sheets.end(), section->sheets().begin(), section->sheets().end());
        kept.has_detail |= section->has_detail();
        batch.is_cropped |= section->is_cropped();
        batch.needs |= section->needs();
        for (const ChunkIndex index : section->chunks()) {
            batch.needs |= store.chunk(index).needs;
            if (std::ranges::count(buckets_, store.chunk(index).bucket) == 0) {
                buckets_.push_back(store.chunk(index).bucket);
            }
        }
    }
    for (const BucketIndex index : buckets_) {
        std::ranges::transform(store.buckets()[index].sheets, std::back_inserter(batch.sheets),
                               &DrawBucket::SheetCount::sheet);
    }
    std::ranges::sort(batch.sheets);
    batch.sheets.erase(std::unique(batch.sheets.begin(), batch.sheets.end()), batch.sheets.end());
}

void View::sort(const SpriteStore& store, Batch& batch) {
    batch.group_size = 1;
    batch.runs = 0;
    std::uint32_t* order = batch.order.room_for(batch.size);
    if (batch.by_depth_buffer) {
        std::iota(std::reverse_iterator(order + batch.size), std::reverse_iterator(order), 0U);
        return;
    }
    const std::size_t count = list_keys(store, batch, keys_);
    const std::size_t each = count > 0 ? batch.size / count : 1;
    const bool are_alike = each > 0 && std::ranges::all_of(batch.sections, [each](const Section* section) {
                               return section->instances_per_top() == each;
                           });
    std::uint32_t* const tops = are_alike ? order : top_order_.room_for(count);
    sorter_.sort(store.jobs(), {keys_.data(), count}, tops);
    if (are_alike) {
        batch.group_size = static_cast<std::uint32_t>(each);
        return;
    }
    if (constexpr std::size_t long_run = 8; each >= long_run) {
        list_starts(batch, batch.runs = count, batch.run_starts);
        for (std::uint32_t next = 0; const std::uint32_t top : std::span(tops, count)) {
            order[top] = std::exchange(next, next + batch.run_starts[top + 1] - batch.run_starts[top]);
        }
        return;
    }
    list_starts(batch, count, starts_);
    for (std::size_t i = 0; i < count; ++i) {
        prefetch(&starts_[tops[std::min(i + 16, count - 1)]]);
        for (std::uint32_t instance = starts_[tops[i]], end = starts_[tops[i] + 1]; instance < end; ++instance) {
            *order++ = instance;
        }
    }
}

} // namespace flipsheet
