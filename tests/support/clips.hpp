#pragma once

#include "support/random.hpp"

#include <flipsheet/anim.hpp>

#include <algorithm>
#include <ostream>
#include <string>

namespace flipsheet {

inline std::ostream& operator<<(std::ostream& out, const ClipEvent& event) {
    return out << "{kind " << static_cast<int>(event.kind) << ", marker " << event.marker << ", clip "
               << event.clip.index << ", count " << event.count << ", " << event.first.count() << " to "
               << event.last.count() << "}";
}

namespace test {

/// A clip of any shape, whose frames are below `frame_count` and last a few `unit`s each, or no time.
inline ClipDesc random_clip(Dice& dice, Time unit, int frame_count) {
    ClipDesc desc{.direction = static_cast<Direction>(dice.below(4)),
                  .repeat = dice.one_in(2) ? 0 : dice.between(1, 5)};
    const int count = dice.between(1, 5);
    for (int i = 0; i < count; ++i) {
        desc.frames.push_back(dice.below(frame_count));
        desc.durations.push_back(dice.below(5) * unit);
        while (dice.one_in(3)) {
            desc.markers.push_back({"m" + std::to_string(desc.markers.size()), i});
        }
    }
    const int lasting = dice.below(count);
    desc.durations[static_cast<std::size_t>(lasting)] += unit;
    if (dice.one_in(3)) {
        desc.loop = {dice.between(0, lasting), dice.between(lasting, count - 1)};
    }
    return desc;
}

} // namespace test
} // namespace flipsheet
