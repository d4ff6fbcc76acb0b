#pragma once

#include "pose/ribbon.hpp"
#include "scene/playback/path.hpp"

#include <flipsheet/scene/trail.hpp>

namespace flipsheet {

/// What is wrong with a trail; empty if nothing is.
std::string_view fault_of(const Trail& trail) noexcept;

/// Draws whichever frame its sprite shows stretched along the sprite's path, as a `Trail` says.
class TrailShape final : public PathShape {
public:
    static const ShapeKind kind;

    Trail trail; ///< It has no fault.

    /// A second of any path is kept exactly.
    TrailShape() noexcept { path.most_points = 64; }

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    [[nodiscard]] std::uint64_t phase(const ShapeContext& sprite) const override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    [[nodiscard]] Time memory(const ShapeContext& /*sprite*/) const noexcept override { return trail.life; }
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    /// Goes back along the path from where the sprite is drawn. It leaves the ribbon in `mesh_`, in the world.
    void trace(const Affine& head, std::span<const Path::Point> points) const;
    /// Adds the place that the sprite had at a share of the trail's life ago.
    void add_place(float share, const Affine& placement) const;
    void end_stretch() const;

    mutable std::vector<RibbonPoint> stretch_; ///< The places since the last gap.
    mutable Mesh mesh_;
    mutable MeshLayout layout_;
    mutable PartMesh placed_{};
};

} // namespace flipsheet
