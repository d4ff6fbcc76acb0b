#include "anim/chain.hpp"

namespace flipsheet {

std::size_t advance(const ClipLookup& clips, ClipId& current, std::span<const Cue> queue, Playhead& playhead,
                    AnyTime step, std::vector<ClipEvent>* events, Report report) {
    if (step < Time::zero()) {
        return 0;
    }
    Chain chain(step, events, report);
    std::size_t taken = 0;
    for (;; ++taken) {
        const Clip& clip = clips(current);
        if (clip.endless() && (taken < queue.size() || (taken > 0 && queue.back().once))) {
            release(clip, playhead);
        }
        if (!chain.play(clip, current, playhead) || taken == queue.size()) {
            break;
        }
        chain.note_windows(EventKind::window_closed, clip, current, playhead);
        current = queue[taken].clip;
        playhead = start(clips(current), queue[taken].speed);
        chain.note_windows(EventKind::window_opened, clips(current), current, playhead);
    }
    chain.finish();
    return taken;
}

} // namespace flipsheet
