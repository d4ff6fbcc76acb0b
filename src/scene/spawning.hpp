#pragma once

#include "scene/playback/controls.hpp"

#include <flipsheet/scene/attachment.hpp>

namespace flipsheet {

// The calls that need both the sprites and their playback. See the functions of `Scene` with these names.

SpriteId spawn(const AnimationSystem& animation, const SpriteDesc& desc);
void despawn_many(const AnimationSystem& animation, std::span<const SpriteId> ids);
bool attach(const AnimationSystem& animation, SpriteId id, SpriteId parent, const Attachment& how);
void detach(const AnimationSystem& animation, SpriteId id);

inline Transform local_of(const Attachment& how) noexcept {
    return {how.offset, how.scale, how.rotation, how.flip_x, how.flip_y};
}
inline Transform canonical(const Transform& local) noexcept {
    return {canonical(local.position), canonical(local.scale), canonical(local.rotation), local.flip_x, local.flip_y};
}
inline bool is_finite(const Transform& local) noexcept {
    return is_finite(local.position) && is_finite(local.scale) && is_finite(local.rotation);
}

/// Whether an attachment's values are in their ranges.
inline bool is_valid_attachment(int order, const Transform& local, Inherit inherit) noexcept {
    return order >= -100 && order <= 100 && is_finite(local) && (inherit & Inherit::all) == inherit;
}
inline bool is_valid(const Attachment& how) noexcept {
    return is_valid_attachment(how.order, local_of(how), how.inherit);
}

} // namespace flipsheet
