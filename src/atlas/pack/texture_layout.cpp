#include "atlas/pack/texture_layout.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>

namespace flipsheet {

void place(Layout& layout, std::size_t row, std::size_t number, const Frame& frame, const Rect& shown, Point origin,
           Orientation orientation) {
    const Vec2 first{shown.x + (orientation.mirror_x ? shown.width : 0),
                     shown.y + (orientation.mirror_y ? shown.height : 0)};
    const Vec2 sign{orientation.mirror_x ? -1 : 1, orientation.mirror_y ? -1 : 1};
    const auto bits = [](int value, unsigned shift) { return static_cast<std::uint32_t>(value) << shift; };
    layout.quads[row * layout.windows.size() + number] = {
        bits(origin.x, 0) | bits(origin.y, 14) | bits(orientation.transposed, 31),
        bits(shown.width, 0) | bits(shown.height, 15) | bits(orientation.mirror_x, 30) | bits(orientation.mirror_y, 31),
        {(first.x - frame.pivot.x) * sign.x, (first.y - frame.pivot.y) * sign.y}};
    const Vec2 size{std::max(frame.size.width, 1), std::max(frame.size.height, 1)};
    layout.windows[number] = {{first.x / size.x, first.y / size.y}, {sign.x / size.x, sign.y / size.y}};
}

Layout layout_in_place(const Atlas& atlas, int max_side, bool bottom_up) {
    const Image& page = atlas.pages().front();
    if (std::max(page.width, page.height) > max_side) {
        throw Error(ErrorCode::over_limit, concat("its page of ", page.width, "x", page.height,
                                                  " is above the limit for a texture, of ", max_side, " a side"));
    }
    const auto frames = atlas.frames();
    Layout layout{.size = {page.width, page.height},
                  .quads = std::vector<Quad>(frames.size()),
                  .windows = std::vector<FrameWindow>(frames.size())};
    for (std::size_t number = 0; number < frames.size(); ++number) {
        const Frame& frame = frames[number];
        const Rotation turn = frame.rotation;
        Orientation orientation{.transposed = turn == Rotation::clockwise || turn == Rotation::counterclockwise,
                                .mirror_x = turn == Rotation::half || turn == Rotation::counterclockwise,
                                .mirror_y = turn == Rotation::half || turn == Rotation::clockwise};
        Point origin{frame.rect.x, frame.rect.y};
        if (bottom_up) {
            origin.y = page.height - frame.rect.y - frame.rect.height;
            (orientation.transposed ? orientation.mirror_x : orientation.mirror_y) ^= true;
        }
        if (!frame.rect.empty()) {
            place(layout, 0, number, frame, frame.trimmed(), origin, orientation);
        }
    }
    return layout;
}

} // namespace flipsheet
