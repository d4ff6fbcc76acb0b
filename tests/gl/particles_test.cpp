#include "gl/gl_fixture.hpp"
#include "support/random.hpp"

#include <numbers>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class Particles : public GlTest {
protected:
    using Points = std::vector<Point>;
    static constexpr float quarter = std::numbers::pi_v<float> / 2;

    /// The clip "dot" is one white pixel, "blink" is red and then green, and "bar" is four pixels from its pivot.
    static Sheet art_with(std::vector<Emitter> emitters) {
        const auto frame = [](Rect rect, Vec2 pivot) {
            return Frame{.rect = rect, .size = {rect.width, 1}, .pivot = pivot};
        };
        Sheet art(Atlas({picture({"WRGWWWW"})}, {frame({0, 0, 1, 1}, {0.5, 0.5}), frame({1, 0, 1, 1}, {0.5, 0.5}),
                                                 frame({2, 0, 1, 1}, {0.5, 0.5}), frame({3, 0, 4, 1}, {0.5, 0.5})}));
        art.add_clip({.name = "dot", .frames = {0}, .fps = 1});
        art.add_clip({.name = "blink", .frames = {1, 2}, .durations = {100ms}});
        art.add_clip({.name = "bar", .frames = {3}, .fps = 1});
        for (Emitter& emitter : emitters) {
            emitter.clip = emitter.clip.empty() ? "dot" : emitter.clip;
        }
        art.add_effect({"effect", std::move(emitters)});
        return art;
    }
    /// At the centre of a pixel.
    SpriteId emit(std::vector<Emitter> emitters, Point pixel = {10, 10}) {
        sheet = scene.add_sheet(art_with(std::move(emitters)));
        return scene.spawn({.clip = scene.clip(sheet, "effect"), .position = centre_of(pixel)});
    }
    static Vec2 centre_of(Point pixel) { return Vec2{pixel.x, pixel.y} + Vec2{0.5, 0.5}; }
    /// The pixels that are drawn, row by row.
    Points dots() {
        const Image image = shot(scene);
        Points all;
        for (int i = 0; i < image.width * image.height; ++i) {
            if (image.pixels[i] != transparent) {
                all.push_back({i % image.width, i / image.width});
            }
        }
        return all;
    }
    std::size_t count() {
        shot(scene);
        return stats.sprites;
    }

    Scene scene;
    SheetId sheet;
};

TEST_F(Particles, ARateGivesBirthAtEvenTimesWithoutEndUntilItIsReleased) {
    const SpriteId id = emit({{.rate = 4, .life = {900ms}, .speed = {40}, .direction = {0}}});
    EXPECT_EQ(dots(), (Points{{10, 10}}));
    scene.update(600ms);
    EXPECT_EQ(dots(), (Points{{14, 10}, {24, 10}, {34, 10}}));
    for (int second = 0; second < 12; ++second) {
        scene.update(1s);
        ASSERT_EQ(dots(), (Points{{14, 10}, {24, 10}, {34, 10}, {44, 10}})) << second;
    }
    scene.release(id);
    EXPECT_EQ(count(), 4U);
    scene.update(500ms);
    EXPECT_EQ(dots(), (Points{{34, 10}, {44, 10}}));
    scene.update(1s);
    EXPECT_EQ(count(), 0U);
    scene.restart(id);
    scene.seek(id, 300ms);
    EXPECT_EQ(dots(), (Points{{12, 10}, {22, 10}}));
}

TEST_F(Particles, BurstsDelaysDurationsAndWarmStartsGiveTheirCounts) {
    emit({{.bursts = {{7}, {300, 200ms}}, .life = {500ms}},
          {.rate = 100, .delay = 100ms, .duration = 150ms, .life = {2s}},
          {.rate = 1000, .warm = true, .life = {1s}}});
    EXPECT_EQ(count(), 7U + 1000);
    scene.update(205ms);
    EXPECT_EQ(count(), 307U + 11 + 1000);
    scene.update(400ms);
    EXPECT_EQ(count(), 300U + 15 + 1000);
    EXPECT_EQ(stats.draw_calls, 1U);
    scene.update(1h);
    EXPECT_EQ(count(), 1000U);
}

TEST_F(Particles, GravityAndDragFollowTheirFormulasWhicheverWayYRuns) {
    for (const YAxis y_axis : {YAxis::down, YAxis::up}) {
        scene = Scene({.y_axis = y_axis});
        // In a second: 30 right and 20 down; and (1 - 1/e²) / 2 of 60 right, with (1 - that) / 2 of 100 down.
        const SpriteId id =
            emit({{.bursts = {{1}}, .life = {2s}, .speed = {30}, .direction = {0}, .gravity = {0, 40}},
                  {.bursts = {{1}}, .life = {2s}, .speed = {60}, .direction = {0}, .gravity = {0, 100}, .drag = 2}},
                 {10, 32});
        scene.update(1s);
        EXPECT_EQ(dots(), y_axis == YAxis::down ? (Points{{40, 52}, {36, 60}}) : (Points{{36, 4}, {40, 12}}));
        scene.despawn(id);
    }
}

TEST_F(Particles, EachAreaIsFilledAndLivesAreSpreadEvenly) {
    const auto area_of = [&](BirthArea area) {
        scene = Scene();
        emit({{.bursts = {{20'000}}, .area = area, .extent = {20.9F, 10.9F}, .offset = {20, 0}, .life = {1s, 3s}}});
        return std::pair(painted(shot(scene)), dots().size());
    };
    EXPECT_EQ(area_of(BirthArea::box), std::pair(Rect{20, 5, 21, 11}, std::size_t{21} * 11));
    EXPECT_NEAR(static_cast<double>(area_of(BirthArea::circle).second), std::numbers::pi / 4 * 22 * 12, 12);
    EXPECT_EQ(area_of(BirthArea::line).first, (Rect{20, 5, 21, 11}));
    EXPECT_LE(dots().size(), 21U + 11);
    scene.update(1500ms);
    EXPECT_NEAR(static_cast<double>(count()), 15'000, 200);
}

TEST_F(Particles, CurvesAndClipsGoByEachOnesAge) {
    const SpriteId id = emit({{.bursts = {{1}}, .sizes = {1, 9}, .colors = {red, blue}, .opacities = {1, 1, 0}},
                              {.clip = "blink", .bursts = {{1}}, .offset = {10, 0}},
                              {.clip = "blink", .bursts = {{1}}, .offset = {20, 0}, .fits_clip = true}});
    scene.update(250ms);
    Image image = shot(scene);
    EXPECT_EQ(painted(crop(image, {0, 0, 18, 20})), (Rect{9, 9, 3, 3}));
    EXPECT_TRUE(alike(image.at(10, 10), {191, 0, 64}));
    EXPECT_EQ(std::pair(image.at(20, 10), image.at(30, 10)), std::pair(red, red));
    scene.update(100ms);
    image = shot(scene);
    EXPECT_EQ(std::pair(image.at(20, 10), image.at(30, 10)), std::pair(green, red));
    scene.update(400ms);
    scene.set_tint(id, {255, 128, 255});
    image = shot(scene);
    EXPECT_NEAR(image.at(10, 10).a, 128, 1);
    EXPECT_TRUE(alike(image.at(30, 10), {0, 128, 0}));
}

TEST_F(Particles, APictureSpinsOrFacesItsMotion) {
    emit({{.clip = "bar", .bursts = {{1}}, .life = {2s}, .spin = {quarter}},
          {.clip = "bar",
           .bursts = {{1}},
           .offset = {20, 0},
           .life = {2s},
           .speed = {20},
           .direction = {2 * quarter},
           .gravity = {20, 20},
           .faces_motion = true}});
    EXPECT_EQ(dots(), (Points{{10, 10}, {11, 10}, {12, 10}, {13, 10}, {27, 10}, {28, 10}, {29, 10}, {30, 10}}));
    scene.update(1s);
    EXPECT_EQ(dots(), (Points{{10, 10}, {10, 11}, {10, 12}, {10, 13}, {20, 20}, {20, 21}, {20, 22}, {20, 23}}));
}

TEST_F(Particles, TheyStayWhereTheyWereBornOrFollowEvenWhenTheSpriteLeavesTheView) {
    const SpriteId id =
        emit({{.rate = 4, .life = {900ms}}, {.bursts = {{1}}, .offset = {5, 0}, .life = {9s}, .follows = true}});
    scene.update(100ms);
    scene.set_position(id, centre_of({20, 30}));
    scene.set_rotation(id, quarter);
    EXPECT_EQ(dots(), (Points{{10, 10}, {20, 35}}));
    scene.update(200ms);
    EXPECT_EQ(dots(), (Points{{10, 10}, {20, 30}, {20, 35}}));
    scene.set_position(id, {5000, 0});
    EXPECT_EQ(dots(), (Points{{10, 10}, {20, 30}}));
    scene.set_paused(id, true);
    scene.update(5s);
    EXPECT_EQ(dots(), (Points{{10, 10}, {20, 30}}));
    scene.set_paused(id, false);
    scene.update(700ms);
    EXPECT_EQ(dots(), (Points{{20, 30}}));
    scene.update(1s);
    EXPECT_EQ(count(), 0U);
}

TEST_F(Particles, AStreamIsUnbrokenAlongAMoveAndHasAGapAtATeleport) {
    const SpriteId carrier =
        scene.spawn({.sheet = scene.add_sheet(art_with({{.rate = 1}})), .position = centre_of({10, 10})});
    scene.attach(emit({{.rate = 6000}}), carrier);
    scene.update(100ms);
    scene.set_position(carrier, centre_of({30, 10}));
    scene.update(100ms);
    EXPECT_EQ(dots().size(), 21U);
    scene.teleport(carrier, centre_of({30, 40}));
    scene.update(100ms);
    EXPECT_EQ(dots().size(), 22U);
    scene.set_position(carrier, {-5000, 0});
    EXPECT_EQ(dots().size(), 22U);
}

TEST_F(Particles, AdditiveOnesSortWithOtherSpritesInOneDraw) {
    scene.configure_layer(0, {.order = Order::y});
    emit({{.clip = "blink", .bursts = {{1}}, .additive = true},
          {.clip = "blink", .bursts = {{1}}, .offset = {2, 0}, .additive = true}});
    scene.spawn({.sheet = sheet, .frame = 2, .position = centre_of({10, 10}), .depth = -1});
    scene.spawn({.sheet = sheet, .frame = 2, .position = centre_of({12, 10}), .depth = 1});
    const Image image = shot(scene);
    EXPECT_EQ(std::pair(image.at(10, 10), image.at(12, 10)), std::pair(yellow, green));
    EXPECT_EQ(stats.draw_calls, 1U);
}

TEST_F(Particles, ARestoredOrReloadedSceneDrawsWhatTheLivingOneDoes) {
    const auto art = [](double rate) {
        return art_with({{.clip = "bar",
                          .rate = rate,
                          .life = {200ms, 600ms},
                          .speed = {5, 40},
                          .spin = {-4, 4},
                          .gravity = {0, 30}},
                         {.clip = "blink", .rate = 50, .speed = {20}, .follows = true, .additive = true}});
    };
    sheet = scene.add_sheet(art(100));
    std::vector<SpriteId> ids(6);
    std::ranges::generate(ids, [&] {
        return scene.spawn({.clip = scene.clip(sheet, "effect"), .position = {32, 32}});
    });
    scene.attach(ids[0], ids[1], {.offset = {9, 0}});
    scene.tween(ids[1], {.position = Vec2{120, 0}, .rotation = 3, .duration = 400ms, .repeat = 0, .yoyo = true});
    Dice dice(11);
    for (int round = 0; round < 60; ++round) {
        const double rate = round < 30 ? 100 : 900;
        if (round == 30) {
            scene.replace_sheet(sheet, art(rate));
        }
        scene.update(std::chrono::milliseconds(dice.below(3) * 23));
        const SpriteId id = ids[2 + dice.below(4)];
        switch (dice.below(6)) {
        case 0: scene.set_position(id, {dice.between(-90, 150), dice.below(64)}); break;
        case 1: scene.set_rotation(id, static_cast<float>(dice.below(6))); break;
        case 2: scene.set_flip(id, dice.one_in(2)); break;
        case 3: scene.set_paused(id, dice.one_in(2)); break;
        case 4: scene.set_mask(id, Bounds{{-9, -9}, {dice.below(30), 30}}); break;
        default: dice.one_in(2) ? scene.release(id) : scene.restart(id); break;
        }
        Scene restored;
        restored.add_sheet(art(rate));
        restored.restore_lenient(scene.snapshot());
        ASSERT_TRUE(alike(shot(scene), shot(restored))) << round;
    }
    EXPECT_GT(dots().size(), 100U);
}

} // namespace
} // namespace flipsheet::test
