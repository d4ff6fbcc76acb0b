#pragma once

#include <flipsheet/sprites/sprite.hpp>

#include <array>
#include <vector>

namespace flipsheet::check {

Image filled(int width, int height, Color color = transparent);

/// One upright, untrimmed picture with straight alpha.
struct Cel {
    Image image;
    Vec2 pivot;
};

/// Paints sprites one over another on the CPU, with nearest sampling. It shares no code with the library.
class Compositor {
public:
    Compositor(Size size, Color background);

    void paint(const Cel& cel, const Transform& transform, Color tint = white, Color flash = transparent,
               Blend blend = Blend::normal);

    /// `drawn` where a pixel's centre came so close to the edge of a texel that a GPU may take either side.
    [[nodiscard]] Image result(const Image& drawn) const;
    /// The share of pixels for which that is not so.
    [[nodiscard]] double certainty() const;

private:
    using Rgb = std::array<double, 3>;

    Size size_;
    std::vector<Rgb> pixels_;
    std::vector<bool> doubtful_;
};

} // namespace flipsheet::check
