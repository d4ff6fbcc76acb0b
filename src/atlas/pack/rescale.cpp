#include "atlas/pack/rescale.hpp"
#include "atlas/pack/packer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flipsheet {
namespace {

/// Keeps even a wild scale far from overflow; the limits refuse it afterwards.
int to_pixels(double number) { return static_cast<int>(std::clamp(number, -1e9, 1e9)); }

/// The average of the source over a square, weighted by alpha.
Color average(const Image& source, double left, double top, double side) {
    std::array<double, 4> sum{};
    const auto cover = [side](int pixel, double start) {
        return std::min(pixel + 1.0, start + side) - std::max<double>(pixel, start);
    };
    for (int y = std::max(0, to_pixels(top)); y < source.height && y < top + side; ++y) {
        for (int x = std::max(0, to_pixels(left)); x < source.width && x < left + side; ++x) {
            const Color color = source.at(x, y);
            const double weight = cover(x, left) * cover(y, top) * color.a;
            sum = {sum[0] + color.r * weight, sum[1] + color.g * weight, sum[2] + color.b * weight, sum[3] + weight};
        }
    }
    const auto channel = [](double value) { return static_cast<std::uint8_t>(std::lround(std::min(value, 255.0))); };
    return sum[3] > 0 ? Color{channel(sum[0] / sum[3]), channel(sum[1] / sum[3]), channel(sum[2] / sum[3]),
                              channel(sum[3] / (side * side))}
                      : transparent;
}

Image resampled(const Atlas& atlas, int number, double scale) {
    const Frame& frame = atlas.frames()[number];
    const Image source = trimmed_pixels(atlas, number);
    const Rect part = covering(frame.trimmed(), scale);
    Image picture = blank_image({part.width, part.height});
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) {
            picture.at(x, y) =
                average(source, (part.x + x) * scale - frame.offset.x, (part.y + y) * scale - frame.offset.y, scale);
        }
    }
    return picture;
}

} // namespace

Rect covering(const Rect& rect, double scale) {
    const Point low{to_pixels(std::floor(rect.x / scale)), to_pixels(std::floor(rect.y / scale))};
    return {low.x, low.y, to_pixels(std::ceil((1.0 * rect.x + rect.width) / scale)) - low.x,
            to_pixels(std::ceil((1.0 * rect.y + rect.height) / scale)) - low.y};
}

Atlas rescale(const Atlas& atlas, double scale, std::uint64_t most_pixels) {
    Packer packer({.padding = 1});
    std::vector<Frame> frames;
    const std::optional<Atlas> normals = atlas.normals();
    for (const Frame& frame : atlas.frames()) {
        const auto number = static_cast<int>(frames.size());
        const Rect part = covering(frame.trimmed(), scale);
        const Rect all = covering({0, 0, frame.size.width, frame.size.height}, scale);
        frames.push_back(packer.add(resampled(atlas, number, scale),
                                    {.offset = {part.x, part.y},
                                     .size = {all.width, all.height},
                                     .pivot = {frame.pivot.x / scale, frame.pivot.y / scale}},
                                    normals ? resampled(*normals, number, scale) : Image{}));
    }
    packer.fit_largest();
    return std::move(packer).finish(std::move(frames), most_pixels);
}

} // namespace flipsheet
