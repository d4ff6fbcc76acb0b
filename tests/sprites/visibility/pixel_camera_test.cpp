#include <flipsheet/flipsheet.hpp>

#include <gtest/gtest.h>

namespace flipsheet {
namespace {

// Three times 320x180 leaves margins of 20 px at the left, 30 px at the top and 31 px at the bottom.
TEST(PixelCamera, TheOverlayCoversThePictureWhereverTheWorldHasScrolled) {
    PixelCamera view{.picture = {320, 180}, .window = {1001, 601}, .center = {77.3F, -12.6F}};
    const auto expect_shown = [&](Vec2 point, Vec2 in_window) {
        const Vec2 shown = view.overlay_camera().to_screen(point);
        EXPECT_NEAR(shown.x, in_window.x, 1e-3F);
        EXPECT_NEAR(shown.y, in_window.y, 1e-3F);
    };
    expect_shown({0, 0}, {20, 30});
    expect_shown({320, 180}, {980, 570});
    view.y_axis = YAxis::up;
    expect_shown({0, 0}, {20, 570});
    expect_shown({320, 180}, {980, 30});
}

} // namespace
} // namespace flipsheet
