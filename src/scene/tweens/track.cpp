#include "scene/tweens/track.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet {
namespace {

/// So that no difference of two values overflows.
constexpr float greatest_value = 1e30F;

bool is_in_range(float value) noexcept { return std::abs(value) <= greatest_value; }

std::optional<Lanes> lanes_of(const std::optional<float>& value, float unit = 1) {
    return value ? std::optional(Lanes{*value * unit}) : std::nullopt;
}
std::optional<Lanes> lanes_of(const std::optional<Vec2>& value) {
    return value ? std::optional(Lanes{value->x, value->y}) : std::nullopt;
}
std::optional<Lanes> lanes_of(const std::optional<Color>& value, bool with_alpha) {
    const auto lane = [](std::uint8_t byte) { return static_cast<float>(byte); };
    return value ? std::optional(Lanes{lane(value->r), lane(value->g), lane(value->b), with_alpha ? lane(value->a) : 0})
                 : std::nullopt;
}

std::optional<Lanes> target_of(const Tween& step, Property property) {
    switch (property) {
    case Property::position: return lanes_of(step.position);
    case Property::scale: return lanes_of(step.scale);
    case Property::rotation: return lanes_of(step.rotation);
    case Property::tint: return lanes_of(step.tint, false);
    case Property::opacity:
        return step.tint && !step.opacity ? Lanes{static_cast<float>(step.tint->a)} : lanes_of(step.opacity, 255);
    case Property::flash: return lanes_of(step.flash, true);
    case Property::depth: return lanes_of(step.depth);
    case Property::height: return lanes_of(step.height);
    case Property::letters: return lanes_of(step.letters);
    default:
        return lanes_of(step.custom[static_cast<std::size_t>(property) - static_cast<std::size_t>(Property::custom_0)]);
    }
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
        const Segment segment{previous_start + delay, timing, step.ease, step.shakes, step.relative || step.shakes > 0};
        visit(step, segment);
        end = std::max(end, segment.end());
    }
    return end;
}

} // namespace

std::int64_t TweenList::next_time(const Track& track) const noexcept {
    if (track.property == Property::none) {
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
    if (track.property > Property::none || (track.property == Property::none) != (track.segment_count == 0) ||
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
    return end <= track.timing.pass && track.elapsed >= 0 && track.elapsed <= next_time(track) && track.elapsed < never;
}

void TweenList::begin(Track& track, Lanes value) noexcept {
    track.begun = true;
    std::ranges::replace_if(value, std::not_fn(is_in_range), 0.0F);
    for (Segment& segment : std::span(segments).subspan(track.first_segment, track.segment_count)) {
        segment.from = value;
        for (std::size_t lane = 0; segment.relative && lane < value.size(); ++lane) {
            segment.to[lane] = std::clamp(segment.to[lane] + value[lane], -greatest_value, greatest_value);
        }
        value = segment.last_value();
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
               "for "
               "an endless one, or it all lasts over 100 days";
    }
    for (std::size_t number = 0; number <= property_count; ++number) {
        Track track{.property = static_cast<Property>(number),
                    .first_segment = static_cast<std::uint32_t>(list.segments.size()),
                    .timing = whole};
        if (track.property != Property::none) {
            lay_out(steps, [&](const Tween& step, Segment segment) {
                if (const std::optional<Lanes> target = target_of(step, track.property)) {
                    segment.to = *target;
                    list.segments.push_back(segment);
                    ++track.segment_count;
                }
            });
        }
        if (track.segment_count > 0 || track.property == Property::none) {
            list.tracks.push_back(track);
        }
    }
    if (!std::ranges::all_of(list.tracks, [&list](const Track& track) { return list.is_valid(track); })) {
        return "a value is not a number or is beyond 1e30, the easing or the shakes are out of range, or two steps "
               "want "
               "one property at once";
    }
    return {};
}

} // namespace flipsheet
