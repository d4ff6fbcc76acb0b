#include "sprites/queries/picker.hpp"
#include "sprites/queries/queries.hpp"

namespace flipsheet {
namespace {

/// Of one triangle of a mesh, at a point among its vertices.
int alpha_in_triangle(const Atlas& atlas, const Part& part, std::span<const std::uint16_t> corners, Vec2 point) {
    const Vec2* const vertices = part.mesh->vertices;
    const Vec2 first = vertices[corners[0]];
    const Vec2 along = Affine{{vertices[corners[1]] - first, vertices[corners[2]] - first}, first}.undo(point);
    const std::array shares{1 - along.x - along.y, along.x, along.y};
    if (!std::ranges::all_of(shares, [](float share) { return share >= -1e-5F; })) {
        return 0;
    }
    const MeshLayout& layout = *part.mesh->layout;
    Vec2 uv = layout.uvs.low;
    float opacity = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const MeshLayout::Look& look = layout.looks[corners[i]];
        uv += times({look.uv[0], look.uv[1]}, layout.uv_step()) * shares[i];
        opacity += static_cast<float>(look.color.a) * shares[i] / 255;
    }
    const Size size = atlas.frames()[part.frame].size;
    const auto texel = [](float share, int side) { // The far edge belongs to the last.
        const bool is_inside = share > -1e-5F && share < 1 + 1e-5F;
        return is_inside ? std::clamp(static_cast<int>(share * static_cast<float>(side)), 0, side - 1) : -1;
    };
    const Color color = atlas.pixel(static_cast<int>(part.frame), {texel(uv.x, size.width), texel(uv.y, size.height)});
    return static_cast<int>(std::lround(opacity * static_cast<float>(multiplied(color, part.tint).a)));
}

int alpha_in_mesh(const Atlas& atlas, const Part& part, Vec2 point) {
    int most = 0;
    for (const MeshLayout::Facet& facet : part.mesh->layout->facets) {
        most = std::max({most, alpha_in_triangle(atlas, part, std::span(facet).first(3), point - part.shift),
                         alpha_in_triangle(atlas, part, std::span(facet).last(3), point - part.shift)});
    }
    return most;
}

/// `point` is among the sprite's own pixels.
int alpha_at(const Atlas& atlas, const Part& part, Vec2 point) {
    if (part.frame >= atlas.frames().size()) {
        return 0;
    }
    if (part.mesh != nullptr) {
        return alpha_in_mesh(atlas, part, point);
    }
    point = part.placement().undo(point) + atlas.frames()[part.frame].pivot;
    const auto [left, top, right, bottom] = part.crop;
    if (!(point.x >= left && point.x < right && point.y >= top && point.y < bottom)) {
        return 0;
    }
    const Point pixel{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
    return multiplied(atlas.pixel(static_cast<int>(part.frame), pixel), part.tint).a;
}

} // namespace

/// The greatest of any of its parts.
int Picker::alpha_of(const SpriteStore& store, Location at, Vec2 world) {
    if (store.has(at, flag::keeps_path) || !cut_of(store, store.chunk(at.chunk()), at.row()).leaves(world)) {
        return 0;
    }
    const Vec2 point = drawn_placement(store, at).undo(world);
    const std::uint32_t frame = store.cell(column::frame, at);
    int most = 0;
    if (!store.has(at, flag::shaped)) {
        most = alpha_at(*store.art(at).atlas,
                        {frame, store.art(at).frames[frame].pivot - layout_of(store, at, frame).pivot}, point);
    } else if (is_finite(point)) {
        const Bounds around = widened({point, point}, {1, 1});
        for (const Part& part : parts_near(store, at, around, parts_)) {
            most = std::max(most,
                            alpha_at(*store.sheets()[part.sheet_or(store.cell(column::sheet, at))].atlas, part, point));
        }
    }
    const int alpha = (most * drawn_value<property::Tint>(store.chunk(at.chunk()), at.row()).a + 127) / 255;
    if (store.bucket_of(at).settings.blend == Blend::cutout) {
        return alpha >= 128 ? 255 : 0;
    }
    return alpha;
}

/// The sprites that may reach into an area, from the bottom up. With `own_parallax`, only those that have that.
std::span<const Slot> Picker::candidates(const Sprites& sprites, const Bounds& area, LayerRange layers,
                                         std::optional<Vec2> own_parallax) {
    release_if_oversized(found_, sprites.store().size());
    found_.clear();
    for (const Batch* batch :
         view_.update(sprites, {.camera = Frustum::around(area), .layers = layers, .with_parts = false})) {
        if (own_parallax && sprites.store().buckets()[batch->bucket].own.parallax != *own_parallax) {
            continue;
        }
        found_.resize(found_.size() + batch->size);
        writer_.begin(sprites.store(), *batch);
        writer_.write({0, batch->size}, &found_[found_.size() - batch->size]);
    }
    return found_;
}

SpriteId Picker::pick(const Sprites& sprites, Vec2 point, std::uint8_t alpha, LayerRange layers,
                      std::optional<Vec2> own_parallax) {
    const std::span<const Slot> nearby = candidates(sprites, {point, point}, layers, own_parallax);
    const auto top = std::find_if(nearby.rbegin(), nearby.rend(), [&](Slot slot) {
        return alpha_of(sprites.store(), sprites.store().location(slot), point) >= std::max<int>(alpha, 1);
    });
    return top == nearby.rend() ? SpriteId{} : sprites.store().id(sprites.store().location(*top));
}

SpriteId Picker::pick_on_screen(const Sprites& sprites, const Camera& camera, Vec2 screen, std::uint8_t alpha,
                                LayerRange layers) {
    const SpriteStore& store = sprites.settled();
    const Projection projection(camera.matrix(), camera.viewport, store.y_axis());
    const Vec2 world = camera.to_world(screen);
    for (auto below = store.buckets().bottom_up(layers); !below.empty();) {
        const DrawBucket& top = store.buckets()[below.back()];
        const Vec2 point = projection.point_in(top.settings, screen, world);
        if (const SpriteId found = pick(sprites, point, alpha, {top.layer, top.layer}, top.own.parallax)) {
            return found;
        }
        while (!below.empty() && store.buckets()[below.back()].layer == top.layer &&
               store.buckets()[below.back()].own.parallax == top.own.parallax) {
            below = below.first(below.size() - 1);
        }
    }
    return {};
}

std::vector<SpriteId> Picker::pick_area(const Sprites& sprites, const Bounds& area, LayerRange layers) {
    const SpriteStore& store = sprites.store();
    const auto [low, high] = normalised(area);
    const Box wanted{{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}};
    std::vector<SpriteId> found;
    for (const Slot slot : candidates(sprites, {low, high}, layers, {})) {
        const Location at = store.location(slot);
        const Layout layout = measured_layout_of(store, at, store.cell(column::frame, at));
        const Box drawn = drawn_placement(store, at).apply(shifted(layout.drawn, -layout.pivot));
        if (const Cut cut = cut_of(store, store.chunk(at.chunk()), at.row());
            !store.has(at, flag::keeps_path) && drawn.overlaps(wanted) && cut.leaves_some_of(drawn) &&
            cut.leaves_some_of(wanted)) {
            found.push_back(store.id(at));
        }
    }
    return found;
}

} // namespace flipsheet
