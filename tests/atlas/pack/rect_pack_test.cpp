#include "atlas/pack/rect_pack.hpp"
#include "support/errors.hpp"

#include <random>

namespace flipsheet::test {
namespace {

/// The share of the pages that is covered, or -1 if rectangles overlap or leave their page.
double coverage(const std::vector<Size>& sizes, const PackedRects& packed) {
    std::vector<std::vector<char>> taken;
    double whole = 0;
    double covered = 0;
    for (const Size page : packed.pages) {
        whole += static_cast<double>(taken.emplace_back(page.width * page.height).size());
    }
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const auto [number, at] = packed.places[i];
        const Size page = packed.pages.at(number);
        if (at.x < 0 || at.y < 0 || at.x + sizes[i].width > page.width || at.y + sizes[i].height > page.height) {
            return -1;
        }
        for (int cell = 0; cell < sizes[i].width * sizes[i].height; ++cell, ++covered) {
            if (taken[number][(at.y + cell / sizes[i].width) * page.width + at.x + cell % sizes[i].width]++ != 0) {
                return -1;
            }
        }
    }
    return covered / whole;
}

TEST(RectPack, EqualCellsFillASquare) {
    const std::vector<Size> sizes(16, {8, 8});
    const PackedRects packed = pack_rects(sizes, 4096);
    EXPECT_EQ(packed.pages, (std::vector<Size>{{32, 32}}));
    EXPECT_EQ(coverage(sizes, packed), 1);
}

TEST(RectPack, NothingAndEmptyRectanglesGiveOnePixel) {
    EXPECT_EQ(pack_rects({}, 64).pages, (std::vector<Size>{{1, 1}}));
    EXPECT_EQ(pack_rects(std::vector<Size>{{0, 500}}, 64).pages, (std::vector<Size>{{1, 1}}));
}

TEST(RectPack, RandomRectanglesLieDenselyAndApartOnOneOrManyPages) {
    std::mt19937 random(1);
    std::vector<Size> sizes(3000);
    for (Size& size : sizes) {
        size = {static_cast<int>(1 + random() % 20), static_cast<int>(1 + random() % 20)};
    }
    for (const int side : {100, 4096}) {
        const PackedRects packed = pack_rects(sizes, side);
        EXPECT_EQ(packed.pages.size() > 1, side == 100);
        EXPECT_GT(coverage(sizes, packed), 0.85);
    }
}

TEST(RectPack, RefusesARectangleLargerThanAPage) {
    EXPECT_TRUE(refused([] { return pack_rects(std::vector<Size>{{65, 1}}, 64); }, ErrorCode::over_limit, {"65x1"}));
}

} // namespace
} // namespace flipsheet::test
