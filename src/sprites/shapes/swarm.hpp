#pragma once

#include "math/affine.hpp"

#include <functional>
#include <span>

namespace flipsheet {

/// Very many whole frames of a sprite's sheet, each at a place of its own in the world. They are not kept as parts:
/// each stream's values are worked out as they are written. They are neither picked nor found.
///
/// `placement` takes the sprite's own pixels into the world. Each call writes `size()` values, and never reads `out`.
/// Calls may run side by side.
class Swarm {
public:
    using FrameVisitor = std::function<void(std::span<const std::uint32_t> frames, bool additive)>;

    [[nodiscard]] virtual std::size_t size() const noexcept = 0;
    [[nodiscard]] virtual bool adds_light() const noexcept = 0;
    virtual void write_positions(const Affine& placement, YAxis y_axis, Vec2* out) const = 0;
    /// As `matrix_of` gives them.
    virtual void write_matrices(const Affine& placement, YAxis y_axis, Mat2* out) const = 0;
    virtual void write_tints(Color of_sprite, Color* out) const = 0;
    /// Gives all the frames in order, some at a time.
    virtual void visit_frames(const FrameVisitor& visit) const = 0;

protected:
    ~Swarm() = default;
};

} // namespace flipsheet
