#include "apps/editor/main_window.hpp"

#include "apps/host/window.hpp"
#include "core/files.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

constexpr float side_width = 370;
constexpr float misfits_width = 290;
constexpr float bar_height = 40;

template <class Content> void pane(const char* name, Vec2 low, Vec2 high, Content content) {
    ImGui::SetNextWindowPos(im(low));
    ImGui::SetNextWindowSize(im(high - low));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    content();
    ImGui::GetWindowDrawList()->PushClipRectFullScreen();
    ImGui::GetWindowDrawList()->AddRect(im(low - Vec2{1, 1}), im(high), sunken);
    ImGui::GetWindowDrawList()->PopClipRect();
    ImGui::End();
}

/// It is in the menu bar, so that no control moves when a warning comes or goes.
void warnings_menu(const std::vector<std::string>& warnings) {
    ImGui::PushStyleColor(ImGuiCol_Text, gold);
    if (!warnings.empty() && ImGui::BeginMenu(concat("Warnings (", warnings.size(), ")###warnings").c_str())) {
        ImGui::PushTextWrapPos(360);
        std::ranges::for_each(warnings, [](const std::string& warning) { ImGui::TextUnformatted(shown(warning)); });
        ImGui::PopTextWrapPos();
        ImGui::EndMenu();
    }
    ImGui::PopStyleColor();
}

} // namespace

std::string MainWindow::title() const {
    const Session& session = workspace_.session;
    return session.is_open() ? concat(path_text(session.document().file().filename()),
                                      session.document().modified() ? "*" : "", " - flipsheet")
                             : "flipsheet";
}

void MainWindow::choose_file(FileDialog::Purpose purpose) {
    const Session& session = workspace_.session;
    file_dialog_.ask(purpose, session.is_open() ? session.document().file() : std::filesystem::path());
}

std::vector<MainWindow::Action> MainWindow::file_actions() {
    Session& session = workspace_.session;
    const bool is_open = session.is_open();
    const auto escape = [this, &session] {
        if (std::exchange(workspace_.sheet_tool, SheetTool::pick) == SheetTool::pick) {
            session.picked.empty() ? session.quit() : session.picked.clear();
        }
    };
    return {
        {"File", "Open...", "Ctrl+O", {GLFW_KEY_O, true}, true, [this] { choose_file(FileDialog::Purpose::open); }},
        {"File", "Save", "Ctrl+S", {GLFW_KEY_S, true}, is_open, [&session] { session.save(); }},
        {"File",
         "Save as...",
         "Ctrl+Shift+S",
         {GLFW_KEY_S, true, true},
         is_open,
         [this] { choose_file(FileDialog::Purpose::save); }},
        {"File",
         "Reload from disk",
         "",
         {},
         is_open && session.document().is_on_disk(),
         [&session] { session.revert(); }},
        {"File", "Quit", "Ctrl+Q", {GLFW_KEY_Q, true}, true, [&session] { session.quit(); }},
        {"", "", "", {GLFW_KEY_ESCAPE}, true, escape},
    };
}

std::vector<MainWindow::Action> MainWindow::document_actions() {
    Workspace& space = workspace_;
    Session& session = space.session;
    const std::string undo = session.document().undo_label();
    const std::string redo = session.document().redo_label();
    const bool has_clip = session.clip() != nullptr;
    const bool has_picked = !session.picked.empty();
    const auto make = [&space](bool (Session::*action)(), Field field) {
        return [&space, action, field] { space.make(action, field); };
    };
    const auto call = [&session](bool (Session::*action)()) { return [&session, action] { (session.*action)(); }; };
    return {
        {"Edit", "Undo " + undo, "Ctrl+Z", {GLFW_KEY_Z, true}, !undo.empty(), [&] { session.edit(&Document::undo); }},
        {"Edit", "Redo " + redo, "Ctrl+Y", {GLFW_KEY_Y, true}, !redo.empty(), [&] { session.edit(&Document::redo); }},
        {"", "", "", {GLFW_KEY_Z, true, true}, true, [&] { session.edit(&Document::redo); }},
        {"Edit",
         "Set the grid",
         "G",
         {GLFW_KEY_G},
         session.document().can_slice(),
         [&] { space.focus(Tab::slice, Field::cell_width); }},
        {"Edit",
         "Draw frames",
         "R",
         {GLFW_KEY_R},
         session.document().can_slice(),
         [&] { space.toggle_tool(SheetTool::draw); }},
        {"Edit", "Key out a colour", "K", {GLFW_KEY_K}, true, [&] { space.toggle_tool(SheetTool::key_color); }},
        {"Edit",
         "Pick all frames",
         "Ctrl+A",
         {GLFW_KEY_A, true},
         space.shows_sheet,
         [&] { session.picked = session.frames_in(Session::Scope::all); }},
        {"Edit",
         "New clip of the picked frames",
         "Enter",
         {GLFW_KEY_ENTER},
         has_picked,
         make(&Session::make_clip, Field::clip_name)},
        {"Edit",
         "Add them to this clip",
         "Shift+Enter",
         {GLFW_KEY_ENTER, false, true},
         has_picked && has_clip,
         call(&Session::insert_picked)},
        {"Edit", "Rename this clip", "F2", {GLFW_KEY_F2}, has_clip, [&] { space.focus(Tab::clips, Field::clip_name); }},
        {"Edit", "New marker", "M", {GLFW_KEY_M}, has_clip, make(&Session::add_marker, Field::marker_name)},
        {"Edit", "New window", "W", {GLFW_KEY_W}, has_clip, make(&Session::add_window, Field::window_name)},
        {"Edit", "Loop the selected frames", "L", {GLFW_KEY_L}, has_clip, call(&Session::toggle_loop)},
        {"Edit",
         "Duplicate the selected frames",
         "Ctrl+D",
         {GLFW_KEY_D, true},
         has_clip,
         call(&Session::repeat_selection)},
        {"Edit", "Remove the selected frames", "Delete", {GLFW_KEY_DELETE}, has_clip, call(&Session::remove_selection)},
        {"View", "Sheet or sprite", "A", {GLFW_KEY_A}, true, [&] { space.shows_sheet = !space.shows_sheet; }},
        {"View", "Fit", "F", {GLFW_KEY_F}, true, [&] { space.cameras = {}; }},
        {"View", "Onion skin", "O", {GLFW_KEY_O}, true, [&] { space.onion_skins = space.onion_skins == 0 ? 1 : 0; }},
        {"View", "Play or pause", "Space", {GLFW_KEY_SPACE}, true, [&] { session.preview().toggle_pause(); }},
        {"View", "Previous frame", "Left", {GLFW_KEY_LEFT}, true, [&] { session.preview().step(-1); }},
        {"View", "Next frame", "Right", {GLFW_KEY_RIGHT}, true, [&] { session.preview().step(1); }},
        {"View", "First frame", "Home", {GLFW_KEY_HOME}, true, [&] { session.select(0, 0); }},
        {"View", "Previous clip", "Up", {GLFW_KEY_UP}, true, [&] { session.select_next_clip(-1); }},
        {"View", "Next clip", "Down", {GLFW_KEY_DOWN}, true, [&] { session.select_next_clip(1); }},
    };
}

void MainWindow::view_menu() {
    Overlay& overlay = workspace_.overlay;
    Preview& preview = workspace_.session.preview();
    ImGui::Separator();
    for (const auto& [name, is_on] : {std::pair{"Bounds", &overlay.bounds},
                                      {"Pivot", &overlay.pivots},
                                      {"Boxes", &overlay.boxes},
                                      {"Sockets", &overlay.sockets},
                                      {"Bones", &overlay.bones},
                                      {"Replay a finished clip", &preview.replay}}) {
        ImGui::Checkbox(name, is_on);
    }
    ImGui::ColorEdit3("Backdrop", workspace_.backdrop.data(), ImGuiColorEditFlags_NoInputs);
    ImGui::SetNextItemWidth(150);
    ImGui::SliderFloat("##speed", &preview.speed, -4, 4, "speed %.1f", ImGuiSliderFlags_AlwaysClamp);
    if (button("1x", "This speed is for looking only, and is not saved.")) {
        preview.speed = 1;
    }
}

void MainWindow::menu_bar(const std::vector<Action>& actions) {
    const Session& session = workspace_.session;
    for (const std::string_view menu : {"File", "Edit", "View"}) {
        if (!ImGui::BeginMenu(menu.data(), menu == "File" || session.is_open())) {
            continue;
        }
        for (const Action& action : actions) {
            if (action.menu == menu && ImGui::MenuItem(action.label.c_str(), action.shortcut, false, action.enabled)) {
                workspace_.later(action.run);
            }
        }
        if (menu == "View") {
            view_menu();
        }
        ImGui::EndMenu();
    }
    if (session.is_open()) {
        const Document& document = session.document();
        ImGui::TextDisabled(" %s%s", shown(path_text(document.file().filename())),
                            document.modified() ? " (changed)" : (document.is_on_disk() ? "" : " (not saved yet)"));
        warnings_menu(document.sheet().info.warnings);
    }
}

/// Plain images start at their grid, and anything else at its clips.
void MainWindow::start_document() {
    const Document& document = workspace_.session.document();
    const bool is_new_grid = document.can_slice() && !document.is_on_disk() && document.source().info.format != "loose";
    workspace_.focus(is_new_grid ? Tab::slice : Tab::clips, Field::none);
    workspace_.shows_sheet = is_new_grid;
    workspace_.sheet_tool = SheetTool::pick;
    workspace_.cameras = {};
    sprite_canvas_ = {};
}

void MainWindow::side_panel() {
    if (!ImGui::BeginTabBar("tabs")) {
        return;
    }
    const std::optional<Tab> wanted = std::exchange(workspace_.next_tab, std::nullopt);
    for (const auto& [tab, name, panel] : {std::tuple{Tab::slice, "Slice", &slice_panel},
                                           {Tab::clips, "Clips", &clips_panel},
                                           {Tab::shapes, "Shapes", &shapes_panel},
                                           {Tab::particles, "Particles", &particles_panel},
                                           {Tab::machines, "Machines", &machines_panel}}) {
        const bool is_shown = ImGui::BeginTabItem(name, nullptr, wanted == tab ? ImGuiTabItemFlags_SetSelected : 0);
        // A tab that the user chooses brings up the view that it works on.
        if (ImGui::IsItemClicked() && (tab == Tab::slice || tab == Tab::shapes)) {
            workspace_.shows_sheet = tab == Tab::slice;
        }
        if (is_shown) {
            ImGui::BeginChild("content");
            panel(workspace_);
            ImGui::EndChild();
            ImGui::EndTabItem();
        }
    }
    ImGui::EndTabBar();
}

/// They lie over the foot of the canvas, so that nothing moves when one appears.
void MainWindow::messages() {
    Session& session = workspace_.session;
    const bool is_stale = session.is_open() && session.document().changed_on_disk() && session.document().modified();
    paragraph(session.error(), red);
    paragraph(workspace_.painter.problem(), red);
    paragraph(session.error().empty() ? session.notice() : "", green);
    if (is_stale) {
        paragraph("Another program has changed this file, and you have changes too.", gold);
        if (button("Reload", "Takes the file as it is on disk. You can undo that.", true, true)) {
            workspace_.edit(&Document::revert);
        }
    }
}

void MainWindow::panels(Vec2 low, Vec2 high) {
    const Vec2 split{side_width, high.y - timeline_height_};
    const Session& session = workspace_.session;
    const bool has_misfits = !session.document().misfits().empty() || !session.document().followed().empty();
    const float right = high.x - (has_misfits ? std::min(misfits_width, (high.x - split.x) / 2) : 0);
    if (const Vec2 size{right, high.y}; std::exchange(canvas_size_, size) != size) {
        workspace_.cameras = {};
    }
    pane("side", low, split, [&] { side_panel(); });
    if (has_misfits) {
        pane("mend", {right, low.y}, {high.x, split.y}, [&] { misfits_panel(workspace_); });
    }
    pane("bar", {split.x, low.y}, {right, low.y + bar_height}, [&] { canvas_bar(workspace_); });
    pane("time", {0, split.y}, high, [&] {
        timeline_.show(workspace_);
        timeline_height_ = ImGui::GetCursorPosY();
    });
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    pane("canvas", {split.x, low.y + bar_height}, {right, split.y}, [&] {
        ImGui::PopStyleVar(); // Tooltips keep their padding.
        if (session.document().has_art()) {
            workspace_.shows_sheet ? sheet_canvas(workspace_) : sprite_canvas_.show(workspace_);
        } else {
            ImGui::SetCursorPos({24, 24});
            paragraph("The art cannot be loaded. The sheet file's clips and shapes are kept, and return with it.");
            workspace_.cameras = {};
        }
    });
    const bool is_stale = session.document().changed_on_disk() && session.document().modified();
    if (is_stale || !session.error().empty() || !session.notice().empty() || !workspace_.painter.problem().empty()) {
        ImGui::SetNextWindowPos(im(split), ImGuiCond_Always, {0, 1});
        ImGui::SetNextWindowSize({right - split.x, 0});
        ImGui::SetNextWindowBgAlpha(0.85F);
        ImGui::Begin("messages", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing |
                         (is_stale ? 0 : ImGuiWindowFlags_NoInputs));
        messages();
        ImGui::End();
    }
}

void MainWindow::show(const std::optional<KeyPress>& key) {
    Session& session = workspace_.session;
    if (std::exchange(openings_, session.openings()) != session.openings()) {
        start_document();
    }
    std::vector<Action> actions = file_actions();
    if (session.is_open()) {
        std::ranges::move(document_actions(), std::back_inserter(actions));
    }
    // A field keeps its keys, and ends with one that is for the File menu, so that what was typed is saved too.
    const bool is_typing = ImGui::GetIO().WantTextInput;
    const bool is_free =
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    std::function<void()> keyed;
    for (const Action& action : actions) {
        if (key == action.key && action.enabled && is_free && (!is_typing || action.menu == std::string_view("File"))) {
            keyed = action.run;
            ImGui::SetWindowFocus(nullptr);
        }
    }

    Vec2 low;
    if (ImGui::BeginMainMenuBar()) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {10, 5});
        menu_bar(actions);
        ImGui::PopStyleVar();
        low.y = ImGui::GetWindowHeight();
        ImGui::EndMainMenuBar();
    }
    const Vec2 high = vec(ImGui::GetIO().DisplaySize);
    if (session.is_open()) {
        panels(low, high);
    } else {
        pane("welcome", low, high, [&] {
            if (welcome_panel()) {
                choose_file(FileDialog::Purpose::open);
            }
            messages();
        });
    }
    if (const std::optional<int> place = std::exchange(workspace_.wanted_source, std::nullopt)) {
        file_dialog_.ask(FileDialog::Purpose::source, session.document().file(), *place);
    }
    file_dialog_.show(workspace_);
    if (!file_dialog_.is_open()) {
        question_dialog(workspace_);
    }
    if (keyed) {
        workspace_.later(keyed);
    }
}

} // namespace flipsheet::tool
