#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace flipsheet {

/// For each frame of old art, its number in the new; `no_frame` if it has gone.
using FrameMap = std::vector<std::uint32_t>;
inline constexpr std::uint32_t no_frame = ~std::uint32_t{0};

/// Matches frames by name. One whose name has gone counts as renamed if the frame at its number has a new name.
template <class Name> FrameMap match_frames(std::span<const Name> old, std::span<const Name> now) {
    std::map<Name, std::uint32_t> numbers;
    std::set<Name> old_names;
    FrameMap map;
    for (std::uint32_t number = 0; number < old.size(); ++number) {
        if (number < now.size() && now[number] == old[number]) {
            map.push_back(number);
            continue;
        }
        if (old_names.empty()) {
            old_names.insert(old.begin(), old.end());
            for (std::uint32_t other = 0; other < now.size(); ++other) {
                numbers.emplace(now[other], other);
            }
        }
        const auto named = numbers.find(old[number]);
        const bool renamed = number < now.size() && !old_names.contains(now[number]);
        map.push_back(named != numbers.end() ? named->second : (renamed ? number : no_frame));
    }
    return map;
}

/// The frame to show for an old one: the first, if it has gone.
inline std::uint32_t carried(const FrameMap& map, std::uint32_t frame) noexcept {
    return map[frame] == no_frame ? 0 : map[frame];
}

} // namespace flipsheet
