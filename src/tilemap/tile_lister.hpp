#pragma once

#include "tilemap/map_content.hpp"

namespace flipsheet {

/// Where a layer's image is drawn, with its repeats; nothing if it has none that can be.
std::optional<Bounds> image_bounds(const TileMap& map, const MapLayer& layer);

/// Lists the parts of one piece of a map that reach into an area. It works in the map's pixels.
class TileLister {
public:
    /// What one map keeps from one listing to the next, only to save time.
    struct Memory {
        /// How a tile is drawn during one listing.
        struct Look {
            std::uint64_t call = 0;
            Tile tile{};
            std::optional<Part> part{};
            Bounds bounds{};
        };
        std::vector<Look> looks{}; ///< By hash. Their number is a power of two.
        std::uint64_t calls = 0;
        std::vector<Point> cells{};
        std::vector<std::size_t> loose{};
    };

    /// `area` and the parts are measured from `anchor`. `time` is that of the shared clock.
    TileLister(const MapContent& content, Memory& memory, const ShownLayer& layer, const MapEdits& edits, Vec2 anchor,
               const Bounds& area, Time time, std::vector<Part>& parts)
        : content_(content), memory_(memory), layer_(layer), edits_(edits), next_edit_(edits.begin()), anchor_(anchor),
          area_(shifted(area, anchor)), time_(time), parts_(parts) {
        ++memory.calls;
        memory.looks.resize(std::min<std::size_t>(std::bit_ceil(2U * content.map.sheet.frame_count()), 1024));
    }

    void add_image();
    /// `used` holds all the cells that have tiles, which are drawn up to `reach` beyond their boxes.
    void add_cells(const Rect& used, float reach);
    void add_strip(Point strip);
    void add_all_loose();
    void add_loose(std::size_t place);

private:
    using Block = CellGrid<Tile>::Block;

    void find_stored_cells(const Rect& range) const;
    Tile tile_at(Point cell);
    void add_cell(Point cell);

    const MapContent& content_;
    Memory& memory_;
    const ShownLayer& layer_;
    const MapEdits& edits_;
    MapEdits::const_iterator next_edit_; ///< The first that is not before `last_place_`.
    std::uint64_t last_place_ = 0;
    std::optional<Point> block_start_;
    const Block* block_ = nullptr;
    Vec2 anchor_;
    Bounds area_;
    Time time_;
    std::vector<Part>& parts_;
};

} // namespace flipsheet
