#pragma once

#include "core/assert.hpp"
#include "sprites/shapes/shape.hpp"
#include "text/clusters.hpp"

namespace flipsheet {

/// The layouts of short strings that one font has set lately, with the parts that they were last drawn as. A game shows
/// the same few again and again, such as numbers of damage, and finding one takes a fraction of the time of making it.
///
/// It keeps only strings whose style has no spans. It takes all its memory at once, and starts again when that is full.
class RecentLayouts {
public:
    /// Names a layout, until the next start. The first value names none.
    enum class Ticket : std::uint64_t {};

    /// `version` differs whenever any font that the text may use does.
    Ticket find(std::string_view text, const TextStyle& style, std::uint64_t version);
    /// For a layout that was just not found.
    Ticket add(std::string_view text, const TextStyle& style, std::span<const PlacedGlyph> glyphs,
               const ShapeFacts& facts);
    [[nodiscard]] bool has(Ticket ticket) const noexcept { return number_of(ticket) < entries_.size(); }

    // These four are for a ticket that it has.
    [[nodiscard]] const ShapeFacts& facts(Ticket ticket) const noexcept { return entries_[index_of(ticket)].facts; }
    [[nodiscard]] std::span<const PlacedGlyph> glyphs(Ticket ticket) const noexcept;
    /// Those of all its letters; or none, unless they are kept for that detail and version.
    [[nodiscard]] std::span<const Part> parts(Ticket ticket, float detail, std::uint64_t version) const noexcept;
    void keep_parts(Ticket ticket, float detail, std::uint64_t version, std::span<const Part> parts);

    void clear() noexcept;

private:
    struct Key {
        std::array<char, 14> text{};
        std::uint8_t length = 0;
        std::uint8_t style = 0; ///< Its place in `styles_`.
    };
    struct Entry {
        Key key;
        std::uint16_t first_glyph;
        std::uint16_t glyphs;
        std::uint16_t first_part = 0;
        std::uint16_t parts = 0;
        float detail = 1;
        ShapeFacts facts{};
    };

    /// Nothing for a text that is not kept. Its style is the next one to be added, unless it is known.
    [[nodiscard]] std::optional<Key> key_of(std::string_view text, const TextStyle& style) const noexcept;
    /// The place in `table_` that has a key, or that would.
    [[nodiscard]] std::size_t place_of(const Key& key) const noexcept;
    /// Far more than there are, for a ticket from before the last start.
    [[nodiscard]] std::uint64_t number_of(Ticket ticket) const noexcept {
        return static_cast<std::uint64_t>(ticket) - dropped_ - 1;
    }
    [[nodiscard]] std::size_t index_of(Ticket ticket) const noexcept {
        FLIPSHEET_ASSERT(has(ticket));
        return static_cast<std::size_t>(number_of(ticket));
    }

    std::vector<std::uint16_t> table_; ///< One more than the number of an entry, or 0.
    std::vector<Entry> entries_;
    std::vector<PlacedGlyph> glyphs_;
    std::vector<Part> parts_;
    std::vector<TextStyle> styles_;
    std::uint64_t dropped_ = 0; ///< How many entries it had before the last start.
    std::uint64_t version_ = 0;
    std::uint64_t parts_version_ = 0;
};

} // namespace flipsheet
