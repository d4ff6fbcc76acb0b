#pragma once

#include <flipsheet/gl/renderer.hpp>

// The build chooses a header that has GL's types and constants: glad's, or Khronos's own.
#ifdef FLIPSHEET_GL_CORE_HEADER
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall // Or else that header includes <windows.h>.
#endif
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#else
#include <glad/gl.h>
#endif

#include <type_traits>
#include <utility>

/// Everything that the renderer calls on both OpenGL 3.3 and WebGL 2. `glGetError` is not here: errors are the host's.
// clang-format off
#define FLIPSHEET_GL_FUNCTIONS(X) \
    X(GetString) X(GetIntegerv) X(GetBooleanv) X(GetFramebufferAttachmentParameteriv) X(IsEnabled) X(Enable) \
    X(Disable) X(BlendFuncSeparate) X(BlendEquationSeparate) X(ColorMask) X(DepthFunc) X(DepthMask) \
    X(CreateShader) X(ShaderSource) X(CompileShader) X(GetShaderiv) X(GetShaderInfoLog) X(DeleteShader) \
    X(CreateProgram) X(AttachShader) X(LinkProgram) X(GetProgramiv) X(GetProgramInfoLog) X(DeleteProgram) \
    X(UseProgram) X(GetUniformLocation) X(Uniform1iv) X(Uniform1f) X(Uniform2f) X(Uniform4fv) X(UniformMatrix4fv) \
    X(GenTextures) X(DeleteTextures) X(ActiveTexture) X(BindTexture) X(PixelStorei) X(TexImage2D) \
    X(TexParameteri) X(TexSubImage2D) X(GenSamplers) X(DeleteSamplers) X(BindSampler) X(SamplerParameteri) \
    X(GenBuffers) X(DeleteBuffers) X(BindBuffer) X(BufferData) X(BufferSubData) \
    X(GenVertexArrays) X(DeleteVertexArrays) X(BindVertexArray) X(EnableVertexAttribArray) \
    X(DisableVertexAttribArray) X(VertexAttribPointer) X(VertexAttribIPointer) X(VertexAttribDivisor) \
    X(DrawArraysInstanced) X(CopyBufferSubData) X(GetStringi) X(GetActiveUniform) X(GetUniformfv) X(Uniform1fv) \
    X(Uniform2fv) X(Uniform3fv) X(Uniform2iv) X(Uniform3iv) X(Uniform4iv) X(UniformMatrix2fv) X(UniformMatrix3fv) \
    X(TexImage3D) X(TexSubImage3D) X(CopyTexSubImage2D) X(GenFramebuffers) X(DeleteFramebuffers) X(BindFramebuffer) \
    X(FramebufferTexture2D) X(FramebufferTextureLayer) X(CheckFramebufferStatus) X(DrawBuffers) X(Viewport) \
    X(ClearBufferfv) X(ReadPixels) X(GetAttribLocation) X(IsShader) X(GetShaderSource)
// clang-format on

namespace flipsheet::gl {

/// One context's functions. A header gives their types, but no loader's code is linked, so none can meet a host's own.
struct Gl {
    /// Throws `Error` if the context is missing or too old, or lacks a function.
    explicit Gl(const GlLoader& loader);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name that is being declared.
#define FLIPSHEET_DECLARE(name) std::decay_t<decltype(gl##name)> name = nullptr;
    FLIPSHEET_GL_FUNCTIONS(FLIPSHEET_DECLARE)
    FLIPSHEET_DECLARE(PolygonMode)    // Null on ES.
    FLIPSHEET_DECLARE(MapBufferRange) // Null, like the next, where buffers cannot be mapped.
    FLIPSHEET_DECLARE(UnmapBuffer)
#undef FLIPSHEET_DECLARE

    [[nodiscard]] GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    bool es = false;
    bool web = false;
    bool has_clip_control = false;
    int subpixel_bits = 0; ///< How finely the rasteriser places a corner.
    bool lost = false;     ///< The context is gone, and its objects with it.
    int life = 0;          ///< How many contexts came before this one. Their objects are gone too.
};

/// Owns one GL object, or none.
class Object {
public:
    enum Kind { buffer, vertex_array, texture, sampler, framebuffer, program, vertex_shader, fragment_shader };

    Object() = default;
    Object(const Gl& gl, Kind kind);
    Object(Object&& other) noexcept { *this = std::move(other); }
    Object& operator=(Object&& other) noexcept;
    ~Object();

    [[nodiscard]] GLuint name() const noexcept { return name_; }
    /// Leaves the object to its context, which is not current.
    void abandon() noexcept { name_ = 0; }

private:
    const Gl* gl_ = nullptr;
    Kind kind_ = buffer;
    GLuint name_ = 0;
    int life_ = 0;
};

} // namespace flipsheet::gl
