// A giant who is animated by bones, beside a flag that is a mesh. He fades from clip to clip, looks at the cursor,
// carries a flipbook flame, and can cheer with one arm while he walks.

#include "shell/captions.hpp"

#include <flipsheet/flipsheet.hpp>

#include <cmath>

using namespace flipsheet;
using namespace std::chrono_literals;

namespace {

SpriteId plant_flag(Scene& scene, SheetId giant_art, Vec2 foot) {
    const SpriteId pole =
        scene.spawn({.sheet = scene.add_sheet(solid_sheet()), .position = foot, .tint = {87, 50, 47}});
    scene.set_panel(pole, Panel{.size = Vec2{3, 100}});
    scene.set_pivot(pole, Vec2{0.5, 1});
    const SpriteId flag = scene.spawn({.sheet = giant_art, .frame = *scene.sheet(giant_art).find_frame("frost/kilt")});
    scene.attach(flag, pole, {.offset = {1, -99}, .order = -1, .inherit = Inherit::position});
    return flag;
}

/// Ripples run from the pole to the free end, and shade the cloth.
Mesh flag_at(double seconds) {
    Mesh mesh = grid_mesh({{0, 0}, {48, 26}}, 12, 1);
    for (Vec2& vertex : mesh.vertices) {
        const double phase = vertex.x / 7 - seconds * 6;
        const auto light = static_cast<std::uint8_t>(215 + 40 * std::cos(phase));
        vertex.y += static_cast<float>(std::sin(phase)) * vertex.x / 12;
        mesh.colors.push_back({light, light, light});
    }
    return mesh;
}

/// His machine chooses the clips. He moves only while it has him walk.
void steer(Scene& scene, SpriteId giant, Vec2 way, shell::Seconds elapsed) {
    scene.set_parameter(giant, "walking", way != Vec2{} ? 1 : 0);
    if (scene.state(giant) == "walk") {
        scene.set_position(giant, scene.position(giant) + way * static_cast<float>(33 * elapsed.count()));
        scene.set_flip(giant, way.x != 0 ? way.x < 0 : scene.transform(giant).flip_x);
    }
}

/// He turns his head only to what is ahead of him.
void look_at(Scene& scene, SpriteId giant, Vec2 point) {
    const float ahead = (point.x - scene.position(giant).x) * (scene.transform(giant).flip_x ? -1.0F : 1.0F);
    ahead > 30 ? Poser(scene).aim_bone(giant, "head", point, 0.5F) : Poser(scene).reset_bone(giant, "head");
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("giant", argc, argv);
    Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;

    Scene scene({.on_misuse = shell::report});
    scene.configure_layer(0, {.order = Order::y});
    Assets assets(scene);
    Poser poser(scene);
    const SheetId art = assets.load(shell::art("giant.sheet.json"));
    const SpriteId giant = scene.spawn({.machine = scene.machine(art, "giant")});
    const SheetId flames = scene.add_sheet(load(shell::art("rpg/flame.png"), {.cell = {7, 8}}));
    scene.attach(scene.spawn({.clip = scene.clip(flames, "default")}), giant,
                 {.socket = "torch", .offset = {0, -6}, .scale = {2, 2}});
    const SpriteId flag = plant_flag(scene, art, {-100, -6});

    SpriteId cheering;
    bool is_frosty = false;
    double seconds = 0;
    window.run([&](shell::Seconds elapsed) {
        const Camera camera = window.camera(180, {0, -55});
        steer(scene, giant, {window.held('D') - window.held('A'), window.held('S') - window.held('W')}, elapsed);
        if (window.pressed(' ')) {
            scene.trigger(giant, "smash");
        }
        if (window.pressed('C') && !scene.contains(cheering)) {
            cheering = poser.add_track(giant, "arm", scene.clip(art, "cheer"),
                                       {.speed = 0.5, .despawn_at_end = true, .fade = 250ms});
        }
        if (window.pressed('F')) {
            is_frosty = !is_frosty;
            poser.set_skins(giant, {is_frosty ? "frost" : "default"});
        }
        look_at(scene, giant, camera.to_world(window.cursor()));
        scene.set_mesh(flag, flag_at(seconds += elapsed.count()));

        assets.reload();
        scene.update(elapsed);
        for (const Event& event : scene.events()) {
            if (event.marker == "smash") {
                scene.hit_stop(giant, 120ms);
            }
        }

        window.clear(shell::meadow_green);
        renderer.draw(scene.sprites(), camera.matrix());
        if (window.held('B')) {
            renderer.draw(scene.debug_lines({.bounds = false}), camera.matrix());
        }
        captions.add({0.5, 1}, "WASD walk   space smash   C cheer   F frost   B bones");
        captions.draw(renderer, window);
    });
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
