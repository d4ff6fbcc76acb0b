#include "core/concat.hpp"
#include "math/trig.hpp"

#include <flipsheet/anim/directions.hpp>
#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <limits>

namespace flipsheet {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double hysteresis = half_turn * 4 / 180;
constexpr std::size_t max_facings = 255;

/// Keeps the order of values, as a square does not, and spares a square root.
double signed_square(double value) { return value < 0 ? -value * value : value * value; }

} // namespace

Directions::Directions(std::span<const ClipId> clips) {
    const std::size_t count = clips.size();
    if (count == 0 || count > max_facings) {
        throw Error(ErrorCode::invalid_argument,
                    concat("a set of facings: give 1 to ", max_facings, " facings, not ", count));
    }
    const double spacing = 2 * half_turn / static_cast<double>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const ClipId opposite = count % 2 == 0 ? clips[(count + count / 2 - i) % count] : ClipId{};
        if (!clips[i] && !opposite) {
            throw Error(ErrorCode::invalid_argument, concat("a set of facings: facing ", i, " of ", count,
                                                            " has no clip, and none opposite to mirror"));
        }
        facings_.push_back(clips[i] ? Facing{clips[i], false} : Facing{opposite, true});
        const SinCos axis = sin_cos(spacing * static_cast<double>(i));
        axes_.push_back({axis.cos, axis.sin});
    }
    keep_cosine_ = sin_cos(std::min(spacing / 2 + hysteresis, half_turn)).cos;
}

int Directions::choose(float x, float y, int current) const noexcept {
    const auto along = [&](const Axis& axis) { return axis.x * x + axis.y * y; };
    const double length_squared = double{x} * x + double{y} * y;
    const bool has_current = current >= 0 && current < std::ssize(axes_);
    if (!(length_squared > 0 && length_squared <= std::numeric_limits<double>::max())) {
        return has_current ? current : 0;
    }
    if (has_current && signed_square(along(axes_[static_cast<std::size_t>(current)])) >=
                           signed_square(keep_cosine_) * length_squared) {
        return current;
    }
    return static_cast<int>(std::ranges::max_element(axes_, {}, along) - axes_.begin());
}

} // namespace flipsheet
