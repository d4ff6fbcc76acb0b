#include "apps/editor/editor_art.hpp"
#include "apps/editor/session.hpp"

namespace flipsheet::test {
namespace {

class SessionTest : public testing::Test {
protected:
    using Answer = tool::Session::Answer;

    SessionTest() {
        session.open({folder.write("hero.png", png(spaced_cells("ABCD/EF..")))});
        session.picked = {3, 0, 1, 2};
        session.make_clip();
    }

    Scratch folder;
    const std::filesystem::path file = folder / "hero.sheet.json";
    tool::Session session;
};

TEST_F(SessionTest, ItAsksBeforeDroppingUnsavedWork) {
    session.quit();
    ASSERT_TRUE(session.question());
    session.answer(Answer::cancel);
    session.open({folder.write("other.png", png(drawing("A")))});
    session.answer(Answer::no);
    EXPECT_EQ(session.sheet().frame_count(), 1);
    EXPECT_FALSE(session.has_quit() || exists(file));

    session.add_shape(tool::ShapeName::Kind::box, tool::Session::Scope::frame);
    session.quit();
    session.answer(Answer::yes);
    EXPECT_TRUE(session.has_quit());
    EXPECT_EQ(load(folder / "other.sheet.json").box("box", 0), (Rect{0, 0, 1, 1}));
}

TEST_F(SessionTest, ItStaysIfTheSaveIsDeclinedOrFails) {
    folder.write("hero.sheet.json", "Not mine.");
    session.quit();
    session.answer(Answer::yes);
    EXPECT_EQ(session.question().value().text, "hero.sheet.json exists already. Overwrite it?");
    session.answer(Answer::cancel);
    session.quit();
    session.answer(Answer::yes);
    session.answer(Answer::yes);
    EXPECT_NE(session.error().find("not a sheet file"), std::string::npos);
    EXPECT_EQ(content_of(file), "Not mine.");

    session.save_as(folder / "second");
    EXPECT_EQ(clip_names(load(folder / "second.sheet.json")), Names{"clip"});
    EXPECT_FALSE(session.has_quit());
}

TEST_F(SessionTest, TheSelectionFollowsItsFrames) {
    session.select(2, 1);
    EXPECT_EQ(session.frames_in(tool::Session::Scope::selection), (Frames{0, 1}));
    session.move_selection(2);
    session.add_window();
    session.toggle_loop();
    EXPECT_EQ(session.clip()->frames, (Frames{3, 2, 0, 1}));
    EXPECT_EQ(session.clip()->loop, (IndexRange{2, 3}));
    session.toggle_picked(5);
    session.insert_picked();
    session.add_marker();
    session.rename_current_clip("run");
    EXPECT_EQ(session.clip()->markers, (std::vector<Marker>{{"marker", 4}}));
    EXPECT_EQ(session.clip()->windows, (std::vector<Window>{{"window", {2, 3}}}));
    session.select(1, 4);
    session.remove_selection();
    EXPECT_EQ(session.question().value().text, "This also deletes the marker 'marker', the window 'window'.");
    session.answer(Answer::cancel);
    EXPECT_EQ(session.clip()->frames.size(), 5U);
    session.remove_selection();
    session.answer(Answer::yes);
    EXPECT_EQ(session.clip()->frames, Frames{3});
    EXPECT_FALSE(session.remove_selection());
    session.remove_current_clip();
    EXPECT_EQ(session.clip()->name, "default");
}

TEST_F(SessionTest, ItFollowsTheFileThroughABrokenSave) {
    session.save();
    folder.write("hero.sheet.json", "{\"broken");
    session.update(250ms);
    EXPECT_NE(session.error().find("bad JSON"), std::string::npos);
    EXPECT_EQ(session.preview().frame(), 1);

    folder.write("hero.sheet.json",
                 R"({"flipsheet": 1, "source": "hero.png", "clips": [{"name": "run", "frames": [0]}]})");
    session.update(250ms);
    EXPECT_EQ(session.error(), "");
    EXPECT_NE(session.notice().find("\"clip\" has gone"), std::string::npos);
    EXPECT_EQ(session.clip()->name, "run");
}

TEST_F(SessionTest, WorkThatWasNeverSavedIsThereAfterACrashUntilItIsDropped) {
    session.update(250ms);
    tool::Session next;
    next.open({folder / "hero.png"});
    EXPECT_EQ(next.sheet().clip("clip").desc().frames, (Frames{3, 0, 1, 2}));
    EXPECT_NE(next.notice().find("recovered"), std::string::npos);
    next.quit();
    next.answer(Answer::no);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(SessionTest, RecoveredWorkCanBeUndoneAndLeavesNoCopyOnceSaved) {
    session.save();
    session.rename_current_clip("run");
    session.update(250ms);
    tool::Session next;
    next.open({file});
    EXPECT_EQ(clip_names(next.sheet()), Names{"run"});
    EXPECT_EQ(clip_names(load(file)), Names{"clip"});
    next.edit(&tool::Document::undo);
    EXPECT_FALSE(next.document().modified());
    next.edit(&tool::Document::redo);
    next.save();
    EXPECT_EQ(clip_names(load(file)), Names{"run"});
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(SessionTest, ReloadingAsksBeforeItReplacesChanges) {
    session.save();
    session.rename_current_clip("run");
    session.revert();
    EXPECT_EQ(clip_names(session.sheet()), Names{"run"});
    session.answer(Answer::yes);
    EXPECT_EQ(clip_names(session.sheet()), Names{"clip"});
}

TEST_F(SessionTest, AFileThatCannotBeOpenedLeavesTheOldOne) {
    session.save();
    session.open({folder / "missing.json"});
    EXPECT_NE(session.error().find("missing.json"), std::string::npos);
    EXPECT_EQ(session.document().file(), file);
    session.update(250ms);
    EXPECT_EQ(session.preview().frame(), 1);
}

} // namespace
} // namespace flipsheet::test
