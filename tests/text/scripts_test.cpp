// What needs FreeType, HarfBuzz, FriBidi and libunibreak.

#include "import/fonts/font_fixtures.hpp"
#include "import/helpers.hpp"
#include "text/text_fixture.hpp"

#include <flipsheet/import/font.hpp>

namespace flipsheet::test {
namespace {

class Scripts : public testing::Test {
protected:
    /// It has every character, as a square of one pixel.
    static FontSheet everything() {
        FontSheet art = squares("a", 1, 1);
        for (char32_t code = '!'; code <= 0xFFFF; ++code) {
            art.font.set_glyph(code, {.frame = 0, .advance = 1});
        }
        return art;
    }
    static FontSheet boxes(const FontOptions& options, const Archive& tables = truetype_tables()) {
        return load_font(bytes_of(truetype_file(tables)), "boxes.ttf", options);
    }

    /// With a bar where each line begins.
    std::string wrapped(const std::string& text, float width) {
        const SpriteId id = type.spawn(text, {}, {.width = width});
        std::string lines;
        for (Caret at = type.caret(id, 0); at.byte < text.size(); at = type.caret(id, at.next)) {
            lines +=
                (at.top.y > type.caret(id, at.previous).top.y ? "|" : "") + text.substr(at.byte, at.next - at.byte);
        }
        return lines;
    }
    /// For each letter in the order of reading, its column.
    std::vector<int> columns(std::string_view text, const TextStyle& style = {}) {
        const SpriteId id = type.spawn(text, {}, style);
        std::vector<int> found;
        for (int letter = 1; letter <= type.letters(id); ++letter) {
            type.reveal(id, letter);
            for (int x = 0; x < 20; ++x) {
                if (scene.pick({static_cast<float>(x) + 0.5F, 0.5F}) && std::ranges::count(found, x) == 0) {
                    found.push_back(x);
                }
            }
        }
        scene.despawn(id);
        return found;
    }

    std::vector<std::string> told;
    Scene scene{{.on_misuse = [this](std::string_view message) { told.emplace_back(message); }}};
    Typesetter type{scene, everything()};
};

TEST_F(Scripts, LinesBreakWhereUnicodeAllows) {
    EXPECT_EQ(wrapped("an old-time inn", 9), "an old-|time inn");
    EXPECT_EQ(wrapped("win or/lose", 8), "win or/|lose");
    EXPECT_EQ(wrapped("a 50\u00A0kg axe", 6), "a |50\u00A0kg |axe");
    EXPECT_EQ(wrapped("Et toi ?", 7), "Et |toi ?");
    EXPECT_EQ(wrapped("ありがとう。次へ", 5), "ありがと|う。次へ");
    EXPECT_EQ(wrapped("あのキャラ", 3), "あの|キャラ");
    EXPECT_EQ(wrapped("見て「火」だ", 3), "見て|「火」|だ");
    EXPECT_EQ(wrapped("e\u0301e\u0301e\u0301", 3), "e\u0301|e\u0301|e\u0301");
}

TEST_F(Scripts, ACharacterTakesAtMostThirtyTwoMarks) {
    std::string text = "a";
    for (int i = 0; i < 1000; ++i) {
        text += "\u0301";
    }
    EXPECT_EQ(type.measure(text + "b").x, 1 + 32 + 1);
}

TEST_F(Scripts, ASoftHyphenShowsOnlyWhereALineEndsAndThereIsRoomForIt) {
    EXPECT_EQ(type.letters(type.spawn("ab\u00ADcd")), 4);
    EXPECT_EQ(type.letters(type.spawn("ab\u00ADcd", {}, {.width = 3})), 5);
    EXPECT_EQ(wrapped("a\u00ADbc\u00ADd", 3), "a\u00AD|bc\u00ADd");
}

TEST_F(Scripts, MixedTextIsInItsVisualOrderAndIsRevealedInTheOrderOfReading) {
    EXPECT_EQ(columns("אבג"), (std::vector{2, 1, 0}));
    EXPECT_EQ(columns("a אב 12 b"), (std::vector{0, 6, 5, 2, 3, 8}));
    EXPECT_EQ(columns("אב xy!"), (std::vector{5, 4, 1, 2, 0}));
    EXPECT_EQ(columns("\u200Exy אב!"), (std::vector{0, 1, 4, 3, 5}));
    EXPECT_EQ(columns("אב  ", {.width = 10}), (std::vector{9, 8}));
    EXPECT_EQ(columns("אב", {.width = 10, .align = Align::left, .letter_spacing = 2}), (std::vector{3, 0}));
    EXPECT_EQ(columns("אבגדה", {.width = 3, .max_lines = 1}), (std::vector{2, 1, 0}));

    const SpriteId id = type.spawn("אב", {.scale = {10, 10}});
    EXPECT_EQ(type.caret(id, 0).top.x, 2);
    EXPECT_EQ(type.caret(id, 4).top.x, 0);
    EXPECT_EQ(type.byte_at(id, {12, 5}), 2U);
}

TEST_F(Scripts, ABracketIsMirroredInRightToLeftText) {
    FontSheet art = everything();
    art.font.set_glyph(')', {.frame = 0, .advance = 5});
    const Typesetter own(scene, art);
    EXPECT_EQ(own.measure("a(").x, 2);
    EXPECT_EQ(own.measure("א(").x, 6);
}

TEST_F(Scripts, ACharacterIsDrawnWhenItIsFirstUsedAndIsKerned) {
    Typesetter own(scene, boxes({.size = 10, .characters = "A"}));
    EXPECT_EQ(own.measure("AB"), Vec2(12, 11));
    const SpriteId id = own.spawn("AB");
    EXPECT_EQ(scene.pick({7.5F, 9.5F}, 255), id);
    EXPECT_FALSE(scene.pick({6.5F, 9.5F}));
    EXPECT_EQ(own.measure("é"), Vec2(4, 11)) << "its glyph for missing characters";
}

TEST_F(Scripts, APixelFontHasWholeAdvancesAndAGlyphThatIsSetTakesThePlaceOfTheFiles) {
    EXPECT_FLOAT_EQ(Typesetter(scene, boxes({.size = 12})).measure("AA").x, 14.4F);
    FontSheet art = boxes({.size = 12, .antialias = false});
    EXPECT_EQ(Typesetter(scene, art).measure("AA").x, 14);
    art.font.set_glyph('B', {.frame = 0, .advance = 30});
    art.font.set_kerning('A', 'A', 2);
    EXPECT_EQ(Typesetter(scene, art).measure("AAB").x, 46);
}

TEST_F(Scripts, ASnapshotIsTheSameWhateverTheFontHasDrawnAndSuitsAnotherSize) {
    Scene small;
    Scene large;
    const SpriteId id = Typesetter(small, boxes({.size = 10})).spawn("AB", {}, {.outline_width = 1});
    const Typesetter later(large, boxes({.size = 40}));
    const std::vector<std::byte> saved = small.snapshot();
    EXPECT_EQ(small.pick({2, 5}), id);
    EXPECT_EQ(small.snapshot(), saved);
    large.restore(saved);
    EXPECT_EQ(large.checksum(), small.checksum());
    EXPECT_EQ(large.bounds(id)->bounds(), (Bounds{{0, 0}, {48, 44}}));
}

TEST_F(Scripts, ADamagedGlyphThatIsMetInPlayIsLeftOutAndTold) {
    Archive tables = truetype_tables();
    tables["glyf"] = replaced(tables["glyf"], big16({3, 2}), big16({3, 3}));
    const SpriteId id = Typesetter(scene, boxes({.size = 10, .characters = "A"}, tables)).spawn("AB");
    EXPECT_EQ(scene.pick({2, 5}), id);
    ASSERT_EQ(told.size(), 1U);
    EXPECT_NE(told[0].find("'boxes' is left out: glyph 3 is damaged"), std::string::npos) << told[0];
}

class RealFont : public Scripts {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(FLIPSHEET_TEST_FONT)) {
            GTEST_SKIP() << "DejaVu Sans is not installed";
        }
        type = Typesetter(scene, load_font(FLIPSHEET_TEST_FONT, {.size = 32}));
    }
};

TEST_F(RealFont, ALigatureAndALetterWithItsMarksAreEachOneLetter) {
    const SpriteId id = type.spawn("fin");
    EXPECT_EQ(type.letters(id), 2);
    EXPECT_FLOAT_EQ(type.caret(id, 1).top.x * 2, type.caret(id, 2).top.x);
    EXPECT_EQ(type.letters(type.spawn("fin", {}, {.letter_spacing = 1})), 3);
    EXPECT_EQ(type.letters(type.spawn("x\u0323\u0301")), 1);
    EXPECT_EQ(type.measure("e\u0301"), type.measure("é"));
}

TEST_F(RealFont, ArabicLettersTakeTheFormsOfTheirPlacesInAWordAndInALine) {
    // Unicode also has the initial, medial and final forms of this letter as characters.
    EXPECT_EQ(type.measure("ببب"), type.measure("\uFE91\uFE92\uFE90"));
    EXPECT_LT(type.measure("ببب").x, 2 * type.measure("ب").x);
    EXPECT_EQ(type.measure("ببب", {.letter_spacing = 5}), type.measure("ببب"));
    const SpriteId id = type.spawn("بب", {}, {.width = 31, .align = Align::left});
    EXPECT_EQ(type.caret(id, 0).top.x, type.measure("ب").x);
}

} // namespace
} // namespace flipsheet::test
