#pragma once

#include "particles/particle_swarm.hpp"

namespace flipsheet {

/// The shape of each sprite that shows an effect frame. Its particles follow from the sprite's playhead, its handle and
/// its path, and are never stored.
class EmitterShape final : public PathShape {
public:
    static const ShapeKind kind;

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    [[nodiscard]] std::uint64_t phase(const ShapeContext& sprite) const override;
    void list(const ShapeContext& /*sprite*/, const Bounds& /*area*/, std::vector<Part>& /*parts*/) const override {}
    [[nodiscard]] const Swarm* swarm(const ShapeContext& sprite) const override;
    [[nodiscard]] Time memory(const ShapeContext& sprite) const noexcept override;
    void reset() override { path.clear(); }
    void save(Writer& out) const override { path.save(out); }
    void load(Reader& in) override { path.load(in); }

private:
    mutable ParticleSwarm swarm_;
};

} // namespace flipsheet
