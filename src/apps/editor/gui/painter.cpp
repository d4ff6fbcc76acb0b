#include "apps/editor/gui/painter.hpp"

#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace flipsheet::tool {

void Painter::start_frame() {
    jobs_.clear();
    problem_ = std::exchange(next_problem_, {});
}

void Painter::add(Vec2 corner, const Camera& camera, Draw draw) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCallback(run, &jobs_.emplace_back(Job{this, corner, camera, std::move(draw)}));
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

void Painter::add_thumbnails(const Atlas& atlas, const std::vector<Thumbnail>& thumbnails) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    std::vector<Instance> instances;
    for (const auto& [frame, area, extent] : thumbnails) {
        const Vec2 size = extent.high - extent.low;
        const Vec2 room = area.high - area.low;
        const float fit = std::min(room.x / std::max(size.x, 1.F), room.y / std::max(size.y, 1.F));
        const float scale = fit * density >= 1 ? std::floor(fit * density) / density : fit;
        const Vec2 corner = area.low + (room - size * scale) * 0.5F;
        instances.push_back(
            {.frame = frame,
             .transform = {.position = Vec2{std::floor(corner.x), std::floor(corner.y)} - extent.low * scale,
                           .scale = {scale, scale}}});
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    add({},
        {.viewport = {static_cast<int>(window.x), static_cast<int>(window.y)},
         .center = Vec2{window.x, window.y} * 0.5F},
        [atlas, instances](Renderer& renderer, const Mat4& matrix) { return renderer.draw(atlas, instances, matrix); });
}

void Painter::run(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const Job& job = *static_cast<const Job*>(command->UserCallbackData);
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixels = [&](float points) {
        return static_cast<int>(std::lround(points * io.DisplayFramebufferScale.x));
    };
    const auto apply = [&](auto set, Vec2 corner, Vec2 size) {
        set(pixels(corner.x), pixels(io.DisplaySize.y - corner.y - size.y), std::max(pixels(size.x), 0),
            std::max(pixels(size.y), 0));
    };
    const ImVec4 clip = command->ClipRect;
    apply(glViewport, job.corner, {job.camera.viewport.width, job.camera.viewport.height});
    apply(glScissor, {clip.x, clip.y}, {clip.z - clip.x, clip.w - clip.y});
    if (const DrawStats stats = job.draw(job.painter->renderer_, job.camera.matrix()); !stats.skipped.empty()) {
        job.painter->next_problem_ = stats.skipped.front();
    }
}

} // namespace flipsheet::tool
