#include "import/fonts/font_fixtures.hpp"
#include "import/helpers.hpp"

#include <flipsheet/import/font.hpp>

namespace flipsheet::test {
namespace {

FontSheet bmfont_from(std::string_view content, const Limits& limits = {}) {
    return load_font(bytes_of(content), "bmfont/my.fnt", {.read = reading(font_fixtures()).read, .limits = limits});
}

std::string edited_bmfont(std::string_view from, std::string_view to) {
    return replaced(font_fixtures().at("bmfont/text.fnt"), from, to);
}

/// What becomes of a page of one pixel.
Color bmfont_pixel(Color texel, const std::string& common, int channels) {
    const std::string text = "common lineHeight=1 " + common + "\npage id=0 file=p.png\n" +
                             "char id=65 x=0 y=0 width=1 height=1 xadvance=1 chnl=" + std::to_string(channels);
    const ReadFile read = reading({{"f.fnt", text}, {"p.png", png(Image{1, 1, {texel}})}}).read;
    return load_font("f.fnt", {.read = read}).sheet.atlas().pixel(0, {0, 0});
}

TEST(BmFont, EachFormGivesTheSameFont) {
    for (const char* name : {"bmfont/text.fnt", "bmfont/xml.fnt", "bmfont/binary.fnt"}) {
        SCOPED_TRACE(name);
        const auto [sheet, font] = load_font(name, {.read = reading(font_fixtures()).read});
        EXPECT_EQ(font.characters(), U" \"€");
        EXPECT_EQ(font.line_height, 5);
        EXPECT_EQ(font.baseline, 4);
        EXPECT_EQ(*font.find(U' '), (Glyph{-1, {}, 2}));
        EXPECT_EQ(*font.find(U'"'), (Glyph{0, {-1, 2}, 3}));
        EXPECT_EQ(*font.find(U'€'), (Glyph{1, {1, 0}, 4}));
        EXPECT_EQ(font.kerning(U'"', U'€'), -1);
        EXPECT_EQ(picture(sheet, 0), "AB/CD");
        EXPECT_EQ(picture(sheet, 1), "F/G");
        EXPECT_EQ(sheet.info.files.size(), 3U);
        EXPECT_EQ(sheet.info.warnings, Names{});
    }
}

TEST(BmFont, InAPackedFontAlphasContentHoldsForEveryChannel) {
    EXPECT_EQ(bmfont_pixel({128, 0, 0, 0}, "packed=1 alphaChnl=2 redChnl=0", 4), (Color{1, 1, 1, 255}));
}

TEST(BmFont, AGlyphThatReachesOverItsPageIsCutOff) {
    const ReadFile read =
        reading(
            {{"f.fnt", "common lineHeight=1\npage id=0 file=p.png\nchar id=65 x=-1 y=0 width=4 height=1 xadvance=1"},
             {"p.png", png(drawing("AB"))}})
            .read;
    const auto [sheet, font] = load_font("f.fnt", {.read = read});
    EXPECT_EQ(picture(sheet), "AB");
    EXPECT_EQ(font.find(U'A')->offset, (Vec2{1, 0}));
    EXPECT_TRUE(warns(sheet, "character 65 reaches outside"));
}

TEST(BmFont, APageMayBeARegionOfTheAtlasBesideIt) {
    const Scratch folder;
    folder.write("neon.png", png(drawing("ABC/DEF")));
    folder.write("neon.atlas", "neon.png\nsize:3,2\ntitle\nbounds:1,1,2,1\n");
    const Sheet sheet =
        load_font(folder.write(
                      "title.fnt",
                      "common lineHeight=1\npage id=0 file=title.png\nchar id=65 x=1 y=0 width=1 height=1 xadvance=1"))
            .sheet;
    EXPECT_EQ(picture(sheet), "F");
    EXPECT_EQ(sheet.info.files.size(), 3U);
}

TEST(BmFont, LineEndsAndMarksChangeNothing) {
    const Font plain = bmfont_from(font_fixtures().at("bmfont/text.fnt")).font;
    EXPECT_EQ(bmfont_from("\xEF\xBB\xBF" + edited_bmfont("\n", " \r\n\r\n")).font, plain);
    EXPECT_EQ(bmfont_from(edited_bmfont(" x", "\tx")).font, plain);
}

TEST(BmFont, ChannelsAndGreyPagesBecomeCoverage) {
    const Color texel{10, 20, 30, 40};
    EXPECT_EQ(bmfont_pixel(texel, "packed=1", 1), (Color{255, 255, 255, 30}));
    EXPECT_EQ(bmfont_pixel(texel, "packed=1", 2), (Color{255, 255, 255, 20}));
    EXPECT_EQ(bmfont_pixel(texel, "packed=1", 4), (Color{255, 255, 255, 10}));
    EXPECT_EQ(bmfont_pixel(texel, "packed=1", 8), (Color{255, 255, 255, 40}));
    EXPECT_EQ(bmfont_pixel(texel, "packed=1", 15), texel);
    EXPECT_EQ(bmfont_pixel({90, 90, 90, 255}, "packed=0", 15), (Color{255, 255, 255, 90}));
    EXPECT_EQ(bmfont_pixel(texel, "packed=1 redChnl=2", 4), (Color{0, 0, 0, 20}));
    EXPECT_EQ(bmfont_pixel({200, 0, 0, 0}, "packed=1 redChnl=2", 4), (Color{145, 145, 145, 255}));
}

TEST(BmFont, SpecialIdsBecomeUnicode) {
    EXPECT_EQ(bmfont_from(edited_bmfont("8364", "-1")).font.characters(), U" \"\uFFFD");
    const std::string ansi = replaced(edited_bmfont("8364", "128"), R"("" unicode=1)", R"("ANSI" unicode=0)");
    EXPECT_EQ(bmfont_from(ansi).font.kerning(U'"', U'€'), -1);
    EXPECT_TRUE(warns(bmfont_from(replaced(ansi, "ANSI", "RUSSIAN")).sheet, "'RUSSIAN'"));
}

TEST(BmFont, WarnsOfWhatIsDoubtful) {
    EXPECT_TRUE(warns(bmfont_from(edited_bmfont("count=3", "count=9")).sheet, "my: it declares 9 characters"));
    EXPECT_TRUE(warns(bmfont_from(edited_bmfont("id=32", "id=34")).sheet, "34 is given twice"));
    EXPECT_TRUE(warns(bmfont_from(edited_bmfont("scaleW=3", "scaleW=6")).sheet, "different exports"));
    EXPECT_TRUE(warns(bmfont_from(edited_bmfont("kerning f", "kernel f")).sheet, "'kernel'"));
}

TEST(BmFont, FaultsAreNamed) {
    const auto with = [](const char* from, const char* to) {
        return [=] { return bmfont_from(edited_bmfont(from, to)); };
    };
    EXPECT_TRUE(refused(with("xadvance=3", "xadvance=x"), ErrorCode::corrupt, {"my.fnt: line 7", "xadvance"}));
    EXPECT_TRUE(refused(with("x=2", "x=3"), ErrorCode::corrupt, {"character 8364", "outside its page of 3x2"}));
    EXPECT_TRUE(refused(with("page=1", "page=2"), ErrorCode::corrupt, {"character 8364", "no page 2"}));
    EXPECT_TRUE(refused(with("1.png\"", "1.png"), ErrorCode::corrupt, {"line 4", "quote"}));
    EXPECT_TRUE(refused(with("page 1", "lost"), ErrorCode::io, {"lost.png"}));
    EXPECT_TRUE(refused(with("kernings", "distanceField"), ErrorCode::unsupported, {"distance field"}));
    EXPECT_TRUE(refused([] { return bmfont_from("BMF\2"); }, ErrorCode::unsupported, {"version 2"}));
    EXPECT_TRUE(refused([] { return bmfont_from(png(drawing("A"))); }, ErrorCode::unsupported, {"grid_font"}));
    const std::string& binary = font_fixtures().at("bmfont/binary.fnt");
    EXPECT_TRUE(refused([&] { return bmfont_from(binary, {.frames = 2}); }, ErrorCode::over_limit, {"2 frames"}));
}

TEST(BadFonts, EveryTruncationLoadsOrIsRefused) {
    const FontOptions options{.read = reading(font_fixtures()).read};
    for (const auto& [name, content] : font_fixtures()) {
        // A list of lines or of blocks has no end of its own.
        const bool ends_by_itself = name == "bmfont/text.fnt" || name == "bmfont/binary.fnt";
        for (std::size_t size = 0; size + 1 < content.size(); ++size) {
            const std::vector<char> start(content.data(), content.data() + size);
            try {
                static_cast<void>(load_font(std::as_bytes(std::span(start)), name, options));
                ASSERT_TRUE(ends_by_itself) << name << " loads from " << size << " bytes";
            } catch (const Error& error) {
                ASSERT_TRUE(std::string_view(error.what()).starts_with(name + ": ")) << error.what();
            }
        }
    }
}

} // namespace
} // namespace flipsheet::test
