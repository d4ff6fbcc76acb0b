#pragma once

#include "c/descriptions.hpp"

namespace flipsheet::c {

/// The renderer, for a call that needs its context.
inline Renderer& current(fls_renderer& renderer) {
    if (renderer.checks_context && !renderer.own.is_current()) {
        throw Refusal{FLS_ERROR_GL, "the renderer's GL context is gone, or is not the current one"};
    }
    return renderer.own;
}

inline Target& target_of(fls_renderer& renderer, std::uint32_t number) {
    const auto found = renderer.targets.find(number);
    if (found == renderer.targets.end()) {
        throw Refusal{FLS_ERROR_STALE, "the renderer has no such target"};
    }
    return found->second;
}

} // namespace flipsheet::c
