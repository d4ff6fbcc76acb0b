#include "gl/instance_drawer.hpp"

#include "core/concat.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::gl {
namespace {

struct ClipPoint {
    double x;
    double y;
    double w;
};

ClipPoint project(const Mat4& matrix, Vec2 point) {
    const auto row = [&](std::size_t i) {
        return double{matrix.values[i]} * point.x + double{matrix.values[4 + i]} * point.y + matrix.values[12 + i];
    };
    return {row(0), row(1), row(3)};
}

/// Cuts a line to a little more than what is seen. False if nothing is left.
bool clip(ClipPoint& a, ClipPoint& b) {
    for (const auto& [x, y] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const double from = 2 * a.w - x * a.x - y * a.y;
        const double to = 2 * b.w - x * b.x - y * b.y;
        if (!std::isfinite(from - to) || (from <= 0 && to <= 0)) {
            return false;
        }
        if (from < 0 || to < 0) {
            const double t = from / (from - to);
            (from < 0 ? a : b) = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.w + (b.w - a.w) * t};
        }
    }
    return a.w > 0 && b.w > 0;
}

/// In pixels from the middle of the viewport. It reaches half a pixel beyond each end, so that corners close.
Instance stroke(const ClipPoint& a, const ClipPoint& b, Vec2 half_viewport, Color color) {
    const Vec2 from{a.x / a.w * half_viewport.x, a.y / a.w * half_viewport.y};
    const Vec2 to{b.x / b.w * half_viewport.x, b.y / b.w * half_viewport.y};
    const Vec2 way = to - from;
    return {.transform = {(from + to) * 0.5F, {std::hypot(way.x, way.y) + 1, 1}, std::atan2(way.y, way.x)},
            .tint = color};
}

Mat4 screen_matrix(Size viewport) {
    return Camera{.viewport = viewport, .center = Vec2{viewport.width, viewport.height} * 0.5F}.matrix();
}

/// A frame of that size, pivoted at its centre, over an area.
Instance covering_instance(Size size, const Bounds& area, Color color) {
    const Vec2 extent = area.high - area.low;
    return {.transform = {area.low + extent * 0.5F,
                          {extent.x / static_cast<float>(size.width), extent.y / static_cast<float>(size.height)}},
            .tint = color};
}

} // namespace

void InstanceDrawer::draw(Pass& pass, const Atlas& atlas, const HostSprites& sprites, const Mat4& view_projection,
                          const InstanceOptions& options) {
    submit(pass, atlas, sprites, view_projection,
           {.blend = options.blend,
            .y_axis = options.y_axis,
            .switches = options.snap ? variant::snap : 0,
            .material = pass.materials().or_hook(options.material)});
}

void InstanceDrawer::draw_stretched(Pass& pass, const Atlas& atlas, const Bounds& area,
                                    const InstanceOptions& options) {
    const Instance instance = covering_instance(atlas.frames().front().size, area, white);
    // The fragment hook has seen these pixels already, when they were drawn into the target.
    submit(pass, atlas, std::span(&instance, 1), screen_matrix(pass.framebuffer().viewport),
           {.blend = options.blend, .material = pass.materials().find(options.material)});
}

void InstanceDrawer::fill_around(Pass& pass, const Rect& area, Color color) {
    const Vec2 size{pass.framebuffer().viewport.width, pass.framebuffer().viewport.height};
    const Vec2 low{area.x, area.y};
    const Vec2 high = low + Vec2{area.width, area.height};
    strokes_.clear();
    for (const Bounds& part : {Bounds{{}, {size.x, low.y}},
                               {{0, high.y}, size},
                               {{0, low.y}, {low.x, high.y}},
                               {{high.x, low.y}, {size.x, high.y}}}) {
        if (part.low.x < part.high.x && part.low.y < part.high.y) {
            strokes_.push_back(covering_instance({1, 1}, part, color));
        }
    }
    submit(pass, white_texel_, strokes_, screen_matrix(pass.framebuffer().viewport), {});
}

void InstanceDrawer::draw(Pass& pass, std::span<const Line> lines, const Mat4& view_projection) {
    const Size viewport = pass.framebuffer().viewport;
    const Vec2 half = Vec2{std::max(viewport.width, 1), std::max(viewport.height, 1)} * 0.5F;
    strokes_.clear();
    for (const Line& line : lines) {
        ClipPoint from = project(view_projection, line.from);
        ClipPoint to = project(view_projection, line.to);
        if (clip(from, to)) {
            strokes_.push_back(stroke(from, to, half, line.color));
        }
    }
    Mat4 from_pixels;
    from_pixels.values[0] = 1 / half.x;
    from_pixels.values[5] = 1 / half.y;
    submit(pass, white_texel_, strokes_, from_pixels, {});
}

void InstanceDrawer::submit(Pass& pass, const Atlas& atlas, const HostSprites& sprites, const Mat4& view_projection,
                            DrawState draw_state) {
    instances_.begin(sprites);
    const Texture* texture = instances_.size() > 0 ? &pass.textures().request(atlas) : nullptr;
    pass.commit_textures();
    if (texture != nullptr && texture->failure) {
        pass.skip(concat("atlas: ", texture->failure->what()));
    }
    if (texture == nullptr || texture->binding.name == 0) {
        return;
    }
    const auto write = [&](auto& buffer, bool needed, auto&&... lookup) {
        buffer.drop();
        if (needed) {
            buffer.write(pass.upload(), instances_.size(), {},
                         [&](Range /*all*/, auto* out) { instances_.write(lookup..., out); });
        }
    };
    const QuadTable table = pass.textures().table({&texture->lookup, 1});
    write(buffers_.positions, true);
    write(buffers_.narrow_quads, texture->lookup.is_narrow, table);
    write(buffers_.quads, !texture->lookup.is_narrow, table);
    write(buffers_.matrices, (instances_.needs() & change::matrix) != 0, draw_state.y_axis);
    write(buffers_.tints, (instances_.needs() & change::tint) != 0);
    write(buffers_.effects, (instances_.needs() & change::effects) != 0, table, draw_state.costly);
    write(buffers_.windows, draw_state.material != nullptr, table);
    draw_state.switches |= texture->gutters ? 0 : variant::clamp;
    pass.draw(buffers_, {0, instances_.size()}, {&texture->binding, 1}, view_projection, draw_state);
}

} // namespace flipsheet::gl
