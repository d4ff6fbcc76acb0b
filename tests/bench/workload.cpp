#include "bench/workload.hpp"

#include <numeric>

namespace flipsheet::bench {
namespace {

ClipDesc clip_of_row(std::string name, int row) {
    ClipDesc clip{.name = std::move(name)};
    for (const int micros : frame_micros) {
        clip.frames.push_back(row * frame_count + static_cast<int>(clip.frames.size()));
        clip.durations.push_back(to_time(std::chrono::microseconds(micros)));
    }
    return clip;
}

} // namespace

std::vector<Workload> shared_workloads() {
    return {{.name = "crowd"},
            {.name = "field", .moved = false},
            {.name = "horde", .sheets = 4, .sorted = true, .events = true, .churn = true},
            {.name = "large", .sprites = 20'000, .side = 64}};
}

std::vector<Workload> all_workloads() {
    std::vector<Workload> all = shared_workloads();
    all.insert(all.end(), {{.name = "crowd_cutout", .cutout = true},
                           {.name = "large_cutout", .sprites = 20'000, .side = 64, .cutout = true},
                           {.name = "crowd_churn", .churn = true},
                           {.name = "scenery", .sprites = 1000, .moved = false, .scenery = 1'000'000},
                           {.name = "scenery_alone", .sprites = 1000, .moved = false},
                           {.name = "world", .sprites = 20'000, .moved = false, .unseen = 980'000},
                           {.name = "world_alone", .sprites = 20'000, .moved = false}});
    for (const std::size_t count : {10U, 1000U, 10'000U, 400'000U, 1'000'000U, 4'000'000U}) {
        all.push_back({.name = "crowd_" + std::to_string(count), .sprites = count});
    }
    return all;
}

std::vector<Workload> game_workloads() {
    return {{.name = "plain"},
            {.name = "speeds", .speeds = true},
            {.name = "sorted", .sheets = 4, .sorted = true},
            {.name = "sorted_24", .sheets = 24, .sorted = true},
            {.name = "styled", .styled = true},
            {.name = "one_by_one", .one_by_one = true},
            {.name = "churn", .churn = true},
            {.name = "machines", .machines = true},
            {.name = "shadows", .shadows = true},
            {.name = "churn_styled", .churn = true, .styled = true},
            {.name = "everything",
             .sprites = 50'000,
             .sheets = 4,
             .sorted = true,
             .churn = true,
             .one_by_one = true,
             .speeds = true,
             .machines = true,
             .shadows = true}};
}

Image art(int side, int first_sheet, int sheets) {
    Image image{side * frame_count, side * sheets};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            // A ball that fills its cell, and is squashed a little on some frames.
            const int frame = x / side;
            const double across = (x % side + 0.5) / side * 2 - 1;
            const double down = ((y % side + 0.5) / side * 2 - 1) * (1 + 0.1 * (frame % 3));
            const auto shade = [](int value) { return static_cast<std::uint8_t>(value); };
            const Color color{shade(40 + 26 * frame), shade(60 + 150 * (y % side) / side),
                              shade(240 - 50 * (first_sheet + y / side))};
            image.pixels.push_back(across * across + down * down < 1 ? color : transparent);
        }
    }
    return image;
}

Sheet walker(int side, int sheet, bool marker) {
    Sheet cells = grid(art(side, sheet, 1), {.cell = {side, side}});
    ClipDesc walk = clip_of_row("walk", 0);
    if (marker) {
        walk.markers.push_back({"footstep", footstep_frame});
    }
    cells.add_clip(walk);
    return cells;
}

Sheet character(int side, int sheet) {
    Sheet cells = grid(art(side, sheet * character_rows, character_rows), {.cell = {side, side}});
    for (int row = 0; row < character_rows; ++row) {
        cells.add_clip(clip_of_row(std::to_string(row), row));
    }
    return cells;
}

Game::Game(Workload description)
    : workload(std::move(description)), positions(workload.sprites), phases(workload.sprites), sheets(workload.sprites),
      headings(workload.sprites), speeds(workload.sprites, 1), scales(workload.styled ? workload.sprites : 0),
      rotations(scales.size()), tints(scales.size()), velocities_(workload.sprites) {
    for (std::size_t entity = 0; entity < workload.sprites; ++entity) {
        place(entity);
    }
}

void Game::place(std::size_t entity) {
    const auto sixteenths = [](int count) { return static_cast<float>(count) / 16; };
    positions[entity] = Vec2{sixteenths(dice_.below(screen.width * 16)), sixteenths(dice_.below(screen.height * 16))} +
                        Vec2{1, 1} * (1.0F / 32);
    velocities_[entity] = {sixteenths(dice_.between(-24, 24)), sixteenths(dice_.between(-24, 24))};
    // Half a millisecond off the frames' boundaries, so that rounding to ticks never decides a frame.
    phases[entity] = dice_.below(std::reduce(frame_micros.begin(), frame_micros.end()) / 1000) * 1000 + 500;
    sheets[entity] = dice_.below(workload.sheets);
    headings[entity] = velocities_[entity] + Vec2{1.0F / 32, 0};
    if (workload.speeds) {
        speeds[entity] = static_cast<float>(dice_.between(45, 83)) / 64;
    }
}

void Game::style(std::size_t entity) {
    const float phase = static_cast<float>((entity + steps_) % 64) / 64;
    scales[entity] = {1 + phase, 1 + phase};
    rotations[entity] = phase * 6;
    tints[entity] = {255, 255, 255, static_cast<std::uint8_t>(255 - 200 * phase)};
}

void Game::step() {
    const auto move = [](float& position, float& velocity, int limit) {
        velocity = position + velocity < 0 || position + velocity > static_cast<float>(limit) ? -velocity : velocity;
        position += velocity;
    };
    for (std::size_t entity = 0; workload.moved && entity < positions.size(); ++entity) {
        move(positions[entity].x, velocities_[entity].x, screen.width);
        move(positions[entity].y, velocities_[entity].y, screen.height);
    }
    ++steps_;
    for (std::size_t entity = 0; entity < scales.size(); ++entity) {
        style(entity);
    }
    respawned.clear();
    while (workload.churn && respawned.size() < positions.size() / 100) {
        respawned.push_back(dice_.below(positions.size()));
        place(respawned.back());
    }
}

} // namespace flipsheet::bench
