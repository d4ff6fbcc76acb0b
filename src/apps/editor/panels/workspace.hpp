#pragma once

#include "apps/editor/gui/painter.hpp"
#include "apps/editor/gui/widgets.hpp"
#include "apps/editor/panels/frame_extents.hpp"
#include "apps/editor/session.hpp"

#include <array>

namespace flipsheet::tool {

enum class Tab { slice, clips, shapes, particles, machines };
/// What the left button does on the sheet.
enum class SheetTool { pick, draw, key_color };
/// A field that is to take the keyboard when it next shows.
enum class Field { none, cell_width, clip_name, marker_name, window_name, shape_name };

/// What the panels share. They only read the document, and leave each change until the frame has been drawn.
struct Workspace {
    Workspace(Session& edited, const GlLoader& loader) : session(edited), painter(loader) {}

    Session& session;
    Painter painter;
    FrameExtents extents{session};

    bool shows_sheet = true; ///< The pages and their frames, rather than the sprite.
    SheetTool sheet_tool = SheetTool::pick;
    Overlay overlay;
    int onion_skins = 0; ///< On each side of the current frame.
    std::array<float, 3> backdrop{0.33F, 0.35F, 0.4F};
    std::array<std::optional<Camera>, 2> cameras; ///< For the sprite, and for the pages. Without one, it fits the art.
    Session::Scope scope = Session::Scope::frame;
    std::optional<Tab> next_tab;
    Field next_field = Field::none;
    std::optional<int> wanted_source; ///< The place in the list of sources for which to ask for a file.
    std::vector<std::function<void()>> pending;

    void later(std::function<void()> action) { pending.push_back(std::move(action)); }
    void edit(std::function<void(Document&)> change) {
        later([this, change = std::move(change)] { session.edit(change); });
    }
    void edit_or_ask(std::string loss, std::function<void(Document&)> change) {
        later([this, loss = std::move(loss), change = std::move(change)] { session.edit_or_ask(loss, change); });
    }
    /// Takes up a tool, or puts it down if it is in use.
    void toggle_tool(SheetTool tool) {
        sheet_tool = sheet_tool == tool && shows_sheet ? SheetTool::pick : tool;
        shows_sheet = true;
    }
    void edit_file(std::string label, std::function<void(formats::SheetFile&)> change) {
        edit([label = std::move(label), change = std::move(change)](Document& document) {
            document.edit(label, change);
        });
    }
    void edit_clip(std::string label, std::function<void(ClipDesc&)> change) {
        later([this, label = std::move(label), change = std::move(change)] {
            session.change_current_clip(label, change);
        });
    }
    /// If the action works, the user can go on by typing a name for what it made.
    void make(bool (Session::*action)(), Field name) {
        later([this, action, name] {
            if ((session.*action)()) {
                focus(Tab::clips, name);
            }
        });
    }
    void focus(Tab tab, Field field) {
        next_tab = tab;
        next_field = field;
    }
    /// Call this just before the field.
    void offer_focus(Field field) {
        if (next_field == field) {
            ImGui::SetKeyboardFocusHere();
            next_field = Field::none;
        }
    }
};

} // namespace flipsheet::tool
