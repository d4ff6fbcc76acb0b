#include "gl/textures.hpp"

#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"

#include <algorithm>
#include <new>

namespace flipsheet::gl {
namespace {

Object make_sampler(const Gl& gl, GLint minify, GLint magnify) {
    Object sampler(gl, Object::sampler);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, minify);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, magnify);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

Texture failed(const Atlas& atlas, const Error& error) {
    const std::size_t frames = atlas.frames().size();
    return {.layout = {.size = {1, 1}, .quads = std::vector<Quad>(frames), .windows = std::vector<FrameWindow>(frames)},
            .failure = error};
}

} // namespace

Textures::Textures(const Gl& gl)
    : gl_(gl), max_side_(std::min(gl.integer(GL_MAX_TEXTURE_SIZE), Quad::max_side)),
      nearest_(make_sampler(gl, GL_NEAREST, GL_NEAREST)), linear_(make_sampler(gl, GL_LINEAR, GL_LINEAR)),
      mipmap_(make_sampler(gl, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR)) {}

const Texture& Textures::get(const Atlas& atlas, StateGuard& state, std::size_t& bytes) {
    const auto& data = AtlasData::of(atlas);
    if (const Entry* known = by_atlas_.find(data.get())) {
        return known->texture;
    }
    Texture texture;
    try {
        const HostTexture* host = host_textures_.find(data->pages.get());
        texture = host != nullptr && host->name != 0 ? wrap_host_texture(atlas, *host) : upload(atlas, state, bytes);
    } catch (const Error& error) {
        texture = failed(atlas, error);
    } catch (const std::bad_alloc&) {
        texture = failed(atlas, Error(ErrorCode::over_limit, "there is not enough memory to lay out its texture"));
    }
    add_quads(texture);
    const bool filtered = texture.filter != Filter::nearest && !texture.straight_alpha;
    texture.sampler = (texture.filter == Filter::mipmap ? mipmap_ : filtered ? linear_ : nearest_).name();
    return by_atlas_.insert(data, {data->pages.get(), std::move(texture)}).texture;
}

void Textures::use_host_texture(const Atlas& atlas, const HostTexture& texture) {
    if (atlas.pages().size() != 1) {
        throw Error(ErrorCode::invalid_argument,
                    concat("a host's texture stands for one page, but the atlas has ", atlas.pages().size()));
    }
    const auto& pages = AtlasData::of(atlas)->pages;
    host_textures_.insert(pages, texture);
    by_atlas_.prune([&](const Entry& entry) { return entry.pages == pages.get(); });
    ++version_;
}

void Textures::add_quads(Texture& texture) {
    const Layout& layout = texture.layout;
    texture.quads = {static_cast<std::uint32_t>(quads.size()), static_cast<std::uint32_t>(layout.windows.size()),
                     static_cast<std::uint32_t>(layout.palette_rows)};
    quads.insert(quads.end(), layout.quads.begin(), layout.quads.end());
    for (std::size_t row = 0; row < layout.palette_rows; ++row) {
        windows.insert(windows.end(), layout.windows.begin(), layout.windows.end());
    }
}

void Textures::prune() {
    by_atlas_.prune();
    std::size_t used = 0;
    by_atlas_.for_each([&used](const Entry& entry) { used += entry.texture.layout.quads.size(); });
    if (quads.size() > 2 * used) {
        quads.clear();
        windows.clear();
        by_atlas_.for_each([this](Entry& entry) { add_quads(entry.texture); });
    }
    host_textures_.prune();
}

Texture Textures::wrap_host_texture(const Atlas& atlas, const HostTexture& host) const {
    const Filter filter = atlas.sampling().filter;
    return {.name = host.name,
            .filter = filter == Filter::mipmap ? Filter::linear : filter,
            .straight_alpha = !atlas.pages().front().premultiplied,
            .layout = layout_in_place(atlas, max_side_, host.bottom_up)};
}

Texture Textures::upload(const Atlas& atlas, StateGuard& state, std::size_t& bytes) const {
    auto [layout, image] = bake(atlas, max_side_);
    Object texture(gl_, Object::texture);
    const GLuint name = texture.name();
    state.plain_unpacking();
    state.bind_texture(0, name);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, layout.mip_levels);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   image.pixels.data());
    if (layout.mip_levels > 0) {
        gl_.GenerateMipmap(GL_TEXTURE_2D);
    }
    bytes += image.pixels.size() * sizeof(Color);
    return {.owned = std::move(texture), .name = name, .filter = atlas.sampling().filter, .layout = std::move(layout)};
}

} // namespace flipsheet::gl
