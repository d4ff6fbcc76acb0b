// One pixel of one sprite, premultiplied. The host's hook follows this text, so every global name has a prefix.
// shaders/sprite.vert says what each input is.

#if FS_ARRAYS > 0
uniform sampler2DArray fs_arrays[FS_ARRAYS];
#endif
#if FS_UNITS > FS_ARRAYS
uniform sampler2D fs_hosts[FS_UNITS - FS_ARRAYS];
#endif
uniform vec4 fs_units[FS_UNITS];

in vec2 fs_at;
FS_CONSTANT in vec4 fs_place;
#if FS_CLAMP
FS_CONSTANT in vec2 fs_extent;
#endif
#if FS_STYLED
FS_CONSTANT in vec4 fs_tint;
#endif
#if FS_EFFECTS
FS_CONSTANT in vec4 fs_flash;
FS_CONSTANT in vec4 fs_custom;
#else
const vec4 fs_custom = vec4(0.0);
#endif
#if FS_OUTLINES
FS_CONSTANT in vec4 fs_outline;
#endif
#if FS_PALETTES
FS_CONSTANT in vec4 fs_palette_place;
FS_CONSTANT in vec2 fs_palette_row;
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

vec4 fs_read_from(sampler2D page, vec2 uv) { return textureLod(page, uv, 0.0); }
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

#if FS_STRAIGHT || FS_PALETTES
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
    return vec4(color.rgb * (fs_page.w != 0.0 ? color.a : 1.0), color.a);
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

vec4 fs_art(vec2 at) {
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
    at = clamp(at, vec2(0.5), fs_size - 0.5);
#endif
#if FS_STRAIGHT || FS_PALETTES
    bool by_hand = fs_page.w != 0.0;
#if FS_PALETTES
    by_hand = by_hand || fs_palette_place.w > 0.5;
#endif
    if (by_hand) {
        return fs_filter_by_hand(at);
    }
#endif
    return fs_read(at);
}

// 1 within the frame, or within a margin around it, and otherwise 0.
float fs_inside(vec2 at, float margin) {
    return all(greaterThanEqual(at, vec2(-margin))) && all(lessThan(at, fs_size + margin)) ? 1.0 : 0.0;
}

#if FS_OUTLINES
// The greatest alpha of the four texels around this one.
float fs_alpha_around() {
    float most = 0.0;
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < 4; ++i) {
        most = max(most, fs_art(fs_at + direction).a * fs_inside(fs_at + direction, 0.0));
        direction = vec2(-direction.y, direction.x);
    }
    return most;
}
#endif

#if FS_LINEARISE
vec3 fs_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}
#endif

void main() {
    fs_corner = floor(fs_place.xyz + 0.5);
    fs_unit = FS_UNITS > 1 ? int(fs_place.w + 0.5) : 0;
    fs_page = fs_units[fs_unit];
#if FS_CLAMP
    fs_size = floor(fs_extent + 0.5);
#endif
#if FS_SMOOTHED || FS_MIPMAPS || FS_COARSE
    fs_dx = dFdx(fs_at);
    fs_dy = dFdy(fs_at);
#endif
    vec4 color = fs_art(fs_at);

#if FS_OUTLINES
    vec4 outline = vec4(0.0);
    if (fs_outline.a > 0.0) {
        color *= fs_inside(fs_at, 0.0);
        outline = fs_outline * max(fs_alpha_around() - color.a, 0.0);
    }
#if FS_STYLED
    outline *= fs_tint.a;
#endif
#endif
#if FS_STYLED
    color *= fs_tint;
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
    color *= fs_inside(probe, fs_outline.a > 0.0 ? 1.0 : 0.0);
#else
    color *= fs_inside(probe, 0.0);
#endif
#endif

#if FS_CUTOUT
    if (color.a < 0.5) {
        discard;
    }
    color = vec4(color.rgb / color.a, 1.0);
#endif
#if FS_LINEARISE
    float coverage = max(max(color.r, color.g), max(color.b, max(color.a, 1e-5)));
    color.rgb = fs_linear(max(color.rgb, 0.0) / coverage) * coverage;
#endif
    fs_color = color;
}
