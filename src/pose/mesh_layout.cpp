#include "pose/mesh_layout.hpp"
#include "math/rect.hpp"

#include <cmath>
#include <optional>

namespace flipsheet {
namespace {

/// Nothing unless the two triangles share just one side.
std::optional<MeshLayout::Facet> facet_of(std::span<const std::uint16_t> first, std::span<const std::uint16_t> second) {
    const auto is_in = [](auto triangle) {
        return [triangle](std::uint16_t vertex) { return std::ranges::find(triangle, vertex) != triangle.end(); };
    };
    if (std::ranges::count_if(first, is_in(second)) != 2 || std::ranges::count_if(second, is_in(first)) != 2) {
        return std::nullopt;
    }
    const auto tip = static_cast<std::size_t>(std::ranges::find_if_not(first, is_in(second)) - first.begin());
    return {{first[tip], first[(tip + 1) % 3], first[(tip + 2) % 3], *std::ranges::find_if_not(second, is_in(first))}};
}

} // namespace

bool are_in_range(std::span<const Vec2> points) noexcept {
    return std::ranges::all_of(points,
                               [](Vec2 point) { return std::abs(point.x) <= 1e6F && std::abs(point.y) <= 1e6F; });
}

std::string_view fault_of(const Mesh& mesh) noexcept {
    const std::size_t count = mesh.vertices.size();
    if (count > Mesh::max_vertices) {
        return "the mesh has over 65,536 vertices";
    }
    if (mesh.uvs.size() != count || (!mesh.colors.empty() && mesh.colors.size() != count)) {
        return "the mesh needs one UV for each vertex, and one colour for each or for none";
    }
    if (mesh.triangles.size() % 3 != 0 || (!mesh.triangles.empty() && std::ranges::max(mesh.triangles) >= count)) {
        return "a triangle of the mesh has fewer than three vertices, or one that the mesh lacks";
    }
    return are_in_range(mesh.vertices) && are_in_range(mesh.uvs)
               ? ""
               : "a number of the mesh is not finite, or is beyond a million";
}

void MeshLayout::set(const Mesh& mesh) {
    uvs = around_all(mesh.uvs);
    const auto steps = [](float value, float low, float high) {
        return static_cast<std::uint16_t>(high > low ? std::floor((value - low) / (high - low) * uv_steps + 0.5F) : 0);
    };
    looks.clear();
    for (const Vec2 uv : mesh.uvs) {
        looks.push_back({{steps(uv.x, uvs.low.x, uvs.high.x), steps(uv.y, uvs.low.y, uvs.high.y)},
                         mesh.colors.empty() ? white : mesh.colors[looks.size()]});
    }
    is_colored = std::ranges::any_of(mesh.colors, [](Color color) { return color != white; });
    facets.clear();
    for (std::span rest(mesh.triangles); !rest.empty();) {
        const std::optional<Facet> pair = rest.size() > 3 ? facet_of(rest.first(3), rest.subspan(3, 3)) : std::nullopt;
        facets.push_back(pair.value_or(Facet{rest[0], rest[1], rest[2], rest[2]}));
        rest = rest.subspan(pair ? 6 : 3);
    }
}

Mesh grid_mesh(const Bounds& area, int columns, int rows) {
    Mesh mesh;
    if (columns <= 0 || rows <= 0 || (columns + 1.0) * (rows + 1.0) > Mesh::max_vertices) {
        return mesh;
    }
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto own = static_cast<int>(mesh.uvs.size());
            const Vec2 uv =
                mesh.uvs.emplace_back(column / static_cast<double>(columns), row / static_cast<double>(rows));
            mesh.vertices.push_back(area.low + times(area.high - area.low, uv));
            if (const int below = own + columns + 1; column < columns && row < rows) {
                for (const int vertex : {own, own + 1, below, below, own + 1, below + 1}) {
                    mesh.triangles.push_back(static_cast<std::uint16_t>(vertex));
                }
            }
        }
    }
    return mesh;
}

} // namespace flipsheet
