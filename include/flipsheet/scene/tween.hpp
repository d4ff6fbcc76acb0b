#pragma once

#include <flipsheet/anim/easing.hpp>
#include <flipsheet/anim/time.hpp>
#include <flipsheet/core/id.hpp>
#include <flipsheet/math/geometry.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace flipsheet {

/// A *tween* changes some *properties* of one sprite smoothly over time. Give each a target; the rest are left alone.
/// Each starts from the value that it has when the delay is over. Numbers are within ±1e30.
///
/// A property belongs to the tween that began on it last. The earlier one goes on with its other properties, and is
/// cancelled if it has none left, unless it is to despawn the sprite. One that interrupts a yoyo takes over its
/// resting value. A setter's value lasts only until the next update while a tween has a target for it. For what an
/// attached sprite inherits, a tween changes its local value.
struct Tween {
    std::optional<Vec2> position{};
    std::optional<Vec2> scale{};
    std::optional<float> rotation{};
    std::optional<float> skew{};
    std::optional<Color> tint{};    ///< Its alpha is the target of the opacity, unless that is given or is fading.
    std::optional<float> opacity{}; ///< From 0 to 1.
    std::optional<Color> flash{};
    std::optional<float> depth{};
    std::optional<float> height{};
    std::array<std::optional<float>, 4> custom{}; ///< As in `Effects`.
    std::optional<float> letters{};               ///< How many letters of a text are shown; see `Typesetter::reveal`.

    AnyTime duration{}; ///< Of one way. With its delay and repeats, a tween that ends lasts at most 100 days.
    Easing ease{};
    AnyTime delay{};
    int repeat = 1;        ///< How often it plays, each time from the same start. 0 is endless.
    bool yoyo = false;     ///< Each time it goes there and back, so it ends where it began.
    bool relative = false; ///< The values are amounts, which it adds to whatever the game sets meanwhile.
    /// Above 0, it swings to and fro that many times, by at most the values given. The swings die away as `ease` rises.
    /// For the position, scale, rotation, skew and height, only the picture shakes, and the value itself stays free.
    int shakes = 0;
    bool with_previous = false; ///< In a sequence, it starts with the step before it, and not after all earlier ones.
    bool despawn_at_end = false;
    std::string_view name{};      ///< Given back in the `marker` of its event. It is copied.
    bool shake_all_round = false; ///< A shake of the position swings faster in y than in x, and not along one line.
};

/// Tweens that play one after another, as one tween. Steps on one property are its *keyframes*: each goes from the
/// target of the last to its own. The sequence has the `name` and `despawn_at_end` of its last step.
struct TweenSequence {
    std::vector<Tween> steps{};
    int repeat = 1;    ///< As in `Tween`, for the whole sequence.
    bool yoyo = false; ///< As in `Tween`, for the whole sequence.
};

/// A handle to a tween. The default is null. It is stale once the tween has finished, or has been cancelled.
struct TweenId {
    SpriteId sprite{};
    std::uint32_t number = 0;

    /// Whether the handle is not null. That does not mean that the tween still runs.
    explicit constexpr operator bool() const noexcept { return number != 0; }
    friend constexpr auto operator<=>(const TweenId&, const TweenId&) = default;
};

} // namespace flipsheet
