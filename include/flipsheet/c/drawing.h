/** \file
 * Drawing with OpenGL. A call that needs the renderer's context fails with `FLS_ERROR_GL` unless that is current.
 */
#ifndef FLIPSHEET_C_DRAWING_H
#define FLIPSHEET_C_DRAWING_H

/* NOLINTBEGIN: the checks are for C++. */
#include <flipsheet/c/queries.h>
#include <flipsheet/c/sprites.h>

FLS_BEGIN

/** Draws scenes with OpenGL. */
typedef struct fls_renderer fls_renderer;
/** Any function of GL. */
typedef void (*fls_gl_function)(void);
/** Finds a function of GL by its name. */
typedef fls_gl_function (*fls_gl_loader)(const char* name);

/** The id of a material. */
typedef struct fls_material_id {
    uint32_t index;
    uint32_t generation;
} fls_material_id;

/** How a renderer is made. */
typedef struct fls_renderer_desc {
    uint32_t struct_size;
    /** Whether each call puts back the GL state that it changed, and makes sure that its context is current. Both take
     * queries. */
    bool restore_state;
} fls_renderer_desc;
/** The default options: the host's GL state is put back. */
FLS_API void fls_init_renderer_desc(fls_renderer_desc* desc, size_t size);
FLS_DEFAULT(renderer_desc)

/** What a host can state about its framebuffer. A draw asks GL for whatever is null. */
typedef struct fls_framebuffer_desc {
    uint32_t struct_size;
    const fls_size* viewport;
    const bool* depth;
    const bool* multisampled;
    const bool* srgb;
    const bool* several_color_buffers;
    const bool* depth_zero_to_one;
    bool reversed_depth;
    bool flip_y; /**< Its first row is the top of the picture. */
} fls_framebuffer_desc;
/** The default: nothing is stated. */
FLS_API void fls_init_framebuffer_desc(fls_framebuffer_desc* desc, size_t size);
FLS_DEFAULT(framebuffer_desc)

/** A lamp over a point of the world. */
typedef struct fls_point_light {
    uint32_t struct_size;
    fls_vec2 position;
    float radius;
    fls_color color;
    float intensity;
    float height; /**< How far in front of the sprites it is. */
} fls_point_light;
/** The default lamp: white, with a radius of 128 and a height of 32. */
FLS_API void fls_init_point_light(fls_point_light* desc, size_t size);
FLS_DEFAULT(point_light)

/** A light that is the same everywhere. */
typedef struct fls_directional_light {
    uint32_t struct_size;
    fls_vec2 direction;
    fls_color color;
    float intensity;
    float elevation; /**< In radians: 0 grazes the sprites. */
} fls_directional_light;
/** The default light: white, from the top left. */
FLS_API void fls_init_directional_light(fls_directional_light* desc, size_t size);
FLS_DEFAULT(directional_light)

/** The light in which a draw shows its sprites. */
typedef struct fls_lighting_desc {
    uint32_t struct_size;
    fls_color ambient;
    const fls_point_light* points;
    size_t point_count;
    const fls_directional_light* directional;
    size_t directional_count;
    int32_t first_layer;
    int32_t last_layer;
} fls_lighting_desc;
/** The default lighting: a dim grey on every layer. */
FLS_API void fls_init_lighting_desc(fls_lighting_desc* desc, size_t size);
FLS_DEFAULT(lighting_desc)

/** One draw of a scene. */
typedef struct fls_draw_desc {
    const float* matrix; /**< Sixteen floats, column by column, in place of `camera`. It may be null. */
    fls_camera camera;
    int32_t first_layer;
    int32_t last_layer;
    int32_t view;    /**< Give each camera of one scene its own number. */
    uint32_t target; /**< 0 for the bound framebuffer. */
    uint32_t struct_size;
    const float* interpolation;  /**< From where sprites were a step ago, at 0, to where they are, at 1 or null. */
    const size_t* upload_budget; /**< The bytes of sheets after which the rest wait; null for no limit. */
    const fls_lighting_desc* lighting; /**< It may be null. */
    bool snap;                         /**< Moves each corner to a whole pixel. */
    bool upload_only;
} fls_draw_desc;
/** The default draw: every layer, into the bound framebuffer, through a camera with a zoom of 1. Give that its
 * viewport. */
FLS_API void fls_init_draw_desc(fls_draw_desc* desc, size_t size);
FLS_DEFAULT(draw_desc)

/** Sprites of a host that keeps its own entities. Only `frames` is needed. */
typedef struct fls_instance_arrays {
    uint32_t struct_size;
    fls_array frames;    /**< Of `int32_t`. */
    fls_array positions; /**< Of `fls_vec2`. */
    fls_array scales;    /**< Of `fls_vec2`. */
    fls_array rotations; /**< Of `float`. */
    fls_array flips_x;   /**< Of `bool`. */
    fls_array flips_y;   /**< Of `bool`. */
    fls_array tints;     /**< Of `fls_color`. */
    fls_array effects;   /**< Of `fls_effects`. */
} fls_instance_arrays;
/** No arrays. */
FLS_API void fls_init_instance_arrays(fls_instance_arrays* desc, size_t size);
FLS_DEFAULT(instance_arrays)

/** How instances, or a target, are drawn. */
typedef struct fls_instance_desc {
    uint32_t struct_size;
    int32_t blend;   /**< An `fls_blend`. */
    uint32_t target; /**< To draw into, or 0 for the bound framebuffer. */
    fls_material_id material;
    bool y_up;
    bool snap;
} fls_instance_desc;
/** The default: blended into the bound framebuffer. */
FLS_API void fls_init_instance_desc(fls_instance_desc* desc, size_t size);
FLS_DEFAULT(instance_desc)

/** How a target is made. */
typedef struct fls_target_desc {
    uint32_t struct_size;
    int32_t filter; /**< An `fls_filter`. */
    bool depth;     /**< It has a depth buffer. */
} fls_target_desc;
/** The default target: drawn with the nearest texel, and with no depth buffer. */
FLS_API void fls_init_target_desc(fls_target_desc* desc, size_t size);
FLS_DEFAULT(target_desc)

/** What a draw took. */
typedef struct fls_draw_stats {
    uint64_t quads;
    uint64_t bytes_uploaded;
    int32_t draw_calls;
} fls_draw_stats;

/** Makes a renderer for OpenGL 3.3 or ES 3.0. `loader` is such as `glfwGetProcAddress`. Returns null on failure. */
FLS_API fls_renderer* fls_renderer_create(fls_gl_loader loader);
/** Makes a renderer with options. Returns null on failure. */
FLS_API fls_renderer* fls_renderer_create_with(fls_gl_loader loader, const fls_renderer_desc* desc);
/** Frees a renderer, with its textures, materials and targets, even after its window has gone. Null is ignored. */
FLS_API void fls_renderer_destroy(fls_renderer* renderer);
/** As `fls_scene_result`, for a renderer. */
FLS_API fls_result fls_renderer_result(const fls_renderer* renderer);
/** As `fls_scene_error`, for a renderer. */
FLS_API const char* fls_renderer_error(const fls_renderer* renderer);
/** Whether the context with which a renderer was made is current, and not lost. */
FLS_API bool fls_renderer_is_current(fls_renderer* renderer);
/** Says that the context is gone. */
FLS_API fls_result fls_renderer_context_lost(fls_renderer* renderer);
/** Goes on in the context that is now current. Materials and targets keep their ids. */
FLS_API fls_result fls_renderer_recover(fls_renderer* renderer, fls_gl_loader loader);
/** States facts about the host's framebuffer, so that a draw need not ask GL for them. */
FLS_API fls_result fls_renderer_describe_framebuffer(fls_renderer* renderer, const fls_framebuffer_desc* desc);

/** Draws a scene. `stats` may be null. */
FLS_API fls_result fls_renderer_draw(fls_renderer* renderer, const fls_scene* scene, const fls_draw_desc* desc,
                                     fls_draw_stats* stats);
/** Draws frames of a sheet without a scene, straight from the caller's arrays, in one draw call. */
FLS_API fls_result fls_renderer_draw_arrays(fls_renderer* renderer, const fls_sheet* art, size_t count,
                                            const fls_instance_arrays* arrays, fls_matrix matrix,
                                            const fls_instance_desc* desc);
/** Draws lines, such as those of `fls_scene_debug_lines`, on top of everything. */
FLS_API fls_result fls_renderer_draw_lines(fls_renderer* renderer, const fls_line* lines, size_t count,
                                           fls_matrix matrix, uint32_t target);
/** Uploads a scene's sheets and compiles shaders, so that no later draw need do either. */
FLS_API fls_result fls_renderer_prepare(fls_renderer* renderer, const fls_scene* scene);
/** Uploads one sheet now. */
FLS_API fls_result fls_renderer_prepare_sheet(fls_renderer* renderer, const fls_sheet* art);
/** Whether all of a sheet has been uploaded. */
FLS_API bool fls_renderer_is_ready(fls_renderer* renderer, const fls_sheet* art);
/** The video memory that held all sheets after the last draw of a scene. */
FLS_API size_t fls_renderer_texture_bytes(fls_renderer* renderer);
/** Draws a sheet of one page from the host's own `GL_TEXTURE_2D`, until that is 0. */
FLS_API fls_result fls_renderer_use_texture(fls_renderer* renderer, const fls_sheet* art, uint32_t texture,
                                            bool bottom_up);

/* ---- Materials ---- */

/** Compiles `vec4 hook(vec4 color, vec2 uv, vec4 custom)`, and draws a layer with it. Returns the null id on failure.
 */
FLS_API fls_material_id fls_renderer_add_material(fls_renderer* renderer, int32_t layer, const char* glsl);
/** Compiles such a hook, for no layer yet. Returns the null id on failure. */
FLS_API fls_material_id fls_renderer_compile_material(fls_renderer* renderer, const char* glsl);
/** Draws a layer with a material. The null id undoes that. */
FLS_API fls_result fls_renderer_set_layer_material(fls_renderer* renderer, int32_t layer, fls_material_id material);
/** Frees a material. */
FLS_API fls_result fls_renderer_remove_material(fls_renderer* renderer, fls_material_id material);
/** Passes the colour of every sprite that has no material through a hook. An empty text removes that. */
FLS_API fls_result fls_renderer_set_fragment_hook(fls_renderer* renderer, const char* glsl);
/** Sets a uniform of a material, for all later draws. */
FLS_API fls_result fls_renderer_set_uniform(fls_renderer* renderer, fls_material_id material, const char* name,
                                            const float* values, size_t count);
/** Sets a `sampler2D` uniform to a `GL_TEXTURE_2D`, which must outlive that use. */
FLS_API fls_result fls_renderer_set_texture(fls_renderer* renderer, fls_material_id material, const char* name,
                                            uint32_t texture, bool linear, bool repeat);
/** Sets a `sampler2D` uniform to a copy of an image. */
FLS_API fls_result fls_renderer_set_image(fls_renderer* renderer, fls_material_id material, const char* name,
                                          fls_image image, bool linear, bool repeat);

/* ---- Targets ---- */

/** Makes a picture on the GPU that can be drawn into. Returns its number, or 0 on failure. */
FLS_API uint32_t fls_renderer_add_target(fls_renderer* renderer, int32_t width, int32_t height);
/** Makes a target with options. Returns its number, or 0 on failure. */
FLS_API uint32_t fls_renderer_add_target_with(fls_renderer* renderer, fls_size size, const fls_target_desc* desc);
/** Frees a target. */
FLS_API fls_result fls_renderer_remove_target(fls_renderer* renderer, uint32_t target);
/** A target's size in pixels. */
FLS_API fls_size fls_renderer_target_size(fls_renderer* renderer, uint32_t target);
/** The name of a target's `GL_TEXTURE_2D`. */
FLS_API uint32_t fls_renderer_target_texture(fls_renderer* renderer, uint32_t target);
/** Makes a sheet of one frame, which this renderer draws with whatever the target then holds. */
FLS_API fls_sheet* fls_renderer_target_sheet(fls_renderer* renderer, uint32_t target);
/** Fills a target with a colour. */
FLS_API fls_result fls_renderer_clear_target(fls_renderer* renderer, uint32_t target, fls_color color);
/** Stretches a target, with an `FLS_BLEND_` mode, over another, or over the viewport if `into` is 0. */
FLS_API fls_result fls_renderer_draw_target(fls_renderer* renderer, uint32_t target, int32_t blend, uint32_t into);
/** Stretches a target over the viewport or another target, with any blend or material. */
FLS_API fls_result fls_renderer_draw_target_with(fls_renderer* renderer, uint32_t source,
                                                 const fls_instance_desc* desc);
/** Shows a target that a pixel camera has drawn a scene into, and fills the borders around it. */
FLS_API fls_result fls_renderer_present(fls_renderer* renderer, const fls_scene* scene, uint32_t source,
                                        const fls_pixel_camera* view, fls_color border, const fls_instance_desc* desc);
/** Copies a target's pixels, premultiplied and from the top row down. `count` must be its width times its height. */
FLS_API fls_result fls_renderer_read_target(fls_renderer* renderer, uint32_t target, fls_color* pixels, size_t count);

FLS_END
/* NOLINTEND */

#endif
