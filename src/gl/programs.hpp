#pragma once

#include "gl/state_guard.hpp"

#include <string>
#include <unordered_map>

namespace flipsheet::gl {

/// The most textures in one draw call.
inline constexpr std::size_t max_units = 8;

/// The switches of the shaders. A draw turns on only those that it needs.
using Variant = std::uint32_t;
namespace variant {
inline constexpr Variant styled = 1U << 0U;
inline constexpr Variant effects = 1U << 1U;
inline constexpr Variant outlines = 1U << 2U; ///< Needs `effects` and `clamp`.
inline constexpr Variant hook = 1U << 3U;
inline constexpr Variant cutout = 1U << 4U;
inline constexpr Variant world_z = 1U << 5U;     ///< The key gives z in the world.
inline constexpr Variant depth_range = 1U << 6U; ///< The key gives the depth, within the layer's share.
inline constexpr Variant keyed = 1U << 7U;       ///< Without it, every key is zero.
inline constexpr Variant snap = 1U << 8U;
inline constexpr Variant clamp = 1U << 9U; ///< Samples are held within their frame.
inline constexpr Variant smoothed = 1U << 10U;
inline constexpr Variant mipmaps = 1U << 11U;
inline constexpr Variant straight = 1U << 12U;  ///< Some texture is not premultiplied.
inline constexpr Variant linearise = 1U << 13U; ///< The target encodes to sRGB, and cannot be told not to.
inline constexpr unsigned units_shift = 14;     ///< From here, the logarithm of the number of textures.
} // namespace variant

struct Program {
    Object object{};
    std::string failure{}; ///< The driver's log, if it cannot be used.
    GLint view_projection = -1;
    GLint pixels = -1;
    GLint y_sign = -1;
    GLint depth = -1;
    GLint sheets = -1;
};

/// Compiles each variant when it is first needed.
class Programs {
public:
    explicit Programs(const Gl& gl) : gl_(gl) {}

    /// Also makes it the current program, unless it has failed.
    const Program& use(Variant switches, StateGuard& state);
    /// See `Renderer::set_fragment_hook`.
    void set_hook(std::string_view glsl);
    [[nodiscard]] bool has_hook() const noexcept { return !hook_.empty(); }

private:
    [[nodiscard]] Program build(Variant switches, std::string_view hook) const;

    const Gl& gl_;
    std::string hook_;
    std::unordered_map<Variant, Program> programs_;
};

} // namespace flipsheet::gl
