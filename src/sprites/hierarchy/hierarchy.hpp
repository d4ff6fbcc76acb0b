#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

/// Chooses the frame of a sprite that shares a clock. Sprites know nothing of time, so the scene supplies this.
class SharedClock {
public:
    /// `source` is the nearest ancestor of `child` that has a clock of its own.
    virtual std::uint32_t frame_for(const SpriteStore& store, Location child, Location source) = 0;

protected:
    ~SharedClock() = default;
};

/// Which sprite is attached to which. The links are columns of the store: each parent has a list of its children.
/// A *root* is a sprite with no parent. What a child inherits is written into its own row when it is *resolved*.
class Hierarchy {
public:
    explicit Hierarchy(SharedClock& shared_clock) noexcept : shared_clock_(&shared_clock) {}

    /// Of attached sprites.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// For a store that has dropped all its rows.
    void clear() noexcept { size_ = 0; }

    /// `link` takes a sprite with no parent, and `unlink` one that has a parent. Neither moves a row.
    void link(SpriteStore& store, Location child, Location parent, int order, const LinkSettings& settings);
    void unlink(SpriteStore& store, Location child);
    /// For an attached sprite.
    static void set_link(SpriteStore& store, Location child, const LinkSettings& settings);
    /// Mends the pointer to a child whose row has moved.
    static void child_moved(SpriteStore& store, Location child) noexcept;
    /// For any sprite that has gone to the top of a bucket.
    static void rejoined(SpriteStore& store, Location at);
    /// Has an attached sprite resolved again, after a write to something that it inherits.
    static void invalidate(SpriteStore& store, Location at);

    /// The sprite and all its descendants, level by level, with each one's children in order of slot.
    /// With `heirs_of`, only those that inherit that from it. Valid until the next call.
    std::span<const Slot> subtree(const SpriteStore& store, Location top, Inherit heirs_of = Inherit::none);
    /// Whether every attached sprite leads to a root. Only damaged data can have a cycle.
    [[nodiscard]] bool is_acyclic(const SpriteStore& store);

    /// Resolves the children of every parent in a dirty chunk, and their descendants.
    void resolve(SpriteStore& store);
    /// Resolves one attached sprite, from its root down. Returns false, and does nothing, if that is a long way.
    bool resolve_chain(SpriteStore& store, Location at);

private:
    /// A parent whose children are still to be resolved.
    struct Pending {
        Location parent;
        Location clock; ///< The parent itself, or the ancestor whose clock it shares. None until it is needed.
    };

    void resolve_children(SpriteStore& store, Pending pending);
    void follow(SpriteStore& store, Location child, Pending& pending);
    void sort_children(SpriteStore& store, Location parent);

    SharedClock* shared_clock_;
    std::size_t size_ = 0;
    std::vector<Slot> subtree_;
    std::vector<Pending> pending_;
    std::vector<Location> siblings_;
    std::vector<ChunkIndex> chunks_;
};

/// None for a root.
inline Location parent_of(const SpriteStore& store, Location at) noexcept {
    return store.has(at, flag::attached) ? store.location(store.cell(column::back_links, at).parent) : Location{};
}

/// `visit` may not add, move or unlink a sprite.
template <class Visit> void for_each_child(const SpriteStore& store, Location parent, Visit visit) {
    for (Location child = store.get(column::links, parent).first_child; child;
         child = store.cell(column::links, child).next_sibling) {
        visit(child);
    }
}

inline bool shares_clock(const SpriteStore& store, Location at) noexcept {
    return store.has(at, flag::custom_link) && store.cell(column::link_settings, at).share_clock;
}

/// Whether the sprite is attached, and takes any of that from its parent.
inline bool inherits(const SpriteStore& store, Location at, Inherit what) noexcept {
    return store.has(at, flag::attached) &&
           (store.has(at, flag::custom_link) ? store.cell(column::link_settings, at).has(what)
                                             : LinkSettings{}.has(what));
}

/// Whether `at` is `ancestor`, or is attached to it through any number of others.
bool descends_from(const SpriteStore& store, Location at, Location ancestor) noexcept;

} // namespace flipsheet
