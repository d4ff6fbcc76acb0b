#include "scene/playback/update_job.hpp"

#include <numeric>

namespace flipsheet {
namespace {

/// Beyond this many steps in one update, arithmetic is quicker than following links.
constexpr int most_links = 16;

} // namespace

UpdateJob::UpdateJob(const AnimationSystem& animation, std::span<const GroupTime> groups, JobOutput& output) noexcept
    : store_(animation.store()), content_(animation.content), groups_(groups), output_(output),
      too_long_(std::ranges::max(groups, {}, &GroupTime::passed).passed.count() > StepTable::max_duration) {}

void UpdateJob::run(ChunkIndex index) {
    const Chunk& chunk = store_.chunk(index);
    std::int32_t* const countdowns = chunk.values(column::countdown);
    const std::int32_t* ticks = too_long_ ? nullptr : clip_ticks(chunk);
    if (ticks == nullptr) {
        for (std::size_t row = 0; row < chunk.count; ++row) {
            if (countdowns[row] != countdown::stopped) {
                output_.unfinished.push_back(Location::of(index, row));
            }
        }
        return;
    }
    RowMask due;
    kernels_.count_down(ticks, chunk.count, countdowns, due.bytes());
    RowNumbers rows; // NOLINT: `list` writes it.
    const std::size_t count = due.list(rows.data());
    if (count == 0) {
        return;
    }
    output_.changed.push_back(index);
    if (chunk.may_have(flag::leads_frames)) {
        (due & rows_with(chunk, flag::leads_frames)).for_each([&](std::size_t row) {
            output_.leading.push_back(Location::of(index, row));
        });
    }
    const auto others = std::span(rows).first(follow_quiet_links(chunk, std::span(rows).first(count)));
    for (const std::uint16_t row : others) {
        prefetch(&chunk.values(column::animation)[row]);
        prefetch(&chunk.values(column::id)[row]);
    }
    for (const std::uint16_t row : others) {
        if (!follow_links(Location::of(index, row), ticks[row])) {
            countdowns[row] += ticks[row];
            if (std::uint32_t* fractions = chunk.values(column::fraction)) {
                fractions[row] = fraction_before(chunk, row);
            }
            output_.unfinished.push_back(Location::of(index, row));
        }
    }
}

/// How much of its clip's time passes for each row. Null, with nothing changed, if that does not fit a countdown.
const std::int32_t* UpdateJob::clip_ticks(const Chunk& chunk) noexcept {
    const std::size_t rows = (std::size_t{chunk.count} + 15) / 16 * 16;
    const auto ticks_of = [this](std::size_t group) {
        return static_cast<std::int32_t>(groups_[group].passed.count());
    };
    if (const std::uint8_t* groups = chunk.values(column::time_group)) {
        std::transform(groups, groups + rows, ticks_.begin(), ticks_of);
        uniform_rows_ = 0;
    } else if (uniform_rows_ < rows) {
        std::fill_n(ticks_.begin(), rows, ticks_of(0));
        uniform_rows_ = rows;
    }
    if (chunk.values(column::time_rate) != nullptr && !apply_time_scales(chunk, rows)) {
        return nullptr;
    }
    // A countdown that runs at another speed than 1 has both of these.
    if (chunk.values(column::fraction) != nullptr) {
        kernels_.scale(chunk.values(column::rate), chunk.count, chunk.values(column::fraction), ticks_.data());
        uniform_rows_ = 0;
    }
    return ticks_.data();
}

/// Turns the ticks of each row's group into those of its own time. Returns whether they all fit.
bool UpdateJob::apply_time_scales(const Chunk& chunk, std::size_t rows) noexcept {
    alignas(64) std::array<std::uint32_t, chunk_rows> fractions; // NOLINT: a copy, since the column changes later.
    std::copy_n(chunk.values(column::time_fraction), rows, fractions.begin());
    kernels_.scale(chunk.values(column::time_rate), chunk.count, fractions.data(), ticks_.data());
    uniform_rows_ = 0;
    return std::accumulate(ticks_.begin(), ticks_.begin() + chunk.count, 0, std::bit_or()) <= StepTable::max_duration;
}

/// Undoes what `clip_ticks` did to a row's fraction.
std::uint32_t UpdateJob::fraction_before(const Chunk& chunk, std::size_t row) const noexcept {
    SpriteTime time(groups_, chunk, row);
    time.hold = {};
    const auto passed = static_cast<std::uint64_t>(time.own(time.group.passed).count());
    return chunk.get(column::fraction, row) - static_cast<std::uint32_t>(passed * chunk.get(column::rate, row));
}

/// Moves on the rows that pass no event. Leaves the others in `due`, as they were, and returns how many.
std::size_t UpdateJob::follow_quiet_links(const Chunk& chunk, std::span<std::uint16_t> due) const noexcept {
    const StepTable::Link* const links = content_.steps().links();
    std::int32_t* const countdowns = chunk.values(column::countdown);
    std::uint32_t* const cursors = chunk.values(column::cursor);
    std::uint32_t* const frames = chunk.values(column::frame);
    const std::uint32_t reported = chunk.values(column::report_loops) != nullptr ? ~0U : ~StepTable::Link::loops;
    std::size_t others = 0;
    for (const std::uint16_t row : due) {
        StepTable::Link link = links[cursors[row]];
        std::int32_t left = countdowns[row] + link.duration;
        // A slow frame may pass several steps. A countdown that is further behind may have lost ticks to the limit.
        if (left <= 0 && countdowns[row] >= -StepTable::max_duration) [[unlikely]] {
            for (int taken = 1; left <= 0 && taken < most_links && link.duration != 0 && (link.events & reported) == 0;
                 ++taken) {
                link = links[link.next];
                left += link.duration;
            }
        }
        if (left > 0 && (link.events & reported) == 0) [[likely]] {
            countdowns[row] = left;
            cursors[row] = link.next;
            frames[row] = link.frame;
        } else {
            due[others++] = row;
        }
    }
    return others;
}

/// Takes a row through several steps, or through events. Returns false, having changed nothing, if links cannot.
bool UpdateJob::follow_links(Location at, std::int32_t ticks) {
    const Chunk& chunk = store_.chunk(at.chunk());
    const std::size_t row = at.row();
    const std::uint32_t reported = chunk.get(column::report_loops, row) ? ~0U : ~StepTable::Link::loops;
    const std::size_t first_event = output_.events.size();
    std::int32_t left = chunk.values(column::countdown)[row];
    std::uint32_t cursor = chunk.values(column::cursor)[row];
    std::int64_t last_time = -1;
    for (int taken = 0; taken < most_links && ticks < std::numeric_limits<std::int32_t>::max(); ++taken) {
        const StepTable::Link& link = content_.steps().links()[cursor];
        if (link.duration == 0) {
            break;
        }
        if ((link.events & reported) != 0) {
            const std::int64_t time =
                fixed::time_for(left + ticks, chunk.get(column::rate, row), fraction_before(chunk, row));
            // An attached sprite's events end when its parent despawns, and events of one tick have an order.
            if ((chunk.flags(row) & flag::attached) != 0 || std::exchange(last_time, time) == time) {
                break;
            }
            report(at, link, first_event, SpriteTime(groups_, chunk, row).outer(Time{time}));
        }
        cursor = link.next;
        if (left += link.duration; left > 0) {
            chunk.values(column::countdown)[row] = left;
            chunk.values(column::cursor)[row] = cursor;
            chunk.values(column::frame)[row] = link.frame;
            return true;
        }
    }
    output_.events.resize(first_event);
    return false;
}

/// The sprite's events of this update begin at `first_event`. One that comes again is counted there.
void UpdateJob::report(Location at, const StepTable::Link& link, std::size_t first_event, Time time) {
    const auto add = [&](EventKind kind, std::string_view marker) {
        for (Event& event : std::span(output_.events).subspan(first_event)) {
            if (event.marker.data() == marker.data()) {
                ++event.count;
                event.last = time;
                return;
            }
        }
        output_.events.push_back({store_.id(at), store_.get(own_column<property::User>, at),
                                  content_.clips().id(store_.cell(column::animation, at).clip), kind, marker, 1, time,
                                  time});
    };
    if ((link.events & StepTable::Link::loops) != 0 && store_.get(column::report_loops, at)) {
        add(EventKind::looped, {});
    }
    for (const std::string_view* marker = content_.steps().markers(link); marker->data() != nullptr; ++marker) {
        add(EventKind::marker, *marker);
    }
}

} // namespace flipsheet
