#include "scene/combat_script.hpp"
#include "scene/scene_fixture.hpp"
#include "support/stored.hpp"

#include <bit>
#include <sstream>

namespace flipsheet::test {
namespace {

using Saves = SceneTest;
using Bytes = std::vector<std::byte>;

constexpr int pinned_rounds = 600;
constexpr std::uint64_t pinned_checksum = 0xB4FA6C7C20E7395EU;

constexpr int combat_rounds = 2000;
constexpr std::uint64_t combat_checksum = 0x3EA30CED5D1B6DFBU;

Bytes stored(const std::string& name) { return stored_bytes((FLIPSHEET_SNAPSHOTS + name).c_str()); }

/// A hash of all that a game can see of its sprites and their events.
std::uint64_t digest_of(const Scene& scene) {
    Ids ids;
    scene.list_sprites(ids);
    EXPECT_GT(ids.size(), 100U);
    std::ostringstream text;
    text.precision(9);
    for (const SpriteId id : ids) {
        const Transform own = scene.parent(id) ? scene.local(id) : scene.transform(id);
        const Effects effects = scene.effects(id);
        const auto write = [&text](const auto&... values) { ((text << values << ' '), ...); };
        write(id.index, id.generation, scene.parent(id).index, scene.frame(id), own.position.x, own.position.y,
              own.scale.x, own.scale.y, own.rotation, own.flip_x, own.flip_y,
              std::bit_cast<std::uint32_t>(scene.tint(id)), std::bit_cast<std::uint32_t>(effects.flash),
              effects.custom[1], scene.height(id), scene.depth(id), scene.state(id));
    }
    std::ranges::for_each(scene.events(), [&text](const Event& event) { text << event; });
    std::uint64_t hash = 0;
    std::ranges::for_each(text.str(),
                          [&hash](char c) { hash = hash * 1099511628211U + static_cast<unsigned char>(c); });
    return hash;
}

TEST(Pinned, TheScriptedSceneHasOneChecksumAndOneSnapshot) {
    Scene scene;
    Script(scene, Script::pinned_seed).run(pinned_rounds);
    EXPECT_EQ(scene.checksum(), pinned_checksum);
    EXPECT_EQ(scene.snapshot(), stored("version2.snapshot"));
}

TEST(Pinned, TheStoredSnapshotRestoresAndPlaysOn) {
    Scene played;
    Script(played, Script::pinned_seed).run(pinned_rounds);
    Scene restored;
    const Script content(restored, Script::pinned_seed);
    restored.restore(stored("version1.snapshot"));
    EXPECT_EQ(restored.checksum(), pinned_checksum);
    played.update(3s);
    restored.update(3s);
    EXPECT_EQ(events_in(restored), events_in(played));
    EXPECT_EQ(restored.checksum(), played.checksum());
}

TEST(Pinned, TheSceneWithTweensAndCombatHasOneChecksum) {
    Scene played;
    CombatScript(played, Script::pinned_seed).run(combat_rounds);
    EXPECT_EQ(played.checksum(), combat_checksum);
}

// The digests are those of the scene that wrote it, played by the rules of its own release.
TEST(Pinned, TheStoredSnapshotWithTweensAndCombatRestoresAndPlaysOn) {
    Scene restored;
    const CombatScript content(restored, Script::pinned_seed);
    restored.restore(stored("version1_combat.snapshot"));
    EXPECT_EQ(digest_of(restored), 2597938249156992894U);
    restored.update(3s);
    EXPECT_EQ(digest_of(restored), 13021574478345743037U);
}

TEST_F(Saves, AReplayGivesTheSameHandles) {
    scene.despawn(scene.spawn({.clip = run}));
    Bytes saved;
    scene.snapshot(saved);
    const Ids first{scene.spawn({.clip = run}), scene.spawn({.clip = run})};
    scene.restore(saved);
    EXPECT_FALSE(scene.contains(first[0]));
    EXPECT_EQ((Ids{scene.spawn({.clip = run}), scene.spawn({.clip = run})}), first);
}

TEST_F(Saves, ANegativeZeroDoesNotPartAReplayFromTheFirstRun) {
    const SpriteId sprite = scene.spawn({.clip = run, .rotation = 1});
    scene.set_rotation(sprite, -0.0F);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_tint(sprite, {255, 0, 0});
    const std::uint64_t first = scene.checksum();
    scene.restore(saved);
    scene.set_tint(sprite, {255, 0, 0});
    EXPECT_EQ(scene.checksum(), first);
}

TEST_F(Saves, EventsCarryTheCallersIdAsItWasSaved) {
    const SpriteId sprite = scene.spawn({.clip = die, .user = 1});
    scene.set_user(sprite, 2);
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_user(sprite, 3);
    scene.restore(saved);
    scene.update(1s);
    ASSERT_EQ(scene.events().size(), 1U);
    EXPECT_EQ(scene.events()[0].user, 2U);
}

TEST_F(Saves, TheChecksumSeesStateButNotHistoryOrUnusedContent) {
    const SpriteId sprite = scene.spawn({.clip = run});
    scene.update(50ms);
    const std::uint64_t before = scene.checksum();
    const Bytes saved = scene.snapshot();
    scene.update(Time{1});
    EXPECT_NE(scene.checksum(), before);
    scene.set_tint(sprite, transparent);
    scene.set_tint(sprite, white);
    scene.add_sheet(fire_art());
    scene.update(400ms - Time{1});
    EXPECT_EQ(scene.checksum(), before);
    scene.despawn(sprite);
    scene.restore(saved);
    EXPECT_EQ(scene.checksum(), before);
}

TEST_F(Saves, EveryTruncationAndEveryDamagedByteIsRefusedAndChangesNothing) {
    scene.run(scene.spawn({.sheet = hero, .rotation = 1}), add_runner());
    const Bytes saved = scene.snapshot();
    scene.spawn({.clip = burn});
    const std::uint64_t before = scene.checksum();
    for (std::size_t i = 0; i < saved.size(); ++i) {
        EXPECT_TRUE(
            refused([&] { scene.restore(std::span(saved).first(i)); }, ErrorCode::corrupt, {"snapshot", "byte"}));
        Bytes damaged = saved;
        damaged[i] ^= std::byte{0x10};
        const bool in_version = i >= 8 && i < 12;
        EXPECT_TRUE(refused([&] { return scene.restore_lenient(damaged); },
                            in_version ? ErrorCode::unsupported : ErrorCode::corrupt));
    }
    EXPECT_EQ(scene.checksum(), before);
}

TEST_F(Saves, OneMadeWithOtherClipsIsRefused) {
    const SpriteId sprite = scene.spawn({.clip = run});
    const Bytes saved = scene.snapshot();
    scene.add_clip(hero, {.name = "run", .frames = {5, 6, 7, 8}, .durations = {101ms}, .markers = {{"step", 2}}});
    scene.despawn(sprite);
    EXPECT_TRUE(refused([&] { scene.restore(saved); }, ErrorCode::mismatch, {"clip 'run'"}));
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Saves, ALenientRestoreMatchesByNameAndReportsTheRest) {
    const Ids sprites{scene.spawn({.clip = run, .position = {3, 4}}), scene.spawn({.clip = die}),
                      scene.spawn({.clip = burn}), scene.spawn({.sheet = hero, .frame = 3}),
                      scene.spawn({.sheet = hero})};
    scene.run(sprites[4], add_runner());
    scene.set_parameter(sprites[4], "speed", 5);
    scene.update(100ms);

    Scene later;
    later.add_sheet(row_of_frames(1));
    Sheet art(row_of_frames(4).atlas(), {"a", "b", "3", "c"});
    art.name = "hero";
    art.add_clip({.name = "run", .frames = {0, 1, 2, 3}, .durations = {1s}});
    const ClipId new_run = later.clip(later.add_sheet(art), "run");
    later.add_machine({"runner",
                       {{"tired", new_run}, {"run", new_run}},
                       {{.from = "run", .to = "tired", .when = {{"rest"}, {"speed", Compare::equal, 5}}}}});
    const Unmatched gone = later.restore_lenient(scene.snapshot());

    EXPECT_EQ(gone.sheets, std::vector<std::string>{"fire"});
    EXPECT_EQ(gone.clips, (std::vector<std::string>{"default", "idle", "die", "default", "burn"}));
    EXPECT_EQ(later.clip_of(sprites[0]), new_run);
    EXPECT_EQ(later.playhead(sprites[0])->position, 1s);
    EXPECT_EQ(later.position(sprites[0]), Vec2(3, 4));
    EXPECT_TRUE(later.contains(sprites[1]) && !later.clip_of(sprites[1]));
    EXPECT_FALSE(later.contains(sprites[2]));
    EXPECT_EQ(later.frame(sprites[3]), 2);
    later.set_parameter(sprites[4], "rest", 1);
    EXPECT_EQ(later.state(sprites[4]), "tired");
}

} // namespace
} // namespace flipsheet::test
