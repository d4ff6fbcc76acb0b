#include "apps/editor/panels/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::tool {

using namespace widgets;

namespace {

constexpr int chequer_cells = 64;
constexpr float least_zoom = 1.F / 64;
constexpr float most_zoom = 256;

Atlas make_chequer() {
    Image image{chequer_cells, chequer_cells};
    for (int cell = 0; cell < chequer_cells * chequer_cells; ++cell) {
        image.pixels.push_back((cell + cell / chequer_cells) % 2 == 0 ? white : Color{232, 232, 232});
    }
    return {{image}, {{.rect = {0, 0, chequer_cells, chequer_cells}, .size = {chequer_cells, chequer_cells}}}};
}

Size room_left() {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    return {std::max(static_cast<int>(room.x), 1), std::max(static_cast<int>(room.y), 1)};
}

Camera framing(const Bounds& area, Size viewport) {
    const Vec2 size = area.high - area.low;
    const float zoom = 0.9F * std::min(static_cast<float>(viewport.width) / std::max(size.x, 1.F),
                                       static_cast<float>(viewport.height) / std::max(size.y, 1.F));
    return {.viewport = viewport,
            .center = (area.low + area.high) * 0.5F,
            .zoom = std::clamp(zoom >= 2 ? std::floor(zoom) : zoom, least_zoom, most_zoom)};
}

} // namespace

Viewport::Viewport(Workspace& workspace, std::optional<Camera>& camera, const std::function<Bounds()>& content)
    : workspace_(workspace), corner_(vec(ImGui::GetCursorScreenPos())),
      camera_(camera ? *camera : camera.emplace(framing(content(), room_left()))) {
    camera_.viewport = room_left();
    ImGui::InvisibleButton("canvas", im({camera_.viewport.width, camera_.viewport.height}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle |
                               ImGuiButtonFlags_MouseButtonRight);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        follow_drag();
    }
    if (const float wheel = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && wheel != 0) {
        const float zoom = std::clamp(camera_.zoom * std::pow(1.25F, wheel), least_zoom, most_zoom);
        camera_.zoom_at(vec(ImGui::GetMousePos()) - corner_, zoom / camera_.zoom);
    }
}

void Viewport::follow_drag() const {
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        camera_.center -= vec(ImGui::GetIO().MouseDelta) * (1 / camera_.zoom);
    }
}

void Viewport::paint(Painter::Draw draw) const {
    static const Atlas chequer = make_chequer();
    const Vec2 size{camera_.viewport.width, camera_.viewport.height};
    const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(std::clamp(workspace_.backdrop[i], 0.F, 1.F) * 255);
    };
    const float cell = std::max(16.F, std::ceil(std::max(size.x, size.y) / chequer_cells));
    const std::array squares{
        Instance{.transform = {.scale = {cell, cell}}, .tint = {channel(0), channel(1), channel(2)}}};
    workspace_.painter.add(
        corner_, {.viewport = camera_.viewport, .center = size * 0.5F},
        [squares](Renderer& renderer, const Mat4& matrix) { return renderer.draw(chequer, squares, matrix); });
    workspace_.painter.add(corner_, camera_, std::move(draw));
}

} // namespace flipsheet::tool
