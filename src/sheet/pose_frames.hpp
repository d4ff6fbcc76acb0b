#pragma once

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

/// What a skeleton adds to its sheet.
struct PoseClips {
    Frame blank{}; ///< What each of the frames is in the atlas. It is as large as the skeleton's first pose.
    std::vector<PoseFrame> frames{};
    std::vector<std::string> names{};
    std::vector<ClipDesc> clips{};
};

/// A frame with no pixels that covers an area, with its pivot at the origin.
Frame blank_frame_around(const Bounds& bounds) noexcept;
/// No animation is cut into more frames than this.
std::uint64_t most_pose_frames(const AnimationDesc& animation) noexcept;
/// For a sheet that has `first` frames so far. Throws `Error` if there would be too many.
PoseClips pose_clips_of(const Skeleton& skeleton, int first);

} // namespace flipsheet
