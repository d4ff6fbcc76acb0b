#include "apps/editor/panels/timeline_layout.hpp"

#include <algorithm>
#include <numeric>

namespace flipsheet::tool {

std::vector<float> cell_edges(std::span<const Time> durations, float width) {
    const auto count = static_cast<double>(durations.size());
    const double sliver = std::min(6.0, width / count);
    const auto total = static_cast<double>(std::accumulate(durations.begin(), durations.end(), Time{}).count());
    std::vector<float> edges{0};
    double edge = 0;
    for (const Time duration : durations) {
        edge += sliver + (width - sliver * count) * static_cast<double>(duration.count()) / total;
        edges.push_back(static_cast<float>(edge));
    }
    return edges;
}

int assign_lanes(std::span<Annotation> annotations, float width, int most_lanes) {
    constexpr float gap = 1;
    std::vector<Annotation*> order;
    for (Annotation& each : annotations) {
        each.label_start = std::max(0.F, std::min(each.start, width - each.label_width));
        order.push_back(&each);
    }
    std::ranges::stable_sort(order, {}, &Annotation::label_start);
    std::vector<float> lane_ends;
    for (Annotation* each : order) {
        auto lane = std::ranges::find_if(lane_ends, [&](float end) { return end + gap <= each->label_start; });
        if (lane == lane_ends.end() && std::ssize(lane_ends) < most_lanes) {
            lane = lane_ends.insert(lane, 0);
        }
        each->lane = lane == lane_ends.end() ? -1 : static_cast<int>(lane - lane_ends.begin());
        if (each->lane >= 0) {
            *lane = std::max(each->end, each->label_start + each->label_width);
        }
    }
    return static_cast<int>(lane_ends.size());
}

} // namespace flipsheet::tool
