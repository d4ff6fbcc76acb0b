// The ways to cut an image, which the loader and a sheet file share; and the record of the art in a sheet file.

#include "import/helpers.hpp"

#include <flipsheet/assets/assets.hpp>

namespace flipsheet::test {
namespace {

class SlicedImage : public testing::Test {
protected:
    void draw(std::string_view rows) { folder.write("art.png", png(drawing(rows))); }
    std::filesystem::path describe(const std::string& members) {
        return folder.write("art.sheet.json", R"({"flipsheet": 1, "source": "art.png", )" + members + "}");
    }

    /// The pictures of the frames, which must be the same either way.
    Names cut(const LoadOptions& options, const std::string& members) {
        const Sheet sheet = load(folder / "art.png", options);
        EXPECT_TRUE(same_frames(sheet, load(describe(members))));
        Names pictures;
        for (int frame = 0; frame < sheet.frame_count(); ++frame) {
            pictures.push_back(picture(sheet, frame));
        }
        return pictures;
    }

    Scratch folder;
};

TEST_F(SlicedImage, MarginsAndSpacingDifferAlongXAndY) {
    draw("......../..A...B./..C...D.");
    EXPECT_EQ(cut({.cell = {1, 1}, .margin = {2, 1}, .spacing = {3, 0}},
                  R"("grid": {"cell": [1, 1], "margin": [2, 1], "spacing": [3, 0]})"),
              (Names{"A", "B", "C", "D"}));
}

TEST_F(SlicedImage, KeyColoursBecomeClearBeforeFramesAreFound) {
    const Color key = color_of('K');
    std::array<char, 8> hex{};
    std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", key.r, key.g, key.b);
    draw("KKKKKKKK/KKKKBBKK/KAAKKBBK/KAKKKBKK/KKKKKKKK/CCCKKKKK");
    EXPECT_EQ(
        cut({.key_colors = {key}, .find_frames = true, .pivot = Vec2{0.5, 1}},
            R"("rects": "find", "pivot": [0.5, 1], "import": {"key_colors": [")" + std::string(hex.data()) + R"("]})"),
        (Names{"AA/A.", "BB./.BB/.B.", "CCC"}));
    EXPECT_EQ(record(load(folder / "art.sheet.json"), 1).pivot, Vec2(1.5, 3));
}

TEST_F(SlicedImage, RectanglesComeInTheirOwnOrderAndMustLieInTheImage) {
    draw("ABC/DEF");
    EXPECT_EQ(cut({.rects = {{1, 0, 2, 2}, {0, 1, 2, 1}}}, R"("rects": [[1, 0, 2, 2], [0, 1, 2, 1]])"),
              (Names{"BC/EF", "DE"}));
    EXPECT_TRUE(refused([&] { return load(describe(R"("rects": [[2, 0, 2, 2]])")); }, ErrorCode::invalid_argument,
                        {"art.sheet.json", "line 1"}));
    EXPECT_TRUE(refused([&] { return load(describe(R"("rects": "find", "grid": {"cell": [1, 1]})")); },
                        ErrorCode::corrupt, {"art.sheet.json", "rects", "grid"}));
}

TEST(FindFrames, ASpeckJoinsThePictureBesideItAndABlankImageHasNone) {
    Image image{60, 20, std::vector(std::size_t{60} * 20, transparent)};
    for (const Rect& rect : {Rect{1, 2, 16, 16}, {19, 3, 1, 1}, {30, 1, 20, 18}}) {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            std::fill_n(&image.pixels[y * image.width + rect.x], rect.width, white);
        }
    }
    EXPECT_EQ(find_frames(image), (std::vector<Rect>{{1, 2, 19, 16}, {30, 1, 20, 18}}));
    EXPECT_EQ(find_frames(drawing("../..")), std::vector<Rect>());
}

TEST_F(SlicedImage, ARecordThatWasSavedOnceIsAlwaysUnderstood) {
    // It is of the art "AABBCC/AABBC.".
    draw("GGCCAABB/GGC.AABB");
    const Sheet sheet = load(describe(R"("grid": {"cell": [2, 2]}, "clips": [{"name": "run", "frames": [0, 1, 2]}],
        "art": {"frames": ["2d67564300000000", "2c77f5a000000000", "efbdb25c17f0f903"]})"));
    EXPECT_EQ(sheet.clip("run").desc().frames, (Frames{2, 3, 1}));
    EXPECT_FALSE(warns(sheet, "in doubt"));
}

TEST_F(SlicedImage, AReloadSaysWhenPicturesMoveUnderNumbersThatWereWrittenByHand) {
    draw("ABC");
    Scene scene;
    Assets assets(scene);
    assets.load(describe(R"("grid": {"cell": [1, 1]}, "clips": [{"name": "run", "frames": [1, 2]}])"));
    draw("AGBC");
    const std::vector<Reload> reloads = assets.reload();
    ASSERT_EQ(reloads.size(), 1U);
    ASSERT_EQ(reloads[0].warnings.size(), 1U);
    EXPECT_NE(reloads[0].warnings[0].find("clip 'run' still has frame 1, whose picture is now frame 2"),
              std::string::npos);
}

} // namespace
} // namespace flipsheet::test
