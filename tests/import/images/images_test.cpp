// What `load` reads even without FLIPSHEET_IMPORT, and the merging of sheets.

#include "import/helpers.hpp"

#include <flipsheet/import/pack.hpp>

namespace flipsheet::test {
namespace {

Sheet from_names(const Names& names) {
    Archive files;
    for (const std::string& name : names) {
        files[name] = png(drawing("A"));
    }
    return load_images({names.begin(), names.end()}, reading(files));
}

TEST(LoadImage, IsOneFrameOrAGrid) {
    const Archive files{{"art/fire.PNG", png(drawing("......./.A.B.C./......."))}};
    const Sheet whole = load("art/fire.PNG", reading(files));
    EXPECT_EQ(whole.name, "fire");
    EXPECT_EQ(frame_names(whole), Names{"fire.PNG"});
    EXPECT_EQ(whole.clip("default").desc().frames, Frames{0});

    const Sheet cut =
        load("art/fire.PNG", reading(files, {.cell = {1, 1}, .margin = 1, .spacing = 1, .frame_duration = 5ms}));
    EXPECT_EQ(cut.info.format, "grid");
    EXPECT_EQ(cut.info.files, std::vector<std::filesystem::path>{"art/fire.PNG"});
    EXPECT_EQ(picture(cut, 0) + picture(cut, 1) + picture(cut, 2), "ABC");
    EXPECT_EQ(cut.clip("default").desc().durations, (Durations{5ms, 5ms, 5ms}));
    EXPECT_TRUE(refused(
        [&] {
            return load("art/fire.PNG", reading(files, {.cell = {8, 1}}));
        },
        ErrorCode::invalid_argument, {"fire.PNG", "no room"}));
}

TEST(LoadImage, WarnsThatAnAnimatedPngIsNotPlayed) {
    const std::string file =
        png({.size = {1, 1}, .rows = little(1, {0, 1, 2, 3, 4}), .chunks = png_chunk("acTL", big32({2, 0}))});
    EXPECT_TRUE(warns(load_as("a.png", file), "animated"));
}

#if !FLIPSHEET_HAS_IMPORTERS
TEST(LoadImage, OtherFormatsNameTheMissingOption) {
    EXPECT_TRUE(refused([] { return fixture("json/hash.json"); }, ErrorCode::unsupported,
                        {"hash.json", "FLIPSHEET_IMPORT=ON"}));
}
#endif

TEST(LooseImages, NumberedNamesBecomeClipsInNaturalOrder) {
    const Sheet sheet = from_names(
        {"walk_10.png", "walk_2.png", "walk_1.png", "walk_left_1.png", "Run (02).PNG", "Run (1).PNG", "logo.png"});
    EXPECT_EQ(clip_names(sheet), (Names{"Run", "walk", "walk_left"}));
    EXPECT_EQ(sheet.clip("walk").desc().frames, (Frames{2, 1, 0}));
    EXPECT_EQ(sheet.clip("Run").desc().frames, (Frames{5, 4}));
    EXPECT_EQ(from_names({"a99999999999999999999991.png", "a9999999999999999999992.png"}).clip("a").desc().frames,
              (Frames{1, 0}));
    EXPECT_EQ(from_names({"2.png", "1.png"}).clip("default").desc().frames, (Frames{1, 0}));
    EXPECT_EQ(from_names({"b.png", "a.png", "b.png"}).clip("default").desc().frames, (Frames{0, 1, 2}));
    EXPECT_EQ(clip_names(from_names({"art/run/1.png", "art/rest/1.png"})), (Names{"rest", "run"}));
}

TEST(LooseImages, AFolderOfAnySizesAndLitterIsOnePage) {
    const Scratch scratch;
    scratch.write("hero/walk10.png", png(drawing("..../.AB.")));
    scratch.write("hero/Walk3", png(drawing("C/D/E")));
    scratch.write("hero/walk2.BMP", bmp(drawing("F")));
    for (const char* litter :
         {".DS_Store", "._walk2.png", "Thumbs.db", "desktop.ini", "walk2.png~", "__MACOSX/._a.png", "notes.txt"}) {
        scratch.write(std::string("hero/") + litter, "litter");
    }
    Frames progress;
    const Sheet sheet = load(scratch / "hero/", {.progress = [&](std::size_t done, std::size_t total) {
                                 progress.push_back(static_cast<int>(total - done));
                             }});
    EXPECT_EQ(sheet.name, "hero");
    EXPECT_EQ(frame_names(sheet), (Names{"walk2.BMP", "Walk3", "walk10.png"}));
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 1) + " " + picture(sheet, 2), "F C/D/E ..../.AB.");
    EXPECT_EQ(sheet.atlas().pages().size(), 1U);
    EXPECT_EQ(sheet.info.warnings, Names{"'notes.txt' was skipped: it is not an image"});
    EXPECT_EQ(sheet.info.files.size(), 4U) << "the folder and its images";
    EXPECT_EQ(progress, (Frames{2, 1, 0}));
}

TEST(LooseImages, AFolderOfFoldersGivesAClipForEach) {
    const Scratch scratch;
    for (const char* name : {"run/1.png", "run/2.png", "jump/1.png"}) {
        scratch.write(name, png(drawing("A")));
    }
    EXPECT_EQ(clip_names(load(scratch.path())), (Names{"jump", "run"}));
    scratch.write("own.png", png(drawing("A")));
    EXPECT_EQ(load(scratch.path()).frame_count(), 1);
    EXPECT_TRUE(warns(load(scratch.path()), "'run/' was skipped"));
}

TEST(LooseImages, NoFrameGoesMissingInSilence) {
    const Scratch scratch;
    EXPECT_TRUE(refused([&] { return load(scratch.path()); }, ErrorCode::io, {"no images"}));
    scratch.write("1.png", png(drawing("A")));
    scratch.write("2.png", "");
    EXPECT_TRUE(refused([&] { return load(scratch.path()); }, ErrorCode::corrupt, {"2.png", "empty"}));
    EXPECT_TRUE(refused([] { return load_images({}); }, ErrorCode::invalid_argument));
}

TEST(LooseImages, OneLargerThanAPageStillLoads) {
    const std::string row(5000, 'A');
    EXPECT_EQ(picture(load_images({"a.png"}, reading({{"a.png", png(drawing(row))}}))), row);
}

TEST(MergingSheets, KeepsEverythingAndSeparatesSharedNames) {
    const Archive files{{"fire.png", png(drawing("AB"))}, {"ice.png", png(drawing("CA"))}};
    const Sheet fire = load("fire.png", reading(files, {.cell = {1, 1}}));
    Sheet ice = load("ice.png", reading(files, {.cell = {1, 1}}));
    ice.add_clip({.name = "melt", .frames = {1, 0}, .durations = {7ms}, .repeat = 2, .markers = {{"drip", 1}}});
    ice.set_box("hit", 1, {0, 0, 1, 1});
    ice.set_socket("tip", 0, {0.5, 0});

    const Sheet merged = pack({fire, ice});
    EXPECT_EQ(frame_names(merged), (Names{"fire/0", "fire/1", "ice/0", "ice/1"}));
    EXPECT_EQ(clip_names(merged), (Names{"fire/default", "ice/default", "melt"}));
    EXPECT_EQ(merged.clip("melt").desc().frames, (Frames{3, 2}));
    EXPECT_EQ(merged.clip("melt").desc().markers, ice.clip("melt").desc().markers);
    EXPECT_EQ(merged.box("hit", 3), (Rect{0, 0, 1, 1}));
    EXPECT_EQ(merged.socket("tip", 2), Vec2(0.5, 0));
    EXPECT_EQ(picture(merged, 2), "C");
    EXPECT_EQ(record(merged, 0).rect, record(merged, 3).rect);
    EXPECT_EQ(merged.info.files.size(), 2U);
    EXPECT_EQ(clip_names(pack({fire, fire})), (Names{"fire/default", "fire/default#2"}));
    EXPECT_TRUE(refused([] { return pack(std::vector<Sheet>{}); }, ErrorCode::invalid_argument));
}

} // namespace
} // namespace flipsheet::test
