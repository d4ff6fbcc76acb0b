#include "gl/gl_fixture.hpp"
#include "support/random.hpp"

#include <flipsheet/text/text.hpp>

#include <deque>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Parts : public GlTest {
protected:
    /// 4x4, with borders of 1 and its pivot at the top left.
    static Sheet frame_with_borders() {
        Sheet sheet(single(picture({"RGBR", "YWKY", "GKWG", "RBGR"})));
        sheet.set_nine_slice("", 0, {{0, 0, 4, 4}, {1, 1, 2, 2}});
        return sheet;
    }

    /// The picture must be as expected, and picking must find the sprite exactly where it is drawn.
    testing::AssertionResult shows(const std::vector<std::string>& rows) {
        const Image expected = picture(rows);
        const Image image = shot(scene);
        for (int i = 0; i < image.width * image.height; ++i) {
            if (bool{scene.pick(Vec2{i % image.width, i / image.width} + Vec2{0.5F, 0.5F})} !=
                (image.pixels[static_cast<std::size_t>(i)].a > 0)) {
                return testing::AssertionFailure() << "picking disagrees at pixel " << i;
            }
        }
        return alike(crop(image, {10, 10, expected.width, expected.height}), expected);
    }

    Scene scene;
    SpriteId id = scene.spawn({.sheet = scene.add_sheet(frame_with_borders()), .position = {10, 10}});
};

TEST_F(Parts, ANineSliceStretchesOrTilesItsEdgesAndCentre) {
    scene.set_panel(id, Panel{.size = Vec2{6, 4}});
    EXPECT_TRUE(shows({"RGGBBR.", "YWWKKY.", "GKKWWG.", "RBBGGR.", "......."}));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{10, 10}, {16, 14}}));
    scene.set_panel(id, Panel{.size = Vec2{7, 5}, .edges = Fill::tile, .center = Fill::tile});
    EXPECT_TRUE(shows({"RGBGBGR", "YWKWKWY", "GKWKWKG", "YWKWKWY", "RBGBGBR"}));
    scene.set_panel(id, Panel{.size = Vec2{2, 2}});
    EXPECT_TRUE(shows({"RR.", "RR.", "..."}));
    scene.set_panel(id, std::nullopt);
    EXPECT_TRUE(shows({"RGBR", "YWKY", "GKWG", "RBGR"}));
}

TEST_F(Parts, AFrameRepeatsOverAnAreaAndIsCropped) {
    scene.set_panel(id,
                    Panel{.size = Vec2{1e6, 1}, .borders = Borders{}, .center = Fill::tile, .crop = {{0, 0}, {0, 1}}});
    EXPECT_TRUE(shows({"...."}));
    scene.set_panel(id, Panel{.size = Vec2{4000, 2}, .borders = Borders{}, .center = Fill::tile});
    EXPECT_TRUE(shows({"RGBRRGBRR", "YWKYYWKYY", "........."}));
    EXPECT_LE(stats.sprites, 16U);
    scene.set_panel(id, Panel{.size = Vec2{10, 4}, .crop = {{0.2F, 0}, {0.6F, 0.5F}}});
    EXPECT_TRUE(shows({"..GGGB.", "..WWWK.", "......."}));
    EXPECT_EQ(scene.bounds(id)->bounds(), (Bounds{{12, 10}, {16, 12}}));
}

TEST_F(Parts, TheyFollowFlipsRotationAHeightAndAPivot) {
    scene.set_panel(id, Panel{.size = Vec2{6, 4}});
    scene.set_pivot(id, Vec2{1, 0});
    scene.set_flip(id, true);
    EXPECT_TRUE(shows({"RBBGGR", "YKKWWY", "GWWKKG", "RGGBBR"}));
    scene.set_rotation(id, 1.5707964F);
    scene.set_position(id, {14, 510});
    scene.set_height(id, 500);
    EXPECT_TRUE(shows({"RGYR", "GWKB", "GWKB", "BKWG", "BKWG", "RGYR"}));
}

TEST_F(Parts, TrimmedTurnedAndAnimatedFramesGiveTheSamePanels) {
    // The same 3x2 pixels, at (1, 1) of a 4x4 frame: turned clockwise on the page, and then upright in other colours.
    const Atlas own({picture({"BRWWG", "KGYYR", "WY..."})},
                    {{.rect = {0, 0, 2, 3}, .rotation = Rotation::clockwise, .offset = {1, 1}, .size = {4, 4}},
                     {.rect = {2, 0, 3, 2}, .offset = {1, 1}, .size = {4, 4}}});
    for (const Atlas& atlas : {own, in_host_texture(own), in_host_texture(own, true)}) {
        scene.despawn(id);
        id = scene.spawn({.clip = scene.add_clip(scene.add_sheet(Sheet(atlas)), {.frames = {0, 1}, .fps = 10}),
                          .position = {10, 10}});
        scene.set_panel(id, Panel{.size = Vec2{6, 6},
                                  .borders = Borders{1, 1, 1, 1},
                                  .edges = Fill::tile,
                                  .crop = {{0, 0}, {1, 4 / 6.0F}}});
        EXPECT_TRUE(shows({"......", ".RRGGY", ".RRGGW", ".BBKKY", "......"}));
        scene.update(100ms);
        EXPECT_TRUE(shows({"......", ".WWWWG", ".WWWWR", ".YYYYG", "......"}));
    }
}

TEST_F(Parts, ASolidSheetFillsARectangle) {
    scene.despawn(id);
    id = scene.spawn({.sheet = scene.add_sheet(solid_sheet()), .position = {10, 10}, .tint = green});
    scene.set_panel(id, Panel{.size = Vec2{8, 2}, .crop = {{0, 0}, {0.375F, 1}}});
    EXPECT_TRUE(shows({"GGG.", "GGG.", "...."}));
}

TEST_F(Parts, AFilteredPanelHasNoSeamsAtAnyScale) {
    Sheet art(single(filled(6, 6), {.filter = Filter::linear}));
    scene.despawn(id);
    id = scene.spawn({.sheet = scene.add_sheet(art), .position = {2.3F, 1.7F}, .tint = {255, 255, 255, 128}});
    scene.set_panel(id, Panel{.size = Vec2{33.3F, 31}, .borders = Borders{2, 2, 2, 2}, .edges = Fill::tile});
    for (const float scale : {1.0F, 1.13F, 1.5F, 1.77F}) {
        scene.set_scale(id, {scale, scale});
        EXPECT_TRUE(alike(crop(shot(scene), {3, 3, 29, 29}), filled(29, 29, {128, 128, 128, 128}), 1)) << scale;
    }
}

TEST_F(Parts, TextIsSortedAmongSpritesInOneDraw) {
    Typesetter type(scene, grid_font(grid(picture({"WWW.", "W..W"}), {.cell = {2, 2}}), "a?"));
    scene.configure_layer(0, {.order = Order::y});
    const SpriteId text = type.spawn("a\xFF"
                                     "a",
                                     {.position = {11, 11}, .tint = yellow}, {.colors = {{2, 3, green}}});
    EXPECT_TRUE(shows({"RGBR...", "YYYY.GG", "GYWGYG.", "RBGR..."}));
    EXPECT_EQ(stats.draw_calls, 1);
    scene.set_depth(text, -2);
    type.reveal(text, 2);
    EXPECT_TRUE(shows({"RGBR...", "YWKY...", "GKWGY..", "RBGR..."}));
}

/// Gives each text's letters a sprite apiece in one scene, and the text itself in the other.
struct Twins {
    std::array<Scene, 2> scenes;
    std::array<Typesetter, 2> types{Typesetter(scenes[0], font()), Typesetter(scenes[1], font())};
    std::vector<std::array<SpriteId, 2>> ids;

    static FontSheet font() {
        Sheet art = grid(picture({"RGB."}), {.cell = {1, 1}});
        art.set_pivot({0, 0});
        return grid_font(art, "012?");
    }
    void add(Dice& dice) {
        const SpriteDesc desc{.sheet = types[0].sheet(),
                              .position = {dice.below(70) - 3, dice.below(64)},
                              .tint = dice.one_in(9) ? yellow : white};
        const std::string text = dice.one_in(12) ? std::string("21012").substr(0, dice.below(std::size_t{6})) : "0";
        ids.push_back({text == "0" ? scenes[0].spawn(desc) : types[0].spawn(text, desc), scenes[1].spawn(desc)});
        scenes[1].set_frame(ids.back()[1], 3);
        for (std::size_t i = 0; i < text.size(); ++i) {
            scenes[1].attach(scenes[1].spawn({.sheet = desc.sheet, .frame = text[i] - '0', .tint = desc.tint}),
                             ids.back()[1], {.offset = {i, 0}});
        }
    }
    void change(Dice& dice) {
        const std::array<SpriteId, 2> pair = dice.of(ids);
        const Vec2 position{dice.below(64), dice.below(64)};
        const bool goes = dice.one_in(4);
        for (std::size_t i = 0; i < 2; ++i) {
            goes ? scenes[i].despawn(pair[i]) : scenes[i].set_position(pair[i], position);
        }
    }
};

TEST_F(Parts, ACrowdWithTextsDrawsAsOneWithASpriteForEachLetter) {
    for (const Layer& layer : {Layer{}, Layer{.order = Order::y}, Layer{Blend::cutout, Order::y}}) {
        use_target({.size = {64, 64}, .depth = true});
        Dice dice(1);
        Twins twins;
        std::ranges::for_each(twins.scenes, [&](Scene& each) { each.configure_layer(0, layer); });
        for (int round = 0; round < 12; ++round) {
            for (int i = 0; i < (round % 4 == 0 ? 900 : 0); ++i) {
                twins.add(dice);
            }
            twins.change(dice);
            ASSERT_TRUE(alike(shot(twins.scenes[0]), shot(twins.scenes[1]))) << round;
        }
    }
}

TEST_F(Parts, TextsThatComeAndGoLeaveTheQuadsOfTheOthersAsTheyAre) {
    use_target({.size = {64, 64}});
    Dice dice(2);
    Scene numbers;
    Typesetter type(numbers, Twins::font());
    std::deque<SpriteId> ids;
    const auto any_text = [&] { return std::string("2101221012").substr(dice.below(std::size_t{5}), 5); };
    for (int round = 0; round < 40; ++round) {
        for (int i = 0; i < (round == 0 ? 900 : dice.below(4)); ++i) {
            ids.push_back(type.spawn(any_text(), {.position = {dice.below(60), dice.below(64)}}));
        }
        const int gone = dice.below(4);
        for (int i = 0; i < gone; ++i, ids.pop_front()) {
            numbers.despawn(ids.front());
        }
        if (round % 4 == 2) {
            round % 8 == 2 ? numbers.set_flip(dice.of(ids), true) : void(type.set_text(dice.of(ids), any_text()));
        }
        const Image kept = shot(numbers);
        // A position and a quad take 8 bytes each. When an earlier text goes, the others' quads move up.
        EXPECT_TRUE(round == 0 || round % 4 == 2 || gone > 0 || stats.bytes_uploaded < 9 * stats.sprites) << round;
        Renderer fresh(host::Context::loader());
        target->clear();
        fresh.draw(numbers.sprites(), Camera{.viewport = {64, 64}, .center = {32, 32}});
        ASSERT_TRUE(alike(kept, target->read())) << round;
    }
}

} // namespace
} // namespace flipsheet::test
