#pragma once

#include "gl/lights.hpp"
#include "gl/pass.hpp"
#include "gl/unit_plan.hpp"

#include <map>

namespace flipsheet::gl {

/// Draws `Sprites`, and keeps on the GPU what each view of them last showed.
class SceneDrawer {
public:
    /// Uploads all that a draw needs, and draws nothing.
    void upload(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options);
    /// Draws what the last `upload` has made ready, which had the same arguments. So no upload comes between two draw
    /// calls, where it could make a tiled GPU write out its picture and read it back.
    void draw(Pass& pass, const Sprites& sprites, const Mat4& view_projection, const DrawOptions& options,
              bool whole_pivots);
    /// Frees what was kept for sprites that are gone.
    void prune() { views_.prune(); }

private:
    struct GpuBatch {
        InstanceBuffers buffers;
        std::vector<Run> runs;
        KeyRange keys;
        // It only grows, until the effects are written afresh.
        CostlyEffects costly;
        std::pair<std::uint64_t, std::uint64_t> texture_version; ///< Of all textures, and of its own sheets.
        bool parts_are_narrow = true; ///< No pivot or shape has yet given a quad that has no `NarrowQuad`.
    };
    struct GpuView {
        View view;
        std::vector<GpuBatch> batches; ///< By bucket.
        bool behind = false;           ///< Memory ran out before the buffers had all that the view gave.
    };

    struct GpuScene {
        std::map<int, GpuView> views;
        /// The versions of its sheets and of the textures, when all its sheets were last found to be ready.
        std::optional<std::pair<std::uint64_t, std::uint64_t>> ready_at;
    };

    void find_textures(Pass& pass, const SpriteStore& store, GpuScene& scene, std::size_t budget);
    void upload_batch(Pass& pass, const SpriteStore& store, const Batch& batch, bool with_windows, GpuBatch& gpu);
    bool update_runs(const Batch& batch, bool textures_moved, std::vector<Run>& runs);

    WeakMap<GpuScene> views_;
    GpuView* view_ = nullptr; ///< That of the last upload.
    std::span<const Batch* const> batches_;
    // For the scene at hand, by sheet index.
    std::vector<const Texture*> textures_;
    std::map<SheetIndex, Texture> sealed_; ///< Some of those point to these copies.
    std::vector<SheetLookup> lookups_;
    std::vector<Source> sources_;
    InstanceWriter writer_;
    UnitPlan units_;
    LightUniforms lights_;
};

} // namespace flipsheet::gl
