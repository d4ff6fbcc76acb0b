#pragma once

#include <flipsheet/gl/renderer.hpp>

#include <memory>
#include <string>

namespace flipsheet::host {

/// The least that a context must offer. A driver may give a later version.
enum class Api { gl33, gl45, es30 };

struct ContextDesc {
    Api api = Api::gl33;
    bool debug = false;    ///< Asks for a context that reports through `KHR_debug`.
    bool software = false; ///< Passes over real GPUs, where there is a choice.
};

/// A GL context that shows nothing and, with EGL, needs no display. Draw into a `Target`.
class Context {
public:
    /// Makes it current and calls `load_gl`. Throws `Error` if there is no such context to be had.
    explicit Context(const ContextDesc& desc = {});
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void make_current() const;
    /// For `Renderer`.
    [[nodiscard]] static GlLoader loader();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

/// Fills the functions of <glad/gl.h> for the current context, which may be a window's. Throws `Error`.
void load_gl(const GlLoader& loader);

/// Whether the current context is OpenGL ES, after `load_gl`.
bool is_es();
/// The current context's `GL_RENDERER`, after `load_gl`.
std::string renderer_name();
/// The current context's `GL_VERSION`, after `load_gl`.
std::string version_name();

/// Such as "OpenGL ES 3.0".
const char* api_name(Api api);

} // namespace flipsheet::host
