#include "scene/playback/updater.hpp"
#include "scene/playback/state_reports.hpp"
#include "sprites/view/key_sort.hpp"

namespace flipsheet {
namespace {

/// Enough that handing a job to another thread is worth while.
constexpr std::size_t chunks_per_job = 32;

template <class Value> void move_all(std::vector<Value>& from, std::vector<Value>& to) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

/// What was reported at the start of the update may have happened again within it. The events are sorted.
void merge_reported_changes(std::vector<Event>& events) {
    auto end = events.begin();
    for (auto own = events.begin(); const Event& event : events) {
        own = own != end && own->sprite == event.sprite ? own : end;
        const bool can_repeat = event.kind > EventKind::finished && event.kind < EventKind::tween_finished;
        const auto same = std::find_if(can_repeat ? own : end, end, [&event](const Event& other) {
            return other.kind == event.kind && other.clip == event.clip && other.marker == event.marker;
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
    SpriteStore& store = animation.store();
    output_.events.clear();
    output_.changed.clear();
    output_.unfinished.clear();
    release_unused_memory(store.size());
    if (step < Time::zero()) {
        return;
    }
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
    report_changes(animation, output_.events);
    const bool any_changes = !output_.events.empty();
    endings_.restart(store.size());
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
    transitions_.play_all({animation, groups_, output_.events, endings_}, output_.unfinished);

    std::ranges::copy_if(tweens_.events(), std::back_inserter(output_.events), [&](const Event& event) {
        return event.first <= endings_.end_of(store, store.find(event.sprite));
    });
    for (const SpriteId id : endings_.sprites()) {
        despawn(animation, id);
    }
    pass_sprite_times(store, groups_);
    sort_events();
    if (any_changes) {
        merge_reported_changes(output_.events);
    }
}

void Updater::run_jobs(const AnimationSystem& animation) {
    const auto run = [&](std::span<const ChunkIndex> chunks, JobOutput& output) {
        UpdateJob job(animation, kernels_, groups_, output);
        for (const ChunkIndex index : chunks) {
            job.run(index);
        }
    };
    const std::size_t jobs = std::min(chunks_.size(), animation.store().size() / chunk_rows) / chunks_per_job;
    if (!parallel_for_ || jobs < 2) {
        return run(chunks_, output_);
    }
    job_outputs_.resize(std::max(job_outputs_.size(), jobs));
    const auto run_share = [&](std::size_t job) {
        const std::size_t first = job * chunks_.size() / jobs;
        run(std::span(chunks_).subspan(first, (job + 1) * chunks_.size() / jobs - first), job_outputs_[job]);
    };
    parallel_for_(jobs, std::cref(run_share));
    for (JobOutput& output : job_outputs_) {
        move_all(output.events, output_.events);
        move_all(output.changed, output_.changed);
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
        job_outputs_.clear();
    }
}

} // namespace flipsheet
