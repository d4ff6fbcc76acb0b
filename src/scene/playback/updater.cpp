#include "scene/playback/updater.hpp"
#include "scene/playback/state_reports.hpp"
#include "sprites/order/key_sort.hpp"

namespace flipsheet {
namespace {

template <class Value> void move_all(std::vector<Value>& from, std::vector<Value>& to) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

/// What was reported at the start of the update, or in one stage, may have happened again. The events are sorted.
void merge_repeats(std::vector<Event>& events) {
    auto end = events.begin();
    for (auto own = events.begin(); const Event& event : events) {
        own = own != end && own->sprite == event.sprite ? own : end;
        const bool can_repeat = event.kind != EventKind::tween_finished;
        const auto same = std::find_if(can_repeat ? own : end, end, [&event](const Event& other) {
            return other.kind == event.kind && other.clip == event.clip && other.marker == event.marker &&
                   (event.kind != EventKind::marker || other.marker.data() == event.marker.data());
        });
        if (same == end) {
            *end++ = event;
        } else {
            same->count += event.count;
            same->last = event.last;
        }
    }
    events.erase(end, events.end());
}

} // namespace

void Updater::update(const AnimationSystem& animation, Time step) {
    const SpriteStore& store = animation.store();
    output_.events.clear();
    release_unused_memory(store.size());
    marked_boxes_.begin_update(store.size());
    if (step < Time::zero()) {
        return;
    }
    tweens_.forget_unused_names(animation);
    bool may_repeat = false;
    Time done{};
    do {
        const Time length = paths_.begin_stage(animation, step - done);
        const std::size_t earlier = output_.events.size();
        may_repeat |= run_stage(animation, length) || earlier > 0;
        for (Event& event : std::span(output_.events).subspan(done > Time::zero() ? earlier : output_.events.size())) {
            event.first += done;
            event.last += done;
        }
        done += length;
    } while (done < step);
    paths_.begin_stage(animation, {}); // For the sprites that have come to keep a path.
    sort_events();
    if (may_repeat) {
        merge_repeats(output_.events);
    }
    animation.state.sprites.end_step();
}

/// Adds to the events. Returns whether any was of a change that the game made before.
bool Updater::run_stage(const AnimationSystem& animation, Time step) {
    SpriteStore& store = animation.store();
    output_.changed.clear();
    output_.leading.clear();
    output_.unfinished.clear();
    groups_.clear();
    for (Clock& clock : animation.state.clocks) {
        groups_.push_back({clock});
        groups_.back().passed = clock.tick(step);
    }
    for (std::size_t group = 0; group < animation.state.shared_times.size(); ++group) {
        if (std::optional<Time>& time = animation.state.shared_times[group]) {
            *time += std::min(groups_[group].passed, max_time - *time);
        }
    }
    animation.state.sprites.close_gaps();
    const std::size_t earlier = output_.events.size();
    report_changes(animation, output_.events);
    const bool any_changes = output_.events.size() > earlier;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        animation.state.updates[group] += groups_[group].clock.paused ? 0 : 1;
    }
    endings_.restart(store.size());
    PathKeeper::pass_time(animation, groups_, step);
    tweens_.update(animation, groups_, endings_);

    chunks_.clear();
    for_each_chunk_near(store, flag::animated, [&](ChunkIndex index) {
        if (store.chunk(index).values(column::countdown) != nullptr) {
            chunks_.push_back(index);
        }
    });
    run_jobs(animation);
    for (const ChunkIndex index : output_.changed) {
        store.mark(index, change::frame);
    }
    for (const Location at : output_.leading) {
        animation.state.sprites.note_step(at);
    }
    animation.state.sprites.note_time();
    transitions_.play_all({animation, groups_, output_.events, endings_}, output_.unfinished);

    std::ranges::copy_if(tweens_.events(), std::back_inserter(output_.events), [&](const Event& event) {
        return event.first <= endings_.end_of(store, store.find(event.sprite));
    });
    marked_boxes_.note_departures(animation.state.sprites, endings_.sprites());
    for (const SpriteId id : endings_.sprites()) {
        despawn(animation, id);
    }
    pass_sprite_times(store, groups_);
    return any_changes;
}

void Updater::run_jobs(const AnimationSystem& animation) {
    const Jobs& jobs = animation.store().jobs();
    const std::size_t count = jobs.count_for(std::min(chunks_.size() * chunk_rows, animation.store().size()));
    job_outputs_.resize(std::max(job_outputs_.size(), count - 1));
    jobs.share(count, chunks_.size(), [&](std::size_t number, Range range) {
        UpdateJob job(animation, groups_, number == 0 ? output_ : job_outputs_[number - 1]);
        for (const ChunkIndex index : std::span(chunks_).subspan(range.first, range.size())) {
            job.run(index);
        }
    });
    for (JobOutput& output : job_outputs_) {
        move_all(output.events, output_.events);
        move_all(output.changed, output_.changed);
        move_all(output.leading, output_.leading);
        move_all(output.unfinished, output_.unfinished);
    }
}

/// By slot, and then by first time. Those of one moment keep their order.
void Updater::sort_events() {
    std::vector<Event>& events = output_.events;
    if (std::ranges::is_sorted(events, {},
                               [](const Event& event) { return std::pair(event.sprite.index, event.first); })) {
        return;
    }
    std::span<std::uint64_t> order(event_order_.room_for(2 * events.capacity()), events.size());
    for (std::size_t i = 0; i < events.size(); ++i) {
        order[i] = std::uint64_t{events[i].sprite.index} << 32U | i;
    }
    if (order.size() < 256) {
        std::ranges::sort(order);
    } else {
        order = radix_sort(order, order.data() + order.size());
    }
    sorted_events_.clear();
    sorted_events_.reserve(events.capacity());
    for (const std::uint64_t item : order) {
        const Event& event = events[static_cast<std::uint32_t>(item)];
        auto place = sorted_events_.end();
        while (place != sorted_events_.begin() && place[-1].sprite == event.sprite && place[-1].first > event.first) {
            --place;
        }
        sorted_events_.insert(place, event);
    }
    events.swap(sorted_events_);
}

void Updater::release_unused_memory(std::size_t sprites) {
    const bool had_more_events = release_if_oversized(output_.events, sprites);
    if (release_if_oversized(output_.unfinished, sprites) || had_more_events) {
        sorted_events_ = std::vector<Event>();
        event_order_ = {};
        output_.leading = std::vector<Location>();
        job_outputs_.clear();
    }
}

} // namespace flipsheet
