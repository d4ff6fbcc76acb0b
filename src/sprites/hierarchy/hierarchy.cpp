#include "sprites/hierarchy/hierarchy.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

constexpr Flags link_flags = flag::attached | flag::below_parent | flag::custom_link | flag::drawn_with_root |
                             flag::hidden_by_parent | flag::own_layer;

/// The pointer that leads to a child: that of its previous sibling, or else of its parent.
Location& pointer_to(const SpriteStore& store, const BackLinks& child) noexcept {
    return child.previous_sibling != no_slot
               ? store.cell(column::links, store.location(child.previous_sibling)).next_sibling
               : store.cell(column::links, store.location(child.parent)).first_child;
}

void note_children_changed(SpriteStore& store, Location parent) {
    store.set_flags(parent, flag::children_changed,
                    flag_if(store.has(parent, flag::has_children), flag::children_changed));
}

} // namespace

bool descends_from(const SpriteStore& store, Location at, Location ancestor) noexcept {
    while (at && at != ancestor && store.has(ancestor, flag::has_children)) {
        at = parent_of(store, at);
    }
    return at == ancestor;
}

// The child goes to the front of the list, which is sorted when it is next resolved.
void Hierarchy::link(SpriteStore& store, Location child, Location parent, int order, const LinkSettings& settings) {
    FLIPSHEET_ASSERT(!store.has(child, flag::attached));
    const Location next = std::exchange(store.edit(column::links, parent).first_child, child);
    store.edit(column::links, child).next_sibling = next;
    store.edit(column::back_links, child) = {.parent = store.slot(parent), .order = static_cast<std::int8_t>(order)};
    if (next) {
        store.cell(column::back_links, next).previous_sibling = store.slot(child);
    }
    store.set(column::link_settings, child, settings);
    store.set_flags(child, link_flags,
                    flag::attached | flag_if(order < 0, flag::below_parent) |
                        flag_if(settings != LinkSettings{}, flag::custom_link));
    store.set_flags(parent, flag::has_children | flag::children_changed, flag::has_children | flag::children_changed);
    store.handles().set_attached(store.slot(child), true);
    note_children_changed(store, child);
    ++size_;
}

void Hierarchy::unlink(SpriteStore& store, Location child) {
    FLIPSHEET_ASSERT(store.has(child, flag::attached));
    const BackLinks back = store.cell(column::back_links, child);
    const Location next = pointer_to(store, back) = store.cell(column::links, child).next_sibling;
    if (next) {
        store.cell(column::back_links, next).previous_sibling = back.previous_sibling;
    } else if (back.previous_sibling == no_slot) {
        store.set_flags(store.location(back.parent), flag::has_children | flag::children_changed, 0);
    }
    store.set_flags(child, link_flags, 0);
    store.handles().set_attached(store.slot(child), false);
    note_children_changed(store, child);
    --size_;
}

void Hierarchy::set_link(SpriteStore& store, Location child, const LinkSettings& settings) {
    store.set(column::link_settings, child, settings);
    const bool custom = settings != LinkSettings{};
    if (custom && store.has(child, flag::custom_link)) {
        store.mark(parent_of(store, child).chunk(), change::frame); // Any change has such a child resolved in full.
    } else if (custom != store.has(child, flag::custom_link)) {
        store.set_flags(child, flag::custom_link, flag_if(custom, flag::custom_link));
        invalidate(store, child);
    }
}

void Hierarchy::child_moved(SpriteStore& store, Location child) noexcept {
    pointer_to(store, store.cell(column::back_links, child)) = child;
}

void Hierarchy::rejoined(SpriteStore& store, Location at) {
    if (store.has(at, flag::attached)) {
        child_moved(store, at);
    }
    invalidate(store, at);
    note_children_changed(store, at);
}

void Hierarchy::invalidate(SpriteStore& store, Location at) {
    if (const Location parent = parent_of(store, at)) {
        note_children_changed(store, parent);
    }
}

std::span<const Slot> Hierarchy::subtree(const SpriteStore& store, Location top, Inherit heirs_of) {
    release_if_oversized(subtree_, size_);
    subtree_.assign(1, store.slot(top));
    for (std::size_t i = 0; i < subtree_.size(); ++i) {
        const std::ptrdiff_t first = std::ssize(subtree_);
        for_each_child(store, store.location(subtree_[i]), [&](Location child) {
            if (heirs_of == Inherit::none || inherits(store, child, heirs_of)) {
                subtree_.push_back(store.slot(child));
            }
        });
        std::sort(subtree_.begin() + first, subtree_.end());
    }
    return subtree_;
}

bool Hierarchy::is_acyclic(const SpriteStore& store) {
    std::size_t reached = 0;
    for (ChunkIndex index = 0; size_ > 0 && index < store.chunks().size(); ++index) {
        store.rows_with(store.chunk(index), flag::has_children | flag::attached, flag::has_children)
            .for_each([&](std::size_t row) { reached += subtree(store, Location::of(index, row)).size() - 1; });
    }
    return reached == size_;
}

} // namespace flipsheet
