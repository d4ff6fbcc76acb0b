#include "scene/scene_fixture.hpp"
#include "support/random.hpp"

#include <algorithm>

namespace flipsheet::test {
namespace {

/// Two machines that keep "speed" in different places, and whose second state is on another sheet.
struct Cast {
    Scene scene;
    Ids ids;

    explicit Cast(int count) {
        const SheetId hero = scene.add_sheet(hero_art());
        const ClipId burn = scene.clip(scene.add_sheet(fire_art()), "burn");
        const ClipId walk = scene.add_directions("walk", {scene.clip(hero, "run"), scene.clip(hero, "idle"), {}, burn});
        const auto machine = [&](const std::string& first) {
            return scene.add_machine({first,
                                      {{"walk", walk}, {"burn", burn}},
                                      {{.from = "walk",
                                        .to = "burn",
                                        .when = {{first, Compare::greater, -1}, {"speed", Compare::greater, 2}}},
                                       {.from = "burn", .to = "walk", .when = {{"speed", Compare::less, 1}}}}});
        };
        const std::array<SpriteDesc, 4> kinds{
            {{.machine = machine("speed")}, {.machine = machine("other")}, {.clip = walk}, {.sheet = hero}}};
        for (int i = 0; i < count; ++i) {
            ids.push_back(scene.spawn(kinds[static_cast<std::size_t>(i % 7 % 4)]));
        }
    }
};

TEST(BulkInputs, HeadingsAndParametersDoWhatTheCallsForOneSpriteDo) {
    constexpr int count = 2500;
    Cast bulk(count);
    Cast single(count);
    Dice dice(1);
    Ids ids = bulk.ids;
    std::vector<Vec2> headings(count, {1, 0});
    std::vector<float> speeds(count);
    for (int round = 0; round < 12; ++round) {
        for (int changed = 0; changed < 40 * round; ++changed) {
            dice.of(headings) = {dice.between(-1, 1), dice.between(-1, 1)};
            dice.of(speeds) = dice.one_in(20) ? not_a_number : static_cast<float>(dice.below(4));
        }
        // Later rounds have handles that are out of order, repeated and stale.
        for (int mixed = 0; round > 3 && mixed < 60; ++mixed) {
            const std::size_t place = dice.below(ids.size() - 1);
            ids[place] = dice.one_in(2) ? ids[place + 1] : dice.of(ids);
        }
        const SpriteId doomed = round > 3 ? dice.of(ids) : SpriteId{};
        bulk.scene.despawn(doomed);
        single.scene.despawn(doomed);

        bulk.scene.set_many(ids, {.headings = headings});
        bulk.scene.set_parameters(ids, bulk.scene.name_id("speed"), speeds);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            single.scene.face(ids[i], headings[i]);
        }
        for (std::size_t i = 0; i < ids.size(); ++i) {
            single.scene.set_parameter(ids[i], "speed", speeds[i]);
        }
        bulk.scene.update(30ms);
        single.scene.update(30ms);
        ASSERT_EQ(bulk.scene.checksum(), single.scene.checksum()) << "round " << round;
    }
    EXPECT_GT(std::ranges::count(ids, "burn", [&](SpriteId id) { return bulk.scene.state(id); }), 50);
}

} // namespace
} // namespace flipsheet::test
