// Stands in for the readers of fonts and maps in a build with FLIPSHEET_IMPORT=OFF, so that programs still link.

#include "import/source_files.hpp"

#include <flipsheet/import/font.hpp>
#include <flipsheet/import/map.hpp>

namespace flipsheet {
namespace {

[[noreturn]] void refuse_without_importers(const std::filesystem::path& file) {
    formats::unsupported(
        concat(path_text(file), ": fonts and maps need flipsheet to be built with FLIPSHEET_IMPORT=ON"));
}

} // namespace

FontSheet load_font(const std::filesystem::path& file, const FontOptions& /*options*/) {
    refuse_without_importers(file);
}
TileMap load_map(const std::filesystem::path& file, const MapOptions& /*options*/) { refuse_without_importers(file); }
MapWorld load_world(const std::filesystem::path& file, const MapOptions& /*options*/) {
    refuse_without_importers(file);
}

FontSheet load_font(std::span<const std::byte> /*bytes*/, const std::filesystem::path& name,
                    const FontOptions& /*options*/) {
    refuse_without_importers(name);
}

TileMap load_map(std::span<const std::byte> /*bytes*/, const std::filesystem::path& name,
                 const MapOptions& /*options*/) {
    refuse_without_importers(name);
}

} // namespace flipsheet
