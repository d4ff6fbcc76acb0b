#pragma once

#include "rpg/world.hpp"
#include "shell/shell.hpp"

#include <deque>
#include <filesystem>
#include <string>

namespace rpg {

// The three sources of input.

Input keyboard_and_mouse(const shell::Window& window, const PixelCamera& camera);
/// Walks east along the road, and fights what it meets.
Input autopilot(World& world, int frame);

/// Each line of its file has a number of frames, the keys that are pressed in the first and held in all, and the
/// cursor's x and y in the picture. `_` is the space bar, `.` is no key, and `?` asks for a report after those frames.
class Script {
public:
    explicit Script(const std::filesystem::path& file);

    /// Once it has run out, no key is down.
    Input next();
    /// Whether the frame of the last input asked for a report.
    [[nodiscard]] bool wants_report() const { return wants_report_; }

private:
    struct Line {
        int frames = 0;
        std::string keys;
        Vec2 cursor;
    };

    std::deque<Line> lines_;
    int frames_done_ = 0; ///< Of the first line.
    bool wants_report_ = false;
};

} // namespace rpg
