#include "sprites/hierarchy/families.hpp"

namespace flipsheet {
namespace {

/// That of a family with a member whose place does not follow from the root's.
constexpr Reach anywhere{0, 1e30F};
/// A family with more members sprawls. So does one that reaches that many times as far as its largest member.
constexpr std::size_t most_members = 64;
constexpr float most_spread = 16;
/// From this many ancestors up, `world_of` remembers.
constexpr std::size_t long_chain = 16;

/// Returns whether it differs.
bool store_frame(SpriteStore& store, Location at, std::uint32_t frame) {
    const bool differs = std::exchange(store.cell(column::frame, at), frame) != frame;
    store.mark(at.chunk(), differs ? change::frame : 0);
    return differs;
}

void store_world(SpriteStore& store, Location at, const World& world) {
    store.set(column::anchor, at, world.anchor);
    store.set(column::offset, at, {drawn_offset(world, store.y_axis()), world.transform.position.y});
    store.set(column::world_matrix, at, world.matrix);
    store.set(column::world_tint, at, world.tint);
    store.set(column::world_flash, at, world.flash);
    if (!store.set(column::masked_by, at, world.masked_by) && world.masked_by) {
        store.mark(at.chunk(), change::mask); // The mask itself may be what has changed.
    }
    const Flags inherited = flip_flags(world.transform.flip_x, world.transform.flip_y) ^ store.cell(column::flags, at);
    store.set_flags(at, flag::inherited_flips, inherited << flag::inherited_flips_shift);
    store_frame(store, at, world.frame);
}

} // namespace

void Families::invalidate(SpriteStore& store, Location at, Flags work) {
    if (!deep_worlds_.empty()) {
        deep_worlds_ = {};
    }
    while ((work &= ~store.cell(column::flags, at)) != 0) {
        store.note_flags(at.chunk(), store.cell(column::flags, at) |= work);
        if (!store.has(at, flag::attached)) {
            store.mark(at.chunk(), ((work & flag::unmeasured) != 0 ? change::reach : 0) |
                                       ((work & ~flag::unmeasured) != 0 ? change::family : 0));
            return;
        }
        at = parent_of(store, at);
    }
}

void Families::restart(SpriteStore& store, Location at) {
    store.set_flags(at, flag::derived | flag::leaves_behind | flag::unmeasured | flag::unresolved | flag::unframed, 0);
    store.set(column::world_matrix, at, {});
    store.set(column::world_tint, at, white);
    store.set(column::world_flash, at, transparent);
    store.set(column::masked_by, at, {});
    store.mark(at.chunk(), change::all);
    invalidate(store, at, flag::unmeasured | flag::unresolved);
}

void Families::measure(SpriteStore& store) {
    // NOLINTNEXTLINE(modernize-loop-convert): marking a chunk may make the list grow.
    for (std::size_t i = 0; i < store.dirty_chunks().size(); ++i) {
        const ChunkIndex index = store.dirty_chunks()[i];
        if (store.is_marked(index, change::position) && store.chunk(index).may_have(flag::leaves_behind)) {
            rows_with(store.chunk(index), flag::leaves_behind).for_each([&](std::size_t row) {
                invalidate(store, Location::of(index, row), flag::unmeasured);
            });
        }
        if (store.is_marked(index, change::reach)) {
            rows_with(store.chunk(index), flag::unmeasured | flag::attached, flag::unmeasured)
                .for_each([&](std::size_t row) { measure_root(store, Location::of(index, row)); });
        }
    }
}

/// `radius` is that of the parent. `scrolls_alike` says whether a camera moves the child's layer as it does the root's.
Families::Unmeasured Families::place_child(const SpriteStore& store, const Unmeasured& parent, Reach radius,
                                           Location child, bool scrolls_alike) noexcept {
    const Inherit inherit = store.cell(column::link, child).inherit;
    const Transform local = shaken_transform(store.chunk(child.chunk()), child.row());
    const Reach base = has_any(inherit, Inherit::scale) ? parent.stretch : Reach{.fixed = 1};
    const Reach start = parent.distance + (store.get(column::link_names, child).socket != NameId{} ? radius : Reach{});
    const bool follows = has_any(inherit, Inherit::position) && scrolls_alike;
    return {.at = child,
            .distance = follows ? start + base * greatest_distance({}, {local.position, local.position}) : anywhere,
            .stretch = base * stretch_of(local),
            .height = (has_any(inherit, Inherit::height) ? parent.height : 0) +
                      std::abs(store.get(own_column<property::Height>, child) +
                               store.get(own_column<property::Shake<property::Height>>, child)),
            .hidden = store.has(child, flag::hidden) || (parent.hidden && has_any(inherit, Inherit::visibility))};
}

void Families::measure_root(SpriteStore& store, Location root) {
    DrawBucket& bucket = store.bucket(store.chunk(root.chunk()).bucket);
    Reach reach;
    float largest = 0;
    std::size_t shown = 0;
    const Vec2 position = store.cell(column::position, root);
    bool leaves_behind = false;
    for (unmeasured_.assign(1, {root, {}, Reach{.scaled = 1}, 0, store.has(root, flag::hidden)});
         !unmeasured_.empty();) {
        const Unmeasured own = unmeasured_.back();
        unmeasured_.pop_back();
        store.cell(column::flags, own.at) &= ~flag::unmeasured;
        const Reach radius = own.stretch * radius_of(store, own.at);
        if (!own.hidden || own.at == root) {
            const Reach far = own.distance + radius + Reach{0, own.height};
            const bool is_known = far.scaled + far.fixed < anywhere.fixed;
            reach = {std::max(reach.scaled, is_known ? far.scaled : 0),
                     std::max(reach.fixed, is_known ? far.fixed : anywhere.fixed)};
            largest = std::max(largest, radius.scaled + radius.fixed);
            shown += own.at != root ? 1 : 0;
            if (const std::optional<Bounds> behind = left_behind_by(store, own.at)) {
                reach.fixed =
                    std::max(reach.fixed, std::min(anywhere.fixed, greatest_distance(*behind, {position, position})));
                leaves_behind = true;
            }
        }
        for_each_child(store, own.at, [&](Location child) {
            const DrawBucket& its = store.bucket_of(child);
            unmeasured_.push_back(place_child(store, own, radius, child, scroll_alike(bucket.settings, its.settings)));
            if (its.layer != store.bucket_of(own.at).layer) {
                bucket.guest_layers = {std::min(bucket.guest_layers.first, its.layer),
                                       std::max(bucket.guest_layers.last, its.layer)};
            }
        });
    }
    const bool is_only_a_frame = shown == 0 && stays_within_frames(store, root);
    const CrowdDecorations* const decorations = store.decorations(store.chunk(root.chunk()).crowd);
    const Vec2 shake = shake_of_root(store.chunk(root.chunk()), root.row(), upwards(store.y_axis()));
    store.set(column::reach, root,
              farther(is_only_a_frame ? Reach{} : reach, decorations != nullptr ? decorations->reach : Reach{}) +
                  Reach{0, std::abs(shake.x) + std::abs(shake.y)});
    store.set_flags(root, flag::leaves_behind, flag_if(leaves_behind, flag::leaves_behind));
    const bool sprawls = shown > most_members || reach.scaled + reach.fixed > most_spread * largest;
    store.set_flags(root, shown > 0 ? flag::shows_children | flag::sprawls : flag::derived,
                    flag_if(shown > 0, flag::shows_children | flag_if(sprawls, flag::sprawls)));
}

/// Gives each member that shares a clock its frame. Returns false, with only some done, if that moves a socket.
bool Families::share_frames(SpriteStore& store, Location root) {
    bool is_enough = true;
    for (clocks_.assign(1, {root, root}); is_enough && !clocks_.empty();) {
        const Location parent = clocks_.back().first;
        const Location clock = clocks_.back().second;
        clocks_.pop_back();
        store.cell(column::flags, parent) &= ~flag::unframed;
        for_each_child(store, parent, [&](Location child) {
            const bool shares = store.cell(column::link, child).share_clock;
            if (shares && store_frame(store, child, shared_clock_->frame_for(store, child, clock))) {
                is_enough &= !store.has(child, flag::lends_sockets);
            }
            if (store.has(child, flag::unframed | flag_if(shares, flag::lends_clock))) {
                clocks_.emplace_back(child, shares ? clock : child);
            }
        });
    }
    return is_enough;
}

/// Depth first: the children below a parent, then the parent, then those above.
void Families::resolve_anew(SpriteStore& store, Location root) {
    last_guest_ = root;
    guests_changed_ = false;
    for (enter(store, root, world_of_root(store, own_values(store, root, Shakes::added))); !visits_.empty();) {
        Visit& visit = visits_.back();
        const Location child = visit.next_child;
        if (!visit.is_listed && (!child || store.cell(column::link, child).order >= 0)) {
            visit.is_listed = true;
            if (!visit.world.hidden) {
                add_to_thread(store, visits_[visit.top_index], visit.at);
            }
        }
        if (child) {
            visit.next_child = store.get(column::next_sibling, child);
            World world = follow(store, *shared_clock_, visit.world, visit.at, own_values(store, child, Shakes::added));
            world.hidden |= !is_finite(world.transform.position);
            if (!world.hidden || has_mask(store.chunk(child.chunk()), child.row())) {
                store_world(store, child, world);
            }
            enter(store, child, world);
            continue;
        }
        if (visit.top_index + 1 == visits_.size()) {
            end_thread(store, visit, store.has(root, flag::sprawls));
        }
        visits_.pop_back();
    }
    store.set_flags(root, flag::has_guests, flag_if(last_guest_ != root, flag::has_guests));
    if (store.set(column::next_guest, last_guest_, {}) || guests_changed_) {
        store.mark(root.chunk(), change::order);
    }
}

inline void Families::enter(SpriteStore& store, Location at, const World& world) {
    if (store.has(at, flag::children_unsorted)) [[unlikely]] {
        sort_children(store, at, rows_);
    }
    store.cell(column::flags, at) &= ~(flag::unresolved | flag::unframed);
    const int layer = store.bucket_of(at).layer;
    const bool is_top = visits_.empty() || visits_.back().layer != layer;
    visits_.push_back({world, at, store.get(column::first_child, at), layer,
                       is_top ? static_cast<std::uint32_t>(visits_.size()) : visits_.back().top_index});
}

inline void Families::add_to_thread(SpriteStore& store, Visit& top, Location at) {
    if (const Location last = std::exchange(top.last_drawn, at)) {
        store.set(column::next_drawn, last, at);
        return;
    }
    store.set(column::first_drawn, top.at, at != top.at ? at : Location{});
    if (top.top_index > 0) {
        guests_changed_ |= store.set(column::next_guest, std::exchange(last_guest_, top.at), top.at);
        store.edit(column::anchor, top.at) = top.world.anchor; // It is sorted by these, even if it is hidden itself.
        store.set(column::offset, top.at, {drawn_offset(top.world, store.y_axis()), top.world.transform.position.y});
    }
}

inline void Families::end_thread(SpriteStore& store, const Visit& top, bool sprawls) {
    store.set(top.last_drawn ? column::next_drawn : column::first_drawn, top.last_drawn ? top.last_drawn : top.at, {});
    const bool draws_only_itself = top.last_drawn == top.at && !store.get(column::first_drawn, top.at);
    store.set_flags(top.at, flag::has_thread | flag::sprawls,
                    flag_if(!draws_only_itself, flag::has_thread) | flag_if(sprawls, flag::sprawls));
}

World Families::world_of(const SpriteStore& store, Location at, Shakes shakes) {
    const auto key_of = [shakes](Location row) { return row.bits * 2 + (shakes == Shakes::added ? 1 : 0); };
    rows_.clear();
    auto known = deep_worlds_.end();
    for (; store.has(at, flag::attached); at = parent_of(store, at)) {
        if (!deep_worlds_.empty() && (known = deep_worlds_.find(key_of(at))) != deep_worlds_.end()) {
            break;
        }
        rows_.push_back(at);
    }
    const bool is_far = known != deep_worlds_.end() || rows_.size() > long_chain;
    World world = known != deep_worlds_.end() ? known->second : world_of_root(store, own_values(store, at, shakes));
    for (std::size_t i = rows_.size(); i-- > 0; at = rows_[i]) {
        world = follow(store, *shared_clock_, world, at, own_values(store, rows_[i], shakes));
        if (is_far) {
            deep_worlds_.emplace(key_of(rows_[i]), world);
        }
    }
    return world;
}

} // namespace flipsheet
