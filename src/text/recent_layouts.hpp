#pragma once

#include "sprites/shapes/shape.hpp"
#include "text/clusters.hpp"

namespace flipsheet {

/// The layouts of short strings that one font has set lately. A game shows the same few again and again, such as
/// numbers of damage, and copying a layout takes a fraction of the time of making it.
///
/// It keeps only strings whose style has no spans. It takes all its memory at once, and starts again when that is full.
class RecentLayouts {
public:
    /// If it has that layout, it gives `glyphs` their values and returns the rest. Otherwise it returns null.
    /// `version` differs whenever any font that the text may use does.
    const ShapeFacts* find(std::string_view text, const TextStyle& style, std::uint64_t version,
                           std::vector<PlacedGlyph>& glyphs);
    /// For a layout that was just not found.
    void add(std::string_view text, const TextStyle& style, std::span<const PlacedGlyph> glyphs,
             const ShapeFacts& facts);
    void clear() noexcept;

private:
    struct Key {
        std::array<char, 14> text{};
        std::uint8_t length = 0;
        std::uint8_t style = 0; ///< Its place in `styles_`.
    };
    struct Entry {
        Key key;
        std::uint32_t first_glyph;
        std::uint32_t glyphs;
        ShapeFacts facts;
    };

    /// Nothing for a text that is not kept. Its style is the next one to be added, unless it is known.
    [[nodiscard]] std::optional<Key> key_of(std::string_view text, const TextStyle& style) const noexcept;
    /// The place in `table_` that has a key, or that would.
    [[nodiscard]] std::size_t place_of(const Key& key) const noexcept;

    std::vector<std::uint16_t> table_; ///< One more than the number of an entry, or 0.
    std::vector<Entry> entries_;
    std::vector<PlacedGlyph> glyphs_;
    std::vector<TextStyle> styles_;
    std::uint64_t version_ = 0;
};

} // namespace flipsheet
