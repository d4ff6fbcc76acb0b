// A host with no graphics, such as a server.

#include <flipsheet/anim.hpp>

#include <cstdio>

#if defined(GLM_VERSION)
#error "flipsheet::anim must need nothing but the standard library"
#endif

int main() {
    using namespace std::chrono_literals;
    const flipsheet::Clip walk({.name = "walk", .frames = {4, 5, 6}, .durations = {100ms}});
    flipsheet::Playhead playhead = flipsheet::start(walk);
    flipsheet::advance(walk, playhead, 450ms);
    const int frame = flipsheet::frame_at(walk, playhead);
    std::printf("frame %d\n", frame);
    return frame == 5 ? 0 : 1;
}
