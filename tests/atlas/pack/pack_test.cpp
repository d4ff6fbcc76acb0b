#include "import/builders.hpp"
#include "support/errors.hpp"

#include <flipsheet/atlas/pack.hpp>
#include <flipsheet/sheet/grid.hpp>

#include <random>

namespace flipsheet::test {
namespace {

Atlas cells_of(std::string_view rows, Size cell) { return grid(drawing(rows), {.cell = cell}).atlas(); }

TEST(Pack, TrimsAndSharesIdenticalFrames) {
    const Atlas packed = pack({cells_of("....AB/.AB...", {3, 2})});
    EXPECT_EQ(letters(packed.pages()[0]), "AB");
    EXPECT_EQ(letters(packed.image(0)) + " " + letters(packed.image(1)), ".../.AB .AB/...");
}

TEST(Pack, PadsExtrudesAndKeepsBordersOnRequest) {
    EXPECT_EQ(letters(pack({cells_of("AB", {1, 1})}, {.padding = 1}).pages()[0]), "A/./B");
    EXPECT_EQ(letters(pack({cells_of("AB", {2, 1})}, {.extrude = 1}).pages()[0]), "AABB/AABB/AABB");
    EXPECT_EQ(letters(pack({cells_of(".A.", {3, 1})}, {.trim = false}).pages()[0]), ".A.");
}

TEST(Pack, ABlankFrameKeepsOneTransparentPixel) {
    const Atlas packed = pack({cells_of("../..", {2, 2})});
    EXPECT_EQ(packed.frames()[0].rect, (Rect{0, 0, 1, 1}));
    EXPECT_EQ(letters(packed.image(0)), "../..");
}

TEST(Pack, TurnsFramesUprightAndUndoesPremultiplication) {
    const Atlas turned({drawing("DA/EB/FC")},
                       {{.rect = {0, 0, 2, 3}, .rotation = Rotation::clockwise, .size = {3, 2}, .pivot = {1, 7}}});
    const Atlas dim({{1, 1, {{128, 128, 128, 128}}, true}}, {{.rect = {0, 0, 1, 1}, .size = {1, 1}}});
    const Atlas packed = pack({turned, dim});
    EXPECT_EQ(packed.frames()[0], (Frame{.rect = {0, 0, 3, 2}, .size = {3, 2}, .pivot = {1, 7}}));
    EXPECT_EQ(letters(packed.image(0)), "ABC/DEF");
    EXPECT_EQ(packed.pixel(1, {}), (Color{255, 255, 255, 128}));
}

TEST(Pack, RandomFramesSpillOverPagesAndKeepEveryPixel) {
    std::mt19937 random(7);
    Image art = {60, 60};
    for (int i = 0; i < 3600; ++i) {
        art.pixels.push_back(color_of(random() % 4 == 0 ? static_cast<char>('A' + random() % 3) : '.'));
    }
    const Atlas source = grid(art, {.cell = {4, 3}}).atlas();
    const PackOptions options{.max_side = 30, .padding = 1, .extrude = 1};
    const Atlas packed = pack({source}, options);
    EXPECT_GT(packed.pages().size(), 2U);
    for (const Image& page : packed.pages()) {
        EXPECT_LE(std::max(page.width, page.height), 30);
    }
    for (int frame = 0; frame < 300; ++frame) {
        ASSERT_EQ(packed.image(frame), source.image(frame)) << frame;
    }
    EXPECT_TRUE(std::ranges::equal(pack({source}, options).pages(), packed.pages()));
}

TEST(Pack, RefusesWhatItCannotPack) {
    const Atlas wide = cells_of("ABC", {3, 1});
    EXPECT_EQ(pack({wide}, {.max_side = 3}).pages().size(), 1U);
    EXPECT_TRUE(refused([&] { return pack({wide}, {.max_side = 2}); }, ErrorCode::over_limit, {"frame 0", "3x1"}));
    EXPECT_TRUE(refused([&] { return pack({wide}, {.padding = -1}); }, ErrorCode::invalid_argument, {"padding"}));
    EXPECT_TRUE(refused(
        [] {
            return pack({grid({4, 4}, {.cell = {4, 4}}).atlas()});
        },
        ErrorCode::invalid_argument, {"host"}));
}

} // namespace
} // namespace flipsheet::test
