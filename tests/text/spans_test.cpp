#include "support/skeletons.hpp"
#include "text/text_fixture.hpp"

namespace flipsheet::test {
namespace {

/// A full frame, and one of which only the left half is drawn. The clip shows each for 100 ms.
Sheet blinker(const std::vector<std::string>& names = {"full", "half"}) {
    Image image = filled(32, 16);
    for (int y = 0; y < 16; ++y) {
        std::fill_n(&image.at(names[0] == "half" ? 8 : 24, y), 8, transparent);
    }
    Sheet sheet(grid(image, {.cell = {16, 16}}).atlas(), names);
    sheet.name = "blinker";
    sheet.add_clip({.name = "blink", .frames = {0, 1}, .durations = {100ms}});
    return sheet;
}

TEST_F(Text, AFallbackGivesWhatTheFontLacksOnItsBaselineAlsoToTextsThatThereAre) {
    const SpriteId id = type.spawn("aΩ");
    const SheetId small = type.add_fallback(squares("aΩ", 2, 4));
    type.add_fallback(squares("Ωx", 2, 6));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{0, 0}, {12, 8}}));
    EXPECT_TRUE(scene.pick({10, 5}) && !scene.pick({10, 3}));
    EXPECT_EQ(type.measure("xy"), Vec2(14, 8));
    scene.remove_sheet(small);
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{0, 0}, {14, 8}}));
    EXPECT_FALSE(type.add_fallback(small));
    EXPECT_EQ(told.size(), 1U);
}

TEST_F(Text, AStringThatWasSetBeforeFollowsAFallbackThatIsAddedSince) {
    const SheetId small = Typesetter(scene, squares("Ω", 1, 4)).sheet();
    EXPECT_EQ(shown("Ωa", {3, 1}), "##.|");
    type.add_fallback(small);
    EXPECT_EQ(scene.bounds(type.spawn("Ωa"))->bounds(), (Bounds{{0, 0}, {12, 8}}));
}

TEST_F(Text, StringsAndStylesThatComeAgainAreEachSetAsTheyWereAtFirst) {
    for (int i = 0; i < 12'000; ++i) { // More of both than a font keeps in mind.
        const std::string text = std::to_string(i / 2 * 7 % 3000) + std::string(i % 5 == 0 ? 12 : 0, 'a');
        const float spacing = static_cast<float>(i < 9000 ? i / 3 % 2 : i % 40);
        const SpriteId id = type.spawn(text, {}, {.letter_spacing = spacing});
        const auto letters = static_cast<float>(text.size());
        ASSERT_EQ(scene.bounds(id)->bounds(), (Bounds{{0, 0}, {8 * letters + spacing * (letters - 1), 8}})) << i;
        ASSERT_EQ(type.letters(id), std::ssize(text));
        scene.despawn(id);
    }
}

TEST_F(Text, TextsOfOneStringAreRevealedApartAlsoOnceTheFontHasForgottenIt) {
    type.reveal(type.spawn("aaa"), 1);
    type.spawn("aaa", {.position = {0, 8}});
    const SpriteId last = type.spawn("aaa", {.position = {0, 16}});
    EXPECT_EQ(picture({3, 3}), "#..|###|###|");
    type.reveal(last, 2);
    EXPECT_EQ(picture({3, 3}), "#..|###|##.|");
    for (int i = 0; i < 3000; ++i) {
        ASSERT_TRUE(scene.bounds(type.spawn(std::to_string(i), {.position = {100, 100}})));
    }
    type.reveal(last, 3);
    EXPECT_EQ(picture({3, 3}), "#..|###|###|");
}

TEST_F(Text, AnIconThatIsAPoseIsReported) {
    type.spawn("a", {}, {.icons = {{.clip = scene.clip(scene.add_sheet(arm_sheet()), "raise")}}});
    ASSERT_EQ(told.size(), 1U);
    EXPECT_NE(told[0].find("only a sprite can show"), std::string::npos);
}

TEST_F(Text, ASpanOfALargerFontMakesItsOwnLineHigher) {
    const SheetId large = Typesetter(scene, squares("ab?", 3, 16)).sheet();
    EXPECT_EQ(shown("aab\na", {5, 3}, {.fonts = {{1, 2, large}}}), ".##..|####.|#....|");
    EXPECT_EQ(shown("é", {2, 2}, {.fonts = {{0, 2, large}}}), "..|#.|") << "the text's own font has what it lacks";
}

TEST_F(Text, AnIconTakesThePlaceOfItsCharactersAndCountsAsALetter) {
    const SheetId sheet = scene.add_sheet(blinker());
    const TextStyle style{.icons = {{6, 6, sheet}, {1, 5, sheet, 1}}};
    EXPECT_EQ(type.measure("a[ab]b", style), Vec2(48, 16));
    const SpriteId id = type.spawn("a[ab]b", {.position = {0, -4}}, style);
    EXPECT_EQ(picture({7, 1}), "##.###.|");
    EXPECT_TRUE(scene.pick({12, -3}) && !scene.pick({4, -3}));
    EXPECT_EQ(type.letters(id), 4);
    EXPECT_EQ(type.caret(id, 3).next, 5U);
    type.reveal(id, 1);
    EXPECT_EQ(picture({7, 1}), "#......|");
    EXPECT_EQ(type.measure("", {.icons = {{.sheet = sheet, .scale = 0.5F}}}), Vec2(8, 8));
}

TEST_F(Text, AnIconsClipPlaysInTheTextsTimeGroupAndIsRolledBack) {
    const ClipId blink = scene.clip(scene.add_sheet(blinker()), "blink");
    const SpriteId id = type.spawn("", {}, {.icons = {{.clip = blink}}});
    scene.set_group(id, 3);
    scene.set_group_paused(0, true);
    const std::vector<std::byte> saved = scene.snapshot();
    EXPECT_EQ(picture({2, 1}), "##|");
    scene.update(150ms);
    EXPECT_EQ(picture({2, 1}), "#.|");
    scene.restore(saved);
    EXPECT_EQ(picture({2, 1}), "##|");
    EXPECT_EQ(scene.snapshot(), saved);
    scene.remove_clip(blink);
    EXPECT_EQ(picture({2, 1}), "..|");
}

TEST_F(Text, IconsAndFontsFollowAReloadAndASavedGameWhoseContentHasMoved) {
    const auto add_large_font = [](Scene& to) {
        FontSheet art = squares("a?", 2, 16);
        art.sheet.name = "large";
        return Typesetter(to, art).sheet();
    };
    Scene before;
    Typesetter own(before, kerned());
    const SheetId sheet = before.add_sheet(blinker());
    own.spawn("a", {}, {.fonts = {{0, 1, add_large_font(before)}}, .icons = {{0, 0, sheet, 1}}});

    add_large_font(scene);
    const SheetId moved = scene.add_sheet(blinker({"half", "full"}));
    EXPECT_TRUE(scene.restore_lenient(before.snapshot()).empty());
    EXPECT_EQ(picture({5, 1}), "#.##.|");
    scene.replace_sheet(moved, blinker());
    EXPECT_EQ(picture({5, 1}), "#.##.|");
    scene.remove_sheet(moved);
    EXPECT_EQ(picture({5, 1}), "##...|");
}

TEST_F(Text, AWaveMovesEachLetterInTurnAndAShakeStaysWithinItsReach) {
    const auto top_of = [this](float x) {
        int y = -20;
        while (y < 20 && !scene.pick({x, static_cast<float>(y) + 0.5F})) {
            ++y;
        }
        return y;
    };
    const SpriteId id = type.spawn("aaaa", {}, {.motions = {{0, 3, LetterMotion::wave, 10, 800ms}}});
    scene.update(200ms);
    EXPECT_EQ((std::array{top_of(4), top_of(12), top_of(20), top_of(28)}), (std::array{-10, -7, 0, 0}));
    scene.update(400ms);
    EXPECT_EQ(top_of(4), 10);

    type.set_text(id, "a", {.motions = {{0, 1, LetterMotion::shake, 3}}});
    std::set<int> tops;
    for (int i = 0; i < 60; ++i) {
        scene.update(50ms);
        tops.insert(top_of(4));
    }
    EXPECT_EQ(tops, (std::set{-3, -2, -1, 0, 1, 2, 3}));
}

} // namespace
} // namespace flipsheet::test
