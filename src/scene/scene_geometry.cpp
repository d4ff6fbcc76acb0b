#include "scene/scene_impl.hpp"
#include "sprites/picking.hpp"

namespace flipsheet {
namespace {

Box world_box(const Sprites& sprites, Slot slot, const Rect& rect) {
    return box_to_world(sprites.frame(slot), sprites.table().transform(slot), rect, sprites.y_axis());
}

Vec2 world_point(const Sprites& sprites, Slot slot, Vec2 point) {
    return to_world(sprites.frame(slot), sprites.table().transform(slot), point, sprites.y_axis());
}

Box world_bounds(const Sprites& sprites, Slot slot) {
    const Size size = sprites.frame(slot).size;
    return world_box(sprites, slot, {0, 0, size.width, size.height});
}

void outline(std::vector<Line>& lines, const Box& box, Color color) {
    for (std::size_t i = 0; i < box.corners.size(); ++i) {
        lines.push_back({box.corners[i], box.corners[(i + 1) % box.corners.size()], color});
    }
}

/// Two lines through a point: along `arm`, and across it.
void cross(std::vector<Line>& lines, Vec2 point, Vec2 arm, Color color) {
    const Vec2 across{-arm.y, arm.x};
    lines.push_back({point - arm, point + arm, color});
    lines.push_back({point - across, point + across, color});
}

/// Calls `visit(shape, number)` for each that a frame has. The number is the same for a name on every frame.
template <class Shape, class Visit> void for_each_shape(const Shapes<Shape>& shapes, int frame, Visit visit) {
    std::size_t number = 0;
    for (const auto& [name, by_frame] : shapes) {
        if (const auto found = by_frame.find(frame); found != by_frame.end()) {
            visit(found->second, number);
        }
        ++number;
    }
}

} // namespace

std::optional<Box> Scene::bounds(SpriteId id) const noexcept {
    return contains(id) ? std::optional(world_bounds(sprites(), id.index)) : std::nullopt;
}

std::optional<Box> Scene::box(SpriteId id, std::string_view name) const noexcept {
    const std::optional<Rect> rect = contains(id) ? impl_->sheet_of(id.index).box(name, frame(id)) : std::nullopt;
    return rect ? std::optional(world_box(sprites(), id.index, *rect)) : std::nullopt;
}

std::optional<Vec2> Scene::socket(SpriteId id, std::string_view name) const noexcept {
    const std::optional<Vec2> point = contains(id) ? impl_->sheet_of(id.index).socket(name, frame(id)) : std::nullopt;
    return point ? std::optional(world_point(sprites(), id.index, *point)) : std::nullopt;
}

bool Scene::attach(SpriteId id, SpriteId owner, const Attachment& how) {
    Stage& stage = impl_->stage;
    if (!contains(id) || !contains(owner) || !is_valid(how) || stage.attachments.descends(owner.index, id.index)) {
        return false;
    }
    stage.detach(id.index);
    if (how.share_clock) {
        stage.make_still(id.index);
    }
    stage.attachments.link(stage.players, id.index, owner.index, how);
    stage.reschedule(owner.index);
    stage.reschedule(id.index);
    stage.propagate(id.index);
    return true;
}

void Scene::detach(SpriteId id) {
    if (contains(id)) {
        impl_->stage.detach(id.index);
        impl_->stage.reschedule(id.index);
        impl_->stage.propagate(id.index);
    }
}

SpriteId Scene::pick(Vec2 point, std::uint8_t alpha) const { return flipsheet::pick(sprites(), point, alpha); }
std::vector<SpriteId> Scene::pick_area(const Bounds& area) const { return flipsheet::pick_area(sprites(), area); }

std::vector<Line> Scene::debug_lines(const Overlay& overlay) const {
    constexpr std::array<Color, 4> box_colors{{{255, 64, 64}, {64, 255, 96}, {80, 144, 255}, {255, 96, 255}}};
    const Sprites& all = sprites();
    std::vector<Line> lines;
    for (Slot slot = 0; slot < all.table().tags.size(); ++slot) {
        if (!visible(all.id(slot))) {
            continue;
        }
        const Sheet& art = impl_->sheet_of(slot);
        const auto number = static_cast<int>(all.table().frames[slot]);
        if (overlay.bounds) {
            outline(lines, world_bounds(all, slot), {255, 255, 255, 128});
        }
        if (overlay.boxes) {
            for_each_shape(art.boxes(), number, [&](const Rect& rect, std::size_t kind) {
                outline(lines, world_box(all, slot, rect), box_colors[kind % box_colors.size()]);
            });
        }
        if (overlay.sockets) {
            for_each_shape(art.sockets(), number, [&](Vec2 point, std::size_t) {
                cross(lines, world_point(all, slot, point), {2, 2}, {64, 255, 255});
            });
        }
        if (overlay.pivots) {
            cross(lines, all.table().positions[slot], {3, 0}, {255, 224, 64});
        }
    }
    return lines;
}

} // namespace flipsheet
