#pragma once

#include "sprites/bulk_write.hpp"
#include "sprites/hierarchy/families.hpp"
#include "sprites/history.hpp"
#include "sprites/visibility/spatial_index.hpp"

namespace flipsheet {

/// The store, with all that is worked out from it, and the operations that must keep the two in step.
///
/// A write stores an own value, and notes what that has put out of date. The rest waits until something reads. So a
/// read may do work, but it never changes what any call returns, and counts as `const`.
class Sprites {
public:
    /// The references outlive it.
    Sprites(Surroundings& surroundings, SharedClock& shared_clock)
        : store_(surroundings), families_(shared_clock), shared_clock_(&shared_clock) {}

    [[nodiscard]] SpriteStore& store() noexcept { return store_; }
    [[nodiscard]] const SpriteStore& store() const noexcept { return store_; }
    /// Lives as long as these sprites and their successors do, and tells them from all others.
    [[nodiscard]] const std::shared_ptr<const void>& identity() const noexcept { return identity_; }

    // Reading.

    /// A sprite's values in the world, from those of its ancestors.
    [[nodiscard]] World world(Location at, Shakes shakes = Shakes::left_out) const;
    /// Closes some gaps, measures what needs it, and ends a round of changes. Rows may move.
    const SpriteStore& settled() const;
    /// Resolves the families of some roots of a chunk. The sprites are settled.
    void resolve(ChunkIndex index, const RowMask& roots) const;
    void resolve(Location root) const { families_.resolve(store_, root); }
    /// Ends the round of changes that resolving has made.
    void flush() const { store_.flush(); }
    [[nodiscard]] SpatialIndex& spatial_index(BucketIndex bucket) const;

    // Showing the way from one step to the next; see `History`. A `share` of that way is from 0 to 1.

    /// Ends a step.
    void end_step() {
        if (history_.is_kept()) {
            history_.end_step(store_);
        }
    }
    /// The next step is to begin from the values that the sprites have now.
    void note_present() const {
        if (history_.is_kept()) {
            history_.note_present(store_);
        }
    }
    /// Calls `draw()` while the sprites have their values of that share.
    void draw_between(float share, const std::function<void()>& draw) const;
    /// Where that puts one sprite's pivot, leaving out its height.
    [[nodiscard]] Vec2 position_between(Location at, float share) const;

    // Writing that moves no row.

    /// Sets a property's own value, which is valid.
    template <class P> void set(Location at, const typename P::Value& value) {
        if (store_.set(own_column<P>, at, P::stored(value))) {
            note(at, P::changes);
        }
    }
    /// Gives the sprite's own flips and `flag::hidden`, as far as `mask` has them, their values in `bits`.
    void set_flags(Location at, Flags mask, Flags bits) {
        if (const Flags flipped = (store_.cell(column::flags, at) ^ bits) & mask; flipped != 0) {
            store_.set_flags(at, mask, bits);
            store_.mark(at.chunk(), store_.has(at, flag::keeps_path) ? change::position : 0); // Its path turns over.
            if (store_.has(at, flag::in_family)) {
                note(at, change::family | ((flipped & flag::hidden) != 0 ? change::reach : 0));
            }
        }
    }
    /// For a value that was written straight into its column, whose chunk has been marked.
    void note(Location at, Changes changes) {
        if (needs_notes(at.chunk(), changes)) [[unlikely]] {
            note_consequences(at, changes);
        }
    }
    /// For a sprite that `flag::leads_frames`, and has moved on in its clip.
    void note_step(Location at) {
        families_.invalidate(store_, at, store_.has(at, flag::lends_sockets) ? flag::unresolved : flag::unframed);
    }
    /// Whether `note` may have anything to do for a chunk.
    [[nodiscard]] bool needs_notes(ChunkIndex index, Changes changes) const noexcept {
        return (changes & (change::reach | change::shape)) != 0 || store_.chunk(index).may_have(flag::in_family);
    }

    /// Gives the sprite a shape of that kind, unless it has one, and takes that to have changed.
    Shape& edit_shape(Location at, const ShapeKind& kind);
    template <class Kind> Kind& edit_shape(Location at) { return static_cast<Kind&>(edit_shape(at, Kind::kind)); }
    /// Has each shape that `borrows` list its parts again. With a map, it first follows that.
    void touch_borrowers(const ContentMap* content = nullptr) const;
    /// The sprite is drawn as its frame again, or as the shape that its sheet gives.
    void remove_shape(Location at);
    /// Gives the sprite the shape that its sheet gives, unless it has another, and takes away one that does not fit.
    void fit_shape(Location at, bool has_new_sheet = false);
    /// Time has passed, so the sockets of the shapes that are `flag::fluid` may have moved.
    void note_time();
    /// Attaches a root to a sprite that does not descend from it. Its own values become its local ones.
    void link(Location child, const Link& link, LinkNames names);
    /// For a crowd whose decorations have changed. With `with_reach`, its members are given their reach again.
    void redecorate(NameId crowd, bool with_reach);
    /// Makes a child a root. It stays where it is, with its own tint and flash.
    void detach(Location child);
    /// As in `list_subtree`. Valid until the next call that changes a family.
    std::span<const Slot> subtree(Location head, Inherit heirs_of = Inherit::none);
    [[nodiscard]] BulkWriter& bulk_writer() noexcept { return bulk_writer_; }

    // Writing that may move rows.

    /// Makes the sprite show a frame, and returns its row. With another sheet, or with `rejoin`, it goes on top of that
    /// sheet's bucket; in a sorted layer it keeps its place. Returns none, and changes nothing, if there is no room.
    Location show(Location at, SheetIndex sheet, std::uint32_t frame, bool rejoin = false);
    /// As in `SpriteStore`.
    Location add(int layer, SheetIndex sheet, Seat seat, const ColumnSet& uncleared) {
        return decorate(store_.add(layer, sheet, seat, uncleared), seat.crowd);
    }
    Location renew(Location at, SheetIndex sheet, const ColumnSet& uncleared) {
        store_.renew(at, sheet, uncleared);
        return decorate(at, store_.chunk(at.chunk()).crowd);
    }
    /// Gives a member of a crowd an index that is vacant.
    void reseat(Location at, std::size_t index);
    /// Gives a sprite that is in no crowd those settings, if there is room, and puts it on top of those that have them.
    void set_own_settings(Location at, const OwnSettings& own);
    /// Takes along the descendants that inherit the layer. Those for which there is no room stay.
    void set_layer(Location head, int layer);
    /// Returns false, and changes nothing, if there is no room for the buckets that it would take.
    bool configure_layer(int layer, const Layer& settings);
    /// Removes a sprite and all its descendants, calling `before(location)` for each.
    void remove(Location at, SpriteId id, auto before) {
        // The row is seldom in the cache. Where there are no families, it is only written, which need not wait.
        if (store_.chunk(at.chunk()).may_have(flag::in_family) && store_.has(at, flag::in_family)) {
            for (const Slot member : break_up(at)) {
                const Location row = store_.location(member);
                before(row);
                store_.remove(row, store_.id(row));
            }
        } else {
            before(at);
            store_.remove(at, id);
        }
        limit_gaps();
    }
    /// The part of `settled` that closes gaps.
    void close_gaps() const;

    /// Empties these sprites, keeping their memory, so that they can be loaded and take the place of `previous`.
    void restart_after(const Sprites& previous);
    /// Empties them, and frees their memory.
    void release_memory() { *this = Sprites(store_.surroundings(), *shared_clock_); }

private:
    /// Gives a new sprite the reach of its crowd's decorations.
    Location decorate(Location at, CrowdIndex crowd) {
        if (const CrowdDecorations* decorations = store_.decorations(crowd)) {
            store_.edit(column::reach, at) = decorations->reach;
        }
        return at;
    }
    void note_consequences(Location at, Changes changes) const;
    void follow_move(Location at) const;
    Location join(Location at, int layer, SheetIndex sheet, OwnSettings own);
    std::span<const Slot> break_up(Location head);
    /// Gaps are closed when something reads. This bounds them for a caller that never does.
    void limit_gaps() {
        if (store_.gaps() > store_.size() + chunk_rows) [[unlikely]] {
            close_gaps();
        }
    }

    mutable SpriteStore store_;
    mutable Families families_;
    mutable History history_;
    mutable std::vector<std::unique_ptr<SpatialIndex>> indexes_; ///< By bucket; null until it is searched.
    mutable std::size_t largest_size_ = 0;                       ///< Since oversized indexes were last dropped.
    SharedClock* shared_clock_;
    BulkWriter bulk_writer_;
    std::vector<Slot> subtree_;
    std::shared_ptr<const void> identity_ = std::make_shared<char>();
};

} // namespace flipsheet
