#include "scene/tweens/track.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet {
namespace {

/// So that no difference of two values overflows.
constexpr float greatest_value = 1e30F;
constexpr int most_shakes = 1 << 30; ///< More could not be told from these.

bool is_in_range(float value) noexcept { return std::abs(value) <= greatest_value; }

/// An amount that is out of range adds nothing.
void add_lanes(Lanes& value, const Lanes& amount) noexcept {
    std::ranges::transform(value, amount, value.begin(), [](float lane, float by) {
        return is_in_range(by) ? std::clamp(lane + by, -greatest_value, greatest_value) : lane;
    });
}

std::optional<Lanes> target_of(const Tween& step, TweenTag tag) {
    std::optional<Lanes> target;
    with_property(tag, [&]<class P>(P) {
        if constexpr (std::is_same_v<P, property::Opacity>) { // It is given as a fraction, or else as the tint's alpha.
            target = step.opacity ? std::optional(Lanes{*step.opacity * 255})
                                  : (step.tint ? std::optional(lanes_of<P>(*step.tint)) : std::nullopt);
        } else if constexpr (requires { typename P::Shaken; }) {
            if (const auto& amount = P::Shaken::field(step); amount && step.shakes > 0) {
                target = lanes_of<P>(*amount);
            }
        } else if (P::field(step) && !(property::Placing::has<P> && step.shakes > 0)) {
            target = lanes_of<P>(*P::field(step));
        }
    });
    return target;
}

/// Calls `visit(step, segment)` with the timing of each step. Returns the length of them all, or -1 if a time is out of
/// range.
template <class Visit> std::int64_t lay_out(std::span<const Tween> steps, Visit visit) {
    std::int64_t end = 0;
    std::int64_t previous_start = 0;
    for (const Tween& step : steps) {
        previous_start = step.with_previous ? previous_start : end;
        const std::int64_t delay = step.delay.count();
        const Repetition timing{step.duration.count(), step.repeat, step.yoyo};
        if (delay < 0 || delay > longest_tween - previous_start || !timing.is_valid() || timing.pass == never) {
            return -1;
        }
        const Segment segment{previous_start + delay, timing, step.ease, std::min(step.shakes, most_shakes),
                              step.relative || step.shakes > 0};
        visit(step, segment);
        end = std::max(end, segment.end());
    }
    return end;
}

} // namespace

std::int64_t TweenList::next_time(const Track& track) const noexcept {
    if (track.property == end_tag) {
        return track.timing.length();
    }
    if (!track.begun) {
        return segments_of(track).front().start;
    }
    return track.timing.is_single() ? segments_of(track).back().end() : track.timing.length();
}

Lanes TweenList::last_value(const Track& track) const noexcept {
    return track.timing.yoyo ? segments_of(track).front().from : segments_of(track).back().last_value();
}

bool TweenList::is_valid(const Track& track) const noexcept {
    if (track.property >= tween_tag_count || (track.property == end_tag) != (track.segment_count == 0) ||
        !track.timing.is_valid()) {
        return false;
    }
    std::int64_t end = 0;
    for (const Segment& segment : segments_of(track)) {
        if (segment.start < end || segment.start > longest_tween || !segment.timing.is_valid() ||
            segment.timing.pass == never || !segment.easing.valid() || segment.shakes < 0 ||
            !std::ranges::all_of(segment.from, is_in_range) || !std::ranges::all_of(segment.to, is_in_range)) {
            return false;
        }
        end = segment.end();
    }
    return std::ranges::all_of(track.start.value_or(Lanes{}), is_in_range) && end <= track.timing.pass &&
           track.elapsed >= 0 && track.elapsed <= next_time(track) && track.elapsed < never;
}

std::optional<Lanes> TweenList::resting_value(const Track& track) const noexcept {
    const std::span<const Segment> all = segments_of(track);
    if (last_value(track) == all.front().from) {
        return all.front().from;
    }
    const std::int64_t into = track.elapsed % std::max<std::int64_t>(track.timing.pass, 1);
    const auto now = std::ranges::partition_point(all, [into](const Segment& each) { return each.end() <= into; });
    return now != all.end() && now->returns() ? std::optional(now->from) : std::nullopt;
}

bool TweenList::adds(const Track& track) const noexcept {
    return track.begun && !is_shake(track.property) && std::ranges::all_of(segments_of(track), &Segment::relative);
}

bool TweenList::yields(const Track& track, const Track& running) const noexcept {
    const auto is_opaque = [](const Segment& segment) { return segment.to[0] == 255 && !segment.relative; };
    return track.is_implied && std::ranges::all_of(segments_of(track), is_opaque) &&
           (!running.is_implied || track.timing.yoyo || segments_of(track).back().returns());
}

void TweenList::begin(Track& track, Lanes value, Lanes rest) noexcept {
    std::ranges::replace_if(value, std::not_fn(is_in_range), 0.0F);
    std::ranges::replace_if(rest, std::not_fn(is_in_range), 0.0F);
    track.begun = true;
    track.start = value != rest && segments_of(track).front().shakes == 0 ? std::optional(value) : std::nullopt;
    for (Segment& segment : std::span(segments).subspan(track.first_segment, track.segment_count)) {
        segment.from = rest;
        add_lanes(segment.to, segment.relative ? rest : Lanes{});
        rest = segment.last_value();
    }
}

void TweenList::shift(Track& track, const Lanes& by) noexcept {
    for (Segment& segment : std::span(segments).subspan(track.first_segment, track.segment_count)) {
        add_lanes(segment.from, by);
        add_lanes(segment.to, by);
    }
    if (track.start) {
        add_lanes(*track.start, by);
    }
}

void TweenList::erase(std::size_t track) {
    const auto place = tracks.begin() + static_cast<std::ptrdiff_t>(track);
    const auto first = segments.begin() + static_cast<std::ptrdiff_t>(place->first_segment);
    const std::uint32_t count = place->segment_count;
    segments.erase(first, first + static_cast<std::ptrdiff_t>(count));
    for (auto later = tracks.erase(place); later != tracks.end(); ++later) {
        later->first_segment -= count;
    }
}

void TweenList::append(const TweenList& other) {
    for (Track track : other.tracks) {
        track.first_segment += static_cast<std::uint32_t>(segments.size());
        tracks.push_back(track);
    }
    segments.insert(segments.end(), other.segments.begin(), other.segments.end());
}

std::string_view make_tracks(std::span<const Tween> steps, int repeat, bool yoyo, TweenList& list) {
    list.clear();
    const Repetition whole{lay_out(steps, [](const Tween&, const Segment&) {}), repeat, yoyo};
    if (steps.empty()) {
        return "the sequence has no steps";
    }
    if (!whole.is_valid()) {
        return "a time or a repeat is negative or not a number, what repeats lasts no time or for ever, a step waits "
               "for an endless one, or it all lasts over 100 days";
    }
    for (TweenTag tag = 0; tag < tween_tag_count; ++tag) {
        Track track{
            .property = tag, .first_segment = static_cast<std::uint32_t>(list.segments.size()), .timing = whole};
        lay_out(steps, [&](const Tween& step, Segment segment) {
            if (const std::optional<Lanes> target = target_of(step, tag)) {
                segment.to = *target;
                segment.shakes +=
                    tag == property::ShakeY::tween_tag && step.shake_all_round ? segment.shakes / 2 + 1 : 0;
                track.is_implied |= tag == property::Opacity::tween_tag && !step.opacity;
                list.segments.push_back(segment);
                ++track.segment_count;
            }
        });
        if (track.segment_count > 0) {
            list.tracks.push_back(track);
        }
    }
    list.tracks.push_back({.first_segment = static_cast<std::uint32_t>(list.segments.size()), .timing = whole});
    if (!std::ranges::all_of(list.tracks, [&list](const Track& track) { return list.is_valid(track); })) {
        return "a value is not a number or is beyond 1e30, the easing or the shakes are out of range, or two steps "
               "want one property at once";
    }
    return {};
}

} // namespace flipsheet
