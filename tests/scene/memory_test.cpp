#include "scene/scene_fixture.hpp"
#include "support/allocations.hpp"
#include "support/skeletons.hpp"

#include <flipsheet/skeleton/poser.hpp>

namespace flipsheet::test {
namespace {

using Memory = SceneTest;

TEST_F(Memory, AddingAndRemovingContentDoesNotGrowIt) {
    const Sheet art = fire_art();
    const auto most_in = [&](int rounds) {
        std::size_t most = 0;
        for (int round = 0; round < rounds; ++round) {
            const SheetId sheet = scene.add_sheet(art);
            const ClipId clip =
                scene.add_clip(hero, {.name = "brief", .frames = {0, 1}, .fps = 9, .markers = {{"m", 0}}});
            scene.play(scene.spawn({.sheet = sheet}), "burn");
            const SpriteId sprite = scene.spawn({.clip = clip});
            if (round % 100 == 0) {
                scene.update(16ms);
            }
            scene.remove_clip(clip);
            scene.remove_sheet(sheet);
            scene.despawn(sprite);
            most = std::max(most, allocations().live_bytes);
        }
        return most;
    };
    const std::size_t early = most_in(1000);
    EXPECT_LE(most_in(10'000), early);
}

TEST_F(Memory, ASpriteStaysWithinItsBudgetAtAnyCount) {
    for (const auto& [clip, budget] : {std::pair{true, 128U}, std::pair{false, 80U}}) {
        Scene crowd;
        const SheetId sheet = crowd.add_sheet(hero_art());
        const SpriteDesc desc{.clip = clip ? crowd.clip(sheet, "run") : ClipId{}, .sheet = sheet};
        const std::size_t before = allocations().live_bytes;
        for (std::size_t count = 1; count <= 50'000; ++count) {
            crowd.spawn(desc);
            ASSERT_TRUE(count < 5000 || allocations().live_bytes - before <= count * budget) << count;
        }
    }
}

TEST_F(Memory, ASteadyFrameOfTweensTriggersAndPanelsAllocatesNothing) {
    const MachineId machine = add_runner();
    Ids ids(2000);
    const auto play = [&](std::size_t frames) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            for (std::size_t i = frame % 20; i < ids.size(); i += 20) {
                scene.despawn(ids[i]);
                ids[i] = scene.spawn({.machine = machine, .report_states = true});
                scene.trigger(ids[i], "hit", 50ms);
                scene.set_panel(ids[i], Panel{.size = Vec2{20, 4}});
                scene.tween(ids[i], {.position = Vec2{9, 9}, .duration = 50ms, .repeat = 0, .yoyo = true});
                scene.tween(ids[i], {.opacity = 0, .duration = 200ms, .name = "fade"});
            }
            scene.update(16ms);
        }
    };
    play(400);
    const std::size_t before = allocations().count;
    play(100);
    EXPECT_EQ(allocations().count, before);
}

TEST_F(Memory, ASteadyFrameWithChurnEventsAndRollbackAllocatesNothing) {
    const MachineId machine = add_runner();
    Ids ids;
    const auto spawn = [&](std::size_t i) {
        const SpriteId id = scene.spawn({.clip = run, .play = {.offset = scene.random_phase(run, i)}});
        scene.run(i % 4 == 0 ? id : SpriteId{}, machine);
        return id;
    };
    for (std::size_t i = 0; i < 2000; ++i) {
        ids.push_back(spawn(i));
    }
    std::vector<std::byte> saved;
    const auto play = [&](std::size_t frames) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            for (std::size_t i = frame % 100; i < ids.size(); i += 100) {
                scene.despawn(ids[i]);
                ids[i] = spawn(i);
            }
            scene.trigger(ids[frame * 4 % ids.size()], "hit");
            scene.update(16ms);
            if (frame % 20 == 0) {
                scene.snapshot(saved);
                scene.restore(saved);
            }
        }
    };
    play(200);
    const std::size_t before = allocations().count;
    play(200);
    EXPECT_EQ(allocations().count, before);
}

TEST_F(Memory, MachinesFacingsAndAttachmentsAllocateNothingInASteadyFrameAndStayWithinTheBudget) {
    const ClipId turning = scene.add_directions("turning", {run, idle, {}, idle});
    const MachineId machine =
        scene.add_machine({"m", {{"walk", turning}, {"die", die}}, {{.to = "die", .when = {{"hurt"}}}}});
    Ids ids(6000);
    Ids found;
    found.reserve(ids.size());
    const std::size_t empty = allocations().live_bytes;
    const auto spawn = [&](std::size_t i) {
        ids[i] = scene.spawn({.machine = machine, .position = {i, 0}});
        scene.attach(scene.spawn({.clip = idle}), ids[i]);
        scene.face(ids[i], {1, i % 3});
    };
    for (std::size_t i = 0; i < ids.size(); ++i) {
        spawn(i);
    }
    EXPECT_LE(allocations().live_bytes - empty, 128 * scene.size());
    std::vector<std::byte> saved;
    const auto play = [&](std::size_t frames) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            for (std::size_t i = frame % 100; i < ids.size(); i += 100) {
                scene.despawn(ids[i]);
                spawn(i);
                scene.set_parameter(ids[(i + 50) % ids.size()], "hurt", 1);
            }
            scene.update(16ms);
            scene.query_circle({}, 9, found);
            if (frame % 50 == 0) {
                scene.snapshot(saved);
                scene.restore(saved);
            }
        }
    };
    play(300);
    const std::size_t before = allocations().count;
    play(100);
    EXPECT_EQ(allocations().count, before);
}

TEST_F(Memory, SkeletonsThatFadeAimAndComeAndGoAllocateNothingInASteadyFrame) {
    const SheetId arms = scene.add_sheet(arm_sheet());
    Poser poser(scene);
    std::vector<SpriteId> ids(50);
    const auto frame = [&](std::size_t number) {
        scene.despawn(ids[number % ids.size()]);
        ids[number % ids.size()] = scene.spawn({.clip = scene.clip(arms, "raise")});
        scene.play(ids[number % ids.size()], "slide", {.fade = 100ms});
        poser.aim_bone(ids[number % ids.size()], "upper", {number, 9});
        scene.update(16ms);
        static_cast<void>(scene.pick({3, 3}));
    };
    for (std::size_t number = 0; number < 200; ++number) {
        frame(number);
    }
    const std::size_t before = allocations().count;
    for (std::size_t number = 200; number < 300; ++number) {
        frame(number);
    }
    EXPECT_EQ(allocations().count, before);
}

TEST_F(Memory, NearlyAllComesBackAfterAWaveAndTimeGroupsCostNone) {
    Ids wave(100'000);
    const std::size_t empty = allocations().live_bytes;
    std::ranges::generate(wave, [&] { return scene.spawn({.clip = run, .rotation = 1}); });
    const std::size_t full = allocations().live_bytes - empty;
    for (int group = 1; group < 20; ++group) {
        std::ranges::for_each(std::span(wave).first(5000), [&](SpriteId id) { scene.set_group(id, group); });
    }
    EXPECT_LT(allocations().live_bytes - empty, full + 10'000);
    scene.update(250ms);
    scene.despawn_many(std::span(wave).subspan(100));
    scene.update(16ms);
    EXPECT_LT(allocations().live_bytes - empty, 1'500'000U) << "of " << full;
}

} // namespace
} // namespace flipsheet::test
