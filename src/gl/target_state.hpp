#pragma once

#include "gl/pass.hpp"

namespace flipsheet {

/// What is behind a `Target`.
struct TargetState {
    std::shared_ptr<gl::Device> device; ///< First, so that it outlives the objects.
    Atlas atlas;
    bool has_depth;
    gl::Object color{};
    gl::Object depth{};
    gl::Object framebuffer{};

    ~TargetState();

    /// Makes its GL objects in the device's context, and clears them. Throws `Error` if the driver cannot.
    void make_objects();
    void clear(Color fill) const;

    static TargetState& of(const Target& target) noexcept {
        FLIPSHEET_ASSERT(target.state_ != nullptr && "this Target was moved from");
        return *target.state_;
    }
};

} // namespace flipsheet
