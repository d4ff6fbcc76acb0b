#include "anim/machine_rules.hpp"
#include "scene/playback/controls.hpp"
#include "scene/snapshot/load.hpp"
#include "scene/tweens/sprite_tweens.hpp"

#include <cmath>

namespace flipsheet {
namespace {

MachineState read_machine_state(Reader& in, const IdRemap::MachineMatch& machine) {
    const auto number = in.read<std::uint32_t>();
    in.require(number < machine.states.size(), "a machine has no such state");
    MachineState state{machine.states[number]};
    const auto triggers = in.read<std::uint32_t>();
    for (std::size_t bit = 0; bit < machine.triggers.size(); ++bit) {
        state.triggers |= machine.triggers[bit] < 0 ? 0 : (triggers >> bit & 1U) << machine.triggers[bit];
    }
    for (const int place : machine.parameters) {
        const auto value = in.read<float>();
        in.require(!std::isnan(value), "a parameter is not a number");
        if (place >= 0) {
            state.parameters[static_cast<std::size_t>(place)] = value;
        }
    }
    return state;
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
    const HandleTable& handles = store().handles();
    for (std::size_t page = 0; page < page_places_.size(); ++page) {
        const std::size_t first = page_places_[page];
        const std::size_t end = std::min(first + HandleTable::page_size, slots_.flags.size());
        for (std::size_t place = first; place < end; ++place) {
            if ((value_at<std::uint8_t>(slots_.flags, place) & stored::animated) == 0 ||
                value_at<std::uint32_t>(slots_.generations, place) % 2 == 0) {
                continue;
            }
            const auto record = unpack_record<PlayRecord>(in.take(PlayRecord::size).data());
            const ClipId clip = listed(in, remap_->clips, record.clip).id;
            const HandleEntry entry = handles[static_cast<Slot>(page * HandleTable::page_size + place - first)];
            if (entry.alive() && clip) {
                add_playback(in, entry.location(), clip, record);
            } else if (entry.alive()) {
                animation_->make_still(entry.location());
            }
        }
    }
}

inline void Loader::add_playback(const Reader& in, Location at, ClipId clip, const PlayRecord& record) {
    const auto has = [&](AnimationState::Flag bit) { return (record.flags & bit) != 0; };
    const IdRemap::SheetMatch& still = listed(in, remap_->sheets, record.still_sheet);
    const IdRemap::ClipMatch& old_shown = listed(in, remap_->clips, record.shown_clip);
    const ResolvedClip shown = animation_->resolve(at, clip.index);
    const SheetIndex sheet = store().cell(column::sheet, at);
    std::uint32_t& frame = store().cell(column::frame, at);

    AnimationState& own = store().cell(column::animation, at);
    in.require(!still.id || record.still_frame < still.frames.size(), "a sprite had a frame that its sheet lacks");
    own.still_frame = still.id ? carried(still.frames, record.still_frame) : frame;
    own.still_sheet = still.id ? static_cast<SheetIndex>(still.id.index) : sheet;

    Playback playback{{Time{record.position}, Speed::from_raw(record.speed), record.fraction,
                       has(AnimationState::paused), has(AnimationState::finished), has(AnimationState::released),
                       has(AnimationState::fresh)},
                      clip.index,
                      has(AnimationState::despawn_at_end)};
    Playhead& playhead = playback.playhead;
    if (old_shown.old_timing || old_shown.id.index != shown.index || shown.entry.sheet != sheet) [[unlikely]] {
        const Clip& timing = old_shown.old_timing
                                 ? *old_shown.old_timing
                                 : animation_->content.first_facing(old_shown.id ? old_shown.id : clip);
        playhead = rephase(timing, shown.clip(), playhead);
        rephased_.push_back(store().slot(at));
        to_show_.push_back(store().slot(at));
    }
    const ClipTimeline& timeline = ClipTimeline::of(shown.clip());
    const std::int64_t position = playhead.position.count();
    in.require(playhead.speed.valid() && position == timeline.fold(position, timeline.cycles_for(playhead)),
               "a playhead is out of range");
    const std::uint32_t scheduled = animation_->schedule(at, playback, shown.entry);
    frame = shown.entry.sheet == sheet ? scheduled : frame;
    if (shown.mirrored) {
        store().set_flags(at, flag::flip_x_locked, flag::flip_x_locked);
    }
}

void Loader::read_holds_and_queues() {
    read_records<Time>("HOLD", [this](const Reader&, Location at, Time hold) {
        if (store().has(at, flag::animated | flag::tweened)) {
            store().set(column::hold, at, hold.count());
            to_show_.push_back(store().slot(at));
        }
    });
    for (Reader in = snapshot_->section("QUEU"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
            const auto cue = in.read<Cue>();
            const ClipId clip = listed(in, remap_->clips, cue.clip.index).id;
            if (at && store().has(at, flag::animated)) {
                if (clip) {
                    animation_->push_cue(at, {clip, cue.speed, animation_->read(at).despawn_at_end});
                }
                (clip ? to_show_ : to_review_).push_back(store().slot(at));
            }
        }
    }
}

void Loader::read_machines() {
    for (Reader in = snapshot_->section("MACH"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        const IdRemap::MachineMatch& machine = listed(in, remap_->machines, in.read<std::uint32_t>());
        const MachineState state = read_machine_state(in, machine);
        if (!at || !store().has(at, flag::animated)) {
            continue;
        }
        if (state.state >= 0) {
            in.require(animation_->queue(at).empty() && !animation_->read(at).despawn_at_end,
                       "a machine's sprite has other plans");
            run_machine(at, machine.id.index, state);
        } else {
            to_review_.push_back(store().slot(at));
        }
    }
}

/// A state may play another clip than it did.
void Loader::run_machine(Location at, std::uint32_t machine, const MachineState& state) {
    animation_->set_machine(at, machine, state);
    const std::uint32_t clip = animation_->content.machines()[machine].clip_of(state).index;
    if (store().cell(column::animation, at).clip != clip) {
        Playback playback = animation_->read(at);
        const ResolvedClip shown = animation_->resolve(at, clip);
        playback.playhead = rephase(animation_->resolve(at, playback.clip).clip(), shown.clip(), playback.playhead);
        playback.clip = clip;
        animation_->schedule(at, playback, shown.entry);
        to_review_.push_back(store().slot(at));
    }
    if (MachineRules::of(animation_->content.machines()[machine].machine).has_windows) {
        to_show_.push_back(store().slot(at));
    }
}

void Loader::read_time_scales() const {
    for (Reader in = snapshot_->section("PACE"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        const auto scale = in.read<Speed>();
        const auto fraction = in.read<std::uint32_t>();
        in.require(scale.raw() >= 0 && scale != Speed{}, "a time scale is out of range");
        if (at) {
            PlaybackControls(*animation_, store()).set_time_scale(at, scale);
            store().cell(column::time_fraction, at) = store().has(at, flag::animated | flag::tweened) ? fraction : 0;
        }
    }
}

void Loader::read_signals() {
    for (Reader in = snapshot_->section("LIFE"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        const IdRemap::MachineMatch& machine = listed(in, remap_->machines, in.read<std::uint32_t>());
        for (const TriggerTimer& timer : in.read<std::vector<TriggerTimer>>()) {
            in.require(timer.trigger < machine.triggers.size() && timer.left > Time::zero(),
                       "a trigger's lifetime is out of range");
            const int place = machine.triggers[timer.trigger];
            if (at && place >= 0 && store().get(column::machine, at) == machine.id.index) {
                animation_->change_signals(
                    at, [&](Signals& own) { own.set_timer(static_cast<std::uint32_t>(place), timer.left); });
                to_show_.push_back(store().slot(at));
            }
        }
    }
    read_records<StoredReport>("RPRT", [this](const Reader& in, Location at, const StoredReport& report) {
        const ClipId clip = report.clip ? listed(in, remap_->clips, *report.clip).id : ClipId{};
        animation_->change_signals(at, [&](Signals& own) {
            own.reports = true;
            own.clip = clip;
            std::ranges::transform(report.open, std::back_inserter(own.open),
                                   [this](std::string_view name) { return animation_->content.names().add(name); });
        });
        animation_->note_change(at, report.entered);
        to_show_.push_back(store().slot(at));
    });
}

void Loader::read_tweens() const {
    Reader in = snapshot_->section("TWEN");
    animation_->state.last_tween = in.done() ? 0 : in.read<std::uint32_t>();
    for (TweenList list; !in.done(); list.clear()) {
        const Location at = find(in, in.read<Slot>());
        const auto tracks = in.read<std::uint32_t>();
        in.require(tracks <= most_tweens * (property_count + 1), "a sprite has too many tweens");
        while (list.tracks.size() < tracks) {
            auto [track, name] = in.read<StoredTrack>();
            track.name = animation_->content.names().add(name);
            track.first_segment = static_cast<std::uint32_t>(list.segments.size());
            for (std::uint32_t i = 0; i < track.segment_count; ++i) {
                list.segments.push_back(in.read<Segment>());
            }
            in.require(list.is_valid(track) && !(track.begun && track.property == Property::none),
                       "a tween is out of range");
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
