#pragma once

#include <flipsheet/flipsheet.hpp>

#include <chrono>
#include <optional>

/// What the game needs to know in one pass of its loop.
struct Input {
    flipsheet::Size window_size{};           ///< In pixels.
    std::chrono::duration<double> elapsed{}; ///< Since the last pass.
    glm::vec2 arrows{};                      ///< Each of x and y is -1, 0 or 1. Down is positive.
    bool fire = false;                       ///< Whether the space bar has just been pressed.
};

/// Opens the window, and returns the function with which flipsheet finds OpenGL.
flipsheet::GlLoader open_window();

/// Shows what was drawn, and clears the window for the next picture. Returns nothing once the window is closed.
std::optional<Input> next_input();
