#pragma once

#include "text/clusters.hpp"

namespace flipsheet {

/// Letters that are pictures lie on whole pixels, so that they stay sharp.
inline float whole_pixel(float value) noexcept { return std::floor(value + 0.5F); }

/// Breaks a text into lines, and puts those in order. It holds the last text that it was given.
class TextLayout {
public:
    /// Returns what counts as the text's bounds.
    Bounds lay_out(SheetFont& font, std::string_view text, const TextStyle& style);
    /// Replaces `glyphs` by the text's, in the order of reading. Returns how many letters there are.
    std::uint32_t list_glyphs(std::vector<PlacedGlyph>& glyphs) const;
    /// Every place for a caret, in order. There is at least one.
    [[nodiscard]] std::vector<Caret> carets() const;

private:
    struct Line {
        Range clusters{};
        std::size_t drawn_end = 0; ///< Spaces at its end come after this.
        unicode::Level level = 0;
        std::optional<std::size_t> end_byte{}; ///< Nothing if it goes on in the next line.
        float width = 0;
        float ascent = 0; ///< From its top to its baseline.
        float height = 0;
        Vec2 corner{};
    };

    /// Returns false if the text has been cut short.
    bool add_paragraph(Range paragraph);
    /// The first of some clusters that does not fit on a line of that width which begins with `first`.
    std::size_t first_too_many(std::size_t first, float width);
    void find_line_ends(Range paragraph, std::size_t first_cluster);
    void add_cut_line(Range rest, unicode::Level level);
    /// Makes a line of the clusters from that one on.
    Line& add_line(std::size_t first_cluster, unicode::Level level);
    void measure_height(Line& line) const;
    void put_in_order(Line& line);
    /// Moves the pen over a cluster.
    float after(float pen, Cluster& cluster, bool is_first) const noexcept;
    [[nodiscard]] std::size_t byte_of(std::size_t place) const noexcept;

    const Font* font_ = nullptr;
    const TextStyle* style_ = nullptr; ///< During `lay_out`.
    StyledText text_;
    Clusters clusters_;
    std::vector<Line> lines_;
    std::vector<char> may_end_;      ///< For each character of a paragraph, whether a line may end after it.
    std::vector<std::size_t> ends_;  ///< The characters before which its lines do, but for the last.
    std::vector<std::size_t> order_; ///< A line's clusters, from left to right.
};

} // namespace flipsheet
