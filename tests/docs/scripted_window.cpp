// Stands in for the tutorial's window, so that its programs run with no display. Each line of standard input is a
// number of passes, at 60 a second, and the keys that are held in them: L, R, U and D for the arrows, F to fire, or a
// dash for none. The last line is the path, beginning with no digit, of the PNG file that gets the last picture.

#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "game_window.hpp"

#include <glad/gl.h>

#include <iostream>
#include <string>

namespace {

constexpr flipsheet::Size scripted_size{960, 540};

struct ScriptedWindow {
    flipsheet::host::Context context;
    flipsheet::host::Target target{{.size = scripted_size}};
    int passes_left = 0;
    std::string keys;

    [[nodiscard]] int held(char key) const { return keys.find(key) == std::string::npos ? 0 : 1; }
};

ScriptedWindow& scripted_window() {
    // It is never destroyed, since the driver may be gone by the time that statics are.
    static auto* const window = new ScriptedWindow;
    return *window;
}

} // namespace

flipsheet::GlLoader open_window() {
    scripted_window().context.make_current();
    return flipsheet::host::Context::loader();
}

std::optional<Input> next_input() {
    ScriptedWindow& window = scripted_window();
    if (window.passes_left == 0 && !(std::cin >> window.passes_left >> window.keys)) {
        std::string file;
        std::cin.clear();
        std::getline(std::cin, file);
        flipsheet::save_png(window.target.read(), file);
        return std::nullopt;
    }
    // To spare a software driver, only the last pass of each line draws any pixels.
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, --window.passes_left == 0 ? scripted_size.width : 0, scripted_size.height);
    window.target.clear({79, 154, 82});
    return Input{scripted_size,
                 std::chrono::duration<double>(1.0 / 60),
                 {window.held('R') - window.held('L'), window.held('D') - window.held('U')},
                 window.held('F') != 0};
}
