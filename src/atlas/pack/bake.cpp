#include "atlas/pack/bake.hpp"

#include "atlas/atlas_data.hpp"
#include "atlas/pack/rect_pack.hpp"
#include "atlas/pack/unique_frame.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>

namespace flipsheet {
namespace {

/// Frames times palette rows. Blank and repeated frames take no room on a texture, so its size does not bound this.
constexpr std::size_t max_quads = std::size_t{1} << 24U;

/// `step` is a power of two.
int round_up(int value, int step) { return (value + step - 1) & -step; }

/// Lays an atlas out afresh.
class Repacker {
public:
    explicit Repacker(const Atlas& atlas) : atlas_(atlas), rows_(std::max(atlas.palette().height, 1)) {
        std::map<std::array<int, 10>, std::size_t> known;
        for (const Frame& frame : atlas.frames()) {
            const auto [entry, is_new] = known.try_emplace(
                {frame.page, frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height,
                 static_cast<int>(frame.rotation), frame.offset.x, frame.offset.y, frame.size.width, frame.size.height},
                uniques_.size());
            if (is_new) {
                uniques_.push_back({&frame, &atlas.pages()[frame.page]});
                source_area_ += area(frame.rect.width, frame.rect.height);
            }
            unique_of_frame_.push_back(entry->second);
        }
        if (atlas.sampling().filter == Filter::mipmap && !uniques_.empty()) {
            // Down to two texels for a frame of average size, since each level doubles the gutters.
            const auto side_bits = static_cast<int>(std::bit_width(source_area_ / uniques_.size()) - 1) / 2;
            mip_levels_ = std::clamp(side_bits - 1, 2, 4);
        }
    }

    /// Of all the different frames. It exceeds that of the pages if frames overlap.
    [[nodiscard]] std::uint64_t source_area() const { return source_area_; }

    /// Nothing if it does not fit.
    std::optional<BakedAtlas> pack(int max_side) {
        if (atlas_.frames().size() > max_quads / rows_) {
            return std::nullopt;
        }
        const int step = 1 << mip_levels_;
        std::vector<Size> cells; // In texels of the smallest level, so that none of those is shared by two frames.
        std::uint64_t total = 0;
        for (UniqueFrame& unique : uniques_) {
            unique.shown = shown(unique, step);
            const Rect outer = unique.shown.empty() ? Rect{} : grown(unique.shown, step);
            const Size cell{round_up(outer.width, step) / step, round_up(outer.height, step) / step};
            total += area(cell.width, cell.height) * rows_;
            if (std::max(cell.width, cell.height) > max_side / step || total > area(max_side / step, max_side / step)) {
                return std::nullopt;
            }
            cells.insert(cells.end(), rows_, cell);
        }
        const PackedRects packed = pack_rects(cells, max_side / step);
        if (packed.pages.size() > 1) {
            return std::nullopt;
        }

        const Size size{packed.pages[0].width * step, packed.pages[0].height * step};
        const auto frames = atlas_.frames();
        BakedAtlas result{{size, mip_levels_, true, rows_, std::vector<Quad>(frames.size() * rows_),
                           std::vector<FrameWindow>(frames.size())},
                          {size.width, size.height,
                           std::vector(static_cast<std::size_t>(area(size.width, size.height)), transparent), true}};
        for (std::size_t row = 0; row < rows_; ++row) {
            const auto cell_of = [&](std::size_t unique) {
                const std::size_t i = unique * rows_ + row;
                const Point at = packed.places[i].at;
                return Rect{at.x * step, at.y * step, cells[i].width * step, cells[i].height * step};
            };
            const Recolouring colours(atlas_.palette(), static_cast<int>(row));
            for (std::size_t i = 0; i < uniques_.size(); ++i) {
                uniques_[i].paint(result.image, cell_of(i), step, colours);
            }
            for (std::size_t number = 0; number < frames.size(); ++number) {
                const std::size_t unique = unique_of_frame_[number];
                if (const Rect cell = cell_of(unique); !cell.empty()) {
                    place(result.layout, row, number, frames[number], uniques_[unique].shown,
                          {cell.x + step, cell.y + step});
                }
            }
        }
        return result;
    }

private:
    /// What is painted, and as much of the clear border as the filter spreads that into.
    [[nodiscard]] Rect shown(const UniqueFrame& unique, int step) const {
        const Rect painted = unique.painted();
        if (painted.empty() || atlas_.sampling().filter == Filter::nearest) {
            return painted;
        }
        // On one grid for all frames, or the smaller levels would shimmer as an animation plays.
        const Rect wide = grown(painted, step);
        const Rect aligned = rect_between(wide.x & -step, wide.y & -step, round_up(wide.x + wide.width, step),
                                          round_up(wide.y + wide.height, step));
        if (atlas_.sampling().edge == Edge::soft) {
            return aligned;
        }
        return intersection(aligned,
                            bounding_rect(painted, {0, 0, unique.frame->size.width, unique.frame->size.height}));
    }

    const Atlas& atlas_;
    std::size_t rows_;
    std::vector<UniqueFrame> uniques_;
    std::vector<std::size_t> unique_of_frame_;
    std::uint64_t source_area_ = 0;
    int mip_levels_ = 0;
};

bool can_stay_in_place(const Atlas& atlas) {
    const auto [filter, edge] = atlas.sampling();
    return atlas.pages().size() == 1 && atlas.palette().height <= 1 && filter != Filter::mipmap &&
           (filter == Filter::nearest || edge == Edge::clamp);
}

} // namespace

BakedAtlas bake(const Atlas& atlas, int max_side) {
    std::uint64_t page_area = 0;
    for (const Image& page : atlas.pages()) {
        if (page.pixels.empty()) {
            throw Error(ErrorCode::invalid_argument, "a page has no pixels, and no texture from Renderer::use_texture");
        }
        page_area += page.pixels.size();
    }

    Repacker repacker(atlas);
    const std::uint64_t worth_trying =
        can_stay_in_place(atlas) ? 2 * page_area + area(1024, 1024) : 4 * area(max_side, max_side);
    if (repacker.source_area() <= worth_trying) {
        if (std::optional<BakedAtlas> packed = repacker.pack(max_side)) {
            return std::move(*packed);
        }
    }
    if (!can_stay_in_place(atlas)) {
        throw Error(ErrorCode::over_limit,
                    concat("its ", atlas.frames().size(), " frames, with their gutters and in every palette row, are ",
                           "above the limit for a texture, of ", max_side, " a side"));
    }
    BakedAtlas result{layout_in_place(atlas, max_side, false), atlas.pages().front()};
    if (!std::exchange(result.image.premultiplied, true)) {
        std::ranges::transform(result.image.pixels, result.image.pixels.begin(), premultiplied);
    }
    return result;
}

} // namespace flipsheet
