#pragma once

#include "import/importer.hpp"

#include <flipsheet/import/font.hpp>

namespace flipsheet::formats {

bool is_truetype(std::string_view bytes);
FontSheet import_truetype(Importer& importer, std::string_view bytes, const FontOptions& options);

/// Checks one font of a file before stb_truetype, which checks nothing, reads it. It covers every 32-bit offset and
/// count that stb follows, except within CFF outlines. The 16-bit ones cannot lead more than `slack` bytes past the
/// end of the file, so stb must be given a copy with so many zeros after it. Each check throws `Error`.
class TrueTypeChecks {
public:
    static constexpr std::size_t slack = std::size_t{1} << 20U;

    TrueTypeChecks(std::string_view bytes, int face);

    [[nodiscard]] int font_start() const { return static_cast<int>(start_); }
    /// Empty if the font lacks it.
    [[nodiscard]] std::string_view table(std::string_view tag) const;
    /// The offset in the file of the best map from characters to glyphs.
    [[nodiscard]] int character_map() const;
    void check_glyph(int glyph) const;

private:
    void check_positioning() const;
    void check_outline(std::uint32_t glyph, int depth, int& parts_left) const;

    std::string_view bytes_;
    std::uint32_t start_ = 0;
    std::map<std::string_view, std::string_view> tables_;
};

} // namespace flipsheet::formats
