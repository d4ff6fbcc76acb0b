#pragma once

#include <flipsheet/anim/playhead.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <vector>

namespace flipsheet {

/// The number of cycles of an endless clip.
inline constexpr std::int64_t forever = std::numeric_limits<std::int64_t>::max();

/// A clip laid out in time. Every direction and repeat count becomes the same three parts: a lead that plays once,
/// a cycle that repeats, and a tail that plays once. Times are ticks, and count the cycle once.
struct ClipTimeline {
    enum class Part : std::uint8_t { lead, cycle, tail };

    /// One showing of a frame. None is of zero duration.
    struct Step {
        std::int64_t end;
        int frame;
        int index;
    };

    /// One showing of a frame that has a marker.
    struct Mark {
        std::int64_t start;
        std::int64_t end;
        int marker;
        Part part;

        friend bool operator<(const Mark& a, const Mark& b) noexcept {
            return a.start != b.start ? a.start < b.start : a.end < b.end;
        }
    };

    /// A position, as a step and the cycles before it.
    struct Place {
        std::size_t step;
        std::int64_t cycles;
    };

    ClipDesc desc;
    std::vector<Step> steps;
    std::multiset<Mark> marks;  ///< Those of one showing are in the order of their markers.
    std::size_t cycle_step = 0; ///< The first of the cycle.
    std::size_t tail_step = 0;  ///< The first after it.
    std::int64_t lead = 0;
    std::int64_t cycle = 0;
    std::int64_t tail = 0;
    std::int64_t cycles = 0; ///< How often the cycle plays, or `forever`.
    bool tail_loops = false; ///< The tail begins the cycle again: an odd number of ping-pong passes.

    /// The step at each multiple of 2^`bin_shift` ticks, which is no longer than any step. Empty if that takes too
    /// many.
    std::vector<std::uint32_t> step_of_bin;
    unsigned bin_shift = 0;
    /// Every showing of every frame, by index, which stands in `marker`. Empty until a marker is added.
    std::vector<Mark> showings;

    static const ClipTimeline& of(const Clip& clip) noexcept { return *clip.timeline_; }

    [[nodiscard]] std::int64_t cycles_for(const Playhead& playhead) const noexcept {
        return playhead.released ? 1 : cycles;
    }

    /// Where playback finishes or, with `forever`, goes back to the start of the cycle.
    [[nodiscard]] std::int64_t length(std::int64_t count) const noexcept {
        return count == forever ? lead + cycle : lead + count * cycle + tail;
    }

    [[nodiscard]] std::int64_t start_of(std::size_t step) const noexcept { return step == 0 ? 0 : steps[step - 1].end; }

    /// Whether the frame at `index` is in any window of that name.
    [[nodiscard]] bool in_window(int index, std::string_view name) const noexcept {
        return std::ranges::any_of(desc.windows, [&](const Window& each) {
            return each.range.first <= index && index <= each.range.last && each.name == name;
        });
    }
    /// Calls `visit(place, name)` once for each name of a window, with the place of the first that has it.
    template <class Visit> void for_each_window(Visit visit) const {
        for (auto each = desc.windows.begin(); each != desc.windows.end(); ++each) {
            if (std::ranges::find(desc.windows, each->name, &Window::name) == each) {
                visit(static_cast<int>(each - desc.windows.begin()), std::string_view(each->name));
            }
        }
    }

    /// Brings any position into the clip.
    [[nodiscard]] std::int64_t fold(std::int64_t position, std::int64_t count) const noexcept {
        if (position < length(count)) {
            return std::max<std::int64_t>(position, 0);
        }
        return count == forever ? lead + (position - lead) % cycle : length(count);
    }

    /// For a time that counts the cycle once. The very end belongs to the last step.
    [[nodiscard]] std::size_t step_at(std::int64_t time) const noexcept {
        if (!step_of_bin.empty()) {
            const std::size_t step = step_of_bin[static_cast<std::size_t>(time >> bin_shift)];
            return std::min(step + (steps[step].end <= time ? 1 : 0), steps.size() - 1);
        }
        std::size_t first = 0;
        for (std::size_t size = steps.size(); size > 1; size -= size / 2) { // No branch to mispredict.
            first += steps[first + size / 2 - 1].end <= time ? size / 2 : 0;
        }
        return first;
    }

    /// Finds a folded position.
    [[nodiscard]] Place locate(std::int64_t position, std::int64_t count) const noexcept {
        const std::int64_t before = position < lead + cycle ? 0 : std::min((position - lead) / cycle, count - 1);
        return {step_at(position - before * cycle), before};
    }

    [[nodiscard]] Place locate(const Playhead& playhead) const noexcept {
        return locate(fold(playhead.position.count(), cycles_for(playhead)), cycles_for(playhead));
    }
};

/// The time until a playhead next enters a window; `max_time` if it does not within `step`.
Time time_to_opening(const Clip& clip, Playhead playhead, Time step, std::string_view window) noexcept;

} // namespace flipsheet
