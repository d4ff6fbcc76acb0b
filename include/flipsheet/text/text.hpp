#pragma once

#include <flipsheet/scene/scene.hpp>
#include <flipsheet/sheet/font.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Where each line goes between the sides of its text.
enum class Align : std::uint8_t { left, center, right };

/// Colours the characters that begin at the bytes from `begin` up to, but not including, `end`.
struct ColorSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
    Color color = white; ///< Multiplies the font's art, as does the sprite's tint.
};

/// How a text is laid out. Lengths are in pixels, before the sprite's scale, and within ±1,000,000.
struct TextStyle {
    /// Lines wrap to this width: at spaces, between Chinese or Japanese characters, or else within a word.
    /// It is then the width of the text. With 0, lines end only at line breaks.
    float width = 0;
    Align align = Align::left;
    Vec2 pivot{};             ///< The point of the text that is at the sprite's position, as a fraction of its size.
    float letter_spacing = 0; ///< Added between characters.
    float line_spacing = 0;   ///< Added between lines.
    std::vector<ColorSpan> colors{}; ///< Where they overlap, the later counts.
};

/// Shows text in one font. A text is one sprite, which draws a quad for each letter. So it is moved, ordered, attached,
/// tweened, picked, saved and despawned through the scene, like any other.
///
/// Text is UTF-8, and never markup. A byte that is not UTF-8, or a character that the font lacks, is shown as U+FFFD;
/// or, if the font lacks that, as '?' or an empty box. Characters are set one by one from left to right, with kerning.
/// There is no shaping, so scripts such as Arabic, Hebrew and Devanagari do not come out right.
///
/// The scene must outlive it, and must not be moved. One that was moved from can only be assigned to or destroyed.
class FLIPSHEET_API Typesetter {
public:
    /// Adds the font's sheet to the scene, where it stays until `Scene::remove_sheet`.
    /// Throws `Error` if a glyph names a frame that the sheet lacks, or has a measurement that is not finite.
    Typesetter(Scene& scene, FontSheet font);
    /// Takes over another typesetter's font.
    Typesetter(Typesetter&& other) noexcept;
    /// Replaces this typesetter's font by another's.
    Typesetter& operator=(Typesetter&& other) noexcept;
    /// Forgets the font's measurements. Its sheet and its texts stay in the scene.
    ~Typesetter();

    /// The sheet of the font's glyphs.
    [[nodiscard]] SheetId sheet() const noexcept;
    /// The font's measurements.
    [[nodiscard]] const Font& font() const noexcept;

    /// Spawns a sprite that shows a text. The description's clip, machine, sheet and frame are not used.
    /// Null if the description or the style has a value that is out of range.
    SpriteId spawn(std::string_view text, const SpriteDesc& desc = {}, const TextStyle& style = {});
    /// Replaces the text of a sprite that shows this font's sheet, and shows all of its letters. For any other sprite,
    /// or a style that is out of range, it changes nothing and returns false.
    bool set_text(SpriteId id, std::string_view text, const TextStyle& style = {});
    /// The width and height that a text would have. Zero if the style is out of range.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;

    /// How many *letters* a sprite's text has: those are the characters that draw something. 0 if it is not a text.
    [[nodiscard]] int letters(SpriteId id) const noexcept;
    /// How many of the letters of a sprite's text are shown. 0 if it is not a text.
    [[nodiscard]] int revealed(SpriteId id) const noexcept;
    /// Shows only the first `count` letters, each in its final place. To type a text out, tween its `letters`.
    void reveal(SpriteId id, int count);

private:
    struct State;
    [[nodiscard]] State& state() const noexcept;

    std::unique_ptr<State> state_;
};

} // namespace flipsheet
