// The levels of an LDtk project.

#include "import/maps/ldtk_tilesets.hpp"
#include "import/maps/map_values.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace ldtk {
namespace {

/// Makes a value of the kind that its field declares. Null stays null.
void apply_type(std::string_view type, const Value& value, MapProperty& property) {
    if (value && (type == "Int" || type == "Float")) {
        property.value = value.number();
    } else if (value && type == "Bool") {
        property.value = value.boolean();
    } else if (const std::optional<Color> color = type == "Color" ? map_color(value) : std::nullopt) {
        property.value = *color;
    }
}

MapProperties read_fields(const Value& owner) {
    MapProperties fields;
    for (const Value field : owner["fieldInstances"]) {
        const Value value = field["__value"];
        MapProperty& property = fields.emplace_back(plain_property(value));
        property.name = field["__identifier"].string();
        property.type = field["__type"].string_or("");
        const std::string_view type = property.type;
        if (type.starts_with("Array<") && type.ends_with('>')) {
            auto member = property.members.begin();
            for (const Value item : value) {
                apply_type(type.substr(6, type.size() - 7), item, *member++);
            }
        } else {
            apply_type(type, value, property);
        }
    }
    return fields;
}

Vec2 read_pair(const Value& list) { return {map_length(list.item(0)), map_length(list.item(1))}; }

/// Puts each tile in its cell if nothing drawn earlier touches that cell, and stacks the rest, which keeps the picture.
class TileStacker {
public:
    TileStacker(MapImporter& maps, MapLayer& layer, const MapGrid& grid) : maps_(maps), layer_(layer), grid_(grid) {}

    /// `position` is that of the tile's top left.
    void add(Vec2 position, int side, Tile tile, float opacity) {
        const Bounds picture{position, position + Vec2{side, side}};
        const Point cell = grid_.cell_at(position);
        const Bounds box = grid_.box(cell);
        const Vec2 offset{picture.low.x - box.low.x, picture.high.y - box.high.y};
        maps_.importer.spend_entries(1);
        if (picture == box && opacity == 1 && !layer_.tiles.at(cell) && covered_.at(cell) == 0) {
            expect_cell(layer_.tiles.block(cell), cell);
            return layer_.tiles.set(cell, tile);
        }
        layer_.stacked.push_back({cell, tile, offset, opacity});
        const Rect range = grid_.range(picture);
        maps_.importer.spend_entries(area_of({range.width, range.height}) / 64);
        for (const Point under : grid_.cells_in(picture, range)) {
            expect_cell(covered_.block(under), under);
            covered_.set(under, 1);
        }
    }

private:
    void expect_cell(const void* block, Point cell) {
        if (block == nullptr) {
            maps_.spend_cells({cell.x, cell.y, 1, 1});
        }
    }

    MapImporter& maps_;
    MapLayer& layer_;
    MapGrid grid_;
    CellGrid<std::uint8_t> covered_;
};

class LevelReader {
public:
    LevelReader(MapImporter& maps, const MapDocument& project) : maps_(maps), project_(project) {
        for (const Value definition : project.tree.root()["defs"]["layers"]) {
            definitions_.emplace(definition["uid"].integer(), definition);
        }
    }

    /// Fills in the importer's map from an entry of the project's list of levels.
    void read(const Value& entry) {
        if (entry["externalRelPath"] && !entry["layerInstances"]) {
            maps_.follow(project_, entry["externalRelPath"],
                         [this](const MapDocument& file) { read_level(file.tree.root()); });
        } else {
            read_level(entry);
        }
    }

private:
    void read_level(const Value& level) {
        TileMap& map = maps_.map;
        map.area = {0, 0, map_integer(level["pxWid"], 1), map_integer(level["pxHei"], 1)};
        map.parallax_origin = Vec2{map.area.width, map.area.height} * 0.5F;
        map.background = map_color(level["__bgColor"]).value_or(transparent);
        map.properties = read_fields(level);
        const Value layers = level["layerInstances"];
        if (layers.kind() != Kind::array) {
            layers.must_be("a list");
        }
        // The map's cells are those of the lowest layer, which is the last.
        for (const Value layer : layers) {
            map.grid.cell.width = map.grid.cell.height = map_integer(layer["__gridSize"], 1);
        }
        const int side = map.grid.cell.width;
        map.cells = {0, 0, (map.area.width + side - 1) / side, (map.area.height + side - 1) / side};
        for (const Value layer : layers) {
            map.layers.push_back(read_layer(layer));
        }
        if (level["bgRelPath"] && level["__bgPos"]) {
            map.layers.push_back(read_background(level["bgRelPath"], level["__bgPos"]));
            if (MapLayer& back = map.layers.back(); level["bgPos"].string_or("") == "Repeat") {
                back.image = {back.image.value_or(MapImage{}).frame,
                              {1, 1},
                              true,
                              true,
                              Bounds{-back.offset, Vec2{map.area.width, map.area.height} - back.offset}};
            }
        }
        std::ranges::reverse(map.layers);
    }

    MapLayer read_background(const Value& named, const Value& place) {
        const int page = maps_.add_page(project_, named);
        const Value crop = place["cropRect"];
        const auto whole = [&](std::size_t i) { return static_cast<int>(std::lround(map_length(crop.item(i)))); };
        const Rect part{whole(0), whole(1), std::max(whole(2), 1), std::max(whole(3), 1)};
        // A frame is of whole pixels, so the scale makes up for the rounding.
        const Vec2 scale = read_pair(place["scale"]);
        return {.name = "background",
                .type = "Background",
                .image = MapImage{.frame = crop.blame(
                                      [&] { return maps_.add_frame(maps_.claim_name("background"), page, part); }),
                                  .scale = {scale.x * map_length(crop.item(2)) / static_cast<float>(part.width),
                                            scale.y * map_length(crop.item(3)) / static_cast<float>(part.height)}},
                .offset = read_pair(place["topLeftPx"])};
    }

    MapLayer read_layer(const Value& value) {
        value.blame([&] { maps_.importer.spend_entries(16); });
        MapLayer layer{.name = std::string(value["__identifier"].string()),
                       .type = std::string(value["__type"].string()),
                       .offset = {map_length(value["__pxTotalOffsetX"]), map_length(value["__pxTotalOffsetY"])},
                       .opacity = map_opacity(value["__opacity"]),
                       .visible = value["visible"].boolean_or(true)};
        const int side = map_integer(value["__gridSize"], 1);
        if (side != maps_.map.grid.cell.width) {
            layer.cell = {side, side};
        }
        Vec2 pivot; // The point that a tile of another size has in common with its cell.
        if (const auto found = definitions_.find(value["layerDefUid"].integer_or(-1)); found != definitions_.end()) {
            read_definition(found->second, layer);
            pivot = {map_length(found->second["tilePivotX"]), map_length(found->second["tilePivotY"])};
        }
        read_values(value, layer);
        if (const TileSource* source = value["__tilesetDefUid"] ? tilesets_.find(value["__tilesetDefUid"]) : nullptr) {
            TileStacker stacker(maps_, layer, {.cell = {side, side}});
            for (const Value& tiles : {value["autoLayerTiles"], value["gridTiles"]}) {
                for (const Value tile : tiles) {
                    const int flips = tile["f"].integer_or(0);
                    const Tile made(source->frame_at(tile["src"]), {.x = (flips & 1) != 0, .y = (flips & 2) != 0});
                    const Vec2 position = read_pair(tile["px"]) + pivot * static_cast<float>(side - source->side);
                    const float opacity = map_opacity(tile["a"]);
                    tile.blame([&] { stacker.add(position, source->side, made, opacity); });
                }
            }
        }
        for (const Value entity : value["entityInstances"]) {
            layer.objects.push_back(read_entity(entity));
        }
        return layer;
    }

    void read_definition(const Value& definition, MapLayer& layer) {
        layer.parallax = {1 - map_length(definition["parallaxFactorX"]), 1 - map_length(definition["parallaxFactorY"])};
        if (layer.parallax != Vec2{1, 1} && definition["parallaxScaling"].boolean_or(false)) {
            maps_.importer.warn(
                concat("layer ", cite(layer.name), " scrolls by its parallax, but is not scaled by it"));
        }
        for (const Value entry : definition["intGridValues"]) {
            const std::string_view name = entry["identifier"].string_or("");
            maps_.importer.spend_entries(1, name);
            if (!name.empty()) {
                layer.value_names[entry["value"].integer()] = name;
            }
        }
    }

    void read_values(const Value& value, MapLayer& layer) {
        const Value values = value["intGridCsv"];
        if (!values && value["intGrid"].size() > 0) {
            maps_.importer.warn("IntGrid values from before LDtk 0.8 were ignored; save the project again");
        }
        if (values.size() == 0) {
            return;
        }
        const Size size{map_integer(value["__cWid"], 1), map_integer(value["__cHei"], 1)};
        values.blame([&] { maps_.spend_cells({0, 0, size.width, size.height}); });
        if (values.size() != area_of(size)) {
            values.fail(
                concat("there are ", values.size(), " values for the ", size.width, "x", size.height, " cells"));
        }
        int place = 0;
        for (const Value cell : values) {
            layer.values.set({place % size.width, place / size.width}, cell.integer());
            ++place;
        }
    }

    MapObject read_entity(const Value& value) {
        value.blame([&] { maps_.importer.spend_entries(1); });
        MapObject entity{.id = std::string(value["iid"].string_or("")),
                         .type = std::string(value["__identifier"].string()),
                         .position = read_pair(value["px"]),
                         .size = {map_length(value["width"]), map_length(value["height"])},
                         .pivot = value["__pivot"] ? read_pair(value["__pivot"]) : Vec2{},
                         .tile = tilesets_.picture(value["__tile"]),
                         .properties = read_fields(value)};
        for (const Value tag : value["__tags"]) {
            entity.tags.emplace_back(tag.string());
        }
        return entity;
    }

    MapImporter& maps_;
    const MapDocument& project_;
    Tilesets tilesets_{maps_, project_};
    std::map<int, Value> definitions_;
};

/// Lists the levels in the map, and returns their entries in the project.
std::vector<Value> list_levels(MapImporter& maps, const Value& root) {
    std::vector<Value> entries;
    const auto add = [&](const Value& owner, std::string_view world) {
        const std::string_view layout = owner["worldLayout"].string_or("");
        Point next; // In a row or a column.
        for (const Value level : owner["levels"]) {
            maps.importer.spend_entries(1, world);
            entries.push_back(level);
            maps.map.levels.push_back(
                {.name = std::string(level["identifier"].string()),
                 .id = std::string(level["iid"].string_or("")),
                 .world = std::string(world),
                 .area = {map_integer(level["worldX"], any_sign, 0), map_integer(level["worldY"], any_sign, 0),
                          map_integer(level["pxWid"], 1), map_integer(level["pxHei"], 1)},
                 .depth = level["worldDepth"].integer_or(0)});
            if (Rect& area = maps.map.levels.back().area; layout.starts_with("Linear")) {
                area = {next.x, next.y, area.width, area.height};
                int& along = layout == "LinearVertical" ? next.y : next.x;
                along = std::min(along + (layout == "LinearVertical" ? area.height : area.width), 1 << 30);
            }
        }
    };
    add(root, "");
    for (const Value world : root["worlds"]) {
        add(world, world["identifier"].string());
    }
    return entries;
}

std::string path_of(const MapLevel& level) { return level.world.empty() ? level.name : level.world + "/" + level.name; }

int choose_level(MapImporter& maps, std::string_view wanted) {
    const std::vector<MapLevel>& levels = maps.map.levels;
    if (levels.empty()) {
        corrupt("it has no levels");
    }
    const auto found = std::ranges::find_if(levels, [&](const MapLevel& level) {
        return wanted.empty() || wanted == level.name || wanted == level.id || wanted == path_of(level);
    });
    if (found == levels.end()) {
        constexpr std::size_t most_listed = 20;
        std::string names;
        for (const MapLevel& level : std::span(levels).first(std::min(levels.size(), most_listed))) {
            names += concat(names.empty() ? "" : ", ", cite(path_of(level)));
        }
        throw Error(ErrorCode::unknown_name, concat("there is no level ", cite(wanted), "; it has ", names,
                                                    levels.size() > most_listed ? " and more" : ""));
    }
    if (wanted.empty() && levels.size() > 1) {
        maps.importer.warn(
            concat("no level was named, so ", cite(found->name), ", the first of ", levels.size(), ", was read"));
    }
    return static_cast<int>(found - levels.begin());
}

} // namespace
} // namespace ldtk

void import_ldtk(MapImporter& maps, const MapDocument& project, std::string_view level) {
    const std::vector<Value> entries = ldtk::list_levels(maps, project.tree.root());
    maps.map.level = ldtk::choose_level(maps, level);
    ldtk::LevelReader(maps, project).read(entries[maps.map.level]);
}

void import_ldtk_world(MapImporter& maps, const MapDocument& project) {
    const std::vector<Value> entries = ldtk::list_levels(maps, project.tree.root());
    const std::vector<MapLevel> places = std::exchange(maps.map.levels, {});
    ldtk::LevelReader reader(maps, project);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        reader.read(entries[i]);
        maps.end_level(places[i]);
    }
}

} // namespace flipsheet::formats
