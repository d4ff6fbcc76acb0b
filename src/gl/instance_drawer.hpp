#pragma once

#include "gl/pass.hpp"
#include "sprites/instances/host_instances.hpp"

namespace flipsheet::gl {

/// Draws what the caller hands over afresh each time.
class InstanceDrawer {
public:
    void draw(Pass& pass, const Atlas& atlas, const HostSprites& sprites, const Mat4& view_projection,
              const InstanceOptions& options);
    /// As stretched sprites of one white texel.
    void draw(Pass& pass, std::span<const Line> lines, const Mat4& view_projection);

    /// The atlas's first frame, over an area of the viewport, which is in pixels from its top left.
    void draw_stretched(Pass& pass, const Atlas& atlas, const Bounds& area, const InstanceOptions& options);
    /// Paints all of the viewport but an area.
    void fill_around(Pass& pass, const Rect& area, Color color);

private:
    void submit(Pass& pass, const Atlas& atlas, const HostSprites& sprites, const Mat4& view_projection,
                DrawState draw_state);

    HostInstances instances_;
    InstanceBuffers buffers_;
    Atlas white_texel_{{Image{1, 1, {white}}}, {Frame{.rect = {0, 0, 1, 1}, .size = {1, 1}, .pivot = {0.5, 0.5}}}};
    std::vector<Instance> strokes_;
};

} // namespace flipsheet::gl
