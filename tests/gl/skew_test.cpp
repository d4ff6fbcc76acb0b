#include "gl/gl_fixture.hpp"

#include <cmath>
#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

/// A blade of grass that is 4 by 20 pixels, with its pivot at the bottom left.
class Skew : public GlTest {
protected:
    static SpriteId plant(Scene& scene, Vec2 position) {
        const SpriteId grass =
            scene.spawn({.sheet = scene.add_sheet(Sheet(single(filled(4, 20, green)))), .position = position});
        scene.set_pivot(grass, Vec2{0, 1});
        return grass;
    }
    static testing::AssertionResult has_tip_at(const Scene& scene, SpriteId sprite, Vec2 expected) {
        const Vec2 tip = scene.bounds(sprite).value().corners[0];
        return testing::AssertionResult(std::hypot(tip.x - expected.x, tip.y - expected.y) < 1e-3F)
               << "it is at " << tip.x << ", " << tip.y;
    }

    const float lean = 20 * std::tan(0.3F);
};

TEST_F(Skew, TheTopLeansRightWhicheverWayYGrowsAndHoweverItIsFlippedOrScaled) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        Scene scene({.y_axis = y_axis});
        const float up = y_axis == YAxis::up ? 1 : -1;
        const SpriteId grass = plant(scene, {});
        scene.set_skew(grass, 0.3F);
        EXPECT_TRUE(has_tip_at(scene, grass, {lean, 20 * up}));
        scene.set_flip(grass, true, false);
        scene.set_scale(grass, {5, 2});
        EXPECT_TRUE(has_tip_at(scene, grass, {2 * lean, 40 * up}));
    }
}

TEST_F(Skew, PixelsAndPicksAgreeEvenWhenOnlyTheLeanBringsItIntoView) {
    Scene scene;
    const SpriteId grass = plant(scene, {-30.25F, 40});
    EXPECT_EQ(shot(scene).at(9, 20), transparent);
    scene.set_many(std::array{grass}, {.skews = std::array{std::atan(2.0F)}});
    const Image image = shot(scene);
    for (int i = 0; i < 64 * 64; ++i) {
        const Vec2 centre = Vec2{i % 64, i / 64} + Vec2{0.5, 0.5};
        const float along = centre.x + 30.25F - 2 * (40 - centre.y);
        const bool inside = centre.y > 20 && centre.y < 40 && along > 0 && along < 4;
        ASSERT_EQ(image.at(i % 64, i / 64) == green, inside) << i;
        ASSERT_EQ(scene.pick(centre) == grass, inside) << i;
    }
}

TEST_F(Skew, AChildLeansWithItsParentAndKeepsThatWhenItIsDetached) {
    Scene scene;
    const SpriteId stalk = plant(scene, {});
    const SpriteId shoot = plant(scene, {});
    const SpriteId upright = plant(scene, {});
    scene.attach(shoot, stalk, {.offset = {0, -20}});
    scene.attach(upright, stalk, {.inherit = Inherit::position});
    scene.set_skew(stalk, 0.3F);
    EXPECT_TRUE(has_tip_at(scene, shoot, {2 * lean, -40}));
    EXPECT_TRUE(has_tip_at(scene, upright, {0, -20}));
    scene.set_local(shoot, {.position = {0, -20}, .skew = std::numbers::pi_v<float> / 4});
    EXPECT_TRUE(has_tip_at(scene, shoot, {2 * lean + 20, -40}));
    scene.detach(shoot);
    EXPECT_TRUE(has_tip_at(scene, shoot, {2 * lean + 20, -40}));
}

TEST_F(Skew, ItIsTweenedAndSavedAndRefusesWhatIsNoNumber) {
    Scene scene;
    const SpriteId grass = plant(scene, {});
    scene.tween(grass, {.skew = 0.6F, .duration = 2s});
    scene.update(1s);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.update(1s);
    scene.restore(saved);
    EXPECT_TRUE(has_tip_at(scene, grass, {lean, -20}));
    scene.update(1s);
    scene.set_skew(grass, std::nanf(""));
    EXPECT_EQ(scene.transform(grass).skew, 0.6F);
}

} // namespace
} // namespace flipsheet::test
