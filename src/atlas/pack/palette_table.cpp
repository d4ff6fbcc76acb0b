#include "atlas/pack/palette_table.hpp"
#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace flipsheet {
namespace {

std::uint32_t bits_of(Color color) { return std::bit_cast<std::uint32_t>(color); }

Color straight_at(const Image& image, int x, int y) {
    return image.premultiplied ? straight_alpha(image.at(x, y)) : image.at(x, y);
}

/// The colours of a palette's first row.
class PaletteColumns {
public:
    explicit PaletteColumns(const Image& palette) {
        for (int x = 0; x < palette.width; ++x) {
            if (const Color color = straight_at(palette, x, 0);
                color.a > 0 && by_colour_.emplace(bits_of(opaque(color)), x).second) {
                colours_.emplace_back(color, x);
            }
        }
    }

    /// The column of a texel's colour; -1 if it has none.
    [[nodiscard]] int find(Color texel, bool is_premultiplied) const {
        if (!is_premultiplied || texel.a == 255) {
            const auto found = by_colour_.find(bits_of(opaque(texel)));
            return found != by_colour_.end() ? found->second : -1;
        }
        // Premultiplying has lost the exact colour. Programs round it differently, so one level of difference is
        // allowed.
        int column = -1;
        int least = 2;
        for (const auto& [colour, x] : colours_) {
            const Color expected = premultiplied({colour.r, colour.g, colour.b, texel.a});
            const int difference = std::max(
                {std::abs(expected.r - texel.r), std::abs(expected.g - texel.g), std::abs(expected.b - texel.b)});
            if (difference < least) {
                least = difference;
                column = x;
            }
        }
        return column;
    }

private:
    static Color opaque(Color color) { return {color.r, color.g, color.b, 255}; }

    std::unordered_map<std::uint32_t, int> by_colour_;
    std::vector<std::pair<Color, int>> colours_;
};

/// The column for each premultiplied value that is swapped.
std::map<std::uint32_t, int> swapped_texels(const Atlas& atlas) {
    const PaletteColumns columns(atlas.palette());
    std::map<std::uint32_t, int> swapped;
    for (const Image& page : atlas.pages()) {
        std::unordered_set<std::uint32_t> seen;
        Color previous = transparent;
        for (const Color texel : page.pixels) {
            if (texel.a > 0 && std::exchange(previous, texel) != texel && seen.insert(bits_of(texel)).second) {
                if (const int column = columns.find(texel, page.premultiplied); column >= 0) {
                    swapped.emplace(bits_of(page.premultiplied ? texel : premultiplied(texel)), column);
                }
            }
        }
    }
    return swapped;
}

} // namespace

PaletteTable::PaletteTable(const Atlas& atlas, int mip_levels, int max_side) : palette(AtlasData::of(atlas)->palette) {
    const int step = 1 << mip_levels;
    const std::map<std::uint32_t, int> swapped = swapped_texels(atlas);
    slot_bits = static_cast<unsigned>(std::bit_width(2 * swapped.size() + 1)); // Under half are used.
    const std::size_t slots = std::size_t{1} << slot_bits;
    const std::size_t lines = (2 * slots + palette->pixels.size() + width - 1) / width;
    if (palette->height > max_rows || lines > static_cast<std::size_t>(max_side)) {
        throw Error(ErrorCode::over_limit,
                    concat("its palette of ", palette->width, "x", palette->height, " is above the limit of ", max_rows,
                           " rows, or of about ", std::size_t{width} * max_side, " colours in all"));
    }
    Image image{width, (static_cast<int>(lines) + step - 1) / step * step, {}, true};
    image.pixels.assign(static_cast<std::size_t>(image.height) * width, transparent);
    for (const auto& [value, column] : swapped) {
        std::size_t slot = value * 2654435761U >> (32 - slot_bits); // As in shaders/sprite.frag.
        while (image.pixels[2 * slot] != transparent) {
            slot = (slot + 1) % slots;
        }
        image.pixels[2 * slot] = std::bit_cast<Color>(value);
        image.pixels[2 * slot + 1] = std::bit_cast<Color>(column);
    }
    std::ranges::transform(palette->pixels, &image.pixels[2 * slots],
                           [this](Color color) { return palette->premultiplied ? color : premultiplied(color); });
    block = std::make_shared<TexelBlock>(std::move(image), mip_levels);
}

} // namespace flipsheet
