// Runs each example with no window, and compares its screenshot with the art.

#include "support/art.hpp"
#include "support/scratch.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace flipsheet::test {
namespace {

// From the art's palette.
constexpr Color meadow{79, 154, 82};
constexpr Color fur{0xf2, 0x84, 0x2f};
constexpr Color tunic{0x3f, 0x9b, 0xe0};
constexpr Color frog_green{0x69, 0xbd, 0x4f};
constexpr Color team_violet{0x9a, 0x5f, 0xd0};
constexpr Color team_red{0xe8, 0x43, 0x4f};
constexpr Color team_yellow{0xff, 0xdf, 0x5e};

struct Outcome {
    bool succeeded = false;
    std::string output{};
    Image picture{};
};

std::string in_quotes(const std::filesystem::path& path) { return '"' + path.string() + '"'; }

Outcome run(const std::string& example, const std::string& arguments) {
    const Scratch folder;
    std::string command = in_quotes(std::filesystem::path(FLIPSHEET_EXAMPLES) / example) + " --out " +
                          in_quotes(folder / "shot.png") + " " + arguments + " >" + in_quotes(folder / "log") + " 2>&1";
#ifdef _WIN32
    command = '"' + command + '"';
#endif
    const bool succeeded = std::system(command.c_str()) == 0;
    return {succeeded, content_of(folder / "log"), succeeded ? load_image(folder / "shot.png") : Image{}};
}

int count(const Image& picture, Color color, Rect area) {
    int found = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            found += picture.at(x, y) == color ? 1 : 0;
        }
    }
    return found;
}

int count(const Image& picture, Color color) { return count(picture, color, {0, 0, picture.width, picture.height}); }

/// Whether a cell of an image is there, enlarged, on the meadow. Its translucent shadow is left out.
testing::AssertionResult shows(const Outcome& outcome, const char* image, Rect cell, Point corner, int zoom) {
    if (!outcome.succeeded) {
        return testing::AssertionFailure() << outcome.output;
    }
    const Image art = load_image(std::filesystem::path(FLIPSHEET_ART) / image);
    for (int y = 0; y < cell.height * zoom; ++y) {
        for (int x = 0; x < cell.width * zoom; ++x) {
            const Color texel = art.at(cell.x + x / zoom, cell.y + y / zoom);
            const Color pixel = outcome.picture.at(corner.x + x, corner.y + y);
            if ((texel.a == 255 && pixel != texel) || (texel.a == 0 && pixel != meadow)) {
                return testing::AssertionFailure() << "texel " << x / zoom << ", " << y / zoom << " differs";
            }
        }
    }
    return testing::AssertionSuccess();
}

/// The number that comes just before `words` in the output.
int figure(const Outcome& outcome, const std::string& words) {
    const std::size_t end = outcome.output.find(" " + words);
    return std::stoi(outcome.output.substr(outcome.output.find_last_not_of("0123456789", end - 1) + 1));
}

TEST(Examples, HelloShowsTheThirdFrameOfTheWalkAfterAQuarterOfASecond) {
    EXPECT_TRUE(shows(run("hello", "--size 320x400 --frames 15"), "fox.png", {64, 0, 32, 32}, {32, 64}, 8));
}

TEST(Examples, AnimatorSwitchesAmongItsFourClips) {
    const auto after = [](const char* key, int frames, const char* image, Point cell) {
        const Outcome outcome = run("animator", "--size 320x320 --frames " + std::to_string(frames) + " --keys " + key);
        return shows(outcome, image, {cell.x * 32, cell.y * 48, 32, 48}, {96, 64}, 4);
    };
    EXPECT_TRUE(after("1", 80, "fox_walk.png", {2, 0}));
    EXPECT_TRUE(after("2", 80, "fox_walk.png", {5, 0}));
    EXPECT_TRUE(after("3", 80, "fox_tricks.png", {1, 1}));
    EXPECT_TRUE(after("4", 20, "fox_tricks.png", {3, 2}));
    EXPECT_TRUE(after("4", 80, "fox_tricks.png", {7, 2}));
}

TEST(Examples, CrowdDrawsAHundredThousandFoxesInOneCall) {
    const Outcome outcome = run("crowd", "--size 640x360 --frames 1");
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_NE(outcome.output.find("100,000 sprites"), std::string::npos) << outcome.output;
    EXPECT_EQ(figure(outcome, "draw call"), 1);
    EXPECT_GT(count(outcome.picture, fur, {0, 240, 640, 120}), 1000);
    EXPECT_EQ(count(outcome.picture, fur, {0, 0, 640, 30}), 0);
}

TEST(Examples, CrowdTakesTheCallersArt) {
    const Scratch folder;
    const Color magenta{255, 0, 255};
    save_png(filled(8, 8, magenta), folder / "my art.png");
    const Outcome outcome = run("crowd", "--size 320x180 --frames 1 " + in_quotes(folder / "my art.png"));
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_GT(count(outcome.picture, magenta), 320 * 180 / 2);
}

TEST(Examples, BadArgumentsAreExplained) {
    for (const auto& [arguments, word] : {std::pair{"missing.json", "missing.json"},
                                          {"--frames 0", "usage"},
                                          {"--size 9", "usage"},
                                          {"a b", "usage"}}) {
        const Outcome outcome = run("crowd", arguments);
        EXPECT_FALSE(outcome.succeeded) << arguments;
        EXPECT_NE(outcome.output.find(word), std::string::npos) << outcome.output;
    }
}

TEST(Examples, HordePlaysItself) {
    const Outcome outcome = run("horde", "--size 640x360 --frames 90");
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_EQ(figure(outcome, "monsters"), 50'000);
    EXPECT_GT(figure(outcome, "down"), 0);
    EXPECT_LE(figure(outcome, "draw calls"), 10);
    EXPECT_GT(count(outcome.picture, fur, {290, 130, 60, 70}), 40);
    for (const Color team : {team_violet, team_red, tunic, team_yellow}) {
        EXPECT_GT(count(outcome.picture, team), 1000);
    }
}

TEST(Examples, HordeObeysTheKeys) {
    const Outcome outcome = run("horde", "--size 320x180 --frames 30 --keys a");
    EXPECT_NE(outcome.output.find("hero at (-31, 0)"), std::string::npos) << outcome.output; // 62 pixels a second
}

TEST(Examples, RollbackRewindsAndStaysInSync) {
    const Outcome outcome = run("rollback", "--size 240x120 --frames 300");
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_GT(figure(outcome, "rollbacks"), 5);
    EXPECT_EQ(figure(outcome, "ticks in sync"), 300 - 8);
    EXPECT_GT(figure(outcome, "blows"), 1);
    EXPECT_GT(count(outcome.picture, fur), 40);
    EXPECT_GT(count(outcome.picture, frog_green), 40);
}

#ifdef FLIPSHEET_HAS_IMGUI
TEST(Examples, OwnEntitiesDrawsFoxesAnIconAndTheHostsWorld) {
    const Outcome outcome = run("own_entities", "--size 800x450 --frames 15");
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_NE(outcome.output.find("frame 2"), std::string::npos) << outcome.output;
    EXPECT_GT(count(outcome.picture, fur, {12, 30, 110, 110}), 400);
    EXPECT_GT(count(outcome.picture, fur, {220, 150, 500, 300}), 4000);
    const Color cube = outcome.picture.at(400, 130);
    EXPECT_TRUE(cube.b > cube.r && cube.r > cube.g) << "the cube is violet";
}
#endif

} // namespace
} // namespace flipsheet::test
