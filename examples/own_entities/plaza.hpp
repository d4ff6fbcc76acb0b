#pragma once

#include <glm/mat4x4.hpp>

/// The host's own 3D drawing, through its own glad. It knows nothing of flipsheet.
class Plaza {
public:
    Plaza();
    Plaza(const Plaza&) = delete;
    Plaza& operator=(const Plaza&) = delete;
    ~Plaza();

    /// A chequered slab whose top is at y = 0.
    void draw_floor(const glm::mat4& view_projection) const;
    /// A pillar at the origin, with a cube that turns above it.
    void draw_monument(const glm::mat4& view_projection, float seconds) const;

private:
    void draw_cube(const glm::mat4& view_projection, const glm::mat4& model, glm::vec3 color) const;

    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
};
