#include "scene/content/content_registry.hpp"

// The part of `ContentRegistry` that fills and empties slots, and works out what is missing.
namespace flipsheet {

ContentSet ContentRegistry::with_dependants(const std::vector<ClipId>& slots) const {
    ContentSet all;
    std::set<ClipId> sets;
    for (std::vector<ClipId> next = slots; !next.empty();) {
        for (const ClipId id : std::exchange(next, {})) {
            const ClipEntry& entry = clips_[id.index];
            if (!entry.facings) {
                all.clips.push_back(id);
            }
            if (!entry.facings || sets.insert(id).second) {
                next.insert(next.end(), entry.sets.begin(), entry.sets.end());
            }
        }
    }
    all.clips.insert(all.clips.end(), sets.begin(), sets.end());
    for (const ClipId id : all.clips) {
        all.machines.insert(clips_[id.index].machines.begin(), clips_[id.index].machines.end());
    }
    return all;
}

ContentSet ContentRegistry::content_of(SheetId id) const {
    std::vector<ClipId> slots;
    for (const auto& [name, slot] : sheet(id).clips) {
        slots.push_back(slot);
    }
    return with_dependants(slots);
}

/// Returns the slot of that name, empty.
ClipId ContentRegistry::open_slot(SheetIndex sheet, const std::string& name) {
    ClipId& id = sheets_[sheet].clips[name];
    id = id ? id : clips_.add({.sheet = sheet, .name = name});
    empty_slot(id);
    return id;
}

ClipId ContentRegistry::put_clip(SheetIndex sheet, const Clip& clip) {
    const ClipId id = open_slot(sheet, clip.name());
    ClipEntry& entry = clips_[id.index];
    entry.clip = clip;
    entry.added_after = updates_;
    // The forward steps are added now, so that a frame in which the clip first plays does not allocate.
    for (const bool endless : {false, clip.endless()}) {
        steps_.first_step(ClipTimeline::of(clip), entry.runs, false, endless);
    }
    for (const Window& window : clip.desc().windows) {
        entry.windows.push_back(names_.add(window.name));
    }
    return id;
}

ClipId ContentRegistry::put_facings(SheetIndex sheet, const std::string& name, const Directions& set) {
    const ClipId id = open_slot(sheet, name);
    facings_by_size_.resize(std::max(facings_by_size_.size(), set.facings().size() + 1));
    facings_by_size_[set.facings().size()] = clips_[id.index].facings = set;
    for (const Directions::Facing& facing : set.facings()) {
        clips_[facing.clip.index].sets.insert(id);
    }
    return id;
}

/// Replaces the machine of that id, or adds one if the id is null.
MachineId ContentRegistry::put_machine(MachineId id, StateMachine machine) {
    if (id) {
        unlink_machine(id);
        machines_[id.index] = {std::move(machine)};
    } else {
        id = machines_.add({std::move(machine)});
    }
    MachineEntry& entry = machines_[id.index];
    MachineNames names{.parameters = entry.machine.parameters(), .triggers = entry.machine.triggers()};
    for (const State& state : entry.machine.desc().states) {
        names.states.push_back(state.name);
        names.speeds.push_back(state.speed);
        clips_[state.clip.index].machines.insert(id);
    }
    for (const std::string& name : entry.machine.parameters()) {
        entry.parameters.add(names_.add(name), name);
    }
    for (const std::string& name : entry.machine.triggers()) {
        entry.triggers.add(names_.add(name), name);
    }
    entry.names = std::make_shared<const MachineNames>(std::move(names));
    ++revision_;
    return id;
}

void ContentRegistry::empty_slot(ClipId id) {
    ClipEntry& entry = clips_[id.index];
    if (entry.clip) {
        dead_steps_ +=
            ClipTimeline::of(*entry.clip).steps.size() * (entry.runs.size() - std::ranges::count(entry.runs, 0U));
        if (entry.added_after < updates_) {
            retired_.push_back(*entry.clip);
        }
    }
    for (const Directions::Facing& facing :
         entry.facings ? entry.facings->facings() : std::span<const Directions::Facing>()) {
        clips_[facing.clip.index].sets.erase(id);
    }
    entry.clip.reset();
    entry.facings.reset();
    entry.runs = {};
    entry.windows.clear();
    entry.is_from_art = entry.kept_for_restores = false;
}

void ContentRegistry::unlink_machine(MachineId id) {
    for (const State& state : machines_[id.index].machine.desc().states) {
        clips_[state.clip.index].machines.erase(id);
    }
}

/// Works out which of those are missing, after some were filled or emptied.
void ContentRegistry::review(const ContentSet& slots) {
    const auto is_clip = [this](const Directions::Facing& facing) {
        return clips_[facing.clip.index].clip.has_value();
    };
    for (const ClipId id : slots.clips) {
        const ClipEntry& entry = clips_[id.index];
        clips_.set_suspended(id.index,
                             entry.facings ? !std::ranges::all_of(entry.facings->facings(), is_clip) : !entry.clip);
    }
    const auto is_missing = [this](const State& state) { return !clips_.contains(state.clip); };
    for (const MachineId id : slots.machines) {
        const MachineEntry& entry = machines_[id.index];
        machines_.set_suspended(id.index,
                                entry.is_empty || std::ranges::any_of(entry.machine.desc().states, is_missing));
    }
    ++revision_;
}

/// Removes slots for good. They include all that is built on them.
void ContentRegistry::erase(const ContentSet& slots) {
    for (const MachineId id : slots.machines) {
        unlink_machine(id);
        if (const MachineEntry& entry = machines_[id.index]; sheets_.contains(entry.sheet)) {
            sheets_[entry.sheet.index].machines.erase(entry.machine.desc().name);
        }
        machines_.remove(id.index);
    }
    std::ranges::for_each(slots.clips, [this](ClipId id) { empty_slot(id); });
    for (const ClipId id : slots.clips) {
        sheets_[clips_[id.index].sheet].clips.erase(clips_[id.index].name);
        clips_.remove(id.index);
    }
    ++revision_;
}

/// Erases those that have been missing the longest, so that art whose names keep changing does not fill the memory.
void ContentRegistry::forget_old_slots(std::size_t newly_missing) {
    constexpr std::size_t most_missing = 4096;
    while (clips_.suspended_count() > most_missing + newly_missing) {
        erase(with_dependants({clips_.longest_suspended()}));
    }
    while (machines_.suspended_count() > most_missing + newly_missing) {
        erase({.machines = {machines_.longest_suspended()}});
    }
}

void ContentRegistry::clear_steps() {
    steps_ = {};
    dead_steps_ = 0;
    for (const ClipId id : clips_.ids()) {
        clips_[id.index].runs = {};
    }
}

void ContentRegistry::forget_events() noexcept {
    retired_.clear();
    ++updates_;
}

} // namespace flipsheet
