#include "apps/cli/command.hpp"

#include <flipsheet/anim/playhead.hpp>

#include <iostream>
#include <limits>

namespace flipsheet::tool {
namespace {

void trace(const Arguments& arguments) {
    const Time step = arguments.time("step");
    const int count = arguments.integer("count", 0, std::numeric_limits<int>::max());
    const Sheet sheet = arguments.load_input();
    const Clip& clip = arguments.clip_of(sheet);
    show_warnings(sheet);
    Playhead playhead = start(clip);
    for (int i = 0; i < count && std::cout; ++i) {
        std::cout << frame_at(clip, playhead) << '\n';
        advance(clip, playhead, step);
    }
}

} // namespace

Command trace_command() {
    return {.name = "trace",
            .usage = "INPUT --clip NAME --step MS --count N",
            .summary = "Prints the frame's number at 0, MS, 2 MS, ..., one a line.",
            .options = {{"clip", "NAME", "The clip to play; needed if there are several"},
                        {"step", "MS", "The time between two lines"},
                        {"count", "N", "The number of lines"}},
            .run = trace};
}

} // namespace flipsheet::tool
