#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

/// A sequence of rotations the slow, obvious way: a list of its value at every tick.
std::vector<float> unrolled(const TweenSequence& sequence, float value) {
    std::vector<float> pass{value};
    for (const Tween& step : sequence.steps) {
        pass.insert(pass.end(), static_cast<std::size_t>(step.delay.count()), value);
        const float target = *step.rotation + (step.relative ? value : 0);
        const std::int64_t ticks = step.duration.count();
        for (int way = 0; way < step.repeat * (step.yoyo ? 2 : 1); ++way) {
            for (std::int64_t tick = 1; tick <= ticks; ++tick) {
                const std::int64_t done = way % 2 == 1 ? ticks - tick : tick;
                pass.push_back(value + (target - value) *
                                           ease(step.ease, static_cast<float>(done) / static_cast<float>(ticks)));
            }
        }
        value = pass.back();
    }
    std::vector<float> all = pass;
    if (sequence.yoyo) {
        all.insert(all.end(), pass.rbegin() + 1, pass.rend());
    }
    for (const std::vector<float> once = all; std::ssize(all) - 1 < sequence.repeat * (std::ssize(once) - 1);) {
        all.pop_back();
        all.insert(all.end(), once.begin(), once.end());
    }
    return all;
}

TweenSequence random_sequence(Dice& dice) {
    TweenSequence sequence{{}, dice.between(1, 3), dice.one_in(2)};
    for (int count = dice.between(1, 4); count > 0; --count) {
        const bool yoyo = dice.one_in(3);
        sequence.steps.push_back({.rotation = static_cast<float>(dice.between(-9, 9)),
                                  .duration = Time{dice.between(1, 9)},
                                  .ease = static_cast<Ease>(dice.below(31)),
                                  .delay = Time{dice.below(3)},
                                  .repeat = yoyo ? dice.between(1, 3) : 1,
                                  .yoyo = yoyo,
                                  .relative = dice.one_in(2)});
    }
    return sequence;
}

TEST(TweenModel, RandomSequencesHitStopsAndTimeScalesAgreeWithAListOfEveryTick) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        Scene scene;
        const SpriteId id = scene.spawn({.sheet = scene.add_sheet(row_of_frames(1)), .rotation = 3});
        const TweenSequence sequence = random_sequence(dice);
        const std::vector<float> values = unrolled(sequence, 3);
        const int quarters = dice.between(1, 8);
        scene.set_time_scale(id, quarters / 4.0);
        scene.tween_sequence(id, sequence);
        for (int passed = 0, hold = 0, tick = 0; tick < std::ssize(values) - 1;) {
            const int freeze = dice.one_in(5) ? dice.below(6) : 0;
            const int step = dice.below(dice.one_in(9) ? 40 : 4);
            scene.hit_stop(id, Time{freeze});
            scene.update(Time{step});
            hold = std::max(hold, freeze);
            passed += std::max(step - hold, 0);
            hold = std::max(hold - step, 0);
            tick = std::min(passed * quarters / 4, static_cast<int>(values.size()) - 1);
            ASSERT_NEAR(scene.transform(id).rotation, values[static_cast<std::size_t>(tick)], 1e-4)
                << seed << " at " << tick;
            ASSERT_EQ(scene.events().size(), tick == std::ssize(values) - 1 ? 1U : 0U) << seed;
        }
    }
}

/// An endless tween from the origin, whose pass is more ticks than a float can tell apart.
struct Patrol {
    SpriteId id;
    Easing easing;
    std::int64_t pass = 0;
    bool yoyo = false;
    std::int64_t held = 0; ///< At its start.

    [[nodiscard]] float share_of_the_way(std::int64_t time) const {
        time -= held;
        const double share = static_cast<double>(time % pass) / static_cast<double>(pass);
        return ease(easing, static_cast<float>(yoyo && time / pass % 2 == 1 ? 1 - share : share));
    }
};

/// With `is_mixed`, they differ in their easings, some are held, and sprites without tweens are among them.
std::vector<Patrol> start_patrols(Scene& scene, Dice& dice, bool is_mixed) {
    const SheetId sheet = scene.add_sheet(row_of_frames(1));
    std::vector<Patrol> patrols(1100);
    for (Patrol& patrol : patrols) {
        patrol = {scene.spawn({.sheet = sheet}), Ease::in_out_sine, dice.between(100'000'000, 900'000'000),
                  dice.one_in(2)};
        if (is_mixed) {
            patrol.easing =
                dice.one_in(40) ? Easing::bezier(0.2F, 0, 0.4F, 1) : Easing(static_cast<Ease>(dice.below(31)));
            patrol.held = dice.one_in(3) ? dice.below(1'000'000) : 0;
        }
        if (is_mixed && dice.one_in(9)) {
            scene.spawn({.sheet = sheet});
        }
        scene.tween(patrol.id, {.position = Vec2{8, -2},
                                .duration = Time{patrol.pass},
                                .ease = patrol.easing,
                                .repeat = 0,
                                .yoyo = patrol.yoyo});
        scene.hit_stop(patrol.id, Time{patrol.held});
    }
    return patrols;
}

TEST(TweenModel, ManyAtOnceAreEachWhereItsOwnTicksAndEasingPutIt) {
    for (const bool is_mixed : {false, true}) {
        Dice dice(5);
        Scene scene;
        const std::vector<Patrol> patrols = start_patrols(scene, dice, is_mixed);
        Time time{};
        for (int round = 0; round < 20; ++round) {
            const Time step = round % 5 == 4 ? std::chrono::days(9) : Time{dice.between(1'000'000, 200'000'000)};
            scene.update(step);
            time += step;
            for (const Patrol& patrol : patrols) {
                const float share = patrol.share_of_the_way(time.count());
                ASSERT_NEAR(scene.position(patrol.id).x, 8 * share, 4e-3) << is_mixed << " in round " << round;
                ASSERT_NEAR(scene.position(patrol.id).y, -2 * share, 1e-3) << is_mixed << " in round " << round;
            }
        }
    }
}

/// One number of a sprite, which rises by 100 in 100 seconds, evenly or by the square of the time.
struct Rise {
    float from = 0;
    std::optional<int> seconds{}; ///< Since it began.
    bool is_square = false;

    [[nodiscard]] float value() const {
        const auto passed = static_cast<float>(seconds.value_or(0));
        return from + (is_square ? passed * passed / 100 : passed);
    }
    /// Returns a tween that goes on from here, but for its target.
    Tween begin(bool square) {
        *this = {value(), 0, square};
        return {.duration = 100s, .ease = square ? Ease::in_quad : Ease::linear};
    }
};

struct Riser {
    SpriteId id;
    Rise rotation{};
    Rise depth{};
};

void change_one_thing(Scene& scene, std::vector<Riser>& all, Dice& dice, int kind) {
    Riser& one = dice.of(all);
    if (kind < 3) {
        Rise& rise = kind == 0 ? one.depth : one.rotation;
        Tween tween = rise.begin(kind == 2);
        (kind == 0 ? tween.depth : tween.rotation) = rise.from + 100;
        scene.tween(one.id, tween);
    } else if (kind == 3) {
        scene.cancel_tweens(one.id);
        one = {one.id, {one.rotation.value()}, {one.depth.value()}};
    } else if (kind == 4) {
        scene.set_layer(one.id, 1 - scene.layer(one.id));
    } else {
        for (int left = kind == 5 ? 1 : 200; left > 0; --left) { // So many gaps are soon closed.
            std::swap(dice.of(all), all.back());
            scene.despawn(all.back().id);
            all.pop_back();
        }
    }
}

TEST(TweenModel, AChangeAfterFramesInWhichNothingChangedIsFollowedAtOnce) {
    Dice dice(6);
    Scene scene;
    const SheetId sheet = scene.add_sheet(hero_art());
    std::vector<Riser> all(1100);
    for (Riser& each : all) {
        each.id = scene.spawn({.sheet = sheet});
        Tween tween = each.rotation.begin(false);
        tween.rotation = 100;
        scene.tween(each.id, tween);
    }
    const std::vector<std::byte> at_first = scene.snapshot();
    const std::vector<Riser> all_at_first = all;
    for (int frame = 0; frame < 72; ++frame) {
        if (frame % 24 == 23) {
            scene.restore(at_first);
            all = all_at_first;
        } else if (frame % 3 == 2) {
            change_one_thing(scene, all, dice, frame % 24 / 3);
        }
        scene.update(1s);
        ASSERT_EQ(stacking(scene).size(), all.size()); // Like a draw, this ends a round of changes.
        for (Riser& each : all) {
            for (Rise* const rise : {&each.rotation, &each.depth}) {
                rise->seconds = rise->seconds ? std::optional(*rise->seconds + 1) : std::nullopt;
            }
            ASSERT_NEAR(scene.transform(each.id).rotation, each.rotation.value(), 1e-3) << "in frame " << frame;
            ASSERT_NEAR(scene.depth(each.id), each.depth.value(), 1e-3) << "in frame " << frame;
        }
    }
}

} // namespace
} // namespace flipsheet::test
