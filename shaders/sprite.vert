// One corner of one sprite. src/gl/programs.cpp puts the version and the variant's switches in front of this.
// An output that is FS_CONSTANT is the same at all four corners. It may be interpolated, so whole numbers are rounded.

uniform mat4 fs_view_projection;
uniform vec2 fs_pixels;  // Half the viewport's size, with y negated: takes clip space to pixels that run down.
uniform float fs_y_sign; // Negative in a world whose y is up.
uniform vec4 fs_depth;   // z = x + y * key, with the key held between z and w.
uniform vec4 fs_units[FS_UNITS]; // The size of a page, the filter, and whether alpha is straight.

// The layouts are those of src/atlas/pack/texture_layout.hpp and src/sprites/view/instance_records.hpp.
layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 quad;
#if FS_STYLED
layout(location = 2) in vec3 scale_and_rotation;
layout(location = 3) in vec4 tint;
FS_CONSTANT out vec4 fs_tint;
#endif
#if FS_EFFECTS
layout(location = 4) in vec4 flash;
layout(location = 5) in vec4 custom;
FS_CONSTANT out vec4 fs_flash;
FS_CONSTANT out vec4 fs_custom;
#endif
#if FS_OUTLINES
layout(location = 6) in vec4 outline;
FS_CONSTANT out vec4 fs_outline;
#endif
#if FS_KEYED
layout(location = 7) in float key;
#else
const float key = 0.0;
#endif
#if FS_HOOK
layout(location = 8) in vec4 window;
out vec4 fs_uv_and_world;
FS_CONSTANT out vec2 fs_untrimmed;
#endif
#if FS_PALETTES
layout(location = 9) in uvec2 palette;
FS_CONSTANT out vec4 fs_palette_place; // The table's corner and page, and the logarithm of its slots.
FS_CONSTANT out vec2 fs_palette_row;   // Where the row begins in the table: in lines of 256, and the rest.
#endif

out vec2 fs_at;                 // In texels from the frame's corner on the texture.
FS_CONSTANT out vec4 fs_place;  // That corner, the page, and the unit.
#if FS_CLAMP
FS_CONSTANT out vec2 fs_extent; // The frame's size on the texture.
#endif

const float full_turn = 6.283185307;
// Sprites often lie on half pixels. There, rounding errors would decide between two pixels, or two texels.
const float tie_break = 1.0 / 128.0;

// The texel and page of an address.
vec3 place_of(uint address, uvec2 page_size) {
    uint line = address / page_size.x;
    uint page = line / page_size.y;
    return vec3(address - line * page_size.x, line - page * page_size.y, page);
}

// Takes a way across the frame, in texels, into the world.
mat2 frame_to_world() {
    vec2 scale = (1.0 - 2.0 * vec2(uvec2(quad.y >> 30, quad.y >> 31) & 1u)) * vec2(1.0, fs_y_sign);
    vec2 along = vec2(1.0, 0.0);
#if FS_LINES
    // A line reaches half a pixel beyond each end, so that corners close.
    float line_length = length(scale_and_rotation.xy);
    along = line_length > 0.0 ? scale_and_rotation.xy / line_length : along;
    scale.x *= line_length + 1.0;
#elif FS_STYLED
    scale *= scale_and_rotation.xy;
    float angle = scale_and_rotation.z;
    if (angle != 0.0 && abs(angle) < 1e9) {
        angle -= full_turn * round(angle / full_turn); // A GPU's sine is only good near zero.
        along = vec2(cos(angle), sin(angle));
    }
#endif
    return mat2(along * scale.x, vec2(-along.y, along.x) * scale.y);
}

vec2 to_pixel(vec4 clip) { return clip.xy / clip.w * fs_pixels + abs(fs_pixels); }
vec2 to_clip(vec2 pixel, float w) { return (pixel - abs(fs_pixels)) / fs_pixels * w; }
vec2 nearest_pixel(vec2 pixel) { return floor(pixel + (0.5 + tie_break)); }

void main() {
    vec2 size = vec2(uvec2(quad.y, quad.y >> 15) & 0x7FFFu);
    bool transposed = (quad.x >> 31) != 0u;
    int unit = FS_UNITS > 1 ? int((quad.x >> 28) & 7u) : 0;
    uvec2 page_size = uvec2(fs_units[unit].xy);
    fs_place = vec4(place_of(quad.x & 0x0FFFFFFFu, page_size), unit);

    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = side * size;
#if FS_STYLED
    fs_tint = vec4(tint.rgb * tint.a, tint.a);
#endif
#if FS_EFFECTS
    fs_flash = flash;
    fs_custom = custom;
#endif
#if FS_OUTLINES
    if (outline.a > 0.0 && size.x > 0.0) {
        corner += side * 2.0 - 1.0;
    }
    fs_outline = vec4(outline.rgb * outline.a, outline.a);
#endif
#if FS_PALETTES
    fs_palette_place = vec4(place_of(palette.x, page_size), palette.y >> 27);
    fs_palette_row = vec2((palette.y >> 8) & 0x7FFFFu, palette.y & 255u);
#endif

    mat2 to_world = frame_to_world();
    vec2 first_corner = uintBitsToFloat(quad.zw);
    float z = FS_WORLD_Z != 0 ? fs_depth.x + fs_depth.y * key : 0.0;
    vec4 clip = fs_view_projection * vec4(position + to_world * (first_corner + corner), z, 1.0);
#if FS_DEPTH_RANGE
    clip.z = clip.w * (fs_depth.x + fs_depth.y * (clamp(key, fs_depth.z, fs_depth.w) - fs_depth.z));
#endif
#if FS_WHOLE_PIVOTS
    vec2 pivot = to_pixel(fs_view_projection * vec4(position, z, 1.0));
    clip.xy += (nearest_pixel(pivot) - pivot) / fs_pixels * clip.w;
#endif
#if FS_SNAP
    if (clip.w > 0.0) {
        clip.xy = to_clip(nearest_pixel(to_pixel(clip)), clip.w);
    }
#endif
    if (fs_units[unit].z == FS_NEAREST) {
        clip.xy += tie_break / fs_pixels * clip.w;
    }

#if FS_COARSE
    // This rasteriser would move the corner by up to a step, and the texels with it. So the corner goes outwards to a
    // whole step, its texel coordinate follows exactly, and the fragment shader cuts the frame back to its size.
    mat2 to_screen = mat2(fs_pixels.x, 0.0, 0.0, fs_pixels.y) * mat2(fs_view_projection) * to_world / clip.w;
    if (fs_view_projection[0].w == 0.0 && fs_view_projection[1].w == 0.0 && size.x > 0.0 &&
        abs(determinant(to_screen)) > 1e-12) {
        mat2 to_frame = inverse(to_screen);
        vec2 texels_per_pixel = sqrt(to_frame[0] * to_frame[0] + to_frame[1] * to_frame[1]);
        vec2 exact = to_pixel(clip);
        vec2 outwards = to_screen * ((side * 2.0 - 1.0) * texels_per_pixel * (2.0 / FS_SUBPIXELS));
        vec2 moved = round((exact + outwards) * FS_SUBPIXELS) / FS_SUBPIXELS;
        corner += to_frame * (moved - exact);
        clip.xy = to_clip(moved, clip.w);
    }
#endif
    gl_Position = clip;

    fs_at = transposed ? corner.yx : corner;
#if FS_CLAMP
    fs_extent = transposed ? size.yx : size;
#endif
#if FS_HOOK
    fs_uv_and_world = vec4(window.xy + window.zw * corner, position + to_world * (first_corner + corner));
    fs_untrimmed = 1.0 / abs(window.zw);
#endif
}
