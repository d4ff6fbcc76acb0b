#pragma once

#include <flipsheet/sheet/sheet.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace flipsheet {

/// How one character is drawn, in pixels. The *pen* is the point that moves along the top of a line of text.
struct Glyph {
    int frame = -1;    ///< In the font's sheet, or -1 if there is nothing to draw, as for a space.
    Vec2 offset{};     ///< From the pen to the frame's untrimmed top left. The frame's pivot plays no part.
    float advance = 0; ///< How far the pen then moves to the right.
    friend bool operator==(const Glyph&, const Glyph&) = default;
};

/// The measurements of a font, without its pictures. Characters are Unicode code points.
///
/// One that was loaded from TrueType or OpenType also keeps its file, from which a `Typesetter` takes all its glyphs
/// and its kerning. What is then given with `set_glyph` takes the place of the file's, and `set_kerning` adds to it.
class FLIPSHEET_API Font {
public:
    float line_height = 0; ///< In pixels, from the top of one line to the top of the next.
    float baseline = 0;    ///< In pixels, from the top of a line down to where its letters stand.

    /// Adds a character, or replaces its glyph.
    void set_glyph(char32_t character, const Glyph& glyph);
    /// A character's glyph, or null if the font lacks it. The pointer is valid while the font lives and is not moved.
    [[nodiscard]] const Glyph* find(char32_t character) const noexcept {
        if (character < ascii_count) {
            const std::optional<Glyph>& glyph = ascii_[character];
            return glyph ? &*glyph : nullptr;
        }
        const auto found = others_.find(character);
        return found == others_.end() ? nullptr : &found->second;
    }
    /// Every character that has a glyph, in ascending order.
    [[nodiscard]] std::u32string characters() const;

    /// Sets how much further the pen moves between two characters, in pixels. It is negative to draw them closer.
    void set_kerning(char32_t first, char32_t second, float amount);
    /// How much further the pen moves between two characters, in pixels. It is zero for most pairs.
    [[nodiscard]] float kerning(char32_t first, char32_t second) const noexcept {
        if ((first | second) < ascii_count && !kerned_ascii_[first * ascii_count + second]) {
            return 0;
        }
        const auto found = kerning_.find(pair_key(first, second));
        return found == kerning_.end() ? 0 : found->second;
    }
    /// The number of pairs whose kerning is not zero.
    [[nodiscard]] std::size_t kerning_count() const noexcept { return kerning_.size(); }

    /// Whether the measurements are the same.
    friend bool operator==(const Font& a, const Font& b) {
        return a.line_height == b.line_height && a.baseline == b.baseline && a.ascii_ == b.ascii_ &&
               a.others_ == b.others_ && a.kerning_ == b.kerning_;
    }

private:
    friend class FontFile;
    static constexpr std::size_t ascii_count = 128;
    static constexpr std::uint64_t pair_key(char32_t first, char32_t second) noexcept {
        return std::uint64_t{first} << 32U | second;
    }

    std::array<std::optional<Glyph>, ascii_count> ascii_{};
    std::unordered_map<char32_t, Glyph> others_;
    std::bitset<ascii_count * ascii_count> kerned_ascii_; ///< Spares most pairs a search of `kerning_`.
    std::unordered_map<std::uint64_t, float> kerning_;
    std::shared_ptr<const class FontFile> file_;
    std::unordered_set<char32_t> replaced_; ///< Those that were set after the file.
};

/// A font, and the sheet that holds its glyphs.
struct FontSheet {
    Sheet sheet;
    Font font;
};

struct GridFontOptions {
    /// Makes each character as wide as its drawn pixels, instead of as wide as its frame. A blank one is half as wide
    /// as its frame.
    bool proportional = false;
    int spacing = 0; ///< Pixels to add after each character. A proportional font usually needs 1.
};

/// Makes a font of a sheet whose frames show `characters`, which are UTF-8, in order. Line breaks among them are
/// skipped, so they can be written row by row, and of a repeated character the first counts. A space is added if there
/// is none. Lines are as high as the tallest frame, and the baseline is at their bottom.
/// Throws `Error` if the text is empty or not UTF-8, or has more characters than the sheet has frames.
FLIPSHEET_API FontSheet grid_font(Sheet sheet, std::string_view characters, const GridFontOptions& options = {});

} // namespace flipsheet
