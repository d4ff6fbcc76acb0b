#include "gl/textures/textures.hpp"
#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"
#include "math/rect.hpp"

#include <algorithm>
#include <new>

namespace flipsheet::gl {
namespace {

/// Of a texture that sheets share. A sheet that would take half of that gets a texture of its own.
constexpr int shared_side = 8192;

} // namespace

Variant Binding::switches() const noexcept {
    return (filter == Filter::smooth ? variant::smoothed : 0) | (filter == Filter::mipmap ? variant::mipmaps : 0) |
           (sealed ? variant::sealed | variant::clamp : 0) | (straight_alpha ? variant::straight | variant::clamp : 0);
}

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
      nearest_(make_sampler(gl, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE)),
      linear_(make_sampler(gl, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE)),
      mipmap_(make_sampler(gl, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE)) {}

GLuint Textures::sampler_for(const Binding& binding) const noexcept {
    return (binding.filter == Filter::mipmap ? mipmap_ : (binding.filter == Filter::nearest ? nearest_ : linear_))
        .name();
}

const Texture& Textures::request(const Atlas& atlas) {
    const auto& data = AtlasData::of(atlas);
    Entry* entry = by_atlas_.find(data.get());
    if (entry == nullptr) {
        Entry made{.texture = {.lookup = {.frames = static_cast<std::uint32_t>(atlas.frames().size())}},
                   .pages = data->pages.get()};
        start(made, atlas);
        has_lost_any_ = has_lost_any_ || by_atlas_.has_outlived(data.get());
        entry = &by_atlas_.insert(data, std::move(made));
    } else if (entry->failed_at && entry->failed_at != attempt_) {
        start(*entry, atlas);
    }
    if (!entry->texture.is_ready && !entry->is_asked) {
        asked_.emplace_back(atlas, entry);
        entry->is_asked = true;
    }
    return entry->texture;
}

/// Lays an atlas out, and finds room for it.
void Textures::start(Entry& entry, const Atlas& atlas) try {
    entry.failed_at.reset();
    entry.texture.failure.reset();
    entry.texture.is_ready = false;
    if (const HostTexture* host = host_textures_.find(entry.pages); host != nullptr && host->name != 0) {
        return wrap_host_texture(entry, atlas, *host);
    }
    entry.baked = AtlasData::of(atlas)->baker->bake(atlas, max_side_);
    if (!entry.baked.blocks.empty()) {
        // NOLINTNEXTLINE(modernize-make-unique): that cannot initialise an aggregate on every compiler.
        entry.lease.reset(new Lease{store_for(entry.baked), entry.baked.blocks});
    }
    entry.texture.binding.filter = atlas.sampling().filter;
    entry.texture.gutters = entry.baked.gutters;
    if (!entry.baked.left_out.empty()) {
        entry.texture.failure = Error(ErrorCode::over_limit, entry.baked.left_out);
    }
} catch (const Error& error) {
    entry.texture.failure = error;
} catch (const std::bad_alloc&) {
    entry.texture.failure = Error(ErrorCode::over_limit, "there is not enough memory to lay out its texture");
    entry.failed_at = attempt_;
}

bool Textures::is_ready(const Atlas& atlas) {
    const Entry* entry = by_atlas_.find(AtlasData::of(atlas).get());
    return entry != nullptr && entry->texture.is_ready && !entry->texture.failure;
}

TextureNeeds Textures::needs() {
    std::vector<Binding> different;
    TextureNeeds all;
    by_atlas_.for_each([&](const Entry& entry) {
        const Binding& binding = entry.texture.binding;
        if (binding.name != 0 && different.size() < max_units && std::ranges::count(different, binding) == 0) {
            different.push_back(binding);
        }
        all.switches |= binding.switches();
        all.has_array |= binding.is_array;
        all.has_normals |= binding.normal_offset > 0;
    });
    all.units = static_cast<int>(different.size());
    return all;
}

void Textures::use_host_texture(const Atlas& atlas, const HostTexture& texture) {
    if (atlas.pages().size() != 1) {
        throw Error(ErrorCode::invalid_argument,
                    concat("a host's texture stands for one page, but the atlas has ", atlas.pages().size()));
    }
    const auto& pages = AtlasData::of(atlas)->pages;
    host_textures_.insert(pages, texture);
    std::erase_if(asked_, [&](const auto& each) { return each.second->pages == pages.get(); });
    if (by_atlas_.prune([&](const Entry& entry) { return entry.pages == pages.get(); })) {
        has_lost_any_ = true;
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

/// Adds the blocks to a store: the one that has some of them if it can, or else the first with room, or else a new one.
std::shared_ptr<TextureStore> Textures::store_for(const BakedAtlas& baked) {
    std::uint64_t texels = 0;
    int longest = 0;
    for (const std::shared_ptr<TexelBlock>& block : baked.blocks) {
        texels += area(block->size().width, block->size().height);
        longest = std::max({longest, block->size().width, block->size().height});
    }
    const int side = std::min(shared_side, max_side_);
    const bool can_share = longest <= side && 2 * texels <= area(side, side);
    for (const bool must_have_some : {true, false}) {
        for (const std::shared_ptr<TextureStore>& store : stores_) {
            const bool suits = must_have_some
                                   ? store->has(*baked.blocks.front())
                                   : can_share && store->side() == side && store->mip_levels() == baked.mip_levels;
            if (suits && store->add(baked.blocks)) {
                return store;
            }
        }
    }
    auto store = std::make_shared<TextureStore>(gl_, baked.mip_levels, can_share ? side : max_side_);
    if (!store->add(baked.blocks, gl_.integer(GL_MAX_ARRAY_TEXTURE_LAYERS))) {
        throw Error(ErrorCode::over_limit, "its frames are above the limit for the pages of one texture");
    }
    return stores_.emplace_back(std::move(store));
}

std::size_t Textures::commit(StateGuard& state, std::size_t budget) {
    has_lost_any_ |= by_atlas_.prune();
    host_textures_.prune();
    if (!has_lost_any_ && asked_.empty()) {
        return 0;
    }
    if (std::exchange(has_lost_any_, false)) {
        retry();
        compact_table();
    }
    fit_stores(state);
    UploadBudget upload{budget};
    std::vector<Color> staging;
    for (const auto& [atlas, entry] : asked_) {
        entry->is_asked = false;
        entry->has_room = entry->lease != nullptr;
        entry->texture.is_ready = true;
        for (const std::shared_ptr<TexelBlock>& block : entry->lease ? entry->lease->blocks : TextureStore::Blocks()) {
            entry->texture.is_ready &= entry->lease->store->upload(state, *block, atlas.pages(), upload, staging);
        }
        if (entry->texture.is_ready || !entry->is_published) {
            version_ += entry->is_published ? 1 : 0;
            publish(*entry);
        }
    }
    asked_.clear();
    return upload.spent;
}

void Textures::fit_stores(StateGuard& state) {
    for (const std::shared_ptr<TextureStore>& store : stores_) {
        const TextureStore::Fit fit = store->empty() ? TextureStore::Fit::unchanged : store->fit(state);
        if (fit == TextureStore::Fit::unchanged) {
            continue;
        }
        by_atlas_.for_each([&](Entry& entry) {
            if (!entry.lease || entry.lease->store != store) {
                return;
            }
            if (fit == TextureStore::Fit::no_memory && !entry.has_room) {
                entry.lease.reset();
                entry.failed_at = attempt_;
                entry.texture.failure = Error(ErrorCode::gl, "the driver has no video memory left for it");
            } else if (fit == TextureStore::Fit::moved && entry.is_published) {
                publish(entry);
                ++version_;
            }
        });
    }
    std::erase_if(stores_, [](const auto& store) { return store->empty(); });
    bytes_ = 0;
    for (const std::shared_ptr<TextureStore>& store : stores_) {
        bytes_ += static_cast<std::size_t>(store->texels()) * sizeof(Color);
    }
}

/// Drops the quads of atlases that are gone, once they are most of the table.
void Textures::compact_table() {
    std::size_t needed = 0;
    by_atlas_.for_each([&needed](const Entry& entry) { needed += entry.texture.lookup.frames + 1; });
    if (quads_.size() > 2 * needed) {
        quads_ = std::vector<Quad>();
        narrow_quads_ = std::vector<NarrowQuad>();
        windows_ = std::vector<FrameWindow>();
        by_atlas_.for_each([this](Entry& entry) {
            if (std::exchange(entry.is_published, false)) {
                publish(entry);
            }
        });
    }
}

/// Writes its quads into the table, as its blocks now lie. A blank one follows them.
void Textures::publish(Entry& entry) {
    Binding& binding = entry.texture.binding;
    SheetLookup& lookup = entry.texture.lookup;
    if (!std::exchange(entry.is_published, true)) {
        lookup.first = static_cast<std::uint32_t>(quads_.size());
        quads_.resize(quads_.size() + lookup.frames + 1);
        narrow_quads_.resize(quads_.size());
        windows_.resize(quads_.size());
    }
    const TextureStore* store = entry.lease && entry.texture.is_ready ? entry.lease->store.get() : nullptr;
    if (store != nullptr) {
        binding = {store->name(), store->is_array(), store->page_size(), binding.filter};
        binding.normal_offset = entry.baked.normal_offset;
    }
    lookup.page_width = static_cast<std::uint32_t>(binding.page_size.width);
    lookup.is_narrow = true;
    for (std::size_t i = 0; binding.name != 0 && i < lookup.frames; ++i) {
        const FrameLayout& frame = entry.baked.frames[i];
        Quad& quad = quads_[lookup.first + i] = frame.quad;
        if (quad.extent != 0) {
            quad.place |= store != nullptr
                              ? store->address_of(*entry.baked.blocks[frame.block], frame.origin)
                              : static_cast<std::uint32_t>(frame.origin.y * binding.page_size.width + frame.origin.x);
        }
        narrow_quads_[lookup.first + i] = narrowed(quad, lookup.is_narrow);
        windows_[lookup.first + i] = frame.window;
    }
    if (const PaletteTable* table = entry.baked.palette.get(); table != nullptr && store != nullptr) {
        lookup.palette_address = store->address_of(*table->block, {});
        lookup.palette_start = table->slot_bits << 27U | 2U << table->slot_bits;
        lookup.palette_columns = static_cast<std::uint32_t>(table->palette->width);
        lookup.palette_rows = static_cast<std::uint32_t>(table->palette->height);
    }
}

} // namespace flipsheet::gl
