#pragma once

#include "scene/content/content_editor.hpp"
#include "scene/ownership.hpp"
#include "scene/snapshot/snapshots.hpp"

namespace flipsheet {

/// The objects, such as an `Animator`, that own a sprite and some clips. Their lives are not rewound by a restore, so
/// this reconciles the two.
class Owners {
public:
    std::weak_ptr<Ownership> add() { return *owners_.insert(std::make_shared<Ownership>()).first; }
    /// Removes what it owns. Its clips are set aside if a snapshot may have them.
    void remove(const std::shared_ptr<Ownership>& owner, const ContentEditor& editor, const AnimationSystem& animation);
    void note_snapshot() noexcept { has_snapshots_ = true; }

    /// Calls `load`, which restores `snapshot`. Before, it brings back the clips of owners that have gone since.
    /// After, it works out which owners still have their sprite: a restore lets `spawn` give a handle out again.
    template <class Load>
    Unmatched restore(std::span<const std::byte> snapshot, ContentRegistry& content, const AnimationSystem& animation,
                      Load load) {
        if (owners_.empty() && !content.has_clips_set_aside()) {
            return load();
        }
        const std::vector<ClipId> listed = listed_clips(Container(snapshot).section("CONT"));
        std::vector<ClipId> returned = listed;
        std::erase_if(returned, [&content](ClipId clip) { return !content.bring_back(clip); });
        try {
            Unmatched unmatched = load();
            review(listed, animation);
            return unmatched;
        } catch (...) {
            std::ranges::for_each(returned, [&content](ClipId clip) { content.set_aside(clip.index); });
            throw;
        }
    }

private:
    void review(const std::vector<ClipId>& listed, const AnimationSystem& animation) const;

    std::set<std::shared_ptr<Ownership>> owners_;
    bool has_snapshots_ = false;
};

} // namespace flipsheet
