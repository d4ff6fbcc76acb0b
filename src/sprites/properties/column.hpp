#pragma once

#include <cstddef>
#include <cstdint>

namespace flipsheet {

/// Bits for what a new value amounts to.
using Changes = std::uint32_t;
namespace change {
// Each of these has a *stream*, which is one of the buffers that instances are uploaded in.
inline constexpr Changes position = 1U << 0U; ///< Also the key by which the sprite is sorted.
inline constexpr Changes frame = 1U << 1U;    ///< Which quad is drawn, and how it lies on the pivot.
inline constexpr Changes matrix = 1U << 2U;
inline constexpr Changes tint = 1U << 3U;
inline constexpr Changes effects = 1U << 4U;
inline constexpr Changes mask = 1U << 5U;
inline constexpr Changes streams = position | frame | matrix | tint | effects | mask;

inline constexpr Changes order = 1U << 6U;   ///< Which rows are drawn, or which comes after which.
inline constexpr Changes bounds = 1U << 7U;  ///< The area that a row may cover, whichever frame its animation shows.
inline constexpr Changes family = 1U << 8U;  ///< What follows from the sprite for those attached to it.
inline constexpr Changes reach = 1U << 9U;   ///< Its `Reach` must be measured again.
inline constexpr Changes shake = 1U << 10U;  ///< What a shake adds to it.
inline constexpr Changes motion = 1U << 11U; ///< Which of its properties tweens move, and by which easings.
inline constexpr std::size_t kinds = 12;     ///< Those above, whose times a chunk keeps.
inline constexpr Changes all = (1U << kinds) - 1;

inline constexpr Changes shape = 1U << kinds;    ///< If the sprite has a shape, that must be laid out again.
inline constexpr Changes additive = shape << 1U; ///< Only among what a draw needs: some instance adds light.
} // namespace change

/// Names one array that a chunk may have. Until a row needs another value than `initial`, the array does not exist.
template <class Value> struct Column {
    std::uint8_t index;
    Value initial{};
    Changes changes = 0; ///< What a new value amounts to.
};

} // namespace flipsheet
