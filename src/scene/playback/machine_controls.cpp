#include "scene/playback/machine_controls.hpp"
#include "anim/machine_rules.hpp"

#include <cmath>
#include <tuple>

namespace flipsheet {
namespace {

/// Whether a parameter's new value could make a machine that is at rest do anything.
bool may_matter(std::span<const MachineRules::Rule> rules, std::size_t parameter, float before, float after) noexcept {
    return std::ranges::any_of(rules, [=](const MachineRules::Rule& rule) {
        return rule.at_end || std::ranges::any_of(rule.tests, [=](const MachineRules::Test& test) {
                   return test.parameter == parameter && test.passes(before) != test.passes(after);
               });
    });
}

} // namespace

bool MachineControls::run(SpriteId id, MachineId machine) const {
    const Location at = find_playable(store_, id);
    if (!at || !animation_.content.machines().contains(machine)) {
        return false;
    }
    const MachineEntry& entry = animation_.content.machines()[machine.index];
    const Heading heading = animation_.heading(at);
    MachineState state;
    const Playback playback{entry.machine.start(animation_.content.lookup(heading), state), entry.clip_of(state).index};
    if (!animation_.can_show(at, playback.clip)) {
        return false;
    }
    animation_.end_queue_and_machine(at);
    animation_.set_machine(at, machine.index, state);
    animation_.note_change(at, true);
    animation_.show(at, playback);
    return true;
}

/// Calls `change(clips, state, playhead)`, which returns the triggers that it gave or left the machine to consume.
/// Then it shows the clip of the state that results.
template <class Change> void MachineControls::change_machine(Input input, Change change) const {
    Playback playback = animation_.read(input.at);
    MachineState state = animation_.machine_state(input.at, input.entry->machine);
    const Heading heading = animation_.heading(input.at);
    const auto before = std::tuple(state.state, playback.playhead.fresh);
    const std::uint32_t offered = change(animation_.content.lookup(heading), state, playback.playhead);
    animation_.note_change(input.at,
                           before != std::tuple(state.state, playback.playhead.fresh) || offered != state.triggers);
    if (!animation_.signals(input.at).timers.empty()) {
        animation_.change_signals(input.at, [&state](Signals& own) { own.keep_timers(state.triggers); });
    }
    playback.clip = input.entry->clip_of(state).index;
    animation_.set_machine(input.at, store_.cell(column::machine, input.at), state);
    animation_.show(input.at, playback);
}

bool MachineControls::change_parameter(const AnimationSystem& animation, Input input, float value) {
    if (std::isnan(value)) {
        return false;
    }
    const MachineControls controls(animation, animation.store());
    const MachineRules& rules = MachineRules::of(input.entry->machine);
    const auto state_number = static_cast<std::size_t>(animation.store().cell(column::machine_place, input.at).state);
    const float before = std::exchange(controls.value_of(input), value);
    if (may_matter(rules.rules[state_number], input.place, before, value)) {
        controls.change_machine(input, [&](const ClipLookup& clips, MachineState& state, Playhead& playhead) {
            const std::uint32_t offered = state.triggers;
            input.entry->machine.set(clips, state, playhead, rules.parameters[input.place], value);
            return offered;
        });
    }
    return true;
}

void MachineControls::set_parameters(std::span<const SpriteId> ids, NameId name,
                                     const Strided<const float>& values) const {
    // The parameter's column in machines that were met lately.
    struct Known {
        std::uint32_t machine = no_machine;
        Column<float> column = column::parameters[0];
    };
    std::array<Known, 32> known{};
    const auto known_at = [&known](const Chunk& chunk, std::size_t row) -> Known& {
        return known[chunk.get(column::machine, row) % known.size()];
    };
    Column<float> latest = column::parameters[0];
    set_where_changed(
        store_, ids.first(std::min(ids.size(), values.size())),
        [&](const Chunk& chunk, std::size_t row) {
            chunk.prefetch(column::machine, row);
            chunk.prefetch(latest, row);
        },
        [&, values](const Chunk& chunk, std::size_t row, std::size_t i) {
            const Known& found = known_at(chunk, row);
            return found.machine == chunk.get(column::machine, row) && chunk.get(found.column, row) == values[i];
        },
        [&](std::size_t i) {
            if (const Input input = find(ids[i], name, &MachineEntry::parameters); input.entry != nullptr) {
                latest = column::parameters[input.place];
                known_at(store_.chunk(input.at.chunk()), input.at.row()) = {store_.cell(column::machine, input.at),
                                                                            latest};
                set_parameter(ids[i], name, values[i]);
            }
        });
}

bool MachineControls::fire(Input input, std::optional<Time> lifetime) const {
    const std::uint32_t bit = 1U << input.place;
    const bool lasts = lifetime > Time::zero();
    if (lasts || !animation_.signals(input.at).timers.empty()) {
        animation_.change_signals(
            input.at, [&](Signals& own) { lasts ? own.set_timer(input.place, *lifetime) : own.keep_timers(~bit); });
    }
    const SpriteId id = store_.id(input.at);
    change_machine(input, [&](const ClipLookup& clips, MachineState& state, Playhead& playhead) {
        const std::uint32_t offered = state.triggers | bit;
        input.entry->machine.trigger(clips, state, playhead, input.entry->machine.triggers()[input.place]);
        return offered;
    });
    input.at = store_.find(id);
    return lifetime != Time::zero() || machine_at(input.at) == nullptr || forget(input);
}

bool MachineControls::forget(Input input) const {
    change_machine(input, [&](const ClipLookup& clips, MachineState& state, Playhead& playhead) {
        const std::uint32_t offered = state.triggers & ~(1U << input.place);
        input.entry->machine.clear_trigger(clips, state, playhead, input.entry->machine.triggers()[input.place]);
        return offered;
    });
    return true;
}

std::string_view MachineControls::state(SpriteId id) const noexcept {
    const Location at = store_.find(id);
    const MachineEntry* entry = machine_at(at);
    if (entry == nullptr) {
        return {};
    }
    return entry->machine.desc().states[static_cast<std::size_t>(store_.cell(column::machine_place, at).state)].name;
}

} // namespace flipsheet
