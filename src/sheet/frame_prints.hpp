#pragma once

// Telling which frame is which in two versions of some art, by their pictures, their names and their neighbours.

#include "sheet/frame_map.hpp"

#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

/// Two hashes of a frame. Sheet files hold them, so how they are made never changes.
struct FramePrint {
    std::uint32_t pixels = 0;  ///< Of the places and colours of those that are not clear. It is 0 for a blank frame.
    std::uint32_t outline = 0; ///< Of their places alone. It is 0 if they fill a rectangle, which tells nothing.
    friend bool operator==(FramePrint, FramePrint) = default;
};

/// The frames of one version of some art.
struct ArtPrints {
    std::vector<FramePrint> frames{};
    std::vector<std::string> names{}; ///< One for each.
    friend bool operator==(const ArtPrints&, const ArtPrints&) = default;
};

/// Frames may overlap without limit, so those past `Limits::pixels` in all count as blank.
/// It is no part of the public API. A shared library exports it for the editor alone.
FLIPSHEET_API ArtPrints prints_of(const Sheet& sheet, const Limits& limits);

struct ArtMatch {
    FrameMap frames;
    std::set<std::uint32_t> guessed; ///< The old frames for which another new one would have done as well.
};

/// Follows each frame through insertions, removals, a new order and new paint.
ArtMatch match_art(const ArtPrints& old, const ArtPrints& now);

} // namespace flipsheet
