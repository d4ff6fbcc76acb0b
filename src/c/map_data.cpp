#include "c/map_data.hpp"

namespace flipsheet::c {
namespace {

static_assert(FLS_OBJECT_SHAPE_TILE == static_cast<int>(ObjectShape::tile) &&
              FLS_MAP_ORIENTATION_HEXAGONAL == static_cast<int>(MapOrientation::hexagonal));

fls_property plain_property(const MapProperty& property, const std::string& name) noexcept {
    fls_property plain{0, "", {}, static_cast<int>(property.value.index()), to_c(name), to_c(property.type)};
    if (const auto* number = std::get_if<double>(&property.value)) {
        plain.number = *number;
    } else if (const auto* truth = std::get_if<bool>(&property.value)) {
        plain.number = *truth ? 1 : 0;
    } else if (const auto* text = std::get_if<std::string>(&property.value)) {
        plain.text = to_c(*text);
    } else if (const auto* color = std::get_if<Color>(&property.value)) {
        plain.color = to_c(*color);
    }
    return plain;
}

void add_properties(const MapProperties& properties, const std::string& prefix, std::vector<fls_property>& all,
                    Kept& keep) {
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const MapProperty& property = properties[i];
        const std::string& name = keep(prefix + (property.name.empty() ? std::to_string(i) : property.name));
        all.push_back(plain_property(property, name));
        add_properties(property.members, name + ".", all, keep);
    }
}

} // namespace

std::span<const fls_property> plain_properties(const MapProperties& properties, Kept& keep) {
    std::vector<fls_property> all;
    add_properties(properties, "", all, keep);
    return keep(std::move(all));
}

fls_map_object plain_object(const MapObject& object, Vec2 position, Kept& keep) {
    const auto& tags = keep(vector_of(object.tags, [](const std::string& tag) { return to_c(tag); }));
    const std::span properties = plain_properties(object.properties, keep);
    return {.name = to_c(object.name),
            .type = to_c(object.type),
            .position = to_c(position),
            .size = to_c(object.size),
            .pivot = to_c(object.pivot),
            .rotation = object.rotation,
            .frame = object.tile.frame(),
            .id = to_c(object.id),
            .text = to_c(object.text),
            .shape = static_cast<int>(object.shape),
            .opacity = object.opacity,
            .visible = object.visible,
            .points = same_bytes<const fls_vec2>(object.points.data()),
            .point_count = object.points.size(),
            .tags = tags.data(),
            .tag_count = tags.size(),
            .properties = properties.data(),
            .property_count = properties.size()};
}

fls_tile_info plain_tile_info(const TileMap& map, int frame, Kept& keep) {
    const TileInfo& info = map.info(Tile(frame));
    const Tileset* tileset = map.find_tileset(frame);
    const auto& shapes =
        keep(vector_of(info.shapes, [&](const MapObject& shape) { return plain_object(shape, shape.position, keep); }));
    const std::span own = plain_properties(info.properties, keep);
    const std::span shared = tileset != nullptr ? plain_properties(tileset->properties, keep) : own.first(0);
    return {.type = to_c(info.type),
            .tileset = tileset != nullptr ? to_c(tileset->name) : "",
            .shapes = shapes.data(),
            .shape_count = shapes.size(),
            .properties = own.data(),
            .property_count = own.size(),
            .tileset_properties = shared.data(),
            .tileset_property_count = shared.size()};
}

fls_map_info plain_map_info(const TileMap& map, Kept& keep) {
    const auto plain_layer = [&](const MapLayer& layer) {
        const std::span properties = plain_properties(layer.properties, keep);
        return fls_map_layer{.name = to_c(layer.name),
                             .group = to_c(layer.group),
                             .type = to_c(layer.type),
                             .cell = to_c(map.grid_of(layer).cell),
                             .offset = to_c(layer.offset),
                             .parallax = to_c(layer.parallax),
                             .visible = layer.visible,
                             .properties = properties.data(),
                             .property_count = properties.size()};
    };
    const auto& layers = keep(vector_of(map.layers, plain_layer));
    const std::span properties = plain_properties(map.properties, keep);
    return {.type = to_c(map.type),
            .orientation = static_cast<int>(map.grid.orientation),
            .cell = to_c(map.grid.cell),
            .cells = to_c(map.cells),
            .area = to_c(map.area),
            .background = to_c(map.background),
            .layers = layers.data(),
            .layer_count = layers.size(),
            .properties = properties.data(),
            .property_count = properties.size()};
}

} // namespace flipsheet::c
