#pragma once

#include "atlas/pack/bake.hpp"
#include "atlas/pack/palette_table.hpp"
#include "gl/texture_array.hpp"
#include "gl/weak_map.hpp"
#include "sprites/view/instance_records.hpp"

#include <flipsheet/core/error.hpp>

#include <optional>

namespace flipsheet::gl {

/// What one texture unit must hold for a sheet. Sheets with equal bindings share a unit.
struct Binding {
    GLuint name = 0; ///< 0 if there is nothing to draw.
    bool is_array = true;
    Size page_size{};
    Filter filter = Filter::nearest;
    bool straight_alpha = false;

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// An atlas as the driver has it.
struct Texture {
    Binding binding{};
    SheetLookup lookup{};
    bool gutters = false;
    std::optional<Error> failure{}; ///< Why some or all of its frames are blank.
};

/// Keeps every atlas that is in use on a texture, however many copies of it there are, and a table of all their quads.
class Textures {
public:
    explicit Textures(const Gl& gl);

    /// The result is filled in by the next `commit`, and stays at its address until the atlas is gone.
    const Texture& request(const Atlas& atlas);
    /// Frees the room of atlases that are gone, and uploads those that are new. Returns the bytes that it uploaded.
    std::size_t commit(StateGuard& state);
    /// See `Renderer::use_texture`.
    void use_host_texture(const Atlas& atlas, const HostTexture& texture);

    [[nodiscard]] const Quad* quads() const noexcept { return quads_.data(); }
    [[nodiscard]] const FrameWindow* windows() const noexcept { return windows_.data(); }
    [[nodiscard]] GLuint sampler_for(const Binding& binding) const noexcept;
    [[nodiscard]] int max_side() const noexcept { return max_side_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }
    /// Changes whenever the quads or the palette of an atlas that was already committed may have.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }

private:
    /// What the atlases with the same pages share.
    struct PageSet {
        HostTexture host{};
        AtlasBaker baker{};
        std::map<int, std::weak_ptr<TextureArray>> arrays{};                            ///< By `BakedAtlas::variant`.
        std::map<std::pair<int, const Image*>, std::weak_ptr<PaletteTable>> palettes{}; ///< By that and the palette.
    };
    struct Entry {
        Texture texture{};
        const void* pages = nullptr;
        BakedAtlas baked{};
        std::shared_ptr<TextureArray> array{}; ///< Null for a host's texture, and after a failure.
        std::shared_ptr<PaletteTable> palette{};
        bool is_new = true;
    };

    PageSet& page_set_of(const Atlas& atlas);
    void wrap_host_texture(Entry& entry, const Atlas& atlas, const HostTexture& host) const;
    void bake(Entry& entry, const Atlas& atlas, PageSet& set);
    std::shared_ptr<TextureArray> array_for(const BakedAtlas& baked);
    std::size_t commit_arrays(StateGuard& state, bool& moved);
    void publish(Entry& entry);

    const Gl& gl_;
    int max_side_;
    std::uint64_t most_shared_texels_;
    Object nearest_;
    Object linear_;
    Object mipmap_;
    WeakMap<Entry> by_atlas_;
    WeakMap<PageSet> by_pages_;
    std::map<int, std::weak_ptr<TextureArray>> shared_arrays_; ///< By their mip levels.
    std::vector<std::shared_ptr<TextureArray>> arrays_;
    std::vector<Quad> quads_;
    std::vector<FrameWindow> windows_;
    bool changed_ = false; ///< An atlas has come or gone since the last `commit`.
    std::size_t bytes_ = 0;
    std::uint64_t version_ = 0;
};

Object make_sampler(const Gl& gl, GLint minify, GLint magnify, GLint wrap);

} // namespace flipsheet::gl
