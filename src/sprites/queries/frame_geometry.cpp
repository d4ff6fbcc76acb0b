#include "sprites/queries/frame_geometry.hpp"
#include "sprites/queries/queries.hpp"

namespace flipsheet {
namespace {

/// Takes what is measured from the top left of a sprite's picture into the world.
struct PlacedPicture {
    World world;
    Layout layout;
    Affine placement;

    PlacedPicture(const Sprites& sprites, Location at)
        : world(sprites.world(at, Shakes::added)), layout(layout_of(sprites.store(), at, world.frame)),
          placement(placement_of(sprites.store(), world)) {}

    [[nodiscard]] Box place(const Bounds& area) const noexcept { return placement.apply(shifted(area, -layout.pivot)); }
    [[nodiscard]] Vec2 place(Vec2 point) const noexcept { return placement.apply(point - layout.pivot); }
};

void outline(std::vector<Line>& lines, const Box& box, Color color) {
    for (std::size_t i = 0; i < box.corners.size(); ++i) {
        lines.push_back({box.corners[i], box.corners[(i + 1) % box.corners.size()], color});
    }
}

/// Two lines through a point: along `arm`, and across it.
void add_cross(std::vector<Line>& lines, Vec2 point, Vec2 arm, Color color) {
    const Vec2 across{-arm.y, arm.x};
    lines.push_back({point - arm, point + arm, color});
    lines.push_back({point - across, point + across, color});
}

/// Calls `visit(value, number)` for each box or socket of a frame. The number is the same for a name on every frame.
template <class Value, class Visit> void for_each_on_frame(const Shapes<Value>& all, int frame, Visit visit) {
    std::size_t number = 0;
    for (const auto& [name, by_frame] : all) {
        if (const auto found = by_frame.find(frame); found != by_frame.end()) {
            visit(found->second, number);
        }
        ++number;
    }
}

void sketch_shape(const SpriteStore& store, Location at, const PlacedPicture& picture, const Overlay& overlay,
                  std::vector<Line>& lines) {
    const KeptShape& kept = laid_out_shape(store, at, picture.world.frame);
    const std::size_t first = lines.size();
    kept.shape->sketch({store, at, store.art(at), picture.world.frame}, overlay, lines);
    const Affine placement = picture.placement * Affine{.origin = kept.pivot_shift};
    for (Line& line : std::span(lines).subspan(first)) {
        line = {placement.apply(line.from), placement.apply(line.to), line.color};
    }
}

} // namespace

Box world_bounds(const Sprites& sprites, Location at) {
    const PlacedPicture picture(sprites, at);
    return picture.place(measured_layout_of(sprites.store(), at, picture.world.frame).bounds);
}

std::optional<Box> world_box(const Sprites& sprites, Location at, Name name) {
    const SpriteStore& store = sprites.store();
    const PlacedPicture picture(sprites, at);
    if (const std::optional<Box> own = shape_box_of(store, at, picture.world.frame, store.sheets().text(name))) {
        return picture.placement.apply(*own);
    }
    const std::optional<Rect> rect =
        store.art(at).sheet->box(store.sheets().text(name), static_cast<int>(picture.world.frame));
    return rect ? std::optional(picture.place(to_bounds(*rect))) : std::nullopt;
}

std::optional<Vec2> world_socket(const Sprites& sprites, Location at, Name name) {
    const PlacedPicture picture(sprites, at);
    const std::optional<Socket> socket = socket_of(sprites.store(), at, picture.world.frame, name);
    return socket ? std::optional(picture.placement.apply(socket->point)) : std::nullopt;
}

std::vector<Line> debug_lines(const Sprites& sprites, const Overlay& overlay) {
    constexpr std::array<Color, 4> box_colors{{{255, 64, 64}, {64, 255, 96}, {80, 144, 255}, {255, 96, 255}}};
    const SpriteStore& store = sprites.store();
    std::vector<SpriteId> ids;
    list_sprites(store, overlay.layers, ids);
    std::vector<Line> lines;
    for (const SpriteId id : ids) {
        const Location at = store.find(id);
        const PlacedPicture picture(sprites, at);
        if (picture.world.hidden) {
            continue;
        }
        const Sheet& art = *store.art(at).sheet;
        const auto frame = static_cast<int>(picture.world.frame);
        if (overlay.bounds) {
            outline(lines, world_bounds(sprites, at), {255, 255, 255, 128});
        }
        if (overlay.boxes) {
            for_each_on_frame(art.boxes(), frame, [&](const Rect& rect, std::size_t kind) {
                outline(lines, picture.place(to_bounds(rect)), box_colors[kind % box_colors.size()]);
            });
        }
        if (overlay.sockets) {
            for_each_on_frame(art.sockets(), frame, [&](Vec2 point, std::size_t) {
                add_cross(lines, picture.place(point), {2, 2}, {64, 255, 255});
            });
        }
        if (store.has(at, flag::shaped)) {
            sketch_shape(store, at, picture, overlay, lines);
        }
        if (overlay.pivots) {
            add_cross(lines, position_in(store, picture.world), {3, 0}, {255, 224, 64});
        }
    }
    return lines;
}

} // namespace flipsheet
