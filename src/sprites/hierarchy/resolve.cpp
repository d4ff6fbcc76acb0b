#include "sprites/hierarchy/hierarchy.hpp"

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
            if (positions != nullptr) {
                positions[child.row()] = positions[parent] + Vec2{};
            }
            if (scales != nullptr) {
                scales[child.row()] = scales[parent];
            }
            if (rotations != nullptr) {
                rotations[child.row()] = rotations[parent];
            }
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
    const Frame& frame = store.frame(parent);
    const Vec2 socket =
        store.sheets().socket(store.cell(column::sheet, parent), link.socket, store.cell(column::frame, parent));
    const bool has_socket = !std::isnan(socket.x);
    const Vec2 point = (has_socket ? socket : frame.pivot) + link.offset;

    store.set(column::position, child, to_world(frame, store.transform(parent), point, store.y_axis()) + Vec2{});
    inherit_style(store, child, parent);
    store.set_flags(child, inherited_flags,
                    flags_for_children(store.cell(column::flags, parent)) |
                        flag_if(!has_socket, flag::hidden_by_parent));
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

    const BucketIndex root_bucket = store.has(parent, flag::attached)
                                        ? store.cell(column::back_links, parent).root_bucket
                                        : store.chunk(parent.chunk()).bucket;
    Location* pointer = &store.cell(column::links, parent).first_child;
    Slot previous = no_slot;
    for (const Location child : siblings_) {
        BackLinks& back = store.cell(column::back_links, child);
        back.previous_sibling = std::exchange(previous, store.slot(child));
        *std::exchange(pointer, &store.cell(column::links, child).next_sibling) = child;
        if (std::exchange(back.root_bucket, root_bucket) != root_bucket && store.has(child, flag::has_children)) {
            store.set_flags(child, flag::children_changed, flag::children_changed);
        }
        store.set_flags(child, flag::drawn_with_root,
                        flag_if(store.chunk(child.chunk()).bucket == root_bucket, flag::drawn_with_root));
        store.mark(child.chunk(), change::order);
    }
    *pointer = {};
    store.set_flags(parent, flag::children_changed, 0);
}

} // namespace flipsheet
