#include "scene/scene_fixture.hpp"

#include <functional>
#include <map>

namespace flipsheet::test {
namespace {

/// Every call that changes a sprite, with arguments that would change `subject` if they were given its handle.
class Mutators : public SceneTest {
protected:
    using Call = std::function<void(SpriteId)>;

    MachineId machine = add_runner();
    SpriteId stale = scene.spawn({.clip = run});
    SpriteId subject = replace_stale();
    SpriteId other = scene.spawn({.sheet = fire});

    std::map<std::string, Call> calls{
        {"despawn", [this](SpriteId id) { scene.despawn(id); }},
        {"set_position",
         [this](SpriteId id) {
             scene.set_position(id, {1, 1});
         }},
        {"set_scale",
         [this](SpriteId id) {
             scene.set_scale(id, {2, 2});
         }},
        {"set_size",
         [this](SpriteId id) {
             scene.set_size(id, {3, 3});
         }},
        {"set_rotation", [this](SpriteId id) { scene.set_rotation(id, 1); }},
        {"set_flip", [this](SpriteId id) { scene.set_flip(id, true); }},
        {"set_tint", [this](SpriteId id) { scene.set_tint(id, transparent); }},
        {"set_effects", [this](SpriteId id) { scene.set_effects(id, {.flash = white}); }},
        {"set_visible", [this](SpriteId id) { scene.set_visible(id, false); }},
        {"set_layer", [this](SpriteId id) { scene.set_layer(id, 3); }},
        {"set_depth", [this](SpriteId id) { scene.set_depth(id, 3); }},
        {"set_user", [this](SpriteId id) { scene.set_user(id, 3); }},
        {"set_frame", [this](SpriteId id) { scene.set_frame(id, 3); }},
        {"set_positions",
         [this](SpriteId id) {
             scene.set_positions(std::array{id}, std::array{Vec2{1, 1}});
         }},
        {"set_positions, glm", [this](SpriteId id) { scene.set_positions(std::array{id}, std::array{glm::vec2(1)}); }},
        {"despawn_many", [this](SpriteId id) { scene.despawn_many(std::array{id}); }},
        {"set_many", [this](SpriteId id) { scene.set_many(std::array{id}, {.depths = std::array{1.0F}}); }},
        {"set_many, flips", [this](SpriteId id) { scene.set_many(std::array{id}, {.flips_y = std::array{true}}); }},
        {"set_many, headings",
         [this](SpriteId id) {
             scene.set_many(std::array{id}, {.headings = std::array{Vec2{0, 1}}});
         }},
        {"set_parameters",
         [this](SpriteId id) { scene.set_parameters(std::array{id}, scene.name_id("speed"), std::array{2.0F}); }},
        {"trigger, by id", [this](SpriteId id) { scene.trigger(id, scene.name_id("hit")); }},
        {"play", [this](SpriteId id) { scene.play(id, die); }},
        {"play, by name", [this](SpriteId id) { scene.play(id, "die"); }},
        {"restart", [this](SpriteId id) { scene.restart(id); }},
        {"stop", [this](SpriteId id) { scene.stop(id); }},
        {"queue", [this](SpriteId id) { scene.queue(id, die); }},
        {"release", [this](SpriteId id) { scene.release(id); }},
        {"set_speed", [this](SpriteId id) { scene.set_speed(id, 2); }},
        {"set_paused", [this](SpriteId id) { scene.set_paused(id, true); }},
        {"seek", [this](SpriteId id) { scene.seek(id, 250ms); }},
        {"seek_index", [this](SpriteId id) { scene.seek_index(id, 2); }},
        {"step_frames", [this](SpriteId id) { scene.step_frames(id, 1); }},
        {"set_report_loops", [this](SpriteId id) { scene.set_report_loops(id, true); }},
        {"face",
         [this](SpriteId id) {
             scene.face(id, {0, 1});
         }},
        {"set_group", [this](SpriteId id) { scene.set_group(id, 1); }},
        {"hit_stop", [this](SpriteId id) { scene.hit_stop(id, 1s); }},
        {"run", [this](SpriteId id) { scene.run(id, machine); }},
        {"set_parameter", [this](SpriteId id) { scene.set_parameter(id, "speed", 2); }},
        {"trigger", [this](SpriteId id) { scene.trigger(id, "hit"); }},
        {"attach, as the child", [this](SpriteId id) { scene.attach(id, other); }},
        {"attach, as the parent", [this](SpriteId id) { scene.attach(other, id); }},
        {"detach", [this](SpriteId id) { scene.detach(id); }},
    };

    /// Gives the subject what the call needs in order to have an effect.
    void prepare(const std::string& name) {
        if (name == "detach") {
            scene.attach(subject, other);
        }
    }

private:
    SpriteId replace_stale() {
        scene.despawn(stale);
        return scene.spawn({.machine = machine, .play = {.offset = 50ms}});
    }
};

TEST_F(Mutators, EachChangesALiveSpriteAndNoneActsOnABadHandle) {
    ASSERT_EQ(subject.index, stale.index);
    const std::vector<std::byte> start = scene.snapshot();
    for (const auto& [name, call] : calls) {
        scene.restore(start);
        prepare(name);
        const std::uint64_t before = scene.checksum();
        for (const SpriteId bad :
             {stale, SpriteId{}, SpriteId{5, 1}, SpriteId{~0U, 1}, SpriteId{subject.index, subject.generation + 1}}) {
            call(bad);
            EXPECT_EQ(scene.checksum(), before) << name;
        }
        call(subject);
        EXPECT_NE(scene.checksum(), before) << name;
    }
}

} // namespace
} // namespace flipsheet::test
