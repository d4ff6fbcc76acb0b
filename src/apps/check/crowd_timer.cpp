#include "apps/check/crowd_timer.hpp"
#include "apps/check/compositor.hpp"
#include "apps/check/dice.hpp"
#include "apps/host/context.hpp"
#include "core/concat.hpp"

#include <flipsheet/sheet/grid.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace flipsheet::check {
namespace {

constexpr Size screen{1280, 720};
constexpr std::size_t timed_frames = 15;
constexpr GLenum gpu_disjoint = 0x8FBB; // From EXT_disjoint_timer_query.

bool has_timer_queries() {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    bool found = !host::is_es();
    while (!found && count-- > 0) {
        found = std::string_view(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, count)))
                    .starts_with("GL_EXT_disjoint_timer_query");
    }
    return found;
}

std::string median_of(std::vector<double> milliseconds) {
    std::ranges::sort(milliseconds);
    const long hundredths = std::lround(milliseconds[milliseconds.size() / 2] * 100);
    return concat(hundredths / 100, ".", hundredths / 10 % 10, hundredths % 10, " ms");
}

} // namespace

CrowdTimer::CrowdTimer(const GlLoader& loader, int count) : framebuffer_({.size = screen}), renderer_(loader) {
    const SheetId sheet = scene_.add_sheet(grid(filled(32, 8, {200, 120, 40, 200}), {.cell = {8, 8}}));
    const ClipId clip = scene_.add_clip(sheet, {.name = "walk", .frames = {0, 1, 2, 3}, .fps = 12});
    Dice dice(7);
    for (int i = 0; i < count; ++i) {
        crowd_.push({.clip = clip, .play = {.offset = scene_.random_phase(clip, i)}});
        positions_.emplace_back(dice.below(screen.width) - screen.width / 2,
                                dice.below(screen.height) - screen.height / 2);
    }
    renderer_.prepare(scene_.sprites());
    if (has_timer_queries()) {
        glGenQueries(1, &query_);
    }
}

CrowdTimer::~CrowdTimer() { glDeleteQueries(1, &query_); }

bool CrowdTimer::step() {
    if (is_waiting_ && !collect()) {
        return true;
    }
    if (cpu_ms_.size() == timed_frames) {
        return false;
    }
    draw_frame();
    return true;
}

void CrowdTimer::draw_frame() {
    for (Vec2& position : positions_) {
        position.x += cpu_ms_.size() % 2 == 0 ? 1.0F : -1.0F;
    }
    framebuffer_.clear();
    if ((is_waiting_ = query_ != 0)) {
        glBeginQuery(GL_TIME_ELAPSED, query_);
    }
    const auto start = std::chrono::steady_clock::now();
    crowd_.set({.positions = positions_});
    scene_.update(std::chrono::microseconds(16'667));
    renderer_.draw(scene_.sprites(), Camera{.viewport = {screen.width, screen.height}});
    cpu_ms_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (is_waiting_) {
        glEndQuery(GL_TIME_ELAPSED);
    }
    glFinish();
}

/// Returns whether the query has ended.
bool CrowdTimer::collect() {
    GLuint value = 0;
    glGetQueryObjectuiv(query_, GL_QUERY_RESULT_AVAILABLE, &value);
    is_waiting_ = value == GL_FALSE;
    GLint was_disturbed = GL_FALSE;
    if (host::is_es()) {
        glGetIntegerv(gpu_disjoint, &was_disturbed);
    }
    if (!is_waiting_ && was_disturbed == GL_FALSE) {
        glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &value);
        gpu_ms_.push_back(value / 1e6);
    }
    return !is_waiting_;
}

std::string CrowdTimer::result() const {
    return concat(crowd_.size(), " sprites of 8x8 at 1280x720 take ", median_of(cpu_ms_), " of the CPU; ",
                  gpu_ms_.empty() ? "the driver does not time the GPU" : median_of(gpu_ms_) + " of the GPU");
}

} // namespace flipsheet::check
