#include "sprites/store/sprite_store.hpp"

#include <algorithm>
#include <utility>

namespace flipsheet {

// Gaps are closed by a sweep through a bucket's chunks, which goes on from call to call. At each chunk it fills the
// room in the one before, and slides the other rows down. So each row moves once a sweep, and no frame pays for all of
// it.

namespace {

/// Fewer gaps than this are not worth moving a chunk's rows for.
constexpr std::size_t least_gain = 32;

bool needs_sweep(const DrawBucket& bucket) noexcept { return bucket.gaps > bucket.size / 16 + least_gain; }

} // namespace

std::span<const Slot> SpriteStore::close_gaps() {
    release_if_oversized(moved_relatives_, size());
    moved_relatives_.clear();
    for (const BucketIndex index : to_compact_) {
        DrawBucket& bucket = buckets_[index];
        for (std::size_t budget = std::exchange(bucket.compaction_budget, 0); budget > 0;) {
            if (bucket.next_to_compact >= bucket.ordinary_chunks().size()) {
                bucket.next_to_compact = 0;
            }
            if (bucket.next_to_compact == 0 && !needs_sweep(bucket)) {
                break;
            }
            budget -= std::min(budget, compact_next(bucket));
        }
    }
    to_compact_.clear();
    return moved_relatives_;
}

/// Returns the work done, in rows.
std::size_t SpriteStore::compact_next(DrawBucket& bucket) {
    const std::size_t place = bucket.next_to_compact++;
    const ChunkIndex index = bucket.chunks[place];
    const ChunkIndex before = bucket.chunks[place == 0 ? 0 : place - 1];
    Chunk& chunk = chunks_[index];
    const std::size_t room = place == 0 ? 0 : chunks_[before].capacity - chunks_[before].count;
    // A chunk that has few gaps moves only if all of it fits. So where the oldest sprites go first, the others stay.
    if (chunk.gaps < least_gain && room < chunk.count) {
        return 1;
    }
    RowNumbers numbers; // NOLINT: `list` writes it.
    const std::span<const std::uint16_t> rows(numbers.data(), rows_with(chunk, flag::gap, 0).list(numbers.data()));
    const std::size_t handed_over = std::min(room, rows.size());
    if (handed_over > 0) {
        const Location to = Location::of(before, chunks_[before].count);
        chunks_[before].count = static_cast<std::uint16_t>(to.row() + handed_over);
        move_rows(index, rows.first(handed_over), to);
    }
    move_rows(index, rows.subspan(handed_over), Location::of(index, 0));
    pool_.truncate(chunk, rows.size() - handed_over);
    bucket.gaps -= chunk.gaps;
    gaps_ -= std::exchange(chunk.gaps, 0);
    if (chunk.count == 0) {
        free_chunk(index);
        --bucket.next_to_compact;
    }
    return rows.size();
}

void SpriteStore::move_rows(ChunkIndex from, std::span<const std::uint16_t> rows, Location to) {
    Chunk& target = chunks_[to.chunk()];
    for (const std::uint16_t row : rows) {
        flipsheet::prefetch(&handles_[chunks_[from].values(column::id)[row].index]);
    }
    pool_.copy_rows(chunks_[from], rows, target, to.row());
    for (std::size_t row = to.row(); row < to.row() + rows.size(); ++row) {
        const Slot slot = target.values(column::id)[row].index;
        handles_.move(slot, Location::of(to.chunk(), row));
        if ((target.flags(row) & flag::in_family) != 0) {
            moved_relatives_.push_back(slot);
        }
    }
    note_flags(to.chunk(), chunks_[from].any_flags);
    mark(to.chunk(), change::all);
}

} // namespace flipsheet
