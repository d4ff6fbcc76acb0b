#pragma once

// What a map keeps in its sprites, and so in snapshots. Layers, objects and frames are there as *codes*, which
// are hashes of their names, so that they keep their meaning in another version of the map.

#include "math/geometry_fields.hpp"

#include <flipsheet/sheet/cell_grid.hpp>
#include <flipsheet/sheet/tile.hpp>

#include <bit>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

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

/// Which *piece* of a map a sprite draws. Every layer has one sprite of the first kind. A y-sorted layer draws its
/// tiles and objects with sprites of the other kinds.
struct MapKey {
    enum Kind : std::uint8_t { whole_layer, strip, object };

    int layer = 0; ///< Its code.
    Kind kind = whole_layer;
    /// For a strip, its run and its line. For an object, x is its code; or, if y is 1, its place among the layer's
    /// loose tiles, as format 1 of snapshots has it.
    Point at{};

    friend bool operator==(const MapKey&, const MapKey&) = default;
    friend bool operator<(const MapKey& a, const MapKey& b) noexcept {
        return std::tie(a.layer, a.kind, a.at.y, a.at.x) < std::tie(b.layer, b.kind, b.at.y, b.at.x);
    }
};

/// The values that a map gives the sprite of a piece. The game may give it others.
struct PieceLook {
    Vec2 position{};
    Color tint = white;
    bool visible = true;
    std::int32_t layer = 0;
    float depth = 0;
};

FLIPSHEET_FIELDS(MapKey, it.layer, it.kind, it.at);
FLIPSHEET_FIELDS(PieceLook, it.position, it.tint, it.visible, it.layer, it.depth);

/// The cells that the game has changed, by `edit_place`, with their tiles as `MapContent::encode` gives them.
using MapEdits = std::map<std::uint64_t, std::uint32_t>;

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
