#pragma once

#include "anim/timeline.hpp"

#include <array>
#include <string_view>

namespace flipsheet {

/// The steps of all clips in one array. A *step* is one showing of a frame. A playing sprite has a cursor to its step,
/// and a countdown of the clip time left in it; when that runs out, it follows the step's link to the next.
/// Where more happens, as at the end of a clip, there is no link, and `anim::advance` takes over.
class StepTable {
public:
    /// What follows a step.
    struct Link {
        static constexpr std::uint32_t loops = 1;

        std::int32_t duration = 0; ///< Of the next step; 0 if there is no link.
        std::uint32_t frame = 0;
        std::uint32_t next = 0;
        std::uint32_t events = 0; ///< `loops`, and in the higher bits the place of its markers, or 0.
    };
    /// A longer step has no link to it, so that a countdown stays far from overflow.
    static constexpr std::int32_t max_duration = (1 << 30) - 1;

    /// Where a clip's steps begin, for each way of playing it: backwards or not, and looping for ever or not.
    /// Each run is added when it is first needed, and is 0 until then.
    using Runs = std::array<std::uint32_t, 4>;

    /// The clip stays alive while its steps are used.
    std::uint32_t first_step(const ClipTimeline& timeline, Runs& runs, bool backward, bool endless) {
        std::uint32_t& first = runs[(backward ? 2 : 0) + (endless ? 1 : 0)];
        return first != 0 ? first : first = add_run(timeline, backward, endless);
    }

    /// Going backwards, a clip ends on reaching time 0, and not on passing it. So a countdown must stop short in that
    /// step.
    static bool ends_backwards(const ClipTimeline& timeline, std::size_t step, bool backward, bool endless) noexcept {
        return backward && step == 0 && !(endless && timeline.lead == 0);
    }

    [[nodiscard]] const Link* links() const noexcept { return links_.data(); }
    /// The clip time at which playback leaves a step, within the first cycle. It is 0 for step 0, which has no link.
    [[nodiscard]] std::int64_t edge(std::uint32_t step) const noexcept { return edges_[step]; }
    /// The names of the markers that a link passes, up to one whose `data` is null.
    [[nodiscard]] const std::string_view* markers(const Link& link) const noexcept {
        return &markers_[link.events / 2];
    }
    [[nodiscard]] std::size_t size() const noexcept { return links_.size(); }

private:
    std::uint32_t add_run(const ClipTimeline& timeline, bool backward, bool endless);
    std::uint32_t add_markers(const ClipTimeline& timeline, std::size_t step);

    std::vector<Link> links_{Link{}};
    std::vector<std::int64_t> edges_{0};
    std::vector<std::string_view> markers_{std::string_view()};
};

} // namespace flipsheet
