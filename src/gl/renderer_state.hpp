#pragma once

#include "gl/instance_drawer.hpp"
#include "gl/scene_drawer.hpp"

namespace flipsheet {

/// What is behind a `Renderer`.
struct RendererState {
    std::shared_ptr<gl::Device> device; ///< First, so that it outlives the objects of the others.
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
        return stats;
    }
};

} // namespace flipsheet
