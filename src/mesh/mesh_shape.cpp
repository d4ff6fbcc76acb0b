#include "mesh/mesh_shape.hpp"
#include "math/rect.hpp"

namespace flipsheet {

FLIPSHEET_FIELDS(Mesh, it.vertices, it.uvs, it.colors, it.triangles);

const ShapeKind MeshShape::kind{.tag = "MESH", .make = make_shape<MeshShape>, .fits_any_sheet = true};

void MeshShape::set(const Mesh& mesh) {
    mesh_ = mesh;
    layout_.set(mesh_);
    bounds_ = around_all(mesh_.vertices);
}

void MeshShape::set_vertices(std::span<const Vec2> vertices) {
    std::copy_n(vertices.begin(), mesh_.vertices.size(), mesh_.vertices.begin());
    bounds_ = around_all(mesh_.vertices);
}

ShapeFacts MeshShape::lay_out(const ShapeContext& /*sprite*/) {
    placed_ = {&layout_, mesh_.vertices.data()};
    const Bounds box{{}, bounds_.high - bounds_.low};
    return {.layout = {box.high, -bounds_.low, box, box, box},
            .is_large = layout_.facets.size() > most_parts_of_a_small_shape};
}

void MeshShape::list(const ShapeContext& sprite, const Bounds& /*area*/, std::vector<Part>& parts) const {
    if (!layout_.facets.empty()) {
        parts.push_back({.frame = sprite.frame, .mesh = &placed_});
    }
}

void MeshShape::save(Writer& out) const { out(mesh_); }

void MeshShape::load(Reader& in) {
    in(mesh_);
    if (const std::string_view fault = fault_of(mesh_); !fault.empty()) {
        in.refuse(ErrorCode::corrupt, fault);
    }
    set(mesh_);
}

} // namespace flipsheet
