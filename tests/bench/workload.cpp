#include "bench/workload.hpp"

#include <numeric>

namespace flipsheet::bench {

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
    ClipDesc walk{.name = "walk"};
    for (const int micros : frame_micros) {
        walk.frames.push_back(static_cast<int>(walk.frames.size()));
        walk.durations.push_back(to_time(std::chrono::microseconds(micros)));
    }
    if (marker) {
        walk.markers.push_back({"footstep", footstep_frame});
    }
    cells.add_clip(walk);
    return cells;
}

Game::Game(Workload description)
    : workload(std::move(description)), positions(workload.sprites), phases(workload.sprites), sheets(workload.sprites),
      velocities_(workload.sprites) {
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
    respawned.clear();
    while (workload.churn && respawned.size() < positions.size() / 100) {
        respawned.push_back(dice_.below(positions.size()));
        place(respawned.back());
    }
}

} // namespace flipsheet::bench
