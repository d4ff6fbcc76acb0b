#include "import/rescale.hpp"
#include "atlas/image_format.hpp"
#include "import/importer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flipsheet::formats {
namespace {

/// Keeps even a wild scale far from overflow; the limits refuse it afterwards.
int to_pixels(double number) { return static_cast<int>(std::clamp(number, -1e9, 1e9)); }

/// The average of the source over a square, weighted by alpha.
Color average(const Image& source, Pair low, double side) {
    std::array<double, 4> sum{};
    const auto cover = [side](int pixel, double start) {
        return std::min(pixel + 1.0, start + side) - std::max<double>(pixel, start);
    };
    for (int y = std::max(0, to_pixels(low.y)); y < source.height && y < low.y + side; ++y) {
        for (int x = std::max(0, to_pixels(low.x)); x < source.width && x < low.x + side; ++x) {
            const Color color = source.at(x, y);
            const double weight = cover(x, low.x) * cover(y, low.y) * color.a;
            sum = {sum[0] + color.r * weight, sum[1] + color.g * weight, sum[2] + color.b * weight, sum[3] + weight};
        }
    }
    const auto channel = [](double value) { return static_cast<std::uint8_t>(std::lround(std::min(value, 255.0))); };
    return sum[3] > 0 ? Color{channel(sum[0] / sum[3]), channel(sum[1] / sum[3]), channel(sum[2] / sum[3]),
                              channel(sum[3] / (side * side))}
                      : transparent;
}

/// The whole pixels that cover a scaled rectangle.
Rect covering(const Rect& rect, double scale) {
    const Point low{to_pixels(std::floor(rect.x / scale)), to_pixels(std::floor(rect.y / scale))};
    return {low.x, low.y, to_pixels(std::ceil((1.0 * rect.x + rect.width) / scale)) - low.x,
            to_pixels(std::ceil((1.0 * rect.y + rect.height) / scale)) - low.y};
}

} // namespace

Sheet rescale(const Sheet& sheet, const LoadOptions& options) {
    const double scale = sheet.info.scale;
    const std::span<const Frame> sources = sheet.atlas().frames();
    Importer budget(options);
    for (const Frame& frame : sources) {
        const Rect part = covering(frame.trimmed(), scale);
        const Rect all = covering({0, 0, frame.size.width, frame.size.height}, scale);
        check_size(std::max(part.width, all.width), std::max(part.height, all.height), options.limits);
        budget.spend_pixels(
            std::max(area_of({part.width, part.height}), area_of({frame.rect.width, frame.rect.height})));
    }
    const auto scaled = [scale](Vec2 point) { return Vec2{point.x / scale, point.y / scale}; };

    Packer packer({.padding = 1});
    std::vector<Frame> frames;
    for (const Frame& frame : sources) {
        const Image source = trimmed_pixels(sheet.atlas(), static_cast<int>(frames.size()));
        const Rect part = covering(frame.trimmed(), scale);
        const Rect all = covering({0, 0, frame.size.width, frame.size.height}, scale);
        Image picture = blank_image({part.width, part.height});
        for (int y = 0; y < part.height; ++y) {
            for (int x = 0; x < part.width; ++x) {
                const Pair low{(part.x + x) * scale - frame.offset.x, (part.y + y) * scale - frame.offset.y};
                picture.at(x, y) = average(source, low, scale);
            }
        }
        frames.push_back(packer.add(
            picture, {.offset = {part.x, part.y}, .size = {all.width, all.height}, .pivot = scaled(frame.pivot)}));
    }
    packer.fit_largest();
    const Atlas atlas = std::move(packer).finish(std::move(frames), times(options.limits.pixels, 2));

    Sheet result(atlas.with_sampling(sheet.atlas().sampling()),
                 {sheet.frame_names().begin(), sheet.frame_names().end()});
    result.name = sheet.name;
    result.info = sheet.info;
    result.info.scale = 1;
    for (const Clip& clip : sheet.clips()) {
        result.add_clip(clip.desc());
    }
    for (const auto& [name, boxes] : sheet.boxes()) {
        for (const auto& [frame, box] : boxes) {
            result.set_box(name, frame, covering(box, scale));
        }
    }
    for (const auto& [name, sockets] : sheet.sockets()) {
        for (const auto& [frame, socket] : sockets) {
            result.set_socket(name, frame, scaled(socket));
        }
    }
    return result;
}

} // namespace flipsheet::formats
