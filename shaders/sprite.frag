// One pixel of one sprite, premultiplied. The host's hook follows this text, so every global name has a prefix.
// shaders/sprite.vert says what each input is.

#if FS_ARRAYS > 0
uniform sampler2DArray fs_arrays[FS_ARRAYS];
#endif
#if FS_UNITS > FS_ARRAYS
uniform sampler2D fs_plains[FS_UNITS - FS_ARRAYS];
#endif
uniform vec4 fs_units[FS_UNITS];

in vec2 fs_at;
FS_CONSTANT in vec4 fs_place;
#if FS_CLAMP
FS_CONSTANT in vec2 fs_extent;
#endif
#if FS_TINTS && FS_MESHES
in vec4 fs_tint;
#elif FS_TINTS
FS_CONSTANT in vec4 fs_tint;
#endif
#if FS_EFFECTS
FS_CONSTANT in vec4 fs_flash;
FS_EXACT in vec4 fs_custom;
#else
const vec4 fs_custom = vec4(0.0);
#endif
#if FS_OUTLINES
FS_CONSTANT in vec4 fs_outline;
FS_CONSTANT in vec2 fs_outline_width;
FS_CONSTANT in vec4 fs_margins;
#endif
#if FS_PALETTES
FS_CONSTANT in vec4 fs_palette_place;
FS_CONSTANT in vec2 fs_palette_row;
#endif
#if FS_MASKS
in vec4 fs_in_windows;
in vec2 fs_in_last_window;
#endif
#if FS_LIGHTS
in vec4 fs_world_and_offset;
// The ambient light and the number of others. Then two for each: its place and 1 over the square of its radius, or the
// way towards it and 0; and its colour.
uniform vec4 fs_lights[1 + 2 * FS_MAX_LIGHTS];
#endif
#if FS_HOOK
in vec4 fs_uv_and_world;
FS_CONSTANT in vec2 fs_untrimmed;
vec2 fs_world_position = vec2(0.0); // These two are for the hook to read.
vec2 fs_frame_size = vec2(0.0);
vec4 hook(vec4 color, vec2 uv, vec4 custom);
#endif

layout(location = 0) out vec4 fs_color;

// `main` sets these first. Derivatives are taken before any branch, where they would be undefined.
vec3 fs_corner = vec3(0.0);
int fs_unit = 0;
vec4 fs_page = vec4(0.0); // The unit's entry of `fs_units`.
vec2 fs_size = vec2(0.0);
vec2 fs_dx = vec2(0.0);
vec2 fs_dy = vec2(0.0);

vec4 fs_read_from(sampler2D page, vec2 uv) {
#if FS_MIPMAPS
    return textureGrad(page, uv, fs_dx / fs_page.xy, fs_dy / fs_page.xy);
#else
    return textureLod(page, uv, 0.0);
#endif
}
vec4 fs_read_from(sampler2DArray pages, vec2 uv) {
#if FS_MIPMAPS
    return textureGrad(pages, vec3(uv, fs_corner.z), fs_dx / fs_page.xy, fs_dy / fs_page.xy);
#else
    return textureLod(pages, vec3(uv, fs_corner.z), 0.0);
#endif
}

// Through the hardware's filter. Only a constant may index an array of samplers, so each unit is tried in turn.
vec4 fs_read(vec2 at) {
    vec2 uv = (fs_corner.xy + at) * (1.0 / fs_page.xy);
#define FS_READ(unit, pages) if (unit == 0 || fs_unit == unit) { return fs_read_from(pages, uv); }
    FS_EACH_UNIT(FS_READ)
    return vec4(0.0);
}

#if FS_STRAIGHT || FS_PALETTES || FS_SEALED
bool fs_is_straight() { return mod(fs_page.w, 2.0) != 0.0; }

vec4 fs_fetch_from(sampler2D page, ivec3 texel) { return texelFetch(page, texel.xy, 0); }
vec4 fs_fetch_from(sampler2DArray pages, ivec3 texel) { return texelFetch(pages, texel, 0); }

vec4 fs_fetch(ivec3 texel) {
#define FS_FETCH(unit, pages) if (unit == 0 || fs_unit == unit) { return fs_fetch_from(pages, texel); }
    FS_EACH_UNIT(FS_FETCH)
    return vec4(0.0);
}

#if FS_PALETTES
// The table is laid out by src/atlas/pack/palette_table.hpp.
vec4 fs_palette_entry(uint place) {
    return fs_fetch(ivec3(fs_palette_place.xyz + 0.5) + ivec3(place & 255u, place >> 8, 0));
}

uint fs_bits(vec4 color) {
    uvec4 bytes = uvec4(color * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

vec4 fs_swapped(vec4 color) {
    uint slot_bits = uint(fs_palette_place.w + 0.5);
    uint wanted = fs_bits(color);
    uint slot = wanted * 2654435761u >> (32u - slot_bits);
    uint found = fs_bits(fs_palette_entry(2u * slot));
    for (uint left = 1u << slot_bits; found != wanted && found != 0u && left != 0u; --left) {
        slot = (slot + 1u) & ((1u << slot_bits) - 1u);
        found = fs_bits(fs_palette_entry(2u * slot));
    }
    uvec2 row = uvec2(fs_palette_row + 0.5);
    vec4 swapped = fs_palette_entry(row.x * 256u + row.y + fs_bits(fs_palette_entry(2u * slot + 1u)));
    return found == wanted ? swapped * color.a : color;
}
#endif

// One texel of the frame, premultiplied and in the palette's colours.
vec4 fs_texel(vec2 at) {
    vec4 color = fs_fetch(ivec3(fs_corner + vec3(clamp(at, vec2(0.0), fs_size - 1.0), 0.0)));
#if FS_PALETTES
    if (fs_palette_place.w > 0.5) {
        return fs_swapped(color);
    }
#endif
    return vec4(color.rgb * (fs_is_straight() ? color.a : 1.0), color.a);
}

// For texels that must be changed before they are mixed, which the hardware's filter cannot do.
// Where that would use mipmaps, this averages the texels under the pixel, up to 16 across.
vec4 fs_filter_by_hand(vec2 at) {
    if (fs_page.z == FS_NEAREST) {
        return fs_texel(floor(at));
    }
    float footprint = FS_MIPMAPS != 0 && fs_page.z == FS_MIPMAP ? clamp(max(length(fs_dx), length(fs_dy)), 1.0, 16.0) : 1.0;
    vec2 low = at - 0.5 * footprint;
    vec2 high = low + footprint;
    vec4 sum = vec4(0.0);
    int across = int(ceil(footprint)) + 1;
    for (int i = 0; i < across * across; ++i) {
        vec2 texel = floor(low) + vec2(i % across, i / across);
        vec2 covered = max(min(texel + 1.0, high) - max(texel, low), 0.0);
        sum += fs_texel(texel) * (covered.x * covered.y);
    }
    return sum / (footprint * footprint);
}
#endif

// Where to read the texture for a place in the frame.
vec2 fs_sample_point(vec2 at) {
    // Some GPUs round a texel's address coarsely, so the nearest texel is chosen here, and sampled at its centre.
    at = fs_page.z == FS_NEAREST ? floor(at) + 0.5 : at;
#if FS_SMOOTHED
    if (fs_page.z == FS_SMOOTH) {
        vec2 seam = floor(at + 0.5);
        vec2 pixel = clamp(sqrt(fs_dx * fs_dx + fs_dy * fs_dy), 1e-5, 1.0);
        at = seam + clamp((at - seam) / pixel, -0.5, 0.5);
    }
#endif
#if FS_CLAMP
    at = FS_USE_CLAMP ? clamp(at, vec2(0.5), fs_size - 0.5) : at;
#endif
    return at;
}

vec4 fs_art(vec2 at) {
    at = fs_sample_point(at);
#if FS_STRAIGHT || FS_PALETTES
    bool by_hand = fs_is_straight();
#if FS_PALETTES
    by_hand = by_hand || fs_palette_place.w > 0.5;
#endif
    if (by_hand) {
        return fs_filter_by_hand(at);
    }
#endif
    return fs_read(at);
}

// 1 within the frame, or within margins around it, and otherwise 0.
float fs_inside(vec2 at, vec4 margins) {
    return all(greaterThanEqual(at, -margins.xy)) && all(lessThan(at, fs_size + margins.zw)) ? 1.0 : 0.0;
}

#if FS_OUTLINES
// Beyond a side at which its shape goes on, a frame is taken to go on with its last texels.
float fs_within_shape(vec2 at) { return fs_inside(at, vec4(equal(fs_margins, vec4(0.0))) * 1e9); }

// The greatest alpha of the four places that are an outline's width from this one.
float fs_alpha_around() {
    float most = 0.0;
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 at = fs_at + direction * fs_outline_width;
        most = max(most, fs_art(at).a * fs_within_shape(at));
        direction = vec2(-direction.y, direction.x);
    }
    return most;
}
#endif

#if FS_LIGHTS
// Which way the art faces, in the world. The frame's axes follow from how its texels and the world run across the
// screen, so they hold for any turn, flip or mesh.
vec3 fs_normal() {
    mat2 to_world = mat2(dFdx(fs_world_and_offset.zw), dFdy(fs_world_and_offset.zw));
    float rows = floor(fs_page.w / 4.0);
    float area = fs_dx.x * fs_dy.y - fs_dx.y * fs_dy.x;
    if (rows == 0.0 || area == 0.0) {
        return vec3(0.0, 0.0, 1.0);
    }
    vec2 right = normalize(to_world * vec2(fs_dy.y, -fs_dx.y));
    vec2 up = normalize(to_world * vec2(fs_dy.x, -fs_dx.x));
    vec4 texel = fs_read(fs_sample_point(fs_at) + vec2(0.0, rows));
    vec3 own = 2.0 * texel.rgb - texel.a + vec3(0.0, 0.0, 1.001 - texel.a);
    return normalize(vec3((right * own.x + up * own.y) * sign(area), own.z));
}

vec3 fs_light() {
    vec3 normal = fs_normal();
    vec3 sum = fs_lights[0].rgb;
    for (int i = 0; i < int(fs_lights[0].w); ++i) {
        vec4 place = fs_lights[2 * i + 1];
        vec3 way = place.xyz - (place.w > 0.0 ? vec3(fs_world_and_offset.xy, 0.0) : vec3(0.0));
        float left = max(1.0 - dot(way.xy, way.xy) * place.w, 0.0);
        sum += fs_lights[2 * i + 2].rgb * (left * left * max(dot(normal, way), 0.0) * inversesqrt(dot(way, way) + 1e-9));
    }
    return sum;
}
#endif

#if FS_LINEARISE
vec3 fs_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}
#endif

void main() {
    fs_corner = floor(fs_place.xyz + 0.5);
    int marks = int(fs_place.w + 0.5);
    bool is_facet = FS_MESHES != 0 && marks >= 16;
    fs_unit = FS_UNITS > 1 ? marks & 7 : 0;
    fs_page = fs_units[fs_unit];
#if FS_CLAMP
    fs_size = floor(fs_extent + 0.5);
#endif
#if FS_SMOOTHED || FS_MIPMAPS || FS_COARSE || FS_LIGHTS
    fs_dx = dFdx(fs_at);
    fs_dy = dFdy(fs_at);
#endif
#if FS_LIGHTS
    vec3 light = FS_USE_LIGHTS ? fs_light() : vec3(1.0);
#endif
    vec4 color = fs_art(fs_at);
#if FS_MESHES
    color *= is_facet ? fs_inside(fs_at, vec4(1.0 / 256.0)) : 1.0;
#endif
#if FS_SEALED
    if (mod(fs_page.w, 4.0) >= 2.0) {
        vec4 nearest = fs_texel(floor(fs_at));
        color += nearest * (max(nearest.a - color.a, 0.0) / max(nearest.a, 1e-5));
    }
#endif

#if FS_OUTLINES
    vec4 outline = vec4(0.0);
    if (fs_outline.a > 0.0) {
        color *= fs_within_shape(fs_at);
        outline = fs_outline * max(fs_alpha_around() - color.a, 0.0);
    }
#if FS_TINTS
    outline *= fs_tint.a;
#endif
#endif
#if FS_TINTS
    color *= fs_tint;
#endif
#if FS_LIGHTS
    color.rgb = (marks & 8) != 0 ? color.rgb : min(color.rgb * light, max(color.rgb, color.a));
#endif
#if FS_EFFECTS
    color.rgb = mix(color.rgb, fs_flash.rgb * color.a, fs_flash.a);
#endif
#if FS_OUTLINES
    color += outline;
#endif
#if FS_HOOK
    fs_world_position = fs_uv_and_world.zw;
    fs_frame_size = floor(fs_untrimmed + 0.5);
    color = hook(color, fs_uv_and_world.xy, fs_custom);
#endif
#if FS_COARSE
    // Of two tiles that meet at a pixel's centre, just one must take it. Nearest texels have been shifted for that already.
    vec2 probe = fs_at - (fs_page.z == FS_NEAREST ? 0.0 : 1.0 / 128.0) * (fs_dx - fs_dy);
#if FS_OUTLINES
    color *= FS_USE_COARSE && !is_facet ? fs_inside(probe, fs_margins) : 1.0;
#else
    color *= FS_USE_COARSE && !is_facet ? fs_inside(probe, vec4(0.0)) : 1.0;
#endif
#endif
#if FS_MASKS
    if (floor(fs_in_windows) != vec4(0.0) || floor(fs_in_last_window) != vec2(0.0)) {
        color = vec4(0.0);
    }
#endif

#if FS_CUTOUT
    if (FS_USE_CUTOUT && color.a < 0.5) {
        discard;
    }
    color = FS_USE_CUTOUT ? vec4(color.rgb / color.a, 1.0) : color;
#endif
#if FS_LINEARISE
    float coverage = max(max(color.r, color.g), max(color.b, max(color.a, 1e-5)));
    color.rgb = FS_USE_LINEARISE ? fs_linear(max(color.rgb, 0.0) / coverage) * coverage : color.rgb;
#endif
#if FS_ADDITIVE
    color.a = (marks & 8) != 0 && !FS_USE_CUTOUT ? 0.0 : color.a;
#endif
    fs_color = color;
}
