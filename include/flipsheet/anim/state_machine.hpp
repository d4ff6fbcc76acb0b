#pragma once

#include <flipsheet/anim/fade.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

enum class Compare { less, less_equal, equal, not_equal, greater_equal, greater };

/// A test of a parameter. `{"grounded"}` alone tests that it is not zero.
struct Condition {
    std::string parameter{};
    Compare compare = Compare::not_equal;
    float value = 0;
    friend bool operator==(const Condition&, const Condition&) = default;
};

struct State {
    std::string name{};
    ClipId clip{}; ///< In a `Scene`, a clip or a set of facings.
    Speed speed{};
    friend bool operator==(const State&, const State&) = default;
};

/// Fires when everything that it asks for holds. Of those that could fire, the first in the list does.
/// One that leads to the current state restarts it if it has a trigger or `at_end`, and otherwise keeps it there.
struct Transition {
    std::string from{}; ///< Empty for any state.
    std::string to{};
    std::vector<Condition> when{};
    std::string trigger{}; ///< Consumed by firing.
    bool at_end = false;   ///< Waits until the clip finishes. An endless clip is released for that.
    /// The new clip goes on from as far through as the old one was, as from walking to running. It has no effect
    /// once the old one has finished.
    bool keep_phase = false;
    /// Waits until the current clip is in the window of this name, as the next blow of a combo does. It then fires at
    /// the very tick at which the window opens, or at which an input is given while it is open. Not with `at_end`.
    std::string window{};
    AnyTime fade{}; ///< How long a skeleton takes to blend from the old clip into the new; at most `longest_fade`.
    friend bool operator==(const Transition&, const Transition&) = default;
};

/// Parameters and triggers exist by being named in a transition. The first state is the initial one.
struct MachineDesc {
    std::string name{};
    std::vector<State> states{};
    std::vector<Transition> transitions{};
    friend bool operator==(const MachineDesc&, const MachineDesc&) = default;
};

/// What one user of a machine keeps beside its `Playhead`. A plain value.
struct MachineState {
    static constexpr int max_parameters = 16;
    static constexpr int max_triggers = 32;

    int state = 0;              ///< The place in the machine's `states`.
    std::uint32_t triggers = 0; ///< A bit for each that is set and not yet consumed.
    std::array<float, max_parameters> parameters{};

    friend bool operator==(const MachineState&, const MachineState&) = default;
};

/// A validated, immutable set of states and transitions. Copies share their data.
/// A call that is given `fades` keeps them up to date with the transitions that fire, and with time.
class FLIPSHEET_ANIM_API StateMachine {
public:
    /// Checks a description, and makes a machine of it. Throws `Error` for an unknown or repeated state, for too many
    /// parameters or triggers, or if some values of the parameters would send it round a cycle with no time passing.
    explicit StateMachine(MachineDesc desc);

    /// The description that the machine was made from.
    [[nodiscard]] const MachineDesc& desc() const noexcept;
    /// The names of the parameters, in the order of `MachineState::parameters`.
    [[nodiscard]] const std::vector<std::string>& parameters() const noexcept;
    /// The names of the triggers, from the lowest bit of `MachineState::triggers` up.
    [[nodiscard]] const std::vector<std::string>& triggers() const noexcept;

    /// Fires any transitions that `state` allows at once, and returns a playhead at the start of the resulting clip.
    Playhead start(const ClipLookup& clips, MachineState& state) const;

    /// Sets a parameter, and fires at once any transition that this allows. Returns false, and changes nothing, for an
    /// unknown name or NaN.
    bool set(const ClipLookup& clips, MachineState& state, Playhead& playhead, std::string_view parameter, float value,
             Fades* fades = nullptr) const;
    /// Sets a trigger, which stays set until a transition consumes it. That may be at once. Returns false, and changes
    /// nothing, for an unknown name.
    bool trigger(const ClipLookup& clips, MachineState& state, Playhead& playhead, std::string_view trigger,
                 Fades* fades = nullptr) const;
    /// Forgets a trigger that is set and has not been consumed.
    bool clear_trigger(const ClipLookup& clips, MachineState& state, Playhead& playhead, std::string_view trigger,
                       Fades* fades = nullptr) const;

    /// Lets `step` pass. It follows `at_end` and `window` transitions, carrying leftover time into the next state, and
    /// appends to `events`, if given.
    void advance(const ClipLookup& clips, MachineState& state, Playhead& playhead, AnyTime step,
                 std::vector<ClipEvent>* events = nullptr, Report report = Report::usual, Fades* fades = nullptr) const;

private:
    friend struct MachineRules;
    std::shared_ptr<const struct MachineRules> rules_;
};

} // namespace flipsheet
