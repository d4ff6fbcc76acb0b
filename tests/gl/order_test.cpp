#include "gl/gl_fixture.hpp"

namespace flipsheet::test {
namespace {

class Layers : public GlTest {
protected:
    SheetId square(Color color, int side = 4) { return scene.add_sheet(Sheet(single(filled(side, side, color)))); }

    /// The host's own geometry, at a z of the world.
    static void draw_green_wall(float z) {
        GLuint vertex_array = 0;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
        const GLuint program = make_wall_program();
        glUseProgram(program);
        glUniform1f(glGetUniformLocation(program, "z"), -z);
        glEnable(GL_DEPTH_TEST);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_DEPTH_TEST);
    }

    /// Sheet after sheet in turn, each sprite half covering the one before. Returns the colours, left to right.
    Image interleave(int sheet_count) {
        scene.configure_layer(0, {.order = Order::depth});
        const auto colour = [&](int i) { return Color{static_cast<std::uint8_t>(i % sheet_count * 20), 0, 99}; };
        std::vector<SheetId> sheets(sheet_count);
        for (int i = 0; i < sheet_count; ++i) {
            sheets[i] = square(colour(i), 2);
        }
        Image row = filled(60, 1);
        for (int x = 59; x >= 0; --x) {
            scene.spawn({.sheet = sheets[x % sheet_count], .position = {x, 0}, .depth = static_cast<float>(x)});
            row.at(x, 0) = colour(x);
        }
        return row;
    }

    Scene scene;
};

TEST_F(Layers, AUnitWalksBehindATranslucentTreeOfAnotherSheet) {
    scene.configure_layer(0, {.order = Order::y});
    scene.spawn({.sheet = square({0, 255, 0, 128}), .position = {0, 10}});
    const SpriteId unit = scene.spawn({.sheet = square(red), .position = {0, 9}});
    EXPECT_TRUE(alike(shot(scene).at(0, 11), {127, 128, 0}));
    EXPECT_EQ(stats.draw_calls, 1);
    scene.set_position(unit, {0, 11});
    EXPECT_EQ(shot(scene).at(0, 11), red);
    scene.set_depth(unit, -1.5);
    EXPECT_TRUE(alike(shot(scene).at(0, 11), {127, 128, 0}));
}

TEST_F(Layers, EightInterleavedSheetsTakeOneDrawCall) {
    const Image expected = interleave(8);
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 60, 1}), expected));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Layers, MoreSheetsStayExactAndStillTakeOne) {
    const Image expected = interleave(11);
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 60, 1}), expected));
        EXPECT_EQ(stats.draw_calls, 1);
        EXPECT_EQ(stats.sprites, 60U);
    }
    EXPECT_EQ(stats.bytes_uploaded, 0U);
}

TEST_F(Layers, TheHostDrawsBetweenLayers) {
    scene.spawn({.sheet = square(red), .layer = -3});
    scene.spawn({.sheet = square(blue, 2), .layer = 5});
    renderer->draw(scene.sprites(), pixels(), {.last_layer = 0});
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 5, 1}), picture({"RRRR."})));
    draw_green_wall(0);
    renderer->draw(scene.sprites(), pixels(), {.first_layer = 1});
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 5, 1}), picture({"BBGGG"})));
}

TEST_F(Layers, CutOutLayersAgreeAcrossSeparateCalls) {
    use_target({.size = {64, 64}, .depth = true});
    scene.configure_layer(1, {.blend = Blend::cutout, .order = Order::depth});
    scene.configure_layer(2, {.blend = Blend::cutout});
    scene.spawn({.sheet = square(red, 4), .layer = 1, .depth = -1e6F});
    scene.spawn({.sheet = square(green, 3), .layer = 1, .depth = 1e6F});
    scene.spawn({.sheet = square(blue, 2), .layer = 2});
    scene.spawn({.sheet = square(yellow, 1), .layer = 2});
    for (const int layer : {1, 2}) {
        renderer->draw(scene.sprites(), pixels(), {.first_layer = layer, .last_layer = layer});
    }
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 5, 1}), picture({"YBGR."})));
}

TEST_F(Layers, ACutOutLayerMixesWithTheHostsGeometryInEitherOrder) {
    use_target({.size = {64, 64}, .depth = true});
    scene.configure_layer(0, {.blend = Blend::cutout, .order = Order::depth, .z = WorldZ{-0.5F, 0.1F}});
    const SheetId sheet = scene.add_sheet(Sheet(single(picture({"R.R"}))));
    scene.spawn({.sheet = sheet, .depth = 8});
    scene.spawn({.sheet = sheet, .position = {3, 0}, .depth = 6});
    for (const bool wall_first : {true, false}) {
        target->clear();
        if (wall_first) {
            draw_green_wall(0.2F);
        }
        renderer->draw(scene.sprites(), pixels());
        if (!wall_first) {
            draw_green_wall(0.2F);
        }
        EXPECT_TRUE(alike(crop(target->read(), {0, 0, 6, 1}), picture({"RGRGGG"}))) << wall_first;
    }
}

TEST_F(Layers, ABlendedLayerIsHiddenByTheHostOnlyIfItHasAZAndNeverHidesIt) {
    use_target({.size = {64, 64}, .depth = true});
    scene.configure_layer(1, {.z = WorldZ{0.1F}});
    scene.configure_layer(2, {.z = WorldZ{0.9F}});
    const SheetId sheet = square(red, 1);
    for (const int layer : {0, 1, 2}) {
        scene.spawn({.sheet = sheet, .position = {layer, 0}, .layer = layer});
    }
    draw_green_wall(0.2F);
    renderer->draw(scene.sprites(), pixels());
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 3, 1}), picture({"RGR"})));
    draw_green_wall(0.3F);
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 3, 1}), picture({"GGG"})));
}

TEST_F(Layers, AttachedSpritesStayWithTheirOwnerWhateverDoesTheOrdering) {
    const SpriteId owner = scene.spawn({.sheet = square(red), .position = {0, 1}});
    scene.attach(scene.spawn({.sheet = square(blue, 2)}), owner, {.offset = {0, -1}});
    scene.attach(scene.spawn({.sheet = square(yellow, 6)}), owner, {.offset = {0, 2}, .order = -1});
    scene.spawn({.sheet = square(green, 3), .position = {1, 0.25}});
    for (const Blend blend : {Blend::normal, Blend::cutout}) {
        use_target({.size = {64, 64}, .depth = true});
        scene.configure_layer(0, {.blend = blend, .order = Order::y});
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 5, 4}), picture({"BBGG.", "BBRR.", "RRRR.", "RRRRY"})));
    }
}

TEST_F(Layers, TwoViewsOfOneSceneEachKeepWhatTheyUploaded) {
    const SheetId sheet = square(red);
    const SpriteId mover = scene.spawn({.sheet = sheet, .position = {8, 8}});
    scene.spawn({.sheet = sheet, .position = {200, 200}});
    const auto draw_both = [&] {
        target->clear();
        const DrawStats close = renderer->draw(scene.sprites(), pixels());
        const DrawStats minimap = renderer->draw(scene.sprites(), ortho(256, 256), {.view = 1});
        EXPECT_EQ(close.sprites, 1U);
        EXPECT_EQ(minimap.sprites, 2U);
        return close.bytes_uploaded + minimap.bytes_uploaded;
    };
    EXPECT_GT(draw_both(), 0U);
    EXPECT_EQ(draw_both(), 0U);
    scene.set_position(mover, {20, 8});
    draw_both();
    const Image image = target->read();
    EXPECT_EQ(image.at(20, 8), red);
    EXPECT_EQ(image.at(5, 2), red);
    EXPECT_EQ(image.at(50, 50), red);
    EXPECT_EQ(image.at(8, 8), transparent);
}

} // namespace
} // namespace flipsheet::test
