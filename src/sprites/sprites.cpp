#include "sprites/sprites.hpp"

namespace flipsheet {

void Sprites::close_gaps() const {
    for (const Slot child : store_.close_gaps()) {
        Hierarchy::child_moved(store_, store_.location(child));
    }
}

const SpriteStore& Sprites::flushed() const {
    close_gaps();
    hierarchy_.resolve(store_);
    store_.flush();
    if (largest_size_ = std::max(largest_size_, store_.size()); store_.size() < largest_size_ / 2) {
        for (std::size_t bucket = 0; bucket < indexes_.size(); ++bucket) {
            if (indexes_[bucket] &&
                indexes_[bucket]->is_oversized(store_.buckets()[static_cast<BucketIndex>(bucket)])) {
                indexes_[bucket].reset();
            }
        }
        largest_size_ = store_.size();
    }
    return store_;
}

Location Sprites::resolved(SpriteId id) const {
    const Location at = store_.find(id);
    if (!at || store_.dirty_chunks().empty() || !store_.has(at, flag::attached) ||
        hierarchy_.resolve_chain(store_, at)) {
        return at;
    }
    return flushed().find(id);
}

SpatialIndex& Sprites::spatial_index(BucketIndex bucket) const {
    indexes_.resize(std::max<std::size_t>(indexes_.size(), bucket + 1U));
    if (!indexes_[bucket]) {
        indexes_[bucket] = std::make_unique<SpatialIndex>();
    }
    return *indexes_[bucket];
}

void Sprites::set_size(SpriteId id, Vec2 size) {
    if (const Location at = store_.find(id)) {
        const Size own = store_.frame(at).size;
        set_scale(id, {size.x / static_cast<float>(own.width), size.y / static_cast<float>(own.height)});
    }
}

void Sprites::set_effects(SpriteId id, const Effects& effects) {
    set(column::effects, id, effects == Effects{} ? Effects{} : effects); // Without the sign of any zero.
}

void Sprites::set_visible(SpriteId id, bool visible) {
    if (const Location at = store_.find(id)) {
        store_.set_flags(at, flag::hidden, flag_if(!visible, flag::hidden));
    }
}

Location Sprites::join(Location at, int layer, SheetIndex sheet) {
    at = store_.move(at, layer, sheet);
    Hierarchy::rejoined(store_, at);
    return at;
}

void Sprites::move_subtree_to_layer(Location top, int layer) {
    if (store_.bucket_of(top).layer == layer) {
        return;
    }
    for (const Slot slot : hierarchy_.subtree(store_, top)) {
        const Location at = store_.location(slot);
        if (const SheetIndex sheet = store_.cell(column::sheet, at); store_.has_room(layer, sheet)) {
            join(at, layer, sheet);
        }
    }
    limit_gaps();
}

void Sprites::set_layer(SpriteId id, int layer) {
    if (const Location at = store_.handles().find_unattached(id);
        at && store_.has_room(layer, store_.cell(column::sheet, at))) {
        move_subtree_to_layer(at, layer);
    }
}

void Sprites::configure_layer(int layer, const Layer& settings) {
    const Layer before = store_.buckets().settings(layer);
    if (!is_valid(settings) || before == settings) {
        return;
    }
    std::vector<Slot> members;
    if ((before.order == Order::sheet) != (settings.order == Order::sheet)) {
        std::size_t buckets = store_.buckets().bottom_up().size();
        for (const BucketIndex bucket : store_.buckets().bottom_up({layer, layer})) {
            buckets += store_.buckets()[bucket].sheets.size();
            for (const ChunkIndex index : store_.buckets()[bucket].chunks) {
                store_.rows_with(store_.chunk(index), flag::gap, 0).for_each([&](std::size_t row) {
                    members.push_back(store_.slot(Location::of(index, row)));
                });
            }
        }
        if (buckets > Buckets::limit) {
            return;
        }
    }
    store_.configure_layer(layer, settings);
    for (const Slot slot : members) {
        join(store_.location(slot), layer, store_.cell(column::sheet, store_.location(slot)));
    }
}

Location Sprites::show(Location at, SheetIndex sheet, std::uint32_t frame, bool rejoin) {
    if (store_.cell(column::sheet, at) != sheet || rejoin) {
        const DrawBucket& bucket = store_.bucket_of(at);
        if (bucket.settings.order != Order::sheet) {
            store_.set_sheet_in_place(at, sheet);
        } else if (store_.has_room(bucket.layer, sheet)) {
            const Slot slot = store_.slot(join(at, bucket.layer, sheet));
            limit_gaps();
            at = store_.location(slot);
        } else {
            return {};
        }
    }
    if (store_.has(at, flag::animated)) {
        store_.cell(column::frame, at) = frame;
        store_.mark(at.chunk(), change::frame); // Even if it is the same, a child that shares the clock may move on.
    } else {
        store_.set(column::frame, at, frame);
        store_.mark(at.chunk(), store_.has(at, flag::has_children) ? change::frame : 0);
        if (shares_clock(store_, at)) {
            Hierarchy::invalidate(store_, at);
        }
    }
    return at;
}

void Sprites::attach(Location child, Location parent, int order, const LinkSettings& settings) {
    hierarchy_.link(store_, child, parent, order, settings);
    move_subtree_to_layer(child, store_.bucket_of(parent).layer);
}

Location Sprites::detach(Location child) {
    child = resolved(store_.id(child));
    hierarchy_.unlink(store_, child);
    return child;
}

void Sprites::release_memory() {
    store_ = SpriteStore(store_.sheets(), store_.y_axis(), &store_.kernels() != &scalar_sprite_kernels);
    hierarchy_.clear();
    indexes_.clear();
    bulk_writer_ = {};
}

void Sprites::restart_after(const Sprites& previous) {
    identity_ = previous.identity_;
    store_.restart_after(previous.store_);
    hierarchy_.clear();
}

} // namespace flipsheet
