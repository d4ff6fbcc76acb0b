#pragma once

#include "tilemap/map_source.hpp"

namespace flipsheet {

/// Spawns, finds and edits the sprites that show one map. All that changes is kept in them, and so in snapshots.
class MapSprites {
public:
    MapSprites(Scene& scene, SheetId sheet, const MapSource& source);

    /// Replaces them all, keeping the changed tiles. Those of a layer that the map lacks wait for its return.
    void rebuild() const;
    /// Null if the layer has no sprite.
    [[nodiscard]] const SourcedParts* find_layer(std::size_t layer) const;
    /// Those of all layers, in order of their index.
    [[nodiscard]] std::vector<std::pair<SpriteId, MapKey>> list() const;
    /// Changes a cell. With nothing, it is the map's own again.
    void change(std::size_t layer, Point cell, std::optional<Tile> tile) const;

    [[nodiscard]] Vec2 to_world(Vec2 map_position) const noexcept;

private:
    [[nodiscard]] const SourcedParts* parts_of(SpriteId id) const;
    void spawn_layer(std::size_t layer, MapEdits edits) const;
    void spawn_sorted(std::size_t layer, const MapEdits& edits) const;
    SpriteId spawn(const ShownLayer& layer, const MapKey& key) const;
    void spawn_strip(std::size_t layer, Point strip) const;
    void note_edit(const ShownLayer& layer, SourcedParts& parts, Point cell, Tile tile, bool is_first) const;
    [[nodiscard]] static bool has_strip(const ShownLayer& layer, const MapEdits& edits, Point strip);

    Scene& scene_;
    SpriteStore& store_;
    SheetId sheet_;
    const MapSource& source_;
    const MapContent& content_;
};

} // namespace flipsheet
