#pragma once

#include "scene/playback/animation_system.hpp"
#include "scene/playback/countdown.hpp"
#include "scene/playback/sprite_time.hpp"

#include <flipsheet/scene/event.hpp>

namespace flipsheet {

/// What one job hands back. Its memory is kept from update to update.
struct JobOutput {
    std::vector<Event> events;
    std::vector<ChunkIndex> changed;  ///< The chunks in which a frame may have changed.
    std::vector<Location> leading;    ///< The rows that have left a step, and have `flag::leads_frames`.
    std::vector<Location> unfinished; ///< The rows that links cannot take through the update. They are as they were.
};

/// Runs the countdowns of chunks, and follows links. It writes only to those chunks, so jobs can run side by side.
class UpdateJob {
public:
    UpdateJob(const AnimationSystem& animation, std::span<const GroupTime> groups, JobOutput& output) noexcept;

    void run(ChunkIndex index);

private:
    const std::int32_t* clip_ticks(const Chunk& chunk) noexcept;
    bool apply_time_scales(const Chunk& chunk, std::size_t rows) noexcept;
    std::size_t follow_quiet_links(const Chunk& chunk, std::span<std::uint16_t> due) const noexcept;
    bool follow_links(Location at, std::int32_t ticks);
    void report(Location at, const StepTable::Link& link, std::size_t first_event, Time time);
    [[nodiscard]] std::uint32_t fraction_before(const Chunk& chunk, std::size_t row) const noexcept;

    const SpriteStore& store_;
    const ContentRegistry& content_;
    const CountdownKernels& kernels_ = countdown_kernels();
    std::span<const GroupTime> groups_;
    JobOutput& output_;
    bool too_long_; ///< Some group's time does not fit a countdown.
    /// For each row of the chunk at hand. Until a chunk needs others, the first `uniform_rows_` are those of group 0.
    alignas(64) std::array<std::int32_t, chunk_rows> ticks_;
    std::size_t uniform_rows_ = 0;
};

} // namespace flipsheet
