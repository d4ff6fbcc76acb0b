#pragma once

#include "scene/content/content_editor.hpp"
#include "scene/snapshot/snapshots.hpp"

namespace flipsheet {

/// A sprite and some clips that belong to one object.
struct Ownership {
    SpriteId handle{};
    bool has_sprite = true; ///< False while a restore has taken it away. `handle` may then be another sprite's.
    std::vector<ClipId> clips{};

    [[nodiscard]] SpriteId sprite() const noexcept { return has_sprite ? handle : SpriteId{}; }
};

/// The objects, such as an `Animator`, that own a sprite and some clips. Their lives are not rewound by a restore, so
/// this reconciles the two.
class Owners {
public:
    Owners(ContentRegistry& content, const AnimationSystem& animation, ContentEditor& editor) noexcept
        : content_(content), animation_(animation), editor_(editor) {}

    /// It expires with the scene.
    std::weak_ptr<Ownership> add() { return *owners_.insert(std::make_shared<Ownership>()).first; }
    /// Removes what it owns. Its clips are kept for restores if a snapshot may have them.
    void remove(const std::shared_ptr<Ownership>& owner);
    void note_snapshot() noexcept { has_snapshots_ = true; }

    /// Calls `load`, which restores `snapshot`. Before, it brings back the clips of owners that have gone since.
    /// After, it works out which owners still have their sprite: a restore lets `spawn` give a handle out again.
    Unmatched restore(const Container& snapshot, auto load) {
        if (owners_.empty() && content_.clips().suspended_count() == 0) {
            return load();
        }
        const std::vector<ClipId> listed = listed_clips(snapshot.section("CONT"));
        std::vector<ClipId> returned = listed;
        std::erase_if(returned, [this](ClipId clip) { return !content_.bring_back(clip); });
        try {
            Unmatched unmatched = load();
            review(listed);
            return unmatched;
        } catch (...) {
            std::ranges::for_each(returned, [this](ClipId clip) { content_.keep_for_restores(clip); });
            throw;
        }
    }

private:
    void review(const std::vector<ClipId>& listed) const;

    ContentRegistry& content_;
    const AnimationSystem& animation_;
    ContentEditor& editor_;
    std::set<std::shared_ptr<Ownership>> owners_;
    bool has_snapshots_ = false;
};

} // namespace flipsheet
