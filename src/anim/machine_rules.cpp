#include "anim/machine_rules.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <utility>

namespace flipsheet {
namespace {

using Rule = MachineRules::Rule;
using Test = MachineRules::Test;

[[noreturn]] void refuse(const MachineDesc& desc, ErrorCode code, std::string_view cause) {
    throw Error(code, concat("machine '", desc.name, "': ", cause));
}

/// The place of a name in a list, to which it is added if it is new.
std::size_t find_or_add(const MachineDesc& desc, std::vector<std::string>& names, const std::string& name, int limit,
                        std::string_view kind) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == static_cast<std::size_t>(limit)) {
        refuse(desc, ErrorCode::over_limit, concat("'", name, "' is one more than the limit of ", limit, " ", kind));
    }
    if (place == names.size()) {
        names.push_back(name);
    }
    return place;
}

/// Looks for parameter values that send the machine round a cycle with no time passing. Each parameter starts with all
/// the values that the tests can tell apart. When a test could go either way, those that pass it are tried together,
/// and then those that fail it.
class CycleSearch {
public:
    explicit CycleSearch(const MachineRules& machine) : machine_(machine) {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        for (const std::vector<Rule>& rules : machine.rules) {
            for (const Rule& rule : rules) {
                for (const Test& test : rule.tests) {
                    Values& values = values_[test.parameter];
                    values.insert(values.end(), {std::nextafter(test.value, -infinity), test.value,
                                                 std::nextafter(test.value, infinity)});
                }
            }
        }
        for (Values& values : values_) {
            std::ranges::sort(values);
            values.erase(std::unique(values.begin(), values.end()), values.end());
        }
    }

    void walk_from(int first) {
        std::vector<int> path{first};
        for (;;) {
            const Outcome outcome = leave(path.back());
            if (outcome.open != nullptr) {
                return try_both_ways(*outcome.open, first);
            }
            // Every cycle is found from its lowest state.
            if (outcome.to == path.back() || outcome.to < first) {
                return;
            }
            const bool closes = std::ranges::find(path, outcome.to) != path.end();
            path.push_back(outcome.to);
            if (closes) {
                refuse_cycle(path);
            }
        }
    }

private:
    using Values = std::vector<float>; ///< In order, and never empty for a parameter that is tested.
    struct Outcome {
        int to;
        const Test* open = nullptr; ///< The test without which it cannot be told.
    };

    void try_both_ways(const Test& test, int first) {
        Values& values = values_[test.parameter];
        const Values all = values;
        budget_ -= std::ssize(all);
        for (const bool passes : {true, false}) {
            std::erase_if(values, [&](float value) { return test.passes(value) != passes; });
            walk_from(first);
            values = all;
        }
    }

    /// Nothing if some of the values that remain pass it, and some fail.
    [[nodiscard]] std::optional<bool> result_of(const Test& test) const {
        const Values& values = values_[test.parameter];
        const bool result = test.passes(values.front());
        const bool differs = test.passes(values.back()) != result ||
                             (std::ranges::binary_search(values, test.value) && test.passes(test.value) != result);
        return differs ? std::nullopt : std::optional(result);
    }

    Outcome leave(int state) {
        for (const Rule& rule : machine_.rules[static_cast<std::size_t>(state)]) {
            if (--budget_ < 0) {
                refuse(machine_.desc, ErrorCode::over_limit,
                       "its instant transitions are too tangled to check for cycles");
            }
            const auto fails = [this](const Test& test) { return !result_of(test).value_or(true); };
            if (rule.trigger == 0 && !rule.at_end && rule.window.empty() && std::ranges::none_of(rule.tests, fails)) {
                const auto open =
                    std::ranges::find_if(rule.tests, [this](const Test& test) { return !result_of(test); });
                return open == rule.tests.end() ? Outcome{rule.to} : Outcome{state, &*open};
            }
        }
        return {state};
    }

    [[noreturn]] void refuse_cycle(const std::vector<int>& path) const {
        std::string names;
        for (auto state = std::ranges::find(path, path.back()); state != path.end(); ++state) {
            names += concat(names.empty() ? "" : " -> ", machine_.desc.states[static_cast<std::size_t>(*state)].name);
        }
        refuse(machine_.desc, ErrorCode::invalid_argument, concat("a cycle of instant transitions: ", names));
    }

    const MachineRules& machine_;
    std::array<Values, MachineState::max_parameters> values_;
    std::int64_t budget_ = 50'000'000;
};

std::map<std::string, int> number_states(const MachineDesc& desc) {
    if (desc.states.empty()) {
        refuse(desc, ErrorCode::invalid_argument, "it has no states");
    }
    std::map<std::string, int> numbers;
    for (const State& state : desc.states) {
        if (state.name.empty() || !numbers.emplace(state.name, static_cast<int>(numbers.size())).second) {
            refuse(desc, ErrorCode::invalid_argument, concat("the state name '", state.name, "' is empty or repeated"));
        }
        if (!state.speed.valid()) {
            refuse(desc, ErrorCode::invalid_argument, concat("the speed of state '", state.name, "' is not a number"));
        }
    }
    return numbers;
}

} // namespace

MachineRules::MachineRules(MachineDesc description) : desc(std::move(description)), rules(desc.states.size()) {
    const std::map<std::string, int> numbers = number_states(desc);
    const auto number = [&](const std::string& name) {
        if (!numbers.contains(name)) {
            refuse(desc, ErrorCode::unknown_name, concat("a transition names the unknown state '", name, "'"));
        }
        return numbers.at(name);
    };
    for (const Transition& transition : desc.transitions) {
        Rule rule{
            {}, 0, transition.at_end, number(transition.to), transition.keep_phase, transition.window, transition.fade};
        if (transition.fade < Time::zero() || transition.fade > longest_fade) {
            refuse(desc, ErrorCode::invalid_argument,
                   concat("the fade of the transition to '", transition.to, "' is not from 0 to an hour"));
        }
        if (transition.at_end && !transition.window.empty()) {
            refuse(desc, ErrorCode::invalid_argument,
                   concat("the transition to '", transition.to,
                          "' waits for both a window and the end; give one of them"));
        }
        has_windows |= !transition.window.empty();
        has_fades |= transition.fade > Time::zero();
        if (!transition.trigger.empty()) {
            rule.trigger =
                1U << find_or_add(desc, triggers, transition.trigger, MachineState::max_triggers, "triggers");
        }
        for (const auto& [parameter, compare, value] : transition.when) {
            if (std::isnan(value)) {
                refuse(desc, ErrorCode::invalid_argument, concat("'", parameter, "' is compared with NaN"));
            }
            rule.tests.push_back(
                {find_or_add(desc, parameters, parameter, MachineState::max_parameters, "parameters"), compare, value});
        }
        if (transition.from.empty()) {
            for (std::vector<Rule>& of_state : rules) {
                of_state.push_back(rule);
            }
        } else {
            rules[static_cast<std::size_t>(number(transition.from))].push_back(rule);
        }
    }
    CycleSearch search(*this);
    for (int state = 0; state < std::ssize(rules); ++state) {
        search.walk_from(state);
    }
}

} // namespace flipsheet
