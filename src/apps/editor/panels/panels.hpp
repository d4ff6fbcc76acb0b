#pragma once

// The editor's controls. Each fills the current ImGui window, and needs an open document.

#include "apps/editor/panels/workspace.hpp"

namespace flipsheet::tool {

/// The art's files, how they are cut into frames, the filter and the palette.
void slice_panel(Workspace& workspace);
/// The lists of clips and frames, and the current clip's name, markers and windows.
void clips_panel(Workspace& workspace);
/// The current frame's pivot, boxes, sockets and borders.
void shapes_panel(Workspace& workspace);
/// The emitters of the effect that is playing.
void particles_panel(Workspace& workspace);
/// Trying and editing machines, and sets of facings.
void machines_panel(Workspace& workspace);

/// What has followed changed art and what no longer fits it, with ways to mend that.
void misfits_panel(Workspace& workspace);
/// The first screen, which needs no document. Returns whether the user asks to open a file.
bool welcome_panel();

/// The switch between the sheet and the sprite, and what can be done with each.
void canvas_bar(Workspace& workspace);

/// Playing, the clip's timing, and its frames with their markers and windows.
class Timeline {
public:
    void show(Workspace& workspace);

private:
    enum class Drag { none, scrub, move, stretch };

    void answer_pointer(Workspace& workspace, const std::vector<float>& edges, Bounds cells);
    void press(Session& session, int index, Drag drag);
    void move_to(Workspace& workspace, int index, const std::vector<float>& edges, Bounds cells) const;

    Drag drag_ = Drag::none;
    int pressed_index_ = 0;
    double start_ms_ = 0;
    double ms_per_pixel_ = 0;
};

} // namespace flipsheet::tool
