// One corner of one sprite. src/gl/programs.cpp puts the version and the variant's switches in front of this.
// Where FS_NAME says that a switch is compiled in, FS_USE_NAME says whether it is on for this draw.
// An output that is FS_CONSTANT is the same at all four corners. It may be interpolated, so whole numbers are rounded.

uniform mat4 fs_view_projection;
uniform vec2 fs_pixels;  // Half the viewport's size, with y negated: takes clip space to pixels that run down.
uniform vec2 fs_quad_form; // x is negative in a world whose y is up, and y is positive if the quads are narrow.
uniform vec4 fs_depth;   // z = x + y * key, with the key held between z and w.
uniform vec4 fs_units[FS_UNITS]; // The size of a page, the filter, and the sum of 1 for straight alpha, 2 for sealed
                                 // edges, and 4 for each row by which normal maps lie below their frames.

#if FS_MESHES
uniform highp usampler2D fs_vertices; // Each texel is a `VertexRecord`.
#define FS_SHADED
#else
#define FS_SHADED FS_CONSTANT
#endif

// The layouts are those of src/atlas/pack/texture_layout.hpp and src/sprites/instances/instance_records.hpp.
layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 quad;
#if FS_MATRICES
layout(location = 2) in vec4 given_matrix;
#endif
#if FS_TINTS
layout(location = 3) in vec4 given_tint;
FS_SHADED out vec4 fs_tint;
#endif
#if FS_EFFECTS
layout(location = 4) in vec4 given_flash;
layout(location = 5) in vec4 given_custom;
FS_CONSTANT out vec4 fs_flash;
FS_EXACT out vec4 fs_custom;
#endif
#if FS_OUTLINES
layout(location = 6) in vec4 given_outline;
FS_CONSTANT out vec4 fs_outline;
FS_CONSTANT out vec2 fs_outline_width; // In texels, along the texture's axes.
FS_CONSTANT out vec4 fs_margins;       // For it, on the two low sides and the two high ones. 0 where a shape goes on.
#endif
#if FS_OUTLINES || FS_PALETTES || (FS_EFFECTS && FS_ADDITIVE)
layout(location = 9) in uvec4 palette_and_outline_width;
#endif
#if FS_MASKS
// A `Cut`, of src/sprites/hierarchy/masks.hpp.
layout(location = 10) in vec4 cut_matrix0;
layout(location = 11) in vec4 cut_matrix1;
layout(location = 12) in vec4 cut_matrix2;
layout(location = 13) in vec4 cut_offsets;
layout(location = 14) in vec4 cut_offset_and_origin;
out vec4 fs_in_windows; // Where this is in each window, from 0 to 1.
out vec2 fs_in_last_window;
#endif
#if FS_KEYED
layout(location = 7) in float given_key;
#endif
#if FS_HOOK
layout(location = 8) in vec4 window;
out vec4 fs_uv_and_world;
FS_CONSTANT out vec2 fs_untrimmed;
#endif
#if FS_LIGHTS
out vec4 fs_world_and_offset; // The second is from the sprite's position.
#endif
#if FS_PALETTES
FS_CONSTANT out vec4 fs_palette_place; // The table's corner and page, and the logarithm of its slots.
FS_CONSTANT out vec2 fs_palette_row;   // Where the row begins in the table: in lines of 256, and the rest.
#endif

out vec2 fs_at;                 // In texels from the frame's corner on the texture.
FS_CONSTANT out vec4 fs_place;  // That corner, the page, and the unit; plus 8 if it adds light, and 16 for a facet.
#if FS_CLAMP
FS_CONSTANT out vec2 fs_extent; // The frame's size on the texture.
#endif

// Sprites often lie on half pixels. There, rounding errors would decide between two pixels, or two texels.
const float tie_break = 1.0 / 128.0;

// The texel and page of an address.
vec3 place_of(uint address, uvec2 page_size) {
    uint line = address / page_size.x;
    uint page = line / page_size.y;
    return vec3(address - line * page_size.x, line - page * page_size.y, page);
}

#if FS_MESHES
uvec4 vertex_record(uint number) { return texelFetch(fs_vertices, ivec2(number & 2047u, number >> 11), 0); }
#endif

// Takes a way across the frame, in texels, into the world.
mat2 frame_to_world() {
    vec4 matrix = vec4(1.0, 0.0, 0.0, 1.0);
#if FS_MATRICES
    matrix = FS_USE_MATRICES ? given_matrix : matrix;
#endif
    vec2 mirror = (1.0 - 2.0 * vec2(uvec2(quad.y >> 30, quad.y >> 31) & 1u)) * vec2(1.0, fs_quad_form.x);
    return mat2(matrix.xy * mirror.x, matrix.zw * mirror.y);
}

vec2 to_pixel(vec4 clip) { return clip.xy / clip.w * fs_pixels + abs(fs_pixels); }
vec2 to_clip(vec2 pixel, float w) { return (pixel - abs(fs_pixels)) / fs_pixels * w; }
vec2 nearest_pixel(vec2 pixel) { return floor(pixel + (0.5 + tie_break)); }

void main() {
    bool narrow = fs_quad_form.y > 0.0;
    uint extent = quad.y;
    bool is_facet = FS_USE_MESHES && !narrow && (extent >> 28 & 3u) == 3u;
#if FS_MESHES
    uint header = quad.y & 0x0FFFFFFFu;
    if (is_facet) {
        extent = vertex_record(header + 1u).x;
    }
#endif
    bool adds = FS_USE_ADDITIVE && !narrow && (extent & 0x7FFFu) > 0x4000u;
    extent ^= adds ? 0x4000u : 0u;
#if FS_EFFECTS && FS_ADDITIVE
    adds = adds || (FS_USE_EFFECTS && palette_and_outline_width.x >> 31 != 0u);
#endif
    vec2 size = vec2(narrow ? uvec2(extent, extent >> 7) & 127u : uvec2(extent, extent >> 15) & 0x7FFFu);
    vec2 first_corner = narrow ? vec2(uvec2(quad.y >> 14, quad.y >> 22) & 255u) * 0.5 - 64.0 : uintBitsToFloat(quad.zw);
    bool transposed = (quad.x >> 31) != 0u;
    int unit = FS_UNITS > 1 ? int((quad.x >> 28) & 7u) : 0;
    uvec2 page_size = uvec2(fs_units[unit].xy);
    fs_place = vec4(place_of(quad.x & 0x0FFFFFFFu, page_size), unit + (adds ? 8 : 0) + (is_facet ? 16 : 0));

    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = side * size;
#if FS_TINTS
    fs_tint = FS_USE_TINTS ? vec4(given_tint.rgb * given_tint.a, given_tint.a) : vec4(1.0);
#endif
#if FS_EFFECTS
    fs_flash = FS_USE_EFFECTS ? given_flash : vec4(0.0);
    fs_custom = FS_USE_EFFECTS ? given_custom : vec4(0.0);
#endif
#if FS_OUTLINES
    vec4 outline = FS_USE_OUTLINES && !is_facet ? given_outline : vec4(0.0);
    uvec2 outline_width = palette_and_outline_width.zw;
    vec2 width = outline.a > 0.0 && size.x > 0.0 ? uintBitsToFloat(outline_width & ~3u) : vec2(0.0);
    vec4 margins = width.xyxy * vec4(~uvec4(outline_width, outline_width >> 1) & 1u);
    corner += side * margins.zw - (1.0 - side) * margins.xy;
    fs_outline_width = transposed ? width.yx : width;
    fs_margins = transposed ? margins.yxwz : margins;
    fs_outline = vec4(outline.rgb * outline.a, outline.a);
#endif
#if FS_PALETTES
    uvec2 palette = FS_USE_PALETTES ? palette_and_outline_width.xy : uvec2(0u);
    fs_palette_place = vec4(place_of(palette.x & 0x0FFFFFFFu, page_size), palette.y >> 27);
    fs_palette_row = vec2((palette.y >> 8) & 0x7FFFFu, palette.y & 255u);
#endif
    vec2 from_pivot = first_corner + corner;
#if FS_MESHES
    if (is_facet) {
        uint number = (gl_VertexID < 2 ? quad.z : quad.w) >> uint(16 * (gl_VertexID & 1)) & 0xFFFFu;
        uvec4 vertex = vertex_record(header + 2u + number);
        vec4 to_texels = uintBitsToFloat(vertex_record(header));
        corner = vec2(vertex.z & 0xFFFFu, vertex.z >> 16) * to_texels.xy + to_texels.zw;
        from_pivot = size.x > 0.0 ? uintBitsToFloat(vertex.xy) : vec2(0.0);
#if FS_TINTS
        vec4 color = vec4(uvec4(vertex.w) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
        fs_tint *= vec4(color.rgb * color.a, color.a);
#endif
    }
#endif

    mat2 to_world = frame_to_world();
    float key = 0.0;
#if FS_KEYED
    key = FS_USE_KEYED ? given_key : key;
#endif
    float z = FS_USE_WORLD_Z ? fs_depth.x + fs_depth.y * key : 0.0;
    vec4 clip = fs_view_projection * vec4(position + to_world * from_pivot, z, 1.0);
    if (FS_USE_DEPTH_RANGE) {
        clip.z = clip.w * (fs_depth.x + fs_depth.y * (clamp(key, fs_depth.z, fs_depth.w) - fs_depth.z));
    }
    vec4 unsnapped = clip;
    if (FS_USE_WHOLE_PIVOTS) {
        vec2 pivot = to_pixel(fs_view_projection * vec4(position, z, 1.0));
        clip.xy += (nearest_pixel(pivot) - pivot) / fs_pixels * clip.w;
    }
    if (FS_USE_SNAP && clip.w > 0.0) {
        clip.xy = to_clip(nearest_pixel(to_pixel(clip)), clip.w);
    }
#if FS_MASKS
    vec2 from_mask = position - cut_offset_and_origin.zw;
    if (FS_USE_WHOLE_PIVOTS || FS_USE_SNAP) { // A mask moves to a whole pixel with its own sprite, and not with this one.
        vec2 origin = to_pixel(fs_view_projection * vec4(cut_offset_and_origin.zw, z, 1.0));
        vec2 moved = to_pixel(clip) - to_pixel(unsnapped) - (nearest_pixel(origin) - origin);
        from_mask += inverse(mat2(fs_view_projection)) * (moved / fs_pixels * clip.w);
    }
#endif
    if (fs_units[unit].z == FS_NEAREST) {
        clip.xy += tie_break / fs_pixels * clip.w;
    }

#if FS_COARSE
    // This rasteriser would move the corner by up to a step, and the texels with it. So the corner goes outwards to a
    // whole step, its texel coordinate follows exactly, and the fragment shader cuts the frame back to its size.
    mat2 to_screen = mat2(fs_pixels.x, 0.0, 0.0, fs_pixels.y) * mat2(fs_view_projection) * to_world / clip.w;
    if (FS_USE_COARSE && !is_facet && fs_view_projection[0].w == 0.0 && fs_view_projection[1].w == 0.0 &&
        size.x > 0.0 && abs(determinant(to_screen)) > 1e-12) {
        mat2 to_frame = inverse(to_screen);
        vec2 texels_per_pixel = sqrt(to_frame[0] * to_frame[0] + to_frame[1] * to_frame[1]);
        vec2 exact = to_pixel(clip);
        vec2 outwards = to_screen * ((side * 2.0 - 1.0) * texels_per_pixel * (2.0 / FS_SUBPIXELS));
        vec2 moved = round((exact + outwards) * FS_SUBPIXELS) / FS_SUBPIXELS;
        corner += to_frame * (moved - exact);
        from_pivot = first_corner + corner;
        clip.xy = to_clip(moved, clip.w);
    }
#endif
    gl_Position = clip;

    fs_at = transposed ? corner.yx : corner;
#if FS_CLAMP
    fs_extent = transposed ? size.yx : size;
#endif
#if FS_MASKS
    from_mask += to_world * from_pivot;
    fs_in_windows = FS_USE_MASKS ? vec4(mat2(cut_matrix0) * from_mask, mat2(cut_matrix1) * from_mask) + cut_offsets : vec4(0.5);
    fs_in_last_window = FS_USE_MASKS ? mat2(cut_matrix2) * from_mask + cut_offset_and_origin.xy : vec2(0.5);
#endif
#if FS_LIGHTS
    fs_world_and_offset = vec4(position, 0.0, 0.0) + (to_world * from_pivot).xyxy;
#endif
#if FS_HOOK
    fs_uv_and_world = vec4((window.xy + corner) / window.zw, position + to_world * from_pivot);
    fs_untrimmed = abs(window.zw);
#endif
}
