#include "text/sheet_font.hpp"
#include "text/line_layout.hpp"
#include "text/recent_layouts.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

void check_glyphs(const FontSheet& art) {
    const auto in_range = [](float value) { return std::abs(value) <= 1e6F; };
    if (!in_range(art.font.line_height) || !in_range(art.font.baseline)) {
        throw Error(ErrorCode::invalid_argument,
                    concat("font '", art.sheet.name, "': its line height or its baseline is out of range"));
    }
    for (const char32_t code : art.font.characters()) {
        const Glyph& glyph = *art.font.find(code);
        if (glyph.frame >= art.sheet.frame_count() || !in_range(glyph.offset.x) || !in_range(glyph.offset.y) ||
            !in_range(glyph.advance)) {
            throw Error(ErrorCode::invalid_argument,
                        concat("font '", art.sheet.name, "': the glyph of character ", std::uint32_t{code},
                               " has a frame or a measurement that is out of range"));
        }
    }
}

/// Gives the sheet one more frame, an empty box, and returns its glyph.
Glyph add_box(FontSheet& art) {
    const int height = std::clamp(static_cast<int>(art.font.line_height * 0.75F), 3, 256);
    const int width = std::max(height * 2 / 3, 3);
    Image box{width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), white)};
    for (int y = 1; y < height - 1; ++y) {
        std::fill_n(&box.at(1, y), width - 2, transparent);
    }
    const Atlas& atlas = art.sheet.atlas();
    std::vector pages(atlas.pages().begin(), atlas.pages().end());
    std::vector frames(atlas.frames().begin(), atlas.frames().end());
    std::vector names(art.sheet.frame_names().begin(), art.sheet.frame_names().end());
    frames.push_back({.page = static_cast<int>(pages.size()), .rect = {0, 0, width, height}, .size = {width, height}});
    pages.push_back(std::move(box));
    names.emplace_back("replacement");
    Sheet sheet(Atlas(std::move(pages), std::move(frames)).with_sampling(atlas.sampling()), std::move(names));
    if (atlas.palette().height > 0) {
        sheet.set_palette(atlas.palette());
    }
    sheet.name = art.sheet.name;
    sheet.info = art.sheet.info;
    art.sheet = std::move(sheet);
    return {art.sheet.frame_count() - 1,
            {0, std::max(0.0F, std::floor(art.font.baseline) - static_cast<float>(height))},
            static_cast<float>(width + 1)};
}

/// Afterwards the font has a space and U+FFFD.
void complete(FontSheet& art) {
    if (art.font.find(' ') == nullptr) {
        art.font.set_glyph(' ', {.advance = std::ceil(art.font.line_height / 4)});
    }
    if (art.font.find(0xFFFD) == nullptr) {
        const Glyph* question_mark = art.font.find('?');
        art.font.set_glyph(0xFFFD, question_mark != nullptr ? *question_mark : add_box(art));
    }
}

} // namespace

std::shared_ptr<SheetFont> SheetFont::add_to(Scene& scene, FontSheet art) {
    check_glyphs(art);
    complete(art);
    SceneCore& core = scene.core();
    const SheetId id = scene.add_sheet(std::move(art.sheet));
    const Sheet& sheet = core.content.sheet(id).sheet;
    auto font = std::make_shared<SheetFont>(core.link, id, std::move(art.font), sheet);
    core.surroundings.sheets.set_content(font->index(), font);
    font->restart_cache(sheet.atlas());
    return font;
}

SheetFont::SheetFont(std::shared_ptr<const SceneLink> link, SheetId id, Font font, const Sheet& sheet)
    : link_(std::move(link)), id_(id), font_(font), first_font_(std::move(font)),
      first_names_(sheet.frame_names().begin(), sheet.frame_names().end()),
      face_(FontFile::of(font_) != nullptr ? FontFile::of(font_)->open() : nullptr),
      layout_(std::make_unique<TextLayout>()), recent_layouts_(std::make_unique<RecentLayouts>()) {}

SheetFont::~SheetFont() = default;

SheetFont* SheetFont::find_other(SheetId id) const noexcept {
    return core() != nullptr && core()->content.sheets().contains(id)
               ? dynamic_cast<SheetFont*>(core()->surroundings.sheets[static_cast<SheetIndex>(id.index)].content.get())
               : nullptr;
}

bool SheetFont::shapes(char32_t code) const {
    return face_ && !FontFile::is_replaced(first_font_, code) && (code == 0xFFFD || face_->index_of(code) != 0);
}

void SheetFont::follow_art(const Sheet& sheet) {
    const FrameMap frames = match_frames<std::string>(first_names_, sheet.frame_names());
    for (const char32_t code : first_font_.characters()) {
        Glyph glyph = *first_font_.find(code);
        glyph.frame = glyph.frame >= 0 ? static_cast<int>(frames[static_cast<std::size_t>(glyph.frame)]) : -1;
        font_.set_glyph(code, glyph);
    }
    restart_cache(sheet.atlas());
}

void SheetFont::tidy() {
    if (cache_.is_overgrown()) {
        restart_cache(cache_.sheet());
    }
}

void SheetFont::restart_cache(Atlas sheet) { // NOLINT(performance-unnecessary-value-param): it may be the cache's own.
    cache_.start(sheet, face_ != nullptr);
    core()->surroundings.sheets.draw_from(index(), cache_.atlas());
}

std::uint32_t SheetFont::frame_for(const GlyphLook& look) {
    if (const std::optional<std::uint32_t> known = cache_.find(look)) {
        return *known;
    }
    const std::uint32_t frame = draw(look);
    SheetTable& sheets = core()->surroundings.sheets;
    sheets.draw_from(index(), cache_.atlas());
    if (cache_.is_overgrown()) {
        sheets.ask_to_tidy();
    }
    return frame;
}

std::uint32_t SheetFont::draw(const GlyphLook& look) try {
    const Atlas& sheet = cache_.sheet();
    if (std::ranges::any_of(sheet.pages(), [](const Image& page) { return page.pixels.empty(); })) {
        throw Error(ErrorCode::unsupported, "its pixels are in a texture of the host's");
    }
    GlyphPicture picture = look.is_in_file ? face_->draw(look.number, look.detail, look.shift)
                                           : GlyphPicture{sheet.image(static_cast<int>(look.number))};
    if (look.spread >= 0 && !picture.image.pixels.empty()) {
        picture = spread_out(picture, look.spread);
    }
    const Vec2 pen = look.is_in_file ? Vec2{} : frames()[look.number].pivot;
    return cache_.add(look, std::move(picture.image), pen - Vec2{picture.corner.x, picture.corner.y});
} catch (const Error& error) {
    core()->diagnostics.tell("draw", "a glyph of the font '", core()->content.sheet(id_).sheet.name,
                             "' is left out: ", error.what());
    return cache_.add(look, {}, {});
}

} // namespace flipsheet
