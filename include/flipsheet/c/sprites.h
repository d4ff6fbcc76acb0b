/** \file
 * Making sprites, setting and reading their values, and attaching them.
 */
#ifndef FLIPSHEET_C_SPRITES_H
#define FLIPSHEET_C_SPRITES_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/playing.h>

FLS_BEGIN

/** Bits for what an attached sprite takes from its parent. */
enum fls_inherit {
    FLS_INHERIT_POSITION = 1,
    FLS_INHERIT_ROTATION = 2,
    FLS_INHERIT_SCALE = 4,
    FLS_INHERIT_FLIP = 8,
    FLS_INHERIT_LAYER = 16,
    FLS_INHERIT_VISIBILITY = 32,
    FLS_INHERIT_HEIGHT = 64,
    FLS_INHERIT_OPACITY = 128,
    FLS_INHERIT_TINT = 384,
    FLS_INHERIT_FLASH = 512,
    FLS_INHERIT_HIT_STOP = 1024,
    FLS_INHERIT_TIME = 2048,
    FLS_INHERIT_USUAL = 3327,
    FLS_INHERIT_ALL = 4095
};

/** Changes to a sprite's colours. All zeros is none. */
typedef struct fls_effects {
    fls_color flash;
    fls_color outline;
    int32_t palette_row;
    float custom[4];
    bool additive;
} fls_effects;

/** Places a frame: flipped, scaled, skewed, then rotated, all about its pivot. */
typedef struct fls_transform {
    fls_vec2 position;
    fls_vec2 scale;
    float rotation;
    bool flip_x;
    bool flip_y;
    float skew;
} fls_transform;

/** A new sprite. */
typedef struct fls_sprite_desc {
    fls_clip_id clip;
    fls_machine_id machine;
    fls_sheet_id sheet;
    uint64_t user; /**< Your own value, which events hand back. */
    fls_play_desc play;
    fls_vec2 position;
    fls_vec2 scale;
    float rotation;
    float depth;
    float height;
    fls_color tint;
    int32_t frame;
    int32_t layer;
    int32_t group;
    bool flip_x;
    bool flip_y;
    bool visible;
    bool report_loops;
    bool report_states; /**< Whether it gives events for states and windows. */
    uint32_t struct_size;
    fls_effects effects;
} fls_sprite_desc;
/** The default sprite: unscaled, white, visible and at normal speed. Give it a clip, a machine, or a sheet and a frame.
 */
FLS_API void fls_init_sprite_desc(fls_sprite_desc* desc, size_t size);
FLS_DEFAULT(sprite_desc)

/** New values for many sprites, in the order of their ids. */
typedef struct fls_sprite_arrays {
    fls_array positions; /**< Of `fls_vec2`. */
    fls_array scales;    /**< Of `fls_vec2`. */
    fls_array rotations; /**< Of `float`. */
    fls_array flips_x;   /**< Of `bool`. */
    fls_array flips_y;   /**< Of `bool`. */
    fls_array tints;     /**< Of `fls_color`. */
    fls_array depths;    /**< Of `float`. */
    fls_array headings;  /**< Of `fls_vec2`. */
    uint32_t struct_size;
    fls_array skews; /**< Of `float`. */
} fls_sprite_arrays;
/** No arrays. */
FLS_API void fls_init_sprite_arrays(fls_sprite_arrays* desc, size_t size);
FLS_DEFAULT(sprite_arrays)

/** How a sprite follows its parent. */
typedef struct fls_attach_desc {
    const char* socket; /**< Null for the pivot. */
    fls_vec2 offset;    /**< This and the next two go on top of what it inherits. */
    fls_vec2 scale;
    float rotation;
    int32_t order;    /**< Above the parent if positive and below if negative, within 100. */
    uint32_t inherit; /**< `fls_inherit` bits. */
    bool share_clock; /**< It shows its own clip that has the name of the parent's. */
    uint32_t struct_size;
    const char* clip_prefix; /**< With `share_clock`, what its clips' names begin with. It may be null. */
    bool flip_x;
    bool flip_y;
} fls_attach_desc;
/** The default attachment: on the parent's pivot, just above it, with `FLS_INHERIT_USUAL`. */
FLS_API void fls_init_attach_desc(fls_attach_desc* desc, size_t size);
FLS_DEFAULT(attach_desc)

/** Makes a sprite. Returns the null id on failure. */
FLS_API fls_sprite_id fls_scene_spawn(fls_scene* scene, const fls_sprite_desc* desc);
/** Makes `count` sprites, or on a failure none. `descs` is an array whose items have `item_size` bytes each; with 0 it
 * is no array, but one description for them all. */
FLS_API fls_result fls_scene_spawn_many(fls_scene* scene, const fls_sprite_desc* descs, size_t count, size_t item_size,
                                        fls_sprite_id* sprites);
/** Removes a sprite, and all that are attached to it. */
FLS_API fls_result fls_scene_despawn(fls_scene* scene, fls_sprite_id sprite);
/** Removes many sprites. Stale ids are passed over. */
FLS_API fls_result fls_scene_despawn_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count);
/** Whether a sprite exists. A stale id is no error here. */
FLS_API bool fls_scene_contains(fls_scene* scene, fls_sprite_id sprite);
/** How many sprites there are. */
FLS_API size_t fls_scene_size(fls_scene* scene);
/** Lists the sprites of those layers, visible or not. */
FLS_API size_t fls_scene_list_sprites(fls_scene* scene, int32_t first_layer, int32_t last_layer, fls_sprite_id* found,
                                      size_t capacity);
/** Sets values of many sprites, straight from the caller's arrays. Stale ids and numbers that are not finite are passed
 * over. */
FLS_API fls_result fls_scene_set_many(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                      const fls_sprite_arrays* arrays);
/** Reads the positions of many sprites into values that lie `stride` bytes apart, or side by side with 0. */
FLS_API fls_result fls_scene_get_positions(fls_scene* scene, const fls_sprite_id* sprites, size_t count,
                                           fls_vec2* positions, size_t stride);

/** Moves a sprite's pivot to a point of the world. */
FLS_API fls_result fls_scene_set_position(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position);
/** Sets the position as a jump, so that a draw with `interpolation` does not show the way there. */
FLS_API fls_result fls_scene_teleport(fls_scene* scene, fls_sprite_id sprite, fls_vec2 position);
/** Sets how much a sprite is enlarged. */
FLS_API fls_result fls_scene_set_scale(fls_scene* scene, fls_sprite_id sprite, fls_vec2 scale);
/** Sets the scale at which the current frame has that size in pixels. */
FLS_API fls_result fls_scene_set_size(fls_scene* scene, fls_sprite_id sprite, fls_vec2 size);
/** Turns a sprite about its pivot: clockwise on screen when y is down. */
FLS_API fls_result fls_scene_set_rotation(fls_scene* scene, fls_sprite_id sprite, float radians);
/** Leans a sprite: a point h pixels above its pivot moves h * tan(radians) to the right. */
FLS_API fls_result fls_scene_set_skew(fls_scene* scene, fls_sprite_id sprite, float radians);
/** Mirrors a sprite about its pivot. */
FLS_API fls_result fls_scene_set_flip(fls_scene* scene, fls_sprite_id sprite, bool x, bool y);
/** Sets the colour that multiplies a sprite's art. Its alpha is the opacity. */
FLS_API fls_result fls_scene_set_tint(fls_scene* scene, fls_sprite_id sprite, fls_color tint);
/** Sets all of a sprite's effects at once. */
FLS_API fls_result fls_scene_set_effects(fls_scene* scene, fls_sprite_id sprite, fls_effects effects);
/** Sets the colour that is mixed into a sprite's, by its alpha. */
FLS_API fls_result fls_scene_set_flash(fls_scene* scene, fls_sprite_id sprite, fls_color flash);
/** Sets the colour of a sprite's outline; transparent for none. */
FLS_API fls_result fls_scene_set_outline(fls_scene* scene, fls_sprite_id sprite, fls_color outline);
/** Chooses a row of the sheet's palette. */
FLS_API fls_result fls_scene_set_palette_row(fls_scene* scene, fls_sprite_id sprite, int32_t row);
/** Has a sprite add light to what is below it, or not. */
FLS_API fls_result fls_scene_set_additive(fls_scene* scene, fls_sprite_id sprite, bool additive);
/** Sets one of the four values, from 0 to 3, that a material can read. */
FLS_API fls_result fls_scene_set_custom(fls_scene* scene, fls_sprite_id sprite, int32_t index, float value);
/** Shows or hides a sprite. */
FLS_API fls_result fls_scene_set_visible(fls_scene* scene, fls_sprite_id sprite, bool visible);
/** Moves a sprite to the top of a layer. */
FLS_API fls_result fls_scene_set_layer(fls_scene* scene, fls_sprite_id sprite, int32_t layer);
/** Sets the value by which a layer with an order sorts a sprite. */
FLS_API fls_result fls_scene_set_depth(fls_scene* scene, fls_sprite_id sprite, float depth);
/** Lifts a sprite's picture, but not the point by which it is sorted. */
FLS_API fls_result fls_scene_set_height(fls_scene* scene, fls_sprite_id sprite, float height);
/** Gives a sprite a pivot of its own, as a fraction of its size. With null, it has each frame's. */
FLS_API fls_result fls_scene_set_pivot(fls_scene* scene, fls_sprite_id sprite, const fls_vec2* fraction);
/** Cuts a sprite and its descendants to a rectangle, in pixels from its pivot. With null, it has no mask. */
FLS_API fls_result fls_scene_set_mask(fls_scene* scene, fls_sprite_id sprite, const fls_bounds* area);
/** Makes a sprite still, showing that frame of its sheet. */
FLS_API fls_result fls_scene_set_frame(fls_scene* scene, fls_sprite_id sprite, int32_t frame);
/** Gives a sprite a number of your own, which its events carry. */
FLS_API fls_result fls_scene_set_user(fls_scene* scene, fls_sprite_id sprite, uint64_t user);

/** The number, in its sheet, of the frame that a sprite shows; -1 on failure. */
FLS_API int32_t fls_scene_frame(fls_scene* scene, fls_sprite_id sprite);
/** The sheet whose frame a sprite shows. */
FLS_API fls_sheet_id fls_scene_sheet_of(fls_scene* scene, fls_sprite_id sprite);
/** Where a sprite's pivot is in the world. */
FLS_API fls_vec2 fls_scene_position(fls_scene* scene, fls_sprite_id sprite);
/** Where a sprite's pivot is in the world, as a draw with that `interpolation` shows it. */
FLS_API fls_vec2 fls_scene_position_with(fls_scene* scene, fls_sprite_id sprite, float interpolation);
/** A sprite's transform in the world, with whatever it inherits. */
FLS_API fls_transform fls_scene_transform(fls_scene* scene, fls_sprite_id sprite);
/** A sprite's tint, with any that it inherits. */
FLS_API fls_color fls_scene_tint(fls_scene* scene, fls_sprite_id sprite);
/** A sprite's effects, with any flash that it inherits. */
FLS_API fls_effects fls_scene_effects(fls_scene* scene, fls_sprite_id sprite);
/** How far a sprite is lifted. */
FLS_API float fls_scene_height(fls_scene* scene, fls_sprite_id sprite);
/** Writes a sprite's own pivot. Returns false if it has none. */
FLS_API bool fls_scene_pivot(fls_scene* scene, fls_sprite_id sprite, fls_vec2* fraction);
/** Writes a sprite's own mask. Returns false if it has none. */
FLS_API bool fls_scene_mask(fls_scene* scene, fls_sprite_id sprite, fls_bounds* area);
/** False if a sprite is hidden, by itself or through its parent. */
FLS_API bool fls_scene_visible(fls_scene* scene, fls_sprite_id sprite);
/** The layer that a sprite is in. */
FLS_API int32_t fls_scene_layer(fls_scene* scene, fls_sprite_id sprite);
/** The number that orders a sprite within its layer. */
FLS_API float fls_scene_depth(fls_scene* scene, fls_sprite_id sprite);
/** Your own number for a sprite. */
FLS_API uint64_t fls_scene_user(fls_scene* scene, fls_sprite_id sprite);

/** Makes a sprite follow another. `desc` may be null. */
FLS_API fls_result fls_scene_attach(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id parent,
                                    const fls_attach_desc* desc);
/** Makes an attached sprite independent again, and leaves it where it is. */
FLS_API fls_result fls_scene_detach(fls_scene* scene, fls_sprite_id sprite);
/** Sets an attached sprite's transform relative to its parent. */
FLS_API fls_result fls_scene_set_local(fls_scene* scene, fls_sprite_id sprite, fls_transform local);
/** An attached sprite's transform relative to its parent. */
FLS_API fls_transform fls_scene_local(fls_scene* scene, fls_sprite_id sprite);
/** The sprite that one is attached to; the null id if there is none. */
FLS_API fls_sprite_id fls_scene_parent(fls_scene* scene, fls_sprite_id sprite);
/** Lists the sprites that are attached directly to one. */
FLS_API size_t fls_scene_list_children(fls_scene* scene, fls_sprite_id sprite, fls_sprite_id* found, size_t capacity);

FLS_END
/* NOLINTEND */

#endif
