// Bakes TrueType and OpenType fonts, through stb_truetype.

#include "import/fonts/truetype.hpp"
#include "atlas/image/image_format.hpp"
#include "import/fonts/glyph_frames.hpp"
#include "sheet/characters.hpp"

#include <cmath>
#include <cstdlib>
#include <memory>

namespace {

/// In place of stb's own, whose 16 bits a glyph that is made of others can overflow.
struct OutlinePoint {
    int x, y, cx, cy, cx1, cy1;
    unsigned char type;
};

} // namespace

#define stbtt_vertex OutlinePoint
#define stbtt_vertex_type int
// Static, so that a host's own copy of stb shares no symbols with this one.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(condition) static_cast<void>(0)
// It reads one point past a contour that is a single control point.
#define STBTT_malloc(size, context) (static_cast<void>(context), std::calloc((size) + 32, 1))
#define STBTT_free(block, context) (static_cast<void>(context), std::free(block))
#include <stb_truetype.h>

namespace flipsheet::formats {
namespace {

/// Every pair must be looked up, so the time grows with the square of this.
constexpr std::size_t most_kerned_characters = 1024;
/// From here on come the ideographs and syllables of East Asia, which are not kerned.
constexpr char32_t first_unkerned_character = 0x2E80;

class TrueTypeBaker {
public:
    TrueTypeBaker(Importer& importer, std::string_view bytes, const FontOptions& options)
        : importer_(importer), checks_(bytes, options.face), bytes_(bytes.size() + TrueTypeChecks::slack),
          antialias_(options.antialias) {
        std::ranges::copy(bytes, bytes_.begin());
        const int character_map = checks_.character_map();
        if (stbtt_InitFont(&info_, bytes_.data(), checks_.font_start()) == 0) {
            corrupt("a table that it needs is missing or damaged");
        }
        // stb takes the last map, even one that it cannot read, and does not know where CFF data ends.
        info_.index_map = character_map;
        info_.cff.size = std::min(info_.cff.size, static_cast<int>(checks_.table("CFF ").size()));
        info_.gpos = checks_.table("GPOS").empty() ? 0 : info_.gpos;
        scale_ = stbtt_ScaleForMappingEmToPixels(&info_, options.size);

        int ascent = 0;
        int descent = 0;
        int gap = 0;
        stbtt_GetFontVMetrics(&info_, &ascent, &descent, &gap);
        font_.baseline = pixels(ascent);
        font_.line_height = std::max(1.F, font_.baseline + pixels(gap - descent));
        if (!checks_.table("fvar").empty()) {
            importer.warn("it is a variable font, and only its default style was read");
        }
    }

    /// Returns whether the font has the character. For the replacement character, its glyph for missing ones serves.
    bool add(char32_t character) {
        const int index = stbtt_FindGlyphIndex(&info_, static_cast<int>(character));
        if (index == 0 && character != replacement_character) {
            return false;
        }
        checks_.check_glyph(index);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&info_, index, &advance, nullptr);
        Glyph glyph{.advance = pixels(advance)};
        draw(character, index, glyph);
        font_.set_glyph(character, glyph);
        if (character < first_unkerned_character) {
            kerned_.emplace_back(character, index);
        }
        return true;
    }

    FontSheet finish() && {
        add_kerning();
        if (font_.find(U' ') == nullptr) {
            font_.set_glyph(U' ', {.advance = std::round(font_.line_height / 4)});
        }
        importer_.info.format = "truetype";
        importer_.sampling = antialias_ ? Sampling{Filter::linear, Edge::soft} : Sampling{};
        return finish_font(importer_, std::move(font_));
    }

private:
    /// Whole pixels keep every glyph as sharp as it was baked.
    [[nodiscard]] float pixels(int units) const { return std::round(static_cast<float>(units) * scale_); }

    /// In pixels from the pen on the baseline. The box that the file gives is not trusted to hold the outline.
    [[nodiscard]] Rect box_of(std::span<const stbtt_vertex> outline) const {
        Point low{outline[0].x, outline[0].y};
        Point high = low;
        for (const stbtt_vertex& vertex : outline) {
            const std::array<Point, 3> points{{{vertex.x, vertex.y}, {vertex.cx, vertex.cy}, {vertex.cx1, vertex.cy1}}};
            const std::size_t count = vertex.type == STBTT_vcubic ? 3 : 1 + (vertex.type == STBTT_vcurve ? 1 : 0);
            for (const Point point : std::span(points).first(count)) {
                low = {std::min(low.x, point.x), std::min(low.y, point.y)};
                high = {std::max(high.x, point.x), std::max(high.y, point.y)};
            }
        }
        const auto below = [&](int units) {
            return static_cast<int>(std::clamp(std::floor(static_cast<float>(units) * scale_), -1e8F, 1e8F));
        };
        return {below(low.x), below(-high.y), -below(-high.x) - below(low.x), -below(low.y) - below(-high.y)};
    }

    void draw(char32_t character, int index, Glyph& glyph) {
        stbtt_vertex* vertices = nullptr;
        const int count = stbtt_GetGlyphShape(&info_, index, &vertices);
        const auto release = [this](stbtt_vertex* shape) { stbtt_FreeShape(&info_, shape); };
        const std::unique_ptr<stbtt_vertex, decltype(release)> owner(vertices, release);
        const Rect box = count > 0 ? box_of({vertices, static_cast<std::size_t>(count)}) : Rect{};
        if (box.empty()) {
            return;
        }
        check_size(box.width, box.height, importer_.limits);
        const std::uint64_t area = area_of({box.width, box.height});
        importer_.spend_pixels(area);
        std::vector<unsigned char> coverage(static_cast<std::size_t>(area));
        stbtt__bitmap bitmap{box.width, box.height, box.width, coverage.data()};
        constexpr float flatness = 0.1F; // How far, in pixels, a curve may be from the lines that stand for it.
        stbtt_Rasterize(&bitmap, flatness, vertices, count, scale_, scale_, 0, 0, box.x, box.y, 1, nullptr);

        Image picture{box.width, box.height};
        for (const unsigned char value : coverage) {
            const std::uint8_t hard = value < 128 ? 0 : 255;
            picture.pixels.push_back({255, 255, 255, antialias_ ? value : hard});
        }
        glyph.frame = add_glyph_picture(importer_, character, picture);
        glyph.offset = {box.x, font_.baseline + static_cast<float>(box.y)};
    }

    void add_kerning() {
        if (info_.gpos == 0 && info_.kern == 0) {
            return;
        }
        if (kerned_.size() > most_kerned_characters) {
            importer_.warn(concat("only the lowest ", most_kerned_characters, " characters were kerned"));
            kerned_.resize(most_kerned_characters);
        }
        // stb reads only some forms of GPOS, and where there is one it ignores the older table.
        stbtt_fontinfo older = info_;
        older.gpos = 0;
        for (const auto& [first, first_index] : kerned_) {
            for (const auto& [second, second_index] : kerned_) {
                int units = stbtt_GetGlyphKernAdvance(&info_, first_index, second_index);
                units = units != 0 ? units : stbtt_GetGlyphKernAdvance(&older, first_index, second_index);
                font_.set_kerning(first, second, pixels(units));
            }
        }
    }

    Importer& importer_;
    TrueTypeChecks checks_;
    std::vector<unsigned char> bytes_;
    bool antialias_;
    stbtt_fontinfo info_{};
    float scale_ = 1;
    Font font_;
    std::vector<std::pair<char32_t, int>> kerned_; ///< With their glyphs' numbers.
};

/// In ascending order, without control characters.
std::u32string characters_to_bake(const FontOptions& options) {
    std::u32string wanted = listed_characters(options.characters) + U' ' + replacement_character;
    for (char32_t character = U'!'; options.characters.empty() && character <= 0xFF; ++character) {
        wanted += character;
    }
    std::erase_if(wanted, [](char32_t code) { return code < U' ' || (code >= 0x7F && code < 0xA0); });
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    return wanted;
}

} // namespace

FontSheet import_truetype(Importer& importer, std::string_view bytes, const FontOptions& options) {
    if (!(options.size >= 1 && options.size <= 4096)) {
        throw Error(ErrorCode::invalid_argument, "the size of a font must be from 1 to 4096 pixels");
    }
    const std::u32string wanted = characters_to_bake(options);
    TrueTypeBaker baker(importer, bytes, options);
    std::string missing;
    for (const char32_t character : wanted) {
        if (!baker.add(character) && character != U' ') {
            append_utf8(missing, character);
        }
    }
    if (!missing.empty() && !options.characters.empty()) {
        importer.warn(concat("it lacks the characters ", cite(missing)));
    }
    return std::move(baker).finish();
}

} // namespace flipsheet::formats
