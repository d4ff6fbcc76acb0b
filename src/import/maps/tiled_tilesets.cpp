#include "import/maps/tiled.hpp"

namespace flipsheet::formats::tiled {
namespace {

constexpr std::uint32_t gid_mask = 0x0FFFFFFF;

/// Before Tiled 1.2, JSON had the ids as keys.
int id_of_tile(const Value& tile) {
    const std::optional<double> key = parse_number(tile.key());
    return key && *key >= 0 && *key <= gid_mask ? static_cast<int>(*key) : map_integer(tile["id"], 0);
}

std::optional<Vec2> read_alignment(const Value& value) {
    const int place = choice(value, {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                     "bottomleft", "bottom", "bottomright"});
    return place == 0 ? std::nullopt : std::optional(Vec2{(place - 1) % 3, (place - 1) / 3} * 0.5F);
}

} // namespace

/// Null, with a warning, if `read` finds a file missing.
template <class Read>
auto Tilesets::unless_missing(const MapDocument& in, TileIds& ids, int id, Read read) -> decltype(read()) {
    try {
        return read();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::io) {
            throw;
        }
        const Error& kept = ids.missing.emplace(id, error.at(path_text(in.path))).first->second;
        maps_.importer.warn(concat("tiles that the map does not use were left out: ", kept.what()));
        return {};
    }
}

GidTable Tilesets::read_table(const MapDocument& in, const Value& owner) {
    std::vector<Value> entries = items(in, owner, "tilesets", "tileset");
    if (!in.is_xml && owner["tileset"]) { // A template has only one.
        entries.push_back(owner["tileset"]);
    }
    GidTable table;
    for (const Value& entry : entries) {
        const auto read_file = [&](const MapDocument& file) {
            const TileIds*& known = files_[&file];
            return known = known != nullptr ? known : read(file, root_of(file, "tileset"));
        };
        const int first = entry["firstgid"].integer();
        if (first < 1) {
            entry["firstgid"].must_be("at least 1");
        }
        TileIds absent;
        const TileIds* ids = unless_missing(in, absent, -1, [&] {
            return entry["source"] ? maps_.follow(in, entry["source"], read_file) : read(in, entry);
        });
        table[first] = ids != nullptr ? ids : &absent_.emplace_back(std::move(absent));
    }
    return table;
}

const TileIds* Tilesets::read(const MapDocument& in, const Value& tileset) {
    const bool keeps_proportions = choice(tileset["fillmode"], {"stretch", "preserve-aspect-fit"}) == 1;
    const TileFit scaled = keeps_proportions ? TileFit::contain : TileFit::stretch;
    Tileset& made = maps_.map.tilesets.emplace_back(
        Tileset{.name = maps_.claim_name(tileset["name"].string_or("")),
                .first_frame = maps_.frame_count(),
                .offset = {map_length(tileset["tileoffset"]["x"]), map_length(tileset["tileoffset"]["y"])},
                .fit = choice(tileset["tilerendersize"], {"tile", "grid"}) == 1 ? scaled : TileFit::own_size,
                .objects_keep_proportions = keeps_proportions,
                .properties = read_properties(in, tileset)});
    TileIds& ids = ids_.emplace_back(
        TileIds{.tileset = static_cast<int>(ids_.size()), .object_pivot = read_alignment(tileset["objectalignment"])});
    const std::optional<int> page = unless_missing(in, ids, -1, [&] { return read_image(maps_, in, tileset); });
    ids.is_collection = !page;
    const std::vector<Value> tiles = ids.missing.empty() ? items(in, tileset, "tiles", "tile") : std::vector<Value>();
    if (page) {
        cut_image(tileset, made.name, *page);
    } else {
        std::ranges::for_each(tiles, [&](const Value& tile) { add_collection_tile(in, tile, ids); });
    }
    made.frame_count = maps_.frame_count() - made.first_frame;
    std::ranges::for_each(tiles, [&](const Value& tile) { read_tile(in, tile, ids, tileset["grid"]); });
    if (tileset["tileproperties"]) {
        maps_.importer.warn("properties of tiles in the JSON of Tiled 1.1 and earlier were ignored; save it again");
    }
    return &ids;
}

void Tilesets::cut_image(const Value& tileset, const std::string& name, int page) {
    const int margin = map_integer(tileset["margin"], 0, 0);
    const int spacing = map_integer(tileset["spacing"], 0, 0);
    const Rect first{margin, margin, map_integer(tileset["tilewidth"], 1), map_integer(tileset["tileheight"], 1)};
    const Size image = maps_.page_size(page);
    Size counts{std::max(image.width - margin + spacing, 0) / (first.width + spacing),
                std::max(image.height - margin + spacing, 0) / (first.height + spacing)};
    if (counts.width == 0 || counts.height == 0) {
        tileset.fail(concat("no tile of ", first.width, "x", first.height, " fits in the image of tileset ", cite(name),
                            ", which is ", image.width, "x", image.height));
    }
    if (const int saved = map_integer(tileset["columns"], 0, 0); saved != 0 && saved != counts.width) {
        maps_.importer.warn(concat("the image of tileset ", cite(name), " has ", counts.width, " columns, but had ",
                                   saved, " when it was saved, so tiles may be wrong; open it in Tiled and save it"));
    }
    tileset.blame([&] { maps_.add_grid(name, page, first, spacing, counts); });
}

void Tilesets::add_collection_tile(const MapDocument& in, const Value& tile, TileIds& ids) {
    const int id = id_of_tile(tile);
    if (const std::optional<int> page = unless_missing(in, ids, id, [&] { return read_image(maps_, in, tile); })) {
        const Size image = maps_.page_size(*page);
        const Rect part{map_integer(tile["x"], 0, 0), map_integer(tile["y"], 0, 0),
                        map_integer(tile["width"], 1, image.width), map_integer(tile["height"], 1, image.height)};
        const std::string name = concat(maps_.map.tilesets[ids.tileset].name, ":", id);
        ids.frames[id] = tile.blame([&] { return maps_.add_frame(name, *page, part); });
    }
}

void Tilesets::read_tile(const MapDocument& in, const Value& tile, const TileIds& ids, const Value& grid) {
    const int frame = frame_of(ids, id_of_tile(tile));
    if (frame < 0) {
        return;
    }
    TileInfo info{.type = class_of(tile), .properties = read_properties(in, tile)};
    for (const Value& shape : items(in, tile["objectgroup"], "objects", "object")) {
        read_shape(in, shape, info.shapes.emplace_back());
        info.shapes.back().properties = read_properties(in, shape);
        if (choice(grid["orientation"], {"orthogonal", "isometric"}) == 1) {
            const Size cell{map_integer(grid["width"], 1), map_integer(grid["height"], 1)};
            project({.cell = cell, .origin = {0, maps_.frame_size(frame).height - cell.height}}, info.shapes.back());
        }
        if (shape["template"] || shape["gid"]) {
            maps_.importer.warn("templates and tiles among the collision shapes of a tile were ignored");
        }
    }
    if (!info.type.empty() || !info.properties.empty() || !info.shapes.empty()) {
        maps_.map.tile_info[frame] = std::move(info);
    }
    read_animation(in, tile, ids, frame);
}

void Tilesets::read_animation(const MapDocument& in, const Value& tile, const TileIds& ids, int frame) {
    ClipDesc clip;
    for (const Value& step : items(in, in.is_xml ? tile["animation"] : tile, "animation", "frame")) {
        if (const int shown = frame_of(ids, map_integer(step["tileid"], 0)); shown >= 0) {
            clip.frames.push_back(shown);
            clip.durations.push_back(to_time(std::chrono::milliseconds(map_integer(step["duration"], 0))));
        }
    }
    // Tiled stays on the first frame that lasts no time.
    if (const auto last = std::ranges::find(clip.durations, Time::zero()); last != clip.durations.end()) {
        *last = to_time(std::chrono::milliseconds(1));
        clip.durations.erase(last + 1, clip.durations.end());
        clip.frames.resize(clip.durations.size());
        clip.repeat = 1;
    }
    if (!clip.frames.empty()) {
        tile.blame([&] { maps_.add_clip(frame, std::move(clip)); });
    }
}

int Tilesets::frame_of(const TileIds& ids, int id) const {
    const Tileset& tileset = maps_.map.tilesets[ids.tileset];
    if (!ids.is_collection && id < tileset.frame_count) {
        return tileset.first_frame + id;
    }
    if (const auto found = ids.frames.find(id); found != ids.frames.end()) {
        return found->second;
    }
    if (!ids.missing.contains(id) && lacking_.insert(&ids).second) {
        maps_.importer.warn(concat("tileset ", cite(tileset.name), " has no tile ", id,
                                   ", so that and any others that it lacks were left out"));
    }
    return -1;
}

Tile Tilesets::tile(const GidTable& table, std::uint32_t gid) const {
    const std::uint32_t number = gid & gid_mask;
    if (number == 0) {
        return {};
    }
    const auto after = table.upper_bound(number);
    if (after == table.begin()) {
        corrupt(concat("tile ", number, " is in no tileset"));
    }
    const auto& [first, ids] = *std::prev(after);
    for (const int id : {-1, static_cast<int>(number - first)}) {
        if (const auto missing = ids->missing.find(id); missing != ids->missing.end()) {
            throw Error(ErrorCode::io, concat("tile ", number, " cannot be shown: ", missing->second.what()));
        }
    }
    const auto has = [&](unsigned bit) { return (gid >> bit & 1U) != 0; };
    return Tile(frame_of(*ids, static_cast<int>(number - first)), {has(31), has(30), has(29), has(28)});
}

std::optional<Vec2> Tilesets::object_pivot(Tile tile) const {
    return ids_[maps_.map.find_tileset(tile.frame()) - maps_.map.tilesets.data()].object_pivot;
}

} // namespace flipsheet::formats::tiled
