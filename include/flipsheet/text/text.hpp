#pragma once

#include <flipsheet/scene/scene.hpp>
#include <flipsheet/sheet/font.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Where each line goes between the sides of its text.
enum class Align : std::uint8_t {
    left,
    center,
    right,
    start, ///< Left, unless its paragraph runs from right to left.
};

/// Colours the characters that begin at the bytes from `begin` up to, but not including, `end`.
struct ColorSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    Color color = white; ///< Multiplies the font's art, as does the sprite's tint.
    friend bool operator==(const ColorSpan&, const ColorSpan&) = default;
};

/// Sets the characters that begin at those bytes in another font, on the same baseline.
struct FontSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    SheetId font{}; ///< The `sheet` of any `Typesetter` of the scene.
    friend bool operator==(const FontSpan&, const FontSpan&) = default;
};

/// Shows a picture in place of the characters that begin at those bytes, or before `begin` if there are none.
/// It counts as one letter, and is centred on the height of the font's line.
struct IconSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    SheetId sheet{};
    int frame = 0;
    ClipId clip{}; ///< In place of those two. It plays on the shared clock of the text's time group.
    float scale = 1;
    Vec2 offset{};
    friend bool operator==(const IconSpan&, const IconSpan&) = default;
};

enum class LetterMotion : std::uint8_t {
    wave,  ///< Each goes up and down once in a period, a little after the one before.
    shake, ///< Each jumps to a new place twelve times in a period.
};

/// Moves the letters that begin at those bytes, by the shared clock of the text's time group.
struct MotionSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    LetterMotion motion = LetterMotion::wave;
    float reach = 2; ///< How far a letter goes from its place.
    Time period = std::chrono::milliseconds(600);
    friend bool operator==(const MotionSpan&, const MotionSpan&) = default;
};

/// How a text is laid out. Lengths are in pixels, before the sprite's scale, and within ±1,000,000.
struct TextStyle {
    static constexpr float max_outline_width = 128;

    /// Lines wrap to this width: where Unicode's rules allow a break, or else within a word.
    /// It is then the width of the text. With 0, lines end only at line breaks.
    float width = 0;
    Align align = Align::start;
    Vec2 pivot{};             ///< The point of the text that is at the sprite's position, as a fraction of its size.
    float letter_spacing = 0; ///< Added between characters.
    float line_spacing = 0;   ///< Added between lines.
    std::vector<ColorSpan> colors{}; ///< Where spans of one kind overlap, the later counts.
    std::vector<FontSpan> fonts{};
    std::vector<IconSpan> icons{}; ///< But of these, the one that begins first.
    std::vector<MotionSpan> motions{};
    int max_lines = 0; ///< If the text needs more, the last ends in an ellipsis. 0 is no limit.
    float outline_width = 0;
    Color outline_color{0, 0, 0};
    Vec2 shadow_offset{}; ///< With zero, there is no shadow.
    Color shadow_color{0, 0, 0, 160};
    friend bool operator==(const TextStyle&, const TextStyle&) = default;
};

/// A place between two characters of a text, for a text field.
struct Caret {
    Vec2 top{}; ///< Of its line there, from the sprite's pivot, as in `Attachment::offset`.
    float height = 0;
    std::size_t byte = 0;     ///< Of the character that follows it.
    std::size_t previous = 0; ///< The bytes of the places before and after it. At an end of the text, that is its own.
    std::size_t next = 0;
    friend bool operator==(const Caret&, const Caret&) = default;
};

/// Shows text in one font. A text is one sprite, which draws a quad for each letter. So it is moved, ordered, attached,
/// tweened, picked, saved and despawned through the scene, like any other.
///
/// Text is UTF-8, and never markup. A byte that is not UTF-8, or a character that the font and its fallbacks lack, is
/// shown as U+FFFD; or, if the font lacks that, as '?' or an empty box. Each paragraph runs in the direction of its
/// first letter. A TrueType or OpenType font is shaped, and is drawn afresh for the size that it has on the screen.
///
/// It follows its scene when that is moved, and shows nothing once that is gone. One that was moved from can only be
/// assigned to or destroyed.
class FLIPSHEET_API Typesetter {
public:
    /// Adds the font's sheet to the scene, where it stays until `Scene::remove_sheet`.
    /// Throws `Error` if a glyph names a frame that the sheet lacks, or has a measurement that is not finite.
    Typesetter(Scene& scene, FontSheet font);
    /// Takes over another typesetter's font.
    Typesetter(Typesetter&& other) noexcept;
    /// Replaces this typesetter's font by another's.
    Typesetter& operator=(Typesetter&& other) noexcept;
    /// Its font and its texts stay in the scene.
    ~Typesetter();

    /// The sheet of the font's glyphs.
    [[nodiscard]] SheetId sheet() const noexcept;
    /// The font's measurements.
    [[nodiscard]] const Font& font() const noexcept;

    /// Adds a font to the scene, to take characters from that this one and its earlier fallbacks lack. Returns its
    /// sheet. Throws `Error` as the constructor does.
    SheetId add_fallback(FontSheet font);
    /// Adds as a fallback the font that has that `sheet`. Returns false if there is no such font in the scene.
    bool add_fallback(SheetId font);
    /// Sets how many bytes the pictures that are drawn for this font may take before those out of view are dropped.
    /// The default is 16 MiB. They take about as much again in video memory.
    void set_glyph_memory(std::size_t bytes) noexcept;

    /// Spawns a sprite that shows a text. The description's clip, machine, sheet and frame are not used.
    /// Null if the description or the style has a value that is out of range.
    SpriteId spawn(std::string_view text, const SpriteDesc& desc = {}, const TextStyle& style = {});
    /// Replaces the text of a sprite that shows this font's sheet, and keeps its style. All the new letters show, even
    /// if the old ones were being typed out. For any other sprite it changes nothing, and returns false.
    bool set_text(SpriteId id, std::string_view text);
    /// Replaces a sprite's text and its style. If the style is out of range, it changes nothing and returns false.
    bool set_text(SpriteId id, std::string_view text, const TextStyle& style);
    /// The width and height that a text would have. Zero if the style is out of range.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;
    /// A sprite's text. It is valid until that changes. Empty if it is not a text.
    [[nodiscard]] std::string_view text(SpriteId id) const noexcept;
    /// The place before the character of a sprite's text that has that byte, or after the last.
    [[nodiscard]] Caret caret(SpriteId id, std::size_t byte) const;
    /// The byte of the place in a sprite's text that is nearest to a point of the world.
    [[nodiscard]] std::size_t byte_at(SpriteId id, Vec2 point) const;

    /// How many *letters* a sprite's text has. A letter is a character that draws something, with its accents; or
    /// several that are drawn as one, as in a ligature. 0 if it is not a text.
    [[nodiscard]] int letters(SpriteId id) const noexcept;
    /// How many of the letters of a sprite's text are shown. 0 if it is not a text.
    [[nodiscard]] int revealed(SpriteId id) const noexcept;
    /// Shows only the first `count` letters in the order of reading, each in its final place. To type a text out, tween
    /// its `letters`.
    void reveal(SpriteId id, int count);

private:
    struct State;
    [[nodiscard]] State& state() const noexcept;

    std::unique_ptr<State> state_;
};

} // namespace flipsheet
