#include "apps/editor/gui/input_queue.hpp"

#include "apps/host/window.hpp"
#include "core/files.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>

namespace flipsheet::tool {
namespace {

/// GLFW names keys by their places on a US keyboard, but Ctrl+Z means the key that types a z.
int key_by_layout(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

} // namespace

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(window, this);
    // Until the pointer has entered, ImGui asks GLFW where it is now, which is ahead of the queue.
    ImGui_ImplGlfw_CursorEnterCallback(window, GLFW_TRUE);
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) { push(from, {Kind::move, {x, y}}); });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) { push(from, {Kind::scroll, {x, y}}); });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
        push(from, {.kind = Kind::button, .code = button, .action = action, .modifiers = modifiers});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
        push(from, {Kind::key, {}, key, scancode, action, modifiers});
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
        push(from, {.kind = Kind::character, .code = static_cast<int>(character)});
    });
    glfwSetWindowFocusCallback(
        window, [](GLFWwindow* from, int focused) { push(from, {.kind = Kind::focus, .code = focused}); });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        std::vector<std::filesystem::path>& dropped =
            static_cast<InputQueue*>(glfwGetWindowUserPointer(from))->dropped_;
        dropped.clear();
        std::transform(paths, paths + count, std::back_inserter(dropped), utf8_path);
    });
}

InputQueue::~InputQueue() { glfwSetWindowUserPointer(window_, nullptr); }

void InputQueue::push(GLFWwindow* window, const Event& event) {
    auto* queue = static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
    // A held key repeats only as fast as frames can take it, so that nothing goes on after it is let go.
    if (queue != nullptr &&
        !(event.kind == Event::Kind::key && event.action == GLFW_REPEAT && !queue->events_.empty())) {
        queue->events_.push_back(event);
    }
}

void InputQueue::hand_over(const Event& event) {
    switch (event.kind) {
    case Event::Kind::move: mouse_ = event.point;
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_CursorPosCallback(window_, mouse_.x / scale_, mouse_.y / scale_);
#endif
        break;
    case Event::Kind::button:
        ImGui_ImplGlfw_MouseButtonCallback(window_, event.code, event.action, event.modifiers);
        if (event.code < std::ssize(buttons_)) {
            buttons_[event.code] = event.action == GLFW_PRESS;
        }
        break;
    case Event::Kind::scroll: ImGui_ImplGlfw_ScrollCallback(window_, event.point.x, event.point.y); break;
    case Event::Kind::key:
        ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.action, event.modifiers);
        break;
    case Event::Kind::character: ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code)); break;
    case Event::Kind::focus: ImGui_ImplGlfw_WindowFocusCallback(window_, event.code); break;
    }
}

std::optional<KeyPress> InputQueue::start_frame(float scale) {
    scale_ = scale;
    using Kind = Event::Kind;
    std::optional<KeyPress> pressed;
    if (idle_frames_ > 0) {
        --idle_frames_;
        // A key that stayed down through slow frames would repeat.
        if (!events_.empty() && events_.front().kind == Kind::key && events_.front().action == GLFW_RELEASE) {
            hand_over(events_.front());
            events_.pop_front();
        }
    } else if (!events_.empty()) {
        const Event first = events_.front();
        // A frame takes a run of moves or of scrolling, one button, or one key with what it types.
        const auto goes_with_first = [&](Kind kind) {
            return first.kind == Kind::key ? kind == Kind::character : kind == first.kind && kind != Kind::button;
        };
        do {
            hand_over(events_.front());
            events_.pop_front();
        } while (!events_.empty() && goes_with_first(events_.front().kind));
        if (first.kind == Kind::key && first.action != GLFW_RELEASE) {
            pressed = {key_by_layout(first.code, first.scancode),
                       (first.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
                       (first.modifiers & GLFW_MOD_SHIFT) != 0};
        }
        // A click or a command may bring up a tab or move the focus, which takes ImGui a few frames.
        const bool is_typing = ImGui::GetIO().WantTextInput && !ImGui::GetIO().InputQueueCharacters.empty();
        const bool is_command = pressed && first.action == GLFW_PRESS && first.code < GLFW_KEY_LEFT_SHIFT && !is_typing;
        idle_frames_ = is_command || (first.kind == Kind::button && first.action == GLFW_RELEASE) ? 4 : 0;
    }
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {io.DisplaySize.x / scale, io.DisplaySize.y / scale};
    io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * scale, io.DisplayFramebufferScale.y * scale};
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {mouse_.x / scale, mouse_.y / scale};
    std::ranges::copy(buttons_, io.MouseDown);
#endif
    return pressed;
}

} // namespace flipsheet::tool
