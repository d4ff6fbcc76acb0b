#include "apps/editor/panels/frame_extents.hpp"

namespace flipsheet::tool {

Bounds FrameExtents::of(std::span<const int> frames) {
    const Atlas& atlas = session_.sheet().atlas();
    if (const Atlas& source = session_.document().source().atlas();
        !measured_ || measured_->frames().data() != source.frames().data()) {
        measured_ = source;
        drawn_.clear();
    }
    drawn_.resize(atlas.frames().size()); // Effects add blank frames of their own.
    std::optional<Bounds> all;
    for (const int frame : frames) {
        const Rect drawn = drawn_[frame] ? *drawn_[frame] : drawn_[frame].emplace(drawn_part(atlas, frame));
        const Vec2 low = Vec2{drawn.x, drawn.y} - atlas.frames()[frame].pivot;
        const Vec2 high = low + Vec2{drawn.width, drawn.height};
        const Bounds before = all.value_or(Bounds{low, high});
        all = {{std::min(before.low.x, low.x), std::min(before.low.y, low.y)},
               {std::max(before.high.x, high.x), std::max(before.high.y, high.y)}};
    }
    return all.value_or(Bounds{});
}

} // namespace flipsheet::tool
