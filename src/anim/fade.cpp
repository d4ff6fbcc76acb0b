#include <flipsheet/anim/fade.hpp>

#include <algorithm>

namespace flipsheet {

void Fades::drop_oldest(std::size_t count) noexcept {
    std::fill(std::shift_left(fades_.begin(), fades_.end(), static_cast<std::ptrdiff_t>(count)), fades_.end(), Fade{});
    count_ -= count;
}

void Fades::begin(ClipId clip, const Playhead& playhead, AnyTime length, AnyTime elapsed) noexcept {
    Fade fade{clip, playhead, std::min<Time>(length, longest_fade), std::max<Time>(elapsed, {})};
    if (fade.elapsed >= fade.length) {
        return clear();
    }
    drop_oldest(count_ == most ? 1 : 0);
    fade.playhead.fresh = false;
    fades_[count_++] = fade;
}

void Fades::advance(const ClipLookup& clips, AnyTime step) {
    std::size_t ended = 0;
    for (std::size_t i = 0; i < count_ && step > Time::zero(); ++i) {
        Fade& fade = fades_[i];
        if (fade.elapsed += step; fade.elapsed >= fade.length) {
            ended = i + 1;
        } else if (fade.clip) {
            flipsheet::advance(clips(fade.clip), fade.playhead, step);
        }
    }
    drop_oldest(ended);
}

} // namespace flipsheet
