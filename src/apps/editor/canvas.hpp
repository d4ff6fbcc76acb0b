#pragma once

#include "apps/editor/preview.hpp"

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/math/camera.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace flipsheet::tool {

/// The middle of the viewer: the sprite or the atlas pages, under a camera.
class Canvas {
public:
    Canvas();

    Overlay overlay;
    int onion_skins = 0; ///< On each side of the current frame.
    bool show_pages = false;
    int page = 0;
    std::array<float, 3> backdrop{0.33F, 0.35F, 0.4F};

    /// Frames what is shown, at the next `lay_out`.
    void fit() { cameras_ = {}; }
    [[nodiscard]] float zoom() const;
    /// What the renderer could not draw.
    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

    /// Takes up the rest of the current ImGui window, answers the mouse there, and adds labels.
    void lay_out(Preview& preview);
    /// Draws with GL, under what ImGui will draw.
    void draw(Renderer& renderer, const Preview& preview);

private:
    void label_shapes(const Preview& preview, const Camera& camera) const;
    void outline_frames(Preview& preview, const Camera& camera, bool hovered);
    void draw_sprite(Renderer& renderer, const Preview& preview, const Mat4& matrix);

    Atlas chequer_;
    Vec2 corner_;
    std::array<std::optional<Camera>, 2> cameras_; ///< For the sprite, and for the pages.
    std::vector<std::string> problems_;
};

} // namespace flipsheet::tool
