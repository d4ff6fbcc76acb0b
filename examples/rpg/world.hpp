#pragma once

#include <flipsheet/flipsheet.hpp>

#include <array>

namespace rpg {

using namespace flipsheet;
using namespace std::chrono_literals;

/// How much of the world shows, in its own pixels.
inline constexpr Size picture{426, 240};

/// The scene's layers, from the bottom up. Each is one draw call.
enum SceneLayer : int { ground_layer, actor_layer, overlay_layer, light_layer, hud_layer };
/// The scene's time groups. Pausing stops only the first.
enum TimeGroup : int { world_time, menu_time };

/// What the player does in one frame.
struct Input {
    Vec2 move{};
    Vec2 cursor{}; ///< In pixels from the top left of the picture.
    bool attack = false;
    bool shoot = false;
    bool pause = false;
    bool save = false;
    bool load = false;
    bool skip_hours = false;
    bool switch_language = false;
};

struct Hero {
    static constexpr int full_health = 20;

    SpriteId sprite{};
    SpriteId sword{};
    TweenId knock_back{};
    TweenId recovery{}; ///< Nothing hurts the hero while this runs.
    int health = full_health;
    float aim = 0;
    float reload_seconds = 0;
    std::array<SpriteId, 8> fireballs{};
};

/// Its place in `State::enemies` is its index in `World::horde`. Its sprite's `user` is one more.
struct Enemy {
    static constexpr int full_health = 30;

    SpriteId sprite{};
    TweenId knock_back{};
    int health = full_health;
    Vec2 heading{};
    float seconds_to_turn = 0;
};

struct Hud {
    SpriteId health_bar{};
    SpriteId coin_count{};
    SpriteId notice{};
    SpriteId dialogue{}; ///< Null while nobody speaks.
    bool is_in_hebrew = false;
};

/// All of the game that is not in the scene. It is plain data, so a save is these bytes and a snapshot.
struct State {
    Hero hero{};
    std::array<Enemy, 2000> enemies{};
    Hud hud{};
    SpriteId selected{};
    Vec2 camera{};
    float hour = 18;
    int coins = 0;
    int kills = 0;
    int finishers = 0;
    std::uint32_t seed = 1;
};

/// The art, the scene and the state. The functions below are the game's rules.
struct World {
    World();

    Scene scene;
    Assets assets{scene};
    MapView level;
    Typesetter type;
    SheetId hero, elder, items, effects, light, panel, solid;
    ClipId flame; ///< An icon for the dialogue.
    std::array<SheetId, 12> enemies{};
    Crowd horde{scene};
    int health_bar = 0; ///< One of the horde's decorations.
    State state;
    std::vector<SpriteId> found; ///< Working memory for queries.

    /// The object of that name in the level.
    [[nodiscard]] const MapObject& place(std::string_view name) const;
    [[nodiscard]] bool is_walkable(Vec2 point) const;
    /// Moves a sprite, sliding along whatever is solid. Returns whether nothing was in the way.
    bool walk(SpriteId id, Vec2 step);
    float random(float low, float high);
    /// From the world to pixels of the picture, in which the cursor and the HUD are.
    [[nodiscard]] Vec2 to_picture(Vec2 point) const {
        return point - state.camera + Vec2{picture.width, picture.height} * 0.5F;
    }
    [[nodiscard]] Vec2 from_picture(Vec2 point) const { return point - to_picture({}); }
};

float length(Vec2 vector);
/// Of length 1, or zero.
Vec2 direction(Vec2 vector);
Vec2 heading_at(float radians);

// hero.cpp
void spawn_hero(World& world);
void steer_hero(World& world, const Input& input, float seconds);
void on_hero_event(World& world, const Event& event);
void hurt_hero(World& world, Vec2 push);

// enemies.cpp
void spawn_enemy(World& world, std::size_t number);
void steer_enemies(World& world, float seconds);
/// The living enemies whose bodies are in a sprite's box "hit". Valid until the next call.
std::span<const SpriteId> enemies_hit_by(World& world, SpriteId weapon);
void hurt_enemy(World& world, SpriteId id, int damage, Vec2 push);
void select_enemy(World& world, Vec2 point);

// effects.cpp
/// Flashes, squashes and pushes a sprite that was hit, and shows the damage. Returns the tween of the push.
TweenId show_hit(World& world, SpriteId id, int damage, Vec2 push, Color color);
void add_light(World& world, SpriteId owner, float scale);
void drop_coins(World& world, Vec2 point);
void on_coin_event(World& world, const Event& event);

// hud.cpp
void spawn_hud(World& world);
void update_hud(World& world);
void switch_language(World& world);
void show_coins(World& world);
/// Shows a line of text in the middle of the picture. Unless it `stays`, it fades.
void show_notice(World& world, std::string_view text, bool stays = false);

} // namespace rpg
