#pragma once

#include "core/jobs.hpp"
#include "core/memory.hpp"
#include "sprites/kernels.hpp"
#include "sprites/shapes/shape_pool.hpp"
#include "sprites/store/buckets.hpp"
#include "sprites/store/crowd_rows.hpp"
#include "sprites/store/decorations.hpp"
#include "sprites/store/sheet_table.hpp"

#include <algorithm>
#include <utility>

namespace flipsheet {

/// The rows of a chunk whose flags, within `mask`, are `wanted`.
RowMask rows_with(const Chunk& chunk, Flags mask, Flags wanted) noexcept;
/// The rows of a chunk that have any of those flags.
inline RowMask rows_with(const Chunk& chunk, Flags any) noexcept {
    return RowMask::first(chunk.count) - rows_with(chunk, any, 0);
}

/// What the sprites of a scene depend on, and no snapshot holds.
struct Surroundings {
    SheetTable sheets;
    YAxis y_axis;
    Jobs jobs;
    DecorationTable decorations{};
    const AnimationSystem* animation = nullptr; ///< For the shapes that go by their sprites' clips.
    bool is_between_steps = false;              ///< For now, the own values are those that `History` shows.
};

/// The columns of all sprites. A handle leads to a row of a chunk, and a bucket's chunks hold its rows in order of
/// joining. A write marks its chunk, which stamps that with the next version. Readers compare stamps, and `flush`
/// begins a new version.
class SpriteStore {
public:
    /// The surroundings outlive the store.
    explicit SpriteStore(Surroundings& surroundings) noexcept : surroundings_(&surroundings) {}

    [[nodiscard]] YAxis y_axis() const noexcept { return surroundings_->y_axis; }
    [[nodiscard]] Surroundings& surroundings() const noexcept { return *surroundings_; }
    [[nodiscard]] const Jobs& jobs() const noexcept { return surroundings_->jobs; }
    [[nodiscard]] SheetTable& sheets() const noexcept { return surroundings_->sheets; }
    [[nodiscard]] const HandleTable& handles() const noexcept { return handles_; }
    [[nodiscard]] HandleTable& handles() noexcept { return handles_; }
    [[nodiscard]] const Buckets& buckets() const noexcept { return buckets_; }
    [[nodiscard]] DrawBucket& bucket(BucketIndex index) noexcept { return buckets_[index]; }
    /// What it keeps of each shape is brought up to date by those who read it.
    [[nodiscard]] ShapePool& shapes() const noexcept { return shapes_; }
    /// Unused ones have no rows. A reference holds until a sprite is added or moved.
    [[nodiscard]] std::span<const Chunk> chunks() const noexcept { return chunks_; }
    [[nodiscard]] const Chunk& chunk(ChunkIndex index) const noexcept { return chunks_[index]; }
    [[nodiscard]] Chunk& chunk(ChunkIndex index) noexcept { return chunks_[index]; }

    [[nodiscard]] std::size_t size() const noexcept { return handles_.size(); }
    /// Whether it is so much smaller than it once was that working memory should be given back.
    [[nodiscard]] bool has_shrunk_from(std::size_t largest) const noexcept {
        return size() + 4 * chunk_rows < largest / 4;
    }
    [[nodiscard]] Location find(SpriteId id) const noexcept { return handles_.find(id); }
    [[nodiscard]] Location location(Slot slot) const noexcept {
        FLIPSHEET_ASSERT(handles_[slot].alive());
        return handles_[slot].location();
    }
    [[nodiscard]] FLIPSHEET_INLINE Slot slot(Location at) const noexcept { return id(at).index; }
    [[nodiscard]] FLIPSHEET_INLINE SpriteId id(Location at) const noexcept { return cell(column::id, at); }

    // Reading a row.

    template <class Value>
    [[nodiscard]] FLIPSHEET_INLINE Value get(const Column<Value>& column, Location at) const noexcept {
        return chunks_[at.chunk()].get(column, at.row());
    }
    /// For a column that the row's chunk is known to have.
    template <class Value>
    [[nodiscard]] FLIPSHEET_INLINE Value& cell(const Column<Value>& column, Location at) const noexcept {
        return chunks_[at.chunk()].cell(column, at.row());
    }
    [[nodiscard]] FLIPSHEET_INLINE bool has(Location at, Flags bits) const noexcept {
        return (cell(column::flags, at) & bits) != 0;
    }
    [[nodiscard]] const DrawBucket& bucket_of(Location at) const noexcept {
        return buckets_[chunks_[at.chunk()].bucket];
    }
    [[nodiscard]] FLIPSHEET_INLINE const SheetArt& art(Location at) const noexcept {
        return sheets()[cell(column::sheet, at)];
    }
    void prefetch(Location at) const noexcept { pool_.prefetch_row(chunks_[at.chunk()], at.row()); }
    /// Calls `visit(location)` for each row whose flags, within `mask`, are `wanted`. It may not move any.
    void for_each_row(Flags mask, Flags wanted, auto visit) const {
        for (ChunkIndex index = 0; index < chunks_.size(); ++index) {
            rows_with(chunks_[index], mask, wanted).for_each([&](std::size_t row) { visit(Location::of(index, row)); });
        }
    }

    // Writing a row.

    /// A whole column of a chunk, which is made if it is missing.
    template <class Value> Value* edit(const Column<Value>& column, ChunkIndex index) {
        if (chunks_[index].values(column) == nullptr) [[unlikely]] {
            pool_.add(chunks_[index], column);
        }
        return chunks_[index].values(column);
    }
    template <class Value> Value& edit(const Column<Value>& column, Location at) {
        return edit(column, at.chunk())[at.row()];
    }
    /// Stores a value and marks the change. Returns whether it was one. A missing column is made only if the value
    /// needs it.
    template <class Value>
    FLIPSHEET_INLINE bool set(const Column<Value>& column, Location at, const std::type_identity_t<Value>& value) {
        if (same_bits(get(column, at), value)) {
            return false;
        }
        edit(column, at) = value;
        mark(at.chunk(), column.changes);
        return true;
    }
    /// Gives the bits of `mask` their values in `bits`.
    void set_flags(Location at, Flags mask, Flags bits) {
        if (const auto flipped = static_cast<Flags>((cell(column::flags, at) ^ bits) & mask); flipped != 0) {
            toggle_flags(at, flipped);
        }
    }
    /// For flags that were written straight into the column.
    void note_flags(ChunkIndex index, Flags flags) noexcept {
        if (Chunk& chunk = chunks_[index]; (flags & ~chunk.any_flags) != 0) [[unlikely]] {
            chunk.any_flags |= flags;
            buckets_[chunk.bucket].any_flags |= flags;
        }
    }
    [[nodiscard]] bool is_marked(ChunkIndex index, Changes changes) const noexcept {
        return (chunks_[index].dirty & changes) == changes;
    }
    void mark(ChunkIndex index, Changes changes) {
        if (changes &= change::all; !is_marked(index, changes)) [[unlikely]] {
            mark_anew(index, changes);
        }
    }

    /// For a chunk whose positions have just been written and marked. It clears the mark of `change::bounds`, so that
    /// the next such change reaches `mark_anew`, which forgets these bounds.
    void set_position_bounds(ChunkIndex index, const Bounds& bounds) noexcept {
        FLIPSHEET_ASSERT(is_marked(index, column::position.changes));
        chunks_[index].position_bounds = bounds;
        chunks_[index].dirty &= ~change::bounds;
    }

    // Adding, moving and removing rows.

    /// False if a sprite of that sheet in that layer would take one bucket too many.
    [[nodiscard]] bool has_room(int layer, SheetIndex sheet, const OwnSettings& own = {}) const noexcept {
        return buckets_.can_open(layer, sheets()[sheet].order, own);
    }
    /// False if there is no room for that sprite in that layer.
    [[nodiscard]] bool has_room(int layer, Location at) const noexcept {
        return is_member(at) ? crowd_has_room(chunks_[at.chunk()].crowd, layer)
                             : has_room(layer, cell(column::sheet, at), bucket_of(at).own);
    }
    /// A new sprite in a vacant seat, or else on top of its bucket. It has no flags, and otherwise the initial values.
    /// `uncleared` has `column::base`, and any further columns that the caller will write.
    Location add(int layer, SheetIndex sheet, Seat seat, const ColumnSet& uncleared);
    /// Makes a member whose row can be taken over a new sprite, as removing it and adding one would.
    void renew(Location at, SheetIndex sheet, const ColumnSet& uncleared);
    /// Leaves a gap, which keeps its other values.
    void remove(Location at, SpriteId id);
    /// Puts the sprite on top of the bucket for that layer and sheet, and leaves a gap with the initial values.
    /// A member of a crowd keeps its index and its sheet.
    Location move(Location at, int layer, SheetIndex sheet, OwnSettings own);
    /// Changes the sheet of a sprite in a sorted layer or a crowd, where it keeps its place.
    void set_sheet_in_place(Location at, SheetIndex sheet);
    /// The caller moves the layer's sprites if its order goes to or from `Order::sheet`.
    void configure_layer(int layer, const Layer& settings);

    // Crowds.

    [[nodiscard]] std::span<const CrowdRows> crowds() const noexcept { return crowds_; }
    /// `no_crowd` if none of that name has any indices.
    [[nodiscard]] CrowdIndex find_crowd(NameId name) const noexcept;
    /// The lowest that has no indices; `no_crowd` if there is none.
    [[nodiscard]] CrowdIndex free_crowd() const noexcept;
    /// The caller changes only the name, the size and, while it has no members, the order of its sheet.
    CrowdRows& edit_crowd(CrowdIndex index);
    [[nodiscard]] bool is_member(Location at) const noexcept { return chunks_[at.chunk()].crowd != no_crowd; }
    /// None if the seat is vacant.
    [[nodiscard]] Location member(Seat seat) const noexcept {
        const std::size_t row = seat.index % chunk_rows;
        for (const CrowdRows::Lane& lane : crowds_[seat.crowd].lanes) {
            const ChunkIndex index = lane.chunk_of(seat.index);
            if (index != no_chunk && row < chunks_[index].count &&
                (chunks_[index].gaps == 0 || (chunks_[index].flags(row) & flag::gap) == 0)) {
                return Location::of(index, row);
            }
        }
        return {};
    }
    /// Whether a member's row can simply be given to another sprite of that layer, since nothing else would change as
    /// the member went.
    [[nodiscard]] bool can_take_over(Location member, int layer) const noexcept {
        const Chunk& chunk = chunks_[member.chunk()];
        return !(chunk.may_have(flag::in_family) && has(member, flag::in_family)) && bucket_of(member).layer == layer &&
               chunk.count - chunk.gaps > 1;
    }
    [[nodiscard]] bool crowd_has_room(CrowdIndex crowd, int layer) const noexcept;
    /// Gives a member an index that is vacant.
    Location reseat(Location at, std::size_t index);
    /// Removes a member whose row can be taken over, and gives its index to another, which is in no family.
    void take_seat_of(Location at, Location leaver);
    [[nodiscard]] const DecorationTable& decorations() const noexcept { return surroundings_->decorations; }
    /// Null if the crowd has never had any, or for `no_crowd`.
    [[nodiscard]] const CrowdDecorations* decorations(CrowdIndex crowd) const noexcept {
        const auto found = crowd != no_crowd ? decorations().find(crowds_[crowd].name) : decorations().end();
        return found != decorations().end() ? &found->second : nullptr;
    }

    // Acting on changes.

    /// Every change up to the last `flush` has at most this version, and any later one a greater.
    [[nodiscard]] Version version() const noexcept { return version_; }
    [[nodiscard]] std::span<const ChunkIndex> dirty_chunks() const noexcept { return dirty_; }
    [[nodiscard]] std::size_t gaps() const noexcept { return gaps_; }
    /// Closes some gaps, with work in proportion to the sprites that have left since the last call.
    /// Returns the sprites that it moved and that are in a family.
    std::span<const Slot> close_gaps();
    /// Makes sure that each decoration which has a layer of its own has a bucket there to be drawn with.
    void open_decorated_buckets();
    /// Ends a round of changes, if there were any.
    void flush();

    // Loading.

    /// Drops all rows and layers, keeping the memory. Every later change counts as newer than those of `previous`.
    void restart_after(const SpriteStore& previous);
    /// Adds up to `count` rows on top of the bucket for that layer and sheet, as far as they fit in one chunk.
    /// Returns the first, and how many. The caller writes the columns that every chunk has, and counts the sheets.
    std::pair<Location, std::size_t> add_rows(int layer, SheetIndex sheet, std::size_t count,
                                              const OwnSettings& own = {});
    /// Does the same for one vacant seat.
    Location add_row(int layer, Seat seat, const ColumnSet& uncleared = column::base);
    void count_sheet(ChunkIndex index, SheetIndex sheet, int count) {
        buckets_[chunks_[index].bucket].count_sheet(sheet, count);
    }

private:
    /// A bucket's first chunk starts at this capacity, so that many small buckets take little memory.
    static constexpr std::size_t least_capacity = 16;

    FLIPSHEET_NOINLINE void toggle_flags(Location at, Flags flipped);
    FLIPSHEET_NOINLINE void mark_anew(ChunkIndex index, Changes changes);
    ChunkIndex add_chunk(BucketIndex index, std::size_t capacity, std::uint64_t sequence);
    void lengthen(Chunk& chunk, std::size_t count);
    void free_chunk(ChunkIndex index);
    void begin_row(Location at, SpriteId id, SheetIndex sheet) noexcept;
    void release_shape(Location at);
    void count_out(Location at);
    void recount(Location at, ChunkIndex to, SheetIndex sheet);
    void vacate(Location at);
    [[nodiscard]] const CrowdRows::Lane* lane_in(CrowdIndex crowd, int layer) const noexcept;
    std::pair<Location, bool> take_seat(BucketIndex bucket, Seat seat);
    void vacate_seat(Location at);
    Location move_row(Location at, Location to, SheetIndex sheet);
    std::size_t compact_next(DrawBucket& bucket);
    void move_rows(ChunkIndex from, std::span<const std::uint16_t> rows, Location to);

    HandleTable handles_;
    std::vector<Chunk> chunks_;
    Surroundings* surroundings_;
    std::vector<CrowdRows> crowds_;
    Buckets buckets_;
    ColumnPool pool_;
    mutable ShapePool shapes_;
    std::vector<ChunkIndex> unused_chunks_;
    std::vector<ChunkIndex> dirty_;
    std::vector<BucketIndex> to_compact_;
    std::vector<Slot> moved_relatives_;
    std::size_t gaps_ = 0;
    std::uint64_t chunks_made_ = 0;
    Version version_ = 0;
};

/// Calls `visit(index)` for each chunk of each bucket in which a sprite may have one of those flags.
template <class Visit> void for_each_chunk_near(const SpriteStore& store, Flags flags, Visit visit) {
    for (const BucketIndex index : store.buckets().bottom_up()) {
        if (const DrawBucket& bucket = store.buckets()[index]; (bucket.any_flags & flags) != 0) {
            std::ranges::for_each(bucket.chunks, visit);
        }
    }
}

} // namespace flipsheet
