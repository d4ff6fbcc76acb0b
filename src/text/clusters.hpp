#pragma once

#include "text/styled_text.hpp"

namespace flipsheet {

/// What an icon shows.
struct IconFrame {
    SheetIndex sheet = no_sheet;
    std::uint32_t frame = no_frame;
};
/// At a time of the shared clock. No sheet if its art is missing.
IconFrame frame_of(const SceneCore* core, const IconSpan& icon, Time time) noexcept;

/// One thing that a text draws.
struct PlacedGlyph {
    enum Source : std::uint8_t { frame, file, icon };

    SheetFont* font = nullptr;
    Source source = frame;
    std::uint32_t number = 0; ///< Of its frame, its glyph in the file, or its span.
    Vec2 place{};             ///< Of the frame's pivot, or of the pen on the baseline.
    Bounds ink{};             ///< From there.
    Color color = white;
    std::uint32_t motion = no_span;
    std::uint32_t letter = 0;
};

/// Characters that are drawn, revealed and wrapped as one.
struct Cluster {
    Range characters{};
    Range glyphs{}; ///< Those that draw something. Their places are from its left end on the baseline.
    float advance = 0;
    float kerning = 0; ///< With the cluster that is read before it.
    float spacing = 0; ///< What the style adds beside it.
    unicode::Level level = 0;
    bool is_space = false;
    float x = 0; ///< Of its left end, within its line.
};

/// Turns characters into clusters, in the order of reading.
class Clusters {
public:
    /// Appends those of characters that are on one line.
    void append(const StyledText& text, const TextStyle& style, Range line);
    /// Keeps only the first so many.
    void truncate(std::size_t count);

    std::vector<Cluster> all;
    std::vector<PlacedGlyph> glyphs;

private:
    Cluster& begin_cluster(const StyledText& text, const TextStyle& style, Range line, std::size_t place);
    void append_picture(const StyledText& text, const TextStyle& style, Range line, std::size_t place);
    void append_shaped(const StyledText& text, const TextStyle& style, Range line, Range run);

    std::vector<ShapedGlyph> shaped_;
};

} // namespace flipsheet
