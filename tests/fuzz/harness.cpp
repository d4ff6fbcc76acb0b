#include "fuzz/harness.hpp"
#include "import/fonts/font_fixtures.hpp"
#include "import/maps/map_fixtures.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/import/font.hpp>
#include <flipsheet/import/map.hpp>
#include <flipsheet/import/pack.hpp>
#include <flipsheet/skeleton/poser.hpp>
#include <flipsheet/text/text.hpp>

#include <cstdlib>

namespace flipsheet::test {
namespace {

/// Low limits keep each run quick, and are reached.
constexpr Limits low_limits{.side = 256, .pixels = 1U << 16U, .frames = 256, .nesting = 12, .tiles = 1U << 14U};

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

/// Gives `use` the input and its name. Any `Error` must begin with that name.
template <class Use> int fuzz_named(std::string_view folder, std::string_view input, Use use) {
    const std::string name = std::string(folder) + "/input";
    try {
        use(std::as_bytes(std::span(input)), name);
    } catch (const Error& error) {
        require(std::string_view(error.what()).starts_with(name + ": "));
    }
    return 0;
}

void check_layer(const TileMap& map, const MapLayer& layer) {
    for (const Point cell : map.grid_of(layer).cells_in({{-8, -8}, {16, 16}}, layer.tiles.bounds())) {
        const Tile tile = layer.tiles.at(cell);
        require(!tile || map.place(layer, cell, tile));
    }
    for (const StackedTile& stacked : layer.stacked) {
        require(map.place(layer, stacked.cell, stacked.tile).has_value());
    }
    for (const MapObject& object : layer.objects) {
        require(!object.tile || map.place(layer, object));
    }
    require(!layer.image || layer.image->frame < map.sheet.frame_count());
}

/// Plays each clip in each skin, fading from the one before.
void play_skeleton(const Sheet& sheet) {
    using namespace std::chrono_literals;
    Scene scene({.on_misuse = nullptr});
    const SpriteId id = scene.spawn({.sheet = scene.add_sheet(sheet)});
    const std::vector<SkinDesc>& skins = sheet.skeleton()->desc().skins;
    for (std::size_t skin = 0; skin <= skins.size(); ++skin) {
        for (const Clip& clip : sheet.clips()) {
            scene.play(id, clip.name(), {.fade = 500ms});
            for (int step = 0; step < 4; ++step) {
                scene.update(230ms);
                static_cast<void>(scene.pick({1, 1}));
                static_cast<void>(scene.debug_lines());
            }
        }
        Poser(scene).set_skins(id, {skin < skins.size() ? skins[skin].name : ""});
    }
}

} // namespace

int fuzz_font(std::string_view folder, std::string_view input) {
    static const FontOptions options{.read = reading(font_fixtures()).read, .limits = low_limits};
    return fuzz_named(folder, input, [](std::span<const std::byte> bytes, const std::string& name) {
        const FontSheet loaded = load_font(bytes, name, options);
        for (const char32_t character : loaded.font.characters()) {
            require(loaded.font.find(character)->frame < loaded.sheet.frame_count());
        }
        Scene scene;
        Typesetter(scene, loaded).spawn("AB \"\u20AC\u05D0\u0301", {}, {.width = 9, .outline_width = 1});
        static_cast<void>(scene.pick({1, 1}));
    });
}

int fuzz_map(std::string_view folder, std::string_view input) {
    static MapOptions options{.read = reading(map_fixtures()).read, .limits = low_limits};
    options.level = folder == "ldtk" && input.size() % 4 == 1 ? "End" : "";
    return fuzz_named(folder, input, [](std::span<const std::byte> bytes, const std::string& name) {
        const TileMap map = load_map(bytes, name, options);
        for (const MapLayer& layer : map.layers) {
            check_layer(map, layer);
        }
    });
}

int fuzz_load(std::string_view folder, std::string_view input, std::string_view mark) {
    if (input.substr(0, 64).find(mark) == std::string_view::npos) {
        return 0;
    }
    static LoadOptions options = reading(fixtures(), {.limits = low_limits});
    options.apply_scale = input.size() % 4 == 1;
    options.box_layers.assign(folder == "aseprite" && input.size() % 8 == 2 ? 1 : 0, "group");

    const std::string name = std::string(folder) + "/input";
    std::vector<Sheet> sheets;
    try {
        sheets.push_back(load(std::as_bytes(std::span(input)), name, options));
    } catch (const Error& error) {
        if (!std::string_view(error.what()).starts_with(name + ": ")) {
            std::abort();
        }
        return 0;
    }
    if (sheets[0].skeleton() != nullptr) {
        play_skeleton(sheets[0]);
        return 0;
    }
    const Atlas& atlas = sheets[0].atlas();
    const Frame& last = atlas.frames().back();
    if (last.size.width * last.size.height <= 4096 && atlas.frames().size() <= 16) {
        const int frame = sheets[0].frame_count() - 1;
        if (letters(pack(sheets).atlas().image(frame)) != letters(atlas.image(frame))) {
            std::abort();
        }
    }
    return 0;
}

} // namespace flipsheet::test
