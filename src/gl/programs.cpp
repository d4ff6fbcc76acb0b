#include "gl/programs.hpp"
#include "core/concat.hpp"
#include "gl/shaders.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/gl/lighting.hpp>

#include <algorithm>
#include <bit>

namespace flipsheet::gl {
namespace {

using variant::arrays_in;
using variant::plains_in;

std::string preamble(const Gl& gl, Variant switches, bool is_general) {
    // In the order of the bits.
    constexpr std::array names{"MATRICES",    "EFFECTS",  "OUTLINES",  "PALETTES",     "CUTOUT", "WORLD_Z",
                               "DEPTH_RANGE", "KEYED",    "SNAP",      "WHOLE_PIVOTS", "CLAMP",  "SMOOTHED",
                               "MIPMAPS",     "STRAIGHT", "LINEARISE", "COARSE",       "TINTS",  "SEALED",
                               "MASKS",       "ADDITIVE", "MESHES",    "LIGHTS"};
    static_assert(1U << (names.size() - 1) == variant::lights);
    // ANGLE imitates flat varyings at a high cost on Metal and Direct3D, so ES has none.
    std::string text =
        gl.es ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision mediump sampler2D;\n"
                "precision mediump sampler2DArray;\n#define FS_CONSTANT\n"
              : "#version 330 core\n#define FS_CONSTANT flat\n";
    const auto define = [&text](std::string_view name, const auto&... value) {
        text += concat("#define FS_", name, " ", value..., "\n");
    };
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        const bool has = (switches >> bit & 1U) != 0;
        define(names[bit], has ? 1 : 0);
        define(concat("USE_", names[bit]), has && is_general ? concat("((fs_switches & ", 1U << bit, ") != 0)")
                                           : has             ? "true"
                                                             : "false");
    }
    text += "uniform int fs_switches;\n";
    const int arrays = arrays_in(switches);
    const int units = arrays + plains_in(switches);
    std::string each_unit;
    for (int unit = units; unit-- > 0;) {
        each_unit += concat("X(", unit, unit < arrays ? ", fs_arrays[" : ", fs_plains[",
                            unit < arrays ? unit : unit - arrays, "]) ");
    }
    define("MAX_LIGHTS", Lighting::max_lights);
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

/// Whether a uniform of a type that cannot be set does no harm, as it stays zero. A sampler would share a unit of ours.
bool is_plain_number(GLenum type) {
    return type == GL_UNSIGNED_INT || (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4) ||
           (type >= GL_FLOAT_MAT2x3 && type <= GL_FLOAT_MAT4x3);
}

/// Orders general programs by about what they cost.
int weight_of(const Program& program) {
    constexpr Variant heavy = variant::outlines | variant::palettes | variant::straight;
    return std::popcount(program.variant & variant::all_switches) + 8 * std::popcount(program.variant & heavy) +
           2 * plains_in(program.variant);
}

std::vector<Uniform> hook_uniforms_of(const Gl& gl, GLuint program, std::string_view what) {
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
        if (!components && !is_plain_number(type) && !name.starts_with("fs_")) {
            throw Error(ErrorCode::unsupported,
                        concat(what, " has the uniform '", name, "', which is a sampler other than a sampler2D"));
        }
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
        const Program trial = build(variant::effects | 1U << variant::plains_shift);
        if (!trial.failure.empty()) {
            throw Error(ErrorCode::gl, concat(what, " does not compile: ", trial.failure));
        }
        uniforms_ = hook_uniforms_of(gl, trial.object.name(), what);
        reads_custom_ = gl.GetAttribLocation(trial.object.name(), "given_custom") >= 0;
    }
}

Program& Shader::program_for(Variant switches) {
    if (const auto exact = exact_.find(switches); exact != exact_.end()) {
        return exact->second;
    }
    const auto general = std::ranges::find_if(general_, [switches](const Program& program) {
        return (switches & variant::all_switches & ~program.variant) == 0 && program.failure.empty() &&
               arrays_in(program.variant) == arrays_in(switches) && plains_in(program.variant) >= plains_in(switches);
    });
    if (general == general_.end()) {
        return exact_.emplace(switches, build(switches)).first->second;
    }
    stood_in_for_.insert(switches);
    return *general;
}

const Program& Shader::use(Variant switches, StateGuard& state) {
    Program& program = program_for(switches);
    if (!program.failure.empty()) {
        return program;
    }
    const GLuint name = program.object.name();
    state.use_program(name);
    if (!std::exchange(program.has_units, true)) {
        constexpr std::array<GLint, max_units + 1> units{0, 1, 2, 3, 4, 5, 6, 7};
        const int arrays = arrays_in(program.variant);
        gl_.Uniform1iv(gl_.GetUniformLocation(name, "fs_arrays"), arrays, units.data());
        gl_.Uniform1iv(gl_.GetUniformLocation(name, "fs_plains"), plains_in(program.variant), &units[arrays]);
        if ((program.variant & variant::meshes) != 0) {
            gl_.Uniform1iv(gl_.GetUniformLocation(name, "fs_vertices"), 1, &vertex_unit);
        }
    }
    if (const auto bits = static_cast<GLint>(switches & variant::all_switches); program.switches >= 0) {
        gl_.Uniform1iv(program.switches, 1, &bits);
    }
    return program;
}

void Shader::prepare(const TextureNeeds& needs) {
    using namespace variant;
    constexpr Variant one = 1U << plains_shift;
    const Variant driver = gl_.subpixel_bits < 7 ? coarse | clamp : 0;
    stood_in_for_.insert(driver | needs.switches | one);
    for (const Variant switches : std::exchange(stood_in_for_, {})) {
        if (!exact_.contains(switches)) {
            exact_.emplace(switches, build(switches));
        }
    }
    // What the vertex shader alone does costs little. Each further step adds something that every pixel pays for.
    const Variant light =
        driver | needs.switches | matrices | tints | snap | whole_pivots | keyed | world_z | depth_range | clamp;
    const Variant most_plains = Variant{max_units} << plains_shift;
    const Variant mixed =
        light | effects | masks | additive | meshes | one * static_cast<Variant>(std::max(needs.units, 1));
    for (const Variant switches :
         {light | one, light | cutout | one, light | effects | one, light | effects | cutout | one,
          light | effects | cutout | outlines | masks | one, mixed, mixed | (needs.has_normals ? lights : 0),
          all_switches | most_plains,
          all_switches | (needs.has_array ? (most_plains - one) | 1U << arrays_shift : most_plains)}) {
        const auto is_it = [switches](const Program& program) { return program.variant == switches; };
        if (std::ranges::none_of(general_, is_it)) {
            general_.push_back(build(switches, true));
            general_.back().variant = switches;
        }
    }
    std::ranges::stable_sort(general_, {}, weight_of);
}

void Shader::forget_programs() {
    for (const auto& [switches, program] : exact_) {
        stood_in_for_.insert(switches);
    }
    exact_.clear();
    general_.clear();
}

Program Shader::build(Variant switches, bool is_general) const {
    // A hook may take a custom value for a whole number, which interpolation would spoil.
    const std::string head = concat(preamble(gl_, switches, is_general), "#define FS_HOOK ", hook_.empty() ? 0 : 1,
                                    "\n#define FS_EXACT ", reads_custom_ ? "flat" : "FS_CONSTANT", "\n");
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
    return {.object = std::move(program),
            .variant = switches,
            .view_projection = locate("fs_view_projection"),
            .pixels = locate("fs_pixels"),
            .quad_form = locate("fs_quad_form"),
            .depth = locate("fs_depth"),
            .units = locate("fs_units"),
            .lights = locate("fs_lights"),
            .switches = locate("fs_switches"),
            .hook_uniforms = std::move(locations)};
}

} // namespace flipsheet::gl
