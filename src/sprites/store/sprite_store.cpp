#include "sprites/store/sprite_store.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

/// How many rows may be moved for each sprite that leaves. In steady churn, about a twelfth of the rows are then gaps.
constexpr std::size_t rows_moved_per_gap = 6;

} // namespace

RowMask rows_with(const Chunk& chunk, Flags mask, Flags wanted) noexcept {
    if (!chunk.may_have(mask) && ((mask & flag::gap) == 0 || chunk.gaps == 0)) {
        return wanted == 0 ? RowMask::first(chunk.count) : RowMask{};
    }
    RowMask rows;
    sprite_kernels().match_flags(chunk.values(column::flags), chunk.count, mask, wanted, rows.bytes());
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
    if ((changes & change::bounds) != 0) {
        chunk.position_bounds.reset();
    }
    chunk.changed.stamp(changes, version_ + 1);
    buckets_[chunk.bucket].changed.stamp(changes, version_ + 1);
}

void SpriteStore::configure_layer(int layer, const Layer& settings) {
    buckets_.configure(layer, settings);
    for (const BucketIndex index : buckets_.bottom_up({layer, layer})) {
        if (!buckets_[index].chunks.empty()) {
            mark(buckets_[index].chunks.front(), change::order);
        }
    }
}

ChunkIndex SpriteStore::add_chunk(BucketIndex index, std::size_t capacity, std::uint64_t sequence) {
    if (unused_chunks_.empty()) {
        chunks_.emplace_back();
        unused_chunks_.push_back(static_cast<ChunkIndex>(chunks_.size() - 1));
    }
    const ChunkIndex added = unused_chunks_.back();
    std::vector<ChunkIndex>& siblings = buckets_[index].chunks;
    siblings.insert(
        std::ranges::lower_bound(siblings, sequence, {}, [this](ChunkIndex other) { return chunks_[other].sequence; }),
        added);
    unused_chunks_.pop_back();
    Chunk& chunk = chunks_[added];
    chunk.bucket = index;
    chunk.capacity = static_cast<std::uint16_t>(capacity);
    chunk.any_flags = 0;
    chunk.sequence = sequence;
    chunk.crowd = no_crowd;
    column::with_base([&](const auto&... each) { (pool_.add(chunk, each), ...); });
    mark_anew(added, change::all);
    return added;
}

void SpriteStore::lengthen(Chunk& chunk, std::size_t count) {
    while (chunk.capacity < count) {
        pool_.grow(chunk, std::size_t{4} * chunk.capacity);
    }
    chunk.count = static_cast<std::uint16_t>(count);
}

void SpriteStore::free_chunk(ChunkIndex index) {
    Chunk& chunk = chunks_[index];
    DrawBucket& bucket = buckets_[chunk.bucket];
    FLIPSHEET_ASSERT(chunk.gaps == chunk.count);
    mark(index, change::order | change::bounds);
    bucket.chunks.erase(std::ranges::lower_bound(bucket.chunks, chunk.sequence, {},
                                                 [this](ChunkIndex other) { return chunks_[other].sequence; }));
    if (chunk.crowd == no_crowd) {
        bucket.gaps -= chunk.gaps;
        gaps_ -= chunk.gaps;
    }
    pool_.release(chunk);
    pool_.trim();
    unused_chunks_.push_back(index);
    if (bucket.chunks.empty()) {
        buckets_.close(chunk.bucket);
    }
}

std::pair<Location, std::size_t> SpriteStore::add_rows(int layer, SheetIndex sheet, std::size_t count,
                                                       const OwnSettings& own) {
    const BucketIndex bucket_index = buckets_.open(layer, sheets()[sheet].order, own);
    DrawBucket& bucket = buckets_[bucket_index];
    const std::span<const ChunkIndex> ordinary = bucket.ordinary_chunks();
    const ChunkIndex index =
        ordinary.empty() || chunks_[ordinary.back()].count == chunk_rows
            ? add_chunk(bucket_index, ordinary.empty() ? least_capacity : chunk_rows, ++chunks_made_)
            : ordinary.back();
    Chunk& chunk = chunks_[index];
    const Location first = Location::of(index, chunk.count);
    count = std::min(count, chunk_rows - chunk.count);
    lengthen(chunk, chunk.count + count);
    bucket.size += count;
    mark(index, change::all);
    return {first, count};
}

Location SpriteStore::add(int layer, SheetIndex sheet, Seat seat, const ColumnSet& uncleared) {
    const Location at = seat.crowd != no_crowd ? add_row(layer, seat, uncleared) : add_rows(layer, sheet, 1).first;
    begin_row(at, handles_.add(at), sheet);
    count_sheet(at.chunk(), sheet, 1);
    return at;
}

void SpriteStore::renew(Location at, SheetIndex sheet, const ColumnSet& uncleared) {
    Chunk& chunk = chunks_[at.chunk()];
    release_shape(at);
    recount(at, at.chunk(), sheet);
    pool_.clear_row(chunk, at.row(), uncleared);
    begin_row(at, handles_.renew(chunk.cell(column::id, at.row()), at), sheet);
    mark(at.chunk(), change::all);
}

inline void SpriteStore::begin_row(Location at, SpriteId id, SheetIndex sheet) noexcept {
    const Chunk& chunk = chunks_[at.chunk()];
    chunk.cell(column::id, at.row()) = id;
    chunk.cell(column::flags, at.row()) = 0;
    chunk.cell(column::sheet, at.row()) = sheet;
    chunk.cell(column::frame, at.row()) = column::frame.initial;
    chunk.cell(column::position, at.row()) = column::position.initial;
}

void SpriteStore::release_shape(Location at) {
    if (std::uint32_t* shapes = chunks_[at.chunk()].values(column::shape)) {
        shapes_.remove(shapes[at.row()]);
    }
}

/// Where there is one sheet, it need not wait to read the row.
void SpriteStore::count_out(Location at) {
    DrawBucket& bucket = buckets_[chunks_[at.chunk()].bucket];
    bucket.count_sheet(bucket.sheets.size() == 1 ? bucket.sheets[0].sheet : cell(column::sheet, at), -1);
}

/// For a sprite that is about to have that sheet, in that chunk.
inline void SpriteStore::recount(Location at, ChunkIndex to, SheetIndex sheet) {
    if (const SheetIndex old = cell(column::sheet, at);
        sheet != old || chunks_[to].bucket != chunks_[at.chunk()].bucket) {
        count_sheet(to, sheet, 1);
        count_sheet(at.chunk(), old, -1);
    }
}

/// The sprite's sheet has been counted out.
void SpriteStore::vacate(Location at) {
    Chunk& chunk = chunks_[at.chunk()];
    DrawBucket& bucket = buckets_[chunk.bucket];
    chunk.flags(at.row()) = flag::gap;
    mark(at.chunk(), change::order);
    --bucket.size;
    if (chunk.crowd != no_crowd) {
        return vacate_seat(at);
    }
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

void SpriteStore::remove(Location at, SpriteId id) {
    FLIPSHEET_ASSERT(find(id) == at);
    handles_.remove(id);
    Chunk& chunk = chunks_[at.chunk()];
    release_shape(at);
    count_out(at);
    if (chunk.crowd != no_crowd && at.row() + 1 == chunk.count) {
        pool_.clear_row(chunk, at.row());
    }
    vacate(at);
}

Location SpriteStore::move(Location at, int layer, SheetIndex sheet, OwnSettings own) {
    if (!is_member(at)) {
        return move_row(at, add_rows(layer, sheet, 1, own).first, sheet);
    }
    const Seat seat = seat_of(chunks_[at.chunk()], at.row());
    const BucketIndex bucket = buckets_.open(layer, crowds_[seat.crowd].sheet_order);
    return bucket == chunks_[at.chunk()].bucket ? at
                                                : move_row(at, take_seat(bucket, seat).first, cell(column::sheet, at));
}

Location SpriteStore::move_row(Location at, Location to, SheetIndex sheet) {
    recount(at, to.chunk(), sheet);
    pool_.move_row(chunks_[at.chunk()], at.row(), chunks_[to.chunk()], to.row());
    note_flags(to.chunk(), cell(column::flags, to));
    cell(column::sheet, to) = sheet;
    handles_.move(slot(to), to);
    vacate(at);
    return to;
}

void SpriteStore::set_sheet_in_place(Location at, SheetIndex sheet) {
    FLIPSHEET_ASSERT(bucket_of(at).settings.order != Order::sheet || is_member(at));
    recount(at, at.chunk(), sheet);
    cell(column::sheet, at) = sheet;
    mark(at.chunk(), change::all);
}

void SpriteStore::open_decorated_buckets() {
    const std::size_t before = buckets_.bottom_up().size();
    for (const auto& [name, own] : decorations()) {
        for (const DrawnDecoration& decoration : own.all) {
            if (const std::size_t count = buckets_.bottom_up().size();
                decoration.layer && has_room(*decoration.layer, decoration.sheet)) {
                DrawBucket& bucket = buckets_[buckets_.open(*decoration.layer, sheets()[decoration.sheet].order)];
                bucket.changed.stamp(buckets_.bottom_up().size() > count ? change::all : 0, version_ + 1);
            }
        }
    }
    version_ += buckets_.bottom_up().size() > before && dirty_.empty() ? 1 : 0; // Otherwise `flush` will.
}

void SpriteStore::flush() {
    for (const ChunkIndex index : dirty_) {
        pool_.release_unused(chunks_[index], std::exchange(chunks_[index].dirty, 0));
    }
    version_ += dirty_.empty() ? 0 : 1;
    dirty_.clear();
}

void SpriteStore::restart_after(const SpriteStore& previous) {
    buckets_.clear();
    crowds_.clear();
    shapes_.restart_after(previous.shapes_);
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
