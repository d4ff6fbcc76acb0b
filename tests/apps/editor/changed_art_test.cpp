// What the editor has saved, loaded as a game would after the art was exported again.

#include "apps/editor/document/edits.hpp"
#include "apps/editor/editor_art.hpp"

#include <random>

namespace flipsheet::test {
namespace {

using formats::Misfit;
using tool::Document;

/// The clip "slash" shows C, D and E, with a marker on D. C has a box, and D a pivot.
class ChangedArt : public testing::Test {
protected:
    ChangedArt() {
        Document document({export_art("ABC/DEF")}, {.cell = {8, 8}});
        tool::rename_clip(document, tool::add_clip(document, {2, 3, 4}), "slash");
        tool::change_clip(document, "Mark", "slash", [](ClipDesc& clip) { clip.markers = {{"hit", 1}}; });
        tool::set_box(document, "blade", {2}, blade);
        tool::set_pivot(document, {3}, pivot);
        document.save(file);
    }

    std::filesystem::path export_art(std::string_view rows) {
        return folder.write("hero.png", png(spaced_cells(rows)));
    }
    Sheet load_with(std::string_view rows) {
        export_art(rows);
        return load(file);
    }

    static std::string letters_of(const Sheet& sheet, const Frames& frames) {
        std::string all;
        for (const int frame : frames) {
            all += letters({1, 1, {sheet.atlas().pixel(frame, {4, 4})}});
        }
        return all;
    }
    /// The letters of the clip, and then those of the frames with the box and with the pivot.
    static std::string summary(const Sheet& sheet) {
        Frames with_box;
        Frames with_pivot;
        for (int frame = 0; frame < sheet.frame_count(); ++frame) {
            with_box.insert(with_box.end(), sheet.box("blade", frame) == blade ? 1 : 0, frame);
            with_pivot.insert(with_pivot.end(), record(sheet, frame).pivot == pivot ? 1 : 0, frame);
        }
        return letters_of(sheet, sheet.clip("slash").desc().frames) + " " + letters_of(sheet, with_box) + " " +
               letters_of(sheet, with_pivot);
    }

    static constexpr Rect blade{1, 2, 3, 4};
    static constexpr Vec2 pivot{1, 7};
    Scratch folder;
    const std::filesystem::path file = folder / "hero.sheet.json";
};

TEST_F(ChangedArt, AllFollowsAnInsertionARemovalANewOrderAndAWiderGridAndSaysSo) {
    for (const std::string_view rows : {"AGB/CDE/F..", "BCD/EF.", "FED/CBA", "ABCG/DEFH", "ABC./DEF."}) {
        const Sheet sheet = load_with(rows);
        EXPECT_EQ(summary(sheet), "CDE C D") << rows;
        EXPECT_TRUE(warns(sheet, "clip 'slash' has followed its frames")) << rows;
        EXPECT_FALSE(warns(sheet, "in doubt")) << rows;
    }
    EXPECT_TRUE(warns(load_with("AGB/CDE/F.."), "box 'blade' has followed its frames in the changed art: 2 is now 3"));
}

TEST_F(ChangedArt, ARepaintMovesNothingAndSaysNothing) {
    for (const auto& [rows, expected] :
         {std::pair{"ABC/DEF", "CDE C D"}, {"ABG/DEF", "GDE G D"}, {"GHI/JKL", "IJK I J"}}) {
        const Sheet sheet = load_with(rows);
        EXPECT_EQ(summary(sheet), expected);
        EXPECT_EQ(sheet.info.warnings, Names{}) << rows;
    }
    EXPECT_EQ(summary(load_with("HAB/GDE/F..")), "GDE G D");
}

TEST_F(ChangedArt, ARepaintBesideAnInsertionIsInDoubtUntilTheUserDecides) {
    const Sheet sheet = load_with("ABG/HDE/F..");
    EXPECT_TRUE(warns(sheet, "clip 'slash' has frames that are in doubt"));
    EXPECT_TRUE(warns(sheet, "box 'blade' has frames that are in doubt"));

    Document document({file}, {});
    document.save(file);
    EXPECT_TRUE(warns(load(file), "in doubt"));
    ASSERT_EQ(document.misfits().size(), 2U);
    tool::replace_frames(document, Misfit(document.misfits()[0]), {3});
    EXPECT_EQ(summary(document.sheet()), "HDE H D");
    EXPECT_TRUE(document.misfits().empty());
    document.undo();
    tool::accept_frames(document, Misfit(document.misfits()[1]));
    document.save(file);
    EXPECT_EQ(summary(load(file)), "GDE G D");
    EXPECT_EQ(load(file).info.warnings, Names{});
}

TEST_F(ChangedArt, ALostFrameIsNamedKeptThroughASaveAndFoundWhenItReturns) {
    const Sheet without = load_with("ABD/EF.");
    EXPECT_EQ(summary(without), "DE  D");
    EXPECT_EQ(without.clip("slash").desc().markers, (std::vector<Marker>{{"hit", 0}}));
    EXPECT_TRUE(warns(without, "clip 'slash' is without frames that the art no longer has: '2 (lost)'"));

    Document({file}, {}).save(file);
    const Sheet again = load_with("ABD/EFC");
    EXPECT_EQ(summary(again), "CDE C D");
    EXPECT_EQ(again.clip("slash").desc().markers, (std::vector<Marker>{{"hit", 1}}));
}

TEST_F(ChangedArt, TheEditorOpensAFileWhoseArtHasShrunkAndMendsIt) {
    export_art("AB");
    EXPECT_TRUE(refused([&] { return load(file); }, ErrorCode::unknown_name, {"no longer has any frame of clip"}));
    Document document({file}, {});
    ASSERT_EQ(document.misfits().size(), 3U);
    const auto of_clip = std::ranges::find(document.misfits(), formats::EntryList::clips, &Misfit::list);
    EXPECT_TRUE(
        refused([&] { tool::replace_frames(document, *of_clip, {0}); }, ErrorCode::invalid_argument, {"pick 3"}));
    tool::replace_frames(document, Misfit(*of_clip), {1, 0, 1});
    EXPECT_EQ(summary(document.sheet()), "BAB B A");
    EXPECT_TRUE(document.misfits().empty());

    document.undo();
    tool::leave_out_frames(document, Misfit(document.misfits()[0]));
    EXPECT_EQ(document.desc().clips[0].frames.value().size(), 2U);
    EXPECT_TRUE(document.desc().pivots.empty());
}

TEST_F(ChangedArt, TheEditorOpensAFileWhoseArtHasGoneAndTakesAnother) {
    std::filesystem::remove(folder / "hero.png");
    Document document({file}, {});
    ASSERT_EQ(document.misfits().size(), 1U);
    EXPECT_EQ(document.misfits()[0].kind, Misfit::Kind::source);
    tool::set_source(document, 0, folder.write("art/knight.png", png(spaced_cells("EDCA"))));
    EXPECT_EQ(summary(document.sheet()), "CDE C D");
    EXPECT_EQ(document.desc().sources[0].path, "art/knight.png");
}

TEST_F(ChangedArt, FewerColumnsDropNothingEvenAfterASave) {
    Document document({file}, {});
    tool::set_grid(document, Grid{.cell = {8, 8}, .columns = 2, .rows = 2});
    EXPECT_EQ(summary(document.sheet()), "DE  D");
    EXPECT_EQ(document.misfits().size(), 2U);
    document.save(file);

    Document later({file}, {});
    tool::set_grid(later, Grid{.cell = {8, 8}});
    EXPECT_EQ(summary(later.sheet()), "CDE C D");
}

TEST_F(ChangedArt, AnEntryThatNoLongerFitsIsKeptUntilItIsDeleted) {
    folder.write("hero.sheet.json", R"({"flipsheet": 1, "source": "hero.png", "grid": {"cell": [8, 8]},
        "clips": [{"name": "gone", "fps": 5}, {"name": "idle", "frames": [0]}]})");
    Document document({file}, {});
    tool::add_clip(document, {1});
    document.save(file);
    EXPECT_NE(content_of(file).find("gone"), std::string::npos);
    ASSERT_EQ(document.misfits().size(), 1U);
    tool::remove_entry(document, Misfit(document.misfits()[0]));
    document.save(file);
    EXPECT_EQ(clip_names(load(file)), (Names{"idle", "clip"}));
}

TEST_F(ChangedArt, MarkersAndTimesInAClipOfTheSourceFollowItsFrames) {
    const std::filesystem::path strip = folder.write("fox/Run.png", png(spaced_cells("ABC")));
    Document document({strip}, {.cell = {8, 8}, .strips = true});
    tool::change_clip(document, "Mark", "Run", [](ClipDesc& clip) {
        clip.markers = {{"step", 1}};
        tool::set_durations(clip, {2, 2}, 40);
    });
    document.save(document.file());
    folder.write("fox/Run.png", png(spaced_cells("GABC")));
    const Sheet sheet = load(document.file());
    EXPECT_EQ(sheet.clip("Run").desc().markers, (std::vector<Marker>{{"step", 2}}));
    EXPECT_EQ(sheet.clip("Run").desc().durations, (Durations{100ms, 100ms, 100ms, 40ms}));
    EXPECT_TRUE(warns(sheet, "the markers, windows and times of clip 'Run' have followed"));
}

TEST_F(ChangedArt, AnyOrderOfTheSamePicturesAmongNewOnesIsFollowed) {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        std::string cells = "CDE" + std::string("ABFGH...I").substr(0, 3 * (1 + random() % 3));
        std::ranges::shuffle(cells, random);
        const Sheet sheet = load_with(cells);
        ASSERT_EQ(summary(sheet), "CDE C D") << cells;
        ASSERT_FALSE(warns(sheet, "in doubt")) << cells;
    }
}

} // namespace
} // namespace flipsheet::test
