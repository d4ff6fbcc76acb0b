#pragma once

#include "scene/scene_core.hpp"
#include "tilemap/tile_lister.hpp"
#include "tilemap/tile_shape.hpp"

namespace flipsheet {

/// A map in a scene. It belongs to the map's sheet, and looks after the sprites that draw its pieces.
/// All that the game changes is kept in those, and so in snapshots.
class ShownMap final : public SheetContent {
public:
    ShownMap(SceneCore& core, SheetId sheet) noexcept : core_(core), sheet_(sheet), indexed_after_(core.restores) {}

    [[nodiscard]] const MapContent& content() const noexcept { return *content_; }
    [[nodiscard]] TileLister::Memory& lister_memory() noexcept { return lister_memory_; }
    /// The time of the shared clock by which a sprite's tiles are animated.
    [[nodiscard]] Time time_of(Location at) const noexcept {
        return core_.state.shared_time(core_.store().get(column::time_group, at));
    }
    [[nodiscard]] Vec2 to_world(Vec2 map_position) const noexcept {
        return content_->options.position + along_y_axis(map_position);
    }
    [[nodiscard]] Vec2 to_map(Vec2 world) const noexcept { return along_y_axis(world - content_->options.position); }

    /// Shows a version of the map, whose art the sheet has.
    void show(std::unique_ptr<const MapContent> content);
    /// Gives each piece of the map a sprite, and despawns those of pieces that have gone. Sprites keep what the game
    /// has done to them. Changed cells of a layer that the map lacks wait for its return.
    void mend();
    void follow_saved_game(Unmatched& unmatched) override;
    [[nodiscard]] bool frames_interlock() const noexcept override {
        return content_->map.grid.orientation != MapOrientation::orthogonal;
    }
    /// Adds the changed cells that this version of the map cannot show.
    void report_lost_edits(Unmatched& unmatched);

    [[nodiscard]] Tile tile(const ShownLayer& layer, Point cell);
    /// Changes a cell. With nothing, it is the map's own again.
    void change(const ShownLayer& layer, Point cell, std::optional<Tile> tile);
    /// In order of their pieces, with that of the whole layer first.
    [[nodiscard]] std::vector<SpriteId> sprites_of(const ShownLayer& layer);

private:
    [[nodiscard]] Vec2 along_y_axis(Vec2 value) const noexcept {
        return {value.x, core_.store().y_axis() == YAxis::up ? -value.y : value.y};
    }
    std::map<MapKey, SpriteId>& sprites();
    [[nodiscard]] const TileShape* shape_of(SpriteId id) const;
    [[nodiscard]] SpriteId find(const MapKey& key);
    TileShape& edit(SpriteId id) { return core_.sprites().edit_shape<TileShape>(core_.store().find(id)); }

    [[nodiscard]] PieceLook look_of(const ShownLayer& layer, const MapKey& key) const;
    [[nodiscard]] std::uint64_t version() const;
    SpriteId spawn(const ShownLayer& layer, const MapKey& key);
    void give_look(SpriteId id, const PieceLook& look);
    void put_edit(const ShownLayer& layer, Point cell, std::uint32_t edit);
    std::map<int, MapEdits> take_edits();

    SceneCore& core_;
    SheetId sheet_;
    std::unique_ptr<const MapContent> content_;
    TileLister::Memory lister_memory_;
    std::map<MapKey, SpriteId> sprites_; ///< The game may have despawned some.
    std::uint64_t indexed_after_;        ///< How many restores there had been when those were found.
};

} // namespace flipsheet
