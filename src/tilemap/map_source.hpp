#pragma once

#include "tilemap/map_content.hpp"

namespace flipsheet {

struct SceneState;

/// Lists the tiles that each of a map's sprites draws. It belongs to the map's sheet.
class MapSource final : public PartSource {
public:
    /// The scene's state outlives it.
    MapSource(const SceneState& state, TileMap map, MapViewOptions options)
        : content(std::move(map), std::move(options)), layer_sprites(content.layers().size()), state_(state) {}

    const MapContent content;
    /// Where each layer's sprite was last found. A restore may have changed that, so it is checked before each use.
    mutable std::vector<SpriteId> layer_sprites;

    [[nodiscard]] Bounds bounds(const SourcedParts& which) const override;
    void list(const SpriteStore& store, Location at, const SourcedParts& which, const Bounds& area,
              std::vector<Part>& parts) const override;

    /// The point of the map at which a sprite stands.
    [[nodiscard]] Vec2 anchor(const ShownLayer& layer, const MapKey& key) const;

private:
    class Lister;
    /// How a tile is drawn during one call of `list`.
    struct Look {
        std::uint64_t call = 0;
        Tile tile{};
        std::optional<Part> part{};
        Bounds bounds{};
    };

    [[nodiscard]] const ShownLayer* layer_of(const MapKey& key) const;
    [[nodiscard]] std::optional<Bounds> layer_bounds(const ShownLayer& layer, const SourcedParts& which) const;

    const SceneState& state_;
    // Working memory. A scene is used by one thread at a time.
    mutable std::vector<Look> looks_ = std::vector<Look>(1024);
    mutable std::uint64_t calls_ = 0;
    mutable std::vector<Point> cells_;
    mutable std::vector<std::size_t> loose_;
};

} // namespace flipsheet
