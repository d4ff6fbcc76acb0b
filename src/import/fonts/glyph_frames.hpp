#pragma once

#include "import/importer.hpp"

#include <flipsheet/sheet/font.hpp>

namespace flipsheet::formats {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Adds a frame that is named by its character and pivoted at its top left. Returns -1 instead for a blank picture.
inline int add_glyph_picture(Importer& importer, char32_t character, const Image& picture) {
    if (std::ranges::all_of(picture.pixels, [](Color color) { return color.a == 0; })) {
        return -1;
    }
    std::string name;
    append_utf8(name, character);
    const int frame = importer.add_picture(name, picture);
    importer.set_pivot(frame, {});
    return frame;
}

inline FontSheet finish_font(Importer& importer, Font font) {
    if (importer.frame_count() == 0) {
        corrupt("none of its characters draws anything");
    }
    return {std::move(importer).finish(), std::move(font)};
}

} // namespace flipsheet::formats
