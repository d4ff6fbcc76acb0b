#include "gl/textures.hpp"
#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"
#include "math/rect.hpp"

#include <algorithm>
#include <new>

namespace flipsheet::gl {
namespace {

/// Of the pages that sheets share. A sheet with a larger frame gets a texture of its own.
constexpr int shared_side = 4096;

void fail(Texture& texture, BakedAtlas& baked, const Error& error) {
    texture.failure = error;
    baked = {.frames = std::vector<FrameLayout>(texture.lookup.frames)};
}

} // namespace

Object make_sampler(const Gl& gl, GLint minify, GLint magnify, GLint wrap) {
    Object sampler(gl, Object::sampler);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, minify);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, magnify);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, wrap);
    gl.SamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, wrap);
    return sampler;
}

Textures::Textures(const Gl& gl)
    : gl_(gl), max_side_(std::min(gl.integer(GL_MAX_TEXTURE_SIZE), Quad::max_side)),
      most_shared_texels_(
          std::min(Quad::max_texels, area(max_side_, max_side_) * gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS)) / 2),
      nearest_(make_sampler(gl, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE)),
      linear_(make_sampler(gl, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE)),
      mipmap_(make_sampler(gl, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE)) {}

GLuint Textures::sampler_for(const Binding& binding) const noexcept {
    return (binding.filter == Filter::mipmap ? mipmap_ : (binding.filter == Filter::nearest ? nearest_ : linear_))
        .name();
}

Textures::PageSet& Textures::page_set_of(const Atlas& atlas) {
    const auto& pages = AtlasData::of(atlas)->pages;
    PageSet* known = by_pages_.find(pages.get());
    return known != nullptr ? *known : by_pages_.insert(pages, {});
}

const Texture& Textures::request(const Atlas& atlas) {
    const auto& data = AtlasData::of(atlas);
    if (const Entry* known = by_atlas_.find(data.get())) {
        return known->texture;
    }
    Entry entry{.texture = {.lookup = {.frames = static_cast<std::uint32_t>(atlas.frames().size())}},
                .pages = data->pages.get()};
    try {
        PageSet& set = page_set_of(atlas);
        set.host.name != 0 ? wrap_host_texture(entry, atlas, set.host) : bake(entry, atlas, set);
    } catch (const Error& error) {
        fail(entry.texture, entry.baked, error);
    } catch (const std::bad_alloc&) {
        fail(entry.texture, entry.baked,
             Error(ErrorCode::over_limit, "there is not enough memory to lay out its texture"));
    }
    changed_ = true;
    return by_atlas_.insert(data, std::move(entry)).texture;
}

void Textures::use_host_texture(const Atlas& atlas, const HostTexture& texture) {
    if (atlas.pages().size() != 1) {
        throw Error(ErrorCode::invalid_argument,
                    concat("a host's texture stands for one page, but the atlas has ", atlas.pages().size()));
    }
    page_set_of(atlas).host = texture;
    if (by_atlas_.prune([&](const Entry& entry) { return entry.pages == AtlasData::of(atlas)->pages.get(); })) {
        changed_ = true;
        ++version_;
    }
}

void Textures::wrap_host_texture(Entry& entry, const Atlas& atlas, const HostTexture& host) const {
    const Image& page = atlas.pages().front();
    if (std::max(page.width, page.height) > max_side_) {
        throw Error(ErrorCode::over_limit, concat("its page of ", page.width, "x", page.height,
                                                  " is above the limit for a texture, of ", max_side_, " a side"));
    }
    for (const Frame& frame : atlas.frames()) {
        entry.baked.frames.push_back(layout_on_page(frame, page, host.bottom_up));
    }
    const Filter filter = atlas.sampling().filter;
    entry.texture.binding = {host.name,
                             false,
                             {page.width, page.height},
                             filter == Filter::mipmap ? Filter::linear : filter,
                             !page.premultiplied};
}

void Textures::bake(Entry& entry, const Atlas& atlas, PageSet& set) {
    const BakedAtlas& baked = entry.baked = set.baker.bake(atlas, max_side_);
    std::vector<std::shared_ptr<TexelBlock>> blocks = baked.blocks;
    if (atlas.palette().height > 1) {
        std::erase_if(set.palettes, [](const auto& known) { return known.second.expired(); });
        std::weak_ptr<PaletteTable>& known = set.palettes[{baked.variant, &atlas.palette()}];
        known = entry.palette =
            known.expired() ? std::make_shared<PaletteTable>(atlas, 1 << baked.mip_levels, max_side_) : known.lock();
        blocks.push_back(entry.palette->block);
    }
    std::weak_ptr<TextureArray>& known = set.arrays[baked.variant];
    known = entry.array = known.expired() ? array_for(baked) : known.lock();
    for (const std::shared_ptr<TexelBlock>& block : blocks) {
        if (!std::exchange(block->has_texture, true)) {
            entry.array->add(block);
        }
    }
    entry.texture.binding.filter = atlas.sampling().filter;
    entry.texture.gutters = baked.gutters;
    if (!baked.left_out.empty()) {
        entry.texture.failure = Error(ErrorCode::over_limit, baked.left_out);
    }
}

std::shared_ptr<TextureArray> Textures::array_for(const BakedAtlas& baked) {
    std::uint64_t texels = 0;
    int longest = 0;
    for (const std::shared_ptr<TexelBlock>& block : baked.blocks) {
        texels += area(block->size.width, block->size.height);
        longest = std::max({longest, block->size.width, block->size.height});
    }
    const bool can_share = longest <= shared_side && texels <= most_shared_texels_;
    std::shared_ptr<TextureArray> array = can_share ? shared_arrays_[baked.mip_levels].lock() : nullptr;
    if (!array || array->used_texels() + texels > most_shared_texels_) {
        array = arrays_.emplace_back(std::make_shared<TextureArray>(
            gl_, baked.mip_levels, can_share ? std::min(shared_side, max_side_) : max_side_));
    }
    if (can_share) {
        shared_arrays_[baked.mip_levels] = array;
    }
    return array;
}

std::size_t Textures::commit(StateGuard& state) {
    changed_ |= by_atlas_.prune();
    by_pages_.prune();
    if (!changed_) {
        return 0;
    }
    bool moved = false;
    const std::size_t uploaded = commit_arrays(state, moved);
    std::size_t needed = 0;
    by_atlas_.for_each([&needed](const Entry& entry) { needed += entry.texture.lookup.frames; });
    const bool all_anew = moved || quads_.size() > 2 * needed;
    if (all_anew) {
        quads_ = std::vector<Quad>();
        windows_ = std::vector<FrameWindow>();
    }
    by_atlas_.for_each([&](Entry& entry) {
        if (std::exchange(entry.is_new, false) || all_anew) {
            publish(entry);
        }
    });
    version_ += moved ? 1 : 0;
    changed_ = false;
    return uploaded;
}

std::size_t Textures::commit_arrays(StateGuard& state, bool& moved) {
    std::size_t uploaded = 0;
    bytes_ = 0;
    for (const std::shared_ptr<TextureArray>& array : arrays_) {
        const TextureArray::Commit done = array->commit(state);
        by_atlas_.for_each([&](Entry& entry) {
            if (!done.fits && entry.is_new && entry.array == array) {
                fail(entry.texture, entry.baked,
                     Error(ErrorCode::over_limit, "its frames are above the limit for the pages of one texture"));
                entry.array = nullptr;
                entry.palette = nullptr;
            }
        });
        moved |= done.moved;
        uploaded += done.bytes_uploaded;
        bytes_ += static_cast<std::size_t>(array->texels()) * sizeof(Color);
    }
    std::erase_if(arrays_, [](const auto& array) { return array.use_count() == 1 && array->name() == 0; });
    return uploaded;
}

/// Appends its quads to the table, now that its blocks have their places.
void Textures::publish(Entry& entry) {
    Binding& binding = entry.texture.binding;
    SheetLookup& lookup = entry.texture.lookup;
    if (entry.array) {
        binding.name = entry.array->name();
        binding.page_size = entry.array->page_size();
    }
    lookup.page_width = static_cast<std::uint32_t>(binding.page_size.width);
    lookup.first = static_cast<std::uint32_t>(quads_.size());
    for (const FrameLayout& frame : entry.baked.frames) {
        Quad& quad = quads_.emplace_back(frame.quad);
        if (quad.extent != 0) {
            quad.place |= entry.array
                              ? entry.array->address_of(*entry.baked.blocks[frame.block], frame.origin)
                              : static_cast<std::uint32_t>(frame.origin.y * binding.page_size.width + frame.origin.x);
        }
        windows_.push_back(frame.window);
    }
    if (const PaletteTable* table = entry.palette.get(); table != nullptr && entry.array) {
        lookup.palette_address = entry.array->address_of(*table->block, {});
        lookup.palette_start = table->slot_bits << 27U | 2U << table->slot_bits;
        lookup.palette_columns = static_cast<std::uint32_t>(table->palette->width);
        lookup.palette_rows = static_cast<std::uint32_t>(table->palette->height);
    }
}

} // namespace flipsheet::gl
