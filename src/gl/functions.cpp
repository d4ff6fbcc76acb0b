#include "gl/functions.hpp"

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <charconv>

namespace flipsheet::gl {
namespace {

template <class Function> bool find(const GlLoader& loader, const char* name, Function& function) {
    function = reinterpret_cast<Function>(loader.find(name));
    return function != nullptr;
}

template <class Function> void require(const GlLoader& loader, const char* name, Function& function) {
    if (!find(loader, name, function)) {
        throw Error(ErrorCode::gl, concat("the GL loader did not find ", name, ", which is required"));
    }
}

/// The major and minor numbers in a text such as "OpenGL ES 3.0 (WebGL 2.0)".
std::pair<int, int> version_in(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    const char* const end = text.data() + text.size();
    std::pair<int, int> version;
    if (const char* dot = std::from_chars(text.data(), end, version.first).ptr; dot != end) {
        std::from_chars(dot + 1, end, version.second);
    }
    return version;
}

} // namespace

Gl::Gl(const GlLoader& loader) {
    const GLubyte* reply = find(loader, "glGetString", GetString) ? GetString(GL_VERSION) : nullptr;
    if (reply == nullptr) {
        throw Error(ErrorCode::gl, "glGetString gives no version: make a GL context current before the Renderer");
    }
    const std::string_view version = reinterpret_cast<const char*>(reply);
    es = version.starts_with("OpenGL ES");
    if (version_in(version) < std::pair{3, es ? 0 : 3}) {
        throw Error(ErrorCode::gl,
                    concat("flipsheet needs OpenGL 3.3 or OpenGL ES 3.0, but the context is \"", version, "\""));
    }

#define FLIPSHEET_REQUIRE(name) require(loader, "gl" #name, name);
    FLIPSHEET_GL_FUNCTIONS(FLIPSHEET_REQUIRE)
    if (!es) {
        FLIPSHEET_REQUIRE(PolygonMode)
    }
#undef FLIPSHEET_REQUIRE

    subpixel_bits = std::clamp(integer(GL_SUBPIXEL_BITS), 4, 16);
    has_clip_control = !es && version_in(version) >= std::pair{4, 5};
    for (GLint i = integer(GL_NUM_EXTENSIONS); !has_clip_control && i-- > 0;) {
        const std::string_view name = reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, i));
        has_clip_control = name == "GL_ARB_clip_control" || name == "GL_EXT_clip_control";
    }

    // Emscripten can imitate mapping, with a copy and for only some of the flags.
    web = version.find("WebGL") != std::string_view::npos;
    if (!web && find(loader, "glUnmapBuffer", UnmapBuffer)) {
        find(loader, "glMapBufferRange", MapBufferRange);
    }
}

Object::Object(const Gl& gl, Kind kind) : gl_(&gl), kind_(kind), life_(gl.life) {
    switch (kind) {
    case buffer: gl.GenBuffers(1, &name_); break;
    case vertex_array: gl.GenVertexArrays(1, &name_); break;
    case texture: gl.GenTextures(1, &name_); break;
    case sampler: gl.GenSamplers(1, &name_); break;
    case framebuffer: gl.GenFramebuffers(1, &name_); break;
    case program: name_ = gl.CreateProgram(); break;
    case vertex_shader: name_ = gl.CreateShader(GL_VERTEX_SHADER); break;
    case fragment_shader: name_ = gl.CreateShader(GL_FRAGMENT_SHADER); break;
    }
}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    std::swap(life_, other.life_);
    return *this;
}

Object::~Object() {
    if (name_ == 0 || gl_->lost || life_ != gl_->life) {
        return;
    }
    switch (kind_) {
    case buffer: gl_->DeleteBuffers(1, &name_); break;
    case vertex_array: gl_->DeleteVertexArrays(1, &name_); break;
    case texture: gl_->DeleteTextures(1, &name_); break;
    case sampler: gl_->DeleteSamplers(1, &name_); break;
    case framebuffer: gl_->DeleteFramebuffers(1, &name_); break;
    case program: gl_->DeleteProgram(name_); break;
    case vertex_shader:
    case fragment_shader: gl_->DeleteShader(name_); break;
    }
}

} // namespace flipsheet::gl
