#include "scene/scene_fixture.hpp"
#include "scene/script.hpp"
#include "support/threads.hpp"

namespace flipsheet::test {
namespace {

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

TEST(Parallel, WorkersCullAndSortAsOneDoes) {
    const auto order_in = [](Scene& scene) {
        const SheetId sheet = scene.add_sheet(hero_art());
        scene.configure_layer(0, {.order = Order::y});
        Dice dice(3);
        std::vector<std::pair<int, SpriteId>> expected;
        for (int i = 0; i < 100'000; ++i) {
            const int x = dice.one_in(10) ? 900 : dice.below(400);
            const int y = dice.below(400);
            const SpriteId id = scene.spawn({.sheet = sheet, .position = {x, y}});
            if (x < 900) {
                expected.emplace_back(y, id);
            }
        }
        std::ranges::sort(expected);
        const Ids found = scene.pick_area({{-50, -50}, {450, 450}});
        return std::ranges::equal(found, expected, {}, {}, &std::pair<int, SpriteId>::second);
    };
    std::size_t jobs_run = 0;
    Scene shared({.parallel_for = on_threads(3, jobs_run)});
    EXPECT_TRUE(order_in(shared));
    EXPECT_GE(jobs_run, 10U);
}

} // namespace
} // namespace flipsheet::test
