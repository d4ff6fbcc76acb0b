#pragma once

#include "scene/playback/controls.hpp"

#include <flipsheet/scene/attachment.hpp>

namespace flipsheet {

// The calls that need both the sprites and their playback. See the functions of `Scene` with these names.

SpriteId spawn(const AnimationSystem& animation, const SpriteDesc& desc);
void despawn_many(const AnimationSystem& animation, std::span<const SpriteId> ids);
bool attach(const AnimationSystem& animation, SpriteId id, SpriteId parent, const Attachment& how);
void detach(const AnimationSystem& animation, SpriteId id);

/// Whether an attachment's values are in their ranges.
inline bool is_valid_attachment(int order, Vec2 offset) noexcept {
    return order >= -100 && order <= 100 && is_finite(offset);
}

} // namespace flipsheet
