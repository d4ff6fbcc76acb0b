#include "shell/shell.hpp"

#include "apps/host/target.hpp"
#include "apps/host/window.hpp"
#include "shell/options.hpp"

#include <glad/gl.h>
#if defined(__EMSCRIPTEN__)
#include <emscripten.h>
#endif

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cstdio>
#include <optional>

namespace shell {
namespace {

namespace host = flipsheet::host;
using Clock = std::chrono::steady_clock;

constexpr int default_offscreen_frames = 30;
constexpr Seconds offscreen_step{1.0 / 60};
constexpr Seconds longest_step{0.25};

struct Keys {
    std::bitset<256> held;
    std::bitset<256> pressed;

    void set(int key, bool down) {
        if (key >= 0 && key < 256) {
            held[key] = down;
            pressed[key] = pressed[key] || down;
        }
    }
};

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    switch (key) {
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    case GLFW_KEY_UP: key = 'W'; break;
    case GLFW_KEY_LEFT: key = 'A'; break;
    case GLFW_KEY_DOWN: key = 'S'; break;
    case GLFW_KEY_RIGHT: key = 'D'; break;
    default: break;
    }
    if (action != GLFW_REPEAT) {
        static_cast<Keys*>(glfwGetWindowUserPointer(window))->set(key, action == GLFW_PRESS);
    }
}

} // namespace

struct Window::State {
    Options options;
    Keys keys;
    std::optional<host::Context> context;
    std::optional<host::Target> target;
    host::Window window; ///< Null offscreen.
    bool button_held = false;
    int frames_done = 0;
    double frame_ms = 0;
    Clock::time_point last_start = Clock::now();

    /// One turn of the loop. Returns whether there is another.
    bool turn(const std::function<void(Seconds)>& frame) {
        const Clock::time_point start = Clock::now();
        if (window) {
            glfwPollEvents();
            button_held = glfwGetMouseButton(window.get(), GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
            glfwGetFramebufferSize(window.get(), &options.size.width, &options.size.height);
            options.size = {std::max(options.size.width, 1), std::max(options.size.height, 1)};
            glViewport(0, 0, options.size.width, options.size.height);
            frame(std::min<Seconds>(start - last_start, longest_step));
            glfwSwapBuffers(window.get());
        } else {
            frame(offscreen_step);
            glFinish();
        }
        // The first frame compiles shaders and uploads textures, so the average starts again after it.
        const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        frame_ms += (ms - frame_ms) / std::clamp(frames_done, 1, 20);
        if (!options.film.empty()) {
            save(std::filesystem::path(options.film) / (std::to_string(frames_done) + ".png"));
        }
        last_start = start;
        keys.pressed.reset();
        return ++frames_done != options.frames && !(window && glfwWindowShouldClose(window.get()) != 0);
    }

    void save(const std::filesystem::path& file) const { flipsheet::save_png(host::read_pixels(options.size), file); }
};

Window::Window(const std::string& name, int argc, char** argv, std::string_view operands)
    : state_(std::make_unique<State>()) {
    Options& options = state_->options = parse_options(name, argc, argv, operands);
    for (const unsigned char key : options.keys) {
        state_->keys.set(std::toupper(key), true);
    }
    if (options.out.empty() && options.film.empty()) {
        try {
            state_->window = host::open_window("flipsheet: " + name, options.size);
            glfwSetWindowUserPointer(state_->window.get(), &state_->keys);
            glfwSetKeyCallback(state_->window.get(), on_key);
            return;
        } catch (const flipsheet::Error& error) {
            std::printf("%s; drawing offscreen\n", error.what());
            options.out = name + ".png";
        }
    }
    state_->context.emplace();
    state_->target.emplace(host::TargetDesc{.size = options.size, .depth = true}).bind();
    options.frames = options.frames > 0 ? options.frames : default_offscreen_frames;
    if (!options.film.empty()) {
        std::filesystem::create_directories(options.film);
    }
}

Window::~Window() = default;

void Window::run(const std::function<void(Seconds)>& frame) {
    state_->last_start = Clock::now();
#if defined(__EMSCRIPTEN__)
    // A page must hand control back to the browser between frames. This never returns, and the caller's locals live on.
    static const std::function<void()> turn = [state = state_.get(), frame] {
        if (!state->turn(frame)) {
            emscripten_cancel_main_loop();
        }
    };
    emscripten_set_main_loop([] { turn(); }, 0, 1);
#endif
    while (state_->turn(frame)) {
    }
    if (!state_->options.out.empty()) {
        state_->save(state_->options.out);
        std::printf("wrote %s, drawn by %s\n", state_->options.out.c_str(), host::renderer_name().c_str());
    }
}

flipsheet::GlLoader Window::loader() const {
    return state_->window ? flipsheet::GlLoader(glfwGetProcAddress) : host::Context::loader();
}

flipsheet::Camera Window::camera(int height, flipsheet::Vec2 center) const {
    const auto zoom = static_cast<float>(std::max(size().height / height, 1));
    return {.viewport = size(), .center = center, .zoom = zoom, .whole_pixels = true};
}

flipsheet::Vec2 Window::cursor() const {
    double x = -1;
    double y = -1;
    int width = 0;
    if (state_->window) {
        glfwGetCursorPos(state_->window.get(), &x, &y);
        glfwGetWindowSize(state_->window.get(), &width, nullptr);
    }
    const double density = width > 0 ? static_cast<double>(size().width) / width : 1;
    return {x * density, y * density};
}

void Window::clear(flipsheet::Color color) const { clear(color, {0, 0, size().width, size().height}); }

void Window::clear(flipsheet::Color color, flipsheet::Rect area) const {
    if (area.empty()) {
        return;
    }
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, size().height - area.y - area.height, area.width, area.height);
    glClearColor(unit(color.r), unit(color.g), unit(color.b), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

std::span<const std::string> Window::operands() const { return state_->options.operands; }
flipsheet::Size Window::size() const { return state_->options.size; }
double Window::frame_ms() const { return state_->frame_ms; }
bool Window::held(char key) const { return state_->keys.held[static_cast<unsigned char>(key)] || pressed(key); }
bool Window::pressed(char key) const { return state_->keys.pressed[static_cast<unsigned char>(key)]; }
bool Window::button_held() const { return state_->button_held; }

std::filesystem::path art(std::string_view name) { return std::filesystem::path(u8"" FLIPSHEET_ART) / name; }

void report(std::string_view message) { std::fprintf(stderr, "flipsheet: %s\n", std::string(message).c_str()); }

int fail(const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return dynamic_cast<const Usage*>(&error) != nullptr ? 2 : 1;
}

} // namespace shell
