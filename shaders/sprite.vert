// One corner of one sprite. src/gl/programs.cpp puts the version and the variant's switches in front of this.

uniform mat4 fs_view_projection;
uniform vec2 fs_pixels;  // Half the viewport's size, with y negated: takes clip space to pixels that run down.
uniform float fs_y_sign; // Negative in a world whose y is up.
uniform vec4 fs_depth;   // z = x + y * key, with the key held between z and w.
uniform vec4 fs_sheets[FS_UNITS]; // The size of a texel, the filter, and whether alpha is straight.

// The layouts are those of src/sprites/view/instance_records.hpp.
layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 quad;
#if FS_STYLED
layout(location = 2) in vec3 scale_and_rotation;
layout(location = 3) in vec4 tint;
flat out vec4 fs_tint;
#endif
#if FS_EFFECTS
layout(location = 4) in vec4 flash;
layout(location = 5) in vec4 custom;
flat out vec4 fs_flash;
flat out vec4 fs_custom;
#endif
#if FS_OUTLINES
layout(location = 6) in vec4 outline;
flat out vec4 fs_outline;
#endif
#if FS_KEYED
layout(location = 7) in float key;
#else
const float key = 0.0;
#endif
#if FS_HOOK
layout(location = 8) in vec4 window;
out vec2 fs_uv;
#endif

out vec2 fs_at; // On the texture: in texels, or else from 0 to 1.
#if FS_CLAMP
flat out vec4 fs_box;
#endif
#if FS_UNITS > 1
flat out int fs_unit;
#endif

const float full_turn = 6.283185307;
// Sprites often lie on half pixels. There, rounding errors would decide between two pixels, or two texels.
const float tie_break = 1.0 / 128.0;

vec2 rotated(vec2 v, float angle) {
    if (angle == 0.0 || !(abs(angle) < 1e9)) {
        return v;
    }
    angle -= full_turn * round(angle / full_turn); // A GPU's sine is only good near zero.
    return cos(angle) * v + sin(angle) * vec2(-v.y, v.x);
}

void main() {
    vec2 origin = vec2(uvec2(quad.x, quad.x >> 14) & 0x3FFFu);
    vec2 size = vec2(uvec2(quad.y, quad.y >> 15) & 0x7FFFu);
    vec2 mirror = 1.0 - 2.0 * vec2(uvec2(quad.y >> 30, quad.y >> 31) & 1u);
    bool transposed = (quad.x >> 31) != 0u;
#if FS_UNITS > 1
    int unit = int((quad.x >> 28) & 7u);
    fs_unit = unit;
#else
    const int unit = 0;
#endif

    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = side * size;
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
    fs_at = origin + (transposed ? corner.yx : corner);
#if !FS_IN_TEXELS
    fs_at *= fs_sheets[unit].xy;
#endif
#if FS_CLAMP
    fs_box = vec4(origin, origin + (transposed ? size.yx : size));
#endif
#if FS_HOOK
    fs_uv = window.xy + window.zw * corner;
#endif

    vec2 offset = (uintBitsToFloat(quad.zw) + corner) * mirror * vec2(1.0, fs_y_sign);
#if FS_STYLED
    offset = rotated(offset * scale_and_rotation.xy, scale_and_rotation.z);
    fs_tint = vec4(tint.rgb * tint.a, tint.a);
#endif

#if FS_WORLD_Z
    vec4 clip = fs_view_projection * vec4(position + offset, fs_depth.x + fs_depth.y * key, 1.0);
#else
    vec4 clip = fs_view_projection * vec4(position + offset, 0.0, 1.0);
#endif
#if FS_DEPTH_RANGE
    clip.z = -clip.w * (fs_depth.x + fs_depth.y * (clamp(key, fs_depth.z, fs_depth.w) - fs_depth.z));
#endif

#if FS_SNAP
    if (clip.w > 0.0) {
        vec2 pixel = floor(clip.xy / clip.w * fs_pixels + abs(fs_pixels) + (0.5 + tie_break));
        clip.xy = (pixel - abs(fs_pixels)) / fs_pixels * clip.w;
    }
#else
    if (fs_sheets[unit].z == FS_NEAREST) {
        clip.xy += tie_break / fs_pixels * clip.w;
#if FS_SUBPIXELS < 128
        // A coarse rasteriser would round that away, so a corner just past a pixel's centre goes to its next step.
        vec2 steps = fract(clip.xy / clip.w * fs_pixels + abs(fs_pixels) - 0.5) * float(FS_SUBPIXELS);
        clip.xy += max(1.0 - steps, 0.0) / float(FS_SUBPIXELS) / fs_pixels * clip.w;
#endif
    }
#endif
    gl_Position = clip;
}
