#include "scene/scene_fixture.hpp"
#include "support/random.hpp"

#include <map>

namespace flipsheet::test {
namespace {

using Families = SceneTest;

TEST_F(Families, ASubtreeIsDrawnDepthFirst) {
    const Ids ids{scene.spawn({.sheet = hero}), scene.spawn({.sheet = hero}), scene.spawn({.sheet = hero}),
                  scene.spawn({.sheet = hero})};
    const auto [body, arm, cape, sword] = std::tie(ids[0], ids[1], ids[2], ids[3]);
    scene.attach(cape, body);
    scene.attach(arm, body);
    scene.attach(sword, arm);
    EXPECT_EQ(stacking(scene), (Ids{body, arm, sword, cape}));
    scene.attach(sword, arm, {.order = -1});
    scene.attach(arm, body, {.order = -1});
    EXPECT_EQ(stacking(scene), (Ids{sword, arm, body, cape}));
}

TEST_F(Families, WhatIsDrawnOnASharedClockMovesOnAtAnyDepthAndTakesItsSocketsAlong) {
    Sheet art = hero_art();
    art.set_box("second", 1, {0, 0, 8, 8});
    scene.replace_sheet(hero, std::move(art));
    const auto attached = [&](SpriteId parent, const SpriteDesc& desc, const Attachment& how) {
        const SpriteId id = scene.spawn(desc);
        scene.attach(id, parent, how);
        return id;
    };
    const Attachment layer{.offset = {0, 20}, .share_clock = true};
    const SpriteId cart = scene.spawn({.sheet = hero});
    const SpriteId rider = attached(cart, {.clip = idle}, {.offset = {0, 20}});
    const SpriteId armour = attached(rider, {.sheet = hero}, layer);
    const SpriteId badge = attached(armour, {.sheet = hero}, layer);
    const SpriteId knight = scene.spawn({.clip = idle, .position = {100, 0}});
    const SpriteId glove = attached(knight, {.sheet = hero}, layer);
    const SpriteId flame = attached(glove, {.sheet = fire}, {.socket = "hand", .offset = {50, 0}});
    EXPECT_EQ(scene.pick({156, 18}), flame);

    scene.update(100ms);
    Ids found;
    scene.query_area({{-50, -50}, {50, 100}}, found, {.box = "second"});
    EXPECT_EQ(found, (Ids{rider, armour, badge}));
    EXPECT_FALSE(scene.pick({156.5, 18}));
    EXPECT_EQ(scene.pick({148.5, 12.5}), flame);
}

TEST_F(Families, AVeryLongChainFollowsItsRootAndGoesWithIt) {
    Ids chain{scene.spawn({.clip = run})};
    while (chain.size() < 20'000) {
        chain.push_back(scene.spawn({.sheet = hero}));
        scene.attach(chain.back(), chain[chain.size() - 2], {.offset = {1, 0}, .share_clock = true});
    }
    scene.set_position(chain[0], {0, 5});
    scene.update(100ms);
    EXPECT_EQ(scene.position(chain.back()), Vec2(19'999, 5));
    EXPECT_EQ(scene.frame(chain.back()), 6);
    EXPECT_EQ(scene.pick({19'999, 5}), chain.back());
    scene.despawn(chain[0]);
    EXPECT_EQ(scene.size(), 0U);
}

/// A forest, kept the plain way.
struct Forest {
    struct Node {
        int joined;
        Vec2 place; ///< A root's position, or a child's offset.
        SpriteId parent{};
        int order = 0;
    };
    std::map<SpriteId, Node> nodes;

    [[nodiscard]] Vec2 position(SpriteId id) const {
        return nodes.at(id).place + (nodes.at(id).parent ? position(nodes.at(id).parent) : Vec2{});
    }

    /// From the bottom up, in a layer that is ordered by y.
    [[nodiscard]] Ids order() const {
        std::map<SpriteId, Ids> children;
        for (const auto& [id, node] : nodes) {
            children[node.parent].push_back(id);
        }
        Ids all;
        const std::function<void(SpriteId)> visit = [&](SpriteId parent) {
            Ids& own = children[parent];
            std::ranges::sort(own, {}, [&](SpriteId id) {
                const Node& node = nodes.at(id);
                return std::pair(parent ? static_cast<float>(node.order) : node.place.y, node.joined);
            });
            const auto above = std::ranges::find_if(own, [&](SpriteId id) { return nodes.at(id).order > 0; });
            std::for_each(own.begin(), above, visit);
            all.insert(all.end(), parent ? 1 : 0, parent);
            std::for_each(above, own.end(), visit);
        };
        visit({});
        return all;
    }
};

Forest::Node random_child(Dice& dice, int joined, const Ids& ids) {
    return {joined,
            {dice.one_in(2) ? 0 : dice.between(-40, 40), 0},
            dice.one_in(4) ? dice.of(ids) : ids.back(),
            dice.one_in(2) ? -1 : dice.between(1, 2)};
}

TEST_F(Families, ManyFamiliesInChurnAgreeWithAPlainForest) {
    Dice dice(3);
    scene.configure_layer(0, {.order = Order::y});
    Forest forest;
    Ids ids;
    int joined = 0;
    for (int round = 0; round < 25; ++round) {
        for (int i = 0; i < 400; ++i) {
            Forest::Node node{++joined, {dice.below(3000), dice.below(300)}};
            const SpriteId id = scene.spawn({.sheet = dice.one_in(2) ? hero : fire, .position = node.place});
            if (!ids.empty() && !dice.one_in(3)) {
                node = random_child(dice, joined, ids);
                scene.attach(id, node.parent, {.offset = node.place, .order = node.order});
            }
            forest.nodes[ids.emplace_back(id)] = node;
        }
        for (int i = 0; i < 60; ++i) {
            const SpriteId id = dice.of(ids);
            Forest::Node& node = forest.nodes.at(id);
            node = {node.joined, node.parent ? forest.position(id) : Vec2(dice.below(3000), dice.below(300))};
            scene.parent(id) ? scene.detach(id) : scene.set_position(id, node.place);
        }
        for (int i = 0; i < 100; ++i) {
            scene.despawn(dice.of(ids));
        }
        std::erase_if(ids, [&](SpriteId id) { return !scene.contains(id) && forest.nodes.erase(id) > 0; });

        Ids expected = forest.order();
        ASSERT_EQ(stacking(scene), expected) << round;
        std::erase_if(expected, [&](SpriteId id) { return std::abs(forest.position(id).x - 1000) >= 24; });
        ASSERT_EQ(scene.pick_area({{980, -99}, {1020, 999}}), expected) << round;
    }
}

} // namespace
} // namespace flipsheet::test
