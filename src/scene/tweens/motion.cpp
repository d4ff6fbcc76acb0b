#include "scene/tweens/motion.hpp"
#include "anim/curves.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

TrackMotion holding(const Lanes& value, std::int64_t lasts) noexcept {
    return {0, Pass::of(longest_tween), {}, {.from = value}, lasts};
}

/// `place` is the time from the segment's start. With `reversed` it is falling.
TrackMotion moving(const TweenList& list, const Segment& segment, const Lanes& from, TweenTag tag, std::int64_t place,
                   bool reversed) noexcept {
    const std::int64_t pass = segment.timing.pass;
    const std::int64_t before = (reversed ? place - 1 : place) / pass;
    const std::int64_t start = reversed ? place - (before + 1) * pass : before * pass - place;
    const bool backward = reversed != (segment.timing.yoyo && before % 2 == 1);
    const bool is_named = segment.easing.kind == Easing::Kind::named && segment.shakes == 0;
    const Gait gait{static_cast<std::uint16_t>(&segment - list.segments.data()),
                    is_named ? segment.easing.name : segment_curve, segment.timing.yoyo};
    Motion<4> motion{from};
    Lanes to = segment.to;
    // A flash that cannot be seen has no colour of its own. Otherwise one would fade in and out through black.
    if (tag == property::Flash::tween_tag && (motion.from[3] == 0) != (to[3] == 0)) {
        const bool fades_in = motion.from[3] == 0;
        std::copy_n((fades_in ? to : motion.from).begin(), 3, (fades_in ? motion.from : to).begin());
    }
    std::ranges::transform(to, motion.from, motion.change.begin(), std::minus());
    return {static_cast<double>(backward ? start + pass : start), Pass::of(backward ? -pass : pass), gait, motion,
            reversed ? place : std::max<std::int64_t>(segment.end() - segment.start - place, 1)};
}

} // namespace

void move_on(double& zero, Pass& pass, double time, bool yoyo) noexcept {
    const double length = std::abs(pass.ticks());
    // This is `std::min(ticks, 0.0)` without its branch, which the processor cannot foresee.
    const auto zero_to_start = [&] { return (pass.ticks() - length) / 2; };
    const double start = zero + zero_to_start();
    if (time - start < length) {
        return;
    }
    const std::int64_t passes = // Dividing is slow.
        time - start < 2 * length ? 1 : static_cast<std::int64_t>(time - start) / static_cast<std::int64_t>(length);
    pass = yoyo && passes % 2 == 1 ? Pass{-pass.rounded, -pass.rest} : pass;
    zero = start + static_cast<double>(passes) * length - zero_to_start();
}

TrackMotion motion_of(const TweenList& list, const Track& track) noexcept {
    const std::span<const Segment> segments = list.segments_of(track);
    const Repetition& timing = track.timing;
    if (const Segment& first = segments.front();
        track.start && track.elapsed >= first.start && track.elapsed - first.start < first.timing.pass) {
        const std::int64_t place = track.elapsed - first.start;
        TrackMotion whole = moving(list, first, *track.start, track.property, place, false);
        whole.lasts = first.timing.pass - place;
        return whole;
    }
    const std::int64_t into = timing.is_single() ? track.elapsed : track.elapsed % timing.pass;
    const std::int64_t left = std::max<std::int64_t>(timing.pass - into, 1);
    if (timing.yoyo && track.elapsed / timing.pass % 2 == 1) {
        const auto after =
            std::ranges::partition_point(segments, [left](const Segment& each) { return each.start < left; });
        if (after == segments.begin()) {
            return holding(after->from, left);
        }
        const Segment& segment = after[-1];
        return left > segment.end() ? holding(segment.last_value(), left - segment.end())
                                    : moving(list, segment, segment.from, track.property, left - segment.start, true);
    }
    const auto next =
        std::ranges::partition_point(segments, [into](const Segment& each) { return each.end() <= into; });
    if (next == segments.end()) {
        return holding(segments.back().last_value(), left);
    }
    return into < next->start ? holding(next->from, next->start - into)
                              : moving(list, *next, next->from, track.property, into - next->start, false);
}

float eased_share(const Segment& segment, float share) noexcept {
    float eased = share;
    if (segment.easing.kind == Easing::Kind::named) {
        curve::apply(segment.easing.name, {&eased, 1}); // Just as the loop over many does.
    } else {
        eased = ease(segment.easing, share);
    }
    return segment.shakes == 0
               ? eased
               : static_cast<float>(sin_cos(2 * std::numbers::pi * segment.shakes * share).sin * (1 - eased));
}

} // namespace flipsheet
