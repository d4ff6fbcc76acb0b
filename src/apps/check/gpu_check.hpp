#pragma once

#include "apps/check/crowd_timer.hpp"

#include <optional>

namespace flipsheet::check {

/// Checks the driver of the current context, a little at a time, and writes a report. `host::load_gl` has been called.
class GpuCheck {
public:
    static constexpr int usual_crowd = 100'000;

    /// Renderers get their functions from `loader`.
    explicit GpuCheck(GlLoader loader, int crowd_size = usual_crowd);

    /// Returns false once the report is whole.
    bool step();
    [[nodiscard]] const std::string& report() const noexcept { return report_; }
    [[nodiscard]] bool passed() const noexcept { return failures_ == 0; }

private:
    GlLoader loader_;
    int crowd_size_;
    std::string report_;
    std::size_t checks_done_ = 0;
    int failures_ = 0;
    std::optional<CrowdTimer> timer_;
};

} // namespace flipsheet::check
