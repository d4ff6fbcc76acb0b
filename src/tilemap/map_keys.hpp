#pragma once

// What a map keeps in its sprites' `SourcedParts`, and so in snapshots. Layers and frames are there as *codes*, which
// are hashes of their names, so that they keep their meaning in another version of the map.

#include "sprites/parts/composite.hpp"

#include <flipsheet/sheet/cell_grid.hpp>
#include <flipsheet/sheet/tile.hpp>

#include <bit>
#include <optional>
#include <string_view>

namespace flipsheet {

inline constexpr int map_reach = CellGrid<Tile>::reach;

constexpr bool is_within_map_reach(Point cell) noexcept {
    return std::min(cell.x, cell.y) >= -map_reach && std::max(cell.x, cell.y) < map_reach;
}

/// Neighbouring frames, and the flips of one, differ in its low bits.
inline std::uint32_t tile_hash(Tile tile) noexcept {
    const auto bits = std::bit_cast<std::uint32_t>(tile);
    return bits + (bits >> 28U) * 61;
}

/// Gives each of a list of names a different code, which fits where a `Tile` has its frame.
class NameCodes {
public:
    static constexpr std::uint32_t count = (1U << 28U) - 1;

    void add(std::string_view name) {
        std::uint32_t hash = 2166136261U; // FNV-1a.
        for (const char c : name) {
            hash = (hash ^ static_cast<std::uint8_t>(c)) * 16777619U;
        }
        // Namesakes, and names that collide, are told apart by their order.
        std::uint32_t& tries = tries_[hash];
        int code = 0;
        do {
            code = static_cast<int>((hash + tries++ * 2654435761U) % count);
        } while (!places_.try_emplace(code, codes_.size()).second);
        codes_.push_back(code);
    }
    [[nodiscard]] int code(std::size_t place) const { return codes_[place]; }
    [[nodiscard]] std::optional<std::size_t> place(int code) const {
        const auto found = places_.find(code);
        return found != places_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::vector<int> codes_;
    std::unordered_map<int, std::size_t> places_;
    std::unordered_map<std::uint32_t, std::uint32_t> tries_;
};

/// Every layer has one sprite of the first kind, which holds its changed tiles. A y-sorted layer draws its tiles and
/// objects with sprites of the other kinds.
enum class MapSpriteKind : std::uint8_t { layer, strip, object };

/// The four numbers of `SourcedParts::key`.
struct MapKey {
    MapSpriteKind kind = MapSpriteKind::layer;
    int layer = 0; ///< Its code.
    /// For a layer, the least and the greatest x of a changed cell. For a strip, its column and its line. For an
    /// object, x is its place among the layer's loose tiles.
    Point at{};
    /// For a layer, how many pixels a changed tile may reach beyond its cell. For a strip, the slot of the layer's
    /// sprite.
    int more = 0;

    [[nodiscard]] static MapKey of(const SourcedParts& parts) noexcept {
        const auto [first, x, y, last] = parts.key;
        return {static_cast<MapSpriteKind>(first >> 28U & 3),
                first & static_cast<int>(NameCodes::count),
                {std::clamp(x, -map_reach, map_reach), std::clamp(y, -2 * map_reach, 2 * map_reach)},
                std::max(last, 0)};
    }
    [[nodiscard]] std::array<std::int32_t, 4> packed() const noexcept {
        return {static_cast<int>(kind) << 28U | layer, at.x, at.y, more};
    }
};

using MapEdits = decltype(SourcedParts::edits);

/// Where a cell is among the edits, which lie row by row.
constexpr std::uint64_t edit_place(Point cell) noexcept {
    constexpr std::uint32_t middle = 1U << 31U;
    return std::uint64_t{static_cast<std::uint32_t>(cell.y) + middle} << 32U |
           (static_cast<std::uint32_t>(cell.x) + middle);
}

constexpr Point edited_cell(std::uint64_t place) noexcept {
    const auto coordinate = [](std::uint64_t bits) {
        return std::clamp(static_cast<std::int32_t>(static_cast<std::uint32_t>(bits) ^ 1U << 31U), -map_reach,
                          map_reach);
    };
    return {coordinate(place), coordinate(place >> 32U)};
}

} // namespace flipsheet
