#pragma once

// Where the parts of the timeline go, in pixels along it.

#include <flipsheet/anim/clip.hpp>

#include <span>
#include <vector>

namespace flipsheet::tool {

/// Where each cell starts, and the last one ends. Each is as wide as it is long, and one of no duration keeps a sliver.
std::vector<float> cell_edges(std::span<const Time> durations, float width);

/// Something on the timeline with a label: a marker, a window or the loop.
struct Annotation {
    float start = 0;
    float end = 0;
    float label_width = 0;
    float label_start = 0; ///< `assign_lanes` sets this and the next.
    int lane = -1;
};

/// Puts each in the first lane where neither it nor its label touches another, or in lane -1 if `most_lanes` have no
/// room. A label starts with its annotation, or further left if it would pass `width`. Returns the lanes in use.
int assign_lanes(std::span<Annotation> annotations, float width, int most_lanes);

} // namespace flipsheet::tool
