#include "scene/playback/state_reports.hpp"

namespace flipsheet {
namespace {

template <class Visit>
void for_each_open_window(const AnimationSystem& animation, Location at, const Playback& playback, Visit visit) {
    const ResolvedClip shown = animation.resolve(at, playback.clip);
    ClipTimeline::of(shown.clip()).for_each_window([&](int place, std::string_view name) {
        if (in_window(shown.clip(), playback.playhead, name)) {
            visit(shown.entry.windows[static_cast<std::size_t>(place)]);
        }
    });
}

void report_sprite(const AnimationSystem& animation, Location at, std::vector<Event>& events) {
    const SpriteStore& store = animation.store();
    const ContentRegistry& content = animation.content;
    Signals& told = animation.state.signals[store.cell(column::signals, at)];
    const auto add = [&](EventKind kind, ClipId clip, std::string_view name) {
        events.push_back({store.id(at), store.get(own_column<property::User>, at),
                          content.clips().contains(clip) ? clip : ClipId{}, kind, name, 1});
    };
    const std::optional<Playback> now =
        store.has(at, flag::animated) ? std::optional(animation.read(at)) : std::nullopt;
    const ClipId clip = now ? content.clips().id(now->clip) : ClipId{};
    const bool goes_on = now && clip == told.clip && !told.entered;
    for (const NameId name : told.open) {
        const std::string_view text = content.names().text(name);
        if (!goes_on || !in_window(animation.resolve(at, now->clip).clip(), now->playhead, text)) {
            add(EventKind::window_closed, told.clip, text);
        }
    }
    if (told.entered && animation.machine(at) != nullptr) {
        add(EventKind::state_entered, clip, state_name(animation, at, store.cell(column::machine_place, at).state));
    }
    if (now) {
        for_each_open_window(animation, at, *now, [&](NameId name) {
            if (!goes_on || std::ranges::count(told.open, name) == 0) {
                add(EventKind::window_opened, clip, content.names().text(name));
            }
        });
        remember_windows(animation, at, *now);
    } else {
        told.clip = {};
        told.open.clear();
    }
    told.entered = told.listed = false;
}

} // namespace

void set_report_states(const AnimationSystem& animation, Location at, bool report) {
    if (animation.signals(at).reports != report) {
        animation.change_signals(at, [report](Signals& own) {
            own.stop_reporting();
            own.reports = report;
        });
        animation.refresh(at);
    }
}

void report_changes(const AnimationSystem& animation, std::vector<Event>& events) {
    for (const SpriteId id : animation.state.to_report) {
        if (const Location at = animation.store().find(id); at && animation.signals(at).listed) {
            report_sprite(animation, at, events);
        }
    }
    animation.state.to_report.clear();
    release_if_oversized(animation.state.to_report, animation.store().size());
}

void remember_windows(const AnimationSystem& animation, Location at, const Playback& playback) {
    Signals& told = animation.state.signals[animation.store().cell(column::signals, at)];
    FLIPSHEET_ASSERT(told.reports);
    told.clip = animation.content.clips().id(playback.clip);
    told.open.clear();
    for_each_open_window(animation, at, playback, [&told](NameId name) { told.open.push_back(name); });
}

std::string_view state_name(const AnimationSystem& animation, Location at, int state) {
    NameTable& names = animation.content.names();
    return names.text(names.add(animation.machine(at)->machine.desc().states[static_cast<std::size_t>(state)].name));
}

} // namespace flipsheet
