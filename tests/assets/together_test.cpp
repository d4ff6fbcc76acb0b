#include "support/art.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

#include <flipsheet/assets/animator.hpp>
#include <flipsheet/import/load.hpp>
#include <flipsheet/sheet/grid.hpp>

#include <list>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// The art is a text file. Its first line names the frames, and each further line is a clip's name and its frames.
Sheet read_art(const fs::path& file) {
    std::istringstream lines(content_of(file));
    const auto next_words = [&lines] {
        std::string line;
        std::getline(lines, line);
        std::istringstream words(line);
        return std::vector<std::string>(std::istream_iterator<std::string>(words), {});
    };
    const std::vector<std::string> names = next_words();
    if (names.empty()) {
        throw std::runtime_error("no frames");
    }
    Sheet sheet(row_of_frames(static_cast<int>(names.size())).atlas(), names);
    for (std::vector<std::string> words = next_words(); !words.empty(); words = next_words()) {
        ClipDesc clip{.name = words[0], .durations = {100ms}};
        for (const std::string& frame : std::span(words).subspan(1)) {
            clip.frames.push_back(sheet.find_frame(frame).value_or(0));
        }
        sheet.add_clip(clip);
    }
    return sheet;
}

class Together : public testing::Test {
protected:
    Together() { paint(32); }

    void touch(const fs::path& file) { fs::last_write_time(file, now_ += 1s); }
    void describe(std::string_view text) { touch(folder.write("hero.txt", text)); }
    void paint(int width) {
        save_png(filled(width, 16), image);
        touch(image);
    }
    Animator animate() {
        Animator animator(assets);
        for (const int row : {0, 1}) {
            animator.create({std::to_string(row), image, 400ms});
            animator.add_strip(std::to_string(row), {.start = {0, 8 * row}, .cell = {8, 8}, .count = 4});
        }
        return animator;
    }
    [[nodiscard]] Rect shown(SpriteId sprite) const {
        return scene.sheet(scene.sheet_of(sprite)).atlas().frames()[scene.frame(sprite)].rect;
    }

    Scratch folder;
    fs::path image = folder / "cells.png";
    Scene scene;
    Assets assets{scene};

private:
    fs::file_time_type now_ = fs::file_time_type::clock::now();
};

TEST_F(Together, ASnapshotRestoresAfterAnAnimatorHasGone) {
    std::optional<Animator> animator = animate();
    const SpriteId sprite = animator->sprite();
    scene.update(150ms);
    const std::vector<std::byte> saved = scene.snapshot();
    animator.reset();
    const Animator later = animate();
    scene.restore(saved);
    scene.update(100ms);
    EXPECT_EQ(shown(sprite), (Rect{16, 0, 8, 8}));
    EXPECT_FALSE(later.sprite());
}

TEST_F(Together, AnAnimatorNeverTakesASpriteThatGotItsHandle) {
    for (const bool replace_scene : {false, true}) {
        const std::vector<std::byte> saved = scene.snapshot();
        std::optional<Animator> animator = animate();
        const SpriteId handle = animator->sprite();
        replace_scene ? void(scene = Scene()) : scene.restore(saved);
        const Animator heir = animate();
        ASSERT_TRUE(replace_scene || heir.sprite() == handle);
        EXPECT_FALSE(animator->switch_to("1"));
        animator.reset();
        scene.update(150ms);
        EXPECT_EQ(shown(heir.sprite()), (Rect{8, 0, 8, 8}));
        scene = Scene();
    }
}

TEST_F(Together, AnAnimatorPlaysOnceItsImageIsWholeAgain) {
    Animator animator = animate();
    paint(8);
    EXPECT_EQ(assets.reload().at(0).unmatched.clips.size(), 2U);
    animator.switch_to("1");
    paint(32);
    assets.reload();
    scene.update(150ms);
    EXPECT_EQ(shown(animator.sprite()), (Rect{8, 8, 8, 8}));
    EXPECT_TRUE(animator.switch_to("0"));
    EXPECT_EQ(shown(animator.sprite()), (Rect{0, 0, 8, 8}));
}

TEST_F(Together, FilesOfOneNameKeepTheirSpritesWhateverTheOrderOfLoading) {
    const auto load_from = [&](const std::string& kind) {
        fs::create_directories(folder / (kind + "/idle"));
        save_png(filled(8, 8), folder / (kind + "/idle/1.png"));
        return assets.load(folder / (kind + "/idle/1.png"));
    };
    const SpriteId hero = scene.spawn({.sheet = load_from("characters")});
    load_from("monsters");
    const std::vector<std::byte> saved = scene.snapshot();
    scene = Scene();
    load_from("monsters");
    EXPECT_EQ(scene.restore_lenient(saved).sheets, std::vector<std::string>{"1"});
    EXPECT_FALSE(scene.contains(hero));
    const SheetId characters = load_from("characters");
    EXPECT_TRUE(scene.restore_lenient(saved).empty());
    EXPECT_EQ(scene.sheet_of(hero), characters);
}

TEST_F(Together, OneImageGivesTwoGridsByVariantAndOtherwiseADiagnostic) {
    std::vector<std::string> told;
    scene = Scene({.on_misuse = [&](std::string_view message) { told.emplace_back(message); }});
    const auto cells = [](int side) {
        return [side](const fs::path& file) { return load(file, {.cell = {side, side}}); };
    };
    const SheetId small = assets.load(image, cells(8));
    EXPECT_EQ(assets.load(image, cells(8)), small);
    EXPECT_EQ(told.size(), 0U);
    EXPECT_EQ(assets.load(image, cells(16)), small);
    EXPECT_NE(told.at(0).find("variant"), std::string::npos);
    const SheetId large = assets.load(image, "large", cells(16));
    paint(64);
    EXPECT_EQ(assets.reload().size(), 2U);
    EXPECT_EQ(std::pair(scene.sheet(small).frame_count(), scene.sheet(large).frame_count()), std::pair(16, 4));
}

TEST_F(Together, ALoaderThatThrowsOnceIsTriedAgain) {
    int reads = 0;
    const SheetId sheet = assets.load(
        image, [&](const fs::path& file) { return ++reads == 2 ? throw std::runtime_error("busy") : load(file); });
    paint(40);
    EXPECT_TRUE(refused([&] { throw assets.reload().at(0).error.value(); }, ErrorCode::io, {"cells.png", "busy"}));
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(scene.sheet(sheet).atlas().frames()[0].size.width, 40);
}

/// Renames, drops or swaps words, or cuts the text short.
std::string damaged(std::string text, Dice& dice) {
    for (int edits = dice.between(1, 3); edits > 0 && !text.empty(); --edits) {
        char& letter = dice.of(text);
        switch (dice.below(4)) {
        case 0: letter = static_cast<char>('a' + dice.below(26)); break;
        case 1: letter = ' '; break;
        case 2: std::swap(letter, dice.of(text)); break;
        default: text.resize(dice.below(text.size()));
        }
    }
    return text;
}

class RandomEdits : public Together {
protected:
    static constexpr std::string_view whole = "a b c d e f\nrest a b\nleft c d c\nup e f\n";

    void populate() {
        describe(whole);
        const SheetId sheet = assets.load(folder / "hero.txt", read_art);
        const ClipId rest = scene.clip(sheet, "rest");
        const ClipId walk = scene.add_directions("walk", {scene.clip(sheet, "left"), scene.clip(sheet, "up")});
        const ClipId own = scene.add_clip(sheet, {.name = "own", .frames = {5, 1, 3}, .fps = 10});
        machine = scene.add_machine({"m",
                                     {{"rest", rest}, {"walk", walk}, {"own", own}},
                                     {{.from = "rest", .to = "walk", .when = {{"speed", Compare::greater, 0}}},
                                      {.to = "own", .trigger = "go"}}});
        sprites = {scene.spawn({.clip = rest}),
                   scene.spawn({.clip = walk}),
                   scene.spawn({.clip = own}),
                   scene.spawn({.machine = machine}),
                   scene.spawn({.machine = machine}),
                   scene.spawn({.sheet = sheet, .frame = 4}),
                   animators.emplace_back(animate()).sprite()};
        scene.face(sprites[1], {-1, 0});
        scene.set_parameter(sprites[4], "speed", 2);
    }

    void edit(Dice& dice) {
        switch (dice.below(7)) {
        case 0: paint(8 * dice.between(1, 5)); break;
        case 1: fs::remove(dice.one_in(2) ? image : folder / "hero.txt"); break;
        case 2: scene.restore(scene.snapshot()); break;
        default: describe(damaged(std::string(whole), dice));
        }
        assets.reload();
        scene.update(dice.below(200) * 1ms);
    }

    /// What each sprite is doing, and all the pictures that it shows within two seconds.
    auto activities() {
        std::vector<std::tuple<ClipId, std::string, std::optional<float>, int, std::set<int>>> all;
        for (const SpriteId sprite : sprites) {
            all.emplace_back(scene.clip_of(sprite), scene.state(sprite), scene.parameter(sprite, "speed"),
                             scene.facing(sprite), std::set<int>());
        }
        for (int step = 0; step < 40; ++step) {
            scene.update(50ms);
            for (std::size_t i = 0; i < sprites.size(); ++i) {
                std::get<4>(all[i]).insert(shown(sprites[i]).x + 1000 * shown(sprites[i]).y);
            }
        }
        return all;
    }

    MachineId machine;
    std::vector<SpriteId> sprites;
    std::list<Animator> animators;
};

TEST_F(RandomEdits, TheGameIsAsBeforeOnceTheFilesAreRightAgain) {
    populate();
    const auto before = activities();
    const std::vector<std::byte> saved = scene.snapshot();
    Dice dice(1);
    for (int round = 0; round < 150; ++round) {
        for (int edits = dice.between(1, 6); edits > 0; --edits) {
            edit(dice);
        }
        describe(whole);
        paint(32);
        assets.reload();
        ASSERT_EQ(activities(), before) << round;

        // Animators come and go, and the first snapshot must outlast them and all the edits.
        animators.push_back(animate());
        if (dice.one_in(2)) {
            const std::vector<std::byte> with_more = scene.snapshot();
            animators.erase(std::next(animators.begin()), animators.end());
            scene.restore(with_more);
            scene.restore(saved);
            ASSERT_EQ(scene.size(), sprites.size()) << round;
        }
    }
    EXPECT_TRUE(scene.spawn({.machine = machine}));
}

} // namespace
} // namespace flipsheet::test
