/** \file
 * Views of a scene. Each takes from the scene which way y grows.
 */
#ifndef FLIPSHEET_C_CAMERAS_H
#define FLIPSHEET_C_CAMERAS_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/base.h>

FLS_BEGIN

/** A 2D view. */
typedef struct fls_camera {
    int32_t width; /**< Of the viewport, in pixels. */
    int32_t height;
    fls_vec2 center; /**< The point of the world in the middle. */
    float zoom;
    float rotation;
    bool whole_pixels; /**< Keeps the zoom and each sprite on whole pixels. */
} fls_camera;

/** A view for pixel art that is drawn into a small target, and then presented at a whole scale. */
typedef struct fls_pixel_camera {
    fls_size picture; /**< How much of the world shows. */
    fls_size window;
    fls_vec2 center;
} fls_pixel_camera;

/** What follows from a pixel camera. */
typedef struct fls_pixel_layout {
    fls_size target_size;
    fls_camera camera;         /**< For drawing the world into the target. */
    fls_camera overlay_camera; /**< For drawing a HUD on the window. */
    fls_rect area;             /**< Of the picture in the window. */
    int32_t scale;
} fls_pixel_layout;

/** Sixteen floats, column by column. */
typedef struct fls_matrix {
    float values[16];
} fls_matrix;

/** The point of the world that is under a point of the viewport, such as the cursor. */
FLS_API fls_vec2 fls_scene_to_world(fls_scene* scene, const fls_camera* camera, fls_vec2 point);
/** The point of the viewport at which a point of the world is shown. */
FLS_API fls_vec2 fls_scene_to_screen(fls_scene* scene, const fls_camera* camera, fls_vec2 point);
/** The camera with its zoom multiplied, and panned so that what is under a point of the viewport stays there. */
FLS_API fls_camera fls_scene_zoom_at(fls_scene* scene, const fls_camera* camera, fls_vec2 point, float factor);
/** The matrix that takes the world to clip space. */
FLS_API fls_matrix fls_scene_camera_matrix(fls_scene* scene, const fls_camera* camera);

/** The target's size, the cameras and the place in the window that a pixel camera has. */
FLS_API fls_pixel_layout fls_scene_pixel_layout(fls_scene* scene, const fls_pixel_camera* view);
/** The pixel camera, centred so that a sprite with that position holds still in the window. */
FLS_API fls_pixel_camera fls_scene_pixel_follow(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 position);
/** Takes a point of the window to the target, where the layout's `camera` applies. */
FLS_API fls_vec2 fls_scene_pixel_to_target(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point);
/** The point of the world that is shown at a point of the window. */
FLS_API fls_vec2 fls_scene_pixel_to_world(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point);
/** The point of the window at which a point of the world is shown. */
FLS_API fls_vec2 fls_scene_pixel_to_window(fls_scene* scene, const fls_pixel_camera* view, fls_vec2 point);

FLS_END
/* NOLINTEND */

#endif
