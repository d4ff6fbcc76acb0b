#pragma once

#include "core/diagnostics.hpp"
#include "gl/instance_drawer.hpp"
#include "gl/scene_drawer.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet {

/// What is behind a `Renderer`.
struct RendererState {
    RendererState(const GlLoader& loader, const RendererOptions& options)
        : device(std::make_shared<gl::Device>(loader, options)), diagnostics(options.on_misuse) {}
    ~RendererState() { device->notice_loss(); }

    std::shared_ptr<gl::Device> device; ///< First, so that it outlives the objects of the others.
    Diagnostics diagnostics;
    gl::SceneDrawer scenes{};
    gl::InstanceDrawer instances{};

    /// Calls `work(pass)`, unless the context is gone.
    template <class Work> DrawStats in_pass(const Target* target, Work work) {
        DrawStats stats;
        if (!device->gl.lost) {
            scenes.prune();
            gl::Pass pass(*device, stats, target);
            work(pass);
        }
        for (const std::string& reason : stats.skipped) {
            diagnostics.tell("draw", reason);
        }
        return stats;
    }

    void check(const Mat4& matrix) {
        if (diagnostics && !std::ranges::all_of(matrix.values, [](float value) { return std::isfinite(value); })) {
            diagnostics.tell("draw",
                             "the matrix is not finite, so nothing shows; if it is a Camera's, give that a viewport");
        }
    }
    /// Returns whether the material uses that uniform.
    bool check(std::string_view call, const gl::Material* material, std::string_view name, bool found) {
        if (material == nullptr) {
            diagnostics.tell(call, "the material's id is null or stale");
        } else if (!found) {
            diagnostics.tell(call, "the hook uses no uniform '", name,
                             "' of that type and size; one that does not affect its result is dropped");
        }
        return found;
    }
};

} // namespace flipsheet
