#pragma once

// A visible window, for the editor and the examples. It is all inline, so that only they need GLFW.

#include "apps/host/context.hpp"

#include <flipsheet/core/error.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <memory>
#include <string>

namespace flipsheet::host {

struct CloseWindow {
    void operator()(GLFWwindow* /*window*/) const { glfwTerminate(); }
};

/// A program has one at a time.
using Window = std::unique_ptr<GLFWwindow, CloseWindow>;

/// Its OpenGL 3.3 core context is current, waits for the display when it swaps, and has had `load_gl`. Throws `Error`.
inline Window open_window(const std::string& title, Size size) {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(ErrorCode::gl, "cannot open a window: there is no display");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS gives no other kind.
    Window window(glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr));
    if (!window) {
        glfwTerminate();
        throw Error(ErrorCode::gl, "cannot open a window: the display offers no OpenGL 3.3");
    }
    glfwMakeContextCurrent(window.get());
    glfwSwapInterval(1);
    load_gl(glfwGetProcAddress);
    return window;
}

} // namespace flipsheet::host
