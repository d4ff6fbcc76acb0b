#include "gl/lights.hpp"
#include "math/affine.hpp"
#include "math/rect.hpp"

namespace flipsheet::gl {
namespace {

bool is_amount(float value) noexcept { return value >= 0 && value < 1e15F; }
bool is_place(Vec2 point) noexcept { return is_amount(std::abs(point.x)) && is_amount(std::abs(point.y)); }

bool is_usable(const PointLight& light) noexcept {
    return is_place(light.position) && is_amount(light.radius) && is_amount(light.intensity) && is_amount(light.height);
}

bool is_usable(const DirectionalLight& light) noexcept {
    return is_place(light.direction) && is_amount(light.intensity) && is_amount(std::abs(light.elevation));
}

LightUniforms::Row row_of(Color color, float intensity, float last = 0) noexcept {
    const auto channel = [intensity](std::uint8_t value) { return static_cast<float>(value) / 255 * intensity; };
    return {channel(color.r), channel(color.g), channel(color.b), last};
}

} // namespace

bool is_valid(const Lighting& lighting) noexcept {
    const auto usable = [](const auto& light) { return is_usable(light); };
    return std::ranges::all_of(lighting.points, usable) && std::ranges::all_of(lighting.directional, usable);
}

void LightUniforms::choose(const Lighting& lighting, const Layer& layer, const Projection& projection) {
    chosen_.clear();
    for (const DirectionalLight& light : lighting.directional) {
        if (is_usable(light)) {
            const Turn turn = turn_of(light.elevation);
            const Vec2 towards = direction_of(light.direction) * -turn.cos;
            chosen_.push_back({{towards.x, towards.y, turn.sin, 0},
                               row_of(light.color, light.intensity),
                               std::numeric_limits<float>::infinity()});
        }
    }
    const Frustum frustum = projection.frustum_for(layer);
    for (const PointLight& light : lighting.points) {
        const Vec2 at = projection.point_in(layer, {}, light.position);
        const float radius = light.radius;
        if (is_usable(light) && radius > 1e-15F && frustum.sees(widened({at, at}, {radius, radius}))) {
            const Row color = row_of(light.color, light.intensity);
            chosen_.push_back(
                {{at.x, at.y, light.height, 1 / (radius * radius)}, color, (color[0] + color[1] + color[2]) * radius});
        }
    }
    if (chosen_.size() > Lighting::max_lights) {
        std::ranges::stable_sort(chosen_, std::greater(), &Chosen::weight);
        chosen_.resize(Lighting::max_lights);
    }
}

std::span<const LightUniforms::Row> LightUniforms::of_layer(const Lighting* lighting, int number, const Layer& layer,
                                                            const Projection& projection) {
    if (lighting == nullptr || number < lighting->layers.first || number > lighting->layers.last ||
        layer.fixed_to_screen || (layer.blend != Blend::normal && layer.blend != Blend::cutout)) {
        return {};
    }
    choose(*lighting, layer, projection);
    rows_.assign(1, row_of(lighting->ambient, 1, static_cast<float>(chosen_.size())));
    for (const Chosen& light : chosen_) {
        rows_.insert(rows_.end(), {light.place, light.color});
    }
    return rows_;
}

} // namespace flipsheet::gl
