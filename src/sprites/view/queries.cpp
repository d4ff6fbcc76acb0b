#include "sprites/view/queries.hpp"
#include "sprites/parts/placement.hpp"

#include <cmath>

namespace flipsheet {
namespace {

float dot(Vec2 a, Vec2 b) noexcept { return a.x * b.x + a.y * b.y; }

// The two shapes that can be searched for. Each tests an upright rectangle and a rotated one. Touching does not count.

struct AreaShape {
    Bounds area;

    [[nodiscard]] bool overlaps(const Bounds& other) const noexcept {
        return std::min(std::min(area.high.x - other.low.x, other.high.x - area.low.x),
                        std::min(area.high.y - other.low.y, other.high.y - area.low.y)) > 0;
    }
    [[nodiscard]] bool overlaps(const Box& box) const noexcept {
        const Vec2 centre = area.low * 0.5F + area.high * 0.5F - box.corners[0];
        const Vec2 half = area.high * 0.5F - area.low * 0.5F;
        const auto overlaps_along = [&](Vec2 side) {
            const float reach = std::abs(side.x) * half.x + std::abs(side.y) * half.y;
            return dot(centre, side) + reach > 0 && dot(centre, side) - reach < dot(side, side);
        };
        return overlaps(box.bounds()) && overlaps_along(box.corners[1] - box.corners[0]) &&
               overlaps_along(box.corners[3] - box.corners[0]);
    }
};

struct CircleShape {
    Vec2 centre;
    float radius;

    [[nodiscard]] bool overlaps(const Bounds& other) const noexcept {
        const Vec2 away{std::max(0.0F, std::max(other.low.x - centre.x, centre.x - other.high.x)),
                        std::max(0.0F, std::max(other.low.y - centre.y, centre.y - other.high.y))};
        return dot(away, away) < radius * radius;
    }
    [[nodiscard]] bool overlaps(const Box& box) const noexcept {
        Vec2 away = centre - box.corners[0];
        for (const Vec2 side : {box.corners[1] - box.corners[0], box.corners[3] - box.corners[0]}) {
            away -= side * (dot(side, side) > 0 ? std::clamp(dot(away, side) / dot(side, side), 0.0F, 1.0F) : 0);
        }
        return dot(away, away) < radius * radius;
    }
};

/// Reads the rectangle that a query tests, in a frame's pixels.
class TestedRects {
public:
    TestedRects(const SpriteStore& store, NameId box) noexcept
        : name_(store.sheets().name(box)), named_(box != NameId{}) {}

    [[nodiscard]] bool are_named() const noexcept { return named_; }
    /// Empty if the frame lacks it.
    Rect of(const SheetArt& art, std::uint32_t frame) {
        if (!named_) {
            return art.frames[frame].trimmed();
        }
        if (std::exchange(sheet_, art.sheet) != art.sheet) {
            const auto found = sheet_->boxes().find(name_);
            boxes_ = found != sheet_->boxes().end() ? &found->second : nullptr;
        }
        if (boxes_ == nullptr) {
            return {};
        }
        const auto found = boxes_->find(static_cast<int>(frame));
        return found != boxes_->end() ? found->second : Rect{};
    }

private:
    std::string_view name_;
    bool named_;
    const Sheet* sheet_ = nullptr;
    const std::map<int, Rect>* boxes_ = nullptr;
};

template <class Shape>
bool overlaps(const SpriteStore& store, Location at, Vec2 position, TestedRects& rects, const Shape& shape) {
    const Chunk& chunk = store.chunk(at.chunk());
    const Flags flags = chunk.flags(at.row());
    if ((flags & flag::invisible) != 0) {
        return false;
    }
    const SheetArt& art = store.art(at);
    const std::uint32_t number = store.cell(column::frame, at);
    const Rect rect = rects.of(art, number);
    const Frame& frame = art.frames[number];
    if ((flags & flag::in_parts) != 0 || chunk.get(column::rotation, at.row()) != 0) {
        const Layout layout = layout_of(store, at);
        const Bounds tested = rects.are_named() ? to_bounds(rect) : layout.drawn;
        return !is_empty(tested) && shape.overlaps(placement_of(store, at, layout.pivot).to_world(tested));
    }
    if (rect.empty()) {
        return false;
    }
    position.y += upwards(store.y_axis()) * chunk.get(column::height, at.row());
    constexpr std::array<Vec2, 4> signs{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    const Vec2 sign = signs[(flags & flag::flips) ^ flag_if(store.y_axis() == YAxis::up, flag::flip_y)];
    const Vec2 scale = chunk.get(column::scale, at.row());
    const auto corner = [&](Vec2 point) {
        return position +
               Vec2{(point.x - frame.pivot.x) * scale.x * sign.x, (point.y - frame.pivot.y) * scale.y * sign.y};
    };
    const Vec2 a = corner({rect.x, rect.y});
    const Vec2 b = corner(Vec2{rect.x, rect.y} + Vec2{rect.width, rect.height});
    return shape.overlaps(Bounds{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}});
}

/// The order must not show whether the index was used, or a replay could differ from the first run.
void sort_by_slot(std::vector<SpriteId>& ids) { std::ranges::sort(ids, {}, &SpriteId::index); }

/// `area` holds all of the shape.
template <class Shape>
void search(const Sprites& sprites, const Shape& shape, const Bounds& area, const Query& query,
            std::vector<SpriteId>& found) {
    const SpriteStore& store = sprites.flushed();
    const Frustum frustum = Frustum::around(area);
    TestedRects rects(store, query.box);
    const auto test = [&](Location at, Vec2 position) {
        if (overlaps(store, at, position, rects, shape)) {
            found.push_back(store.id(at));
        }
    };
    for (const BucketIndex number : store.buckets().bottom_up(query.layers)) {
        const DrawBucket& bucket = store.buckets()[number];
        const std::size_t found_before = found.size();
        SpatialIndex& index = sprites.spatial_index(number);
        index.begin_search(store, bucket);
        if (index.is_built()) {
            index.for_each_near(area, test);
        }
        float radius = 0;
        for (std::size_t i = 0; !index.loose_chunks().empty() && i < bucket.sheets.size(); ++i) {
            radius = std::max(radius, store.sheets()[bucket.sheets[i].sheet].max_search_radius);
        }
        for (const ChunkIndex loose : index.loose_chunks()) {
            const Chunk& chunk = store.chunk(loose);
            const Vec2* positions = chunk.values(column::position);
            RowMask inside;
            RowMask nearby;
            store.kernels().cull(frustum, positions, chunk.values(column::scale), radius, chunk.count, inside.bytes(),
                                 nearby.bytes());
            ((nearby | rows_that_reach_further(store, chunk)) & RowMask::first(chunk.count))
                .for_each([&](std::size_t row) { test(Location::of(loose, row), positions[row]); });
            index.note_scan(chunk);
        }
        index.end_search(store, found.size() - found_before);
    }
    sort_by_slot(found);
}

} // namespace

Bounds normalised(const Bounds& area) noexcept {
    const auto limited = [](float value) { return std::clamp(value, -1e15F, 1e15F); };
    return {{limited(std::min(area.low.x, area.high.x)), limited(std::min(area.low.y, area.high.y))},
            {limited(std::max(area.low.x, area.high.x)), limited(std::max(area.low.y, area.high.y))}};
}

void query_area(const Sprites& sprites, const Bounds& area, const Query& query, std::vector<SpriteId>& found) {
    const bool has_nan = std::isunordered(area.low.x, area.high.x) || std::isunordered(area.low.y, area.high.y);
    found.clear();
    if (!has_nan) {
        search(sprites, AreaShape{normalised(area)}, normalised(area), query, found);
    }
}

void query_circle(const Sprites& sprites, Vec2 centre, float radius, const Query& query, std::vector<SpriteId>& found) {
    found.clear();
    if (is_finite(centre) && radius > 0) {
        const Vec2 reach{radius, radius};
        search(sprites, CircleShape{centre, radius}, normalised({centre - reach, centre + reach}), query, found);
    }
}

void list_sprites(const SpriteStore& store, LayerRange layers, std::vector<SpriteId>& found) {
    found.clear();
    for (const BucketIndex bucket : store.buckets().bottom_up(layers)) {
        for (const ChunkIndex index : store.buckets()[bucket].chunks) {
            store.rows_with(store.chunk(index), flag::gap, 0).for_each([&](std::size_t row) {
                found.push_back(store.id(Location::of(index, row)));
            });
        }
    }
    sort_by_slot(found);
}

void list_children(const SpriteStore& store, SpriteId parent, std::vector<SpriteId>& found) {
    found.clear();
    if (const Location at = store.find(parent)) {
        for_each_child(store, at, [&](Location child) { found.push_back(store.id(child)); });
        sort_by_slot(found);
    }
}

} // namespace flipsheet
