#pragma once

#include "gl/pass.hpp"
#include "gl/unit_plan.hpp"

#include <map>

namespace flipsheet::gl {

/// Draws `Sprites`, and keeps on the GPU what each view of them last showed.
class SceneDrawer {
public:
    void draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options,
              bool whole_pivots);
    /// Frees what was kept for sprites that are gone.
    void prune() { views_.prune(); }

private:
    struct GpuBatch {
        InstanceBuffers buffers;
        std::vector<Run> runs;
        // These two only grow, until their buffer is written afresh.
        KeyRange keys;
        CostlyEffects costly;
        std::uint64_t texture_version = 0;
    };
    struct GpuView {
        View view;
        std::vector<GpuBatch> batches; ///< By bucket.
        bool behind = false;           ///< Memory ran out before the buffers had all that the view gave.
    };

    void find_textures(Pass& pass, const SpriteStore& store, std::span<const Batch* const> batches);
    void upload(Pass& pass, const SpriteStore& store, const Batch& batch, bool with_windows, GpuBatch& gpu);
    bool update_runs(const DrawBucket& bucket, const Batch& batch, bool textures_moved, std::vector<Run>& runs);

    WeakMap<std::map<int, GpuView>> views_;
    // For the scene at hand, by sheet index.
    std::vector<const Texture*> textures_;
    std::vector<SheetLookup> lookups_;
    InstanceWriter writer_;
    UnitPlan units_;
};

} // namespace flipsheet::gl
