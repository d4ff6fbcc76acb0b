#pragma once

#include "scene/scene_fixture.hpp"

#include <flipsheet/text/text.hpp>

namespace flipsheet::test {

/// Each character is a solid square.
inline FontSheet squares(std::string_view characters, int count, int side = 8) {
    return grid_font(row_of_frames(count, side), characters);
}

class Text : public testing::Test {
protected:
    static FontSheet kerned() {
        FontSheet art = squares("abc?é中-…", 8);
        art.font.set_kerning('a', 'c', -3);
        return art;
    }

    /// A '#' for each square that is drawn, and a line for each row of them.
    std::string picture(Size cells) const {
        std::string rows;
        for (int y = 0; y < cells.height; ++y) {
            for (int x = 0; x < cells.width; ++x) {
                rows += scene.pick({x * 8 + 4, y * 8 + 4}) ? '#' : '.';
            }
            rows += '|';
        }
        return rows;
    }
    std::string shown(std::string_view text, Size cells, const TextStyle& style = {}) {
        const SpriteId id = type.spawn(text, {}, style);
        std::string rows = picture(cells);
        scene.despawn(id);
        return rows;
    }

    std::vector<std::string> told;
    Scene scene{{.on_misuse = [this](std::string_view message) { told.emplace_back(message); }}};
    Typesetter type{scene, kerned()};
};

} // namespace flipsheet::test
