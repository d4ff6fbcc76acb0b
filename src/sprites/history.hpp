#pragma once

#include "core/diagnostics.hpp"
#include "sprites/hierarchy/derived.hpp"
#include "sprites/hierarchy/world.hpp"

#include <functional>
#include <vector>

namespace flipsheet {

namespace column {
/// A row whose position in these columns is not finite has no past, and is drawn as it is.
template <class P> inline constexpr typename P::Value no_past = P::initial;
template <> inline constexpr Vec2 no_past<property::Position>{std::numeric_limits<float>::quiet_NaN(), 0};

/// Each property has two.
template <class P> constexpr Column<typename P::Value> past_column(int which) noexcept {
    return {static_cast<std::uint8_t>(after_derived + 2 * property::Placing::index_of<P>() + which), no_past<P>,
            change::position};
}

/// An own value as it was when the last step ended, or as it was last drawn if that came later.
template <class P> inline constexpr Column<typename P::Value> latest = past_column<P>(0);
/// What `latest` was before the last step.
template <class P> inline constexpr Column<typename P::Value> earlier = past_column<P>(1);

/// The first index that is left for the layers above.
inline constexpr std::uint8_t after_sprites = after_derived + 2 * property::Placing::size;
} // namespace column

/// The nearest share of a step that there is, from 0 to 1. For what is not a number, it is 1.
inline float checked_share(Diagnostics& diagnostics, std::string_view call, float share) {
    if (!(share >= 0 && share <= 1)) {
        diagnostics.tell(call, "the interpolation is not from 0 to 1");
    }
    return share < 1 ? std::max(share, 0.0F) : 1;
}

/// The values that sprites had one step ago, so that a draw can show them part of the way from there. It is in no
/// snapshot, and keeps nothing until it is first asked for that.
///
/// For such a draw, the values between stand in for the own values, and are then taken out again. So families, culling,
/// sorting and shapes follow them as they would any other move.
class History {
public:
    /// Is told of each value that has been written straight into its column, for a sprite in a family.
    using Note = std::function<void(Location, Changes)>;

    [[nodiscard]] bool is_kept() const noexcept { return is_kept_; }
    void start_keeping() noexcept { is_kept_ = true; }
    /// For a store that has dropped all its rows, and takes the place of that of `previous`.
    void restart_after(const History& previous) noexcept;

    /// What was the latest becomes the earlier, and the own values become the latest.
    void end_step(SpriteStore& store);
    /// The own values become the latest.
    void note_present(SpriteStore& store);
    /// Until the next step has ended, the sprite is drawn as it is.
    static void forget(SpriteStore& store, Location at);

    /// Replaces the own values, which are the latest, by those that are `share` of the way from the earlier ones.
    void show_between(SpriteStore& store, float share, const Note& note) const;
    /// Undoes that. No row has moved since.
    void show_latest(SpriteStore& store, const Note& note) const;
    /// Where `show_between` would put one sprite's pivot, leaving out its height.
    Vec2 position_between(const SpriteStore& store, SharedClock& clock, Location at, float share);

private:
    [[nodiscard]] bool has_changed(const Chunk& chunk) const noexcept;
    [[nodiscard]] World own_values_between(const SpriteStore& store, Location at, float share) const noexcept;
    void take_own_values(SpriteStore& store, bool is_late_move);
    void write_moving(SpriteStore& store, const Note& note, auto write) const;

    bool is_kept_ = false;
    /// With two or more, a game that moves its sprites after each update has had those moves counted a step late. So a
    /// value that has changed since the last step then comes from `latest`, and not from `earlier`.
    int undrawn_steps_ = 0;
    Version seen_ = 0;
    std::vector<std::uint8_t> is_moving_; ///< By chunk: 1 if any earlier value differs from the latest.
    std::vector<Location> chain_;         ///< Working memory.
};

} // namespace flipsheet
