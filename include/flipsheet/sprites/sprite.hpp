#pragma once

#include <flipsheet/atlas/transform.hpp>
#include <flipsheet/core/id.hpp>
#include <flipsheet/core/name.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

namespace flipsheet {

/// Everything that there is to draw. A `Scene` owns one, and a `Renderer` reads it.
class Sprites;

/// Changes to one sprite's colours that keep it in its batch. The defaults cost nothing.
struct Effects {
    Color flash = transparent;     ///< Mixed into the sprite's colour, by its alpha.
    Color outline = transparent;   ///< One texel wide, around what is opaque.
    int palette_row = 0;           ///< See `Atlas::with_palette`. A row that does not exist counts as 0.
    std::array<float, 4> custom{}; ///< For the renderer's fragment hook.
    bool additive = false;         ///< It adds light to what is below it, in a layer of the normal blend.
    friend bool operator==(const Effects&, const Effects&) = default;
};

enum class Blend : std::uint8_t {
    normal,
    additive,
    multiply,
    screen,
    /// Pixels of at least half alpha are opaque, and the rest are not drawn. Where the host uses a depth
    /// buffer, that does the ordering and spares hidden pixels. The picture is the same either way.
    cutout,
};

/// Which sprite of a layer is on top. Among equals it is the one that joined later.
enum class Order : std::uint8_t {
    sheet, ///< That of the sheet which was added later. The cheapest.
    y,     ///< The one lower on screen, after adding its `depth` as a bias. Exact across sheets.
    depth, ///< The one with the greater `depth`. Exact across sheets.
};

/// Stands a layer in the host's 3D world, at z = `origin` + `scale` × the sprite's key. The key is what the layer
/// is ordered by: y (growing down the screen) plus bias, or depth; 0 for `Order::sheet`.
struct WorldZ {
    float origin = 0;
    float scale = 1;
    friend bool operator==(WorldZ, WorldZ) = default;
};

/// Layers are numbered by any `int`, and a greater number is on top.
struct Layer {
    Blend blend = Blend::normal;
    Order order = Order::sheet;
    /// With this, the layer is hidden behind the host's geometry, and a cut-out layer hides that in turn.
    /// Without it, blended layers ignore the depth buffer, and cut-out layers share out z from 0 to 1.
    std::optional<WorldZ> z{};
    /// How far the layer scrolls when the camera moves by 1: less for a distant background, more for a foreground.
    /// It lies at its own positions when the camera is centred on the origin.
    Vec2 parallax{1, 1};
    /// The layer ignores the camera, as a HUD does. Its positions are pixels from the top left of the viewport, or from
    /// the bottom left in a scene whose y is up.
    bool fixed_to_screen = false;
    friend bool operator==(const Layer&, const Layer&) = default;
};

/// The layers from `first` to `last`, both included. The default is all of them.
struct LayerRange {
    int first = (std::numeric_limits<int>::min)();
    int last = (std::numeric_limits<int>::max)();
};

/// New values for many sprites: each array that is not empty has one value for each sprite, in the same order.
struct SpriteArrays {
    Strided<const Vec2> positions{};
    Strided<const Vec2> scales{};
    Strided<const float> rotations{}; ///< In radians, as in `Transform`.
    Strided<const bool> flips_x{};
    Strided<const bool> flips_y{};
    Strided<const Color> tints{};
    Strided<const float> depths{};
    Strided<const Vec2> headings{}; ///< As in `Scene::face`.
    Strided<const float> skews{};   ///< In radians, as in `Transform`.
};

/// Narrows a search by place, such as `Scene::query_area`.
struct Query {
    /// By default it searches what stands in the world: no tile map, and no layer with parallax or fixed to the screen.
    /// Within layers that are named, it finds those too, and a map's sprite where that draws a tile.
    LayerRange layers{};
    /// The box to test, such as a hit box; a sprite whose frame lacks it is not found. By default, the trimmed frame.
    Name box{};
};

/// One sprite of a host that keeps its own entities.
struct Instance {
    int frame = 0; ///< One that does not exist is not drawn.
    Transform transform{};
    Color tint = white;
    Effects effects{};
};

/// The same as a list of `Instance`s, read straight from the host's own structs. There is one sprite for each of
/// `frames`. An array that is shorter than that is not used, and every sprite then has the default.
struct InstanceArrays {
    Strided<const int> frames{};
    Strided<const Vec2> positions{};
    Strided<const Vec2> scales{};
    Strided<const float> rotations{};
    Strided<const bool> flips_x{};
    Strided<const bool> flips_y{};
    Strided<const Color> tints{};
    Strided<const Effects> effects{};
};

/// A line of the debug overlay, in the world.
struct Line {
    Vec2 from{};
    Vec2 to{};
    Color color = white;
};

} // namespace flipsheet
