#pragma once

#include "sprites/instances/instance_writer.hpp"

namespace flipsheet {

/// Finds sprites in the order of drawing, by looking at a small area as a camera would.
/// See the functions of `Scene` with these names.
class Picker {
public:
    SpriteId pick(const Sprites& sprites, Vec2 point, std::uint8_t alpha, LayerRange layers,
                  std::optional<Vec2> own_parallax = {});
    SpriteId pick_on_screen(const Sprites& sprites, const Camera& camera, Vec2 screen, std::uint8_t alpha,
                            LayerRange layers);
    std::vector<SpriteId> pick_area(const Sprites& sprites, const Bounds& area, LayerRange layers);

private:
    std::span<const Slot> candidates(const Sprites& sprites, const Bounds& area, LayerRange layers,
                                     std::optional<Vec2> own_parallax);
    int alpha_of(const SpriteStore& store, Location at, Vec2 world);

    View view_;
    InstanceWriter writer_;
    PartList parts_;
    std::vector<Slot> found_;
};

} // namespace flipsheet
