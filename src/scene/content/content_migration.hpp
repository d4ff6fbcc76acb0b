#pragma once

#include "scene/playback/animation_system.hpp"

namespace flipsheet {

/// Carries sprites across one change of content. Name what is about to change, call `prepare`, make the change, and
/// call `finish`. Nothing is written before `finish`, so the change may throw.
class ContentMigration {
public:
    ContentMigration(ContentRegistry& content, const AnimationSystem& animation);

    /// With the sets of directions and the machines that are built on it.
    void include(ClipId clip);
    /// With all its clips.
    void include(SheetId sheet);
    void include(MachineId machine);

    /// Returns every sprite that the change may touch.
    std::span<const Slot> prepare();
    /// Leaves no sprite with a clip, cue or machine that has gone, and keeps the phase of clips that were replaced.
    void finish();

private:
    /// An animated sprite, as it was.
    struct Before {
        Slot slot;
        ClipId played;
        Clip shown;
        MachineId machine;
        std::optional<StateMachine> rules; ///< Of that machine.
    };

    void carry(const Before& before) const;
    void carry_to_new_machine(Location at, const Before& before) const;

    ContentRegistry& content_;
    const AnimationSystem& animation_;
    std::vector<Slot> slots_;
    std::vector<Before> before_;
    std::set<MachineId> machines_; ///< Those that have been included.
    bool prepared_ = false;
};

/// Has every child resolved again: a sprite that shares a clock may now find another clip or frame.
void invalidate_shared_frames(Sprites& sprites);

} // namespace flipsheet
