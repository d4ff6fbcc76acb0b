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
    const Vec2 along = to - from;
    return {.transform = {.position = (from + to) * 0.5F,
                          .scale = {std::hypot(along.x, along.y) + 1, 1},
                          .rotation = std::atan2(along.y, along.x)},
            .tint = color};
}

} // namespace

void InstanceDrawer::draw(Pass& pass, const Atlas& atlas, const HostInstances& instances, const Mat4& view_projection,
                          const InstanceOptions& options) {
    submit(pass, atlas, instances, view_projection,
           {.blend = options.blend, .y_axis = options.y_axis, .snap = options.snap}, pass.has_hook());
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
    submit(pass, white_texel_, HostInstances(strokes_), from_pixels, {}, false);
}

void InstanceDrawer::submit(Pass& pass, const Atlas& atlas, const HostInstances& instances, const Mat4& view_projection,
                            DrawState draw_state, bool hooked) {
    if (instances.size() == 0) {
        return;
    }
    const Texture* texture = &pass.texture(atlas);
    if (texture->failure) {
        pass.skip(concat("atlas: ", texture->failure->what()));
        return;
    }
    const Range all{0, instances.size()};
    const auto write = [&](auto& buffer, bool needed, const auto&... lookup) {
        buffer.drop();
        if (needed) {
            buffer.write(pass.upload(), instances.size(), {},
                         [&](Range range, auto* out) { instances.write(range, lookup..., out); });
        }
    };
    draw_state.outlines = instances.has_outlines();
    write(buffers_.positions, true);
    write(buffers_.quads, true, pass.textures().quads.data(), texture->quads);
    write(buffers_.styles, instances.has_styles());
    write(buffers_.effects, instances.has_effects());
    write(buffers_.windows, hooked, pass.textures().windows.data(), texture->quads);
    pass.draw(buffers_, all, {&texture, 1}, view_projection, draw_state);
}

} // namespace flipsheet::gl
