#include "scene/ownership.hpp"
#include "scene/scene_impl.hpp"

namespace flipsheet {

std::weak_ptr<Ownership> SceneAccess::add_owner(Scene& scene) { return scene.impl().owners.add(); }

void SceneAccess::remove_owner(Scene& scene, const std::shared_ptr<Ownership>& owner) {
    scene.impl().owners.remove(owner, scene.impl().editor(), scene.impl().animation);
}

bool SceneAccess::is_name_taken(const Scene& scene, SheetId sheet, std::string_view name) {
    const auto index = static_cast<SheetIndex>(sheet.index);
    return scene.impl().content.find_clip(index, name) || scene.impl().content.find_missing(index, name);
}

std::weak_ptr<const void> SceneAccess::identity(const Scene& scene) { return scene.sprites().identity(); }

SceneState& SceneAccess::state(const Scene& scene) { return scene.impl().state; }

Diagnostics* SceneAccess::diagnostics(Scene& scene) {
    return scene.impl().checks ? &scene.impl().checks->diagnostics : nullptr;
}

} // namespace flipsheet
