#include "scene/playback/updater.hpp"
#include "sprites/view/key_sort.hpp"

namespace flipsheet {
namespace {

/// Enough that handing a job to another thread is worth while.
constexpr std::size_t chunks_per_job = 32;

template <class Value> void move_all(std::vector<Value>& from, std::vector<Value>& to) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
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
    animation.state.sprites.close_gaps();
    chunks_.clear();
    for (const BucketIndex index : store.buckets().bottom_up()) {
        if (const DrawBucket& bucket = store.buckets()[index]; (bucket.any_flags & flag::animated) != 0) {
            std::ranges::copy_if(bucket.chunks, std::back_inserter(chunks_), [&](ChunkIndex chunk) {
                return store.chunk(chunk).values(column::countdown) != nullptr;
            });
        }
    }
    run_jobs(animation);
    for (const ChunkIndex index : output_.changed) {
        store.mark(index, change::frame);
    }
    transitions_.play_all(animation, groups_, output_.unfinished, output_.events);
    sort_events();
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

/// By slot. Each sprite's events are already together, and in order.
void Updater::sort_events() {
    std::vector<Event>& events = output_.events;
    if (std::ranges::is_sorted(events, {}, [](const Event& event) { return event.sprite.index; })) {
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
        sorted_events_.push_back(events[static_cast<std::uint32_t>(item)]);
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
