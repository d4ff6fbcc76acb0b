#pragma once

#include "core/diagnostics.hpp"
#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Tells the host of a name that is misspelt, with those that it may have meant. Unless a host listens, it does
/// nothing.
class NameChecks {
public:
    /// What a sheet has by name.
    enum Kind : std::uint8_t { window, box, socket, nine_slice, bone, slot, skin };

    NameChecks(const AnimationSystem& animation, Diagnostics& diagnostics) noexcept
        : animation_(animation), diagnostics_(diagnostics) {}

    /// Some sheet must have the name. This sprite's need not, since games ask all their sprites alike.
    /// With a null id, the call was about the whole scene.
    void check(std::string_view call, SpriteId id, Kind kind, Name name) {
        if (diagnostics_) [[unlikely]] {
            check_all_sheets(call, id, kind, animation_.content.names().text(name));
        }
    }
    /// The sheet of that sprite must have the name, unless it is empty.
    void check_own(std::string_view call, Location at, Kind kind, std::string_view name);
    void unknown_clip(std::string_view call, SheetIndex sheet, Name name);
    /// For a sprite that has no machine, or whose machine lacks that parameter or trigger.
    FLIPSHEET_NOINLINE void unknown_input(std::string_view call, Location at, bool is_trigger, Name name);

private:
    using Names = std::set<std::string_view>;

    void check_all_sheets(std::string_view call, SpriteId id, Kind kind, std::string_view name);
    void unknown(std::string_view call, std::string_view kind, std::string_view name, const std::string& place,
                 const Names& known);

    const AnimationSystem& animation_;
    Diagnostics& diagnostics_;
    std::array<std::set<std::string, std::less<>>, 3> names_; ///< Of windows, boxes and sockets, in all the sheets.
    std::optional<std::uint64_t> revision_;                   ///< Of the content, when those were listed.
};

} // namespace flipsheet
