#include "apps/cli/clip_renderer.hpp"
#include "atlas/atlas_data.hpp"
#include "math/rect.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/math/camera.hpp>
#include <flipsheet/skeleton/poser.hpp>

namespace flipsheet::tool {
namespace {

SpriteId spawn_dressed(Scene& scene, const Sheet& sheet, const Clip& clip, const std::vector<std::string>& skins) {
    const SpriteId sprite = scene.spawn({.clip = scene.clip(scene.add_sheet(sheet), clip.name())});
    if (!skins.empty()) {
        Poser(scene).set_skins(sprite, skins);
    }
    return sprite;
}

Size whole_size_of(const Bounds& area) {
    const Vec2 size = area.high - area.low;
    if (constexpr float largest = Limits{}.side; !(size.x <= largest && size.y <= largest)) {
        throw Error(ErrorCode::over_limit, "the clip is over 16,384 pixels across");
    }
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

} // namespace

ClipRenderer::ClipRenderer(const Sheet& sheet, const Clip& clip, const std::vector<std::string>& skins,
                           std::span<const Time> times)
    : sprite_(spawn_dressed(scene_, sheet, clip, skins)), area_(area_of(times)), renderer_(host::Context::loader()),
      target_({.size = whole_size_of(area_)}) {}

/// In whole pixels, with one around it for soft edges.
Bounds ClipRenderer::area_of(std::span<const Time> times) {
    std::optional<Bounds> all;
    for (const Time time : times) {
        scene_.seek(sprite_, time);
        const Bounds own = scene_.bounds(sprite_)->bounds();
        all = around_both(all.value_or(own), own);
    }
    const auto [low, high] = widened(all.value_or(Bounds{}), {1, 1});
    return {{std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)}};
}

Image ClipRenderer::draw(Time time) {
    scene_.seek(sprite_, time);
    target_.clear();
    const Camera camera{.viewport = size(), .center = (area_.low + area_.high) * 0.5F};
    if (const DrawStats stats = renderer_.draw(scene_.sprites(), camera.matrix()); !stats.skipped.empty()) {
        throw Error(ErrorCode::gl, stats.skipped.front());
    }
    std::vector<Image> pages{target_.read()};
    for (Color& pixel : pages[0].pixels) { // A file cannot add light, so that covers what is behind it.
        pixel.a = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    }
    return Atlas(std::move(pages), {whole_frame(0, {0, 0, size().width, size().height})}).image(0);
}

} // namespace flipsheet::tool
