#pragma once

#include "shell/shell.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// Text over the picture. Each letter is an `Instance` of a frame of the font, so it needs no `Scene`.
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
    flipsheet::Sheet font_ = flipsheet::grid(flipsheet::load_image(art("font.png")), {.cell = {7, 8}});
    std::vector<Caption> captions_;
    std::vector<flipsheet::Instance> letters_;
};

/// Such as "100,000".
std::string grouped(std::size_t number);
/// Such as "16.7 ms".
std::string milliseconds(double ms);

} // namespace shell
