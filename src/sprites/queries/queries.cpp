#include "sprites/queries/queries.hpp"
#include "sprites/visibility/radii.hpp"

namespace flipsheet {
namespace {

// The two regions that can be searched. Each tests an upright rectangle and any box. Touching does not count.

struct AreaRegion {
    Bounds area;

    [[nodiscard]] bool overlaps(const Bounds& other) const noexcept {
        return std::min(std::min(area.high.x - other.low.x, other.high.x - area.low.x),
                        std::min(area.high.y - other.low.y, other.high.y - area.low.y)) > 0;
    }
    [[nodiscard]] bool overlaps(const Box& box) const noexcept {
        const Vec2 centre = area.low * 0.5F + area.high * 0.5F - box.corners[0];
        const Vec2 half = area.high * 0.5F - area.low * 0.5F;
        const auto overlaps_across = [&](Vec2 side, Vec2 other) {
            const float reach = std::abs(side.y) * half.x + std::abs(side.x) * half.y;
            return std::abs(cross(side, centre) - cross(side, other) / 2) < reach + std::abs(cross(side, other)) / 2;
        };
        const Vec2 across = box.corners[1] - box.corners[0];
        const Vec2 down = box.corners[3] - box.corners[0];
        return overlaps(box.bounds()) && overlaps_across(across, down) && overlaps_across(down, across);
    }
};

struct CircleRegion {
    Vec2 centre;
    float radius;

    [[nodiscard]] bool overlaps(const Bounds& other) const noexcept {
        const Vec2 away = centre - Vec2{std::min(std::max(centre.x, other.low.x), other.high.x),
                                        std::min(std::max(centre.y, other.low.y), other.high.y)};
        return dot(away, away) < radius * radius;
    }
    /// Either the circle meets a side, or its centre is on the same hand of all four.
    [[nodiscard]] bool overlaps(const Box& box) const noexcept {
        int hands = 0;
        for (std::size_t i = 0; i < box.corners.size(); ++i) {
            const Vec2 side = box.corners[(i + 1) % box.corners.size()] - box.corners[i];
            Vec2 away = centre - box.corners[i];
            hands += (cross(side, away) > 0 ? 1 : 0) - (cross(side, away) < 0 ? 1 : 0);
            away -= side * (dot(side, side) > 0 ? std::clamp(dot(away, side) / dot(side, side), 0.0F, 1.0F) : 0);
            if (dot(away, away) < radius * radius) {
                return true;
            }
        }
        return std::abs(hands) == 4;
    }
};

/// Reads the box that a query names, in a frame's pixels.
class NamedBoxes {
public:
    NamedBoxes(const SpriteStore& store, Name box) noexcept : name_(store.sheets().text(box)), named_(!box.empty()) {}

    [[nodiscard]] bool are_named() const noexcept { return named_; }
    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    /// Empty if the frame lacks it.
    Rect of(const SheetArt& art, std::uint32_t frame) {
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

bool is_scenery(const SpriteStore& store, Location at) noexcept {
    return store.has(at, flag::shaped) && store.shapes()[store.cell(column::shape, at)].kind->is_scenery;
}

/// Whether the trimmed frame of any part of a sprite's shape overlaps a region, all of which is in `area`.
template <class Region>
bool any_part_overlaps(const SpriteStore& store, Location at, const Region& region, const Bounds& area) {
    const Affine placement = drawn_placement(store, at);
    Bounds own{placement.undo(area.low), placement.undo(area.low)};
    for (const Vec2 corner : {area.high, Vec2{area.low.x, area.high.y}, Vec2{area.high.x, area.low.y}}) {
        own = around_both(own, {placement.undo(corner), placement.undo(corner)});
    }
    if (!is_finite(own.low) || !is_finite(own.high)) {
        return false;
    }
    PartList spare;
    return std::ranges::any_of(parts_near(store, at, own, spare), [&](const Part& part) {
        const Frame& frame = store.art(at).frames[part.frame];
        const Box box = part.placement().apply(shifted(to_bounds(frame.trimmed()), -frame.pivot));
        return !frame.trimmed().empty() && region.overlaps(placement.apply(box));
    });
}

/// For a sprite that is drawn.
template <class Region> bool overlaps(const SpriteStore& store, Location at, NamedBoxes& boxes, const Region& region) {
    const std::uint32_t frame = store.cell(column::frame, at);
    const bool is_fluid = store.has(at, flag::fluid);
    if (const std::optional<Box> own =
            is_fluid && boxes.are_named() ? shape_box_of(store, at, frame, boxes.name()) : std::nullopt) {
        return region.overlaps(drawn_placement(store, at).apply(*own));
    }
    const Layout layout = is_fluid ? measured_layout_of(store, at, frame) : layout_of(store, at, frame);
    const Bounds tested = boxes.are_named() ? to_bounds(boxes.of(store.art(at), frame)) : layout.drawn;
    if (is_empty(tested)) {
        return false;
    }
    const Affine placement = drawn_placement(store, at);
    if (placement.matrix.x.y != 0 || placement.matrix.y.x != 0) {
        return region.overlaps(placement.apply(shifted(tested, -layout.pivot)));
    }
    const Vec2 a = placement.apply(tested.low - layout.pivot);
    const Vec2 b = placement.apply(tested.high - layout.pivot);
    return region.overlaps(around_both({a, a}, {b, b}));
}

/// Whether each sprite of a chunk draws only its frame, at its position and at most flipped.
bool are_plain_frames(const Chunk& chunk) noexcept {
    return Radii::are_of_frames(chunk) && !chunk.may_have(flag::in_family | flag::shaped) && !may_be_shaken(chunk) &&
           chunk.values(own_column<property::Pivot>) == nullptr;
}

/// What `overlaps` comes to for one of those, with no named box.
template <class Region>
bool frame_overlaps(const SpriteStore& store, const Chunk& chunk, std::size_t row, Vec2 position,
                    const Region& region) {
    const Frame& frame = store.sheets()[chunk.cell(column::sheet, row)].frames[chunk.cell(column::frame, row)];
    const Bounds own = shifted(to_bounds(frame.trimmed()), -frame.pivot);
    const Flags flips = chunk.may_have(flag::flips) ? chunk.flags(row) : 0;
    const Vec2 sign{(flips & flag::flip_x) != 0 ? -1 : 1,
                    ((flips & flag::flip_y) != 0) != (store.y_axis() == YAxis::up) ? -1 : 1};
    const Vec2 a = position + times(own.low, sign);
    const Vec2 b = position + times(own.high, sign);
    return !frame.trimmed().empty() && region.overlaps(around_both({a, a}, {b, b}));
}

/// Calls `visit(location, position)` for at least those roots of a bucket that are shown, and whose families reach an
/// area.
void for_each_root_near(const Sprites& sprites, BucketIndex number, const Bounds& area, auto visit) {
    const SpriteStore& store = sprites.store();
    const DrawBucket& bucket = store.buckets()[number];
    std::size_t count = 0;
    const auto visit_shown = [&](Location at, Vec2 position) {
        if (is_shown_root(store.chunk(at.chunk()), at.row())) {
            ++count;
            visit(at, position);
        }
    };
    SpatialIndex& index = sprites.spatial_index(number);
    index.begin_search(store, bucket);
    if (index.is_built()) {
        const auto touch = [&store](Location at) {
            const Chunk& chunk = store.chunk(at.chunk());
            if (chunk.gaps > 0 || chunk.may_have(~flag::animated)) {
                chunk.prefetch(column::flags, at.row());
            }
            chunk.prefetch(column::frame, at.row());
            chunk.prefetch(column::sheet, at.row());
            chunk.prefetch(column::id, at.row());
        };
        index.for_each_near(area, touch, visit_shown);
    }
    const float radius = index.loose_chunks().empty() ? 0 : greatest_frame_radius(store, bucket);
    const Frustum frustum = Frustum::around(area);
    for (const ChunkIndex loose : index.loose_chunks()) {
        const Chunk& chunk = store.chunk(loose);
        (rows_near(chunk, frustum, radius).nearby & RowMask::first(chunk.count)).for_each([&](std::size_t row) {
            visit_shown(Location::of(loose, row), chunk.cell(column::position, row));
        });
        index.note_scan(chunk);
    }
    index.end_search(store, count);
}

/// The order must not show whether the index was used, or a replay could differ from the first run.
void sort_by_slot(std::vector<SpriteId>& ids) { std::ranges::sort(ids, {}, &SpriteId::index); }

/// `area` holds all of the region.
template <class Region>
void search(const Sprites& sprites, const Region& region, const Bounds& area, const Query& query,
            std::vector<SpriteId>& found) {
    const SpriteStore& store = sprites.settled();
    const Buckets& buckets = store.buckets();
    NamedBoxes boxes(store, query.box);
    const bool names_layers = query.layers.first != LayerRange{}.first || query.layers.last != LayerRange{}.last;
    const auto is_searched = [&](const DrawBucket& bucket) {
        return names_layers ? has_layer(query.layers, bucket.layer)
                            : !bucket.settings.fixed_to_screen && bucket.settings.parallax == Layer{}.parallax;
    };
    const auto test = [&](Location at) {
        if (overlaps(store, at, boxes, region) &&
            (!is_scenery(store, at) || (names_layers && any_part_overlaps(store, at, region, area)))) {
            found.push_back(store.id(at));
        }
    };
    const auto test_thread = [&](Location top) {
        if (is_searched(store.bucket_of(top))) {
            Threads(store, top.chunk()).for_each(top.row(), test);
        }
    };
    const auto search_bucket = [&](BucketIndex index) {
        for_each_root_near(
            sprites, index, area, [&, is_wanted = is_searched(buckets[index])](Location root, Vec2 position) {
                const Chunk& chunk = store.chunk(root.chunk());
                if (is_wanted && !boxes.are_named() && are_plain_frames(chunk)) {
                    return frame_overlaps(store, chunk, root.row(), position, region) ? found.push_back(store.id(root))
                                                                                      : void();
                }
                if (is_wanted && !chunk.may_have(flag::in_family)) {
                    return test(root);
                }
                sprites.resolve(root);
                test_thread(root);
                for_each_guest(store, root, test_thread);
            });
    };
    std::ranges::for_each(buckets.bottom_up(query.layers), search_bucket);
    for_each_guest_source(buckets, query.layers, [&](BucketIndex source) {
        if (!has_layer(query.layers, buckets[source].layer)) {
            search_bucket(source);
        }
    });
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
        search(sprites, AreaRegion{normalised(area)}, normalised(area), query, found);
    }
}

void query_circle(const Sprites& sprites, Vec2 centre, float radius, const Query& query, std::vector<SpriteId>& found) {
    found.clear();
    if (is_finite(centre) && radius > 0) {
        const Vec2 reach{radius, radius};
        search(sprites, CircleRegion{centre, radius}, normalised({centre - reach, centre + reach}), query, found);
    }
}

void list_sprites(const SpriteStore& store, LayerRange layers, std::vector<SpriteId>& found) {
    found.clear();
    for (const BucketIndex bucket : store.buckets().bottom_up(layers)) {
        for (const ChunkIndex index : store.buckets()[bucket].chunks) {
            rows_with(store.chunk(index), flag::gap, 0).for_each([&](std::size_t row) {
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
