// Checks the links in the docs, compares the tutorial's page with its programs, and plays those programs.

#include "support/scratch.hpp"

#include <flipsheet/atlas/image.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

namespace flipsheet::test {
namespace {

namespace fs = std::filesystem;

fs::path in_root(const std::string& path) { return fs::path(FLIPSHEET_ROOT) / path; }

/// Without their indentation, and without the blank ones.
std::vector<std::string> lines_of(const fs::path& file) {
    std::istringstream text(content_of(file));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text >> std::ws, line);) {
        lines.push_back(line.substr(0, line.find('\r')));
    }
    return lines;
}

/// The names by which links can point at a page's headings.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : lines_of(page)) {
        if (line.starts_with('#')) {
            std::string anchor;
            for (const char c : line.substr(line.find(' ') + 1)) {
                if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_' || c == ' ') {
                    anchor += c == ' ' ? '-' : static_cast<char>(std::tolower(c));
                }
            }
            anchors.insert(anchor);
        }
    }
    return anchors;
}

/// The targets of a page's links, outside its blocks of code.
std::vector<std::string> links_of(const fs::path& page) {
    std::vector<std::string> links;
    bool in_code = false;
    for (const std::string& line : lines_of(page)) {
        in_code ^= line.starts_with("```");
        for (auto at = line.find("]("); at != std::string::npos && !in_code; at = line.find("](", at + 2)) {
            links.push_back(line.substr(at + 2, line.find(')', at) - at - 2));
        }
    }
    return links;
}

bool leads_somewhere(const fs::path& page, const std::string& link) {
    const std::size_t hash = link.find('#');
    const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
    return link.starts_with("http") ||
           (fs::exists(target) && (hash == std::string::npos || anchors_of(target).contains(link.substr(hash + 1))));
}

TEST(Docs, EveryLinkLeadsToAFileAndAHeadingThatExist) {
    std::vector<fs::path> pages{in_root("README.md")};
    std::copy_if(fs::recursive_directory_iterator(in_root("docs")), {}, std::back_inserter(pages),
                 [](const fs::path& file) { return file.extension() == ".md"; });
    ASSERT_FALSE(links_of(in_root("docs/README.md")).empty());
    for (const fs::path& page : pages) {
        for (const std::string& link : links_of(page)) {
            EXPECT_TRUE(leads_somewhere(page, link)) << page << " links to " << link;
        }
    }
}

/// A block of C++ on the tutorial's page, which is a piece of the file that the last comment before it names.
struct Excerpt {
    std::string file;
    std::vector<std::string> lines{};
};

std::vector<Excerpt> tutorial_excerpts() {
    std::vector<Excerpt> excerpts;
    std::string file;
    bool in_code = false;
    for (const std::string& line : lines_of(in_root("docs/tutorial.md"))) {
        if (line.starts_with("<!-- ")) {
            file = line.substr(5, line.rfind(' ') - 5);
        } else if (line == "```cpp") {
            excerpts.push_back({file});
            in_code = true;
        } else if (line == "```") {
            in_code = false;
        } else if (in_code) {
            excerpts.back().lines.push_back(line);
        }
    }
    return excerpts;
}

std::vector<std::string> program(const std::string& file) { return lines_of(in_root("examples/tutorial/" + file)); }

TEST(TutorialPage, EachBlockIsAPieceOfItsProgram) {
    ASSERT_FALSE(tutorial_excerpts().empty());
    for (const Excerpt& excerpt : tutorial_excerpts()) {
        const std::vector<std::string> whole = program(excerpt.file);
        EXPECT_TRUE(std::search(whole.begin(), whole.end(), excerpt.lines.begin(), excerpt.lines.end()) != whole.end())
            << excerpt.file << ": " << excerpt.lines.at(0);
    }
}

TEST(TutorialPage, ItShowsEveryLineThatAStepAdds) {
    const std::vector<Excerpt> excerpts = tutorial_excerpts();
    std::set<std::string> shown;
    for (const char* file : {"game_window.hpp", "game_window.cpp", "step1.cpp", "step2.cpp", "step3.cpp", "step4.cpp",
                             "step5.cpp", "step6.cpp"}) {
        for (const Excerpt& excerpt : excerpts) {
            if (excerpt.file == file) {
                shown.insert(excerpt.lines.begin(), excerpt.lines.end());
            }
        }
        for (const std::string& line : program(file)) {
            EXPECT_TRUE(shown.contains(line)) << file << ": " << line;
        }
    }
}

struct Played {
    std::string output;
    Image picture;
};

/// `keys` is a script for scripted_window.cpp.
Played play(int step, const std::string& keys) {
    const Scratch folder;
    std::ofstream(folder / "keys") << keys << '\n' << (folder / "shot.png").string();
    const auto quoted = [](const fs::path& path) { return '"' + path.string() + '"'; };
    fs::current_path(in_root("examples"));
    std::string command = quoted(fs::path(FLIPSHEET_STEPS) / ("tutorial_step" + std::to_string(step))) + " <" +
                          quoted(folder / "keys") + " >" + quoted(folder / "log") + " 2>&1";
#ifdef _WIN32
    command = '"' + command + '"';
#endif
    EXPECT_EQ(std::system(command.c_str()), 0) << content_of(folder / "log");
    const std::string output = content_of(folder / "log");
    EXPECT_EQ(output.find("problem: "), std::string::npos) << output;
    return {output, load_image(folder / "shot.png")};
}

/// A frame of the art, and where in the window its pivot should be.
struct Expected {
    const char* image;
    Rect cell;
    Point pivot;
    Point at;
    bool mirrored = false;
    int zoom = 3;
};

/// The share of the frame's opaque pixels that the picture shows there.
double share_shown(const Image& picture, const Expected& frame) {
    const Image art = load_image(in_root("examples/art") / frame.image);
    int opaque = 0;
    int same = 0;
    for (int y = 0; y < frame.cell.height; ++y) {
        for (int x = 0; x < frame.cell.width; ++x) {
            const Color texel = art.at(frame.cell.x + x, frame.cell.y + y);
            const int across = frame.mirrored ? frame.pivot.x - x - 1 : x - frame.pivot.x;
            const Color pixel =
                picture.at(frame.at.x + across * frame.zoom + 1, frame.at.y + (y - frame.pivot.y) * frame.zoom + 1);
            opaque += texel.a == 255 ? 1 : 0;
            same += texel.a == 255 && texel == pixel ? 1 : 0;
        }
    }
    return static_cast<double>(same) / opaque;
}

Expected fox(int column, int row, Point at, bool mirrored = false) {
    return {"fox.png", {column * 32, row * 32, 32, 32}, {16, 29}, at, mirrored};
}

/// The best `share_shown` among the cells of a row.
double best_share(const Image& picture, Expected frame, int cells) {
    double best = 0;
    for (int cell = 0; cell < cells; ++cell, frame.cell.x += frame.cell.width) {
        best = std::max(best, share_shown(picture, frame));
    }
    return best;
}

TEST(Tutorial, Step1WalksOnTheSpot) {
    // A third of a second is within the fourth of the 90 ms frames.
    EXPECT_EQ(share_shown(play(1, "20 -").picture, fox(3, 0, {480, 270})), 1);
}

TEST(Tutorial, Step2WalksLeftMirroredAndThenStands) {
    // In half a second it goes 40 pixels, and reaches its sixth frame.
    EXPECT_EQ(share_shown(play(2, "30 L").picture, fox(5, 0, {360, 270}, true)), 1);
    EXPECT_EQ(share_shown(play(2, "30 U 1 -").picture, fox(0, 5, {480, 150})), 1);
}

TEST(Tutorial, Step3HidesTheFoxOnlyWhenItIsBehindTheOak) {
    // The first oak stands at (60, 0), and the camera keeps the fox in the middle.
    EXPECT_EQ(share_shown(play(3, "45 R 3 D 1 -").picture, fox(0, 4, {480, 270})), 1);
    EXPECT_LT(share_shown(play(3, "45 R 6 U 1 -").picture, fox(0, 5, {480, 270})), 0.5);
}

TEST(Tutorial, Step4BurnsTheSlimeThatComesFromTheRight) {
    // In 5 seconds it hops from 130 pixels away to 30.
    const Expected slime{"slime.png", {0, 0, 32, 32}, {16, 28}, {570, 270}, true};
    EXPECT_EQ(best_share(play(4, "300 -").picture, slime, 8), 1);
    EXPECT_LT(best_share(play(4, "100 - 1 F 199 -").picture, slime, 8), 0.3);
}

int gem_pixels(const Image& picture) {
    const Color gem = load_image(in_root("examples/art/effects.png")).at(16, 80);
    int count = 0;
    for (int y = 230; y < 280; ++y) { // To the right of the fox.
        for (int x = 530; x < 900; ++x) {
            count += picture.at(x, y) == gem ? 1 : 0;
        }
    }
    return count;
}

TEST(Tutorial, Step5LeavesAGemWhereTheSlimeDied) {
    EXPECT_EQ(gem_pixels(play(5, "200 -").picture), 0);
    EXPECT_GT(gem_pixels(play(5, "100 - 1 F 99 -").picture), 0);
}

Expected score_digit(int digit) { return {"font.png", {digit * 7, 8, 7, 8}, {0, 0}, {16 + 6 * 21, 16}}; }

TEST(Tutorial, Step6CanBeWon) {
    const Played game = play(6, content_of(in_root("tests/docs/keys/step6.txt")));
    EXPECT_NE(game.output.find("YOU WIN!"), std::string::npos) << game.output;
    EXPECT_EQ(share_shown(game.picture, score_digit(5)), 1);
}

TEST(Tutorial, Step6CanBeLost) {
    const Played game = play(6, "400 -");
    EXPECT_NE(game.output.find("CAUGHT!"), std::string::npos) << game.output;
    EXPECT_EQ(share_shown(game.picture, score_digit(0)), 1);
}

} // namespace
} // namespace flipsheet::test
