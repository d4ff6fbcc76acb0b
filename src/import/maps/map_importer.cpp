#include "import/maps/map_importer.hpp"
#include "atlas/atlas_data.hpp"
#include "atlas/image/image_format.hpp"
#include "import/load_file.hpp"
#include "import/parse/xml.hpp"
#include "math/rect.hpp"

namespace flipsheet::formats {
namespace {

bool are_neighbours(const MapLevel& a, const MapLevel& b) {
    const Size overlap{std::min(a.area.x + a.area.width, b.area.x + b.area.width) - std::max(a.area.x, b.area.x),
                       std::min(a.area.y + a.area.height, b.area.y + b.area.height) - std::max(a.area.y, b.area.y)};
    const int least = std::min(overlap.width, overlap.height);
    const std::int64_t apart = std::abs(std::int64_t{a.depth} - b.depth);
    return ((apart == 0 && least >= 0) || (apart == 1 && least > 0)) && a.world == b.world;
}

} // namespace

MapImporter::MapImporter(Importer& source_importer)
    : importer(source_importer), map{Sheet(Atlas({blank_image({1, 1})}, {whole_frame(0, {0, 0, 1, 1})}))} {}

const MapDocument& MapImporter::parse(const File& file) {
    if (const auto known = documents_.find(&file); known != documents_.end()) {
        return known->second;
    }
    constexpr std::string_view expected = "a file of Tiled or LDtk";
    if (image_format(file.bytes) != ImageFormat::unknown) {
        unsupported(concat("it is an image, not ", expected));
    }
    std::string text = importer.text_of(file);
    const bool is_xml = trim(text).starts_with('<');
    if (!is_xml && !trim(text).starts_with('{') && !trim(text).starts_with('/')) {
        refuse_other(text, expected);
    }
    // One list may hold all the cells of a layer.
    Limits limits = importer.limits;
    limits.frames = std::max(limits.frames, limits.tiles);
    Tree tree = (is_xml ? parse_xml_with_text : parse_json)(std::move(text), limits);
    tree.root().warn_of_repeats(importer);
    const std::filesystem::path own = (file.folder() / ".").lexically_normal();
    first_folder_ = first_folder_.value_or(own);
    std::filesystem::path folder = own == *first_folder_ ? "" : own.lexically_proximate(*first_folder_);
    return documents_.emplace(&file, MapDocument{file.path, std::move(tree), is_xml, std::move(folder)}).first->second;
}

Image MapImporter::decode_page(const File& file) {
    if (is_aseprite(file.bytes)) {
        const Sheet drawn = load(std::as_bytes(std::span(file.bytes)), file.path, {.limits = importer.limits});
        std::ranges::for_each(drawn.info.warnings, [&](const std::string& warning) { importer.warn(warning); });
        importer.spend_pixels(area_of(drawn.atlas().frames()[0].size));
        return drawn.atlas().image(0);
    }
    return at_place(path_text(file.path), [&] {
        File borrowed{.path = file.path, .bytes = file.bytes}; // Decoding frees it, and another key may need it.
        importer.measure(borrowed);
        return importer.decode(borrowed);
    });
}

int MapImporter::add_page(const MapDocument& from, const Value& named, std::optional<Color> key) {
    const std::string_view name = named.string();
    return named.blame([&] {
        const File& file = importer.find(name, from.path.parent_path());
        const std::pair identity{&file, key ? key->r << 16U | key->g << 8U | key->b : -1};
        if (!page_numbers_.contains(identity)) {
            Image& page = pages_.emplace_back(decode_page(file));
            if (key) {
                std::ranges::replace(page.pixels, Color{key->r, key->g, key->b}, transparent);
            }
            page_numbers_[identity] = static_cast<int>(pages_.size()) - 1;
        }
        return page_numbers_[identity];
    });
}

int MapImporter::add_frame(std::string name, int page, const Rect& rect) {
    importer.expect_frames(frames_.size() + 1);
    importer.spend_entries(name.size() / 64);
    check_size(rect.width, rect.height, importer.limits);
    Frame frame = whole_frame(page, rect);
    const Rect inside = intersection(rect, {0, 0, pages_[page].width, pages_[page].height});
    frame.rect = inside.empty() ? Rect{} : inside;
    frame.offset = inside.empty() ? Point{} : Point{inside.x - rect.x, inside.y - rect.y};
    frames_.push_back(frame);
    names_.push_back(std::move(name));
    return frame_count() - 1;
}

int MapImporter::add_grid(std::string_view name, int page, const Rect& first, int spacing, Size counts) {
    importer.expect_frames(frames_.size() + area_of(counts));
    const int start = frame_count();
    for (int i = 0; i < counts.width * counts.height; ++i) {
        add_frame(concat(name, ":", i), page,
                  {first.x + i % counts.width * (first.width + spacing),
                   first.y + i / counts.width * (first.height + spacing), first.width, first.height});
    }
    return start;
}

void MapImporter::add_clip(int frame, ClipDesc clip) {
    importer.spend_entries(clip.frames.size());
    map.tile_info[frame].clip = clip.name = names_[frame];
    try {
        clips_.emplace_back(std::move(clip));
    } catch (const Error& error) {
        corrupt(error.what());
    }
}

void MapImporter::spend_cells(const Rect& cells) {
    using Cells = CellGrid<Tile>;
    const auto whole_blocks = [](int start, int count) {
        if (start < -Cells::reach || std::int64_t{start} + count > Cells::reach) {
            throw Error(ErrorCode::over_limit, concat("a cell is over ", Cells::reach, " cells from the origin"));
        }
        return ((start + count + Cells::block_side - 1) & -Cells::block_side) - (start & -Cells::block_side);
    };
    if (std::min(cells.width, cells.height) < 0) {
        corrupt("the size of a layer is negative");
    }
    const std::uint64_t count = area_of({whole_blocks(cells.x, cells.width), whole_blocks(cells.y, cells.height)});
    if (count > importer.limits.tiles - cells_) {
        throw over_own_limit("tiles", "with ", cells.width, "x", cells.height, " more, the map is over the limit of ",
                             importer.limits.tiles, " tiles");
    }
    cells_ += count;
}

void MapImporter::spend_copy(const MapProperties& properties) {
    for (const MapProperty& property : properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        importer.spend_entries(
            1 + (property.name.size() + property.type.size() + (text != nullptr ? text->size() : 0)) / 64);
        spend_copy(property.members);
    }
}

void MapImporter::inherit(MapProperties& own, const MapProperties& inherited) {
    if (inherited.empty()) {
        return;
    }
    spend_copy(inherited);
    std::set<std::string> names;
    for (const MapProperty& property : own) {
        names.insert(property.name);
    }
    for (const MapProperty& property : inherited) {
        if (!names.contains(property.name)) {
            own.push_back(property);
        }
    }
}

TileMap MapImporter::finish(std::string format) && {
    if (!frames_.empty()) {
        map.sheet = Sheet(Atlas(std::move(pages_), std::move(frames_)), std::move(names_));
    }
    for (const Clip& clip : clips_) {
        map.sheet.add_clip(clip.desc());
    }
    map.sheet.info = std::move(importer.info);
    map.sheet.info.format = std::move(format);
    return std::move(map);
}

void MapImporter::end_level(MapLevel place) {
    importer.spend_entries(16 + levels_.size() / 256); // Each is compared with all before it.
    TileMap next{
        .sheet = map.sheet, .tilesets = std::exchange(map.tilesets, {}), .tile_info = std::exchange(map.tile_info, {})};
    WorldLevel level{std::move(place), {}, std::exchange(map, std::move(next))};
    for (std::size_t other = 0; other < levels_.size(); ++other) {
        if (are_neighbours(level.place, levels_[other].place)) {
            importer.spend_entries(1);
            level.neighbours.push_back(other);
            levels_[other].neighbours.push_back(levels_.size());
        }
    }
    levels_.push_back(std::move(level));
}

MapWorld MapImporter::finish_world(std::string format) && {
    if (levels_.empty()) {
        corrupt("it has no levels");
    }
    std::vector<WorldLevel> levels = std::move(levels_);
    TileMap tiles = std::move(*this).finish(std::move(format));
    return {std::move(tiles.sheet), std::move(tiles.tilesets), std::move(tiles.tile_info), std::move(levels)};
}

} // namespace flipsheet::formats
