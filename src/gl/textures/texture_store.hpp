#pragma once

#include "atlas/pack/rect_allocator.hpp"
#include "atlas/pack/texel_block.hpp"
#include "gl/state_guard.hpp"

#include <memory>
#include <unordered_map>

namespace flipsheet::gl {

/// What may still be uploaded, and what has been.
struct UploadBudget {
    std::size_t most = 0;
    std::size_t spent = 0;
};

/// One texture, and the blocks on it. A block stays where it is while others come and go, and its room is reused.
///
/// It is a `GL_TEXTURE_2D` that covers little more than the blocks. To grow, it is copied to a larger one in one piece,
/// but its blocks are packed again if that would be wasteful, or when it is half empty. Only if its first blocks need
/// several pages is it an array. That never changes, since some drivers copy from the wrong layer of an array.
class TextureStore {
public:
    using Blocks = std::span<const std::shared_ptr<TexelBlock>>;

    TextureStore(const Gl& gl, int mip_levels, int side) : gl_(gl), mip_levels_(mip_levels), side_(side) {}

    /// Finds room for those that it lacks, and counts one more user of each. False, with no change, if there is none.
    bool add(Blocks blocks, int most_pages = 1);
    /// Undoes an `add`.
    void remove(Blocks blocks);
    [[nodiscard]] bool has(const TexelBlock& block) const noexcept { return slots_.contains(&block); }
    [[nodiscard]] bool empty() const noexcept { return slots_.empty(); }

    enum class Fit : std::uint8_t { unchanged, moved, no_memory };
    /// Makes the texture suit the blocks. With `no_memory`, it is as it was, and the new blocks are to be removed.
    Fit fit(StateGuard& state);
    /// Uploads what it has not yet of a block, as far as the budget goes. Returns whether all of it is there.
    bool upload(StateGuard& state, TexelBlock& block, std::span<const Image> pages, UploadBudget& budget,
                std::vector<Color>& staging);

    [[nodiscard]] int mip_levels() const noexcept { return mip_levels_; }
    [[nodiscard]] int side() const noexcept { return side_; }
    [[nodiscard]] GLuint name() const noexcept { return texture_.name(); }
    [[nodiscard]] bool is_array() const noexcept { return pages_.size() > 1; }
    [[nodiscard]] Size page_size() const noexcept { return size_; }
    [[nodiscard]] std::uint64_t texels() const noexcept;
    /// As in `Quad::place`.
    [[nodiscard]] std::uint32_t address_of(const TexelBlock& block, Point within) const;

private:
    struct Slot {
        Size size;
        std::uint64_t serial; ///< So that no layout depends on where blocks lie in memory.
        int page = 0;
        RectAllocator::Handle room = 0;
        int users = 0;
        int bands = 0; ///< That have been uploaded.
    };

    [[nodiscard]] GLenum target() const noexcept { return is_array() ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }
    [[nodiscard]] Size extent() const noexcept;
    [[nodiscard]] Size with_headroom(Size needed) const noexcept;
    bool place(Slot& slot, int most_pages);
    bool grow(StateGuard& state);
    bool repack(StateGuard& state);
    /// Calls `copy(level)` for each level, with the old texture bound for reading and the new one for writing.
    template <class Copy> bool replace_texture(StateGuard& state, Size size, Copy copy);
    void copy_rect(int level, const Rect& from, Point to) const;

    const Gl& gl_;
    int mip_levels_;
    int side_;
    Object texture_;
    Size size_{};
    std::vector<RectAllocator> pages_;
    std::unordered_map<const TexelBlock*, Slot> slots_;
    std::uint64_t serial_ = 0;
    std::uint64_t used_texels_ = 0;
    std::uint64_t most_used_texels_ = 0; ///< Since it was last packed.
    bool has_gaps_ = false;              ///< A block has gone since then.
};

} // namespace flipsheet::gl
