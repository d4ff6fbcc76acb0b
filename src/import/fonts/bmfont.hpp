#pragma once

// AngelCode's BMFont. Its three forms are each read into one `BmFont`.

#include "import/importer.hpp"

#include <flipsheet/sheet/font.hpp>

namespace flipsheet::formats {

struct BmFont {
    struct Character {
        int id = 0;
        Rect rect{};
        Vec2 offset{};
        float advance = 0;
        int page = 0;
        int channels = 0; ///< A bit each for blue, green, red and alpha.
    };
    struct Kerning {
        int first = 0;
        int second = 0;
        float amount = 0;
    };

    std::string charset; ///< Empty if the ids are Unicode.
    float line_height = 0;
    float baseline = 0;
    Size page_size;
    bool packed = false;           ///< Each channel of a page holds other characters.
    std::array<int, 4> contents{}; ///< What alpha, red, green and blue each hold, in the format's numbers.
    std::map<int, std::string> pages;
    std::vector<Character> characters;
    std::vector<Kerning> kernings;
};

BmFont read_bmfont_text(Importer& importer, std::string text);
BmFont read_bmfont_xml(Importer& importer, std::string text);
BmFont read_bmfont_binary(Importer& importer, std::string_view bytes);

/// Cuts the characters out of the pages, which are looked for from the descriptor.
FontSheet import_bmfont(Importer& importer, const File& descriptor, const BmFont& described);

} // namespace flipsheet::formats
