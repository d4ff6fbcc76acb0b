#pragma once

#include "anim/timeline.hpp"

#include <string_view>

namespace flipsheet {

/// The steps of all clips in one array, each linked to the next. A sprite at normal speed goes from frame to frame
/// by following a link; whatever is not so simple links to step 0, which sends it to the general code.
class StepTable {
public:
    struct Step {
        std::uint32_t duration = 0; ///< 0 sends a sprite that enters it to the general code.
        std::uint32_t frame = 0;
        std::uint32_t next = 0;
        std::uint32_t marker = 0; ///< The one that entering it reports, or 0.
    };

    /// Where a clip's steps begin.
    struct Runs {
        std::uint32_t looping = 0; ///< Here an endless cycle links back to its start.
        std::uint32_t guarded = 0; ///< Here the general code decides what follows a cycle.
    };

    /// The clip must stay alive while its steps are used.
    Runs add(const Clip& clip);

    [[nodiscard]] const Step* steps() const noexcept { return steps_.data(); }
    [[nodiscard]] std::size_t size() const noexcept { return steps_.size(); }
    [[nodiscard]] std::string_view marker(const Step& step) const noexcept { return markers_[step.marker]; }

private:
    std::uint32_t add_run(const Timeline& timeline, bool loops);

    std::vector<Step> steps_{Step{}};
    std::vector<std::string_view> markers_{std::string_view{}};
};

} // namespace flipsheet
