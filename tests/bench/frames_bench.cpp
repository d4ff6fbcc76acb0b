// Whole frames through flipsheet. It needs no display.

#include "bench/offscreen.hpp"
#include "support/allocations.hpp"

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::bench {
namespace {

class Flipsheet : public Contestant {
public:
    explicit Flipsheet(const Game& game) : target_({.size = screen, .depth = game.workload.cutout}) {
        const Workload& workload = game.workload;
        glGenQueries(1, &timer_);
        renderer_.describe_framebuffer({.depth = workload.cutout});
        for (int sheet = 0; sheet < workload.sheets; ++sheet) {
            clips_.push_back(scene_.clip(scene_.add_sheet(walker(workload.side, sheet, workload.events)), "walk"));
        }
        const SheetId ground = scene_.add_sheet(walker(workload.side, 4, false));
        scene_.configure_layer(
            0, {workload.cutout ? Blend::cutout : Blend::normal, workload.sorted ? Order::y : Order::sheet});
        renderer_.prepare(scene_.sprites());
        draw_once_to_compile_shaders(game);

        const std::size_t before = test::allocations().live_bytes;
        test::Dice dice(2);
        for (std::size_t entity = 0; entity < workload.sprites; ++entity) {
            spawn(game, entity);
            for (std::size_t i = 0; i < workload.scenery / workload.sprites; ++i) {
                scene_.spawn({.sheet = ground,
                              .frame = dice.below(frame_count),
                              .position = {dice.below(screen.width), dice.below(screen.height)},
                              .layer = -1});
            }
            for (std::size_t i = 0; i < workload.unseen / workload.sprites; ++i) {
                scene_.spawn({.clip = clips_[0],
                              .position = {screen.width + 100 + dice.below(8000), dice.below(5000)},
                              .play = {.offset = scene_.random_phase(clips_[0], scene_.size())}});
            }
        }
        renderer_.draw(scene_.sprites(), matrix_);
        bytes_per_sprite_ =
            static_cast<double>(test::allocations().live_bytes - before) / static_cast<double>(scene_.size());
    }

    void frame(const Game& game) override {
        for (const std::size_t entity : game.respawned) {
            spawn(game, entity);
        }
        scene_.update(std::chrono::microseconds(step_micros));
        for (const Event& event : scene_.events()) {
            heard_ += event.user;
        }
        if (game.workload.moved) {
            crowd_.set({.positions = game.positions});
        }
        if (on_gpu_) {
            glBeginQuery(GL_TIME_ELAPSED, timer_);
        }
        target_.clear(backdrop);
        stats_ = renderer_.draw(scene_.sprites(), matrix_);
        if (on_gpu_) {
            glEndQuery(GL_TIME_ELAPSED);
            glFlush();
        } else {
            glFinish();
        }
    }

    void rest() override {
        if (on_gpu_ && stats_.draw_calls > 0) {
            GLuint64 nanoseconds = 0;
            glGetQueryObjectui64v(timer_, GL_QUERY_RESULT, &nanoseconds);
            gpu_ms_.push_back(static_cast<double>(nanoseconds) / 1e6);
        }
    }

    Image picture() override { return target_.read(); }

    void report(benchmark::State& state) override {
        benchmark::DoNotOptimize(heard_);
        state.counters["draw_calls"] = stats_.draw_calls;
        state.counters["drawn"] = static_cast<double>(stats_.sprites);
        state.counters["uploaded"] = static_cast<double>(stats_.bytes_uploaded);
        state.counters["bytes_per_sprite"] = bytes_per_sprite_;
        if (on_gpu_) {
            std::ranges::sort(gpu_ms_);
            state.counters["gpu_ms"] = gpu_ms_[gpu_ms_.size() / 2];
        }
    }

private:
    void spawn(const Game& game, std::size_t entity) {
        const SpriteDesc desc{.clip = clips_[static_cast<std::size_t>(game.sheets[entity])],
                              .position = game.positions[entity],
                              .user = game.workload.events ? entity : 0,
                              .report_loops = game.workload.events,
                              .play = {.offset = std::chrono::microseconds(game.phases[entity])}};
        entity < crowd_.size() ? crowd_.replace(entity, desc) : crowd_.push(desc);
    }

    /// So that the driver's own allocations are not counted as the sprites'.
    void draw_once_to_compile_shaders(const Game& game) {
        const std::size_t few = std::min<std::size_t>(game.workload.sprites, 32);
        for (std::size_t entity = 0; entity < few; ++entity) {
            spawn(game, entity);
        }
        renderer_.draw(scene_.sprites(), matrix_);
        glFinish();
        crowd_.clear();
    }

    host::Context context_{context_desc()};
    host::Target target_;
    Renderer renderer_{host::Context::loader()};
    bool on_gpu_ = !is_null_driver() && host::renderer_name().find("llvmpipe") == std::string::npos;
    Mat4 matrix_ = screen_matrix();
    Scene scene_;
    std::vector<ClipId> clips_;
    Crowd crowd_{scene_};
    std::uint64_t heard_ = 0;
    DrawStats stats_;
    double bytes_per_sprite_ = 0;
    GLuint timer_ = 0;
    std::vector<double> gpu_ms_;
};

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet;
    {
        const host::Context context(bench::context_desc());
        benchmark::AddCustomContext("renderer", host::renderer_name() + ", " + host::version_name());
    }
    bench::enter("flipsheet", bench::all_workloads(),
                 [](const bench::Game& game) { return std::make_unique<bench::Flipsheet>(game); });
    return bench::run_benchmarks(argc, argv);
}
