#include "anim/fixed.hpp"
#include "anim/timeline.hpp"

#include <numeric>

namespace flipsheet {
namespace {

/// The fraction of a playhead that stands just before the next tick, as one does that enters a frame backwards.
constexpr std::uint32_t almost_one = ~std::uint32_t{0};

bool heads_back(const Playhead& playhead) { return playhead.speed.raw() < 0; }

void jump(const ClipTimeline& timeline, Playhead& playhead, std::int64_t position, std::uint32_t fraction) {
    const std::int64_t cycles = timeline.cycles_for(playhead);
    const std::int64_t end = heads_back(playhead) ? 0 : timeline.length(cycles);
    playhead.position = Time{timeline.fold(position, cycles)};
    playhead.fraction = fraction;
    playhead.finished = cycles != forever && playhead.position.count() == end && fraction == 0;
    playhead.fresh = true;
}

/// Jumps to where playback enters a step.
void enter(const ClipTimeline& timeline, Playhead& playhead, ClipTimeline::Place place) {
    const std::int64_t before = place.cycles * timeline.cycle;
    if (heads_back(playhead)) {
        jump(timeline, playhead, before + timeline.steps[place.step].end - 1, almost_one);
    } else {
        jump(timeline, playhead, before + timeline.start_of(place.step), 0);
    }
}

std::int64_t wrap(std::int64_t value, std::int64_t period) { return (value % period + period) % period; }

/// `value` × `to` / `from`, rounded down, for a value from 0 to `from`.
std::int64_t stretch(std::int64_t value, std::int64_t from, std::int64_t to) {
    const std::int64_t common = std::gcd(from, to);
    if (to == 0 || value <= forever / (to / common)) {
        return value * (to / common) / (from / common);
    }
    const double share = static_cast<double>(value) / static_cast<double>(from);
    return std::min(static_cast<std::int64_t>(share * static_cast<double>(to)), to - 1);
}

} // namespace

Playhead start(const Clip& clip, Speed speed, AnyTime offset) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::int64_t passed = std::max<std::int64_t>(offset.count(), 0);
    const std::int64_t length = timeline.length(timeline.cycles);
    Playhead playhead{.speed = speed};
    if (!heads_back(playhead)) {
        jump(timeline, playhead, passed, 0);
    } else if (clip.endless()) {
        jump(timeline, playhead, length - 1 - passed % timeline.cycle, almost_one);
    } else {
        jump(timeline, playhead, length - 1 - passed, passed < length ? almost_one : 0);
    }
    return playhead;
}

int frame_at(const Clip& clip, AnyTime time) noexcept { return frame_at(clip, Playhead{.position = time}); }

int frame_at(const Clip& clip, const Playhead& playhead) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    return timeline.steps[timeline.locate(playhead).step].frame;
}

int index_at(const Clip& clip, const Playhead& playhead) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    return timeline.steps[timeline.locate(playhead).step].index;
}

FramePlace place_at(const Clip& clip, const Playhead& playhead) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::int64_t count = timeline.cycles_for(playhead);
    const std::int64_t position = timeline.fold(playhead.position.count(), count);
    const auto [step, cycles] = timeline.locate(position, count);
    const ClipTimeline::Step& own = timeline.steps[step];
    const std::int64_t start = timeline.start_of(step);
    const double share =
        static_cast<double>(position - cycles * timeline.cycle - start) / static_cast<double>(own.end - start);
    if (const Direction direction = timeline.desc.direction; direction <= Direction::reverse) {
        return {own.frame, direction == Direction::forward ? share : 1 - share};
    }
    // Ping-pong goes from each frame's moment to that of the next that it shows, and rests on the last.
    const std::size_t next = step + 1 == timeline.tail_step && cycles + 1 < count ? timeline.cycle_step : step + 1;
    if (next == timeline.steps.size()) {
        return {own.frame, 0};
    }
    const ClipTimeline::Step& coming = timeline.steps[next];
    return coming.index < own.index ? FramePlace{coming.frame, 1 - share} : FramePlace{own.frame, share};
}

double progress(const Clip& clip, const Playhead& playhead) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::int64_t cycles = timeline.cycles_for(playhead);
    return static_cast<double>(timeline.fold(playhead.position.count(), cycles)) /
           static_cast<double>(timeline.length(cycles));
}

bool in_window(const Clip& clip, const Playhead& playhead, std::string_view window) noexcept {
    return ClipTimeline::of(clip).in_window(index_at(clip, playhead), window);
}

void seek(const Clip& clip, Playhead& playhead, AnyTime time) noexcept {
    if (time > -max_time) {
        jump(ClipTimeline::of(clip), playhead, time.count(), 0);
    }
}

void seek_index(const Clip& clip, Playhead& playhead, int index) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const auto found = std::ranges::find(timeline.steps, index, &ClipTimeline::Step::index);
    if (found == timeline.steps.end()) {
        return;
    }
    const auto step = static_cast<std::size_t>(found - timeline.steps.begin());
    const bool in_tail = step >= timeline.tail_step;
    playhead.released = playhead.released || (in_tail && clip.endless());
    enter(timeline, playhead, {step, in_tail ? timeline.cycles_for(playhead) - 1 : 0});
}

void step_frames(const Clip& clip, Playhead& playhead, int count) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::int64_t cycles = timeline.cycles_for(playhead);
    const auto lead = static_cast<std::int64_t>(timeline.cycle_step);
    const auto cycle = static_cast<std::int64_t>(timeline.tail_step) - lead;

    // Steps are numbered here as they are played, through every cycle.
    const ClipTimeline::Place place = timeline.locate(playhead);
    const std::int64_t from = static_cast<std::int64_t>(place.step) + place.cycles * cycle;
    std::int64_t to = from + count;
    if (cycles != forever) {
        to = std::clamp<std::int64_t>(to, 0, std::ssize(timeline.steps) - 1 + (cycles - 1) * cycle);
    } else {
        to = std::max(from, to) >= lead ? lead + wrap(to - lead, cycle) : std::max<std::int64_t>(to, 0);
    }
    const std::int64_t before = std::clamp<std::int64_t>((to - lead) / cycle, 0, cycles - 1);
    if (to != from) {
        enter(timeline, playhead, {static_cast<std::size_t>(to - before * cycle), before});
    }
}

void release(const Clip& clip, Playhead& playhead) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    const std::int64_t position = timeline.fold(playhead.position.count(), timeline.cycles_for(playhead));
    playhead.position = Time{position - timeline.locate(playhead).cycles * timeline.cycle};
    playhead.released = true;
}

Playhead rephase(const Clip& from, const Clip& to, Playhead playhead) noexcept {
    const ClipTimeline& source = ClipTimeline::of(from);
    const ClipTimeline& target = ClipTimeline::of(to);
    const std::int64_t cycles = target.cycles_for(playhead);
    const std::int64_t before = source.locate(playhead).cycles;
    const std::int64_t time =
        source.fold(playhead.position.count(), source.cycles_for(playhead)) - before * source.cycle;
    const auto through = [&](std::int64_t offset, std::int64_t length, std::int64_t new_length) {
        const std::int64_t almost = playhead.fraction == almost_one ? 1 : 0;
        return std::max<std::int64_t>(stretch(offset + almost, length, new_length) - almost, 0);
    };

    std::int64_t position = 0;
    if (time < source.lead) {
        position = through(time, source.lead, target.lead);
    } else if (time < source.lead + source.cycle) {
        position = target.lead + through(time - source.lead, source.cycle, target.cycle) +
                   (cycles == forever ? 0 : std::min(before, cycles - 1) * target.cycle);
    } else if (cycles == forever) {
        position = target.lead;
    } else {
        const std::int64_t offset = time - source.lead - source.cycle;
        position = target.length(cycles) - target.tail +
                   (offset < source.tail ? through(offset, source.tail, target.tail) : target.tail);
    }
    playhead.finished = playhead.finished && (cycles != forever || time == 0);
    playhead.position = Time{target.fold(position, cycles)};
    return playhead;
}

Speed speed_for_fps(const Clip& clip, double fps) noexcept {
    const ClipTimeline& timeline = ClipTimeline::of(clip);
    return fps * static_cast<double>(timeline.steps.back().end) /
           (static_cast<double>(timeline.steps.size()) * Time::period::den);
}

Speed speed_for_length(const Clip& clip, AnyTime time) noexcept {
    if (time <= Time::zero()) {
        return Speed::from_raw(Speed::limit + 1);
    }
    const auto [whole, remainder] =
        fixed::divide(static_cast<std::uint64_t>(clip.length().count()), static_cast<std::uint64_t>(time.count()));
    return Speed::from_raw(
        static_cast<std::int64_t>(std::min<std::uint64_t>(whole + (remainder > 0 ? 1 : 0), Speed::limit)));
}

Time random_phase(const Clip& clip, std::uint64_t seed) noexcept {
    // SplitMix64's mixing function.
    std::uint64_t bits = seed + 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return Time{static_cast<std::int64_t>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(clip.length().count()))};
}

} // namespace flipsheet
