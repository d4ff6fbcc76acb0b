#pragma once

#include <flipsheet/flipsheet.hpp>

#include <cstdio>

/// What the short examples in the docs take for granted.
namespace given {

using namespace flipsheet;
using namespace std::chrono_literals;

extern Scene scene;
extern Renderer renderer;
extern Camera camera;
extern Sheet art;
extern SheetId hero;
extern ClipId idle, walk, attack, die, walk_right, walk_down, walk_up;
extern SpriteId player, enemy, sword, armour;
extern std::vector<SpriteId> ids;
extern std::vector<glm::vec2> positions;
extern glm::vec2 velocity, cursor;
extern std::chrono::duration<double> elapsed;

void play_sound(std::string_view name);
void hurt(SpriteId victim);
/// A job system's loop.
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job);

} // namespace given
