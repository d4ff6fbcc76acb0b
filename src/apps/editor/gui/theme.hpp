#pragma once

#include <imgui.h>

namespace flipsheet::tool::widgets {

// The window is grey, so that the art has the only strong colours. Each of the others has one meaning.
inline constexpr ImU32 bright = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 grey = IM_COL32(150, 155, 166, 255);
inline constexpr ImU32 gold = IM_COL32(240, 196, 100, 255);  ///< The current frame or shape, and warnings.
inline constexpr ImU32 red = IM_COL32(245, 135, 125, 255);   ///< Errors and markers.
inline constexpr ImU32 green = IM_COL32(140, 210, 150, 255); ///< What has worked, and windows.
inline constexpr ImU32 blue = IM_COL32(120, 175, 245, 255);  ///< What is picked.

inline constexpr ImU32 sunken = IM_COL32(29, 30, 34, 255); ///< Behind fields and lists.
inline constexpr ImU32 raised = IM_COL32(58, 61, 68, 255); ///< Behind buttons and cells.
inline constexpr ImU32 chosen_ground = IM_COL32(62, 90, 132, 255);

/// Gives the current context the editor's colours and sizes.
void apply_theme();

} // namespace flipsheet::tool::widgets
