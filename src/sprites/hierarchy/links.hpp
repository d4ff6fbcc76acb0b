#pragma once

#include "sprites/store/sprite_store.hpp"

#include <flipsheet/core/name.hpp>

// Which sprite is attached to which. A *root* is a sprite with no parent, and its *family* is itself and all its
// descendants. Each parent has a list of its children, which is threaded through their rows.
namespace flipsheet {

/// How a child is attached. It points back by slots, so that the pointers forward can be mended after rows have moved.
struct Link {
    Slot parent = no_slot;
    Slot previous_sibling = no_slot;
    Inherit inherit = Inherit::none;
    std::int8_t order = 0; ///< As in `Attachment`.
    bool share_clock = false;
};

/// The rest of an `Attachment`, which few children have.
struct LinkNames {
    NameId socket{};
    NameId clip_prefix{};
};

namespace column {
inline constexpr Column<Link> link{after_store};
inline constexpr Column<LinkNames> link_names{after_store + 1};
inline constexpr Column<Location> first_child{after_store + 2};
inline constexpr Column<Location> next_sibling{after_store + 3};
inline constexpr std::uint8_t after_links = next_sibling.index + 1;
} // namespace column

constexpr bool is_valid_link(int order, Inherit inherit) noexcept {
    return order >= -100 && order <= 100 && (inherit & Inherit::all) == inherit;
}

/// None for a root.
inline Location parent_of(const SpriteStore& store, Location at) noexcept {
    return store.has(at, flag::attached) ? store.location(store.cell(column::link, at).parent) : Location{};
}

/// `visit` may not add, move or unlink a sprite.
void for_each_child(const SpriteStore& store, Location parent, auto visit) {
    for (Location child = store.get(column::first_child, parent); child;
         child = store.get(column::next_sibling, child)) {
        visit(child);
    }
}

inline bool shares_clock(const SpriteStore& store, Location at) noexcept {
    return store.get(column::link, at).share_clock;
}

/// Whether the sprite is attached, and takes any of that from its parent.
inline bool inherits(const SpriteStore& store, Location at, Inherit what) noexcept {
    return has_any(store.get(column::link, at).inherit, what);
}

/// Whether `at` is `ancestor`, or is attached to it through any number of others.
bool descends_from(const SpriteStore& store, Location at, Location ancestor) noexcept;

/// Replaces `slots` by the sprite and its descendants, level by level, with each one's children in order of slot.
/// With `heirs_of`, it takes only those that inherit that.
void list_subtree(const SpriteStore& store, Location head, Inherit heirs_of, std::vector<Slot>& slots);

/// Attaches a root. No row moves.
void link_child(SpriteStore& store, Location child, Link link, LinkNames names);
/// Makes a child a root. No row moves.
void unlink_child(SpriteStore& store, Location child);
/// Mends the pointer to a child whose row has moved.
void mend_link(SpriteStore& store, Location child);
/// Puts a parent's children in the order of drawing. `siblings` is working memory.
void sort_children(SpriteStore& store, Location parent, std::vector<Location>& siblings);

} // namespace flipsheet
