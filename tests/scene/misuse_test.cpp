#include "scene/scene_fixture.hpp"

namespace flipsheet::test {
namespace {

class Misuse : public SceneTest {
protected:
    using Messages = std::vector<std::string>;

    Misuse() {
        scene = Scene({.on_misuse = [this](std::string_view message) { messages_.emplace_back(message); }});
        hero = scene.add_sheet(hero_art());
        fire = scene.add_sheet(fire_art());
        sprite = scene.spawn({.clip = idle});
    }

    /// Makes the mistake twice, and expects one message, which has all those words.
    template <class Mistake>
    testing::AssertionResult tells(Mistake mistake, std::initializer_list<std::string_view> words) {
        mistake();
        mistake();
        const Messages told = take();
        const bool right = told.size() == 1 && std::ranges::all_of(words, [&](std::string_view word) {
                               return told[0].find(word) != std::string::npos;
                           });
        return right ? testing::AssertionSuccess() : testing::AssertionFailure() << testing::PrintToString(told);
    }
    Messages take() { return std::exchange(messages_, {}); }

    SpriteId sprite;

private:
    Messages messages_;
};

TEST_F(Misuse, ABulkCallTellsOfOneRefusedValueAmongManyAndSetsTheRest) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr std::size_t count = 1500;
    Ids ids;
    std::generate_n(std::back_inserter(ids), count, [&] { return scene.spawn({.clip = idle}); });
    std::vector<Vec2> positions(count, {3, 4});
    std::vector<float> rotations(count, 1);
    const bool flip = true;
    const SpriteArrays values{.positions = positions, .rotations = rotations, .flips_x = {&flip, count, 0}};
    scene.set_many(ids, values);
    EXPECT_EQ(take(), Messages{});

    positions[1300].y = nan;
    EXPECT_TRUE(tells([&] { scene.set_many(ids, values); }, {"set_many:", "position"}));
    positions[1300].y = 4;
    rotations.assign(count, 2);
    rotations[700] = nan;
    EXPECT_TRUE(tells([&] { scene.set_many(ids, values); }, {"set_many:", "rotation"}));
    EXPECT_EQ(scene.transform(ids[700]).rotation, 1);
    EXPECT_EQ(scene.transform(ids[701]).rotation, 2);
    rotations[700] = 2;
    scene.play(ids[900], scene.add_directions("turning", {run, {}}));
    EXPECT_TRUE(tells([&] { scene.set_many(ids, values); }, {"set_many:", "'turning'"}));
}

TEST_F(Misuse, AMisspeltNameIsToldOnceWithThoseThatExist) {
    EXPECT_FALSE(scene.in_window(sprite, "fallin"));
    EXPECT_EQ(take(), Messages{"in_window: no window 'fallin' in sheet 'hero'; it has 'falling'"});
    EXPECT_TRUE(tells([&] { return scene.box(sprite, "fists"); }, {"box:", "'fists'", "'fist'"}));
    EXPECT_TRUE(tells([&] { return scene.socket(sprite, scene.name_id("hnad")); }, {"socket:", "'hnad'", "'hand'"}));
    EXPECT_TRUE(tells([&] { return scene.play(sprite, "rnu"); }, {"play:", "'rnu'", "it has 'run'"}));
    Ids found;
    EXPECT_TRUE(
        tells([&] { scene.query_circle({}, 1, found, {.box = scene.name_id("f")}); }, {"query_circle", "'fist'"}));
    EXPECT_TRUE(tells([&] { return scene.trigger(sprite, "hit"); }, {"has no machine", "'hit'"}));
    scene.run(sprite, add_runner());
    EXPECT_TRUE(tells([&] { return scene.trigger(sprite, "hti"); }, {"'hti'", "machine 'runner'", "'hit'"}));
    EXPECT_TRUE(tells([&] { return scene.set_parameter(sprite, "sped", 1); }, {"'sped'", "'speed'"}));
    EXPECT_TRUE(tells([&] { scene.set_parameters(Ids{sprite}, scene.name_id("s"), std::array{1.0F}); }, {"'speed'"}));
    const SpriteId sword = scene.spawn({.clip = burn});
    EXPECT_TRUE(tells([&] { return scene.attach(sword, sprite, {.socket = "arm"}); }, {"attach:", "'arm'", "'hand'"}));
    EXPECT_TRUE(tells([&] { return scene.attach(sprite, sword); }, {"follow itself"}));
}

TEST_F(Misuse, ValuesThatAreRefusedOrUselessAreTold) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Ids found;
    EXPECT_TRUE(tells([&] { scene.seek(sprite, std::chrono::duration<float>(nan)); }, {"seek:", "not a number"}));
    EXPECT_TRUE(tells([&] { scene.seek_index(sprite, 99); }, {"seek_index:", "no place 99"}));
    EXPECT_TRUE(tells([&] { scene.face(sprite, {nan, 1}); }, {"face:", "not finite"}));
    EXPECT_TRUE(tells([&] { scene.set_many(Ids{sprite}, {.headings = std::array{Vec2{nan, 1}}}); }, {"heading"}));
    EXPECT_TRUE(tells([&] { scene.spawn({.clip = idle, .position = {nan, 0}}); }, {"spawn:", "not drawn"}));
    EXPECT_TRUE(tells([&] { scene.attach(sprite, {}); }, {"attach:", "parent"}));
    EXPECT_TRUE(tells([&] { return scene.pick({nan, 0}); }, {"pick:"}));
    EXPECT_TRUE(tells([&] { scene.query_area({{nan, 0}, {1, 1}}, found); }, {"query_area:"}));
    EXPECT_TRUE(tells([&] { scene.query_circle({}, -1, found); }, {"query_circle:", "radius"}));
}

TEST(DefaultMisuseHandler, PrintsInADebugBuildAlone) {
    testing::internal::CaptureStderr();
    Scene().set_group_paused(999, true);
    const bool is_told =
        testing::internal::GetCapturedStderr().starts_with("flipsheet: set_group_paused: no time group");
#ifdef NDEBUG
    EXPECT_FALSE(is_told);
#else
    EXPECT_TRUE(is_told);
#endif
}

TEST_F(Misuse, OrdinaryUseIsToldNothing) {
    const SpriteId flame = scene.spawn({.clip = burn});
    EXPECT_FALSE(scene.in_window(sprite, "falling") || scene.box(flame, "fist") || scene.socket(flame, "hand"));
    scene.set_position(sprite, {1, 2});
    scene.set_flip(sprite, true);
    scene.attach(flame, sprite, {.socket = "hand"});
    scene.set_tint(flame, white);
    scene.run(sprite, add_runner());
    scene.play(sprite, idle);
    scene.despawn(sprite);
    scene.set_position(sprite, {});
    scene.trigger(sprite, "hit");
    EXPECT_EQ(take(), Messages{});
}

TEST_F(Misuse, EachReasonForANullSpawnIsNamed) {
    const MachineId machine = add_runner();
    const std::vector<std::pair<SpriteDesc, std::string_view>> cases{
        {{}, "no sheet"},
        {{.clip = idle, .machine = machine}, "both"},
        {{.clip = {99, 1}}, "clip's id"},
        {{.machine = {9, 1}}, "machine's id"},
        {{.sheet = fire, .frame = 4}, "no frame 4 in sheet 'fire'"},
        {{.clip = idle, .group = 256}, "time group 256"},
        {{.clip = idle, .rotation = not_a_number}, "not finite"},
        {{.clip = idle, .play = {.speed = not_a_number}}, "speed"}};
    for (const auto& each : cases) {
        EXPECT_TRUE(tells([&] { EXPECT_FALSE(scene.spawn(each.first)); }, {"spawn:", each.second}));
    }
}

TEST_F(Misuse, ACallThatIsOverriddenOrEndsAMachineIsTold) {
    const SpriteId flame = scene.spawn({.clip = burn});
    scene.attach(flame, sprite);
    EXPECT_TRUE(tells([&] { scene.set_position(flame, {}); }, {"set_position:", "attached"}));
    EXPECT_TRUE(tells([&] { scene.set_rotation(flame, 1); }, {"set_rotation:", "attached"}));
    EXPECT_TRUE(tells(
        [&] {
            scene.set_many(Ids{flame}, {.scales = std::array{Vec2{2, 2}}});
        },
        {"set_many:", "attached"}));
    scene.play(sprite, scene.add_directions("turning", {run, {}}));
    EXPECT_TRUE(tells([&] { scene.set_flip(sprite, true); }, {"set_flip:", "'turning'", "face"}));
    scene.run(sprite, add_runner());
    EXPECT_TRUE(tells([&] { scene.play(sprite, die); }, {"play:", "ends the machine 'runner'"}));
}

} // namespace
} // namespace flipsheet::test
