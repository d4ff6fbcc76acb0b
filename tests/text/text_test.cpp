#include "scene/scene_fixture.hpp"

#include <flipsheet/text/text.hpp>

namespace flipsheet::test {
namespace {

/// Each character is a solid 8 px square.
FontSheet squares(std::string_view characters, int count) { return grid_font(row_of_frames(count), characters); }

class Text : public testing::Test {
protected:
    static FontSheet kerned() {
        FontSheet art = squares("abc?é中", 6);
        art.font.set_kerning('a', 'c', -3);
        return art;
    }

    /// A '#' for each square that is drawn, and a line for each row of them.
    std::string picture(Size cells) const {
        std::string rows;
        for (int y = 0; y < cells.height; ++y) {
            for (int x = 0; x < cells.width; ++x) {
                rows += scene.pick({x * 8 + 4, y * 8 + 4}) ? '#' : '.';
            }
            rows += '|';
        }
        return rows;
    }
    std::string shown(std::string_view text, Size cells, const TextStyle& style = {}) {
        const SpriteId id = type.spawn(text, {}, style);
        std::string rows = picture(cells);
        scene.despawn(id);
        return rows;
    }

    std::vector<std::string> told;
    Scene scene{{.on_misuse = [this](std::string_view message) { told.emplace_back(message); }}};
    Typesetter type{scene, kerned()};
};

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
