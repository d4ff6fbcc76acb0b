#include "apps/check/pixel_checks.hpp"
#include "apps/check/random_scene.hpp"

#include <flipsheet/sheet/grid.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <cmath>

namespace flipsheet::check {
namespace {

std::uint8_t level(double value) { return static_cast<std::uint8_t>(std::lround(value)); }

/// Opaque.
Image noise(Dice& dice, int width, int height) {
    Image image = filled(width, height);
    std::ranges::generate(image.pixels, [&] {
        return Color{level(dice.below(256)), level(dice.below(256)), level(dice.below(256))};
    });
    return image;
}

/// Its frames are pivoted at their top left.
Sheet cut_into(Image image, Size cell, Filter filter = Filter::nearest) {
    Sheet sheet = grid(std::move(image), {.cell = cell});
    sheet.set_pivot({0, 0});
    sheet.set_sampling({filter});
    return sheet;
}

Cel cel_at(const Image& image, const Rect& rect) {
    Cel cel{filled(rect.width, rect.height), {}};
    for (int y = 0; y < rect.height; ++y) {
        std::copy_n(&image.at(rect.x, rect.y + y), rect.width, &cel.image.at(0, y));
    }
    return cel;
}

Compositor blank() { return {Trial::size, Trial::background}; }

void random_scenes(Trial& trial, std::uint32_t first_seed, bool prepared = false) {
    for (std::uint32_t seed = first_seed; seed < first_seed + 12; ++seed) {
        RandomScene random(seed);
        if (prepared && seed == first_seed) {
            trial.renderer.prepare(random.scene.sprites());
        }
        for (const int changes : {0, 1, 2, 20}) {
            for (int i = 0; i < changes; ++i) {
                random.change_something();
            }
            Compositor expected = blank();
            random.paint(expected);
            trial.expect(random.scene, expected, 4);
        }
    }
}

void plain_sprites(Trial& trial) { random_scenes(trial, 0); }

void sprites_with_depth(Trial& trial) {
    trial.use_framebuffer({.depth = true});
    random_scenes(trial, 12);
}

void prepared_sprites(Trial& trial) {
    trial.use_framebuffer({.depth = true});
    random_scenes(trial, 24, true);
}

/// The shared texture grows, and is later packed again.
void streamed_sheets(Trial& trial) {
    Dice dice(1);
    Scene scene;
    std::vector<std::tuple<SheetId, Vec2, Cel>> shown;
    for (int i = 0; i < 110; ++i) {
        if (i < 64) {
            const Image art = noise(dice, 8 * dice.between(1, 12), 8 * dice.between(1, 12));
            const Sheet sheet = cut_into(art, {8, 8});
            const auto& [id, position, cel] = shown.emplace_back(scene.add_sheet(sheet), Vec2{i % 8 * 8, i / 8 * 8},
                                                                 cel_at(art, {art.width - 8, art.height - 8, 8, 8}));
            scene.spawn({.sheet = id, .frame = sheet.frame_count() - 1, .position = position});
        } else {
            const auto gone = shown.begin() + dice.below(std::ssize(shown));
            scene.remove_sheet(std::get<SheetId>(*gone));
            shown.erase(gone);
        }
        Compositor expected = blank();
        for (const auto& [id, position, cel] : shown) {
            expected.paint(cel, {position});
        }
        trial.expect(scene, expected, 0);
    }
}

/// Shows the last texels of each frame.
void expect_corners(Trial& trial, Size cell, int count) {
    Dice dice(2);
    const Image art = noise(dice, cell.width * count, cell.height);
    Sheet sheet = cut_into(art, cell);
    sheet.set_pivot({1, 1});
    Scene scene;
    const SheetId id = scene.add_sheet(sheet);
    Compositor expected = blank();
    for (int frame = 0; frame < count; ++frame) {
        const Vec2 corner{64 - 4 * frame, 64};
        scene.spawn({.sheet = id, .frame = frame, .position = corner});
        expected.paint({cel_at(art, {frame * cell.width, 0, cell.width, cell.height}).image, {cell.width, cell.height}},
                       {corner});
    }
    trial.expect(scene, expected, 0);
}

void large_frame(Trial& trial) { expect_corners(trial, {2000, 1100}, 1); }

/// The renderer is told that textures are small, so the sheet takes several layers of an array.
void several_pages(Trial& trial) {
    static PFNGLGETINTEGERVPROC get = nullptr;
    get = reinterpret_cast<PFNGLGETINTEGERVPROC>(trial.loader.find("glGetIntegerv"));
    trial.renderer = Renderer([&trial](const char* name) {
        const auto small =
            +[](GLenum asked, GLint* value) { asked == GL_MAX_TEXTURE_SIZE ? void(*value = 256) : get(asked, value); };
        return std::string_view(name) == "glGetIntegerv" ? reinterpret_cast<GlLoader::Function>(small)
                                                         : trial.loader.find(name);
    });
    expect_corners(trial, {100, 100}, 16);
}

/// The middle frame of nine, eight times its size. None of its neighbours may show.
void linear_filter(Trial& trial) {
    Dice dice(3);
    const Image art = noise(dice, 24, 24);
    Scene scene;
    scene.spawn({.sheet = scene.add_sheet(cut_into(art, {8, 8}, Filter::linear)), .frame = 4, .scale = {8, 8}});
    Image expected = filled(64, 64);
    const auto between = [](int pixel) { return 8 + std::clamp((pixel + 0.5) / 8 - 0.5, 0.0, 7.0); };
    for (int i = 0; i < 64 * 64; ++i) {
        const double u = between(i % 64);
        const double v = between(i / 64);
        const auto mixed = [&](std::uint8_t Color::*channel) {
            const auto in_row = [&](int y) {
                const int x = static_cast<int>(u);
                return std::lerp(art.at(x, y).*channel, art.at(x + 1, y).*channel, u - x);
            };
            return level(std::lerp(in_row(static_cast<int>(v)), in_row(static_cast<int>(v) + 1), v - std::floor(v)));
        };
        expected.pixels[i] = {mixed(&Color::r), mixed(&Color::g), mixed(&Color::b)};
    }
    trial.expect(trial.shot(scene), expected, 4);
}

/// At a quarter of its size, each pixel is the mean of sixteen texels.
void mipmaps(Trial& trial) {
    Dice dice(4);
    const Image art = noise(dice, 256, 256);
    Scene scene;
    scene.spawn({.sheet = scene.add_sheet(cut_into(art, {256, 256}, Filter::mipmap)), .scale = {0.25, 0.25}});
    Image expected = filled(64, 64);
    for (int i = 0; i < 64 * 64; ++i) {
        const auto mean = [&](std::uint8_t Color::*channel) {
            double sum = 0;
            for (int texel = 0; texel < 16; ++texel) {
                const Color color = art.at(i % 64 * 4 + texel % 4, i / 64 * 4 + texel / 4);
                sum += color.*channel;
            }
            return level(sum / 16);
        };
        expected.pixels[i] = {mean(&Color::r), mean(&Color::g), mean(&Color::b)};
    }
    trial.expect(trial.shot(scene), expected, 8);
}

void outlines_and_palettes(Trial& trial) {
    constexpr Color rim{255, 255, 0};
    Dice dice(5);
    const Image palette = noise(dice, 40, 3);
    Image art = filled(14, 14);
    Cel swapped{filled(16, 16), {1, 1}};
    for (int i = 0; i < 50; ++i) {
        const Point at{dice.below(14), dice.below(14)};
        art.at(at.x, at.y) = palette.at(i % 40, 0);
        for (const auto& [x, y] : {Point{0, 1}, {2, 1}, {1, 0}, {1, 2}}) {
            Color& beside = swapped.image.at(at.x + x, at.y + y);
            beside = beside.a == 0 ? rim : beside;
        }
        swapped.image.at(at.x + 1, at.y + 1) = palette.at(i % 40, 2);
    }
    Scene scene;
    const Sheet sheet(cut_into(art, {14, 14}).atlas().with_palette(palette));
    scene.set_effects(scene.spawn({.sheet = scene.add_sheet(sheet), .position = {4, 4}, .scale = {4, 4}}),
                      {.outline = rim, .palette_row = 2});
    Compositor expected = blank();
    expected.paint(swapped, {{4, 4}, {4, 4}});
    trial.expect(scene, expected, 1);
}

void material(Trial& trial) {
    const MaterialId id = trial.renderer.add_material(
        "uniform float green; uniform sampler2D ramp; vec4 hook(vec4 color, vec2 uv, vec4 custom) {"
        "return vec4(uv.x, green, texelFetch(ramp, ivec2(custom.x, 0), 0).b, color.a); }");
    Dice dice(6);
    Image ramp = filled(4, 1);
    ramp.at(3, 0) = {0, 0, 170};
    trial.renderer.set_uniform(id, "green", 0.2F);
    trial.renderer.set_texture(id, "ramp", ramp);
    trial.renderer.set_layer_material(0, id);
    Scene scene;
    scene.set_effects(scene.spawn({.sheet = scene.add_sheet(cut_into(noise(dice, 64, 64), {64, 64}))}),
                      {.custom = {3}});
    Image expected = filled(64, 64);
    for (int i = 0; i < 64 * 64; ++i) {
        expected.pixels[i] = {level((i % 64 + 0.5) / 64 * 255), 51, 170};
    }
    trial.expect(trial.shot(scene), expected, 1);
}

/// However its cells are bent, a mesh whose vertices lie where their UVs do shows its frame as it is.
void meshes(Trial& trial) {
    Dice dice(7);
    Image expected = noise(dice, 64, 64);
    Mesh mesh = grid_mesh({{0, 0}, {64, 64}}, 64, 64); // Its vertices take several rows of their texture.
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (Vec2& vertex = mesh.vertices[i]; std::min(vertex.x, vertex.y) > 0 && std::max(vertex.x, vertex.y) < 64) {
            vertex += Vec2{dice.between(-1, 1), dice.between(-1, 1)} * 0.1875F;
            mesh.uvs[i] = vertex * (1.0F / 64);
        }
    }
    mesh.colors.assign(mesh.vertices.size(), {255, 0, 255});
    Scene scene;
    scene.set_mesh(scene.spawn({.sheet = scene.add_sheet(cut_into(expected, {64, 64}))}), mesh);
    std::ranges::for_each(expected.pixels, [](Color& pixel) { pixel.g = 0; });
    trial.expect(trial.shot(scene), expected, 1);
}

void target(Trial& trial) {
    const RandomScene random(36);
    Target own(trial.renderer, Trial::size, {.depth = true});
    own.clear(Trial::background);
    trial.renderer.draw(random.scene.sprites(), Trial::camera(), {.target = &own});
    Compositor expected = blank();
    random.paint(expected);
    trial.expect(own.read(), expected.result(own.read()), 4);

    Scene scene;
    Sheet sheet(own.atlas());
    sheet.set_pivot({0, 0});
    scene.spawn({.sheet = scene.add_sheet(sheet)});
    trial.expect(scene, expected, 4);
}

void multisampling(Trial& trial) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    trial.use_framebuffer({.samples = most >= 4 ? 4 : 0});
    expect_corners(trial, {16, 40}, 8);
}

} // namespace

std::span<const PixelCheck> pixel_checks() {
    static constexpr auto all = std::to_array<PixelCheck>({
        {"sprites", plain_sprites},
        {"depth buffer", sprites_with_depth},
        {"prepared shaders", prepared_sprites},
        {"streamed sheets", streamed_sheets},
        {"large frame", large_frame},
        {"several pages", several_pages},
        {"linear filter", linear_filter},
        {"mipmaps", mipmaps},
        {"outlines and palettes", outlines_and_palettes},
        {"material", material},
        {"meshes", meshes},
        {"target", target},
        {"multisampling", multisampling},
    });
    return all;
}

} // namespace flipsheet::check
