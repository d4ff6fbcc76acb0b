#pragma once

#include "apps/editor/gui/input_queue.hpp"
#include "apps/editor/panels/canvas.hpp"
#include "apps/editor/panels/dialogs.hpp"
#include "apps/editor/panels/panels.hpp"

namespace flipsheet::tool {

/// Lays out the menus and the panels, and answers the keys.
class MainWindow {
public:
    explicit MainWindow(Workspace& workspace) : workspace_(workspace) {}

    /// Call it within an ImGui frame.
    void show(const std::optional<KeyPress>& key);
    [[nodiscard]] std::string title() const;

private:
    /// Something that a menu, a key or both can do.
    struct Action {
        const char* menu; ///< Empty for none.
        std::string label;
        const char* shortcut;
        KeyPress key;
        bool enabled;
        std::function<void()> run;
    };
    std::vector<Action> file_actions();
    std::vector<Action> document_actions();
    void choose_file(FileDialog::Purpose purpose);
    void view_menu();
    void menu_bar(const std::vector<Action>& actions);
    void start_document();
    void side_panel();
    void messages();
    void panels(Vec2 low, Vec2 high);

    Workspace& workspace_;
    SpriteCanvas sprite_canvas_;
    Timeline timeline_;
    FileDialog file_dialog_;
    int openings_ = 0;
    Vec2 canvas_size_;
    float timeline_height_ = 214; ///< What it needed in the last frame.
};

} // namespace flipsheet::tool
