#include "apps/editor/document/edits.hpp"
#include "apps/editor/document/sheet_file_text.hpp"
#include "apps/editor/editor_art.hpp"
#include "import/sheet_file/pinned_art.hpp"

#include <flipsheet/assets/assets.hpp>

namespace flipsheet::test {
namespace {

namespace fs = std::filesystem;
using tool::Document;

class DocumentTest : public testing::Test {
protected:
    Scratch folder;
    const fs::path art = folder.write("hero.png", png(spaced_cells("ABCD/EF..")));
    const fs::path file = folder / "hero.sheet.json";
    Document document{{art}, {}};
};

TEST_F(DocumentTest, APlainImageStartsWithTheSuggestedGridAndSavesBesideIt) {
    EXPECT_EQ(document.sheet().frame_count(), 8);
    EXPECT_FALSE(document.modified() || document.is_on_disk());
    tool::add_clip(document, {0, 1, 2});
    EXPECT_TRUE(document.modified());
    const std::string pixels = content_of(art);
    document.save(document.file());
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(content_of(file).starts_with(R"({
  "flipsheet": 1,
  "source": "hero.png",
  "grid": {"cell": [8, 8]},
  "clips": [
    {"name": "clip", "frames": [0, 1, 2], "fps": 10}
  ],
  "art": {)"))
        << content_of(file);
    EXPECT_EQ(content_of(art), pixels);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
    EXPECT_EQ(clip_names(Document({art}, {}).sheet()), Names{"clip"});

    const Document other({art}, {.cell = {16, 16}});
    EXPECT_EQ(other.sheet().frame_count(), 2);
    EXPECT_EQ(other.file(), folder / "hero-2.sheet.json");
    EXPECT_EQ(other.loss_by_saving(file), "hero.sheet.json exists already.");
}

TEST_F(DocumentTest, AThirdStripJoinsTheSheetFileOfTwoAndOtherStripsGetTheirOwn) {
    const auto strip = [&](const std::string& name) {
        return folder.write("fox/" + name + ".png", png(spaced_cells("AB")));
    };
    Document two({strip("Idle"), strip("Run")}, {});
    tool::rename_clip(two, "Run", "dash");
    two.save(two.file());
    const std::string saved = content_of(two.file());

    const Document three({strip("Idle"), strip("Run"), strip("Jump")}, {});
    EXPECT_EQ(three.file(), two.file());
    EXPECT_EQ(clip_names(three.sheet()), (Names{"Idle", "dash", "Jump"}));
    EXPECT_TRUE(three.modified());
    Document others({strip("Swim"), strip("Dive")}, {});
    others.save(others.file());
    EXPECT_EQ(others.file().filename(), "fox-2.sheet.json");
    EXPECT_EQ(content_of(two.file()), saved);
}

TEST_F(DocumentTest, EmittersAreWrittenAsTheyWereReadAndFollowRenames) {
    const std::string text = R"({
  "flipsheet": 1,
  "source": "hero.png",
  "grid": {"cell": [8, 8]},
  "clips": [
    {"name": "spark", "frames": [0, 1], "fps": 10}
  ],
  "emitters": [
    {
      "name": "fire",
      "clip": "spark",
      "rate": 12.5,
      "delay_ms": 10,
      "duration_ms": 0,
      "bursts": [{"count": 3}, {"count": 4, "at_ms": 50}],
      "warm": true,
      "area": "circle",
      "extent": [8, 4],
      "offset": [0, -2.5],
      "life_ms": [500, 1500],
      "speed": 20,
      "direction": [-100, -80],
      "angle": 45,
      "spin": [-90, 90],
      "size": [0.3, 1],
      "gravity": [0, 98],
      "drag": 0.7,
      "sizes": [1, 0.1],
      "colors": ["#ff8000", "#10203040"],
      "opacities": [0, 1, 0],
      "fits_clip": true,
      "faces_motion": true,
      "follows": true,
      "additive": true
    }
  ]
}
)";
    Document effects({folder.write("hero.sheet.json", text)}, {});
    EXPECT_EQ(tool::sheet_file_text(effects.desc()), text);
    tool::rename_clip(effects, "spark", "ember");
    EXPECT_EQ(tool::add_emitter(effects, "ember", "fire"), "fire");
    tool::rename_effect(effects, "fire", "torch");
    ASSERT_EQ(effects.sheet().effects().size(), 1U);
    EXPECT_EQ(effects.sheet().effects()[0].emitters.size(), 2U);
    EXPECT_EQ(clip_names(effects.sheet()), (Names{"ember", "torch"}));
    constexpr ErrorCode wrong = ErrorCode::invalid_argument;
    EXPECT_TRUE(refused([&] { tool::remove_clip(effects, "ember"); }, wrong, {"played by particles"}));
    EXPECT_TRUE(refused([&] { return tool::duplicate_clip(effects, "torch"); }, wrong, {"under Particles"}));
    EXPECT_TRUE(refused([&] { return tool::add_clip(effects, {9}); }, wrong, {"only for that effect"}));
}

TEST_F(DocumentTest, ThePinnedFileIsWrittenAsItWasRead) {
    for (const auto& [name, content] : pinned_sheet_files()) {
        folder.write(name, content);
    }
    EXPECT_EQ(tool::sheet_file_text(Document({file}, {}).desc()), content_of(PINNED_SHEET_FILE));
}

TEST_F(DocumentTest, EveryFormatOpensAndSavesAsASource) {
    for (const auto& [name, content] : fixtures()) {
        folder.write(name, content);
    }
    Document atlas({folder / "json/hash.json"}, {.apply_scale = true});
    tool::set_socket(atlas, "hand", {1}, Vec2{1, 2});
    atlas.save(atlas.file());
    const Sheet saved = load(folder / "json/hash.sheet.json");
    EXPECT_TRUE(same_frames(saved, load(folder / "json/hash.json", {.apply_scale = true})));
    EXPECT_EQ(saved.socket("hand", 1), Vec2(1, 2));
    EXPECT_FALSE(atlas.can_slice());
}

TEST_F(DocumentTest, AGestureIsOneStepAndANewEditEndsRedo) {
    document.begin_gesture();
    tool::set_pivot(document, {0}, {1, 1});
    tool::set_pivot(document, {0}, {2, 2});
    document.end_gesture();
    tool::set_pivot(document, {0}, {3, 3});
    document.undo();
    EXPECT_EQ(record(document.sheet(), 0).pivot, Vec2(2, 2));
    document.undo();
    EXPECT_EQ(record(document.sheet(), 0).pivot, Vec2(4, 4));
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(document.undo_label(), "");
    document.redo();
    EXPECT_EQ(document.redo_label(), "Move pivot");
    tool::add_clip(document, {0});
    EXPECT_EQ(document.redo_label(), "");
}

TEST_F(DocumentTest, ARefusedEditChangesNothing) {
    tool::add_clip(document, {0});
    const int revision = document.revision();
    EXPECT_TRUE(refused([&] { tool::rename_clip(document, "clip", ""); }, ErrorCode::corrupt, {"'name' is empty"}));
    EXPECT_TRUE(refused(
        [&] {
            tool::set_grid(document, Grid{.cell = {99, 1}});
        },
        ErrorCode::invalid_argument, {"no room"}));
    EXPECT_EQ(document.revision(), revision);
    EXPECT_EQ(document.undo_label(), "New clip");
}

TEST_F(DocumentTest, SavingElsewhereMovesThePathsAndSparesOtherFiles) {
    tool::add_clip(document, {4});
    const fs::path other = folder.write("game/notes.json", "{}");
    EXPECT_TRUE(refused([&] { document.save(art); }, ErrorCode::io, {"a source of this sheet"}));
    EXPECT_TRUE(refused([&] { document.save(other); }, ErrorCode::io, {"not a sheet file"}));
    EXPECT_TRUE(refused([&] { document.save(folder / "nowhere/x.sheet.json"); }, ErrorCode::io, {"cannot write"}));
    EXPECT_EQ(content_of(other), "{}");
    EXPECT_TRUE(document.modified());

    document.save(folder / "game/x.sheet.json");
    EXPECT_EQ(load(folder / "game/x.sheet.json").clip("clip").desc().frames, Frames{4});
    document.undo();
    EXPECT_EQ(document.desc().sources[0].path, "../hero.png");
}

TEST_F(DocumentTest, AChangeOnDiskIsTakenOnlyIfNothingWouldBeLost) {
    document.save(file);
    EXPECT_FALSE(document.follow_files());
    folder.write("hero.sheet.json", R"({"flipsheet": 1, "source": "hero.png", "grid": {"cell": [16, 8]}} // Mine.)");
    EXPECT_TRUE(document.follow_files());
    EXPECT_EQ(document.sheet().frame_count(), 4);
    EXPECT_EQ(document.loss_by_saving(file), std::nullopt);
    document.save(file);
    EXPECT_TRUE(content_of(file).ends_with("// Mine."));

    tool::add_clip(document, {3});
    EXPECT_EQ(document.loss_by_saving(file), "hero.sheet.json has comments, which will not be kept.");
    folder.write("hero.sheet.json", R"({"flipsheet": 1, "source": "hero.png"})");
    EXPECT_NE(document.loss_by_saving(file).value_or("").find("Another program"), std::string::npos);
    EXPECT_FALSE(document.follow_files());
    EXPECT_TRUE(document.changed_on_disk());
    document.revert();
    EXPECT_EQ(document.sheet().frame_count(), 1);
    document.undo();
    EXPECT_EQ(clip_names(document.sheet()), Names{"clip"});
}

TEST_F(DocumentTest, EditsToStripsSurviveANewExport) {
    Document strips(
        {folder.write("fox/Idle.png", png(spaced_cells("AB"))), folder.write("fox/Run.png", png(spaced_cells("CDE")))},
        {});
    EXPECT_EQ(strips.file(), folder / "fox/fox.sheet.json");
    tool::rename_clip(strips, "Idle", "idle");
    tool::change_clip(strips, "Rate", "idle", [](ClipDesc& clip) { clip.fps = 4; });
    tool::set_socket(strips, "hand", {2}, Vec2{1, 1});
    folder.write("fox/Idle.png", png(spaced_cells("ABFGAB")));
    EXPECT_TRUE(strips.follow_files());
    EXPECT_EQ(clip_names(strips.sheet()), (Names{"idle", "Run"}));
    EXPECT_EQ(strips.sheet().clip("idle").length(), 1500ms);
    EXPECT_EQ(strips.sheet().sockets(), (Shapes<Vec2>{{"hand", {{6, {1, 1}}}}}));

    tool::set_strip_grid(strips, 0, Grid{.cell = {16, 8}});
    EXPECT_EQ(strips.sheet().frame_count(), 6);
}

TEST_F(DocumentTest, ARunningGameShowsWhatIsSaved) {
    tool::add_clip(document, {0, 1});
    document.save(file);
    Scene scene;
    Assets assets(scene);
    const SpriteId hero = scene.spawn({.clip = scene.clip(assets.load(file), "clip")});
    tool::change_clip(document, "Frames", "clip", [](ClipDesc& clip) { tool::insert_frames(clip, 0, {5}); });
    document.save(file);
    ASSERT_EQ(assets.reload().size(), 1U);
    EXPECT_EQ(scene.frame(hero), 5);
}

} // namespace
} // namespace flipsheet::test
