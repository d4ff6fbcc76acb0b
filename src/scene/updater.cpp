#include "scene/updater.hpp"

#include <tuple>
#include <utility>

namespace flipsheet {
namespace {

/// Sprites to a job: enough that handing it to another thread is worth while.
constexpr std::size_t job_size = 32'768;

template <class Value> void move_all(std::vector<Value>& from, std::vector<Value>& to) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

} // namespace

void Updater::update(const ContentRegistry& library, Stage& stage, Time step) {
    all_.events.clear();
    all_.deferred.clear();
    all_.attached.clear();
    all_.frames_changed = false;
    if (step < Time::zero()) {
        return;
    }
    stage.players.close_gaps();
    steps_.resize(stage.players.groups.size());
    for (std::size_t number = 0; number < steps_.size(); ++number) {
        TimeGroup& group = stage.players.groups[number];
        steps_[number] = {group.clock, group.now};
        group.now = after(group.now, group.clock.tick(step));
        if (!group.clock.paused) {
            sweep(library, stage, number);
        }
    }
    play_attached(library, stage);
    if (all_.frames_changed) {
        stage.sprites.driven_frames_changed();
    }
    settle(stage);
    sort_events();
}

void Updater::sweep(const ContentRegistry& library, Stage& stage, std::size_t number) {
    TimeGroup& group = stage.players.groups[number];
    const FrameWriter write = stage.sprites.frame_writer();
    const std::size_t size = group.due.size();
    const std::size_t jobs = size / job_size;
    if (!parallel_for_ || jobs < 2) {
        return Sweep(library, stage, write, group, steps_[number], all_).run(0, size);
    }
    jobs_.resize(std::max(jobs_.size(), jobs));
    const auto run = [&](std::size_t job) {
        Sweep(library, stage, write, group, steps_[number], jobs_[job])
            .run(job * job_size, job + 1 == jobs ? size : (job + 1) * job_size);
    };
    parallel_for_(jobs, std::cref(run));
    for (Harvest& harvest : jobs_) {
        move_all(harvest.events, all_.events);
        move_all(harvest.deferred, all_.deferred);
        move_all(harvest.attached, all_.attached);
        all_.frames_changed |= std::exchange(harvest.frames_changed, false);
    }
}

/// Owners first, because an attached sprite's time stops when it despawns with its owner.
void Updater::play_attached(const ContentRegistry& library, Stage& stage) {
    if (all_.attached.empty()) {
        return;
    }
    const LazyColumn<Family>& families = stage.attachments.families();
    keys_.clear();
    for (const Slot slot : all_.attached) {
        std::uint32_t depth = 0;
        for (Slot owner = families[slot].owner; owner != no_slot; owner = families[owner].owner) {
            ++depth;
        }
        keys_.push_back({depth, slot});
    }
    sort_by_key(keys_, spare_keys_);

    const FrameWriter write = stage.sprites.frame_writer();
    std::size_t noted = 0;
    for (const auto [depth, slot] : keys_) {
        for (; noted < all_.deferred.size(); ++noted) {
            ends_.set(all_.deferred[noted].slot, all_.deferred[noted].ended);
        }
        const Seat seat = stage.players.seat(slot);
        const GroupStep& step = steps_[stage.players.traits[slot].group];
        Time time = between(step.start, seat.group.now);
        for (Slot owner = families[slot].owner; owner != no_slot; owner = families[owner].owner) {
            time = ends_[owner] ? std::min(time, Clock(step.clock).tick(*ends_[owner])) : time;
        }
        Sweep(library, stage, write, seat.group, step, all_).play(seat.place, after(step.start, time));
    }
    for (const Deferred& deferred : all_.deferred) {
        ends_.set(deferred.slot, std::nullopt);
    }
}

void Updater::settle(Stage& stage) {
    // The order shows only where sprites join groups.
    const auto joiners = std::partition(all_.deferred.begin(), all_.deferred.end(),
                                        [](const Deferred& deferred) { return !deferred.changed_sheet; });
    std::sort(joiners, all_.deferred.end(), [](const Deferred& a, const Deferred& b) {
        return std::tie(a.changed_sheet, a.slot) < std::tie(b.changed_sheet, b.slot);
    });
    for (const Deferred& deferred : all_.deferred) {
        if (deferred.mirrored) {
            stage.sprites.set_features(deferred.slot, feature::flip_x, flip_features(*deferred.mirrored, false));
        }
        stage.show(deferred.slot, deferred.changed_sheet.has_value());
    }
    for (const Deferred& deferred : all_.deferred) {
        if (deferred.ended && stage.sprites.table().tags[deferred.slot].alive()) {
            stage.despawn(deferred.slot);
        }
    }
}

void Updater::sort_events() {
    std::vector<Event>& events = all_.events;
    if (std::ranges::is_sorted(events, {}, [](const Event& event) { return event.sprite.index; })) {
        return;
    }
    keys_.clear();
    for (const Event& event : events) {
        keys_.push_back({event.sprite.index, static_cast<std::uint32_t>(keys_.size())});
    }
    sort_by_key(keys_, spare_keys_);
    spare_events_.clear();
    spare_events_.reserve(events.capacity());
    for (const auto [slot, place] : keys_) {
        spare_events_.push_back(events[place]);
    }
    events.swap(spare_events_);
}

} // namespace flipsheet
