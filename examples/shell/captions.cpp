#include "shell/captions.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>
#include <utility>

namespace shell {
namespace {

constexpr float letter_width = 6;
constexpr float line_height = 10;
constexpr float margin = 6;

} // namespace

void Captions::add(flipsheet::Vec2 anchor, std::string text, flipsheet::Color color) {
    captions_.push_back({anchor, std::move(text), color});
}

void Captions::draw(flipsheet::Renderer& renderer, const Window& window) {
    const flipsheet::Camera camera = window.camera(360);
    const flipsheet::Vec2 inset{margin, margin};
    const flipsheet::Vec2 corner = camera.to_world({0, 0}) + inset;
    const flipsheet::Vec2 room = camera.to_world({window.size().width, window.size().height}) - inset - corner;
    const flipsheet::Vec2 pivot = font_.atlas().frames()[0].pivot;

    letters_.clear();
    for (const auto& [anchor, text, color] : captions_) {
        const float height = line_height * static_cast<float>(1 + std::count(text.begin(), text.end(), '\n'));
        float y = std::round(corner.y + anchor.y * (room.y - height));
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line); y += line_height) {
            float x = std::round(corner.x + anchor.x * (room.x - letter_width * static_cast<float>(line.size())));
            for (const unsigned char letter : line) {
                const flipsheet::Transform place{.position = flipsheet::Vec2{x, y} + pivot};
                letters_.push_back({.frame = std::toupper(letter) - ' ', .transform = place, .tint = color});
                x += letter_width;
            }
        }
    }
    renderer.draw(font_.atlas(), letters_, camera.matrix());
    captions_.clear();
}

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string milliseconds(double ms) {
    const long tenths = std::lround(ms * 10);
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " ms";
}

} // namespace shell
