// Tiled's .world, which lists maps with their places, or gives patterns for their names.

#include "import/maps/tiled.hpp"

#include <regex>

namespace flipsheet::formats {
namespace tiled {
namespace {

constexpr std::size_t longest_pattern = 200;

/// `area` may lack a size, which is then the map's.
void add_level(MapImporter& maps, Tilesets& tilesets, const MapDocument& map, Rect area) {
    read_map(maps, map, tilesets);
    area.width = area.width > 0 ? area.width : maps.map.area.width;
    area.height = area.height > 0 ? area.height : maps.map.area.height;
    const std::filesystem::path file = map.folder / map.path.filename();
    maps.end_level({.name = path_text(map.path.stem()), .id = path_text(file), .area = area});
}

/// Its two groups take a map's column and row from the name of its file.
std::regex read_pattern(const Value& value) try {
    if (value.string().size() > longest_pattern) {
        value.fail(concat("the pattern is over the limit of ", longest_pattern, " characters"), ErrorCode::over_limit);
    }
    std::regex pattern{std::string(value.string())};
    if (pattern.mark_count() != 2) {
        value.must_be("a pattern with two groups, for x and y");
    }
    return pattern;
} catch (const std::regex_error& error) {
    value.fail(concat("the pattern ", cite(value.string()), " cannot be read: ", error.what()));
}

void add_matching_levels(MapImporter& maps, Tilesets& tilesets, const MapDocument& world, const Value& rule) {
    if (!maps.importer.on_disk()) {
        rule.fail("a pattern needs a folder to search, which an archive lacks; list the maps", ErrorCode::unsupported);
    }
    const std::regex pattern = read_pattern(rule["regexp"]);
    const Point step{map_integer(rule["multiplierX"], any_sign, 1), map_integer(rule["multiplierY"], any_sign, 1)};
    for (const std::string& name : SourceFiles::list(world.path.parent_path())) {
        maps.importer.spend_entries(1);
        std::smatch found;
        if (!std::regex_search(name, found, pattern)) {
            continue;
        }
        const auto place = [&](std::size_t group, int multiplier, const Value& offset) {
            const double at =
                parse_number(found.str(group)).value_or(0) * multiplier + map_integer(offset, any_sign, 0);
            return static_cast<int>(std::clamp<double>(at, any_sign, -any_sign));
        };
        const Rect area{place(1, step.x, rule["offsetX"]), place(2, step.y, rule["offsetY"]),
                        map_integer(rule["mapWidth"], 0, 0), map_integer(rule["mapHeight"], 0, 0)};
        maps.follow(world, rule, name, [&](const MapDocument& map) { add_level(maps, tilesets, map, area); });
    }
}

} // namespace
} // namespace tiled

bool is_tiled_world(const MapDocument& document) {
    const Value root = document.tree.root();
    return !document.is_xml && !root["layers"] && (root["maps"] || root["patterns"]);
}

void import_tiled_world(MapImporter& maps, const MapDocument& world) {
    tiled::Tilesets tilesets(maps);
    const Value root = world.tree.root();
    for (const Value entry : root["maps"]) {
        const Rect area{map_integer(entry["x"], any_sign, 0), map_integer(entry["y"], any_sign, 0),
                        map_integer(entry["width"], 0, 0), map_integer(entry["height"], 0, 0)};
        maps.follow(world, entry["fileName"],
                    [&](const MapDocument& map) { tiled::add_level(maps, tilesets, map, area); });
    }
    for (const Value rule : root["patterns"]) {
        tiled::add_matching_levels(maps, tilesets, world, rule);
    }
}

} // namespace flipsheet::formats
