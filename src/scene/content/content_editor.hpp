#pragma once

#include "scene/content/waiting_sprites.hpp"
#include "scene/crowds/decorator.hpp"

#include <flipsheet/scene/unmatched.hpp>

namespace flipsheet {

/// Changes a scene's content, and carries its sprites across. See the functions of `Scene` with these names.
class ContentEditor {
public:
    ContentEditor(ContentRegistry& content, const AnimationSystem& animation, WaitingSprites& waiting,
                  Decorator& decorator) noexcept
        : content_(content), animation_(animation), waiting_(waiting), decorator_(decorator) {}

    SheetId add_sheet(Sheet sheet);
    Unmatched replace_sheet(SheetId id, Sheet sheet);
    void remove_sheet(SheetId id);
    ClipId add_clip(SheetId sheet, ClipDesc desc);
    std::vector<int> add_strips(SheetId sheet, const std::vector<Strip>& strips);
    ClipId add_facings(const std::string& name, const std::vector<ClipId>& facings);
    /// With `keep_for_restores`, a snapshot that has the clip can still bring it back.
    void remove_clip(ClipId id, bool keep_for_restores = false);
    void remove_machine(MachineId id);

    /// Has the shapes and the bounds of a sheet's sprites worked out again, after what they are made from has changed.
    void touch_sprites(SheetId sheet);

private:
    std::vector<SpriteId> users_of(const ContentSet& slots, SheetId sheet);
    template <class Edit> Unmatched change(const ContentSet& slots, SheetId sheet, Edit edit);
    std::vector<std::string> carry_frames(SheetId id, std::span<const SpriteId> users, const std::vector<FrameKey>& old,
                                          const FrameMap& frames);

    ContentRegistry& content_;
    const AnimationSystem& animation_;
    WaitingSprites& waiting_;
    Decorator& decorator_;
};

} // namespace flipsheet
