// The real program, used with a pointer and a keyboard. It finds its way by the colours of the art on the screen.

#include "apps/editor/editor_art.hpp"
#include "apps/editor/virtual_desktop.hpp"

namespace flipsheet::test {
namespace {

/// The bounds of a letter's colour in the part of the window where the canvas is; empty if it is not there.
Rect find_on_canvas(const Image& screen, char letter) {
    Point low{screen.width, screen.height};
    Point end;
    const Color wanted = color_of(letter);
    for (int y = 0; y < screen.height * 2 / 3; ++y) {
        for (int x = screen.width / 3; x < screen.width; ++x) {
            if (screen.at(x, y) == wanted) {
                low = {std::min(low.x, x), std::min(low.y, y)};
                end = {std::max(end.x, x + 1), y + 1};
            }
        }
    }
    return {low.x, low.y, end.x - low.x, end.y - low.y};
}

Point middle_of(const Rect& rect) { return {rect.x + rect.width / 2, rect.y + rect.height / 2}; }

TEST(EditorWindow, AGridBecomesACharacter) {
    const Scratch folder;
    const std::filesystem::path art = folder.write("hero.png", png(spaced_cells("ABCD/EFG.", {16, 16})));
    const std::filesystem::path file = folder / "hero.sheet.json";
    VirtualDesktop desktop({TOOL_PATH, "edit", art.string()}, {700, 500});
    const auto saved = [&](const std::function<bool(const Sheet&)>& holds) {
        desktop.press({"Control_L", "s"});
        return eventually([&] { return exists(file) && holds(load(file)); });
    };

    // It opens with the grid that the gaps suggest. Then cells twice as wide are typed in.
    ASSERT_TRUE(saved([](const Sheet& sheet) { return sheet.frame_count() == 8; }));
    desktop.type("g32");
    desktop.press({"Return"});
    desktop.type("f");
    ASSERT_TRUE(saved([](const Sheet& sheet) { return sheet.frame_count() == 4; })) << content_of(file);

    // Three frames are picked, and the clip gets its name.
    Image screen;
    ASSERT_TRUE(eventually([&] { return !find_on_canvas(screen = desktop.screenshot(), 'G').empty(); }));
    for (const char letter : {'E', 'A', 'C'}) {
        const Point cell = middle_of(find_on_canvas(screen, letter));
        desktop.drag(cell, cell);
    }
    desktop.press({"Return"});
    desktop.type("run");
    desktop.press({"Return"});
    ASSERT_TRUE(saved([](const Sheet& sheet) { return sheet.find_clip("run") != nullptr; })) << content_of(file);

    // The sprite is paused on its first frame, whose pivot is between E and F. Each is 12 px of the art high.
    desktop.press({"Home"});
    desktop.type("a");
    ASSERT_TRUE(eventually([&] {
        screen = desktop.screenshot();
        return !find_on_canvas(screen, 'F').empty() && find_on_canvas(screen, 'G').empty() &&
               find_on_canvas(screen, 'A').empty();
    }));
    const Point left = middle_of(find_on_canvas(screen, 'E'));
    const Point right = middle_of(find_on_canvas(screen, 'F'));
    const int zoom = (right.x - left.x + 8) / 16;
    const Point pivot{(left.x + right.x) / 2, left.y};
    const Point feet{pivot.x, pivot.y + 6 * zoom};
    desktop.drag(pivot, feet);
    ASSERT_TRUE(eventually([&] { return desktop.title() == "hero.sheet.json* - flipsheet"; }));
    desktop.drag(feet, {feet.x + 5 * zoom, feet.y});
    ASSERT_TRUE(saved([](const Sheet& sheet) { return record(sheet, 2).pivot == Vec2(21, 14); })) << content_of(file);

    // The second move is undone. Quitting then asks, and the answer is to save.
    desktop.press({"Control_L", "z"});
    desktop.press({"Control_L", "q"});
    desktop.press({"Return"});
    ASSERT_TRUE(eventually([&] { return desktop.exit_status().has_value(); }));
    EXPECT_EQ(desktop.exit_status(), 0);

    const Sheet sheet = load(file);
    EXPECT_EQ(clip_names(sheet), Names{"run"});
    EXPECT_EQ(sheet.clip("run").desc().frames, (Frames{2, 0, 1}));
    EXPECT_EQ(record(sheet, 2).size, (Size{32, 16}));
    EXPECT_EQ(record(sheet, 2).pivot, Vec2(16, 14));
    EXPECT_EQ(record(sheet, 0).pivot, Vec2(16, 8));
}

TEST(EditorWindow, WorkOutlivesANewExportAndAKilledEditor) {
    const Scratch folder;
    const std::filesystem::path art = folder.write("hero.png", png(spaced_cells("ABC/DEF", {16, 16})));
    const std::filesystem::path file = folder / "hero.sheet.json";
    const std::vector<std::string> command{TOOL_PATH, "edit", art.string()};
    const auto has = [](const std::filesystem::path& path, std::string_view text) {
        return eventually([&] { return exists(path) && content_of(path).find(text) != std::string::npos; });
    };

    std::optional<VirtualDesktop> desktop(std::in_place, command, Size{800, 500});
    Image screen;
    desktop->type("f");
    ASSERT_TRUE(eventually([&] {
        screen = desktop->screenshot();
        return !find_on_canvas(screen, 'F').empty() && !find_on_canvas(screen, 'C').empty();
    }));
    for (const char letter : {'F', 'C'}) {
        const Point cell = middle_of(find_on_canvas(screen, letter));
        desktop->drag(cell, cell);
    }
    desktop->press({"Return"});
    desktop->type("run");
    desktop->press({"Return"});
    desktop->press({"Control_L", "s"});
    ASSERT_TRUE(has(file, R"("run", "frames": [5, 2])"));
    // The tips have had the font made again, and the panels still show.
    EXPECT_NE(desktop->screenshot().at(3, 200), (Color{0, 0, 0}));

    // The clip is renamed, and the editor is killed before that is saved.
    desktop->press({"F2"});
    desktop->type("dash");
    desktop->press({"Return"});
    ASSERT_TRUE(has(folder / ".hero.sheet.json.unsaved", "dash"));
    desktop.reset();

    // The art gains a column, with a frame before all the others.
    folder.write("hero.png", png(spaced_cells("GABC/DEF.", {16, 16})));
    EXPECT_EQ(load(file).clip("run").desc().frames, (Frames{6, 3}));
    desktop.emplace(command, Size{800, 500});
    ASSERT_TRUE(eventually([&] { return desktop->title() == "hero.sheet.json* - flipsheet"; }));
    desktop->press({"Control_L", "s"});
    ASSERT_TRUE(has(file, R"("dash", "frames": [6, 3])")) << content_of(file);
    EXPECT_EQ(load(file).info.warnings, Names{});
}

} // namespace
} // namespace flipsheet::test
