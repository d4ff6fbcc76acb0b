#include "pose/ribbon.hpp"
#include "math/affine.hpp"

namespace flipsheet {
namespace {

bool are_at_one_place(const RibbonPoint& a, const RibbonPoint& b) noexcept {
    const Vec2 way = b.middle - a.middle;
    return dot(way, way) < 1e-6F;
}

Vec2 normal_of(const RibbonPoint& from, const RibbonPoint& to) noexcept {
    return turning_to(direction_of(to.middle - from.middle)).y;
}

/// What takes the ribs of two stretches with those normals to the corner where their edges meet. Nothing for a turn of
/// over 120 degrees, whose corner would stick far out.
std::optional<Vec2> mitre_of(Vec2 before, Vec2 after) noexcept {
    const float cosine = dot(before, after);
    return cosine > -0.501F ? std::optional((before + after) * (1 / (1 + cosine))) : std::nullopt;
}

/// With `closed`, the last point is at the place of the first.
void add_ribs(Mesh& mesh, std::span<const RibbonPoint> points, bool closed) {
    const std::size_t first_vertex = mesh.vertices.size();
    std::optional<Vec2> first;
    std::optional<Vec2> before;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        if (are_at_one_place(points[i], points[i + 1])) {
            continue;
        }
        const Vec2 after = normal_of(points[i], points[i + 1]);
        const std::optional<Vec2> mitre = mitre_of(before.value_or(after), after);
        if (!mitre) {
            add_rib(mesh, points[i], *before, true);
        }
        add_rib(mesh, points[i], mitre.value_or(after), mitre && before);
        first = first.value_or(after);
        before = after;
    }
    if (!before) {
        return;
    }
    const std::optional<Vec2> seam = closed ? mitre_of(*before, *first) : std::nullopt;
    add_rib(mesh, points.back(), seam.value_or(*before), true);
    if (seam) {
        std::copy_n(mesh.vertices.end() - 2, 2, &mesh.vertices[first_vertex]);
    }
}

/// So many that no side is over a twentieth of a pixel from the rim, up to a limit.
std::vector<Vec2> rim_of(Vec2 radii, float width) {
    const float wanted = 2.5F * std::sqrt(std::max(radii.x, radii.y) + width);
    const int count = 4 * static_cast<int>(wanted > 3 ? std::ceil(std::min(wanted, 1024.0F)) : 3);
    std::vector<Vec2> rim;
    rim.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        rim.push_back(times(turning_by(static_cast<float>(2 * std::numbers::pi * i / count)).x, radii));
    }
    return rim;
}

Mesh disc_mesh(Vec2 radii) {
    Mesh mesh{.vertices = rim_of(radii, 0)};
    mesh.vertices.emplace_back();
    const auto centre = static_cast<std::uint16_t>(mesh.vertices.size() - 1);
    for (const Vec2 vertex : mesh.vertices) {
        mesh.uvs.push_back(Vec2{vertex.x / radii.x + 1, vertex.y / radii.y + 1} * 0.5F);
    }
    for (std::uint16_t i = 0; i < centre; ++i) {
        mesh.triangles.insert(mesh.triangles.end(), {i, static_cast<std::uint16_t>((i + 1) % centre), centre});
    }
    return mesh;
}

} // namespace

void add_rib(Mesh& mesh, const RibbonPoint& point, Vec2 across, bool joins_the_last) {
    const std::size_t own = mesh.vertices.size();
    for (const float v : {0.0F, 1.0F}) {
        mesh.vertices.push_back(point.middle + across * (point.width * (v - 0.5F)));
        mesh.uvs.emplace_back(point.u, v);
        mesh.colors.push_back(point.color);
    }
    if (joins_the_last) {
        for (const std::size_t vertex : {own - 2, own - 1, own, own, own - 1, own + 1}) {
            mesh.triangles.push_back(static_cast<std::uint16_t>(vertex));
        }
    }
}

void add_line(Mesh& mesh, std::span<const RibbonPoint> points) { add_ribs(mesh, points, false); }

Mesh line_mesh(std::span<const Vec2> points, float width, bool closed) {
    std::vector<RibbonPoint> all;
    float length = 0;
    for (std::size_t i = 0; i < points.size() + (closed && !points.empty() ? 1 : 0); ++i) {
        const Vec2 point = points[i % points.size()];
        length += i > 0 ? length_of(point - all.back().middle) : 0;
        all.push_back({point, width, length});
    }
    for (RibbonPoint& point : all) {
        point.u /= length;
    }
    Mesh mesh;
    add_ribs(mesh, all, closed);
    mesh.colors.clear();
    return mesh;
}

Mesh circle_mesh(Vec2 radii, std::optional<float> width) {
    const float half = std::abs(width.value_or(0)) / 2;
    radii = {std::abs(radii.x), std::abs(radii.y)};
    if (width && half < std::min(radii.x, radii.y)) {
        return line_mesh(rim_of(radii, half), 2 * half, true);
    }
    return radii.x + half == 0 || radii.y + half == 0 ? Mesh{} : disc_mesh(radii + Vec2{half, half});
}

} // namespace flipsheet
