// The modes are those of the W3C's "Compositing and Blending", with three that Aseprite adds.

#include "import/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace flipsheet::formats::aseprite {
namespace {

std::uint8_t byte(int value) { return static_cast<std::uint8_t>(value); }

/// The colour whose channels are `combine` of those of `a` and `b`.
template <class Combine> Color by_channel(Color a, Color b, int alpha, Combine combine) {
    return {byte(combine(a.r, b.r)), byte(combine(a.g, b.g)), byte(combine(a.b, b.b)), byte(alpha)};
}

int screen(int below, int above) { return below + above - scale_255(below, above); }

int hard_light(int below, int above) {
    return above < 128 ? scale_255(below, above * 2) : screen(below, above * 2 - 255);
}

int ratio(int part, int whole) {
    if (part == 0) {
        return 0;
    }
    return part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

int soft_light(int below, int above) {
    const double b = below / 255.0;
    const double a = above / 255.0;
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return static_cast<int>(std::lround(255 * (b + (2 * a - 1) * (a <= 0.5 ? b * (1 - b) : lifted - b))));
}

int separable(Blend mode, int below, int above) {
    switch (mode) {
    case Blend::multiply: return scale_255(below, above);
    case Blend::screen: return screen(below, above);
    case Blend::overlay: return hard_light(above, below);
    case Blend::darken: return std::min(below, above);
    case Blend::lighten: return std::max(below, above);
    case Blend::color_dodge: return ratio(below, 255 - above);
    case Blend::color_burn: return 255 - ratio(255 - below, above);
    case Blend::hard_light: return hard_light(below, above);
    case Blend::soft_light: return soft_light(below, above);
    case Blend::difference: return std::abs(below - above);
    case Blend::exclusion: return below + above - 2 * scale_255(below, above);
    case Blend::addition: return std::min(below + above, 255);
    case Blend::subtract: return std::max(below - above, 0);
    case Blend::divide: return ratio(below, above);
    default: return above;
    }
}

using Rgb = std::array<double, 3>;

Rgb unit(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }
double luminosity(const Rgb& rgb) { return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]; }
double saturation(const Rgb& rgb) { return std::ranges::max(rgb) - std::ranges::min(rgb); }

Rgb with_saturation(Rgb rgb, double wanted) {
    const double least = std::ranges::min(rgb);
    const double spread = saturation(rgb);
    for (double& channel : rgb) {
        channel = spread > 0 ? (channel - least) * wanted / spread : 0;
    }
    return rgb;
}

Rgb with_luminosity(Rgb rgb, double wanted) {
    const double shift = wanted - luminosity(rgb);
    for (double& channel : rgb) {
        channel += shift;
    }
    const double grey = luminosity(rgb);
    const double least = std::ranges::min(rgb);
    const double most = std::ranges::max(rgb);
    for (double& channel : rgb) {
        channel = least < 0 && grey > least ? grey + (channel - grey) * grey / (grey - least) : channel;
        channel = most > 1 && most > grey ? grey + (channel - grey) * (1 - grey) / (most - grey) : channel;
    }
    return rgb;
}

/// The source's colour as the mode changes it, with the source's alpha.
Color mixed(Color backdrop, Color source, Blend mode) {
    if (mode < Blend::hue || mode > Blend::luminosity) {
        return by_channel(backdrop, source, source.a,
                          [mode](int below, int above) { return separable(mode, below, above); });
    }
    const Rgb below = unit(backdrop);
    const Rgb above = unit(source);
    Rgb rgb = mode == Blend::hue || mode == Blend::color ? above : below;
    if (mode == Blend::hue || mode == Blend::saturation) {
        rgb = with_saturation(rgb, saturation(mode == Blend::hue ? below : above));
    }
    rgb = with_luminosity(rgb, luminosity(mode == Blend::luminosity ? above : below));
    const auto channel = [](double value) { return static_cast<std::uint8_t>(std::clamp(255 * value, 0.0, 255.0)); };
    return {channel(rgb[0]), channel(rgb[1]), channel(rgb[2]), source.a};
}

/// The backdrop is not transparent.
Color over(Color backdrop, Color source, int alpha) {
    const int total = alpha + backdrop.a - scale_255(backdrop.a, alpha);
    return by_channel(backdrop, source, total,
                      [=](int below, int above) { return below + (above - below) * alpha / total; });
}

/// Between two colours of the same alpha.
Color towards(Color from, Color to, int share) {
    return by_channel(from, to, from.a, [share](int a, int b) { return a + scale_255(b - a, share); });
}

} // namespace

Color blend(Color backdrop, Color source, Blend mode, int opacity) noexcept {
    const int alpha = scale_255(source.a, opacity);
    if (backdrop.a == 0 || (alpha == 255 && mode == Blend::normal)) {
        return {source.r, source.g, source.b, byte(alpha)};
    }
    const Color normal = over(backdrop, source, alpha);
    if (mode == Blend::normal) {
        return normal;
    }
    // The mode counts only as far as there is a backdrop for it to work on.
    const Color blended = over(backdrop, mixed(backdrop, source, mode), alpha);
    return towards(towards(normal, blended, backdrop.a), blended, scale_255(backdrop.a, alpha));
}

} // namespace flipsheet::formats::aseprite
