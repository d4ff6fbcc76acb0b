// The binary form of BMFont, version 3.

#include "import/fonts/bmfont.hpp"
#include "import/parse/bytes.hpp"

namespace flipsheet::formats {
namespace {

enum class BmBlock { info = 1, common, pages, characters, kernings };

void read_bmfont_info(Bytes block, BmFont& font) {
    block.take(2);
    // The format's own tool numbers bits from the highest, and some others from the lowest.
    const bool is_unicode = (block.u8() & 0x42U) != 0;
    const int charset = block.u8();
    if (!is_unicode) {
        font.charset = charset == 0 ? "ANSI" : std::to_string(charset);
    }
}

void read_bmfont_common(Bytes block, BmFont& font) {
    font.line_height = static_cast<float>(block.u16());
    font.baseline = static_cast<float>(block.u16());
    font.page_size = {block.u16(), block.u16()};
    block.take(2);
    font.packed = (block.u8() & 0x81U) != 0;
    font.contents = {block.u8(), block.u8(), block.u8(), block.u8()};
}

void read_bmfont_pages(const Importer& importer, Bytes block, BmFont& font) {
    for (std::string_view names = block.rest(); !names.empty();) {
        const std::size_t end = names.find('\0');
        if (end == std::string_view::npos) {
            block.fail("the name of a page has no end");
        }
        importer.expect_frames(font.pages.size() + 1);
        font.pages.emplace(static_cast<int>(font.pages.size()), to_utf8(names.substr(0, end)));
        names.remove_prefix(end + 1);
    }
}

} // namespace

BmFont read_bmfont_binary(Importer& importer, std::string_view bytes) {
    Bytes file(bytes, 0, "file");
    file.take(3);
    if (const int version = file.u8(); version != 3) {
        unsupported(concat("it is a binary BMFont of version ", version, ", and only version 3 is supported"));
    }
    BmFont font;
    while (!file.empty()) {
        const int type = file.u8();
        Bytes block = file.part(file.u32(), "block");
        switch (static_cast<BmBlock>(type)) {
        case BmBlock::info: read_bmfont_info(block, font); break;
        case BmBlock::common: read_bmfont_common(block, font); break;
        case BmBlock::pages: read_bmfont_pages(importer, block, font); break;
        case BmBlock::characters:
            while (!block.empty()) {
                importer.expect_frames(font.characters.size() + 1);
                font.characters.push_back({block.i32(),
                                           {block.u16(), block.u16(), block.u16(), block.u16()},
                                           Vec2{block.i16(), block.i16()},
                                           static_cast<float>(block.i16()),
                                           block.u8(),
                                           block.u8()});
            }
            break;
        case BmBlock::kernings:
            while (!block.empty()) {
                font.kernings.push_back({block.i32(), block.i32(), static_cast<float>(block.i16())});
            }
            break;
        default: importer.warn(concat("a block of the unknown type ", type, " was ignored"));
        }
    }
    return font;
}

} // namespace flipsheet::formats
