#pragma once

#include "support/random.hpp"

#include <flipsheet/flipsheet.hpp>

#include <string>

// The scenes of the benchmark, and the game that every contestant is asked to show.
namespace flipsheet::bench {

inline constexpr Size screen{1280, 720};
inline constexpr Color backdrop{40, 44, 60};
inline constexpr int frame_count = 8;
inline constexpr std::array<int, frame_count> frame_micros{90'000,  110'000, 70'000,  130'000,
                                                           100'000, 80'000,  120'000, 95'000};
inline constexpr int step_micros = 16'667;
inline constexpr int footstep_frame = 3;

struct Workload {
    std::string name{};
    std::size_t sprites = 100'000; ///< All animated.
    int side = 16;
    int sheets = 1;
    bool moved = true;
    bool sorted = false; ///< By y, across sheets.
    bool events = false; ///< A marker in each loop, and the loops themselves.
    bool churn = false;  ///< One in a hundred is despawned and spawned again each frame.
    bool cutout = false;
    bool additive = false;
    bool one_by_one = false; ///< Each is moved, and flipped to its heading, by calls of its own.
    bool speeds = false;     ///< Each plays at its own speed.
    bool styled = false;     ///< Each turns, grows and fades.
    bool machines = false;   ///< Each has a state machine and four facings, and is given a heading and a parameter.
    bool shadows = false;    ///< Each has a still sprite attached under it.
    std::size_t scenery = 0; ///< Still sprites on another sheet, spawned among the others.
    std::size_t unseen = 0;  ///< More animated sprites, far out of view, spawned among the others.
};

/// Those that peers run too, and all.
std::vector<Workload> shared_workloads();
std::vector<Workload> all_workloads();
/// Those that are held against the hand-written renderer.
std::vector<Workload> game_workloads();

/// Rows of `frame_count` hard-edged frames, one for each of `sheets` from `first_sheet`.
Image art(int side, int first_sheet, int sheets);
/// One such row, with the clip "walk".
Sheet walker(int side, int sheet, bool marker);

/// The rows of a character's sheet.
enum Row : int { east_row, south_row, north_row, shadow_row, character_rows };
/// Those rows, with a clip for each that is named by its number.
Sheet character(int side, int sheet);

/// The part of a game that is not drawing. Its own time is not measured.
struct Game {
    explicit Game(Workload description);
    void step();

    Workload workload;
    std::vector<Vec2> positions; ///< Of centres. None puts an edge exactly on a pixel's centre.
    std::vector<int> phases;     ///< In microseconds, at spawning.
    std::vector<int> sheets;
    std::vector<Vec2> headings; ///< Never exactly between two facings.
    std::vector<float> speeds;
    std::vector<Vec2> scales; ///< This and the next two are empty unless the workload is styled.
    std::vector<float> rotations;
    std::vector<Color> tints;
    std::vector<std::size_t> respawned; ///< In the last step, in order.

private:
    void place(std::size_t entity);
    void style(std::size_t entity);

    std::size_t steps_ = 0;
    test::Dice dice_{1};
    std::vector<Vec2> velocities_;
};

} // namespace flipsheet::bench
