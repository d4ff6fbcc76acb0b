#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Changes a scene's content, and carries its sprites across. See the functions of `Scene` with these names.
class ContentEditor {
public:
    ContentEditor(ContentRegistry& content, const AnimationSystem& animation) noexcept
        : content_(content), animation_(animation) {}

    SheetId add_sheet(Sheet sheet) const;
    Unmatched replace_sheet(SheetId id, Sheet sheet) const;
    void remove_sheet(SheetId id) const;
    ClipId add_clip(SheetId sheet, ClipDesc desc) const;
    std::vector<int> add_strips(SheetId sheet, const std::vector<Strip>& strips) const;
    void remove_clip(ClipId id) const;
    void remove_machine(MachineId id) const;

private:
    ContentRegistry& content_;
    const AnimationSystem& animation_;
};

} // namespace flipsheet
