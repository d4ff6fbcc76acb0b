#include "gl/gl_fixture.hpp"
#include "import/fonts/font_fixtures.hpp"

#include <flipsheet/import/font.hpp>
#include <flipsheet/text/text.hpp>

namespace flipsheet::test {
namespace {

/// At a size of 10, the font's A covers x from 1 to 4.5 and y from 1 to 8, and advances by 6.
class TextPixels : public GlTest {
protected:
    static FontSheet boxes(const FontOptions& options = {.size = 10}) {
        const std::string file = truetype_file(truetype_tables());
        return load_font(std::as_bytes(std::span(file)), "boxes.ttf", options);
    }
    Image zoomed(float zoom, int view = 0) {
        target->clear();
        stats = renderer->draw(scene.sprites(),
                               Camera{.viewport = {64, 64}, .center = Vec2{32, 32} * (1 / zoom), .zoom = zoom},
                               {.view = view});
        return target->read();
    }
    static Image with_white(const Rect& rect) {
        Image image = filled(64, 64, transparent);
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            std::fill_n(&image.at(rect.x, y), rect.width, white);
        }
        return image;
    }

    Scene scene;
    Typesetter type{scene, boxes()};
};

TEST_F(TextPixels, ItIsSharpAtAnyZoomAndScaleInEachView) {
    const SpriteId id = type.spawn("A");
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_TRUE(alike(zoomed(2, 0), with_white({2, 2, 7, 14}), 1));
        EXPECT_TRUE(alike(zoomed(8, 1), with_white({8, 8, 28, 56}), 1));
    }
    EXPECT_EQ(stats.bytes_uploaded, 0U);
    EXPECT_TRUE(alike(zoomed(4, 0), with_white({4, 4, 14, 28}), 1));
    scene.set_scale(id, {1.5F, 1.5F});
    EXPECT_TRUE(alike(zoomed(4, 0), with_white({6, 6, 21, 42}), 1));
}

TEST_F(TextPixels, TextsOfOneStringAreEachSharpAtTheirOwnScaleAsOthersComeAndGo) {
    type.spawn("A", {.scale = {3, 3}});
    for (const float zoom : {2.0F, 2.0F, 4.0F / 3, 2.0F}) {
        const SpriteId passing = type.spawn("A", {.tint = transparent});
        const int size = zoom == 2 ? 6 : 4;
        EXPECT_TRUE(alike(zoomed(zoom), with_white({size, size, size * 7 / 2, size * 7}), 1)) << zoom;
        scene.despawn(passing);
    }
}

TEST_F(TextPixels, APixelFontKeepsItsPixels) {
    Typesetter(scene, boxes({.size = 12, .antialias = false})).spawn("A");
    const Rect own = painted(zoomed(1));
    EXPECT_TRUE(alike(zoomed(5), with_white({own.x * 5, own.y * 5, own.width * 5, own.height * 5})));
}

TEST_F(TextPixels, ANewGlyphUploadsItselfAndNothingOfOtherSheetsOrGlyphs) {
    renderer.emplace(recording_loader());
    Typesetter large(scene, boxes({.size = 100}));
    const SheetId ground = scene.add_sheet(Sheet(single(filled(200, 200, transparent))));
    for (int i = 0; i < 500; ++i) {
        scene.spawn({.sheet = ground, .layer = -1});
    }
    large.spawn("A");
    const SpriteId id = type.spawn("A");
    shot(scene);
    type.set_text(id, "B");
    shot(scene); // The texture gets room to spare.
    type.set_text(id, "?");
    recorded_calls.clear();
    shot(scene);
    EXPECT_EQ(count_calls("glTexSubImage"), 1);
    EXPECT_LT(stats.bytes_uploaded, 400U);
}

TEST_F(TextPixels, NoOutlineOrShadowCoversANeighbouringLetter) {
    type.spawn("AA", {.position = {2, 2}},
               {.outline_width = 2.5F, .outline_color = red, .shadow_offset = {-1, 2}, .shadow_color = blue});
    const Image image = zoomed(4);
    for (int x = 0; x < 64; ++x) {
        const bool is_letter = (x >= 12 && x < 26) || (x >= 36 && x < 50);
        EXPECT_TRUE(alike(image.at(x, 24), is_letter ? white : (x < 2 ? blue : (x < 60 ? red : transparent)))) << x;
    }
    EXPECT_EQ(image.at(16, 49), red);
    EXPECT_EQ(image.at(16, 50), blue);
    EXPECT_EQ(image.at(16, 58), transparent);
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(TextPixels, FallbacksAndIconsKeepTheirOwnArtAndShareTheDrawCall) {
    type.add_fallback(grid_font(Sheet(single(picture({"RG"}))), "x"));
    type.spawn("x", {}, {.icons = {{1, 1, scene.add_sheet(Sheet(single(picture({"B"}))))}}});
    const Image image = shot(scene);
    EXPECT_TRUE(alike(crop(image, {0, 5, 3, 3}), picture({"..B", "...", "RG."})));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(TextPixels, MemoryIsBoundedAndWhatIsInViewIsNotDrawnAgainForEachFrame) {
    type.set_glyph_memory(100'000);
    const SpriteId still = type.spawn("A");
    const SpriteId changing = type.spawn("B", {.tint = transparent});
    std::size_t most = 0;
    for (int i = 0; i < 100; ++i) {
        type.set_text(changing, "B", {.outline_width = 5 + static_cast<float>(i) / 16});
        ASSERT_TRUE(alike(zoomed(4), with_white({4, 4, 14, 28}), 1)) << i;
        most = std::max(most, stats.texture_bytes);
    }
    EXPECT_LT(most, 400'000U) << "all the outlines together take over 3 MB";

    type.set_glyph_memory(1);
    type.set_text(still, "AB");
    for (int frame = 0; frame < 4; ++frame) {
        zoomed(4);
    }
    EXPECT_EQ(stats.bytes_uploaded, 0U);
}

} // namespace
} // namespace flipsheet::test
