#pragma once

#include "core/diagnostics.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

/// A sprite and some clips that belong to one object.
struct Ownership {
    SpriteId handle{};
    bool has_sprite = true; ///< False while a restore has taken it away. `handle` may then be another sprite's.
    std::vector<ClipId> clips{};

    [[nodiscard]] SpriteId sprite() const noexcept { return has_sprite ? handle : SpriteId{}; }
};

struct SceneState;

/// What the layers above need of a scene, beyond its public calls.
struct SceneAccess {
    /// It expires with the scene's content, as when another scene is assigned to it.
    static std::weak_ptr<Ownership> add_owner(Scene& scene);
    /// Takes its sprite and its clips along.
    static void remove_owner(Scene& scene, const std::shared_ptr<Ownership>& owner);
    /// Whether a clip has that name, or had it and may return.
    static bool is_name_taken(const Scene& scene, SheetId sheet, std::string_view name);
    /// Differs between scenes, and expires with each.
    static std::weak_ptr<const void> identity(const Scene& scene);
    /// It stays at this address as long as the scene has its content, through moves and restores.
    static SceneState& state(const Scene& scene);
    /// Null unless something listens.
    static Diagnostics* diagnostics(Scene& scene);
};

} // namespace flipsheet
