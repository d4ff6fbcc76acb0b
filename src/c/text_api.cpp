#include "c/values.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

fls_sheet_id add_font(fls_scene& scene, FontSheet art) {
    Typesetter font(scene.own, std::move(art));
    const SheetId id = font.sheet();
    scene.fonts.emplace(id, std::move(font));
    return to_c<fls_sheet_id>(id);
}

Typesetter& font_of(fls_scene& scene, SheetId sheet) {
    const auto found = scene.fonts.find(sheet);
    if (found == scene.fonts.end()) {
        throw Refusal{FLS_ERROR_STALE, "the sheet is not that of a font of this scene"};
    }
    return found->second;
}

TextStyle style_of(const fls_text_desc* desc) {
    if (desc == nullptr) {
        return {};
    }
    expect(desc->align >= 0 && desc->align <= FLS_ALIGN_START, "there is no such alignment");
    TextStyle style{desc->width, static_cast<Align>(desc->align), from_c(desc->pivot), desc->letter_spacing,
                    desc->line_spacing};
    for (std::size_t i = 0; i < desc->color_count; ++i) {
        const fls_color_span& span = given(desc->colors, "colors")[i];
        style.colors.push_back({span.begin, span.end, from_c(span.color)});
    }
    return style;
}

} // namespace

fls_result fls_scene_load_font(fls_scene* scene, const char* path, float size, const char* characters,
                               fls_sheet_id* font) {
    return attempt(scene, __func__, [&](Scene&) {
        given(font, "font");
        *font = add_font(
            *scene, load_font(path_of(path), {.size = size, .characters = characters != nullptr ? characters : ""}));
    });
}

fls_result fls_scene_load_grid_font(fls_scene* scene, const char* path, int32_t cell_width, int32_t cell_height,
                                    const char* characters, int32_t spacing, fls_sheet_id* font) {
    return attempt(scene, __func__, [&](Scene&) {
        given(font, "font");
        *font = add_font(*scene, grid_font(load(path_of(path), {.cell = {cell_width, cell_height}}),
                                           given(characters, "characters"), {.spacing = spacing}));
    });
}

fls_result fls_scene_add_fallback(fls_scene* scene, fls_sheet_id font, fls_sheet_id fallback) {
    return attempt(scene, __func__, [&](Scene&) {
        font_of(*scene, from_c(font)).add_fallback(font_of(*scene, from_c(fallback)).sheet());
    });
}

fls_text_desc fls_default_text_desc() {
    fls_text_desc desc{};
    desc.align = FLS_ALIGN_START;
    return desc;
}

fls_sprite_id fls_scene_spawn_text(fls_scene* scene, fls_sheet_id font, const char* text, const fls_sprite_desc* sprite,
                                   const fls_text_desc* style) {
    return value_or(fls_sprite_id{}, scene, __func__, [&](Scene&) {
        return to_c<fls_sprite_id>(succeeded(
            scene->status,
            font_of(*scene, from_c(font))
                .spawn(given(text, "text"), sprite != nullptr ? sprite_of(*sprite) : SpriteDesc{}, style_of(style))));
    });
}

fls_result fls_scene_set_text(fls_scene* scene, fls_sprite_id sprite, const char* text, const fls_text_desc* style) {
    return attempt(scene, __func__, [&](Scene& own) {
        succeeded(scene->status, font_of(*scene, own.sheet_of(live(own, sprite)))
                                     .set_text(from_c(sprite), given(text, "text"), style_of(style)));
    });
}

fls_vec2 fls_scene_measure_text(fls_scene* scene, fls_sheet_id font, const char* text, const fls_text_desc* style) {
    return value_or(fls_vec2{}, scene, __func__, [&](Scene&) {
        return to_c(font_of(*scene, from_c(font)).measure(given(text, "text"), style_of(style)));
    });
}

int32_t fls_scene_letters(fls_scene* scene, fls_sprite_id sprite) {
    return value_or(0, scene, __func__, [&](Scene& own) {
        return font_of(*scene, own.sheet_of(live(own, sprite))).letters(from_c(sprite));
    });
}

fls_result fls_scene_reveal(fls_scene* scene, fls_sprite_id sprite, int32_t count) {
    return attempt(scene, __func__,
                   [&](Scene& own) { font_of(*scene, own.sheet_of(live(own, sprite))).reveal(from_c(sprite), count); });
}
