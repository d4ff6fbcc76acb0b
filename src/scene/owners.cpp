#include "scene/owners.hpp"
#include "scene/playback/transitions.hpp"

namespace flipsheet {

void Owners::remove(const std::shared_ptr<Ownership>& owner) {
    despawn(animation_, owner->sprite());
    for (const ClipId clip : owner->clips) {
        editor_.remove_clip(clip, has_snapshots_);
    }
    owners_.erase(owner);
}

void Owners::review(const std::vector<ClipId>& listed) const {
    for (const std::shared_ptr<Ownership>& owner : owners_) {
        const std::vector<ClipId>& clips = owner->clips;
        const Location playing = animation_.find_animated(owner->handle);
        const bool plays_own =
            playing && std::ranges::count(clips, animation_.content.clips().id(animation_.read(playing).clip)) > 0;
        const bool existed = clips.empty() || std::ranges::binary_search(listed, clips.front());
        owner->has_sprite = plays_own || (owner->has_sprite && existed && animation_.store().find(owner->handle));
    }
}

} // namespace flipsheet
