#pragma once

#include "sprites/store/chunk.hpp"

#include <flipsheet/core/name.hpp>

namespace flipsheet {

inline constexpr ChunkIndex no_chunk = ~ChunkIndex{0};

/// One index of a crowd.
struct Seat {
    CrowdIndex crowd = no_crowd;
    std::size_t index = 0;
};

/// Where a crowd's members are. For each bucket that has any, it has a *lane*: chunks of its own, in which each member
/// has the row of its index, and all other rows are gaps. Nearly every crowd has one lane.
struct CrowdRows {
    struct Lane {
        BucketIndex bucket = 0;
        std::size_t members = 0;
        std::vector<ChunkIndex> chunks{}; ///< Where it has no member, `no_chunk`.

        [[nodiscard]] ChunkIndex chunk_of(std::size_t index) const noexcept {
            return index / chunk_rows < chunks.size() ? chunks[index / chunk_rows] : no_chunk;
        }
    };
    static constexpr std::size_t most_lanes = 16;

    NameId name{};
    std::size_t size = 0;          ///< With 0, the whole of this is free for another crowd.
    std::uint64_t sheet_order = 0; ///< That of the sheet with which it is drawn, in a layer that is drawn by sheet.
    std::vector<Lane> lanes{};

    /// Calls `visit(chunk index)` for each. It may not add or remove a member.
    void for_each_chunk(auto visit) const {
        for (const Lane& lane : lanes) {
            for (const ChunkIndex index : lane.chunks) {
                if (index != no_chunk) {
                    visit(index);
                }
            }
        }
    }
};

/// A crowd's chunks come after all others of their bucket, by crowd and then by index.
constexpr std::uint64_t sequence_of(Seat seat) noexcept {
    return std::uint64_t{1} << 63U | std::uint64_t{seat.crowd} << 32U | seat.index / chunk_rows;
}

/// For a row of a crowd's chunk.
inline Seat seat_of(const Chunk& chunk, std::size_t row) noexcept {
    return {chunk.crowd, static_cast<std::uint32_t>(chunk.sequence) * chunk_rows + row};
}

} // namespace flipsheet
