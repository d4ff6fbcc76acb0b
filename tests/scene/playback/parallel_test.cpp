#include "scene/scene_fixture.hpp"
#include "scene/script.hpp"

#include <atomic>
#include <thread>

namespace flipsheet::test {
namespace {

/// Hands out the jobs, last first, to threads of its own.
ParallelFor on_threads(int workers, std::size_t& jobs_run) {
    return [workers, &jobs_run](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::atomic<std::ptrdiff_t> left = static_cast<std::ptrdiff_t>(count);
        std::vector<std::thread> threads(static_cast<std::size_t>(workers));
        for (std::thread& thread : threads) {
            thread = std::thread([&] {
                for (std::ptrdiff_t next = --left; next >= 0; next = --left) {
                    job(static_cast<std::size_t>(next));
                }
            });
        }
        std::ranges::for_each(threads, &std::thread::join);
        jobs_run += count;
    };
}

/// The checksum and the number of events after each update of a large scene, and the events of the last.
std::pair<std::vector<std::uint64_t>, SceneEvents> play_crowd(Scene& scene) {
    Script script(scene, 5);
    for (int i = 0; i < 120'000; ++i) {
        const SpriteId id = scene.spawn({.clip = script.dice.of(script.clips),
                                         .report_loops = i % 3 == 0,
                                         .play = {.offset = script.random_step(), .despawn_at_end = i % 50 == 0}});
        if (i % 7 == 0) {
            scene.run(id, script.machine);
        } else if (i % 11 == 0) {
            scene.queue(id, script.dice.of(script.clips), -1);
        } else if (i % 13 == 0) {
            scene.attach(id, {id.index - 1, id.generation});
        }
    }
    std::vector<std::uint64_t> results;
    for (const auto step : {16ms, 16ms, 200ms, 16ms}) {
        scene.update(step);
        results.insert(results.end(), {scene.checksum(), scene.events().size()});
    }
    return {results, events_in(scene)};
}

TEST(Parallel, AnyNumberOfWorkersGivesTheSameResult) {
    Scene alone;
    const auto expected = play_crowd(alone);
    for (const int workers : {1, 3}) {
        std::size_t jobs_run = 0;
        Scene shared({.parallel_for = on_threads(workers, jobs_run)});
        EXPECT_TRUE(play_crowd(shared) == expected);
        EXPECT_GE(jobs_run, 8U);
    }
}

} // namespace
} // namespace flipsheet::test
