#include "import/fonts/font_fixtures.hpp"
#include "import/helpers.hpp"

#include <flipsheet/import/font.hpp>
#include <flipsheet/text/text.hpp>

namespace flipsheet::test {
namespace {

FontSheet baked(const FontOptions& options, const Archive& tables = truetype_tables()) {
    return load_font(bytes_of(truetype_file(tables)), "boxes.ttf", options);
}

#if FLIPSHEET_HAS_TYPOGRAPHY

auto baking_with(const std::string& tag, const std::string& table) {
    Archive tables = truetype_tables();
    tables[tag] = table;
    return [=] { return baked({.size = 10}, tables); };
}

TEST(TrueType, BakesOutlinesAtTheChosenSize) {
    const auto [sheet, font] = baked({.size = 10});
    EXPECT_EQ(font.characters(), U" AB\uFFFD");
    EXPECT_EQ(font.baseline, 8);
    EXPECT_EQ(font.line_height, 11);
    EXPECT_EQ(*font.find(U' '), (Glyph{-1, {}, 3}));
    EXPECT_EQ(*font.find(U'A'), (Glyph{0, {1, 1}, 6}));
    EXPECT_EQ(*font.find(U'B'), (Glyph{1, {2, 3}, 7}));
    EXPECT_EQ(record(sheet, 0).size, (Size{4, 7}));
    EXPECT_EQ(sheet.atlas().pixel(0, {2, 6}), white);
    EXPECT_NEAR(sheet.atlas().pixel(0, {3, 6}).a, 128, 1); // It is three and a half pixels wide.
    EXPECT_EQ(record(sheet, font.find(0xFFFD)->frame).size, (Size{3, 3}));
    EXPECT_EQ(sheet.info.warnings, Names{});
    EXPECT_EQ(record(baked({.size = 20}).sheet, 0).size, (Size{7, 14}));
}

TEST(TrueType, WithoutAntialiasingPixelsAreOpaqueOrTransparent) {
    // A reaches from 1.2 to 5.4.
    const Sheet sheet = baked({.size = 12, .antialias = false}).sheet;
    EXPECT_EQ(sheet.atlas().pixel(0, {0, 4}).a, 255);
    EXPECT_EQ(sheet.atlas().pixel(0, {4, 4}).a, 0);
}

TEST(TrueType, BakesOnlyTheCharactersAskedFor) {
    const auto [sheet, font] = baked({.characters = "BéB\n\t"});
    EXPECT_EQ(font.characters(), U" B\uFFFD");
    EXPECT_EQ(sheet.info.warnings, Names{"boxes: it lacks the characters 'é'"});
}

TEST(TrueType, KerningComesFromEitherTable) {
    Scene scene;
    EXPECT_EQ(Typesetter(scene, baked({.size = 10})).measure("AB").x, 6 + 7 - 1);
    EXPECT_EQ(Typesetter(scene, baking_with("GPOS", truetype_positioning())()).measure("BA").x, 7 + 6 - 2);
}

TEST(TrueType, APartMayBeMovedBeyondSixteenBits) {
    const std::string glyf = replaced(truetype_tables().at("glyf"), big16({3, 2, 100}), big16({3, 2, 32700}));
    const auto [sheet, font] = baking_with("glyf", glyf)();
    EXPECT_EQ(font.find(U'B')->offset, (Vec2{328, 3}));
    EXPECT_EQ(record(sheet, 1).size, (Size{4, 7}));
}

TEST(TrueType, ReadsOneFaceOfACollection) {
    const std::string file = "ttcf" + big32({0x10000, 2, 0, 20}) + truetype_file(truetype_tables(), 20);
    EXPECT_EQ(load_font(bytes_of(file), "a.ttc", {.face = 1}).font, baked({}).font);
    EXPECT_TRUE(refused([&] { return load_font(bytes_of(file), "a.ttc", {.face = 2}); }, ErrorCode::invalid_argument,
                        {"no face 2"}));
}

TEST(TrueType, DamageAndBadOptionsAreRefused) {
    const Archive good = truetype_tables();
    EXPECT_TRUE(refused(baking_with("loca", big16({0, 17, 17, 25, 43})), ErrorCode::corrupt, {"glyph 2", "damaged"}));
    EXPECT_TRUE(refused(baking_with("glyf", replaced(good.at("glyf"), big16({3, 2}), big16({3, 3}))),
                        ErrorCode::corrupt, {"glyph 3", "damaged"}));
    EXPECT_TRUE(refused(baking_with("cmap", good.at("cmap").substr(0, 40)), ErrorCode::corrupt, {"'cmap'"}));
    EXPECT_TRUE(refused(baking_with("GPOS", truetype_positioning().substr(0, 7)), ErrorCode::corrupt, {"'GPOS'"}));
    EXPECT_TRUE(refused(baking_with("head", std::string(54, '\0')), ErrorCode::corrupt, {"damaged"}));
    EXPECT_TRUE(refused([] { return baked({.size = 0}); }, ErrorCode::invalid_argument, {"size"}));
    EXPECT_TRUE(refused([] { return baked({.size = 100, .limits = {.pixels = 999}}); }, ErrorCode::over_limit));
}

TEST(TrueType, AFileThatIsCutAnywhereIsRefused) {
    const std::string file = truetype_file(truetype_tables());
    for (std::size_t length = 4; length < file.size(); ++length) {
        EXPECT_TRUE(refused([&] { return load_font(bytes_of(file.substr(0, length)), "cut.ttf"); }, ErrorCode::corrupt,
                            {"cut.ttf", "cut short"}))
            << length;
    }
}

#else

TEST(TrueType, IsRefusedWithTheLibrariesThatItNeeds) {
    EXPECT_TRUE(refused([] { return baked({}); }, ErrorCode::unsupported, {"boxes.ttf", "FreeType"}));
}

#endif

} // namespace
} // namespace flipsheet::test
