#include "scene/scene_core.hpp"
#include "scene/tweens/sprite_tweens.hpp"

namespace flipsheet {
namespace {

/// Tweens lose the properties whose own value is about to change between a local one and one in the world.
void release_tweens(SceneState& state, Location at, Inherit from_now) {
    const Inherit either = from_now | state.sprites.store().get(column::link, at).inherit;
    change_tweens(state, at, [either](SpriteTweens& tweens) {
        tweens.take_away_if([either]<class P>(P) {
            return (P::is_local || P::inherit == Inherit::height) && has_any(either, P::inherit);
        });
    });
}

/// Sets those parts of an attached sprite's own transform that it inherits.
void set_local_values(Sprites& sprites, Location at, const Transform& local) {
    for_each_field(local, [&]<class P>(P, const auto& value) {
        if (inherits(sprites.store(), at, P::inherit)) {
            sprites.set<P>(at, value);
        }
    });
    sprites.set_flags(at, flag_if(inherits(sprites.store(), at, Inherit::flip), flag::flips),
                      flip_flags(local.flip_x, local.flip_y));
}

bool check_local(SceneCore& core, std::string_view call, const Transform& local) {
    return core.expect(is_finite(local.position), call, "the offset is not finite") && core.check_fields(call, local);
}

} // namespace

bool Scene::attach(SpriteId id, SpriteId parent, const Attachment& how) {
    SceneCore& own = core();
    const SpriteStore& store = own.store();
    const Location at = store.find(id);
    const Transform local{how.offset, how.scale, how.rotation, how.flip_x, how.flip_y};
    if (!at || !own.expect(contains(parent), "attach", "the parent's id is null, or it has despawned") ||
        !check_local(own, "attach", local) ||
        !own.expect(is_valid_link(how.order, how.inherit), "attach",
                    "the order must be from -100 to 100, and `inherit` made of its named values") ||
        !own.expect(!descends_from(store, store.find(parent), at), "attach", "the sprite would follow itself")) {
        return false;
    }
    own.name_checks.check_own("attach", store.find(parent), NameChecks::socket, how.socket);
    release_tweens(own.state, at, how.inherit);
    if (how.share_clock) {
        own.animation.make_still(at);
    }
    const OwnTime time = own_time_of(store, at);
    if (store.has(at, flag::attached)) {
        const float height = store.get(own_column<property::Height>, at);
        own.sprites().detach(at);
        own.sprites().set<property::Height>(at, height);
    }
    own.sprites().link(at, {parent.index, no_slot, how.inherit, static_cast<std::int8_t>(how.order), how.share_clock},
                       {own.content.names().add(how.socket), own.content.names().add(how.clip_prefix)});
    set_local_values(own.sprites(), at, local);
    set_own_time(own.state, at, time);
    if (const Time hold = hit_stop_left(parent); hold > Time::zero() && has_any(how.inherit, Inherit::hit_stop)) {
        hit_stop(id, hold);
    }
    if (has_any(how.inherit, Inherit::layer)) {
        own.sprites().set_layer(at, layer(parent));
    }
    if (!has_any(how.inherit, Inherit::flip)) {
        own.animation.refresh(store.find(id)); // A set of facings decides its flip.
    }
    return true;
}

void Scene::detach(SpriteId id) {
    if (parent(id)) {
        const Location at = core().store().find(id);
        release_tweens(core().state, at, Inherit::none);
        const OwnTime time = own_time_of(core().store(), at);
        core().sprites().detach(at);
        set_own_time(core().state, at, time);
        core().animation.refresh(at); // A set of facings decides its flip again.
    }
}

void Scene::set_local(SpriteId id, const Transform& local) {
    if (const Location at = core().store().find(id);
        at && core().expect(core().store().has(at, flag::attached), "set_local", "the sprite is not attached") &&
        check_local(core(), "set_local", local)) {
        set_local_values(core().sprites(), at, local);
    }
}

Transform Scene::local(SpriteId id) const noexcept {
    const Inherit inherit = core().get(column::link, id).inherit;
    const Flags flips = has_any(inherit, Inherit::flip) ? core().get(column::flags, id) : 0;
    Transform local{.flip_x = (flips & flag::flip_x) != 0, .flip_y = (flips & flag::flip_y) != 0};
    for_each_field(local, [&]<class P>(P, auto& value) {
        value = has_any(inherit, P::inherit) ? core().get(own_column<P>, id) : value;
    });
    return local;
}

SpriteId Scene::parent(SpriteId id) const noexcept {
    const Slot slot = core().get(column::link, id).parent;
    return slot != no_slot ? SpriteId{slot, core().store().handles()[slot].generation} : SpriteId{};
}

} // namespace flipsheet
