#include "sprites/sprites.hpp"

namespace flipsheet {
namespace {

constexpr Flags all_work = flag::unmeasured | flag::unresolved;
constexpr Flags shape_flags = flag::shaped | flag::fluid | flag::keeps_path | flag::on_path;

} // namespace

World Sprites::world(Location at, Shakes shakes) const {
    if (!store_.has(at, flag::attached)) {
        return world_of_root(store_, own_values(store_, at, shakes));
    }
    World world = families_.world_of(store_, at, shakes);
    world.frame = shares_clock(store_, at) ? world.frame : store_.cell(column::frame, at);
    return world;
}

/// For a sprite in a family whose row has moved within its bucket.
void Sprites::follow_move(Location at) const {
    if (store_.has(at, flag::attached)) {
        mend_link(store_, at);
    }
    families_.invalidate(store_, at, flag::unresolved);
}

void Sprites::close_gaps() const {
    for (const Slot slot : store_.close_gaps()) {
        follow_move(store_.location(slot));
    }
}

void Sprites::reseat(Location at, std::size_t index) {
    const bool in_family = store_.has(at, flag::in_family);
    at = store_.reseat(at, index);
    if (in_family) {
        follow_move(at);
        if (const Location parent = parent_of(store_, at)) { // Siblings that are equals are drawn in order of row.
            store_.set_flags(parent, flag::children_unsorted, flag::children_unsorted);
        }
    }
}

void Sprites::redecorate(NameId crowd, bool with_reach) {
    if (const CrowdIndex number = store_.find_crowd(crowd); number != no_crowd) {
        store_.crowds()[number].for_each_chunk([&, reach = store_.decorations(number)->reach](ChunkIndex index) {
            if (with_reach) {
                const std::span<Reach> all(store_.edit(column::reach, index), store_.chunk(index).count);
                std::ranges::for_each(all, [reach](Reach& own) { own = farther(own, reach); });
            }
            store_.mark(index, change::streams | (with_reach ? change::bounds : 0));
        });
    }
}

const SpriteStore& Sprites::settled() const {
    close_gaps();
    if (store_.sheets().tidy()) {
        touch_borrowers();
    }
    families_.measure(store_);
    store_.open_decorated_buckets();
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

void Sprites::resolve(ChunkIndex index, const RowMask& roots) const {
    if (const Chunk& chunk = store_.chunk(index); chunk.may_have(flag::shows_children)) {
        const RowList rows(roots & rows_with(chunk, flag::unresolved | flag::unframed), chunk.count);
        // If they are few, each column of each row is a miss of the cache.
        const bool is_sparse =
            rows.size() < chunk.count / 8U && (roots & rows_with(chunk, flag::unresolved)).count() > rows.size() / 2;
        for (std::size_t i = 0; is_sparse && i < rows.size(); ++i) {
            store_.prefetch(Location::of(index, rows[i]));
        }
        for (std::size_t i = 0; is_sparse && i < rows.size(); ++i) {
            if (const Location child = chunk.get(column::first_child, rows[i])) {
                store_.prefetch(child);
            }
        }
        rows.for_each([&](std::size_t, std::size_t row) { resolve(Location::of(index, row)); });
    }
}

SpatialIndex& Sprites::spatial_index(BucketIndex bucket) const {
    indexes_.resize(std::max<std::size_t>(indexes_.size(), bucket + 1U));
    if (!indexes_[bucket]) {
        indexes_[bucket] = std::make_unique<SpatialIndex>();
    }
    return *indexes_[bucket];
}

void Sprites::draw_between(float share, const std::function<void()>& draw) const {
    if (share == 1) {
        note_present();
        return draw();
    }
    history_.start_keeping();
    close_gaps();
    history_.note_present(store_);
    const History::Note note = [this](Location at, Changes changes) { note_consequences(at, changes); };
    const auto show_latest = [&] {
        store_.surroundings().is_between_steps = false;
        history_.show_latest(store_, note);
    };
    try {
        store_.surroundings().is_between_steps = true;
        history_.show_between(store_, share, note);
        draw();
    } catch (...) {
        show_latest();
        throw;
    }
    show_latest();
}

Vec2 Sprites::position_between(Location at, float share) const {
    history_.start_keeping();
    return history_.position_between(store_, *shared_clock_, at, share);
}

void Sprites::note_consequences(Location at, Changes changes) const {
    const Flags flags = store_.cell(column::flags, at);
    if ((changes & change::shape) != 0 && (flags & flag::shaped) != 0) {
        store_.shapes().touch(store_.cell(column::shape, at));
        store_.mark(at.chunk(), changes = change::all);
    }
    // A root's position, height and scale are applied afresh to what is kept of its family.
    const bool attached = (flags & flag::attached) != 0;
    const bool needs_measuring = (changes & (change::reach | (attached ? change::bounds : 0))) != 0;
    const bool needs_resolving =
        (flags & flag::in_family) != 0 && (changes & (change::family | (attached ? change::position : 0))) != 0;
    if (needs_measuring || needs_resolving) {
        families_.invalidate(store_, at,
                             flag_if(needs_measuring, flag::unmeasured) | flag_if(needs_resolving, flag::unresolved));
    }
}

Shape& Sprites::edit_shape(Location at, const ShapeKind& kind) {
    Shape& shape = store_.shapes().edit(store_.edit(column::shape, at), kind);
    store_.set_flags(at, shape_flags & ~flag_if(kind.keeps_path, flag::on_path),
                     flag::shaped | flag_if(kind.is_fluid, flag::fluid) | flag_if(kind.keeps_path, flag::keeps_path));
    note_consequences(at, change::shape);
    return shape;
}

void Sprites::touch_borrowers(const ContentMap* content) const {
    if (std::ranges::none_of(
            shape_kinds(), [this](const ShapeKind* kind) { return kind->borrows && store_.shapes().has_any(*kind); })) {
        return;
    }
    store_.for_each_row(flag::shaped | flag::gap, flag::shaped, [&](Location at) {
        if (const KeptShape& kept = store_.shapes()[store_.cell(column::shape, at)]; kept.kind->borrows) {
            if (content != nullptr) {
                kept.shape->follow_content(*content);
            }
            note_consequences(at, change::shape);
        }
    });
}

void Sprites::remove_shape(Location at) {
    note_consequences(at, change::shape);
    store_.shapes().remove(store_.cell(column::shape, at));
    store_.set_flags(at, shape_flags, 0);
    set<property::Letters>(at, property::Letters::initial);
    fit_shape(at);
}

void Sprites::fit_shape(Location at, bool has_new_sheet) {
    const ShapeKind* const own = store_.shapes()[store_.get(column::shape, at)].kind;
    const SheetArt& art = store_.art(at);
    const auto frame = static_cast<int>(store_.cell(column::frame, at));
    const ShapeKind* const usual =
        art.frame_shape != nullptr && art.frame_shape->is_for_frame(*art.sheet, frame) ? art.frame_shape : art.shape;
    if (own == nullptr && usual != nullptr) {
        edit_shape(at, *usual).reset();
    } else if (own != nullptr && own != usual && (own->is_for != nullptr || (has_new_sheet && !own->fits_any_sheet))) {
        remove_shape(at);
    }
}

void Sprites::note_time() {
    for_each_chunk_near(store_, flag::fluid, [this](ChunkIndex index) {
        constexpr Flags leads = flag::fluid | flag::lends_sockets;
        if (const Chunk& chunk = store_.chunk(index); (chunk.any_flags & leads) == leads) {
            families_.forget();
            rows_with(chunk, leads | flag::unresolved | flag::gap, leads).for_each([&](std::size_t row) {
                families_.invalidate(store_, Location::of(index, row), flag::unresolved);
            });
        }
    });
}

void Sprites::link(Location child, const Link& link, LinkNames names) {
    link_child(store_, child, link, names);
    History::forget(store_, child);
    families_.restart(store_, child);
}

void Sprites::detach(Location child) {
    const World before = world(child);
    const Transform transform = transform_in(store_, before);
    families_.invalidate(store_, parent_of(store_, child), all_work);
    unlink_child(store_, child);
    History::forget(store_, child);
    families_.restart(store_, child);
    for_each_field(transform, [&]<class P>(P, const auto& value) { set<P>(child, value); });
    set<property::Height>(child, before.height);
    set_flags(child, flag::flips, flip_flags(transform.flip_x, transform.flip_y));
    store_.cell(column::frame, child) = before.frame;
}

/// Takes a sprite out of its family, and returns it and its descendants, each after all its own.
std::span<const Slot> Sprites::break_up(Location head) {
    if (const Location parent = parent_of(store_, head)) {
        families_.invalidate(store_, parent, all_work);
        unlink_child(store_, head);
    }
    families_.forget();
    list_subtree(store_, head, Inherit::none, subtree_);
    std::ranges::reverse(subtree_);
    return subtree_;
}

std::span<const Slot> Sprites::subtree(Location head, Inherit heirs_of) {
    list_subtree(store_, head, heirs_of, subtree_);
    return subtree_;
}

Location Sprites::join(Location at, int layer, SheetIndex sheet, OwnSettings own) {
    at = store_.move(at, layer, sheet, own);
    if (const Location parent = parent_of(store_, at)) {
        mend_link(store_, at);
        store_.set_flags(parent, flag::children_unsorted, flag::children_unsorted);
    }
    note(at, store_.has(at, flag::in_family) ? change::reach | change::family : 0);
    return at;
}

void Sprites::set_own_settings(Location at, const OwnSettings& own) {
    FLIPSHEET_ASSERT(!store_.is_member(at));
    const int layer = store_.bucket_of(at).layer;
    if (const SheetIndex sheet = store_.cell(column::sheet, at); store_.has_room(layer, sheet, own)) {
        join(at, layer, sheet, own);
        limit_gaps();
    }
}

void Sprites::set_layer(Location head, int layer) {
    if (store_.bucket_of(head).layer == layer) {
        return;
    }
    for (const Slot slot : subtree(head, Inherit::layer)) {
        const Location at = store_.location(slot);
        if (store_.has_room(layer, at)) {
            join(at, layer, store_.cell(column::sheet, at), store_.bucket_of(at).own);
        }
    }
    limit_gaps();
}

bool Sprites::configure_layer(int layer, const Layer& settings) {
    const Layer before = store_.buckets().settings(layer);
    const bool regrouped = (before.order == Order::sheet) != (settings.order == Order::sheet);
    const bool scrolls_apart = !scroll_alike(before, settings) || !scroll_alike(settings, before);
    std::vector<Slot> members;
    std::size_t buckets = store_.buckets().bottom_up().size();
    for (const BucketIndex bucket :
         store_.buckets().bottom_up(regrouped || scrolls_apart ? LayerRange{layer, layer} : no_layers)) {
        buckets += store_.buckets()[bucket].sheets.size();
        for (const ChunkIndex index : store_.buckets()[bucket].chunks) {
            const Chunk& chunk = store_.chunk(index);
            (regrouped ? rows_with(chunk, flag::gap, 0) : rows_with(chunk, flag::in_family))
                .for_each([&](std::size_t row) { members.push_back(store_.slot(Location::of(index, row))); });
        }
    }
    if (regrouped && buckets > Buckets::limit) {
        return false;
    }
    if (before != settings) {
        store_.configure_layer(layer, settings);
    }
    for (const Slot slot : members) {
        const Location at = store_.location(slot);
        regrouped ? static_cast<void>(join(at, layer, store_.cell(column::sheet, at), store_.bucket_of(at).own))
                  : note(at, change::reach | change::family);
    }
    return true;
}

Location Sprites::show(Location at, SheetIndex sheet, std::uint32_t frame, bool rejoin) {
    if (store_.cell(column::sheet, at) != sheet || rejoin) {
        const DrawBucket& bucket = store_.bucket_of(at);
        if (bucket.settings.order != Order::sheet || store_.is_member(at)) {
            store_.set_sheet_in_place(at, sheet);
        } else if (store_.has_room(bucket.layer, sheet)) {
            const Slot slot = store_.slot(join(at, bucket.layer, sheet, {}));
            limit_gaps();
            at = store_.location(slot);
        } else {
            return {};
        }
        store_.cell(column::frame, at) = frame;
        store_.mark(at.chunk(), column::frame.changes);
        fit_shape(at, true);
        note(at, change::shape | change::reach | change::family);
    }
    const Flags flags = store_.cell(column::flags, at);
    if ((flags & flag::animated) != 0) {
        store_.cell(column::frame, at) = frame;
        store_.mark(at.chunk(), change::frame);
    } else {
        store_.set(column::frame, at, frame);
    }
    if (store_.sheets().any_has_frame_shapes()) {
        fit_shape(at);
    }
    if ((flags & flag::shaped) != 0) {
        store_.mark(at.chunk(), change::streams | change::order);
        note(at, (flags & flag::keeps_path) != 0 ? change::reach : 0); // Another effect may reach further.
    }
    // Even if the frame is the same, a child that shares the clock may move on, as may a parent that this poses.
    if ((flags & flag::leads_frames) != 0 ||
        ((flags & flag::attached) != 0 && ((flags & flag::fluid) != 0 || shares_clock(store_, at)))) {
        note(at, change::family);
    }
    return at;
}

void Sprites::restart_after(const Sprites& previous) {
    identity_ = previous.identity_;
    store_.restart_after(previous.store_);
    history_.restart_after(previous.history_);
    families_.forget();
}

} // namespace flipsheet
