#include "import/load_file.hpp"
#include "import/maps/map_importer.hpp"

namespace flipsheet {
namespace formats {
namespace {

TileMap import_map(Importer& importer, const File& file, const std::string& level) {
    MapImporter maps(importer);
    const MapDocument& document = maps.parse(file);
    const Value root = document.tree.root();
    if (!document.is_xml && root["layerInstances"]) {
        unsupported("it is one level of an LDtk project, without the tilesets; load the .ldtk file and name the level");
    }
    if (!document.is_xml && root["defs"]) {
        import_ldtk(maps, document, level);
        TileMap map = std::move(maps).finish("ldtk");
        const MapLevel& chosen = map.levels[map.level];
        map.sheet.name = concat("/", chosen.world, chosen.world.empty() ? "" : "/", chosen.name);
        return map;
    }
    if (is_tiled_world(document)) {
        unsupported("it is a world of several maps; read it with load_world, or name one of its maps");
    }
    if (!document.is_xml && !root["type"] && !root["layers"]) {
        unsupported("it is JSON, but neither a Tiled map nor an LDtk project");
    }
    if (!level.empty()) {
        importer.warn("the level was ignored, since only LDtk's projects have levels");
    }
    import_tiled(maps, document);
    return std::move(maps).finish("tiled");
}

MapWorld import_world(Importer& importer, const File& file) {
    MapImporter maps(importer);
    const MapDocument& document = maps.parse(file);
    if (!document.is_xml && document.tree.root()["defs"]) {
        import_ldtk_world(maps, document);
        return std::move(maps).finish_world("ldtk");
    }
    if (!is_tiled_world(document)) {
        unsupported("it is neither a world of Tiled nor an LDtk project; read a single map with load_map");
    }
    import_tiled_world(maps, document);
    return std::move(maps).finish_world("tiled");
}

TileMap load_map_from(const std::filesystem::path& path, std::optional<std::span<const std::byte>> bytes,
                      const MapOptions& options) {
    const LoadOptions common{.read = options.read, .limits = options.limits};
    return load_file(path, bytes, common,
                     [&](Importer& importer, const File& file) { return import_map(importer, file, options.level); });
}

} // namespace
} // namespace formats

TileMap load_map(const std::filesystem::path& file, const MapOptions& options) {
    return formats::load_map_from(file, std::nullopt, options);
}

TileMap load_map(std::span<const std::byte> bytes, const std::filesystem::path& name, const MapOptions& options) {
    return formats::load_map_from(name, bytes, options);
}

MapWorld load_world(const std::filesystem::path& file, const MapOptions& options) {
    return formats::load_file(file, std::nullopt, {.read = options.read, .limits = options.limits},
                              formats::import_world);
}

} // namespace flipsheet
