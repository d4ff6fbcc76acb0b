/** \file
 * What all of the C API shares: its version, its errors, ids and small values.
 */
#ifndef FLIPSHEET_C_BASE_H
#define FLIPSHEET_C_BASE_H

/* NOLINTBEGIN: the checks are for C++. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(FLS_SHARED)
#define FLS_API
#elif !defined(_WIN32)
#define FLS_API __attribute__((visibility("default")))
#elif defined(FLS_BUILDING)
#define FLS_API __declspec(dllexport)
#else
#define FLS_API __declspec(dllimport)
#endif

#ifdef __cplusplus
#define FLS_BEGIN extern "C" {
#define FLS_END }
#else
#define FLS_BEGIN
#define FLS_END
#endif

/** Defines `fls_default_NAME()`, which returns a description with its defaults. It is compiled into the program, since
 * only that knows how large its struct is. */
#define FLS_DEFAULT(NAME)                                                                                              \
    static inline fls_##NAME fls_default_##NAME(void) {                                                                \
        fls_##NAME desc;                                                                                               \
        fls_init_##NAME(&desc, sizeof desc);                                                                           \
        return desc;                                                                                                   \
    }

/** The version of this header, as 10,000 * major + 100 * minor + patch. */
#define FLS_VERSION 300
/** A millisecond, and a frame at 24, 30, 60, 120 or 144 Hz, are each a whole number of ticks. */
#define FLS_TICKS_PER_SECOND INT64_C(705600000)
/** A time that never ends. */
#define FLS_FOREVER INT64_MAX

FLS_BEGIN

/** A time, in ticks. */
typedef int64_t fls_time;

/** How a call went. */
typedef enum fls_result {
    FLS_OK,
    FLS_ERROR_NULL,     /**< A pointer that is needed was null. */
    FLS_ERROR_STALE,    /**< An id was null, or what it stood for is gone. */
    FLS_ERROR_ARGUMENT, /**< A value was out of range, a name was unknown, or the call does not suit the sprite. */
    FLS_ERROR_FILE,     /**< A file or a snapshot could not be read, is damaged, or does not fit the scene. */
    FLS_ERROR_LIMIT,    /**< A stated limit was passed, or memory ran out. */
    FLS_ERROR_GL,       /**< The GL context is missing or too old, or a shader did not compile. */
    FLS_ERROR_INTERNAL  /**< Anything else. */
} fls_result;

/** Sheets, sprites and the time that animates them. It needs no GL. */
typedef struct fls_scene fls_scene;
/** Art that is in no scene: a plain sheet, or one that is also a font, a tile map or a world of maps. */
typedef struct fls_sheet fls_sheet;

/** The id of a sheet. In every id, all zeros is null, and one whose object is gone is stale. */
typedef struct fls_sheet_id {
    uint32_t index;
    uint32_t generation;
} fls_sheet_id;
/** The id of a clip, or of a set of facings. */
typedef struct fls_clip_id {
    uint32_t index;
    uint32_t generation;
} fls_clip_id;
/** The id of a state machine. */
typedef struct fls_machine_id {
    uint32_t index;
    uint32_t generation;
} fls_machine_id;
/** The id of a sprite. Its `index` is small and reused, so it can index your own arrays. */
typedef struct fls_sprite_id {
    uint32_t index;
    uint32_t generation;
} fls_sprite_id;

/** A point or a size. */
typedef struct fls_vec2 {
    float x;
    float y;
} fls_vec2;

/** A cell of a map, or a pixel of an image. */
typedef struct fls_cell {
    int32_t x;
    int32_t y;
} fls_cell;

/** A size in whole pixels. */
typedef struct fls_size {
    int32_t width;
    int32_t height;
} fls_size;

/** Whole pixels, from the top left. */
typedef struct fls_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} fls_rect;

/** An upright area. */
typedef struct fls_bounds {
    fls_vec2 low;
    fls_vec2 high;
} fls_bounds;

/** An sRGB colour with straight alpha. */
typedef struct fls_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} fls_color;

/** A picture. */
typedef struct fls_image {
    int32_t width;
    int32_t height;
    const fls_color* pixels; /**< Row by row from the top. Null for a page that is in the host's own texture. */
    bool premultiplied;
} fls_image;

/** Values that lie `stride` bytes apart, or side by side with 0. A null `data` leaves the array out. */
typedef struct fls_array {
    const void* data;
    size_t stride;
} fls_array;

/** The `FLS_VERSION` of the library. A program needs one that is no lower than its own. */
FLS_API uint32_t fls_version(void);
/** How this thread's last call went. */
FLS_API fls_result fls_last_result(void);
/** The message of this thread's last call that failed, or an empty text. It stays until the next failure. */
FLS_API const char* fls_last_error(void);
/** Takes the oldest warning of this thread's calls, such as what a load has guessed; null if there is none. It is valid
 * until the next is taken. The last 1,000 are kept. */
FLS_API const char* fls_next_warning(void);

FLS_END
/* NOLINTEND */

#endif
