// Runs each example with no window, and compares its screenshot with the art.

#include "support/art.hpp"
#include "support/scratch.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace flipsheet::test {
namespace {

// From the art's palette.
constexpr Color meadow{79, 154, 82};
constexpr Color fur{0xf2, 0x84, 0x2f};
constexpr Color tunic{0x3f, 0x9b, 0xe0};
constexpr Color frog_green{0x69, 0xbd, 0x4f};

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

/// Plays the game by a script. The output then has a line for each `?` in that.
Outcome play(const std::string& script, int frames) {
    const Scratch folder;
    std::ofstream(folder / "script") << script;
    return run("rpg", "--size 426x240 --frames " + std::to_string(frames) + " " + in_quotes(folder / "script") + " " +
                          in_quotes(folder / "save"));
}

std::vector<std::string> lines_of(const Outcome& outcome) {
    std::vector<std::string> lines;
    std::istringstream all(outcome.output);
    for (std::string line; std::getline(all, line);) {
        lines.push_back(line);
    }
    return lines;
}

/// The number that comes just after `word` in the output.
int figure_after(const Outcome& outcome, const std::string& word) {
    return std::stoi(outcome.output.substr(outcome.output.rfind(word) + word.size()));
}

TEST(Examples, TheGameFightsAndCollectsByItselfInAFewDrawCalls) {
    const Outcome outcome = run("rpg", "--size 426x240 --frames 480");
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    EXPECT_EQ(outcome.output.find("flipsheet:"), std::string::npos) << "it misuses the library: " << outcome.output;
    EXPECT_GT(figure_after(outcome, "kills"), 0);
    EXPECT_GT(figure_after(outcome, "coins"), 0);
    EXPECT_LE(figure_after(outcome, "draw calls"), 8);
}

TEST(Examples, TheGameShowsItsHeroLevelAndDialogueAndATorchAtNight) {
    const Outcome day = play("", 60);
    ASSERT_TRUE(day.succeeded) << day.output;
    EXPECT_GT(count(day.picture, fur, {200, 90, 26, 32}), 40);
    EXPECT_GT(count(day.picture, tunic, {240, 10, 110, 60}), 3000) << "the pond";
    EXPECT_GT(count(day.picture, {0x5f, 0x3d, 0x99}, {70, 190, 286, 28}), 4000) << "the dialogue box";
    const Outcome night = play("1 N 300 100", 60);
    EXPECT_LT(night.picture.at(340, 45).b, day.picture.at(340, 45).b / 2);
    EXPECT_GT(night.picture.at(213, 126).r, day.picture.at(213, 126).r * 3 / 4);
}

TEST(Examples, TheGamesHebrewDialogueIsTypedOutFromTheRight) {
    const Outcome outcome = play("1 T 300 100", 34);
    ASSERT_TRUE(outcome.succeeded) << outcome.output;
    const int at_left = count(outcome.picture, {0xff, 0xf4, 0xdc}, {70, 190, 60, 10});
    const int at_right = count(outcome.picture, {0xff, 0xf4, 0xdc}, {296, 190, 60, 10});
    EXPECT_GT(FLIPSHEET_HAS_TYPOGRAPHY ? at_right : at_left, 40);
    EXPECT_EQ(FLIPSHEET_HAS_TYPOGRAPHY ? at_left : at_right, 0);
}

TEST(Examples, TheGameChainsAComboPausesSavesAndLoads) {
    const std::string same = "30 DF 300 100\n1 ? 300 100\n";
    const Outcome outcome = play("8 _ 300 100\n12 _ 300 100\n40 _? 300 100\n1 K 300 100\n" + same +
                                     "1 P? 0 0\n20 D? 0 0\n1 L 300 100\n" + same,
                                 145);
    const std::vector<std::string> lines = lines_of(outcome);
    ASSERT_GE(lines.size(), 5U) << outcome.output;
    EXPECT_TRUE(lines[0].starts_with("hero 1064.00 1040.00") && lines[0].find("finishers 1") != std::string::npos)
        << lines[0];
    EXPECT_NE(lines[1], lines[0]);
    EXPECT_EQ(std::vector(lines.begin() + 2, lines.begin() + 5), std::vector(3, lines[1]));
}

TEST(Examples, TheGiantStandsChangesHisSkinAndRaisesHisClub) {
    constexpr Color wood{0x8a, 0x52, 0x38};
    constexpr Rect overhead{200, 0, 240, 70};
    const Outcome standing = run("giant", "--size 640x360 --frames 30");
    const Outcome cheering = run("giant", "--size 640x360 --frames 30 --keys FC");
    ASSERT_TRUE(standing.succeeded && cheering.succeeded) << standing.output << cheering.output;
    EXPECT_EQ(cheering.output.find("flipsheet:"), std::string::npos) << "it misuses the library: " << cheering.output;
    EXPECT_GT(count(standing.picture, frog_green), 3000);
    EXPECT_EQ(count(standing.picture, wood, overhead), 0);
    EXPECT_GT(count(cheering.picture, tunic), 3000);
    EXPECT_GT(count(cheering.picture, wood, overhead), 100);
}

TEST(Examples, TheBattleIsFoughtAndPlaysOutTheSameAfterARewind) {
    const auto report = [](const Outcome& outcome) { return outcome.output.substr(outcome.output.find('\n') + 1); };
    const Outcome rewound = run("battle", "--size 320x180 --frames 60 --keys R 9.5");
    ASSERT_TRUE(rewound.succeeded) << rewound.output;
    EXPECT_EQ(rewound.output.find("flipsheet:"), std::string::npos) << "it misuses the library: " << rewound.output;
    EXPECT_TRUE(report(rewound).starts_with("5.0")) << rewound.output;
    EXPECT_EQ(report(rewound).find(" 0 fallen"), std::string::npos);
    const std::string seconds = report(rewound).substr(0, 4);
    const Outcome straight =
        run("battle", "--size 320x180 --frames 60 " + std::to_string(std::stod(seconds) - 1 - 1.0 / 120));
    EXPECT_TRUE(straight.picture == rewound.picture) << straight.output << rewound.output;
    EXPECT_GT(count(rewound.picture, {63, 155, 224}), 100); // The knights on the minimap.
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
