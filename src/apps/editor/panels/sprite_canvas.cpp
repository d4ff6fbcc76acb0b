#include "apps/editor/panels/canvas.hpp"

#include "core/concat.hpp"

#include <flipsheet/atlas/transform.hpp>

#include <cmath>

namespace flipsheet::tool {

using namespace widgets;

namespace {

using Handle = SpriteCanvas::Handle;
using ShapeKind = ShapeName::Kind;

/// How near the pointer must be to a handle, in the window's pixels.
constexpr float grab_distance = 7;

/// Holds every frame, when the sprite is at the origin.
Bounds extent_of(const Atlas& atlas) {
    Bounds all;
    for (const Frame& frame : atlas.frames()) {
        const Bounds one = box_to_world(frame, {}, {0, 0, frame.size.width, frame.size.height}).bounds();
        all = {{std::min(all.low.x, one.low.x), std::min(all.low.y, one.low.y)},
               {std::max(all.high.x, one.high.x), std::max(all.high.y, one.high.y)}};
    }
    return all;
}

const Frame& shown_frame(const Session& session) { return session.sheet().atlas().frames()[session.preview().frame()]; }

void paint_sprite(const Workspace& workspace, const Viewport& viewport) {
    const Preview& preview = workspace.session.preview();
    std::vector<Instance> skins;
    for (int distance = preview.machine().empty() ? workspace.onion_skins : 0; distance > 0; --distance) {
        const Color faint{255, 255, 255, static_cast<std::uint8_t>(130 / distance)};
        skins.push_back(
            {.frame = preview.neighbour(-distance), .tint = faint, .effects = {.flash = {255, 70, 70, 170}}});
        skins.push_back(
            {.frame = preview.neighbour(distance), .tint = faint, .effects = {.flash = {70, 170, 255, 170}}});
    }
    viewport.paint([&preview, skins, overlay = workspace.overlay](Renderer& renderer, const Mat4& matrix) {
        renderer.draw(preview.sheet().atlas(), skins, matrix);
        DrawStats stats = renderer.draw(preview.scene().sprites(), matrix);
        renderer.draw(preview.scene().debug_lines(overlay), matrix);
        return stats;
    });
}

/// The shapes that show on the current frame: points, which are harder to hit, before boxes, and the selected one
/// first.
std::vector<Handle> handles_of(const Workspace& workspace) {
    const Session& session = workspace.session;
    const int frame = session.preview().frame();
    std::vector<Handle> handles;
    for (const auto& [name, by_frame] : session.sheet().sockets()) {
        if (const auto socket = by_frame.find(frame); workspace.overlay.sockets && socket != by_frame.end()) {
            handles.push_back({{ShapeKind::socket, name}, socket->second});
        }
    }
    if (workspace.overlay.pivots) {
        handles.push_back({{}, shown_frame(session).pivot});
    }
    for (const auto& [name, by_frame] : session.sheet().boxes()) {
        if (const auto box = by_frame.find(frame); workspace.overlay.boxes && box != by_frame.end()) {
            handles.push_back({.shape = {ShapeKind::box, name}, .box = box->second});
        }
    }
    std::ranges::stable_sort(handles, {}, [&](const Handle& handle) {
        return std::pair(handle.shape.kind == ShapeKind::box, handle.shape != session.shape);
    });
    return handles;
}

/// Where a shape is in the window. A point has no size.
Bounds place_of(const Handle& handle, const Session& session, const Viewport& viewport) {
    const Vec2 pivot = shown_frame(session).pivot;
    const Vec2 low = handle.point + Vec2{handle.box.x, handle.box.y} - pivot;
    return {viewport.to_window(low), viewport.to_window(low + Vec2{handle.box.width, handle.box.height})};
}

/// A point or the side of a box that is under the pointer, or else a box that it is within.
std::optional<Handle> handle_under_pointer(const Workspace& workspace, const Viewport& viewport) {
    const Vec2 mouse = vec(ImGui::GetMousePos());
    const auto side = [](float at, float low, float high) {
        const float reach = std::min(grab_distance, (high - low) / 3);
        return static_cast<int>(at >= high - reach) - static_cast<int>(at < low + reach);
    };
    std::optional<Handle> around;
    for (Handle handle : handles_of(workspace)) {
        const auto [low, high] = place_of(handle, workspace.session, viewport);
        if (std::max({low.x - mouse.x, low.y - mouse.y, mouse.x - high.x, mouse.y - high.y}) > grab_distance) {
            continue;
        }
        handle.side = {side(mouse.x, low.x, high.x), side(mouse.y, low.y, high.y)};
        if (handle.shape.kind != ShapeKind::box || handle.side != Point{}) {
            return handle;
        }
        around = around ? around : handle;
    }
    return around;
}

ImGuiMouseCursor cursor_for(const Handle& handle) {
    const auto [x, y] = handle.side;
    if (handle.shape.kind != ShapeKind::box || (x == 0) == (y == 0)) {
        return ImGuiMouseCursor_Hand;
    }
    return x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS;
}

Rect dragged_box(const Handle& handle, Vec2 moved) {
    const auto along = [&](int start, int size, int side, float distance) {
        const int by = static_cast<int>(std::lround(distance));
        if (side < 0) {
            return std::pair(start + std::min(by, size - 1), size - std::min(by, size - 1));
        }
        return std::pair(handle.side == Point{} ? start + by : start, side > 0 ? std::max(size + by, 1) : size);
    };
    const auto [x, width] = along(handle.box.x, handle.box.width, handle.side.x, moved.x);
    const auto [y, height] = along(handle.box.y, handle.box.height, handle.side.y, moved.y);
    return {x, y, width, height};
}

/// Points snap to whole pixels, or with Shift to halves.
void drag(Workspace& workspace, const Handle& handle, Vec2 moved) {
    const float steps = ImGui::GetIO().KeyShift ? 2.F : 1.F;
    const Vec2 exact = (handle.point + moved) * steps;
    const Vec2 point = Vec2{std::round(exact.x), std::round(exact.y)} * (1 / steps);
    workspace.edit([=, frames = workspace.session.frames_in(workspace.scope)](Document& document) {
        if (handle.shape.kind == ShapeKind::box) {
            set_box(document, handle.shape.name, frames, dragged_box(handle, moved));
        } else if (handle.shape.kind == ShapeKind::socket) {
            set_socket(document, handle.shape.name, frames, point);
        } else {
            set_pivot(document, frames, point);
        }
    });
}

void draw_handles(const Workspace& workspace, const Viewport& viewport) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Session& session = workspace.session;
    for (const Handle& handle : handles_of(workspace)) {
        const auto [low, high] = place_of(handle, session, viewport);
        const bool is_selected = handle.shape == session.shape;
        const ImU32 color = is_selected ? gold : IM_COL32_WHITE;
        if (handle.shape.kind != ShapeKind::box) {
            draw.AddCircle(im(low), grab_distance - 1, IM_COL32_BLACK, 0, 4);
            draw.AddCircle(im(low), grab_distance - 1, color, 0, 2);
        } else if (is_selected) {
            draw.AddRect(im(low), im(high), color, 0, 0, 2.0F);
            for (const Vec2 corner : {low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
                draw.AddRectFilled(im(corner - Vec2{3, 3}), im(corner + Vec2{3, 3}), color);
            }
        }
        tag(low + Vec2{8, 4}, handle.shape.kind == ShapeKind::pivot ? "pivot" : handle.shape.name, color);
    }
    if (const std::optional<formats::Borders> borders = borders_of(session.sheet(), session.preview().frame())) {
        const Frame& frame = shown_frame(session);
        const auto [left, top, right, bottom] = *borders;
        const auto at = [&](int x, int y) { return im(viewport.to_window(Vec2{x, y} - frame.pivot)); };
        draw.AddRect(at(left, 0), at(frame.size.width - right, frame.size.height), green);
        draw.AddRect(at(0, top), at(frame.size.width, frame.size.height - bottom), green);
    }
}

} // namespace

/// The sprite stands on its pivot, so when that is edited the camera moves the other way.
void SpriteCanvas::keep_picture_still(Workspace& workspace) {
    const int frame = workspace.session.preview().frame();
    const Vec2 pivot = shown_frame(workspace.session).pivot;
    if (workspace.cameras[0] && frame == last_frame_) {
        workspace.cameras[0]->center -= pivot - last_pivot_;
    }
    last_frame_ = frame;
    last_pivot_ = pivot;
}

void SpriteCanvas::follow_pointer(Workspace& workspace, const Viewport& viewport) {
    const bool is_held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!is_held || ImGui::IsItemActivated()) {
        const bool can_edit = ImGui::IsItemHovered() && workspace.session.preview().machine().empty();
        dragged_ = can_edit ? handle_under_pointer(workspace, viewport) : std::nullopt;
    }
    if (dragged_) {
        ImGui::SetMouseCursor(cursor_for(*dragged_));
    }
    if (is_held && !dragged_) {
        viewport.follow_drag();
    } else if (is_held && ImGui::IsItemActivated()) {
        workspace.session.shape = dragged_->shape;
        workspace.session.preview().scrub(workspace.session.preview().index());
        workspace.next_tab = Tab::shapes;
    } else if (constexpr float slack = 3; is_held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, slack)) {
        drag(workspace, *dragged_, vec(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, slack)) * (1 / viewport.zoom()));
    }
}

void SpriteCanvas::show(Workspace& workspace) {
    keep_picture_still(workspace);
    const Viewport viewport(workspace, workspace.cameras[0],
                            [&] { return extent_of(workspace.session.sheet().atlas()); });
    follow_pointer(workspace, viewport);
    paint_sprite(workspace, viewport);
    const Session& session = workspace.session;
    const Size size = shown_frame(session).size;
    tag(vec(ImGui::GetWindowPos()) + Vec2{4, 4},
        concat("frame ", session.sheet().frame_names()[session.preview().frame()], ", ", size.width, "x", size.height),
        grey);
    if (workspace.session.preview().machine().empty()) {
        draw_handles(workspace, viewport);
    }
}

} // namespace flipsheet::tool
