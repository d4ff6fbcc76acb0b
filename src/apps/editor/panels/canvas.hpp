#pragma once

// The middle of the editor: the pages or the sprite, under a camera.

#include "apps/editor/panels/workspace.hpp"

namespace flipsheet::tool {

/// Takes up the rest of the current ImGui window, as its last item, and answers the wheel and the buttons that pan.
class Viewport {
public:
    /// Where there is no `camera` yet, one is made that shows all of `content`.
    Viewport(Workspace& workspace, std::optional<Camera>& camera, const std::function<Bounds()>& content);

    [[nodiscard]] Vec2 to_window(Vec2 world) const { return corner_ + camera_.to_screen(world); }
    [[nodiscard]] Vec2 to_world(Vec2 window) const { return camera_.to_world(window - corner_); }
    [[nodiscard]] float zoom() const { return camera_.zoom; }
    void follow_drag() const;
    /// Draws the backdrop, and then this.
    void paint(Painter::Draw draw) const;

private:
    Workspace& workspace_;
    Vec2 corner_;
    Camera& camera_;
};

/// The pages, one below the other, with their frames to pick from.
void sheet_canvas(Workspace& workspace);

/// The sprite, with its pivot, boxes and sockets to drag.
class SpriteCanvas {
public:
    void show(Workspace& workspace);

    struct Handle {
        ShapeName shape;
        Vec2 point{}; ///< A pivot or a socket, in the frame's pixels.
        Rect box{};   ///< Or a box,
        Point
            side{}; ///< and in x and y, which of its sides moves: -1, 1, or 0 for neither. With two zeros it all does.
    };

private:
    void keep_picture_still(Workspace& workspace);
    void follow_pointer(Workspace& workspace, const Viewport& viewport);

    std::optional<Handle> dragged_; ///< As it was at the start.
    int last_frame_ = -1;
    Vec2 last_pivot_;
};

} // namespace flipsheet::tool
