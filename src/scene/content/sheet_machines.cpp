#include "core/concat.hpp"
#include "scene/content/content_registry.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {

// The part of `ContentRegistry` that takes in the sets of facings and the machines that come with a sheet.

MachineState carried(const StateMachine& from, const StateMachine& to, const MachineState& state) {
    const auto place_in = [](const auto& items, const std::string& name, auto name_of) {
        return static_cast<std::size_t>(std::ranges::find(items, name, name_of) - items.begin());
    };
    const std::vector<State>& states = to.desc().states;
    MachineState result{static_cast<int>(
        place_in(states, from.desc().states[static_cast<std::size_t>(state.state)].name, &State::name) %
        states.size())};
    for (std::size_t i = 0; i < to.parameters().size(); ++i) {
        const std::size_t old = place_in(from.parameters(), to.parameters()[i], std::identity());
        result.parameters[i] = old < from.parameters().size() ? state.parameters[old] : 0;
    }
    for (std::size_t i = 0; i < to.triggers().size(); ++i) {
        const std::size_t old = place_in(from.triggers(), to.triggers()[i], std::identity());
        result.triggers |= old < from.triggers().size() ? (state.triggers >> old & 1U) << i : 0;
    }
    return result;
}

MachineId ContentRegistry::machine_named(SheetId sheet, std::string_view name) const {
    const SheetEntry& entry = this->sheet(sheet);
    std::string names;
    for (const auto& [known, id] : entry.machines) {
        if (known == name && machines_.holds(id)) {
            return id;
        }
        names += machines_.holds(id) ? concat(names.empty() ? "'" : ", '", known, "'") : "";
    }
    throw Error(ErrorCode::unknown_name, concat("sheet '", entry.sheet.name, "' has no machine '", name, "'; it has ",
                                                names.empty() ? "none" : names));
}

/// The sheet has checked them, and its clips have their ids. Those that it no longer has stay as they were.
void ContentRegistry::adopt_sets_and_machines(SheetIndex sheet) {
    for (const auto& [name, set] : sheets_[sheet].sheet.facing_sets()) {
        adopt_set(sheet, set);
    }
    for (const auto& [name, machine] : sheets_[sheet].sheet.machines()) {
        adopt_machine(sheet, machine);
    }
}

void ContentRegistry::adopt_set(SheetIndex sheet, const FacingSet& set) {
    std::vector<ClipId> facings;
    for (const std::string& name : set.clips) {
        facings.push_back(name.empty() ? ClipId{} : find_clip(sheet, name));
    }
    const ClipId missing = find_missing(sheet, set.name);
    const ClipId id = missing ? missing : find_clip(sheet, set.name);
    if (!id || !clips_[id.index].directions) {
        add_directions(set.name, facings);
        return;
    }
    for (const Directions::Facing& facing : clips_[id.index].directions->facings()) {
        std::erase(clips_[facing.clip.index].sets, id);
    }
    put_directions(id, Directions(facings));
    if (missing) {
        resume(id);
    }
}

void ContentRegistry::adopt_machine(SheetIndex sheet, const SheetMachine& machine) {
    MachineDesc desc = machine.desc([&](const std::string& name) { return find_clip(sheet, name); });
    MachineId& id = sheets_[sheet].machines[machine.name];
    if (!machines_.holds(id)) {
        id = add_machine(std::move(desc));
    } else if (MachineEntry& entry = machines_[id.index]; entry.machine.desc() != desc) {
        for (const State& state : entry.machine.desc().states) {
            std::erase(clips_[state.clip.index].machines, id);
        }
        entry = {StateMachine(std::move(desc))};
        index_machine(id);
        if (machines_.is_suspended(id)) {
            machines_.set_suspended(id.index, false);
        }
    }
}

} // namespace flipsheet
