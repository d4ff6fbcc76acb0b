#include "gl/gl_fixture.hpp"

namespace flipsheet::test {
namespace {

class Backgrounds : public GlTest {
protected:
    /// What the view shows if a copy of the art has its top left at that pixel.
    [[nodiscard]] Image expected(Point corner, bool along_y) const {
        Image image{.width = 64, .height = 64};
        for (int y = -corner.y; y < 64 - corner.y; ++y) {
            for (int x = -corner.x; x < 64 - corner.x; ++x) {
                const bool shows = along_y || (y >= 0 && y < 2);
                image.pixels.push_back(shows ? art.pixels[(y % 2 + 2) % 2 * 3 + (x % 3 + 3) % 3] : transparent);
            }
        }
        return image;
    }
    Image from(Vec2 center) {
        target->clear(transparent);
        renderer->draw(scene.sprites(), Camera{.viewport = {64, 64}, .center = center});
        return target->read();
    }

    Image art = picture({"RGB", "YWK"});
    Scene scene;
    SheetId sheet =
        scene.add_sheet(Sheet(Atlas({art}, {Frame{.rect = {0, 0, 3, 2}, .size = {3, 2}, .pivot = {1, 1}}})));
};

TEST_F(Backgrounds, AFrameRepeatsAlongEitherAxisWithItsLayersParallaxAndAfterARestore) {
    scene.configure_layer(-1, {.parallax = {0.5, 1}});
    const SpriteId hills = scene.spawn({.sheet = sheet, .position = {1, 11}, .layer = -1});
    scene.set_repeat(hills, true);
    EXPECT_TRUE(alike(from({0, 0}), expected({32, 42}, false)));
    EXPECT_TRUE(alike(from({-200'002, 20}), expected({100'033, 22}, false)));
    scene.set_repeat(hills, true, true);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_repeat(hills, false);
    EXPECT_EQ(painted(from({0, 0})), (Rect{32, 42, 3, 2}));
    scene.restore(saved);
    EXPECT_TRUE(alike(from({20'000, 7001}), expected({-9968, -6959}, true)));
}

} // namespace
} // namespace flipsheet::test
