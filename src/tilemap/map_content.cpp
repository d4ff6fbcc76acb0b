#include "tilemap/map_content.hpp"
#include "core/concat.hpp"
#include "tilemap/map_strips.hpp"

#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/core/error.hpp>

#include <bit>
#include <numbers>
#include <numeric>
#include <unordered_set>

namespace flipsheet {
namespace {

bool is_map_position(Vec2 value) { return std::abs(value.x) <= 1e12F && std::abs(value.y) <= 1e12F; }

/// A quarter turn becomes a transposition, whose corners are exact.
std::optional<Part> part_from(Tile tile, const std::optional<Transform>& placed) {
    if (!placed || !is_map_position(placed->position) || !is_map_position(placed->scale) || placed->scale.x == 0 ||
        placed->scale.y == 0 || !std::isfinite(placed->rotation)) {
        return std::nullopt;
    }
    const bool flip_x = placed->flip_x != (placed->scale.x < 0);
    const bool flip_y = placed->flip_y != (placed->scale.y < 0);
    const Vec2 scale{std::abs(placed->scale.x), std::abs(placed->scale.y)};
    const bool sideways = placed->rotation == std::numbers::pi_v<float> / 2;
    Part part{.frame = static_cast<std::uint32_t>(tile.frame()),
              .matrix = matrix_of(sideways ? Transform{.scale = {scale.y, scale.x}}
                                           : Transform{.scale = scale, .rotation = placed->rotation},
                                  YAxis::down),
              .flip_x = sideways ? !flip_y : flip_x,
              .flip_y = sideways ? flip_x : flip_y,
              .transposed = sideways};
    part.move(placed->position);
    return part;
}

[[noreturn]] void refuse_map(const TileMap& map, ErrorCode code, const std::string& cause) {
    throw Error(code, concat(map.sheet.name.empty() ? "the map" : concat("map '", map.sheet.name, "'"), ": ", cause));
}

std::string path_of_layer(const MapLayer& layer) {
    return layer.group.empty() ? layer.name : layer.group + "/" + layer.name;
}

} // namespace

Color with_opacity(Color tint, float opacity) noexcept {
    tint.a =
        static_cast<std::uint8_t>(std::lround(static_cast<float>(tint.a) * (opacity > 0 ? std::min(opacity, 1.F) : 0)));
    return tint;
}

MapContent::MapContent(TileMap tile_map, MapViewOptions view_options)
    : map(std::move(tile_map)), options(std::move(view_options)) {
    if (options.group < 0 || options.group > 255 || !is_map_position(options.position) ||
        !is_map_position(map.parallax_origin) || !is_map_position(map.grid.origin)) {
        refuse_map(map, ErrorCode::invalid_argument, "its time group, its position or an origin is out of range");
    }
    if (map.sheet.frame_count() == 0) {
        refuse_map(map, ErrorCode::invalid_argument, "its sheet has no frames");
    }
    for (const std::string& name : map.sheet.frame_names()) {
        frame_codes_.add(name);
    }
    find_clips();
    for (const MapLayer& layer : map.layers) {
        layer_codes_.add(path_of_layer(layer));
        layers_.push_back({.data = &layer, .grid = map.grid_of(layer), .code = layer_codes_.code(layers_.size())});
    }
    place_layers();
    for (ShownLayer& layer : layers_) {
        const MapLayer& data = *layer.data;
        const Bounds cut = data.image.value_or(MapImage{}).within.value_or(Bounds{});
        if (std::min(layer.grid.cell.width, layer.grid.cell.height) <= 0 || !is_map_position(data.offset) ||
            !is_map_position(data.parallax * 1e6F) || !std::isfinite(layer.options.depth) ||
            data.blend > MapBlend::screen || !is_map_position(cut.low) || !is_map_position(cut.high)) {
            refuse_map(
                map, ErrorCode::invalid_argument,
                concat("the cell, offset, parallax, blend, image or depth of layer '", data.name, "' is out of range"));
        }
        measure_cells(layer);
        index_loose_tiles(layer);
        layer.clips.erase(nullptr);
        reach_ = std::max(reach_, layer.reach);
    }
    measure_frames();
}

void MapContent::find_clips() {
    clips_.resize(static_cast<std::size_t>(map.sheet.frame_count()));
    for (const auto& [frame, info] : map.tile_info) {
        if (!info.clip.empty() && frame >= 0 && frame < map.sheet.frame_count()) {
            clips_[frame] = &map.sheet.clip(info.clip);
            has_clips_ = true;
        }
    }
}

void MapContent::place_layers() {
    for (const MapLayerOptions& own : options.layers) {
        const MapLayer* layer = map.find_layer(own.name);
        if (layer == nullptr) {
            std::string names;
            for (const MapLayer& other : std::span(map.layers).first(std::min<std::size_t>(map.layers.size(), 20))) {
                names += concat(names.empty() ? "; it has '" : ", '", path_of_layer(other), "'");
            }
            refuse_map(map, ErrorCode::unknown_name, concat("there is no layer '", own.name, "'", names));
        }
        layers_[layer - map.layers.data()].options = own;
    }
    const ShownLayer* below = nullptr;
    for (ShownLayer& layer : layers_) {
        const auto is_apart = [](const ShownLayer& one) { return one.options.layer || one.options.y_sorted; };
        int next = below != nullptr ? below->scene_layer : options.first_layer;
        if (below != nullptr && next < std::numeric_limits<int>::max() &&
            (is_apart(*below) || is_apart(layer) || below->data->parallax != layer.data->parallax ||
             below->data->blend != layer.data->blend)) {
            ++next;
        }
        layer.scene_layer = layer.options.layer.value_or(next);
        below = &layer;
    }
}

void MapContent::measure_cells(ShownLayer& layer) const {
    std::unordered_set<std::uint32_t> seen;
    std::array<Tile, 1024> recent{}; // Spares nearly every cell a search of `seen`.
    for (const Point start : layer.data->tiles.blocks()) {
        for (const Tile tile : *layer.data->tiles.block(start)) {
            if (std::exchange(recent[tile_hash(tile) % recent.size()], tile) != tile &&
                seen.insert(std::bit_cast<std::uint32_t>(tile)).second) {
                layer.reach = std::max(layer.reach, reach_of(layer, tile));
                layer.clips.insert(clip_of(tile));
            }
        }
    }
}

/// Any frame may be set as a tile later, with any flips. The pictures of image layers, which are large, are left out.
void MapContent::measure_frames() {
    std::vector<bool> is_image(clips_.size());
    for (const MapLayer& layer : map.layers) {
        if (layer.image && layer.image->frame >= 0 && layer.image->frame < map.sheet.frame_count()) {
            is_image[layer.image->frame] = true;
        }
    }
    const MapLayer no_layer;
    const ShownLayer plain{.data = &no_layer, .grid = map.grid};
    for (int frame = 0; frame < map.sheet.frame_count(); ++frame) {
        for (const TileFlips flips : {TileFlips{}, {.diagonal = true}}) {
            reach_ = std::max(reach_, is_image[frame] ? 0 : reach_of(plain, Tile(frame, flips)));
        }
    }
}

void MapContent::index_loose_tiles(ShownLayer& layer) const {
    const auto add = [&](LooseTile loose) {
        const auto bounds =
            bounds_of_frames(tile_of(layer, loose), [&](Tile tile) { return loose_part(layer, loose, tile); });
        if (bounds) {
            loose.bounds = *bounds;
            layer.loose.push_back(loose);
            layer.clips.insert(clip_of(tile_of(layer, loose)));
            layer.loose_bounds = around_both(layer.loose_bounds, *bounds);
            layer.tallest_loose = std::max(layer.tallest_loose, bounds->high.y - bounds->low.y);
        }
        return bounds.has_value();
    };
    const MapLayer& data = *layer.data;
    for (std::size_t i = 0; i < data.stacked.size(); ++i) {
        layer.stacked_cells.set(data.stacked[i].cell, 1);
        if (is_within_map_reach(data.stacked[i].cell) && add({.number = i}) && layer.options.y_sorted) {
            const Point strip = MapStrips(layer.grid).strip_of(data.stacked[i].cell);
            layer.loose_by_strip[edit_place(strip)].push_back(layer.loose.size() - 1);
        }
    }
    layer.first_object = layer.loose.size();
    for (std::size_t i = 0; i < data.objects.size(); ++i) {
        if (data.objects[i].shape == ObjectShape::tile && data.objects[i].visible &&
            add({.number = i, .is_object = true})) {
            layer.object_codes.add(data.objects[i].id);
        }
    }
    layer.loose_by_top.resize(layer.loose.size());
    std::iota(layer.loose_by_top.begin(), layer.loose_by_top.end(), 0);
    std::ranges::sort(layer.loose_by_top, {}, [&](std::size_t place) { return layer.loose[place].bounds.low.y; });
}

std::uint32_t MapContent::encode(Tile tile) const {
    return std::bit_cast<std::uint32_t>(tile ? Tile(frame_codes_.code(tile.frame()), tile.flips()) : Tile());
}

std::optional<Tile> MapContent::decode(std::uint32_t edit) const {
    const auto coded = std::bit_cast<Tile>(edit);
    const std::optional<std::size_t> frame = frame_codes_.place(coded.frame());
    return !coded ? Tile() : frame ? std::optional(Tile(static_cast<int>(*frame), coded.flips())) : std::nullopt;
}

Tile MapContent::shown(Tile tile, Time time) const noexcept {
    const Clip* clip = clip_of(tile);
    return clip != nullptr ? Tile(frame_at(*clip, time), tile.flips()) : tile;
}

std::optional<Part> MapContent::cell_part(const ShownLayer& layer, Tile tile) const {
    std::optional<Part> part = part_from(tile, map.place(*layer.data, {}, tile));
    if (part) {
        part->move(-layer.grid.box({}).low);
    }
    return part;
}

std::optional<Part> MapContent::loose_part(const ShownLayer& layer, const LooseTile& loose, Tile tile) const {
    std::optional<Transform> placed;
    float opacity = 1;
    if (loose.is_object) {
        const MapObject& object = layer.data->objects[loose.number];
        placed = map.place(*layer.data, {.position = object.position,
                                         .size = object.size,
                                         .pivot = object.pivot,
                                         .rotation = object.rotation,
                                         .tile = tile});
        opacity = object.opacity;
    } else if (const StackedTile& stacked = layer.data->stacked[loose.number];
               (placed = map.place(*layer.data, stacked.cell, tile))) {
        placed->position += stacked.offset;
        opacity = stacked.opacity;
    }
    std::optional<Part> part = part_from(tile, placed);
    if (part) {
        part->tint = with_opacity(white, opacity);
    }
    return part;
}

Tile MapContent::tile_of(const ShownLayer& layer, const LooseTile& loose) {
    return loose.is_object ? layer.data->objects[loose.number].tile : layer.data->stacked[loose.number].tile;
}

const ShownLayer* MapContent::layer_of(const MapKey& key) const {
    const std::optional<std::size_t> place = layer_codes_.place(key.layer);
    const ShownLayer* layer = place ? &layers_[*place] : nullptr;
    if (layer == nullptr || key.kind == MapKey::whole_layer) {
        return layer;
    }
    return layer->options.y_sorted && (key.kind == MapKey::strip || place_of(*layer, key)) ? layer : nullptr;
}

std::optional<std::size_t> MapContent::place_of(const ShownLayer& layer, const MapKey& object) {
    const std::optional<std::size_t> number = object.at.y == 0 ? layer.object_codes.place(object.at.x) : std::nullopt;
    return number ? std::optional(layer.first_object + *number) : std::nullopt;
}

Vec2 MapContent::anchor_of(const ShownLayer& layer, const MapKey& key) {
    if (key.kind == MapKey::object) {
        const MapObject& object = layer.data->objects[layer.loose[*place_of(layer, key)].number];
        return layer.data->offset + object.position + Vec2{0, (1 - object.pivot.y) * object.size.y};
    }
    return key.kind == MapKey::strip ? MapStrips(layer.grid).anchor(key.at) : layer.data->offset;
}

Bounds MapContent::bounds_of(const Part& part) const {
    const Frame& frame = map.sheet.atlas().frames()[part.frame];
    return part.placement().apply(shifted({{}, {frame.size.width, frame.size.height}}, -frame.pivot)).bounds();
}

template <class PartOf> std::optional<Bounds> MapContent::bounds_of_frames(Tile tile, PartOf part_of) const {
    const int own = tile.frame();
    const Clip* clip = clip_of(tile);
    std::optional<Bounds> all;
    for (const int frame : clip != nullptr ? std::span(clip->desc().frames) : std::span(&own, 1)) {
        if (const std::optional<Part> part = part_of(Tile(frame, tile.flips()))) {
            all = around_both(all, bounds_of(*part));
        }
    }
    return all;
}

float MapContent::reach_of(const ShownLayer& layer, Tile tile) const {
    const Bounds drawn = bounds_of_frames(tile, [&](Tile frame) { return cell_part(layer, frame); }).value_or(Bounds{});
    const Bounds box = layer.grid.box({});
    const Vec2 beyond = drawn.high - (box.high - box.low);
    return std::max({0.F, -drawn.low.x, -drawn.low.y, beyond.x, beyond.y});
}

} // namespace flipsheet
