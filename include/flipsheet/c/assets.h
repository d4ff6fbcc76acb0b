/** \file
 * Files that a scene loads once and reloads when they change, as `Assets` does in C++.
 */
#ifndef FLIPSHEET_C_ASSETS_H
#define FLIPSHEET_C_ASSETS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/maps.h>

FLS_BEGIN

/** Loads a file of any supported format, or a sheet file. `desc` may be null. The same file and description give the
 * same sheet again, which `fls_scene_reload` keeps up to date. */
FLS_API fls_result fls_scene_load_sheet(fls_scene* scene, const char* path, const fls_load_desc* desc,
                                        fls_sheet_id* sheet);
/** Loads and shows a Tiled map or an LDtk level, which then hot-reloads. `desc` may be null. */
FLS_API fls_result fls_scene_load_map(fls_scene* scene, const char* path, const fls_map_desc* desc, fls_sheet_id* map);
/** Loads again each sheet and map whose files have changed, and counts them in `reloaded`, which may be null. Warnings
 * tell what the new art lacks. If one fails, its old art plays on and this returns its error. */
FLS_API fls_result fls_scene_reload(fls_scene* scene, int32_t* reloaded);

FLS_END
/* NOLINTEND */

#endif
