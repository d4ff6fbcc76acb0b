#include "apps/editor/canvas.hpp"

#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace flipsheet::tool {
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

/// Holds every frame, when the sprite is at the origin.
Bounds reach_of(const Atlas& atlas) {
    Bounds all;
    for (const Frame& frame : atlas.frames()) {
        const Bounds one = box_to_world(frame, {}, {0, 0, frame.size.width, frame.size.height}).bounds();
        all = {{std::min(all.low.x, one.low.x), std::min(all.low.y, one.low.y)},
               {std::max(all.high.x, one.high.x), std::max(all.high.y, one.high.y)}};
    }
    return all;
}

Camera framing(const Bounds& area, Size viewport) {
    const Vec2 size = area.high - area.low;
    const float zoom = 0.9F * std::min(static_cast<float>(viewport.width) / std::max(size.x, 1.F),
                                       static_cast<float>(viewport.height) / std::max(size.y, 1.F));
    return {.viewport = viewport,
            .center = (area.low + area.high) * 0.5F,
            .zoom = std::clamp(zoom >= 1 ? std::floor(zoom) : zoom, least_zoom, most_zoom)};
}

void follow_mouse(Camera& camera, Vec2 mouse) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        camera.center = camera.center - Vec2{io.MouseDelta.x, io.MouseDelta.y} * (1 / camera.zoom);
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const float zoom = std::clamp(camera.zoom * std::pow(1.25F, io.MouseWheel), least_zoom, most_zoom);
        camera.zoom_at(mouse, zoom / camera.zoom);
    }
}

ImVec2 im(Vec2 point) { return {point.x, point.y}; }
Vec2 vec(ImVec2 point) { return {point.x, point.y}; }

} // namespace

Canvas::Canvas() : chequer_(make_chequer()) {}

float Canvas::zoom() const { return cameras_[show_pages ? 1 : 0].value_or(Camera{}).zoom; }

void Canvas::lay_out(Preview& preview) {
    const Atlas& atlas = preview.sheet().atlas();
    page = std::clamp(page, 0, static_cast<int>(atlas.pages().size()) - 1);
    corner_ = vec(ImGui::GetCursorScreenPos());
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Size viewport{std::max(static_cast<int>(room.x), 1), std::max(static_cast<int>(room.y), 1)};
    ImGui::InvisibleButton("canvas", im({viewport.width, viewport.height}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);

    std::optional<Camera>& camera = cameras_[show_pages ? 1 : 0];
    if (!camera) {
        const Image& image = atlas.pages()[page];
        camera = framing(show_pages ? Bounds{{}, {image.width, image.height}} : reach_of(atlas), viewport);
    }
    camera->viewport = viewport;
    follow_mouse(*camera, vec(ImGui::GetMousePos()) - corner_);
    if (show_pages) {
        outline_frames(preview, *camera, ImGui::IsItemHovered());
    } else {
        label_shapes(preview, *camera);
    }
}

void Canvas::label_shapes(const Preview& preview, const Camera& camera) const {
    const auto label = [&](const std::string& name, Vec2 world) {
        const Vec2 at = corner_ + camera.to_screen(world) + Vec2{4, 2};
        ImGui::GetWindowDrawList()->AddText(im(at + Vec2{1, 1}), IM_COL32_BLACK, name.c_str());
        ImGui::GetWindowDrawList()->AddText(im(at), IM_COL32_WHITE, name.c_str());
    };
    for (const auto& [name, frames] : preview.sheet().boxes()) {
        if (const std::optional<Box> box = preview.scene().box(preview.sprite(), name); box && overlay.boxes) {
            label(name, box->corners[0]);
        }
    }
    for (const auto& [name, frames] : preview.sheet().sockets()) {
        if (const std::optional<Vec2> point = preview.scene().socket(preview.sprite(), name);
            point && overlay.sockets) {
            label(name, *point);
        }
    }
}

void Canvas::outline_frames(Preview& preview, const Camera& camera, bool hovered) {
    const Sheet& sheet = preview.sheet();
    const auto outline = [&](int number, ImU32 color, float thickness) {
        const Frame& frame = sheet.atlas().frames()[number];
        const Rect rect = frame.rect;
        const ImVec2 low = im(corner_ + camera.to_screen({rect.x, rect.y}));
        const ImVec2 high = im(corner_ + camera.to_screen({rect.x + rect.width, rect.y + rect.height}));
        // Outlines closer than a few pixels would hide the art.
        if (frame.page == page && (thickness > 1 || high.x - low.x > 5) && ImGui::IsRectVisible(low, high)) {
            ImGui::GetWindowDrawList()->AddRect(low, high, color, 0, 0, thickness);
        }
        return frame.page == page && ImGui::IsMouseHoveringRect(low, high);
    };
    int pointed = -1;
    for (int frame = 0; frame < sheet.frame_count(); ++frame) {
        pointed = outline(frame, IM_COL32(255, 255, 255, 50), 1) && pointed < 0 ? frame : pointed;
    }
    if (preview.frame() >= 0) {
        outline(preview.frame(), IM_COL32(255, 200, 80, 255), 2);
    }
    if (hovered && pointed >= 0) {
        outline(pointed, IM_COL32_WHITE, 2);
        const Frame& frame = sheet.atlas().frames()[pointed];
        ImGui::SetTooltip("%d: %s\n%dx%d at %d, %d%s", pointed, sheet.frame_names()[pointed].c_str(), frame.rect.width,
                          frame.rect.height, frame.rect.x, frame.rect.y,
                          frame.rotation != Rotation::none ? ", turned" : "");
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            preview.select_frame(pointed);
            show_pages = false;
        }
    }
}

void Canvas::draw(Renderer& renderer, const Preview& preview) {
    const std::optional<Camera>& camera = cameras_[show_pages ? 1 : 0];
    if (!camera) {
        return;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 size{camera->viewport.width, camera->viewport.height};
    const auto pixels = [&](float points) {
        return static_cast<int>(std::lround(points * io.DisplayFramebufferScale.x));
    };
    glViewport(pixels(corner_.x), pixels(io.DisplaySize.y - corner_.y - size.y), pixels(size.x), pixels(size.y));

    const auto channel = [&](int i) { return static_cast<std::uint8_t>(std::clamp(backdrop[i], 0.F, 1.F) * 255); };
    const float cell = std::max(16.F, std::ceil(std::max(size.x, size.y) / chequer_cells));
    const std::array squares{
        Instance{.transform = {.scale = {cell, cell}}, .tint = {channel(0), channel(1), channel(2)}}};
    renderer.draw(chequer_, squares, Camera{.viewport = camera->viewport, .center = size * 0.5F}.matrix());

    if (show_pages) {
        const Atlas& atlas = preview.sheet().atlas();
        const Image& image = atlas.pages()[page];
        const Frame whole{.page = page, .rect = {0, 0, image.width, image.height}, .size = {image.width, image.height}};
        problems_ = renderer.draw(atlas.with_frames({whole}), std::array{Instance{}}, camera->matrix()).skipped;
    } else {
        draw_sprite(renderer, preview, camera->matrix());
    }
}

void Canvas::draw_sprite(Renderer& renderer, const Preview& preview, const Mat4& matrix) {
    std::vector<Instance> skins;
    for (int distance = onion_skins; distance > 0; --distance) {
        const Color faint{255, 255, 255, static_cast<std::uint8_t>(130 / distance)};
        skins.push_back(
            {.frame = preview.neighbour(-distance), .tint = faint, .effects = {.flash = {255, 70, 70, 170}}});
        skins.push_back(
            {.frame = preview.neighbour(distance), .tint = faint, .effects = {.flash = {70, 170, 255, 170}}});
    }
    renderer.draw(preview.sheet().atlas(), skins, matrix);
    problems_ = renderer.draw(preview.scene().sprites(), matrix).skipped;
    renderer.draw(preview.scene().debug_lines(overlay), matrix);
}

} // namespace flipsheet::tool
