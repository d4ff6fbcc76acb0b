#include "tilemap/shown_map.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {

MapView::MapView(Scene& scene, TileMap map, const MapViewOptions& options) : link_(scene.core().link) {
    auto content = std::make_unique<const MapContent>(std::move(map), options);
    sheet_ = scene.add_sheet(content->map.sheet);
    scene.core().surroundings.sheets.set_content(static_cast<SheetIndex>(sheet_.index),
                                                 std::make_shared<ShownMap>(scene.core(), sheet_));
    shown()->show(std::move(content));
}

ShownMap* MapView::shown() const noexcept {
    return link_->scene != nullptr && link_->scene->contains(sheet_)
               ? static_cast<ShownMap*>(
                     link_->core()->surroundings.sheets[static_cast<SheetIndex>(sheet_.index)].content.get())
               : nullptr;
}

void MapView::tell(std::string_view call, const std::string& mistake) const {
    if (SceneCore* core = link_->core()) {
        core->diagnostics.tell(concat("MapView::", call), mistake);
    }
}

const ShownLayer* MapView::find(std::string_view layer, std::string_view call) const {
    const ShownMap* own = shown();
    if (const MapLayer* found = own != nullptr ? own->content().map.find_layer(layer) : nullptr) {
        return &own->content().layers()[static_cast<std::size_t>(found - own->content().map.layers.data())];
    }
    tell(call, own != nullptr ? concat("the map has no layer '", layer, "'") : "the map was removed from the scene");
    return nullptr;
}

const TileMap& MapView::data() const {
    if (shown() == nullptr) {
        throw Error(ErrorCode::invalid_argument, "the map was removed from the scene");
    }
    return shown()->content().map;
}

Tile MapView::tile(std::string_view layer, Point cell) const {
    const ShownLayer* found = find(layer, "tile");
    return found != nullptr && is_within_map_reach(cell) ? shown()->tile(*found, cell) : Tile();
}

bool MapView::set_tile(std::string_view layer, Point cell, Tile tile) {
    const ShownLayer* found = find(layer, "set_tile");
    if (found == nullptr) {
        return false;
    }
    if (!is_within_map_reach(cell) || tile.frame() >= data().sheet.frame_count()) {
        tell("set_tile", is_within_map_reach(cell) ? concat("the map's sheet has no frame ", tile.frame())
                                                   : concat("a cell must be within ", map_reach, " of (0, 0)"));
        return false;
    }
    shown()->change(*found, cell, tile);
    return true;
}

void MapView::reset_tile(std::string_view layer, Point cell) {
    if (const ShownLayer* found = find(layer, "reset_tile"); found != nullptr && is_within_map_reach(cell)) {
        shown()->change(*found, cell, std::nullopt);
    }
}

Vec2 MapView::to_world(Vec2 map_position) const noexcept {
    return shown() != nullptr ? shown()->to_world(map_position) : Vec2{};
}

Point MapView::cell_at(std::string_view layer, Vec2 world) const {
    const ShownLayer* found = find(layer, "cell_at");
    return found != nullptr ? found->grid.cell_at(shown()->to_map(world)) : Point{};
}

Vec2 MapView::cell_center(std::string_view layer, Point cell) const {
    const ShownLayer* found = find(layer, "cell_center");
    return found != nullptr ? to_world(found->grid.center(cell)) : Vec2{};
}

std::optional<int> MapView::scene_layer(std::string_view layer) const {
    const ShownLayer* found = find(layer, "scene_layer");
    return found != nullptr ? std::optional(found->scene_layer) : std::nullopt;
}

std::vector<SpriteId> MapView::sprites(std::string_view layer) const {
    const ShownLayer* found = find(layer, "sprites");
    return found != nullptr ? shown()->sprites_of(*found) : std::vector<SpriteId>();
}

Unmatched MapView::replace(TileMap map) {
    static_cast<void>(data());
    auto content = std::make_unique<const MapContent>(std::move(map), shown()->content().options);
    Unmatched unmatched = link_->scene->replace_sheet(sheet_, content->map.sheet);
    shown()->show(std::move(content));
    shown()->report_lost_edits(unmatched);
    return unmatched;
}

void MapView::rebuild() {
    if (ShownMap* own = shown()) {
        own->mend();
    }
}

} // namespace flipsheet
