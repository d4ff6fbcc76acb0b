#pragma once

#include "sheet/font_file.hpp"

#include <flipsheet/import/font.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

namespace flipsheet::formats {

class TrueTypeFile final : public FontFile {
public:
    TrueTypeFile(std::string_view content, const FontOptions& options);
    [[nodiscard]] std::unique_ptr<FontFace> open() const override;

    std::string bytes;
    int face;
    std::string language;
    Limits limits;
};

/// HarfBuzz chooses and places the glyphs, and FreeType draws them.
class TrueTypeFace final : public FontFace {
public:
    /// The file outlives it. Throws `Error` if that cannot be opened.
    explicit TrueTypeFace(const TrueTypeFile& file);

    std::uint32_t index_of(char32_t character) override;
    void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) override;
    Bounds ink_of(std::uint32_t index) override;
    GlyphPicture draw(std::uint32_t index, float detail, float shift) override;

    /// Throws `Error` for damage that both libraries would pass over in silence.
    void check_tables() const;
    [[nodiscard]] const FT_FaceRec& record() const noexcept { return *outlines_; }
    /// The nearest whole number of pixels to a length in the font's own units.
    [[nodiscard]] float whole_pixels(long units) const noexcept;
    [[nodiscard]] float whole_advance(std::uint32_t index) const noexcept;

private:
    template <auto Destroy> struct Deleter {
        void operator()(auto* object) const noexcept { Destroy(object); }
    };

    /// A short line that was shaped lately. Numbers, such as those of damage, come again and again.
    struct ShortLine {
        static constexpr std::size_t longest = 6;
        /// Its characters, and then its script and the rest of its `TextRun`.
        using Key = std::array<std::uint32_t, longest + 2>;

        Key key{};
        std::uint32_t count = 0;
        std::array<ShapedGlyph, longest> glyphs{};
    };

    void shape_anew(const TextRun& run, std::vector<ShapedGlyph>& glyphs);
    [[nodiscard]] float pixels(hb_position_t units) const noexcept;

    const TrueTypeFile& file_;
    std::unique_ptr<FT_LibraryRec_, Deleter<FT_Done_FreeType>> library_;
    std::unique_ptr<FT_FaceRec, Deleter<FT_Done_Face>> outlines_;
    std::unique_ptr<hb_font_t, Deleter<hb_font_destroy>> shaper_;
    std::unique_ptr<hb_buffer_t, Deleter<hb_buffer_destroy>> buffer_;
    hb_language_t language_;
    float scale_ = 1; ///< Pixels for each of the font's own units.
    std::unordered_map<std::uint32_t, Bounds> inks_;
    std::vector<ShortLine> short_lines_; ///< For each hash.
};

} // namespace flipsheet::formats
