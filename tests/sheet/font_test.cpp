#include "support/art.hpp"
#include "support/errors.hpp"

#include <flipsheet/sheet/font.hpp>

namespace flipsheet::test {
namespace {

/// Four cells of 5x3: a column at x = 2, a blank, and two full ones.
Sheet letter_cells() {
    Image image = filled(20, 3);
    for (int i = 0; i < 30; ++i) {
        image.at(i % 10, i / 10) = i % 10 == 2 ? white : transparent;
    }
    return grid(image, {.cell = {5, 3}});
}

TEST(Font, FindsGlyphsAndKerningWithinAndBeyondAscii) {
    Font font;
    font.set_glyph(U'語', {.frame = 2});
    font.set_glyph(U'A', {.frame = 0});
    font.set_glyph(U'A', {.frame = 1});
    EXPECT_EQ(font.find(U'A')->frame, 1);
    EXPECT_EQ(font.find(U'語')->frame, 2);
    EXPECT_EQ(font.find(U'B'), nullptr);
    EXPECT_EQ(font.find(0x80), nullptr);
    EXPECT_EQ(font.characters(), U"A語");

    font.set_kerning(U'A', U'V', -2);
    font.set_kerning(U'A', U'語', 1);
    EXPECT_EQ(font.kerning(U'A', U'V'), -2);
    EXPECT_EQ(font.kerning(U'V', U'A'), 0);
    EXPECT_EQ(font.kerning(U'A', U'語'), 1);
    font.set_kerning(U'A', U'V', 0);
    EXPECT_EQ(font.kerning(U'A', U'V'), 0);
    EXPECT_EQ(font.kerning_count(), 1U);
}

TEST(GridFont, GivesEachCharacterItsFrame) {
    const Font font = grid_font(letter_cells(), "i_\r\néi").font;
    EXPECT_EQ(font.characters(), U" _ié");
    EXPECT_EQ(*font.find(U'i'), (Glyph{0, {}, 5}));
    EXPECT_EQ(*font.find(U'_'), (Glyph{-1, {}, 5}));
    EXPECT_EQ(*font.find(U'é'), (Glyph{2, {}, 5}));
    EXPECT_EQ(*font.find(U' '), (Glyph{-1, {}, 5}));
    EXPECT_EQ(font.line_height, 3);
}

TEST(GridFont, ProportionalWidthsFollowThePixels) {
    const Font font = grid_font(letter_cells(), "i m", {.proportional = true, .spacing = 1}).font;
    EXPECT_EQ(*font.find(U'i'), (Glyph{0, {-2, 0}, 2}));
    EXPECT_EQ(*font.find(U' '), (Glyph{-1, {}, 4}));
    EXPECT_EQ(*font.find(U'm'), (Glyph{2, {}, 6}));
}

TEST(GridFont, RefusesCharactersThatDoNotFit) {
    const auto with = [](const char* text) { return [=] { return grid_font(letter_cells(), text); }; };
    EXPECT_TRUE(refused(with("abcde"), ErrorCode::invalid_argument, {"5 characters", "4 frames"}));
    EXPECT_TRUE(refused(with(""), ErrorCode::invalid_argument, {"0 characters"}));
    EXPECT_TRUE(refused(with("a\xE9"), ErrorCode::invalid_argument, {"UTF-8", "byte 1"}));
}

} // namespace
} // namespace flipsheet::test
