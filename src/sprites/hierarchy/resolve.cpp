#include "sprites/hierarchy/hierarchy.hpp"
#include "sprites/parts/placement.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flipsheet {
namespace {

constexpr Flags inherited_flags = flag::flips | flag::hidden_by_parent;

Flags flags_for_children(Flags parent) noexcept {
    return static_cast<Flags>((parent & flag::flips) |
                              flag_if((parent & flag::invisible) != 0, flag::hidden_by_parent));
}

void inherit_style(SpriteStore& store, Location child, Location parent) {
    store.set(column::scale, child, store.get(column::scale, parent));
    store.set(column::rotation, child, store.get(column::rotation, parent));
}

/// Where a child goes. A socket moves with the parent's picture, and the offset only by what the child inherits.
Vec2 place_of_child(const SpriteStore& store, Location parent, const LinkSettings& link, std::optional<Vec2> socket) {
    if (!socket && link.local.position == Vec2{}) {
        return store.cell(column::position, parent);
    }
    Placement owner{store.transform(parent), layout_of(store, parent).pivot, store.y_axis()};
    constexpr Inherit shape = Inherit::rotation | Inherit::scale | Inherit::flip;
    if ((link.inherit & shape) == shape) {
        return owner.to_world(socket.value_or(owner.pivot) + link.local.position);
    }
    const Transform& own = owner.transform;
    const bool flips = link.has(Inherit::flip);
    const Transform base{socket ? owner.to_world(*socket) : own.position,
                         link.has(Inherit::scale) ? own.scale : Vec2{1, 1},
                         link.has(Inherit::rotation) ? own.rotation : 0, flips && own.flip_x, flips && own.flip_y};
    return Placement{base, {}, store.y_axis()}.to_world(link.local.position);
}

/// Products and sums of finite values may not be finite, and a column's must be.
float limited(float value) noexcept {
    return std::clamp(value, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()) + 0.0F;
}

void inherit_shape(SpriteStore& store, Location child, Location parent, const LinkSettings& link) {
    const Flags flips = link.has(Inherit::flip) ? store.cell(column::flags, parent) & flag::flips : 0;
    if (link.has(Inherit::flip)) {
        store.set_flags(child, flag::flips, flips ^ flip_flags(link.local.flip_x, link.local.flip_y));
    }
    if (link.has(Inherit::scale)) {
        const Vec2 scale = store.get(column::scale, parent);
        store.set(column::scale, child, {limited(scale.x * link.local.scale.x), limited(scale.y * link.local.scale.y)});
    }
    if (link.has(Inherit::rotation)) {
        const bool mirrored = flips == flag::flip_x || flips == flag::flip_y;
        store.set(
            column::rotation, child,
            limited(store.get(column::rotation, parent) + (mirrored ? -link.local.rotation : link.local.rotation)));
    }
    if (link.has(Inherit::height)) {
        store.set(column::height, child, limited(store.get(column::height, parent) + link.height));
    }
}

void inherit_colours(SpriteStore& store, Location child, Location parent, const LinkSettings& link) {
    if (link.has(Inherit::tint)) {
        const Color from = store.get(column::tint, parent);
        const Color color = link.has(Inherit::tint & ~Inherit::opacity) ? from : white;
        store.set(column::tint, child,
                  multiplied(link.tint, {color.r, color.g, color.b, (link.has(Inherit::opacity) ? from : white).a}));
    }
    if (link.has(Inherit::flash)) {
        const Color from = store.get(column::effects, parent).flash;
        Effects effects = store.get(column::effects, child);
        effects.flash = link.flash.a > from.a ? link.flash : from;
        store.set(column::effects, child, effects);
    }
}

/// Does nothing for a null column. A negative zero becomes positive.
template <class Value> void copy_row(Value* values, std::size_t from, std::size_t to) noexcept {
    if (values != nullptr) {
        values[to] = values[from] + Value{};
    }
}

/// The usual family in one tight loop: a root whose children lie in its own chunk, on its pivot, have none of their
/// own, and have its flags already. Leaves the other parents in `rows`, and returns how many there are.
std::size_t copy_to_plain_children(const Chunk& chunk, ChunkIndex index, std::span<std::uint16_t> rows) noexcept {
    const Flags* const flags = chunk.values(column::flags);
    const Links* const links = chunk.values(column::links);
    const auto changed = [&](const auto& column) {
        return (chunk.dirty & column.changes & ~change::bounds) != 0 ? chunk.values(column) : nullptr;
    };
    Vec2* const positions = changed(column::position);
    Vec2* const scales = changed(column::scale);
    float* const rotations = changed(column::rotation);
    float* const heights = changed(column::height);
    if (rows.size() > chunk.count / 8U) {
        prefetch_all(links, chunk.count);
        prefetch_all(positions, chunk.count);
    }
    const auto copy_to_children = [=](std::size_t parent) {
        if ((flags[parent] & (flag::attached | flag::children_changed | flag::invisible)) != 0) {
            return false;
        }
        for (Location child = links[parent].first_child; child; child = links[child.row()].next_sibling) {
            constexpr Flags unusual = inherited_flags | flag::custom_link | flag::has_children;
            if (child.chunk() != index || (flags[child.row()] & unusual) != (flags[parent] & flag::flips)) {
                return false;
            }
            copy_row(positions, parent, child.row());
            copy_row(scales, parent, child.row());
            copy_row(rotations, parent, child.row());
            copy_row(heights, parent, child.row());
        }
        return true;
    };
    return static_cast<std::size_t>(std::remove_if(rows.begin(), rows.end(), copy_to_children) - rows.begin());
}

} // namespace

void Hierarchy::resolve(SpriteStore& store) {
    if (size_ == 0) {
        return;
    }
    chunks_.clear();
    for (const ChunkIndex index : store.dirty_chunks()) {
        if (Chunk& chunk = store.chunk(index); chunk.count > 0 && chunk.may_have(flag::has_children)) {
            chunk.being_resolved = true;
            chunks_.push_back(index);
        }
    }
    RowNumbers rows; // NOLINT: `list` writes it.
    for (const ChunkIndex index : chunks_) {
        const Chunk& chunk = store.chunk(index);
        const std::size_t count = store.rows_with(chunk, flag::has_children, flag::has_children).list(rows.data());
        for (const std::uint16_t row :
             std::span(rows).first(copy_to_plain_children(chunk, index, std::span(rows).first(count)))) {
            const Location at = Location::of(index, row);
            if ((chunk.flags(row) & flag::attached) != 0 && store.chunk(parent_of(store, at).chunk()).being_resolved) {
                continue; // It is reached from its parent.
            }
            for (resolve_children(store, {at, {}}); !pending_.empty();) {
                const Pending next = pending_.back();
                pending_.pop_back();
                resolve_children(store, next);
            }
        }
    }
    for (const ChunkIndex index : chunks_) {
        store.chunk(index).being_resolved = false;
    }
}

inline void Hierarchy::resolve_children(SpriteStore& store, Pending pending) {
    const Location parent = pending.parent;
    const Flags parent_flags = store.cell(column::flags, parent);
    const bool is_new = (parent_flags & flag::children_changed) != 0;
    if (is_new) [[unlikely]] {
        sort_children(store, parent);
    }
    const Changes changes = store.chunk(parent.chunk()).dirty;
    for (Location child = store.cell(column::links, parent).first_child; child;
         child = store.cell(column::links, child).next_sibling) {
        const Flags flags = store.cell(column::flags, child);
        if (is_new || (flags & flag::custom_link) != 0) [[unlikely]] {
            follow(store, child, pending);
        } else { // It sits on its parent's pivot, so it only copies what has changed.
            if ((changes & change::position) != 0) {
                store.cell(column::position, child) = store.cell(column::position, parent) + Vec2{};
                store.mark(child.chunk(), column::position.changes);
                store.set(column::height, child, store.get(column::height, parent));
            }
            if ((changes & change::style) != 0) {
                inherit_style(store, child, parent);
            }
            store.set_flags(child, inherited_flags, flags_for_children(parent_flags));
        }
        if ((flags & flag::has_children) != 0 && store.chunk(child.chunk()).dirty != 0) [[unlikely]] {
            pending_.push_back({child, shares_clock(store, child) ? pending.clock : child});
        }
    }
}

/// Writes all that a child inherits.
void Hierarchy::follow(SpriteStore& store, Location child, Pending& pending) {
    const Location parent = pending.parent;
    const LinkSettings link = store.get(column::link_settings, child);
    const Vec2 socket = link.socket == NameId{} ? Vec2{}
                                                : store.sheets().socket(store.cell(column::sheet, parent), link.socket,
                                                                        store.cell(column::frame, parent));
    const bool lacks_socket = std::isnan(socket.x);
    if (link.has(Inherit::position)) {
        const bool on_socket = link.socket != NameId{} && !lacks_socket;
        store.set(column::position, child,
                  place_of_child(store, parent, link, on_socket ? std::optional(socket) : std::nullopt) + Vec2{});
    }
    inherit_shape(store, child, parent, link);
    inherit_colours(store, child, parent, link);
    const bool hidden = lacks_socket || (link.has(Inherit::visibility) && store.has(parent, flag::invisible));
    store.set_flags(child, flag::hidden_by_parent, flag_if(hidden, flag::hidden_by_parent));
    if (link.share_clock) {
        for (Location source = parent; !pending.clock; source = parent_of(store, source)) {
            pending.clock = shares_clock(store, source) ? Location{} : source;
        }
        store.set(column::frame, child, shared_clock_->frame_for(store, child, pending.clock));
        // Its own children may share the clock too, and show another frame where this one does not.
        store.mark(child.chunk(), store.has(child, flag::has_children) ? change::frame : 0);
    }
}

bool Hierarchy::resolve_chain(SpriteStore& store, Location at) {
    std::array<Location, 16> chain;
    std::size_t length = 0;
    for (; at; at = parent_of(store, at)) {
        if (length == chain.size()) {
            return false;
        }
        chain[length++] = at;
    }
    for (; length > 1; --length) {
        Pending pending{chain[length - 1], {}};
        follow(store, chain[length - 2], pending);
    }
    return true;
}

/// Puts the children in the order of drawing, and tells them whether they are drawn with their root.
void Hierarchy::sort_children(SpriteStore& store, Location parent) {
    siblings_.clear();
    for_each_child(store, parent, [this](Location child) { siblings_.push_back(child); });
    std::ranges::sort(siblings_, {}, [&store](Location child) {
        const std::int8_t order = store.cell(column::back_links, child).order;
        return std::tuple(order == 0 ? 1 : order, store.chunk(child.chunk()).sequence, child.row());
    });

    const BucketIndex parents_root = store.has(parent, flag::attached)
                                         ? store.cell(column::back_links, parent).root_bucket
                                         : store.chunk(parent.chunk()).bucket;
    Location* pointer = &store.cell(column::links, parent).first_child;
    Slot previous = no_slot;
    for (const Location child : siblings_) {
        BackLinks& back = store.cell(column::back_links, child);
        back.previous_sibling = std::exchange(previous, store.slot(child));
        *std::exchange(pointer, &store.cell(column::links, child).next_sibling) = child;
        const bool own_layer = store.bucket_of(child).layer != store.bucket_of(parent).layer;
        const BucketIndex root_bucket = own_layer ? store.chunk(child.chunk()).bucket : parents_root;
        if (std::exchange(back.root_bucket, root_bucket) != root_bucket && store.has(child, flag::has_children)) {
            store.set_flags(child, flag::children_changed, flag::children_changed);
        }
        store.set_flags(child, flag::drawn_with_root | flag::own_layer,
                        own_layer ? flag::own_layer
                                  : flag_if(store.chunk(child.chunk()).bucket == root_bucket, flag::drawn_with_root));
        store.mark(child.chunk(), change::order);
    }
    *pointer = {};
    store.set_flags(parent, flag::children_changed, 0);
}

} // namespace flipsheet
