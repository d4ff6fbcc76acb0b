#pragma once

#include <string>
#include <vector>

namespace flipsheet {

/// What could not be matched by name, when art was replaced or a save was restored with other art.
struct Unmatched {
    std::vector<std::string> sheets{};   ///< Their sprites are gone.
    std::vector<std::string> clips{};    ///< Their sprites are still.
    std::vector<std::string> machines{}; ///< Their sprites play on without them.

    [[nodiscard]] bool empty() const noexcept { return sheets.empty() && clips.empty() && machines.empty(); }
};

} // namespace flipsheet
