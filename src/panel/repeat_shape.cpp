#include "panel/repeat_shape.hpp"
#include "math/rect.hpp"
#include "sprites/shapes/repeats.hpp"

namespace flipsheet {
namespace {

Repeats repeats_along(std::array<bool, 2> along, const ShapeContext& sprite) noexcept {
    return {.art = sprite.art.frames[sprite.frame], .frame = sprite.frame, .along_x = along[0], .along_y = along[1]};
}

} // namespace

const ShapeKind RepeatShape::kind{
    .tag = "REPT", .make = make_shape<RepeatShape>, .fits_any_sheet = true, .is_scenery = true};

ShapeFacts RepeatShape::lay_out(const ShapeContext& sprite) {
    const Frame& frame = sprite.art.frames[sprite.frame];
    const Vec2 size{frame.size.width, frame.size.height};
    const Bounds all = repeats_along(along, sprite).bounds().value_or(Bounds{});
    return {.layout = {size, frame.pivot, {{}, size}, all, all}, .other_frames = 2 * Repeats::reach, .is_large = true};
}

void RepeatShape::list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const {
    const Vec2 pivot = sprite.art.frames[sprite.frame].pivot;
    repeats_along(along, sprite).for_each_in(shifted(area, pivot), [&](const Part& part, Vec2 corner) {
        parts.emplace_back(part).move(corner - pivot);
    });
}

} // namespace flipsheet
