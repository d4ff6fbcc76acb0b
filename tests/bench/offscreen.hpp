#pragma once

#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "bench/contest.hpp"

#include <cstdlib>

namespace flipsheet::bench {

inline host::ContextDesc context_desc() { return {.software = std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr}; }

/// Pixels of the world are those of the screen.
inline Mat4 screen_matrix() {
    return Camera{.viewport = screen, .center = {screen.width / 2, screen.height / 2}}.matrix();
}

/// A context of its own, with a framebuffer of the screen's size bound.
struct Offscreen {
    host::Context context{context_desc()};
    host::Target target{{.size = screen}};
};

} // namespace flipsheet::bench
