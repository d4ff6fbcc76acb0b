#include "gl/texture_array.hpp"
#include "math/rect.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::gl {
namespace {

/// Room beyond what the blocks need, when an array grows, so that a few more fit before it must again.
constexpr double headroom = 1.1;
/// An array is made again when it has this many times what its blocks need.
constexpr double most_waste = 1.3;

bool is_new(const std::shared_ptr<TexelBlock>& block) { return block->paint != nullptr; }

} // namespace

void TextureArray::add(const std::shared_ptr<TexelBlock>& block) {
    blocks_.push_back(block);
    used_texels_ += area(block->size.width, block->size.height);
}

std::uint32_t TextureArray::address_of(const TexelBlock& block, Point within) const noexcept {
    const auto [page, at] = block.place;
    return static_cast<std::uint32_t>((page * layout_.size.height + at.y + within.y) * layout_.size.width + at.x +
                                      within.x);
}

TextureArray::Commit TextureArray::commit(StateGuard& state) {
    Blocks all;
    const std::uint64_t before = std::exchange(used_texels_, 0);
    for (const std::weak_ptr<TexelBlock>& weak : blocks_) {
        if (const std::shared_ptr<TexelBlock> block = weak.lock()) {
            used_texels_ += area(block->size.width, block->size.height);
            all.push_back(block);
        }
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const auto& block) { return std::pair(block->size.height, block->size.width); });
    blocks_.assign(all.begin(), all.end());
    Blocks added;
    std::ranges::copy_if(all, std::back_inserter(added), is_new);

    Commit result;
    std::vector<RectPlace> places;
    const bool wasteful =
        used_texels_<before&& static_cast<double>(texels())> most_waste * static_cast<double>(used_texels_);
    if (!wasteful && allocator_ && place_all(*allocator_, added, places)) {
        for (std::size_t i = 0; i < added.size(); ++i) {
            added[i]->place = places[i];
        }
    } else if (!(result.moved = rebuild(state, all))) {
        return {.fits = added.empty()};
    }
    for (const std::shared_ptr<TexelBlock>& block : added) {
        const Image image = block->paint();
        block->paint = nullptr;
        state.plain_unpacking();
        state.bind_texture(0, GL_TEXTURE_2D_ARRAY, name());
        gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, block->place.at.x, block->place.at.y, block->place.page, image.width,
                          image.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
        result.bytes_uploaded += image.pixels.size() * sizeof(Color);
    }
    if (mip_levels_ > 0 && !all.empty() && (result.moved || !added.empty())) {
        state.bind_texture(0, GL_TEXTURE_2D_ARRAY, name());
        gl_.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    }
    return result;
}

bool TextureArray::place_all(PageAllocator& allocator, const Blocks& blocks, std::vector<RectPlace>& places) const {
    places.clear();
    for (const std::shared_ptr<TexelBlock>& block : blocks) {
        const std::optional<RectPlace> place =
            allocator.place({block->size.width >> mip_levels_, block->size.height >> mip_levels_});
        if (!place) {
            return false;
        }
        places.push_back({place->page, {place->at.x << mip_levels_, place->at.y << mip_levels_}});
    }
    return true;
}

/// Tries ever larger pages until the blocks fit. Returns false if none that the driver allows do.
bool TextureArray::rebuild(StateGuard& state, const Blocks& blocks) {
    if (blocks.empty()) {
        move_to_new_texture(state, {}, {}, {});
        allocator_.reset();
        return true;
    }
    Size least{1, 1}; // This and all other sizes here are in texels of the smallest level.
    for (const std::shared_ptr<TexelBlock>& block : blocks) {
        least = {std::max(least.width, block->size.width >> mip_levels_),
                 std::max(least.height, block->size.height >> mip_levels_)};
    }
    const int most = std::max({max_side_ >> mip_levels_, least.width, least.height});
    const auto side = [most](double wanted, int at_least) {
        return static_cast<int>(std::clamp<double>(std::ceil(wanted), at_least, most));
    };
    const int most_pages = gl_.integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    std::vector<RectPlace> places;
    const bool grows = !std::ranges::all_of(blocks, is_new) && std::ranges::any_of(blocks, is_new);
    for (double room = static_cast<double>(used_texels_ >> (2 * mip_levels_)) * (grows ? headroom : 1);; room *= 1.03) {
        const double pages = std::ceil(room / most / most);
        const int height = side(room / pages / side(std::sqrt(room / pages), least.width), least.height);
        const int width = side(room / pages / height, least.width);
        const PageLayout layout{{width << mip_levels_, height << mip_levels_}, static_cast<int>(pages)};
        if (layout.pages > most_pages || layout.texels() > Quad::max_texels) {
            return false;
        }
        if (PageAllocator allocator({width, height}, layout.pages); place_all(allocator, blocks, places)) {
            move_to_new_texture(state, layout, blocks, places);
            allocator_ = std::move(allocator);
            return true;
        }
    }
}

void TextureArray::move_to_new_texture(StateGuard& state, PageLayout layout, const Blocks& blocks,
                                       std::span<const RectPlace> places) {
    const Object old = std::exchange(texture_, blocks.empty() ? Object() : Object(gl_, Object::texture));
    layout_ = layout;
    if (!blocks.empty()) {
        state.plain_unpacking();
        state.bind_texture(0, GL_TEXTURE_2D_ARRAY, name());
        gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, mip_levels_);
        for (int level = 0; level <= mip_levels_; ++level) {
            gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, layout.size.width >> level,
                           layout.size.height >> level, layout.pages, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
    }
    const Object source = std::ranges::all_of(blocks, is_new) ? Object() : Object(gl_, Object::framebuffer);
    int attached_page = -1;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const RectPlace from = std::exchange(blocks[i]->place, places[i]);
        if (is_new(blocks[i])) {
            continue;
        }
        if (std::exchange(attached_page, from.page) != from.page) {
            state.bind_read_framebuffer(source.name());
            gl_.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, old.name(), 0, from.page);
        }
        gl_.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, places[i].at.x, places[i].at.y, places[i].page, from.at.x,
                              from.at.y, blocks[i]->size.width, blocks[i]->size.height);
    }
    state.unbind_textures_and_framebuffers();
}

} // namespace flipsheet::gl
