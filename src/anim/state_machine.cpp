#include "anim/chain.hpp"
#include "anim/machine_rules.hpp"
#include "anim/timeline.hpp"

#include <cmath>
#include <optional>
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
    Fades* fades = nullptr;

    [[nodiscard]] bool in_range() const { return state.state >= 0 && state.state < std::ssize(machine.rules); }
    [[nodiscard]] const State& current() const { return machine.desc.states[static_cast<std::size_t>(state.state)]; }
    [[nodiscard]] const std::vector<Rule>& rules() const {
        return machine.rules[static_cast<std::size_t>(state.state)];
    }

    [[nodiscard]] bool has_its_inputs(const Rule& rule) const {
        return (state.triggers & rule.trigger) == rule.trigger &&
               std::ranges::all_of(rule.tests,
                                   [&](const auto& test) { return test.passes(state.parameters[test.parameter]); });
    }

    /// The time until a window opens for which a rule is waiting; `max_time` if none does within `step`.
    [[nodiscard]] Time time_to_window(Time step) const {
        const Clip& clip = clips(current().clip);
        Time soonest = max_time;
        for (const Rule& rule : rules()) {
            if (!rule.window.empty() && has_its_inputs(rule)) {
                soonest = std::min(soonest, time_to_opening(clip, playhead, step, rule.window));
            }
        }
        return soonest;
    }

    /// The rule that fires now, if any.
    [[nodiscard]] const Rule* choose(bool ended, bool by_windows = true) const {
        for (const Rule& rule : rules()) {
            if ((ended || !rule.at_end) && has_its_inputs(rule) &&
                (rule.window.empty() || (by_windows && in_window(clips(current().clip), playhead, rule.window)))) {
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

    void advance_fades(Time step) const {
        if (fades != nullptr && !playhead.paused) {
            fades->advance(clips, step);
        }
    }

    void follow(const Rule& rule) const {
        if (fades != nullptr) {
            fades->begin(current().clip, playhead, rule.fade);
        }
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
        // Only the clips tell whether windows close a cycle, so that cannot be refused beforehand. It is cut short
        // here.
        const std::size_t most_by_windows = machine.rules.size() * (machine.triggers.size() + 1);
        std::size_t started = 0;
        for (;; ++started) {
            const bool ended = playhead.finished && !playhead.fresh;
            if (const Rule* rule = choose(ended, started < most_by_windows)) {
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
            playhead.released =
                choose(true, false) != nullptr || playhead.position.count() >= timeline.lead + timeline.cycle;
        }
        return started > 0;
    }
};

/// Finds out when a machine has come back to where it was earlier in a step, by Brent's method.
class LapFinder {
public:
    LapFinder(const Chain& chain, const Runner& runner) { remember(chain, runner); }

    /// Parameters stand still during a step, so what happened between two such moments is bound to happen again.
    void repeat_any_lap(Chain& chain, const Runner& runner) {
        if (runner.state == state_ && runner.playhead == playhead_ && (!fades_ || *runner.fades == *fades_) &&
            chain.left() < mark_.left) {
            chain.repeat_since(mark_);
        } else if (++stops_ == patience_) {
            remember(chain, runner);
            patience_ *= 2;
        }
    }

private:
    void remember(const Chain& chain, const Runner& runner) {
        mark_ = chain.mark();
        state_ = runner.state;
        playhead_ = runner.playhead;
        if (runner.fades != nullptr) {
            fades_ = *runner.fades;
        }
    }

    Chain::Mark mark_{};
    MachineState state_;
    Playhead playhead_;
    std::optional<Fades> fades_;
    std::size_t stops_ = 0;
    std::size_t patience_ = 1;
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
                       float value, Fades* fades) const {
    const Runner runner{*rules_, clips, state, playhead, fades};
    const std::size_t place = place_of(parameters(), parameter);
    if (place == parameters().size() || std::isnan(value) || !runner.in_range()) {
        return false;
    }
    state.parameters[place] = value;
    runner.settle();
    return true;
}

bool StateMachine::trigger(const ClipLookup& clips, MachineState& state, Playhead& playhead, std::string_view trigger,
                           Fades* fades) const {
    const Runner runner{*rules_, clips, state, playhead, fades};
    const std::size_t place = place_of(triggers(), trigger);
    if (place == triggers().size() || !runner.in_range()) {
        return false;
    }
    state.triggers |= 1U << place;
    runner.settle();
    return true;
}

bool StateMachine::clear_trigger(const ClipLookup& clips, MachineState& state, Playhead& playhead,
                                 std::string_view trigger, Fades* fades) const {
    const Runner runner{*rules_, clips, state, playhead, fades};
    const std::size_t place = place_of(triggers(), trigger);
    if (place == triggers().size() || !runner.in_range()) {
        return false;
    }
    state.triggers &= ~(1U << place);
    runner.settle(); // The clip may have been released for it.
    return true;
}

void StateMachine::advance(const ClipLookup& clips, MachineState& state, Playhead& playhead, AnyTime step,
                           std::vector<ClipEvent>* events, Report report, Fades* fades) const {
    const Runner runner{*rules_, clips, state, playhead, fades};
    if (step < Time::zero() || !runner.in_range()) {
        return;
    }
    Chain chain(step, events, report);
    for (LapFinder laps(chain, runner);; laps.repeat_any_lap(chain, runner)) {
        const ClipId id = runner.current().clip;
        const Clip& clip = clips(id);
        const Time to_window = rules_->has_windows ? runner.time_to_window(chain.left()) : max_time;
        const bool opens = to_window < max_time;
        const Time left = chain.left();
        const bool ended = chain.play(clip, id, playhead, to_window);
        runner.advance_fades(left - chain.left());
        if (!ended && !opens) {
            break;
        }
        if (const Playhead before = playhead; runner.settle()) {
            chain.note_windows(EventKind::window_closed, clip, id, before);
            chain.note(EventKind::state_entered, state.state, runner.current().clip);
            chain.note_windows(EventKind::window_opened, clips(runner.current().clip), runner.current().clip, playhead);
        } else if (!opens) {
            break;
        }
    }
    runner.advance_fades(chain.left());
    chain.finish();
}

} // namespace flipsheet
