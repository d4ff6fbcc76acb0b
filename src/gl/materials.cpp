#include "gl/materials.hpp"
#include "core/concat.hpp"
#include "gl/textures/textures.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>

namespace flipsheet::gl {
namespace {

constexpr std::ptrdiff_t most_textures = vertex_unit - max_units;
constexpr std::ptrdiff_t most_unused_shaders = 32;

void send_uniform(const Gl& gl, GLint location, const Uniform& uniform, std::span<const float> numbers) {
    const auto count = static_cast<GLsizei>(numbers.size() / uniform.components);
    switch (uniform.type) {
    case GL_FLOAT_MAT2: return gl.UniformMatrix2fv(location, count, GL_FALSE, numbers.data());
    case GL_FLOAT_MAT3: return gl.UniformMatrix3fv(location, count, GL_FALSE, numbers.data());
    case GL_FLOAT_MAT4: return gl.UniformMatrix4fv(location, count, GL_FALSE, numbers.data());
    case GL_INT:
    case GL_INT_VEC2:
    case GL_INT_VEC3:
    case GL_INT_VEC4: {
        thread_local std::vector<GLint> whole;
        whole.resize(numbers.size());
        std::ranges::transform(numbers, whole.begin(), [](float number) {
            return static_cast<GLint>(std::max(-2e9F, std::min(2e9F, number)));
        });
        return std::array{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv,
                          gl.Uniform4iv}[uniform.components - 1](location, count, whole.data());
    }
    default:
        return std::array{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv,
                          gl.Uniform4fv}[uniform.components - 1](location, count, numbers.data());
    }
}

} // namespace

Material::Material(const Gl& gl, std::shared_ptr<Shader> shader) : gl_(gl), shader_(std::move(shader)) {
    for (const Uniform& uniform : shader_->uniforms()) {
        values_.push_back({uniform.initial});
    }
}

bool Material::set_uniform(std::string_view name, std::span<const float> values) {
    const std::span<const Uniform> uniforms = shader_->uniforms();
    const auto found = std::ranges::find(uniforms, name, &Uniform::name);
    if (found == uniforms.end() || values.empty() || values.size() > found->initial.size() ||
        values.size() % found->components != 0) {
        return false;
    }
    std::ranges::copy(values, values_[found - uniforms.begin()].numbers.begin());
    return true;
}

bool Material::set_texture(StateGuard& state, std::string_view name, GLuint texture, Image image,
                           TextureSampling sampling) {
    const std::span<const Uniform> uniforms = shader_->uniforms();
    const auto found = std::ranges::find(uniforms, name, &Uniform::name);
    if (found == uniforms.end() || found->components != 0) {
        return false;
    }
    Value& value = values_[found - uniforms.begin()];
    const bool keeps_sampler = value.sampler.name() != 0 && value.sampling.linear == sampling.linear &&
                               value.sampling.repeat == sampling.repeat;
    value.texture = texture;
    value.image = std::move(image);
    value.sampling = sampling;
    make_objects(state, value, !keeps_sampler);
    return true;
}

void Material::make_objects(StateGuard& state, Value& value, bool with_sampler) const {
    if (const GLint filter = value.sampling.linear ? GL_LINEAR : GL_NEAREST; with_sampler) {
        value.sampler = make_sampler(gl_, filter, filter, value.sampling.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    value.owned = value.image.pixels.empty() ? Object() : Object(gl_, Object::texture);
    if (const Image& image = value.image; !image.pixels.empty()) {
        value.texture = value.owned.name();
        state.plain_unpacking();
        state.bind_texture(0, GL_TEXTURE_2D, value.texture);
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       image.pixels.data());
    }
}

void Material::recover(StateGuard& state, const std::map<GLuint, GLuint>& new_names) {
    for (Value& value : values_) {
        const auto renamed = new_names.find(value.texture);
        value.texture = renamed != new_names.end() ? renamed->second : 0;
        make_objects(state, value, value.sampler.name() != 0);
    }
}

void Material::apply(const Program& program, StateGuard& state) const {
    GLint unit = max_units;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (const Uniform& uniform = shader_->uniforms()[i]; uniform.components > 0) {
            send_uniform(gl_, program.hook_uniforms[i], uniform, values_[i].numbers);
        } else {
            state.bind_texture(unit, GL_TEXTURE_2D, values_[i].texture);
            state.bind_sampler(unit, values_[i].sampler.name());
            gl_.Uniform1iv(program.hook_uniforms[i], 1, &unit);
            ++unit;
        }
    }
}

std::shared_ptr<Shader> Materials::shader_for(std::string_view glsl, std::string_view what) {
    if (const auto known = shaders_.find(glsl); known != shaders_.end()) {
        return known->second;
    }
    auto shader = std::make_shared<Shader>(gl_, std::string(glsl), what);
    if (std::ranges::count(shader->uniforms(), 0U, &Uniform::components) > most_textures) {
        throw Error(ErrorCode::over_limit, concat(what, " has more textures than the limit of ", most_textures));
    }
    if (needs_) {
        shader->prepare(*needs_);
    }
    const auto is_unused = [](const auto& entry) { return entry.second.use_count() == 1; };
    if (std::ranges::count_if(shaders_, is_unused) >= most_unused_shaders) {
        std::erase_if(shaders_, is_unused);
    }
    return shaders_.emplace(glsl, std::move(shader)).first->second;
}

MaterialId Materials::add(std::string_view glsl) {
    return materials_.add(Material(gl_, shader_for(glsl, "the material's hook")));
}

void Materials::remove(MaterialId id) {
    if (materials_.contains(id)) {
        materials_.remove(id.index);
    }
}

void Materials::set_fragment_hook(std::string_view glsl) {
    if (glsl.empty()) {
        hook_.reset();
    } else {
        hook_.emplace(gl_, shader_for(glsl, "the fragment hook"));
    }
}

void Materials::set_layer_material(int layer, MaterialId id) {
    if (id) {
        by_layer_[layer] = id;
    } else {
        by_layer_.erase(layer);
    }
}

void Materials::prepare(const TextureNeeds& needs) {
    needs_ = needs;
    plain_.prepare(needs);
    for (const auto& [hook, shader] : shaders_) {
        shader->prepare(needs);
    }
}

void Materials::recover(StateGuard& state, const std::map<GLuint, GLuint>& new_names) {
    std::erase_if(shaders_, [](const auto& entry) { return entry.second.use_count() == 1; });
    plain_.forget_programs();
    for (const auto& [hook, shader] : shaders_) {
        shader->forget_programs();
    }
    for (const MaterialId id : materials_.ids()) {
        materials_[id.index].recover(state, new_names);
    }
    if (hook_) {
        hook_->recover(state, new_names);
    }
    if (const std::optional<TextureNeeds> needs = needs_) {
        prepare(*needs);
    }
}

const Material* Materials::or_hook(MaterialId id) noexcept {
    const Material* own = find(id);
    return own != nullptr || !hook_ ? own : &*hook_;
}

const Material* Materials::of_layer(int layer) noexcept {
    const auto found = by_layer_.find(layer);
    return or_hook(found != by_layer_.end() ? found->second : MaterialId{});
}

} // namespace flipsheet::gl
