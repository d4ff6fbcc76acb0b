#include "scene/spawning.hpp"
#include "scene/playback/state_reports.hpp"
#include "scene/playback/transitions.hpp"
#include "scene/tweens/tween_controls.hpp"

namespace flipsheet {
namespace {

/// None if the description's clip or machine is not valid. Sets `state` for a machine.
std::optional<Playback> first_playback(const AnimationSystem& animation, const SpriteDesc& desc, MachineState& state) {
    const ContentRegistry& content = animation.content;
    const Heading unturned;
    if (content.clips().contains(desc.clip) && desc.play.speed.valid() && !desc.machine) {
        return Playback{
            begin_playing(animation.state, desc.group, content.resolve(desc.clip.index, unturned).clip(), desc.play),
            desc.clip.index, desc.play.despawn_at_end};
    }
    if (!content.machines().contains(desc.machine) || desc.clip) {
        return std::nullopt;
    }
    const MachineEntry& entry = content.machines()[desc.machine.index];
    Playback playback{entry.machine.start(content.lookup(unturned), state), entry.clip_of(state).index};
    playback.playhead.paused = desc.play.paused;
    if (desc.play.offset > Time::zero()) {
        seek(content.resolve(playback.clip, unturned).clip(), playback.playhead, desc.play.offset);
    }
    return playback;
}

bool has_still_frame(const ContentRegistry& content, const SpriteDesc& desc) noexcept {
    return content.sheets().contains(desc.sheet) && desc.frame >= 0 &&
           desc.frame < content.sheets()[desc.sheet.index].sheet.frame_count();
}

/// A new row has the initial values, and has been marked as changed in every way.
template <class Value>
void initialise(SpriteStore& store, const Column<Value>& column, Location at, const Value& value) {
    if (value != column.initial) {
        store.edit(column, at) = value;
    }
}

/// Tweens lose the properties whose meaning is about to change between a local value and one in the world.
void release_inherited(const AnimationSystem& animation, Location at, Inherit from_now) {
    const bool attached = animation.store().has(at, flag::attached);
    release_properties(animation.state, at,
                       from_now | (attached ? animation.state.sprites.link(at).inherit : Inherit::none));
}

} // namespace

SpriteId spawn(const AnimationSystem& animation, const SpriteDesc& desc) {
    SpriteStore& store = animation.store();
    if (!is_time_group(desc.group) || !is_finite(desc.scale) || !is_finite(desc.rotation) || !is_finite(desc.depth) ||
        !is_finite(desc.height)) {
        return {};
    }
    MachineState machine_state;
    const bool animated = desc.clip || desc.machine;
    const std::optional<Playback> playback = animated ? first_playback(animation, desc, machine_state) : std::nullopt;
    if (!(animated ? playback.has_value() : has_still_frame(animation.content, desc))) {
        return {};
    }
    const SheetIndex sheet = playback ? animation.content.resolve(playback->clip, {}).entry.sheet
                                      : static_cast<SheetIndex>(desc.sheet.index);
    if (!store.has_room(desc.layer, sheet) || store.size() == HandleTable::max_slots) {
        return {};
    }

    const Location at = store.add(desc.layer, sheet);
    store.cell(column::position, at) = desc.position;
    store.set_flags(at, flag::flips | flag::hidden,
                    flip_flags(desc.flip_x, desc.flip_y) | flag_if(!desc.visible, flag::hidden));
    initialise(store, column::scale, at, canonical(desc.scale));
    initialise(store, column::rotation, at, desc.rotation);
    initialise(store, column::tint, at, desc.tint);
    initialise(store, column::depth, at, desc.depth);
    initialise(store, column::height, at, desc.height);
    initialise(store, column::effects, at, desc.effects);
    initialise(store, column::user, at, desc.user);
    initialise(store, column::time_group, at, static_cast<std::uint8_t>(desc.group));
    initialise(store, column::report_loops, at, desc.report_loops);
    animation.state.clock(desc.group);
    animation.state.users.add(UserIndex::sheet, sheet, store.slot(at));
    if (playback) {
        if (desc.machine) {
            animation.set_machine(at, desc.machine.index, machine_state);
        }
        animation.show(at, *playback); // It has the clip's sheet already, so it stays in its row.
        store.cell(column::animation, at).still_frame = store.cell(column::frame, at);
    } else {
        store.cell(column::frame, at) = static_cast<std::uint32_t>(desc.frame);
    }
    if (desc.report_states) {
        set_report_states(animation, at, true);
        animation.note_change(at, bool{desc.machine});
    }
    return store.id(at);
}

void despawn_many(const AnimationSystem& animation, std::span<const SpriteId> ids) {
    constexpr std::size_t ahead = 8;
    const SpriteStore& store = animation.store();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const Location next = store.find(ids[std::min(i + ahead, ids.size() - 1)])) {
            prefetch(&store.cell(column::flags, next));
            prefetch(&store.cell(column::slot, next));
        }
        despawn(animation, ids[i]);
    }
}

bool attach(const AnimationSystem& animation, SpriteId id, SpriteId parent, const Attachment& how) {
    Sprites& sprites = animation.state.sprites;
    const SpriteStore& store = sprites.store();
    const Location at = store.find(id);
    if (!at || !store.find(parent) || !is_valid(how) || descends_from(store, store.find(parent), at)) {
        return false;
    }
    release_inherited(animation, at, how.inherit);
    if (how.share_clock) {
        animation.make_still(at);
    }
    NameTable& names = animation.content.names();
    const auto id_of = [&names](const std::string& name) { return name.empty() ? NameId{} : names.add(name); };
    sprites.attach(at, store.find(parent), how.order,
                   {canonical(local_of(how)), id_of(how.socket), id_of(how.clip_prefix), how.share_clock, how.inherit});
    if (!sprites.link(store.find(id)).has(Inherit::flip)) {
        animation.refresh(store.find(id)); // A set of directions decides its flip.
    }
    return true;
}

void detach(const AnimationSystem& animation, SpriteId id) {
    if (const Location at = animation.store().find(id); at && animation.store().has(at, flag::attached)) {
        release_inherited(animation, at, Inherit::none);
        animation.refresh(animation.state.sprites.detach(at)); // A set of directions decides its flip again.
    }
}

} // namespace flipsheet
