// What the renderer asks of a driver while a game loads and plays, by counts of calls.

#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

#include <algorithm>

namespace flipsheet::test {
namespace {

class Hitches : public GlTest {
protected:
    void SetUp() override {
        GlTest::SetUp();
        renderer.emplace(recording_loader());
    }

    /// No two of its frames are alike. Its first texel has that colour.
    static Sheet art(int side, int cell, Color first, Filter filter = Filter::nearest) {
        Image image = filled(side, side, first);
        for (int i = 1; i < side * side; i += cell) {
            image.pixels[i] = {static_cast<std::uint8_t>(i / cell), static_cast<std::uint8_t>(i / cell / 256), 9};
        }
        Sheet sheet = grid(std::move(image), {.cell = {cell, cell}});
        sheet.set_pivot({0, 0});
        sheet.set_sampling({filter});
        return sheet;
    }
    /// A later one is drawn on top, and shows its first texel at (x, 0).
    SheetId show(const Sheet& sheet, int x, int layer = 0) {
        const SheetId id = scene.add_sheet(sheet);
        scene.spawn({.sheet = id, .position = {x, 0}, .layer = layer});
        return id;
    }

    Scene scene;
};

TEST_F(Hitches, AfterPrepareNoFeatureCompilesAShaderAndThePixelsAreTheSame) {
    use_target({.size = {64, 64}, .depth = true});
    const SpriteId hero = scene.spawn(
        {.sheet = scene.add_sheet(Sheet(single(picture({"RG.", ".RG"})).with_palette(picture({"RG", "BY"})))),
         .position = {20, 20}});
    renderer->prepare(scene.sprites());
    Renderer exact(host::Context::loader());
    DrawOptions options;
    const std::vector<std::function<void()>> steps{
        [] {},
        [&] {
            scene.set_tint(hero, {255, 128, 200, 220});
        },
        [&] {
            scene.set_scale(hero, {4, 3}), scene.set_rotation(hero, 0.4F);
        },
        [&] {
            scene.set_effects(hero, {.flash = {255, 255, 255, 100}});
        },
        [&] { scene.set_effects(hero, {.outline = white}); },
        [&] { scene.set_effects(hero, {.palette_row = 1}); },
        [&] { scene.configure_layer(0, {.blend = Blend::cutout, .order = Order::y}); },
        [&] { options.snap = true; },
        [&] {
            scene.set_mesh(hero, grid_mesh({{0, 0}, {5, 4}}, 2, 2));
        },
        [&] { show(art(16, 8, green, Filter::smooth), 1), show(art(16, 8, blue, Filter::mipmap), 40); },
    };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        steps[i]();
        recorded_calls.clear();
        const Image image = shot(scene, options);
        EXPECT_EQ(count_calls("glCompile") + count_calls("glLink"), 0) << i;
        target->clear();
        exact.draw(scene.sprites(), pixels(), options);
        EXPECT_TRUE(alike(image, target->read(), 1)) << i;
        EXPECT_NE(painted(image), Rect{});
    }
    show(Sheet(in_host_texture(single(picture({"YW"})))), 30);
    EXPECT_EQ(shot(scene).at(30, 0), yellow);
    EXPECT_EQ(count_calls("glLink"), 0);
}

TEST_F(Hitches, AMaterialThatIsAddedAfterPrepareCompilesNothingInADraw) {
    const SpriteId hero = scene.spawn({.sheet = scene.add_sheet(art(8, 8, red))});
    renderer->prepare(scene.sprites());
    renderer->set_layer_material(0, renderer->add_material("vec4 hook(vec4 c, vec2 u, vec4 v) { return c.bgra; }"));
    recorded_calls.clear();
    EXPECT_EQ(shot(scene).at(0, 0), blue);
    scene.set_effects(hero, {.outline = white});
    EXPECT_EQ(shot(scene).at(0, 0), blue);
    EXPECT_EQ(count_calls("glLink"), 0);
}

TEST_F(Hitches, ASheetThatArrivesTakesAFewCallsAndMostCopyNothing) {
    int copying = 0;
    for (int i = 0; i < 100; ++i) {
        show(art(64, 8, red), 0);
        const int copies = count_calls("glCopyTex");
        shot(scene);
        copying += count_calls("glCopyTex") > copies ? 1 : 0;
    }
    EXPECT_EQ(count_calls("glTexSubImage"), 100);
    EXPECT_LE(count_calls("glCopyTex"), 400);
    EXPECT_LE(copying, 30);
}

TEST_F(Hitches, ASheetGetsMipmapsForItselfAlone) {
    show(art(512, 64, red, Filter::mipmap), 0);
    shot(scene);
    show(art(32, 32, green, Filter::mipmap), 0);
    shot(scene);
    EXPECT_LT(stats.bytes_uploaded, 32U * 32 * 4 * 6);
    EXPECT_EQ(count_calls("glGenerateMipmap"), 0);
}

TEST_F(Hitches, SheetsThatStreamInAndOutHoldMemorySteady) {
    std::vector<SheetId> sheets;
    std::size_t settled = 0;
    for (int i = 0; i < 200; ++i) {
        const Color own{static_cast<std::uint8_t>(i), 0, 200};
        sheets.push_back(show(art(32 + i * 7 % 5 * 16, 16, own), i % 10 * 4, i));
        if (i >= 10) {
            scene.remove_sheet(sheets[i - 10]);
        }
        if (i == 100) {
            settled = stats.texture_bytes;
            recorded_calls.clear();
        }
        ASSERT_EQ(shot(scene).at(i % 10 * 4, 0), own);
        ASSERT_TRUE(i < 100 || stats.texture_bytes <= settled) << i;
    }
    constexpr std::size_t frames = std::size_t{2} * (4 + 9 + 16 + 25 + 36); // Each is 18x18 with its gutters.
    EXPECT_LE(settled, 2 * frames * 18 * 18 * 4);
    EXPECT_LE(count_calls("glTexImage"), 3) << "of the last 100 sheets, so many made the others move";
}

TEST_F(Hitches, AFailedAllocationSparesWhatWasThereAndIsTriedAgain) {
    static bool has_memory = true;
    intercept({{"glTexImage2D", [](GLenum to, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
                                   GLenum format, GLenum type, const void* texels) {
                    if (has_memory) {
                        glTexImage2D(to, level, stored, width, height, border, format, type, texels);
                    }
                }}});
    has_memory = true;
    show(art(16, 8, red), 0);
    const Image before = shot(scene);
    const Sheet large = art(256, 8, green);
    show(large, 20);
    has_memory = false;
    target->clear();
    const DrawStats drawn = renderer->draw(scene.sprites(), pixels());
    ASSERT_EQ(drawn.skipped.size(), 1U);
    EXPECT_NE(drawn.skipped[0].find("no video memory"), std::string::npos);
    EXPECT_TRUE(alike(target->read(), before));
    EXPECT_FALSE(renderer->is_ready(large.atlas()));
    EXPECT_THROW(renderer->prepare(scene.sprites()), Error);
    complaints.clear(); // Of a framebuffer that is incomplete.

    has_memory = true;
    renderer->prepare(scene.sprites());
    const Image after = shot(scene);
    EXPECT_EQ(after.at(0, 0), red);
    EXPECT_EQ(after.at(20, 0), green);
}

TEST_F(Hitches, ABudgetSpreadsAnUploadOverFramesAndWhatIsInViewGoesFirst) {
    const Sheet far = art(1024, 64, blue);
    const Sheet near = art(1024, 64, green);
    show(art(8, 8, red), 0);
    shot(scene);
    show(far, 5000);
    show(near, 20);
    int frames = 0;
    for (; !renderer->is_ready(far.atlas()) && frames < 100; ++frames) {
        const Image image = shot(scene, {.upload_budget = 500'000});
        EXPECT_LT(stats.bytes_uploaded, 1'600'000U);
        EXPECT_EQ(image.at(0, 0), red);
        EXPECT_EQ(image.at(20, 0), renderer->is_ready(near.atlas()) ? green : transparent);
        EXPECT_TRUE(renderer->is_ready(near.atlas()) || !renderer->is_ready(far.atlas()));
    }
    EXPECT_GE(frames, 6);
    EXPECT_LE(frames, 20);
    EXPECT_TRUE(alike(shot(scene), (renderer.emplace(host::Context::loader()), shot(scene))));
}

TEST_F(Hitches, ABakedAtlasGivesTheSamePixels) {
    for (const Filter filter : {Filter::nearest, Filter::mipmap}) {
        const Sheet baked = art(64, 16, {200, 100, 50, 128}, filter);
        baked.atlas().bake();
        const std::vector instances{at(0.3F, 0, 1.5F), at(40, 40, 0.3F, 15)};
        const Image expected = shot(art(64, 16, {200, 100, 50, 128}, filter).atlas(), instances);
        EXPECT_TRUE(alike(shot(baked.atlas(), instances), expected));
        renderer.emplace(host::Context::loader()); // The first upload has used up what was baked.
        EXPECT_TRUE(alike(shot(baked.atlas(), instances), expected));
    }
}

TEST_F(Hitches, NoUploadOrCopyFallsBetweenTheDrawsOfAFrame) {
    const SheetId sheet = scene.add_sheet(art(8, 8, red));
    std::vector<SpriteId> ids(9000);
    for (int i = 0; i < std::ssize(ids); ++i) {
        ids[i] =
            scene.spawn({.sheet = sheet, .position = {i % 60, 70 + i % 3}, .scale = {0.1F, -2}, .layer = i / 3000});
    }
    const auto expect_draws_last = [&](const std::function<void()>& frame) {
        for (int round = 0; round < 2; ++round) {
            for (int layer = 0; layer < 3; ++layer) {
                scene.set_position(ids[layer * 3000 + 9], scene.position(ids[layer * 3000 + 9]) + Vec2{1, 0});
            }
            show(art(64, 8, green), 0, 2);
            recorded_calls.clear();
            frame();
            const auto first_draw = std::ranges::find(recorded_calls, "glDrawArraysInstanced");
            EXPECT_GE(count_calls("glDraw"), 3);
            EXPECT_EQ(recorded_calls.end() - first_draw, count_calls("glDraw"));
        }
    };
    renderer->prepare(scene.sprites());
    expect_draws_last([&] { renderer->draw(scene.sprites(), pixels()); });
    expect_draws_last([&] {
        renderer->draw(scene.sprites(), pixels(), {.first_layer = 1, .upload_only = true});
        renderer->draw(scene.sprites(), pixels(), {.last_layer = 0});
        renderer->draw(scene.sprites(), pixels(), {.first_layer = 1});
    });
}

} // namespace
} // namespace flipsheet::test
