#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <memory>

namespace flipsheet {

class Renderer;

struct TargetOptions {
    Filter filter = Filter::nearest; ///< For drawing the target. `mipmap` acts as `linear`.
    bool depth = false;              ///< Gives it a depth buffer, for cut-out layers.
};

/// A picture on the GPU that can be drawn into, by naming it in the options of a draw, and then be drawn itself.
///
/// Every call but the destructor needs the context of its renderer current. No call changes the host's GL state.
/// One that was moved from can only be assigned to or destroyed.
class FLIPSHEET_API Target {
public:
    /// Makes a transparent target of that size in pixels. Throws `Error` if the size is not positive, or is more than
    /// the driver allows.
    Target(Renderer& renderer, Size size, const TargetOptions& options = {});
    /// Takes over another target's picture.
    Target(Target&& other) noexcept;
    /// Frees this target's picture, and takes over another's.
    Target& operator=(Target&& other) noexcept;
    /// Frees its texture and its framebuffer if their context is current, and otherwise leaves them to that.
    ~Target();

    /// The target's size in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// The target as one frame, pivoted at its centre. Its renderer draws that with whatever the target then holds, as
    /// an `Instance` or as the sheet of a sprite, so it can be faded or outlined as a whole.
    [[nodiscard]] const Atlas& atlas() const noexcept;
    /// The name of its `GL_TEXTURE_2D`, which is premultiplied and has its first row at the bottom.
    [[nodiscard]] unsigned texture() const noexcept;

    /// Fills it with a colour, and resets its depth buffer.
    void clear(Color color = transparent);
    /// Waits for the GPU, and returns the pixels, premultiplied. Throws `Error` if the context is lost.
    [[nodiscard]] Image read() const;

private:
    friend struct TargetState;
    std::unique_ptr<struct TargetState> state_;
};

} // namespace flipsheet
