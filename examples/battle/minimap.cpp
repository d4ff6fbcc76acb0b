#include "battle/minimap.hpp"

#include "shell/shell.hpp"

using namespace flipsheet;

namespace battle {
namespace {

constexpr Vec2 size{132, 76};
constexpr float shrink = 1.0F / 16;

Mesh outline(Vec2 low, Vec2 high, float width) {
    return line_mesh(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, width, true);
}

} // namespace

Minimap::Minimap(Battle& battle) : battle_(battle) {
    Scene& scene = battle.scene;
    const auto add = [&](SpriteId parent, int order, Color tint) {
        const SpriteId id = scene.spawn({.sheet = battle.solid, .tint = tint});
        scene.attach(id, parent, {.order = order});
        return id;
    };
    window_ = scene.spawn({.sheet = battle.solid, .tint = {36, 26, 51}, .layer = layer::screen});
    scene.set_panel(window_, Panel{.size = size});
    scene.set_mask(window_, Bounds{{}, size});
    scene.set_mesh(add(window_, 2, {224, 163, 58}), outline({}, size, 2));
    chart_ = scene.spawn({.sheet = battle.assets.load(shell::art("battle/chart.json"))});
    scene.attach(chart_, window_);
    view_ = add(chart_, 2, white);
    while (companies_.size() < 2 * lanes / lanes_in_a_company) {
        companies_.push_back(add(chart_, 1, companies_.size() % 2 == 0 ? Color{63, 155, 224} : Color{232, 67, 79}));
    }
}

void Minimap::show(const Camera& camera) {
    Scene& scene = battle_.scene;
    const Vec2 viewport{camera.viewport.width, camera.viewport.height};
    const auto scale = static_cast<float>(std::max(camera.viewport.height / 360, 1));
    scene.set_scale(window_, {scale, scale});
    scene.set_position(window_, {viewport.x - (size.x + 4) * scale, 4 * scale});
    scene.set_local(chart_, {.position = size * 0.5F - camera.center * shrink});
    scene.set_mesh(view_, outline(camera.to_world({}) * shrink, camera.to_world(viewport) * shrink, 0.5F));
    for (std::size_t i = 0; i < companies_.size(); ++i) {
        const auto place = [&](std::size_t rank) {
            return to_world(battle_.army(i % 2).ground_of(i / 2 * lanes_in_a_company + 5, rank)) * shrink;
        };
        scene.set_mesh(companies_[i], line_mesh(std::array{place(0), place(ranks - 1)}, 4));
    }
}

} // namespace battle
