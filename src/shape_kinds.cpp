#include "mesh/mesh_shape.hpp"
#include "mesh/trail_shape.hpp"
#include "panel/panel_shape.hpp"
#include "panel/repeat_shape.hpp"
#include "particles/emitter_shape.hpp"
#include "skeleton/skeleton_shape.hpp"

#if FLIPSHEET_HAS_TEXT
#include "text/glyph_run.hpp"
#include "text/text_shape.hpp"
#endif
#if FLIPSHEET_HAS_TILEMAPS
#include "tilemap/tile_shape.hpp"
#endif

namespace flipsheet {

std::span<const ShapeKind* const> shape_kinds() noexcept {
    static constexpr std::array kinds {
        &PanelShape::kind, &RepeatShape::kind, &MeshShape::kind, &TrailShape::kind, &SkeletonShape::kind,
            &EmitterShape::kind,
#if FLIPSHEET_HAS_TEXT
            &GlyphRun::kind, &TextShape::kind,
#endif
#if FLIPSHEET_HAS_TILEMAPS
            &TileShape::kind,
#endif
    };
    return kinds;
}

} // namespace flipsheet
