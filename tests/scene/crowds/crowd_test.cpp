#include "scene/scene_fixture.hpp"

#include <flipsheet/scene/crowd.hpp>

#include <cmath>

namespace flipsheet::test {
namespace {

class Crowds : public SceneTest {
protected:
    /// Member i is at (i, 0).
    Ids fill(int count) {
        Ids ids;
        for (int i = 0; i < count; ++i) {
            ids.push_back(crowd.push({.clip = run, .position = {i, 0}}));
        }
        return ids;
    }
    static Ids members_of(const Crowd& any) {
        Ids ids;
        for (std::size_t i = 0; i < any.size(); ++i) {
            ids.push_back(any[i]);
        }
        return ids;
    }

    Crowd crowd{scene};
};

TEST_F(Crowds, TheLastMemberTakesARemovedOnesIndexWithAllThatItHas) {
    const Ids ids = fill(3);
    const SpriteId hat = scene.spawn({.sheet = hero});
    scene.attach(hat, ids[2], {.offset = {0, -5}});
    scene.tween(ids[2], {.rotation = 2, .duration = 2s});
    crowd.swap_remove(0);
    EXPECT_EQ(members_of(crowd), (Ids{ids[2], ids[1]}));
    EXPECT_FALSE(scene.contains(ids[0]));
    EXPECT_EQ(crowd.index_of(ids[2]), 0U);
    EXPECT_EQ(crowd.index_of(hat), std::nullopt);
    crowd.set({.positions = std::array{Vec2{7, 8}, Vec2{9, 10}}});
    EXPECT_EQ(scene.position(hat), Vec2(7, 3));
    EXPECT_EQ(scene.position(ids[1]), Vec2(9, 10));
    scene.update(1s);
    EXPECT_EQ(scene.transform(ids[2]).rotation, 1);
    EXPECT_EQ(scene.transform(crowd.push({.clip = run})), Transform{});
}

TEST_F(Crowds, PositionsAreKeptAsTheyAreGivenAndOneThatIsNotFiniteIsReported) {
    std::vector<std::string> said;
    Scene strict({.on_misuse = [&said](std::string_view message) { said.emplace_back(message); }});
    const SheetId sheet = strict.add_sheet(row_of_frames(1, 8));
    Crowd units(strict);
    std::vector positions(43, Vec2{-0.0F, 2});
    while (units.size() < positions.size()) {
        units.push({.sheet = sheet, .position = {1, 1}});
    }
    units.set({.positions = positions});
    EXPECT_TRUE(std::signbit(strict.position(units[0]).x) && std::signbit(strict.position(units[42]).x));
    EXPECT_TRUE(said.empty());

    std::ranges::fill(positions, Vec2{3, 4});
    positions[20].y = std::numeric_limits<float>::infinity();
    units.set({.positions = positions});
    EXPECT_EQ(strict.position(units[20]), positions[20]);
    EXPECT_EQ(strict.position(units[21]), Vec2(3, 4));
    ASSERT_EQ(said.size(), 1U);
    EXPECT_NE(said[0].find("the position is not finite"), std::string::npos);
}

TEST_F(Crowds, AScaleThatIsHalfFiniteIsSkippedWholeWhereverItIsInTheArray) {
    const Ids ids = fill(43);
    for (std::size_t bad = 0; bad < ids.size(); ++bad) {
        crowd.set({.scales = std::vector(ids.size(), Vec2{2, 3})});
        std::vector scales(ids.size(), Vec2{4, 5});
        scales[bad].y = std::numeric_limits<float>::quiet_NaN();
        crowd.set({.scales = scales});
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ASSERT_EQ(scene.transform(ids[i]).scale, i == bad ? Vec2(2, 3) : Vec2(4, 5)) << bad << " " << i;
        }
    }
}

TEST_F(Crowds, AMemberThatDespawnsInAnyOtherWayLeavesItsIndexVacant) {
    Ids ids = fill(2000);
    scene.despawn(ids[3]);
    scene.play(ids[1500], die, {.despawn_at_end = true});
    EXPECT_FALSE(crowd.push({.sheet = hero, .frame = 999}));
    scene.update(1min);
    ids[3] = ids[1500] = ids.emplace_back();
    EXPECT_EQ(members_of(crowd), ids);
    std::vector<std::size_t> vacant;
    crowd.list_vacant(vacant);
    EXPECT_EQ(vacant, (std::vector<std::size_t>{2000, 1500, 3}));
    for (const std::size_t index : vacant) {
        crowd.swap_remove(index);
    }
    EXPECT_EQ(crowd.size(), 1998U);
    EXPECT_EQ(scene.size(), 1998U);
    EXPECT_EQ(crowd[1500], ids[1999]);
    EXPECT_EQ(crowd[3], ids[1998]);
    EXPECT_EQ(crowd.index_of(crowd.replace(3, {.sheet = hero})), 3U);
    EXPECT_FALSE(scene.contains(ids[1998]));
}

TEST_F(Crowds, ANewcomerHasNothingOfTheMemberThatItReplaces) {
    fill(3);
    crowd.replace(1, {.clip = run, .position = {5, 6}, .rotation = 1, .flip_y = true, .play = {.speed = 0.3}});
    scene.update(150ms + Time{1});
    const SpriteId newcomer = crowd.replace(1, {.sheet = hero});
    EXPECT_EQ(scene.transform(newcomer), Transform{});
    EXPECT_EQ(scene.frame(newcomer), 0);
    scene.play(newcomer, idle);
    EXPECT_EQ(scene.playhead(newcomer), Playhead{});
}

TEST_F(Crowds, WhatALeaverHadEndsWithItHoweverItsRowIsTaken) {
    const auto replace = [this] { crowd.replace(1, {.clip = idle}); };
    const auto swap = [this] { crowd.swap_remove(1); };
    for (const std::function<void()>& leave : {std::function<void()>(replace), {swap}}) {
        crowd.clear();
        const Ids ids = fill(4);
        scene.tween(ids[1], {.rotation = 2, .duration = 1s});
        scene.queue(ids[1], die);
        scene.set_panel(ids[1], Panel{.size = Vec2{99, 99}});
        leave();
        EXPECT_FALSE(scene.contains(ids[1]));
        EXPECT_EQ(scene.size(), crowd.size());
        const ClipId played = scene.clip_of(crowd[1]);
        scene.update(1min);
        EXPECT_EQ(std::ranges::count(scene.events(), EventKind::tween_finished, &Event::kind), 0);
        EXPECT_EQ(scene.clip_of(crowd[1]), played);
        EXPECT_EQ(scene.transform(crowd[1]).rotation, 0);
        EXPECT_FALSE(scene.panel(crowd[1]));
    }
}

TEST_F(Crowds, AReplacedMemberGoesWithItsChildrenAndEvenIfTheNewcomerIsRefused) {
    const Ids ids = fill(4);
    const SpriteId hat = scene.spawn({.sheet = hero});
    scene.attach(hat, ids[0]);
    EXPECT_EQ(crowd.index_of(crowd.replace(0, {.clip = run})), 0U);
    EXPECT_EQ(scene.layer(crowd.replace(1, {.clip = run, .layer = 3})), 3);
    EXPECT_FALSE(crowd.replace(2, {.sheet = hero, .frame = 999}));
    EXPECT_FALSE(scene.contains(hat) || scene.contains(ids[0]) || scene.contains(ids[1]) || scene.contains(ids[2]) ||
                 crowd[2]);
    EXPECT_EQ(scene.size(), 3U);
}

TEST_F(Crowds, FlipsAreSetFromAnArrayOfThemOrFromStructs) {
    struct Unit {
        int health;
        bool is_upside_down;
    };
    const Ids ids = fill(1100);
    std::array<bool, 1100> lefts{};
    std::vector<Unit> units(ids.size());
    for (const std::size_t period : {3U, 5U}) {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            lefts[i] = i % period == 0;
            units[i].is_upside_down = i % period == 1;
        }
        crowd.set({.flips_x = lefts, .flips_y = {units, &Unit::is_upside_down}});
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const Transform own = scene.transform(ids[i]);
            ASSERT_EQ(std::pair(own.flip_x, own.flip_y), std::pair(i % period == 0, i % period == 1)) << i;
        }
    }
}

TEST_F(Crowds, ManyAreRemovedOrReplacedInTheOrderOfTheirIndices) {
    Ids ids = fill(20);
    const std::vector<std::size_t> indices{3, 3, 0, 16, 7, 1, 2, 4, 5, 6, 8, 0};
    for (const std::size_t index : indices) {
        ids[index] = ids.back();
        ids.pop_back();
    }
    crowd.swap_remove_many(indices);
    EXPECT_EQ(members_of(crowd), ids);

    const std::vector<SpriteDesc> descs{{.sheet = hero, .position = {1, 1}}, {.sheet = hero, .position = {2, 2}}};
    crowd.replace_many(std::array<std::size_t, 1>{0}, descs);
    EXPECT_EQ(members_of(crowd), ids) << "there is a description too many";
    crowd.replace_many(std::array<std::size_t, 2>{5, 1}, descs);
    EXPECT_EQ(scene.position(crowd[5]), Vec2(1, 1));
    EXPECT_EQ(scene.position(crowd[1]), Vec2(2, 2));
    EXPECT_FALSE(scene.contains(ids[5]));
    EXPECT_EQ(scene.size(), 8U);

    crowd.swap_remove_many(std::vector<std::size_t>(30));
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Crowds, MembersInOtherLayersOrAttachedKeepTheirIndices) {
    const Ids ids = fill(4);
    scene.set_layer(ids[1], 5);
    scene.attach(ids[2], ids[0], {.offset = {0, 1}});
    scene.configure_layer(0, {.order = Order::y});
    crowd.set({.positions = std::array{Vec2{10, 0}, Vec2{11, 0}, Vec2{12, 0}, Vec2{13, 0}}});
    EXPECT_EQ(members_of(crowd), ids);
    EXPECT_EQ(scene.layer(ids[1]), 5);
    EXPECT_EQ(scene.position(ids[1]), Vec2(11, 0));
    EXPECT_EQ(scene.position(ids[2]), Vec2(10, 1));
    EXPECT_EQ(scene.position(ids[3]), Vec2(13, 0));
}

TEST_F(Crowds, ParametersAreSetByIndex) {
    const MachineId runner = add_runner();
    const Ids ids{crowd.push({.machine = runner}), crowd.push({.machine = runner}), crowd.push({.machine = runner})};
    scene.despawn(ids[0]);
    crowd.set_parameter("speed", std::array{1.0F, 0.0F, 2.0F});
    EXPECT_EQ(scene.clip_of(ids[1]), idle);
    EXPECT_EQ(scene.clip_of(ids[2]), run);
}

TEST_F(Crowds, ARestoreBringsBackTheMembersInOrderWhetherTheCrowdIsMadeBeforeItOrAfter) {
    Ids ids = fill(1100);
    crowd.swap_remove(5);
    scene.despawn(ids[6]);
    scene.set_layer(ids[7], 2);
    std::optional<Crowd> birds(std::in_place, scene, "birds");
    const SpriteId bird = birds->push({.sheet = hero});
    ids = members_of(crowd);
    const std::vector<std::byte> saved = scene.snapshot();
    crowd.clear();
    birds.reset();
    EXPECT_EQ(scene.size(), 0U);
    scene.restore(saved);
    EXPECT_EQ(scene.snapshot(), saved);
    EXPECT_EQ(members_of(crowd), ids);
    birds.emplace(scene, "birds");
    EXPECT_EQ(members_of(*birds), Ids{bird});
    EXPECT_TRUE(refused([&] { return Crowd(scene, "birds"); }, ErrorCode::invalid_argument, {"birds"}));
}

TEST(CrowdLifetime, ItMayOutliveItsSceneOrSeeItMoved) {
    std::optional<Scene> scene(std::in_place);
    const SheetId sheet = scene->add_sheet(row_of_frames(1));
    Crowd first(*scene);
    first.push({.sheet = sheet});
    Crowd second(*scene);
    const SpriteId kept = second.push({.sheet = sheet});
    std::optional<Scene> moved(std::move(*scene));
    first = std::move(second);
    EXPECT_EQ(moved->size(), 1U);
    EXPECT_EQ(first[0], kept);
    moved.reset();
    EXPECT_FALSE(first.push({.sheet = sheet}));
    EXPECT_EQ(first.size(), 0U);
}

TEST(CrowdMisuse, EachMistakeIsTold) {
    std::vector<std::string> told;
    Scene scene({.on_misuse = [&](std::string_view message) { told.emplace_back(message); }});
    const SheetId sheet = scene.add_sheet(row_of_frames(1));
    Crowd crowd(scene);
    for (int layer = 0; layer <= 16; ++layer) {
        EXPECT_EQ(bool{crowd.push({.sheet = sheet, .layer = layer})}, layer < 16);
    }
    crowd.set({.positions = std::array{Vec2{1, 2}}});
    crowd.swap_remove(17);
    crowd.set_fill(0, 0, 1);
    ASSERT_EQ(told.size(), 4U);
    EXPECT_TRUE(told[0].starts_with("Crowd::push: the scene is at its limit"));
    EXPECT_EQ(told[1], "Crowd::set: an array is shorter than the crowd");
    EXPECT_EQ(told[2], "Crowd::swap_remove: the index is not below the crowd's size");
    EXPECT_EQ(told[3], "Crowd::set_fill: the crowd has no decoration 0");
    EXPECT_TRUE(refused([&] { return crowd.add_decoration({.sheet = sheet, .frame = 1}); }, ErrorCode::invalid_argument,
                        {"lacks that frame"}));
}

} // namespace
} // namespace flipsheet::test
