#include <flipsheet/anim/easing.hpp>

#include <cmath>
#include <gtest/gtest.h>
#include <numbers>

namespace flipsheet::test {
namespace {

constexpr double pi = std::numbers::pi;

double out_bounce(double x) {
    const auto arc = [x](double centre, double top) { return 7.5625 * std::pow(x - centre / 2.75, 2) + top; };
    if (x < 2 / 2.75) {
        return x < 1 / 2.75 ? arc(0, 0) : arc(1.5, 0.75);
    }
    return x < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/// The in, out, first half and second half of each family, with libm.
std::array<double, 4> formulas(int family, double x) {
    const double c = 1.70158;
    const double d = c * 1.525;
    const double wave = std::sin((20 * x - 11.125) * 2 * pi / 4.5);
    switch (family) {
    case 0:
        return {1 - std::cos(x * pi / 2), std::sin(x * pi / 2), (1 - std::cos(x * pi)) / 2, (1 - std::cos(x * pi)) / 2};
    case 5: return {std::exp2(10 * x - 10), 1 - std::exp2(-10 * x), std::exp2(20 * x - 11), 1 - std::exp2(9 - 20 * x)};
    case 6:
        return {1 - std::sqrt(1 - x * x), std::sqrt(1 - (x - 1) * (x - 1)), (1 - std::sqrt(1 - 4 * x * x)) / 2,
                (std::sqrt(1 - std::pow(2 - 2 * x, 2)) + 1) / 2};
    case 7:
        return {(c + 1) * x * x * x - c * x * x, 1 + (c + 1) * std::pow(x - 1, 3) + c * std::pow(x - 1, 2),
                2 * x * x * ((d + 1) * 2 * x - d), (std::pow(2 * x - 2, 2) * ((d + 1) * (2 * x - 2) + d) + 2) / 2};
    case 8:
        return {-std::exp2(10 * x - 10) * std::sin((10 * x - 10.75) * 2 * pi / 3),
                std::exp2(-10 * x) * std::sin((10 * x - 0.75) * 2 * pi / 3) + 1, -std::exp2(20 * x - 11) * wave,
                std::exp2(9 - 20 * x) * wave + 1};
    case 9:
        return {1 - out_bounce(1 - x), out_bounce(x), (1 - out_bounce(1 - 2 * x)) / 2, (1 + out_bounce(2 * x - 1)) / 2};
    default: break;
    }
    const int n = family + 1;
    return {std::pow(x, n), 1 - std::pow(1 - x, n), std::pow(2 * x, n) / 2, 1 - std::pow(2 - 2 * x, n) / 2};
}

TEST(Easing, EachNamedCurveAgreesWithItsFormula) {
    std::vector<float> times{1e-9F, 1e-6F, 0.49999997F, 0.50000006F, 0.99999994F};
    for (int i = 1; i < 2000; ++i) {
        times.push_back(static_cast<float>(i) / 2000);
    }
    for (int number = 0; number < 30; ++number) {
        for (const float t : times) {
            const int form = number % 3 + (number % 3 == 2 && t >= 0.5F ? 1 : 0);
            ASSERT_NEAR(ease(static_cast<Ease>(number + 1), t), formulas(number / 3, t)[form], 1e-5)
                << number << " at " << t;
        }
    }
    EXPECT_EQ(static_cast<int>(Ease::in_out_bounce), 30);
    EXPECT_EQ(ease(Ease::linear, 0.3F), 0.3F);
}

TEST(Easing, TheEndsAreExactAndTimeIsLimitedToThem) {
    for (int number = 0; number <= 30; ++number) {
        const Easing easing = static_cast<Ease>(number);
        const std::array actual{ease(easing, -1), ease(easing, 0), ease(easing, NAN), ease(easing, 1), ease(easing, 9)};
        EXPECT_EQ(actual, (std::array<float, 5>{0, 0, 0, 1, 1}));
    }
}

TEST(Easing, StepsJumpAtTheEndOfEachShare) {
    EXPECT_EQ(ease(Easing::steps(4), 0.249F), 0);
    EXPECT_EQ(ease(Easing::steps(4), 0.25F), 0.25F);
    EXPECT_EQ(ease(Easing::steps(10), 0.7F), 0.7F);
    EXPECT_EQ(ease(Easing::steps(1), 0.99999994F), 0);
}

TEST(Easing, ABezierCurvePassesThroughItsOwnPoints) {
    const auto at = [](double a, double b, double s) { return 3 * (1 - s) * s * ((1 - s) * a + s * b) + s * s * s; };
    for (const auto& [x1, y1, x2, y2] : {std::array{0.25F, 0.1F, 0.25F, 1.0F}, std::array{0.7F, -0.6F, 0.3F, 1.6F},
                                         std::array{0.0F, 0.0F, 1.0F, 1.0F}}) {
        for (int i = 1; i < 100; ++i) {
            EXPECT_NEAR(ease(Easing::bezier(x1, y1, x2, y2), static_cast<float>(at(x1, x2, i / 100.0))),
                        at(y1, y2, i / 100.0), 1e-5);
        }
    }
    EXPECT_NEAR(ease(Easing::bezier(1, 0, 0, 1), 0.5F), 0.5, 1e-5);
}

TEST(Easing, OneThatIsNotValidIsLinear) {
    for (const Easing& easing :
         {Easing::steps(0), Easing::bezier(2, 0, 0, 1), Easing::bezier(0, NAN, 1, 1), Easing(static_cast<Ease>(99))}) {
        EXPECT_FALSE(easing.valid());
        EXPECT_EQ(ease(easing, 0.3F), 0.3F);
    }
}

} // namespace
} // namespace flipsheet::test
