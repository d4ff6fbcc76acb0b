#pragma once

#include <flipsheet/anim/clip.hpp>

#include <algorithm>

namespace flipsheet::formats {

/// One cycle of a clip as a plain list of frames, for engines that can only play a list forwards.
inline std::vector<int> playing_order(const ClipDesc& clip) {
    std::vector<int> frames = clip.frames;
    if (clip.direction == Direction::reverse || clip.direction == Direction::pingpong_reverse) {
        std::ranges::reverse(frames);
    }
    if (frames.size() > 2 && (clip.direction == Direction::pingpong || clip.direction == Direction::pingpong_reverse)) {
        const std::vector<int> back(frames.rbegin() + 1, frames.rend() - 1);
        frames.insert(frames.end(), back.begin(), back.end());
    }
    return frames;
}

} // namespace flipsheet::formats
