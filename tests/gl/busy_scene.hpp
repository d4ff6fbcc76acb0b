#pragma once

#include "support/random.hpp"

#include <flipsheet/skeleton/poser.hpp>
#include <flipsheet/text/text.hpp>
#include <flipsheet/tilemap/map_view.hpp>

namespace flipsheet::test {

/// All the content of a `BusyScene`, in any of its versions. Two scenes that are given the same versions have the same
/// ids.
class BusyContent {
public:
    static constexpr int sheet_count = 3;
    static constexpr int frame_count = 6;
    static constexpr int map_side = 70;

    explicit BusyContent(Scene& scene);

    /// Gives the sheets and the map other colours, sizes, timing and tiles.
    void reload(int version);

    std::vector<SheetId> sheets;
    SheetId solid;
    SheetId arms; ///< It has a skeleton.
    Typesetter font;
    MapView map;

private:
    Scene& scene_;
};

/// Thousands of sprites with every feature, and random changes to them.
class BusyScene {
public:
    static constexpr int world_side = 700;

    explicit BusyScene(std::uint32_t seed);

    void change(int count);
    /// Moves most of the sprites in one call, as a game does.
    void move_the_crowd();
    void reload();
    Vec2 any_point();

    Dice dice;
    Scene scene{SceneOptions{.on_misuse = nullptr}}; ///< Many of the changes are meant to be refused.
    BusyContent content{scene};
    int version = 0;

private:
    SpriteId spawn();
    void spawn_family();
    void attach(SpriteId child, SpriteId parent);
    void change_look(SpriteId id);
    void change_pose(SpriteId id);
    void change_structure(SpriteId id);
    void start_tween(SpriteId id);
    SpriteId any_sprite();
    ClipId any_clip();
    Color any_color();
    Panel any_panel();
    Mesh any_mesh();
    Trail any_trail();
    ClipId any_pose_clip();
    std::string any_text();
    TextStyle any_style();
    float any(int least, int most, int steps);

    std::vector<SpriteId> ids_;
};

} // namespace flipsheet::test
