// Each call is made on a scene of C and on one of C++. A checksum covers all of a scene's state.

#include <flipsheet/flipsheet.h>
#include <flipsheet/flipsheet.hpp>

#include <gtest/gtest.h>

namespace flipsheet {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t ticks_of(Time time) { return time.count(); }

class CAndCpp : public testing::Test {
protected:
    void SetUp() override {
        constexpr const char* file = FLIPSHEET_ART "/rpg/hero.sheet.json";
        sheet = assets.load(file);
        fls_scene_load_sheet(c, file, nullptr, &c_sheet);
        fls_sprite_desc desc = fls_default_sprite_desc();
        desc.clip = c_clip("run_right");
        hero = cpp.spawn({.clip = clip("run_right")});
        c_hero = fls_scene_spawn(c, &desc);
        desc.user = 7;
        other = cpp.spawn({.clip = clip("run_right"), .user = 7});
        c_other = fls_scene_spawn(c, &desc);
        pass(30ms);
    }
    void TearDown() override { fls_scene_destroy(c); }

    [[nodiscard]] ClipId clip(const char* name) const { return cpp.clip(sheet, name); }
    [[nodiscard]] fls_clip_id c_clip(const char* name) const { return fls_scene_clip(c, c_sheet, name); }

    /// Follows a call of C, which must have succeeded, and changed the state just as `call` does.
    template <class Result, class Call> void same(Result /*of_c*/, Call call) {
        SCOPED_TRACE("call " + std::to_string(++calls));
        EXPECT_EQ(fls_last_result(), FLS_OK) << fls_last_error();
        const std::uint64_t before = cpp.checksum();
        call();
        EXPECT_NE(cpp.checksum(), before);
        ASSERT_EQ(fls_scene_checksum(c), cpp.checksum());
    }
    void pass(Time time) {
        same(fls_scene_update(c, time.count()), [&] { cpp.update(time); });
    }

    Scene cpp;
    Assets assets{cpp};
    SheetId sheet;
    SpriteId hero;
    SpriteId other;
    fls_scene* c = fls_scene_create(nullptr);
    fls_sheet_id c_sheet{};
    fls_sprite_id c_hero{};
    fls_sprite_id c_other{};
    int calls = 0;
};

TEST_F(CAndCpp, Setters) {
    same(fls_scene_set_position(c, c_hero, {1, 2}), [&] { cpp.set_position(hero, {1, 2}); });
    same(fls_scene_set_scale(c, c_hero, {3, 4}), [&] { cpp.set_scale(hero, {3, 4}); });
    same(fls_scene_set_rotation(c, c_hero, 0.5F), [&] { cpp.set_rotation(hero, 0.5F); });
    same(fls_scene_set_skew(c, c_hero, 0.25F), [&] { cpp.set_skew(hero, 0.25F); });
    same(fls_scene_set_flip(c, c_hero, false, true), [&] { cpp.set_flip(hero, false, true); });
    same(fls_scene_set_tint(c, c_hero, {1, 2, 3, 4}), [&] { cpp.set_tint(hero, {1, 2, 3, 4}); });
    same(fls_scene_set_custom(c, c_hero, 2, 5), [&] { cpp.set_effects(hero, {.custom = {0, 0, 5, 0}}); });
    same(fls_scene_set_flash(c, c_hero, {5, 6, 7, 8}), [&] { cpp.set_flash(hero, {5, 6, 7, 8}); });
    same(fls_scene_set_outline(c, c_hero, {9, 8, 7, 6}), [&] { cpp.set_outline(hero, {9, 8, 7, 6}); });
    same(fls_scene_set_additive(c, c_hero, 1), [&] { cpp.set_additive(hero, true); });
    same(fls_scene_set_palette_row(c, c_hero, 1), [&] { cpp.set_palette_row(hero, 1); });
    same(fls_scene_set_visible(c, c_hero, false), [&] { cpp.set_visible(hero, false); });
    same(fls_scene_set_layer(c, c_hero, 3), [&] { cpp.set_layer(hero, 3); });
    same(fls_scene_set_depth(c, c_hero, 6), [&] { cpp.set_depth(hero, 6); });
    same(fls_scene_set_height(c, c_hero, 7), [&] { cpp.set_height(hero, 7); });
    const fls_vec2 pivot{0.25F, 1};
    same(fls_scene_set_pivot(c, c_hero, &pivot), [&] { cpp.set_pivot(hero, Vec2{0.25F, 1}); });
    same(fls_scene_set_frame(c, c_hero, 9), [&] { cpp.set_frame(hero, 9); });

    fls_panel_desc panel = fls_default_panel_desc();
    same(fls_scene_set_panel(c, c_hero, &panel), [&] { cpp.set_panel(hero, Panel{}); });
    panel = {{50, 60}, {1, 2, 3, 4}, {{0, 0.25F}, {0.5F, 1}}, false, true};
    same(fls_scene_set_panel(c, c_hero, &panel), [&] {
        cpp.set_panel(hero,
                      Panel{Vec2{50, 60}, Borders{1, 2, 3, 4}, Fill::stretch, Fill::tile, {{0, 0.25F}, {0.5F, 1}}});
    });

    fls_layer_desc layer = fls_default_layer_desc();
    layer.order = FLS_ORDER_DEPTH;
    layer.blend = FLS_BLEND_SCREEN;
    same(fls_scene_configure_layer(c, 3, &layer),
         [&] { cpp.configure_layer(3, {.blend = Blend::screen, .order = Order::depth}); });
}

TEST_F(CAndCpp, SpawningAndAttaching) {
    const fls_sprite_desc desc{c_clip("idle_up"),
                               {},
                               {},
                               11,
                               {2, ticks_of(5ms), true, false, false, false},
                               {1, 2},
                               {3, 4},
                               5,
                               6,
                               7,
                               {8, 9, 10, 11},
                               0,
                               12,
                               13,
                               true,
                               false,
                               true,
                               false,
                               true};
    same(fls_scene_spawn(c, &desc), [&] {
        cpp.spawn({.clip = clip("idle_up"),
                   .position = {1, 2},
                   .scale = {3, 4},
                   .rotation = 5,
                   .flip_x = true,
                   .tint = {8, 9, 10, 11},
                   .layer = 12,
                   .depth = 6,
                   .group = 13,
                   .user = 11,
                   .play = {.speed = 2, .offset = 5ms, .paused = true},
                   .height = 7,
                   .report_states = true});
    });
    same(fls_scene_attach(c, c_other, c_hero, nullptr), [&] { cpp.attach(other, hero); });
    same(fls_scene_detach(c, c_other), [&] { cpp.detach(other); });
    const fls_attach_desc held{"hand", {1, 2}, {3, 4}, 5, -6, FLS_INHERIT_USUAL | FLS_INHERIT_FLASH, false};
    same(fls_scene_attach(c, c_other, c_hero, &held), [&] {
        cpp.attach(other, hero,
                   {.socket = "hand",
                    .offset = {1, 2},
                    .order = -6,
                    .inherit = Inherit::usual | Inherit::flash,
                    .scale = {3, 4},
                    .rotation = 5});
    });
    EXPECT_EQ(fls_scene_user(c, c_other), 7U);
    same(fls_scene_despawn(c, c_other), [&] { cpp.despawn(other); });
    const std::array both{c_other, c_hero}; // The first is stale.
    same(fls_scene_despawn_many(c, both.data(), 2), [&] { cpp.despawn(hero); });
    EXPECT_FALSE(fls_scene_contains(c, c_hero));
    EXPECT_EQ(fls_scene_size(c), 1U);
    same(fls_scene_remove_sheet(c, c_sheet), [&] { cpp.remove_sheet(sheet); });
}

TEST_F(CAndCpp, Playing) {
    same(fls_scene_seek(c, c_hero, ticks_of(170ms)), [&] { cpp.seek(hero, 170ms); });
    fls_play_desc play = fls_default_play_desc();
    play.keep_phase = true;
    same(fls_scene_play(c, c_hero, c_clip("idle"), &play), [&] { cpp.play(hero, clip("idle"), {.keep_phase = true}); });
    same(fls_scene_face(c, c_hero, {0, -1}), [&] { cpp.face(hero, {0, -1}); });
    same(fls_scene_restart(c, c_hero), [&] { cpp.restart(hero); });
    same(fls_scene_release(c, c_hero), [&] { cpp.release(hero); });
    same(fls_scene_queue(c, c_hero, c_clip("blow"), 2), [&] { cpp.queue(hero, clip("blow"), 2); });
    same(fls_scene_set_speed(c, c_hero, 3), [&] { cpp.set_speed(hero, 3); });
    same(fls_scene_set_time_scale(c, c_hero, 4), [&] { cpp.set_time_scale(hero, 4); });
    same(fls_scene_hit_stop(c, c_hero, ticks_of(9ms)), [&] { cpp.hit_stop(hero, 9ms); });
    same(fls_scene_set_paused(c, c_other, true), [&] { cpp.set_paused(other, true); });
    same(fls_scene_set_group(c, c_other, 5), [&] { cpp.set_group(other, 5); });
    same(fls_scene_set_group_scale(c, 5, 0.5), [&] { cpp.set_group_scale(5, 0.5); });
    same(fls_scene_set_group_paused(c, 5, true), [&] { cpp.set_group_paused(5, true); });
    EXPECT_FALSE(fls_scene_finished(c, c_hero));
    pass(1s);
    EXPECT_TRUE(fls_scene_finished(c, c_hero));
    same(fls_scene_stop(c, c_hero), [&] { cpp.stop(hero); });

    const std::array frames{3, 1};
    const fls_clip_id made = fls_scene_add_clip(c, c_sheet, "made", frames.data(), 2, 20, 3);
    same(fls_scene_play(c, c_hero, made, nullptr), [&] {
        cpp.play(hero, cpp.add_clip(sheet, {.name = "made", .frames = {3, 1}, .fps = 20, .repeat = 3}));
    });
}

TEST_F(CAndCpp, Machines) {
    same(fls_scene_run(c, c_hero, fls_scene_machine(c, c_sheet, "hero")),
         [&] { cpp.run(hero, cpp.machine(sheet, "hero")); });
    same(fls_scene_set_parameter(c, c_hero, "moving", 2), [&] { cpp.set_parameter(hero, "moving", 2); });
    const float still = 0;
    same(fls_scene_set_parameters(c, &c_hero, 1, "moving", &still, 0), [&] { cpp.set_parameter(hero, "moving", 0); });
    same(fls_scene_trigger(c, c_hero, "attack", FLS_FOREVER), [&] { cpp.trigger(hero, "attack"); });
    EXPECT_FALSE(fls_scene_in_window(c, c_hero, "active"));
    pass(60ms);
    EXPECT_TRUE(fls_scene_in_window(c, c_hero, "active"));
    same(fls_scene_trigger(c, c_hero, "attack", ticks_of(99ms)), [&] { cpp.trigger(hero, "attack", 99ms); });
    same(fls_scene_clear_trigger(c, c_hero, "attack"), [&] { cpp.clear_trigger(hero, "attack"); });
}

TEST_F(CAndCpp, Tweens) {
    fls_tween_desc all{ticks_of(200ms),
                       ticks_of(10ms),
                       "all",
                       0xFFU | FLS_TWEEN_CUSTOM << 1U,
                       {1, 2},
                       {3, 4},
                       5,
                       {6, 7, 8, 9},
                       0.5F,
                       {10, 11, 12, 13},
                       14,
                       15,
                       0,
                       {0, 16, 0, 0},
                       FLS_EASE_OUT_BACK,
                       0,
                       {},
                       2,
                       0,
                       true,
                       false,
                       false,
                       false,
                       0};
    const fls_tween_id c_tween = fls_scene_tween(c, c_hero, &all);
    TweenId tween;
    same(c_tween, [&] {
        tween = cpp.tween(hero, {.position = Vec2{1, 2},
                                 .scale = Vec2{3, 4},
                                 .rotation = 5,
                                 .tint = Color{6, 7, 8, 9},
                                 .opacity = 0.5F,
                                 .flash = Color{10, 11, 12, 13},
                                 .depth = 14,
                                 .height = 15,
                                 .custom = {{std::nullopt, 16}},
                                 .duration = 200ms,
                                 .ease = Ease::out_back,
                                 .delay = 10ms,
                                 .repeat = 2,
                                 .yoyo = true,
                                 .name = "all"});
    });
    pass(50ms);
    EXPECT_TRUE(fls_scene_tweening(c, c_tween));
    same(fls_scene_cancel_tween(c, c_tween), [&] { cpp.cancel_tween(tween); });
    EXPECT_FALSE(fls_scene_tweening(c, c_tween));

    all = fls_default_tween_desc();
    all.duration = ticks_of(80ms);
    std::array steps{all, all};
    steps[0].properties = FLS_TWEEN_ROTATION;
    steps[0].rotation = 1;
    steps[0].steps = 4;
    steps[0].relative = true;
    steps[1].properties = FLS_TWEEN_HEIGHT | FLS_TWEEN_SKEW;
    steps[1].skew = 1;
    steps[1].height = 2;
    steps[1].bezier[1] = 0.5F;
    steps[1].shakes = 3;
    steps[1].with_previous = true;
    const fls_tween_id c_sequence = fls_scene_tween_sequence(c, c_hero, steps.data(), 2, 3, false);
    same(c_sequence, [&] {
        const Tween turn{.rotation = 1, .duration = 80ms, .ease = Easing::steps(4), .relative = true};
        const Tween shake{.skew = 1,
                          .height = 2,
                          .duration = 80ms,
                          .ease = Easing::bezier(0, 0.5F, 0, 0),
                          .shakes = 3,
                          .with_previous = true};
        tween = cpp.tween_sequence(hero, {{turn, shake}, 3});
    });
    same(fls_scene_finish_tween(c, c_sequence), [&] { cpp.finish_tween(tween); });
    EXPECT_EQ(fls_ease(FLS_EASE_IN_CUBIC, 0.5F), 0.125F);
}

TEST_F(CAndCpp, Text) {
    constexpr const char* file = FLIPSHEET_ART "/font.png";
    fls_sheet_id font{};
    fls_scene_load_grid_font(c, file, 7, 8, " !ab#%", 1, &font);
    Typesetter type(cpp, grid_font(load(file, {.cell = {7, 8}}), " !ab#%", {.spacing = 1}));
    fls_text_desc style = fls_default_text_desc();
    const fls_sprite_id c_text = fls_scene_spawn_text(c, font, "!%", nullptr, &style);
    SpriteId text;
    same(c_text, [&] { text = type.spawn("!%"); });
    const fls_color_span span{1, 3, {4, 5, 6, 7}};
    style.colors = &span;
    style.color_count = 1;
    style.width = 30;
    style.align = FLS_ALIGN_RIGHT;
    style.pivot = {0.5F, 1};
    style.letter_spacing = 2;
    style.line_spacing = 3;
    same(fls_scene_set_text(c, c_text, "%% !!%", &style), [&] {
        type.set_text(text, "%% !!%", {30, Align::right, {0.5F, 1}, 2, 3, {{1, 3, {4, 5, 6, 7}}}});
    });
    same(fls_scene_reveal(c, c_text, 2), [&] { type.reveal(text, 2); });
    same(fls_scene_set_text(c, c_text, "ab", nullptr), [&] { type.set_text(text, "ab"); });

    const fls_font_span other_font{0, 1, font};
    fls_icon_span icon = fls_default_icon_span();
    icon.begin = 1;
    icon.end = 2;
    icon.sheet = c_sheet;
    icon.frame = 3;
    icon.offset = {4, 5};
    fls_motion_span motion = fls_default_motion_span();
    motion.end = 3;
    motion.motion = FLS_LETTER_MOTION_SHAKE;
    style = fls_default_text_desc();
    style.fonts = &other_font;
    style.icons = &icon;
    style.motions = &motion;
    style.font_count = style.icon_count = style.motion_count = 1;
    style.max_lines = 6;
    style.outline_width = 2;
    style.shadow_offset = {7, 8};
    same(fls_scene_set_text(c, c_text, "aba", &style), [&] {
        type.set_text(text, "aba",
                      {.fonts = {{0, 1, type.sheet()}},
                       .icons = {{.begin = 1, .end = 2, .sheet = sheet, .frame = 3, .offset = {4, 5}}},
                       .motions = {{.end = 3, .motion = LetterMotion::shake}},
                       .max_lines = 6,
                       .outline_width = 2,
                       .shadow_offset = {7, 8}});
    });
}

TEST_F(CAndCpp, FurtherSetters) {
    same(fls_scene_teleport(c, c_hero, {1, 2}), [&] { cpp.teleport(hero, {1, 2}); });
    same(fls_scene_set_size(c, c_hero, {3, 4}), [&] { cpp.set_size(hero, {3, 4}); });
    same(fls_scene_set_user(c, c_hero, 5), [&] { cpp.set_user(hero, 5); });
    same(fls_scene_set_effects(c, c_hero, {{1, 2, 3, 4}, {5, 6, 7, 8}, 9, {10, 11, 12, 13}, true}), [&] {
        cpp.set_effects(hero, {{1, 2, 3, 4}, {5, 6, 7, 8}, 9, {10, 11, 12, 13}, true});
    });
    const fls_bounds mask{{1, 2}, {3, 4}};
    same(fls_scene_set_mask(c, c_hero, &mask), [&] { cpp.set_mask(hero, Bounds{{1, 2}, {3, 4}}); });
    same(fls_scene_set_report_loops(c, c_hero, true), [&] { cpp.set_report_loops(hero, true); });
    same(fls_scene_set_report_states(c, c_hero, true), [&] { cpp.set_report_states(hero, true); });
    same(fls_scene_seek_index(c, c_hero, 4), [&] { cpp.seek_index(hero, 4); });
    same(fls_scene_step_frames(c, c_hero, -2), [&] { cpp.step_frames(hero, -2); });
    same(fls_scene_play_named(c, c_hero, "run_up", nullptr), [&] { cpp.play(hero, "run_up"); });
    same(fls_scene_stop_with(c, c_hero, true), [&] { cpp.stop(hero, Stop::restore); });
    fls_attach_desc layered = fls_default_attach_desc();
    layered.share_clock = layered.flip_y = true;
    layered.clip_prefix = "hat_";
    same(fls_scene_attach(c, c_other, c_hero, &layered),
         [&] { cpp.attach(other, hero, {.share_clock = true, .clip_prefix = "hat_", .flip_y = true}); });
    same(fls_scene_set_local(c, c_other, {{1, 2}, {3, 4}, 5, true, false, 0.5F}), [&] {
        cpp.set_local(other, {{1, 2}, {3, 4}, 5, true, false, 0.5F});
    });
}

TEST_F(CAndCpp, Shapes) {
    fls_mesh_desc mesh = fls_default_mesh_desc();
    fls_grid_mesh({{0, 0}, {8, 4}}, 1, 1, &mesh);
    same(fls_scene_set_mesh(c, c_hero, &mesh), [&] { cpp.set_mesh(hero, grid_mesh({{0, 0}, {8, 4}}, 1, 1)); });
    const std::array<fls_vec2, 4> c_points{{{0, 0}, {9, 1}, {1, 5}, {7, 7}}};
    const std::array<Vec2, 4> points{{{0, 0}, {9, 1}, {1, 5}, {7, 7}}};
    same(fls_scene_set_vertices(c, c_hero, c_points.data(), 4), [&] { cpp.set_vertices(hero, points); });
    fls_line_mesh(c_points.data(), 4, 2, true, &mesh);
    same(fls_scene_set_mesh(c, c_hero, &mesh), [&] { cpp.set_mesh(hero, line_mesh(points, 2, true)); });
    fls_circle_mesh({5, 6}, nullptr, &mesh);
    same(fls_scene_set_mesh(c, c_hero, &mesh), [&] { cpp.set_mesh(hero, circle_mesh({5, 6})); });
    same(fls_scene_set_mesh(c, c_hero, nullptr), [&] { cpp.set_mesh(hero, std::nullopt); });
    const fls_trail_desc trail = fls_default_trail_desc();
    same(fls_scene_set_trail(c, c_hero, &trail), [&] { cpp.set_trail(hero, Trail{}); });
    same(fls_scene_set_repeat(c, c_other, false, true), [&] { cpp.set_repeat(other, false, true); });
}

TEST_F(CAndCpp, Crowds) {
    Crowd crowd(cpp, "army");
    fls_crowd* c_crowd = fls_crowd_create(c, "army");
    fls_sprite_desc desc = fls_default_sprite_desc();
    desc.clip = c_clip("run_up");
    for (int i = 0; i < 4; ++i) {
        same(fls_crowd_push(c_crowd, &desc), [&] { crowd.push({.clip = clip("run_up")}); });
    }
    const std::array<float, 4> values{0.25F, 0.5F, 0.75F, 0};
    fls_sprite_arrays arrays = fls_default_sprite_arrays();
    arrays.depths.data = values.data();
    same(fls_crowd_set(c_crowd, 4, &arrays), [&] { crowd.set({.depths = values}); });
    EXPECT_EQ(fls_crowd_set(c_crowd, 3, &arrays), FLS_ERROR_ARGUMENT);

    fls_decoration_desc bar = fls_default_decoration_desc();
    bar.sheet = c_sheet;
    ASSERT_EQ(fls_crowd_add_decoration(c_crowd, &bar), crowd.add_decoration({.sheet = sheet}));
    fls_decoration_arrays fills = fls_default_decoration_arrays();
    fills.fills.data = values.data();
    same(fls_crowd_set_decoration(c_crowd, 0, 4, &fills), [&] { crowd.set_decoration(0, {.fills = values}); });
    same(fls_crowd_set_shown(c_crowd, 0, 1, false), [&] { crowd.set_shown(0, 1, false); });
    same(fls_crowd_set_tint(c_crowd, 0, 2, {1, 2, 3, 4}), [&] { crowd.set_tint(0, 2, {1, 2, 3, 4}); });
    same(fls_crowd_set_fill(c_crowd, 0, 3, 1), [&] { crowd.set_fill(0, 3, 1); });

    const std::array<std::size_t, 1> second{1};
    const std::array descs{SpriteDesc{.clip = clip("run_up")}};
    same(fls_crowd_replace(c_crowd, 0, &desc), [&] { crowd.replace(0, descs[0]); });
    same(fls_crowd_replace_many(c_crowd, second.data(), 1, &desc, 1), [&] { crowd.replace_many(second, descs); });
    same(fls_crowd_swap_remove(c_crowd, 0), [&] { crowd.swap_remove(0); });
    same(fls_crowd_swap_remove_many(c_crowd, second.data(), 1), [&] { crowd.swap_remove_many(second); });
    same(fls_crowd_clear(c_crowd), [&] { crowd.clear(); });

    fls_crowd_push(c_crowd, &desc);
    fls_scene_destroy(std::exchange(c, nullptr));
    EXPECT_EQ(fls_crowd_size(c_crowd), 0U);
    fls_crowd_destroy(c_crowd);
}

TEST_F(CAndCpp, Skeletons) {
    constexpr const char* file = FLIPSHEET_ART "/giant_ske.json";
    const SheetId giant = assets.load(file);
    fls_sheet_id c_giant{};
    fls_scene_load_sheet(c, file, nullptr, &c_giant);
    same(fls_scene_play(c, c_hero, fls_scene_clip(c, c_giant, "idle"), nullptr),
         [&] { cpp.play(hero, cpp.clip(giant, "idle")); });
    fls_play_desc play = fls_default_play_desc();
    play.fade = ticks_of(200ms);
    same(fls_scene_play_named(c, c_hero, "walk", &play), [&] { cpp.play(hero, "walk", {.fade = 200ms}); });

    Poser poser(cpp);
    const char* const skin = "frost";
    same(fls_scene_set_skins(c, c_hero, &skin, 1), [&] { poser.set_skins(hero, {skin}); });
    same(fls_scene_set_image(c, c_hero, "club", c_sheet, 3), [&] { poser.set_image(hero, "club", sheet, 3); });
    same(fls_scene_hide_slot(c, c_hero, "eye"), [&] { poser.hide_slot(hero, "eye"); });
    same(fls_scene_reset_slot(c, c_hero, "club"), [&] { poser.reset_slot(hero, "club"); });
    same(fls_scene_aim_bone(c, c_hero, "head", {1, 2}, 0.5F), [&] { poser.aim_bone(hero, "head", {1, 2}, 0.5F); });
    same(fls_scene_move_bone(c, c_hero, "step", {3, 4}, 1), [&] { poser.move_bone(hero, "step", {3, 4}); });
    same(fls_scene_reset_bone(c, c_hero, "head"), [&] { poser.reset_bone(hero, "head"); });
    same(fls_scene_add_track(c, c_hero, "arm", fls_scene_clip(c, c_giant, "smash"), &play),
         [&] { poser.add_track(hero, "arm", cpp.clip(giant, "smash"), {.fade = 200ms}); });
}

} // namespace
} // namespace flipsheet
