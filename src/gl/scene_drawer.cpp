#include "gl/scene_drawer.hpp"
#include "core/concat.hpp"

#include <algorithm>

namespace flipsheet::gl {
namespace {

bool covers_all(std::span<const Range> ranges, const Batch& batch) {
    return !ranges.empty() && ranges.front().end - ranges.front().first == batch.size();
}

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

} // namespace

void SceneDrawer::draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options,
                       bool whole_pivots) {
    auto* views = views_.find(sprites.identity().get());
    GpuView& view = (views != nullptr ? *views : views_.insert(sprites.identity(), {}))[options.view];
    if (std::exchange(view.behind, true)) {
        view.view = View();
    }
    const SpriteStore& store = sprites.store();
    const Projection projection(view_projection, pass.framebuffer().viewport, store.y_axis());
    const std::span<const Batch* const> batches =
        view.view.update(sprites, {projection, {options.first_layer, options.last_layer}, pass.framebuffer().depth});
    view.batches.resize(std::max(view.batches.size(), store.buckets().capacity()));
    for (const BucketIndex bucket : view.view.released()) {
        view.batches[bucket] = {};
    }
    find_textures(pass, store, batches);

    for (std::size_t first = 0, end = 0; first < batches.size(); first = end) {
        while (end < batches.size() && batches[end]->layer == batches[first]->layer) {
            ++end;
        }
        const Material* material = pass.materials().of_layer(batches[first]->layer);
        const Mat4 matrix = projection.matrix_for(batches[first]->settings);
        for (std::size_t i = first; i < end; ++i) {
            // The sheets of a layer lie at one depth, where the first to be drawn wins.
            const Batch& batch = *batches[batches[first]->by_depth_buffer ? end - 1 - (i - first) : i];
            GpuBatch& gpu = view.batches[batch.bucket];
            upload(pass, store, batch, material != nullptr, gpu);
            const bool gutters = std::ranges::all_of(store.buckets()[batch.bucket].sheets,
                                                     [this](auto entry) { return textures_[entry.sheet]->gutters; });
            const Variant switches = (options.snap ? variant::snap : 0) | (whole_pivots ? variant::whole_pivots : 0) |
                                     (gutters && !batch.parts.cropped ? 0 : variant::clamp);
            for (const Run& run : gpu.runs) {
                pass.draw(gpu.buffers, run.range, run.used(), matrix,
                          {batch.settings.blend, depth_use(sprites, batch, gpu.keys), store.y_axis(), switches,
                           gpu.costly, material});
            }
        }
    }
    view.behind = false;
}

/// All the new sheets are asked for first, so that their room is found in one go.
void SceneDrawer::find_textures(Pass& pass, const SpriteStore& store, std::span<const Batch* const> batches) {
    textures_.resize(store.sheets().capacity());
    lookups_.resize(store.sheets().capacity());
    const auto for_each_sheet = [&](auto visit) {
        for (const Batch* batch : batches) {
            std::ranges::for_each(store.buckets()[batch->bucket].sheets, visit, &DrawBucket::SheetCount::sheet);
        }
    };
    for_each_sheet(
        [&](SheetIndex sheet) { textures_[sheet] = &pass.textures().request(store.sheets()[sheet].sheet->atlas()); });
    pass.commit_textures();
    for_each_sheet([&](SheetIndex sheet) {
        lookups_[sheet] = textures_[sheet]->lookup;
        if (const std::optional<Error>& failure = textures_[sheet]->failure) {
            pass.skip(concat("sheet with index ", sheet, ": ", failure->what()));
        }
    });
}

/// Returns whether any instance may have another unit than it had.
bool SceneDrawer::update_runs(const DrawBucket& bucket, const Batch& batch, bool textures_moved,
                              std::vector<Run>& runs) {
    Run only;
    if (!units_.plan(bucket, textures_, batch.size(), only)) {
        const bool same = runs.size() == 1 && runs[0] == only;
        runs.assign(1, only);
        return !same;
    }
    const bool stale = textures_moved || !batch.changed(change::frame).empty();
    if (stale) {
        units_.split(writer_, textures_, batch.size(), runs);
    }
    return stale;
}

void SceneDrawer::upload(Pass& pass, const SpriteStore& store, const Batch& batch, bool with_windows, GpuBatch& gpu) {
    InstanceBuffers& buffers = gpu.buffers;
    writer_.begin(store, batch);
    const auto write = [&](auto& buffer, bool needed, Changes kind, auto&... extra) {
        if (needed) {
            buffer.write(pass.upload(), batch.size(), batch.changed(kind),
                         [&](Range range, auto* out) { writer_.write(range, extra..., out); });
        } else {
            buffer.drop();
        }
    };
    write(buffers.positions, true, change::position); // First, while culling has left them in the cache.

    // A sheet that gains frames is a new atlas, which may be laid out differently.
    const std::uint64_t version = pass.textures().version() + store.sheets().version();
    const bool textures_moved = std::exchange(gpu.texture_version, version) != version;
    if (update_runs(store.buckets()[batch.bucket], batch, textures_moved, gpu.runs) || textures_moved) {
        buffers.quads.drop();
    }
    if (textures_moved) {
        buffers.windows.drop();
        buffers.effects.drop();
    }
    const QuadTable table{pass.textures().quads(), pass.textures().windows(), lookups_};
    buffers.quads.write(pass.upload(), batch.size(), batch.changed(change::frame),
                        [&](Range range, Quad* out) { units_.write(writer_, textures_, gpu.runs, table, range, out); });
    write(buffers.windows, with_windows, change::frame, table);
    write(buffers.styles, batch.has_styles, change::style);
    if (covers_all(batch.changed(change::effects), batch) || !batch.has_effects) {
        gpu.costly = {};
    }
    write(buffers.effects, batch.has_effects, change::effects, table, gpu.costly);
    if (covers_all(batch.changed(change::position), batch)) {
        gpu.keys = {};
    }
    const bool keyed = batch.settings.order != Order::sheet && (batch.by_depth_buffer || batch.settings.z);
    write(buffers.keys, keyed, change::position, gpu.keys);
}

} // namespace flipsheet::gl
