// What a saved game must not confuse.

#include "support/art.hpp"
#include "support/errors.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

SheetId add_square(Scene& scene, const char* name, int side = 8) {
    Sheet sheet = row_of_frames(1, side);
    sheet.name = name;
    return scene.add_sheet(sheet);
}

TEST(SavedGames, AHandleThatWasMadeSinceNeverReachesAnotherSpriteOrTween) {
    Scene scene;
    const SheetId art = add_square(scene, "art");
    const SpriteId hero = scene.spawn({.sheet = art});
    const std::vector<std::byte> saved = scene.snapshot();
    const std::uint64_t checksum = scene.checksum();
    std::vector<std::pair<SpriteId, TweenId>> stale;
    for (int load = 0; load < 3; ++load) {
        const std::pair made{scene.spawn({.sheet = art}), scene.tween(hero, {.height = 9, .duration = 1s})};
        for (const auto& [sprite, tween] : stale) {
            EXPECT_FALSE(scene.contains(sprite) || scene.tweening(tween));
        }
        stale.push_back(made);
        scene.restore_lenient(saved);
        EXPECT_TRUE(scene.contains(hero));
        EXPECT_EQ(scene.checksum(), checksum);
    }

    // A rollback still gives the same handles again, in this scene and in any other.
    Scene other;
    add_square(other, "art");
    other.restore(scene.snapshot());
    EXPECT_EQ(other.spawn({.sheet = art}), scene.spawn({.sheet = art}));
    EXPECT_EQ(other.tween(hero, {.height = 1}), scene.tween(hero, {.height = 1}));
}

TEST(SavedGames, SheetsThatWereAddedInAnotherOrderAreNotTakenForEachOther) {
    for (const char* second : {"grass", "lava"}) { // Namesakes differ in size, as two sizes of a font do.
        Scene before;
        const SpriteId small = before.spawn({.sheet = add_square(before, "lava", 4)});
        add_square(before, second, 8);
        Scene after;
        add_square(after, second, 8);
        const SheetId right = add_square(after, "lava", 4);
        EXPECT_TRUE(refused([&] { after.restore(before.snapshot()); }, ErrorCode::mismatch, {"'lava'"}));
        EXPECT_TRUE(after.restore_lenient(before.snapshot()).empty());
        EXPECT_EQ(after.sheet_of(small), right);
    }
}

} // namespace
} // namespace flipsheet::test
