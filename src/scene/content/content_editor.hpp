#pragma once

#include "scene/content/waiting_sprites.hpp"

namespace flipsheet {

/// Changes a scene's content, and carries its sprites across. See the functions of `Scene` with these names.
class ContentEditor {
public:
    ContentEditor(ContentRegistry& content, const AnimationSystem& animation, WaitingSprites& waiting) noexcept
        : content_(content), animation_(animation), waiting_(waiting) {}

    SheetId add_sheet(Sheet sheet) const;
    Unmatched replace_sheet(SheetId id, Sheet sheet) const;
    void remove_sheet(SheetId id) const;
    ClipId add_clip(SheetId sheet, ClipDesc desc) const;
    std::vector<int> add_strips(SheetId sheet, const std::vector<Strip>& strips) const;
    /// With `set_aside`, a snapshot that has the clip can still bring it back.
    void remove_clip(ClipId id, bool set_aside = false) const;
    void remove_machine(MachineId id) const;

private:
    void carry_frames(SheetId id, std::span<const Slot> slots, const std::vector<FrameKey>& old, const FrameMap& frames,
                      Unmatched& unmatched) const;

    ContentRegistry& content_;
    const AnimationSystem& animation_;
    WaitingSprites& waiting_;
};

} // namespace flipsheet
