// A Tiled map and its layers.

#include "import/maps/tiled.hpp"
#include "math/rect.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace tiled {
namespace {

MapGrid read_grid(const Value& root) {
    const int order = choice(root["renderorder"], {"right-down", "right-up", "left-down", "left-up"});
    MapGrid grid{.cell = {map_integer(root["tilewidth"], 1), map_integer(root["tileheight"], 1)},
                 .orientation = static_cast<MapOrientation>(
                     choice(root["orientation"], {"orthogonal", "isometric", "staggered", "hexagonal"})),
                 .stagger_columns = choice(root["staggeraxis"], {"y", "x"}) == 1,
                 .stagger_even = choice(root["staggerindex"], {"odd", "even"}) == 1,
                 .hex_side = map_integer(root["hexsidelength"], 0, 0),
                 .right_to_left = order >= 2,
                 .bottom_to_top = order % 2 == 1};
    if (grid.orientation == MapOrientation::isometric) {
        const std::int64_t top_corner = std::int64_t{map_integer(root["height"], 0)} * grid.cell.width / 2;
        grid.origin = {static_cast<double>(top_corner) - grid.cell.width / 2.0, 0};
    }
    return grid;
}

Color multiplied(Color a, Color b) {
    const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

/// The cells, with room for each layer's offset.
Rect export_area(const TileMap& map) {
    const Bounds cells = map.grid.bounds(map.cells);
    Vec2 least;
    Vec2 most;
    for (const MapLayer& layer : map.layers) {
        least = {std::min(least.x, layer.offset.x), std::min(least.y, layer.offset.y)};
        most = {std::max(most.x, layer.offset.x), std::max(most.y, layer.offset.y)};
    }
    const auto below = [](float value) { return static_cast<int>(std::clamp(std::floor(value), -1e9F, 1e9F)); };
    return rect_between(below(cells.low.x + least.x), below(cells.low.y + least.y), -below(-cells.high.x - most.x),
                        -below(-cells.high.y - most.y));
}

class MapReader {
public:
    MapReader(MapImporter& maps, const MapDocument& document, Tilesets& tilesets)
        : maps_(maps), in_(document), tilesets_(tilesets) {}

    void read() {
        const Value root = root_of(in_, "map");
        TileMap& map = maps_.map;
        map.grid = read_grid(root);
        map.parallax_origin = {map_length(root["parallaxoriginx"]), map_length(root["parallaxoriginy"])};
        map.background = map_color(root["backgroundcolor"]).value_or(transparent);
        map.type = root["class"].string_or("");
        map.properties = read_properties(in_, root);
        map.cells = {0, 0, map_integer(root["width"], 0), map_integer(root["height"], 0)};
        gids_ = tilesets_.read_table(in_, root);
        read_layers(root, {});
        if (root["infinite"].boolean_or(false)) {
            map.cells = {};
            for (const MapLayer& layer : map.layers) {
                if (const Rect used = layer.tiles.bounds(); !used.empty()) {
                    map.cells = map.cells.empty() ? used : bounding_rect(map.cells, used);
                }
            }
        }
        map.area = export_area(map);
    }

private:
    /// `group` holds what its layers inherit.
    void read_layers(const Value& parent, const MapLayer& group) {
        for (const Value value : in_.is_xml ? parent : parent["layers"]) {
            if (in_.is_xml && value.kind() != Kind::object) {
                continue;
            }
            const std::string_view kind = in_.is_xml ? value.key() : value["type"].string();
            if (kind == "group") {
                MapLayer inner = read_common(value, group);
                inner.group += (inner.group.empty() ? "" : "/") + inner.name;
                read_layers(value, inner);
            } else if (kind == "layer" || kind == "tilelayer" || kind == "objectgroup" || kind == "imagelayer") {
                read_layer(value, kind, read_common(value, group));
            } else if (kind != "tileset" && kind != "properties" && kind != "editorsettings") {
                maps_.importer.warn(concat(cite(kind), " is no kind of layer that flipsheet reads, and was ignored"));
            }
        }
    }

    Color read_tint(const Value& value) {
        if (const std::string_view text = trim(value.string_or("")); !text.empty() && !text.starts_with('#')) {
            maps_.importer.warn(
                concat("the tint ", cite(text), " does not begin with #, so it was ignored, as Tiled does"));
            return white;
        }
        return map_color(value).value_or(white);
    }

    MapLayer read_common(const Value& value, const MapLayer& group) {
        const auto parallax = [&](std::string_view key, float inherited) {
            return std::clamp(inherited * map_length(value[key], 1), -1e6F, 1e6F);
        };
        MapLayer layer{.name = std::string(value["name"].string_or("")),
                       .group = group.group,
                       .type = std::string(value["class"].string_or("")),
                       .offset = group.offset + Vec2{map_length(value["offsetx"]), map_length(value["offsety"])},
                       .tint = multiplied(group.tint, read_tint(value["tintcolor"])),
                       .opacity = group.opacity * map_opacity(value["opacity"]),
                       .parallax = {parallax("parallaxx", group.parallax.x), parallax("parallaxy", group.parallax.y)},
                       .visible = value["visible"].boolean_or(true) && group.visible,
                       .properties = read_properties(in_, value)};
        value.blame([&] {
            maps_.importer.spend_entries(16 + layer.group.size() / 64);
            maps_.inherit(layer.properties, group.properties);
        });
        constexpr std::array<std::string_view, 4> modes{"normal", "add", "multiply", "screen"}; // As in `MapBlend`.
        const std::string_view mode = value["mode"].string_or("normal");
        if (const auto number = std::ranges::find(modes, mode) - modes.begin(); number < std::ssize(modes)) {
            layer.blend = static_cast<MapBlend>(number);
        } else {
            maps_.importer.warn(concat("the blend mode ", cite(mode), " of layer ", cite(layer.name), " was ignored"));
        }
        return layer;
    }

    void read_layer(const Value& value, std::string_view kind, MapLayer layer) {
        if (kind == "objectgroup") {
            layer.objects = objects_.read_layer(in_, value, gids_);
        } else if (kind != "imagelayer") {
            layer.tiles = read_cells(maps_, in_, value, tilesets_, gids_);
        } else if (const std::optional<int> page = read_image(maps_, in_, value)) {
            const Size size = maps_.page_size(*page);
            layer.offset += {map_length(value["x"]), map_length(value["y"])}; // As before Tiled 0.15.
            layer.image = {.frame =
                               maps_.add_frame(maps_.claim_name(layer.name), *page, {0, 0, size.width, size.height}),
                           .repeat_x = value["repeatx"].boolean_or(false),
                           .repeat_y = value["repeaty"].boolean_or(false)};
        }
        maps_.map.layers.push_back(std::move(layer));
    }

    MapImporter& maps_;
    const MapDocument& in_;
    Tilesets& tilesets_;
    Objects objects_{maps_, tilesets_};
    GidTable gids_;
};

} // namespace

void read_map(MapImporter& maps, const MapDocument& document, Tilesets& tilesets) {
    MapReader(maps, document, tilesets).read();
}

} // namespace tiled

void import_tiled(MapImporter& maps, const MapDocument& document) {
    tiled::Tilesets tilesets(maps);
    tiled::read_map(maps, document, tilesets);
}

} // namespace flipsheet::formats
