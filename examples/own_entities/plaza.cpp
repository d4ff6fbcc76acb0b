#include "own_entities/plaza.hpp"

#include <glad/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <stdexcept>

namespace {

// A cube from -1 to 1, as a strip of 14 vertices: each number has one coordinate of each, as its bits.
constexpr const char* vertex_shader = R"(#version 330 core
uniform mat4 view_projection, model;
out vec3 world;
void main() {
    vec3 corner = vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1) * 2.0 - 1.0;
    world = (model * vec4(corner, 1.0)).xyz;
    gl_Position = view_projection * vec4(world, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform vec3 color;
in vec3 world;
out vec4 result;
void main() {
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    float chequer = abs(world.y) < 0.01 ? mod(floor(world.x) + floor(world.z), 2.0) : 0.0;
    result = vec4(color * (0.72 + 0.28 * dot(normal, normalize(vec3(1.0, 3.0, 2.0))) - 0.08 * chequer), 1.0);
})";

glm::mat4 box(glm::vec3 center, glm::vec3 reach) { return glm::scale(glm::translate(glm::mat4(1), center), reach); }

} // namespace

Plaza::Plaza() : program_(glCreateProgram()) {
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        glDeleteProgram(program_);
        throw std::runtime_error("the driver refused the plaza's shaders");
    }

    // Set once and never again: the renderer and Dear ImGui both leave the state as they find it.
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glUseProgram(program_);
    glEnable(GL_DEPTH_TEST);
}

Plaza::~Plaza() {
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void Plaza::draw_floor(const glm::mat4& view_projection) const {
    draw_cube(view_projection, box({0, -0.3F, 0}, {6, 0.3F, 6}), {0.93F, 0.85F, 0.7F});
}

void Plaza::draw_monument(const glm::mat4& view_projection, float seconds) const {
    draw_cube(view_projection, box({0, 1, 0}, {0.6F, 1, 0.6F}), {0.66F, 0.7F, 0.8F});
    const glm::mat4 hovering = box({0, 3.1F + 0.15F * std::sin(2 * seconds), 0}, glm::vec3(0.5F));
    draw_cube(view_projection, glm::rotate(hovering, 1 + seconds, {0.5F, 1, 0.3F}), {0.7F, 0.42F, 0.92F});
}

void Plaza::draw_cube(const glm::mat4& view_projection, const glm::mat4& model, glm::vec3 color) const {
    glUniformMatrix4fv(glGetUniformLocation(program_, "view_projection"), 1, GL_FALSE, glm::value_ptr(view_projection));
    glUniformMatrix4fv(glGetUniformLocation(program_, "model"), 1, GL_FALSE, glm::value_ptr(model));
    glUniform3fv(glGetUniformLocation(program_, "color"), 1, glm::value_ptr(color));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}
