#include "gl/gl_fixture.hpp"
#include "support/stored.hpp"
#include "tilemap/saved_game.hpp"

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;
using SavedGames = GlTest;

TEST_F(SavedGames, OneOfFormatVersion1LooksAndPlaysOnAsTheGameThatWasNeverSaved) {
    SavedGame played;
    played.play();
    std::array<SavedGame, 2> loaded;
    loaded[0].scene.restore(stored_bytes(FLIPSHEET_SAVED_GAME));
    EXPECT_EQ(loaded[1].scene.restore_lenient(stored_bytes(FLIPSHEET_SAVED_GAME)).text(), "");
    for (int step = 0; step < 8; ++step) {
        const Image expected = shot(played.scene);
        EXPECT_GT(stats.sprites, 45U);
        played.scene.update(50ms);
        for (SavedGame& game : loaded) {
            EXPECT_TRUE(alike(shot(game.scene), expected)) << step;
            game.scene.update(50ms);
            EXPECT_EQ(game.scene.events().size(), played.scene.events().size());
            game.scene.restore(game.scene.snapshot());
        }
    }
    EXPECT_EQ(loaded[1].level.tile("trees", {9, 14}), Tile(1));
}

} // namespace
} // namespace flipsheet::test
