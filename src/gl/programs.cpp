#include "gl/programs.hpp"
#include "core/concat.hpp"
#include "gl/shaders.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>

namespace flipsheet::gl {
namespace {

int arrays_in(Variant switches) { return static_cast<int>(switches >> variant::arrays_shift & 15U); }
int hosts_in(Variant switches) { return static_cast<int>(switches >> variant::hosts_shift & 15U); }

std::string preamble(const Gl& gl, Variant switches, bool hooked) {
    // In the order of the bits.
    constexpr std::array names{"STYLED",      "EFFECTS",  "OUTLINES",  "PALETTES",     "CUTOUT", "WORLD_Z",
                               "DEPTH_RANGE", "KEYED",    "SNAP",      "WHOLE_PIVOTS", "CLAMP",  "SMOOTHED",
                               "MIPMAPS",     "STRAIGHT", "LINEARISE", "COARSE",       "LINES"};
    static_assert(1U << (names.size() - 1) == variant::lines);
    // ANGLE imitates flat varyings at a high cost on Metal and Direct3D, so ES has none.
    std::string text =
        gl.es ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision mediump sampler2D;\n"
                "precision mediump sampler2DArray;\n#define FS_CONSTANT\n"
              : "#version 330 core\n#define FS_CONSTANT flat\n";
    const auto define = [&text](std::string_view name, const auto&... value) {
        text += concat("#define FS_", name, " ", value..., "\n");
    };
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        define(names[bit], switches >> bit & 1U);
    }
    const int arrays = arrays_in(switches);
    const int units = arrays + hosts_in(switches);
    std::string each_unit;
    for (int unit = units; unit-- > 0;) {
        each_unit += concat("X(", unit, unit < arrays ? ", fs_arrays[" : ", fs_hosts[",
                            unit < arrays ? unit : unit - arrays, "]) ");
    }
    define("HOOK", hooked ? 1 : 0);
    define("ARRAYS", arrays);
    define("UNITS", units);
    define("EACH_UNIT(X)", each_unit);
    define("SUBPIXELS", 1 << gl.subpixel_bits, ".0");
    define("NEAREST", static_cast<int>(Filter::nearest), ".0");
    define("SMOOTH", static_cast<int>(Filter::smooth), ".0");
    define("MIPMAP", static_cast<int>(Filter::mipmap), ".0");
    return text;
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

/// How many numbers one item of a uniform's type has: 0 for a sampler, and nothing for a type that cannot be set.
std::optional<std::size_t> components_of(GLenum type) {
    switch (type) {
    case GL_SAMPLER_2D: return 0;
    case GL_FLOAT:
    case GL_INT:
    case GL_BOOL: return 1;
    case GL_FLOAT_VEC2:
    case GL_INT_VEC2:
    case GL_BOOL_VEC2: return 2;
    case GL_FLOAT_VEC3:
    case GL_INT_VEC3:
    case GL_BOOL_VEC3: return 3;
    case GL_FLOAT_VEC4:
    case GL_INT_VEC4:
    case GL_BOOL_VEC4:
    case GL_FLOAT_MAT2: return 4;
    case GL_FLOAT_MAT3: return 9;
    case GL_FLOAT_MAT4: return 16;
    default: return std::nullopt;
    }
}

std::vector<Uniform> hook_uniforms_of(const Gl& gl, GLuint program) {
    GLint count = 0;
    gl.GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<Uniform> uniforms;
    for (GLint number = 0; number < count; ++number) {
        std::array<char, 1025> text{};
        GLint items = 0;
        GLenum type = 0;
        gl.GetActiveUniform(program, number, static_cast<GLsizei>(text.size()), nullptr, &items, &type, text.data());
        std::string name = text.data();
        const std::optional<std::size_t> components = components_of(type);
        if (!components || name.starts_with("fs_") || gl.GetUniformLocation(program, name.c_str()) < 0) {
            continue;
        }
        const bool is_array = name.ends_with("[0]");
        name.resize(name.size() - (is_array ? 3 : 0));
        std::vector<float> initial(*components * items);
        // On ES every uniform starts at zero, and Emscripten can ask only about the program that is in use.
        for (GLint item = 0; item < items && !initial.empty() && !gl.es; ++item) {
            const std::string own = is_array ? concat(name, "[", item, "]") : name;
            gl.GetUniformfv(program, gl.GetUniformLocation(program, own.c_str()), &initial[*components * item]);
        }
        uniforms.push_back({std::move(name), type, *components, std::move(initial)});
    }
    return uniforms;
}

} // namespace

Shader::Shader(const Gl& gl, std::string hook, std::string_view what) : gl_(gl), hook_(std::move(hook)) {
    if (!hook_.empty()) {
        // With effects, or the compiler could drop a uniform that matters only for some values of `custom`.
        const Program trial = build(variant::effects | 1U << variant::arrays_shift);
        if (!trial.failure.empty()) {
            throw Error(ErrorCode::gl, concat(what, " does not compile: ", trial.failure));
        }
        uniforms_ = hook_uniforms_of(gl, trial.object.name());
    }
}

const Program& Shader::use(Variant switches, StateGuard& state) {
    auto found = programs_.find(switches);
    const bool is_new = found == programs_.end();
    if (is_new) {
        found = programs_.emplace(switches, build(switches)).first;
    }
    const Program& program = found->second;
    if (program.failure.empty()) {
        const GLuint name = program.object.name();
        state.use_program(name);
        if (is_new) {
            constexpr std::array<GLint, max_units + 1> units{0, 1, 2, 3, 4, 5, 6, 7};
            gl_.Uniform1iv(gl_.GetUniformLocation(name, "fs_arrays"), arrays_in(switches), units.data());
            gl_.Uniform1iv(gl_.GetUniformLocation(name, "fs_hosts"), hosts_in(switches), &units[arrays_in(switches)]);
        }
    }
    return program;
}

Program Shader::build(Variant switches) const {
    const std::string head = preamble(gl_, switches, !hook_.empty());
    const std::array<std::pair<Object::Kind, std::string>, 2> stages{{
        {Object::vertex_shader, concat(head, shaders::sprite_vert)},
        {Object::fragment_shader, concat(head, shaders::sprite_frag, "#line 1\n", hook_, "\n")},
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
    const auto locate = [&](const std::string& uniform) { return gl_.GetUniformLocation(name, uniform.c_str()); };
    std::vector<GLint> locations(uniforms_.size());
    std::ranges::transform(uniforms_, locations.begin(), locate, &Uniform::name);
    return {std::move(program),           {},
            locate("fs_view_projection"), locate("fs_pixels"),
            locate("fs_y_sign"),          locate("fs_depth"),
            locate("fs_units"),           std::move(locations)};
}

} // namespace flipsheet::gl
