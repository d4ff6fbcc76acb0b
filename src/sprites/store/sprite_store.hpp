#pragma once

#include "core/memory.hpp"
#include "core/reuse_pool.hpp"
#include "sprites/kernels.hpp"
#include "sprites/parts/composite.hpp"
#include "sprites/store/buckets.hpp"
#include "sprites/store/sheet_table.hpp"

#include <utility>

namespace flipsheet {

/// The values of all sprites. A handle leads to a row of a chunk, and a bucket's chunks hold its rows in order of
/// joining. A write only marks its chunk as dirty; `flush` then does the rest for all writes together.
class SpriteStore {
public:
    /// `sheets` outlives the store.
    SpriteStore(SheetTable& sheets, YAxis y_axis, bool vectorised) noexcept
        : sheets_(&sheets), kernels_(&sprite_kernels(vectorised)), y_axis_(y_axis) {}

    [[nodiscard]] YAxis y_axis() const noexcept { return y_axis_; }
    [[nodiscard]] const SpriteKernels& kernels() const noexcept { return *kernels_; }
    [[nodiscard]] SheetTable& sheets() const noexcept { return *sheets_; }
    [[nodiscard]] const HandleTable& handles() const noexcept { return handles_; }
    [[nodiscard]] HandleTable& handles() noexcept { return handles_; }
    [[nodiscard]] const Buckets& buckets() const noexcept { return buckets_; }
    [[nodiscard]] const ReusePool<Composite>& composites() const noexcept { return composites_; }
    [[nodiscard]] ReusePool<Composite>& composites() noexcept { return composites_; }
    /// Unused ones have no rows. A reference holds until a sprite is added or moved.
    [[nodiscard]] std::span<const Chunk> chunks() const noexcept { return chunks_; }
    [[nodiscard]] const Chunk& chunk(ChunkIndex index) const noexcept { return chunks_[index]; }
    [[nodiscard]] Chunk& chunk(ChunkIndex index) noexcept { return chunks_[index]; }

    [[nodiscard]] std::size_t size() const noexcept { return handles_.size(); }
    [[nodiscard]] Location find(SpriteId id) const noexcept { return handles_.find(id); }
    [[nodiscard]] Location location(Slot slot) const noexcept {
        FLIPSHEET_ASSERT(handles_[slot].alive());
        return handles_[slot].location();
    }
    [[nodiscard]] Slot slot(Location at) const noexcept { return cell(column::slot, at); }
    [[nodiscard]] SpriteId id(Location at) const noexcept { return {slot(at), handles_[slot(at)].generation}; }

    // Reading a row.

    template <class Value> [[nodiscard]] Value get(const Column<Value>& column, Location at) const noexcept {
        return chunks_[at.chunk()].get(column, at.row());
    }
    /// For a column that the row's chunk is known to have.
    template <class Value> [[nodiscard]] Value& cell(const Column<Value>& column, Location at) const noexcept {
        FLIPSHEET_ASSERT(chunks_[at.chunk()].values(column) != nullptr && at.row() < chunks_[at.chunk()].count);
        return chunks_[at.chunk()].values(column)[at.row()];
    }
    [[nodiscard]] bool has(Location at, Flags bits) const noexcept { return (cell(column::flags, at) & bits) != 0; }
    [[nodiscard]] const DrawBucket& bucket_of(Location at) const noexcept {
        return buckets_[chunks_[at.chunk()].bucket];
    }
    [[nodiscard]] const SheetArt& art(Location at) const noexcept { return (*sheets_)[cell(column::sheet, at)]; }
    [[nodiscard]] const Frame& frame(Location at) const noexcept { return art(at).frames[cell(column::frame, at)]; }
    [[nodiscard]] Transform transform(Location at) const noexcept {
        return {cell(column::position, at), get(column::scale, at), get(column::rotation, at), has(at, flag::flip_x),
                has(at, flag::flip_y)};
    }
    /// The rows of a chunk whose flags, within `mask`, are `wanted`.
    [[nodiscard]] RowMask rows_with(const Chunk& chunk, Flags mask, Flags wanted) const noexcept;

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
    /// Stores a value and marks the change, if it is one. A missing column is made only if the value needs it.
    template <class Value>
    void set(const Column<Value>& column, Location at, const std::type_identity_t<Value>& value) {
        if (!is_same(get(column, at), value)) {
            edit(column, at) = value;
            mark(at.chunk(), column.changes);
        }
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
        if (!is_marked(index, changes)) [[unlikely]] {
            mark_anew(index, changes);
        }
    }

    // Adding, moving and removing rows.

    /// False if a sprite of that sheet in that layer would take one bucket too many.
    [[nodiscard]] bool has_room(int layer, SheetIndex sheet) const noexcept {
        return buckets_.can_open(layer, (*sheets_)[sheet].order);
    }
    /// A new sprite on top of its bucket, with no flags and otherwise the initial values.
    Location add(int layer, SheetIndex sheet);
    /// Leaves a gap, which keeps its other values.
    void remove(Location at, Slot slot);
    /// Puts the sprite on top of the bucket for that layer and sheet, and leaves a gap with the initial values.
    Location move(Location at, int layer, SheetIndex sheet);
    /// Changes the sheet of a sprite in an ordered layer, where it keeps its place.
    void set_sheet_in_place(Location at, SheetIndex sheet);
    /// The caller moves the layer's sprites if its order goes to or from `Order::sheet`.
    void configure_layer(int layer, const Layer& settings) { buckets_.configure(layer, settings, version_ + 1); }

    // Acting on changes.

    /// Every change up to the last `flush` has at most this version, and any later one a greater.
    [[nodiscard]] Version version() const noexcept { return version_; }
    [[nodiscard]] std::span<const ChunkIndex> dirty_chunks() const noexcept { return dirty_; }
    [[nodiscard]] std::size_t gaps() const noexcept { return gaps_; }
    /// Closes some gaps, with work in proportion to the sprites that have left since the last call.
    /// Returns the attached sprites that it moved.
    std::span<const Slot> close_gaps();
    /// Ends a round of changes.
    void flush();

    // Loading.

    /// Drops all rows and layers, keeping the memory. Every later change counts as newer than those of `previous`.
    void restart_after(const SpriteStore& previous);
    /// Adds up to `count` rows on top of the bucket for that layer and sheet, as far as they fit in one chunk.
    /// Returns the first, and how many. The caller writes the slot, flags and sheet of each, and counts the sheets.
    std::pair<Location, std::size_t> add_rows(int layer, SheetIndex sheet, std::size_t count);
    void count_sheet(ChunkIndex index, SheetIndex sheet, int count) {
        buckets_[chunks_[index].bucket].count_sheet(sheet, count);
    }

private:
    template <class Value> static bool is_same(const Value& a, const Value& b) noexcept {
        if constexpr (std::is_same_v<Value, Vec2>) {
            return same_bits(a, b);
        } else {
            return a == b;
        }
    }

    FLIPSHEET_NOINLINE void toggle_flags(Location at, Flags flipped);
    FLIPSHEET_NOINLINE void mark_anew(ChunkIndex index, Changes changes);
    void add_chunk(BucketIndex index, std::size_t capacity);
    void free_chunk(ChunkIndex index);
    void vacate(Location at);
    std::size_t compact_next(DrawBucket& bucket);
    void move_rows(ChunkIndex from, std::span<const std::uint16_t> rows, Location to);
    void summarise(Chunk& chunk) const noexcept;

    HandleTable handles_;
    std::vector<Chunk> chunks_;
    SheetTable* sheets_;
    const SpriteKernels* kernels_;
    YAxis y_axis_;
    Buckets buckets_;
    ColumnPool pool_;
    ReusePool<Composite> composites_;
    std::vector<ChunkIndex> unused_chunks_;
    std::vector<ChunkIndex> dirty_;
    std::vector<BucketIndex> to_compact_;
    std::vector<Slot> moved_children_;
    std::size_t gaps_ = 0;
    std::uint64_t chunks_made_ = 0;
    Version version_ = 0;
};

} // namespace flipsheet
