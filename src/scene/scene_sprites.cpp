#include "scene/scene_impl.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// An attached sprite takes these from its owner, so setting them does nothing.
template <class Change> void change_placement(Scene::Impl& world, SpriteId id, Change change) {
    if (world.contains(id) && !world.stage.players.traits[id.index].attached) {
        change(world.stage.sprites, id.index);
        world.stage.propagate(id.index);
    }
}

template <class Value> void change_style(Scene::Impl& world, SpriteId id, Value Style::*field, Value value) {
    change_placement(world, id, [&](Sprites& sprites, Slot slot) {
        Style style = sprites.table().styles[slot];
        style.*field = value;
        if (is_finite(style)) {
            sprites.set_style(slot, style);
        }
    });
}

template <class Value, class Setter>
void set_each(Scene& scene, Setter setter, std::span<const SpriteId> ids, std::span<const Value> values) {
    for (std::size_t i = 0; i < std::min(ids.size(), values.size()); ++i) {
        (scene.*setter)(ids[i], values[i]);
    }
}

bool has_frame(const Sheet& sheet, int frame) { return frame >= 0 && frame < sheet.frame_count(); }

/// How a new sprite's animation begins.
struct Beginning {
    ClipId clip{};
    Playhead playhead{};
    MachineUse machine{};
};

/// Has no clip if the description's is not valid.
Beginning begin_animation(const ContentRegistry& library, const SpriteDesc& desc) {
    if (library.clips().contains(desc.clip) && desc.play.speed.valid() && !desc.machine) {
        return {desc.clip, begin_playing(library.show(desc.clip.index, {}).clip(), desc.play)};
    }
    if (!library.machines().contains(desc.machine) || desc.clip) {
        return {};
    }
    const StateMachine& machine = library.machines()[desc.machine.index];
    const Heading unturned;
    Beginning begun{.machine = {desc.machine}};
    begun.playhead = machine.start(library.lookup(unturned), begun.machine.state);
    begun.playhead.paused = desc.play.paused;
    begun.clip = clip_of_state(machine, begun.machine.state);
    if (desc.play.offset > Time::zero()) {
        seek(library.show(begun.clip.index, unturned).clip(), begun.playhead, desc.play.offset);
    }
    return begun;
}

} // namespace

Scene::Scene() : Scene(SceneOptions{}) {}
Scene::Scene(const SceneOptions& options) : impl_(std::make_unique<Scene::Impl>(options)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

SpriteId Scene::spawn(const SpriteDesc& desc) {
    Stage& stage = impl_->stage;
    Sprites::Desc sprite{
        static_cast<SheetIndex>(desc.sheet.index),
        static_cast<std::uint32_t>(desc.frame),
        desc.position,
        {desc.scale, desc.rotation, desc.tint},
        static_cast<Features>(flip_features(desc.flip_x, desc.flip_y) | feature_if(!desc.visible, feature::hidden)),
        desc.layer,
        desc.depth};
    const bool animated = desc.clip || desc.machine;
    const Beginning begun = begin_animation(impl_->library, desc);
    const bool has_art = animated ? bool{begun.clip} : contains(desc.sheet) && has_frame(sheet(desc.sheet), desc.frame);
    if (!has_art || !is_time_group(desc.group) || !is_finite(sprite.style) || !std::isfinite(desc.depth)) {
        return {};
    }
    if (animated) {
        const Shown shown = impl_->library.show(begun.clip.index, {});
        sprite.sheet = shown.entry.sheet;
        sprite.frame = static_cast<std::uint32_t>(frame_at(shown.clip(), begun.playhead));
    }
    const Slot slot = stage.sprites.add(sprite);
    if (slot == no_slot) {
        return {};
    }
    stage.sprites.set_effects(slot, desc.effects);
    stage.users.set(slot, desc.user);
    stage.players.traits.set(slot, {static_cast<std::uint8_t>(desc.group), desc.report_loops});
    if (animated) {
        Player& player = stage.edit(slot);
        player.playhead = begun.playhead;
        player.despawn_at_end = desc.clip && desc.play.despawn_at_end;
        stage.players.seat(slot).clip() = begun.clip.index;
        if (desc.machine) {
            stage.players.machines.edit(slot) = begun.machine;
        }
        stage.show(slot);
    }
    return stage.sprites.id(slot);
}

void Scene::despawn(SpriteId id) {
    if (contains(id)) {
        impl_->stage.despawn(id.index);
    }
}

void Scene::reserve(std::size_t count) {
    impl_->stage.sprites.reserve(count);
    impl_->stage.players.reserve(count);
}

bool Scene::contains(SpriteId id) const noexcept { return impl_->contains(id); }
std::size_t Scene::size() const noexcept { return sprites().size(); }
const Sprites& Scene::sprites() const noexcept { return impl_->stage.sprites; }

void Scene::set_position(SpriteId id, Vec2 position) {
    change_placement(*impl_, id, [&](Sprites& sprites, Slot slot) { sprites.set_position(slot, position); });
}

void Scene::set_scale(SpriteId id, Vec2 scale) { change_style(*impl_, id, &Style::scale, scale); }
void Scene::set_rotation(SpriteId id, float radians) { change_style(*impl_, id, &Style::rotation, radians); }

void Scene::set_size(SpriteId id, Vec2 size) {
    if (contains(id)) {
        const Size own = sprites().frame(id.index).size;
        set_scale(id, {size.x / static_cast<float>(own.width), size.y / static_cast<float>(own.height)});
    }
}

void Scene::set_flip(SpriteId id, bool x, bool y) {
    change_placement(*impl_, id, [&](Sprites& sprites, Slot slot) {
        const std::optional<bool> mirrored = impl_->animated(id) ? impl_->stage.players.shown(slot).mirrored : x;
        sprites.set_features(slot, feature::flips, flip_features(mirrored.value_or(x), y));
    });
}

void Scene::set_layer(SpriteId id, int layer) {
    change_placement(*impl_, id, [&](Sprites& sprites, Slot slot) { sprites.set_layer(slot, layer); });
}

void Scene::set_tint(SpriteId id, Color tint) {
    if (contains(id)) {
        const Style& style = sprites().table().styles[id.index];
        impl_->stage.sprites.set_style(id.index, {style.scale, style.rotation, tint});
    }
}

void Scene::set_effects(SpriteId id, const Effects& effects) {
    if (contains(id)) {
        impl_->stage.sprites.set_effects(id.index, effects);
    }
}

void Scene::set_visible(SpriteId id, bool visible) {
    if (contains(id)) {
        impl_->stage.sprites.set_features(id.index, feature::hidden, feature_if(!visible, feature::hidden));
        impl_->stage.propagate(id.index);
    }
}

void Scene::set_depth(SpriteId id, float depth) {
    if (contains(id) && std::isfinite(depth)) {
        impl_->stage.sprites.set_depth(id.index, depth);
    }
}

void Scene::set_user(SpriteId id, std::uint64_t user) {
    if (contains(id)) {
        impl_->stage.users.set(id.index, user);
    }
}

void Scene::set_frame(SpriteId id, int frame) {
    if (contains(id) && has_frame(impl_->sheet_of(id.index), frame)) {
        impl_->stage.make_still(id.index);
        impl_->stage.sprites.set_frame(id.index, static_cast<std::uint32_t>(frame));
        impl_->stage.propagate(id.index);
    }
}

void Scene::set_positions(std::span<const SpriteId> ids, std::span<const Vec2> positions) {
    set_position_bytes(ids, std::as_bytes(positions));
}

void Scene::set_position_bytes(std::span<const SpriteId> ids, std::span<const std::byte> positions) {
    Stage& stage = impl_->stage;
    ids = ids.first(std::min(ids.size(), positions.size() / sizeof(Vec2)));
    stage.sprites.set_positions(ids, positions.data());
    if (!stage.attachments.empty()) {
        for (const SpriteId id : ids) {
            if (contains(id)) {
                stage.propagate(id.index);
            }
        }
    }
}

void Scene::set_scales(std::span<const SpriteId> ids, std::span<const Vec2> scales) {
    set_each(*this, &Scene::set_scale, ids, scales);
}
void Scene::set_rotations(std::span<const SpriteId> ids, std::span<const float> radians) {
    set_each(*this, &Scene::set_rotation, ids, radians);
}
void Scene::set_tints(std::span<const SpriteId> ids, std::span<const Color> tints) {
    set_each(*this, &Scene::set_tint, ids, tints);
}

int Scene::frame(SpriteId id) const noexcept {
    return contains(id) ? static_cast<int>(sprites().table().frames[id.index]) : -1;
}

SheetId Scene::sheet_of(SpriteId id) const noexcept {
    return contains(id) ? impl_->library.sheets().id(sprites().table().tags[id.index].sheet) : SheetId{};
}

Vec2 Scene::position(SpriteId id) const noexcept {
    return contains(id) ? sprites().table().positions[id.index] : Vec2{};
}
Transform Scene::transform(SpriteId id) const noexcept {
    return contains(id) ? sprites().table().transform(id.index) : Transform{};
}
Color Scene::tint(SpriteId id) const noexcept { return contains(id) ? sprites().table().styles[id.index].tint : white; }
Effects Scene::effects(SpriteId id) const noexcept {
    return contains(id) ? sprites().table().effects[id.index] : Effects{};
}
bool Scene::visible(SpriteId id) const noexcept { return contains(id) && !sprites().has(id.index, feature::unseen); }
int Scene::layer(SpriteId id) const noexcept { return contains(id) ? sprites().layer(id.index) : 0; }
float Scene::depth(SpriteId id) const noexcept { return contains(id) ? sprites().table().depths[id.index] : 0; }
std::uint64_t Scene::user(SpriteId id) const noexcept { return contains(id) ? impl_->stage.users[id.index] : 0; }

void Scene::configure_layer(int layer, const Layer& settings) {
    if (is_valid(settings)) {
        impl_->stage.sprites.configure_layer(layer, settings);
    }
}

} // namespace flipsheet
