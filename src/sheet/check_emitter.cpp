#include "core/concat.hpp"
#include "sheet/baked_effect.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

constexpr float largest_of_an_emitter = 1e6F;

void require_of_emitter(bool holds, ErrorCode code, const auto&... fault) {
    if (!holds) {
        throw Error(code, concat(fault...));
    }
}

void check_numbers(std::string_view name, std::span<const float> numbers, float least = -largest_of_an_emitter) {
    const auto fits = [least](float number) { return number >= least && number <= largest_of_an_emitter; };
    require_of_emitter(std::ranges::all_of(numbers, fits), ErrorCode::invalid_argument, "its ", name, " must be from ",
                       least < 0 ? "-1,000,000" : "0", " to 1,000,000");
}

void check_wait(std::string_view name, Time time) {
    require_of_emitter(time >= Time::zero(), ErrorCode::invalid_argument, name, " is negative or not a number");
    require_of_emitter(time <= Emitter::max_wait, ErrorCode::over_limit, name, " is above the limit of an hour");
}

void check_births(const Emitter& emitter) {
    require_of_emitter(emitter.rate == 0 || emitter.rate >= Emitter::min_rate, ErrorCode::invalid_argument,
                       "its rate must be 0, or at least 0.01 a second");
    require_of_emitter(emitter.rate <= Emitter::max_rate, ErrorCode::over_limit,
                       "its rate is above the limit of 10,000,000 a second");
    require_of_emitter(emitter.rate > 0 || !emitter.bursts.empty(), ErrorCode::invalid_argument,
                       "it has neither a rate nor a burst");
    check_wait("its delay", emitter.delay);
    check_wait("its duration", emitter.duration.value_or(AnyTime{}));
    for (const Burst& burst : emitter.bursts) {
        require_of_emitter(burst.count >= 0, ErrorCode::invalid_argument, "a burst's count is negative");
        check_wait("a burst's time", burst.time);
    }
    require_of_emitter(emitter.life.low > Time::zero() && emitter.life.low <= emitter.life.high,
                       ErrorCode::invalid_argument, "its life must be above zero, with the shorter end first");
    require_of_emitter(emitter.life.high <= Emitter::max_life, ErrorCode::over_limit,
                       "its life is above the limit of 60 seconds");
}

} // namespace

void check_emitter(const Emitter& emitter) {
    require_of_emitter(std::max({emitter.bursts.size(), emitter.sizes.size(), emitter.colors.size(),
                                 emitter.opacities.size()}) <= Emitter::max_values,
                       ErrorCode::over_limit, "a list has more than the limit of 256 values");
    check_births(emitter);
    require_of_emitter(emitter.area <= BirthArea::box, ErrorCode::invalid_argument, "its area is none of the four");
    for (const auto& [name, range] : {std::pair{"speed", emitter.speed},
                                      {"direction", emitter.direction},
                                      {"angle", emitter.angle},
                                      {"spin", emitter.spin},
                                      {"size", emitter.size}}) {
        check_numbers(name, std::array{range.low, range.high});
    }
    for (const auto& [name, point] :
         {std::pair{"extent", emitter.extent}, {"offset", emitter.offset}, {"gravity", emitter.gravity}}) {
        check_numbers(name, std::array{point.x, point.y});
    }
    check_numbers("drag", {&emitter.drag, 1}, 0);
    check_numbers("sizes", emitter.sizes);
    require_of_emitter(std::ranges::all_of(emitter.opacities, [](float each) { return each >= 0 && each <= 1; }),
                       ErrorCode::invalid_argument, "its opacities must be from 0 to 1");
}

} // namespace flipsheet
