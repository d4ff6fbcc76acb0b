#pragma once

// The viewer's controls. Each fills the current ImGui window.

#include "apps/editor/canvas.hpp"
#include "apps/editor/preview.hpp"

namespace flipsheet::tool {

/// The file, its clips and frames, and its errors and warnings.
void browser_panel(Preview& preview, const Canvas& canvas);
/// One line of switches for what the canvas shows.
void canvas_bar(const Preview& preview, Canvas& canvas);
/// Play, pause, step and speed.
void transport_bar(Preview& preview);
/// The clip's frames, as wide as they are long, with its markers and windows. Dragging scrubs.
void timeline(Preview& preview);

} // namespace flipsheet::tool
