#pragma once

#include "text/line_layout.hpp"
#include "text/recent_layouts.hpp"

namespace flipsheet {

/// A string and its style, set in the font of its sprite's sheet. It draws the first `property::Letters` of its
/// letters.
class TextShape final : public Shape {
public:
    static const ShapeKind kind;

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    [[nodiscard]] const TextStyle& style() const noexcept { return style_; }
    /// The style is valid.
    void set(std::string_view text, const TextStyle& style);

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    [[nodiscard]] std::uint64_t phase(const ShapeContext& sprite) const override;
    [[nodiscard]] bool is_timed() const noexcept override;
    void follow_content(const ContentMap& content) override;
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    /// All shadows are drawn first, and then all outlines, so that neither covers a letter.
    enum class Coat : std::uint8_t { shadow, outline, letter };

    /// It has been laid out, and has a font.
    [[nodiscard]] std::span<const PlacedGlyph> glyphs() const;
    [[nodiscard]] bool has(Coat coat) const noexcept;
    [[nodiscard]] Time time_of(const ShapeContext& sprite) const noexcept;
    /// Around all that a glyph may draw, in any coat and at any time.
    [[nodiscard]] Bounds reach_of(const PlacedGlyph& glyph) const noexcept;
    void fill_part(const PlacedGlyph& glyph, Coat coat, Time time, float detail, Part& part) const;

    std::string text_;
    TextStyle style_;
    SheetFont* font_ = nullptr;
    RecentLayouts::Id layout_id_{};
    mutable std::vector<PlacedGlyph> glyphs_; ///< It may be left empty while the font has them.
    std::optional<ShapeFacts> facts_; ///< While the glyphs are those of the string, so revealing one costs no layout.
};

} // namespace flipsheet
