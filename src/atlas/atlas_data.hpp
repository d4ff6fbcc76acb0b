#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <atomic>
#include <memory>
#include <vector>

namespace flipsheet {

class AtlasBaker;

/// The frames of one or more atlases. Each atlas has the first so many, and the one that has them all may add more.
struct FrameStorage {
    std::vector<Frame> frames; ///< Its size never changes, so what an atlas has never moves.
    std::atomic<std::size_t> used;
};

/// What the copies of an `Atlas` share. Nothing in it changes, so its pointers can key a cache.
struct AtlasData {
    std::shared_ptr<const std::vector<Image>> pages;
    std::shared_ptr<const Image> palette;
    std::shared_ptr<FrameStorage> storage;
    std::span<const Frame> frames;
    Sampling sampling;
    std::shared_ptr<AtlasBaker> baker; ///< One for all the atlases that have these pages and normal maps.
    std::shared_ptr<const std::vector<Image>> normals{}; ///< One for each page, unless it is null.

    /// An atlas with further frames, at a cost that follows their number. They lie within its pages.
    static Atlas with_more_frames(const Atlas& atlas, std::span<const Frame> added);
    static const std::shared_ptr<const AtlasData>& of(const Atlas& atlas) noexcept { return atlas.data_; }
    static Atlas make(AtlasData data) { return Atlas(std::make_shared<const AtlasData>(std::move(data))); }
};

/// An atlas that gains pictures, each as a page of its own. All its versions share their pages and their baker, so a
/// renderer uploads only what is new. They are for one thread at a time.
class GrowingAtlas {
public:
    explicit GrowingAtlas(const Atlas& start);

    [[nodiscard]] const Atlas& atlas() const noexcept { return atlas_; }
    /// Returns the number of its frame.
    std::uint32_t add(Image picture, Vec2 pivot);

private:
    std::shared_ptr<std::vector<Image>> pages_;
    Atlas atlas_;
};

/// The texel of the page that holds a pixel of the frame's upright, trimmed part.
constexpr Point page_texel(const Frame& frame, Point upright) noexcept {
    const Rect& rect = frame.rect;
    switch (frame.rotation) {
    case Rotation::clockwise: return {rect.x + rect.width - 1 - upright.y, rect.y + upright.x};
    case Rotation::half: return {rect.x + rect.width - 1 - upright.x, rect.y + rect.height - 1 - upright.y};
    case Rotation::counterclockwise: return {rect.x + upright.y, rect.y + rect.height - 1 - upright.x};
    case Rotation::none: break;
    }
    return {rect.x + upright.x, rect.y + upright.y};
}

/// An untrimmed, upright frame, pivoted at its centre.
constexpr Frame whole_frame(int page, const Rect& rect) noexcept {
    return {
        .page = page, .rect = rect, .size = {rect.width, rect.height}, .pivot = Vec2{rect.width, rect.height} * 0.5F};
}

constexpr Color premultiplied(Color color) {
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

/// Undoes premultiplication, to the nearest value.
Color straight_alpha(Color premultiplied) noexcept;

} // namespace flipsheet
