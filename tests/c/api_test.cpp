#include "apps/host/context.hpp"
#include "support/scratch.hpp"

#include <flipsheet/flipsheet.h>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr std::int64_t ms = FLS_TICKS_PER_SECOND / 1000;

class CApi : public testing::Test {
protected:
    void TearDown() override { fls_scene_destroy(scene); }

    fls_sheet_id load(const std::string& name) const {
        fls_sheet_id sheet{};
        EXPECT_EQ(fls_scene_load_sheet(scene, (FLIPSHEET_ART "/" + name).c_str(), nullptr, &sheet), FLS_OK);
        return sheet;
    }
    [[nodiscard]] testing::AssertionResult failed(fls_result result, const char* word) const {
        const std::string message = fls_scene_error(scene);
        return testing::AssertionResult(fls_scene_result(scene) == result && message.find(word) != std::string::npos)
               << message;
    }

    fls_scene_desc options = fls_default_scene_desc();
    fls_scene* scene = fls_scene_create(&options);
    fls_sprite_desc desc = fls_default_sprite_desc();
};

TEST_F(CApi, ASpritePlaysTweensAndComesBackFromASnapshot) {
    desc.clip = fls_scene_clip(scene, load("fox.json"), "walk_right"); // 90 ms a frame.
    const fls_sprite_id fox = fls_scene_spawn(scene, &desc);
    fls_tween_desc tween = fls_default_tween_desc();
    tween.properties = FLS_TWEEN_POSITION;
    tween.position = {80, 0};
    tween.duration = 400 * ms;
    tween.ease = FLS_EASE_IN_QUAD;
    tween.name = "there";
    const fls_tween_id moving = fls_scene_tween(scene, fox, &tween);
    fls_scene_update(scene, 200 * ms);
    const void* bytes = nullptr;
    std::size_t size = 0;
    fls_scene_snapshot(scene, &bytes, &size);
    fls_scene_update(scene, 900 * ms);
    fls_event event{};
    ASSERT_EQ(fls_scene_events(scene, &event, 1), 1U);
    EXPECT_EQ(std::tuple(std::string(event.name), event.first, event.tween),
              std::tuple("there", 200 * ms, moving.number));
    EXPECT_EQ(fls_scene_restore(scene, bytes, size, false), FLS_OK);
    EXPECT_EQ(std::pair(fls_scene_frame(scene, fox), fls_scene_position(scene, fox).x), std::pair(2, 20.0F));
}

TEST_F(CApi, BulkCallsReadTheCallersOwnStructsAndQueriesFindThem) {
    struct Entity {
        double other;
        fls_vec2 position;
    };
    std::array<Entity, 3> entities{{{0, {0, 0}}, {0, {100, 0}}, {0, {200, 0}}}};
    std::array<fls_sprite_id, 3> ids{};
    desc.machine = fls_scene_machine(scene, load("rpg/hero.sheet.json"), "hero");
    fls_scene_spawn_many(scene, &desc, 3, 0, ids.data());
    const fls_sprite_arrays arrays{{&entities[0].position, sizeof(Entity)}, {}, {}, {}, {}, {}, {}, {}};
    fls_scene_set_many(scene, ids.data(), 3, &arrays);
    fls_sprite_id found{};
    EXPECT_EQ(fls_scene_query_circle(scene, {100, -5}, 2, nullptr, &found, 1), 1U);
    EXPECT_EQ(found.index, ids[1].index);
    fls_scene_attach(scene, ids[0], ids[2], nullptr);
    fls_scene_get_positions(scene, ids.data(), 3, &entities[0].position, sizeof(Entity));
    EXPECT_EQ(entities[0].position.x, 200);
    fls_scene_trigger(scene, found, "attack", FLS_FOREVER);
    EXPECT_STREQ(fls_scene_state(scene, found), "slash");
}

TEST_F(CApi, BoxesSocketsAndPicksAreInTheWorld) {
    desc.sheet = load("rpg/hero.sheet.json"); // Frames of 32x32, with the pivot at 16, 29.
    desc.position = {116, 229};
    const fls_sprite_id hero = fls_scene_spawn(scene, &desc);
    fls_bounds body{};
    fls_vec2 hand{};
    ASSERT_TRUE(fls_scene_box(scene, hero, "body", &body) && fls_scene_socket(scene, hero, "hand", &hand));
    EXPECT_EQ(std::tuple(body.low.x, body.low.y, body.high.x, body.high.y), std::tuple(112, 216, 120, 228));
    EXPECT_EQ(std::tuple(hand.x, hand.y), std::tuple(120, 222));

    const fls_camera camera{100, 50, {106, 215}, 2, 0, false};
    const fls_vec2 under_cursor = fls_scene_to_world(scene, &camera, {70, 35});
    EXPECT_EQ(std::tuple(under_cursor.x, under_cursor.y), std::tuple(116, 220));
    EXPECT_EQ(fls_scene_pick(scene, under_cursor).generation, hero.generation);
    EXPECT_EQ(fls_scene_pick(scene, {0, 0}).generation, 0U);
    fls_query_desc query = fls_default_query_desc();
    query.box = "body";
    EXPECT_EQ(fls_scene_query_area(scene, {{119, 0}, {130, 300}}, &query, nullptr, 0), 1U);
    EXPECT_EQ(fls_scene_query_area(scene, {{121, 0}, {130, 300}}, &query, nullptr, 0), 0U);
}

TEST_F(CApi, AFileIsLoadedOnceForEachWayOfReadingItAndReloads) {
    const flipsheet::test::Scratch folder;
    const std::string font = flipsheet::test::content_of(FLIPSHEET_ART "/font.png"); // 112x32.
    const std::string file = folder.write("art.png", font).string();
    fls_load_desc grid = fls_default_load_desc();
    const auto cut = [&](int side) {
        grid.cell_width = grid.cell_height = side;
        fls_sheet_id sheet{};
        EXPECT_EQ(fls_scene_load_sheet(scene, file.c_str(), &grid, &sheet), FLS_OK) << fls_scene_error(scene);
        return sheet;
    };
    const fls_sheet_id large = cut(16);
    EXPECT_EQ(std::pair(fls_scene_frame_count(scene, large), fls_scene_frame_count(scene, cut(8))), std::pair(14, 56));
    EXPECT_EQ(cut(16).index, large.index);
    fls_sheet_id copy{};
    fls_scene_load_sheet_from_memory(scene, font.data(), font.size(), "copy.png", &grid, &copy);
    EXPECT_EQ(fls_scene_frame_count(scene, copy), 14);

    int reloaded = 0;
    folder.write("art.png", font.substr(0, 50));
    fls_scene_reload(scene, &reloaded);
    EXPECT_TRUE(failed(FLS_ERROR_FILE, "art.png"));
    folder.write("art.png", font);
    EXPECT_EQ(fls_scene_reload(scene, &reloaded), FLS_OK);
    EXPECT_EQ(reloaded, 2);
}

TEST_F(CApi, ABMFontAndAnIntGridAreRead) {
    const flipsheet::test::Scratch folder;
    folder.write("font.png", flipsheet::test::content_of(FLIPSHEET_ART "/font.png"));
    const auto font_file = folder.write("font.fnt", "info size=8\ncommon lineHeight=9 base=7 pages=1\n"
                                                    "page id=0 file=\"font.png\"\nchar id=65 x=7 y=16 width=7 height=8 "
                                                    "xoffset=0 yoffset=0 xadvance=6 page=0\n");
    fls_sheet_id sheet{};
    ASSERT_EQ(fls_scene_load_font(scene, font_file.string().c_str(), 16, nullptr, &sheet), FLS_OK);
    EXPECT_EQ(fls_scene_measure_text(scene, sheet, "A\nA", nullptr).y, 18);

    const auto map_file = folder.write("map.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1}]},
        "levels": [{"identifier": "Cave", "pxWid": 16, "pxHei": 8, "layerInstances": [{"__identifier": "Walls",
        "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [0, 3]}]}]})");
    fls_map_desc how = fls_default_map_desc();
    how.level = "Cave";
    ASSERT_EQ(fls_scene_load_map(scene, map_file.string().c_str(), &how, &sheet), FLS_OK) << fls_scene_error(scene);
    EXPECT_EQ(fls_scene_cell_value(scene, sheet, "Walls", {1, 0}), 3);
}

TEST_F(CApi, TextAndMapsWork) {
    fls_sheet_id font{};
    fls_sheet_id map{};
    fls_scene_load_grid_font(scene, FLIPSHEET_ART "/font.png", 7, 8, " !\"#", 0, &font);
    EXPECT_EQ(fls_scene_measure_text(scene, font, "!#", nullptr).x, 14);
    EXPECT_EQ(fls_scene_letters(scene, fls_scene_spawn_text(scene, font, "!! !", nullptr, nullptr)), 3);
    ASSERT_EQ(fls_scene_load_map(scene, FLIPSHEET_ART "/rpg/level.tmx", nullptr, &map), FLS_OK);
    EXPECT_STREQ(fls_scene_tile_type(scene, map, "ground", {0, 0}), "solid");
    fls_scene_set_tile(scene, map, "ground", {0, 0}, 3, false, false);
    EXPECT_EQ(fls_scene_tile(scene, map, "ground", fls_scene_cell_at(scene, map, "ground", {15, 15})), 3);
    fls_map_object highest{}; // Objects are listed as they are drawn, from the top of the map down.
    EXPECT_GE(fls_scene_map_objects(scene, map, "places", &highest, 1), 3U);
    EXPECT_STREQ(highest.name, "elder");
    fls_property says{};
    ASSERT_TRUE(fls_scene_object_property(scene, map, "places", 0, "says", &says));
    EXPECT_TRUE(std::string(says.text).starts_with("THE WOODS"));
}

TEST_F(CApi, EachKindOfMistakeHasACodeAndAMessageEveryTime) {
    fls_sheet_id sheet{};
    EXPECT_EQ(fls_scene_update(nullptr, 1), FLS_ERROR_NULL);
    EXPECT_STREQ(fls_scene_error(nullptr), "fls_scene_update: `scene` is null");
    fls_scene_load_sheet(scene, "missing.png", nullptr, &sheet);
    EXPECT_TRUE(failed(FLS_ERROR_FILE, "missing.png"));
    fls_scene_spawn(scene, nullptr);
    EXPECT_TRUE(failed(FLS_ERROR_NULL, "desc"));
    fls_scene_set_visible(scene, {}, true);
    EXPECT_TRUE(failed(FLS_ERROR_STALE, "fls_scene_set_visible"));
    desc.sheet = load("fox.json");
    const fls_sprite_id fox = fls_scene_spawn(scene, &desc);
    fls_scene_set_height(scene, fox, NAN);
    fls_scene_set_height(scene, fox, NAN);
    EXPECT_TRUE(failed(FLS_ERROR_ARGUMENT, "not finite"));
    fls_scene_clip(scene, desc.sheet, "wakl");
    EXPECT_TRUE(failed(FLS_ERROR_ARGUMENT, "walk_right"));
}

TEST_F(CApi, AMessageStaysUntilTheNextFailure) {
    fls_scene* another = fls_scene_create(nullptr);
    fls_sheet_id sheet{};
    fls_scene_load_sheet(scene, "missing.png", nullptr, &sheet);
    fls_scene_update(another, -1);
    EXPECT_EQ(fls_scene_update(scene, 1), FLS_OK);
    EXPECT_TRUE(failed(FLS_OK, "missing.png"));
    EXPECT_STREQ(fls_last_error(), "fls_scene_update: a time is negative");
    fls_scene_destroy(another);
}

TEST_F(CApi, EachWayToLoadPassesOnItsWarnings) {
    constexpr const char* file = FLIPSHEET_ART "/font.png"; // 112x32.
    const auto warnings = [] {
        std::string all;
        while (const char* warning = fls_next_warning()) {
            all += warning;
        }
        return all;
    };
    warnings();
    fls_load_desc grid = fls_default_load_desc();
    grid.cell_width = grid.cell_height = 30;
    fls_sheet* art = fls_load(file, &grid);
    const char* own = "";
    ASSERT_EQ(fls_sheet_warnings(art, &own, 1), 1U);
    const std::string expected = own;
    fls_sheet_destroy(art);
    EXPECT_EQ(warnings(), expected);

    fls_sheet_id sheet{};
    fls_scene_load_sheet(scene, file, &grid, &sheet);
    fls_scene_update(scene, 1);
    EXPECT_EQ(warnings(), expected);
    fls_scene_load_grid_font(scene, file, 30, 30, "ab", 0, &sheet);
    EXPECT_EQ(warnings(), expected);
}

TEST_F(CApi, TheHostsArchiveAndJobSystemAreUsed) {
    std::string bytes;
    fls_load_desc from_archive = fls_default_load_desc();
    from_archive.user = &bytes;
    from_archive.read = [](void* user, const char* path, const void** content, std::size_t* size) {
        std::string& buffer = *static_cast<std::string*>(user);
        buffer =
            flipsheet::test::content_of(FLIPSHEET_ART "/" + std::string(path).substr(std::string(path).rfind('/') + 1));
        *content = buffer.data();
        *size = buffer.size();
        return !buffer.empty();
    };
    int jobs = 0;
    options.user = &jobs;
    options.parallel_for = [](void* user, std::size_t count, void (*job)(void*, std::size_t), void* context) {
        for (; count > 0; ++*static_cast<int*>(user)) {
            job(context, --count);
        }
    };
    fls_scene_destroy(std::exchange(scene, fls_scene_create(&options)));
    fls_sheet* art = fls_load("archive/fox.json", &from_archive);
    desc.clip = fls_scene_clip(scene, fls_scene_add_sheet(scene, art), "walk_right");
    fls_sheet_destroy(art);
    std::vector<fls_sprite_id> ids(100'000);
    ASSERT_EQ(fls_scene_spawn_many(scene, &desc, ids.size(), 0, ids.data()), FLS_OK) << fls_last_error();
    fls_scene_update(scene, 200 * ms);
    EXPECT_EQ(fls_scene_frame(scene, ids.back()), 2);
    EXPECT_GT(jobs, 1);
}

TEST_F(CApi, ARendererOutlivesItsContext) {
    fls_renderer* renderer = nullptr;
    std::uint32_t target = 0;
    {
        const flipsheet::host::Context context;
        renderer = fls_renderer_create([](const char* name) { return flipsheet::host::Context::loader().find(name); });
        target = fls_renderer_add_target(renderer, 2, 2);
        EXPECT_TRUE(fls_renderer_is_current(renderer));
    }
#ifndef __EMSCRIPTEN__
    EXPECT_EQ(fls_renderer_clear_target(renderer, target, {}), FLS_ERROR_GL);
#endif
    EXPECT_EQ(fls_renderer_target_size(renderer, target).width, 2);
#ifdef __EMSCRIPTEN__
    fls_renderer_context_lost(renderer);
#endif
    fls_renderer_destroy(renderer);
}

TEST_F(CApi, ARendererDrawsIntoATarget) {
    const flipsheet::host::Context context;
    fls_renderer* renderer =
        fls_renderer_create([](const char* name) { return flipsheet::host::Context::loader().find(name); });
    desc.sheet = fls_scene_add_solid_sheet(scene);
    desc.tint = {0, 200, 0, 255};
    fls_scene_spawn(scene, &desc);
    fls_draw_desc draw = fls_default_draw_desc();
    draw.camera.width = draw.camera.height = 2;
    draw.target = fls_renderer_add_target(renderer, 2, 2);
    EXPECT_EQ(fls_renderer_draw(renderer, scene, &draw, nullptr), FLS_OK);
    std::array<fls_color, 4> pixels{};
    fls_renderer_read_target(renderer, draw.target, pixels.data(), pixels.size());
    EXPECT_EQ(std::pair(int{pixels[0].g}, int{pixels[3].g}), std::pair(0, 200));

    const fls_material_id material = fls_renderer_add_material(
        renderer, 0, "uniform float red; vec4 hook(vec4 color, vec2 uv, vec4 custom) { return vec4(red, 0, 0, 1); }");
    const float red = 1;
    fls_renderer_set_uniform(renderer, material, "red", &red, 1);
    fls_renderer_draw(renderer, scene, &draw, nullptr);
    const std::uint32_t second = fls_renderer_add_target(renderer, 2, 2);
    fls_renderer_clear_target(renderer, second, {0, 0, 50, 255});
    fls_renderer_draw_target(renderer, draw.target, FLS_BLEND_ADDITIVE, second);
    fls_renderer_read_target(renderer, second, pixels.data(), pixels.size());
    EXPECT_EQ(std::tuple(pixels[0].r, pixels[3].r, pixels[3].g, pixels[3].b), std::tuple(0, 255, 0, 50));

    EXPECT_EQ(fls_renderer_remove_target(renderer, second), FLS_OK);
    EXPECT_EQ(fls_renderer_clear_target(renderer, second, {}), FLS_ERROR_STALE);
    EXPECT_STREQ(fls_renderer_error(renderer), "fls_renderer_clear_target: the renderer has no such target");
    fls_renderer_add_material(renderer, 0, "nonsense");
    EXPECT_EQ(fls_renderer_result(renderer), FLS_ERROR_GL);
    fls_renderer_destroy(renderer);
}

} // namespace
