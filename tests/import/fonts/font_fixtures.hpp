#pragma once

#include "import/fixtures.hpp"

namespace flipsheet::test {

inline std::string big16(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) {
        bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    }
    return bytes;
}

/// The tables of a font of 1000 units to the em, which rises 800 and falls 200. Its glyphs are: for missing characters,
/// a square of 300; a space; A, a rectangle from (100, 0) to (450, 700); and B, which is A moved by (100, -200).
/// A before B is kerned by -100.
inline Archive truetype_tables() {
    const auto rectangle = [](int left, int width, int height) {
        return big16(
            {1, left, 0, left + width, height, 3, 0, 0x0101, 0x0101, left, 0, width, 0, 0, height, 0, -height});
    };
    return {
        {"cmap", big16({0, 1, 3, 10, 0, 12, 12, 0}) + big32({40, 0, 2, ' ', ' ', 1, 'A', 'B', 2})},
        {"glyf", rectangle(0, 300, 300) + rectangle(100, 350, 700) + big16({-1, 200, -200, 550, 500, 3, 2, 100, -200})},
        {"head", big16({1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000}) + std::string(34, '\0')},
        {"hhea", big16({1, 0, 800, -200, 100}) + std::string(24, '\0') + big16({4})},
        {"hmtx", big16({400, 0, 300, 0, 600, 100, 700, 200})},
        {"kern", big16({0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 3, -100})},
        {"loca", big16({0, 17, 17, 34, 43})},
        {"maxp", big16({0, 0x5000, 4})},
    };
}

/// `start` is where in its file the font will lie.
inline std::string truetype_file(const Archive& tables, std::size_t start = 0) {
    std::string directory = big16({1, 0, static_cast<int>(tables.size()), 0, 0, 0});
    std::string content;
    for (const auto& [tag, table] : tables) {
        const auto offset = static_cast<std::uint32_t>(start + 12 + 16 * tables.size() + content.size());
        directory += tag + big32({0, offset, static_cast<std::uint32_t>(table.size())});
        content += table;
    }
    return directory + content;
}

/// A lookup of kerning by class, in which B before anything is kerned by -200.
inline std::string truetype_positioning() {
    const std::string scripts = big16({1}) + "DFLT" + big16({8, 4, 0, 0, 0xFFFF, 1, 0});
    const std::string features = big16({1}) + "kern" + big16({8, 0, 1, 0});
    return big16({1, 0, 10, 30, 44}) + scripts + features +
           big16({1, 4, 2, 0, 1, 8, 2, 20, 4, 0, 26, 30, 1, 2, 0, -200, 1, 1, 3, 2, 0, 2, 1, 0, 3, 1});
}

/// The same BMFont in each of its forms, with its two pages, and a TrueType font. Each folder is named for its fuzzer.
inline const Archive& font_fixtures() {
    static const Archive files = [] {
        const auto block = [](char type, const std::string& content) {
            return type + little(4, {static_cast<std::int64_t>(content.size())}) + content;
        };
        const auto character = [](int id, std::initializer_list<std::int64_t> numbers, int page) {
            return little(4, {id}) + little(2, numbers) + little(1, {page, 15});
        };
        Archive tables = truetype_tables();
        tables["GPOS"] = truetype_positioning();
        return Archive{
            {"bmfont/page 0.png", png(drawing("AB./CDE"))},
            {"bmfont/page 1.png", png(drawing("..F/..G"))},
            {"bmfont/text.fnt", R"(info face="Our Font" size=4 charset="" unicode=1 padding=0,0,0,0
common lineHeight=5 base=4 scaleW=3 scaleH=2 pages=2 packed=0
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=3
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter=" "
char id=34   x=0 y=0 width=2 height=2 xoffset=-1 yoffset=2 xadvance=3 page=0 chnl=15 letter="""
char id=8364 x=2 y=0 width=1 height=2 xoffset=1 yoffset=0 xadvance=4 page=1 chnl=15
kernings count=1
kerning first=34 second=8364 amount=-1
)"},
            {"bmfont/xml.fnt", R"(<?xml version="1.0"?>
<font>
  <info face="Our Font" size="4" charset="" unicode="1"/>
  <common lineHeight="5" base="4" scaleW="3" scaleH="2" pages="2" packed="0"/>
  <pages><page id="0" file="page 0.png"/><page id="1" file="page 1.png"/></pages>
  <chars count="3">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2" page="0" chnl="15"/>
    <char id="34" x="0" y="0" width="2" height="2" xoffset="-1" yoffset="2" xadvance="3" page="0" chnl="15"/>
    <char id="8364" x="2" y="0" width="1" height="2" xoffset="1" yoffset="0" xadvance="4" page="1" chnl="15"/>
  </chars>
  <kernings count="1"><kerning first="34" second="8364" amount="-1"/></kernings>
</font>
)"},
            {"bmfont/binary.fnt",
             "BMF\3" + block(1, little(1, {4, 0, 0x40, 0, 100, 0, 1, 0, 0, 0, 0, 0, 0, 0, 'F', 0})) +
                 block(2, little(2, {5, 4, 3, 2, 2}) + little(1, {0, 0, 0, 0, 0})) +
                 block(3, std::string("page 0.png\0page 1.png\0", 22)) +
                 block(4, character(32, {0, 0, 0, 0, 0, 0, 2}, 0) + character(34, {0, 0, 2, 2, -1, 2, 3}, 0) +
                              character(8364, {2, 0, 1, 2, 1, 0, 4}, 1)) +
                 block(5, little(4, {34, 8364}) + little(2, {-1}))},
            {"truetype/boxes.ttf", truetype_file(tables)},
        };
    }();
    return files;
}

} // namespace flipsheet::test
