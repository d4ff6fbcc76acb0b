#include "gl/gl_fixture.hpp"
#include "support/random.hpp"
#include "support/skeletons.hpp"

#include <flipsheet/atlas/pack.hpp>
#include <flipsheet/skeleton/poser.hpp>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Meshes : public GlTest {
protected:
    SpriteId stretch(const Atlas& atlas, const Mesh& mesh, Vec2 position = {}) {
        const SpriteId id = scene.spawn({.sheet = scene.add_sheet(Sheet(atlas)), .position = position});
        scene.set_mesh(id, mesh);
        return id;
    }
    SpriteId spawn_arm(std::string_view clip, Vec2 position) {
        return scene.spawn({.clip = scene.clip(arms, clip), .position = position});
    }
    /// But for a pixel whose centre is on an edge.
    void expect_picks_to_agree(const Image& image) {
        int wrong = 0;
        for (int i = 0; i < image.width * image.height; ++i) {
            const Vec2 centre = Vec2{i % image.width, i / image.width} + Vec2{0.5, 0.5};
            const auto agrees = [&](Vec2 by) { return bool{scene.pick(centre + by)} == (image.pixels[i].a > 0); };
            constexpr float slack = 0.07F;
            wrong += std::ranges::none_of(std::array<Vec2, 5>{{{}, {slack, 0}, {-slack, 0}, {0, slack}, {0, -slack}}},
                                          agrees)
                         ? 1
                         : 0;
        }
        EXPECT_EQ(wrong, 0);
    }

    const Image art = picture({"......", ".RGB..", ".Y.W..", "......"});
    Scene scene;
    SheetId arms = scene.add_sheet(arm_sheet());
};

TEST_F(Meshes, AnEvenGridDrawsWhatItsFrameDoesHoweverThatIsStored) {
    const Atlas whole = single(art);
    const Atlas trimmed = pack(std::vector{whole});
    ASSERT_EQ(trimmed.frames()[0].trimmed(), (Rect{1, 1, 3, 2}));
    const Atlas turned({picture({"YR", ".G", "WB"})},
                       {{.rect = {0, 0, 2, 3}, .rotation = Rotation::clockwise, .offset = {1, 1}, .size = {6, 4}}});
    for (const Atlas& atlas : {whole, trimmed, turned, in_host_texture(turned, true)}) {
        const SpriteId id = stretch(atlas, grid_mesh({{0, 0}, {24, 16}}, 3, 2), {30, 30});
        EXPECT_TRUE(alike(shot(scene), shot(whole, {at(30, 30, 4)})));
        scene.set_flip(id, true);
        scene.set_rotation(id, quarter_turn);
        const Image drawn = shot(scene);
        EXPECT_EQ(stats.sprites, 6U);
        EXPECT_TRUE(alike(drawn, shot(whole, {{.transform = {{30, 30}, {4, 4}, quarter_turn, true}}})));
        scene.despawn(id);
    }
}

TEST_F(Meshes, ABentMeshCoversEachPixelOnceAndIsPickedWhereItIsDrawn) {
    Dice dice(1);
    Mesh mesh = grid_mesh({{0, 0}, {64, 64}}, 8, 8);
    for (Vec2& vertex : mesh.vertices) {
        vertex = vertex * 1.25F - Vec2{8, 8} + Vec2{dice.between(-20, 20), dice.between(-20, 20)} * 0.1F;
    }
    std::swap_ranges(mesh.triangles.begin(), mesh.triangles.begin() + 3, mesh.triangles.end() - 3);
    const SpriteId id = stretch(single(filled(5, 5, {255, 0, 0, 128})), mesh);
    EXPECT_TRUE(alike(shot(scene), filled(64, 64, {128, 0, 0, 128}), 1));
    scene.despawn(id);
    Image fine = filled(4 * art.width, 4 * art.height); // A sampler may be 1/256 of a texel off, so none is large.
    for (int i = 0; i < fine.width * fine.height; ++i) {
        fine.pixels[i] = art.at(i % fine.width / 4, i / fine.width / 4);
    }
    stretch(pack(std::vector{single(fine)}), mesh);
    expect_picks_to_agree(shot(scene));
}

TEST_F(Meshes, VertexColoursShadeItAndEffectsMasksAndMaterialsApply) {
    Mesh mesh = grid_mesh({{0, 0}, {64, 8}}, 1, 1);
    mesh.colors = {black, white, black, white};
    const SpriteId id = stretch(single(filled(4, 4, yellow)).with_palette(picture({"Y", "G"})), mesh);
    EXPECT_TRUE(alike(shot(scene).at(47, 2), {189, 189, 0}));
    scene.set_tint(id, {255, 128, 255});
    EXPECT_TRUE(alike(shot(scene).at(47, 2), {189, 95, 0}));
    scene.set_effects(id, {.flash = {0, 0, 255, 128}, .outline = white, .palette_row = 1});
    scene.set_mask(id, Bounds{{40, -9}, {50, 30}});
    EXPECT_TRUE(alike(shot(scene).at(47, 2), {0, 47, 128}));
    EXPECT_EQ(painted(shot(scene)), (Rect{40, 0, 10, 8}));
    renderer->set_fragment_hook(
        "vec4 hook(vec4 color, vec2 uv, vec4 custom) { return vec4(uv, fs_frame_size.x / 20.0, 1.0); }");
    EXPECT_TRUE(alike(shot(scene).at(47, 2), {189, 80, 51}));
}

TEST_F(Meshes, AStillMeshUploadsNothingAndALargeOneSparesItsNeighbours) {
    const SpriteId id = stretch(single(art), grid_mesh({{0, 0}, {60, 40}}, 80, 80));
    const SpriteId neighbour = scene.spawn({.sheet = scene.sheet_of(id)});
    const Image before = shot(scene);
    EXPECT_EQ(painted(crop(before, {8, 8, 56, 56})), (Rect{2, 2, 30, 20}));
    shot(scene);
    EXPECT_EQ(stats.bytes_uploaded, 0U);
    scene.set_position(neighbour, {50, 50});
    shot(scene);
    EXPECT_LT(stats.bytes_uploaded, 100U);
    scene.set_vertices(id, grid_mesh({{0, 0}, {30, 20}}, 80, 80).vertices);
    EXPECT_EQ(painted(crop(shot(scene), {0, 0, 45, 45})), (Rect{5, 5, 15, 10}));
}

TEST_F(Meshes, ASkeletonDrawsItsImagesAndMeshesAndIsPickedThere) {
    const SpriteId id = spawn_arm("bend", {2, 2});
    Image expected = filled(64, 64, transparent);
    for (const auto& [area, color] :
         {std::pair{Rect{2, 6, 8, 8}, yellow}, {{2, 0, 8, 4}, red}, {{10, 2, 4, 8}, green}}) {
        for (int i = 0; i < area.width * area.height; ++i) {
            expected.at(area.x + i % area.width, area.y + i / area.width) = color;
        }
    }
    EXPECT_TRUE(alike(shot(scene), expected));
    shot(scene);
    EXPECT_EQ(stats.bytes_uploaded, 0U);
    Poser(scene).set_skins(id, {"dressed"});
    Poser(scene).set_image(id, "flag", scene.add_sheet(Sheet(single(picture({"W."})))), 0);
    EXPECT_TRUE(alike(crop(shot(scene), {4, 3, 4, 4}), picture({"BBBB", "....", "....", "WW.."})));
    scene.play(id, "slide", {.offset = 130ms});
    scene.set_scale(id, {1.5, 2.5});
    scene.set_rotation(id, 0.6F);
    expect_picks_to_agree(shot(scene));
}

TEST_F(Meshes, SkeletonsMeshesAndSpritesSortTogetherInOneDraw) {
    scene.configure_layer(0, {.order = Order::y});
    const SpriteId arm = spawn_arm("rest", {0, 10});
    for (const int cells : {1, 6}) { // Many instances to a sprite are put in order in another way.
        const SpriteId mesh = stretch(single(filled(2, 2, blue)), grid_mesh({{2, -9}, {6, 9}}, cells, cells), {0, 11});
        const SpriteId sprite =
            scene.spawn({.sheet = scene.add_sheet(Sheet(single(filled(5, 20)))), .position = {0, 9}});
        EXPECT_TRUE(alike(crop(shot(scene), {0, 15, 9, 1}), picture({"YYBBBBYY."})));
        scene.set_position(arm, {0, 8});
        EXPECT_TRUE(alike(crop(shot(scene), {0, 15, 9, 1}), picture({"WWBBBBYY."})));
        scene.set_position(mesh, {0, 7});
        EXPECT_TRUE(alike(crop(shot(scene), {0, 15, 9, 1}), picture({"WWWWWYYY."})));
        EXPECT_EQ(stats.draw_calls, 1U);
        scene.despawn_many(std::array{mesh, sprite});
        scene.set_position(arm, {0, 10});
    }
}

TEST_F(Meshes, AnAdditiveSlotAddsLightInTheSameDraw) {
    SkeletonDesc desc = arm_desc();
    desc.bone_slots[0].additive = desc.bone_slots[1].additive = true;
    scene.replace_sheet(arms, arm_sheet(desc));
    spawn_arm("rest", {0, 2});
    background = {10, 20, 30};
    const Image image = shot(scene);
    EXPECT_EQ((std::array{image.at(1, 1), image.at(11, 1), image.at(1, 8)}),
              (std::array<Color, 3>{{{255, 20, 30}, green, {255, 255, 30}}}));
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST_F(Meshes, SampledPosesDrawWhatExactOnesDoAtTheirMoments) {
    const SpriteId id = spawn_arm("slide", {0, 9});
    scene.seek(id, 250ms);
    const Image exact = shot(scene);
    Poser(scene).sample_poses(arms, 4);
    scene.seek(id, 300ms);
    EXPECT_TRUE(alike(shot(scene), exact));
    for (int step = 0; step < 2; ++step) { // The first after a seek sets the frame again.
        scene.update(10ms);
        EXPECT_TRUE(alike(shot(scene), exact));
    }
    EXPECT_EQ(stats.bytes_uploaded, 0U);
}

TEST_F(Meshes, SpritesInOneSampledPoseShareItsVertices) {
    spawn_arm("slide", {0, 2});
    const SpriteId other = spawn_arm("slide", {9, 12});
    const Image apart = shot(scene);
    Poser(scene).sample_poses(arms, 100);
    EXPECT_TRUE(alike(shot(scene), apart));
    const std::size_t bytes_together = stats.bytes_uploaded;

    scene.seek(other, 50ms);
    const Image sampled = shot(scene);
    EXPECT_EQ(stats.bytes_uploaded - bytes_together, (2 + 4) * 16U) << "a header and four vertices";
    Poser(scene).sample_poses(arms, 0);
    EXPECT_TRUE(alike(shot(scene), sampled));
}

TEST_F(Meshes, SpritesInOneSampledPoseKeepTheirOwnFlipsScalesAndPivots) {
    std::vector<SpriteId> ids;
    for (const Vec2 position : {Vec2{0, 2}, {16, 4}, {2, 14}, {3, 6}, {8, 10}, {1, 8}}) {
        ids.push_back(spawn_arm("slide", position));
    }
    scene.set_flip(ids[1], true);
    scene.set_flip(ids[2], false, true);
    scene.set_scale(ids[3], {0.5F, 1});
    scene.set_pivot(ids[4], Vec2{1, 0});
    const Image exact = shot(scene);
    Poser(scene).sample_poses(arms, 4);
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(alike(shot(scene), exact));
        scene.update(10ms);
        scene.set_tint(scene.spawn({.sheet = arms, .position = {900, 0}}), white); // All are written again.
    }
}

TEST_F(Meshes, ASkeletonOutOfViewIsNotDrawnAndStillGivesItsEvents) {
    spawn_arm("raise", {500, 500});
    scene.update(600ms);
    EXPECT_EQ(scene.events().size(), 1U);
    shot(scene);
    EXPECT_EQ(stats.sprites, 0U);
}

} // namespace
} // namespace flipsheet::test
