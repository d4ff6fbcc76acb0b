#include "scene/ownership.hpp"
#include "scene/scene_state.hpp"
#include "sprites/parts/edit_parts.hpp"
#include "tilemap/map_sprites.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

void show_source(Scene& scene, SheetId sheet, const std::shared_ptr<const MapSource>& source) {
    set_part_source(SceneAccess::state(scene).sprites.store(), static_cast<SheetIndex>(sheet.index), source);
    MapSprites(scene, sheet, *source).rebuild();
}

} // namespace

MapView::MapView(Scene& scene, TileMap map, const MapViewOptions& options) : scene_(&scene) {
    const auto made = std::make_shared<const MapSource>(SceneAccess::state(scene), std::move(map), options);
    sheet_ = scene.add_sheet(made->content.map.sheet);
    show_source(scene, sheet_, made);
}

const MapSource* MapView::source() const noexcept {
    const SheetTable& sheets = SceneAccess::state(*scene_).sprites.store().sheets();
    return scene_->contains(sheet_)
               ? dynamic_cast<const MapSource*>(sheets[static_cast<SheetIndex>(sheet_.index)].source.get())
               : nullptr;
}

void MapView::tell(std::string_view call, const std::string& mistake) const {
    if (Diagnostics* diagnostics = SceneAccess::diagnostics(*scene_)) {
        diagnostics->tell(concat("MapView::", call), mistake);
    }
}

std::optional<std::size_t> MapView::find(std::string_view layer, std::string_view call) const {
    const MapSource* own = source();
    if (const MapLayer* found = own != nullptr ? own->content.map.find_layer(layer) : nullptr) {
        return static_cast<std::size_t>(found - own->content.map.layers.data());
    }
    tell(call, own != nullptr ? concat("the map has no layer '", layer, "'") : "the map was removed from the scene");
    return std::nullopt;
}

const TileMap& MapView::data() const {
    if (source() == nullptr) {
        throw Error(ErrorCode::invalid_argument, "the map was removed from the scene");
    }
    return source()->content.map;
}

Tile MapView::tile(std::string_view layer, Point cell) const {
    const std::optional<std::size_t> place = find(layer, "tile");
    if (!place) {
        return {};
    }
    const MapSource& own = *source();
    if (const SourcedParts* parts = MapSprites(*scene_, sheet_, own).find_layer(*place)) {
        if (const auto edit = parts->edits.find(edit_place(cell)); edit != parts->edits.end()) {
            return own.content.decode(edit->second);
        }
    }
    return own.content.map.layers[*place].tiles.at(cell);
}

bool MapView::set_tile(std::string_view layer, Point cell, Tile tile) {
    const std::optional<std::size_t> place = find(layer, "set_tile");
    if (!place) {
        return false;
    }
    if (!is_within_map_reach(cell) || tile.frame() >= data().sheet.frame_count()) {
        tell("set_tile", is_within_map_reach(cell) ? concat("the map's sheet has no frame ", tile.frame())
                                                   : concat("a cell must be within ", map_reach, " of (0, 0)"));
        return false;
    }
    MapSprites(*scene_, sheet_, *source()).change(*place, cell, tile);
    return true;
}

void MapView::reset_tile(std::string_view layer, Point cell) {
    if (const std::optional<std::size_t> place = find(layer, "reset_tile"); place && is_within_map_reach(cell)) {
        MapSprites(*scene_, sheet_, *source()).change(*place, cell, std::nullopt);
    }
}

Vec2 MapView::to_world(Vec2 map_position) const noexcept {
    return source() != nullptr ? MapSprites(*scene_, sheet_, *source()).to_world(map_position) : Vec2{};
}

Point MapView::cell_at(std::string_view layer, Vec2 world) const {
    const std::optional<std::size_t> place = find(layer, "cell_at");
    if (!place) {
        return {};
    }
    const MapContent& content = source()->content;
    const Vec2 from_origin = world - content.options.position;
    const bool y_is_up = SceneAccess::state(*scene_).sprites.store().y_axis() == YAxis::up;
    return content.layers()[*place].grid.cell_at({from_origin.x, y_is_up ? -from_origin.y : from_origin.y});
}

Vec2 MapView::cell_center(std::string_view layer, Point cell) const {
    const std::optional<std::size_t> place = find(layer, "cell_center");
    return place ? to_world(source()->content.layers()[*place].grid.center(cell)) : Vec2{};
}

std::optional<int> MapView::scene_layer(std::string_view layer) const {
    const std::optional<std::size_t> place = find(layer, "scene_layer");
    return place ? std::optional(source()->content.layers()[*place].scene_layer) : std::nullopt;
}

std::vector<SpriteId> MapView::sprites(std::string_view layer) const {
    std::vector<SpriteId> found;
    if (const std::optional<std::size_t> place = find(layer, "sprites")) {
        const int code = source()->content.layer_codes().code(*place);
        for (const auto& [id, key] : MapSprites(*scene_, sheet_, *source()).list()) {
            found.insert(found.end(), key.layer == code ? 1 : 0, id);
        }
    }
    return found;
}

Unmatched MapView::replace(TileMap map) {
    static_cast<void>(data());
    const auto made =
        std::make_shared<const MapSource>(SceneAccess::state(*scene_), std::move(map), source()->content.options);
    Unmatched unmatched = scene_->replace_sheet(sheet_, made->content.map.sheet);
    show_source(*scene_, sheet_, made);
    return unmatched;
}

void MapView::rebuild() {
    if (const MapSource* own = source()) {
        MapSprites(*scene_, sheet_, *own).rebuild();
    }
}

} // namespace flipsheet
