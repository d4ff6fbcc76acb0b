#pragma once

#include "sprites/shapes/shape.hpp"

namespace flipsheet {

/// Draws whichever frame its sprite shows stretched over a `Mesh`.
class MeshShape final : public Shape {
public:
    static const ShapeKind kind;

    [[nodiscard]] const Mesh& mesh() const noexcept { return mesh_; }
    /// The mesh has no fault.
    void set(const Mesh& mesh);
    /// There are as many as it has, and they are in range.
    void set_vertices(std::span<const Vec2> vertices);

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    Mesh mesh_;
    MeshLayout layout_;
    Bounds bounds_{};
    PartMesh placed_{};
};

} // namespace flipsheet
