#pragma once

#include <flipsheet/sheet/sheet.hpp>

#include <optional>
#include <string>

namespace flipsheet {

/// The parts of a frame, in pixels from each edge, that keep their size in a panel.
struct Borders {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    friend bool operator==(const Borders&, const Borders&) = default;
};

/// How a part of a frame covers a larger or smaller area.
enum class Fill : std::uint8_t {
    stretch,
    tile, ///< It repeats from the top left, and the last one is cut short. Beyond 1,024 repeats each way, they stretch.
};

/// Draws a sprite's frame at another size without scaling its borders (a *nine-slice*), repeats it, or crops it.
/// It applies to whichever frame the sprite shows. The pivot keeps its place as a fraction of the size.
struct Panel {
    /// In pixels, before the sprite's scale, from 0 to a million. By default, that of the frame or its slice.
    /// Where it is too small for both borders, they shrink to fit.
    std::optional<Vec2> size{};
    /// By default, those of `Sheet::nine_slices`; and none if the frame has none there.
    std::optional<Borders> borders{};
    Fill edges = Fill::stretch;
    Fill center = Fill::stretch;
    /// The part that is drawn, in fractions of the size from its top left. `{{0, 0}, {0.25, 1}}` is a quarter full bar.
    Bounds crop{{0, 0}, {1, 1}};
    /// The name of the nine-slice to use, for art that has several. By default, the first that the frame has.
    std::string slice{};

    friend bool operator==(const Panel&, const Panel&) = default;
};

/// A sheet of one white pixel, with its pivot at the top left. With a tint and a panel's size, it is a plain rectangle.
FLIPSHEET_API Sheet solid_sheet();

} // namespace flipsheet
