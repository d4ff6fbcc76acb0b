#include "scene/playback/controls.hpp"

namespace flipsheet {

Playhead begin_playing(const Clip& clip, const Play& how) noexcept {
    Playhead playhead = start(clip, how.speed, how.offset);
    playhead.paused = how.paused;
    return playhead;
}

Playhead begin_playing(SceneState& state, int group, const Clip& clip, const Play& how) {
    if (!how.in_step || !clip.endless() || how.despawn_at_end) {
        return begin_playing(clip, how);
    }
    Playhead playhead = start(clip, how.speed, how.offset);
    if (const Time time = state.use_shared_clock(group); time > Time::zero()) {
        advance(clip, playhead, time);
    }
    playhead.paused = how.paused;
    return playhead;
}

Location find_playable(const SpriteStore& store, SpriteId id) noexcept {
    const Location at = store.find(id);
    return at && !shares_clock(store, at) ? at : Location{};
}

void PlaybackControls::switch_clip(Location at, ClipId clip, const Play& how) const {
    const Clip& next = animation_.resolve(at, clip.index).clip();
    Playhead playhead = begin_playing(animation_.state, store_.get(column::time_group, at), next, how);
    if (how.keep_phase && store_.has(at, flag::animated)) {
        if (Playback before = animation_.read(at); !before.playhead.finished) {
            before.playhead.released = false;
            playhead = rephase(animation_.resolve(at, before.clip).clip(), next, before.playhead);
            playhead.speed = how.speed;
            playhead.paused = how.paused;
        }
    }
    animation_.end_queue_and_machine(at);
    animation_.show(at, {playhead, clip.index, how.despawn_at_end});
}

bool PlaybackControls::play(SpriteId id, ClipId clip, const Play& how) const {
    if (clip && clip_of(id) == clip) {
        return true;
    }
    const Location at = find_playable(store_, id);
    if (!at || !animation_.content.clips().contains(clip) || !how.speed.valid() ||
        !animation_.can_show(at, clip.index)) {
        return false;
    }
    switch_clip(at, clip, how);
    return true;
}

bool PlaybackControls::play(SpriteId id, std::string_view clip, const Play& how) const {
    const Location at = store_.find(id);
    return at && play(id, animation_.content.find_clip(store_.cell(column::sheet, at), clip), how);
}

bool PlaybackControls::queue(SpriteId id, ClipId clip, Speed speed) const {
    const Location at = find_playable(store_, id);
    if (!at || !animation_.content.clips().contains(clip) || !speed.valid() || !animation_.can_show(at, clip.index)) {
        return false;
    }
    if (const std::optional<Playhead> now = playhead(id); !now || (now->finished && !now->fresh)) {
        switch_clip(at, clip, {.speed = speed});
        return true;
    }
    const Playback playback = animation_.read(at);
    animation_.end_machine(at);
    animation_.push_cue(at, {clip, speed, playback.despawn_at_end});
    animation_.show(at, playback);
    return true;
}

void PlaybackControls::restart(SpriteId id) const {
    change_playhead(id, [&](const Clip& clip, Playhead& playhead) {
        const bool machine_waits =
            animation_.machine(store_.find(id)) != nullptr && playhead.released && clip.endless();
        playhead = begin_playing(clip, {.speed = playhead.speed, .paused = playhead.paused});
        playhead.released = machine_waits;
    });
}

void PlaybackControls::stop(SpriteId id, Stop show) const {
    if (const Location at = animation_.find_animated(id)) {
        const AnimationState own = store_.cell(column::animation, at);
        animation_.make_still(at);
        if (show == Stop::restore) {
            animation_.state.sprites.show(at, own.still_sheet, own.still_frame);
        }
    }
}

void PlaybackControls::set_frame(SpriteId id, int frame) const {
    if (const Location at = store_.find(id); at && frame >= 0 && frame < std::ssize(store_.art(at).frames)) {
        animation_.make_still(at);
        animation_.state.sprites.show(at, store_.cell(column::sheet, at), static_cast<std::uint32_t>(frame));
    }
}

void PlaybackControls::set_speed(SpriteId id, Speed speed) const {
    if (const Location at = animation_.find_animated(id); at && speed.valid()) {
        if (Playback playback = animation_.read(at); std::exchange(playback.playhead.speed, speed) != speed) {
            animation_.show(at, playback);
        }
    }
}

void PlaybackControls::set_group(SpriteId id, int group) const {
    if (const Location at = store_.find(id); at && is_time_group(group)) {
        animation_.state.clock(group);
        store_.set(column::time_group, at, static_cast<std::uint8_t>(group));
    }
}

void PlaybackControls::set_group_paused(int group, bool paused) const {
    if (is_time_group(group)) {
        animation_.state.clock(group).paused = paused;
    }
}

void PlaybackControls::set_group_scale(int group, Speed scale) const {
    if (is_time_group(group) && scale.valid() && scale.raw() >= 0) {
        animation_.state.clock(group).scale = scale;
    }
}

Clock PlaybackControls::group_clock(int group) const noexcept {
    const std::vector<Clock>& clocks = animation_.state.clocks;
    return group >= 0 && group < std::ssize(clocks) ? clocks[static_cast<std::size_t>(group)] : Clock{};
}

void PlaybackControls::face_many(std::span<const SpriteId> ids, const Strided<const Vec2>& headings) const {
    set_where_changed(
        store_, ids.first(std::min(ids.size(), headings.size())),
        [](const Chunk& chunk, std::size_t row) { chunk.prefetch(column::heading, row); },
        [headings, y_axis = store_.y_axis()](const Chunk& chunk, std::size_t row, std::size_t i) {
            return faces(chunk, row, with_y_down(headings[i], y_axis));
        },
        [&](std::size_t i) { face(ids[i], headings[i]); });
}

void PlaybackControls::hit_stop(SpriteId id, Time time) const {
    const Location top = store_.find(id);
    for (const Slot slot :
         top ? animation_.state.sprites.hierarchy().subtree(store_, top, Inherit::hit_stop) : std::span<const Slot>()) {
        if (const Location at = store_.location(slot);
            store_.has(at, flag::animated | flag::tweened) && time.count() > store_.get(column::hold, at)) {
            store_.set(column::hold, at, time.count());
            animation_.refresh(at);
        }
    }
}

void PlaybackControls::set_time_scale(Location at, Speed scale) const {
    if (const auto rate = static_cast<std::uint64_t>(scale.raw()); rate != store_.get(column::time_rate, at)) {
        store_.edit(column::time_rate, at) = rate;
        std::uint32_t& fraction = store_.edit(column::time_fraction, at);
        fraction = scale == Speed{} ? 0 : fraction;
    }
}

/// `towards` has y down.
void PlaybackControls::turn(const AnimationSystem& animation, Location at, Vec2 towards) {
    if (towards == Vec2{} || !is_finite(towards)) {
        return;
    }
    const ContentRegistry& content = animation.content;
    SpriteStore& store = animation.store();
    HeadingState& own = store.edit(column::heading, at);
    const Directions* set = nullptr;
    if (own.is_current) {
        set = own.facings > 0 ? &content.directions_of_size(own.facings) : nullptr;
    } else if (store.has(at, flag::flip_x_locked)) {
        set = &*content.clips()[store.cell(column::animation, at).clip].directions;
    }
    if (set == nullptr) {
        own = {towards, 0, 0, true};
        return;
    }
    const Heading old = own.heading();
    const auto before = static_cast<int>(old.choose(*set));
    const int facing = set->choose(towards.x, towards.y, old == Heading{} ? -1 : before);
    own = {towards, static_cast<std::uint8_t>(facing), static_cast<std::uint8_t>(set->facings().size()), true};
    if (facing != before) {
        Playback playback = animation.read(at);
        playback.playhead = rephase(content.resolve(playback.clip, old).clip(),
                                    animation.resolve(at, playback.clip).clip(), playback.playhead);
        animation.show(at, playback);
    }
}

ClipId PlaybackControls::clip_of(SpriteId id) const noexcept {
    const Location at = animation_.find_animated(id);
    return at ? animation_.content.clips().id(store_.cell(column::animation, at).clip) : ClipId{};
}

std::optional<Playhead> PlaybackControls::playhead(SpriteId id) const noexcept {
    const Location at = animation_.find_animated(id);
    return at ? std::optional(animation_.read(at).playhead) : std::nullopt;
}

double PlaybackControls::progress(SpriteId id) const noexcept {
    const Location at = animation_.find_animated(id);
    if (!at) {
        return 0;
    }
    const Playback playback = animation_.read(at);
    return flipsheet::progress(animation_.resolve(at, playback.clip).clip(), playback.playhead);
}

bool PlaybackControls::in_window(SpriteId id, std::string_view window) const noexcept {
    const std::optional<NameId> name = animation_.content.names().find(window);
    return name && in_window(id, *name);
}

bool PlaybackControls::in_window(SpriteId id, NameId window) const noexcept {
    const Location at = animation_.find_animated(id);
    if (!at) {
        return false;
    }
    const ResolvedClip shown = animation_.resolve(at, store_.cell(column::animation, at).clip);
    for (std::size_t i = 0; i < shown.entry.windows.size(); ++i) {
        if (shown.entry.windows[i] == window) {
            const IndexRange range = shown.clip().desc().windows[i].range;
            if (const int index = index_at(shown.clip(), animation_.read(at).playhead);
                range.first <= index && index <= range.last) {
                return true;
            }
        }
    }
    return false;
}

Vec2 PlaybackControls::heading(SpriteId id) const noexcept {
    const Location at = store_.find(id);
    const Vec2 towards = at ? animation_.heading(at).towards : Vec2{};
    return {towards.x, store_.y_axis() == YAxis::up ? -towards.y : towards.y};
}

int PlaybackControls::facing(SpriteId id) const noexcept {
    const Location at = animation_.find_animated(id);
    const ClipEntry* played = at ? &animation_.content.clips()[store_.cell(column::animation, at).clip] : nullptr;
    return played != nullptr && played->directions
               ? static_cast<int>(animation_.heading(at).choose(*played->directions))
               : -1;
}

} // namespace flipsheet
