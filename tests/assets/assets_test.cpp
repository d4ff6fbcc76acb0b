#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "support/art.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

#include <flipsheet/assets/assets.hpp>
#include <flipsheet/import/load.hpp>

#include <gtest/gtest.h>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

constexpr Color old_paint{255, 0, 0};
constexpr Color new_paint{0, 0, 255};

/// The art is a text file that names a row of 8x8 cells and then its clips, each of which plays all the cells.
class AssetsTest : public testing::Test {
protected:
    AssetsTest() {
        paint("hero.png", old_paint);
        describe("hero.png walk jump");
    }

    /// Files may be written faster than their clock ticks, so each version is dated a second after the last.
    void touch(const fs::path& written) { fs::last_write_time(written, now += 1s); }
    void describe(std::string_view text) { touch(folder.write("hero.txt", text)); }
    void paint(std::string_view name, Color color, int cells = 4) {
        save_png(filled(8 * cells, 8, color), folder / name);
        touch(folder / name);
    }

    SheetId load_hero(const fs::path& from) {
        return assets.load(from, [this](const fs::path& path) {
            ++reads;
            std::istringstream words(content_of(path));
            std::string word;
            words >> word;
            const fs::path image = path.parent_path() / word;
            Sheet sheet = grid(load_image(image), {.cell = {8, 8}});
            sheet.info.files = {image};
            while (words >> word) {
                sheet.add_clip({.name = word, .frames = sheet.clip("default").desc().frames, .durations = {100ms}});
            }
            return sheet;
        });
    }
    SpriteId spawn(std::string_view clip) { return scene.spawn({.clip = scene.clip(load_hero(file), clip)}); }
    Color color_of(SpriteId sprite) const {
        return scene.sheet(scene.sheet_of(sprite)).atlas().pixel(scene.frame(sprite), {0, 0});
    }

    Scratch folder;
    fs::path file = folder / "hero.txt";
    fs::file_time_type now = fs::file_time_type::clock::now();
    int reads = 0;
    Scene scene{SceneOptions{.on_misuse = nullptr}}; // With a listener, a loader that is passed over is run too.
    Assets assets{scene};
};

TEST_F(AssetsTest, ARepaintedNormalMapIsReloaded) {
    paint("hero_n.png", old_paint);
    const SheetId sheet =
        assets.load(folder / "hero.png", [](const fs::path& path) { return load(path, {.normal_suffix = "_n"}); });
    paint("hero_n.png", new_paint);
    assets.reload();
    EXPECT_EQ(scene.sheet(sheet).atlas().normals().value().pixel(0, {}), new_paint);
}

TEST_F(AssetsTest, AFileIsReadOnceHoweverItIsSpelt) {
    fs::create_directory(folder / "other");
    const SheetId sheet = load_hero(file);
    EXPECT_EQ(load_hero(folder / "other/../hero.txt"), sheet);
    EXPECT_EQ(load_hero(fs::proximate(file)), sheet); // Relative, unless it is on another drive.
    EXPECT_EQ(assets.load(file), sheet);
    EXPECT_EQ(reads, 1);
    EXPECT_EQ(scene.sheet(sheet).name, "hero");
    EXPECT_NE(assets.load(folder / "hero.png"), sheet);
}

TEST_F(AssetsTest, AFileIsUploadedOnceEvenForTwoScenes) {
    const host::Context context;
    const host::Target target({.size = {8, 8}});
    Renderer renderer(host::Context::loader());
    constexpr std::size_t texture_bytes = std::size_t{256} * 256 * 4;
    save_png(filled(256, 256), folder / "large.png");

    const auto draw_another = [&] {
        scene.spawn({.sheet = assets.load(folder / "large.png")});
        return renderer.draw(scene.sprites(), glm::mat4(1));
    };
    EXPECT_GE(draw_another().bytes_uploaded, texture_bytes);
    const DrawStats second = draw_another();
    EXPECT_EQ(second.sprites, 2U);
    EXPECT_EQ(second.draw_calls, 1);
    EXPECT_LT(second.bytes_uploaded, texture_bytes);

    Scene menu;
    menu.spawn({.sheet = menu.add_sheet(scene.sheet(assets.load(folder / "large.png")))});
    const DrawStats elsewhere = renderer.draw(menu.sprites(), glm::mat4(1));
    EXPECT_EQ(elsewhere.sprites, 1U);
    EXPECT_LT(elsewhere.bytes_uploaded, texture_bytes);
}

TEST_F(AssetsTest, ARemovedSheetIsNotWatchedAndCanBeLoadedAgain) {
    scene.remove_sheet(load_hero(file));
    paint("hero.png", new_paint);
    EXPECT_TRUE(assets.reload().empty());
    scene.remove_sheet(load_hero(file));
    EXPECT_EQ(color_of(spawn("walk")), new_paint);
    EXPECT_EQ(reads, 3);
}

TEST_F(AssetsTest, AFailedLoadIsNotRemembered) {
    EXPECT_TRUE(refused([&] { return assets.load(folder / "late.png"); }, ErrorCode::io, {"late.png"}));
    paint("late.png", new_paint);
    EXPECT_TRUE(assets.reload().empty());
    EXPECT_EQ(color_of(scene.spawn({.sheet = assets.load(folder / "late.png")})), new_paint);
}

TEST_F(AssetsTest, NothingIsReadWhileNothingChanges) {
    load_hero(file);
    EXPECT_TRUE(assets.reload().empty());
    EXPECT_EQ(reads, 1);
}

TEST_F(AssetsTest, ANewImageKeepsHandlesClipsAndPhase) {
    const SpriteId sprite = spawn("jump");
    const ClipId jump = scene.clip_of(sprite);
    scene.update(250ms);
    paint("hero.png", new_paint, 8);

    const std::vector<Reload> reloads = assets.reload();
    ASSERT_EQ(reloads.size(), 1U);
    EXPECT_EQ(reloads[0].sheet, load_hero(file));
    EXPECT_EQ(reloads[0].file, file);
    EXPECT_FALSE(reloads[0].error);
    EXPECT_TRUE(reloads[0].unmatched.empty());
    EXPECT_EQ(scene.clip_of(sprite), jump);
    EXPECT_EQ(scene.frame(sprite), 5); // Five eighths of the way, as it was.
    EXPECT_EQ(color_of(sprite), new_paint);
    EXPECT_TRUE(assets.reload().empty());
}

TEST_F(AssetsTest, AClipThatHasGoneIsReported) {
    const SpriteId sprite = spawn("jump");
    describe("hero.png walk");
    const std::vector<Reload> reloads = assets.reload();
    ASSERT_EQ(reloads.size(), 1U);
    EXPECT_EQ(reloads[0].unmatched.clips, std::vector<std::string>{"jump"});
    EXPECT_TRUE(scene.contains(sprite));
    EXPECT_FALSE(scene.clip_of(sprite));
}

TEST_F(AssetsTest, AHalfWrittenFileGivesItsErrorOnceAndTheOldArtPlaysOn) {
    const SpriteId sprite = spawn("walk");
    const std::string whole = content_of(folder / "hero.png");
    touch(folder.write("hero.png", whole.substr(0, whole.size() / 2)));

    const std::vector<Reload> reloads = assets.reload();
    ASSERT_EQ(reloads.size(), 1U);
    EXPECT_TRUE(refused([&] { throw reloads[0].error.value(); }, ErrorCode::corrupt, {"hero.png"}));
    EXPECT_TRUE(assets.reload().empty());
    scene.update(150ms);
    EXPECT_EQ(scene.frame(sprite), 1);
    EXPECT_EQ(color_of(sprite), old_paint);

    paint("hero.png", new_paint);
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(color_of(sprite), new_paint);
}

TEST_F(AssetsTest, AFileThatIsDeletedAndWrittenAgainComesBack) {
    const SpriteId sprite = spawn("walk");
    fs::remove(folder / "hero.png");
    EXPECT_TRUE(assets.reload().at(0).error);
    paint("hero.png", new_paint);
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(color_of(sprite), new_paint);
}

TEST_F(AssetsTest, AnImageThatOnlyTheNewVersionNamesIsWaitedForAndThenWatched) {
    const SpriteId sprite = spawn("walk");
    describe("next.png walk jump");
    EXPECT_TRUE(assets.reload().at(0).error);
    paint("next.png", new_paint);
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(color_of(sprite), new_paint);

    paint("hero.png", white);
    EXPECT_TRUE(assets.reload().empty());
    paint("next.png", white);
    EXPECT_EQ(assets.reload().size(), 1U);
    EXPECT_EQ(color_of(sprite), white);
}

TEST_F(AssetsTest, AWriteDuringTheReadingIsNotMissed) {
    const SheetId sheet = assets.load(folder / "hero.png", [&](const fs::path& path) {
        Sheet before = load(path);
        if (++reads == 1) {
            paint("hero.png", new_paint);
        }
        return before;
    });
    EXPECT_EQ(assets.reload().size(), 1U);
    EXPECT_EQ(scene.sheet(sheet).atlas().pixel(0, {0, 0}), new_paint);
}

TEST_F(AssetsTest, AChangeOfWorkingDirectoryLosesNoFile) {
    const fs::path before = fs::current_path();
    fs::current_path(folder.path());
    const SheetId sheet = load_hero("hero.txt");
    fs::current_path(before);
    EXPECT_TRUE(assets.reload().empty());
    paint("hero.png", new_paint);
    EXPECT_FALSE(assets.reload().at(0).error);
    EXPECT_EQ(scene.sheet(sheet).atlas().pixel(0, {0, 0}), new_paint);
}

} // namespace
} // namespace flipsheet::test
