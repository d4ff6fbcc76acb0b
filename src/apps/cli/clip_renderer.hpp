#pragma once

#include "apps/host/context.hpp"
#include "apps/host/target.hpp"

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/scene/scene.hpp>

namespace flipsheet::tool {

/// Draws moments of a skeleton's or an effect's clip at 1:1, on a canvas that holds each of them, as a game would draw
/// them.
class ClipRenderer {
public:
    ClipRenderer(const Sheet& sheet, const Clip& clip, const std::vector<std::string>& skins,
                 std::span<const Time> times);

    /// With straight alpha.
    Image draw(Time time);
    [[nodiscard]] Size size() const { return target_.size(); }

private:
    Bounds area_of(std::span<const Time> times);

    Scene scene_;
    SpriteId sprite_;
    Bounds area_;
    host::Context context_;
    Renderer renderer_;
    host::Target target_;
};

} // namespace flipsheet::tool
