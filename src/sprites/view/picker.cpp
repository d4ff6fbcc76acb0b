#include "sprites/view/picker.hpp"
#include "sprites/view/queries.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// `point` is among the pixels in which the part is placed.
int alpha_at(const SheetArt& art, const Part& part, Vec2 point) {
    if (part.frame >= art.frames.size()) {
        return 0;
    }
    point = to_frame({}, {part.offset, part.scale, part.rotation, part.flip_x, part.flip_y}, point);
    point = part.transposed ? Vec2{point.y, point.x} : point;
    const bool cropped_off = part.cropped && !(point.x >= part.crop.low.x && point.x < part.crop.high.x &&
                                               point.y >= part.crop.low.y && point.y < part.crop.high.y);
    point += art.frames[part.frame].pivot;
    if (cropped_off || !(std::abs(point.x) + std::abs(point.y) < 1e9F)) {
        return 0;
    }
    const Point pixel{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
    return multiplied(art.sheet->atlas().pixel(static_cast<int>(part.frame), pixel), part.tint).a;
}

} // namespace

/// The greatest of any of its parts.
int Picker::alpha_of(const SpriteStore& store, Location at, Vec2 world) {
    const Vec2 point = placement_of(store, at, -layout_of(store, at).shift).from_world(world);
    parts_.clear();
    if (is_finite(point)) {
        list_parts(store, at, {point - Vec2{1, 1}, point + Vec2{1, 1}}, parts_);
    }
    int most = 0;
    for (const Part& part : parts_) {
        most = std::max(most, alpha_at(store.art(at), part, point));
    }
    const int alpha = (most * store.get(column::tint, at).a + 127) / 255;
    if (store.bucket_of(at).settings.blend == Blend::cutout) {
        return alpha >= 128 ? 255 : 0;
    }
    return alpha;
}

/// The sprites that may reach into an area, from the bottom up.
std::span<const Location> Picker::candidates(const Sprites& sprites, const Bounds& area, LayerRange layers) {
    release_if_oversized(found_, sprites.store().size());
    found_.clear();
    for (const Batch* batch :
         view_.update(sprites, {.camera = Frustum::around(area), .layers = layers, .with_parts = false})) {
        found_.resize(found_.size() + batch->size());
        writer_.begin(sprites.store(), *batch);
        writer_.write({0, batch->size()}, &found_[found_.size() - batch->size()]);
    }
    return found_;
}

SpriteId Picker::pick(const Sprites& sprites, Vec2 point, std::uint8_t alpha, LayerRange layers) {
    const std::span<const Location> nearby = candidates(sprites, {point, point}, layers);
    const auto top = std::find_if(nearby.rbegin(), nearby.rend(), [&](Location at) {
        return alpha_of(sprites.store(), at, point) >= std::max<int>(alpha, 1);
    });
    return top == nearby.rend() ? SpriteId{} : sprites.store().id(*top);
}

SpriteId Picker::pick_on_screen(const Sprites& sprites, const Camera& camera, Vec2 screen, std::uint8_t alpha,
                                LayerRange layers) {
    const SpriteStore& store = sprites.flushed();
    const Projection projection(camera.matrix(), camera.viewport, store.y_axis());
    const Vec2 world = camera.to_world(screen);
    for (auto below = store.buckets().bottom_up(layers); !below.empty();) {
        const DrawBucket& top = store.buckets()[below.back()];
        if (const SpriteId found =
                pick(sprites, projection.point_in(top.settings, screen, world), alpha, {top.layer, top.layer})) {
            return found;
        }
        below = below.first(below.size() - store.buckets().bottom_up({top.layer, top.layer}).size());
    }
    return {};
}

std::vector<SpriteId> Picker::pick_area(const Sprites& sprites, const Bounds& area, LayerRange layers) {
    const SpriteStore& store = sprites.store();
    const auto [low, high] = normalised(area);
    const Box wanted{{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}};
    std::vector<SpriteId> found;
    for (const Location at : candidates(sprites, {low, high}, layers)) {
        if (const Layout layout = layout_of(store, at);
            placement_of(store, at, layout.pivot).to_world(layout.drawn).overlaps(wanted)) {
            found.push_back(store.id(at));
        }
    }
    return found;
}

} // namespace flipsheet
