#include "scene/combat_script.hpp"
#include "scene/scene_fixture.hpp"

#include <deque>
#include <map>
#include <tuple>

namespace flipsheet::test {
namespace {

/// Events over any number of steps, added up as one step would report them.
class Tally {
public:
    void add(Event event, Time offset) {
        event.first += offset;
        event.last += offset;
        const auto [record, is_new] =
            records_.try_emplace({event.sprite, event.clip, event.kind, std::string(event.marker), event.tween}, event);
        if (!is_new) {
            record->second.count += event.count;
            record->second.last = event.last;
        }
    }

    void update(Scene& scene, Time step, Time offset = {}) {
        scene.update(step);
        for (const Event& event : scene.events()) {
            add(event, offset);
        }
    }

    [[nodiscard]] SceneEvents records() const {
        SceneEvents all;
        for (const auto& [key, event] : records_) {
            all.push_back(event);
        }
        return all;
    }

private:
    std::map<std::tuple<SpriteId, ClipId, EventKind, std::string, TweenId>, Event> records_;
};

/// A scene the slow, obvious way: every sprite is moved on by one tick at a time, and nothing is skipped.
struct SlowScene {
    struct Actor {
        ClipId clip{};
        Playhead playhead{};
        std::deque<Cue> queue{};
        bool despawn_at_end = false;
        bool cycles = false; ///< It runs the machine that plays `cycle` round and round.
        std::int64_t hold = 0;
        std::size_t group = 0;
    };

    const Scene* content;
    std::array<ClipId, 2> cycle;
    std::map<SpriteId, Actor> actors{};
    std::array<int, 2> quarters{4, 4}; ///< Each group's scale.
    std::array<int, 2> owed{};

    [[nodiscard]] const Clip& clip(const Actor& actor) const { return content->clip(actor.clip); }

    void begin(Actor& actor, Cue cue) const {
        actor.clip = cue.clip;
        actor.playhead = start(clip(actor), cue.speed);
        must_end(actor);
    }

    void must_end(Actor& actor) const {
        actor.playhead.released |=
            clip(actor).endless() && (actor.despawn_at_end || actor.cycles || !actor.queue.empty());
    }

    /// Lets one tick pass, or none. Returns whether the actor is to despawn.
    bool tick(SpriteId id, Actor& actor, std::int64_t ticks, Time now, Tally& tally) const {
        const std::int64_t held = std::min(actor.hold, ticks);
        actor.hold -= held;
        for (ticks -= held; actor.hold == 0; ticks = 0) {
            std::vector<ClipEvent> events;
            advance(clip(actor), actor.playhead, Time{ticks}, &events);
            for (const ClipEvent& event : events) {
                const std::string_view name =
                    event.marker < 0 ? std::string_view()
                                     : clip(actor).desc().markers[static_cast<std::size_t>(event.marker)].name;
                if (event.kind != EventKind::looped || id.index % 2 == 0) {
                    tally.add({id, 0, actor.clip, event.kind, name, event.count}, now);
                }
            }
            if (actor.playhead.finished && actor.cycles) {
                begin(actor, {cycle[actor.clip == cycle[0] ? 1 : 0]});
            } else if (actor.playhead.finished && !actor.queue.empty()) {
                const Cue next = actor.queue.front();
                actor.queue.pop_front();
                begin(actor, next);
            } else {
                return actor.playhead.finished && actor.despawn_at_end;
            }
        }
        return false;
    }

    void update(std::int64_t step, Tally& tally) {
        const auto tick_group = [&](std::size_t group, std::int64_t ticks, std::int64_t now) {
            for (auto each = actors.begin(); each != actors.end();) {
                const bool gone =
                    each->second.group == group && tick(each->first, each->second, ticks, Time{now}, tally);
                each = gone ? actors.erase(each) : std::next(each);
            }
        };
        for (std::size_t group = 0; group < owed.size(); ++group) {
            tick_group(group, 0, 0);
            for (std::int64_t now = 1; now <= step; ++now) {
                for (owed[group] += quarters[group]; owed[group] >= 4; owed[group] -= 4) {
                    tick_group(group, 1, now);
                }
            }
        }
    }
};

/// Does one random thing to both.
void act_on_both(Dice& dice, const std::vector<ClipId>& clips, MachineId machine, Scene& scene, SlowScene& model) {
    const Cue cue{dice.of(clips), dice.one_in(2) ? 1 : dice.between(1, 6) * (dice.one_in(3) ? -0.25 : 0.25)};
    const bool despawns = dice.one_in(4);
    if (model.actors.size() < 3 || dice.one_in(8)) {
        const SpriteId id = scene.spawn({.clip = cue.clip, .play = {.speed = cue.speed, .despawn_at_end = despawns}});
        scene.set_report_loops(id, id.index % 2 == 0);
        return model.begin(model.actors[id] = {.despawn_at_end = despawns}, cue);
    }
    auto& [id, actor] = *std::next(model.actors.begin(), dice.below(std::ssize(model.actors)));
    const int number = dice.below(8);
    switch (dice.below(8)) {
    case 0:
        scene.play(id, cue.clip, {.speed = cue.speed, .despawn_at_end = despawns});
        if (actor.clip != cue.clip) {
            model.begin(actor = {.despawn_at_end = despawns, .hold = actor.hold, .group = actor.group}, cue);
        }
        break;
    case 1:
        scene.queue(id, cue.clip, cue.speed);
        actor.cycles = false;
        if (actor.playhead.finished) {
            model.begin(actor, cue);
        } else {
            actor.queue.push_back(cue);
            model.must_end(actor);
        }
        break;
    case 2:
        scene.run(id, machine);
        model.begin(actor = {.cycles = true, .hold = actor.hold, .group = actor.group}, {model.cycle[0]});
        break;
    case 3:
        scene.hit_stop(id, Time{number});
        actor.hold = std::max<std::int64_t>(actor.hold, number);
        break;
    case 4:
        scene.set_group(id, number % 2);
        actor.group = static_cast<std::size_t>(number % 2);
        break;
    case 5:
        scene.set_group_scale(1, number / 4.0);
        model.quarters[1] = number;
        break;
    case 6:
        scene.set_speed(id, cue.speed);
        actor.playhead.speed = cue.speed;
        break;
    default: scene.despawn(id); model.actors.erase(SpriteId{id});
    }
}

void expect_same(const Scene& scene, const SlowScene& model) {
    ASSERT_EQ(scene.size(), model.actors.size());
    for (const auto& [id, actor] : model.actors) {
        ASSERT_EQ(scene.clip_of(id), actor.clip);
        ASSERT_EQ(scene.playhead(id), actor.playhead);
        ASSERT_EQ(scene.frame(id), frame_at(model.clip(actor), actor.playhead));
    }
}

TEST(SceneModel, RandomOperationsSplitsAndRollbacksAgreeWithASlowScene) {
    for (std::uint32_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Scene scene;
        std::vector<ClipId> clips;
        while (clips.size() < 5) {
            clips.push_back(scene.add_clip(scene.add_sheet(row_of_frames(6)), random_clip(dice, Time{2}, 6)));
        }
        const MachineId machine =
            scene.add_machine({"cycle",
                               {{"a", clips[0]}, {"b", clips[1]}},
                               {{.from = "a", .to = "b", .at_end = true}, {.from = "b", .to = "a", .at_end = true}}});
        SlowScene model{&scene, {clips[0], clips[1]}};
        SlowScene saved_model = model;
        std::vector<std::byte> saved = scene.snapshot();
        for (int round = 0; round < 150 && !HasFailure(); ++round) {
            act_on_both(dice, clips, machine, scene, model);
            const int step = dice.one_in(25) ? dice.below(300) : dice.below(4);
            const Time part{dice.between(0, step)};
            Tally actual;
            Tally expected;
            actual.update(scene, part);
            actual.update(scene, Time{step} - part, part);
            model.update(step, expected);
            ASSERT_EQ(actual.records(), expected.records());
            if (dice.one_in(10)) {
                scene.snapshot(saved);
                saved_model = model;
            } else if (dice.one_in(20)) {
                scene.restore(saved);
                model = saved_model;
            }
            expect_same(scene, model);
        }
    }
}

template <class Script> void expect_no_split_or_rollback_to_matter() {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Scene whole;
        Scene split;
        Script whole_script(whole, seed);
        Script split_script(split, seed);
        Dice dice(seed);
        for (int round = 0; round < 250; ++round) {
            for (Script* script : {&whole_script, &split_script, &whole_script, &split_script}) {
                script->act();
            }
            const Time step = whole_script.random_step();
            const Time part = split_script.random_step() * dice.below(8) / 7;
            if (dice.one_in(10)) {
                const std::vector<std::byte> saved = split.snapshot();
                Script(split_script).run(5);
                split.restore(saved);
            }
            Tally one;
            Tally two;
            one.update(whole, step);
            two.update(split, std::min(part, step));
            two.update(split, step - std::min(part, step), std::min(part, step));
            ASSERT_EQ(one.records(), two.records()) << round;
            ASSERT_EQ(one.records().size(), whole.events().size());
            ASSERT_TRUE(std::ranges::is_sorted(
                whole.events(), {}, [](const Event& event) { return std::pair(event.sprite.index, event.first); }));
            ASSERT_EQ(whole.checksum(), split.checksum()) << round;
        }
        EXPECT_EQ(whole_script.sprites, split_script.sprites);
        EXPECT_EQ(stacking(whole), stacking(split));
    }
}

TEST(SceneModel, NoSplitOrRollbackChangesAnything) { expect_no_split_or_rollback_to_matter<Script>(); }

TEST(SceneModel, NorDoTheyWithTweensInheritanceWindowsAndTimeScales) {
    expect_no_split_or_rollback_to_matter<CombatScript>();
}

} // namespace
} // namespace flipsheet::test
