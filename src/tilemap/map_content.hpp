#pragma once

#include "math/rect.hpp"
#include "sprites/shapes/part.hpp"
#include "tilemap/map_keys.hpp"

#include <flipsheet/tilemap/map_view.hpp>

#include <set>

namespace flipsheet {

/// A stacked tile or a tile object.
struct LooseTile {
    std::size_t number = 0; ///< Among the layer's stacked tiles, or else its objects.
    bool is_object = false;
    Bounds bounds{}; ///< Of any frame that it plays.
};

/// How one layer is shown. Positions are in the map's pixels, with the layer's offset.
struct ShownLayer {
    const MapLayer* data = nullptr;
    MapGrid grid{};
    MapLayerOptions options{};
    int code = 0;
    int scene_layer = 0;
    float reach = 0;               ///< How far beyond its cell's box any of its tiles is drawn.
    std::set<const Clip*> clips{}; ///< Those that its tiles play.

    std::vector<LooseTile> loose{};          ///< In the order of drawing.
    std::vector<std::size_t> loose_by_top{}; ///< Their places, from the top down.
    float tallest_loose = 0;
    std::size_t first_object = 0;           ///< The loose tiles from this one on are objects.
    NameCodes object_codes{};               ///< Of their ids.
    CellGrid<std::uint8_t> stacked_cells{}; ///< 1 where there is a stacked tile.
    std::optional<Bounds> loose_bounds{};
    std::map<std::uint64_t, std::vector<std::size_t>> loose_by_strip{}; ///< The stacked tiles of a y-sorted layer.

    /// The places among `loose` of a strip's stacked tiles.
    [[nodiscard]] std::span<const std::size_t> stacked_in(Point strip) const {
        const auto found = loose_by_strip.find(edit_place(strip));
        return found != loose_by_strip.end() ? found->second : std::span<const std::size_t>();
    }
};

/// A map, with what showing it needs worked out once. Nothing in it changes.
class MapContent {
public:
    /// Throws `Error` as `MapView` does.
    MapContent(TileMap tile_map, MapViewOptions view_options);
    MapContent(const MapContent&) = delete;
    MapContent& operator=(const MapContent&) = delete;

    const TileMap map;
    const MapViewOptions options;

    [[nodiscard]] std::span<const ShownLayer> layers() const noexcept { return layers_; }
    /// No tile of any layer is drawn further beyond its cell's box.
    [[nodiscard]] float reach() const noexcept { return reach_; }

    /// Null unless the map has that piece, or could have it.
    [[nodiscard]] const ShownLayer* layer_of(const MapKey& key) const;
    /// The place among the layer's loose tiles of an object's piece.
    [[nodiscard]] static std::optional<std::size_t> place_of(const ShownLayer& layer, const MapKey& object);
    /// The point of the map at which the sprite of a piece stands, and by which it sorts.
    [[nodiscard]] static Vec2 anchor_of(const ShownLayer& layer, const MapKey& key);

    /// A tile as it is kept among the edits.
    [[nodiscard]] std::uint32_t encode(Tile tile) const;
    /// The tile of an edit. It is empty if the sheet no longer has its frame.
    /// Nothing if this version of the map lacks the frame. The cell then shows the map's own tile.
    [[nodiscard]] std::optional<Tile> decode(std::uint32_t edit) const;

    [[nodiscard]] bool has_clips() const noexcept { return has_clips_; }
    /// Null unless the tile is animated.
    [[nodiscard]] const Clip* clip_of(Tile tile) const noexcept {
        return tile && tile.frame() < std::ssize(clips_) ? clips_[tile.frame()] : nullptr;
    }
    /// What a tile shows at a time of the shared clock.
    [[nodiscard]] Tile shown(Tile tile, Time time) const noexcept;
    /// The part that draws a tile, from the top left of its cell's box. Nothing if the sheet lacks its frame.
    [[nodiscard]] std::optional<Part> cell_part(const ShownLayer& layer, Tile tile) const;
    /// The part that draws a loose tile, which shows `tile`.
    [[nodiscard]] std::optional<Part> loose_part(const ShownLayer& layer, const LooseTile& loose, Tile tile) const;
    [[nodiscard]] static Tile tile_of(const ShownLayer& layer, const LooseTile& loose);
    [[nodiscard]] Bounds bounds_of(const Part& part) const;
    /// How far beyond its cell's box a tile is drawn, in any frame that it plays.
    [[nodiscard]] float reach_of(const ShownLayer& layer, Tile tile) const;

private:
    void find_clips();
    void place_layers();
    void measure_cells(ShownLayer& layer) const;
    void index_loose_tiles(ShownLayer& layer) const;
    void measure_frames();
    template <class PartOf> std::optional<Bounds> bounds_of_frames(Tile tile, PartOf part_of) const;

    std::vector<ShownLayer> layers_;
    std::vector<const Clip*> clips_; ///< By frame.
    bool has_clips_ = false;
    NameCodes layer_codes_;
    NameCodes frame_codes_;
    float reach_ = 0;
};

Color with_opacity(Color tint, float opacity) noexcept;

constexpr Bounds around_both(const std::optional<Bounds>& a, const Bounds& b) noexcept {
    return a ? around_both(*a, b) : b;
}

} // namespace flipsheet
