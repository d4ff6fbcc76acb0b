#include "scene/scene_impl.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// Calls `change(clip, playhead)` for an animated sprite, and shows the result.
template <class Change> void change_playhead(Scene::Impl& world, SpriteId id, Change change) {
    if (world.animated(id)) {
        Player& player = world.stage.edit(id.index);
        change(world.stage.players.shown(id.index).clip(), player.playhead);
        world.stage.show(id.index);
    }
}

/// Calls `change(machine, clips, state, playhead)`, and shows the clip of the state that results.
template <class Change> void change_machine(Scene::Impl& world, Slot slot, Change change) {
    Players& players = world.stage.players;
    Player& player = world.stage.edit(slot);
    MachineUse& use = players.machines.edit(slot);
    const StateMachine& machine = world.library.machines()[use.id.index];
    change(machine, world.library.lookup(players.headings[slot]), use.state, player.playhead);
    players.seat(slot).clip() = clip_of_state(machine, use.state).index;
    world.stage.show(slot);
}

/// Null if the sprite has none.
const StateMachine* machine_of(const Scene::Impl& world, SpriteId id) {
    const MachineId machine = world.contains(id) ? world.stage.players.machines[id.index].id : MachineId{};
    return machine ? &world.library.machines()[machine.index] : nullptr;
}

bool can_play(const Scene::Impl& world, SpriteId id) {
    return world.contains(id) && !world.stage.attachments.shares_clock(id.index);
}

void switch_clip(Scene::Impl& world, Slot slot, ClipId clip, const Play& how) {
    Player& player = world.stage.edit(slot);
    world.stage.players.end_queue_and_machine(slot);
    world.stage.players.seat(slot).clip() = clip.index;
    player.playhead = begin_playing(world.stage.players.shown(slot).clip(), how);
    player.despawn_at_end = how.despawn_at_end;
    world.stage.show(slot);
}

constexpr Speed invalid_speed = Speed::from_raw(Speed::limit + 1);

} // namespace

Playhead begin_playing(const Clip& clip, const Play& how) noexcept {
    Playhead playhead = start(clip, how.speed, how.offset);
    playhead.paused = how.paused;
    return playhead;
}

void Scene::update(AnyTime step) {
    impl_->library.forget_events();
    impl_->updater.update(impl_->library, impl_->stage, step);
}

std::span<const Event> Scene::events() const noexcept { return impl_->updater.events(); }

bool Scene::play(SpriteId id, ClipId clip, const Play& how) {
    if (can_play(*impl_, id) && contains(clip) && clip_of(id) != clip && how.speed.valid()) {
        switch_clip(*impl_, id.index, clip, how);
    }
    return clip && clip_of(id) == clip;
}

bool Scene::play(SpriteId id, std::string_view clip, const Play& how) {
    return contains(id) && play(id, impl_->library.find_clip(sprites().table().tags[id.index].sheet, clip), how);
}

void Scene::restart(SpriteId id) {
    change_playhead(*impl_, id, [&](const Clip& clip, Playhead& playhead) {
        const bool machine_waits = impl_->stage.players.machines[id.index].id && playhead.released && clip.endless();
        playhead = begin_playing(clip, {.speed = playhead.speed, .paused = playhead.paused});
        playhead.released = machine_waits;
    });
}

void Scene::stop(SpriteId id, Stop show) {
    if (impl_->animated(id)) {
        Stage& stage = impl_->stage;
        const Player player = stage.players[id.index];
        stage.make_still(id.index);
        if (show == Stop::restore) {
            stage.sprites.set_sheet(id.index, player.still_sheet, player.still_frame);
        }
        stage.propagate(id.index);
    }
}

bool Scene::queue(SpriteId id, ClipId clip, Speed speed) {
    if (!can_play(*impl_, id) || !contains(clip) || !speed.valid()) {
        return false;
    }
    if (const std::optional<Playhead> now = playhead(id); !now || (now->finished && !now->fresh)) {
        switch_clip(*impl_, id.index, clip, {.speed = speed});
        return true;
    }
    Players& players = impl_->stage.players;
    players.machines.set(id.index, {});
    players.queues.edit(id.index).push_back({clip, speed, players[id.index].despawn_at_end});
    impl_->stage.reschedule(id.index);
    return true;
}

void Scene::release(SpriteId id) {
    change_playhead(*impl_, id, [](const Clip& clip, Playhead& playhead) { flipsheet::release(clip, playhead); });
}

void Scene::set_speed(SpriteId id, Speed speed) {
    if (speed.valid() && impl_->animated(id) && impl_->stage.players[id.index].playhead.speed != speed) {
        change_playhead(*impl_, id, [&](const Clip&, Playhead& playhead) { playhead.speed = speed; });
    }
}

void Scene::set_paused(SpriteId id, bool paused) {
    change_playhead(*impl_, id, [&](const Clip&, Playhead& playhead) { playhead.paused = paused; });
}

void Scene::seek(SpriteId id, AnyTime time) {
    change_playhead(*impl_, id, [&](const Clip& clip, Playhead& playhead) { flipsheet::seek(clip, playhead, time); });
}

void Scene::seek_index(SpriteId id, int index) {
    change_playhead(*impl_, id,
                    [&](const Clip& clip, Playhead& playhead) { flipsheet::seek_index(clip, playhead, index); });
}

void Scene::step_frames(SpriteId id, int count) {
    change_playhead(*impl_, id,
                    [&](const Clip& clip, Playhead& playhead) { flipsheet::step_frames(clip, playhead, count); });
}

void Scene::set_report_loops(SpriteId id, bool report) {
    if (contains(id) && impl_->stage.players.traits[id.index].report_loops != report) {
        impl_->stage.players.traits.edit(id.index).report_loops = report;
        impl_->stage.reschedule(id.index);
    }
}

void Scene::face(SpriteId id, Vec2 heading) {
    if (!contains(id) || heading == Vec2{} || !std::isfinite(heading.x) || !std::isfinite(heading.y)) {
        return;
    }
    Players& players = impl_->stage.players;
    Heading& own = players.headings.edit(id.index);
    Heading turned{{heading.x, sprites().y_axis() == YAxis::up ? -heading.y : heading.y}};
    const ClipEntry* played = players.has(id.index) ? &impl_->library.clips()[players.clip(id.index)] : nullptr;
    if (played != nullptr && played->directions) {
        const Directions& set = *played->directions;
        const auto before = static_cast<int>(own.choose(set));
        turned.facing =
            static_cast<std::uint8_t>(set.choose(turned.towards.x, turned.towards.y, own == Heading{} ? -1 : before));
        turned.facings = static_cast<std::uint8_t>(set.facings().size());
        if (turned.facing != before) {
            change_playhead(*impl_, id, [&](const Clip& clip, Playhead& playhead) {
                own = turned;
                playhead = rephase(clip, players.shown(id.index).clip(), playhead);
            });
        }
    }
    own = turned;
}

ClipId Scene::clip_of(SpriteId id) const noexcept {
    return impl_->animated(id) ? impl_->library.clips().id(impl_->stage.players.clip(id.index)) : ClipId{};
}

std::optional<Playhead> Scene::playhead(SpriteId id) const noexcept {
    return impl_->animated(id) ? std::optional(impl_->stage.players.playhead(id.index)) : std::nullopt;
}

bool Scene::finished(SpriteId id) const noexcept {
    return impl_->animated(id) && impl_->stage.players[id.index].playhead.finished;
}

double Scene::progress(SpriteId id) const noexcept {
    const Players& players = impl_->stage.players;
    return impl_->animated(id) ? flipsheet::progress(players.shown(id.index).clip(), players.playhead(id.index)) : 0;
}

bool Scene::in_window(SpriteId id, std::string_view window) const noexcept {
    const Players& players = impl_->stage.players;
    return impl_->animated(id) &&
           flipsheet::in_window(players.shown(id.index).clip(), players.playhead(id.index), window);
}

Speed Scene::speed_for_fps(ClipId clip, double fps) const noexcept {
    return contains(clip) ? flipsheet::speed_for_fps(this->clip(clip), fps) : invalid_speed;
}

Speed Scene::speed_for_length(ClipId clip, AnyTime time) const noexcept {
    return contains(clip) ? flipsheet::speed_for_length(this->clip(clip), time) : invalid_speed;
}

Time Scene::random_phase(ClipId clip, std::uint64_t seed) const noexcept {
    return contains(clip) ? flipsheet::random_phase(this->clip(clip), seed) : Time{};
}

void Scene::set_group(SpriteId id, int group) {
    Players& players = impl_->stage.players;
    if (!contains(id) || !is_time_group(group) || players.traits[id.index].group == group) {
        return;
    }
    if (!players.has(id.index)) {
        players.traits.edit(id.index).group = static_cast<std::uint8_t>(group);
        return;
    }
    const Player player = impl_->stage.edit(id.index);
    const Time hold = players.hold(id.index);
    const std::uint32_t clip = players.clip(id.index);
    players.remove(id.index);
    players.traits.edit(id.index).group = static_cast<std::uint8_t>(group);
    const Seat seat = players.add(id.index);
    seat.clip() = clip;
    seat.player() = player;
    seat.player().anchor = after(seat.group.now, hold);
    impl_->stage.show(id.index);
}

void Scene::set_group_paused(int group, bool paused) {
    if (is_time_group(group)) {
        impl_->stage.players.group(group).clock.paused = paused;
    }
}

void Scene::set_group_scale(int group, Speed scale) {
    if (is_time_group(group) && scale.valid() && scale.raw() >= 0) {
        impl_->stage.players.group(group).clock.scale = scale;
    }
}

void Scene::hit_stop(SpriteId id, AnyTime time) {
    Stage& stage = impl_->stage;
    if (impl_->animated(id) && time > stage.players.hold(id.index)) {
        stage.edit(id.index).anchor = after(stage.players.seat(id.index).group.now, time);
        stage.show(id.index);
    }
}

bool Scene::run(SpriteId id, MachineId machine) {
    if (!can_play(*impl_, id) || !impl_->library.machines().contains(machine)) {
        return false;
    }
    Stage& stage = impl_->stage;
    const StateMachine& rules = impl_->library.machines()[machine.index];
    Player& player = stage.edit(id.index);
    stage.players.end_queue_and_machine(id.index);
    MachineUse& use = stage.players.machines.edit(id.index);
    use.id = machine;
    player.playhead = rules.start(impl_->library.lookup(stage.players.headings[id.index]), use.state);
    stage.players.seat(id.index).clip() = clip_of_state(rules, use.state).index;
    player.despawn_at_end = false;
    stage.show(id.index);
    return true;
}

bool Scene::set_parameter(SpriteId id, std::string_view name, float value) {
    const StateMachine* rules = machine_of(*impl_, id);
    if (rules == nullptr || std::isnan(value)) {
        return false;
    }
    const auto place =
        static_cast<std::size_t>(std::ranges::find(rules->parameters(), name) - rules->parameters().begin());
    const bool known = place < rules->parameters().size();
    if (known && impl_->stage.players.machines[id.index].state.parameters[place] != value) {
        change_machine(*impl_, id.index,
                       [&](const StateMachine& machine, const ClipLookup& clips, MachineState& state,
                           Playhead& playhead) { machine.set(clips, state, playhead, name, value); });
    }
    return known;
}

bool Scene::trigger(SpriteId id, std::string_view name) {
    bool known = false;
    if (machine_of(*impl_, id) != nullptr) {
        change_machine(*impl_, id.index,
                       [&](const StateMachine& machine, const ClipLookup& clips, MachineState& state,
                           Playhead& playhead) { known = machine.trigger(clips, state, playhead, name); });
    }
    return known;
}

std::string_view Scene::state(SpriteId id) const noexcept {
    const StateMachine* machine = machine_of(*impl_, id);
    if (machine == nullptr) {
        return {};
    }
    return machine->desc().states[static_cast<std::size_t>(impl_->stage.players.machines[id.index].state.state)].name;
}

} // namespace flipsheet
