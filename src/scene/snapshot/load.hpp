#pragma once

#include "scene/snapshot/catalogue.hpp"
#include "scene/snapshot/envelope.hpp"
#include "scene/stage.hpp"

namespace flipsheet {

/// Working memory, kept so that a rollback allocates little.
struct LoadScratch {
    std::vector<std::uint8_t> states;
    std::vector<Slot> members;
    std::vector<Slot> to_show;
};

/// Fills `stage` as the successor of `current`, checking every value. If it throws, `stage` is fit only for this.
void load_stage(const Envelope& snapshot, const Translation& translation, const Library& library, const Stage& current,
                Stage& stage, LoadScratch& scratch);

} // namespace flipsheet
