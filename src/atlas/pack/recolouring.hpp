#pragma once

#include "atlas/atlas_data.hpp"

#include <unordered_map>

namespace flipsheet {

/// One row of a palette: what each colour of the art becomes.
class Recolouring {
public:
    Recolouring() = default;
    Recolouring(const Image& palette, int row) {
        for (int x = 0; row > 0 && x < palette.width; ++x) {
            if (const Color from = colour_at(palette, x, 0); from.a > 0) {
                swaps_.emplace(rgb(from), colour_at(palette, x, row));
            }
        }
    }

    /// Takes a texel of `page` to its premultiplied colour.
    [[nodiscard]] Color apply(const Image& page, Color texel) const {
        if (!swaps_.empty() && texel.a > 0) {
            const auto swap = swaps_.find(rgb(page.premultiplied ? straight_alpha(texel) : texel));
            if (swap != swaps_.end()) {
                Color color = swap->second;
                color.a = static_cast<std::uint8_t>((color.a * texel.a + 127) / 255);
                return premultiplied(color);
            }
        }
        return page.premultiplied ? texel : premultiplied(texel);
    }

private:
    static int rgb(Color color) { return color.r << 16 | color.g << 8 | color.b; }
    static Color colour_at(const Image& image, int x, int y) {
        return image.premultiplied ? straight_alpha(image.at(x, y)) : image.at(x, y);
    }

    std::unordered_map<int, Color> swaps_;
};

} // namespace flipsheet
