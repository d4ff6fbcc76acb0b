#include "tilemap/shown_map.hpp"
#include "scene/snapshot/hash.hpp"
#include "tilemap/map_strips.hpp"

namespace flipsheet {
namespace {

/// The piece that holds a cell's tile.
MapKey key_of(const ShownLayer& layer, Point cell) {
    return layer.options.y_sorted ? MapKey{layer.code, MapKey::strip, MapStrips(layer.grid).strip_of(cell)}
                                  : MapKey{layer.code};
}

MapKey key_of_object(const ShownLayer& layer, std::size_t place) {
    return {layer.code, MapKey::object, {layer.object_codes.code(place - layer.first_object), 0}};
}

/// The pieces that a layer has without any edits, in the order in which they are drawn where they sort alike.
std::vector<MapKey> own_pieces(const ShownLayer& layer) {
    constexpr int side = CellGrid<Tile>::block_side;
    std::vector<MapKey> keys{{layer.code}};
    if (!layer.options.y_sorted) {
        return keys;
    }
    const auto add = [&](Point cell) {
        if (const MapKey key = key_of(layer, cell); key != keys.back()) {
            keys.push_back(key);
        }
    };
    for (const Point start : layer.data->tiles.blocks()) {
        const CellGrid<Tile>::Block& block = *layer.data->tiles.block(start);
        for (int i = 0; i < side * side; ++i) {
            if (block[i]) {
                add({start.x + i % side, start.y + i / side});
            }
        }
    }
    for (const auto& [strip, places] : layer.loose_by_strip) {
        add(layer.data->stacked[layer.loose[places.front()].number].cell);
    }
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (std::size_t place = layer.first_object; place < layer.loose.size(); ++place) {
        keys.push_back(key_of_object(layer, place));
    }
    return keys;
}

/// Whether the map itself has any tile in a strip.
bool has_own_tiles(const ShownLayer& layer, Point strip) {
    bool found = !layer.stacked_in(strip).empty();
    MapStrips(layer.grid).for_each(strip, [&](Point cell) { found = found || layer.data->tiles.at(cell); });
    return found;
}

/// A y-sorted layer scrolls with the sprites that it is sorted among, so its parallax is that of their layer.
OwnSettings own_settings_of(const ShownLayer& layer) {
    constexpr std::array blends{Blend::normal, Blend::additive, Blend::multiply, Blend::screen};
    return {layer.options.y_sorted ? Vec2{1, 1} : layer.data->parallax,
            blends[static_cast<std::size_t>(layer.data->blend)]};
}

} // namespace

const TileShape* ShownMap::shape_of(SpriteId id) const {
    const Location at = core_.store().find(id);
    return at && core_.store().cell(column::sheet, at) == sheet_.index ? find_shape<TileShape>(core_.store(), at)
                                                                       : nullptr;
}

std::map<MapKey, SpriteId>& ShownMap::sprites() {
    if (std::exchange(indexed_after_, core_.restores) != core_.restores) {
        sprites_.clear();
        core_.store().for_each_row(flag::shaped | flag::gap, flag::shaped, [this](Location at) {
            if (core_.store().cell(column::sheet, at) == sheet_.index && shape_of(core_.store().id(at)) != nullptr) {
                sprites_.emplace(shape_of(core_.store().id(at))->saved.key, core_.store().id(at));
            }
        });
    }
    return sprites_;
}

/// Null if the piece has no sprite.
SpriteId ShownMap::find(const MapKey& key) {
    const auto found = sprites().find(key);
    return found != sprites_.end() && shape_of(found->second) != nullptr ? found->second : SpriteId{};
}

std::vector<SpriteId> ShownMap::sprites_of(const ShownLayer& layer) {
    std::vector<SpriteId> found;
    for (auto each = sprites().lower_bound({layer.code}); each != sprites_.end() && each->first.layer == layer.code;
         ++each) {
        found.insert(found.end(), shape_of(each->second) != nullptr ? 1 : 0, each->second);
    }
    return found;
}

PieceLook ShownMap::look_of(const ShownLayer& layer, const MapKey& key) const {
    const MapLayer& data = *layer.data;
    // A layer of the scene lies at its own positions when the camera is at the world's origin, not at the map's.
    const Vec2 lead = times(to_world(content_->map.parallax_origin), Vec2{1, 1} - data.parallax);
    return {to_world(MapContent::anchor_of(layer, key)) - lead, with_opacity(data.tint, data.opacity),
            layer.options.visible.value_or(data.visible), layer.scene_layer, layer.options.depth};
}

/// A hash of all that `mend` goes by.
std::uint64_t ShownMap::version() const {
    std::vector<std::byte> buffer;
    Writer out(buffer);
    for (const ShownLayer& layer : content_->layers()) {
        out(layer.data->parallax, layer.data->blend, layer.options.y_sorted, layer.reach, content_->reach());
        for (const MapKey& key : own_pieces(layer)) {
            out(key, look_of(layer, key));
        }
    }
    return hash_bytes(out.written());
}

/// Null if the scene has no room.
SpriteId ShownMap::spawn(const ShownLayer& layer, const MapKey& key) {
    Scene& scene = *core_.link->scene;
    const PieceLook look = look_of(layer, key);
    const SpriteId whole = find({layer.code}); // A piece that comes later follows what the game has done to the layer.
    const SpriteId id = scene.spawn({.sheet = sheet_,
                                     .position = look.position,
                                     .tint = whole ? scene.tint(whole) : look.tint,
                                     .visible = whole ? scene.visible(whole) : look.visible,
                                     .layer = look.layer,
                                     .depth = look.depth,
                                     .group = content_->options.group});
    if (id) {
        edit(sprites()[key] = id).saved = {key, look};
        core_.sprites().set_own_settings(core_.store().find(id), own_settings_of(layer));
    }
    return id;
}

/// Gives a sprite those values that have changed in the map, unless the game has given it its own.
void ShownMap::give_look(SpriteId id, const PieceLook& look) {
    Scene& scene = *core_.link->scene;
    const PieceLook old = std::exchange(edit(id).saved.given, look).value_or(look);
    if (old.position != look.position && !scene.parent(id)) {
        const Vec2 moved = scene.position(id) - old.position;
        scene.set_position(id, look.position + moved);
    }
    if (core_.get(own_column<property::Tint>, id) == old.tint) {
        scene.set_tint(id, look.tint);
    }
    if (((core_.get(column::flags, id) & flag::hidden) == 0) == old.visible) {
        scene.set_visible(id, look.visible);
    }
    if (scene.depth(id) == old.depth) {
        scene.set_depth(id, look.depth);
    }
    if (scene.layer(id) == old.layer && old.layer != look.layer) {
        scene.set_layer(id, look.layer);
    }
}

void ShownMap::show(std::unique_ptr<const MapContent> content) {
    content_ = std::move(content);
    mend();
}

void ShownMap::follow_saved_game(Unmatched& unmatched) {
    const auto is_current = [this, now = version()](const ShownLayer& layer) {
        const TileShape* shape = shape_of(find({layer.code}));
        return shape != nullptr && shape->saved.map_version == now;
    };
    if (std::ranges::none_of(content_->layers(), is_current)) {
        mend();
    }
    report_lost_edits(unmatched);
}

void ShownMap::report_lost_edits(Unmatched& unmatched) {
    std::map<int, std::size_t> lost; // By the code of the layer.
    for (const auto& [key, id] : sprites()) {
        if (const TileShape* shape = shape_of(id)) {
            lost[key.layer] += std::ranges::count_if(shape->saved.edits, [&, code = key.layer](const auto& edit) {
                return content_->layer_of({code}) == nullptr || !content_->decode(edit.second);
            });
        }
    }
    for (const auto& [code, count] : lost) {
        if (const ShownLayer* layer = content_->layer_of({code}); count > 0) {
            unmatched.tiles.push_back(concat(count, " in ", layer != nullptr ? layer->data->name : "a lost layer"));
        }
    }
}

/// Takes the edits out of all the sprites of the layers that the map has, and returns them by layer.
std::map<int, MapEdits> ShownMap::take_edits() {
    std::map<int, MapEdits> edits;
    std::map<MapKey, SpriteId> live;
    for (const auto& [key, id] : sprites()) {
        if (shape_of(id) == nullptr) {
            continue;
        }
        TileShape::Saved& saved = edit(id).saved;
        if (const ShownLayer* layer = content_->layer_of({key.layer})) {
            edits[key.layer].merge(saved.edits);
            const auto place = static_cast<std::size_t>(key.at.x);
            const bool by_place = key.kind == MapKey::object && key.at.y != 0 && place >= layer->first_object &&
                                  place < layer->loose.size();
            saved = {by_place ? key_of_object(*layer, place) : key, saved.given};
        }
        live.emplace(saved.key, id);
    }
    sprites_ = std::move(live);
    return edits;
}

void ShownMap::mend() {
    Scene& scene = *core_.link->scene;
    core_.state.use_shared_clock(content_->options.group);
    std::map<int, MapEdits> edits = take_edits();
    std::map<MapKey, SpriteId> unwanted = sprites_;
    const std::uint64_t now = version();
    for (const ShownLayer& layer : content_->layers()) {
        if (layer.options.y_sorted) {
            Layer settings = OwnSettings{layer.data->parallax}.over(scene.layer_settings(layer.scene_layer));
            settings.order = Order::y;
            scene.configure_layer(layer.scene_layer, settings);
        }
        std::vector<MapKey> keys = own_pieces(layer);
        for (const auto& [place, edit] : edits[layer.code]) {
            keys.insert(keys.end(), key_of(layer, edited_cell(place)) != keys.back() ? 1 : 0,
                        key_of(layer, edited_cell(place)));
        }
        for (const MapKey& key : keys) {
            if (const SpriteId id = find(key); !id) {
                spawn(layer, key);
            } else if (unwanted.erase(key) > 0) {
                give_look(id, look_of(layer, key));
                // This also puts it on top, so new pieces go between the old ones.
                core_.sprites().set_own_settings(core_.store().find(id), own_settings_of(layer));
            }
        }
        for (const auto& [place, edit] : edits[layer.code]) {
            put_edit(layer, edited_cell(place), edit);
        }
        if (const SpriteId whole = find({layer.code})) {
            edit(whole).saved.map_version = now;
        }
    }
    for (const auto& [key, id] : unwanted) {
        if (const TileShape* shape = shape_of(id); shape == nullptr || shape->saved.edits.empty()) {
            scene.despawn(id);
            sprites_.erase(key);
        }
    }
}

void ShownMap::put_edit(const ShownLayer& layer, Point cell, std::uint32_t edit) {
    const MapKey key = key_of(layer, cell);
    if (const SpriteId known = find(key), id = known ? known : spawn(layer, key); id) {
        this->edit(id).set_edit(cell, edit, content_->reach_of(layer, content_->decode(edit).value_or(Tile())));
    }
}

Tile ShownMap::tile(const ShownLayer& layer, Point cell) {
    if (const TileShape* shape = shape_of(find(key_of(layer, cell)))) {
        if (const auto edit = shape->saved.edits.find(edit_place(cell)); edit != shape->saved.edits.end()) {
            return content_->decode(edit->second).value_or(layer.data->tiles.at(cell));
        }
    }
    return layer.data->tiles.at(cell);
}

void ShownMap::change(const ShownLayer& layer, Point cell, std::optional<Tile> tile) {
    if (!find({layer.code})) {
        mend();
    }
    // An edit that changes nothing is kept only to hide stacked tiles.
    if (tile && (*tile != layer.data->tiles.at(cell) || layer.stacked_cells.at(cell) != 0)) {
        return put_edit(layer, cell, content_->encode(*tile));
    }
    const MapKey key = key_of(layer, cell);
    if (const SpriteId id = find(key); id && shape_of(id)->saved.edits.contains(edit_place(cell))) {
        edit(id).erase_edit(cell);
        if (key.kind == MapKey::strip && shape_of(id)->saved.edits.empty() && !has_own_tiles(layer, key.at)) {
            core_.link->scene->despawn(id);
            sprites_.erase(key);
        }
    }
}

} // namespace flipsheet
