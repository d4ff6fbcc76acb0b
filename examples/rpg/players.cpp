// Turns keys into input, whoever presses them.

#include "rpg/players.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace rpg {
namespace {

template <class Held, class Pressed> Input from_keys(Held held, Pressed pressed, Vec2 cursor) {
    const auto axis = [&](char less, char more) { return (held(more) ? 1 : 0) - (held(less) ? 1 : 0); };
    return {{axis('A', 'D'), axis('W', 'S')},
            cursor,
            pressed(' '),
            held('F'),
            pressed('P'),
            pressed('K'),
            pressed('L'),
            pressed('N'),
            pressed('T')};
}

} // namespace

Input keyboard_and_mouse(const shell::Window& window, const PixelCamera& camera) {
    Input input = from_keys([&](char key) { return window.held(key); }, [&](char key) { return window.pressed(key); },
                            camera.overlay_camera().to_world(window.cursor()));
    input.attack |= window.button_held();
    return input;
}

Input autopilot(World& world, int frame) {
    const Scene& scene = world.scene;
    const Vec2 hero = scene.position(world.state.hero.sprite);
    const auto distance = [&](const Enemy& enemy) {
        return enemy.health > 0 ? length(scene.position(enemy.sprite) - hero) : 1e9F;
    };
    const Vec2 target = scene.position(std::ranges::min(world.state.enemies, {}, distance).sprite);
    const float gap = length(target - hero);
    const bool listens = frame < 170;
    return {.move = listens || gap < 24 ? Vec2{} : (gap < 110 ? target - hero : Vec2{1, 0}),
            .cursor = world.to_picture(listens ? world.place("elder").position : target - Vec2{0, 6}),
            .attack = gap < 32,
            .shoot = !listens && gap > 40 && gap < 110 && frame % 90 < 30};
}

Script::Script(const std::filesystem::path& file) {
    std::ifstream in(file);
    for (Line line; in >> line.frames >> line.keys >> line.cursor.x >> line.cursor.y;) {
        std::ranges::replace(line.keys, '_', ' ');
        lines_.push_back(line);
    }
    if (!in.eof()) {
        throw std::runtime_error(file.string() + ": cannot read line " + std::to_string(lines_.size() + 1));
    }
}

Input Script::next() {
    const Line line = lines_.empty() ? Line{} : lines_.front();
    const auto held = [&line](char key) { return line.keys.find(key) != std::string::npos; };
    const bool first = frames_done_ == 0;
    const bool last = ++frames_done_ >= line.frames;
    if (last && !lines_.empty()) {
        lines_.pop_front();
        frames_done_ = 0;
    }
    wants_report_ = last && held('?');
    return from_keys(
        held, [&](char key) { return first && held(key); }, line.cursor);
}

} // namespace rpg
