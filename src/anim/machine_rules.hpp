#pragma once

#include <flipsheet/anim/state_machine.hpp>

namespace flipsheet {

/// A machine with its names turned into numbers.
struct MachineRules {
    struct Test {
        std::size_t parameter;
        Compare compare;
        float value;

        [[nodiscard]] bool passes(float actual) const noexcept {
            switch (compare) {
            case Compare::less: return actual < value;
            case Compare::less_equal: return actual <= value;
            case Compare::equal: return actual == value;
            case Compare::not_equal: return actual != value;
            case Compare::greater_equal: return actual >= value;
            case Compare::greater: break;
            }
            return actual > value;
        }
    };

    struct Rule {
        std::vector<Test> tests;
        std::uint32_t trigger; ///< Its bit, or 0.
        bool at_end;
        int to;
        bool keep_phase;
        std::string window; ///< Empty if it needs none.
        Time fade;
    };

    /// Throws `Error` as `StateMachine` does.
    explicit MachineRules(MachineDesc description);

    static const MachineRules& of(const StateMachine& machine) noexcept { return *machine.rules_; }

    MachineDesc desc;
    bool has_windows = false; ///< Whether any rule needs one.
    bool has_fades = false;
    std::vector<std::string> parameters;
    std::vector<std::string> triggers;
    std::vector<std::vector<Rule>> rules; ///< For each state, those that can fire from it, in order.
};

} // namespace flipsheet
