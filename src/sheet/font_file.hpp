#pragma once

#include "core/jobs.hpp"

#include <flipsheet/sheet/font.hpp>

// What text needs of a font that is made of outlines. Lengths are in pixels at its size, with y down from the baseline.
namespace flipsheet {

/// Consecutive characters of one font, script and direction.
struct TextRun {
    std::span<const char32_t> line; ///< Its neighbours decide how its ends are joined.
    Range range;
    std::uint32_t script = 0; ///< Its tag in ISO 15924, or 0.
    bool is_right_to_left = false;
    bool has_ligatures = true;
};

struct ShapedGlyph {
    std::uint32_t index = 0;   ///< In the file.
    std::uint32_t cluster = 0; ///< The place in the line of the first character of those that it helps to show.
    Vec2 offset{};
    float advance = 0;
};

/// White, with the glyph's coverage as its alpha. It has no size if the glyph is blank.
struct GlyphPicture {
    Image image{};
    Point corner{}; ///< Its top left, from the pen.
};

/// An open font file. One thread may use it at a time.
class FontFace {
public:
    virtual ~FontFace() = default;

    /// 0 if it lacks the character.
    [[nodiscard]] virtual std::uint32_t index_of(char32_t character) = 0;
    /// Replaces `glyphs` by those of a run, from left to right.
    virtual void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) = 0;
    /// Around all that a glyph draws; empty if that is nothing.
    [[nodiscard]] virtual Bounds ink_of(std::uint32_t index) = 0;
    /// Draws a glyph `detail` times its size, and then `shift` pixels to the right. Throws `Error` if it is damaged.
    [[nodiscard]] virtual GlyphPicture draw(std::uint32_t index, float detail, float shift) = 0;
};

/// A font file at one size. It never changes.
class FontFile {
public:
    virtual ~FontFile() = default;
    [[nodiscard]] virtual std::unique_ptr<FontFace> open() const = 0;

    /// Null for a font that is made of pictures.
    static const FontFile* of(const Font& font) noexcept { return font.file_.get(); }
    static void give(Font& font, std::shared_ptr<const FontFile> file) noexcept { font.file_ = std::move(file); }
    static bool is_replaced(const Font& font, char32_t character) noexcept {
        return font.replaced_.contains(character);
    }

    float size = 0;
    bool antialias = true; ///< Otherwise it is a pixel font, and all its lengths are whole.
};

} // namespace flipsheet
