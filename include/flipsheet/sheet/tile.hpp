#pragma once

#include <cstdint>

namespace flipsheet {

/// How a tile is turned over. These are Tiled's flags.
struct TileFlips {
    bool x = false; ///< Left and right change places.
    bool y = false; ///< Top and bottom change places.
    /// The axes change places, before `x` and `y` apply: with `x`, it is a quarter turn clockwise.
    /// On a hexagonal grid it is instead a turn of 60 degrees clockwise, after `x` and `y`.
    bool diagonal = false;
    bool turn_120 = false; ///< On a hexagonal grid, a further turn of 120 degrees.
    friend constexpr bool operator==(TileFlips, TileFlips) = default;
};

/// What a cell of a map shows, in four bytes: a frame of the map's sheet, and its flips. The default is empty.
class Tile {
public:
    constexpr Tile() noexcept = default;
    /// A tile that shows a frame of the map's sheet. A negative frame gives the empty tile.
    constexpr explicit Tile(int frame, TileFlips flips = {}) noexcept {
        if (static_cast<std::uint32_t>(frame) < frame_mask) {
            bits_ = (static_cast<std::uint32_t>(frame) + 1) | bit(flips.x, 31) | bit(flips.y, 30) |
                    bit(flips.diagonal, 29) | bit(flips.turn_120, 28);
        }
    }

    /// Whether the tile shows anything.
    constexpr explicit operator bool() const noexcept { return bits_ != 0; }
    /// The frame of the map's sheet that the tile shows; -1 if it is empty.
    [[nodiscard]] constexpr int frame() const noexcept { return static_cast<int>(bits_ & frame_mask) - 1; }
    /// How the tile is turned over. All are false if it is empty.
    [[nodiscard]] constexpr TileFlips flips() const noexcept { return {has(31), has(30), has(29), has(28)}; }

    friend constexpr bool operator==(Tile, Tile) = default;

private:
    static constexpr std::uint32_t frame_mask = (1U << 28U) - 1;
    static constexpr std::uint32_t bit(bool set, unsigned place) noexcept { return set ? 1U << place : 0; }
    [[nodiscard]] constexpr bool has(unsigned place) const noexcept { return (bits_ >> place & 1U) != 0; }

    std::uint32_t bits_ = 0;
};

} // namespace flipsheet
