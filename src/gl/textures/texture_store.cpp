#include "gl/textures/texture_store.hpp"
#include "atlas/pack/texture_layout.hpp"
#include "math/rect.hpp"

#include <algorithm>

namespace flipsheet::gl {

std::uint64_t TextureStore::texels() const noexcept { return area(size_.width, size_.height) * pages_.size(); }

Size TextureStore::extent() const noexcept {
    Size all;
    for (const RectAllocator& page : pages_) {
        all = {std::max(all.width, page.extent.width), std::max(all.height, page.extent.height)};
    }
    return all;
}

std::uint32_t TextureStore::address_of(const TexelBlock& block, Point within) const {
    const Slot& slot = slots_.at(&block);
    const Point at = pages_[slot.page].corner(slot.room);
    return static_cast<std::uint32_t>((slot.page * size_.height + at.y + within.y) * size_.width + at.x + within.x);
}

bool TextureStore::place(Slot& slot, int most_pages) {
    for (slot.page = 0; slot.page < most_pages; ++slot.page) {
        if (slot.page == std::ssize(pages_)) {
            pages_.emplace_back(side_);
        }
        if (const auto room = pages_[slot.page].place(slot.size)) {
            slot.room = *room;
            return true;
        }
    }
    return false;
}

bool TextureStore::add(Blocks blocks, int most_pages) {
    const auto is_known = [this](const auto& block) { return has(*block); };
    if (is_array() && !std::ranges::all_of(blocks, is_known)) {
        return false;
    }
    std::vector tallest_first(blocks.begin(), blocks.end());
    std::ranges::stable_sort(tallest_first, std::greater(), [](const auto& block) { return block->size().height; });
    const Size before = extent();
    for (std::size_t i = 0; i < tallest_first.size(); ++i) {
        const TexelBlock& block = *tallest_first[i];
        if (Slot slot{block.size(), ++serial_}; !has(block)) {
            if (!place(slot, most_pages)) {
                remove(Blocks(tallest_first).first(i));
                pages_.front().extent = before;
                return false;
            }
            slots_.emplace(&block, slot);
            used_texels_ += area(slot.size.width, slot.size.height);
        }
        ++slots_.at(&block).users;
    }
    if (const Size all = extent(); area(all.width, all.height) * pages_.size() > Quad::max_texels) {
        remove(blocks);
        return false;
    }
    return true;
}

void TextureStore::remove(Blocks blocks) {
    for (const std::shared_ptr<TexelBlock>& block : blocks) {
        if (Slot& slot = slots_.at(block.get()); --slot.users == 0) {
            pages_[slot.page].remove(slot.room);
            used_texels_ -= area(slot.size.width, slot.size.height);
            has_gaps_ = has_gaps_ || slot.bands > 0;
            slots_.erase(block.get());
        }
    }
}

TextureStore::Fit TextureStore::fit(StateGuard& state) {
    const bool is_short = extent() != size_;
    const bool is_wasteful =
        is_short ? 5 * area(extent().width, extent().height) > 6 * used_texels_ : 2 * used_texels_ <= most_used_texels_;
    if (name() != 0 && !is_array() && is_wasteful && repack(state)) {
        return Fit::moved;
    }
    if (is_short && !grow(state)) {
        pages_.front().extent = size_;
        return Fit::no_memory;
    }
    most_used_texels_ = std::max(most_used_texels_, used_texels_);
    return is_short ? Fit::moved : Fit::unchanged;
}

/// If that is larger than the texture, it is made a sixth larger at least, so that most later sheets find room. Sheets
/// that come and go leave gaps, so where those have filled it, it gets up to twice the room that is used.
Size TextureStore::with_headroom(Size needed) const noexcept {
    const std::uint64_t larger = texels() + texels() / 6;
    std::uint64_t wanted = area(needed.width, needed.height) > texels() ? larger : 0;
    if (has_gaps_ && extent() != size_) {
        wanted = std::clamp(larger, used_texels_ * 3 / 2, used_texels_ * 2);
    }
    const auto stretched = [&](int own, int other) {
        return std::max(own,
                        static_cast<int>(std::min<std::uint64_t>(wanted / other, side_)) >> mip_levels_ << mip_levels_);
    };
    const int height = stretched(needed.height, needed.width);
    return {height == side_ ? stretched(needed.width, height) : needed.width, height};
}

bool TextureStore::grow(StateGuard& state) {
    const Rect old{0, 0, size_.width, size_.height};
    return replace_texture(state, with_headroom(extent()), [&](int level) { copy_rect(level, old, {}); });
}

bool TextureStore::repack(StateGuard& state) {
    most_used_texels_ = used_texels_; // Whatever comes of it, it is not worth trying again at once.
    std::vector<std::pair<Slot*, RectAllocator::Handle>> moves;
    for (auto& [block, slot] : slots_) {
        moves.emplace_back(&slot, 0);
    }
    std::ranges::sort(moves, {},
                      [](const auto& move) { return std::pair(-move.first->size.height, move.first->serial); });
    RectAllocator packed(side_);
    for (auto& [slot, room] : moves) {
        const std::optional<RectAllocator::Handle> found = packed.place(slot->size);
        if (!found) {
            return false;
        }
        room = *found;
    }
    const auto copy = [&](int level) {
        for (const auto& [slot, room] : moves) {
            if (const Point from = pages_.front().corner(slot->room); slot->bands > 0) {
                copy_rect(level, {from.x, from.y, slot->size.width, slot->size.height}, packed.corner(room));
            }
        }
    };
    const bool gains = area(packed.extent.width, packed.extent.height) < area(extent().width, extent().height);
    packed.extent = with_headroom(packed.extent);
    if (!gains || !replace_texture(state, packed.extent, copy)) {
        return false;
    }
    has_gaps_ = false;
    std::ranges::for_each(moves, [](const auto& move) { move.first->room = move.second; });
    pages_.front() = std::move(packed);
    return true;
}

void TextureStore::copy_rect(int level, const Rect& from, Point to) const {
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, level, to.x >> level, to.y >> level, from.x >> level, from.y >> level,
                          from.width >> level, from.height >> level);
}

template <class Copy> bool TextureStore::replace_texture(StateGuard& state, Size size, Copy copy) {
    Object made(gl_, Object::texture);
    state.plain_unpacking();
    state.bind_texture(0, target(), made.name());
    gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, mip_levels_);
    for (int level = 0; level <= mip_levels_; ++level) {
        const Size own{size.width >> level, size.height >> level};
        is_array()
            ? gl_.TexImage3D(target(), level, GL_RGBA8, own.width, own.height, static_cast<GLsizei>(pages_.size()), 0,
                             GL_RGBA, GL_UNSIGNED_BYTE, nullptr)
            : gl_.TexImage2D(target(), level, GL_RGBA8, own.width, own.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    const Object reader(gl_, Object::framebuffer);
    state.bind_read_framebuffer(reader.name());
    const auto attach = [this](const Object& texture, int level) {
        is_array()
            ? gl_.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), level, 0)
            : gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(), level);
    };
    // GL's errors are the host's to read. But a level that got no memory makes a framebuffer incomplete.
    bool has_memory = true;
    for (int level = 0; level <= mip_levels_ && has_memory; ++level) {
        attach(made, level);
        has_memory = gl_.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
    for (int level = 0; level <= mip_levels_ && has_memory && name() != 0; ++level) {
        attach(texture_, level);
        copy(level);
    }
    state.unbind_textures_and_framebuffers();
    if (has_memory) {
        texture_ = std::move(made);
        pages_.front().extent = size_ = size;
    }
    return has_memory;
}

bool TextureStore::upload(StateGuard& state, TexelBlock& block, std::span<const Image> pages, UploadBudget& budget,
                          std::vector<Color>& staging) {
    Slot& slot = slots_.at(&block);
    const Point at = pages_[slot.page].corner(slot.room);
    for (; slot.bands < block.band_count() && budget.spent < budget.most; ++slot.bands) {
        block.paint(pages, slot.bands, staging);
        state.plain_unpacking();
        state.bind_texture(0, target(), name());
        const Rect band = block.band(slot.bands);
        const Color* texels = staging.data();
        for (int level = 0; level <= mip_levels_; ++level) {
            const Rect own{at.x >> level, (at.y + band.y) >> level, band.width >> level, band.height >> level};
            is_array() ? gl_.TexSubImage3D(target(), level, own.x, own.y, slot.page, own.width, own.height, 1, GL_RGBA,
                                           GL_UNSIGNED_BYTE, texels)
                       : gl_.TexSubImage2D(target(), level, own.x, own.y, own.width, own.height, GL_RGBA,
                                           GL_UNSIGNED_BYTE, texels);
            texels += area(own.width, own.height);
        }
        budget.spent += staging.size() * sizeof(Color);
    }
    return slot.bands == block.band_count();
}

} // namespace flipsheet::gl
