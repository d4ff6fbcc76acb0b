#include "support/art.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

#include <flipsheet/assets/animator.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class AnimatorTest : public testing::Test {
protected:
    AnimatorTest() {
        save_png(filled(32, 16), first);
        save_png(filled(32, 16), second);
    }

    /// Where in its image the picture that the animator shows begins.
    Point shown(const Animator& of) const {
        const Rect rect = scene.sheet(scene.sheet_of(of.sprite())).atlas().frames()[scene.frame(of.sprite())].rect;
        return {rect.x, rect.y};
    }
    Point shown() const { return shown(animator); }

    static void add_row(Animator& to, const Animation& animation, int y = 0) {
        to.create(animation);
        to.add_strip(animation.name, {.start = {0, y}, .cell = {8, 8}, .count = 4});
    }

    Scratch folder;
    std::filesystem::path first = folder / "first.png";
    std::filesystem::path second = folder / "second.png";
    Scene scene;
    Assets assets{scene};
    Animator animator{assets, {.position = {3, 4}}};
};

TEST_F(AnimatorTest, TheFirstAnimationCreatedPlays) {
    EXPECT_EQ(animator.current(), "");
    EXPECT_FALSE(animator.sprite());
    add_row(animator, {"walk", first, 400ms});
    add_row(animator, {"another", first, 400ms}, 8);
    EXPECT_EQ(animator.current(), "walk");
    EXPECT_TRUE(scene.visible(animator.sprite()));
    EXPECT_EQ(scene.position(animator.sprite()), Vec2(3, 4));
    scene.update(250ms);
    EXPECT_EQ(shown(), (Point{16, 0}));
    scene.update(200ms);
    EXPECT_EQ(shown(), (Point{0, 0}));
}

TEST_F(AnimatorTest, StripsFromTwoRowsShareTheDuration) {
    animator.create({"wave", first, 1500ms});
    animator.add_strip("wave", {.start = {0, 0}, .cell = {8, 8}, .count = 3});
    animator.add_strip("wave", {.start = {8, 8}, .cell = {8, 8}, .count = 2});
    for (const Point expected : {Point{0, 0}, {8, 0}, {16, 0}, {8, 8}, {16, 8}, {0, 0}}) {
        EXPECT_EQ(shown(), expected);
        scene.update(299ms);
        EXPECT_EQ(shown(), expected);
        scene.update(1ms);
    }
}

TEST_F(AnimatorTest, OneThatDoesNotLoopHoldsItsLastFrame) {
    add_row(animator, {.name = "fall", .image = first, .duration = 400ms, .loop = false});
    scene.update(10s);
    EXPECT_EQ(shown(), (Point{24, 0}));
    EXPECT_TRUE(scene.finished(animator.sprite()));
}

TEST_F(AnimatorTest, SwitchingRestartsAndChangesImageUnderTheSameHandle) {
    add_row(animator, {"walk", first, 400ms});
    add_row(animator, {"jump", second, 400ms}, 8);
    const SpriteId sprite = animator.sprite();
    scene.update(250ms);
    EXPECT_TRUE(animator.switch_to("walk"));
    EXPECT_EQ(shown(), (Point{0, 0}));
    scene.update(250ms);
    EXPECT_TRUE(animator.switch_to("jump"));
    EXPECT_EQ(animator.current(), "jump");
    EXPECT_EQ(shown(), (Point{0, 8}));
    EXPECT_EQ(scene.sheet_of(sprite), assets.load(second));
}

TEST_F(AnimatorTest, SwitchingToAnUnknownNameChangesNothing) {
    EXPECT_FALSE(animator.switch_to("walk"));
    add_row(animator, {"walk", first, 400ms});
    scene.update(250ms);
    EXPECT_FALSE(animator.switch_to("fly"));
    EXPECT_EQ(animator.current(), "walk");
    EXPECT_EQ(shown(), (Point{16, 0}));
}

TEST_F(AnimatorTest, ADraftWithNoFramesIsNoErrorAndStartsWhenItGetsSome) {
    animator.create({"empty", first, 200ms});
    scene.update(1s);
    EXPECT_FALSE(scene.visible(animator.sprite()));
    add_row(animator, {"walk", first, 400ms});
    EXPECT_FALSE(scene.visible(animator.sprite()));

    animator.switch_to("walk");
    scene.update(150ms);
    EXPECT_TRUE(animator.switch_to("empty"));
    scene.update(150ms);
    EXPECT_EQ(shown(), (Point{8, 0}));
    animator.add_strip("empty", {.start = {0, 8}, .cell = {8, 8}, .count = 2});
    EXPECT_EQ(shown(), (Point{0, 8}));
    scene.update(100ms);
    EXPECT_EQ(shown(), (Point{8, 8}));
}

TEST_F(AnimatorTest, AStripAddedWhilePlayingKeepsThePhase) {
    add_row(animator, {"walk", first, 800ms});
    scene.update(550ms);
    animator.add_strip("walk", {.start = {0, 8}, .cell = {8, 8}, .count = 4});
    EXPECT_EQ(shown(), (Point{8, 8}));
}

TEST_F(AnimatorTest, ASpriteThatTheCallerHidStaysHidden) {
    add_row(animator, {"walk", first, 400ms});
    scene.set_visible(animator.sprite(), false);
    animator.switch_to("walk");
    EXPECT_FALSE(scene.visible(animator.sprite()));
}

TEST_F(AnimatorTest, TwoShareAnImageButNotTheirAnimations) {
    add_row(animator, {"walk", first, 400ms});
    Animator other(assets);
    add_row(other, {"walk", first, 800ms}, 8);
    scene.update(250ms);
    EXPECT_EQ(shown(), (Point{16, 0}));
    EXPECT_EQ(shown(other), (Point{8, 8}));
    EXPECT_EQ(scene.sheet_of(other.sprite()), scene.sheet_of(animator.sprite()));
}

TEST_F(AnimatorTest, ItTakesItsSpriteAndClipsWithItButNotWhenMoved) {
    const SheetId sheet = assets.load(first);
    const std::size_t clips = scene.sheet(sheet).clips().size();
    add_row(animator, {"walk", first, 400ms});
    const ClipId clip = scene.clip_of(animator.sprite());
    {
        const Animator moved = std::move(animator);
        EXPECT_EQ(moved.current(), "walk");
        EXPECT_TRUE(scene.contains(moved.sprite()));
    }
    EXPECT_EQ(scene.size(), 0U);
    EXPECT_FALSE(scene.contains(clip));
    EXPECT_EQ(scene.sheet(sheet).clips().size(), clips);
}

TEST_F(AnimatorTest, ItPlaysOnWhenItsImageIsReloaded) {
    add_row(animator, {"walk", first, 400ms});
    scene.update(250ms);
    const Color red{255, 0, 0};
    save_png(filled(40, 24, red), first);
    std::filesystem::last_write_time(first, std::filesystem::last_write_time(first) + 1h);
    const std::vector<Reload> reloads = assets.reload();
    ASSERT_EQ(reloads.size(), 1U);
    EXPECT_TRUE(reloads[0].unmatched.empty());
    ASSERT_EQ(shown(), (Point{16, 0}));
    EXPECT_EQ(scene.sheet(reloads[0].sheet).atlas().pixel(scene.frame(animator.sprite()), {0, 0}), red);
    animator.add_strip("walk", {.start = {0, 16}, .cell = {8, 8}, .count = 4});
    animator.switch_to("walk");
    scene.update(60ms);
    EXPECT_EQ(shown(), (Point{8, 0}));
}

TEST_F(AnimatorTest, BadInputIsRefusedAndChangesNothing) {
    const auto create = [&](const Animation& animation) { return [=, this] { animator.create(animation); }; };
    const std::chrono::duration<double> not_a_number(std::numeric_limits<double>::quiet_NaN());
    EXPECT_TRUE(refused(create({"walk", folder / "missing.png", 1s}), ErrorCode::io, {"missing.png"}));
    EXPECT_TRUE(refused(create({"walk", first, 0s}), ErrorCode::invalid_argument, {"walk", "duration"}));
    EXPECT_TRUE(refused(create({"walk", first, not_a_number}), ErrorCode::invalid_argument, {"walk", "duration"}));
    EXPECT_TRUE(refused(create({"", first, 1s}), ErrorCode::invalid_argument, {"name"}));
    EXPECT_EQ(scene.size(), 0U);

    add_row(animator, {"walk", first, 400ms});
    EXPECT_TRUE(refused(create({"walk", second, 1s}), ErrorCode::invalid_argument, {"walk", "name"}));
    EXPECT_TRUE(refused([&] { animator.add_strip("fly", {.cell = {8, 8}}); }, ErrorCode::unknown_name, {"fly"}));
    EXPECT_TRUE(refused(
        [&] {
            animator.add_strip("walk", {.cell = {8, 8}, .count = 5});
        },
        ErrorCode::invalid_argument, {"walk"}));
    scene.update(350ms);
    EXPECT_EQ(shown(), (Point{24, 0}));
}

} // namespace
} // namespace flipsheet::test
