// The cookbook's recipes, each beside the same scene without it: "recipe/NAME/with" and "recipe/NAME/without".

#include "bench/offscreen.hpp"

#include <glad/gl.h>

namespace flipsheet::bench {
namespace {

/// A scene whose units walk, and a camera that may pan.
struct Stage {
    Scene scene;
    SheetId art = scene.add_sheet(walker(16, 0, false));
    SheetId solid = scene.add_sheet(solid_sheet());
    Camera camera{.viewport = screen, .center = {screen.width / 2, screen.height / 2}};
    Vec2 pan{};
    std::vector<SpriteId> units;
    std::vector<Vec2> positions;

    /// They are spread over that many screens each way.
    void add_units(int count, float screens, Order order = Order::y) {
        scene.configure_layer(0, {.order = order});
        const ClipId walk = scene.clip(art, "walk");
        test::Dice dice(1);
        const auto along = [&](int side) { return static_cast<float>(dice.below(side * 64)) / 64 * screens; };
        for (int i = 0; i < count; ++i) {
            positions.emplace_back(along(screen.width), along(screen.height));
            units.push_back(scene.spawn({.clip = walk, .play = {.offset = scene.random_phase(walk, i)}}));
        }
    }
};

using Recipe = std::function<void(Stage&, bool with)>;

/// 30,000 sorted units, of which a sixth are in view, with something added to each.
Recipe on_each_unit(const std::function<void(Stage&, SpriteId)>& add) {
    return [add](Stage& stage, bool with) {
        stage.add_units(30'000, 2.5F);
        for (const SpriteId unit : std::span(stage.units).first(with ? stage.units.size() : 0)) {
            add(stage, unit);
        }
    };
}

void add_shadow(Stage& stage, SpriteId unit) {
    stage.scene.attach(stage.scene.spawn({.sheet = stage.solid, .tint = {0, 0, 0, 90}, .layer = -1}), unit,
                       {.inherit = Inherit::position | Inherit::visibility | Inherit::opacity});
}

Recipe health_bars(bool visible) {
    return on_each_unit([visible](Stage& stage, SpriteId unit) {
        Scene& scene = stage.scene;
        const SpriteId back = scene.spawn({.sheet = stage.solid, .tint = {30, 30, 30}, .visible = visible, .layer = 1});
        const SpriteId bar = scene.spawn({.sheet = stage.solid, .tint = {230, 60, 70}});
        scene.set_panel(back, Panel{.size = Vec2{18, 4}});
        scene.set_panel(bar, Panel{.size = Vec2{16, 2}, .crop = {{0, 0}, {0.7, 1}}});
        scene.attach(back, unit,
                     {.offset = {-9, -30}, .inherit = Inherit::position | Inherit::height | Inherit::visibility});
        scene.attach(bar, back, {.offset = {1, 1}});
    });
}

void bars_out_of_view(Stage& stage, bool with) {
    health_bars(true)(stage, with);
    stage.camera.center.x = 1e5;
}

void names(Stage& stage, bool with) {
    Typesetter type(stage.scene, grid_font(walker(16, 1, false), "abcdefgh"));
    on_each_unit([&type](Stage& own, SpriteId unit) {
        own.scene.attach(type.spawn("beach", {.layer = 1}), unit, {.offset = {0, -30}, .inherit = Inherit::position});
    })(stage, with);
}

void armour(Stage& stage, bool with) {
    const SheetId plates = stage.scene.add_sheet(walker(16, 1, false));
    on_each_unit([plates](Stage& own, SpriteId unit) {
        own.scene.attach(own.scene.spawn({.sheet = plates}), unit, {.share_clock = true});
    })(stage, with);
}

void pivots(Stage& stage, bool with) {
    stage.add_units(100'000, 1, Order::sheet);
    for (const SpriteId unit : stage.units) {
        stage.scene.set_pivot(unit, with ? std::optional(Vec2{0.5, 1}) : std::nullopt);
    }
}

/// 2,000 characters of 30 turned joints, or as many turned sprites.
void joints(Stage& stage, bool with) {
    stage.add_units(with ? 2'000 : 60'000, 1);
    for (SpriteId parent : stage.units) {
        stage.scene.set_rotation(parent, 0.2F);
        for (int i = 1; with && i < 30; ++i) {
            const SpriteId joint = stage.scene.spawn({.sheet = stage.art});
            stage.scene.attach(joint, parent, {.offset = {4, 0}, .rotation = 0.3F});
            parent = i % 6 == 0 ? joint : parent;
        }
    }
}

/// 65,536 tiles in view, as a map or as still sprites.
void ground(Stage& stage, bool as_map) {
    constexpr int side = 256;
    TileMap map{.sheet = walker(16, 0, false), .grid = {.cell = {16, 16}}, .layers = {{.name = "ground"}}};
    for (int i = 0; i < side * side; ++i) {
        const Point cell{i % side, i / side};
        map.layers[0].tiles.set(cell, Tile(i % 7));
        if (!as_map) {
            stage.scene.spawn({.sheet = stage.art, .frame = i % 7, .position = map.grid.center(cell)});
        }
    }
    if (as_map) {
        const MapView view(stage.scene, std::move(map));
    }
    stage.camera = {.viewport = screen, .center = {2048, 2048}, .zoom = 0.17F};
}

void panned_ground(Stage& stage, bool as_map) {
    ground(stage, as_map);
    stage.pan = {1, 0};
}

void tiled_panel(Stage& stage, bool with) {
    ground(stage, false);
    if (with) {
        stage.scene.set_panel(stage.scene.spawn({.sheet = stage.art, .position = {900, 900}}),
                              Panel{.size = Vec2{200, 200}, .center = Fill::tile});
    }
}

void time_recipe(benchmark::State& state, const Recipe& recipe, bool with) {
    const Offscreen offscreen;
    Renderer renderer(host::Context::loader());
    Stage stage;
    recipe(stage, with);
    Vec2 step{0.25, 0.25};
    measure(
        state,
        [&] {
            step = -step;
            std::ranges::for_each(stage.positions, [step](Vec2& position) { position += step; });
            stage.camera.center += stage.pan;
        },
        [&] {
            stage.scene.set_positions(stage.units, stage.positions);
            stage.scene.update(std::chrono::microseconds(step_micros));
            state.counters["drawn"] =
                static_cast<double>(renderer.draw(stage.scene.sprites(), stage.camera.matrix()).sprites);
            glFinish();
        });
}

void add_recipes() {
    const std::vector<std::pair<std::string, Recipe>> recipes{{"pivots", pivots},
                                                              {"shadows", on_each_unit(add_shadow)},
                                                              {"bars", health_bars(true)},
                                                              {"hidden_bars", health_bars(false)},
                                                              {"bars_out_of_view", bars_out_of_view},
                                                              {"names", names},
                                                              {"armour", armour},
                                                              {"joints", joints},
                                                              {"still_map", ground},
                                                              {"panned_map", panned_ground},
                                                              {"tiled_panel", tiled_panel}};
    for (const auto& [name, recipe] : recipes) {
        for (const bool with : {true, false}) {
            add_benchmark("recipe/" + name + (with ? "/with" : "/without"), 200,
                          [recipe = recipe, with](benchmark::State& state) { time_recipe(state, recipe, with); });
        }
    }
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    flipsheet::bench::add_recipes();
    return flipsheet::bench::run_benchmarks(argc, argv);
}
