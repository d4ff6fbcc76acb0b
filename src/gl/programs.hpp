#pragma once

#include "gl/state_guard.hpp"

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace flipsheet::gl {

/// The most textures of sheets in one draw call. A material's textures take the units after these.
inline constexpr std::size_t max_units = 8;
/// That of the vertices of meshes, which comes after a material's.
inline constexpr GLint vertex_unit = 16;

/// The switches of the shaders. A draw turns on only those that it needs.
using Variant = std::uint32_t;
namespace variant {
inline constexpr Variant matrices = 1U << 0U;
inline constexpr Variant effects = 1U << 1U;
inline constexpr Variant outlines = 1U << 2U; ///< Needs `effects` and `clamp`, as does the next.
inline constexpr Variant palettes = 1U << 3U;
inline constexpr Variant cutout = 1U << 4U;
inline constexpr Variant world_z = 1U << 5U;     ///< The key gives z in the world.
inline constexpr Variant depth_range = 1U << 6U; ///< The key gives the depth, within the layer's range.
inline constexpr Variant keyed = 1U << 7U;       ///< Without it, every key is zero.
inline constexpr Variant snap = 1U << 8U;
inline constexpr Variant whole_pivots = 1U << 9U;
inline constexpr Variant clamp = 1U << 10U; ///< Samples are held within their frame.
inline constexpr Variant smoothed = 1U << 11U;
inline constexpr Variant mipmaps = 1U << 12U;
inline constexpr Variant straight = 1U << 13U;  ///< Some texture is not premultiplied. Needs `clamp`.
inline constexpr Variant linearise = 1U << 14U; ///< The target encodes to sRGB, and cannot be told not to.
inline constexpr Variant coarse = 1U << 15U;    ///< The rasteriser places corners roughly. Needs `clamp`.
inline constexpr Variant tints = 1U << 16U;
inline constexpr Variant sealed = 1U << 17U; ///< Some binding is. Needs `clamp`.
inline constexpr Variant masks = 1U << 18U;
inline constexpr Variant additive = 1U << 19U; ///< Some instance adds light.
inline constexpr Variant meshes = 1U << 20U;   ///< Needs `clamp`.
inline constexpr Variant lights = 1U << 21U;
/// From these bits on, in four each: how many units hold texture arrays, and how many after those a plain texture.
inline constexpr unsigned arrays_shift = 24;
inline constexpr unsigned plains_shift = 28;
inline constexpr Variant all_switches = (lights << 1U) - 1;

constexpr int arrays_in(Variant switches) noexcept { return static_cast<int>(switches >> arrays_shift & 15U); }
constexpr int plains_in(Variant switches) noexcept { return static_cast<int>(switches >> plains_shift & 15U); }
} // namespace variant

/// What the textures that there are may ask of a shader.
struct TextureNeeds {
    Variant switches = 0;
    int units = 0;
    bool has_array = false;
    bool has_normals = false;
};

/// An *exact* program does what its variant says. A *general* one can do that, and is told for each draw which of its
/// switches are on, so it stands in for any variant that has fewer switches and no more plain textures.
struct Program {
    Object object{};
    Variant variant = 0;
    bool has_units = false; ///< Its samplers have been given their units.
    std::string failure{};  ///< The driver's log, if it cannot be used.
    GLint view_projection = -1;
    GLint pixels = -1;
    GLint quad_form = -1;
    GLint depth = -1;
    GLint units = -1;
    GLint lights = -1;
    GLint switches = -1;
    std::vector<GLint> hook_uniforms{}; ///< The location of each of `Shader::uniforms`.
};

/// One of a hook's own uniforms.
struct Uniform {
    std::string name;
    GLenum type;
    std::size_t components; ///< Of one item; 0 for a sampler.
    std::vector<float> initial;
};

/// The shaders with one hook, or with none. Until `prepare`, each variant is compiled when it is first needed.
class Shader {
public:
    /// Throws `Error` if the hook does not compile. `what` names it in that message.
    Shader(const Gl& gl, std::string hook, std::string_view what);

    [[nodiscard]] std::span<const Uniform> uniforms() const noexcept { return uniforms_; }
    /// Also makes it the current program, with those switches, unless it has failed.
    const Program& use(Variant switches, StateGuard& state);
    /// Compiles general programs for every later draw, and exact ones for the draws that they have served so far.
    void prepare(const TextureNeeds& needs);
    /// Forgets its programs, whose context is gone.
    void forget_programs();

private:
    [[nodiscard]] Program build(Variant switches, bool is_general = false) const;
    Program& program_for(Variant switches);

    const Gl& gl_;
    std::string hook_;
    std::vector<Uniform> uniforms_;
    bool reads_custom_ = false;
    std::unordered_map<Variant, Program> exact_;
    std::vector<Program> general_; ///< The cheapest first.
    std::set<Variant> stood_in_for_;
};

} // namespace flipsheet::gl
