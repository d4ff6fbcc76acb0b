#pragma once

#include "gl/pass.hpp"
#include "sprites/view/instance_writer.hpp"

#include <map>

namespace flipsheet::gl {

/// Draws `Sprites`, and keeps on the GPU what each view of them last showed.
class SceneDrawer {
public:
    void draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options);
    /// Frees what was kept for sprites that are gone.
    void prune() { views_.prune(); }

private:
    /// A stretch of a batch with few enough sheets for one draw call.
    struct Run {
        Range range{};
        std::array<SheetIndex, max_units> sheets{}; ///< By texture unit.
        std::size_t sheet_count = 0;
    };

    struct GpuBatch {
        InstanceBuffers buffers;
        std::vector<Run> runs;
        // These two only grow, until their buffer is written afresh.
        KeyRange keys;
        bool outlines = false;
        std::uint64_t texture_version = 0;
    };

    struct GpuView {
        View view;
        std::vector<GpuBatch> batches; ///< By bucket.
        bool behind = false;           ///< Memory ran out before the buffers had all that the view gave.
    };

    void split(const Batch& batch, const DrawBucket& bucket, std::vector<Run>& runs);
    bool find_textures(Pass& pass, const SpriteStore& store, const Batch& batch);
    void upload(Pass& pass, const SpriteStore& store, const Batch& batch, GpuBatch& gpu);
    void upload_frames(Pass& pass, const SpriteStore& store, const Batch& batch, GpuBatch& gpu, bool palettes);
    void draw_runs(Pass& pass, GpuBatch& gpu, const Mat4& view_projection, const DrawState& draw_state) const;

    WeakMap<std::map<int, GpuView>> views_;

    // For the batch at hand. The first two are by sheet index.
    std::vector<const Texture*> textures_;
    std::vector<SheetQuads> quads_;
    std::vector<SheetIndex> sheet_of_instance_;
    InstanceWriter writer_;
    std::vector<Range> changed_;
};

} // namespace flipsheet::gl
