// One pixel of one sprite, premultiplied. The host's hook follows this text, so every global name has a prefix.

uniform sampler2D fs_textures[FS_UNITS];
uniform vec4 fs_sheets[FS_UNITS]; // The size of a texel, the filter, and whether alpha is straight.

in vec2 fs_at;
#if FS_CLAMP
flat in vec4 fs_box;
#endif
#if FS_UNITS > 1
flat in int fs_unit;
#endif
#if FS_STYLED
flat in vec4 fs_tint;
#endif
#if FS_EFFECTS
flat in vec4 fs_flash;
flat in vec4 fs_custom;
#else
const vec4 fs_custom = vec4(0.0);
#endif
#if FS_OUTLINES
flat in vec4 fs_outline;
#endif
#if FS_HOOK
in vec2 fs_uv;
vec4 hook(vec4 color, vec2 uv, vec4 custom);
#endif

layout(location = 0) out vec4 fs_color;

// How far one pixel goes across the texture. They are taken before any branch, where they would be undefined.
vec2 fs_dx = vec2(0.0);
vec2 fs_dy = vec2(0.0);

#if FS_STRAIGHT
vec4 fs_premultiplied(sampler2D page, vec2 uv) {
    vec4 color = textureLod(page, uv, 0.0);
    return vec4(color.rgb * color.a, color.a);
}

// A host's texture with straight alpha is filtered here, since the hardware would mix in the colour of clear texels.
vec4 fs_filter_straight(sampler2D page, vec4 sheet, vec2 at) {
    vec2 weight = sheet.z == FS_NEAREST ? step(0.5, fract(at - 0.5)) : fract(at - 0.5);
    vec4 taps = (floor(at - 0.5).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) * sheet.xyxy;
    return mix(mix(fs_premultiplied(page, taps.xy), fs_premultiplied(page, taps.zy), weight.x),
               mix(fs_premultiplied(page, taps.xw), fs_premultiplied(page, taps.zw), weight.x), weight.y);
}
#endif

vec4 fs_sample(sampler2D page, vec4 sheet, vec2 at) {
#if FS_SMOOTHED
    if (sheet.z == FS_SMOOTH) {
        vec2 seam = floor(at + 0.5);
        vec2 pixel = clamp(sqrt(fs_dx * fs_dx + fs_dy * fs_dy), 1e-5, 1.0);
        at = seam + clamp((at - seam) / pixel, -0.5, 0.5);
    }
#endif
#if FS_CLAMP
    at = clamp(at, fs_box.xy + 0.5, fs_box.zw - 0.5);
#endif
#if FS_STRAIGHT
    if (sheet.w != 0.0) {
        return fs_filter_straight(page, sheet, at);
    }
#endif
    vec2 scale = FS_IN_TEXELS != 0 ? sheet.xy : vec2(1.0);
#if FS_MIPMAPS
    return textureGrad(page, at * scale, fs_dx * scale, fs_dy * scale);
#else
    return textureLod(page, at * scale, 0.0);
#endif
}

// Only a constant may index an array of samplers.
#define FS_TRY(n) if (fs_unit == n) { return fs_sample(fs_textures[n], fs_sheets[n], at); }

vec4 fs_art(vec2 at) {
#if FS_UNITS > 4
    FS_TRY(7) FS_TRY(6) FS_TRY(5) FS_TRY(4)
#endif
#if FS_UNITS > 2
    FS_TRY(3) FS_TRY(2)
#endif
#if FS_UNITS > 1
    FS_TRY(1)
#endif
    return fs_sample(fs_textures[0], fs_sheets[0], at);
}

#if FS_OUTLINES
float fs_inside(vec2 at) {
    return all(greaterThanEqual(at, fs_box.xy)) && all(lessThan(at, fs_box.zw)) ? 1.0 : 0.0;
}

// The greatest alpha of the four texels around this one.
float fs_alpha_around() {
    float most = 0.0;
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < 4; ++i) {
        most = max(most, fs_art(fs_at + direction).a * fs_inside(fs_at + direction));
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
#if FS_SMOOTHED || FS_MIPMAPS
    fs_dx = dFdx(fs_at);
    fs_dy = dFdy(fs_at);
#endif
    vec4 color = fs_art(fs_at);

#if FS_OUTLINES
    vec4 outline = vec4(0.0);
    if (fs_outline.a > 0.0) {
        color *= fs_inside(fs_at);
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
    color = hook(color, fs_uv, fs_custom);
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
