// A host with its own EGL context. It draws one frame, and checks every pixel of it.

#include <flipsheet/flipsheet.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

constexpr int side = 16;
constexpr flipsheet::Color red{255, 0, 0};
constexpr flipsheet::Color green{0, 255, 0};
constexpr flipsheet::Color blue{0, 0, 255};

void expect(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error("expected " + what);
    }
}

void open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    expect(eglInitialize(display, nullptr, nullptr) == EGL_TRUE, "a surfaceless display");
    const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_ALPHA_SIZE, 8,
                            EGL_NONE};
    const std::array size{EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
    const std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    expect(eglMakeCurrent(display, surface, surface, context) == EGL_TRUE, "a context for OpenGL 3.3");
    reinterpret_cast<PFNGLCLEARPROC>(eglGetProcAddress("glClear"))(GL_COLOR_BUFFER_BIT);
}

/// Two frames of 2x2: a red one, and one that is green above blue. It goes through a file, and so through stb.
flipsheet::Sheet load_art() {
    flipsheet::save_png({4, 2, {red, red, green, green, red, red, blue, blue}}, "art.png");
    return flipsheet::load("art.png", {.cell = {2, 2}});
}

void draw() {
    using namespace std::chrono_literals;
    flipsheet::Scene scene;
    const flipsheet::ClipId clip = scene.clip(scene.add_sheet(load_art()), "default");
    const std::array sprites{scene.spawn({.clip = clip, .scale = glm::vec2(2)}), scene.spawn({.clip = clip})};
    const std::array positions{glm::vec2(4, 6), glm::vec2(13, 2)};
    scene.set_positions(sprites, positions);
    scene.set_paused(sprites[1], true);
    scene.update(150ms);
    expect(glm::vec2(scene.position(sprites[1])) == positions[1], "the position to come back");

    flipsheet::Renderer renderer(eglGetProcAddress);
    const glm::mat4 view = glm::ortho<float>(0, side, side, 0, -1, 1);
    expect(renderer.draw(scene.sprites(), view).draw_calls == 1, "one draw call");
}

flipsheet::Color expected_at(int x, int y) {
    if (x >= 2 && x < 6 && y >= 4 && y < 8) {
        return y < 6 ? green : blue;
    }
    return x >= 12 && x < 14 && y >= 1 && y < 3 ? red : flipsheet::transparent;
}

void check_pixels() {
    std::array<std::array<flipsheet::Color, side>, side> rows{};
    const auto read_pixels = reinterpret_cast<PFNGLREADPIXELSPROC>(eglGetProcAddress("glReadPixels"));
    read_pixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            expect(rows[side - 1 - y][x] == expected_at(x, y),
                   "another colour at " + std::to_string(x) + ", " + std::to_string(y));
        }
    }
}

/// Its type must be one and the same on both sides of a shared library.
bool catches_an_error() try {
    flipsheet::load("missing.json");
    return false;
} catch (const flipsheet::Error& error) {
    return error.code() == flipsheet::ErrorCode::io;
}

} // namespace

int main() try {
    open_context();
    draw();
    check_pixels();
    expect(catches_an_error(), "an error for a missing file");
    std::puts("every pixel is right");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
