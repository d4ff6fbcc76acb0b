#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

namespace flipsheet::test {
namespace {

using Shading = GlTest;

Instance with(const Effects& effects, Color tint = white) {
    return {.transform = {.position = {10, 10}}, .tint = tint, .effects = effects};
}

TEST_F(Shading, TintMultipliesAndItsAlphaIsTheOpacity) {
    const Atlas atlas = single(filled(1, 1, {200, 100, 50}));
    EXPECT_TRUE(alike(shot(atlas, {with({}, {255, 128, 0})}).at(10, 10), {200, 50, 0}));
    background = blue;
    EXPECT_TRUE(alike(shot(atlas, {with({}, {255, 255, 255, 51})}).at(10, 10), {40, 20, 214}));
}

TEST_F(Shading, AFlashMixesItsColourInAndKeepsTheShape) {
    const Atlas atlas = single({3, 1, {{200, 100, 0}, transparent, {0, 0, 0, 128}}});
    const Image image = shot(atlas, {with({.flash = {255, 255, 255, 51}})});
    EXPECT_TRUE(alike(crop(image, {10, 10, 3, 1}), {3, 1, {{211, 131, 51}, transparent, {26, 26, 26, 128}}}, 1));
}

TEST_F(Shading, APaletteRowSwapsTheColoursThatItLists) {
    const Atlas atlas = single({4, 1, {red, green, white, {255, 0, 0, 128}}}).with_palette(picture({"RG", "BY", "GR"}));
    const auto row = [&](int number) { return crop(shot(atlas, {with({.palette_row = number})}), {10, 10, 4, 1}); };
    EXPECT_TRUE(alike(row(1), {4, 1, {blue, yellow, white, {0, 0, 128, 128}}}));
    EXPECT_TRUE(alike(row(2), {4, 1, {green, red, white, {0, 128, 0, 128}}}));
    for (const int plain : {0, 3, -1}) {
        EXPECT_TRUE(alike(row(plain), {4, 1, {red, green, white, {128, 0, 0, 128}}}));
    }
}

TEST_F(Shading, AnOutlineReachesBeyondTheFrameAndIgnoresNeighboursOnThePage) {
    const Atlas own({picture({"GGGGG", "GRR.G", "GR.RG", "GGGGG"})}, {{.rect = {1, 1, 3, 2}, .size = {3, 2}}});
    for (const Atlas& atlas : {own, in_host_texture(own)}) {
        const Image image = shot(atlas, {with({.outline = yellow})});
        EXPECT_EQ(painted(image), (Rect{9, 9, 5, 4}));
        EXPECT_TRUE(alike(crop(image, {9, 9, 5, 4}), picture({".YY..", "YRRY.", "YRYRY", ".Y.Y."})));
    }
}

TEST_F(Shading, AnOutlineFadesWithItsSpriteButIsNotTinted) {
    const Image image = shot(single(filled(2, 2)), {with({.outline = yellow}, {0, 0, 255, 128})});
    EXPECT_TRUE(alike(image.at(9, 10), {128, 128, 0, 128}));
    EXPECT_TRUE(alike(image.at(10, 10), {0, 0, 128, 128}));
}

TEST_F(Shading, AnOutlineComesAndGoesAmongOtherSheetsAndEffects) {
    Scene scene;
    scene.configure_layer(0, {.order = Order::y});
    scene.set_effects(scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"R"}))))}), {.flash = white});
    const SpriteId chosen =
        scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"B.B"})))), .position = {3, 0}});
    for (const bool selected : {false, true, false}) {
        scene.set_effects(chosen, {.outline = selected ? green : transparent});
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 8, 1}), picture({selected ? "W.GBGBG." : "W..B.B.."})));
        EXPECT_EQ(stats.draw_calls, 1);
    }
}

TEST_F(Shading, EffectsKeepABatchWholeAndCostNothingOnceGone) {
    Scene scene;
    const SheetId sheet = scene.add_sheet(Sheet(single(picture({"R"})).with_palette(picture({"R", "B"}))));
    std::vector<SpriteId> ids;
    for (const int x : {0, 1, 2, 4}) {
        ids.push_back(scene.spawn({.sheet = sheet, .position = {x, 0}}));
    }
    scene.set_effects(ids[1], {.flash = white});
    scene.set_effects(ids[2], {.palette_row = 1});
    scene.set_effects(ids[3], {.outline = green});
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 6, 1}), picture({"RWBGRG"})));
    EXPECT_EQ(stats.draw_calls, 1);

    scene.set_effects(ids[0], {.palette_row = 1});
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 6, 1}), picture({"BWBGRG"})));

    for (const SpriteId id : ids) {
        scene.set_effects(id, {});
    }
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 6, 1}), picture({"RRR.R."})));
    EXPECT_EQ(stats.bytes_uploaded, 0U) << "no effects are left to upload, and all else is as it was";
}

TEST_F(Shading, EachBlendModeFollowsItsFormula) {
    background = {100, 100, 200};
    const Atlas atlas = single({3, 1, {{200, 50, 0}, {200, 50, 0, 128}, {200, 50, 0, 127}}});
    const std::vector<std::pair<Blend, std::vector<Color>>> cases{
        {Blend::normal, {{200, 50, 0}, {150, 75, 100}, {150, 75, 100}}},
        {Blend::additive, {{255, 150, 200}, {200, 125, 200}, {200, 125, 200}}},
        {Blend::multiply, {{78, 20, 0}, {89, 60, 100}, {89, 60, 100}}},
        {Blend::screen, {{222, 130, 200}, {161, 115, 200}, {161, 115, 200}}},
        {Blend::cutout, {{200, 50, 0}, {200, 50, 0}, background}},
    };
    for (const auto& [blend, expected] : cases) {
        EXPECT_TRUE(alike(crop(shot(atlas, {at(0, 0)}, {.blend = blend}), {0, 0, 3, 1}), {3, 1, expected}, 1))
            << static_cast<int>(blend);
    }
}

TEST_F(Shading, AHookGetsThePlaceInTheUntrimmedFrameAndTheSpritesValues) {
    renderer->set_fragment_hook("vec4 hook(vec4 color, vec2 uv, vec4 custom) { return vec4(uv, custom.w, color.a); }");
    const Atlas own({filled(1, 2)},
                    {{.rect = {0, 0, 1, 2}, .rotation = Rotation::counterclockwise, .offset = {2, 1}, .size = {5, 2}}});
    for (const Atlas& atlas : {own, in_host_texture(own)}) {
        Scene scene;
        const SheetId sheet = scene.add_sheet(Sheet(atlas));
        scene.spawn({.sheet = sheet});
        scene.set_effects(scene.spawn({.sheet = sheet, .position = {20, 0}, .flip_x = true}), {.custom = {0, 0, 0, 1}});
        const Image image = shot(scene);
        EXPECT_TRUE(alike(image.at(3, 1), {179, 191, 0}));
        EXPECT_TRUE(alike(image.at(16, 1), {179, 191, 255}));
        EXPECT_TRUE(alike(shot(atlas, {with({.custom = {0, 0, 0, 0.2F}})}).at(12, 11), {128, 191, 51}));
    }
}

TEST_F(Shading, AHookThatDoesNotCompileIsRefusedAndThePreviousOneStays) {
    Scene scene;
    scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"R"}))))});
    EXPECT_EQ(shot(scene).at(0, 0), red);
    renderer->set_fragment_hook("vec4 hook(vec4 color, vec2 uv, vec4 custom) { return color.gbra; }");
    EXPECT_EQ(shot(scene).at(0, 0), blue);
    EXPECT_EQ(complaints, std::vector<std::string>{});

    EXPECT_TRUE(refused([&] { renderer->set_fragment_hook("vec4 hook(vec4 c, vec2 u, vec4 v) { return mistake; }"); },
                        ErrorCode::gl, {"hook", "mistake"}));
    EXPECT_TRUE(refused([&] { renderer->set_fragment_hook("float other() { return 1.0; }"); }, ErrorCode::gl));
    complaints.clear();
    EXPECT_EQ(shot(scene).at(0, 0), blue);

    renderer->set_fragment_hook("vec4 hook(vec4 color, vec2 uv, vec4 custom) { return color.brga; } // No newline.");
    EXPECT_EQ(shot(scene).at(0, 0), green);
    renderer->draw(std::vector<Line>{{{0, 0}, {0, 0}, red}}, pixels());
    EXPECT_EQ(target->read().at(0, 0), red);
    renderer->set_fragment_hook("");
    EXPECT_EQ(shot(scene).at(0, 0), red);
}

class AdditiveSprites : public GlTest {};

TEST_F(AdditiveSprites, TheySortWithNormalOnesInOneDrawWhateverTheirShape) {
    Scene scene;
    const SheetId solid = scene.add_sheet(solid_sheet());
    scene.configure_layer(0, {.order = Order::depth});
    const auto bar = [&](float x, Color tint, float depth) {
        return scene.spawn({.sheet = solid, .position = {x, 0}, .scale = {4, 1}, .tint = tint, .depth = depth});
    };
    const SpriteId glow = bar(1, green, 1);
    bar(0, red, 0);
    bar(3, blue, 2);
    const auto row = [&] { return crop(shot(scene), {0, 0, 5, 1}); };
    scene.set_additive(glow, true);
    EXPECT_TRUE(alike(row(), picture({"RYYBB"})));
    EXPECT_EQ(stats.draw_calls, 1U);
    scene.set_mesh(glow, grid_mesh({{0, 0}, {1, 1}}, 1, 1));
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_additive(glow, false);
    EXPECT_TRUE(alike(row(), picture({"RGGBB"})));
    scene.restore(saved);
    EXPECT_TRUE(alike(row(), picture({"RYYBB"})));
}

} // namespace
} // namespace flipsheet::test
