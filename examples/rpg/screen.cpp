// All of the drawing.

#include "rpg/screen.hpp"
#include "shell/shell.hpp"

#include <algorithm>
#include <cmath>

namespace rpg {
namespace {

/// Each texel has a threshold of its own. It glows as `custom.x` nears that, and is gone beyond it.
constexpr std::string_view dissolve = R"(
vec4 hook(vec4 color, vec2 uv, vec4 custom) {
    float threshold = fract(sin(dot(floor(uv * fs_frame_size), vec2(12.9898, 78.233))) * 437.585);
    float left = 0.2 + 0.4 * threshold + 0.4 * uv.y - custom.x;
    return left < 0.0 ? vec4(0.0) : (left < 0.12 ? vec4(1.0, 0.85, 0.4, 1.0) * color.a : color);
})";

/// What multiplies the world where no light falls: white by day.
Color daylight(float hour) {
    const float night = std::clamp((std::abs(hour - 12) - 6.5F) / 2.5F, 0.0F, 1.0F);
    const auto dimmed = [night](float least) { return static_cast<std::uint8_t>(std::lerp(255.0F, least, night)); };
    return {dimmed(52), dimmed(56), dimmed(118)};
}

} // namespace

PixelCamera camera_of(const World& world, Size window) { return {picture, window, world.state.camera}; }

Screen::Screen(const GlLoader& loader)
    : renderer_(loader, {.on_misuse = shell::report}), world_(renderer_, PixelCamera{picture}.target_size()),
      lights_(renderer_, world_.size()) {
    renderer_.set_layer_material(actor_layer, renderer_.add_material(dissolve));
}

int Screen::draw(const World& world, Size window) {
    const Sprites& sprites = world.scene.sprites();
    const PixelCamera view = camera_of(world, window);
    world_.clear({63, 155, 224});
    int calls = renderer_.draw(sprites, view.camera(), {.last_layer = actor_layer, .target = &world_}).draw_calls;
    if (const Color ambient = daylight(world.state.hour); ambient != white) {
        lights_.clear(ambient);
        calls += renderer_
                     .draw(sprites, view.camera(),
                           {.first_layer = light_layer, .last_layer = light_layer, .target = &lights_})
                     .draw_calls;
        calls += renderer_.draw_target(lights_, {.blend = Blend::multiply, .target = &world_}).draw_calls;
    }
    calls += renderer_
                 .draw(sprites, view.camera(),
                       {.first_layer = overlay_layer, .last_layer = overlay_layer, .target = &world_})
                 .draw_calls;
    calls += renderer_.present(world_, view).draw_calls;
    return calls + renderer_.draw(sprites, view.overlay_camera(), {.first_layer = hud_layer}).draw_calls;
}

} // namespace rpg
