#include "apps/cli/json_layout.hpp"
#include "apps/cli/maps_and_fonts.hpp"
#include "core/concat.hpp"

#include <iostream>

namespace flipsheet::tool {
namespace {

Json point_json(Vec2 point) { return {json_float(point.x), json_float(point.y)}; }
Json range_json(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

Json properties_json(const MapProperties& properties);

Json property_json(const MapProperty& property) {
    const auto of_value = [&]<class Value>(const Value& value) -> Json {
        if constexpr (std::is_same_v<Value, std::monostate>) {
            return property.members.empty() ? Json() : properties_json(property.members);
        } else if constexpr (std::is_same_v<Value, Color>) {
            return {value.r, value.g, value.b, value.a};
        } else if constexpr (std::is_same_v<Value, double>) {
            return json_number(value);
        } else {
            return value;
        }
    };
    return std::visit(of_value, property.value);
}

Json properties_json(const MapProperties& properties) {
    const bool is_list = !properties.empty() && properties[0].name.empty();
    Json all = is_list ? Json::array() : Json::object();
    for (const MapProperty& property : properties) {
        (is_list ? all.emplace_back() : all[property.name]) = property_json(property);
    }
    return all;
}

Json object_json(const MapObject& object) {
    constexpr std::array shapes{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};
    return {{"id", object.id},
            {"name", object.name},
            {"type", object.type},
            {"shape", shapes[static_cast<std::size_t>(object.shape)]},
            {"position", point_json(object.position)},
            {"size", point_json(object.size)},
            {"properties", properties_json(object.properties)}};
}

template <class Value> std::size_t cells_set(const CellGrid<Value>& cells) {
    std::size_t count = 0;
    for (const Point start : cells.blocks()) {
        count += static_cast<std::size_t>(
            std::ranges::count_if(*cells.block(start), [](Value value) { return value != Value{}; }));
    }
    return count;
}

Json layer_json(const MapLayer& layer) {
    Json objects = Json::array();
    for (const MapObject& object : layer.objects) {
        objects.push_back(object_json(object));
    }
    return {{"name", layer.group.empty() ? layer.name : concat(layer.group, "/", layer.name)},
            {"visible", layer.visible},
            {"opacity", json_float(layer.opacity)},
            {"offset", point_json(layer.offset)},
            {"parallax", point_json(layer.parallax)},
            {"tiles", cells_set(layer.tiles) + layer.stacked.size()},
            {"values", cells_set(layer.values)},
            {"image", layer.image.has_value()},
            {"properties", properties_json(layer.properties)},
            {"objects", std::move(objects)}};
}

Json map_json(const TileMap& map) {
    constexpr std::array orientations{"orthogonal", "isometric", "staggered", "hexagonal"};
    Json all{{"format", map.sheet.info.format},
             {"orientation", orientations[static_cast<std::size_t>(map.grid.orientation)]},
             {"cell", {map.grid.cell.width, map.grid.cell.height}},
             {"cells", range_json(map.cells)},
             {"area", range_json(map.area)},
             {"properties", properties_json(map.properties)},
             {"levels", Json::array()},
             {"tilesets", Json::array()},
             {"animated_tiles", map.sheet.clips().size()},
             {"layers", Json::array()},
             {"warnings", map.sheet.info.warnings}};
    for (const MapLevel& level : map.levels) {
        all["levels"].push_back({{"name", level.world.empty() ? level.name : concat(level.world, "/", level.name)},
                                 {"area", range_json(level.area)},
                                 {"read", &level == &map.levels[map.level]}});
    }
    for (const Tileset& tileset : map.tilesets) {
        all["tilesets"].push_back(
            {{"name", tileset.name}, {"first_frame", tileset.first_frame}, {"tiles", tileset.frame_count}});
    }
    for (const MapLayer& layer : map.layers) {
        all["layers"].push_back(layer_json(layer));
    }
    return all;
}

Json world_json(const MapWorld& world) {
    Json all{{"format", world.sheet.info.format}, {"levels", Json::array()}, {"warnings", world.sheet.info.warnings}};
    for (const auto& [place, neighbours, own] : world.levels) {
        all["levels"].push_back(
            {{"name", place.name}, {"file", place.id}, {"area", range_json(place.area)}, {"neighbours", neighbours}});
    }
    return all;
}

Json font_json(const FontSheet& loaded) {
    const auto& [sheet, font] = loaded;
    Json all{{"format", sheet.info.format},
             {"line_height", json_float(font.line_height)},
             {"baseline", json_float(font.baseline)},
             {"kerning_pairs", font.kerning_count()},
             {"glyphs", Json::array()},
             {"warnings", sheet.info.warnings}};
    for (const char32_t character : font.characters()) {
        const Glyph& glyph = *font.find(character);
        all["glyphs"].push_back({{"character", std::uint32_t{character}},
                                 {"frame", glyph.frame},
                                 {"offset", point_json(glyph.offset)},
                                 {"advance", json_float(glyph.advance)}});
    }
    return all;
}

std::string plain(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string layer_summary(const Json& layer) {
    std::string text;
    const auto add = [&](bool holds, const std::string& words) {
        text += holds ? concat(text.empty() ? "" : ", ", words) : "";
    };
    const auto add_count = [&](std::size_t count, std::string_view noun) {
        add(count > 0, concat(count, " ", noun, count == 1 ? "" : "s"));
    };
    add(layer["image"].get<bool>(), "an image");
    add_count(layer["tiles"].get<std::size_t>(), "tile");
    add_count(layer["values"].get<std::size_t>(), "IntGrid value");
    add_count(layer["objects"].size(), "object");
    add(text.empty(), "empty");
    add(!layer["visible"].get<bool>(), "hidden");
    return text;
}

void print_map(const Json& map) {
    std::cout << "orientation: " << plain(map["orientation"]) << "\ncells: " << map["cells"][2] << 'x'
              << map["cells"][3] << ", of " << map["cell"][0] << 'x' << map["cell"][1] << "\npixels: " << map["area"][2]
              << 'x' << map["area"][3] << '\n';
    if (!map["levels"].empty()) {
        std::cout << "levels: " << map["levels"].size() << '\n';
    }
    for (const Json& level : map["levels"]) {
        std::cout << "  " << plain(level["name"]) << (level["read"].get<bool>() ? " (described here)" : "") << '\n';
    }
    std::cout << "tilesets: " << map["tilesets"].size() << '\n';
    for (const Json& tileset : map["tilesets"]) {
        std::cout << "  " << plain(tileset["name"]) << ": " << tileset["tiles"]
                  << (tileset["tiles"] == 1 ? " tile\n" : " tiles\n");
    }
    std::cout << "animated tiles: " << map["animated_tiles"] << "\nlayers: " << map["layers"].size() << '\n';
    for (const Json& layer : map["layers"]) {
        std::cout << "  " << plain(layer["name"]) << ": " << layer_summary(layer) << '\n';
    }
}

} // namespace

bool describe_map_or_font(const Arguments& arguments) {
    const InputKind kind = kind_of_input(arguments);
    if (kind == InputKind::sheet) {
        return false;
    }
    const Json all = kind == InputKind::map     ? map_json(load_input_map(arguments))
                     : kind == InputKind::world ? world_json(load_input_world(arguments))
                                                : font_json(load_given_font(arguments, arguments.inputs.front()));
    if (arguments.has("json")) {
        std::cout << lay_out_json(
            all, {"/levels", "/tilesets", "/layers", "/layers/*", "/layers/*/objects", "/glyphs", "/warnings"});
        return true;
    }
    std::cout << "format: " << plain(all["format"]) << '\n';
    if (kind == InputKind::map) {
        print_map(all);
    } else if (kind == InputKind::world) {
        std::cout << "maps: " << all["levels"].size() << '\n';
        for (const Json& level : all["levels"]) {
            const Json& area = level["area"];
            std::cout << "  " << plain(level["file"]) << ": " << area[2] << 'x' << area[3] << " at (" << area[0] << ", "
                      << area[1] << ")\n";
        }
    } else {
        std::cout << "line height: " << all["line_height"] << "\nbaseline: " << all["baseline"]
                  << "\ncharacters: " << all["glyphs"].size() << "\nkerning pairs: " << all["kerning_pairs"] << '\n';
    }
    for (const Json& warning : all["warnings"]) {
        std::cout << "warning: " << plain(warning) << '\n';
    }
    return true;
}

} // namespace flipsheet::tool
