#pragma once

#include "atlas/pack/bake.hpp"
#include "gl/programs.hpp"
#include "gl/textures/texture_store.hpp"
#include "gl/weak_map.hpp"
#include "sprites/instances/instance_records.hpp"

#include <flipsheet/core/error.hpp>

#include <optional>

namespace flipsheet::gl {

/// What one texture unit must hold for a sheet. Sheets with equal bindings share a unit.
struct Binding {
    GLuint name = 0; ///< 0 if there is nothing to draw.
    bool is_array = false;
    Size page_size{};
    Filter filter = Filter::nearest;
    bool straight_alpha = false;
    bool sealed = false;   ///< No pixel is less opaque than its nearest texel; see `SheetContent::frames_interlock`.
    int normal_offset = 0; ///< As in `BakedAtlas`.

    friend bool operator==(const Binding&, const Binding&) = default;
    /// The switches that it takes to draw from it.
    [[nodiscard]] Variant switches() const noexcept;
};

/// An atlas as the driver has it.
struct Texture {
    Binding binding{};
    SheetLookup lookup{};
    bool gutters = false;
    std::optional<Error> failure{}; ///< Why some or all of its frames are blank.
    bool is_ready = false;          ///< Nothing of it is left to upload. Until then, all its frames are blank.
};

/// Keeps every atlas that is in use on a texture, however many copies of it there are, and a table of all their quads.
class Textures {
public:
    explicit Textures(const Gl& gl);

    /// The result is filled in by the next `commit`, and stays at its address until the atlas is gone.
    const Texture& request(const Atlas& atlas);
    /// Frees the room of atlases that are gone, and uploads those that were requested since the last call, in that
    /// order, until it has spent the budget. Returns the bytes that it uploaded.
    std::size_t commit(StateGuard& state, std::size_t budget = std::numeric_limits<std::size_t>::max());
    /// Has atlases for which the driver had no memory try again. They do so by themselves when some has been freed.
    void retry() noexcept { ++attempt_; }
    [[nodiscard]] bool is_ready(const Atlas& atlas);
    /// See `Renderer::use_texture`.
    void use_host_texture(const Atlas& atlas, const HostTexture& texture);
    /// What shaders may need for the atlases that it has.
    [[nodiscard]] TextureNeeds needs();

    /// `sheets` are the lookups of the textures that a draw uses, by sheet index.
    [[nodiscard]] QuadTable table(std::span<const SheetLookup> sheets) const noexcept {
        return {quads_.data(), narrow_quads_.data(), windows_.data(), sheets};
    }
    [[nodiscard]] GLuint sampler_for(const Binding& binding) const noexcept;
    [[nodiscard]] int max_side() const noexcept { return max_side_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }
    /// Changes whenever the quads or the palette of an atlas that was already committed may have.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

private:
    /// An atlas's blocks, which are in a store for as long as this lives.
    struct Lease {
        std::shared_ptr<TextureStore> store;
        std::vector<std::shared_ptr<TexelBlock>> blocks;

        ~Lease() { store->remove(blocks); }
    };
    struct Entry {
        Texture texture{};
        const void* pages = nullptr;
        BakedAtlas baked{};
        std::unique_ptr<Lease> lease{};           ///< Null for a host's texture, and after a failure.
        std::optional<std::uint64_t> failed_at{}; ///< The attempt at which the driver had no memory for it.
        bool has_room = false;                    ///< The store's texture covers its blocks.
        bool is_asked = false;
        bool is_published = false;
    };

    void start(Entry& entry, const Atlas& atlas);
    void wrap_host_texture(Entry& entry, const Atlas& atlas, const HostTexture& host) const;
    std::shared_ptr<TextureStore> store_for(const BakedAtlas& baked);
    void fit_stores(StateGuard& state);
    void compact_table();
    void publish(Entry& entry);

    const Gl& gl_;
    int max_side_;
    Object nearest_;
    Object linear_;
    Object mipmap_;
    WeakMap<Entry> by_atlas_;
    WeakMap<HostTexture> host_textures_; ///< By the pages that they stand for.
    std::vector<std::shared_ptr<TextureStore>> stores_;
    std::vector<std::pair<Atlas, Entry*>> asked_; ///< Those that were requested, and are not ready.
    std::vector<Quad> quads_;
    std::vector<NarrowQuad> narrow_quads_;
    std::vector<FrameWindow> windows_;
    bool has_lost_any_ = false; ///< An entry has gone since the last `commit`.
    std::size_t bytes_ = 0;
    std::uint64_t version_ = 0;
    std::uint64_t attempt_ = 0;
};

Object make_sampler(const Gl& gl, GLint minify, GLint magnify, GLint wrap);

} // namespace flipsheet::gl
