// Sprites as components of EnTT's entities, in a GLFW window. The arrow keys move the foxes.
// docs/hosts.md explains the traps.

#include <flipsheet/flipsheet.hpp>

#include <GLFW/glfw3.h>
#include <entt/entity/registry.hpp>

#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace {

struct Position {
    flipsheet::Vec2 value;
};
/// The entity owns this sprite.
struct Sprite {
    flipsheet::SpriteId id;
};
/// The entity is destroyed when its clip finishes.
struct Temporary {};

void despawn(flipsheet::Scene& scene, entt::registry& registry, entt::entity entity) {
    scene.despawn(registry.get<Sprite>(entity).id);
}

entt::entity create(entt::registry& registry, flipsheet::Scene& scene, flipsheet::ClipId clip, flipsheet::Vec2 at) {
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, at);
    registry.emplace<Sprite>(entity, scene.spawn({.clip = clip, .scale = {4, 4}, .user = entt::to_integral(entity)}));
    return entity;
}

void update(entt::registry& registry, flipsheet::Scene& scene, flipsheet::Vec2 move, std::chrono::nanoseconds step) {
    for (auto [entity, position, sprite] : registry.view<Position, Sprite>().each()) {
        position.value += move;
        scene.set_position(sprite.id, position.value);
    }
    scene.update(step);
    for (const flipsheet::Event& event : scene.events()) {
        const auto entity = static_cast<entt::entity>(event.user);
        if (event.kind == flipsheet::EventKind::finished && registry.valid(entity) &&
            registry.all_of<Temporary>(entity)) {
            registry.destroy(entity);
        }
    }
}

/// Stands for your own GL drawing. GL counts `y` from the bottom.
void fill(int x, int y, int width, int height, flipsheet::Color color) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
    glClearColor(color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void run(GLFWwindow* window) {
    flipsheet::Renderer renderer(glfwGetProcAddress);
    flipsheet::Scene scene; // Made before the registry, whose signal uses it.
    entt::registry registry;
    registry.on_destroy<Sprite>().connect<&despawn>(scene);

    const flipsheet::SheetId fox = scene.add_sheet(flipsheet::load(FOX_SHEET));
    const flipsheet::ClipId walk = scene.clip(fox, "walk_right");
    create(registry, scene, walk, {0, 0});
    create(registry, scene, walk, {-150, 0});
    const entt::entity visitor = create(registry, scene, walk, {150, 0});
    registry.emplace<Temporary>(visitor);
    scene.release(registry.get<Sprite>(visitor).id); // It finishes its walk instead of repeating it.

    for (auto before = std::chrono::steady_clock::now(); glfwWindowShouldClose(window) == GLFW_FALSE;) {
        glfwPollEvents();
        const auto now = std::chrono::steady_clock::now();
        const flipsheet::Vec2 keys{glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT),
                                   glfwGetKey(window, GLFW_KEY_DOWN) - glfwGetKey(window, GLFW_KEY_UP)};
        update(registry, scene, keys * (200 * std::chrono::duration<float>(now - before).count()), now - before);
        before = now;

        flipsheet::Size size;
        glfwGetFramebufferSize(window, &size.width, &size.height);
        glViewport(0, 0, size.width, size.height);
        fill(0, 0, size.width, size.height, {40, 44, 60});
        fill(0, 0, size.width, size.height / 2, {60, 140, 70});
        renderer.draw(scene.sprites(), flipsheet::Camera{.viewport = size});
        fill(size.width / 2 - 60, size.height / 2 + 32, 120, 8, {220, 50, 50});
        glfwSwapBuffers(window);
    }
}

} // namespace

int main() try {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(480, 320, "flipsheet with EnTT", nullptr, nullptr);
    if (window == nullptr) {
        throw std::runtime_error("cannot open a window with OpenGL 3.3");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    run(window);
    glfwTerminate();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
