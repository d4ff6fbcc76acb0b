#pragma once

#include "sprites/history.hpp"

#include <flipsheet/anim/directions.hpp>
#include <flipsheet/anim/state_machine.hpp>

#include <limits>
#include <utility>

namespace flipsheet {

/// Which way a sprite was last turned.
struct Heading {
    Vec2 towards{};          ///< With y down.
    std::uint8_t facing = 0; ///< What was chosen then, from a set of this many `facings`.
    std::uint8_t facings = 0;

    [[nodiscard]] std::size_t choose(const Directions& set) const noexcept {
        return set.facings().size() == facings ? facing : static_cast<std::size_t>(set.choose(towards.x, towards.y));
    }
    friend bool operator==(const Heading&, const Heading&) = default;
};

/// A `Heading`, as a row keeps it.
struct HeadingState {
    Vec2 towards{};
    std::uint8_t facing = 0;
    std::uint8_t facings = 0;
    bool is_current = false; ///< What the sprite now plays is known to have that many facings. It only saves time.

    [[nodiscard]] Heading heading() const noexcept { return {towards, facing, facings}; }
    friend bool operator==(const HeadingState&, const HeadingState&) = default;
};

/// What an animated sprite has that an update seldom needs. With its countdown, it gives the sprite's `Playhead`.
struct AnimationState {
    enum Flag : std::uint16_t { paused = 1, finished = 2, released = 4, fresh = 8, despawn_at_end = 16, backward = 32 };

    /// While the countdown runs, what to add to the clip time that it gives. Otherwise the playhead's position.
    std::int64_t base = 0;
    union {
        std::uint32_t fraction = 0; ///< The playhead's, unless the countdown runs.
        /// While it runs, the count of its group's updates at which the flag `fresh` holds. So an update need not visit
        /// the sprite to clear that.
        std::uint32_t fresh_at;
    };
    std::uint32_t clip = 0;        ///< The index of a clip or a set of facings.
    std::uint32_t still_frame = 0; ///< For `Stop::restore`.
    SheetIndex still_sheet = 0;
    std::uint16_t flags = 0;
};

/// A `MachineState` without its parameters, which are columns of their own.
struct MachinePlace {
    std::int32_t state = 0;
    std::uint32_t triggers = 0;
    friend bool operator==(MachinePlace, MachinePlace) = default;
};

/// The time scale and the time group that the game has given a sprite.
struct OwnTime {
    Speed scale{};
    std::uint64_t group = 0; ///< It is this wide so that there is no padding to compare.
};

namespace countdown {
/// Time does nothing to the sprite: it is still, paused or finished.
inline constexpr std::int32_t stopped = std::numeric_limits<std::int32_t>::max();
/// The next update must look at the sprite, however short it is.
inline constexpr std::int32_t due = 0;
/// Whether a countdown has neither of those values.
constexpr bool runs(std::int32_t left) noexcept { return left != stopped && left != due; }
} // namespace countdown

inline constexpr std::uint32_t no_machine = ~std::uint32_t{0};
inline constexpr int time_group_count = 256;

constexpr bool is_time_group(int group) noexcept { return group >= 0 && group < time_group_count; }

namespace column {
/// The whole ticks of clip time until the sprite leaves its step; or one of the two values above.
inline constexpr Column<std::int32_t> countdown{after_sprites, flipsheet::countdown::stopped};
inline constexpr Column<std::uint32_t> cursor{after_sprites + 1}; ///< Its step, in the `StepTable`.
inline constexpr Column<std::uint64_t> rate{after_sprites + 2,
                                            Speed::one}; ///< The size of its speed, with 32 binary places.
/// The part of a tick that it has covered in its direction, with 32 binary places.
inline constexpr Column<std::uint32_t> fraction{after_sprites + 3};
inline constexpr Column<AnimationState> animation{after_sprites + 4};

inline constexpr Column<std::uint8_t> time_group{after_sprites + 5};
inline constexpr Column<bool> report_loops{after_sprites + 6};
inline constexpr Column<HeadingState> heading{after_sprites + 7};
inline constexpr Column<std::int64_t> hold{after_sprites + 8};   ///< The ticks that remain of its hit-stop.
inline constexpr Column<std::uint32_t> queue{after_sprites + 9}; ///< In the pool of queues.
/// When a sprite is to despawn, within the update that is running; negative if it is not.
inline constexpr Column<std::int64_t> end_time{after_sprites + 10, -1};
inline constexpr Column<std::uint32_t> machine{after_sprites + 11, no_machine}; ///< The index of its id.
inline constexpr Column<MachinePlace> machine_place{after_sprites + 12};
inline constexpr auto parameters = []<std::size_t... Number>(std::index_sequence<Number...>) {
    return std::array{Column<float>{after_sprites + 13 + Number}...};
}
(std::make_index_sequence<MachineState::max_parameters>());
/// The sprite's time scale, and the part of a tick of its own time that has passed. Both have 32 binary places.
/// A chunk has both or neither.
inline constexpr Column<std::uint64_t> time_rate{parameters.back().index + 1, Speed::one};
inline constexpr Column<std::uint32_t> time_fraction{time_rate.index + 1};
inline constexpr Column<std::uint32_t> signals{time_rate.index + 2}; ///< In the pool of `Signals`.
/// For a sprite with `Inherit::time`, whose `time_group` and `time_rate` follow from this and its parent's.
inline constexpr Column<OwnTime> own_time{signals.index + 1};
inline constexpr Column<std::uint32_t> fades{own_time.index + 1}; ///< In the pool of `Fades`.
/// For a sprite that is `flag::fluid`, the `FramePlace::share` that it holds while it is still.
inline constexpr Column<double> still_share{fades.index + 1};
/// For a sprite in the tail of a particle effect, the time of the effect at which it was released; negative if its
/// cycle came to its end.
inline constexpr Column<std::int64_t> released_at{still_share.index + 1, -1};
inline constexpr std::uint8_t after_playback = released_at.index + 1;
} // namespace column

} // namespace flipsheet
