#include "sprites/picking.hpp"

#include "sprites/view.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// The sprites that may reach into an area, from the bottom up: what a camera on it would draw.
std::vector<Slot> candidates(const Sprites& sprites, const Bounds& area) {
    const Vec2 centre = area.low * 0.5F + area.high * 0.5F;
    const float rounding = 1 + (std::abs(centre.x) + std::abs(centre.y)) * 1e-5F;
    const Vec2 half = area.high * 0.5F - area.low * 0.5F + Vec2{rounding, rounding};
    ViewRequest request;
    request.view_projection.values[0] = 1 / half.x;
    request.view_projection.values[5] = 1 / half.y;
    request.view_projection.values[12] = -centre.x / half.x;
    request.view_projection.values[13] = -centre.y / half.y;

    View view;
    std::vector<Slot> slots;
    for (const Batch* batch : view.update(sprites, request)) {
        slots.insert(slots.end(), batch->slots.begin(), batch->slots.end());
    }
    return slots;
}

int alpha_at(const Sprites& sprites, Slot slot, Vec2 world) {
    const Table& table = sprites.table();
    const Vec2 point = to_frame(sprites.frame(slot), table.transform(slot), world, sprites.y_axis());
    if (!(std::abs(point.x) + std::abs(point.y) < 1e9F)) {
        return 0;
    }
    const Point pixel{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
    const Color color = sprites.atlas(table.tags[slot].sheet).pixel(static_cast<int>(table.frames[slot]), pixel);
    const int alpha = (color.a * table.styles[slot].tint.a + 127) / 255;
    if (sprites.groups()[table.tags[slot].group].settings.blend == Blend::cutout) {
        return alpha >= 128 ? 255 : 0;
    }
    return alpha;
}

} // namespace

SpriteId pick(const Sprites& sprites, Vec2 point, std::uint8_t alpha) {
    const std::vector<Slot> slots = candidates(sprites, {point, point});
    const auto top = std::find_if(slots.rbegin(), slots.rend(),
                                  [&](Slot slot) { return alpha_at(sprites, slot, point) >= std::max<int>(alpha, 1); });
    return top == slots.rend() ? SpriteId{} : sprites.id(*top);
}

std::vector<SpriteId> pick_area(const Sprites& sprites, const Bounds& area) {
    // A selection can be dragged in any direction, and "everything" can be asked for with infinite bounds.
    const auto limited = [](float value) { return std::clamp(value, -1e15F, 1e15F); };
    const Vec2 low{limited(std::min(area.low.x, area.high.x)), limited(std::min(area.low.y, area.high.y))};
    const Vec2 high{limited(std::max(area.low.x, area.high.x)), limited(std::max(area.low.y, area.high.y))};
    const Box wanted{{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}};
    std::vector<SpriteId> found;
    for (const Slot slot : candidates(sprites, {low, high})) {
        const Frame& frame = sprites.frame(slot);
        if (box_to_world(frame, sprites.table().transform(slot), frame.trimmed(), sprites.y_axis()).overlaps(wanted)) {
            found.push_back(sprites.id(slot));
        }
    }
    return found;
}

} // namespace flipsheet
