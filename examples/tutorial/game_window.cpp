#include "game_window.hpp"

#include <GLFW/glfw3.h>

#include <stdexcept>
#include <utility>

flipsheet::GlLoader open_window() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Fox", nullptr, nullptr);
    if (window == nullptr) {
        throw std::runtime_error("cannot open a window with OpenGL 3.3");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return glfwGetProcAddress;
}

std::optional<Input> next_input() {
    static double last_time = glfwGetTime();
    static bool space_was_down = false;
    GLFWwindow* window = glfwGetCurrentContext();
    glfwSwapBuffers(window);
    glfwPollEvents();
    const auto down = [window](int key) { return glfwGetKey(window, key) == GLFW_PRESS ? 1 : 0; };
    if (glfwWindowShouldClose(window) != 0 || down(GLFW_KEY_ESCAPE) != 0) {
        return std::nullopt;
    }

    Input input;
    glfwGetFramebufferSize(window, &input.window_size.width, &input.window_size.height);
    const double now = glfwGetTime();
    input.elapsed = std::chrono::duration<double>(now - std::exchange(last_time, now));
    input.arrows = {down(GLFW_KEY_RIGHT) - down(GLFW_KEY_LEFT), down(GLFW_KEY_DOWN) - down(GLFW_KEY_UP)};
    const bool space_is_down = down(GLFW_KEY_SPACE) != 0;
    input.fire = !std::exchange(space_was_down, space_is_down) && space_is_down;

    glViewport(0, 0, input.window_size.width, input.window_size.height);
    glClearColor(0.31F, 0.604F, 0.322F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return input;
}
