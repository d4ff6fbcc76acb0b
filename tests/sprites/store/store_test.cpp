#include "scene/scene_fixture.hpp"
#include "support/random.hpp"

#include <map>

namespace flipsheet::test {
namespace {

using Store = SceneTest;

struct Entity {
    glm::vec2 position{};
    Vec2 scale{1, 1};
    float rotation = 0;
    float depth = 0;
    Color tint = white;
    bool flip_x = false;
    bool flip_y = false;
    Vec2 heading{};
};

TEST_F(Store, ValuesAndOrderSurviveChurnMovesAndTheClosingOfGaps) {
    Dice dice(1);
    std::array<Ids, 2> layers; // Each in order of joining.
    std::map<SpriteId, int> numbers;
    int next = 0;
    for (int round = 0; round < 60; ++round) {
        for (int i = 0; i < (round < 30 ? 300 : 60); ++i) {
            const int layer = dice.below(2);
            const SpriteId id = scene.spawn({.clip = run,
                                             .position = {++next, 0},
                                             .rotation = next % 7 == 0 ? 1.0F : 0,
                                             .layer = layer,
                                             .user = static_cast<std::uint64_t>(next),
                                             .play = {.offset = next * 1ms}});
            layers[layer].push_back(id);
            numbers[id] = next;
        }
        for (int i = 0; i < 150; ++i) {
            const int layer = dice.below(2);
            const auto chosen = layers[layer].begin() + dice.below(std::ssize(layers[layer]));
            if (dice.one_in(4)) {
                scene.set_layer(*chosen, 1 - layer);
                layers[1 - layer].push_back(*chosen);
            } else {
                scene.despawn(*chosen);
                numbers.erase(*chosen);
            }
            layers[layer].erase(chosen);
        }
        scene.update(400ms); // One whole loop.
        Ids expected = layers[0];
        expected.insert(expected.end(), layers[1].begin(), layers[1].end());
        ASSERT_EQ(stacking(scene), expected) << round;
    }
    for (const auto& [id, number] : numbers) {
        ASSERT_EQ(scene.transform(id), (Transform{{number, 0}, {1, 1}, number % 7 == 0 ? 1.0F : 0}));
        ASSERT_EQ(scene.user(id), static_cast<std::uint64_t>(number));
        ASSERT_EQ(scene.frame(id), 5 + number % 400 / 100);
    }
}

void set_one_by_one(Scene& scene, const Ids& ids, const std::vector<Entity>& all, std::size_t depths) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        scene.face(ids[i], all[i].heading);
        scene.set_position(ids[i], all[i].position);
        scene.set_scale(ids[i], all[i].scale);
        scene.set_rotation(ids[i], all[i].rotation);
        scene.set_flip(ids[i], all[i].flip_x, all[i].flip_y);
        scene.set_tint(ids[i], all[i].tint);
        scene.set_depth(i < depths ? ids[i] : SpriteId{}, all[i].depth);
    }
}

TEST_F(Store, SetManyDoesWhatTheSettersForOneSpriteDo) {
    Dice dice(2);
    std::array<Scene, 2> scenes;
    Ids ids;
    for (Scene& each : scenes) {
        const SheetId sheet = each.add_sheet(hero_art());
        const ClipId turning = each.add_directions("turning", {each.clip(sheet, "run"), {}});
        ids.assign(3000, {});
        each.spawn_many(std::vector<SpriteDesc>(2500, {.sheet = sheet}), ids);
        each.spawn_many(std::vector<SpriteDesc>(500, {.clip = turning}), std::span(ids).subspan(2500));
        each.attach(ids[1500], ids[1], {.offset = {1, 1}});
        each.despawn_many(std::span(ids).subspan(1700, 3));
    }
    std::vector<Entity> all(ids.size());
    for (int round = 0; round < 6; ++round) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const float number = dice.one_in(2000) ? not_a_number : static_cast<float>(dice.between(-3, 3));
            all[i] = {{dice.below(99), round}, {number, 2},    -number,    number, {1, 2, static_cast<std::uint8_t>(i)},
                      dice.one_in(2),          dice.one_in(2), {number, 1}};
            std::swap(ids[i], ids[round == 2 ? dice.below(ids.size()) : i]);
        }
        ids[9] = ids[round == 4 ? 8 : 9]; // The later value wins.
        scenes[0].set_many(ids, {{all, &Entity::position},
                                 {all, &Entity::scale},
                                 {all, &Entity::rotation},
                                 {all, &Entity::flip_x},
                                 {all, &Entity::flip_y},
                                 {all, &Entity::tint},
                                 {std::span(all).first(2001), &Entity::depth},
                                 {all, &Entity::heading}});
        set_one_by_one(scenes[1], ids, all, 2001);
        ASSERT_EQ(scenes[0].checksum(), scenes[1].checksum()) << round;
        for (Scene& each : scenes) {
            each.despawn(ids[dice.below(1) + static_cast<std::size_t>(round / 5)]);
        }
    }
}

TEST_F(Store, AfterAWaveTheSnapshotIsSmallAgainAndStaleHandlesStayStale) {
    Ids wave(40'000);
    const std::vector<SpriteDesc> descs(wave.size(), {.sheet = hero});
    scene.spawn_many(descs, wave);
    const SpriteId survivor = std::exchange(wave[30'000], {});
    scene.despawn_many(wave);
    const std::vector<std::byte> saved = scene.snapshot();
    EXPECT_LT(saved.size(), 110'000U); // Five pages of 1,024 slots, at 19 bytes each. It was 760,000.

    Ids second(wave.size());
    scene.spawn_many(descs, second);
    EXPECT_TRUE(std::ranges::none_of(wave, [&](SpriteId id) { return scene.contains(id); }));
    scene.restore(saved);
    EXPECT_EQ(scene.snapshot(), saved);
    EXPECT_TRUE(scene.contains(survivor));
    Ids replayed(wave.size());
    scene.spawn_many(descs, replayed);
    EXPECT_EQ(replayed, second);
}

TEST_F(Store, ListsAndGettersGiveWhatWasSet) {
    const ClipId turning = scene.add_directions("turning", {run, idle, {}, die});
    const Ids ids{scene.spawn({.clip = turning, .layer = 2, .group = 3}),
                  scene.spawn({.machine = add_runner(), .visible = false}), scene.spawn({.sheet = fire})};
    scene.face(ids[0], {-2, 0});
    scene.attach(ids[2], ids[0]);
    scene.configure_layer(2, {.order = Order::y});
    scene.set_group_scale(3, 0.5);
    EXPECT_TRUE(scene.set_parameter(ids[1], scene.name_id("speed"), 0.5F));
    Ids found;
    scene.list_sprites(found);
    EXPECT_EQ(found, ids);
    scene.list_sprites(found, {1, 2});
    EXPECT_EQ(found, (Ids{ids[0], ids[2]}));
    scene.list_children(ids[0], found);
    EXPECT_EQ(found, Ids{ids[2]});
    EXPECT_EQ(scene.parent(ids[2]), ids[0]);
    EXPECT_FALSE(scene.parent(ids[0]));
    EXPECT_EQ(scene.facing(ids[0]), 2);
    EXPECT_EQ(scene.facing(ids[1]), -1);
    EXPECT_EQ(scene.heading(ids[0]), Vec2(-2, 0));
    EXPECT_EQ(scene.group(ids[0]), 3);
    EXPECT_EQ(scene.group_clock(3).scale, Speed(0.5));
    EXPECT_EQ(scene.layer_settings(2).order, Order::y);
    EXPECT_EQ(scene.parameter(ids[1], "speed"), 0.5F);
    EXPECT_FALSE(scene.parameter(ids[1], "speeds") || scene.parameter(ids[0], scene.name_id("speed")));
}

TEST_F(Store, NameIdsDoWhatTheirNamesDo) {
    const NameId falling = scene.name_id("falling");
    const SpriteId sprite = scene.spawn({.machine = add_runner(), .position = {4, 4}});
    EXPECT_EQ(scene.socket(sprite, scene.name_id("hand")), Vec2(7, 2));
    EXPECT_EQ(scene.box(sprite, scene.name_id("fist"))->bounds(), (Bounds{{4, 0}, {8, 2}}));
    EXPECT_FALSE(scene.socket(sprite, falling) || scene.trigger(sprite, falling) || scene.in_window(sprite, falling));
    EXPECT_TRUE(scene.trigger(sprite, scene.name_id("hit")));
    scene.update(150ms);
    EXPECT_TRUE(scene.in_window(sprite, falling));
}

} // namespace
} // namespace flipsheet::test
