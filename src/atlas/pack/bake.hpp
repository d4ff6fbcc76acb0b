#pragma once

#include "atlas/pack/palette_table.hpp"
#include "atlas/pack/texture_layout.hpp"

#include <array>
#include <map>
#include <memory>
#include <string>

namespace flipsheet {

/// An atlas, ready to be put on a texture.
struct BakedAtlas {
    int mip_levels = 0;    ///< Beyond the first. The sizes of the blocks are multiples of 2 to this power.
    bool gutters = false;  ///< Whether a sample that strays a texel from its frame still finds that frame's edge.
    int normal_offset = 0; ///< How many rows below each frame its normal map is; 0 if there are none.
    std::vector<FrameLayout> frames{};
    std::vector<std::shared_ptr<TexelBlock>> blocks{}; ///< The last is the palette's, if there is one.
    std::shared_ptr<const PaletteTable> palette{};
    std::string left_out{}; ///< Why some frame is blank instead; empty if none is.
};

/// Lays out the atlases that have one set of pages. It remembers what it has laid out, as long as the blocks are in
/// use, so an atlas that only adds a frame, or moves a pivot, brings few new texels or none. Any thread may use it.
class AtlasBaker {
public:
    /// Copies frames into blocks: upright, without their clear borders, and with the gutters that their filter needs.
    /// Where frames overlap so much that this would waste memory, the pages are the blocks instead.
    /// Throws `Error` if a page has no pixels, or the frames have too many.
    BakedAtlas bake(const Atlas& atlas, int max_side);
    /// Lays an atlas out, and paints its blocks ahead. They are kept for the next `bake`, of it or of one like it.
    void bake_ahead(const Atlas& atlas);

private:
    /// The *variant*, which atlases must have in common to share blocks, and then all of a frame but its pivot; or for
    /// a whole page, only its number.
    using Key = std::array<int, 11>;
    struct Cell {
        std::weak_ptr<TexelBlock> block{};
        Point origin{};
        Rect shown{};
    };
    class Job;

    std::mutex mutex_;
    std::map<Key, Cell> cells_;
    std::map<std::pair<int, const Image*>, std::weak_ptr<const PaletteTable>> palettes_; ///< By variant and palette.
    BakedAtlas ahead_;
};

} // namespace flipsheet
