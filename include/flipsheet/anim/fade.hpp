#pragma once

#include <flipsheet/anim/sequence.hpp>

#include <array>
#include <span>

namespace flipsheet {

/// The longest that a cross-fade can last.
inline constexpr Time longest_fade = std::chrono::hours(1);

/// A clip that is giving way to the next in a cross-fade. It plays on meanwhile, and gives no events.
struct Fade {
    ClipId clip{}; ///< Null for a picture that stands still.
    Playhead playhead{};
    Time length{};
    Time elapsed{}; ///< Less than `length`.
    friend bool operator==(const Fade&, const Fade&) = default;
};

/// The cross-fades that lead to one player's current clip. A plain value.
class FLIPSHEET_ANIM_API Fades {
public:
    static constexpr std::size_t most = 4; ///< At a time. One more ends the oldest.

    /// Notes that a clip has been left for another, which is to take over in `length`. With no length, that is a cut,
    /// and ends all fades.
    void begin(ClipId clip, const Playhead& playhead, AnyTime length, AnyTime elapsed = {}) noexcept;
    /// Lets `step` pass. A fade that ends takes those before it along. Any split of a step gives the same result.
    void advance(const ClipLookup& clips, AnyTime step);
    /// Ends all fades.
    void clear() noexcept { *this = {}; }

    /// From the oldest. The blend of each with those before it gives way to the next, or to the current clip.
    [[nodiscard]] std::span<const Fade> all() const noexcept { return std::span(fades_).first(count_); }
    /// Whether there are none.
    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }

    friend bool operator==(const Fades&, const Fades&) = default;

private:
    void drop_oldest(std::size_t count) noexcept;

    std::array<Fade, most> fades_{}; ///< Those from `count_` on are the default.
    std::size_t count_ = 0;
};

} // namespace flipsheet
