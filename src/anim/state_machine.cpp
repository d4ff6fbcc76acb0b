#include "anim/chain.hpp"
#include "anim/machine_rules.hpp"
#include "anim/timeline.hpp"

#include <cmath>
#include <utility>

namespace flipsheet {
namespace {

using Rule = MachineRules::Rule;

/// One user of a machine, for the length of a call.
struct Runner {
    const MachineRules& machine;
    const ClipLookup& clips;
    MachineState& state;
    Playhead& playhead;

    [[nodiscard]] bool in_range() const { return state.state >= 0 && state.state < std::ssize(machine.rules); }
    [[nodiscard]] const State& current() const { return machine.desc.states[static_cast<std::size_t>(state.state)]; }
    [[nodiscard]] const std::vector<Rule>& rules() const {
        return machine.rules[static_cast<std::size_t>(state.state)];
    }

    /// The rule that fires now, if any.
    [[nodiscard]] const Rule* choose(bool ended) const {
        const auto passes = [&](const MachineRules::Test& test) {
            return test.passes(state.parameters[test.parameter]);
        };
        for (const Rule& rule : rules()) {
            if ((ended || !rule.at_end) && (state.triggers & rule.trigger) == rule.trigger &&
                std::ranges::all_of(rule.tests, passes)) {
                const bool stays = rule.to == state.state && rule.trigger == 0 && !rule.at_end;
                return stays ? nullptr : &rule;
            }
        }
        return nullptr;
    }

    void enter(int number) const {
        state.state = number;
        const bool paused = playhead.paused;
        playhead = start(clips(current().clip), current().speed);
        playhead.paused = paused;
    }

    void follow(const Rule& rule) const {
        if (!rule.keep_phase || playhead.finished) {
            return enter(rule.to);
        }
        const Clip& before = clips(current().clip);
        state.state = rule.to;
        playhead.released = false;
        playhead = rephase(before, clips(current().clip), playhead);
        playhead.speed = current().speed;
    }

    /// Whether the machine decides when the current clip leaves its loop.
    [[nodiscard]] bool releases() const {
        return std::ranges::any_of(rules(), &Rule::at_end) && clips(current().clip).endless();
    }

    /// Follows transitions until none fires. Returns whether a clip was started.
    bool settle() const {
        bool started = false;
        for (;; started = true) {
            const bool ended = playhead.finished && !playhead.fresh;
            if (const Rule* rule = choose(ended)) {
                state.triggers &= ~rule->trigger;
                follow(*rule);
            } else if (ended && playhead.released && releases()) {
                enter(state.state); // The reason to leave went away during the outro.
            } else {
                break;
            }
        }
        if (releases()) {
            const ClipTimeline& timeline = ClipTimeline::of(clips(current().clip));
            playhead.released = choose(true) != nullptr || playhead.position.count() >= timeline.lead + timeline.cycle;
        }
        return started;
    }
};

std::size_t place_of(const std::vector<std::string>& names, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

} // namespace

StateMachine::StateMachine(MachineDesc desc) : rules_(std::make_shared<const MachineRules>(std::move(desc))) {}

const MachineDesc& StateMachine::desc() const noexcept { return rules_->desc; }
const std::vector<std::string>& StateMachine::parameters() const noexcept { return rules_->parameters; }
const std::vector<std::string>& StateMachine::triggers() const noexcept { return rules_->triggers; }

Playhead StateMachine::start(const ClipLookup& clips, MachineState& state) const {
    Playhead playhead;
    const Runner runner{*rules_, clips, state, playhead};
    runner.enter(runner.in_range() ? state.state : 0);
    runner.settle();
    return playhead;
}

bool StateMachine::set(const ClipLookup& clips, MachineState& state, Playhead& playhead, std::string_view parameter,
                       float value) const {
    const Runner runner{*rules_, clips, state, playhead};
    const std::size_t place = place_of(parameters(), parameter);
    if (place == parameters().size() || std::isnan(value) || !runner.in_range()) {
        return false;
    }
    state.parameters[place] = value;
    runner.settle();
    return true;
}

bool StateMachine::trigger(const ClipLookup& clips, MachineState& state, Playhead& playhead,
                           std::string_view trigger) const {
    const Runner runner{*rules_, clips, state, playhead};
    const std::size_t place = place_of(triggers(), trigger);
    if (place == triggers().size() || !runner.in_range()) {
        return false;
    }
    state.triggers |= 1U << place;
    runner.settle();
    return true;
}

void StateMachine::advance(const ClipLookup& clips, MachineState& state, Playhead& playhead, AnyTime step,
                           std::vector<ClipEvent>* events) const {
    const Runner runner{*rules_, clips, state, playhead};
    if (step < Time::zero() || !runner.in_range()) {
        return;
    }
    // Parameters stand still during a step. So once more clips have ended than there are states, with no trigger
    // consumed, the machine is going round, and the next return to a state closes one lap.
    Chain chain(step, events);
    Chain::Mark lap = chain.mark();
    MachineState at_lap = state;
    std::size_t ends = 0;
    while (chain.play(clips(runner.current().clip), runner.current().clip, playhead) && runner.settle()) {
        ends = state.triggers == at_lap.triggers ? ends + 1 : 0;
        if (ends <= desc().states.size()) {
            lap = chain.mark();
            at_lap = state;
        } else if (state == at_lap) {
            chain.repeat_since(lap);
            ends = 0;
        }
    }
    chain.finish();
}

} // namespace flipsheet
