// Whole frames of tweens, text, skeletons, interpolation and threads, and the plain sprites that they are held
// against: "features/JOB/SIZE". And uploads: "upload/KIND".

#include "bench/offscreen.hpp"
#include "bench/two_threads.hpp"

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::bench {
namespace {

using std::chrono::milliseconds;

struct Stage {
    Offscreen offscreen;
    Renderer renderer{host::Context::loader()};
    Scene scene;
    ClipId walk = scene.clip(scene.add_sheet(walker(16, 0, false)), "walk");
    Game game;
    std::vector<SpriteId> ids;

    Mat4 matrix = screen_matrix();
    DrawOptions drawing;
    std::function<void()> step = [this] { game.step(); }; ///< What the game does between frames, which is not timed.

    explicit Stage(std::size_t count, const SceneOptions& options = {}) : scene(options), game({.sprites = count}) {}

    void spawn_walkers() {
        for (const Vec2 position : game.positions) {
            ids.push_back(scene.spawn(
                {.clip = walk, .position = position, .play = {.offset = scene.random_phase(walk, ids.size())}}));
        }
    }
    /// Times whole frames, each of which begins with `play`.
    void run(benchmark::State& state, const std::function<void()>& play) {
        const auto frame = [&] {
            play();
            scene.update(std::chrono::microseconds(step_micros));
            state.counters["drawn"] = static_cast<double>(renderer.draw(scene.sprites(), matrix, drawing).sprites);
            glFinish();
        };
        for (int i = 0; i < 200; ++i) {
            step();
            frame();
        }
        measure(state, step, frame);
    }
};

void add_job(const std::string& name, std::size_t count, const std::function<void(benchmark::State&, Stage&)>& job) {
    add_benchmark("features/" + name + "/" + std::to_string(count), 200, [=](benchmark::State& state) {
        Stage stage(count);
        job(state, stage);
    });
}

void move_plain(benchmark::State& state, Stage& stage) {
    stage.spawn_walkers();
    stage.run(state, [&] { stage.scene.set_positions(stage.ids, stage.game.positions); });
}

void move_smoothly(benchmark::State& state, Stage& stage) {
    stage.drawing.interpolation = 0.5F;
    move_plain(state, stage);
}

void add_sorted(const std::string& name, bool has_two_threads) {
    add_benchmark("features/" + name + "/400000", 100, [=](benchmark::State& state) {
        TwoThreads threads;
        Stage stage(400'000, {.parallel_for = has_two_threads ? ParallelFor(std::ref(threads)) : nullptr});
        stage.scene.configure_layer(0, {.order = Order::y});
        Crowd crowd(stage.scene);
        while (crowd.size() < stage.game.positions.size()) {
            crowd.push({.clip = stage.walk, .play = {.offset = stage.scene.random_phase(stage.walk, crowd.size())}});
        }
        stage.run(state, [&] { crowd.set({.positions = stage.game.positions}); });
    });
}

/// Each sprite goes to and fro, and grows and shrinks, with times of its own.
void tween_all(benchmark::State& state, Stage& stage, bool mixed_easings) {
    stage.spawn_walkers();
    test::Dice dice(3);
    const auto easing = [&](Ease usual) { return mixed_easings ? static_cast<Ease>(dice.below(31)) : usual; };
    for (const SpriteId id : stage.ids) {
        const Vec2 target{dice.below(screen.width), dice.below(screen.height)};
        stage.scene.tween(id, {.position = target,
                               .duration = milliseconds(dice.between(500, 5000)),
                               .ease = easing(Ease::in_out_sine),
                               .repeat = 0,
                               .yoyo = true});
        stage.scene.tween(id, {.scale = Vec2{1.5F, 1.5F},
                               .duration = milliseconds(dice.between(200, 600)),
                               .ease = easing(Ease::out_back),
                               .repeat = 0,
                               .yoyo = true});
    }
    stage.run(state, [] {});
}

/// The game moves what `spawn(i)` makes. With `churn`, each lasts 100 frames and is then replaced.
template <class Spawn> void move_all(benchmark::State& state, Stage& stage, bool churn, Spawn spawn) {
    while (stage.ids.size() < stage.game.positions.size()) {
        stage.ids.push_back(spawn(stage.ids.size()));
    }
    std::size_t oldest = 0;
    stage.run(state, [&] {
        for (std::size_t i = 0; churn && i < stage.ids.size() / 100; ++i, oldest = (oldest + 1) % stage.ids.size()) {
            stage.scene.despawn(stage.ids[oldest]);
            stage.ids[oldest] = spawn(oldest);
        }
        stage.scene.set_positions(stage.ids, stage.game.positions);
    });
}

void replace_plain(benchmark::State& state, Stage& stage) {
    move_all(state, stage, true, [&](std::size_t i) {
        return stage.scene.spawn({.clip = stage.walk, .position = stage.game.positions[i]});
    });
}

/// Each has three digits.
void float_numbers(benchmark::State& state, Stage& stage, bool churn, bool is_truetype = false) {
    Typesetter type(stage.scene, is_truetype
                                     ? load_font("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", {.size = 12})
                                     : grid_font(grid(art(8, 0, 2), {.cell = {8, 8}}), "0123456789?"));
    test::Dice dice(4);
    move_all(state, stage, churn, [&](std::size_t i) {
        return type.spawn(std::to_string(dice.between(100, 999)), {.position = stage.game.positions[i]},
                          {.pivot = {0.5F, 1}});
    });
}

/// The giant has 15 images, and two meshes with 29 vertices, of which every four count as a part.
constexpr std::size_t parts_of_a_giant = 22;

/// The game moves them. Each is at its own point of its walk.
void walk_giants(benchmark::State& state, Stage& stage, Order order, double sample_rate) {
    const SheetId giant = stage.scene.add_sheet(load(FLIPSHEET_ART "/giant_ske.json"));
    Poser(stage.scene).sample_poses(giant, sample_rate);
    stage.scene.configure_layer(0, {.order = order});
    stage.walk = stage.scene.clip(giant, "walk");
    move_plain(state, stage);
}

/// The game moves and turns sprites that show still frames.
void turn_parts(benchmark::State& state, Stage& stage, Order order) {
    stage.scene.configure_layer(0, {.order = order});
    std::array<std::vector<float>, 2> angles;
    stage.spawn_walkers();
    for (const SpriteId id : stage.ids) {
        stage.scene.stop(id);
        angles[0].push_back(stage.scene.position(id).x);
        angles[1].push_back(stage.scene.position(id).y);
    }
    stage.run(state, [&] {
        std::swap(angles[0], angles[1]);
        stage.scene.set_many(stage.ids, {.positions = stage.game.positions, .rotations = angles[0]});
    });
}

/// Giants walk far out of view; or sprites do, whose flipbook has the same frame rate and markers.
void walk_unseen(benchmark::State& state, Stage& stage, bool are_giants) {
    const Sheet giant = load(FLIPSHEET_ART "/giant_ske.json");
    Sheet flipbook = walker(16, 0, false);
    ClipDesc walk = giant.clip("walk").desc();
    std::ranges::for_each(walk.frames, [](int& frame) { frame %= frame_count; });
    flipbook.add_clip(walk);
    stage.walk = stage.scene.clip(stage.scene.add_sheet(are_giants ? giant : flipbook), "walk");
    stage.matrix = Camera{.viewport = screen, .center = {-5000, 0}}.matrix();
    move_plain(state, stage);
}

void add_skeleton_jobs() {
    for (const auto& [name, order] : {std::pair<std::string, Order>{"unsorted", Order::sheet}, {"sorted", Order::y}}) {
        for (const std::size_t count : {2000, 20'000}) {
            add_job("giants_" + name, count, [order = order, count](auto& state, Stage& stage) {
                walk_giants(state, stage, order, count > 2000 ? 30 : 0);
            });
            add_job("parts_" + name, count * parts_of_a_giant,
                    [order = order](auto& state, Stage& stage) { turn_parts(state, stage, order); });
        }
    }
    add_job("unseen_giants", 100'000, [](auto& state, Stage& stage) { walk_unseen(state, stage, true); });
    add_job("unseen_sprites", 100'000, [](auto& state, Stage& stage) { walk_unseen(state, stage, false); });
}

/// One effect keeps about that many particles alive, which fall, turn, grow and fade.
void emit(benchmark::State& state, Stage& stage, int particles, bool moves) {
    Sheet sheet = walker(16, 1, false);
    sheet.add_effect({"sparks",
                      {{.clip = "walk",
                        .rate = static_cast<double>(particles),
                        .warm = true,
                        .area = BirthArea::box,
                        .extent = {800, 400},
                        .life = {milliseconds(500), milliseconds(1500)},
                        .speed = {20, 60},
                        .spin = {-3, 3},
                        .size = {0.5F, 1},
                        .gravity = {0, 40},
                        .sizes = {1, 2},
                        .opacities = {1, 0}}}});
    const ClipId sparks = stage.scene.clip(stage.scene.add_sheet(std::move(sheet)), "sparks");
    const SpriteId id = stage.scene.spawn({.clip = sparks, .position = {640, 360}});
    float turn = 0;
    stage.step = [] {};
    stage.run(state, [&] { stage.scene.set_position(id, {640 + 100 * std::sin(turn += moves ? 0.03F : 0), 360}); });
}

/// Emitters stand far out of view; or sprites do.
void emit_unseen(benchmark::State& state, Stage& stage, bool are_emitters) {
    Sheet sheet = walker(16, 1, false);
    sheet.add_effect({"fire", {{.clip = "walk", .rate = 1000, .speed = {20, 60}}}});
    stage.walk = stage.scene.clip(stage.scene.add_sheet(std::move(sheet)), are_emitters ? "fire" : "walk");
    stage.matrix = Camera{.viewport = screen, .center = {-5000, 0}}.matrix();
    stage.spawn_walkers();
    stage.step = [] {};
    stage.run(state, [] {});
}

void add_particle_jobs() {
    for (const auto& [name, moves] : {std::pair{"particles", false}, {"moving_particles", true}}) {
        add_benchmark(std::string("features/") + name + "/1000000", 26, [is_moving = moves](benchmark::State& state) {
            Stage stage(0);
            emit(state, stage, 1'000'000, is_moving);
        });
    }
    add_job("unseen_emitters", 100'000, [](auto& state, Stage& stage) { emit_unseen(state, stage, true); });
    add_job("unseen_flipbooks", 100'000, [](auto& state, Stage& stage) { emit_unseen(state, stage, false); });
}

enum class Upload : std::uint8_t { bare, sheet, baked_sheet };

/// An opaque image of 2,048 px goes to the driver: as it is, or as a sheet of 64 px frames beside a small one.
void add_upload(const std::string& name, Upload upload) {
    add_benchmark("upload/" + name, 15, [upload](benchmark::State& state) {
        Stage stage(0);
        const Image image{2048, 2048, std::vector(std::size_t{2048} * 2048, Color{200, 120, 40})};
        std::optional<Sheet> sheet;
        GLuint texture = 0;
        const auto start_afresh = [&] {
            glDeleteTextures(1, &texture);
            glGenTextures(1, &texture);
            glBindTexture(GL_TEXTURE_2D, texture);
            sheet = grid(image, {.cell = {64, 64}});
            stage.renderer.prepare(stage.scene.sprites());
            if (upload == Upload::baked_sheet) {
                sheet->atlas().bake();
            }
        };
        measure(state, start_afresh, [&] {
            upload == Upload::bare ? glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2048, 2048, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                                                  image.pixels.data())
                                   : stage.renderer.prepare(sheet->atlas());
        });
    });
}

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    add_job("plain", 100'000, move_plain);
    add_job("interpolated", 100'000, move_smoothly);
    add_sorted("one_thread", false);
    add_sorted("two_threads", true);
    add_job("tweens", 100'000, [](auto& state, Stage& stage) { tween_all(state, stage, false); });
    add_job("mixed_tweens", 100'000, [](auto& state, Stage& stage) { tween_all(state, stage, true); });
    add_job("plain", 30'000, move_plain);
    add_job("plain_churn", 30'000, replace_plain);
    add_job("numbers", 10'000, [](auto& state, Stage& stage) { float_numbers(state, stage, false); });
    add_job("numbers_churn", 10'000, [](auto& state, Stage& stage) { float_numbers(state, stage, true); });
    add_job("truetype_churn", 10'000, [](auto& state, Stage& stage) { float_numbers(state, stage, true, true); });
    add_skeleton_jobs();
    add_particle_jobs();
    add_upload("bare", Upload::bare);
    add_upload("sheet", Upload::sheet);
    add_upload("baked_sheet", Upload::baked_sheet);
    return run_benchmarks(argc, argv);
}
