#include "gl/scene_drawer.hpp"
#include "core/concat.hpp"
#include "sprites/instances/mesh_records.hpp"

#include <algorithm>

namespace flipsheet::gl {
namespace {

/// Cut-out layers without a z of their own take equal ranges of the depth buffer. All of the scene's are counted,
/// so that they agree however the host divides them among its calls.
DepthUse depth_range_of(const Sprites& sprites, int layer, KeyRange keys) {
    const std::span<const int> layers = sprites.store().buckets().cutout_layers();
    const auto below = static_cast<double>(std::ranges::lower_bound(layers, layer) - layers.begin());
    const auto count = static_cast<double>(layers.size());
    constexpr double gap = 1.0 / 64; // Keeps rounding from carrying a sprite into the next range.
    const bool spread = keys.low < keys.high;
    const double scale = spread ? (1 - 2 * gap) / count / (double{keys.high} - keys.low) : 0;
    return {variant::depth_range,
            {static_cast<float>((below + gap) / count), static_cast<float>(std::min(scale, 1e30)),
             spread ? keys.low : 0, spread ? keys.high : 0},
            true};
}

DepthUse depth_use(const Sprites& sprites, const Batch& batch, KeyRange keys) {
    if (const auto& z = batch.settings.z) {
        return {variant::world_z, {z->origin, z->scale}, batch.by_depth_buffer};
    }
    return batch.by_depth_buffer ? depth_range_of(sprites, batch.layer, keys) : DepthUse{};
}

void upload_vertices(Pass& pass, const SpriteStore& store, const Batch& batch, const QuadTable& table,
                     VertexTexture& vertices) {
    if (batch.vertex_records == 0) {
        vertices.drop();
    } else if (batch.are_vertices_stale || !vertices.in_use()) {
        write_vertex_records(store, batch, table, VertexTexture::room_for(pass.upload(), batch.vertex_records));
        if (!vertices.send(pass.upload(), batch.vertex_records)) {
            pass.skip(concat("layer ", batch.layer, " has more vertices in view than the driver can hold"));
        }
    }
}

} // namespace

void SceneDrawer::upload(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options) {
    GpuScene* known = views_.find(sprites.identity().get());
    GpuScene& scene = known != nullptr ? *known : views_.insert(sprites.identity(), {});
    GpuView& view = *(view_ = &scene.views[options.view]);
    if (std::exchange(view.behind, true)) {
        view.view = View();
    }
    const SpriteStore& store = sprites.store();
    const Framebuffer& framebuffer = pass.framebuffer();
    batches_ = view.view.update(sprites, {.camera = Projection(view_projection, framebuffer.viewport, store.y_axis()),
                                          .layers = {options.first_layer, options.last_layer},
                                          .depth_buffer = framebuffer.depth,
                                          .depth_is_cleared = framebuffer.depth_is_cleared});
    if (view.view.has_restarted()) {
        view.batches.clear();
    }
    view.batches.resize(std::max(view.batches.size(), store.buckets().capacity()));
    find_textures(pass, store, scene, options.upload_budget);
    for (const Batch* batch : batches_) {
        upload_batch(pass, store, *batch, pass.materials().of_layer(batch->layer) != nullptr,
                     view.batches[batch->bucket]);
    }
    view.behind = false;
}

void SceneDrawer::draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options,
                       bool whole_pivots) {
    const YAxis y_axis = sprites.store().y_axis();
    const Projection projection(view_projection, pass.framebuffer().viewport, y_axis);
    for (std::size_t first = 0, end = 0; first < batches_.size(); first = end) {
        const Batch& lowest = *batches_[first];
        while (end < batches_.size() && batches_[end]->layer == lowest.layer &&
               batches_[end]->settings == lowest.settings) {
            ++end;
        }
        const Mat4 matrix = projection.matrix_for(lowest.settings);
        const Material* material = pass.materials().of_layer(lowest.layer);
        const auto lights = lights_.of_layer(options.lighting, lowest.layer, lowest.settings, projection);
        for (std::size_t i = first; i < end; ++i) {
            // The sheets of a layer lie at one depth, where the first to be drawn wins.
            const Batch& batch = *batches_[lowest.by_depth_buffer ? end - 1 - (i - first) : i];
            GpuBatch& gpu = view_->batches[batch.bucket];
            const bool gutters =
                std::ranges::all_of(batch.sheets, [this](SheetIndex sheet) { return textures_[sheet]->gutters; });
            const Variant switches = (options.snap ? variant::snap : 0) | (whole_pivots ? variant::whole_pivots : 0) |
                                     (gutters && !batch.is_cropped ? 0 : variant::clamp) |
                                     ((batch.needs & change::additive) != 0 ? variant::additive : 0);
            for (const Run& run : gpu.runs) {
                pass.draw(gpu.buffers, run.range, run.used(), matrix,
                          {batch.settings.blend, depth_use(sprites, batch, gpu.keys), y_axis, switches, gpu.costly,
                           material, lights});
            }
        }
    }
}

/// The sheets in view come first. All the others are uploaded too, so that none must be when a later draw shows it.
void SceneDrawer::find_textures(Pass& pass, const SpriteStore& store, GpuScene& scene, std::size_t budget) {
    Textures& textures = pass.textures();
    textures_.resize(store.sheets().capacity());
    lookups_.resize(store.sheets().capacity());
    const auto for_each_in_view = [&](auto visit) {
        for (const Batch* batch : batches_) {
            std::ranges::for_each(batch->sheets, visit);
        }
    };
    for_each_in_view([&](SheetIndex sheet) { textures_[sheet] = &textures.request(*store.sheets()[sheet].atlas); });
    const auto versions = [&] { return std::pair(store.sheets().version(), textures.version()); };
    std::vector<const Texture*> all;
    for (const Atlas& atlas : scene.ready_at != versions() ? store.sheets().atlases() : std::vector<Atlas>()) {
        all.push_back(&textures.request(atlas));
    }
    pass.commit_textures(budget);
    scene.ready_at = std::ranges::all_of(all, &Texture::is_ready) ? std::optional(versions()) : std::nullopt;

    for_each_in_view([&](SheetIndex sheet) {
        lookups_[sheet] = textures_[sheet]->lookup;
        if (const SheetContent* content = store.sheets()[sheet].content.get();
            content != nullptr && content->frames_interlock() && textures_[sheet]->binding.filter != Filter::nearest) {
            Texture& own = sealed_[sheet] = *textures_[sheet];
            own.binding.sealed = true;
            textures_[sheet] = &own;
        }
        if (const std::optional<Error>& failure = textures_[sheet]->failure) {
            pass.skip(concat("sheet with index ", sheet, ": ", failure->what()));
        }
    });
}

/// Returns whether any instance may have another texture unit than it had.
bool SceneDrawer::update_runs(const Batch& batch, bool textures_moved, std::vector<Run>& runs) {
    Run only;
    if (!units_.plan(batch, textures_, only)) {
        const bool same = runs.size() == 1 && runs[0].bindings == only.bindings;
        runs.assign(1, only);
        return !same;
    }
    const bool stale = textures_moved || (batch.stale & change::frame) != 0;
    if (stale) {
        units_.split(writer_, textures_, batch.size, runs);
    }
    return stale;
}

void SceneDrawer::upload_batch(Pass& pass, const SpriteStore& store, const Batch& batch, bool with_windows,
                               GpuBatch& gpu) {
    InstanceBuffers& buffers = gpu.buffers;
    writer_.begin(store, batch);
    const auto write_with = [&](auto& buffer, Changes stream, auto fill) {
        batch.list_sources(stream, sources_);
        buffer.write(pass.upload(), batch.size, sources_, fill);
    };
    const auto write = [&](auto& buffer, bool needed, Changes stream, auto&... extra) {
        needed ? write_with(buffer, stream, [&](Range range, auto* out) { writer_.write(range, extra..., out); })
               : buffer.drop();
    };
    write(buffers.positions, true, change::position); // First, while culling has left them in the cache.

    // A sheet that gains frames is a new atlas, which may be laid out differently.
    std::pair<std::uint64_t, std::uint64_t> version{pass.textures().version(), 0};
    for (const SheetIndex sheet : batch.sheets) {
        version.second = std::max(version.second, store.sheets()[sheet].version);
    }
    const bool textures_moved = std::exchange(gpu.texture_version, version) != version;
    if (update_runs(batch, textures_moved, gpu.runs) || textures_moved) {
        buffers.quads.drop();
        buffers.narrow_quads.drop();
    }
    if (textures_moved) {
        buffers.windows.drop();
        buffers.effects.drop();
        buffers.vertices.drop();
    }
    const QuadTable table = pass.textures().table(lookups_);
    upload_vertices(pass, store, batch, table, buffers.vertices);
    // Narrow quads are tried first. The writer clears `parts_are_narrow` if one does not fit, and all are written wide.
    gpu.parts_are_narrow |= (batch.needs & change::shape) == 0;
    const bool may_be_narrow = gpu.parts_are_narrow && gpu.runs.size() == 1 && gpu.runs[0].units <= 1 &&
                               std::ranges::all_of(batch.sheets, [&](SheetIndex i) { return lookups_[i].is_narrow; });
    write(buffers.narrow_quads, may_be_narrow, change::frame, table, gpu.parts_are_narrow);
    if (may_be_narrow && gpu.parts_are_narrow) {
        buffers.quads.drop();
    } else {
        buffers.narrow_quads.drop();
        write_with(buffers.quads, change::frame,
                   [&](Range range, Quad* out) { units_.write(writer_, textures_, gpu.runs, table, range, out); });
    }
    write(buffers.windows, with_windows, change::frame, table);
    write(buffers.matrices, (batch.needs & change::matrix) != 0, change::matrix);
    write(buffers.tints, (batch.needs & change::tint) != 0, change::tint);
    write(buffers.cuts, (batch.needs & change::mask) != 0, change::mask);
    if ((batch.needs & change::effects) != 0) {
        write_with(buffers.effects, change::effects, [&](Range range, EffectsRecord* out) {
            gpu.costly = range.end - range.first == batch.size ? CostlyEffects{} : gpu.costly;
            writer_.write(range, table, gpu.costly, out);
        });
    } else {
        buffers.effects.drop();
        gpu.costly = {};
    }
    const bool keyed = batch.settings.order != Order::sheet && (batch.by_depth_buffer || batch.settings.z);
    write(buffers.keys, keyed, change::position, gpu.keys);
}

} // namespace flipsheet::gl
