#pragma once

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/math/camera.hpp>

#include <deque>
#include <functional>

struct ImDrawCmd;
struct ImDrawList;

namespace flipsheet::tool {

/// Draws with the library's renderer among ImGui's widgets: over what the current window has so far, and clipped as
/// that is.
class Painter {
public:
    using Draw = std::function<DrawStats(Renderer& renderer, const Mat4& matrix)>;

    explicit Painter(const GlLoader& loader) : renderer_(loader) {}

    /// Forgets what the last frame drew.
    void start_frame();
    /// `draw` runs when ImGui renders, with the matrix of `camera`, whose viewport has its top left at `corner`.
    void add(Vec2 corner, const Camera& camera, Draw draw);
    struct Thumbnail {
        int frame;
        Bounds area;   ///< Of the window.
        Bounds extent; ///< What is to fill that, in pixels from the frame's pivot.
    };
    void add_thumbnails(const Atlas& atlas, const std::vector<Thumbnail>& thumbnails);
    /// What the renderer could not draw in the last frame.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    struct Job {
        Painter* painter;
        Vec2 corner;
        Camera camera;
        Draw draw;
    };
    static void run(const ImDrawList* list, const ImDrawCmd* command);

    Renderer renderer_;
    std::deque<Job> jobs_;
    std::string problem_;
    std::string next_problem_;
};

} // namespace flipsheet::tool
