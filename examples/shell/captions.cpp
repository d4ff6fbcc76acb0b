#include "shell/captions.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace shell {

flipsheet::FontSheet font() {
    std::string characters('Z' - ' ' + 1, ' ');
    std::iota(characters.begin(), characters.end(), ' ');
    flipsheet::FontSheet art =
        grid_font(flipsheet::load(shell::art("font.png"), {.cell = {7, 8}}), characters, {.spacing = -1});
    for (char32_t letter = 'a'; letter <= 'z'; ++letter) {
        art.font.set_glyph(letter, *art.font.find(letter - 'a' + 'A'));
    }
    return art;
}

void Captions::add(flipsheet::Vec2 anchor, std::string text, flipsheet::Color color) {
    captions_.push_back({anchor, std::move(text), color});
}

void Captions::draw(flipsheet::Renderer& renderer, const Window& window) {
    const flipsheet::Camera camera = window.camera(360);
    const flipsheet::Vec2 inset{6, 6};
    const flipsheet::Vec2 corner = camera.to_world({0, 0}) + inset;
    const flipsheet::Vec2 room = camera.to_world({window.size().width, window.size().height}) - inset - corner;
    std::vector<flipsheet::SpriteId> texts;
    texts.reserve(captions_.size());
    for (const auto& [anchor, text, color] : captions_) {
        texts.push_back(type_.spawn(
            text, {.position = corner + flipsheet::Vec2{anchor.x * room.x, anchor.y * room.y}, .tint = color},
            {.align = static_cast<flipsheet::Align>(std::lround(2 * anchor.x)), .pivot = anchor, .line_spacing = 2}));
    }
    renderer.draw(scene_.sprites(), camera);
    scene_.despawn_many(texts);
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
