#pragma once

#include "apps/check/compositor.hpp"
#include "apps/check/dice.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet::check {

/// A scene of about 64x64 units, and beside it a plain list of what the scene was told.
class RandomScene {
public:
    explicit RandomScene(std::uint32_t seed);

    void change_something();
    /// Paints from the list alone.
    void paint(Compositor& compositor) const;

    Scene scene;

private:
    static constexpr int layer_count = 3;
    static constexpr int cels_per_sheet = 3;

    struct Sprite {
        SpriteId id;
        SpriteDesc desc;
        std::size_t sheet;
        Color flash;
    };

    float any(int least, int most, int steps);
    Vec2 any_position();
    Color any_color(std::uint8_t alpha);
    void add_sheet();
    void spawn();

    Dice dice_;
    bool fancy_; ///< Otherwise every sprite stays on the plainest shader.
    std::array<Layer, layer_count> layers_;
    std::vector<SheetId> sheets_;
    std::vector<std::vector<Cel>> cels_;
    std::vector<Sprite> sprites_; ///< In order of joining.
};

} // namespace flipsheet::check
