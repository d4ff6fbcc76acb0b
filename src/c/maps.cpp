#include "c/descriptions.hpp"
#include "c/map_data.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

constexpr const char* no_map = "the sheet is no map";
constexpr const char* no_world = "the sheet is no world";

MapOptions map_options_of(const fls_load_desc* desc) {
    const LoadOptions options = load_options_of(desc);
    return {from_c(complete(desc, fls_init_load_desc).level), options.read, options.limits};
}

MapLayerOptions layer_options_of(const fls_map_layer_desc* desc) {
    const fls_map_layer_desc all = complete(desc, fls_init_map_layer_desc);
    return {from_c(all.name), optional_of(all.layer), all.y_sorted, all.depth, optional_of(all.visible)};
}

MapView& view_of(fls_scene& scene, fls_sheet_id sheet) {
    const auto found = scene.maps.find(from_c(sheet));
    if (found == scene.maps.end()) {
        throw Refusal{FLS_ERROR_STALE, "the sheet is not that of a map of this scene"};
    }
    return found->second;
}

const MapLayer& layer_in(const MapView& view, const char* name) {
    const MapLayer* found = view.data().find_layer(given(name, "layer"));
    if (found == nullptr) {
        std::string cause = std::string("the map has no layer '") + name + "'; it has";
        for (const MapLayer& layer : view.data().layers) {
            cause += " '" + layer.name + "'";
        }
        throw Refusal{FLS_ERROR_ARGUMENT, cause};
    }
    return *found;
}

/// It has that layer.
MapView& view_of(fls_scene& scene, fls_sheet_id sheet, const char* layer) {
    MapView& view = view_of(scene, sheet);
    layer_in(view, layer);
    return view;
}

/// The area, in the map's pixels, that is at an area of the world.
Bounds area_in(const MapView& view, fls_bounds world) {
    const Vec2 origin = view.to_world({0, 0});
    const Vec2 low = checked(world.low) - origin;
    const Vec2 high = checked(world.high) - origin;
    return view.to_world({0, 1 << 24}).y > origin.y ? Bounds{low, high} : Bounds{{low.x, -high.y}, {high.x, -low.y}};
}

fls_level plain_level(const WorldLevel& level) noexcept {
    const MapLevel& place = level.place;
    return {to_c(place.name), to_c(place.id),          to_c(place.world),      to_c(place.area),
            place.depth,      level.neighbours.data(), level.neighbours.size()};
}

} // namespace

MapViewOptions flipsheet::c::map_view_options_of(const fls_map_desc* desc) {
    const fls_map_desc all = complete(desc, fls_init_map_desc);
    MapViewOptions options{all.first_layer, convert_each(all.layers, all.layer_count, "layers", layer_options_of),
                           from_c(all.position), all.group};
    if (all.sorted_layer != nullptr) {
        options.layers.push_back({.name = all.sorted_layer, .layer = all.sorted_scene_layer, .y_sorted = true});
    }
    return options;
}

void fls_init_map_layer_desc(fls_map_layer_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_map_desc(fls_map_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_map_desc& map) { map.first_layer = MapViewOptions{}.first_layer; });
}

fls_sheet* fls_load_map(const char* path, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] { return load_map(path_of(path), map_options_of(desc)); });
}

fls_sheet* fls_load_map_from_memory(const void* bytes, size_t size, const char* name, const fls_load_desc* desc) {
    return create_loaded(__func__,
                         [&] { return load_map(bytes_of(bytes, size), path_of(name), map_options_of(desc)); });
}

fls_sheet* fls_make_map(const fls_sheet* art, fls_size cell, int32_t orientation, const char* const* layers,
                        size_t count) {
    return create<fls_sheet>(__func__, [&] {
        const auto empty_layer = [](const char* name) { return MapLayer{.name = given(name, "a layer's name")}; };
        const MapGrid cells{from_c(cell),
                            enum_of(orientation, MapOrientation::hexagonal, "there is no such orientation")};
        return Art{TileMap{art_of(art).sheet(), cells, vector_of(span_of(layers, count, "layers"), empty_layer)}};
    });
}

fls_sheet* fls_load_world(const char* path, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] { return load_world(path_of(path), map_options_of(desc)); });
}

size_t fls_sheet_levels(const fls_sheet* sheet, fls_level* levels, size_t capacity) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return write_all(art.as<MapWorld>(no_world).levels, levels, capacity, plain_level);
    });
}

fls_sheet* fls_sheet_level(const fls_sheet* sheet, size_t level) {
    return value_of(sheet, __func__,
                    [&](const Art& art) { return new fls_sheet{{art.as<MapWorld>(no_world).map(level)}}; });
}

fls_vec2 fls_sheet_level_position(const fls_sheet* sheet, size_t level, bool y_up) {
    return value_of(sheet, __func__, [&](const Art& art) {
        return to_c(art.as<MapWorld>(no_world).position(level, y_up ? YAxis::up : YAxis::down));
    });
}

fls_sheet_id fls_scene_add_map(fls_scene* scene, const fls_sheet* art, const fls_map_desc* desc) {
    return value_of(scene, __func__, [&](Scene& own) {
        const MapView view(own, art_of(art).as<TileMap>(no_map), map_view_options_of(desc));
        scene->maps.insert_or_assign(view.sheet(), view);
        return to_c(succeeded(view.sheet()));
    });
}

fls_result fls_scene_replace_map(fls_scene* scene, fls_sheet_id map, const fls_sheet* art) {
    return attempt(scene, __func__, [&](Scene&) {
        warn(view_of(*scene, map).replace(art_of(art).as<TileMap>(no_map)).text());
        forgive_misuse();
    });
}

fls_result fls_scene_rebuild_map(fls_scene* scene, fls_sheet_id map) {
    return attempt(scene, __func__, [&](Scene&) { view_of(*scene, map).rebuild(); });
}

fls_map_info fls_scene_map_info(fls_scene* scene, fls_sheet_id map) {
    return value_of(scene, __func__, [&](Scene&) {
        Kept keep;
        return plain_map_info(view_of(*scene, map).data(), keep);
    });
}

int32_t fls_scene_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or(-1, scene, __func__,
                    [&](Scene&) { return view_of(*scene, map, layer).tile(layer, from_c(cell)).frame(); });
}

fls_tile fls_scene_tile_with(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or(fls_tile{-1, false, false, false, false}, scene, __func__, [&](Scene&) {
        const Tile tile = view_of(*scene, map, layer).tile(layer, from_c(cell));
        const TileFlips flips = tile.flips();
        return fls_tile{tile.frame(), flips.x, flips.y, flips.diagonal, flips.turn_120};
    });
}

fls_result fls_scene_set_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell, int32_t frame,
                              bool flip_x, bool flip_y) {
    return fls_scene_set_tile_with(scene, map, layer, cell, {frame, flip_x, flip_y, false, false});
}

fls_result fls_scene_set_tile_with(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell,
                                   fls_tile tile) {
    return attempt(scene, __func__, [&](Scene&) {
        const Tile own(tile.frame, {tile.flip_x, tile.flip_y, tile.diagonal, tile.turn_120});
        succeeded(view_of(*scene, map, layer).set_tile(layer, from_c(cell), own));
    });
}

fls_result fls_scene_reset_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return attempt(scene, __func__, [&](Scene&) { view_of(*scene, map, layer).reset_tile(layer, from_c(cell)); });
}

const char* fls_scene_tile_type(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or<const char*>("", scene, __func__, [&](Scene&) {
        const MapView& view = view_of(*scene, map, layer);
        return to_c(view.data().info(view.tile(layer, from_c(cell))).type);
    });
}

fls_tile_info fls_scene_tile_info(fls_scene* scene, fls_sheet_id map, int32_t frame) {
    return value_of(scene, __func__, [&](Scene&) {
        Kept keep;
        return plain_tile_info(view_of(*scene, map).data(), frame, keep);
    });
}

int32_t fls_scene_cell_value(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_of(scene, __func__,
                    [&](Scene&) { return layer_in(view_of(*scene, map), layer).values.at(from_c(cell)); });
}

fls_cell fls_scene_cell_at(fls_scene* scene, fls_sheet_id map, const char* layer, fls_vec2 point) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(view_of(*scene, map, layer).cell_at(layer, checked(point))); });
}

fls_vec2 fls_scene_cell_center(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(view_of(*scene, map, layer).cell_center(layer, from_c(cell))); });
}

size_t fls_scene_cells_in(fls_scene* scene, fls_sheet_id map, const char* layer, fls_bounds area, fls_cell* cells,
                          size_t capacity) {
    return value_of(scene, __func__, [&](Scene&) {
        const MapView& view = view_of(*scene, map);
        const MapGrid grid = view.data().grid_of(layer_in(view, layer));
        const Bounds whole = view.data().grid.bounds(view.data().cells);
        return write_all(grid.cells_in(area_in(view, area), grid.range(whole)), cells, capacity);
    });
}

fls_vec2 fls_scene_map_to_world(fls_scene* scene, fls_sheet_id map, fls_vec2 position) {
    return value_of(scene, __func__, [&](Scene&) { return to_c(view_of(*scene, map).to_world(checked(position))); });
}

bool fls_scene_map_scene_layer(fls_scene* scene, fls_sheet_id map, const char* layer, int32_t* scene_layer) {
    return value_of(scene, __func__, [&](Scene&) {
        return write_optional(view_of(*scene, map, layer).scene_layer(layer), scene_layer);
    });
}

size_t fls_scene_map_sprites(fls_scene* scene, fls_sheet_id map, const char* layer, fls_sprite_id* sprites,
                             size_t capacity) {
    return value_of(scene, __func__,
                    [&](Scene&) { return write_all(view_of(*scene, map, layer).sprites(layer), sprites, capacity); });
}

size_t fls_scene_map_objects(fls_scene* scene, fls_sheet_id map, const char* layer, fls_map_object* objects,
                             size_t capacity) {
    return value_of(scene, __func__, [&](Scene&) {
        const MapView& view = view_of(*scene, map);
        const MapLayer& found = layer_in(view, layer);
        Kept keep;
        return write_all(found.objects, objects, capacity, [&](const MapObject& object) {
            return plain_object(object, view.to_world(found, object), keep);
        });
    });
}

bool fls_scene_object_property(fls_scene* scene, fls_sheet_id map, const char* layer, size_t object, const char* name,
                               fls_property* property) {
    return value_of(scene, __func__, [&](Scene&) {
        const std::vector<MapObject>& objects = layer_in(view_of(*scene, map), layer).objects;
        expect(object < objects.size(), "the layer has no such object");
        Kept keep;
        const std::span all = plain_properties(objects[object].properties, keep);
        const auto found = std::ranges::find(all, std::string_view(given(name, "name")), &fls_property::name);
        *given(property, "property") = found != all.end() ? *found : fls_property{0, "", {}, 0, "", ""};
        return found != all.end();
    });
}
