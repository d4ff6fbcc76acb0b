#include "sprites/sprites.hpp"
#include "sprites/parts/placement.hpp"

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

void Sprites::set_many(std::span<const SpriteId> ids, const SpriteArrays& values) {
    for (const std::size_t i : bulk_writer_.write(store_, ids, values)) {
        const auto set_from = [&](const auto& array, auto setter) {
            if (i < array.size()) {
                (this->*setter)(ids[i], array[i]);
            }
        };
        set_from(values.positions, &Sprites::set_position);
        set_from(values.scales, &Sprites::set_scale);
        set_from(values.rotations, &Sprites::set_rotation);
        set_from(values.tints, &Sprites::set_tint);
        set_from(values.depths, &Sprites::set_depth);
        const Location at = store_.find(ids[i]);
        set_flip(ids[i], i < values.flips_x.size() ? values.flips_x[i] : store_.has(at, flag::flip_x),
                 i < values.flips_y.size() ? values.flips_y[i] : store_.has(at, flag::flip_y));
    }
}

void Sprites::set_size(SpriteId id, Vec2 size) {
    if (const Location at = store_.find(id)) {
        const Vec2 own = layout_of(store_, at).size;
        set_scale(id, {size.x / own.x, size.y / own.y});
    }
}

void Sprites::set_effects(SpriteId id, const Effects& effects) {
    if (const Location at = store_.find(id)) {
        set_own_effects(at, effects);
    }
}

float Sprites::own_height(Location at) const noexcept {
    return inherits(store_, at, Inherit::height) ? link(at).height : store_.get(column::height, at);
}

Color Sprites::own_tint(Location at) const noexcept {
    return inherits(store_, at, Inherit::tint) ? link(at).tint : store_.get(column::tint, at);
}

Effects Sprites::own_effects(Location at) const noexcept {
    Effects effects = store_.get(column::effects, at);
    effects.flash = inherits(store_, at, Inherit::flash) ? link(at).flash : effects.flash;
    return effects;
}

void Sprites::set_own_height(Location at, float height) {
    height = canonical(height);
    inherits(store_, at, Inherit::height) ? set_link(at, &LinkSettings::height, height)
                                          : store_.set(column::height, at, height);
}

void Sprites::set_own_effects(Location at, Effects effects) {
    if (inherits(store_, at, Inherit::flash)) {
        set_link(at, &LinkSettings::flash, std::exchange(effects.flash, store_.get(column::effects, at).flash));
    }
    for (float& value : effects.custom) {
        value = value == 0 ? 0 : value; // A snapshot leaves out the default, so no zero may have a sign.
    }
    store_.set(column::effects, at, effects);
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
    for (const Slot slot : hierarchy_.subtree(store_, top, Inherit::layer)) {
        const Location at = store_.location(slot);
        if (const SheetIndex sheet = store_.cell(column::sheet, at); store_.has_room(layer, sheet)) {
            join(at, layer, sheet);
        }
    }
    limit_gaps();
}

void Sprites::set_layer(SpriteId id, int layer) {
    if (const Location at = find_unless_inherited(id, Inherit::layer);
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

void Sprites::attach(Location child, Location parent, int order, LinkSettings settings) {
    const float height = own_height(child);
    if (const Slot slot = store_.slot(parent); store_.has(child, flag::attached)) {
        child = detach(child);
        parent = store_.location(slot);
    }
    store_.set(column::height, child, height);
    settings.height = settings.has(Inherit::height) ? height : 0;
    settings.tint = settings.has(Inherit::tint) ? own_tint(child) : white;
    settings.flash = settings.has(Inherit::flash) ? own_effects(child).flash : transparent;
    hierarchy_.link(store_, child, parent, order, settings);
    if (settings.has(Inherit::layer)) {
        move_subtree_to_layer(child, store_.bucket_of(parent).layer);
    }
}

Location Sprites::detach(Location child) {
    child = resolved(store_.id(child));
    store_.set(column::tint, child, own_tint(child));
    store_.set(column::effects, child, own_effects(child));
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
