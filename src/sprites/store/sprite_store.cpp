#include "sprites/store/sprite_store.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

/// A bucket's first chunk starts at this capacity, so that many small buckets take little memory.
constexpr std::size_t least_capacity = 16;

/// How many rows may be moved for each sprite that leaves. In steady churn, about a twelfth of the rows are then gaps.
constexpr std::size_t rows_moved_per_gap = 6;

template <class Value> bool any_is_set(const Chunk& chunk, const Column<Value>& column) noexcept {
    const Value* values = chunk.values(column);
    for (std::size_t row = 0; values != nullptr && row < chunk.count; ++row) {
        if (values[row] != column.initial && (chunk.flags(row) & flag::gap) == 0) {
            return true;
        }
    }
    return false;
}

constexpr Changes changes_of(Flags flipped) noexcept {
    const auto when = [flipped](Flags bits, Changes changes) { return (flipped & bits) != 0 ? changes : 0; };
    return static_cast<Changes>(
        when(flag::flips, change::frame) | when(flag::animated, change::bounds) |
        when(~(flag::flips | flag::animated | flag::flip_x_locked | flag::tweened) & 0xFFFF, change::order));
}

} // namespace

RowMask SpriteStore::rows_with(const Chunk& chunk, Flags mask, Flags wanted) const noexcept {
    if (!chunk.may_have(mask) && ((mask & flag::gap) == 0 || chunk.gaps == 0)) {
        return wanted == 0 ? RowMask::first(chunk.count) : RowMask{};
    }
    RowMask rows;
    kernels_->match_flags(chunk.values(column::flags), chunk.count, mask, wanted, rows.bytes());
    return rows & RowMask::first(chunk.count);
}

void SpriteStore::toggle_flags(Location at, Flags flipped) {
    note_flags(at.chunk(), cell(column::flags, at) ^= flipped);
    mark(at.chunk(), changes_of(flipped));
}

void SpriteStore::mark_anew(ChunkIndex index, Changes changes) {
    Chunk& chunk = chunks_[index];
    if (chunk.dirty == 0) {
        dirty_.push_back(index);
    }
    chunk.dirty |= changes;
    chunk.changed.stamp(changes, version_ + 1);
    buckets_[chunk.bucket].changed.stamp(changes, version_ + 1);
}

void SpriteStore::add_chunk(BucketIndex index, std::size_t capacity) {
    if (unused_chunks_.empty()) {
        chunks_.emplace_back();
        unused_chunks_.push_back(static_cast<ChunkIndex>(chunks_.size() - 1));
    }
    const ChunkIndex added = buckets_[index].chunks.emplace_back(unused_chunks_.back());
    unused_chunks_.pop_back();
    Chunk& chunk = chunks_[added];
    chunk.bucket = index;
    chunk.capacity = static_cast<std::uint16_t>(capacity);
    chunk.any_flags = 0;
    chunk.sequence = ++chunks_made_;
    pool_.add(chunk, column::slot);
    pool_.add(chunk, column::flags);
    pool_.add(chunk, column::position);
    pool_.add(chunk, column::frame);
    pool_.add(chunk, column::sheet);
    mark_anew(added, change::all);
}

void SpriteStore::free_chunk(ChunkIndex index) {
    Chunk& chunk = chunks_[index];
    DrawBucket& bucket = buckets_[chunk.bucket];
    FLIPSHEET_ASSERT(chunk.gaps == chunk.count);
    mark(index, change::order | change::bounds);
    bucket.chunks.erase(std::ranges::lower_bound(bucket.chunks, chunk.sequence, {},
                                                 [this](ChunkIndex other) { return chunks_[other].sequence; }));
    bucket.gaps -= chunk.gaps;
    gaps_ -= chunk.gaps;
    pool_.release(chunk);
    pool_.trim();
    unused_chunks_.push_back(index);
    if (bucket.chunks.empty()) {
        buckets_.close(chunk.bucket);
    }
}

std::pair<Location, std::size_t> SpriteStore::add_rows(int layer, SheetIndex sheet, std::size_t count) {
    const BucketIndex bucket_index = buckets_.open(layer, (*sheets_)[sheet].order);
    DrawBucket& bucket = buckets_[bucket_index];
    if (bucket.chunks.empty() || chunks_[bucket.chunks.back()].count == chunk_rows) {
        add_chunk(bucket_index, bucket.chunks.empty() ? least_capacity : chunk_rows);
    }
    const ChunkIndex index = bucket.chunks.back();
    Chunk& chunk = chunks_[index];
    const Location first = Location::of(index, chunk.count);
    count = std::min(count, chunk_rows - chunk.count);
    while (chunk.capacity < chunk.count + count) {
        pool_.grow(chunk, std::size_t{4} * chunk.capacity);
    }
    chunk.count = static_cast<std::uint16_t>(chunk.count + count);
    bucket.size += count;
    mark(index, change::all);
    return {first, count};
}

Location SpriteStore::add(int layer, SheetIndex sheet) {
    const Location at = add_rows(layer, sheet, 1).first;
    cell(column::slot, at) = handles_.add(at).index;
    cell(column::flags, at) = 0;
    cell(column::sheet, at) = sheet;
    count_sheet(at.chunk(), sheet, 1);
    return at;
}

void SpriteStore::vacate(Location at) {
    Chunk& chunk = chunks_[at.chunk()];
    DrawBucket& bucket = buckets_[chunk.bucket];
    bucket.count_sheet(bucket.sheets.size() == 1 ? bucket.sheets[0].sheet : cell(column::sheet, at), -1);
    chunk.flags(at.row()) = flag::gap;
    mark(at.chunk(), change::order);
    --bucket.size;
    ++bucket.gaps;
    ++gaps_;
    if (bucket.compaction_budget == 0) {
        to_compact_.push_back(chunk.bucket);
    }
    bucket.compaction_budget += rows_moved_per_gap;
    if (++chunk.gaps == chunk.count) {
        free_chunk(at.chunk());
    }
}

void SpriteStore::remove(Location at, Slot slot) {
    FLIPSHEET_ASSERT(location(slot) == at);
    handles_.remove(slot);
    if (PartsRef* parts = chunks_[at.chunk()].values(column::parts)) {
        composites_.remove(parts[at.row()].composite);
    }
    vacate(at);
}

Location SpriteStore::move(Location at, int layer, SheetIndex sheet) {
    const Location to = add_rows(layer, sheet, 1).first;
    const auto row = static_cast<std::uint16_t>(at.row());
    pool_.copy_rows(chunks_[at.chunk()], {&row, 1}, chunks_[to.chunk()], to.row());
    note_flags(to.chunk(), cell(column::flags, to));
    cell(column::sheet, to) = sheet;
    count_sheet(to.chunk(), sheet, 1);
    handles_.move(slot(to), to);
    const SheetIndex old_sheet = cell(column::sheet, at);
    pool_.clear_row(chunks_[at.chunk()], row);
    cell(column::sheet, at) = old_sheet;
    vacate(at);
    return to;
}

void SpriteStore::set_sheet_in_place(Location at, SheetIndex sheet) {
    FLIPSHEET_ASSERT(bucket_of(at).settings.order != Order::sheet);
    count_sheet(at.chunk(), sheet, 1);
    count_sheet(at.chunk(), cell(column::sheet, at), -1);
    set(column::sheet, at, sheet);
}

/// A column outlives the values that needed it, so this looks for any that still do.
void SpriteStore::summarise(Chunk& chunk) const noexcept {
    if ((chunk.dirty & (change::style | change::order)) != 0) {
        chunk.has_styles =
            any_is_set(chunk, column::scale) || any_is_set(chunk, column::rotation) || any_is_set(chunk, column::tint);
    }
    if ((chunk.dirty & (change::effects | change::order)) != 0) {
        chunk.has_effects = any_is_set(chunk, column::effects);
    }
}

void SpriteStore::flush() {
    for (const ChunkIndex index : dirty_) {
        summarise(chunks_[index]);
        chunks_[index].dirty = 0;
    }
    dirty_.clear();
    ++version_;
}

void SpriteStore::restart_after(const SpriteStore& previous) {
    buckets_.clear();
    composites_.clear();
    unused_chunks_.clear();
    for (std::size_t index = chunks_.size(); index-- > 0;) {
        pool_.release(chunks_[index]);
        chunks_[index].dirty = 0;
        unused_chunks_.push_back(static_cast<ChunkIndex>(index));
    }
    dirty_.clear();
    to_compact_.clear();
    gaps_ = 0;
    version_ = previous.version_ + 1;
}

} // namespace flipsheet
