#include "apps/host/context.hpp"

#include <flipsheet/core/error.hpp>

// Linters on other platforms read this file too.
#if defined(__EMSCRIPTEN__)
#include <emscripten.h>
#include <emscripten/html5.h>

namespace flipsheet::host {

struct Context::Native {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = 0;

    ~Native() { emscripten_webgl_destroy_context(handle); }
};

Context::Context(const ContextDesc& /*desc*/) : native_(std::make_unique<Native>()) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    // A canvas has one context for life, so each gets a new one, which is in the page only while it is looked up.
    emscripten_run_script("document.body.appendChild(document.createElement('canvas')).id = 'offscreen'");
    native_->handle = emscripten_webgl_create_context("#offscreen", &attributes);
    emscripten_run_script("document.getElementById('offscreen').remove()");
    if (native_->handle <= 0) {
        throw Error(ErrorCode::gl, "the browser offers no WebGL 2");
    }
    make_current();
    load_gl(loader());
}

Context::~Context() = default;

void Context::make_current() const { emscripten_webgl_make_context_current(native_->handle); }

GlLoader Context::loader() { return emscripten_webgl_get_proc_address; }

} // namespace flipsheet::host
#endif
