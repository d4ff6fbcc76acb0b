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
    /// Names a layout until all are cleared. `Id{}` names none.
    enum class Id : std::uint64_t {};

    /// `version` differs whenever any font that the text may use does.
    Id find(std::string_view text, const TextStyle& style, std::uint64_t version);
    /// For a layout that was just not found.
    Id add(std::string_view text, const TextStyle& style, std::span<const PlacedGlyph> glyphs, const ShapeFacts& facts);
    [[nodiscard]] bool has(Id id) const noexcept { return number_of(id) < entries_.size(); }

    // These four are for an id that it has.
    [[nodiscard]] const ShapeFacts& facts(Id id) const noexcept { return entries_[index_of(id)].facts; }
    [[nodiscard]] std::span<const PlacedGlyph> glyphs(Id id) const noexcept;
    /// Those of all its letters; or none, unless they are kept for that detail and version.
    [[nodiscard]] std::span<const Part> parts(Id id, float detail, std::uint64_t version) const noexcept;
    void keep_parts(Id id, float detail, std::uint64_t version, std::span<const Part> parts);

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
    /// The index of its entry, which is out of range for a layout that has been cleared.
    [[nodiscard]] std::uint64_t number_of(Id id) const noexcept {
        return static_cast<std::uint64_t>(id) - dropped_ - 1;
    }
    [[nodiscard]] std::size_t index_of(Id id) const noexcept {
        FLIPSHEET_ASSERT(has(id));
        return static_cast<std::size_t>(number_of(id));
    }

    std::vector<std::uint16_t> table_; ///< One more than the number of an entry, or 0.
    std::vector<Entry> entries_;
    std::vector<PlacedGlyph> glyphs_;
    std::vector<Part> parts_;
    std::vector<TextStyle> styles_;
    std::uint64_t dropped_ = 0; ///< How many entries have ever been cleared.
    std::uint64_t version_ = 0;
    std::uint64_t parts_version_ = 0;
};

} // namespace flipsheet
