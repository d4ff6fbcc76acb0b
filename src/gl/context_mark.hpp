#pragma once

#include "gl/functions.hpp"

#include <memory>
#include <string>

namespace flipsheet::gl {

/// Tells whether the context in which it was made is the current one, even after the window library has shut down.
///
/// GL has no name for a context, and the handle of a window system is reused. So this leaves an object in the context
/// that no other has: a shader, never compiled, whose source is this mark's address.
class ContextMark {
public:
    ContextMark(const Gl& gl, const GlLoader& loader);
    ContextMark(const ContextMark&) = delete;
    ContextMark& operator=(const ContextMark&) = delete;

    [[nodiscard]] bool is_current() const noexcept;

private:
    const Gl& gl_;
    std::shared_ptr<void> driver_;
    void* (*current_context_)() = nullptr; ///< Only on macOS, where a GL call with no context crashes.
    std::string source_;
    Object shader_;
};

} // namespace flipsheet::gl
