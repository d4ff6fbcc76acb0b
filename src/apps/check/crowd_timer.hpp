#pragma once

#include "apps/host/target.hpp"

#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/scene/crowd.hpp>

#include <string>
#include <vector>

namespace flipsheet::check {

/// Times frames of a crowd that is all in view, animated and moving: on the CPU by a clock, and on the GPU by timer
/// queries. It never waits for one, since a browser gives the result only after the page has had its turn.
class CrowdTimer {
public:
    CrowdTimer(const GlLoader& loader, int count);
    CrowdTimer(const CrowdTimer&) = delete;
    CrowdTimer& operator=(const CrowdTimer&) = delete;
    ~CrowdTimer();

    /// Draws a frame, unless the last is still being timed. Returns false once it has timed enough.
    bool step();
    /// A line with the medians.
    [[nodiscard]] std::string result() const;

private:
    void draw_frame();
    bool collect();

    host::Target framebuffer_;
    Renderer renderer_;
    Scene scene_;
    Crowd crowd_{scene_};
    std::vector<Vec2> positions_;
    unsigned query_ = 0; ///< 0 if the driver has no timer queries.
    bool is_waiting_ = false;
    std::vector<double> cpu_ms_;
    std::vector<double> gpu_ms_;
};

} // namespace flipsheet::check
