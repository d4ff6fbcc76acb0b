/** \file
 * Sprites that are kept in the order of the game's own array. `fls_last_result` tells how a call went.
 */
#ifndef FLIPSHEET_C_CROWDS_H
#define FLIPSHEET_C_CROWDS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/sprites.h>

FLS_BEGIN

/** A crowd. It may outlive its scene, and is then empty. */
typedef struct fls_crowd fls_crowd;

/** A frame that every member draws beside itself. Give a `sheet` and a `frame`, or a `clip`. */
typedef struct fls_decoration_desc {
    uint32_t struct_size;
    fls_sheet_id sheet;
    int32_t frame;
    fls_clip_id clip;
    fls_vec2 offset;
    int32_t order;        /**< Below the member if negative, and otherwise above. */
    uint32_t inherit;     /**< `fls_inherit` bits. */
    const int32_t* layer; /**< One of its own, or null. */
    const fls_vec2* size; /**< Stretches the frame to that many pixels, unless it is null. */
    fls_color tint;
    fls_color empty_tint; /**< Of the part that is not filled. */
    bool shown;
} fls_decoration_desc;
/** The default decoration: shown, white, and just above its member. */
FLS_API void fls_init_decoration_desc(fls_decoration_desc* desc, size_t size);
FLS_DEFAULT(decoration_desc)

/** Values of one decoration for each member. */
typedef struct fls_decoration_arrays {
    uint32_t struct_size;
    fls_array shown; /**< Of `bool`. */
    fls_array tints; /**< Of `fls_color`. */
    fls_array fills; /**< Of `float`. */
} fls_decoration_arrays;
/** No arrays. */
FLS_API void fls_init_decoration_arrays(fls_decoration_arrays* desc, size_t size);
FLS_DEFAULT(decoration_arrays)

/** Makes a crowd, with any members that a restore has given that name, which may be null. Returns null on failure. */
FLS_API fls_crowd* fls_crowd_create(fls_scene* scene, const char* name);
/** Frees a crowd, and despawns its members. Null is ignored. */
FLS_API void fls_crowd_destroy(fls_crowd* crowd);
/** The number of indices, vacant or not. */
FLS_API size_t fls_crowd_size(fls_crowd* crowd);
/** The member at an index; the null id if that is vacant. */
FLS_API fls_sprite_id fls_crowd_at(fls_crowd* crowd, size_t index);
/** Writes the index of a sprite. Returns false if it is no member. */
FLS_API bool fls_crowd_index_of(fls_crowd* crowd, fls_sprite_id sprite, size_t* index);
/** Lists the indices whose members have despawned, from the greatest down. */
FLS_API size_t fls_crowd_list_vacant(fls_crowd* crowd, size_t* indices, size_t capacity);
/** Spawns a member, whose index is the size before. If the scene refuses it, that index is vacant. */
FLS_API fls_sprite_id fls_crowd_push(fls_crowd* crowd, const fls_sprite_desc* desc);
/** Despawns the member at an index, and gives the index to the last. */
FLS_API fls_result fls_crowd_swap_remove(fls_crowd* crowd, size_t index);
/** Despawns the member at an index, and spawns another there. */
FLS_API fls_sprite_id fls_crowd_replace(fls_crowd* crowd, size_t index, const fls_sprite_desc* desc);
/** Calls `fls_crowd_swap_remove` for each index in turn. */
FLS_API fls_result fls_crowd_swap_remove_many(fls_crowd* crowd, const size_t* indices, size_t count);
/** Calls `fls_crowd_replace` for each index in turn, with the description at the same place. */
FLS_API fls_result fls_crowd_replace_many(fls_crowd* crowd, const size_t* indices, size_t index_count,
                                          const fls_sprite_desc* descs, size_t desc_count);
/** Despawns all the members. */
FLS_API fls_result fls_crowd_clear(fls_crowd* crowd);
/** Sets values of all the members, from arrays of `count` values, which is the crowd's size. */
FLS_API fls_result fls_crowd_set(fls_crowd* crowd, size_t count, const fls_sprite_arrays* arrays);
/** Sets one parameter of all the members' machines, from floats. */
FLS_API fls_result fls_crowd_set_parameter(fls_crowd* crowd, const char* name, size_t count, fls_array values);
/** Gives every member a decoration. Returns its number, or -1 on failure. */
FLS_API int32_t fls_crowd_add_decoration(fls_crowd* crowd, const fls_decoration_desc* desc);
/** Sets a decoration's values for all the members. */
FLS_API fls_result fls_crowd_set_decoration(fls_crowd* crowd, int32_t decoration, size_t count,
                                            const fls_decoration_arrays* arrays);
/** Shows or hides one member's decoration. */
FLS_API fls_result fls_crowd_set_shown(fls_crowd* crowd, int32_t decoration, size_t index, bool shown);
/** Sets the tint of one member's decoration. */
FLS_API fls_result fls_crowd_set_tint(fls_crowd* crowd, int32_t decoration, size_t index, fls_color tint);
/** Sets how much of one member's decoration is drawn, from 0 to 1. */
FLS_API fls_result fls_crowd_set_fill(fls_crowd* crowd, int32_t decoration, size_t index, float fill);

FLS_END
/* NOLINTEND */

#endif
