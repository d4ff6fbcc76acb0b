#pragma once

#include "sprites/hierarchy/hierarchy.hpp"
#include "sprites/store/bulk_write.hpp"
#include "sprites/view/spatial_index.hpp"

namespace flipsheet {

/// The store, with its hierarchy and its spatial indexes, and the operations that must keep those in step.
///
/// Writes are cheap because their consequences wait until something reads. So a read may do work, but it never changes
/// what any call returns, and counts as `const`.
class Sprites {
public:
    /// Both references outlive it.
    Sprites(SheetTable& sheets, SharedClock& shared_clock, YAxis y_axis, bool vectorised)
        : store_(sheets, y_axis, vectorised), hierarchy_(shared_clock) {}

    /// Attached sprites may be out of date here.
    [[nodiscard]] SpriteStore& store() noexcept { return store_; }
    [[nodiscard]] const SpriteStore& store() const noexcept { return store_; }
    [[nodiscard]] Hierarchy& hierarchy() noexcept { return hierarchy_; }
    /// The store, with all attachments resolved and all changes stamped. Rows may move.
    const SpriteStore& flushed() const;
    /// The row of a sprite, up to date with its parents; none for a stale handle. Rows may move.
    [[nodiscard]] Location resolved(SpriteId id) const;
    [[nodiscard]] SpatialIndex& spatial_index(BucketIndex bucket) const;
    /// Lives as long as these sprites and their successors do, and tells them from all others.
    [[nodiscard]] const std::shared_ptr<const void>& identity() const noexcept { return identity_; }

    // The getters and setters of `Scene`.

    template <class Value> [[nodiscard]] Value get(const Column<Value>& column, SpriteId id) const {
        const Location at = resolved(id);
        return at ? store_.get(column, at) : column.initial;
    }
    [[nodiscard]] Transform transform(SpriteId id) const {
        const Location at = resolved(id);
        return at ? store_.transform(at) : Transform{};
    }
    [[nodiscard]] int frame(SpriteId id) const {
        const Location at = resolved(id);
        return at ? static_cast<int>(store_.cell(column::frame, at)) : -1;
    }
    [[nodiscard]] int layer(SpriteId id) const noexcept {
        const Location at = store_.find(id);
        return at ? store_.bucket_of(at).layer : 0;
    }
    [[nodiscard]] SpriteId parent(SpriteId id) const noexcept {
        const Location at = store_.find(id);
        return at && store_.has(at, flag::attached) ? store_.id(parent_of(store_, at)) : SpriteId{};
    }
    /// For a value that is the sprite's own, even while it is attached.
    template <class Value> void set(const Column<Value>& column, SpriteId id, const Value& value) {
        if (const Location at = store_.find(id)) {
            store_.set(column, at, value);
        }
    }
    /// None for a stale handle, and for a sprite that takes that from its parent.
    [[nodiscard]] Location find_unless_inherited(SpriteId id, Inherit what) const noexcept {
        if (const Location at = store_.handles().find_unattached(id)) [[likely]] {
            return at;
        }
        const Location at = store_.find(id);
        return at && !inherits(store_, at, what) ? at : Location{};
    }
    /// For a value that an attached sprite may take from its parent.
    template <class Value>
    void set_unless_inherited(const Column<Value>& column, Inherit what, SpriteId id, const Value& value) {
        if (const Location at = find_unless_inherited(is_finite(value) ? id : SpriteId{}, what)) {
            store_.set(column, at, canonical(value));
        }
    }
    /// This and `set_flip` return whether the sprite took all of the value.
    bool set_position(SpriteId id, Vec2 position) {
        const Location at = find_unless_inherited(id, Inherit::position);
        if (at) {
            // Once the chunk is dirty, comparing would only make the call wait for memory.
            if (Vec2& own = store_.cell(column::position, at); store_.is_marked(at.chunk(), column::position.changes)) {
                own = position;
            } else if (!same_bits(own, position)) {
                own = position;
                store_.mark(at.chunk(), column::position.changes);
            }
        }
        return bool{at};
    }
    void set_scale(SpriteId id, Vec2 scale) { set_unless_inherited(column::scale, Inherit::scale, id, scale); }
    void set_rotation(SpriteId id, float radians) {
        set_unless_inherited(column::rotation, Inherit::rotation, id, radians);
    }
    void set_tint(SpriteId id, Color tint) {
        if (const Location at = store_.find(id)) {
            set_own_tint(at, tint);
        }
    }
    void set_depth(SpriteId id, float depth) {
        set(column::depth, is_finite(depth) ? id : SpriteId{}, canonical(depth));
    }
    bool set_flip(SpriteId id, bool x, bool y) {
        const Location at = find_unless_inherited(id, Inherit::flip);
        const bool free = at && !store_.has(at, flag::flip_x_locked);
        if (at) {
            store_.set_flags(at, free ? flag::flips : flag::flip_y, flip_flags(x, y));
        }
        return free;
    }
    void set_many(std::span<const SpriteId> ids, const SpriteArrays& values);
    void set_size(SpriteId id, Vec2 size);
    void set_effects(SpriteId id, const Effects& effects);
    void set_visible(SpriteId id, bool visible);
    void set_layer(SpriteId id, int layer);
    void configure_layer(int layer, const Layer& settings);

    // A sprite's own values of what it may also inherit. What is drawn combines them with its parent's.

    /// Whatever the sprite does not inherit is the default here.
    [[nodiscard]] LinkSettings link(Location at) const noexcept {
        return store_.has(at, flag::custom_link) ? store_.cell(column::link_settings, at) : LinkSettings{};
    }
    /// Sets one member of an attached sprite's link.
    template <class Value> void set_link(Location at, Value LinkSettings::*member, const Value& value) {
        LinkSettings settings = link(at);
        settings.*member = value;
        Hierarchy::set_link(store_, at, settings);
    }
    [[nodiscard]] float own_height(Location at) const noexcept;
    [[nodiscard]] Color own_tint(Location at) const noexcept;
    [[nodiscard]] Effects own_effects(Location at) const noexcept;
    void set_own_height(Location at, float height);
    void set_own_tint(Location at, Color tint) {
        inherits(store_, at, Inherit::tint) ? set_link(at, &LinkSettings::tint, tint)
                                            : store_.set(column::tint, at, tint);
    }
    void set_own_effects(Location at, Effects effects);

    // For the layers above, which have checked the handles. Each of these may move rows.

    /// Makes the sprite show a frame, and returns its row. With another sheet, or with `rejoin`, it goes on top of that
    /// sheet's bucket; in an ordered layer it keeps its place. Returns none, and changes nothing, if there is no room.
    Location show(Location at, SheetIndex sheet, std::uint32_t frame, bool rejoin = false);
    /// The child is not an ancestor of the parent. It keeps its own height, tint and flash, whatever `settings` has.
    void attach(Location child, Location parent, int order, LinkSettings settings);
    /// Leaves an attached sprite where it is, with its own tint and flash, and returns its row.
    Location detach(Location child);
    /// Removes a sprite and all its descendants, calling `before(location)` for each.
    template <class Before> void remove(Location at, Slot slot, Before before) {
        // The row is seldom in the cache. Where there are no attachments, it is only written, which need not wait.
        const bool linked = store_.chunk(at.chunk()).may_have(flag::has_children | flag::attached);
        const auto slots =
            linked && store_.has(at, flag::has_children) ? hierarchy_.subtree(store_, at) : std::span(&slot, 1);
        for (std::size_t i = slots.size(); i-- > 0;) {
            const Location member = store_.location(slots[i]);
            before(member);
            if (linked && store_.has(member, flag::attached)) {
                hierarchy_.unlink(store_, member);
            }
            store_.remove(member, slots[i]);
        }
        limit_gaps();
    }

    /// The part of `flushed` that closes gaps.
    void close_gaps() const;
    /// Empties these sprites, keeping their memory, so that they can be loaded and take the place of `previous`.
    void restart_after(const Sprites& previous);
    /// Empties them, and frees their memory.
    void release_memory();

private:
    Location join(Location at, int layer, SheetIndex sheet);
    void move_subtree_to_layer(Location top, int layer);
    /// Gaps are closed when something reads. This bounds them for a caller that never does.
    void limit_gaps() {
        if (store_.gaps() > store_.size() + chunk_rows) [[unlikely]] {
            close_gaps();
        }
    }

    mutable SpriteStore store_;
    mutable Hierarchy hierarchy_;
    mutable std::vector<std::unique_ptr<SpatialIndex>> indexes_; ///< By bucket; null until it is searched.
    mutable std::size_t largest_size_ = 0;                       ///< Since oversized indexes were last dropped.
    BulkWriter bulk_writer_;
    std::shared_ptr<const void> identity_ = std::make_shared<char>();
};

} // namespace flipsheet
