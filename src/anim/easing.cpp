#include "anim/curves.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

double bezier_coordinate(double first, double second, double s) noexcept {
    return ((1 + 3 * (first - second)) * s + 3 * (second - 2 * first)) * s * s + 3 * first * s;
}

/// x never falls along the curve, so halving finds the point. Unlike Newton's method, it does so where x is flat.
double bezier_at(const std::array<float, 4>& control, double x) noexcept {
    double s = 0.5;
    double step = 0.25;
    for (int i = 0; i < 32; ++i, step /= 2) {
        const double reached = bezier_coordinate(control[0], control[2], s);
        s += reached < x ? step : (reached > x ? -step : 0);
    }
    return bezier_coordinate(control[1], control[3], s);
}

} // namespace

float ease(const Easing& easing, float t) noexcept {
    if (!(t > 0 && t < 1)) {
        return t >= 1 ? 1 : 0;
    }
    if (!easing.valid()) {
        return t;
    }
    if (easing.kind == Easing::Kind::steps) {
        // A time that is meant to be on a jump may have been rounded to just before it.
        const auto done = std::min(static_cast<int>(double{t} * (1 + 0x1p-24) * easing.count), easing.count - 1);
        return static_cast<float>(static_cast<double>(done) / easing.count);
    }
    if (easing.kind == Easing::Kind::bezier) {
        return static_cast<float>(bezier_at(easing.control, t));
    }
    curve::apply(easing.name, {&t, 1});
    return t;
}

} // namespace flipsheet
