#include "tilemap/map_source.hpp"
#include "math/rect.hpp"
#include "scene/scene_state.hpp"
#include "sprites/parts/edit_parts.hpp"
#include "tilemap/map_strips.hpp"

namespace flipsheet {
namespace {

/// How far from its place a repeated image goes on.
constexpr float repeat_reach = 1 << 22;

constexpr bool areas_overlap(const Bounds& a, const Bounds& b) noexcept {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

constexpr Bounds widened(const Bounds& area, float by) noexcept {
    return {area.low - Vec2{by, by}, area.high + Vec2{by, by}};
}
constexpr Bounds shifted(const Bounds& area, Vec2 by) noexcept { return {area.low + by, area.high + by}; }

/// The range of cells that the map or the edits have tiles in.
Rect used_cells(const ShownLayer& layer, const SourcedParts& which) {
    const Rect own = layer.data->tiles.bounds();
    if (which.edits.empty()) {
        return own;
    }
    const Point columns = MapKey::of(which).at;
    const Rect edited = rect_between(columns.x, edited_cell(which.edits.begin()->first).y, columns.y + 1,
                                     edited_cell(which.edits.rbegin()->first).y + 1);
    return own.empty() ? edited : bounding_rect(own, edited);
}

float reach_with_edits(const ShownLayer& layer, const SourcedParts& which) {
    return std::max(layer.reach, static_cast<float>(MapKey::of(which).more));
}

/// The size at which a layer's image is drawn; nothing if it cannot be.
std::optional<Vec2> image_size(const TileMap& map, const MapLayer& layer) {
    if (!layer.image || layer.image->frame < 0 || layer.image->frame >= map.sheet.frame_count()) {
        return std::nullopt;
    }
    const Size own = map.sheet.atlas().frames()[layer.image->frame].size;
    const Vec2 size = times(Vec2{own.width, own.height}, layer.image->scale);
    return size.x > 1e-3F && size.y > 1e-3F && size.x + size.y < 1e12F ? std::optional(size) : std::nullopt;
}

/// The first and the last copy of an image that reach into a span. If there are over `most`, those in its middle.
std::pair<int, int> copies_in(float low, float high, float size, bool repeats, int most) {
    const auto copy_at = [&](float place) {
        return static_cast<int>(
            std::clamp(std::floor(std::clamp(place, -repeat_reach, repeat_reach) / size), -1e8F, 1e8F));
    };
    const int first = repeats ? copy_at(low) : std::max(copy_at(low), 0);
    const int last = repeats ? copy_at(high) : std::min(copy_at(high), 0);
    const int over = std::max(last - first + 1 - most, 0);
    return {first + over / 2, last - (over + 1) / 2};
}

} // namespace

/// One call of `list`. It works in the map's pixels.
class MapSource::Lister {
public:
    Lister(const MapSource& source, const ShownLayer& layer, const MapEdits& edits, Vec2 anchor, const Bounds& area,
           Time time, std::vector<Part>& parts)
        : source_(source), content_(source.content), layer_(layer), edits_(edits), next_edit_(edits.begin()),
          anchor_(anchor), area_(shifted(area, anchor)), time_(time), parts_(parts) {
        ++source.calls_;
    }

    void add_image() {
        const MapLayer& data = *layer_.data;
        const std::optional<Vec2> size = image_size(content_.map, data);
        if (!size) {
            return;
        }
        const auto [frame, scale, repeat_x, repeat_y] = *data.image;
        const auto [low, high] = shifted(area_, -data.offset);
        const int most = repeat_x && repeat_y ? 1024 : 65536;
        const auto [left, right] = copies_in(low.x, high.x, size->x, repeat_x, most);
        const auto [top, bottom] = copies_in(low.y, high.y, size->y, repeat_y, most);
        const Vec2 first = data.offset - anchor_ + times(content_.map.sheet.atlas().frames()[frame].pivot, scale);
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                parts_.push_back({.frame = static_cast<std::uint32_t>(frame),
                                  .offset = first + times(*size, {x, y}),
                                  .scale = scale});
            }
        }
    }

    void add_cells(const Rect& used, float reach) {
        const Bounds near = widened(area_, reach);
        const Rect range = intersection(layer_.grid.range(near), used);
        const std::uint64_t stored =
            std::uint64_t{layer_.data->tiles.block_count()} * sizeof(Block) / sizeof(Tile) + edits_.size();
        if (range.empty()) {
            return;
        }
        if (area(range.width, range.height) <= 8 * stored) {
            layer_.grid.cells_in(near, range, source_.cells_);
        } else {
            find_stored_cells(range);
        }
        std::ranges::for_each(source_.cells_, [this](Point cell) { add_cell(cell); });
    }

    void add_strip(Point strip) {
        MapStrips(layer_.grid).for_each(strip, [this](Point cell) { add_cell(cell); });
        if (const auto stacked = layer_.loose_by_strip.find(edit_place(strip));
            stacked != layer_.loose_by_strip.end()) {
            std::ranges::for_each(stacked->second, [this](std::size_t place) { add_loose(place); });
        }
    }

    void add_all_loose() {
        const auto top = [this](std::size_t place) { return layer_.loose[place].bounds.low.y; };
        std::vector<std::size_t>& found = source_.loose_;
        found.clear();
        std::copy_if(std::ranges::lower_bound(layer_.loose_by_top, area_.low.y - layer_.tallest_loose, {}, top),
                     std::ranges::upper_bound(layer_.loose_by_top, std::max(area_.high.y, area_.low.y), {}, top),
                     std::back_inserter(found),
                     [this](std::size_t place) { return areas_overlap(layer_.loose[place].bounds, area_); });
        std::ranges::sort(found);
        std::ranges::for_each(found, [this](std::size_t place) { add_loose(place); });
    }

    void add_loose(std::size_t place) {
        const LooseTile& loose = layer_.loose[place];
        if (!loose.is_object && edits_.contains(edit_place(layer_.data->stacked[loose.number].cell))) {
            return;
        }
        if (auto part = content_.loose_part(layer_, loose, content_.shown(MapContent::tile_of(layer_, loose), time_))) {
            part->offset -= anchor_;
            parts_.push_back(*part);
        }
    }

private:
    using Block = CellGrid<Tile>::Block;

    /// For a range that is mostly empty, as when a sparse map is seen from afar.
    void find_stored_cells(const Rect& range) const {
        constexpr int side = CellGrid<Tile>::block_side;
        std::vector<Point>& cells = source_.cells_;
        cells.clear();
        const auto add = [&](Point cell) {
            if (!intersection(range, {cell.x, cell.y, 1, 1}).empty()) {
                cells.push_back(cell);
            }
        };
        for (const Point start : layer_.data->tiles.blocks()) {
            const Block& block = *layer_.data->tiles.block(start);
            for (int i = 0; i < side * side; ++i) {
                if (block[i]) {
                    add({start.x + i % side, start.y + i / side});
                }
            }
        }
        std::ranges::for_each(edits_, [&](const auto& edit) { add(edited_cell(edit.first)); });
        std::ranges::sort(cells, [this](Point a, Point b) { return layer_.grid.draws_before(a, b); });
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    }

    /// Cells mostly come row by row, so the block and the next edit are seldom searched for.
    Tile tile_at(Point cell) {
        if (!edits_.empty()) {
            const std::uint64_t place = edit_place(cell);
            if (std::exchange(last_place_, place) > place ||
                (next_edit_ != edits_.end() && next_edit_->first < place)) {
                next_edit_ = edits_.lower_bound(place);
            }
            if (next_edit_ != edits_.end() && next_edit_->first == place) {
                return content_.decode(next_edit_->second);
            }
        }
        if (const Point start = CellGrid<Tile>::block_start(cell); start != block_start_) {
            block_start_ = start;
            block_ = layer_.data->tiles.block(cell);
        }
        return block_ != nullptr ? (*block_)[CellGrid<Tile>::place_in_block(cell)] : Tile();
    }

    void add_cell(Point cell) {
        const Tile tile = tile_at(cell);
        if (!tile) {
            return;
        }
        Look& look = source_.looks_[tile_hash(tile) % source_.looks_.size()];
        if (look.call != source_.calls_ || look.tile != tile) {
            look = {source_.calls_, tile, content_.cell_part(layer_, content_.shown(tile, time_))};
            look.bounds = look.part ? content_.bounds_of(*look.part) : Bounds{};
        }
        if (const Vec2 corner = layer_.grid.box(cell).low;
            look.part && areas_overlap(shifted(look.bounds, corner), area_)) {
            parts_.emplace_back(*look.part).offset += corner - anchor_;
        }
    }

    const MapSource& source_;
    const MapContent& content_;
    const ShownLayer& layer_;
    const MapEdits& edits_;
    MapEdits::const_iterator next_edit_; ///< The first that is not before `last_place_`.
    std::uint64_t last_place_ = 0;
    std::optional<Point> block_start_;
    const Block* block_ = nullptr;
    Vec2 anchor_;
    Bounds area_;
    Time time_;
    std::vector<Part>& parts_;
};

const ShownLayer* MapSource::layer_of(const MapKey& key) const {
    const std::optional<std::size_t> place = content.layer_codes().place(key.layer);
    const ShownLayer* layer = place ? &content.layers()[*place] : nullptr;
    if (layer == nullptr || key.kind == MapSpriteKind::layer) {
        return layer;
    }
    const bool is_object = key.kind == MapSpriteKind::object && key.at.x >= 0 && key.at.x < std::ssize(layer->loose) &&
                           layer->loose[key.at.x].is_object;
    return layer->options.y_sorted && (key.kind == MapSpriteKind::strip || is_object) ? layer : nullptr;
}

Vec2 MapSource::anchor(const ShownLayer& layer, const MapKey& key) const {
    switch (key.kind) {
    case MapSpriteKind::strip: return MapStrips(layer.grid).anchor(key.at);
    case MapSpriteKind::object: return MapContent::anchor_of(layer, layer.loose[key.at.x]);
    default: return layer.data->offset;
    }
}

std::optional<Bounds> MapSource::layer_bounds(const ShownLayer& layer, const SourcedParts& which) const {
    std::optional<Bounds> all = layer.options.y_sorted ? std::nullopt : layer.loose_bounds;
    if (const Rect used = used_cells(layer, which); !used.empty() && !layer.options.y_sorted) {
        all = around_both(all, widened(layer.grid.bounds(used), reach_with_edits(layer, which)));
    }
    if (const std::optional<Vec2> size = image_size(content.map, *layer.data)) {
        const Vec2 more{layer.data->image->repeat_x ? repeat_reach : 0, layer.data->image->repeat_y ? repeat_reach : 0};
        all = around_both(all, shifted({-more, *size + more}, layer.data->offset));
    }
    return all;
}

Bounds MapSource::bounds(const SourcedParts& which) const {
    const MapKey key = MapKey::of(which);
    const ShownLayer* layer = layer_of(key);
    if (layer == nullptr) {
        return {};
    }
    std::optional<Bounds> all;
    if (key.kind == MapSpriteKind::strip) {
        all = widened(MapStrips(layer->grid).bounds(key.at), content.reach());
        if (const auto stacked = layer->loose_by_strip.find(edit_place(key.at));
            stacked != layer->loose_by_strip.end()) {
            for (const std::size_t place : stacked->second) {
                all = around_both(all, layer->loose[place].bounds);
            }
        }
    } else {
        all = key.kind == MapSpriteKind::object ? layer->loose[key.at.x].bounds : layer_bounds(*layer, which);
    }
    return all ? shifted(*all, -anchor(*layer, key)) : Bounds{};
}

void MapSource::list(const SpriteStore& store, Location at, const SourcedParts& which, const Bounds& area,
                     std::vector<Part>& parts) const {
    const MapKey key = MapKey::of(which);
    const ShownLayer* layer = layer_of(key);
    if (layer == nullptr) {
        return;
    }
    const SourcedParts* holder = &which;
    if (const auto slot = static_cast<Slot>(key.more);
        key.kind == MapSpriteKind::strip && slot < store.handles().slots() && store.handles()[slot].alive()) {
        const auto* other = find_composite<SourcedParts>(store, store.location(slot));
        holder = other != nullptr && MapKey::of(*other).layer == key.layer ? other : holder;
    }
    Lister lister(*this, *layer, holder->edits, anchor(*layer, key), area,
                  state_.shared_time(store.get(column::time_group, at)), parts);
    if (key.kind == MapSpriteKind::strip) {
        return lister.add_strip(key.at);
    }
    if (key.kind == MapSpriteKind::object) {
        return lister.add_loose(static_cast<std::size_t>(key.at.x));
    }
    lister.add_image();
    if (!layer->options.y_sorted) {
        lister.add_cells(used_cells(*layer, which), reach_with_edits(*layer, which));
        lister.add_all_loose();
    }
}

} // namespace flipsheet
