#pragma once

#include "import/fixtures.hpp"
#include "support/scratch.hpp"

namespace flipsheet::test {

/// The pinned sheet file, as `hero.sheet.json`, and its art: three by two cells with a margin and a spacing of 1.
/// It stands for every file that users have saved, so it must load as it does today, and never be edited.
inline Archive pinned_sheet_files() {
    return {{"hero.sheet.json", content_of(PINNED_SHEET_FILE)},
            {"hero.png", png(drawing("........../.AA.CC.EE./.AA.CC.EE./........../.BB.DD.FF./.BB.DD.FF./.........."))},
            {"teams.png", png(drawing("AB/CD"))}};
}

} // namespace flipsheet::test
