#include "c/descriptions.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

constexpr const char* no_font = "the sheet is no font";

Font& font_in(Art& art) { return const_cast<Font&>(art.as<FontSheet>(no_font).font); }

FontOptions font_options_of(const fls_font_desc* desc) {
    const fls_font_desc all = complete(desc, fls_init_font_desc);
    return {.size = all.size,
            .characters = from_c(all.characters),
            .antialias = all.antialias,
            .face = all.face,
            .read = reader_of(all.read, all.user),
            .language = from_c(all.language)};
}

fls_sheet_id add_font(fls_scene& scene, FontSheet art) {
    Typesetter font(scene.own, std::move(art));
    const SheetId id = succeeded(font.sheet());
    scene.fonts.emplace(id, std::move(font));
    return to_c(id);
}

fls_sheet_id add_loaded_font(fls_scene& scene, FontSheet art) {
    warn_of(art.sheet);
    return add_font(scene, std::move(art));
}

Typesetter& font_of(fls_scene& scene, fls_sheet_id sheet) {
    const auto found = scene.fonts.find(from_c(sheet));
    if (found == scene.fonts.end()) {
        throw Refusal{FLS_ERROR_STALE, "the sheet is not that of a font of this scene"};
    }
    return found->second;
}

Typesetter& font_of(fls_scene& scene, fls_sprite_id text) {
    return font_of(scene, to_c(scene.own.sheet_of(live(scene.own, text))));
}

IconSpan icon_of(const fls_icon_span* span) {
    const fls_icon_span all = complete(span, fls_init_icon_span);
    return {all.begin, all.end, from_c(all.sheet), all.frame, from_c(all.clip), all.scale, from_c(all.offset)};
}

MotionSpan motion_of(const fls_motion_span* span) {
    const fls_motion_span all = complete(span, fls_init_motion_span);
    return {all.begin, all.end, enum_of(all.motion, LetterMotion::shake, "there is no such motion"), all.reach,
            time_of(all.period)};
}

TextStyle style_of(const fls_text_desc* desc) {
    const fls_text_desc all = complete(desc, fls_init_text_desc);
    const auto color_span_of = [](const fls_color_span& span) {
        return ColorSpan{span.begin, span.end, from_c(span.color)};
    };
    const auto font_span_of = [](const fls_font_span& span) {
        return FontSpan{span.begin, span.end, from_c(span.font)};
    };
    return {.width = all.width,
            .align = enum_of(all.align, Align::start, "there is no such alignment"),
            .pivot = from_c(all.pivot),
            .letter_spacing = all.letter_spacing,
            .line_spacing = all.line_spacing,
            .colors = vector_of(span_of(all.colors, all.color_count, "colors"), color_span_of),
            .fonts = vector_of(span_of(all.fonts, all.font_count, "fonts"), font_span_of),
            .icons = convert_each(all.icons, all.icon_count, "icons", icon_of),
            .motions = convert_each(all.motions, all.motion_count, "motions", motion_of),
            .max_lines = all.max_lines,
            .outline_width = all.outline_width,
            .outline_color = from_c(all.outline_color),
            .shadow_offset = from_c(all.shadow_offset),
            .shadow_color = from_c(all.shadow_color)};
}

} // namespace

void fls_init_font_desc(fls_font_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_font_desc& font) {
        font.size = 16;
        font.antialias = true;
    });
}

void fls_init_icon_span(fls_icon_span* desc, size_t size) {
    write_defaults(desc, size, [](fls_icon_span& icon) { icon.scale = 1; });
}

void fls_init_motion_span(fls_motion_span* desc, size_t size) {
    write_defaults(desc, size, [](fls_motion_span& motion) {
        motion.reach = MotionSpan{}.reach;
        motion.period = to_c(MotionSpan{}.period);
    });
}

void fls_init_text_desc(fls_text_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_text_desc& style) {
        style.align = FLS_ALIGN_START;
        style.outline_color = to_c(TextStyle{}.outline_color);
        style.shadow_color = to_c(TextStyle{}.shadow_color);
    });
}

fls_sheet* fls_load_font(const char* path, const fls_font_desc* desc) {
    return create_loaded(__func__, [&] { return load_font(path_of(path), font_options_of(desc)); });
}

fls_sheet* fls_load_font_from_memory(const void* bytes, size_t size, const char* name, const fls_font_desc* desc) {
    return create_loaded(__func__,
                         [&] { return load_font(bytes_of(bytes, size), path_of(name), font_options_of(desc)); });
}

fls_sheet* fls_grid_font(const fls_sheet* art, const char* characters, bool proportional, int32_t spacing) {
    return create<fls_sheet>(__func__, [&] {
        return Art{grid_font(art_of(art).sheet(), given(characters, "characters"), {proportional, spacing})};
    });
}

bool fls_sheet_glyph(const fls_sheet* sheet, uint32_t character, fls_glyph* glyph) {
    return value_of(sheet, __func__, [&](const Art& art) {
        const Glyph* found = art.as<FontSheet>(no_font).font.find(character);
        *given(glyph, "glyph") =
            found != nullptr ? fls_glyph{found->frame, to_c(found->offset), found->advance} : fls_glyph{};
        return found != nullptr;
    });
}

fls_result fls_sheet_set_glyph(fls_sheet* sheet, uint32_t character, fls_glyph glyph) {
    return attempt(sheet, __func__, [&](Art& art) {
        font_in(art).set_glyph(character, {glyph.frame, checked(glyph.offset), checked(glyph.advance)});
    });
}

fls_result fls_sheet_set_kerning(fls_sheet* sheet, uint32_t first, uint32_t second, float amount) {
    return attempt(sheet, __func__, [&](Art& art) { font_in(art).set_kerning(first, second, checked(amount)); });
}

fls_sheet_id fls_scene_add_font(fls_scene* scene, const fls_sheet* art) {
    return value_of(scene, __func__, [&](Scene&) { return add_font(*scene, art_of(art).as<FontSheet>(no_font)); });
}

fls_result fls_scene_load_font(fls_scene* scene, const char* path, float size, const char* characters,
                               fls_sheet_id* font) {
    return attempt(scene, __func__, [&](Scene&) {
        given(font, "font");
        *font = add_loaded_font(*scene, load_font(path_of(path), {.size = size, .characters = from_c(characters)}));
    });
}

fls_result fls_scene_load_grid_font(fls_scene* scene, const char* path, int32_t cell_width, int32_t cell_height,
                                    const char* characters, int32_t spacing, fls_sheet_id* font) {
    return attempt(scene, __func__, [&](Scene&) {
        given(font, "font");
        *font = add_loaded_font(*scene, grid_font(load(path_of(path), {.cell = {cell_width, cell_height}}),
                                                  given(characters, "characters"), {.spacing = spacing}));
    });
}

fls_result fls_scene_add_fallback(fls_scene* scene, fls_sheet_id font, fls_sheet_id fallback) {
    return attempt(scene, __func__,
                   [&](Scene&) { succeeded(font_of(*scene, font).add_fallback(font_of(*scene, fallback).sheet())); });
}

fls_result fls_scene_set_glyph_memory(fls_scene* scene, fls_sheet_id font, size_t limit) {
    return attempt(scene, __func__, [&](Scene&) { font_of(*scene, font).set_glyph_memory(limit); });
}

float fls_scene_line_height(fls_scene* scene, fls_sheet_id font) {
    return value_of(scene, __func__, [&](Scene&) { return font_of(*scene, font).font().line_height; });
}

float fls_scene_baseline(fls_scene* scene, fls_sheet_id font) {
    return value_of(scene, __func__, [&](Scene&) { return font_of(*scene, font).font().baseline; });
}

fls_sprite_id fls_scene_spawn_text(fls_scene* scene, fls_sheet_id font, const char* text, const fls_sprite_desc* desc,
                                   const fls_text_desc* style) {
    return value_of(scene, __func__, [&](Scene&) {
        return to_c(succeeded(font_of(*scene, font).spawn(given(text, "text"), sprite_of(desc), style_of(style))));
    });
}

fls_result fls_scene_set_text(fls_scene* scene, fls_sprite_id sprite, const char* text, const fls_text_desc* style) {
    return attempt(scene, __func__, [&](Scene&) {
        Typesetter& font = font_of(*scene, sprite);
        given(text, "text");
        succeeded(style != nullptr ? font.set_text(from_c(sprite), text, style_of(style))
                                   : font.set_text(from_c(sprite), text));
    });
}

fls_vec2 fls_scene_measure_text(fls_scene* scene, fls_sheet_id font, const char* text, const fls_text_desc* style) {
    return value_of(scene, __func__,
                    [&](Scene&) { return to_c(font_of(*scene, font).measure(given(text, "text"), style_of(style))); });
}

const char* fls_scene_text(fls_scene* scene, fls_sprite_id sprite) {
    return value_or<const char*>("", scene, __func__, [&](Scene&) {
        return to_c(Kept()(std::string(font_of(*scene, sprite).text(from_c(sprite)))));
    });
}

fls_caret fls_scene_caret(fls_scene* scene, fls_sprite_id sprite, size_t byte) {
    return value_of(scene, __func__, [&](Scene&) {
        const Caret caret = font_of(*scene, sprite).caret(from_c(sprite), byte);
        return fls_caret{to_c(caret.top), caret.height, caret.byte, caret.previous, caret.next};
    });
}

size_t fls_scene_byte_at(fls_scene* scene, fls_sprite_id sprite, fls_vec2 point) {
    return value_of(scene, __func__,
                    [&](Scene&) { return font_of(*scene, sprite).byte_at(from_c(sprite), checked(point)); });
}

int32_t fls_scene_letters(fls_scene* scene, fls_sprite_id sprite) {
    return value_of(scene, __func__, [&](Scene&) { return font_of(*scene, sprite).letters(from_c(sprite)); });
}

int32_t fls_scene_revealed(fls_scene* scene, fls_sprite_id sprite) {
    return value_of(scene, __func__, [&](Scene&) { return font_of(*scene, sprite).revealed(from_c(sprite)); });
}

fls_result fls_scene_reveal(fls_scene* scene, fls_sprite_id sprite, int32_t letters) {
    return attempt(scene, __func__, [&](Scene&) { font_of(*scene, sprite).reveal(from_c(sprite), letters); });
}
