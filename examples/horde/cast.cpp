#include "horde/cast.hpp"

#include "shell/shell.hpp"

#include <glm/geometric.hpp>

namespace horde {
namespace {

using namespace flipsheet;

/// Left is not drawn: it is right, mirrored.
ClipId four_ways(Scene& scene, SheetId sheet, const std::string& name) {
    const auto side = [&](const char* facing) { return scene.clip(sheet, name + facing); };
    return scene.add_directions(name, {side("_right"), side("_down"), {}, side("_up")});
}

Actor load_hero(Assets& assets) {
    Scene& scene = assets.scene();
    const SheetId sheet = assets.load(shell::art("fox.json"));
    const ClipId walk = four_ways(scene, sheet, "walk");
    return {walk, scene.add_machine({
                      .name = "hero",
                      .states = {{"idle", four_ways(scene, sheet, "idle")}, {"walk", walk, 1.4}},
                      .transitions = {{.from = "idle", .to = "walk", .when = {{"speed", Compare::greater, 0}}},
                                      {.from = "walk", .to = "idle", .when = {{"speed", Compare::equal, 0}}}},
                  })};
}

Sheet monster_sheet(const std::filesystem::path& file) {
    Sheet sheet = pack({load(file)}); // Trimmed, so that the empty part of each cell is not drawn.
    const std::filesystem::path palette = shell::art("teams.png");
    sheet.set_palette(load_image(palette));
    sheet.info.files.push_back(palette); // So that a change to it reloads the sheet too.
    sheet.add_marker("hurt", {"flash_over", 1});
    sheet.add_marker("die", {"flash_over", 1});
    return sheet;
}

Species load_species(Assets& assets, const std::string& name, float speed, int health) {
    Scene& scene = assets.scene();
    const SheetId sheet = assets.load(shell::art(name + ".json"), monster_sheet);
    const ClipId walk = four_ways(scene, sheet, "walk");
    const ClipId die = scene.clip(sheet, "die");
    const MachineId machine = scene.add_machine({
        .name = name,
        .states = {{"walk", walk}, {"hurt", scene.clip(sheet, "hurt")}, {"die", die}},
        .transitions = {{.to = "die", .trigger = "killed"},
                        {.to = "hurt", .trigger = "hit"},
                        {.from = "hurt", .to = "walk", .at_end = true}},
    });
    return {{walk, machine}, die, speed, health};
}

Sheet meadow_sheet(const std::filesystem::path& file) { return grid(load_image(file), {.cell = {32, 32}}); }

} // namespace

Cast::Cast(Assets& assets)
    : hero(load_hero(assets)), species{load_species(assets, "slime", 17, 1), load_species(assets, "bat", 32, 1),
                                       load_species(assets, "toadstool", 14, 2),
                                       load_species(assets, "skeleton", 22, 3)},
      meadow(assets.load(shell::art("meadow.png"), meadow_sheet)), scenery(assets.load(shell::art("scenery.json"))),
      effects(assets.load(shell::art("effects.json"))), fireball(assets.scene().clip(effects, "fireball")),
      spark(assets.scene().clip(effects, "spark")), gem(assets.scene().clip(effects, "gem")),
      blast(assets.scene().clip(assets.load(shell::art("blast.json")), "blast")) {
    // Seven sheets meet in this layer, and whatever stands lower on screen is in front.
    assets.scene().configure_layer(field_layer, {.order = Order::y});
    assets.scene().configure_layer(light_layer, {.blend = Blend::screen});
}

void plant(Scene& scene, const Cast& cast, Dice& dice) {
    for (int tuft = 0; tuft < 12'000; ++tuft) {
        const auto frame = static_cast<int>(dice.below(scene.sheet(cast.meadow).frame_count()));
        scene.spawn({.sheet = cast.meadow, .frame = frame, .position = dice.anywhere(), .layer = ground_layer});
    }
    const std::array names{"oak", "oak", "pine", "pine", "pine", "bush", "bush", "rock", "campfire"};
    for (std::size_t prop = 0; prop < 2'400; ++prop) {
        const ClipId clip = scene.clip(cast.scenery, names[prop % names.size()]);
        const glm::vec2 position = dice.anywhere();
        if (glm::length(position) > 60) {
            scene.spawn({.clip = clip,
                         .position = position,
                         .layer = field_layer,
                         .play = {.offset = scene.random_phase(clip, prop)}});
        }
    }
}

} // namespace horde
