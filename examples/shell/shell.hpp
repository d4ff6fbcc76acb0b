#pragma once

// What the examples share, and what your own program has already: a window, a loop and the keyboard.

#include <flipsheet/flipsheet.hpp>

#include <chrono>
#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace shell {

using Seconds = std::chrono::duration<double>;

inline constexpr flipsheet::Color meadow_green{79, 154, 82};
inline constexpr flipsheet::Color sky_blue{182, 226, 250};

/// A file in examples/art.
std::filesystem::path art(std::string_view name);

/// Prints the error, and returns the exit status.
int fail(const std::exception& error);
/// Prints what flipsheet says of a mistake, such as a misspelt name.
void report(std::string_view message);

/// A GLFW window with an OpenGL 3.3 core context. With no display, or with `--out`, it draws offscreen at a steady
/// 60 frames a second and writes the last one as a PNG. `--help` lists the options.
class Window {
public:
    /// `operands` names the arguments that the example takes after the options, such as "[FILE]".
    Window(const std::string& name, int argc, char** argv, std::string_view operands = {});
    ~Window();

    /// `glfwGetProcAddress`, or its equivalent offscreen.
    [[nodiscard]] flipsheet::GlLoader loader() const;
    [[nodiscard]] std::span<const std::string> operands() const;
    /// In pixels.
    [[nodiscard]] flipsheet::Size size() const;
    /// The greatest whole-number zoom that shows `height` pixels of the world around `center`; at least 1.
    [[nodiscard]] flipsheet::Camera camera(int height, flipsheet::Vec2 center = {}) const;

    /// Calls `frame` with the time since the one before, until the window is closed or Escape is pressed.
    void run(const std::function<void(Seconds)>& frame);
    /// What a frame has lately taken, drawing included.
    [[nodiscard]] double frame_ms() const;

    /// A key is a capital letter, a digit or a space. The arrow keys count as W, A, S and D.
    [[nodiscard]] bool held(char key) const;
    /// Whether it went down since the last frame.
    [[nodiscard]] bool pressed(char key) const;
    /// In pixels from the top left.
    [[nodiscard]] flipsheet::Vec2 cursor() const;
    [[nodiscard]] bool button_held() const;

    /// Fills the window, or a part of it, and clears the depth buffer there.
    void clear(flipsheet::Color color) const;
    void clear(flipsheet::Color color, flipsheet::Rect area) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace shell
