#include "atlas/pack/bake.hpp"
#include "atlas/pack/unique_frame.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace flipsheet {
namespace {

/// Frames of up to this side share blocks up to `shared_block_width` wide. A larger one is a block by itself.
constexpr int small_cell_side = 48;
constexpr int shared_block_width = 256;

/// `step` is a power of two.
int round_up(int value, int step) { return (value + step - 1) & -step; }

/// What is painted, and as much of the clear border as the filter spreads that into.
Rect shown_part(const UniqueFrame& unique, Sampling sampling, int step) {
    const Rect painted = unique.painted();
    if (painted.empty() || sampling.filter == Filter::nearest) {
        return painted;
    }
    // On one grid for all frames, or the smaller levels would shimmer as an animation plays.
    const Rect wide = grown(painted, step);
    const Rect aligned = rect_between(wide.x & -step, wide.y & -step, round_up(wide.x + wide.width, step),
                                      round_up(wide.y + wide.height, step));
    if (sampling.edge == Edge::soft) {
        return aligned;
    }
    return intersection(aligned, bounding_rect(painted, {0, 0, unique.frame->size.width, unique.frame->size.height}));
}

Image premultiplied_copy(Image image) {
    if (!std::exchange(image.premultiplied, true)) {
        std::ranges::transform(image.pixels, image.pixels.begin(), premultiplied);
    }
    return image;
}

} // namespace

/// One call of `bake`.
class AtlasBaker::Job {
public:
    Job(std::map<Key, Cell>& cells, const Atlas& atlas, int max_side)
        : cells_(cells), atlas_(atlas), max_side_(max_side) {}

    BakedAtlas run() {
        const bool in_place = plan();
        result_.frames.resize(atlas_.frames().size());
        in_place ? use_pages() : pack_frames();
        return std::move(result_);
    }

private:
    /// A frame that no block holds yet.
    struct NewFrame {
        UniqueFrame unique;
        Cell* cell;
        Rect area{}; ///< In its block, with its gutter.
    };

    [[nodiscard]] Key key_of(const Frame& frame) const {
        return {result_.variant,
                frame.page,
                frame.rect.x,
                frame.rect.y,
                frame.rect.width,
                frame.rect.height,
                static_cast<int>(frame.rotation),
                frame.offset.x,
                frame.offset.y,
                frame.size.width,
                frame.size.height};
    }
    [[nodiscard]] int step() const { return 1 << result_.mip_levels; }

    /// Returns whether the pages are to be the blocks.
    bool plan() {
        std::uint64_t page_area = 0;
        int longest_page = 0;
        for (const Image& page : atlas_.pages()) {
            if (page.pixels.empty()) {
                throw Error(ErrorCode::invalid_argument,
                            "a page has no pixels, and no texture from Renderer::use_texture");
            }
            page_area += page.pixels.size();
            longest_page = std::max({longest_page, page.width, page.height});
        }
        std::vector<Key> keys(atlas_.frames().size());
        std::ranges::transform(atlas_.frames(), keys.begin(), [this](const Frame& frame) { return key_of(frame); });
        std::ranges::sort(keys);
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        std::uint64_t frame_area = 0;
        std::uint64_t with_gutters = 0;
        int longest_frame = 0;
        for (const Key& key : keys) {
            const auto [width, height] = std::pair(key[4], key[5]);
            frame_area += area(width, height);
            with_gutters += area(width + 2, height + 2);
            longest_frame = std::max({longest_frame, width, height});
        }

        const auto [filter, edge] = atlas_.sampling();
        if (filter == Filter::mipmap) {
            // Down to two texels for a frame of average size, since each level doubles the gutters.
            const auto side_bits =
                static_cast<int>(std::bit_width(frame_area / std::max<std::size_t>(keys.size(), 1)) - 1) / 2;
            result_.mip_levels = std::clamp(side_bits - 1, 2, 4);
        }
        const bool page_would_do = filter == Filter::nearest || (filter != Filter::mipmap && edge == Edge::clamp);
        const bool in_place =
            page_would_do && longest_page <= max_side_ &&
            (frame_area > 2 * page_area + area(1024, 1024) || with_gutters > Quad::max_texels / 4 * 3);
        if ((in_place ? page_area : frame_area) > Quad::max_texels) {
            throw Error(ErrorCode::over_limit,
                        concat("its frames have more texels than the limit for one sheet, of ", Quad::max_texels));
        }
        result_.gutters = !in_place && (filter == Filter::mipmap || longest_frame + 2 <= max_side_);
        result_.variant = static_cast<int>(filter) | static_cast<int>(edge) << 2 | result_.mip_levels << 3 |
                          int{result_.gutters} << 6 | int{in_place} << 7;
        return in_place;
    }

    void use_pages() {
        for (std::size_t number = 0; number < atlas_.pages().size(); ++number) {
            Cell& cell = cells_[{result_.variant, static_cast<int>(number)}];
            std::shared_ptr<TexelBlock> block = cell.block.lock();
            if (const Image& page = atlas_.pages()[number]; !block) {
                block = std::make_shared<TexelBlock>(TexelBlock{
                    {page.width, page.height}, [atlas = atlas_, &page] { return premultiplied_copy(page); }});
            }
            cell.block = result_.blocks.emplace_back(block);
        }
        std::ranges::transform(atlas_.frames(), result_.frames.begin(), [this](const Frame& frame) {
            FrameLayout layout = layout_on_page(frame, atlas_.pages()[frame.page], false);
            layout.block = static_cast<std::uint32_t>(frame.page);
            return layout;
        });
    }

    void pack_frames() {
        std::erase_if(cells_, [](const auto& entry) { return entry.second.block.expired(); });
        std::vector<const Cell*> cell_of_frame;
        std::vector<NewFrame> small;
        for (const Frame& frame : atlas_.frames()) {
            const auto [entry, is_new] = cells_.try_emplace(key_of(frame));
            if (cell_of_frame.push_back(&entry->second); is_new) {
                add_frame({{&frame, &atlas_.pages()[frame.page]}, &entry->second}, cell_of_frame.size() - 1, small);
            }
        }
        share_blocks(small);

        std::unordered_map<const TexelBlock*, std::uint32_t> numbers;
        std::vector<std::shared_ptr<TexelBlock>> blocks;
        for (std::size_t number = 0; number < cell_of_frame.size(); ++number) {
            const Cell& cell = *cell_of_frame[number];
            if (const std::shared_ptr<TexelBlock> block = cell.block.lock()) {
                const auto [entry, is_new] =
                    numbers.try_emplace(block.get(), static_cast<std::uint32_t>(blocks.size()));
                blocks.insert(blocks.end(), is_new ? 1 : 0, block);
                result_.frames[number] = upright_layout(atlas_.frames()[number], cell.shown, cell.origin);
                result_.frames[number].block = entry->second;
            }
        }
        result_.blocks = std::move(blocks);
    }

    [[nodiscard]] int gutter() const { return result_.gutters ? step() : 0; }

    void add_frame(NewFrame added, std::size_t number, std::vector<NewFrame>& small) {
        const Rect shown = added.unique.shown = shown_part(added.unique, atlas_.sampling(), step());
        added.area = {0, 0, round_up(shown.width + 2 * gutter(), step()),
                      round_up(shown.height + 2 * gutter(), step())};
        const int side = std::max(added.area.width, added.area.height);
        if (shown.empty()) {
            return;
        }
        if (side > max_side_) {
            const Rect& rect = added.unique.frame->rect;
            result_.left_out = concat("frame ", number, ", of ", rect.width, "x", rect.height,
                                      ", is with its gutters above the limit for a texture, of ", max_side_, " a side");
        } else if (side <= small_cell_side) {
            small.push_back(added);
        } else {
            add_block({added.area.width, added.area.height}, {added});
        }
    }

    /// Each block is one row of frames of much the same height, so it has next to no gaps.
    void share_blocks(std::vector<NewFrame>& frames) {
        std::ranges::stable_sort(frames, std::greater(), [](const NewFrame& frame) { return frame.area.height; });
        for (auto first = frames.begin(); first != frames.end();) {
            const int height = first->area.height;
            int width = 0;
            auto end = first;
            for (; end != frames.end() && width + end->area.width <= std::min(shared_block_width, max_side_) &&
                   4 * end->area.height >= 3 * height;
                 ++end) {
                end->area.x = std::exchange(width, width + end->area.width);
            }
            add_block({width, height}, {first, end});
            first = end;
        }
    }

    void add_block(Size size, const std::vector<NewFrame>& frames) {
        // The copy of the atlas keeps the frames and pages alive until they are painted.
        const auto paint = [size, frames, atlas = atlas_, gutter = gutter()] {
            Image image{size.width, size.height,
                        std::vector(static_cast<std::size_t>(area(size.width, size.height)), transparent), true};
            for (const NewFrame& frame : frames) {
                frame.unique.paint(image, frame.area, gutter);
            }
            return image;
        };
        const std::shared_ptr<TexelBlock>& block =
            result_.blocks.emplace_back(std::make_shared<TexelBlock>(TexelBlock{size, paint}));
        for (const NewFrame& frame : frames) {
            *frame.cell = {block, {frame.area.x + gutter(), frame.area.y + gutter()}, frame.unique.shown};
        }
    }

    std::map<Key, Cell>& cells_;
    const Atlas& atlas_;
    int max_side_;
    BakedAtlas result_;
};

BakedAtlas AtlasBaker::bake(const Atlas& atlas, int max_side) { return Job(cells_, atlas, max_side).run(); }

} // namespace flipsheet
