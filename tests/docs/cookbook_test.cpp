// Runs each recipe of the cookbook, as it is printed there. Each is used twice in a row, and again before it has ended.

#include "gl/gl_fixture.hpp"
#include "import/builders.hpp"
#include "support/scratch.hpp"

#include <flipsheet/flipsheet.hpp>

#include <cmath>
#include <iostream>

#include <recipes.hpp>

namespace flipsheet::test {
namespace {

using namespace cookbook;
using Ids = std::vector<SpriteId>;

class Cookbook : public GlTest {
protected:
    Cookbook() {
        std::filesystem::current_path(folder_.path());
        set_up_layers(scene);
    }
    ~Cookbook() override {
        std::filesystem::current_path(start_);
        EXPECT_EQ(mistakes, std::vector<std::string>{});
    }

    /// Four white frames of 8x8. `slash` strikes on the second, and every frame can be hurt.
    static Sheet fighter() {
        Sheet sheet = row_of_frames(4);
        sheet.add_clip({.name = "loop", .frames = {0, 1, 2, 3}, .durations = {100ms}});
        sheet.add_clip(
            {.name = "slash", .frames = {0, 1, 2}, .durations = {40ms}, .repeat = 1, .markers = {{"strike", 1}}});
        sheet.set_box("hit", 1, {8, 0, 8, 8});
        for (int frame = 0; frame < 4; ++frame) {
            sheet.set_box("hurt", frame, {0, 0, 8, 8});
            sheet.set_socket("hand", frame, {7, 4});
        }
        return sheet;
    }

    /// The hero of the cookbook's sheet file. Each frame lasts 100 ms.
    SpriteId machine_hero() {
        std::vector<ase::FrameDesc> frames(10, {{ase::cel({}, filled(1, 1))}});
        frames[0].chunks = {ase::layer(), ase::cel({}, filled(1, 1)),
                            ase::tags({{"idle", 0, 0},
                                       {"walk_right", 1, 1},
                                       {"walk_down", 2, 2},
                                       {"walk_up", 3, 3},
                                       {"slash", 4, 7},
                                       {"thrust", 8, 9}})};
        write("hero.aseprite", ase::file({}, frames));
        write("hero.sheet.json", hero_file);
        return spawn_hero(scene, assets);
    }

    void write(std::string_view name, std::string_view content) { folder_.write(name, content); }
    Ids everyone() {
        Ids all;
        scene.list_sprites(all);
        return all;
    }

    /// Does something twice with time to end between, and then twice without. `check` follows each ending.
    void repeat_and_interrupt(const std::function<void()>& start, const std::function<void()>& check) {
        for (const int starts : {1, 1, 2}) {
            for (int i = 0; i < starts; ++i) {
                start();
                scene.update(50ms);
            }
            scene.update(2s);
            check();
        }
    }

    std::vector<std::string> mistakes;
    Scene scene{{.on_misuse = [this](std::string_view message) { mistakes.emplace_back(message); }}};
    Assets assets{scene};
    SheetId art = scene.add_sheet(fighter());
    SheetId solid = scene.add_sheet(solid_sheet());
    ClipId loop = scene.clip(art, "loop");
    ClipId slash = scene.clip(art, "slash");
    SpriteId hero = scene.spawn({.clip = loop, .position = {32, 40}});
    Typesetter font{scene, grid_font(row_of_frames(4, 2), "12a?")};
    Camera camera{.viewport = {64, 64}, .center = {32, 32}};

private:
    std::filesystem::path start_ = std::filesystem::current_path();
    Scratch folder_;
};

TEST_F(Cookbook, ShowALevel) {
    write("tiles.png", png(filled(8, 8)));
    write("level.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="Walls"><data encoding="csv">0,1</data></layer><layer name="Trees"><data encoding="csv">1,0</data></layer>
        <objectgroup name="Slimes" offsetx="100"><object x="3" y="4"/></objectgroup></map>)");
    const MapView level = open_level(assets);
    EXPECT_EQ(open_level(assets).sheet(), level.sheet());
    EXPECT_TRUE(is_wall(level, {9, 1}));
    EXPECT_FALSE(is_wall(level, {7, 1}));
    spawn_slimes(scene, level, loop);
    EXPECT_EQ(scene.position(everyone().back()), (Vec2{103, 4}));
}

TEST_F(Cookbook, AnimateWater) {
    const SpriteId first = flood(scene, loop, {});
    scene.update(250ms);
    const SpriteId late = flood(scene, loop, {8, 0});
    scene.update(60ms);
    EXPECT_EQ(scene.frame(first), 3);
    EXPECT_EQ(scene.frame(late), 3);
}

TEST_F(Cookbook, ScrollAPixelPerfectCamera) {
    use_target({.size = {640, 360}});
    Screen screen(*renderer);
    for (int step = 0; step < 5; ++step) {
        scene.set_position(hero, Vec2{1.3, 0.7} * static_cast<float>(step));
        draw(*renderer, scene, screen, target->size(), hero);
        Image drawn = target->read();
        std::ranges::replace(drawn.pixels, Color{20, 24, 40}, transparent);
        EXPECT_EQ(painted(drawn), (Rect{312, 172, 16, 16}));
    }
}

TEST_F(Cookbook, LightATorch) {
    scene.spawn({.sheet = solid, .scale = {64, 64}, .layer = -2});
    carry_torch(scene, hero, art);
    Target lights(*renderer, target->size());
    for (const int x : {32, 10}) {
        scene.set_position(hero, {x, 40});
        scene.update(70ms);
        draw_night(*renderer, scene, camera, lights);
        EXPECT_TRUE(alike(target->read().at(x, 40), {255, 240, 220}));
        EXPECT_TRUE(alike(target->read().at(42 - x, 40), {40, 40, 80}));
    }
}

TEST_F(Cookbook, FaceTheWayYouWalk) {
    const SpriteId walker = machine_hero();
    walk(scene, walker, {-10, 0}, 0.5);
    EXPECT_TRUE(scene.frame(walker) == 1 && scene.transform(walker).flip_x);
    walk(scene, walker, {0, 10}, 0.5);
    EXPECT_EQ(scene.frame(walker), 2);
    walk(scene, walker, {}, 0.5);
    EXPECT_EQ(scene.state(walker), "idle");
    EXPECT_EQ(scene.position(walker), (Vec2{-5, 5}));
}

TEST_F(Cookbook, ChainBlows) {
    const SpriteId fighter = machine_hero();
    for (const bool presses_again : {true, false, true}) {
        press_attack(scene, fighter);
        scene.update(100ms);
        if (presses_again) {
            press_attack(scene, fighter);
        }
        scene.update(150ms);
        EXPECT_EQ(scene.state(fighter), presses_again ? "thrust" : "slash");
        scene.update(1s);
        EXPECT_EQ(scene.state(fighter), "idle");
    }
}

TEST_F(Cookbook, AimAWeapon) {
    const SpriteId bow = scene.spawn({.sheet = art});
    for (const bool mirrored : {false, true}) {
        scene.set_flip(hero, mirrored);
        hold(scene, hero, bow);
        const Vec2 hand{mirrored ? 29 : 35, 40};
        aim(scene, bow, hand + Vec2{-5, 5});
        EXPECT_EQ(scene.position(bow), hand);
        EXPECT_NEAR(scene.transform(bow).rotation, 2.356, 1e-3);
        EXPECT_TRUE(scene.transform(bow).flip_y);
    }
}

TEST_F(Cookbook, JumpOverAShadow) {
    add_shadow(scene, hero, art);
    const SpriteId shadow = everyone().back();
    repeat_and_interrupt([&] { jump(scene, hero); }, [&] { EXPECT_EQ(scene.height(hero), 0); });
    jump(scene, hero);
    scene.update(250ms);
    EXPECT_EQ(scene.height(hero), 24);
    EXPECT_EQ(scene.height(shadow), 0);
    scene.cancel_tweens(hero);
    EXPECT_EQ(scene.height(hero), 0);
}

TEST_F(Cookbook, DecorateAnArmy) {
    scene.despawn(hero);
    Crowd army(scene);
    army.push({.sheet = art, .position = {32, 40}});
    const Markings markings = decorate(army, art, art, solid);
    for (const int filled_pixels : {12, 4}) {
        mark(army, markings, {static_cast<float>(filled_pixels) / 16}, 0);
        const Image drawn = shot(scene);
        EXPECT_EQ(drawn.at(23 + filled_pixels, 10), (Color{230, 60, 70}));
        EXPECT_EQ(drawn.at(24 + filled_pixels, 10), (Color{30, 30, 30}));
        EXPECT_EQ(stats.sprites, 5U);
    }
}

TEST_F(Cookbook, FindWhatABlowHitsAtAnyFrameRate) {
    const SpriteId near = scene.spawn({.sheet = art, .position = {42, 40}});
    scene.spawn({.sheet = art, .position = {50, 40}});
    scene.play(hero, slash);
    for (const auto step : {16ms, 100ms, 1000ms}) {
        scene.restart(hero);
        scene.update(20ms); // This one is broken off before it strikes.
        scene.restart(hero);
        Ids victims;
        for (int i = 0; i < 20; ++i) {
            scene.update(step);
            for (const Event& event : scene.events()) {
                std::ranges::copy(victims_of(scene, event), std::back_inserter(victims));
            }
        }
        EXPECT_EQ(victims, Ids{near});
    }
}

TEST_F(Cookbook, FreezeOnImpact) {
    const SpriteId crate = scene.spawn({.sheet = art});
    for (int blow = 0; blow < 2; ++blow) {
        impact(scene, hero, crate);
        flash(scene, crate);
        scene.update(50ms);
    }
    EXPECT_EQ(scene.frame(hero), 0);
    EXPECT_EQ(scene.effects(crate).flash, white);
    scene.update(110ms);
    EXPECT_EQ(scene.frame(hero), 1);
}

TEST_F(Cookbook, FlashSquashAndShudder) {
    repeat_and_interrupt(
        [&] {
            flash(scene, hero);
            squash(scene, hero);
            shudder(scene, hero);
        },
        [&] {
            EXPECT_EQ(scene.effects(hero).flash, transparent);
            EXPECT_EQ(scene.bounds(hero).value().bounds(), (Bounds{{28, 36}, {36, 44}}));
        });
}

TEST_F(Cookbook, KnockBack) {
    for (const float x : {53.F, 74.F}) {
        const TweenId knocked = knock_back(scene, hero, {1, 0});
        shudder(scene, hero);
        chase(scene, hero, knocked, {1, 0});
        scene.update(1s);
        chase(scene, hero, knocked, {1, 0});
        EXPECT_EQ(scene.position(hero), (Vec2{x, 40}));
    }
    knock_back(scene, hero, {1, 0});
    scene.update(100ms); // Seven eighths of the way.
    knock_back(scene, hero, {0, 1});
    scene.update(1s);
    EXPECT_EQ(scene.position(hero), (Vec2{91.5, 60}));
}

TEST_F(Cookbook, BulletsSparksAndNumbersRemoveThemselves) {
    repeat_and_interrupt(
        [&] {
            const SpriteId bullet = shoot(scene, loop, {}, {1, 0});
            shoot(scene, loop, {}, {0, 1});
            scene.update(500ms);
            EXPECT_EQ(scene.position(bullet), (Vec2{150, 0}));
            burst(scene, bullet, slash);
            show_damage(scene, font, {}, 12);
        },
        [&] { EXPECT_EQ(everyone(), Ids{hero}); });
}

TEST_F(Cookbook, SortACrowd) {
    Crowd crowd(scene);
    const Ids ids{spawn_enemy(scene, crowd, loop), spawn_enemy(scene, crowd, loop)};
    for (const int lower : {0, 1}) {
        show_enemies(crowd, {{{32, 42 - lower}, {1, 0}}, {{32, 41 + lower}, {1, 0}}});
        EXPECT_EQ(scene.pick({32, 40}), ids[lower]);
    }
}

TEST_F(Cookbook, DissolveOnDeath) {
    allow_dissolving(*renderer);
    const auto shown = [&] { return std::ranges::count(shot(scene).pixels, white); };
    EXPECT_EQ(shown(), 64);
    dissolve(scene, hero);
    scene.update(250ms);
    EXPECT_NEAR(static_cast<double>(shown()), 32, 16);
    dissolve(scene, hero);
    scene.update(250ms);
    EXPECT_FALSE(scene.contains(hero));
}

TEST_F(Cookbook, OutlineTheEnemyUnderTheCursor) {
    SpriteId selected;
    for (const int x : {32, 33, 0}) {
        select_enemy(scene, camera, {x, 40}, selected);
        EXPECT_EQ(painted(shot(scene)).width, x > 0 ? 10 : 8);
    }
}

TEST_F(Cookbook, FlyACoinToTheHud) {
    for (const auto wait : {1000ms, 100ms}) {
        const SpriteId coin = drop_coin(scene, loop, {10, 10});
        scene.update(wait);
        collect_coin(scene, camera, coin, {60, 4});
        scene.update(399ms);
        const Vec2 drawn_at = scene.position(coin) - Vec2{0, scene.height(coin)};
        EXPECT_NEAR(drawn_at.y, 4, 0.5);
        scene.update(1s);
        EXPECT_EQ(std::ranges::count_if(scene.events(), is_coin_arriving), 1);
        EXPECT_FALSE(scene.contains(coin));
    }
}

TEST_F(Cookbook, ShowAHealthBar) {
    const SpriteId bar = add_health_bar(scene, solid, hero);
    for (const float share : {0.75F, 0.25F}) {
        set_health(scene, bar, share);
        squash(scene, hero);
        EXPECT_EQ(scene.bounds(bar).value().bounds(), (Bounds{{24, 11}, {24 + 16 * share, 13}}));
    }
    scene.set_visible(hero, false);
    EXPECT_TRUE(painted(shot(scene)).empty());
    scene.despawn(hero);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Cookbook, TypeADialogueWhileTheWorldIsPaused) {
    for (const bool paused : {true, false}) {
        toggle_pause(scene);
        const Dialogue dialogue = say(scene, font, art, "aaaaaa");
        scene.update(100ms);
        EXPECT_EQ(scene.frame(hero), paused ? 0 : 1);
        EXPECT_EQ(font.revealed(dialogue.typing.sprite), 3);
        press_confirm(scene, dialogue);
        EXPECT_EQ(font.revealed(dialogue.typing.sprite), 6);
        scene.update(1ms);
        press_confirm(scene, dialogue);
        EXPECT_EQ(everyone(), Ids{hero});
    }
}

TEST_F(Cookbook, SaveAndLoad) {
    jump(scene, hero);
    scene.update(250ms);
    const Save save = save_game(scene, hero, 3);
    for (int load = 0; load < 2; ++load) {
        dissolve(scene, hero);
        scene.update(load * 1s);
        load_game(scene, save);
        EXPECT_EQ(scene.height(save.hero), 24);
        scene.update(1s);
        EXPECT_TRUE(scene.contains(save.hero) && scene.height(save.hero) == 0);
    }
}

TEST_F(Cookbook, ReloadArt) {
    write("rock.png", png(filled(2, 2)));
    const SpriteId rock = scene.spawn({.sheet = assets.load("rock.png")});
    const auto width_after = [&](const std::string& content) {
        write("rock.png", content);
        reload(assets);
        return scene.bounds(rock).value().bounds().high.x * 2;
    };
    EXPECT_EQ(width_after(png(filled(20, 20))), 20);
    EXPECT_EQ(width_after(png(filled(90, 90)).substr(0, 40)), 20);
    EXPECT_EQ(width_after(png(filled(90, 90))), 90);
}

} // namespace
} // namespace flipsheet::test
