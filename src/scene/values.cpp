#include "scene/bulk_calls.hpp"
#include "scene/playback/facing.hpp"

// The methods of `Scene` that set and get a sprite's properties, flips, visibility and layer.
namespace flipsheet {
namespace {

/// Whether a setter may change what an attached sprite could inherit. If not, the host is told.
bool check_not_inherited(SceneCore& core, std::string_view call, Location at, Inherit what) {
    return core.expect(!inherits(core.store(), at, what), call, "a sprite of sheet '", core.store().art(at).sheet->name,
                       "' is attached, and takes that value from its parent; set it there, use set_local, or leave it "
                       "out of `inherit`");
}

template <class P>
void set_property(SceneCore& core, std::string_view call, SpriteId id, const typename P::Value& value) {
    if (const Location at = core.store().find(id);
        at && core.check<P>(call, value) &&
        (!P::is_local || !core.store().has(at, flag::attached) || check_not_inherited(core, call, at, P::inherit))) {
        core.sprites().set<P>(at, value);
    }
}

void check_position(SceneCore& core, std::string_view call, Vec2 position) {
    core.expect(is_finite(position), call, "the position is not finite, so the sprite is not drawn");
}

/// `mask` has the flips that are given.
FLIPSHEET_NOINLINE void set_flips(SceneCore& core, std::string_view call, Location at, Flags mask, Flags flips) {
    const SpriteStore& store = core.store();
    if (store.has(at, flag::attached) && !check_not_inherited(core, call, at, Inherit::flip)) {
        return;
    }
    if (store.has(at, flag::flip_x_locked)) {
        core.expect(((store.cell(column::flags, at) ^ flips) & mask & flag::flip_x) == 0, call, "the set of facings '",
                    core.content.clips()[store.cell(column::animation, at).clip].name,
                    "' decides flip_x; turn the sprite with face");
        mask &= ~flag::flip_x;
    }
    core.sprites().set_flags(at, mask, flips);
}

/// Does for one sprite all that `set_many` does but turning it.
void set_from_arrays(SceneCore& core, SpriteId id, const SpriteArrays& values, std::size_t i) {
    for_each_array(values, [&]<class P>(P, const auto& array) {
        if (i < array.size()) {
            set_property<P>(core, "set_many", id, array[i]);
        }
    });
    if (i < values.positions.size()) {
        check_position(core, "set_many", values.positions[i]);
    }
    const Flags given = flip_flags(i < values.flips_x.size(), i < values.flips_y.size());
    if (const Location at = core.store().find(id); at && given != 0) {
        set_flips(core, "set_many", at, given,
                  flip_flags((given & flag::flip_x) != 0 && values.flips_x[i],
                             (given & flag::flip_y) != 0 && values.flips_y[i]));
    }
}

/// The defaults for a stale handle, which counts as hidden.
World world_of(SceneCore& core, SpriteId id) noexcept {
    const Location at = core.store().find(id);
    return at ? core.sprites().world(at) : World{.tint = white, .flash = transparent, .hidden = true};
}

} // namespace

void Scene::set_position(SpriteId id, Vec2 position) {
    SpriteStore& store = core().store();
    // A root's position affects nothing that is kept of its family. If its chunk is marked already, storing is quicker
    // than first checking for a change.
    if (const Location at = store.handles().find_unattached(id);
        at && store.is_marked(at.chunk(), column::position.changes) && (!core().diagnostics || is_finite(position)))
        [[likely]] {
        store.cell(column::position, at) = position;
    } else if (contains(id)) {
        check_position(core(), "set_position", position);
        set_property<property::Position>(core(), "set_position", id, position);
    }
}

void Scene::teleport(SpriteId id, Vec2 position) {
    if (const Location at = core().store().find(id)) {
        check_position(core(), "teleport", position);
        set_property<property::Position>(core(), "teleport", id, position);
        History::forget(core().store(), at);
        break_paths(core().sprites(), at);
    }
}

void Scene::set_scale(SpriteId id, Vec2 scale) { set_property<property::Scale>(core(), "set_scale", id, scale); }
void Scene::set_rotation(SpriteId id, float radians) {
    set_property<property::Rotation>(core(), "set_rotation", id, radians);
}
void Scene::set_skew(SpriteId id, float radians) { set_property<property::Skew>(core(), "set_skew", id, radians); }
void Scene::set_tint(SpriteId id, Color tint) { set_property<property::Tint>(core(), "set_tint", id, tint); }
void Scene::set_flash(SpriteId id, Color flash) { set_property<property::Flash>(core(), "set_flash", id, flash); }
void Scene::set_outline(SpriteId id, Color outline) {
    set_property<property::Outline>(core(), "set_outline", id, outline);
}
void Scene::set_palette_row(SpriteId id, int row) {
    set_property<property::PaletteRow>(core(), "set_palette_row", id, row);
}
void Scene::set_additive(SpriteId id, bool additive) {
    set_property<property::Additive>(core(), "set_additive", id, additive);
}
void Scene::set_height(SpriteId id, float height) { set_property<property::Height>(core(), "set_height", id, height); }
void Scene::set_depth(SpriteId id, float depth) { set_property<property::Depth>(core(), "set_depth", id, depth); }
void Scene::set_user(SpriteId id, std::uint64_t user) { set_property<property::User>(core(), "set_user", id, user); }

void Scene::set_effects(SpriteId id, const Effects& effects) {
    for_each_field(effects, [&]<class P>(P, const auto& value) { set_property<P>(core(), "set_effects", id, value); });
}

void Scene::set_size(SpriteId id, Vec2 size) {
    if (const Location at = core().store().find(id)) {
        const Vec2 own = layout_of(core().store(), at, sprites().world(at).frame).size;
        set_property<property::Scale>(core(), "set_size", id, {size.x / own.x, size.y / own.y});
    }
}

void Scene::set_pivot(SpriteId id, std::optional<Vec2> fraction) {
    if (fraction) {
        set_property<property::Pivot>(core(), "set_pivot", id, *fraction);
    } else if (const Location at = core().store().find(id)) {
        core().sprites().set<property::Pivot>(at, property::Pivot::initial);
    }
}

void Scene::set_mask(SpriteId id, std::optional<Bounds> area) {
    if (area) {
        set_property<property::Mask>(core(), "set_mask", id, *area);
    } else if (const Location at = core().store().find(id)) {
        core().sprites().set<property::Mask>(at, property::Mask::initial);
    }
}

void Scene::set_flip(SpriteId id, bool x, bool y) {
    if (const Location at = core().store().find(id)) {
        const Flags flags = core().store().cell(column::flags, at);
        if ((flags & (flag::flips | flag::attached)) != flip_flags(x, y)) {
            set_flips(core(), "set_flip", at, flag::flips, flip_flags(x, y));
        }
    }
}

void Scene::set_visible(SpriteId id, bool visible) {
    if (const Location at = core().store().find(id)) {
        core().sprites().set_flags(at, flag::hidden, flag_if(!visible, flag::hidden));
    }
}

void Scene::set_layer(SpriteId id, int layer) {
    SceneCore& own = core();
    if (const Location at = own.store().find(id); at && check_not_inherited(own, "set_layer", at, Inherit::layer) &&
                                                  own.check_room("set_layer", own.store().has_room(layer, at))) {
        own.sprites().set_layer(at, layer);
    }
}

void Scene::configure_layer(int layer, const Layer& settings) {
    if (core().expect(is_valid(settings), "configure_layer",
                      "the blend or the order is unknown, or a number is not finite")) {
        core().check_room("configure_layer", core().sprites().configure_layer(layer, settings));
    }
}

void set_many(SceneCore& core, const Targets& targets, const SpriteArrays& values) {
    face_many(core.animation, targets, values.headings);
    core.expect(!core.diagnostics || targets.are_finite(values.headings), "set_many", "a heading is not finite");
    const auto set_one = [&](std::size_t i) {
        if (const Location at = targets.find(core.store(), i)) {
            set_from_arrays(core, core.store().id(at), values, targets.first + i);
        }
    };
    const auto [attached, has_invalid] = core.sprites().bulk_writer().write(core.sprites(), targets, values);
    if (core.diagnostics && (has_invalid || (!targets.run && !targets.are_finite(values.positions)))) {
        for (std::size_t i = 0; i < targets.count; ++i) { // Only the setters say what they refuse.
            set_one(i);
        }
    } else {
        std::ranges::for_each(attached, set_one);
    }
}

void Scene::set_many(std::span<const SpriteId> ids, const SpriteArrays& values) {
    flipsheet::set_many(core(), {ids}, values);
}

void Scene::set_positions(std::span<const SpriteId> ids, std::span<const Vec2> positions) {
    set_many(ids, {.positions = positions});
}

int Scene::frame(SpriteId id) const noexcept {
    const Location at = core().store().find(id);
    return !at ? -1
               : static_cast<int>(shares_clock(core().store(), at) ? sprites().world(at).frame
                                                                   : core().store().cell(column::frame, at));
}

SheetId Scene::sheet_of(SpriteId id) const noexcept {
    return contains(id) ? core().content.sheets().id(core().get(column::sheet, id)) : SheetId{};
}

Vec2 Scene::position(SpriteId id) const noexcept {
    return parent(id) ? position_in(core().store(), world_of(core(), id)) : core().get(column::position, id);
}

Vec2 Scene::position(SpriteId id, float interpolation) const {
    const Location at = core().store().find(id);
    return at ? sprites().position_between(at, checked_share(core().diagnostics, "position", interpolation)) : Vec2{};
}

Transform Scene::transform(SpriteId id) const noexcept {
    const Location at = core().store().find(id);
    return !at ? Transform{}
               : (parent(id) ? transform_in(core().store(), sprites().world(at))
                             : own_transform(core().store().chunk(at.chunk()), at.row()));
}

Effects Scene::effects(SpriteId id) const noexcept {
    Effects effects;
    for_each_field(effects, [&]<class P>(P, auto& value) { value = core().get(own_column<P>, id); });
    effects.flash = world_of(core(), id).flash;
    return effects;
}

Color Scene::tint(SpriteId id) const noexcept { return world_of(core(), id).tint; }
float Scene::height(SpriteId id) const noexcept { return world_of(core(), id).height; }
bool Scene::visible(SpriteId id) const noexcept { return !world_of(core(), id).hidden; }
float Scene::depth(SpriteId id) const noexcept { return core().get(own_column<property::Depth>, id); }
std::uint64_t Scene::user(SpriteId id) const noexcept { return core().get(own_column<property::User>, id); }

std::optional<Vec2> Scene::pivot(SpriteId id) const noexcept {
    const Vec2 pivot = core().get(own_column<property::Pivot>, id);
    return property::Pivot::is_set(pivot) ? std::optional(pivot) : std::nullopt;
}

std::optional<Bounds> Scene::mask(SpriteId id) const noexcept {
    const Bounds area = core().get(own_column<property::Mask>, id);
    return property::Mask::is_set(area) ? std::optional(area) : std::nullopt;
}

int Scene::layer(SpriteId id) const noexcept {
    return contains(id) ? core().store().bucket_of(core().store().find(id)).layer : 0;
}
Layer Scene::layer_settings(int layer) const noexcept { return core().store().buckets().settings(layer); }

} // namespace flipsheet
