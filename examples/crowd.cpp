// 100,000 sprites from any sheet, all in view, each animated and moved every frame, in one draw call.

#include "shell/captions.hpp"

#include <flipsheet/flipsheet.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>

namespace {

constexpr int count = 100'000;
constexpr float half_width = 640; // The parade is laid out for 1280x720, around the origin.
constexpr float horizon = -220;

/// Sprites that march side by side, over a hill.
struct Row {
    int count;
    float size;    // Of a sprite, in pixels.
    float y;       // At the top of the hill.
    float hilltop; // Its x.
    int company;   // Which picks the clip and the direction.
    float marched; // In pixels.
};

/// From the horizon to the front, since a later member is drawn on top.
std::vector<Row> lay_out_rows() {
    std::vector<Row> rows;
    float distance = 1;
    for (int left = count; left > 0; left -= rows.back().count, distance += 0.15F + 0.3F / distance) {
        const float size = 128 / distance;
        rows.push_back({.count = std::min(left, 2 + static_cast<int>(2 * half_width / (0.72F * size))),
                        .size = size,
                        .y = horizon + 615 / std::pow(distance, 0.62F) - 66,
                        .hilltop = 420 * std::sin(2.4F * std::log(distance)),
                        .company = static_cast<int>(4.5F * std::log(distance)),
                        .marched = size * std::fmod(static_cast<float>(rows.size() * rows.size()) * 0.618F, 1.F)});
    }
    std::reverse(rows.begin(), rows.end());
    return rows;
}

void march(std::vector<Row>& rows, float seconds, std::vector<flipsheet::Vec2>& positions) {
    positions.clear();
    for (Row& row : rows) {
        const float length = 2 * half_width + row.size;
        row.marched = std::fmod(row.marched + seconds * row.size * 0.7F, length);
        for (int place = 0; place < row.count; ++place) {
            const float along = row.marched + length * static_cast<float>(place) / static_cast<float>(row.count);
            const float x =
                ((along < length ? along : along - length) - length / 2) * (row.company % 2 != 0 ? -1.F : 1.F);
            positions.emplace_back(x, row.y + (x - row.hilltop) * (x - row.hilltop) / 24'000);
        }
    }
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("crowd", argc, argv, "[FILE]");
    flipsheet::Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;

    flipsheet::Sheet art = flipsheet::load(window.operands().empty() ? shell::art("parade.json")
                                                                     : std::filesystem::path(window.operands()[0]));
    art.set_pivot({0.5, 1});
    const bool small_art = art.frame_count() > 0 && art.atlas().frames()[0].size.height < 96;
    art.set_sampling({.filter = small_art ? flipsheet::Filter::smooth : flipsheet::Filter::mipmap});
    flipsheet::Scene scene({.on_misuse = shell::report});
    const flipsheet::SheetId sheet = scene.add_sheet(art);
    renderer.prepare(scene.sprites());

    std::vector<flipsheet::ClipId> clips;
    for (const flipsheet::Clip& clip : art.clips()) {
        flipsheet::ClipDesc endless = clip.desc();
        endless.repeat = 0;
        clips.push_back(scene.add_clip(sheet, endless));
    }
    if (clips.empty()) {
        std::vector<int> frames(art.frame_count());
        std::iota(frames.begin(), frames.end(), 0);
        clips.push_back(scene.add_clip(sheet, {.name = "all", .frames = frames, .fps = 10}));
    }

    std::vector<Row> rows = lay_out_rows();
    flipsheet::Crowd crowd(scene);
    for (const Row& row : rows) {
        const flipsheet::ClipId clip = clips[row.company % clips.size()];
        const flipsheet::Size frame = art.atlas().frames()[scene.clip(clip).desc().frames[0]].size;
        const float scale = row.size / static_cast<float>(std::max({frame.width, frame.height, 1}));
        for (int place = 0; place < row.count; ++place) {
            crowd.push({.clip = clip,
                        .scale = {scale, scale},
                        .flip_x = row.company % 2 != 0,
                        .play = {.offset = scene.random_phase(clip, crowd.size())}});
        }
    }

    std::vector<flipsheet::Vec2> positions;
    flipsheet::DrawStats stats;
    const auto figures = [&] {
        return shell::grouped(scene.size()) + " sprites, " + shell::milliseconds(window.frame_ms()) + " a frame, " +
               std::to_string(stats.draw_calls) + (stats.draw_calls == 1 ? " draw call" : " draw calls");
    };
    window.run([&](shell::Seconds elapsed) {
        march(rows, static_cast<float>(elapsed.count()), positions);
        crowd.set({.positions = positions});
        scene.update(elapsed);

        const auto [width, height] = window.size();
        const flipsheet::Camera camera{.viewport = {width, height}, .zoom = static_cast<float>(width) / 2 / half_width};
        window.clear(shell::meadow_green);
        window.clear(shell::sky_blue, {0, 0, width, static_cast<int>(camera.to_screen({0, horizon + 60}).y)});
        stats = renderer.draw(scene.sprites(), camera.matrix());
        captions.add({0.5, 0}, figures());
        captions.draw(renderer, window);
    });
    std::puts(figures().c_str());
    return 0;
} catch (const std::exception& error) {
    return shell::fail(error);
}
