#include "sprites/shapes/repeats.hpp"

namespace flipsheet {
namespace {

/// The first and the last copy that reach into a span. If there are over `most`, those in its middle.
std::pair<int, int> copies_in(float low, float high, float size, bool repeats, int most) {
    const auto copy_at = [&](float place) {
        return static_cast<int>(
            std::clamp(std::floor(std::clamp(place, -Repeats::reach, Repeats::reach) / size), -1e8F, 1e8F));
    };
    const int first = repeats ? copy_at(low) : std::max(copy_at(low), 0);
    const int last = repeats ? copy_at(high) : std::min(copy_at(high), 0);
    const int over = std::max(last - first + 1 - most, 0);
    return {first + over / 2, last - (over + 1) / 2};
}

} // namespace

std::optional<Bounds> Repeats::bounds() const noexcept {
    const Vec2 size = times(Vec2{art.size.width, art.size.height}, scale);
    const Vec2 more{along_x ? reach : 0, along_y ? reach : 0};
    const bool can_be_drawn = size.x > 1e-3F && size.y > 1e-3F && size.x + size.y < 1e12F;
    return can_be_drawn ? std::optional(Bounds{-more, size + more}) : std::nullopt;
}

void Repeats::for_each_in(const Bounds& area, const std::function<void(const Part&, Vec2)>& visit) const {
    if (!bounds()) {
        return;
    }
    const Vec2 size = times(Vec2{art.size.width, art.size.height}, scale);
    const int most = along_x && along_y ? 2048 : 65536;
    // Along a side of one pixel, such as that of a gradient, one stretched copy stands for all.
    constexpr int any = std::numeric_limits<int>::max();
    const auto [left, right] = copies_in(area.low.x, area.high.x, size.x, along_x, art.size.width == 1 ? any : most);
    const auto [top, bottom] = copies_in(area.low.y, area.high.y, size.y, along_y, art.size.height == 1 ? any : most);
    const Point span{art.size.width == 1 ? std::max(right - left + 1, 1) : 1,
                     art.size.height == 1 ? std::max(bottom - top + 1, 1) : 1};
    const Part part{.frame = frame,
                    .shift = art.pivot,
                    .matrix = matrix_of({.scale = times(scale, {span.x, span.y})}, YAxis::down)};
    for (int y = top; y <= bottom; y += span.y) {
        for (int x = left; x <= right; x += span.x) {
            visit(part, times(size, {x, y}));
        }
    }
}

} // namespace flipsheet
