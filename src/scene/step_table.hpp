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
        std::uint32_t news = 0; ///< What entering it reports, or 0.
    };

    struct News {
        EventKind kind{};
        std::string_view marker{};
    };

    /// Where a clip's steps begin.
    struct Runs {
        std::uint32_t quiet = 0;
        std::uint32_t with_loops = 0; ///< Here going round an endless cycle is news.
        std::uint32_t ending = 0;     ///< Here the general code decides what follows a cycle.
    };

    /// The clip must stay alive while its steps are used.
    Runs add(const Clip& clip);

    [[nodiscard]] const Step* steps() const noexcept { return steps_.data(); }
    [[nodiscard]] std::size_t size() const noexcept { return steps_.size(); }
    [[nodiscard]] const News& news(const Step& step) const noexcept { return news_[step.news]; }
    /// How many steps `add` takes for a clip.
    static std::size_t size_of(const Clip& clip) noexcept;

private:
    std::uint32_t add_run(const ClipTimeline& timeline);

    std::vector<Step> steps_{Step{}};
    std::vector<News> news_{News{}};
};

} // namespace flipsheet
