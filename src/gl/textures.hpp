#pragma once

#include "atlas/pack/bake.hpp"
#include "gl/state_guard.hpp"
#include "gl/weak_map.hpp"
#include "sprites/view/instance_records.hpp"

#include <flipsheet/core/error.hpp>

#include <optional>

namespace flipsheet::gl {

/// An atlas as the driver has it.
struct Texture {
    Object owned{};
    GLuint name = 0; ///< That of `owned`, or the host's.
    GLuint sampler = 0;
    Filter filter = Filter::nearest;
    bool straight_alpha = false;
    Layout layout{};
    SheetQuads quads{};             ///< In the table of `Textures`.
    std::optional<Error> failure{}; ///< Why it cannot be drawn. All its quads are blank then.
};

/// Uploads each atlas once, however many copies of it there are.
class Textures {
public:
    explicit Textures(const Gl& gl);

    /// Uploads it if it is new, and adds that to `bytes`. Valid until `prune` or `use_host_texture`.
    const Texture& get(const Atlas& atlas, StateGuard& state, std::size_t& bytes);
    /// See `Renderer::use_texture`.
    void use_host_texture(const Atlas& atlas, const HostTexture& texture);
    /// Frees the textures of atlases that are gone.
    void prune();

    /// Changes whenever the quads of an atlas that was already given out may have.
    [[nodiscard]] unsigned version() const noexcept { return version_; }

    std::vector<Quad> quads;
    std::vector<FrameWindow> windows;

private:
    struct Entry {
        const void* pages = nullptr;
        Texture texture;
    };

    Texture wrap_host_texture(const Atlas& atlas, const HostTexture& host) const;
    Texture upload(const Atlas& atlas, StateGuard& state, std::size_t& bytes) const;

    void add_quads(Texture& texture);

    const Gl& gl_;
    int max_side_;
    Object nearest_;
    Object linear_;
    Object mipmap_;
    WeakMap<Entry> by_atlas_;
    WeakMap<HostTexture> host_textures_;
    unsigned version_ = 0;
};

} // namespace flipsheet::gl
