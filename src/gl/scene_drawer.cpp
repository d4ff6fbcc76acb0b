#include "gl/scene_drawer.hpp"

#include "core/concat.hpp"
#include "sprites/sprites.hpp"

#include <algorithm>

namespace flipsheet::gl {
namespace {

/// Sorts ranges, and joins those that touch.
void unite(std::vector<Range>& ranges) {
    std::ranges::sort(ranges, {}, &Range::first);
    std::size_t count = 0;
    for (const Range& range : ranges) {
        if (count > 0 && range.first <= ranges[count - 1].end) {
            ranges[count - 1].end = std::max(ranges[count - 1].end, range.end);
        } else {
            ranges[count++] = range;
        }
    }
    ranges.resize(count);
}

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

void SceneDrawer::draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options) {
    auto* views = views_.find(sprites.identity().get());
    GpuView& view = (views != nullptr ? *views : views_.insert(sprites.identity(), {}))[options.view];
    if (view.behind) {
        view.view = View();
    }
    view.behind = true;
    const std::span<const Batch* const> batches = view.view.update(
        sprites, {Frustum::of(view_projection),
                  {options.first_layer, options.last_layer},
                  pass.framebuffer().depth,
                  view_projection.values[8] != 0 || view_projection.values[9] != 0 || view_projection.values[11] != 0});
    for (const BucketIndex bucket : view.view.released()) {
        view.batches[bucket] = {};
    }

    for (std::size_t first = 0, end = 0; first < batches.size(); first = end) {
        while (end < batches.size() && batches[end]->layer == batches[first]->layer) {
            ++end;
        }
        for (std::size_t i = first; i < end; ++i) {
            // The sheets of a layer lie at one depth, where the first to be drawn wins.
            const Batch& batch = *batches[batches[first]->by_depth_buffer ? end - 1 - (i - first) : i];
            view.batches.resize(std::max<std::size_t>(view.batches.size(), batch.bucket + 1U));
            GpuBatch& gpu = view.batches[batch.bucket];
            upload(pass, sprites.store(), batch, gpu);
            draw_runs(pass, gpu, view_projection,
                      {batch.settings.blend, depth_use(sprites, batch, gpu.keys), sprites.store().y_axis(),
                       options.snap, gpu.outlines});
        }
    }
    view.behind = false;
}

/// Makes each run as long as it can be.
void SceneDrawer::split(const Batch& batch, const DrawBucket& bucket, std::vector<Run>& runs) {
    runs.assign(1, Run{});
    if (bucket.sheets.size() == 1) {
        runs[0] = {{0, batch.size()}, {bucket.sheets[0].sheet}, 1};
        return;
    }
    sheet_of_instance_.resize(batch.size());
    writer_.write({0, batch.size()}, sheet_of_instance_.data());
    for (SheetIndex& sheet : sheet_of_instance_) {
        const auto bound = std::span(runs.back().sheets).first(runs.back().sheet_count);
        auto unit = static_cast<std::size_t>(std::ranges::find(bound, sheet) - bound.begin());
        if (unit == max_units) {
            runs.push_back({{runs.back().range.end, runs.back().range.end}});
            unit = 0;
        }
        runs.back().sheets[unit] = std::exchange(sheet, static_cast<SheetIndex>(unit));
        runs.back().sheet_count = std::max(runs.back().sheet_count, unit + 1);
        ++runs.back().range.end;
    }
}

/// Returns whether any of them has a palette.
bool SceneDrawer::find_textures(Pass& pass, const SpriteStore& store, const Batch& batch) {
    bool palettes = false;
    textures_.resize(store.sheets().capacity());
    quads_.resize(store.sheets().capacity());
    for (const auto [sheet, count] : store.buckets()[batch.bucket].sheets) {
        const Texture& texture = pass.texture(store.sheets()[sheet].sheet->atlas());
        if (texture.failure) {
            pass.skip(concat("sheet with index ", sheet, ": ", texture.failure->what()));
        }
        textures_[sheet] = &texture;
        quads_[sheet] = texture.quads;
        palettes = palettes || texture.layout.palette_rows > 1;
    }
    return palettes;
}

void SceneDrawer::upload(Pass& pass, const SpriteStore& store, const Batch& batch, GpuBatch& gpu) {
    writer_.begin(store, batch);

    InstanceBuffers& buffers = gpu.buffers;
    const auto write = [&](auto& buffer, bool needed, Changes kind, auto&... extra) {
        if (needed) {
            buffer.write(pass.upload(), batch.size(), batch.changed(kind),
                         [&](Range range, auto* out) { writer_.write(range, extra..., out); });
        } else {
            buffer.drop();
        }
    };
    write(buffers.positions, true, change::position); // First, while culling has left them in the cache.
    upload_frames(pass, store, batch, gpu, find_textures(pass, store, batch) && batch.has_effects);
    write(buffers.styles, batch.has_styles, change::style);
    if (covers_all(batch.changed(change::effects), batch)) {
        gpu.outlines = false;
    }
    write(buffers.effects, batch.has_effects, change::effects, gpu.outlines);
    if (covers_all(batch.changed(change::position), batch)) {
        gpu.keys = {};
    }
    const bool keyed = batch.settings.order != Order::sheet && (batch.by_depth_buffer || batch.settings.z);
    write(buffers.keys, keyed, change::position, gpu.keys);
}

/// The buffers that depend on the sheets' textures.
void SceneDrawer::upload_frames(Pass& pass, const SpriteStore& store, const Batch& batch, GpuBatch& gpu,
                                bool palettes) {
    InstanceBuffers& buffers = gpu.buffers;
    const DrawBucket& bucket = store.buckets()[batch.bucket];
    changed_.assign(batch.changed(change::frame).begin(), batch.changed(change::frame).end());
    if (palettes) {
        changed_.insert(changed_.end(), batch.changed(change::effects).begin(), batch.changed(change::effects).end());
    }
    if (std::exchange(gpu.texture_version, pass.texture_version() + store.sheets().version()) !=
        pass.texture_version() + store.sheets().version()) {
        changed_.push_back({0, batch.size()});
    }
    unite(changed_);
    if (!changed_.empty()) {
        split(batch, bucket, gpu.runs);
    }
    const QuadTable table{pass.textures().quads.data(), pass.textures().windows.data(), quads_, palettes};
    buffers.quads.write(pass.upload(), batch.size(), changed_, [&](Range range, Quad* out) {
        if (bucket.sheets.size() == 1) {
            return writer_.write(range, table, out);
        }
        std::array<Quad, 256> block;
        for (std::size_t first = range.first; first < range.end; first += block.size()) {
            const std::size_t count = std::min(block.size(), range.end - first);
            writer_.write({first, first + count}, table, block.data());
            for (std::size_t i = 0; i < count; ++i) {
                block[i].place |= std::uint32_t{sheet_of_instance_[first + i]} << Quad::unit_shift;
                *out++ = block[i];
            }
        }
    });
    if (pass.has_hook()) {
        buffers.windows.write(pass.upload(), batch.size(), changed_,
                              [&](Range range, FrameWindow* out) { writer_.write(range, table, out); });
    } else {
        buffers.windows.drop();
    }
}

void SceneDrawer::draw_runs(Pass& pass, GpuBatch& gpu, const Mat4& view_projection, const DrawState& draw_state) const {
    for (const Run& run : gpu.runs) {
        std::array<const Texture*, max_units> bound{};
        for (std::size_t unit = 0; unit < run.sheet_count; ++unit) {
            bound[unit] = textures_[run.sheets[unit]];
        }
        pass.draw(gpu.buffers, run.range, std::span(bound).first(run.sheet_count), view_projection, draw_state);
    }
}

} // namespace flipsheet::gl
