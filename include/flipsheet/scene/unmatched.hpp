#pragma once

#include <string>
#include <utility>
#include <vector>

namespace flipsheet {

/// What could not be matched by name, when art was replaced or a save was restored with other art.
struct Unmatched {
    std::vector<std::string> sheets{};   ///< Their sprites are gone.
    std::vector<std::string> clips{};    ///< Their sprites are still.
    std::vector<std::string> machines{}; ///< Their sprites play on without them.
    std::vector<std::string> frames{};   ///< Still sprites showed them before new art came, and now show frame 0.
    /// The cells that were changed with `MapView::set_tile`, to a frame or in a layer that the map now lacks, as in
    /// "3 in ground". They show the map's own tiles until it has that again.
    std::vector<std::string> tiles{};

    /// Whether everything was matched.
    [[nodiscard]] bool empty() const noexcept {
        return sheets.empty() && clips.empty() && machines.empty() && frames.empty() && tiles.empty();
    }
    /// What is missing, in words, such as "missing: clip 'walk_up', machine 'hero'". Empty if nothing is.
    [[nodiscard]] std::string text() const {
        std::string all;
        for (const auto& [kind, names] : {std::pair{"sheet", &sheets},
                                          {"clip", &clips},
                                          {"machine", &machines},
                                          {"frame", &frames},
                                          {"changed tiles", &tiles}}) {
            for (const std::string& name : *names) {
                all.append(all.empty() ? "missing: " : ", ").append(kind).append(" '").append(name).append("'");
            }
        }
        return all;
    }
};

} // namespace flipsheet
