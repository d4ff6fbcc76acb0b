/** \file
 * Fonts and texts, as `Typesetter` has them in C++. In a scene, a font is named by the id of its sheet.
 */
#ifndef FLIPSHEET_C_TEXT_H
#define FLIPSHEET_C_TEXT_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/sheets.h>
#include <flipsheet/c/sprites.h>

FLS_BEGIN

/** Where each line of a text goes. */
enum fls_align { FLS_ALIGN_LEFT, FLS_ALIGN_CENTER, FLS_ALIGN_RIGHT, FLS_ALIGN_START };
/** How letters move. */
enum fls_letter_motion { FLS_LETTER_MOTION_WAVE, FLS_LETTER_MOTION_SHAKE };

/** How a font is read. */
typedef struct fls_font_desc {
    uint32_t struct_size;
    float size;             /**< Of a TrueType font's em, in pixels. */
    int32_t face;           /**< Which font of a collection. */
    const char* characters; /**< Those that get frames in its sheet. It may be null, like the next. */
    const char* language;
    fls_read_file read; /**< Replaces the disk. */
    void* user;         /**< Is handed to that. */
    bool antialias;
} fls_font_desc;
/** The default options: 16 pixels, antialiased. */
FLS_API void fls_init_font_desc(fls_font_desc* desc, size_t size);
FLS_DEFAULT(font_desc)

/** Colours the characters that begin at the bytes from `begin` up to `end`. */
typedef struct fls_color_span {
    size_t begin;
    size_t end;
    fls_color color;
} fls_color_span;

/** Sets the characters that begin at those bytes in another font. */
typedef struct fls_font_span {
    size_t begin;
    size_t end;
    fls_sheet_id font;
} fls_font_span;

/** Shows a frame of a sheet, or a clip, in place of the characters that begin at those bytes. */
typedef struct fls_icon_span {
    uint32_t struct_size;
    size_t begin;
    size_t end;
    fls_sheet_id sheet;
    int32_t frame;
    fls_clip_id clip;
    float scale;
    fls_vec2 offset;
} fls_icon_span;
/** The default icon, at its own size. */
FLS_API void fls_init_icon_span(fls_icon_span* desc, size_t size);
FLS_DEFAULT(icon_span)

/** Moves the letters that begin at those bytes. */
typedef struct fls_motion_span {
    uint32_t struct_size;
    size_t begin;
    size_t end;
    int32_t motion; /**< An `fls_letter_motion`. */
    float reach;
    fls_time period;
} fls_motion_span;
/** The default motion: a wave of 2 pixels in 600 ms. */
FLS_API void fls_init_motion_span(fls_motion_span* desc, size_t size);
FLS_DEFAULT(motion_span)

/** How a text is laid out. */
typedef struct fls_text_desc {
    const fls_color_span* colors;
    size_t color_count;
    float width;    /**< Lines wrap to it, unless it is 0. */
    int32_t align;  /**< An `fls_align`. */
    fls_vec2 pivot; /**< As a fraction of the text's size. */
    float letter_spacing;
    float line_spacing;
    uint32_t struct_size;
    const fls_font_span* fonts;
    size_t font_count;
    const fls_icon_span* icons;
    size_t icon_count;
    const fls_motion_span* motions;
    size_t motion_count;
    int32_t max_lines; /**< If the text needs more, the last ends in an ellipsis. 0 is no limit. */
    float outline_width;
    fls_color outline_color;
    fls_vec2 shadow_offset; /**< With zero, there is no shadow. */
    fls_color shadow_color;
} fls_text_desc;
/** The default style: one colour, aligned at the start, not wrapped, with its pivot at the top left. */
FLS_API void fls_init_text_desc(fls_text_desc* desc, size_t size);
FLS_DEFAULT(text_desc)

/** A place between two characters of a text. */
typedef struct fls_caret {
    fls_vec2 top; /**< Of its line there, from the sprite's pivot. */
    float height;
    size_t byte;     /**< Of the character that follows it. */
    size_t previous; /**< The bytes of the places before and after it. */
    size_t next;
} fls_caret;

/** How one character of a bitmap font is drawn, in pixels. */
typedef struct fls_glyph {
    int32_t frame; /**< Or -1 if there is nothing to draw. */
    fls_vec2 offset;
    float advance;
} fls_glyph;

/** Reads a BMFont, or a TrueType or OpenType font. `desc` may be null. */
FLS_API fls_sheet* fls_load_font(const char* path, const fls_font_desc* desc);
/** Reads a font from the bytes of its file. */
FLS_API fls_sheet* fls_load_font_from_memory(const void* bytes, size_t size, const char* name,
                                             const fls_font_desc* desc);
/** Makes a font of a sheet whose frames show `characters`, in order. `spacing` is added after each. */
FLS_API fls_sheet* fls_grid_font(const fls_sheet* art, const char* characters, bool proportional, int32_t spacing);
/** Writes how a font draws a code point. Returns false if it lacks that. */
FLS_API bool fls_sheet_glyph(const fls_sheet* sheet, uint32_t character, fls_glyph* glyph);
/** Adds a code point to a font, or replaces its glyph. */
FLS_API fls_result fls_sheet_set_glyph(fls_sheet* sheet, uint32_t character, fls_glyph glyph);
/** Sets how much further apart a font puts two code points. */
FLS_API fls_result fls_sheet_set_kerning(fls_sheet* sheet, uint32_t first, uint32_t second, float amount);

/** Adds a font to a scene. */
FLS_API fls_sheet_id fls_scene_add_font(fls_scene* scene, const fls_sheet* art);
/** Loads a BMFont, or a TrueType font at `size` pixels. `characters`, those that get frames in its sheet, may be null.
 */
FLS_API fls_result fls_scene_load_font(fls_scene* scene, const char* path, float size, const char* characters,
                                       fls_sheet_id* font);
/** Loads an image whose cells show `characters`, in order, as a font. `spacing` is added after each. */
FLS_API fls_result fls_scene_load_grid_font(fls_scene* scene, const char* path, int32_t cell_width, int32_t cell_height,
                                            const char* characters, int32_t spacing, fls_sheet_id* font);
/** Has a font take the characters that it lacks from another, after its earlier fallbacks. */
FLS_API fls_result fls_scene_add_fallback(fls_scene* scene, fls_sheet_id font, fls_sheet_id fallback);
/** Sets how many bytes a font's pictures may take before those out of view are dropped. */
FLS_API fls_result fls_scene_set_glyph_memory(fls_scene* scene, fls_sheet_id font, size_t limit);
/** The pixels from the top of one of a font's lines to the top of the next. */
FLS_API float fls_scene_line_height(fls_scene* scene, fls_sheet_id font);
/** The pixels from the top of a line down to where its letters stand. */
FLS_API float fls_scene_baseline(fls_scene* scene, fls_sheet_id font);
/** Makes a sprite that shows UTF-8 text. Either description may be null. */
FLS_API fls_sprite_id fls_scene_spawn_text(fls_scene* scene, fls_sheet_id font, const char* text,
                                           const fls_sprite_desc* desc, const fls_text_desc* style);
/** Replaces a sprite's text. With a null `style`, it keeps the one that it has. */
FLS_API fls_result fls_scene_set_text(fls_scene* scene, fls_sprite_id sprite, const char* text,
                                      const fls_text_desc* style);
/** The width and height that a text would have. `style` may be null. */
FLS_API fls_vec2 fls_scene_measure_text(fls_scene* scene, fls_sheet_id font, const char* text,
                                        const fls_text_desc* style);
/** A sprite's text. It is valid until this thread calls the next getter of a text or a shape. */
FLS_API const char* fls_scene_text(fls_scene* scene, fls_sprite_id sprite);
/** The place before the character of a sprite's text that has that byte, or after the last. */
FLS_API fls_caret fls_scene_caret(fls_scene* scene, fls_sprite_id sprite, size_t byte);
/** The byte of the place in a sprite's text that is nearest to a point of the world. */
FLS_API size_t fls_scene_byte_at(fls_scene* scene, fls_sprite_id sprite, fls_vec2 point);
/** How many letters of a sprite's text draw something. */
FLS_API int32_t fls_scene_letters(fls_scene* scene, fls_sprite_id sprite);
/** How many of those letters are shown. */
FLS_API int32_t fls_scene_revealed(fls_scene* scene, fls_sprite_id sprite);
/** Shows only that many letters. */
FLS_API fls_result fls_scene_reveal(fls_scene* scene, fls_sprite_id sprite, int32_t letters);

FLS_END
/* NOLINTEND */

#endif
