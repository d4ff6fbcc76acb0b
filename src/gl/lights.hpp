#pragma once

#include "sprites/visibility/projection.hpp"

#include <flipsheet/gl/lighting.hpp>

namespace flipsheet::gl {

/// Whether each number of each light is finite, and none is negative that may not be.
bool is_valid(const Lighting& lighting) noexcept;

/// Works out `fs_lights` of shaders/sprite.frag.
class LightUniforms {
public:
    using Row = std::array<float, 4>;

    /// Empty if the layer is not lit. It holds until the next call.
    std::span<const Row> of_layer(const Lighting* lighting, int number, const Layer& layer,
                                  const Projection& projection);

private:
    struct Chosen {
        Row place;
        Row color;
        float weight; ///< How much it matters to the view.
    };

    void choose(const Lighting& lighting, const Layer& layer, const Projection& projection);

    std::vector<Chosen> chosen_;
    std::vector<Row> rows_;
};

} // namespace flipsheet::gl
