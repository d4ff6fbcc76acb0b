#pragma once

#include "sprites/store/columns.hpp"

#include <flipsheet/sprites/panel.hpp>

#include <limits>
#include <map>
#include <variant>
#include <vector>

namespace flipsheet {

// A sprite may be drawn as several *parts*, each an instance: the nine of a panel, the letters of a text, the tiles of
// a map. In everything else it is one sprite. Parts are placed in the sprite's *own pixels*, which run right and down
// from its position, before its flips, scale and rotation.

/// One frame of the sprite's sheet, or a piece of one. It is cropped, transposed, flipped, scaled and rotated, in that
/// order and all about the frame's pivot, which then goes to `offset`.
struct Part {
    std::uint32_t frame = 0; ///< One that the sheet lacks is not drawn.
    Vec2 offset{};
    Color tint = white; ///< Multiplies the sprite's.
    bool flip_x = false;
    bool flip_y = false;
    bool transposed = false; ///< x and y swap.
    bool cropped = false;
    Vec2 scale{1, 1};   ///< Positive.
    float rotation = 0; ///< Radians, clockwise on screen.
    Bounds crop{};      ///< From the pivot, on the edges of texels.

    [[nodiscard]] bool is_styled() const noexcept { return tint != white || scale != Vec2{1, 1} || rotation != 0; }
    friend bool operator==(const Part&, const Part&) = default;
};

/// Parts that were laid out once, such as the letters of a text. They have only a frame, an offset and a tint.
struct FixedParts {
    static constexpr float all = std::numeric_limits<float>::max();

    std::vector<Part> parts{};
    Bounds box{};      ///< What counts as the sprite's bounds.
    float reach = 0;   ///< No part's pivot is further from the origin.
    float shown = all; ///< How many of the first parts are drawn, rounded down. Never negative.
    bool tinted = false;

    [[nodiscard]] std::span<const Part> drawn() const noexcept {
        return std::span(parts).first(shown < static_cast<float>(parts.size()) ? static_cast<std::size_t>(shown)
                                                                               : parts.size());
    }
    /// Sets `reach` and `tinted` from the parts.
    void summarise() noexcept;
};

/// Parts that the `PartSource` of the sprite's sheet lists whenever they are drawn. The numbers mean something only to
/// the source, which must not trust them, since they are in snapshots.
struct SourcedParts {
    std::array<std::int32_t, 4> key{};
    std::map<std::uint64_t, std::uint32_t> edits{};
};

class SpriteStore;

/// Content that has too many parts to keep for each sprite, such as a tile map. It belongs to a sheet.
class PartSource {
public:
    virtual ~PartSource() = default;
    /// An area that holds all the parts.
    [[nodiscard]] virtual Bounds bounds(const SourcedParts& which) const = 0;
    /// Appends, from the bottom up, at least those that reach into `area`, whose sides may be as far as ±1e30.
    virtual void list(const SpriteStore& store, Location at, const SourcedParts& which, const Bounds& area,
                      std::vector<Part>& parts) const = 0;
};

/// What a sprite is drawn as, in place of its frame.
struct Composite {
    std::variant<Panel, FixedParts, SourcedParts> kind;

    /// It keeps the memory of fixed parts.
    void clear() noexcept {
        if (FixedParts* fixed = std::get_if<FixedParts>(&kind)) {
            fixed->parts.clear();
            fixed->shown = FixedParts::all;
        } else {
            kind.emplace<Panel>();
        }
    }
};

/// Each channel by the other's, as fractions of 255.
constexpr Color multiplied(Color a, Color b) noexcept {
    const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

} // namespace flipsheet
