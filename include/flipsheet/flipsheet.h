/** \file
 * The C API of flipsheet, in C99. Its CMake target is flipsheet::c. The manual describes each feature by its C++ name.
 *
 * - No call throws or aborts. One that fails changes nothing, and returns an `fls_result` or else a null or zero value.
 *   `fls_last_result` and `fls_last_error` then tell why.
 * - Start each description, also one that a call fills in, from its `fls_default_` function. That sets `struct_size`,
 *   by which a later library knows which fields the program has. A struct without that field never changes.
 * - A call that lists things writes as many as fit in `capacity`, and returns how many there are.
 * - Text and paths are UTF-8. An object is used by one thread at a time, and objects are destroyed in any order.
 */
#ifndef FLIPSHEET_FLIPSHEET_H
#define FLIPSHEET_FLIPSHEET_H

#include <flipsheet/c/animation.h>
#include <flipsheet/c/assets.h>
#include <flipsheet/c/base.h>
#include <flipsheet/c/cameras.h>
#include <flipsheet/c/crowds.h>
#include <flipsheet/c/drawing.h>
#include <flipsheet/c/maps.h>
#include <flipsheet/c/playing.h>
#include <flipsheet/c/queries.h>
#include <flipsheet/c/scene.h>
#include <flipsheet/c/shapes.h>
#include <flipsheet/c/sheets.h>
#include <flipsheet/c/skeletons.h>
#include <flipsheet/c/sprites.h>
#include <flipsheet/c/text.h>
#include <flipsheet/c/tweens.h>

#endif
