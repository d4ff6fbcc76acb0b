#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

/// It has that layer.
MapView& map_with(fls_scene& scene, fls_sheet_id sheet, const char* layer) {
    const auto found = scene.maps.find(from_c(sheet));
    if (found == scene.maps.end()) {
        throw Refusal{FLS_ERROR_STALE, "the sheet is not that of a map of this scene"};
    }
    if (found->second.data().find_layer(given(layer, "layer")) == nullptr) {
        throw Refusal{FLS_ERROR_ARGUMENT, std::string("the map has no layer '") + layer + "'"};
    }
    return found->second;
}

fls_property property_of(const MapProperty& property) noexcept {
    fls_property plain{0, "", {}};
    if (const auto* number = std::get_if<double>(&property.value)) {
        plain.number = *number;
    } else if (const auto* truth = std::get_if<bool>(&property.value)) {
        plain.number = *truth ? 1 : 0;
    } else if (const auto* text = std::get_if<std::string>(&property.value)) {
        plain.text = text->c_str();
    } else if (const auto* color = std::get_if<Color>(&property.value)) {
        plain.color = {color->r, color->g, color->b, color->a};
    }
    return plain;
}

} // namespace

fls_map_desc fls_default_map_desc() { return {nullptr, nullptr, {0, 0}, MapViewOptions{}.first_layer, 0, 0}; }

fls_result fls_scene_load_map(fls_scene* scene, const char* path, const fls_map_desc* desc, fls_sheet_id* map) {
    return attempt(scene, __func__, [&](Scene&) {
        given(map, "map");
        const fls_map_desc how = desc != nullptr ? *desc : fls_default_map_desc();
        MapViewOptions options{.first_layer = how.first_layer, .position = from_c(how.position), .group = how.group};
        if (how.sorted_layer != nullptr) {
            options.layers.push_back({.name = how.sorted_layer, .layer = how.sorted_scene_layer, .y_sorted = true});
        }
        const MapView view = scene->assets.load_map(path_of(path), options, how.level != nullptr ? how.level : "");
        scene->maps.insert_or_assign(view.sheet(), view);
        *map = to_c<fls_sheet_id>(view.sheet());
    });
}

int32_t fls_scene_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or(-1, scene, __func__, [&](Scene&) {
        return map_with(*scene, map, layer).tile(layer, {cell.x, cell.y}).frame();
    });
}

fls_result fls_scene_set_tile(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell, int32_t frame,
                              bool flip_x, bool flip_y) {
    return attempt(scene, __func__, [&](Scene&) {
        succeeded(scene->status,
                  map_with(*scene, map, layer).set_tile(layer, {cell.x, cell.y}, Tile(frame, {flip_x, flip_y})));
    });
}

const char* fls_scene_tile_type(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or<const char*>("", scene, __func__, [&](Scene&) {
        const MapView& view = map_with(*scene, map, layer);
        return view.data().info(view.tile(layer, {cell.x, cell.y})).type.c_str();
    });
}

int32_t fls_scene_cell_value(fls_scene* scene, fls_sheet_id map, const char* layer, fls_cell cell) {
    return value_or(0, scene, __func__, [&](Scene&) {
        return map_with(*scene, map, layer).data().find_layer(layer)->values.at({cell.x, cell.y});
    });
}

fls_cell fls_scene_cell_at(fls_scene* scene, fls_sheet_id map, const char* layer, fls_vec2 point) {
    return value_or(fls_cell{}, scene, __func__, [&](Scene&) {
        const Point cell = map_with(*scene, map, layer).cell_at(layer, checked(point));
        return fls_cell{cell.x, cell.y};
    });
}

size_t fls_scene_map_objects(fls_scene* scene, fls_sheet_id map, const char* layer, fls_map_object* objects,
                             size_t capacity) {
    return value_or(std::size_t{0}, scene, __func__, [&](Scene&) {
        const MapView& view = map_with(*scene, map, layer);
        const MapLayer& found = *view.data().find_layer(layer);
        return write_all(std::span(found.objects), objects, capacity, [&](const MapObject& object) {
            return fls_map_object{
                object.name.c_str(), object.type.c_str(), to_c(view.to_world(object.position + found.offset)),
                to_c(object.size),   to_c(object.pivot),  object.rotation,
                object.tile.frame()};
        });
    });
}

bool fls_scene_object_property(fls_scene* scene, fls_sheet_id map, const char* layer, size_t object, const char* name,
                               fls_property* property) {
    return value_or(false, scene, __func__, [&](Scene&) {
        const std::vector<MapObject>& objects = map_with(*scene, map, layer).data().find_layer(layer)->objects;
        expect(object < objects.size(), "the layer has no such object");
        const MapProperty* found = find_property(objects[object].properties, given(name, "name"));
        *given(property, "property") = found != nullptr ? property_of(*found) : property_of({});
        return found != nullptr;
    });
}
