#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace flipsheet::test {
namespace {

class SharedTextures : public GlTest {
protected:
    static Color colour_of(int number) {
        return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number / 256), 77};
    }

    /// A renderer on a driver whose textures have at most 256 texels a side.
    void use_small_textures() {
        renderer.emplace(recording_loader({{"glGetIntegerv", [](GLenum asked, GLint* value) {
                                                asked == GL_MAX_TEXTURE_SIZE ? void(*value = 256)
                                                                             : glGetIntegerv(asked, value);
                                            }}}));
    }

    Scene scene;
};

TEST_F(SharedTextures, FiveHundredSheetsInASortedLayerAreOneDrawCall) {
    scene.configure_layer(0, {.order = Order::y});
    Image expected = filled(64, 8, transparent);
    for (int i = 0; i < 500; ++i) {
        scene.spawn(
            {.sheet = scene.add_sheet(Sheet(single(filled(1, 1, colour_of(i))))), .position = {i % 64, i / 64}});
        expected.at(i % 64, i / 64) = colour_of(i);
        if (i % 100 == 0) {
            shot(scene); // So that the texture has to grow.
        }
    }
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 64, 8}), expected));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(SharedTextures, AMixOfSheetsTakesLittleMoreThanItsFramesAndEachComesAndGoesAlone) {
    Dice dice(1);
    std::vector<std::pair<SheetId, std::size_t>> sheets; // With the bytes of their frames.
    std::size_t total = 0;
    for (int i = 0; i < 40; ++i) {
        // A background, bosses, and many characters and sets of tiles.
        const Size cell = i == 20
                              ? Size{960, 540}
                              : (i % 13 == 0 ? Size{128, 96} : Size{8 * dice.between(2, 6), 8 * dice.between(2, 8)});
        const Size cells = i == 20 ? Size{1, 1} : Size{dice.between(2, 8), dice.between(1, 4)};
        Sheet sheet = grid(filled(cell.width * cells.width, cell.height * cells.height, colour_of(i)), {.cell = cell});
        sheet.set_pivot({0, 0});
        const auto [id, bytes] =
            sheets.emplace_back(scene.add_sheet(sheet), sheet.atlas().pages()[0].pixels.size() * 4);
        scene.spawn({.sheet = id, .position = {i, 0}, .layer = i});
        total += bytes;
        shot(scene);
        EXPECT_LT(stats.bytes_uploaded, bytes * 3 / 2 + 1000) << i;
        EXPECT_TRUE(i < 8 || stats.texture_bytes <= total * 3 / 2)
            << i << ": " << stats.texture_bytes << " for " << total;
    }
    for (int i = 0; i < 40; i += 2) {
        scene.remove_sheet(sheets[i].first);
        total -= sheets[i].second;
    }
    scene.replace_sheet(sheets[39].first, Sheet(single(filled(4, 4, red))));
    const Image image = shot(scene);
    EXPECT_LT(stats.bytes_uploaded, 1000U);
    EXPECT_LE(stats.texture_bytes, total * 3 / 2);
    for (int i = 1; i < 40; i += 2) {
        EXPECT_EQ(image.at(i, 0), i == 39 ? red : colour_of(i));
    }
}

TEST_F(SharedTextures, ASheetMayBeLargerThanATextureAndAStripWider) {
    use_small_textures();
    Image strip = filled(100 * 30, 100);
    for (std::size_t i = 0; i < strip.pixels.size(); ++i) {
        strip.pixels[i] = colour_of(static_cast<int>(i % 3000 / 100));
    }
    Sheet sheet = grid(strip, {.cell = {100, 100}});
    sheet.set_pivot({0, 0});
    const SheetId id = scene.add_sheet(sheet);
    for (int frame = 0; frame < 30; ++frame) {
        scene.spawn({.sheet = id, .frame = frame, .position = {frame, 0}});
    }
    const Image image = shot(scene);
    EXPECT_EQ(stats.draw_calls, 1);
    for (int frame = 0; frame < 30; ++frame) {
        EXPECT_EQ(image.at(frame, 9), colour_of(frame));
    }

    // Some drivers copy from the wrong layer of an array, so none is ever copied.
    scene.spawn({.sheet = scene.add_sheet(grid(strip, {.cell = {100, 50}})), .position = {900, 900}});
    EXPECT_TRUE(alike(shot(scene), image));
    EXPECT_EQ(count_calls("glTexImage3D"), 2);
    EXPECT_EQ(count_calls("glCopyTex") + count_calls("glBlit"), 0);
}

TEST_F(SharedTextures, AFrameThatIsTooLargeIsSkippedAloneWithItsReason) {
    use_small_textures();
    const Atlas atlas({filled(300, 2, red)},
                      {{.rect = {0, 0, 300, 1}, .size = {300, 1}}, {.rect = {0, 1, 3, 1}, .size = {3, 1}}});
    const DrawStats drawn = renderer->draw(atlas, std::vector{at(0, 0), at(0, 5, 1, 1)}, pixels());
    EXPECT_EQ(painted(target->read()), (Rect{0, 5, 3, 1}));
    ASSERT_EQ(drawn.skipped.size(), 1U);
    EXPECT_NE(drawn.skipped[0].find("frame 0, of 300x1"), std::string::npos);
}

TEST_F(SharedTextures, ANewStripUploadsOnlyItsOwnCells) {
    Image page = filled(256, 256, red);
    page.at(1, 1) = blue;
    const SheetId sheet = scene.add_sheet(grid(page, {.cell = {64, 64}}));
    const SpriteId sprite = scene.spawn({.sheet = sheet, .position = {1, 1}});
    shot(scene);
    scene.set_frame(sprite, scene.add_strips(sheet, {{.start = {1, 1}, .cell = {2, 2}}})[0]);
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 3, 1}), picture({"BR."})));
    EXPECT_LT(stats.bytes_uploaded, 200U);
}

TEST_F(SharedTextures, MoreHostTexturesThanUnitsSplitALayerAndKeepItsOrder) {
    scene.configure_layer(0, {.order = Order::depth});
    std::vector<SheetId> sheets;
    for (int i = 0; i < 11; ++i) {
        const Atlas atlas = single(filled(2, 1, colour_of(i)));
        sheets.push_back(scene.add_sheet(Sheet(i == 5 ? atlas : in_host_texture(atlas))));
    }
    Image expected = filled(60, 1);
    for (int x = 59; x >= 0; --x) {
        scene.spawn({.sheet = sheets[x % 11], .position = {x, 0}, .depth = static_cast<float>(x)});
        expected.at(x, 0) = colour_of(x % 11);
    }
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 60, 1}), expected));
        EXPECT_EQ(stats.draw_calls, 8);
    }
    EXPECT_EQ(stats.bytes_uploaded, 0U);
}

TEST_F(SharedTextures, APaletteCostsOnlyItsOwnSizeHoweverManyRowsItHas) {
    Image palette = filled(16, 256);
    Image art = filled(128, 128);
    for (int i = 0; i < 16 * 256; ++i) {
        palette.pixels[i] = colour_of(i);
        art.pixels[i] = colour_of(i % 17);
    }
    Instance instance = at(0, 0);
    instance.effects.palette_row = 255;
    const Image image = shot(single(art).with_palette(palette), {instance});
    for (int x = 0; x < 17; ++x) {
        EXPECT_EQ(image.at(x, 0), colour_of(x < 16 ? 255 * 16 + x : x));
    }
    EXPECT_LT(stats.bytes_uploaded, (130U * 130 + 16 * 256) * 4 + 2000);
}

TEST_F(SharedTextures, SwappedColoursAreFilteredAsIfTheyHadBeenPainted) {
    const auto art = [](Color first, Color second) {
        Image image = filled(32, 32, transparent);
        for (int i = 0; i < 32 * 32; ++i) {
            image.pixels[i] = (i + i / 32) % 2 == 0 ? first : second;
        }
        return image;
    };
    for (const Filter filter : {Filter::linear, Filter::smooth, Filter::mipmap}) {
        std::vector<Instance> instances{at(0.3F, 0.3F, 1.7F), at(56, 0, filter == Filter::mipmap ? 0.125F : 0.2F)};
        const Image expected = shot(single(art(blue, yellow), {filter}), instances);
        instances[0].effects = instances[1].effects = {.palette_row = 1};
        EXPECT_TRUE(
            alike(shot(single(art(red, green), {filter}).with_palette(picture({"RG", "BY"})), instances), expected, 3))
            << static_cast<int>(filter);
    }
}

TEST_F(SharedTextures, TranslucentTexelsOfAPremultipliedPageAreSwapped) {
    const Atlas atlas =
        single({2, 1, {{47, 24, 12, 60}, {46, 23, 11, 60}}, true}).with_palette({1, 2, {{200, 100, 50}, blue}});
    Instance instance = at(0, 0);
    instance.effects.palette_row = 1;
    EXPECT_TRUE(alike(crop(shot(atlas, {instance}), {0, 0, 2, 1}), filled(2, 1, {0, 0, 60, 60}), 1));
}

} // namespace
} // namespace flipsheet::test
