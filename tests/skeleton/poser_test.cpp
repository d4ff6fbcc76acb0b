#include "skeleton/skeleton_fixture.hpp"

namespace flipsheet::test {
namespace {

class Posers : public SkeletonTest {
protected:
    [[nodiscard]] Bounds bounds(SpriteId id) const { return scene.bounds(id)->bounds(); }
};

TEST_F(Posers, AnAimIsGivenInTheWorldAndKeptRelativeToTheSprite) {
    const SpriteId id = scene.spawn({.clip = clip("raise"), .position = {100, 100}, .scale = {2, 2}, .flip_x = true});
    EXPECT_TRUE(poser.aim_bone(id, "upper", {70, 60}));
    scene.update(300ms);
    EXPECT_TRUE(is_at(hand(id), {76, 68}));
    EXPECT_TRUE(poser.move_bone(id, "hand", {0, 0}, 0.5F));
    scene.set_position(id, {110, 100});
    EXPECT_TRUE(is_at(restored().socket(id, "hand"), {48, 34}));
    EXPECT_TRUE(poser.reset_bone(id, "upper") && poser.reset_bone(id, "hand"));
    EXPECT_TRUE(is_at(hand(id), Vec2{110, 100} + polar(40, 180 - 27)));
}

TEST_F(Posers, SkinsAndImagesLastThroughClipsNewArtAndSavedGames) {
    const SpriteId id = spawn("raise");
    Sheet swords = row_of_frames(2, 30);
    swords.name = "swords";
    const SheetId other = scene.add_sheet(swords);
    EXPECT_TRUE(poser.hide_slot(id, "flag") && poser.set_skins(id, {"maimed"}));
    scene.play(id, "rest");
    EXPECT_EQ(bounds(id), (Bounds{{0, -2}, {8, 2}}));
    EXPECT_TRUE(poser.set_skins(id, {}) && poser.set_image(id, "lower", other, 1));
    EXPECT_EQ(bounds(id), (Bounds{{-5, -15}, {25, 15}}));

    SkeletonDesc reordered = arm_desc();
    std::ranges::reverse(reordered.bone_slots);
    Scene later;
    later.add_sheet(swords);
    later.add_sheet(arm_sheet(reordered));
    EXPECT_TRUE(later.restore_lenient(scene.snapshot()).empty());
    EXPECT_EQ(later.bounds(id)->bounds(), bounds(id));

    scene.replace_sheet(other, row_of_frames(2, 40));
    EXPECT_EQ(bounds(id), (Bounds{{-10, -20}, {30, 20}}));
    scene.remove_sheet(other);
    EXPECT_EQ(bounds(id), (Bounds{{0, -2}, {18, 2}}));
    EXPECT_TRUE(poser.reset_slot(id, "flag"));
    EXPECT_EQ(bounds(id), (Bounds{{0, -2}, {18, 12}}));
    scene.despawn(id);
    EXPECT_EQ(bounds(spawn("rest")), (Bounds{{0, -2}, {18, 12}}));
}

TEST_F(Posers, TheOrderOfCallsDoesNotShowInTheChecksum) {
    const SpriteId id = spawn("rest");
    Scene other = restored();
    poser.hide_slot(id, "upper"), poser.hide_slot(id, "flag");
    Poser(other).hide_slot(id, "flag"), Poser(other).hide_slot(id, "upper");
    EXPECT_EQ(scene.checksum(), other.checksum());
}

TEST_F(Posers, SampledPosesStepAtTheirRateAndEndExactly) {
    const SpriteId id = spawn("slide");
    EXPECT_TRUE(poser.sample_poses(sheet, 3));
    scene.update(500ms);
    EXPECT_TRUE(is_at(hand(id), {20 + 100.0 / 3, 0}));
    EXPECT_TRUE(is_at(bounds(id).low, {100.0 / 3, -2}));
    const SpriteId other = scene.spawn({.clip = clip("slide"), .play = {.offset = 600ms}});
    poser.hide_slot(other, "upper"), poser.hide_slot(other, "flag");
    EXPECT_TRUE(is_at(bounds(other).low, {10 + 100.0 / 3, -2}));
    poser.aim_bone(other, "hand", {});
    EXPECT_TRUE(is_at(hand(other), {80, 0}));
    scene.replace_sheet(sheet, arm_sheet());
    EXPECT_TRUE(is_at(bounds(id).low, {100.0 / 3, -2}));
    EXPECT_TRUE(poser.sample_poses(sheet, 0));
    EXPECT_TRUE(is_at(bounds(id).low, {50, -2}));
    EXPECT_TRUE(poser.sample_poses(sheet, 2.5));
    scene.update(1s);
    EXPECT_TRUE(is_at(bounds(id).low, {100, -2}));
}

TEST_F(Posers, EveryRefusalIsExplainedAndChangesNothing) {
    const SpriteId id = spawn("rest");
    const SheetId plain = scene.add_sheet(row_of_frames(1));
    const SpriteId flat = scene.spawn({.sheet = plain});
    const std::uint64_t before = scene.checksum();
    EXPECT_TRUE(!poser.aim_bone(id, "uper", {}) && complained("no bone 'uper' in sheet 'arm'; it has 'upper'"));
    EXPECT_TRUE(!poser.aim_bone(id, "upper", {NAN, 0}) && complained("not finite"));
    EXPECT_TRUE(!poser.move_bone(id, "upper", {}, 2) && complained("weight"));
    EXPECT_TRUE(!poser.set_skins(id, {"dressed", "naked"}) && complained("no skin 'naked'"));
    EXPECT_TRUE(!poser.set_image(id, "hand", plain, 0) && complained("no slot 'hand'"));
    EXPECT_TRUE(!poser.set_image(id, "upper", plain, 1) && complained("no frame 1"));
    EXPECT_TRUE(!poser.set_image(id, "upper", {}, 0) && complained("null or stale"));
    EXPECT_TRUE(!poser.hide_slot(flat, "upper") && complained("shows no skeleton"));
    EXPECT_TRUE(!poser.reset_bone({}, "upper") && complained("null"));
    EXPECT_TRUE(!poser.sample_poses(plain, 30) && complained("no skeleton"));
    EXPECT_TRUE(!poser.sample_poses(sheet, NAN) && complained("rate"));
    EXPECT_EQ(scene.checksum(), before);

    std::optional<Scene> moved(std::move(scene));
    EXPECT_TRUE(poser.hide_slot(id, "upper"));
    moved.reset();
    EXPECT_FALSE(poser.hide_slot(id, "upper") || poser.sample_poses(sheet, 30) || poser.add_track(id, "", {}));
}

TEST_F(Posers, AMeshIsCheckedSavedAndReplaced) {
    const SpriteId id = scene.spawn({.sheet = scene.add_sheet(row_of_frames(1))});
    Mesh mesh = grid_mesh({{0, 0}, {10, 20}}, 2, 1);
    scene.set_vertices(id, mesh.vertices);
    EXPECT_TRUE(complained("has no mesh"));
    scene.set_mesh(id, mesh);
    mesh.vertices[5] = {30, 25};
    scene.set_vertices(id, mesh.vertices);
    scene.restore(scene.snapshot());
    EXPECT_EQ(*scene.mesh(id), mesh);
    EXPECT_EQ(bounds(id), (Bounds{{0, 0}, {30, 25}}));
    scene.set_vertices(id, std::span(mesh.vertices).first(5));
    EXPECT_TRUE(complained("5 vertices, and the mesh has 6"));
    mesh.uvs.pop_back();
    scene.set_mesh(id, mesh);
    EXPECT_TRUE(complained("one UV for each vertex"));
    EXPECT_EQ(bounds(id), (Bounds{{0, 0}, {30, 25}}));
    scene.set_mesh(id, std::nullopt);
    EXPECT_EQ(scene.mesh(id), nullptr);
    EXPECT_EQ(grid_mesh({}, 256, 255), Mesh{});
}

} // namespace
} // namespace flipsheet::test
