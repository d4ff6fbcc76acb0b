#include "sheet/pose_frames.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

Time start_of_frame(const AnimationDesc& animation, std::size_t number) noexcept {
    return to_time(std::chrono::duration<double>(static_cast<double>(number) / animation.fps));
}

/// The times at which its frames begin: at its rate, and at each event. One at its very end lasts no time.
std::vector<Time> frame_starts(const AnimationDesc& animation) {
    constexpr Time rounding{16};
    std::vector<Time> starts{Time{}};
    while (start_of_frame(animation, starts.size()) + rounding < animation.length) {
        starts.push_back(start_of_frame(animation, starts.size()));
    }
    for (const Keyframe<std::string>& event : animation.events) {
        starts.push_back(std::clamp<Time>(event.time, {}, animation.length));
    }
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    return starts;
}

Frame frame_around(const Skeleton& skeleton) {
    const PoseLayer first;
    Pose pose;
    pose.set(skeleton, {.layers = {&first, 1}});
    return blank_frame_around(pose.bounds());
}

} // namespace

Frame blank_frame_around(const Bounds& bounds) noexcept {
    const auto within = [](float value) { return std::abs(value) < 8192 ? value : std::copysign(8192.0F, value); };
    const Vec2 low{std::floor(within(bounds.low.x)), std::floor(within(bounds.low.y))};
    const auto side = [&](float from, float to) { return std::max(static_cast<int>(std::ceil(within(to)) - from), 1); };
    return {.size = {side(low.x, bounds.high.x), side(low.y, bounds.high.y)}, .pivot = Vec2{} - low};
}

std::uint64_t most_pose_frames(const AnimationDesc& animation) noexcept {
    return static_cast<std::uint64_t>(std::chrono::duration<double>(animation.length).count() * animation.fps) + 1 +
           animation.events.size();
}

PoseClips pose_clips_of(const Skeleton& skeleton, int first) {
    const SkeletonDesc& desc = skeleton.desc();
    std::uint64_t count = 0;
    std::ranges::for_each(desc.animations, [&count](const AnimationDesc& each) { count += most_pose_frames(each); });
    if (const std::size_t limit = Limits{}.frames; count > limit) {
        throw Error(ErrorCode::over_limit, concat("skeleton '", desc.name, "': it has over ", limit, " frames"));
    }
    PoseClips made{frame_around(skeleton)};
    for (const AnimationDesc& animation : desc.animations) {
        const std::vector<Time> starts = frame_starts(animation);
        ClipDesc clip{.name = animation.name, .repeat = animation.repeat};
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Time end = i + 1 < starts.size() ? starts[i + 1] : Time{animation.length};
            clip.frames.push_back(first + static_cast<int>(made.frames.size()));
            clip.durations.push_back(animation.length > Time::zero() ? end - starts[i] : start_of_frame(animation, 1));
            made.frames.push_back({static_cast<int>(made.clips.size()), starts[i], end, made.blank.pivot});
            made.names.push_back(concat(animation.name, "@", i));
        }
        for (const Keyframe<std::string>& event : animation.events) {
            const auto start = std::ranges::lower_bound(starts, std::min<Time>(event.time, animation.length));
            clip.markers.push_back({event.value, static_cast<int>(start - starts.begin())});
        }
        made.clips.push_back(std::move(clip));
    }
    return made;
}

} // namespace flipsheet
