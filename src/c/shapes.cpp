#include "c/forward.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

constexpr std::array<float, 2> default_widths{4, 0};

Panel panel_of(const fls_panel_desc& desc) {
    const auto& [left, top, right, bottom] = desc.borders;
    return {desc.size.x != -1 ? std::optional(from_c(desc.size)) : std::nullopt,
            left != -1 ? std::optional(Borders{left, top, right, bottom}) : std::nullopt,
            desc.tile_edges ? Fill::tile : Fill::stretch,
            desc.tile_center ? Fill::tile : Fill::stretch,
            from_c(desc.crop),
            from_c(desc.slice)};
}

Mesh mesh_of(const fls_mesh_desc& desc) {
    return {vector_of(desc.vertices, desc.vertex_count, "vertices"), vector_of(desc.uvs, desc.uv_count, "uvs"),
            vector_of(desc.colors, desc.color_count, "colors"),
            vector_of(desc.triangles, desc.index_count, "triangles")};
}

Trail trail_of(const fls_trail_desc& desc) {
    return {time_of(desc.life), vector_of(desc.widths, desc.width_count, "widths"),
            vector_of(desc.colors, desc.color_count, "colors"), from_c(desc.across)};
}

/// Null is nothing.
template <class Desc, class Convert> auto shape_of(const Desc* desc, Init<Desc> init, Convert convert) {
    return desc != nullptr ? std::optional(convert(complete(desc, init))) : std::nullopt;
}

void describe_shape(const Panel& panel, fls_panel_desc* out) {
    fill_in(out, fls_init_panel_desc, [&](fls_panel_desc& desc) {
        const auto [left, top, right, bottom] = panel.borders.value_or(Borders{-1, -1, -1, -1});
        std::ranges::copy(std::array{left, top, right, bottom}, desc.borders);
        desc.size = to_c(panel.size.value_or(Vec2{-1, -1}));
        desc.crop = to_c(panel.crop);
        desc.tile_edges = panel.edges == Fill::tile;
        desc.tile_center = panel.center == Fill::tile;
        desc.slice = to_c(panel.slice);
    });
}

void describe_shape(const Mesh& mesh, fls_mesh_desc* out) {
    fill_in(out, fls_init_mesh_desc, [&](fls_mesh_desc& desc) {
        desc.vertices = same_bytes<const fls_vec2>(mesh.vertices.data());
        desc.vertex_count = mesh.vertices.size();
        desc.uvs = same_bytes<const fls_vec2>(mesh.uvs.data());
        desc.uv_count = mesh.uvs.size();
        desc.colors = same_bytes<const fls_color>(mesh.colors.data());
        desc.color_count = mesh.colors.size();
        desc.triangles = mesh.triangles.data();
        desc.index_count = mesh.triangles.size();
    });
}

void describe_shape(const Trail& trail, fls_trail_desc* out) {
    fill_in(out, fls_init_trail_desc, [&](fls_trail_desc& desc) {
        desc.life = trail.life.count();
        desc.widths = trail.widths.data();
        desc.width_count = trail.widths.size();
        desc.colors = same_bytes<const fls_color>(trail.colors.data());
        desc.color_count = trail.colors.size();
        desc.across = to_c(trail.across);
    });
}

/// Returns whether there is a shape.
template <class Optional, class Desc> bool write_shape(const Optional& shape, Desc* out) {
    if (shape) {
        describe_shape(Kept()(*shape), out);
    }
    return static_cast<bool>(shape);
}

std::span<const Vec2> points_of(const fls_vec2* points, std::size_t count) {
    return span_of(same_bytes<const Vec2>(points), count, "the array");
}

} // namespace

void fls_init_panel_desc(fls_panel_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_panel_desc& panel) {
        panel.size = {-1, -1};
        std::ranges::fill(panel.borders, -1);
        panel.crop.high = {1, 1};
    });
}

void fls_init_mesh_desc(fls_mesh_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_trail_desc(fls_trail_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_trail_desc& trail) {
        trail.life = FLS_TICKS_PER_SECOND / 4;
        trail.widths = default_widths.data();
        trail.width_count = default_widths.size();
    });
}

fls_result fls_scene_set_panel(fls_scene* scene, fls_sprite_id sprite, const fls_panel_desc* panel) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_panel(live(own, sprite), shape_of(panel, fls_init_panel_desc, panel_of));
    });
}

bool fls_scene_panel(fls_scene* scene, fls_sprite_id sprite, fls_panel_desc* panel) {
    return value_of(scene, __func__, [&](Scene& own) { return write_shape(own.panel(live(own, sprite)), panel); });
}

fls_result fls_scene_set_mesh(fls_scene* scene, fls_sprite_id sprite, const fls_mesh_desc* mesh) {
    return attempt(scene, __func__,
                   [&](Scene& own) { own.set_mesh(live(own, sprite), shape_of(mesh, fls_init_mesh_desc, mesh_of)); });
}

bool fls_scene_mesh(fls_scene* scene, fls_sprite_id sprite, fls_mesh_desc* mesh) {
    return value_of(scene, __func__, [&](Scene& own) { return write_shape(own.mesh(live(own, sprite)), mesh); });
}

fls_result fls_scene_set_trail(fls_scene* scene, fls_sprite_id sprite, const fls_trail_desc* trail) {
    return attempt(scene, __func__, [&](Scene& own) {
        own.set_trail(live(own, sprite), shape_of(trail, fls_init_trail_desc, trail_of));
    });
}

bool fls_scene_trail(fls_scene* scene, fls_sprite_id sprite, fls_trail_desc* trail) {
    return value_of(scene, __func__, [&](Scene& own) { return write_shape(own.trail(live(own, sprite)), trail); });
}

fls_result fls_scene_set_vertices(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* vertices, size_t count) {
    return attempt(scene, __func__,
                   [&](Scene& own) { own.set_vertices(live(own, sprite), points_of(vertices, count)); });
}

fls_result fls_scene_set_repeat(fls_scene* scene, fls_sprite_id sprite, bool x, bool y) {
    return act(scene, __func__, &Scene::set_repeat, sprite, x, y);
}

fls_result fls_grid_mesh(fls_bounds area, int32_t columns, int32_t rows, fls_mesh_desc* mesh) {
    return attempt(__func__, [&] { write_shape(std::optional(grid_mesh(from_c(area), columns, rows)), mesh); });
}

fls_result fls_line_mesh(const fls_vec2* points, size_t count, float width, bool closed, fls_mesh_desc* mesh) {
    return attempt(__func__,
                   [&] { write_shape(std::optional(line_mesh(points_of(points, count), width, closed)), mesh); });
}

fls_result fls_circle_mesh(fls_vec2 radii, const float* width, fls_mesh_desc* mesh) {
    return attempt(__func__, [&] { write_shape(std::optional(circle_mesh(from_c(radii), optional_of(width))), mesh); });
}
