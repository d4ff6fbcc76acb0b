#pragma once

#include "gl/state_guard.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace flipsheet::gl {

/// The most textures of sheets in one draw call. A material's textures take the units after these.
inline constexpr std::size_t max_units = 8;

/// The switches of the shaders. A draw turns on only those that it needs.
using Variant = std::uint32_t;
namespace variant {
inline constexpr Variant styled = 1U << 0U;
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
inline constexpr Variant lines = 1U << 16U;     ///< Each scale is instead the way from one end of a line to the other.
/// From these bits on, in four each: how many units hold texture arrays, and how many after those a host's texture.
inline constexpr unsigned arrays_shift = 20;
inline constexpr unsigned hosts_shift = 24;
} // namespace variant

struct Program {
    Object object{};
    std::string failure{}; ///< The driver's log, if it cannot be used.
    GLint view_projection = -1;
    GLint pixels = -1;
    GLint y_sign = -1;
    GLint depth = -1;
    GLint units = -1;
    std::vector<GLint> hook_uniforms{}; ///< The location of each of `Shader::uniforms`.
};

/// One of a hook's own uniforms.
struct Uniform {
    std::string name;
    GLenum type;
    std::size_t components; ///< Of one item; 0 for a sampler.
    std::vector<float> initial;
};

/// The shaders with one hook, or with none. Each variant is compiled when it is first needed.
class Shader {
public:
    /// Throws `Error` if the hook does not compile. `what` names it in that message.
    Shader(const Gl& gl, std::string hook, std::string_view what);

    [[nodiscard]] std::span<const Uniform> uniforms() const noexcept { return uniforms_; }
    /// Also makes it the current program, unless it has failed.
    const Program& use(Variant switches, StateGuard& state);

private:
    [[nodiscard]] Program build(Variant switches) const;

    const Gl& gl_;
    std::string hook_;
    std::vector<Uniform> uniforms_;
    std::unordered_map<Variant, Program> programs_;
};

} // namespace flipsheet::gl
