#pragma once

#include "gl/layout.hpp"
#include "gl/state_guard.hpp"
#include "gl/weak_map.hpp"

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
    std::optional<Error> failure{}; ///< Why it cannot be drawn. All its quads are blank then.
};

/// Uploads each atlas once, however many copies of it there are.
class Textures {
public:
    explicit Textures(const Gl& gl);

    /// Uploads it if it is new, and adds that to `bytes`. Valid until `sweep` or `lend`.
    const Texture& get(const Atlas& atlas, StateGuard& state, std::size_t& bytes);
    /// See `Renderer::use_texture`.
    void lend(const Atlas& atlas, const HostTexture& texture);
    /// Frees the textures of atlases that are gone.
    void sweep();

    /// Changes whenever the quads of an atlas that was already given out may have.
    [[nodiscard]] unsigned edition() const noexcept { return edition_; }

private:
    struct Entry {
        const void* pages = nullptr;
        Texture texture;
    };

    Texture borrow(const Atlas& atlas, const HostTexture& lent) const;
    Texture upload(const Atlas& atlas, StateGuard& state, std::size_t& bytes) const;

    const Gl& gl_;
    int max_side_;
    Object nearest_;
    Object linear_;
    Object mipmap_;
    WeakMap<Entry> by_atlas_;
    WeakMap<HostTexture> lent_by_pages_;
    unsigned edition_ = 0;
};

} // namespace flipsheet::gl
