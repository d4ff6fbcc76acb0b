#include "gl/programs.hpp"

#include "core/concat.hpp"
#include "gl/shaders.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>

namespace flipsheet::gl {
namespace {

int units_of(Variant switches) { return 1 << (switches >> variant::units_shift); }

std::string preamble(const Gl& gl, Variant switches) {
    constexpr std::array<std::pair<Variant, const char*>, 15> names{{
        {variant::styled, "STYLED"},
        {variant::effects, "EFFECTS"},
        {variant::outlines, "OUTLINES"},
        {variant::hook, "HOOK"},
        {variant::cutout, "CUTOUT"},
        {variant::world_z, "WORLD_Z"},
        {variant::depth_range, "DEPTH_RANGE"},
        {variant::snap, "SNAP"},
        {variant::clamp, "CLAMP"},
        {variant::smoothed, "SMOOTHED"},
        {variant::mipmaps, "MIPMAPS"},
        {variant::straight, "STRAIGHT"},
        {variant::linearise, "LINEARISE"},
        {variant::keyed, "KEYED"},
        {variant::clamp | variant::smoothed | variant::straight, "IN_TEXELS"},
    }};
    std::string text = gl.es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                               "precision mediump sampler2D;\n"
                             : "#version 330 core\n";
    for (const auto& [bits, name] : names) {
        text += concat("#define FS_", name, (switches & bits) != 0 ? " 1\n" : " 0\n");
    }
    text += concat("#define FS_SUBPIXELS ", 1 << std::clamp(gl.integer(GL_SUBPIXEL_BITS), 4, 16), "\n");
    return concat(text, "#define FS_UNITS ", units_of(switches), "\n#define FS_NEAREST ",
                  static_cast<int>(Filter::nearest), ".0\n#define FS_SMOOTH ", static_cast<int>(Filter::smooth),
                  ".0\n");
}

/// Empty if `status` is true of the shader or program.
std::string failure_log(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint value = GL_FALSE;
    get(name, status, &value);
    if (value != GL_FALSE) {
        return {};
    }
    get(name, GL_INFO_LOG_LENGTH, &value);
    std::string log(static_cast<std::size_t>(value) + 1, '\0');
    GLsizei length = 0;
    get_log(name, static_cast<GLsizei>(log.size()), &length, log.data());
    return length > 0 ? log.substr(0, length) : "the driver gave no reason";
}

} // namespace

const Program& Programs::use(Variant switches, StateGuard& state) {
    auto found = programs_.find(switches);
    const bool is_new = found == programs_.end();
    if (is_new) {
        found = programs_.emplace(switches, build(switches, hook_)).first;
    }
    const Program& program = found->second;
    if (program.failure.empty()) {
        state.use_program(program.object.name());
        if (is_new) {
            constexpr std::array<GLint, max_units> units{0, 1, 2, 3, 4, 5, 6, 7};
            gl_.Uniform1iv(gl_.GetUniformLocation(program.object.name(), "fs_textures"), units_of(switches),
                           units.data());
        }
    }
    return program;
}

void Programs::set_hook(std::string_view glsl) {
    if (!glsl.empty()) {
        if (const Program trial = build(variant::hook, glsl); !trial.failure.empty()) {
            throw Error(ErrorCode::gl, concat("the fragment hook does not compile: ", trial.failure));
        }
    }
    hook_ = glsl;
    std::erase_if(programs_, [](const auto& entry) { return (entry.first & variant::hook) != 0; });
}

Program Programs::build(Variant switches, std::string_view hook) const {
    const std::string head = preamble(gl_, switches);
    const std::array<std::pair<Object::Kind, std::string>, 2> stages{{
        {Object::vertex_shader, concat(head, shaders::sprite_vert)},
        {Object::fragment_shader,
         concat(head, shaders::sprite_frag, "#line 1\n", (switches & variant::hook) != 0 ? hook : "", "\n")},
    }};
    Object program(gl_, Object::program);
    const GLuint name = program.name();
    for (const auto& [kind, source] : stages) {
        const Object shader(gl_, kind);
        const char* text = source.c_str();
        gl_.ShaderSource(shader.name(), 1, &text, nullptr);
        gl_.CompileShader(shader.name());
        if (auto log = failure_log(shader.name(), GL_COMPILE_STATUS, gl_.GetShaderiv, gl_.GetShaderInfoLog);
            !log.empty()) {
            return {.failure = std::move(log)};
        }
        gl_.AttachShader(name, shader.name());
    }
    gl_.LinkProgram(name);
    if (auto log = failure_log(name, GL_LINK_STATUS, gl_.GetProgramiv, gl_.GetProgramInfoLog); !log.empty()) {
        return {.failure = std::move(log)};
    }
    return {.object = std::move(program),
            .view_projection = gl_.GetUniformLocation(name, "fs_view_projection"),
            .pixels = gl_.GetUniformLocation(name, "fs_pixels"),
            .y_sign = gl_.GetUniformLocation(name, "fs_y_sign"),
            .depth = gl_.GetUniformLocation(name, "fs_depth"),
            .sheets = gl_.GetUniformLocation(name, "fs_sheets")};
}

} // namespace flipsheet::gl
