#pragma once

#include "core/pool.hpp"
#include "gl/programs.hpp"

#include <map>
#include <memory>

namespace flipsheet::gl {

/// A shader, and values for its hook's uniforms.
class Material {
public:
    Material(const Gl& gl, std::shared_ptr<Shader> shader);

    [[nodiscard]] Shader& shader() const noexcept { return *shader_; }
    /// See `Renderer::set_uniform` and `set_texture`. An `image` with pixels is used in place of `texture`.
    bool set_uniform(std::string_view name, std::span<const float> values);
    bool set_texture(StateGuard& state, std::string_view name, GLuint texture, Image image, TextureSampling sampling);
    /// Makes its textures again in a new context. Of the host's, it keeps only those that have `new_names`.
    void recover(StateGuard& state, const std::map<GLuint, GLuint>& new_names);
    /// Sends the values to the current program, and binds the textures.
    void apply(const Program& program, StateGuard& state) const;

private:
    struct Value {
        std::vector<float> numbers{};
        GLuint texture = 0;
        Image image{}; ///< It is kept, for the next context.
        Object owned{};
        Object sampler{};
        TextureSampling sampling{};
    };

    void make_objects(StateGuard& state, Value& value, bool with_sampler) const;

    const Gl& gl_;
    std::shared_ptr<Shader> shader_;
    std::vector<Value> values_; ///< For each of the shader's uniforms.
};

/// A renderer's materials, and which layer has which. See the functions of `Renderer`.
class Materials {
public:
    explicit Materials(const Gl& gl) : gl_(gl), plain_(gl, "", "") {}

    MaterialId add(std::string_view glsl);
    void remove(MaterialId id);
    /// Null for a stale id.
    [[nodiscard]] Material* find(MaterialId id) noexcept {
        return materials_.contains(id) ? &materials_[id.index] : nullptr;
    }
    void set_fragment_hook(std::string_view glsl);
    void set_layer_material(int layer, MaterialId id);
    /// Prepares all the shaders, and from now on each that is added.
    void prepare(const TextureNeeds& needs);
    [[nodiscard]] bool is_prepared() const noexcept { return needs_.has_value(); }
    /// As `Material::recover`, for all of them. They are prepared again if they were.
    void recover(StateGuard& state, const std::map<GLuint, GLuint>& new_names);

    /// That material, or else the fragment hook; null if there is neither.
    [[nodiscard]] const Material* or_hook(MaterialId id) noexcept;
    /// The layer's material, or else the fragment hook; null if there is neither.
    [[nodiscard]] const Material* of_layer(int layer) noexcept;
    /// For a draw with no material.
    [[nodiscard]] Shader& plain_shader() noexcept { return plain_; }

private:
    std::shared_ptr<Shader> shader_for(std::string_view glsl, std::string_view what);

    const Gl& gl_;
    Shader plain_;
    /// By their hook. Some are no longer used, and are kept so that switching back to one compiles nothing.
    std::map<std::string, std::shared_ptr<Shader>, std::less<>> shaders_;
    Pool<MaterialId, Material> materials_;
    std::optional<Material> hook_;
    std::map<int, MaterialId> by_layer_;
    std::optional<TextureNeeds> needs_;
};

} // namespace flipsheet::gl
