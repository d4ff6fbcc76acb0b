#include "scene/bulk_calls.hpp"
#include "scene/playback/starting.hpp"

#include <tuple>

namespace flipsheet {
namespace {

/// A parameter or a trigger of one sprite's machine.
struct Input {
    const MachineEntry* entry; ///< Null if there is no such sprite, machine or name.
    Location at;
    std::uint32_t place;
};

/// `Names` is the machine's list of parameters, or of triggers. If the name is not there, the host is told.
template <auto Names>
FLIPSHEET_INLINE Input find_input(SceneCore& core, std::string_view call, Location at, const Name& name) {
    const std::uint32_t index = at ? core.store().get(column::machine, at) : no_machine;
    if (index != no_machine) [[likely]] {
        core.store().chunk(at.chunk()).prefetch(column::parameters[0], at.row()); // It need not wait for `index`.
        const MachineEntry& entry = core.content.machines()[index];
        if (const std::size_t place = (entry.*Names).find(name); place < (entry.*Names).size()) [[likely]] {
            return {&entry, at, static_cast<std::uint32_t>(place)};
        }
    }
    if (at) {
        core.name_checks.unknown_input(call, at, std::is_same_v<decltype(Names), decltype(&MachineEntry::triggers)>,
                                       name);
    }
    return {};
}

float& value_of(const SpriteStore& store, Input parameter) noexcept {
    return store.cell(Column<float>{static_cast<std::uint8_t>(column::parameters[0].index + parameter.place)},
                      parameter.at);
}

/// Calls `change(clips, state, playhead, fades)`, which returns the triggers that it gave or left the machine to
/// consume. Then it shows the clip of the state that results.
void change_machine(const AnimationSystem& animation, Input input, auto change) {
    Playback playback = animation.read(input.at);
    MachineState state = animation.machine_state(input.at, input.entry->machine);
    const Heading heading = animation.heading(input.at);
    const auto before = std::tuple(state.state, playback.playhead.fresh);
    std::uint32_t offered = 0;
    animation.change_fades(input.at, *input.entry, [&](Fades* fades) {
        offered = change(animation.content.lookup(heading), state, playback.playhead, fades);
    });
    animation.note_change(input.at,
                          before != std::tuple(state.state, playback.playhead.fresh) || offered != state.triggers);
    if (!animation.signals(input.at).timers.empty()) {
        animation.change_signals(input.at, [&state](Signals& own) { own.keep_timers(state.triggers); });
    }
    playback.clip = input.entry->clip_of(state).index;
    animation.set_machine(input.at, animation.store().cell(column::machine, input.at), state);
    animation.show(input.at, playback);
}

/// Whether a parameter's new value could make a machine that is at rest do anything.
bool may_matter(std::span<const MachineRules::Rule> rules, std::size_t parameter, float before, float after) noexcept {
    return std::ranges::any_of(rules, [=](const MachineRules::Rule& rule) {
        return rule.at_end || std::ranges::any_of(rule.tests, [=](const MachineRules::Test& test) {
                   return test.parameter == parameter && test.passes(before) != test.passes(after);
               });
    });
}

FLIPSHEET_NOINLINE bool change_parameter(SceneCore& core, Input input, float value) {
    if (!core.expect(!std::isnan(value), "set_parameter", "the value is not a number")) {
        return false;
    }
    const MachineRules& rules = MachineRules::of(input.entry->machine);
    const auto state_number = static_cast<std::size_t>(core.store().cell(column::machine_place, input.at).state);
    const float before = std::exchange(value_of(core.store(), input), value);
    if (may_matter(rules.rules[state_number], input.place, before, value)) {
        change_machine(
            core.animation, input, [&](const ClipLookup& clips, MachineState& state, Playhead& playhead, Fades* fades) {
                const std::uint32_t offered = state.triggers;
                input.entry->machine.set(clips, state, playhead, rules.parameters[input.place], value, fades);
                return offered;
            });
    }
    return true;
}

void forget_trigger(const AnimationSystem& animation, Input input) {
    change_machine(animation, input,
                   [&](const ClipLookup& clips, MachineState& state, Playhead& playhead, Fades* fades) {
                       const std::uint32_t offered = state.triggers & ~(1U << input.place);
                       input.entry->machine.clear_trigger(clips, state, playhead,
                                                          input.entry->machine.triggers()[input.place], fades);
                       return offered;
                   });
}

} // namespace

bool Scene::run(SpriteId id, MachineId machine) {
    SceneCore& own = core();
    const Location at = own.store().find(id);
    if (at && own.content.machines().is_suspended(machine)) {
        own.waiting.defer(at, {.machine = machine});
    }
    return own.check("run", machine) && at && own.check_own_clock("run", at) &&
           own.check_room("run", start_machine(own.animation, at, machine));
}

bool Scene::set_parameter(SpriteId id, Name name, float value) {
    const Input input = find_input<&MachineEntry::parameters>(core(), "set_parameter", core().store().find(id), name);
    return input.entry != nullptr &&
           (value_of(core().store(), input) == value || change_parameter(core(), input, value));
}

void set_parameters(SceneCore& core, const Targets& targets, Name name, Strided<const float> values) {
    const SpriteStore& store = core.store();
    // The parameter's column in machines that were met lately.
    struct Known {
        std::uint32_t machine = no_machine - 1; ///< At first, one that no row has.
        Column<float> column = column::parameters[0];
    };
    std::array<Known, 32> known{};
    Column<float> latest = column::parameters[0];
    set_where_changed(
        store, targets, values.size(),
        [&](const Chunk& chunk, std::size_t row) {
            chunk.prefetch(column::machine, row);
            chunk.prefetch(latest, row);
        },
        [&, values](const Chunk& chunk, std::size_t row, std::size_t i) {
            const std::uint32_t machine = chunk.values_or_initial<column::machine>()[row];
            const Known& found = known[machine % known.size()];
            if (found.machine != machine) [[unlikely]] {
                return false;
            }
            return same_bits(chunk.values(found.column)[row], values[i]);
        },
        [&](Location at, std::size_t i) {
            if (const Input input = find_input<&MachineEntry::parameters>(core, "set_parameters", at, name);
                input.entry != nullptr) {
                latest = column::parameters[input.place];
                const std::uint32_t machine = store.cell(column::machine, input.at);
                known[machine % known.size()] = {machine, latest};
                static_cast<void>(value_of(store, input) == values[i] || change_parameter(core, input, values[i]));
            }
        });
}

void Scene::set_parameters(std::span<const SpriteId> ids, Name name, Strided<const float> values) {
    flipsheet::set_parameters(core(), {ids}, name, values);
}

std::optional<float> Scene::parameter(SpriteId id, Name name) const noexcept {
    const Input input = find_input<&MachineEntry::parameters>(core(), "parameter", core().store().find(id), name);
    return input.entry != nullptr ? std::optional(value_of(core().store(), input)) : std::nullopt;
}

bool Scene::trigger(SpriteId id, Name name, std::optional<AnyTime> lifetime) {
    const AnimationSystem& animation = core().animation;
    const Time time = lifetime.value_or(Time{});
    if (!core().expect(time >= Time::zero(), "trigger", "the lifetime is negative or not a number")) {
        return false;
    }
    Input input = find_input<&MachineEntry::triggers>(core(), "trigger", core().store().find(id), name);
    if (input.entry == nullptr) {
        return false;
    }
    const std::uint32_t bit = 1U << input.place;
    if (time > Time::zero() || !animation.signals(input.at).timers.empty()) {
        animation.change_signals(input.at, [&](Signals& own) {
            time > Time::zero() ? own.set_timer(input.place, time) : own.keep_timers(~bit);
        });
    }
    change_machine(
        animation, input, [&](const ClipLookup& clips, MachineState& state, Playhead& playhead, Fades* fades) {
            const std::uint32_t offered = state.triggers | bit;
            input.entry->machine.trigger(clips, state, playhead, input.entry->machine.triggers()[input.place], fades);
            return offered;
        });
    if (input.at = core().store().find(id);
        lifetime && time == Time::zero() && animation.machine(input.at) != nullptr) {
        forget_trigger(animation, input);
    }
    return true;
}

bool Scene::clear_trigger(SpriteId id, Name name) {
    const Input input = find_input<&MachineEntry::triggers>(core(), "clear_trigger", core().store().find(id), name);
    if (input.entry != nullptr) {
        forget_trigger(core().animation, input);
    }
    return input.entry != nullptr;
}

std::string_view Scene::state(SpriteId id) const noexcept {
    const Location at = core().store().find(id);
    const MachineEntry* entry = at ? core().animation.machine(at) : nullptr;
    return entry != nullptr
               ? entry->machine.desc()
                     .states[static_cast<std::size_t>(core().store().cell(column::machine_place, at).state)]
                     .name
               : std::string_view();
}

} // namespace flipsheet
