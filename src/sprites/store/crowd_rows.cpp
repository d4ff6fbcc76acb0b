#include "sprites/store/sprite_store.hpp"

#include <algorithm>

// The part of the store that gives the members of crowds their rows.
namespace flipsheet {

CrowdIndex SpriteStore::find_crowd(NameId name) const noexcept {
    const auto found =
        std::ranges::find_if(crowds_, [name](const CrowdRows& crowd) { return crowd.name == name && crowd.size > 0; });
    return found != crowds_.end() ? static_cast<CrowdIndex>(found - crowds_.begin()) : no_crowd;
}

CrowdIndex SpriteStore::free_crowd() const noexcept {
    return static_cast<CrowdIndex>(std::ranges::find(crowds_, 0U, &CrowdRows::size) - crowds_.begin());
}

CrowdRows& SpriteStore::edit_crowd(CrowdIndex index) {
    crowds_.resize(std::max<std::size_t>(crowds_.size(), index + 1U));
    return crowds_[index];
}

/// Null if the crowd has no member in that layer.
const CrowdRows::Lane* SpriteStore::lane_in(CrowdIndex crowd, int layer) const noexcept {
    for (const CrowdRows::Lane& lane : crowds_[crowd].lanes) {
        if (buckets_[lane.bucket].layer == layer) {
            return &lane;
        }
    }
    return nullptr;
}

bool SpriteStore::crowd_has_room(CrowdIndex crowd, int layer) const noexcept {
    return lane_in(crowd, layer) != nullptr || (crowds_[crowd].lanes.size() < CrowdRows::most_lanes &&
                                                buckets_.can_open(layer, crowds_[crowd].sheet_order));
}

Location SpriteStore::add_row(int layer, Seat seat, const ColumnSet& uncleared) {
    const CrowdRows::Lane* const lane = lane_in(seat.crowd, layer);
    const auto [at, was_gap] =
        take_seat(lane != nullptr ? lane->bucket : buckets_.open(layer, crowds_[seat.crowd].sheet_order), seat);
    if (was_gap) {
        pool_.clear_row(chunks_[at.chunk()], at.row(), uncleared);
    }
    return at;
}

/// Returns the row, and whether that was a gap, which may hold any values.
std::pair<Location, bool> SpriteStore::take_seat(BucketIndex bucket, Seat seat) {
    CrowdRows& crowd = crowds_[seat.crowd];
    auto lane = std::ranges::find(crowd.lanes, bucket, &CrowdRows::Lane::bucket);
    if (lane == crowd.lanes.end()) {
        lane = crowd.lanes.insert(lane, {bucket});
    }
    const std::size_t place = seat.index / chunk_rows;
    const std::size_t row = seat.index % chunk_rows;
    if (lane->chunk_of(seat.index) == no_chunk) [[unlikely]] {
        lane->chunks.resize(std::max(lane->chunks.size(), place + 1), no_chunk);
        lane->chunks[place] = add_chunk(bucket, place == 0 ? least_capacity : chunk_rows, sequence_of(seat));
        chunks_[lane->chunks[place]].crowd = seat.crowd;
        ++buckets_[bucket].crowd_chunks;
    }
    const ChunkIndex index = lane->chunks[place];
    Chunk& chunk = chunks_[index];
    const bool was_gap = row < chunk.count;
    if (was_gap) {
        FLIPSHEET_ASSERT((chunk.flags(row) & flag::gap) != 0);
        --chunk.gaps;
    } else {
        chunk.gaps = static_cast<std::uint16_t>(chunk.gaps + row - chunk.count);
        lengthen(chunk, row + 1);
    }
    ++lane->members;
    ++buckets_[bucket].size;
    mark(index, change::all);
    return {Location::of(index, row), was_gap};
}

/// For a member whose row has just become a gap, which is never closed. The last row of a chunk has been given the
/// initial values, and is dropped.
void SpriteStore::vacate_seat(Location at) {
    Chunk& chunk = chunks_[at.chunk()];
    std::vector<CrowdRows::Lane>& lanes = crowds_[chunk.crowd].lanes;
    const auto lane = std::ranges::find(lanes, chunk.bucket, &CrowdRows::Lane::bucket);
    if (++chunk.gaps == chunk.count) {
        lane->chunks[seat_of(chunk, 0).index / chunk_rows] = no_chunk;
        --buckets_[chunk.bucket].crowd_chunks;
        free_chunk(at.chunk());
    } else if (at.row() + 1 == chunk.count) {
        --chunk.gaps;
        --chunk.count;
    }
    if (--lane->members == 0) {
        lanes.erase(lane);
    }
}

Location SpriteStore::reseat(Location at, std::size_t index) {
    const Chunk& chunk = chunks_[at.chunk()];
    return move_row(at, take_seat(chunk.bucket, {chunk.crowd, index}).first, cell(column::sheet, at));
}

void SpriteStore::take_seat_of(Location at, Location leaver) {
    // The leaver's handle is a leap in memory, so it is asked for first and ended last.
    const SpriteId ended = id(leaver);
    handles_.reader().prefetch(ended);
    release_shape(leaver);
    count_out(leaver);
    handles_.move(slot(at), leaver);
    const Flags flags = cell(column::flags, at);
    pool_.move_row(chunks_[at.chunk()], at.row(), chunks_[leaver.chunk()], leaver.row());
    note_flags(leaver.chunk(), flags);
    mark(leaver.chunk(), change::all);
    vacate(at);
    handles_.remove(ended);
}

} // namespace flipsheet
