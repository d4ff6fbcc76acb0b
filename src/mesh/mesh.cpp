#include "mesh/mesh_shape.hpp"
#include "mesh/trail_shape.hpp"
#include "scene/scene_core.hpp"

namespace flipsheet {

void Scene::set_mesh(SpriteId id, const std::optional<Mesh>& mesh) {
    SceneCore& own = core();
    const Location at = own.accept("set_mesh", id, mesh ? fault_of(*mesh) : "");
    const auto* current = find_shape<MeshShape>(own.store(), at);
    if (at && mesh && (current == nullptr || current->mesh() != *mesh)) {
        own.sprites().edit_shape<MeshShape>(at).set(*mesh);
    } else if (current != nullptr && !mesh) {
        own.sprites().remove_shape(at);
    }
}

void Scene::set_vertices(SpriteId id, std::span<const Vec2> vertices) {
    SceneCore& own = core();
    const Location at = own.store().find(id);
    const Mesh* const current = mesh(id);
    if (at && own.expect(current != nullptr, "set_vertices", "the sprite has no mesh; give it one with set_mesh") &&
        own.expect(vertices.size() == current->vertices.size(), "set_vertices", "it was given ", vertices.size(),
                   " vertices, and the mesh has ", current->vertices.size()) &&
        own.expect(are_in_range(vertices), "set_vertices", "a vertex is not finite, or is beyond a million") &&
        !std::ranges::equal(vertices, current->vertices)) {
        own.sprites().edit_shape<MeshShape>(at).set_vertices(vertices);
    }
}

const Mesh* Scene::mesh(SpriteId id) const noexcept {
    const auto* shape = find_shape<MeshShape>(core().store(), core().store().find(id));
    return shape != nullptr ? &shape->mesh() : nullptr;
}

void Scene::set_trail(SpriteId id, const std::optional<Trail>& trail) {
    SceneCore& own = core();
    const Location at = own.accept("set_trail", id, trail ? fault_of(*trail) : "");
    const auto* current = find_shape<TrailShape>(own.store(), at);
    if (at && trail && (current == nullptr || current->trail != *trail)) {
        auto& shape = own.sprites().edit_shape<TrailShape>(at);
        shape.trail = *trail;
        if (current == nullptr) {
            shape.path.clear();
        }
    } else if (current != nullptr && !trail) {
        own.sprites().remove_shape(at);
    }
}

std::optional<Trail> Scene::trail(SpriteId id) const {
    const auto* shape = find_shape<TrailShape>(core().store(), core().store().find(id));
    return shape != nullptr ? std::optional(shape->trail) : std::nullopt;
}

} // namespace flipsheet
