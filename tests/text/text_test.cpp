#include "text/text_fixture.hpp"

namespace flipsheet::test {
namespace {

TEST_F(Text, ItIsMeasuredWithKerningSpacingAndLineBreaks) {
    EXPECT_EQ(type.measure(""), Vec2(0, 8));
    EXPECT_EQ(type.measure("abé"), Vec2(24, 8));
    EXPECT_EQ(type.measure("ac"), Vec2(13, 8));
    EXPECT_EQ(type.measure("ab  "), Vec2(16, 8));
    EXPECT_EQ(type.measure("a\tb"), Vec2(40, 8));
    EXPECT_EQ(type.measure("ab\r\nb\n", {.letter_spacing = 1, .line_spacing = 2}), Vec2(17, 28));
    EXPECT_EQ(type.measure("\xEF\xBB\xBF"
                           "a\u200D"),
              Vec2(8, 8));
}

TEST_F(Text, LinesWrapAtSpacesThenWithinWords) {
    EXPECT_EQ(shown("ab ab  abb", {6, 2}, {.width = 44}), "##.##.|###...|");
    EXPECT_EQ(shown("a abbbbbb", {5, 3}, {.width = 32}), "#....|####.|###..|");
    EXPECT_EQ(shown("a b\u00A0b", {4, 2}, {.width = 32}), "#...|#.#.|");
    EXPECT_EQ(shown("a 中中中", {4, 2}, {.width = 32}), "#.##|#...|");
    EXPECT_EQ(shown("ab", {2, 2}, {.width = 1}), "#.|#.|");
}

TEST_F(Text, WhatNeedsTooManyLinesEndsInAnEllipsis) {
    EXPECT_EQ(shown("ab ab ab", {6, 2}, {.width = 40, .max_lines = 1}), "##.##.|......|");
    EXPECT_EQ(shown("ab ab ab", {4, 2}, {.width = 32, .max_lines = 1}), "###.|....|");
    EXPECT_EQ(shown("a\nb\nb", {3, 3}, {.max_lines = 2}), "#..|##.|...|");
    EXPECT_EQ(shown("ab ab\n", {6, 2}, {.width = 40, .max_lines = 1}), "##.##.|......|");
    EXPECT_EQ(type.caret(type.spawn("ab ab ab", {}, {.width = 40, .max_lines = 1}), 99).byte, 4U);
    EXPECT_EQ(type.measure("ab\nb", {.max_lines = 1}), Vec2(24, 8));
    EXPECT_EQ(Typesetter(scene, squares("a.?", 3)).measure("a\na", {.max_lines = 1}), Vec2(32, 8)) << "three dots";
}

TEST_F(Text, AnOutlineAndAShadowReachBeyondTheLetters) {
    const SpriteId id = type.spawn("a", {}, {.outline_width = 3, .shadow_offset = {20, 0}});
    for (const Vec2 inside : {Vec2{-2.5F, 4}, {4, 10.5F}, {-1.5F, -1.5F}, {30.5F, 4}}) {
        EXPECT_EQ(scene.pick(inside), id) << inside.x;
    }
    for (const Vec2 outside : {Vec2{-3.5F, 4}, {-2.5F, -2.5F}, {12, 4}, {31.5F, 4}}) {
        EXPECT_FALSE(scene.pick(outside)) << outside.x;
    }
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{0, 0}, {8, 8}}));
    EXPECT_FALSE(type.spawn("a", {}, {.outline_width = 129}));
}

TEST_F(Text, LinesAreAlignedAndThePivotIsAFractionOfTheSize) {
    EXPECT_EQ(shown("a\nabb", {3, 2}, {.align = Align::center}), ".#.|###|");
    EXPECT_EQ(shown("a \nab", {4, 2}, {.width = 32, .align = Align::right}), "...#|..##|");
    const SpriteId id = type.spawn("abab", {.position = {100, 50}, .scale = {2, 2}}, {.pivot = {0.5F, 1}});
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{68, 34}, {132, 50}}));
    Ids found;
    scene.query_circle({131, 35}, 0.5F, found);
    EXPECT_EQ(found, Ids{id});
}

TEST_F(Text, BadBytesMissingGlyphsAndMarkupAreAllJustLetters) {
    EXPECT_EQ(type.letters(type.spawn("<b>a</b>")), 8);
    EXPECT_EQ(type.letters(type.spawn(std::string_view("\xFF\xE4\xB8z\0\xC0\xAF", 7))), 7);
    Typesetter digits(scene, squares("01", 2));
    const SpriteId box = digits.spawn("x", {.position = {500, 0}});
    EXPECT_EQ(scene.pick({500.5F, 4}), box);
    EXPECT_EQ(scene.pick({501.5F, 4}), SpriteId{});
}

TEST_F(Text, ItIsRevealedLetterByLetterInPlace) {
    const SpriteId id = type.spawn("ab ab", {}, {.width = 24});
    type.reveal(id, 0);
    scene.tween(id, {.letters = 4, .duration = 400ms});
    scene.update(350ms);
    EXPECT_EQ(type.revealed(id), 3);
    EXPECT_EQ(picture({2, 2}), "##|#.|");
    const std::vector<std::byte> saved = scene.snapshot();
    type.set_text(id, "a");
    scene.restore(saved);
    EXPECT_EQ(picture({2, 2}), "##|#.|");
    scene.update(50ms);
    EXPECT_EQ(picture({2, 2}), "##|##|");
}

TEST_F(Text, ASpanColoursTheCharactersThatBeginInIt) {
    type.spawn("aéb", {}, {.colors = {{1, 3, {255, 255, 255, 100}}, {7, 2, transparent}}});
    EXPECT_TRUE(scene.pick({4, 4}, 255) && scene.pick({20, 4}, 255) && scene.pick({12, 4}, 100));
    EXPECT_FALSE(scene.pick({12, 4}, 101));
}

TEST_F(Text, OfSpansThatOverlapTheLastCounts) {
    const auto faint = [](std::uint8_t alpha) { return Color{255, 255, 255, alpha}; };
    type.spawn("aaaaa", {}, {.colors = {{0, 4, faint(10)}, {1, 5, faint(20)}, {2, 3, faint(30)}, {4, 9, faint(40)}}});
    for (int letter = 0; const std::uint8_t alpha : std::array<std::uint8_t, 5>{10, 20, 30, 20, 40}) {
        const Vec2 middle{4 + 8 * letter++, 4};
        EXPECT_TRUE(scene.pick(middle, alpha) && !scene.pick(middle, static_cast<std::uint8_t>(alpha + 1))) << letter;
    }
}

TEST_F(Text, MisuseChangesNothingAndIsTold) {
    const SpriteId id = type.spawn("ab");
    const SpriteId other = scene.spawn({.sheet = scene.add_sheet(hero_art())});
    const std::uint64_t before = scene.checksum();
    EXPECT_FALSE(type.set_text(id, "a", {.width = not_a_number}));
    EXPECT_FALSE(type.set_text(other, "a"));
    EXPECT_FALSE(type.spawn("a", {}, {.width = -1}));
    type.reveal(other, 1);
    EXPECT_EQ(scene.checksum(), before);
    EXPECT_EQ(told.size(), 4U);
    FontSheet broken = squares("a", 1);
    broken.font.set_glyph('b', {.frame = 1});
    EXPECT_THROW(Typesetter(scene, broken), Error);
}

} // namespace
} // namespace flipsheet::test
