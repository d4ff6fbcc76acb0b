#pragma once

#include "scene/snapshot/container.hpp"
#include "scene/snapshot/manifest.hpp"
#include "scene/stage.hpp"

namespace flipsheet {

/// How far a slot has come in being loaded.
enum class SlotState : std::uint8_t {
    vacant,
    dropped, ///< Its sheet could not be matched, so its records are skipped.
    kept,
    enrolled, ///< Kept, and its place in the order has been read.
};

/// Working memory, kept so that a rollback allocates little.
struct LoadScratch {
    std::vector<SlotState> states;
    std::vector<Slot> members;
    std::vector<Slot> to_show;
};

/// Fills `stage` as the successor of `current`, checking every value. If it throws, `stage` is fit only for this.
void load_stage(const Container& snapshot, const IdRemap& remap, const ContentRegistry& library, const Stage& current,
                Stage& stage, LoadScratch& scratch);

} // namespace flipsheet
