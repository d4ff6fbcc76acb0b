// Opens TrueType and OpenType fonts, and gives some of their characters frames in a sheet.

#include "import/fonts/truetype.hpp"
#include "import/fonts/glyph_frames.hpp"
#include "import/fonts/truetype_face.hpp"
#include "sheet/characters.hpp"

namespace flipsheet::formats {
namespace {

/// In ascending order, without control characters.
std::u32string characters_to_bake(const FontOptions& options) {
    std::u32string wanted = listed_characters(options.characters) + U' ' + replacement_character;
    for (char32_t character = U'!'; options.characters.empty() && character <= 0xFF; ++character) {
        wanted += character;
    }
    std::erase_if(wanted, [](char32_t code) { return code < U' ' || (code >= 0x7F && code < 0xA0); });
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    return wanted;
}

/// Drops those that the font lacks. For the replacement character, its glyph for missing ones serves.
void keep_those_of(TrueTypeFace& face, std::u32string& characters, Importer& importer, bool were_asked_for) {
    std::string missing;
    std::erase_if(characters, [&](char32_t character) {
        const bool lacks = face.index_of(character) == 0 && character != replacement_character;
        if (lacks && character != U' ') {
            append_utf8(missing, character);
        }
        return lacks;
    });
    if (!missing.empty() && were_asked_for) {
        importer.warn(concat("it lacks the characters ", cite(missing)));
    }
}

} // namespace

FontSheet import_truetype(Importer& importer, std::string_view bytes, const FontOptions& options) {
    if (!(options.size >= 1 && options.size <= 4096)) {
        throw Error(ErrorCode::invalid_argument, "the size of a font must be from 1 to 4096 pixels");
    }
    const auto file = std::make_shared<const TrueTypeFile>(bytes, options);
    TrueTypeFace face(*file);
    face.check_tables();
    if (FT_HAS_MULTIPLE_MASTERS(&face.record())) {
        importer.warn("it is a variable font, and only its default style was read");
    }
    std::u32string characters = characters_to_bake(options);
    keep_those_of(face, characters, importer, !options.characters.empty());

    // All is counted before any is drawn, so that too much is refused at once.
    const auto area_of_ink = [&face](char32_t character) {
        const Bounds ink = face.ink_of(face.index_of(character));
        return static_cast<std::uint64_t>(std::clamp((ink.high.x - ink.low.x) * (ink.high.y - ink.low.y), 0.0F, 1e15F));
    };
    std::ranges::for_each(characters, [&](char32_t character) { importer.spend_pixels(area_of_ink(character)); });
    Font font;
    font.baseline = face.whole_pixels(face.record().ascender);
    font.line_height = std::max(1.F, font.baseline + face.whole_pixels(face.record().height - face.record().ascender));
    font.set_glyph(U' ', {.advance = std::round(font.line_height / 4)});
    for (const char32_t character : characters) {
        const auto [image, corner] = face.draw(face.index_of(character), 1, 0);
        importer.spend_pixels(image.pixels.size() -
                              std::min<std::uint64_t>(image.pixels.size(), area_of_ink(character)));
        const int frame = add_glyph_picture(importer, character, image);
        font.set_glyph(character,
                       {frame, frame >= 0 ? Vec2{corner.x, font.baseline + static_cast<float>(corner.y)} : Vec2{},
                        face.whole_advance(face.index_of(character))});
    }
    if (importer.frame_count() == 0) { // As in a font for one script. A text's sprite needs a frame.
        importer.add_picture("blank", {1, 1, {transparent}});
    }
    FontFile::give(font, file);
    importer.info.format = "truetype";
    importer.sampling = options.antialias ? Sampling{Filter::linear, Edge::soft} : Sampling{};
    return finish_font(importer, std::move(font));
}

} // namespace flipsheet::formats
