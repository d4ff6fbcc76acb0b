#pragma once

#include "atlas/pack/texture_layout.hpp"

#include <array>
#include <map>
#include <memory>
#include <string>

namespace flipsheet {

/// An atlas, ready to be put on a texture.
struct BakedAtlas {
    int mip_levels = 0;   ///< Beyond the first. The sizes of the blocks are multiples of 2 to this power.
    bool gutters = false; ///< Whether a sample that strays a texel from its frame still finds that frame's edge.
    int variant = 0;      ///< Atlases of one baker share blocks only if they have the same.
    std::vector<FrameLayout> frames{};
    std::vector<std::shared_ptr<TexelBlock>> blocks{};
    std::string left_out{}; ///< Why some frame is blank instead; empty if none is.
};

/// Lays out the atlases that have one set of pages. It remembers what it has laid out, as long as the blocks are in
/// use, so an atlas that only adds a frame, or moves a pivot, brings few new texels or none.
class AtlasBaker {
public:
    /// Copies frames into blocks: upright, without their clear borders, and with the gutters that their filter needs.
    /// Where frames overlap so much that this would waste memory, the pages are the blocks instead.
    /// Throws `Error` if a page has no pixels, or the frames have too many.
    BakedAtlas bake(const Atlas& atlas, int max_side);

private:
    /// The variant, and then all of a frame but its pivot; or for a whole page, only its number.
    using Key = std::array<int, 11>;
    struct Cell {
        std::weak_ptr<TexelBlock> block{};
        Point origin{};
        Rect shown{};
    };
    class Job;

    std::map<Key, Cell> cells_;
};

} // namespace flipsheet
