#include "apps/editor/document/edits.hpp"
#include "apps/editor/document/sheet_file_text.hpp"
#include "apps/editor/editor_art.hpp"

#include <random>

namespace flipsheet::test {
namespace {

using namespace tool;

class EditsTest : public testing::Test {
protected:
    Scratch folder;
    Document document{{folder.write("hero.png", png(spaced_cells("ABCD/E.F./....")))}, {.cell = {8, 8}}};

    [[nodiscard]] const ClipDesc& clip(std::string_view name = "clip") const {
        return document.sheet().clip(name).desc();
    }
    void change(const std::function<void(ClipDesc&)>& how) { change_clip(document, "Change", "clip", how); }

    void add_annotated_clip() {
        add_clip(document, {0, 1, 2, 6});
        change([](ClipDesc& desc) {
            set_durations(desc, {1, 1}, 40);
            desc.markers = {{"step", 1}, {"hit", 3}};
            desc.windows = {{"open", {2, 3}}};
            desc.loop = {1, 2};
        });
    }
};

TEST_F(EditsTest, EachRowOrColumnBecomesAClipWithoutItsBlankCells) {
    EXPECT_EQ(add_clip_per_row(document), (Names{"row1", "row2"}));
    EXPECT_EQ(clip_names(document.sheet()), (Names{"row1", "row2"}));
    EXPECT_EQ(clip("row2").frames, (Frames{4, 6}));
    document.undo();
    set_grid(document, Grid{.cell = {8, 8}, .order = GridOrder::columns});
    EXPECT_EQ(add_clip_per_row(document).size(), 4U);
    EXPECT_EQ(clip("column3").frames, (Frames{6, 7}));
}

TEST_F(EditsTest, MarkersDurationsAndRangesFollowTheirFrames) {
    add_annotated_clip();
    change([](ClipDesc& desc) { insert_frames(desc, 0, {4}); });
    change([](ClipDesc& desc) { remove_frames(desc, {4, 4}); });
    EXPECT_EQ(clip().frames, (Frames{4, 0, 1, 2}));
    EXPECT_EQ(clip().markers, (std::vector<Marker>{{"step", 2}}));
    EXPECT_EQ(clip().windows, (std::vector<Window>{{"open", {3, 3}}}));
    EXPECT_EQ(clip().loop, (IndexRange{2, 3}));

    change([](ClipDesc& desc) { move_frames(desc, {2, 3}, 0); });
    change([](ClipDesc& desc) { repeat_frames(desc, {0, 0}); });
    EXPECT_EQ(clip().frames, (Frames{1, 1, 2, 4, 0}));
    EXPECT_EQ(clip().durations, (Durations{40ms, 40ms, 100ms, 100ms, 100ms}));
    EXPECT_EQ(clip().markers, (std::vector<Marker>{{"step", 0}}));
    EXPECT_EQ(even_fps(clip()), 0);
    EXPECT_TRUE(refused([&] { change([](ClipDesc& desc) {
                                  remove_frames(desc, {0, 4});
                              }); },
                        ErrorCode::invalid_argument, {"at least one frame"}));
}

TEST_F(EditsTest, TryingGridsLosesNothingUntilOneIsKept) {
    add_annotated_clip();
    set_box(document, "hit", {1, 6}, Rect{0, 0, 2, 2});
    const std::string before = sheet_file_text(document.desc());
    set_grid(document, Grid{.cell = {16, 8}});
    EXPECT_EQ(document.desc().clips[0].frames.value().size(), 4U);
    EXPECT_FALSE(document.misfits().empty());
    set_grid(document, std::nullopt);
    EXPECT_EQ(document.sheet().frame_count(), 1);
    set_grid(document, Grid{.cell = {8, 8}});
    EXPECT_EQ(sheet_file_text(document.desc()), before);
}

TEST_F(EditsTest, UnevenFramesOnAColourAreFoundAndStandOnTheirFeet) {
    const std::string_view rows = "KKKKKKKKKKKKK/KAAKKKKKKKCCK/KAAKBBBBBKCCK/KAAKBBBBBKKKK/KKKKKKKKKKKKK";
    document = Document({folder.write("rip.png", png(drawing(rows)))}, {});
    EXPECT_EQ(document.desc().import.key_colors, std::vector{color_of('K')});
    ASSERT_EQ(document.sheet().frame_count(), 3);
    EXPECT_EQ(record(document.sheet(), 1).rect, (Rect{4, 2, 5, 2}));
    EXPECT_EQ(record(document.sheet(), 1).pivot, Vec2(2.5, 2));

    // A drawn rectangle takes the frame's place, and its socket stays on the same pixel.
    add_clip(document, {2, 1});
    set_socket(document, "hand", {1}, Vec2{1, 1});
    draw_frame(document, {3, 1, 6, 3});
    EXPECT_EQ(picture(document.sheet(), 1), "....../.BBBBB/.BBBBB");
    EXPECT_EQ(document.sheet().socket("hand", 1), Vec2(2, 2));
    remove_drawn_frames(document, {0});
    EXPECT_EQ(clip().frames, (Frames{1, 0}));
    EXPECT_TRUE(document.misfits().empty());
    document.save(document.file());
    EXPECT_TRUE(same_frames(load(document.file()), document.sheet()));
}

TEST_F(EditsTest, LiningUpKeepsTheBodyStillWhileAnArmReachesOut) {
    document = Document({folder.write("arm.png", png(drawing("AB.ABCCCC/AB.AB....")))}, {.find_frames = true});
    set_pivot(document, {0}, {1, 2});
    line_up(document, {0, 1});
    EXPECT_EQ(record(document.sheet(), 1).size, (Size{6, 2}));
    EXPECT_EQ(record(document.sheet(), 1).pivot, Vec2(1, 2));
}

TEST_F(EditsTest, ClipsOfTheSourceAreRenamedMovedAndRemoved) {
    for (const std::string name : {"a", "b", "c"}) {
        folder.write("fox/" + name + ".png", png(spaced_cells("AB")));
    }
    document = Document({folder / "fox"}, {});
    rename_clip(document, "b", "clip");
    change([](ClipDesc& desc) { repeat_frames(desc, {0, 0}); });
    EXPECT_EQ(clip_names(document.sheet()), (Names{"a", "clip", "c"}));
    move_clip(document, "c", -1);
    move_clip(document, "c", -1);
    move_clip(document, "c", -1);
    EXPECT_EQ(duplicate_clip(document, "clip"), "clip2");
    EXPECT_EQ(clip_names(document.sheet()), (Names{"c", "a", "clip", "clip2"}));
    remove_clip(document, "clip");
    EXPECT_EQ(clip_names(document.sheet()), (Names{"c", "a", "clip2"}));
    EXPECT_EQ(clip("clip2").frames, (Frames{2, 2, 3}));
    EXPECT_TRUE(refused([&] { rename_clip(document, "a", "c"); }, ErrorCode::invalid_argument, {"taken"}));
}

TEST_F(EditsTest, EqualShapesShareALine) {
    set_box(document, "body", {0}, Rect{1, 1, 4, 4});
    set_socket(document, "hand", {2}, Vec2{0.5, 3});
    copy_shape(document, {ShapeName::Kind::box, "body"}, 0, {3, 1});
    set_box(document, "body", {1}, Rect{0, 0, 1, 1});
    rename_shape(document, {ShapeName::Kind::socket, "hand"}, "paw");
    set_borders(document, {0}, formats::Borders{1, 2, 3, 4});
    EXPECT_EQ(borders_of(document.sheet(), 0), (formats::Borders{1, 2, 3, 4}));
    EXPECT_NE(sheet_file_text(document.desc()).find(R"("boxes": [
    {"name": "body", "frames": [0, 3], "rect": [1, 1, 4, 4]},
    {"name": "body", "frames": [1], "rect": [0, 0, 1, 1]}
  ],
  "sockets": [
    {"name": "paw", "frames": [2], "at": [0.5, 3]}
  ])"),
              std::string::npos);
}

TEST_F(EditsTest, RandomBoxEditsMatchAPlainMapAndAllUndo) {
    std::mt19937 random(3);
    std::vector<Shapes<Rect>> history(1);
    for (int round = 0; round < 150; ++round) {
        const std::string name = random() % 2 == 0 ? "a" : "b";
        const int width = static_cast<int>(random() % 4);
        const bool is_all = random() % 8 == 0;
        Shapes<Rect> expected = history.back();
        Frames frames;
        for (int frame = 0; frame < 12; ++frame) {
            if (is_all || frame == round % 12 || random() % 5 == 0) {
                frames.push_back(frame);
                expected[name][frame] = {0, 0, width, 1};
            }
        }
        std::erase_if(expected[name], [](const auto& box) { return box.second.width == 0; });
        std::erase_if(expected, [](const auto& named) { return named.second.empty(); });
        const int revision = document.revision();
        set_box(document, name, frames, width > 0 ? std::optional(Rect{0, 0, width, 1}) : std::nullopt);
        ASSERT_EQ(document.sheet().boxes(), expected) << round;
        history.insert(history.end(), document.revision() != revision ? 1 : 0, expected);
    }
    for (history.pop_back(); !history.empty(); history.pop_back()) {
        document.undo();
        ASSERT_EQ(document.sheet().boxes(), history.back());
    }
    EXPECT_FALSE(document.modified());
}

TEST_F(EditsTest, MachinesAndFacingsFollowNewNames) {
    add_clip_per_row(document);
    add_facing_set(document, "row1");
    add_machine(document, "facings");
    add_state(document, 0, "row2");
    add_transition(document, 0, "row2");
    rename_clip(document, "row1", "right");
    rename_clip(document, "row2", "punch");
    rename_facing_set(document, 0, "walk");
    rename_state(document, 0, 1, "attack");
    const auto machine = [&] { return document.sheet().machines().at("machine"); };
    EXPECT_EQ(document.sheet().facing_sets().at("walk").clips, (Names{"right", ""}));
    EXPECT_EQ(machine().states[0].clip, "walk");
    EXPECT_EQ(machine().states[1].clip, "punch");
    EXPECT_EQ(machine().transitions[0].to, "attack");
    EXPECT_TRUE(refused([&] { remove_clip(document, "punch"); }, ErrorCode::invalid_argument, {"used by"}));
    remove_state(document, 0, 1);
    EXPECT_TRUE(machine().transitions.empty());
    EXPECT_EQ(parse_conditions("grounded, speed<2").at(1).compare, Compare::less);
}

} // namespace
} // namespace flipsheet::test
