#include "scene/scene_fixture.hpp"
#include "support/random.hpp"

#include <cmath>
#include <functional>

namespace flipsheet::test {
namespace {

TEST(Sorting, AnySpreadOfKeysAgreesWithAStableSort) {
    Dice dice(4);
    const std::vector<std::function<float()>> spreads{
        [&] { return static_cast<float>(dice.below(1 << 20)) / 999; },
        [&] { return static_cast<float>(dice.below(3)); },
        [&] { return dice.one_in(2) ? 0.0F : -0.0F; },
        [&] { return dice.one_in(500) ? 1e30F : static_cast<float>(dice.below(1000)) / 7; },
        [&] { return std::ldexp(static_cast<float>(dice.between(-9, 9)), dice.between(-120, 120)); },
        [&] { return (dice.one_in(2) ? 1e6F : 0) + static_cast<float>(dice.below(4096)) / 4096; },
    };
    for (const auto& key : spreads) {
        for (const std::size_t count : {1U, 47U, 48U, 3000U}) {
            Scene scene;
            const SheetId sheet = scene.add_sheet(fire_art());
            scene.configure_layer(0, {.order = Order::depth});
            Ids expected;
            while (expected.size() < count) {
                expected.push_back(scene.spawn({.sheet = sheet, .depth = key()}));
            }
            std::ranges::stable_sort(expected, {}, [&](SpriteId id) { return scene.depth(id); });
            ASSERT_EQ(stacking(scene), expected) << &key - spreads.data() << ", " << count;
        }
    }
}

} // namespace
} // namespace flipsheet::test
