#include "anim/fixed.hpp"

namespace flipsheet {
namespace {

std::uint64_t rate_of(const Clock& clock) {
    return clock.scale.valid() && clock.scale.raw() > 0 ? static_cast<std::uint64_t>(clock.scale.raw()) : 0;
}

} // namespace

Time Clock::tick(AnyTime step) noexcept {
    if (paused || step <= Time::zero()) {
        return {};
    }
    const Time held = std::clamp<Time>(hold, {}, step);
    hold -= held;
    return Time{fixed::scale((step - held).count(), rate_of(*this), fraction)};
}

Time Clock::time_for(Time inner) const noexcept {
    if (inner <= Time::zero()) {
        return {};
    }
    if (paused || rate_of(*this) == 0) {
        return max_time;
    }
    const Time running{fixed::time_for(inner.count(), rate_of(*this), fraction)};
    return running + std::clamp<Time>(hold, {}, max_time - running);
}

} // namespace flipsheet
