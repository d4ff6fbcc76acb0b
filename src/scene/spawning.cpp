#include "scene/bulk_calls.hpp"
#include "scene/playback/starting.hpp"
#include "scene/playback/state_reports.hpp"
#include "scene/playback/transitions.hpp"

namespace flipsheet {
namespace {

bool check_desc(SceneCore& core, std::string_view call, const SpriteDesc& desc) {
    if (!core.check_group(call, desc.group) || !core.check_fields(call, desc)) {
        return false;
    }
    core.expect(is_finite(desc.position), call, "the position is not finite, so the sprite is not drawn");
    if (desc.machine) {
        return core.expect(!desc.clip, call, "it was given both a clip and a machine; give one of them") &&
               core.check(call, desc.machine);
    }
    if (desc.clip) {
        return core.check(call, desc.clip) && core.check(call, desc.play.speed);
    }
    return core.expect(core.content.sheets().contains(desc.sheet), call,
                       "it was given no clip, no machine and no sheet that the scene has") &&
           core.check_frame(call, core.content.sheets()[desc.sheet.index].sheet, desc.frame);
}

Playback start_of_clip(SceneCore& core, const SpriteDesc& desc) {
    return {first_playhead(core.state, desc.group, core.content.resolve(desc.clip.index, {}).clip(), desc.play),
            desc.clip.index, desc.play.despawn_at_end};
}

/// For a description that has a machine. It sets `state`.
Playback start_of_machine(const ContentRegistry& content, const SpriteDesc& desc, MachineState& state) {
    const Heading unturned;
    const MachineEntry& entry = content.machines()[desc.machine.index];
    Playback playback{entry.machine.start(content.lookup(unturned), state), entry.clip_of(state).index};
    playback.playhead.paused = desc.play.paused;
    if (desc.play.offset > Time::zero()) {
        seek(content.resolve(playback.clip, unturned).clip(), playback.playhead, desc.play.offset);
    }
    return playback;
}

/// A new row has the initial values, and has been marked as changed in every way.
template <class Value>
FLIPSHEET_INLINE void initialise(SpriteStore& store, const Column<Value>& column, Location at, const Value& value) {
    if (!same_bits(value, column.initial)) {
        store.edit(column, at) = value;
    }
}

/// Despawns any member that has the seat. Returns none if there is no room.
Location add_row(SceneCore& core, std::string_view call, int layer, SheetIndex sheet, Seat seat,
                 const ColumnSet& uncleared) {
    SpriteStore& store = core.store();
    if (const Location member = seat.crowd != no_crowd ? store.member(seat) : Location{}) {
        if (store.can_take_over(member, layer)) {
            prepare_removal(core.animation, member);
            return core.sprites().renew(member, sheet, uncleared);
        }
        despawn(core.animation, member, store.id(member));
    }
    if (seat.crowd != no_crowd && store.crowds()[seat.crowd].lanes.empty()) {
        store.edit_crowd(seat.crowd).sheet_order = store.sheets()[sheet].order;
    }
    const bool has_room =
        seat.crowd != no_crowd ? store.crowd_has_room(seat.crowd, layer) : store.has_room(layer, sheet);
    return core.check_room(call, has_room && store.size() < HandleTable::max_slots)
               ? core.sprites().add(layer, sheet, seat, uncleared)
               : Location{};
}

/// Adds a still sprite with the values of a description. Returns none if there is no room.
Location add_still(SceneCore& core, std::string_view call, const SpriteDesc& desc, SheetIndex sheet, Seat seat,
                   const ColumnSet& uncleared) {
    SpriteStore& store = core.store();
    const Location at = add_row(core, call, desc.layer, sheet, seat, uncleared);
    if (!at) {
        return at;
    }
    store.note_flags(at.chunk(), store.cell(column::flags, at) =
                                     flip_flags(desc.flip_x, desc.flip_y) | flag_if(!desc.visible, flag::hidden));
    const auto take = [&]<class P>(P, const auto& value) {
        if (!same_bits(value, P::initial)) {
            initialise(store, own_column<P>, at, P::stored(value));
        }
    };
    for_each_field(desc, take);
    for_each_field(desc.effects, take);
    initialise(store, column::time_group, at, static_cast<std::uint8_t>(desc.group));
    initialise(store, column::report_loops, at, desc.report_loops);
    core.state.clock(desc.group);
    core.state.users.add(UserIndex::sheet, sheet, store.slot(at));
    return at;
}

Location add_with_frame(SceneCore& core, std::string_view call, const SpriteDesc& desc, Seat seat) {
    const Location at = add_still(core, call, desc, static_cast<SheetIndex>(desc.sheet.index), seat, column::base);
    if (at) {
        core.store().cell(column::frame, at) = static_cast<std::uint32_t>(desc.frame);
    }
    return at;
}

Location add_animated(SceneCore& core, std::string_view call, const SpriteDesc& desc, Seat seat) {
    static constexpr ColumnSet uncleared = column::base_and(column::countdown, column::cursor, column::animation);
    MachineState state;
    const Playback playback = desc.machine ? start_of_machine(core.content, desc, state) : start_of_clip(core, desc);
    const ResolvedClip shown = core.content.resolve(playback.clip, {});
    const Location at = add_still(core, call, desc, shown.entry.sheet, seat, uncleared);
    if (at && desc.machine) {
        core.animation.set_machine(at, desc.machine.index, state);
    }
    if (at) {
        core.animation.show_first(at, playback, shown);
    }
    return at;
}

} // namespace

SpriteId spawn(SceneCore& core, std::string_view call, const SpriteDesc& desc, Seat seat) {
    const auto add = desc.machine || desc.clip ? add_animated : add_with_frame;
    const Location at = check_desc(core, call, desc) ? add(core, call, desc, seat) : Location{};
    if (!at) {
        return {};
    }
    if (const SheetArt& art = core.store().art(at); art.shape != nullptr || art.frame_shape != nullptr) {
        core.sprites().fit_shape(at);
    }
    if (desc.report_states) {
        flipsheet::set_report_states(core.animation, at, true);
        core.animation.note_change(at, bool{desc.machine});
    }
    return core.store().id(at);
}

SpriteId Scene::spawn(const SpriteDesc& desc) { return flipsheet::spawn(core(), "spawn", desc); }

void Scene::spawn_many(std::span<const SpriteDesc> descs, std::span<SpriteId> ids) {
    std::ranges::transform(descs.first(std::min(descs.size(), ids.size())), ids.begin(),
                           [this](const SpriteDesc& desc) { return spawn(desc); });
}

void Scene::despawn(SpriteId id) { flipsheet::despawn(core().animation, id); }

void Scene::despawn_many(std::span<const SpriteId> ids) {
    constexpr std::size_t ahead = 8;
    const SpriteStore& store = core().store();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const Location next = store.find(ids[std::min(i + ahead, ids.size() - 1)])) {
            prefetch(&store.cell(column::flags, next));
        }
        despawn(ids[i]);
    }
}

} // namespace flipsheet
