#pragma once

#include "shell/shell.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// The examples' font, which has the characters from space to Z. Small letters show as capitals.
flipsheet::FontSheet font();

/// Text over the picture, in a scene of its own.
class Captions {
public:
    /// `anchor` is a fraction of the window: {0, 0} is its top left, {0.5, 1} the middle of its bottom edge.
    /// A line break starts a new line.
    void add(flipsheet::Vec2 anchor, std::string text, flipsheet::Color color = flipsheet::white);
    /// Draws what was added, and forgets it.
    void draw(flipsheet::Renderer& renderer, const Window& window);

private:
    struct Caption {
        flipsheet::Vec2 anchor;
        std::string text;
        flipsheet::Color color;
    };
    flipsheet::Scene scene_;
    flipsheet::Typesetter type_{scene_, font()};
    std::vector<Caption> captions_;
};

/// Such as "100,000".
std::string grouped(std::size_t number);
/// Such as "16.7 ms".
std::string milliseconds(double ms);

} // namespace shell
