#include "apps/editor/document/edits.hpp"

namespace flipsheet::tool {

using formats::MachineEntry;
using formats::SheetFile;

void add_facing_set(Document& document, const std::string& clip) {
    const Sheet& sheet = document.sheet();
    const std::string name = free_name("facings", [&](const std::string& tried) {
        return sheet.find_clip(tried) != nullptr || sheet.facing_sets().contains(tried);
    });
    document.edit("New set of facings", [&](SheetFile& desc) { desc.facings.push_back({{name, {clip, ""}}}); });
}

void rename_facing_set(Document& document, int set, const std::string& new_name) {
    document.edit("Rename", [&](SheetFile& desc) {
        const std::string name = std::exchange(desc.facings.at(set).name, new_name);
        for (MachineEntry& machine : desc.machines) {
            for (SheetState& state : machine.states) {
                state.clip = state.clip == name ? new_name : state.clip;
            }
        }
    });
}

void add_machine(Document& document, const std::string& clip) {
    const std::string name =
        free_name("machine", [&](const std::string& tried) { return document.sheet().machines().contains(tried); });
    document.edit("New machine", [&](SheetFile& desc) { desc.machines.push_back({name, {{{clip, clip}}}}); });
}

void add_state(Document& document, int machine, const std::string& clip) {
    document.edit("New state", [&](SheetFile& desc) {
        auto& states = desc.machines.at(machine).states;
        const std::string name = free_name(
            clip, [&](const std::string& tried) { return std::ranges::count(states, tried, &SheetState::name) > 0; });
        states.push_back({{name, clip}});
    });
}

void rename_state(Document& document, int machine, int state, const std::string& new_name) {
    document.edit("Rename", [&](SheetFile& desc) {
        MachineEntry& entry = desc.machines.at(machine);
        const std::string name = std::exchange(entry.states.at(state).name, new_name);
        for (Transition& transition : entry.transitions) {
            transition.from = transition.from == name ? new_name : transition.from;
            transition.to = transition.to == name ? new_name : transition.to;
        }
    });
}

void remove_state(Document& document, int machine, int state) {
    document.edit("Delete state", [&](SheetFile& desc) {
        MachineEntry& entry = desc.machines.at(machine);
        const std::string name = entry.states.at(state).name;
        entry.states.erase(entry.states.begin() + state);
        std::erase_if(entry.transitions, [&](const Transition& each) { return each.from == name || each.to == name; });
    });
}

void add_transition(Document& document, int machine, const std::string& to) {
    document.edit("New transition", [&](SheetFile& desc) {
        desc.machines.at(machine).transitions.push_back({{.to = to, .trigger = to}});
    });
}

std::vector<Condition> parse_conditions(std::string_view text) {
    std::vector<Condition> conditions;
    while (text.find_first_not_of(' ') != std::string_view::npos) {
        const std::string_view one = text.substr(0, text.find(','));
        std::ranges::move(formats::parse_condition(one), std::back_inserter(conditions));
        text.remove_prefix(std::min(one.size() + 1, text.size()));
    }
    return conditions;
}

} // namespace flipsheet::tool
