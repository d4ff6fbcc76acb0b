#include "text/glyph_cache.hpp"
#include "math/rect.hpp"

#include <cmath>

namespace flipsheet {

/// A pixel of alpha a counts as reaching a - 0.5 beyond its centre. Only those at an edge can decide another's alpha.
GlyphPicture spread_out(const GlyphPicture& picture, float radius) {
    const Image& art = picture.image;
    const int margin = static_cast<int>(std::ceil(radius));
    const int side = 2 * margin + 1;
    std::vector<int> disc(static_cast<std::size_t>(area(side, side))); // What is added to an alpha at each offset.
    for (int i = 0; i < side * side; ++i) {
        disc[i] = static_cast<int>(255 * (radius - std::hypot(i % side - margin, i / side - margin)));
    }
    const auto alpha_at = [&art](int x, int y) -> int {
        return x >= 0 && y >= 0 && x < art.width && y < art.height ? art.at(x, y).a : 0;
    };
    const Size size{art.width + 2 * margin, art.height + 2 * margin};
    std::vector<int> most(static_cast<std::size_t>(area(size.width, size.height)));
    for (int i = 0; i < art.width * art.height; ++i) {
        const auto [x, y] = Point{i % art.width, i / art.width};
        const int alpha = alpha_at(x, y);
        int* const around = &most[static_cast<std::size_t>(area(size.width, y)) + x];
        around[margin * size.width + margin] = std::max(around[margin * size.width + margin], alpha);
        const bool is_edge = alpha > 0 && std::min({alpha_at(x - 1, y), alpha_at(x + 1, y), alpha_at(x, y - 1),
                                                    alpha_at(x, y + 1)}) < 255;
        for (std::ptrdiff_t row = 0; is_edge && row < side; ++row) {
            std::transform(&disc[row * side], &disc[row * side] + side, around + row * size.width,
                           around + row * size.width,
                           [alpha](int added, int known) { return std::max(known, alpha + added); });
        }
    }
    const bool is_hard = std::ranges::all_of(art.pixels, [](Color color) { return color.a % 255 == 0; });
    GlyphPicture spread{{size.width, size.height}, {picture.corner.x - margin, picture.corner.y - margin}};
    for (const int alpha : most) {
        const int hard = alpha < 128 ? 0 : 255;
        spread.image.pixels.push_back(
            {255, 255, 255, static_cast<std::uint8_t>(is_hard ? hard : std::min(alpha, 255))});
    }
    return spread;
}

void GlyphCache::start(const Atlas& sheet, bool is_eager) {
    sheet_ = sheet;
    grown_ = is_eager ? std::optional(GrowingAtlas(sheet)) : std::nullopt;
    dropped_ = std::exchange(frames_, {});
    latest_ = {};
    bytes_ = new_bytes_ = 0;
}

std::uint32_t GlyphCache::add(const GlyphLook& look, Image picture, Vec2 pivot) {
    constexpr std::size_t bookkeeping = 512;
    const std::size_t bytes = picture.pixels.size() * sizeof(Color) + bookkeeping;
    bytes_ += bytes;
    new_bytes_ += dropped_.contains(look) ? 0 : bytes;
    const std::uint32_t frame =
        picture.pixels.empty() ? no_frame : (grown_ ? *grown_ : grown_.emplace(*sheet_)).add(std::move(picture), pivot);
    return frames_[look] = frame;
}

} // namespace flipsheet
