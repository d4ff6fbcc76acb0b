#include "tilemap/tile_shape.hpp"
#include "tilemap/map_strips.hpp"
#include "tilemap/shown_map.hpp"

namespace flipsheet {

namespace {

/// Format 1 has four numbers: the kind and the layer, a point, and one that depends on the kind.
TileShape::Saved read_version1_key(Reader& in) {
    const auto [first, x, y, last] = in.read<std::array<std::int32_t, 4>>();
    const MapKey key{first & static_cast<int>(NameCodes::count), static_cast<MapKey::Kind>(first >> 28U & 3)};
    if (key.kind == MapKey::whole_layer) {
        return {.key = key, .edited_columns = {x, y}, .edited_reach = last};
    }
    return {{key.layer, key.kind, {x, key.kind == MapKey::object ? 1 : y}}};
}

} // namespace

const ShapeKind TileShape::kind{"TILE", make_shape<TileShape>, false, true};

void TileShape::set_edit(Point cell, std::uint32_t edit, float reach) {
    if (saved.key.kind == MapKey::whole_layer) {
        const Point columns = saved.edits.empty() ? Point{cell.x, cell.x} : saved.edited_columns;
        saved.edited_columns = {std::min(columns.x, cell.x), std::max(columns.y, cell.x)};
        saved.edited_reach = std::max(saved.edited_reach, static_cast<int>(std::ceil(std::min(reach, 1e9F))));
    }
    saved.edits[edit_place(cell)] = edit;
}

void TileShape::erase_edit(Point cell) {
    saved.edits.erase(edit_place(cell));
    if (saved.edits.empty()) {
        saved.edited_columns = {};
        saved.edited_reach = 0;
    }
}

/// The range of cells that the map or the edits have tiles in.
Rect TileShape::used_cells() const {
    const Rect own = layer_->data->tiles.bounds();
    if (saved.edits.empty()) {
        return own;
    }
    const Rect edited = rect_between(saved.edited_columns.x, edited_cell(saved.edits.begin()->first).y,
                                     saved.edited_columns.y + 1, edited_cell(saved.edits.rbegin()->first).y + 1);
    return own.empty() ? edited : bounding_rect(own, edited);
}

/// In the map's pixels; nothing if it draws nothing.
std::optional<Bounds> TileShape::bounds() const {
    const MapContent& content = map_->content();
    if (saved.key.kind == MapKey::object) {
        return layer_->loose[*MapContent::place_of(*layer_, saved.key)].bounds;
    }
    if (saved.key.kind == MapKey::strip) {
        const float beyond = saved.edits.empty() ? layer_->reach : content.reach();
        Bounds all = widened(MapStrips(layer_->grid).bounds(saved.key.at), {beyond, beyond});
        for (const std::size_t place : layer_->stacked_in(saved.key.at)) {
            all = around_both(all, layer_->loose[place].bounds);
        }
        return all;
    }
    std::optional<Bounds> all = image_bounds(content.map, *layer_->data);
    if (const Rect used = used_cells(); !used.empty() && !layer_->options.y_sorted) {
        all = around_both(all, widened(layer_->grid.bounds(used), {reach(), reach()}));
    }
    return layer_->loose_bounds && !layer_->options.y_sorted ? around_both(all, *layer_->loose_bounds) : all;
}

void TileShape::find_clips() {
    const MapContent& content = map_->content();
    clips_.clear();
    if (!content.has_clips()) {
        return;
    }
    const auto add = [&](Tile tile) {
        if (const Clip* clip = content.clip_of(tile); clip != nullptr && std::ranges::count(clips_, clip) == 0) {
            clips_.push_back(clip);
        }
    };
    const auto add_loose = [&](std::size_t place) { add(MapContent::tile_of(*layer_, layer_->loose[place])); };
    if (saved.key.kind == MapKey::object) {
        add_loose(*MapContent::place_of(*layer_, saved.key));
    } else if (saved.key.kind == MapKey::strip) {
        MapStrips(layer_->grid).for_each(saved.key.at, [&](Point cell) { add(layer_->data->tiles.at(cell)); });
        std::ranges::for_each(layer_->stacked_in(saved.key.at), add_loose);
    } else if (!layer_->options.y_sorted) {
        clips_.assign(layer_->clips.begin(), layer_->clips.end());
    }
    if (saved.edits.size() > content.map.tile_info.size()) { // Then it is quicker to take all that there are.
        std::ranges::for_each(content.map.tile_info, [&](const auto& entry) { add(Tile(entry.first)); });
    } else {
        std::ranges::for_each(saved.edits,
                              [&](const auto& edit) { add(content.decode(edit.second).value_or(Tile())); });
    }
}

ShapeFacts TileShape::lay_out(const ShapeContext& sprite) {
    map_ = dynamic_cast<ShownMap*>(sprite.art.content.get());
    layer_ = map_ != nullptr ? map_->content().layer_of(saved.key) : nullptr;
    const std::optional<Bounds> all = layer_ != nullptr ? bounds() : std::nullopt;
    if (!all) {
        layer_ = nullptr;
        return {};
    }
    find_clips();
    const Bounds own{{}, all->high - all->low};
    const Rect used = used_cells();
    const std::optional<MapImage>& image = layer_->data->image;
    const bool has_many = (image && (image->repeat_x || image->repeat_y)) ||
                          (!layer_->options.y_sorted &&
                           area(used.width, used.height) + layer_->loose.size() > most_parts_of_a_small_shape);
    return {.layout = {own.high, MapContent::anchor_of(*layer_, saved.key) - all->low, own, own, own},
            .is_large = saved.key.kind == MapKey::whole_layer && has_many,
            .has_phases = !clips_.empty()};
}

void TileShape::list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const {
    if (layer_ == nullptr) {
        return;
    }
    TileLister lister(map_->content(), map_->lister_memory(), *layer_, saved.edits,
                      MapContent::anchor_of(*layer_, saved.key), area, map_->time_of(sprite.at), parts);
    if (saved.key.kind == MapKey::strip) {
        return lister.add_strip(saved.key.at);
    }
    if (saved.key.kind == MapKey::object) {
        return lister.add_loose(*MapContent::place_of(*layer_, saved.key));
    }
    lister.add_image();
    if (!layer_->options.y_sorted) {
        lister.add_cells(used_cells(), reach());
        lister.add_all_loose();
    }
}

/// A hash of the frames that its clips show.
std::uint64_t TileShape::phase(const ShapeContext& sprite) const {
    std::uint64_t hash = 0;
    for (const Time time = map_->time_of(sprite.at); const Clip* clip : clips_) {
        hash = (hash + static_cast<std::uint64_t>(frame_at(*clip, time))) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

void TileShape::save(Writer& out) const {
    out(saved.key, saved.given);
    if (saved.key.kind == MapKey::whole_layer) {
        out(saved.map_version, saved.edited_columns, saved.edited_reach);
    }
    out(static_cast<std::uint32_t>(saved.edits.size()));
    for (const auto& [place, edit] : saved.edits) {
        out(place, edit);
    }
}

void TileShape::load(Reader& in) {
    saved = in.version() == 1 ? read_version1_key(in) : Saved{in.read<MapKey>(), in.read<std::optional<PieceLook>>()};
    if (saved.key.kind == MapKey::whole_layer && in.version() > 1) {
        in(saved.map_version, saved.edited_columns, saved.edited_reach);
    }
    const Point at = saved.key.at;
    in.require(saved.key.kind <= MapKey::object && is_within_map_reach(saved.edited_columns) &&
                   saved.edited_columns.x <= saved.edited_columns.y &&
                   (saved.key.kind != MapKey::strip || is_within_map_reach({at.x, at.y >> 1})),
               "a piece of a map is out of range");
    for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
        const auto place = in.read<std::uint64_t>();
        saved.edits.emplace_hint(saved.edits.end(), place, in.read<std::uint32_t>());
    }
}

} // namespace flipsheet
