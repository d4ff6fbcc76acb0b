#pragma once

#include <flipsheet/pose/mesh.hpp>

#include <array>
#include <span>
#include <string_view>

namespace flipsheet {

/// Whether each coordinate is within the limit of a mesh.
bool are_in_range(std::span<const Vec2> points) noexcept;
/// What is wrong with a mesh; empty if nothing is.
std::string_view fault_of(const Mesh& mesh) noexcept;

/// All of a mesh but the places of its vertices, in the form in which it is drawn.
struct MeshLayout {
    static constexpr float uv_steps = 65'535;

    struct Look {
        std::array<std::uint16_t, 2> uv; ///< In steps across `uvs`.
        Color color;
    };
    /// A *facet* is one instance: the triangles of the first three of these vertices, and of the last three.
    using Facet = std::array<std::uint16_t, 4>;

    std::vector<Look> looks;
    std::vector<Facet> facets;
    Bounds uvs{};
    bool is_colored = false;

    /// The mesh has no fault.
    void set(const Mesh& mesh);
    [[nodiscard]] Vec2 uv_step() const noexcept { return (uvs.high - uvs.low) * (1 / uv_steps); }
};

} // namespace flipsheet
