#pragma once

#include "import/parse/tree.hpp"

#include <flipsheet/import/map.hpp>

namespace flipsheet::formats {

/// A descriptor that has been parsed.
struct MapDocument {
    std::filesystem::path path;
    Tree tree;
    bool is_xml = false;
    std::filesystem::path folder{}; ///< The way to its folder from that of the first file; empty if it is the same.
};

/// What both formats of map fill in. It keeps the limits, and makes the map's sheet.
class MapImporter {
public:
    explicit MapImporter(Importer& source_importer);

    Importer& importer;
    TileMap map; ///< Its sheet is made by `finish`.

    /// Parses XML or JSON. The same file gives the same document.
    const MapDocument& parse(const File& file);
    /// Parses the file whose name is the value `named` of `from`, and gives it to `read`. Errors name both files.
    template <class Read> auto follow(const MapDocument& from, const Value& named, Read read) {
        return follow(from, named, named.string(), read);
    }
    /// The same for a name that follows from the value `cause`.
    template <class Read> auto follow(const MapDocument& from, const Value& cause, std::string_view name, Read read) {
        return cause.blame([&] {
            const File& file = importer.find(name, from.path.parent_path());
            return at_place(path_text(file.path), [&] { return read(parse(file)); });
        });
    }

    /// Decodes the image, or draws the first frame of the Aseprite file, whose name is the value `named` of `from`.
    /// Pixels of the colour `key` become transparent. The same file and key give the same page.
    int add_page(const MapDocument& from, const Value& named, std::optional<Color> key = {});
    [[nodiscard]] Size page_size(int page) const { return {pages_[page].width, pages_[page].height}; }
    /// Returns the frame's number. What lies beyond the page is transparent.
    int add_frame(std::string name, int page, const Rect& rect);
    /// The same for each cell of a grid, row by row. Each is named by its number. Returns the first frame.
    int add_grid(std::string_view name, int page, const Rect& first, int spacing, Size counts);
    [[nodiscard]] int frame_count() const { return static_cast<int>(frames_.size()); }
    [[nodiscard]] Size frame_size(int frame) const { return frames_[frame].size; }
    /// Animates a tile. The clip takes the name of the tile's frame.
    void add_clip(int frame, ClipDesc clip);
    /// A name for a tileset that no other has, since those of its frames begin with it.
    std::string claim_name(std::string_view name) { return tileset_names_.claim(std::string(name)); }

    /// Throws `Error` if the map would be over its limit with a further range of cells.
    void spend_cells(const Rect& cells);
    /// Adds to `own` those of `inherited` whose names it lacks.
    void inherit(MapProperties& own, const MapProperties& inherited);
    /// Throws `Error` if the map would be over its limit with a further copy of these.
    void spend_copy(const MapProperties& properties);

    TileMap finish(std::string format) &&;
    /// Makes what `map` has, apart from its tiles, a level of a world, and starts the next.
    void end_level(MapLevel place);
    MapWorld finish_world(std::string format) &&;

private:
    Image decode_page(const File& file);

    std::map<const File*, MapDocument> documents_;
    std::map<std::pair<const File*, int>, int> page_numbers_;
    std::vector<Image> pages_;
    std::vector<Frame> frames_;
    std::vector<std::string> names_;
    std::vector<Clip> clips_;
    std::vector<WorldLevel> levels_;
    std::optional<std::filesystem::path> first_folder_;
    UniqueNames tileset_names_;
    std::uint64_t cells_ = 0;
};

void import_tiled(MapImporter& maps, const MapDocument& document);
void import_ldtk(MapImporter& maps, const MapDocument& project, std::string_view level);

// These end a level for each map.
bool is_tiled_world(const MapDocument& document);
void import_tiled_world(MapImporter& maps, const MapDocument& world);
void import_ldtk_world(MapImporter& maps, const MapDocument& project);

} // namespace flipsheet::formats
