#pragma once

#include <flipsheet/import/load.hpp>
#include <flipsheet/sheet/font.hpp>

namespace flipsheet {

/// All but `read` and `limits` apply only to TrueType and OpenType, since a BMFont is already made of pictures.
struct FontOptions {
    float size = 16; ///< The height of the em in pixels, as with `font-size` in CSS.
    /// The characters that get a `Glyph` and a frame in the sheet, as UTF-8: by default, those of Latin-1. A warning
    /// lists those that the font lacks. A `Typesetter` shows any character of the font, whatever this says.
    std::string characters{};
    bool antialias = true; ///< Without it each pixel is opaque or transparent, which suits pixel fonts.
    int face = 0;          ///< Which font of a collection (.ttc) to read, counted from 0.

    ReadFile read{}; ///< Replaces the disk, as in `LoadOptions`.
    Limits limits{};
    std::string language{}; ///< A tag such as "tr" or "zh-Hant", for a font whose forms differ between languages.
};

/// Reads a BMFont (text, XML or binary), or a TrueType or OpenType font, whose glyphs are white. The format is told by
/// the content. The sheet's `name` is the file's stem, and its `info` lists the files read and what was ignored.
/// Needs no GL, and may run on several threads at once. Throws `Error`.
FLIPSHEET_API FontSheet load_font(const std::filesystem::path& file, const FontOptions& options = {});

/// Reads a BMFont, TrueType or OpenType font from the bytes of its file. `name` stands for the file's path: any images
/// that it names are looked for from there. Throws `Error`.
FLIPSHEET_API FontSheet load_font(std::span<const std::byte> bytes, const std::filesystem::path& name,
                                  const FontOptions& options = {});

} // namespace flipsheet
