#include "apps/check/compositor.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::check {
namespace {

/// In pixels. Rasterisers round corners to a 256th of one, and the renderer breaks ties with a 128th.
constexpr double doubt = 0.03;

std::array<double, 3> unit_rgb(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }

Color texel_at(const Image& image, double x, double y) {
    return x >= 0 && y >= 0 && x < image.width && y < image.height ? image.at(static_cast<int>(x), static_cast<int>(y))
                                                                   : transparent;
}

double blended(Blend blend, double below, double color, double alpha) {
    switch (blend) {
    case Blend::additive: return std::min(1.0, below + color * alpha);
    case Blend::multiply: return std::lerp(below, below * color, alpha);
    case Blend::screen: return std::lerp(below, 1 - (1 - below) * (1 - color), alpha);
    case Blend::cutout: return alpha >= 0.5 ? color : below;
    case Blend::normal: break;
    }
    return std::lerp(below, color, alpha);
}

} // namespace

Image filled(int width, int height, Color color) {
    return {width, height, std::vector<Color>(static_cast<std::size_t>(width) * height, color)};
}

Compositor::Compositor(Size size, Color background)
    : size_(size), pixels_(static_cast<std::size_t>(size.width) * size.height, unit_rgb(background)),
      doubtful_(pixels_.size()) {}

void Compositor::paint(const Cel& cel, const Transform& transform, Color tint, Color flash, Blend blend) {
    const double cos = std::cos(double{transform.rotation});
    const double sin = std::sin(double{transform.rotation});
    const double scale_x = transform.flip_x ? -transform.scale.x : transform.scale.x;
    const double scale_y = transform.flip_y ? -transform.scale.y : transform.scale.y;
    const double reach = (cel.image.width + cel.image.height) * std::max(std::abs(scale_x), std::abs(scale_y));
    const auto span = [&](float centre, int side) {
        return std::pair{std::max(0, static_cast<int>(centre - reach)),
                         std::min(side, static_cast<int>(centre + reach) + 1)};
    };
    const auto [left, right] = span(transform.position.x, size_.width);
    const auto [top, bottom] = span(transform.position.y, size_.height);
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const double dx = x + 0.5 - transform.position.x;
            const double dy = y + 0.5 - transform.position.y;
            const double u = (dx * cos + dy * sin) / scale_x + cel.pivot.x;
            const double v = (dy * cos - dx * sin) / scale_y + cel.pivot.y;
            if (u < -1 || v < -1 || u > cel.image.width + 1 || v > cel.image.height + 1) {
                continue;
            }
            const Color texel = texel_at(cel.image, u, v);
            const double alpha = texel.a / 255.0 * tint.a / 255.0;
            const std::size_t i = static_cast<std::size_t>(y) * size_.width + x;
            for (std::size_t c = 0; c < 3; ++c) {
                const double color =
                    std::lerp(unit_rgb(texel)[c] * unit_rgb(tint)[c], unit_rgb(flash)[c], flash.a / 255.0);
                pixels_[i][c] = blended(blend, pixels_[i][c], color, alpha);
            }
            const bool covered = blend == Blend::cutout ? alpha >= 0.5 : blend == Blend::normal && alpha == 1;
            const auto differs = [&](double du, double dv) {
                return texel_at(cel.image, u + du / scale_x, v + dv / scale_y) != texel;
            };
            doubtful_[i] = (doubtful_[i] && !covered) || differs(doubt, doubt) || differs(doubt, -doubt) ||
                           differs(-doubt, doubt) || differs(-doubt, -doubt);
        }
    }
}

Image Compositor::result(const Image& drawn) const {
    Image image = drawn;
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
        const auto level = [&](std::size_t c) { return static_cast<std::uint8_t>(std::lround(pixels_[i][c] * 255)); };
        if (!doubtful_[i]) {
            image.pixels[i] = {level(0), level(1), level(2)};
        }
    }
    return image;
}

double Compositor::certainty() const {
    return static_cast<double>(std::count(doubtful_.begin(), doubtful_.end(), false)) /
           static_cast<double>(doubtful_.size());
}

} // namespace flipsheet::check
