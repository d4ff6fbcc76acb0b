#include "import/maps/ldtk_tilesets.hpp"
#include "import/maps/map_values.hpp"

namespace flipsheet::formats::ldtk {

int TileSource::frame_at(const Value& source) const {
    const Point at{map_integer(source.item(0), 0) - padding, map_integer(source.item(1), 0) - padding};
    const int step = side + spacing;
    if (std::min(at.x, at.y) < 0 || at.x % step != 0 || at.y % step != 0 || at.x / step >= counts.width ||
        at.y / step >= counts.height) {
        source.fail(concat("no tile of the tileset's image starts at (", at.x + padding, ", ", at.y + padding, ")"));
    }
    return first_frame + at.y / step * counts.width + at.x / step;
}

Tilesets::Tilesets(MapImporter& maps, const MapDocument& project) : maps_(maps), project_(project) {
    for (const Value definition : project.tree.root()["defs"]["tilesets"]) {
        definitions_.emplace(definition["uid"].integer(), definition);
    }
}

const TileSource* Tilesets::find(const Value& uid) {
    const auto definition = definitions_.find(uid.integer());
    if (definition == definitions_.end()) {
        uid.fail(concat("the project has no tileset with the uid ", uid.integer()));
    }
    const auto [entry, is_new] = sources_.try_emplace(uid.integer());
    if (is_new) {
        const std::string_view name = definition->second["identifier"].string();
        entry->second =
            at_place(concat("tileset ", cite(name), " of the project"), [&] { return read(definition->second); });
    }
    return entry->second ? &*entry->second : nullptr;
}

std::optional<TileSource> Tilesets::read(const Value& definition) {
    const std::string name = maps_.claim_name(definition["identifier"].string());
    if (!definition["relPath"]) {
        maps_.importer.warn(concat("tileset ", cite(name), " has no image file, so its tiles were left out"));
        return std::nullopt;
    }
    TileSource source{.page = maps_.add_page(project_, definition["relPath"]),
                      .side = map_integer(definition["tileGridSize"], 1),
                      .padding = map_integer(definition["padding"], 0, 0),
                      .spacing = map_integer(definition["spacing"], 0, 0)};
    const Size image = maps_.page_size(source.page);
    const Size saved{map_integer(definition["pxWid"], 0, image.width),
                     map_integer(definition["pxHei"], 0, image.height)};
    if (saved != image) {
        maps_.importer.warn(concat("the image of tileset ", cite(name), " is ", image.width, "x", image.height,
                                   ", but was ", saved.width, "x", saved.height, " when the project was saved"));
    }
    // A part of a tile at the right or the bottom counts as a tile. Ids follow the size that was saved.
    const int step = source.side + source.spacing;
    const auto count = [&](int length) { return (std::max(length - 2 * source.padding, 0) + step - 1) / step; };
    source.counts = {count(saved.width), count(saved.height)};
    source.first_frame = maps_.add_grid(name, source.page, {source.padding, source.padding, source.side, source.side},
                                        source.spacing, source.counts);
    read_tile_info(definition,
                   maps_.map.tilesets.emplace_back(Tileset{.name = name,
                                                           .first_frame = source.first_frame,
                                                           .frame_count = maps_.frame_count() - source.first_frame}));
    return source;
}

void Tilesets::read_tile_info(const Value& definition, const Tileset& tileset) {
    const auto add = [&](const Value& id, const Property& property) {
        if (const int number = map_integer(id, 0); number < tileset.frame_count) {
            maps_.spend_copy({property});
            maps_.map.tile_info[tileset.first_frame + number].properties.push_back(property);
        }
    };
    for (const Value entry : definition["customData"]) {
        add(entry["tileId"], {"data", "String", std::string(entry["data"].string())});
    }
    for (const Value tag : definition["enumTags"]) {
        for (const Value id : tag["tileIds"]) {
            add(id, {std::string(tag["enumValueId"].string()), "Bool", true});
        }
    }
}

Tile Tilesets::picture(const Value& rect) {
    const TileSource* source = nullptr;
    try {
        source = rect["tilesetUid"] ? find(rect["tilesetUid"]) : nullptr;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::io) {
            throw;
        }
        maps_.importer.warn(concat("an entity has no picture: ", error.what()));
    }
    if (source == nullptr) {
        return {};
    }
    const Rect part{map_integer(rect["x"], 0), map_integer(rect["y"], 0), map_integer(rect["w"], 1),
                    map_integer(rect["h"], 1)};
    Tile& tile = pictures_[{source->first_frame, part.x, part.y, part.width, part.height}];
    if (!tile) {
        const std::string name = concat(definitions_.at(rect["tilesetUid"].integer())["identifier"].string(), ":",
                                        part.x, ",", part.y, ",", part.width, ",", part.height);
        tile = Tile(rect.blame([&] { return maps_.add_frame(name, source->page, part); }));
    }
    return tile;
}

} // namespace flipsheet::formats::ldtk
