#include "import/maps/tiled.hpp"
#include "import/parse/xml.hpp"

#include <cmath>
#include <numbers>

namespace flipsheet::formats::tiled {
namespace {

std::vector<Vec2> read_points(const MapDocument& in, const Value& line) {
    std::vector<Vec2> points;
    if (!in.is_xml) {
        for (const Value point : line) {
            points.emplace_back(map_length(point["x"]), map_length(point["y"]));
        }
        return points;
    }
    for (std::string_view text = trim(line["points"].string_or("")); !text.empty();) {
        const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = parse_number(pair.substr(0, comma));
        const std::optional<double> y = parse_number(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y || std::max(std::abs(*x), std::abs(*y)) > -any_sign) {
            line.fail(concat(cite(pair), " is not a point such as 4,-2"));
        }
        points.emplace_back(*x, *y);
        text = trim(text.substr(pair.size()));
    }
    return points;
}

} // namespace

void read_shape(const MapDocument& in, const Value& value, MapObject& object) {
    object.id = value["id"] ? std::to_string(value["id"].integer()) : "";
    object.name = std::string(value["name"].string_or(object.name));
    if (std::string type = class_of(value); !type.empty()) {
        object.type = std::move(type);
    }
    object.position = {map_length(value["x"]), map_length(value["y"])};
    object.size = {map_length(value["width"], object.size.x), map_length(value["height"], object.size.y)};
    if (value["rotation"]) {
        object.rotation = static_cast<float>(map_length(value["rotation"]) * std::numbers::pi / 180);
    }
    object.visible = value["visible"].boolean_or(object.visible);
    object.opacity = value["opacity"] ? map_opacity(value["opacity"]) : object.opacity;

    for (const auto& [key, shape] : {std::pair{"ellipse", ObjectShape::ellipse},
                                     {"capsule", ObjectShape::capsule},
                                     {"point", ObjectShape::point}}) {
        if (value[key] && (in.is_xml || value[key].boolean())) {
            object.shape = shape;
        }
    }
    for (const auto& [key, shape] : {std::pair{"polygon", ObjectShape::polygon}, {"polyline", ObjectShape::polyline}}) {
        if (value[key]) {
            object.shape = shape;
            object.points = read_points(in, value[key]);
        }
    }
    if (const Value text = value["text"]) {
        object.shape = ObjectShape::text;
        object.text = text[in.is_xml ? xml_text : "text"].string_or("");
    }
}

MapObject Objects::read(const MapDocument& in, const Value& value, const GidTable& gids, MapObject object) {
    read_shape(in, value, object);
    if (const std::uint32_t gid = read_gid(value["gid"]); gid != 0) {
        object.shape = ObjectShape::tile;
        object.tile = value.blame([&] { return tilesets_.tile(gids, gid); });
    }
    const MapProperties inherited = std::exchange(object.properties, read_properties(in, value));
    value.blame([&] { maps_.inherit(object.properties, inherited); });
    return object;
}

MapObject Objects::read_template(const MapDocument& in, const Value& named) {
    return maps_.follow(in, named, [&](const MapDocument& file) {
        if (!templates_.contains(&file)) {
            const Value root = root_of(file, "template");
            if (root["object"].kind() != Kind::object) {
                root["object"].must_be("an object");
            }
            templates_.emplace(&file, read(file, root["object"], tilesets_.read_table(file, root), {}));
        }
        const MapObject& object = templates_.at(&file);
        maps_.importer.spend_entries((object.name.size() + object.type.size() + object.text.size()) / 64 +
                                     object.points.size() / 8);
        return object;
    });
}

void Objects::complete_tile_object(MapObject& object) {
    const bool is_isometric = maps_.map.grid.orientation == MapOrientation::isometric;
    object.pivot = tilesets_.object_pivot(object.tile).value_or(Vec2{is_isometric ? 0.5F : 0, 1});
    const Size own = maps_.frame_size(object.tile.frame());
    object.size = {object.size.x != 0 ? object.size.x : static_cast<float>(own.width),
                   object.size.y != 0 ? object.size.y : static_cast<float>(own.height)};
    const TileInfo& info = maps_.map.info(object.tile);
    maps_.importer.spend_entries(info.type.size() / 64);
    object.type = object.type.empty() ? info.type : object.type;
    maps_.inherit(object.properties, info.properties);
}

void project(const MapGrid& grid, MapObject& object) {
    const float half_width = static_cast<float>(grid.cell.width) / 2;
    const auto projected = [&](Vec2 point) {
        return Vec2{(point.x - point.y) * half_width / static_cast<float>(grid.cell.height), (point.x + point.y) / 2};
    };
    object.position = grid.origin + Vec2{half_width, 0} + projected(object.position);
    if (object.shape == ObjectShape::rectangle || object.shape == ObjectShape::ellipse ||
        object.shape == ObjectShape::capsule) {
        object.points = {{0, 0}, {object.size.x, 0}, object.size, {0, object.size.y}};
    }
    std::ranges::transform(object.points, object.points.begin(), projected);
}

std::vector<MapObject> Objects::read_layer(const MapDocument& in, const Value& layer, const GidTable& gids) {
    std::vector<MapObject> objects;
    for (const Value& value : items(in, layer, "objects", "object")) {
        value.blame([&] { maps_.importer.spend_entries(1); });
        MapObject& object = objects.emplace_back(
            read(in, value, gids, value["template"] ? read_template(in, value["template"]) : MapObject{}));
        if (object.tile) {
            value.blame([&] { complete_tile_object(object); });
        }
        if (maps_.map.grid.orientation == MapOrientation::isometric) {
            project(maps_.map.grid, object);
        }
    }
    if (choice(layer["draworder"], {"topdown", "index"}) == 0) {
        std::ranges::stable_sort(objects, {}, [](const MapObject& object) { return object.position.y; });
    }
    return objects;
}

} // namespace flipsheet::formats::tiled
