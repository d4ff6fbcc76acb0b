#pragma once

#include "apps/editor/session.hpp"

namespace flipsheet::tool {

/// Where the frames of a session's sheet have their pictures, for thumbnails that stand still as the clip plays.
class FrameExtents {
public:
    explicit FrameExtents(const Session& session) : session_(session) {}

    /// Holds all that these frames draw, in pixels from their pivots.
    Bounds of(std::span<const int> frames);

private:
    const Session& session_;
    std::optional<Atlas> measured_; ///< The document's source, which most edits leave as it is.
    std::vector<std::optional<Rect>> drawn_;
};

} // namespace flipsheet::tool
