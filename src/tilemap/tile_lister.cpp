#include "tilemap/tile_lister.hpp"
#include "sprites/shapes/repeats.hpp"
#include "tilemap/map_strips.hpp"

namespace flipsheet {
namespace {

/// Nothing if the layer has no image.
std::optional<Repeats> repeats_of(const TileMap& map, const MapLayer& layer) {
    if (!layer.image || layer.image->frame < 0 || layer.image->frame >= map.sheet.frame_count()) {
        return std::nullopt;
    }
    const MapImage& image = *layer.image;
    return Repeats{map.sheet.atlas().frames()[image.frame], static_cast<std::uint32_t>(image.frame), image.scale,
                   image.repeat_x, image.repeat_y};
}

/// `area` is measured from the top left of the part's frame, which is drawn at that scale.
void crop_to(const Bounds& area, Vec2 scale, Part& part) {
    const auto texel = [](float place) {
        return static_cast<std::int16_t>(std::clamp(std::round(place), 0.F, 32767.F));
    };
    part.crop = {texel(area.low.x / scale.x), texel(area.low.y / scale.y), texel(area.high.x / scale.x),
                 texel(area.high.y / scale.y)};
    part.cropped = true;
}

} // namespace

std::optional<Bounds> image_bounds(const TileMap& map, const MapLayer& layer) {
    const std::optional<Repeats> repeats = repeats_of(map, layer);
    const std::optional<Bounds> all = repeats ? repeats->bounds() : std::nullopt;
    return all ? std::optional(shifted(layer.image->within.value_or(*all), layer.offset)) : std::nullopt;
}

void TileLister::add_image() {
    const MapLayer& data = *layer_.data;
    const std::optional<Repeats> repeats = repeats_of(content_.map, data);
    if (!repeats) {
        return;
    }
    const std::optional<Bounds>& within = data.image->within;
    auto [low, high] = shifted(area_, -data.offset);
    if (within) {
        const Vec2 last = within->high - repeats->scale * 0.5F;
        low = {std::max(low.x, within->low.x), std::max(low.y, within->low.y)};
        high = {std::min(high.x, last.x), std::min(high.y, last.y)};
    }
    repeats->for_each_in({low, high}, [&](const Part& part, Vec2 corner) {
        parts_.emplace_back(part).move(data.offset - anchor_ + corner);
        if (within) {
            crop_to(shifted(*within, -corner), {part.matrix.x.x, part.matrix.y.y}, parts_.back());
        }
    });
}

void TileLister::add_cells(const Rect& used, float reach) {
    const Bounds near = widened(area_, {reach, reach});
    const Rect range = intersection(layer_.grid.range(near), used);
    const std::uint64_t stored =
        std::uint64_t{layer_.data->tiles.block_count()} * sizeof(Block) / sizeof(Tile) + edits_.size();
    if (range.empty()) {
        return;
    }
    if (area(range.width, range.height) <= 8 * stored) {
        layer_.grid.cells_in(near, range, memory_.cells);
    } else {
        find_stored_cells(range);
    }
    std::ranges::for_each(memory_.cells, [this](Point cell) { add_cell(cell); });
}

void TileLister::add_strip(Point strip) {
    MapStrips(layer_.grid).for_each(strip, [this](Point cell) { add_cell(cell); });
    std::ranges::for_each(layer_.stacked_in(strip), [this](std::size_t place) { add_loose(place); });
}

void TileLister::add_all_loose() {
    const auto top = [this](std::size_t place) { return layer_.loose[place].bounds.low.y; };
    std::vector<std::size_t>& found = memory_.loose;
    found.clear();
    std::copy_if(std::ranges::lower_bound(layer_.loose_by_top, area_.low.y - layer_.tallest_loose, {}, top),
                 std::ranges::upper_bound(layer_.loose_by_top, std::max(area_.high.y, area_.low.y), {}, top),
                 std::back_inserter(found),
                 [this](std::size_t place) { return meet(layer_.loose[place].bounds, area_); });
    std::ranges::sort(found);
    std::ranges::for_each(found, [this](std::size_t place) { add_loose(place); });
}

void TileLister::add_loose(std::size_t place) {
    const LooseTile& loose = layer_.loose[place];
    if (!loose.is_object && edits_.contains(edit_place(layer_.data->stacked[loose.number].cell))) {
        return;
    }
    if (auto part = content_.loose_part(layer_, loose, content_.shown(MapContent::tile_of(layer_, loose), time_))) {
        part->move(-anchor_);
        parts_.push_back(*part);
    }
}

/// For a range that is mostly empty, as when a sparse map is seen from afar.
void TileLister::find_stored_cells(const Rect& range) const {
    constexpr int side = CellGrid<Tile>::block_side;
    std::vector<Point>& cells = memory_.cells;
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
Tile TileLister::tile_at(Point cell) {
    if (!edits_.empty()) {
        const std::uint64_t place = edit_place(cell);
        if (std::exchange(last_place_, place) > place || (next_edit_ != edits_.end() && next_edit_->first < place)) {
            next_edit_ = edits_.lower_bound(place);
        }
        if (next_edit_ != edits_.end() && next_edit_->first == place) {
            if (const std::optional<Tile> changed = content_.decode(next_edit_->second)) {
                return *changed;
            }
        }
    }
    if (const Point start = CellGrid<Tile>::block_start(cell); start != block_start_) {
        block_start_ = start;
        block_ = layer_.data->tiles.block(cell);
    }
    return block_ != nullptr ? (*block_)[CellGrid<Tile>::place_in_block(cell)] : Tile();
}

void TileLister::add_cell(Point cell) {
    const Tile tile = tile_at(cell);
    if (!tile) {
        return;
    }
    Memory::Look& look = memory_.looks[tile_hash(tile) & (memory_.looks.size() - 1)];
    if (look.call != memory_.calls || look.tile != tile) {
        look = {memory_.calls, tile, content_.cell_part(layer_, content_.shown(tile, time_))};
        look.bounds = look.part ? content_.bounds_of(*look.part) : Bounds{};
    }
    if (const Vec2 corner = layer_.grid.box(cell).low; look.part && meet(shifted(look.bounds, corner), area_)) {
        parts_.emplace_back(*look.part).move(corner - anchor_);
    }
}

} // namespace flipsheet
