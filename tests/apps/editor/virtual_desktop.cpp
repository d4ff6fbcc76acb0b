#include "apps/editor/virtual_desktop.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>

namespace flipsheet::test {
namespace {

/// A child that ends with this object, or with this process.
class Process {
public:
    Process(std::vector<std::string> command, const std::function<void()>& prepare) : id_(fork()) {
        if (id_ < 0) {
            throw std::runtime_error("cannot start " + command.front());
        }
        if (id_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            prepare();
            std::vector<char*> arguments(command.size() + 1);
            std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
            execv(arguments.front(), arguments.data());
            _exit(127);
        }
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (!exit_status()) {
            kill(id_, SIGTERM);
            waitpid(id_, nullptr, 0);
        }
    }

    std::optional<int> exit_status() {
        if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        }
        return status_;
    }

private:
    pid_t id_;
    std::optional<int> status_;
};

/// The server picks a free display, and writes its number once it is ready.
std::string start_server(std::optional<Process>& server, Size size) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    const std::string screen = std::to_string(size.width) + "x" + std::to_string(size.height) + "x24";
    server.emplace(std::vector<std::string>{XVFB_PATH, "-displayfd", std::to_string(ends[1]), "-nolisten", "tcp",
                                            "-noreset", "-screen", "0", screen},
                   [] {});
    close(ends[1]);
    std::string display = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
        display += digit;
    }
    close(ends[0]);
    if (display == ":") {
        throw std::runtime_error("Xvfb did not start");
    }
    return display;
}

/// Zero if none shows yet.
::Window shown_window(Display* display) {
    ::Window root = 0;
    ::Window parent = 0;
    ::Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    ::Window shown = 0;
    for (const ::Window child : std::span(children, count)) {
        XWindowAttributes attributes{};
        shown = XGetWindowAttributes(display, child, &attributes) != 0 && attributes.map_state == IsViewable ? child
                                                                                                             : shown;
    }
    XFree(children);
    return shown;
}

} // namespace

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
}

struct VirtualDesktop::State {
    std::optional<Process> server;
    std::unique_ptr<Display, int (*)(Display*)> display{nullptr, XCloseDisplay};
    std::optional<Process> program;
    ::Window window = 0;
    Size size;
};

VirtualDesktop::VirtualDesktop(const std::vector<std::string>& command, Size size) : state_(std::make_unique<State>()) {
    const std::string name = start_server(state_->server, size);
    state_->size = size;
    state_->display.reset(XOpenDisplay(name.c_str()));
    Display* display = state_->display.get();
    if (display == nullptr) {
        throw std::runtime_error("cannot connect to Xvfb");
    }
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; }); // A window may go while it is asked about.
    XAutoRepeatOff(display);
    state_->program.emplace(command, [&] {
        setenv("DISPLAY", name.c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
        setenv("XMODIFIERS", "@im=none", 1);
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1); // The GL driver is unloaded with memory still held.
    });
    // The title gains a file's name with the first frame, and by then the program listens.
    eventually([&] {
        return exit_status() ||
               ((state_->window = shown_window(display)) != 0 && title().find(" - ") != std::string::npos);
    });
    if (state_->window == 0 || exit_status()) {
        throw std::runtime_error("the program showed no window");
    }
    XMoveResizeWindow(display, state_->window, 0, 0, size.width, size.height);
    XSetInputFocus(display, state_->window, RevertToPointerRoot, CurrentTime);
    XSync(display, False);
}

VirtualDesktop::~VirtualDesktop() = default;

std::optional<int> VirtualDesktop::exit_status() { return state_->program->exit_status(); }

std::string VirtualDesktop::title() const {
    char* name = nullptr;
    XFetchName(state_->display.get(), state_->window, &name);
    std::string text = name != nullptr ? name : "";
    XFree(name);
    return text;
}

Image VirtualDesktop::screenshot() const {
    Display* display = state_->display.get();
    Image image{state_->size.width, state_->size.height};
    XImage* shot = XGetImage(display, DefaultRootWindow(display), 0, 0, image.width, image.height, AllPlanes, ZPixmap);
    image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const auto channel = [rgb = XGetPixel(shot, x, y)](unsigned shift) {
                return static_cast<std::uint8_t>(rgb >> shift);
            };
            image.pixels.push_back({channel(16), channel(8), channel(0)});
        }
    }
    XDestroyImage(shot);
    return image;
}

void VirtualDesktop::drag(Point from, Point to) const {
    Display* display = state_->display.get();
    XTestFakeMotionEvent(display, 0, from.x, from.y, CurrentTime);
    XTestFakeButtonEvent(display, Button1, True, CurrentTime);
    XTestFakeMotionEvent(display, 0, to.x, to.y, CurrentTime);
    XTestFakeButtonEvent(display, Button1, False, CurrentTime);
    XSync(display, False);
}

void VirtualDesktop::press(const std::vector<std::string>& keys) const {
    Display* display = state_->display.get();
    const auto send = [&](const std::string& key, bool is_down) {
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, XStringToKeysym(key.c_str())), is_down ? True : False,
                          CurrentTime);
    };
    std::ranges::for_each(keys, [&](const std::string& key) { send(key, true); });
    std::for_each(keys.rbegin(), keys.rend(), [&](const std::string& key) { send(key, false); });
    XSync(display, False);
}

void VirtualDesktop::type(const std::string& text) const {
    for (const char letter : text) {
        press({std::string(1, letter)});
    }
}

} // namespace flipsheet::test
