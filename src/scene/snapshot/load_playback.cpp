#include "scene/playback/path_keeper.hpp"
#include "scene/snapshot/load.hpp"
#include "scene/tweens/sprite_tweens.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// Whether a section's next record is that of a slot. If so, it is read up to the rest of that.
FLIPSHEET_INLINE bool has_record(Reader& in, Slot slot) {
    const bool found = !in.done() && Reader(in).read<Slot>() == slot;
    if (found) {
        in.take(sizeof slot);
    }
    return found;
}

Playhead playhead_of(const PlayRecord& record) noexcept {
    const auto has = [&](AnimationState::Flag bit) { return (record.flags & bit) != 0; };
    return {Time{record.position},       Speed::from_raw(record.speed), record.fraction,
            has(AnimationState::paused), has(AnimationState::finished), has(AnimationState::released),
            has(AnimationState::fresh)};
}

bool fits(const Playhead& playhead, const ClipTimeline& timeline) noexcept {
    return playhead.position.count() == timeline.fold(playhead.position.count(), timeline.cycles_for(playhead));
}

} // namespace

void Loader::read_time_groups() const {
    for (Reader in = snapshot_->section("CLCK"); !in.done();) {
        Clock& clock = animation_->state.clock(in.read<std::uint8_t>());
        in(clock);
        in.require(clock.scale.raw() >= 0, "a group's scale is negative");
    }
    for (Reader in = snapshot_->section("SHRD"); !in.done();) {
        const auto group = in.read<std::uint8_t>();
        animation_->state.use_shared_clock(group);
        animation_->state.shared_times[group] = in.read<Time>();
    }
    read_records<StoredTraits>("TRAI", [this](const Reader&, Location at, StoredTraits traits) {
        animation_->state.clock(traits.group);
        store().set(column::time_group, at, traits.group);
        store().set(column::report_loops, at, traits.report_loops);
    });
    read_records<Heading>("HEAD", [this](const Reader& in, Location at, const Heading& heading) {
        in.require(heading.facing < std::max<int>(heading.facings, 1), "a facing is out of range");
        store().edit(column::heading, at) = {heading.towards, heading.facing, heading.facings};
    });
}

void Loader::read_playbacks() {
    for (ChunkIndex index = 0; index < store().chunks().size(); ++index) {
        if (store().chunk(index).count > 0 && store().chunk(index).may_have(flag::animated)) {
            store().edit(column::countdown, index);
            store().edit(column::cursor, index);
            store().edit(column::animation, index);
        }
    }
    Reader in = snapshot_->section("PLAY");
    queues_ = snapshot_->section("QUEU");
    machines_ = snapshot_->section("MACH");
    timers_ = snapshot_->section("LIFE");
    PlayedContent played;
    for (std::size_t page = 0; page < page_places_.size(); ++page) {
        list_animated(page);
        const std::uint64_t version = store().handles().version(); // Carrying one to another sheet may move others.
        for (const auto& [slot, at] : animated_) {
            read_playback(in, slot, store().handles().version() == version ? at : find(in, slot), played);
        }
    }
    for (const Reader& rest : {queues_, machines_, timers_}) {
        rest.require(rest.done(), "its records are out of order, or one is for a sprite that plays nothing");
    }
    plan_.timing.reset();
}

/// This comes first, in a loop so short that the processor follows several handles at once.
void Loader::list_animated(std::size_t page) {
    const std::size_t first = page_places_[page];
    const HandleTable& handles = store().handles();
    animated_.clear();
    for (std::size_t place = first, end = std::min(first + HandleTable::page_size, slots_.flags.size()); place < end;
         ++place) {
        if ((value_at<std::uint8_t>(slots_.flags, place) & stored::animated) != 0 &&
            value_at<std::uint32_t>(slots_.generations, place) % 2 == 1) {
            const auto slot = static_cast<Slot>(page * HandleTable::page_size + place - first);
            animated_.emplace_back(slot, handles[slot].alive() ? handles[slot].location() : Location{});
        }
    }
}

Loader::PlayedContent Loader::played_by(const Reader& in, const PlayRecord& record) const {
    const IdRemap::ClipMatch& shown = listed(in, remap_->clips, record.shown_clip);
    in.require(shown.timing.has_value(), "a playhead is out of range");
    return {{record.clip, record.shown_clip, record.still_sheet},
            listed(in, remap_->clips, record.clip).id,
            &shown,
            &listed(in, remap_->sheets, record.still_sheet),
            shown.is_same ? &ClipTimeline::of(*shown.timing) : nullptr};
}

/// `at` is none if the sprite was dropped. `played` is that of the record before.
FLIPSHEET_INLINE void Loader::read_playback(Reader& in, Slot slot, Location at, PlayedContent& played) {
    const auto record = unpack_record<PlayRecord>(in.take(PlayRecord::size).data());
    if (played.shown == nullptr || played.stored != std::tuple(record.clip, record.shown_clip, record.still_sheet)) {
        played = played_by(in, record);
    }
    const ClipId clip = played.clip;
    const IdRemap::ClipMatch& old = *played.shown;
    const IdRemap::SheetMatch& still = *played.still;
    const Playback playback{playhead_of(record), clip.index, (record.flags & AnimationState::despawn_at_end) != 0};
    in.require(playback.playhead.speed.valid() && (played.same == nullptr || fits(playback.playhead, *played.same)),
               "a playhead is out of range");
    in.require(!still.id || record.still_frame < still.frames.size(), "a sprite had a frame that its sheet lacks");
    const bool has_plans = !(queues_.done() && machines_.done()) && read_plans(slot, playback.despawn_at_end);
    if (!at) {
        return;
    }

    const Chunk& chunk = store().chunk(at.chunk());
    const SheetIndex sheet = chunk.cell(column::sheet, at.row());
    std::uint32_t& frame = chunk.cell(column::frame, at.row());
    AnimationState& own = chunk.cell(column::animation, at.row());
    own.still_frame = still.id ? carried(still.frames, record.still_frame) : frame;
    own.still_sheet = still.id ? static_cast<SheetIndex>(still.id.index) : sheet;
    if (clip && old.is_same && !has_plans) { // For most sprites, `carry` would come to only this.
        if (const ResolvedClip shown = animation_->resolve(at, clip.index);
            shown.index == old.id.index && shown.entry.sheet == sheet) {
            frame = animation_->schedule(at, playback, shown.entry);
            if (shown.mirrored) {
                store().set_flags(at, flag::flip_x_locked, flag::flip_x_locked);
            }
            return;
        }
    }
    if (!has_plans) {
        clear_plans(playback.despawn_at_end);
    }
    plan_.clip = clip;
    plan_.timing = old.timing;
    plan_.playhead = playback.playhead;
    carry(*animation_, at, plan_);
}

void Loader::clear_plans(bool despawn_at_end) noexcept {
    plan_.despawn_at_end = despawn_at_end;
    plan_.cues.clear();
    plan_.names.reset();
    plan_.machine = {};
}

/// Reads a sprite's queue and its machine into the plan. Returns whether it has either.
bool Loader::read_plans(Slot slot, bool despawn_at_end) {
    clear_plans(despawn_at_end);
    if (has_record(queues_, slot)) {
        queues_(plan_.cues);
        for (Cue& cue : plan_.cues) {
            cue = {listed(queues_, remap_->clips, cue.clip.index).id, cue.speed, plan_.despawn_at_end};
        }
    }
    if (has_record(machines_, slot)) {
        machines_.require(plan_.cues.empty() && !plan_.despawn_at_end, "a machine's sprite has other plans");
        read_machine(slot);
    }
    return plan_.names || !plan_.cues.empty();
}

void Loader::read_machine(Slot slot) {
    const IdRemap::MachineMatch& machine = listed(machines_, remap_->machines, machines_.read<std::uint32_t>());
    const MachineNames& names = *(plan_.names = machine.names);
    plan_.machine = machine.id;
    plan_.state = {machines_.read<std::int32_t>(), machines_.read<std::uint32_t>()};
    machines_.require(plan_.state.state >= 0 && plan_.state.state < std::ssize(names.states),
                      "a machine has no such state");
    machines_.require(std::uint64_t{plan_.state.triggers} >> names.triggers.size() == 0,
                      "a machine has no such trigger");
    for (float& value : std::span(plan_.state.parameters).first(names.parameters.size())) {
        machines_(value);
        machines_.require(!std::isnan(value), "a parameter is not a number");
    }
    plan_.timers.clear();
    if (has_record(timers_, slot)) {
        timers_.read<std::uint32_t>(); // The machine again.
        timers_(plan_.timers);
    }
    for (std::uint32_t least = 0; const TriggerTimer& timer : plan_.timers) {
        timers_.require(timer.trigger >= std::exchange(least, timer.trigger + 1) &&
                            timer.trigger < names.triggers.size() && timer.left > Time::zero(),
                        "a trigger's lifetime is out of range");
    }
}

void Loader::read_sprite_times() const {
    constexpr Flags timed = flag::animated | flag::tweened;
    read_records<Time>("HOLD", [this](const Reader&, Location at, Time hold) { set_hold(store(), at, hold); });
    for (Reader in = snapshot_->section("PACE"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        const auto scale = in.read<Speed>();
        const auto fraction = in.read<std::uint32_t>();
        in.require(scale.raw() >= 0, "a time scale is out of range");
        if (at) {
            store().edit(column::time_rate, at) = static_cast<std::uint64_t>(scale.raw());
            store().edit(column::time_fraction, at) = store().has(at, timed) ? fraction : 0;
        }
    }
    if (!snapshot_->section("PACE").done() || !snapshot_->section("TRAI").done()) {
        store().for_each_row(flag::attached, flag::attached, [this](Location at) { keep_own_time(store(), at); });
        store().for_each_row(flag::in_family, flag::has_children, [this](Location root) {
            follow_parents_time(animation_->state, animation_->state.sprites.subtree(root));
        });
    }
}

void Loader::read_reports() const {
    read_records<StoredReport>("RPRT", [this](const Reader& in, Location at, const StoredReport& report) {
        const ClipId clip = report.clip ? listed(in, remap_->clips, *report.clip).id : ClipId{};
        animation_->change_signals(at, [&](Signals& own) {
            own.reports = true;
            own.clip = clip;
            std::ranges::transform(report.open, std::back_inserter(own.open),
                                   [this](std::string_view name) { return animation_->content.names().add(name); });
        });
        animation_->note_change(at, report.entered);
    });
}

void Loader::read_fades() const {
    read_records<double>("STIL", [this](const Reader& in, Location at, double share) {
        in.require(share >= 0 && share <= 1, "a share of a frame is out of range");
        store().set(column::still_share, at, share);
    });
    read_records<std::vector<StoredFade>>("FADE", [this](const Reader& in, Location at, const auto& all) {
        in.require(store().has(at, flag::animated), "a sprite that plays nothing has a fade");
        Fades fades;
        for (const auto& [index, fade] : all) {
            const IdRemap::ClipMatch* const match = index ? &listed(in, remap_->clips, *index) : nullptr;
            const bool is_lost = match != nullptr && !match->id;
            fades.begin(match != nullptr ? match->id : ClipId{}, fade.playhead, is_lost ? Time{} : fade.length,
                        fade.elapsed);
        }
        animation_->set_fades(at, fades);
    });
}

void Loader::read_paths() const {
    Reader in = snapshot_->section("BEAT");
    animation_->state.since_beat = in.done() ? Time{} : in.read<Time>();
    in.require(animation_->state.since_beat < Path::interval && in.done(), "it is out of range");
    read_records<Time>(
        "RELS", [this](const Reader&, Location at, Time time) { store().set(column::released_at, at, time.count()); });
    store().for_each_row(flag::keeps_path, flag::keeps_path, [this](Location at) {
        store().set_flags(at, flag::on_path, flag_if(path_shape_of(store(), at).path.is_moving(), flag::on_path));
    });
}

void Loader::read_tweens() const {
    Reader in = snapshot_->section("TWEN");
    animation_->state.last_tween = in.done() ? 0 : in.read<std::uint32_t>();
    for (TweenList list; !in.done(); list.clear()) {
        const Location at = find(in, in.read<Slot>());
        const auto tracks = in.read<std::uint32_t>();
        in.require(tracks <= most_tweens * tween_tag_count, "a sprite has too many tweens");
        while (list.tracks.size() < tracks) {
            auto [track, name] = in.read<StoredTrack>();
            track.name = animation_->content.tween_names().add(name);
            if (in.version() > 1) {
                in(track.start, track.is_implied);
            }
            track.first_segment = static_cast<std::uint32_t>(list.segments.size());
            for (std::uint32_t i = 0; i < track.segment_count; ++i) {
                list.segments.push_back(in.read<Segment>());
            }
            in.require(list.is_valid(track) && !(track.begun && track.property == end_tag), "a tween is out of range");
            list.tracks.push_back(track);
        }
        if (at) {
            in.require(!store().has(at, flag::tweened), "a sprite's tweens come twice");
            in.require(list.segments.size() <= most_segments, "a sprite has too many tweens");
            SpriteTweens tweens(animation_->state, at);
            tweens.list() = list;
            tweens.done();
        }
    }
}

} // namespace flipsheet
