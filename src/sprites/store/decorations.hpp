#pragma once

#include "sprites/store/columns.hpp"
#include "sprites/store/reach.hpp"

#include <flipsheet/core/name.hpp>

#include <map>
#include <span>
#include <vector>

namespace flipsheet {

/// One quad that each member of a crowd draws beside itself. A `Decoration` comes to one or two of these.
struct DrawnDecoration {
    SheetIndex sheet = 0;
    std::uint32_t frame = 0;
    Vec2 offset{};
    Vec2 scale{1, 1};
    Color tint = white;
    Inherit inherit = Inherit::none;
    int order = 0;
    std::optional<int> layer{};
    std::uint8_t number = 0; ///< Which of `column::decorations` has the members' values.
    bool shown = true;
    bool stretches = false; ///< A fill shortens it, and does not crop it.
    bool is_back = false;   ///< It is what shows where the fill ends, so it takes neither that nor a member's tint.

    friend bool operator==(const DrawnDecoration&, const DrawnDecoration&) = default;
};

/// What one member has of its own for one decoration.
struct DecorationValues {
    static constexpr std::uint16_t full = 1U << 15U;
    enum Shown : std::uint16_t { as_usual, no, yes };

    Color tint = white;
    std::uint16_t fill = full;
    Shown shown = as_usual;
};

namespace column {
inline constexpr auto decorations = []<std::size_t... Number>(std::index_sequence<Number...>) {
    return std::array{Column<DecorationValues>{first_decoration + Number, {}, change::order}...};
}
(std::make_index_sequence<after_store - first_decoration>());
} // namespace column

/// The decorations of one crowd.
struct CrowdDecorations {
    std::vector<DrawnDecoration> all{}; ///< From the bottom up.
    Reach reach{};
};

/// By the name of the crowd. Like sheets, they are in no snapshot.
using DecorationTable = std::map<NameId, CrowdDecorations>;

} // namespace flipsheet
