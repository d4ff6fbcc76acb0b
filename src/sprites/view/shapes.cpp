#include "sprites/view/shapes.hpp"
#include "sprites/parts/placement.hpp"
#include "sprites/view/queries.hpp"

namespace flipsheet {
namespace {

Placement placed(const SpriteStore& store, Location at) { return placement_of(store, at, layout_of(store, at).pivot); }

Box bounds_in_world(const SpriteStore& store, Location at) {
    return placed(store, at).to_world(layout_of(store, at).bounds);
}
Box rect_in_world(const SpriteStore& store, Location at, const Rect& rect) {
    return placed(store, at).to_world(to_bounds(rect));
}
Vec2 point_in_world(const SpriteStore& store, Location at, Vec2 point) { return placed(store, at).to_world(point); }

int frame_number(const SpriteStore& store, Location at) { return static_cast<int>(store.cell(column::frame, at)); }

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

std::optional<Box> world_bounds(const Sprites& sprites, SpriteId id) {
    const Location at = sprites.resolved(id);
    return at ? std::optional(bounds_in_world(sprites.store(), at)) : std::nullopt;
}

std::optional<Box> world_box(const Sprites& sprites, SpriteId id, std::string_view name) {
    const SpriteStore& store = sprites.store();
    const Location at = sprites.resolved(id);
    const std::optional<Rect> rect = at ? store.art(at).sheet->box(name, frame_number(store, at)) : std::nullopt;
    return rect ? std::optional(rect_in_world(store, at, *rect)) : std::nullopt;
}

std::optional<Vec2> world_socket(const Sprites& sprites, SpriteId id, std::string_view name) {
    const SpriteStore& store = sprites.store();
    const Location at = sprites.resolved(id);
    const std::optional<Vec2> point = at ? store.art(at).sheet->socket(name, frame_number(store, at)) : std::nullopt;
    return point ? std::optional(point_in_world(store, at, *point)) : std::nullopt;
}

std::optional<Vec2> world_socket(const Sprites& sprites, SpriteId id, NameId name) {
    const SpriteStore& store = sprites.store();
    const Location at = name != NameId{} ? sprites.resolved(id) : Location{};
    if (!at) {
        return std::nullopt;
    }
    const Vec2 point = store.sheets().socket(store.cell(column::sheet, at), name, store.cell(column::frame, at));
    return std::isnan(point.x) ? std::nullopt : std::optional(point_in_world(store, at, point));
}

std::vector<Line> debug_lines(const Sprites& sprites, const Overlay& overlay) {
    constexpr std::array<Color, 4> box_colors{{{255, 64, 64}, {64, 255, 96}, {80, 144, 255}, {255, 96, 255}}};
    const SpriteStore& store = sprites.flushed();
    std::vector<SpriteId> ids;
    list_sprites(store, overlay.layers, ids);
    std::vector<Line> lines;
    for (const SpriteId id : ids) {
        const Location at = store.find(id);
        if (store.has(at, flag::invisible)) {
            continue;
        }
        const Sheet& art = *store.art(at).sheet;
        if (overlay.bounds) {
            outline(lines, bounds_in_world(store, at), {255, 255, 255, 128});
        }
        if (overlay.boxes) {
            for_each_shape(art.boxes(), frame_number(store, at), [&](const Rect& rect, std::size_t kind) {
                outline(lines, rect_in_world(store, at, rect), box_colors[kind % box_colors.size()]);
            });
        }
        if (overlay.sockets) {
            for_each_shape(art.sockets(), frame_number(store, at), [&](Vec2 point, std::size_t) {
                cross(lines, point_in_world(store, at, point), {2, 2}, {64, 255, 255});
            });
        }
        if (overlay.pivots) {
            cross(lines, store.cell(column::position, at), {3, 0}, {255, 224, 64});
        }
    }
    return lines;
}

} // namespace flipsheet
