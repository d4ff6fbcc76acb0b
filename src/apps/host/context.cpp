#include "apps/host/context.hpp"

#include <flipsheet/core/error.hpp>

#include <glad/gl.h>

namespace flipsheet::host {
namespace {

std::string text(GLenum name) {
    const GLubyte* value = glGetString != nullptr ? glGetString(name) : nullptr;
    return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

GLADapiproc find(void* loader, const char* name) { return static_cast<const GlLoader*>(loader)->find(name); }

} // namespace

void load_gl(const GlLoader& loader) {
    glGetString = reinterpret_cast<PFNGLGETSTRINGPROC>(loader.find("glGetString"));
    const auto load = is_es() ? gladLoadGLES2UserPtr : gladLoadGLUserPtr;
    if (load(find, const_cast<GlLoader*>(&loader)) == 0) {
        throw Error(ErrorCode::gl, "cannot load OpenGL: no context is current");
    }
}

bool is_es() { return version_name().starts_with("OpenGL ES"); }
std::string renderer_name() { return text(GL_RENDERER); }
std::string version_name() { return text(GL_VERSION); }

const char* api_name(Api api) {
    switch (api) {
    case Api::gl45: return "OpenGL 4.5";
    case Api::es30: return "OpenGL ES 3.0";
    case Api::gl33: break;
    }
    return "OpenGL 3.3";
}

} // namespace flipsheet::host
