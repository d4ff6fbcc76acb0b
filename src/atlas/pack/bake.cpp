#include "atlas/pack/bake.hpp"
#include "atlas/pack/unique_frame.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace flipsheet {
namespace {

/// Frames share blocks of up to this size, so that a sheet takes few calls to upload. A larger one is a block by
/// itself.
constexpr Size shared_block{1024, 256};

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

} // namespace

/// One call of `bake`.
class AtlasBaker::Job {
public:
    Job(AtlasBaker& baker, const Atlas& atlas, int max_side)
        : baker_(baker), cells_(baker.cells_), atlas_(atlas), normals_(AtlasData::of(atlas)->normals.get()),
          max_side_(max_side) {}

    BakedAtlas run() {
        const bool in_place = plan();
        result_.frames.resize(atlas_.frames().size());
        in_place ? use_pages() : pack_frames();
        if (atlas_.palette().height > 1) {
            add_palette();
        }
        return std::move(result_);
    }

private:
    /// A frame that no block holds yet.
    struct NewFrame {
        TexelBlock::Piece piece;
        Cell* cell;
    };

    [[nodiscard]] Key key_of(const Frame& frame) const {
        return {variant_,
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
        int tallest_frame = 0;
        for (const Key& key : keys) {
            const auto [width, height] = std::pair(key[4], key[5]);
            frame_area += area(width, height);
            with_gutters += area(width + 2, height + 2);
            longest_frame = std::max({longest_frame, width, height});
            tallest_frame = std::max(tallest_frame, key[6] % 2 == 0 ? height : width);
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
            page_would_do && normals_ == nullptr && longest_page <= max_side_ &&
            (frame_area > 2 * page_area + area(1024, 1024) || with_gutters > Quad::max_texels / 4 * 3);
        if ((in_place ? page_area : frame_area) > Quad::max_texels) {
            throw Error(ErrorCode::over_limit,
                        concat("its frames have more texels than the limit for one sheet, of ", Quad::max_texels));
        }
        result_.gutters = !in_place && (filter == Filter::mipmap || longest_frame + 2 <= max_side_);
        // Drivers' limits give other blocks only where they are small, or the frames are large.
        const int binding_limit = max_side_ < std::max(shared_block.width, longest_frame + 4 * step()) ? max_side_ : 0;
        variant_ = static_cast<int>(filter) | static_cast<int>(edge) << 2 | result_.mip_levels << 3 |
                   int{result_.gutters} << 6 | int{in_place} << 7 | binding_limit << 8;
        if (normals_ != nullptr) {
            // A power of two, so that most sheets have the same, and can share a texture unit.
            const auto rows = static_cast<unsigned>(std::max(tallest_frame + 6 * step(), 128));
            result_.normal_offset = std::min(static_cast<int>(std::bit_ceil(rows)), max_side_ / 2);
            variant_ |= std::countr_zero(static_cast<unsigned>(result_.normal_offset)) << 24;
        }
        return in_place;
    }

    /// The most rows of frames in a block.
    [[nodiscard]] int most_rows() const { return normals_ != nullptr ? result_.normal_offset : max_side_; }

    void use_pages() {
        for (std::size_t number = 0; number < atlas_.pages().size(); ++number) {
            Cell& cell = cells_[{variant_, static_cast<int>(number)}];
            std::shared_ptr<TexelBlock> block = cell.block.lock();
            if (const Image& page = atlas_.pages()[number]; !block) {
                const Rect all{0, 0, page.width, page.height};
                block = std::make_shared<TexelBlock>(
                    Size{page.width, page.height}, 0, 0,
                    std::vector<TexelBlock::Piece>{{whole_frame(static_cast<int>(number), all), all, all}});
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
        std::vector<std::shared_ptr<TexelBlock>> in_use; // Or another thread could drop one meanwhile.
        std::erase_if(cells_, [&](const auto& entry) { return !in_use.emplace_back(entry.second.block.lock()); });
        std::vector<const Cell*> cell_of_frame;
        std::vector<NewFrame> small;
        for (const Frame& frame : atlas_.frames()) {
            const auto [entry, is_new] = cells_.try_emplace(key_of(frame));
            if (cell_of_frame.push_back(&entry->second); is_new) {
                add_frame({{frame}, &entry->second}, cell_of_frame.size() - 1, small);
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

    [[nodiscard]] int shared_rows() const { return normals_ != nullptr ? most_rows() : shared_block.height; }
    [[nodiscard]] int gutter() const { return result_.gutters ? step() : 0; }

    void add_frame(NewFrame added, std::size_t number, std::vector<NewFrame>& small) {
        auto& [frame, shown, area, normals] = added.piece;
        shown = shown_part({&frame, &atlas_.pages()[frame.page]}, atlas_.sampling(), step());
        area = {0, 0, round_up(shown.width + 2 * gutter(), step()), round_up(shown.height + 2 * gutter(), step())};
        if (shown.empty()) {
            return;
        }
        if (area.width > max_side_ || area.height > most_rows()) {
            result_.left_out = concat("frame ", number, ", of ", frame.rect.width, "x", frame.rect.height,
                                      ", is with its gutters", normals_ != nullptr ? " and normal map" : "",
                                      " above the limit for a texture, of ", max_side_, " a side");
        } else if (area.width <= shared_block.width && area.height <= shared_rows()) {
            small.push_back(added);
        } else {
            add_block({area.width, area.height}, {&added, 1});
        }
    }

    /// A row has frames of much the same height, and a block has rows of much the same width, so it has few gaps.
    void share_blocks(std::span<NewFrame> frames) {
        std::ranges::stable_sort(frames, std::greater(), [](const NewFrame& frame) { return frame.piece.area.height; });
        const Size most{std::min(shared_block.width, max_side_), std::min(shared_rows(), max_side_)};
        Size block;
        std::size_t block_start = 0;
        for (std::size_t first = 0, end = 0; first < frames.size(); first = end) {
            Size row{0, frames[first].piece.area.height};
            for (; end < frames.size() && row.width + frames[end].piece.area.width <= most.width &&
                   4 * frames[end].piece.area.height >= 3 * row.height;
                 ++end) {
                frames[end].piece.area.x = std::exchange(row.width, row.width + frames[end].piece.area.width);
            }
            if (block.height + row.height > most.height || 8 * std::abs(row.width - block.width) > block.width) {
                add_block(std::exchange(block, {}), frames.subspan(block_start, first - block_start));
                block_start = first;
            }
            for (NewFrame& frame : frames.subspan(first, end - first)) {
                frame.piece.area.y = block.height;
            }
            block = {std::max(block.width, row.width), block.height + row.height};
        }
        add_block(block, frames.subspan(block_start));
    }

    void add_block(Size size, std::span<const NewFrame> frames) {
        if (frames.empty()) {
            return;
        }
        std::vector<TexelBlock::Piece> pieces(frames.size());
        std::ranges::transform(frames, pieces.begin(), &NewFrame::piece);
        for (const NewFrame& frame : frames.first(normals_ != nullptr ? frames.size() : 0)) {
            TexelBlock::Piece& below = pieces.emplace_back(frame.piece);
            below.area.y += result_.normal_offset;
            below.normals = &(*normals_)[below.frame.page];
        }
        size.height += result_.normal_offset;
        const std::shared_ptr<TexelBlock>& block = result_.blocks.emplace_back(
            std::make_shared<TexelBlock>(size, result_.mip_levels, gutter(), std::move(pieces)));
        for (const auto& [piece, cell] : frames) {
            *cell = {block, {piece.area.x + gutter(), piece.area.y + gutter()}, piece.shown};
        }
    }

    void add_palette() {
        std::erase_if(baker_.palettes_, [](const auto& known) { return known.second.expired(); });
        std::weak_ptr<const PaletteTable>& known = baker_.palettes_[{variant_, &atlas_.palette()}];
        if (result_.palette = known.lock(); !result_.palette) {
            known = result_.palette = std::make_shared<PaletteTable>(atlas_, result_.mip_levels, max_side_);
        }
        result_.blocks.push_back(result_.palette->block);
    }

    AtlasBaker& baker_;
    std::map<Key, Cell>& cells_;
    const Atlas& atlas_;
    const std::vector<Image>* normals_;
    int max_side_;
    int variant_ = 0;
    BakedAtlas result_;
};

BakedAtlas AtlasBaker::bake(const Atlas& atlas, int max_side) {
    const std::scoped_lock lock(mutex_);
    const BakedAtlas kept_so_far = std::exchange(ahead_, {});
    return Job(*this, atlas, max_side).run();
}

void AtlasBaker::bake_ahead(const Atlas& atlas) {
    BakedAtlas baked = bake(atlas, Quad::max_side);
    for (const std::shared_ptr<TexelBlock>& block : baked.blocks) {
        block->paint_ahead(atlas.pages());
    }
    const std::scoped_lock lock(mutex_);
    ahead_ = std::move(baked);
}

} // namespace flipsheet
