#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <string_view>

namespace flipsheet::test {
namespace {

class Uploads : public GlTest {
protected:
    /// One sprite for each pixel of a large target, changed a few at a time and all at once.
    void follow_a_changing_mosaic() {
        constexpr int side = 128;
        use_target({.size = {side, side}});
        const Image colours = picture({"RGBW"});
        Sheet cells = grid(colours, {.cell = {1, 1}});
        cells.set_pivot({0, 0});
        Scene scene;
        const SheetId sheet = scene.add_sheet(std::move(cells));
        std::vector<SpriteId> ids(std::size_t{side} * side);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ids[i] = scene.spawn({.sheet = sheet, .position = {i % side, i / side}});
        }
        Image expected = filled(side, side, red);
        EXPECT_TRUE(alike(shot(scene), expected));

        Dice dice(7);
        for (const int changes : {1, 3, 9, 4000, 1}) {
            for (int i = 0; i < changes; ++i) {
                const std::size_t which = dice.below(ids.size());
                const int frame = (scene.frame(ids[which]) + 1) % 4;
                scene.set_frame(ids[which], frame);
                expected.pixels[which] = colours.pixels[frame];
            }
            EXPECT_TRUE(alike(shot(scene), expected)) << changes;
            EXPECT_LE(stats.bytes_uploaded, std::min<std::size_t>(changes * 1024UL, ids.size()) * 8) << changes;
        }
        scene.set_position(ids[0], {1, 0});
        expected.pixels[0] = transparent;
        EXPECT_TRUE(alike(shot(scene), expected));
        EXPECT_LE(stats.bytes_uploaded, 1024U * 8);
        EXPECT_TRUE(alike(shot(scene), expected));
        EXPECT_EQ(stats.bytes_uploaded, 0U);
    }

    /// One texel wider than any driver's textures may be here.
    static Atlas too_wide() { return single(filled(16'385, 1)); }
};

TEST_F(Uploads, OnlyWhatChangedIsSentAgain) { follow_a_changing_mosaic(); }

TEST_F(Uploads, TheSameHoldsWhereBuffersCannotBeMapped) {
    renderer.emplace([](const char* name) {
        return std::string_view(name) == "glMapBufferRange" ? nullptr : host::Context::loader().find(name);
    });
    follow_a_changing_mosaic();
}

TEST_F(Uploads, CopiesOfAnAtlasShareOneTextureAcrossScenes) {
    const Sheet sheet(single(filled(32, 32, red)));
    Scene first;
    Scene second;
    first.spawn({.sheet = first.add_sheet(sheet)});
    second.spawn({.sheet = second.add_sheet(sheet)});
    shot(first);
    EXPECT_GE(stats.bytes_uploaded, 32U * 32 * 4);
    EXPECT_EQ(shot(second).at(0, 0), red);
    EXPECT_EQ(stats.bytes_uploaded, 16U);
}

TEST_F(Uploads, ASmallFrameNearItsPivotTakesHalfTheBytesAndAnyOtherIsStillRight) {
    struct Case {
        int width;
        float pivot; ///< In pixels from the left.
        std::size_t bytes;
    };
    for (const auto [width, pivot, bytes] :
         {Case{127, 64, 16}, {128, 64, 24}, {8, 64.5F, 24}, {8, -63.5F, 16}, {8, -64, 24}, {8, 0.25F, 24}}) {
        for (const Order order : {Order::sheet, Order::y}) {
            Scene scene;
            scene.configure_layer(0, {.order = order});
            const SheetId sheet = scene.add_sheet(Sheet(single(filled(width, 1, red))));
            const SpriteId sprite = scene.spawn({.sheet = sheet, .position = {1, 0}});
            shot(scene);
            scene.set_pivot(sprite, Vec2{pivot / static_cast<float>(width), 0});
            shot(scene);
            scene.set_flip(sprite, true, false);
            scene.set_position(sprite, {static_cast<float>(width) - pivot + 2, 0});
            EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 4, 1}), picture({"..RR"}))) << width << " " << pivot;
            EXPECT_EQ(stats.bytes_uploaded, bytes) << width << " " << pivot;
        }
    }
}

TEST_F(Uploads, AnOnlyChildThatWasHiddenForADrawShowsAgain) {
    Scene scene;
    const SpriteId parent = scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"R"}))))});
    const SpriteId child = scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"B"}))))});
    scene.attach(child, parent, {.offset = {1, 0}});
    for (const bool visible : {true, false, true}) {
        scene.set_visible(child, visible);
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 2, 1}), picture({visible ? "RB" : "R."})));
    }
}

TEST_F(Uploads, PrepareLeavesOnlyTheSpritesForDraw) {
    Scene scene;
    const SheetId sheet = scene.add_sheet(Sheet(single(filled(32, 32, red))));
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // It needs nothing to draw into.
    renderer->prepare(scene.sprites());
    scene.spawn({.sheet = sheet});
    EXPECT_EQ(shot(scene).at(0, 0), red);
    EXPECT_EQ(stats.bytes_uploaded, 16U);
}

TEST_F(Uploads, ASpriteThatLeavesAndReturnsBetweenDrawsShowsItsChanges) {
    Scene scene;
    const SpriteId sprite = scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"R"}))))});
    const std::vector<std::byte> saved = scene.snapshot();
    shot(scene);
    scene.set_layer(sprite, 1);
    scene.set_position(sprite, {2, 0});
    scene.set_layer(sprite, 0);
    EXPECT_EQ(painted(shot(scene)), (Rect{2, 0, 1, 1}));
    scene.restore(saved);
    EXPECT_EQ(painted(shot(scene)), (Rect{0, 0, 1, 1}));
}

TEST_F(Uploads, ReplacedArtShowsAtOnce) {
    Scene scene;
    const SheetId sheet = scene.add_sheet(Sheet(single(picture({"R"}))));
    scene.spawn({.sheet = sheet});
    shot(scene);
    scene.replace_sheet(sheet, Sheet(single(picture({".GB"}))));
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 4, 1}), picture({".GB."})));
}

TEST_F(Uploads, ASheetAboveTheLimitIsRefusedByPrepareAndSkippedByDraw) {
    EXPECT_TRUE(refused([&] { renderer->prepare(too_wide()); }, ErrorCode::over_limit, {"16385x1", "limit"}));
    EXPECT_TRUE(refused([&] { renderer->prepare(too_wide().with_sampling({Filter::mipmap})); }, ErrorCode::over_limit));
    const Atlas countless = Atlas({filled(1, 1)}, std::vector<Frame>(2000)).with_palette(filled(1, 10'000));
    EXPECT_TRUE(refused([&] { renderer->prepare(countless); }, ErrorCode::over_limit, {"palette"}));
    EXPECT_EQ(renderer->draw(too_wide(), std::vector{at(0, 0)}, pixels()).skipped.size(), 1U);

    for (const Order order : {Order::sheet, Order::y}) {
        Scene scene;
        scene.configure_layer(0, {.order = order});
        scene.spawn({.sheet = scene.add_sheet(Sheet(too_wide()))});
        scene.spawn({.sheet = scene.add_sheet(Sheet(single(filled(2, 2, red)))), .position = {5, 5}});
        EXPECT_TRUE(refused([&] { renderer->prepare(scene.sprites()); }, ErrorCode::over_limit));
        target->clear();
        stats = renderer->draw(scene.sprites(), pixels());
        ASSERT_EQ(stats.skipped.size(), 1U);
        EXPECT_NE(stats.skipped[0].find("16385x1"), std::string::npos);
        EXPECT_EQ(painted(target->read()), (Rect{5, 5, 2, 2}));
    }
}

TEST_F(Uploads, APageAsWideAsTheLimitIsDrawn) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    Image page = filled(std::min(limit, 16'384), 1, red);
    page.pixels.back() = blue;
    const Image image = shot(single(page), {at(static_cast<float>(2 - page.width), 0)});
    EXPECT_TRUE(alike(crop(image, {0, 0, 3, 1}), picture({"RB."})));
}

TEST_F(Uploads, AHostsTextureCanBeLentChangedAndTakenAway) {
    const Atlas hollow = single({2, 1});
    Scene scene;
    scene.spawn({.sheet = scene.add_sheet(Sheet(hollow))});
    EXPECT_TRUE(refused([&] { renderer->prepare(hollow); }, ErrorCode::invalid_argument, {"use_texture"}));
    EXPECT_EQ(renderer->draw(scene.sprites(), pixels()).skipped.size(), 1U);

    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    renderer->use_texture(hollow, {name});
    for (const Image& art : {picture({"RG"}), picture({"BY"})}) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, art.pixels.data());
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 2, 1}), art));
    }
    GLint filter = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT_EQ(filter, GL_NEAREST_MIPMAP_LINEAR);

    renderer->use_texture(hollow, {});
    EXPECT_EQ(renderer->draw(scene.sprites(), pixels()).skipped.size(), 1U);
    EXPECT_TRUE(refused(
        [&] {
            renderer->use_texture(Atlas({filled(1, 1), filled(1, 1)}, {}), {name});
        },
        ErrorCode::invalid_argument, {"one page"}));
    renderer.reset();
    EXPECT_EQ(glIsTexture(name), GL_TRUE);
}

} // namespace
} // namespace flipsheet::test
