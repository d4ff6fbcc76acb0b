#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

void picking_buttons(Workspace& workspace) {
    Session& session = workspace.session;
    const bool has_picked = !session.picked.empty();
    if (workspace.sheet_tool != SheetTool::pick) {
        if (toggle("Done", "Goes back to picking frames (Escape).", true)) {
            workspace.sheet_tool = SheetTool::pick;
        }
        ImGui::SameLine();
        ImGui::TextDisabled(workspace.sheet_tool == SheetTool::draw ? " Drag a rectangle round a picture"
                                                                    : " Click the background colour");
        return;
    }
    if (!has_picked && session.document().source().info.format == "grid" &&
        button("Clip per row",
               "Makes a clip of each row, without its blank cells; or of each column, if the grid runs down them.")) {
        workspace.make(&Session::make_clip_per_row, Field::clip_name);
    }
    if (!has_picked) {
        ImGui::SameLine();
        ImGui::TextDisabled(" Click frames in order, or drag across them");
        return;
    }
    if (button(concat("New clip (", session.picked.size(), ")###new"),
               "Makes a clip of the picked frames, in the order of picking (Enter).")) {
        workspace.make(&Session::make_clip, Field::clip_name);
    }
    if (button("Add to clip", "Puts them after the current frame (Shift+Enter).", session.clip() != nullptr)) {
        workspace.later([&session] { session.insert_picked(); });
    }
    if (button("Clear", "Puts them all back (Escape).")) {
        session.picked.clear();
    }
}

void sprite_controls(Workspace& workspace) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(130);
    ImGui::SliderInt("##onion", &workspace.onion_skins, 0, 3, "onion skins: %d", ImGuiSliderFlags_AlwaysClamp);
    hint("Shows earlier frames in red, and later ones in blue (O).");
    ImGui::SameLine();
    ImGui::TextDisabled(" %.0f%%", 100 * workspace.cameras[0].value_or(Camera{}).zoom);
}

} // namespace

void canvas_bar(Workspace& workspace) {
    for (const bool sheet : {true, false}) {
        if (toggle(sheet ? "Sheet" : "Sprite",
                   sheet ? "The whole image, to pick frames from (A)."
                         : "The current frame, with its pivot, boxes and sockets (A).",
                   workspace.shows_sheet == sheet, sheet)) {
            workspace.shows_sheet = sheet;
        }
    }
    ImGui::SameLine(0, 18);
    if (button("Fit", "Fits the art to the window (F). The wheel zooms, and the right button pans.", true, true)) {
        workspace.cameras = {};
    }
    workspace.shows_sheet ? picking_buttons(workspace) : sprite_controls(workspace);
}

} // namespace flipsheet::tool
