#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace flipsheet {

/// A handle. The default is null. Once its object is gone a handle is stale: calls detect that and change nothing.
template <class Tag> struct Id {
    std::uint32_t index = 0;      ///< Small and reused, so it can index the caller's own arrays.
    std::uint32_t generation = 0; ///< Tells apart the objects that have had this index.

    /// Whether the handle is not null. That does not mean that its object still exists.
    explicit constexpr operator bool() const noexcept { return index != 0 || generation != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

using SheetId = Id<struct SheetTag>;
using ClipId = Id<struct ClipTag>;
using MachineId = Id<struct MachineTag>;
using MaterialId = Id<struct MaterialTag>;
using SpriteId = Id<struct SpriteTag>;

} // namespace flipsheet

template <class Tag> struct std::hash<flipsheet::Id<Tag>> {
    /// A hash of a handle, so that it can be the key of an unordered container.
    std::size_t operator()(flipsheet::Id<Tag> id) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
    }
};
