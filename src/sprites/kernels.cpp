#include "sprites/kernels.hpp"

#include <cmath>

namespace flipsheet {
namespace {

void cull(const Frustum& frustum, const Vec2* centres, const float* radii, std::size_t count, std::uint8_t* bits) {
    for (std::size_t i = 0; i < count; ++i) {
        const float w = frustum.w.at(centres[i]);
        const bool seen = std::abs(frustum.x.at(centres[i])) - w < radii[i] * frustum.slack.x &&
                          std::abs(frustum.y.at(centres[i])) - w < radii[i] * frustum.slack.y;
        bits[i / 8] |= static_cast<std::uint8_t>((seen ? 1U : 0U) << (i % 8));
    }
}

bool is_run(const SpriteId* ids, const Tag* tags, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if (ids[i] != SpriteId{static_cast<Slot>(ids[0].index + i), tags[i].generation} || !tags[i].alive() ||
            tags[i].group != tags[0].group) {
            return false;
        }
    }
    return true;
}

} // namespace

const SpriteKernels scalar_sprite_kernels{cull, is_run};

const SpriteKernels& sprite_kernels([[maybe_unused]] bool vectorised) noexcept {
#ifdef FLIPSHEET_HIGHWAY
    if (vectorised) {
        return vector_sprite_kernels;
    }
#endif
    return scalar_sprite_kernels;
}

} // namespace flipsheet
