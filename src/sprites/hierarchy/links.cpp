#include "sprites/hierarchy/links.hpp"

#include <tuple>

namespace flipsheet {
namespace {

/// Sets the pointer that leads to a child's place: that of its previous sibling, or else of its parent.
void point_to(SpriteStore& store, const Link& place, Location child) {
    const bool is_first = place.previous_sibling == no_slot;
    store.set(is_first ? column::first_child : column::next_sibling,
              store.location(is_first ? place.parent : place.previous_sibling), child);
}

} // namespace

bool descends_from(const SpriteStore& store, Location at, Location ancestor) noexcept {
    while (at && at != ancestor && store.has(ancestor, flag::has_children)) {
        at = parent_of(store, at);
    }
    return at == ancestor;
}

void list_subtree(const SpriteStore& store, Location head, Inherit heirs_of, std::vector<Slot>& slots) {
    release_if_oversized(slots, store.size());
    slots.assign(1, store.slot(head));
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const std::ptrdiff_t first = std::ssize(slots);
        for_each_child(store, store.location(slots[i]), [&](Location child) {
            if (heirs_of == Inherit::none || inherits(store, child, heirs_of)) {
                slots.push_back(store.slot(child));
            }
        });
        std::sort(slots.begin() + first, slots.end());
    }
}

// The child goes to the front of the list, which is sorted when the family is next resolved.
void link_child(SpriteStore& store, Location child, Link link, LinkNames names) {
    FLIPSHEET_ASSERT(!store.has(child, flag::attached) && link.previous_sibling == no_slot);
    const Location parent = store.location(link.parent);
    const Location next = std::exchange(store.edit(column::first_child, parent), child);
    if (next) {
        store.cell(column::link, next).previous_sibling = store.slot(child);
    }
    store.set(column::next_sibling, child, next);
    store.set(column::link_names, child, names);
    store.edit(column::link, child) = link;
    store.handles().set_attached(store.slot(child), true);
    store.set_flags(child, flag::attached, flag::attached);
    const Flags gained = flag::has_children | flag_if(bool{next}, flag::children_unsorted) |
                         flag_if(link.share_clock, flag::lends_clock) |
                         flag_if(names.socket != NameId{}, flag::lends_sockets);
    store.set_flags(parent, gained, gained);
}

void unlink_child(SpriteStore& store, Location child) {
    FLIPSHEET_ASSERT(store.has(child, flag::attached));
    const Link link = std::exchange(store.cell(column::link, child), {});
    const Location next = store.get(column::next_sibling, child);
    point_to(store, link, next);
    if (next) {
        store.cell(column::link, next).previous_sibling = link.previous_sibling;
    } else if (link.previous_sibling == no_slot) {
        store.set_flags(store.location(link.parent), flag::has_children | flag::children_unsorted | flag::leads_frames,
                        0);
    }
    store.handles().set_attached(store.slot(child), false);
    store.set_flags(child, flag::attached, 0);
}

void mend_link(SpriteStore& store, Location child) { point_to(store, store.cell(column::link, child), child); }

void sort_children(SpriteStore& store, Location parent, std::vector<Location>& siblings) {
    siblings.clear();
    for_each_child(store, parent, [&](Location child) { siblings.push_back(child); });
    std::ranges::sort(siblings, {}, [&store](Location child) {
        const std::int8_t order = store.cell(column::link, child).order;
        const DrawBucket& bucket = store.bucket_of(child);
        return std::tuple(order == 0 ? 1 : order, bucket.layer, bucket.sheet_order, store.chunk(child.chunk()).sequence,
                          child.row());
    });
    Slot previous = no_slot;
    for (const Location child : siblings) {
        store.cell(column::link, child).previous_sibling = std::exchange(previous, store.slot(child));
        mend_link(store, child);
    }
    store.set(column::next_sibling, siblings.back(), {});
    store.set_flags(parent, flag::children_unsorted, 0);
}

} // namespace flipsheet
