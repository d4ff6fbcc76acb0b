#include "tilemap/map_sprites.hpp"
#include "scene/ownership.hpp"
#include "scene/scene_state.hpp"
#include "sprites/parts/edit_parts.hpp"
#include "tilemap/map_strips.hpp"

#include <set>

namespace flipsheet {

MapSprites::MapSprites(Scene& scene, SheetId sheet, const MapSource& source)
    : scene_(scene), store_(SceneAccess::state(scene).sprites.store()), sheet_(sheet), source_(source),
      content_(source.content) {}

Vec2 MapSprites::to_world(Vec2 map_position) const noexcept {
    return content_.options.position +
           Vec2{map_position.x, store_.y_axis() == YAxis::up ? -map_position.y : map_position.y};
}

const SourcedParts* MapSprites::parts_of(SpriteId id) const {
    const Location at = store_.find(id);
    return at && store_.cell(column::sheet, at) == sheet_.index ? find_composite<SourcedParts>(store_, at) : nullptr;
}

std::vector<std::pair<SpriteId, MapKey>> MapSprites::list() const {
    std::vector<SpriteId> all;
    scene_.list_sprites(all);
    std::vector<std::pair<SpriteId, MapKey>> own;
    for (const SpriteId id : all) {
        if (const SourcedParts* parts = parts_of(id)) {
            own.emplace_back(id, MapKey::of(*parts));
        }
    }
    return own;
}

const SourcedParts* MapSprites::find_layer(std::size_t layer) const {
    const auto known = [&] {
        const SourcedParts* parts = parts_of(source_.layer_sprites[layer]);
        const MapKey wanted{.layer = content_.layer_codes().code(layer)};
        return parts != nullptr && parts->key[0] == wanted.packed()[0] ? parts : nullptr;
    };
    if (const SourcedParts* parts = known()) {
        return parts;
    }
    for (const auto& [id, key] : list()) {
        if (const auto place = content_.layer_codes().place(key.layer); place && key.kind == MapSpriteKind::layer) {
            source_.layer_sprites[*place] = id;
        }
    }
    return known();
}

void MapSprites::rebuild() const {
    std::vector<MapEdits> edits(content_.layers().size());
    for (const auto& [id, key] : list()) {
        const SourcedParts* parts = parts_of(id); // It may have gone with one that it was attached to.
        const bool has_edits = parts != nullptr && key.kind == MapSpriteKind::layer && !parts->edits.empty();
        const std::optional<std::size_t> place = content_.layer_codes().place(key.layer);
        if (has_edits && place) {
            edits[*place] = parts->edits;
        }
        if (parts != nullptr && (place || !has_edits)) {
            scene_.despawn(id);
        }
    }
    SceneAccess::state(scene_).use_shared_clock(content_.options.group);
    for (std::size_t layer = 0; layer < edits.size(); ++layer) {
        spawn_layer(layer, std::move(edits[layer]));
    }
}

void MapSprites::spawn_layer(std::size_t layer, MapEdits edits) const {
    const ShownLayer& shown = content_.layers()[layer];
    Layer settings = scene_.layer_settings(shown.scene_layer);
    settings.order = shown.options.y_sorted ? Order::y : settings.order;
    // A layer of the scene that the game chose keeps its own parallax, unless the map has one.
    if (!shown.options.layer || shown.data->parallax != Vec2{1, 1}) {
        settings.parallax = shown.data->parallax;
    }
    scene_.configure_layer(shown.scene_layer, settings);

    const SpriteId id = source_.layer_sprites[layer] = spawn(shown, {.layer = content_.layer_codes().code(layer)});
    if (!id) {
        return;
    }
    if (shown.options.y_sorted) {
        spawn_sorted(layer, edits);
    }
    auto& parts = edit_composite<SourcedParts>(store_, store_.find(id));
    for (const auto& [place, edit] : edits) {
        note_edit(shown, parts, edited_cell(place), content_.decode(edit), place == edits.begin()->first);
    }
    parts.edits = std::move(edits);
}

void MapSprites::spawn_sorted(std::size_t layer, const MapEdits& edits) const {
    constexpr int side = CellGrid<Tile>::block_side;
    const ShownLayer& shown = content_.layers()[layer];
    const MapLayer& data = *shown.data;
    std::set<std::pair<int, int>> lines_and_runs;
    std::optional<Point> last;
    const auto add = [&, strips = MapStrips(shown.grid)](Point cell) {
        if (const Point strip = strips.strip_of(cell); std::exchange(last, strip) != strip) {
            lines_and_runs.emplace(strip.y, strip.x);
        }
    };
    for (const Point start : data.tiles.blocks()) {
        const CellGrid<Tile>::Block& block = *data.tiles.block(start);
        for (int i = 0; i < side * side; ++i) {
            if (block[i]) {
                add({start.x + i % side, start.y + i / side});
            }
        }
    }
    std::ranges::for_each(edits, [&](const auto& edit) { add(edited_cell(edit.first)); });
    for (const auto& [strip, places] : shown.loose_by_strip) {
        add(data.stacked[shown.loose[places.front()].number].cell);
    }
    for (const auto& [line, run] : lines_and_runs) {
        spawn_strip(layer, {run, line});
    }
    for (int place = 0; place < std::ssize(shown.loose); ++place) {
        if (shown.loose[place].is_object) {
            spawn(shown, {MapSpriteKind::object, content_.layer_codes().code(layer), {place, 0}});
        }
    }
}

void MapSprites::spawn_strip(std::size_t layer, Point strip) const {
    const SpriteId holder = source_.layer_sprites[layer];
    const SpriteId id = spawn(content_.layers()[layer], {MapSpriteKind::strip, content_.layer_codes().code(layer),
                                                         strip, static_cast<int>(holder.index)});
    if (id) { // One that comes later follows what the game has done to the layer.
        scene_.set_tint(id, scene_.tint(holder));
        scene_.set_visible(id, scene_.visible(holder));
    }
}

SpriteId MapSprites::spawn(const ShownLayer& layer, const MapKey& key) const {
    const MapLayer& data = *layer.data;
    // A layer of the scene lies at its own positions when the camera is at the world's origin, not at the map's.
    const Vec2 lead = times(to_world(content_.map.parallax_origin), Vec2{1, 1} - data.parallax);
    const SpriteId id = scene_.spawn({.sheet = sheet_,
                                      .position = to_world(source_.anchor(layer, key)) - lead,
                                      .tint = with_opacity(data.tint, data.opacity),
                                      .visible = layer.options.visible.value_or(data.visible),
                                      .layer = layer.scene_layer,
                                      .depth = layer.options.depth,
                                      .group = content_.options.group});
    if (id) {
        edit_composite<SourcedParts>(store_, store_.find(id)).key = key.packed();
    }
    return id;
}

void MapSprites::note_edit(const ShownLayer& layer, SourcedParts& parts, Point cell, Tile tile, bool is_first) const {
    MapKey key = MapKey::of(parts);
    key.at = is_first ? Point{cell.x, cell.x} : Point{std::min(key.at.x, cell.x), std::max(key.at.y, cell.x)};
    key.more = std::max(key.more, static_cast<int>(std::ceil(std::min(content_.reach_of(layer, tile), 1e9F))));
    parts.key = key.packed();
}

/// A strip has a sprite exactly while this holds, so there is no list of them for a restore to outdate.
bool MapSprites::has_strip(const ShownLayer& layer, const MapEdits& edits, Point strip) {
    bool found = layer.loose_by_strip.contains(edit_place(strip));
    MapStrips(layer.grid).for_each(strip, [&](Point cell) {
        found = found || layer.data->tiles.at(cell) || edits.contains(edit_place(cell));
    });
    return found;
}

void MapSprites::change(std::size_t layer, Point cell, std::optional<Tile> tile) const {
    if (find_layer(layer) == nullptr) {
        rebuild();
    }
    const Location at = store_.find(source_.layer_sprites[layer]);
    if (!at) {
        return;
    }
    const ShownLayer& shown = content_.layers()[layer];
    const Point strip = MapStrips(shown.grid).strip_of(cell);
    auto& parts = edit_composite<SourcedParts>(store_, at);
    const auto has_sprite = [&] { return shown.options.y_sorted && has_strip(shown, parts.edits, strip); };
    const bool had_sprite = has_sprite();
    const Tile own = shown.data->tiles.at(cell);
    parts.edits.erase(edit_place(cell));
    // An edit that changes nothing is kept only to hide stacked tiles, or to account for a strip's sprite.
    const bool differs = tile && (*tile != own || shown.stacked_cells.at(cell) != 0);
    if (differs || (had_sprite && !has_sprite())) {
        note_edit(shown, parts, cell, tile.value_or(own), parts.edits.empty());
        parts.edits[edit_place(cell)] = content_.encode(tile.value_or(own));
    }
    if (!had_sprite && has_sprite()) {
        spawn_strip(layer, strip);
    }
}

} // namespace flipsheet
