#pragma once

#include <flipsheet/math/geometry.hpp>

#include <array>
#include <deque>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace flipsheet::tool {

struct KeyPress {
    int key = 0;          ///< As GLFW numbers them. A letter is the one that the keyboard's layout gives.
    bool command = false; ///< Ctrl, or Cmd.
    bool shift = false;
    friend bool operator==(const KeyPress&, const KeyPress&) = default;
};

/// Keeps a window's input in order, and hands it to ImGui a little each frame. Before its version 1.87, ImGui looks
/// only at the latest state, so on a slow frame it would lose clicks and keys, or put them in the wrong place.
class InputQueue {
public:
    explicit InputQueue(GLFWwindow* window);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;
    ~InputQueue();

    /// Starts a frame of ImGui's GLFW back end, with the next input. Returns the key that was pressed, if one was.
    /// Each of ImGui's units is `scale` of the window's.
    std::optional<KeyPress> start_frame(float scale);
    /// Whether there is more to hand over.
    [[nodiscard]] bool is_busy() const { return !events_.empty() || idle_frames_ > 0; }
    /// The files that were dropped on the window since the last call.
    std::vector<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

private:
    struct Event {
        enum class Kind { move, button, scroll, key, character, focus } kind;
        Vec2 point{};
        int code = 0;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
    };
    static void push(GLFWwindow* window, const Event& event);
    void hand_over(const Event& event);

    GLFWwindow* window_;
    std::deque<Event> events_;
    int idle_frames_ = 0;
    float scale_ = 1;
    Vec2 mouse_{-1, -1};
    std::array<bool, 3> buttons_{};
    std::vector<std::filesystem::path> dropped_;
};

} // namespace flipsheet::tool
