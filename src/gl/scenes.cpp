#include "gl/scenes.hpp"

#include "core/concat.hpp"
#include "sprites/sprites.hpp"

#include <algorithm>

namespace flipsheet::gl {
namespace {

Selection select(const Table& table, const Batch& batch, Range range) {
    return {table, std::span(batch.slots).subspan(range.first, range.end - range.first), batch.consecutive,
            batch.features};
}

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
    return !ranges.empty() && ranges.front().end - ranges.front().first == batch.slots.size();
}

/// Cut-out layers without a z of their own take equal ranges of the depth buffer. All of the scene's are counted,
/// so that they agree however the host divides them among its calls.
DepthUse depth_range_of(const Sprites& sprites, int layer, KeyRange keys) {
    double below = 0;
    double count = 0;
    for (const auto& [number, settings] : sprites.groups().layers()) {
        if (settings.blend == Blend::cutout && !settings.z) {
            below += number < layer ? 1 : 0;
            ++count;
        }
    }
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
    const std::span<const Batch* const> batches =
        view.view.update(sprites, {view_projection, options.first_layer, options.last_layer, pass.framebuffer().depth});

    for (std::size_t first = 0, end = 0; first < batches.size(); first = end) {
        while (end < batches.size() && batches[end]->layer == batches[first]->layer) {
            ++end;
        }
        for (std::size_t i = first; i < end; ++i) {
            // The sheets of a layer lie at one depth, where the first to be drawn wins.
            const Batch& batch = *batches[batches[first]->by_depth_buffer ? end - 1 - (i - first) : i];
            view.batches.resize(std::max<std::size_t>(view.batches.size(), batch.group + 1U));
            GpuBatch& gpu = view.batches[batch.group];
            upload(pass, sprites, batch, gpu);
            draw_runs(pass, gpu, view_projection,
                      {batch.settings.blend, depth_use(sprites, batch, gpu.keys), sprites.y_axis(), options.snap,
                       gpu.outlines});
        }
    }
    view.behind = false;
}

/// Makes each run as long as it can be.
void SceneDrawer::split(const Table& table, const Batch& batch, std::vector<Run>& runs) {
    runs.assign(1, Run{});
    if (batch.sheets.size() <= max_units) {
        std::ranges::copy(batch.sheets, runs[0].sheets.begin());
        runs[0].sheet_count = batch.sheets.size();
        runs[0].range.end = batch.slots.size();
        return;
    }
    for (const Slot slot : batch.slots) {
        const SheetIndex sheet = table.tags[slot].sheet;
        const auto bound = std::span(runs.back().sheets).first(runs.back().sheet_count);
        if (std::ranges::find(bound, sheet) == bound.end()) {
            if (bound.size() == max_units) {
                runs.push_back({{runs.back().range.end, runs.back().range.end}});
            }
            runs.back().sheets[runs.back().sheet_count++] = sheet;
        }
        ++runs.back().range.end;
    }
}

/// Returns whether any of them has a palette.
bool SceneDrawer::find_textures(Pass& pass, const Sprites& sprites, const Batch& batch) {
    bool palettes = false;
    for (const SheetIndex sheet : batch.sheets) {
        if (sheet >= textures_.size()) {
            lookups_.resize(sheet + 1U);
            textures_.resize(sheet + 1U);
        }
        const Texture& texture = pass.texture(sprites.atlas(sheet));
        if (texture.failure) {
            pass.skip(concat("sheet with index ", sheet, ": ", texture.failure->what()));
        }
        textures_[sheet] = &texture;
        palettes = palettes || texture.layout.palette_rows > 1;
    }
    return palettes;
}

void SceneDrawer::upload(Pass& pass, const Sprites& sprites, const Batch& batch, GpuBatch& gpu) {
    const Table& table = sprites.table();
    const bool has_effects = (batch.features & feature::effects) != 0;
    const bool palettes = find_textures(pass, sprites, batch) && has_effects;
    upload_frames(pass, table, batch, gpu, palettes);

    InstanceBuffers& buffers = gpu.buffers;
    const auto write = [&](auto& buffer, bool needed, Stream stream, auto&&... extra) {
        if (needed) {
            buffer.write(pass.upload(), batch.slots.size(), batch.changed[stream],
                         [&](Range range, auto* out) { fill(select(table, batch, range), extra..., out); });
        } else {
            buffer.drop();
        }
    };
    write(buffers.positions, true, place_stream);
    write(buffers.styles, (batch.features & feature::styled) != 0, style_stream);

    if (covers_all(batch.changed[effects_stream], batch)) {
        gpu.outlines = false;
    }
    write(buffers.effects, has_effects, effects_stream, gpu.outlines);

    if (covers_all(batch.changed[place_stream], batch)) {
        gpu.keys = {};
    }
    const bool keyed = batch.settings.order != Order::sheet && (batch.by_depth_buffer || batch.settings.z);
    write(buffers.keys, keyed, place_stream, batch.settings.order, sprites.y_axis(), gpu.keys);
}

/// The buffers that depend on the sheets' textures.
void SceneDrawer::upload_frames(Pass& pass, const Table& table, const Batch& batch, GpuBatch& gpu, bool palettes) {
    InstanceBuffers& buffers = gpu.buffers;
    const std::vector<Range>& new_frames = batch.changed[frame_stream];
    if (std::exchange(gpu.texture_version, pass.texture_version()) != pass.texture_version()) {
        buffers.quads.drop();
        buffers.windows.drop();
    }
    if (!new_frames.empty()) {
        split(table, batch, gpu.runs);
        if (batch.sheets.size() > max_units) {
            buffers.quads.drop(); // One sprite's new sheet can change the units of all that follow.
        }
    }

    const SheetsShown sheets{lookups_, batch.sheets.size() > 1, palettes};
    const auto fill_by_runs = [&](Range range, auto* out) {
        auto run = std::ranges::upper_bound(gpu.runs, range.first, {}, [](const Run& r) { return r.range.end; });
        for (; run != gpu.runs.end() && run->range.first < range.end; ++run) {
            for (std::size_t unit = 0; unit < run->sheet_count; ++unit) {
                lookups_[run->sheets[unit]] = {textures_[run->sheets[unit]]->layout, unit};
            }
            const Range part{std::max(range.first, run->range.first), std::min(range.end, run->range.end)};
            fill(select(table, batch, part), sheets, out + (part.first - range.first));
        }
    };

    // A quad also holds the flips and the palette row.
    changed_ = new_frames;
    if ((batch.features & feature::flips) != 0) {
        changed_.insert(changed_.end(), batch.changed[style_stream].begin(), batch.changed[style_stream].end());
    }
    if (palettes) {
        changed_.insert(changed_.end(), batch.changed[effects_stream].begin(), batch.changed[effects_stream].end());
    }
    unite(changed_);
    buffers.quads.write(pass.upload(), batch.slots.size(), changed_, fill_by_runs);

    if (pass.has_hook()) {
        buffers.windows.write(pass.upload(), batch.slots.size(), new_frames, fill_by_runs);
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
