#pragma once

#include "support/art.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace flipsheet::test {

inline constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// An arm that points right at rest. Its two bones are 10 px long, and a flag of 8x8 hangs under its shoulder.
///
/// In a second, `raise` turns all of it down by a quarter, and `slide` moves it 100 px to the right, once.
/// `bend` holds its lower bone down.
inline SkeletonDesc arm_desc() {
    using namespace std::chrono_literals;
    const auto image = [](const char* name, int frame) {
        return ItemDesc{.name = name, .frame = frame, .pivot = {0, 2}, .area = {{0, -2}, {8, 2}}};
    };
    return {.name = "arm",
            .bones = {{.name = "root"},
                      {.name = "upper", .parent = 0, .length = 10},
                      {.name = "lower", .parent = 1, .position = {10, 0}, .length = 10},
                      {.name = "hand", .parent = 2, .position = {10, 0}}},
            .bone_slots = {{"flag", 0, 4}, {"upper", 1, 0}, {"lower", 2, 1}, {"hit", 3, 2}},
            .items = {image("upper", 0),
                      image("lower", 1),
                      {.name = "fist", .kind = ItemDesc::Kind::box, .area = {{-2, -2}, {2, 2}}},
                      image("sleeve", 2),
                      {.name = "flag",
                       .kind = ItemDesc::Kind::mesh,
                       .frame = 3,
                       .mesh = grid_mesh({{0, 4}, {8, 12}}, 1, 1)}},
            .skins = {{"dressed", {{0, 3}}}, {"maimed", {{0, 1}, {1, -1}}}},
            .animations = {{.name = "rest"},
                           {.name = "raise",
                            .length = 1s,
                            .fps = 10,
                            .bones = {{.bone = 1, .rotation = {{0s, 0}, {1s, quarter_turn}}}},
                            .events = {{500ms, "half"}}},
                           {.name = "bend",
                            .length = 1s,
                            .fps = 10,
                            .bones = {{.bone = 2, .rotation = {{0s, quarter_turn}}}},
                            .events = {{250ms, "bent"}}},
                           {.name = "slide",
                            .length = 1s,
                            .repeat = 1,
                            .fps = 10,
                            .bones = {{.bone = 0, .position = {{0s, {0, 0}}, {1s, {100, 0}}}}},
                            .meshes = {{4, {{0s, {}}, {1s, {2, {{4, 0}, {4, 0}}}}}}},
                            .events = {{1s, "there"}}}}};
}

/// Its frames are 8x4: red, green, blue and yellow.
inline Sheet arm_sheet(SkeletonDesc desc = arm_desc()) {
    constexpr std::array<Color, 4> colors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 0}}};
    Image image = filled(32, 4);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = colors[i % 32 / 8];
    }
    Sheet sheet = grid(std::move(image), {.cell = {8, 4}});
    sheet.name = "arm";
    sheet.set_skeleton(Skeleton(std::move(desc)));
    return sheet;
}

inline testing::AssertionResult is_at(std::optional<Vec2> actual, Vec2 expected, float tolerance = 0.001F) {
    if (!actual) {
        return testing::AssertionFailure() << "there is no point";
    }
    return std::abs(actual->x - expected.x) <= tolerance && std::abs(actual->y - expected.y) <= tolerance
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << "it is at " << actual->x << ", " << actual->y;
}

/// The point at that distance from the origin, so many degrees clockwise from the x axis.
inline Vec2 polar(double distance, double degrees) {
    return {distance * std::cos(degrees * std::numbers::pi / 180),
            distance * std::sin(degrees * std::numbers::pi / 180)};
}

} // namespace flipsheet::test
