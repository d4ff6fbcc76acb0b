#include "gl/gl_fixture.hpp"
#include "support/random.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

class CrowdPixels : public GlTest {
protected:
    SheetId add(const std::vector<std::string>& rows) { return scene.add_sheet(Sheet(single(picture(rows)))); }
    testing::AssertionResult shows(const std::string& row) {
        return alike(crop(shot(scene), {0, 0, static_cast<int>(row.size()), 1}), picture({row}));
    }

    Scene scene;
    Crowd crowd{scene};
};

TEST_F(CrowdPixels, MembersOfSeveralSheetsSortWithOtherSpritesAndTheirDecorationsInOneDraw) {
    scene.configure_layer(0, {.order = Order::depth});
    const SheetId reds = add({"RRR"});
    crowd.add_decoration({.sheet = add({"W"}), .offset = {-1, 0}, .order = -1});
    crowd.push({.sheet = add({"BBB"}), .position = {5, 0}, .depth = 3});
    const SpriteId lowest = crowd.push({.sheet = reds, .position = {1, 0}, .depth = 1});
    scene.spawn({.sheet = add({"GGG"}), .position = {2, 0}, .depth = 2});
    EXPECT_TRUE(shows("WRGGWBBB."));
    EXPECT_EQ(stats.draw_calls, 1);
    EXPECT_EQ(scene.pick({1.5, 0.5}), lowest);
    EXPECT_FALSE(scene.pick({0.5, 0.5}));
    EXPECT_TRUE(shows("WRGGWBBB."));
    EXPECT_EQ(stats.bytes_uploaded, 0U);
}

TEST_F(CrowdPixels, AMemberThatLeavesTheViewAfterAllWereSetIsCulled) {
    const SheetId dot = add({"R"});
    std::vector<Vec2> positions(37, Vec2{1, 0});
    while (crowd.size() < positions.size()) {
        crowd.push({.sheet = dot});
    }
    const auto drawn_after = [&](const auto& change) {
        crowd.set({.positions = positions});
        change();
        shot(scene);
        return stats.sprites;
    };
    const Vec2 away{-1000, 0};
    EXPECT_EQ(drawn_after([] {}), 37U);
    EXPECT_EQ(drawn_after([&] { scene.set_position(crowd[5], away); }), 36U);
    EXPECT_EQ(drawn_after([&] { scene.set_positions(std::array{crowd[9], crowd[2]}, std::array{away, away}); }), 35U);
    EXPECT_EQ(drawn_after([&] { crowd.replace(7, {.sheet = dot, .position = away}); }), 36U);
    EXPECT_EQ(drawn_after([] {}), 37U);
    positions.back() = away;
    EXPECT_EQ(drawn_after([] {}), 36U);
}

TEST_F(CrowdPixels, ABarOfTwoPartsIsOneDecorationInALayerThatHasNoSprite) {
    const int bar = crowd.add_decoration(
        {.sheet = add({"W"}), .layer = 1, .size = Vec2{4, 1}, .tint = green, .empty_tint = red, .shown = false});
    crowd.push({.sheet = add({"BBBBB"})});
    EXPECT_TRUE(shows("BBBBB"));
    crowd.set_shown(bar, 0, true);
    EXPECT_TRUE(shows("GGGGB"));
    crowd.set_decoration(bar, {.fills = std::array{0.75F}});
    EXPECT_TRUE(shows("GGGRB"));
    EXPECT_TRUE(alike(crop(shot(scene, {.first_layer = 1}), {0, 0, 5, 1}), picture({"GGGR."})));
    const std::vector<std::byte> saved = scene.snapshot();
    scene.set_visible(crowd[0], false);
    EXPECT_TRUE(shows("....."));
    scene.restore(saved);
    EXPECT_TRUE(shows("GGGRB"));
}

TEST_F(CrowdPixels, AFillCropsAFrameThatHasNoSizeAndShowsWhenItsMemberIsOutOfView) {
    const int ring = crowd.add_decoration({.sheet = add({"RGBW"}), .offset = {100, 0}});
    crowd.push({.sheet = add({"B"}), .position = {-100, 0}});
    EXPECT_TRUE(shows("RGBW."));
    crowd.set_fill(ring, 0, 0.5F);
    EXPECT_TRUE(shows("RG..."));
    crowd.set_tint(ring, 0, red);
    EXPECT_EQ(shot(scene).at(1, 0), black);
}

TEST_F(CrowdPixels, AClipPlaysAndADecorationGoesWithItsSheet) {
    Sheet art = grid(picture({"RG"}), {.cell = {1, 1}});
    art.add_clip({.name = "blink", .frames = {0, 1}, .fps = 1});
    const SheetId sheet = scene.add_sheet(art);
    crowd.add_decoration({.clip = scene.clip(sheet, "blink"), .offset = {1.5, 0.5}});
    crowd.push({.sheet = add({"B"})});
    EXPECT_TRUE(shows("BR"));
    scene.update(1s);
    EXPECT_TRUE(shows("BG"));
    scene.remove_sheet(sheet);
    EXPECT_TRUE(shows("B."));
}

/// Units that are either a decorated crowd, or ordinary sprites with others attached. Their layers add up, so that the
/// order among equals does not show.
class Army {
public:
    explicit Army(bool as_crowd) : as_crowd_(as_crowd) {
        for (const Color colour : {Color{9, 0, 0}, Color{0, 9, 0}, Color{0, 0, 9}}) {
            Image image = filled(8, 2, colour);
            image.pixels[0] = image.pixels[13] = transparent;
            Sheet art = grid(std::move(image), {.cell = {4, 2}});
            art.add_clip({.name = "walk", .frames = {0, 1}, .fps = 7});
            sheets_.push_back(scene.add_sheet(std::move(art)));
        }
        for (const int layer : {-1, 0, 1}) {
            scene.configure_layer(layer, {.blend = Blend::additive});
        }
        decorations_ = {{.sheet = sheets_[0], .offset = {3, 1}, .order = -1, .inherit = Inherit::all},
                        {.sheet = sheets_[2],
                         .frame = 1,
                         .offset = {0, 9},
                         .layer = -1,
                         .inherit = Inherit::position | Inherit::visibility}};
        for (const Decoration& each : decorations_) {
            crowd_.add_decoration(each);
        }
    }

    void push(Dice& dice) {
        const SpriteDesc desc{.clip = any_clip(dice), .position = any_point(dice)};
        units_.push_back({as_crowd_ ? crowd_.push(desc) : scene.spawn(desc)});
        for (const Decoration& each : std::span(decorations_).first(as_crowd_ ? 0 : 2)) {
            units_.back().extra =
                scene.spawn({.sheet = each.sheet, .frame = each.frame, .layer = each.layer.value_or(0)});
            scene.attach(units_.back().extra, units_.back().id, {.offset = each.offset, .inherit = each.inherit});
        }
    }

    void act(Dice& dice) {
        const std::size_t index = dice.below(units_.size());
        const SpriteId id = units_[index].id;
        const bool yes = dice.one_in(2);
        const std::array<std::function<void()>, 13> actions{
            [&] { push(dice); },
            [&] { remove(index); },
            [&] { scene.despawn(id); },
            [&] { scene.set_flip(id, yes, false); },
            [&] {
                scene.set_scale(id, {yes ? 2 : 1, 1});
            },
            [&] { scene.set_height(id, 4); },
            [&] { scene.set_visible(id, yes); },
            [&] { scene.set_layer(id, yes ? 1 : -1); },
            [&] { scene.play(id, any_clip(dice)); },
            [&] {
                scene.set_tint(id, {255, 0, 255});
            },
            [&] {
                scene.attach(scene.spawn({.sheet = sheets_[1]}), id, {.offset = {-5, 0}});
            },
            [&] { as_crowd_ ? crowd_.set_shown(1, index, yes) : scene.set_visible(units_[index].extra, yes); },
            [&] { scene.set_position(id, any_point(dice)); }};
        dice.of(actions)();
    }

    void move_all(Dice& dice) {
        std::vector<SpriteId> ids;
        std::vector<Vec2> positions;
        for (const Unit& unit : units_) {
            ids.push_back(unit.id);
            positions.push_back(any_point(dice));
        }
        as_crowd_ ? crowd_.set({.positions = positions}) : scene.set_positions(ids, positions);
    }

    void play(std::uint32_t round) {
        Dice dice(round);
        for (int i = 0; i < (round == 0 ? 2050 : 0); ++i) {
            push(dice);
        }
        for (int left = dice.one_in(3) ? 40 : dice.below(3); left > 0; --left) {
            act(dice);
        }
        if (dice.one_in(4)) {
            move_all(dice);
        }
        if (dice.one_in(6)) {
            scene.configure_layer(dice.between(-1, 1), {Blend::additive, dice.one_in(2) ? Order::y : Order::sheet});
        }
        scene.update(dice.below(2) * 100ms);
    }

    Scene scene;

private:
    struct Unit {
        SpriteId id;
        SpriteId extra{}; ///< What stands for the second decoration.
    };

    void remove(std::size_t index) {
        as_crowd_ ? crowd_.swap_remove(index) : scene.despawn(units_[index].id);
        units_[index] = units_.back();
        units_.pop_back();
    }
    ClipId any_clip(Dice& dice) const { return scene.clip(sheets_[dice.below(3)], "walk"); }
    static Vec2 any_point(Dice& dice) { return {dice.between(-30, 90), dice.between(-30, 90)}; }

    bool as_crowd_;
    Crowd crowd_{scene};
    std::vector<SheetId> sheets_;
    std::vector<Decoration> decorations_;
    std::vector<Unit> units_;
};

TEST_F(CrowdPixels, WhateverHappensItLooksLikeSpritesWithOthersAttachedAndLikeItsRestoredSelf) {
    std::array<Army, 2> armies{Army(true), Army(false)};
    Army restored(true);
    for (std::uint32_t round = 0; round < 80; ++round) {
        for (Army& army : armies) {
            army.play(round);
        }
        const Image seen = shot(armies[0].scene);
        ASSERT_TRUE(alike(seen, shot(armies[1].scene))) << round;
        restored.scene.restore(armies[0].scene.snapshot());
        ASSERT_TRUE(alike(seen, shot(restored.scene))) << round;
        ASSERT_EQ(restored.scene.checksum(), armies[0].scene.checksum()) << round;
    }
}

/// Sorted units that overlap, each with one decoration, or with a sprite attached in its place. Most seeds give them
/// nothing, or only one thing, that sets one unit's decoration apart from another's.
void muster(Scene& scene, Crowd* crowd, std::uint32_t seed) {
    Dice dice(seed);
    scene.configure_layer(0, {.order = Order::y});
    const std::array sheets{scene.add_sheet(Sheet(single(picture({"RG", "B."})))),
                            scene.add_sheet(Sheet(single(picture({"GBB", "R.G"}))))};
    const Decoration shadow{.sheet = scene.add_sheet(Sheet(single(picture({".WW", "WWR"})))),
                            .offset = {dice.below(2), dice.below(2)},
                            .order = dice.one_in(2) ? -1 : 1,
                            .inherit = dice.one_in(2) ? Inherit::all
                                                      : Inherit::position | Inherit::visibility | Inherit::layer};
    if (crowd != nullptr) {
        crowd->add_decoration(shadow);
    }
    const std::uint32_t oddity = seed % 7;
    for (int i = 0; i < 60; ++i) {
        const SpriteDesc desc{.sheet = dice.of(sheets), .position = {dice.between(-8, 16), dice.between(-8, 16)}};
        const SpriteId id = crowd != nullptr ? crowd->push(desc) : scene.spawn(desc);
        if (crowd == nullptr) {
            scene.attach(scene.spawn({.sheet = shadow.sheet}), id,
                         {.offset = shadow.offset, .order = shadow.order, .inherit = shadow.inherit});
        }
        switch (dice.one_in(3) ? oddity : 0) {
        case 1: scene.set_flip(id, true, false); break;
        case 2: scene.set_flip(id, false, true); break;
        case 3: scene.set_height(id, 3); break;
        case 4: scene.set_scale(id, {2, 2}); break;
        case 5:
            scene.set_pivot(id, Vec2{1, 1});
            scene.set_flip(id, true, false);
            break;
        case 6: scene.set_tint(id, {255, 0, 255}); break;
        default: break;
        }
    }
}

TEST_F(CrowdPixels, SortedWithOneDecorationItLooksLikeSpritesWithOneAttached) {
    for (std::uint32_t seed = 0; seed < 140; ++seed) {
        const SceneOptions options{.y_axis = seed % 2 == 0 ? YAxis::down : YAxis::up};
        Scene decorated(options);
        Scene attached(options);
        Crowd members(decorated);
        muster(decorated, &members, seed);
        muster(attached, nullptr, seed);
        const Image expected = shot(attached);
        ASSERT_GT(std::ranges::count(expected.pixels, white), 5) << seed;
        ASSERT_TRUE(alike(shot(decorated), expected)) << seed;
    }
}

} // namespace
} // namespace flipsheet::test
