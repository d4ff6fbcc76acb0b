#pragma once

#include "scene/scene_core.hpp"
#include "text/glyph_cache.hpp"

namespace flipsheet {

class RecentLayouts;
class TextLayout;

/// The font whose glyphs a sheet holds. When the sheet gets new art, each glyph finds its frame again by name.
class SheetFont final : public SheetContent {
public:
    /// Adds the sheet to the scene, with the font as its content. Throws `Error` if a measurement is out of range.
    static std::shared_ptr<SheetFont> add_to(Scene& scene, FontSheet art);
    /// The font has a space and U+FFFD.
    SheetFont(std::shared_ptr<const SceneLink> link, SheetId id, Font font, const Sheet& sheet);
    ~SheetFont() override;

    /// Null once the scene is gone.
    [[nodiscard]] SceneCore* core() const noexcept { return link_->core(); }
    [[nodiscard]] SheetId id() const noexcept { return id_; }
    [[nodiscard]] SheetIndex index() const noexcept { return static_cast<SheetIndex>(id_.index); }
    [[nodiscard]] const Font& font() const noexcept { return font_; }
    /// Those of its sheet.
    [[nodiscard]] std::span<const Frame> frames() const noexcept { return cache_.sheet().frames(); }
    /// Another font of its scene, or null.
    [[nodiscard]] SheetFont* find_other(SheetId id) const noexcept;
    [[nodiscard]] TextLayout& layout() const noexcept { return *layout_; }
    [[nodiscard]] RecentLayouts& recent_layouts() const noexcept { return *recent_layouts_; }

    /// Null for a font that is made of pictures.
    [[nodiscard]] FontFace* face() const noexcept { return face_.get(); }
    /// Whether a character is taken from its file, and not from a `Glyph`.
    [[nodiscard]] bool shapes(char32_t code) const;
    [[nodiscard]] bool has(char32_t code) const { return font_.find(code) != nullptr || shapes(code); }
    /// Whether its glyphs are drawn for the size and the place that they have on the screen.
    [[nodiscard]] bool has_detail() const noexcept { return face_ && FontFile::of(font_)->antialias; }
    /// The frame for a look, which is drawn if it is new; `no_frame` if it is blank.
    std::uint32_t frame_for(const GlyphLook& look);

    void follow_art(const Sheet& sheet) override;
    void tidy() override;

    std::vector<SheetId> fallbacks;
    void set_memory_limit(std::size_t bytes) noexcept { cache_.limit = bytes; }

private:
    void restart_cache(Atlas sheet);
    std::uint32_t draw(const GlyphLook& look);

    std::shared_ptr<const SceneLink> link_;
    SheetId id_;
    Font font_;
    Font first_font_; ///< As it was given, with the names of its frames, so that a glyph that was lost can return.
    std::vector<std::string> first_names_;
    std::unique_ptr<FontFace> face_;
    GlyphCache cache_;
    std::unique_ptr<TextLayout> layout_; ///< Working memory.
    std::unique_ptr<RecentLayouts> recent_layouts_;
};

} // namespace flipsheet
