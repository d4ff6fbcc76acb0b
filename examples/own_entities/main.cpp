// A host with its own entities, its own glad and its own 3D world (plaza.cpp), and no Scene. Each entity keeps a
// Playhead, and one more animates an icon in Dear ImGui from the same clip and the same texture.

#include "own_entities/plaza.hpp"
#include "shell/shell.hpp"

#include <flipsheet/flipsheet.hpp>

#include <glad/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

/// The host's entity: it walks in a circle.
struct Fox {
    float radius;
    float angle;
    float direction;
    flipsheet::Playhead playhead;

    [[nodiscard]] glm::vec3 position(float ahead = 0) const {
        return radius * glm::vec3(std::cos(angle + ahead * direction), 0, std::sin(angle + ahead * direction));
    }
};

std::vector<Fox> make_foxes(const flipsheet::Clip& walk) {
    std::vector<Fox> foxes;
    for (const auto& [count, radius, direction] : {std::tuple{7, 2.2F, 1.F}, {12, 3.7F, -1.F}, {17, 5.2F, 1.F}}) {
        for (int i = 0; i < count; ++i) {
            const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(count);
            foxes.push_back({radius, angle, direction, start(walk, 1, random_phase(walk, foxes.size()))});
        }
    }
    return foxes;
}

/// The foxes stand upright in the plane of the screen, so each is a sprite scaled by its distance.
flipsheet::Instance billboard(const Fox& fox, const flipsheet::Clip& walk, const glm::mat4& world, float height) {
    const glm::vec4 feet = world * glm::vec4(fox.position(), 1);
    const glm::vec4 next = world * glm::vec4(fox.position(0.01F), 1);
    const float scale = height / 18 / feet.w;
    return {.frame = frame_at(walk, fox.playhead),
            .transform = {.position = glm::vec2(feet) / feet.w,
                          .scale = {scale, scale},
                          .flip_x = next.x / next.w < feet.x / feet.w}};
}

GLuint upload(const flipsheet::Image& page) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page.width, page.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, page.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

/// This sheet's frames are neither trimmed nor turned, so a frame's rectangle is all that an icon needs.
void icon(GLuint texture, const flipsheet::Atlas& atlas, int frame) {
    const auto [low, high] = atlas.uv(frame);
#if IMGUI_VERSION_NUM >= 19280 // From here on, ImGui does not use a texture's own filter.
    ImGui::GetWindowDrawList()->AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
#endif
    // An ImTextureID is a pointer or an integer, depending on the version of ImGui.
    ImGui::Image(ImTextureID(std::uintptr_t{texture}), {96, 96}, {low.x, low.y}, {high.x, high.y});
}

void begin_gui(const shell::Window& window, float seconds) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(window.size().width), static_cast<float>(window.size().height)};
    io.DeltaTime = std::max(seconds, 1e-4F);
    io.MousePos = {window.cursor().x, window.cursor().y};
    io.MouseDown[0] = window.button_held();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({12, 12}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({190, 190}, ImGuiCond_Once);
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("own_entities", argc, argv);
    flipsheet::Renderer renderer(window.loader(), {.on_misuse = shell::report});
    const Plaza plaza;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");

    const flipsheet::Sheet art = flipsheet::load(shell::art("fox.json"));
    const flipsheet::Clip& walk = art.clip("walk_right");
    const GLuint texture = upload(art.atlas().pages()[0]);
    renderer.use_texture(art.atlas(), {.name = texture});

    std::vector<Fox> foxes = make_foxes(walk);
    flipsheet::Playhead icon_playhead = flipsheet::start(walk);
    std::vector<flipsheet::Instance> instances;
    float speed = 1;
    float time = 0;

    window.run([&](shell::Seconds elapsed) {
        const auto seconds = static_cast<float>(elapsed.count());
        time += seconds;
        for (Fox& fox : foxes) {
            fox.angle += fox.direction * speed * seconds / fox.radius;
            fox.playhead.speed = speed;
            flipsheet::advance(walk, fox.playhead, elapsed);
        }
        icon_playhead.speed = speed;
        flipsheet::advance(walk, icon_playhead, elapsed);

        const glm::vec2 size(window.size().width, window.size().height);
        const glm::vec3 eye(13 * std::sin(0.5F + time / 8), 7, 13 * std::cos(0.5F + time / 8));
        const glm::mat4 world =
            glm::perspective(0.7F, size.x / size.y, 1.F, 40.F) * glm::lookAt(eye, glm::vec3(0), {0, 1, 0});
        const glm::mat4 screen = flipsheet::Camera{.viewport = window.size()}.matrix();

        // From back to front, with the monument among them.
        const auto nearness = [&](const Fox& fox) { return glm::dot(fox.position(), eye); };
        std::sort(foxes.begin(), foxes.end(), [&](const Fox& a, const Fox& b) { return nearness(a) < nearness(b); });
        const auto behind =
            std::count_if(foxes.begin(), foxes.end(), [&](const Fox& fox) { return nearness(fox) < 0; });
        const glm::mat4 to_pixels = glm::scale(glm::mat4(1), {size.x / 2, -size.y / 2, 1}) * world;
        instances.clear();
        for (const Fox& fox : foxes) {
            instances.push_back(billboard(fox, walk, to_pixels, size.y));
        }

        window.clear(shell::sky_blue);
        plaza.draw_floor(world);
        renderer.draw(art.atlas(), std::span(instances).first(behind), screen);
        plaza.draw_monument(world, time);
        renderer.draw(art.atlas(), std::span(instances).subspan(behind), screen);

        begin_gui(window, seconds);
        ImGui::Begin("The same clip");
        icon(texture, art.atlas(), flipsheet::frame_at(walk, icon_playhead));
        ImGui::SliderFloat("speed", &speed, -3, 3, "%.1f");
        ImGui::Text("%zu playheads", foxes.size() + 1);
        ImGui::End();
        ImGui::Render();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    });
    std::printf("%zu foxes; the icon shows frame %d\n", foxes.size(), flipsheet::frame_at(walk, icon_playhead));

    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    glDeleteTextures(1, &texture);
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
