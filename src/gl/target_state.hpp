#pragma once

#include "gl/pass.hpp"

namespace flipsheet {

/// What is behind a `Target`.
struct TargetState {
    std::shared_ptr<gl::Device> device; ///< First, so that it outlives the objects.
    Atlas atlas;
    gl::Object color;
    gl::Object depth;
    gl::Object framebuffer;

    ~TargetState() { device->textures.use_host_texture(atlas, {}); }

    static TargetState& of(const Target& target) noexcept {
        FLIPSHEET_ASSERT(target.state_ != nullptr && "this Target was moved from");
        return *target.state_;
    }
};

} // namespace flipsheet
