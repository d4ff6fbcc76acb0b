#pragma once

#include "particles/births.hpp"
#include "scene/playback/path.hpp"
#include "sprites/shapes/swarm.hpp"

namespace flipsheet {

/// Where the living particles of one sprite are, and how they look.
class ParticleSwarm final : public Swarm {
public:
    /// The effect and the path stay as they are while it is used. `pace` is how much of the path's time passes in a
    /// second of the effect, in seconds.
    void set(const BakedEffect& effect, const EffectMoment& moment, const Path& path, double pace);

    [[nodiscard]] std::size_t size() const noexcept override { return live_.size(); }
    [[nodiscard]] bool adds_light() const noexcept override;
    void write_positions(const Affine& placement, YAxis y_axis, Vec2* out) const override;
    void write_matrices(const Affine& placement, YAxis y_axis, Mat2* out) const override;
    void write_tints(Color of_sprite, Color* out) const override;
    void visit_frames(const FrameVisitor& visit) const override;

private:
    /// Calls `visit(block, place of its first)` for all the particles, in order.
    void for_each_block(const Affine& placement, YAxis y_axis, auto visit) const;

    const BakedEffect* effect_ = nullptr;
    const Path* path_ = nullptr;
    double pace_ = 1;
    LiveParticles live_;
};

} // namespace flipsheet
