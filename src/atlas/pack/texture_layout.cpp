#include "atlas/pack/texture_layout.hpp"
#include "math/rect.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

/// How a frame's texels run on a texture, compared with upright.
struct Orientation {
    bool transposed = false;
    bool mirror_x = false;
    bool mirror_y = false;
};

FrameLayout frame_layout(const Frame& frame, const Rect& shown, Point origin, Orientation orientation) {
    if (shown.empty()) {
        return {};
    }
    const auto [transposed, mirror_x, mirror_y] = orientation;
    const Vec2 first{shown.x + (mirror_x ? shown.width : 0), shown.y + (mirror_y ? shown.height : 0)};
    const Vec2 sign{mirror_x ? -1 : 1, mirror_y ? -1 : 1};
    const Vec2 size{std::max(frame.size.width, 1), std::max(frame.size.height, 1)};
    const auto bits = [](int value, unsigned shift) { return static_cast<std::uint32_t>(value) << shift; };
    return {{bits(transposed, 31),
             bits(shown.width, 0) | bits(shown.height, 15) | bits(mirror_x, 30) | bits(mirror_y, 31),
             {(first.x - frame.pivot.x) * sign.x, (first.y - frame.pivot.y) * sign.y}},
            {times(first, sign), times(size, sign)},
            origin};
}

} // namespace

FrameLayout upright_layout(const Frame& frame, const Rect& shown, Point origin) {
    return frame_layout(frame, shown, origin, {});
}

FrameLayout layout_on_page(const Frame& frame, const Image& page, bool bottom_up) {
    const Rotation turn = frame.rotation;
    Orientation orientation{.transposed = turn == Rotation::clockwise || turn == Rotation::counterclockwise,
                            .mirror_x = turn == Rotation::half || turn == Rotation::counterclockwise,
                            .mirror_y = turn == Rotation::half || turn == Rotation::clockwise};
    Point origin{frame.rect.x, frame.rect.y};
    if (bottom_up) {
        origin.y = page.height - frame.rect.y - frame.rect.height;
        (orientation.transposed ? orientation.mirror_x : orientation.mirror_y) ^= true;
    }
    return frame_layout(frame, frame.trimmed(), origin, orientation);
}

} // namespace flipsheet
