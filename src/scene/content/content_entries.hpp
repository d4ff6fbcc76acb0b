#pragma once

#include "scene/content/frame_keys.hpp"
#include "scene/content/input_names.hpp"
#include "scene/playback/playback_columns.hpp"
#include "scene/playback/step_table.hpp"

// What a scene keeps of each sheet, clip and machine.
//
// A clip, a set of facings or a machine of a sheet is a *slot*, which has a name and an id. New art that lacks the name
// empties the slot, and art that has it fills the same slot again. An empty slot is *missing*, and so is all that is
// built on it.
namespace flipsheet {

struct SheetEntry {
    Sheet sheet;
    FrameKeys keys{sheet};
    std::map<std::string, ClipId, std::less<>> clips{}; ///< The slots of clips and of sets of facings.
    std::map<std::string, MachineId, std::less<>> machines{};
};

/// A clip as it was added through the scene, so that it can be made again for any version of the art.
struct ClipRecipe {
    Clip clip;
    std::vector<FrameKey> frames;
};

/// A slot that holds a clip, a set of facings or nothing.
struct ClipEntry {
    std::optional<Clip> clip{};
    mutable StepTable::Runs runs{};
    SheetIndex sheet = 0;
    std::optional<Directions> facings{};
    std::string name{};
    std::optional<ClipRecipe> recipe{};
    bool is_from_art = false;       ///< What it holds came with the sheet, and not from a call on the scene.
    bool kept_for_restores = false; ///< It is empty until a snapshot asks for it.
    std::uint64_t added_after = 0;  ///< How many updates.
    std::vector<NameId> windows{};  ///< The name of each of the clip's windows.
    // What is built on it.
    std::set<ClipId> sets{};
    std::set<MachineId> machines{};
};

/// What the numbers in a `MachineState` stand for, in one version of a machine.
struct MachineNames {
    std::vector<std::string> states{};
    std::vector<std::string> parameters{};
    std::vector<std::string> triggers{};
    std::vector<Speed> speeds{}; ///< Of the states, if they are known.
};

struct MachineEntry {
    StateMachine machine;
    std::shared_ptr<const MachineNames> names{}; ///< Each version has its own.
    InputNames<MachineState::max_parameters> parameters{};
    InputNames<MachineState::max_triggers> triggers{};
    SheetId sheet{};       ///< Null unless it came with one.
    bool is_empty = false; ///< The sheet's art no longer has it.

    [[nodiscard]] ClipId clip_of(const MachineState& state) const noexcept {
        return machine.desc().states[static_cast<std::size_t>(state.state)].clip;
    }
};

/// What a clip's id comes to for one sprite.
struct ResolvedClip {
    std::uint32_t index;
    const ClipEntry& entry;
    std::optional<bool> mirrored; ///< Only a set of facings says.

    [[nodiscard]] const Clip& clip() const noexcept { return *entry.clip; }
};

} // namespace flipsheet
