#include "apps/host/context.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace flipsheet::host {

/// GLFW is never terminated: that would close the program's other windows.
struct Context::Native {
    GLFWwindow* window = nullptr;

    ~Native() { glfwDestroyWindow(window); }
};

Context::Context(const ContextDesc& desc) {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(ErrorCode::gl, "GLFW cannot start: without EGL, even a hidden window needs a display");
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, desc.debug ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, desc.api == Api::gl45 ? 4 : 3);
    if (desc.api == Api::es30) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    } else {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, desc.api == Api::gl45 ? 5 : 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS gives no other kind.
    }
    GLFWwindow* window = glfwCreateWindow(16, 16, "flipsheet", nullptr, nullptr);
    glfwDefaultWindowHints();
    if (window == nullptr) {
        throw Error(ErrorCode::gl, concat("GLFW offers no context for ", api_name(desc.api)));
    }
    native_ = std::make_unique<Native>();
    native_->window = window;
    make_current();
    load_gl(loader());
}

Context::~Context() = default;

void Context::make_current() const { glfwMakeContextCurrent(native_->window); }

GlLoader Context::loader() { return glfwGetProcAddress; }

} // namespace flipsheet::host
