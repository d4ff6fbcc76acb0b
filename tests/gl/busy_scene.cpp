#include "gl/busy_scene.hpp"
#include "support/skeletons.hpp"

#ifdef FLIPSHEET_READS_TRUETYPE
#include "import/fonts/font_fixtures.hpp"

#include <flipsheet/import/font.hpp>
#endif

#include <algorithm>

namespace flipsheet::test {
namespace {

using namespace std::chrono_literals;

constexpr int first_layer = -2;
constexpr int last_layer = 3;

/// A row of frames in which each pixel has a colour of its own, and some are clear.
Sheet speckled(const std::string& name, int frames, Size cell, std::uint32_t seed) {
    Dice dice(seed);
    Image image = filled(frames * cell.width, cell.height);
    for (Color& pixel : image.pixels) {
        const auto level = [&] { return static_cast<std::uint8_t>(dice.below(256)); };
        pixel = {level(), level(), level(), static_cast<std::uint8_t>(dice.one_in(5) ? 0 : 255)};
    }
    Sheet sheet = grid(image, {.cell = cell});
    sheet.name = name;
    return sheet;
}

Sheet unit_art(int number, int version) {
    const int side = 6 + 2 * number + version % 2 * 4;
    Sheet art = speckled("unit " + std::to_string(number), BusyContent::frame_count, {side, side},
                         static_cast<std::uint32_t>(number + 10 * version));
    art.add_clip({.name = "walk", .frames = {0, 1, 2, 3}, .durations = {(40 + 10 * version) * 1ms}});
    art.add_clip({.name = "turn", .frames = {5, 4 - number, 4}, .durations = {70ms}});
    for (int frame = 1; frame < BusyContent::frame_count; ++frame) {
        art.set_socket("hand", frame, {frame * 3 - version, 2});
        art.set_box("hurt", frame, {frame - 9, 1, 4, 3});
    }
    return art;
}

TileMap level(int version) {
    TileMap map{.sheet = speckled("level", 5, {10, 10}, 99),
                .grid = {.cell = {10, 10}},
                .layers = {{.name = "ground"}, {.name = "trees"}}};
    map.sheet.add_clip({.name = "water", .frames = {3, 4}, .durations = {90ms}});
    map.tile_info[3].clip = "water";
    Dice dice(static_cast<std::uint32_t>(version));
    for (int i = 0; i < BusyContent::map_side * BusyContent::map_side; ++i) {
        const Point cell{i % BusyContent::map_side, i / BusyContent::map_side};
        map.layers[0].tiles.set(cell, Tile(dice.between(-1, 3), {.x = dice.one_in(9)}));
        map.layers[1].tiles.set(cell, dice.one_in(40) ? Tile(dice.below(4)) : Tile());
    }
    map.layers[1].objects = {{.shape = ObjectShape::tile,
                              .position = {300, 320 + version},
                              .size = {30, 14},
                              .rotation = 0.5F,
                              .tile = Tile(3)}};
    return map;
}

} // namespace

BusyContent::BusyContent(Scene& scene)
    : solid(scene.add_sheet(solid_sheet())), arms(scene.add_sheet(arm_sheet())),
      font(scene, grid_font(speckled("font", 4, {3, 5}, 7), "abc?")),
      map(scene, level(0), {.layers = {{.name = "trees", .layer = 0, .y_sorted = true}}}), scene_(scene) {
    for (int number = 0; number < sheet_count; ++number) {
        sheets.push_back(scene.add_sheet(unit_art(number, 0)));
    }
#ifdef FLIPSHEET_READS_TRUETYPE
    const std::string file = truetype_file(truetype_tables());
    FontSheet boxes = load_font(std::as_bytes(std::span(file)), "boxes.ttf", {.size = 7});
    boxes.sheet.set_sampling({}); // How a linear filter rounds depends on where a frame lies on its texture.
    font.add_fallback(std::move(boxes));
#endif
    font.set_glyph_memory(2000);
}

void BusyContent::reload(int version) {
    for (int number = 0; number < sheet_count; ++number) {
        scene_.replace_sheet(sheets[number], unit_art(number, version));
    }
    map.replace(level(version));
    SkeletonDesc arm = arm_desc();
    arm.bones[2].position.x += static_cast<float>(version);
    arm.bone_slots[0].additive = version % 2 == 1;
    scene_.replace_sheet(arms, arm_sheet(arm));
    Poser(scene_).sample_poses(arms, version % 2 * 12);
}

BusyScene::BusyScene(std::uint32_t seed) : dice(seed) {
    scene.configure_layer(-1, {.blend = dice.one_in(2) ? Blend::cutout : Blend::normal});
    scene.configure_layer(1, {.order = static_cast<Order>(dice.below(3))});
    scene.configure_layer(2, {.order = Order::depth, .parallax = {0.5, 1}});
    scene.configure_layer(3, {.fixed_to_screen = true});
    while (scene.size() < 4000) {
        spawn_family();
    }
    const SpriteId ship = spawn();
    for (int i = 0; i < 150; ++i) {
        scene.attach(spawn(), ship, {.offset = any_point() - Vec2{350, 350}});
    }
}

void BusyScene::change(int count) {
    for (int i = 0; i < count; ++i) {
        const SpriteId id = any_sprite();
        switch (dice.below(8)) {
        case 0: start_tween(id); break;
        case 1:
        case 2: change_structure(id); break;
        case 3:
            content.map.set_tile(dice.one_in(2) ? "ground" : "trees",
                                 {dice.between(-3, BusyContent::map_side), dice.below(BusyContent::map_side)},
                                 Tile(dice.between(-1, 3)));
            break;
        default: scene.sheet_of(id) == content.arms&& dice.one_in(2) ? change_pose(id) : change_look(id); break;
        }
    }
}

void BusyScene::move_the_crowd() {
    std::erase_if(ids_, [this](SpriteId id) { return !scene.contains(id); });
    std::vector<SpriteId> roots;
    std::vector<Vec2> positions;
    std::vector<float> rotations;
    for (const SpriteId id : std::span(ids_).subspan(dice.below(ids_.size()))) {
        if (!scene.parent(id)) {
            roots.push_back(id);
            positions.push_back(scene.position(id) + Vec2{any(-5, 5, 4), any(-5, 5, 4)});
            rotations.push_back(any(-3, 3, 10));
        }
    }
    rotations.resize(dice.one_in(3) ? rotations.size() / 2 : 0);
    scene.set_many(roots, {.positions = positions, .rotations = rotations});
}

void BusyScene::reload() { content.reload(++version); }

Vec2 BusyScene::any_point() { return {any(0, world_side, 4), any(0, world_side, 1)}; }

SpriteId BusyScene::spawn() {
    SpriteDesc desc{.position = any_point(),
                    .flip_x = dice.one_in(4),
                    .layer = dice.one_in(12) ? dice.between(first_layer, last_layer) : dice.between(-1, 1)};
    const int kind = dice.below(20);
    if (kind == 0) {
        return ids_.emplace_back(content.font.spawn(any_text(), desc, any_style()));
    }
    desc.sheet = kind == 1 ? content.solid : dice.of(content.sheets);
    desc.clip = kind > 9 ? any_clip() : (kind == 2 ? any_pose_clip() : ClipId{});
    desc.play.offset = dice.below(200) * 1ms;
    ids_.push_back(scene.spawn(desc));
    if (kind == 1 || dice.one_in(30)) {
        scene.set_panel(ids_.back(), any_panel());
    } else if (dice.one_in(60)) {
        scene.set_mesh(ids_.back(), any_mesh());
    } else if (dice.one_in(25)) {
        scene.set_trail(ids_.back(), any_trail());
    } else if (dice.one_in(1500)) {
        scene.set_repeat(ids_.back(), true);
    }
    return ids_.back();
}

void BusyScene::spawn_family() {
    std::vector<SpriteId> members{spawn()};
    for (int more = dice.one_in(2) ? dice.between(1, 4) : 0; more > 0; --more) {
        const SpriteId parent = dice.of(members);
        attach(members.emplace_back(spawn()), parent);
    }
}

void BusyScene::attach(SpriteId child, SpriteId parent) {
    const std::array choices{Inherit::usual, Inherit::usual, Inherit::all, Inherit::position | Inherit::visibility,
                             static_cast<Inherit>(dice.below(4096)) & Inherit::all};
    const bool turned = dice.one_in(4);
    scene.attach(child, parent,
                 {.socket = dice.one_in(4) ? "hand" : "",
                  .offset = dice.one_in(3) ? Vec2{} : Vec2{any(-30, 30, 2), any(-30, 30, 2)},
                  .order = dice.between(-2, 2),
                  .share_clock = dice.one_in(6),
                  .inherit = dice.of(choices),
                  .scale = {turned ? any(1, 2, 4) : 1, 1},
                  .rotation = turned ? any(-3, 3, 10) : 0,
                  .flip_x = dice.one_in(6)});
}

void BusyScene::change_look(SpriteId id) {
    switch (dice.below(18)) {
    case 0: scene.set_position(id, any_point()); break;
    case 1: scene.set_scale(id, {any(-1, 4, 4), any(1, 4, 4)}); break;
    case 2: dice.one_in(3) ? scene.set_skew(id, any(-1, 1, 10)) : scene.set_rotation(id, any(-4, 4, 10)); break;
    case 3: scene.set_flip(id, dice.one_in(2), dice.one_in(2)); break;
    case 4: scene.set_tint(id, any_color()); break;
    case 5: scene.set_flash(id, any_color()); break;
    case 6: dice.one_in(3) ? scene.set_additive(id, dice.one_in(2)) : scene.set_outline(id, any_color()); break;
    case 7: scene.set_height(id, any(0, 90, 1)); break;
    case 8: scene.set_depth(id, any(-20, 20, 1)); break;
    case 9: scene.set_visible(id, dice.one_in(2)); break;
    case 10: scene.set_pivot(id, dice.one_in(4) ? std::nullopt : std::optional(Vec2{any(-3, 3, 2), 1})); break;
    case 11: scene.set_local(id, {{any(-80, 80, 1), 3}, {any(1, 3, 2), 1}, any(-2, 2, 4), dice.one_in(3)}); break;
    case 12: scene.play(id, any_clip()); break;
    case 13: scene.set_frame(id, dice.below(BusyContent::frame_count)); break;
    case 14:
    case 15: {
        const Bounds area{{any(-30, 2, 2), any(-30, 2, 2)}, {any(1, 40, 2), any(1, 40, 2)}};
        scene.set_mask(id, dice.one_in(4) ? std::nullopt : std::optional(area));
        break;
    }
    default:
        if (content.font.letters(id) > 0) {
            content.font.set_text(id, any_text(), any_style());
        } else if (dice.one_in(4)) {
            dice.one_in(2) ? scene.set_mesh(id, any_mesh()) : scene.set_trail(id, any_trail());
        } else {
            scene.set_panel(id, dice.one_in(3) ? std::nullopt : std::optional(any_panel()));
        }
    }
}

void BusyScene::change_pose(SpriteId id) {
    Poser poser(scene);
    const char* const bone = dice.one_in(2) ? "upper" : "lower";
    switch (dice.below(8)) {
    case 0: poser.aim_bone(id, bone, any_point()); break;
    case 1: poser.move_bone(id, bone, any_point(), 0.2F); break;
    case 2: poser.set_skins(id, {dice.one_in(2) ? "dressed" : "maimed"}); break;
    case 3: poser.set_image(id, dice.one_in(2) ? bone : "flag", dice.of(content.sheets), 2); break;
    case 4: ids_.push_back(poser.add_track(id, bone, any_pose_clip(), {.despawn_at_end = true, .fade = 90ms})); break;
    case 5: scene.stop(id); break;
    default: scene.play(id, any_pose_clip(), {.fade = 200ms});
    }
}

void BusyScene::change_structure(SpriteId id) {
    switch (dice.below(7)) {
    case 0: attach(id, any_sprite()); break;
    case 1: scene.detach(id); break;
    case 2: scene.set_layer(id, dice.between(first_layer, last_layer)); break;
    case 3:
    case 4: scene.despawn(id); break;
    default: spawn_family();
    }
}

void BusyScene::start_tween(SpriteId id) {
    Tween tween{.duration = dice.between(20, 400) * 1ms, .repeat = dice.below(3), .yoyo = dice.one_in(2)};
    switch (dice.below(7)) {
    case 0: tween.position = Vec2{any(-90, 90, 1), 9}, tween.relative = true; break;
    case 1: tween.position = Vec2{20, 0}, tween.shakes = 3; break;
    case 2: tween.scale = Vec2{any(1, 5, 2), 2}; break;
    case 3: tween.rotation = any(-4, 4, 2); break;
    case 4: tween.height = any(0, 120, 1); break;
    case 5: tween.letters = 2; break;
    default: tween.opacity = 0.2F, tween.despawn_at_end = dice.one_in(2);
    }
    scene.tween(id, tween);
}

SpriteId BusyScene::any_sprite() { return dice.of(ids_); }
ClipId BusyScene::any_clip() {
    const SheetId sheet = dice.of(content.sheets);
    return scene.clip(sheet, dice.one_in(2) ? "walk" : "turn");
}

ClipId BusyScene::any_pose_clip() {
    return scene.clip(content.arms, std::array{"raise", "bend", "slide"}[dice.below(3)]);
}

Mesh BusyScene::any_mesh() {
    const int cells = dice.one_in(12) ? 18 : dice.between(1, 3);
    Mesh mesh = grid_mesh({{-5, -9}, Vec2{5, 4} * static_cast<float>(cells)}, cells, cells);
    std::ranges::for_each(mesh.vertices, [this](Vec2& vertex) { vertex += {any(-2, 2, 4), any(-2, 2, 4)}; });
    mesh.colors.resize(dice.one_in(3) ? mesh.vertices.size() : 0);
    std::ranges::generate(mesh.colors, [this] { return any_color(); });
    return mesh;
}

Trail BusyScene::any_trail() {
    return {.life = dice.between(30, 900) * 1ms,
            .widths = {any(1, 9, 2), 1},
            .colors = {any_color(), any_color()},
            .across = {0, dice.below(2)}};
}

Color BusyScene::any_color() {
    const auto level = [&] { return static_cast<std::uint8_t>(dice.between(60, 255)); };
    return {level(), level(), level(), level()};
}

Panel BusyScene::any_panel() {
    const bool large = dice.one_in(12);
    return {.size = Vec2{large ? 300 : dice.between(4, 24), dice.between(2, large ? 90 : 12)},
            .borders = dice.one_in(3) ? Borders{1, 2, 1, 2} : Borders{},
            .center = large && dice.one_in(2) ? Fill::tile : Fill::stretch,
            .crop = {{0, 0}, {dice.one_in(2) ? 1 : any(0, 1, 16), 1}}};
}

std::string BusyScene::any_text() {
    std::string text(dice.one_in(15) ? 400 : dice.between(1, 9), 'a');
    std::ranges::generate(text, [this] { return "abc A"[dice.below(5)]; });
    return text;
}

TextStyle BusyScene::any_style() {
    TextStyle style{.width = any(30, 40, 1)};
    switch (dice.below(8)) {
    case 0: style.outline_width = any(1, 3, 2), style.shadow_offset = {1, 2}; break;
    case 1: style.icons = {{1, 2, dice.of(content.sheets), 3}}; break;
    case 2: style.icons = {{.clip = any_clip(), .scale = 0.5F}}; break;
    case 3: style.motions = {{0, 5, static_cast<LetterMotion>(dice.below(2))}}; break;
    default: break;
    }
    return style;
}

float BusyScene::any(int least, int most, int steps) {
    return static_cast<float>(dice.between(least * steps, most * steps)) / static_cast<float>(steps);
}

} // namespace flipsheet::test
