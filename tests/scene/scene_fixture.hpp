#pragma once

#include "support/art.hpp"
#include "support/clips.hpp"
#include "support/errors.hpp"

#include <flipsheet/scene/scene.hpp>

#include <limits>

namespace flipsheet {

inline std::ostream& operator<<(std::ostream& out, const Event& event) {
    return out << "{sprite " << event.sprite.index << ", clip " << event.clip.index << ", kind "
               << static_cast<int>(event.kind) << " " << event.marker << ", count " << event.count << ", "
               << event.first.count() << " to " << event.last.count() << "}";
}

namespace test {

using namespace std::chrono_literals;
using Ids = std::vector<SpriteId>;
using SceneEvents = std::vector<Event>;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

inline SceneEvents events_in(const Scene& scene) { return {scene.events().begin(), scene.events().end()}; }

/// All that is visible, from the bottom up.
inline Ids stacking(const Scene& scene) { return scene.pick_area({{-1e6F, -1e6F}, {1e6F, 1e6F}}); }

/// Twelve frames of 8 px, with clips of 100 ms a frame.
inline Sheet hero_art() {
    Sheet art = row_of_frames(12);
    art.name = "hero";
    art.add_clip({.name = "idle", .frames = {0, 1, 2}, .durations = {100ms}});
    art.add_clip({.name = "run", .frames = {5, 6, 7, 8}, .durations = {100ms}, .markers = {{"step", 2}}});
    art.add_clip(
        {.name = "die", .frames = {9, 10, 11}, .durations = {100ms}, .repeat = 1, .windows = {{"falling", {1, 1}}}});
    art.set_socket("hand", 0, {7, 2});
    art.set_socket("hand", 1, {6, 0});
    art.set_box("fist", 0, {4, 0, 4, 2});
    return art;
}

inline Sheet fire_art() {
    Sheet art = row_of_frames(4);
    art.name = "fire";
    art.add_clip({.name = "burn", .frames = {3, 2, 1}, .durations = {50ms}});
    return art;
}

class SceneTest : public testing::Test {
protected:
    Scene scene;
    SheetId hero = scene.add_sheet(hero_art());
    SheetId fire = scene.add_sheet(fire_art());
    ClipId idle = scene.clip(hero, "idle");
    ClipId run = scene.clip(hero, "run");
    ClipId die = scene.clip(hero, "die");
    ClipId burn = scene.clip(fire, "burn");

    MachineId add_runner() {
        return scene.add_machine({"runner",
                                  {{"idle", idle}, {"run", run}, {"die", die}},
                                  {{.to = "die", .trigger = "hit"},
                                   {.from = "idle", .to = "run", .when = {{"speed", Compare::greater, 1}}},
                                   {.from = "die", .to = "idle", .at_end = true}}});
    }
};

} // namespace test
} // namespace flipsheet
