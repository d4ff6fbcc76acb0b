#pragma once

#include "atlas/pack/texture_layout.hpp"
#include "gl/state_guard.hpp"

#include <memory>

namespace flipsheet::gl {

/// One `GL_TEXTURE_2D_ARRAY`, whose pages hold the blocks of many sheets. It is kept only a little larger than they
/// need: when it is full, or mostly unused, the GPU copies the blocks to a new one of the right size.
class TextureArray {
public:
    /// No page has a side above `max_side`, unless a block needs it.
    TextureArray(const Gl& gl, int mip_levels, int max_side) : gl_(gl), mip_levels_(mip_levels), max_side_(max_side) {}

    /// The array keeps a block as long as something else does. It is given room by the next `commit`.
    void add(const std::shared_ptr<TexelBlock>& block);

    struct Commit {
        bool fits = true;   ///< If not, the new blocks have no room, and the others are as they were.
        bool moved = false; ///< Blocks that had room are elsewhere.
        std::size_t bytes_uploaded = 0;
    };
    /// Uploads the new blocks, and frees the room of those that are gone.
    Commit commit(StateGuard& state);

    [[nodiscard]] GLuint name() const noexcept { return texture_.name(); }
    [[nodiscard]] Size page_size() const noexcept { return layout_.size; }
    [[nodiscard]] std::uint64_t texels() const noexcept { return layout_.texels(); }
    /// Of its blocks, counting any that have gone since the last `commit`.
    [[nodiscard]] std::uint64_t used_texels() const noexcept { return used_texels_; }
    /// As in `Quad::place`.
    [[nodiscard]] std::uint32_t address_of(const TexelBlock& block, Point within) const noexcept;

private:
    using Blocks = std::vector<std::shared_ptr<TexelBlock>>;
    struct PageLayout {
        Size size{};
        int pages = 0;
        [[nodiscard]] std::uint64_t texels() const noexcept {
            return std::uint64_t{1} * size.width * size.height * pages;
        }
    };

    bool place_all(PageAllocator& allocator, const Blocks& blocks, std::vector<RectPlace>& places) const;
    bool rebuild(StateGuard& state, const Blocks& blocks);
    void move_to_new_texture(StateGuard& state, PageLayout layout, const Blocks& blocks,
                             std::span<const RectPlace> places);

    const Gl& gl_;
    int mip_levels_;
    int max_side_;
    Object texture_;
    PageLayout layout_;
    std::optional<PageAllocator> allocator_; ///< In texels of the smallest level.
    std::vector<std::weak_ptr<TexelBlock>> blocks_;
    std::uint64_t used_texels_ = 0;
};

} // namespace flipsheet::gl
