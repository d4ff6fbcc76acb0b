#include "gl/layout.hpp"

#include "atlas/atlas_data.hpp"
#include "atlas/rect_pack.hpp"
#include "core/text.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

namespace flipsheet::gl {
namespace {

/// Frames times palette rows. Blank and repeated frames take no room on a texture, so its size does not bound this.
constexpr std::size_t max_quads = std::size_t{1} << 24U;

std::uint64_t area(int width, int height) { return static_cast<std::uint64_t>(width) * height; }

Rect grown(const Rect& rect, int by) { return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by}; }

Rect between(int left, int top, int right, int bottom) { return {left, top, right - left, bottom - top}; }

Rect common(const Rect& a, const Rect& b) {
    return between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.x + a.width, b.x + b.width),
                   std::min(a.y + a.height, b.y + b.height));
}

Rect around(const Rect& a, const Rect& b) {
    return between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x + a.width, b.x + b.width),
                   std::max(a.y + a.height, b.y + b.height));
}

/// `step` is a power of two.
int round_up(int value, int step) { return (value + step - 1) & -step; }

Color premultiplied(Color color) {
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

/// How a frame's texels run on a texture, compared with upright.
struct Lie {
    bool transposed = false;
    bool mirror_x = false;
    bool mirror_y = false;
};

/// Gives frame `number`, in one palette row, the quad that shows its part `shown` from the texels at `origin`.
void place(Layout& layout, std::size_t row, std::size_t number, const Frame& frame, const Rect& shown, Point origin,
           Lie lie = {}) {
    const Vec2 first{shown.x + (lie.mirror_x ? shown.width : 0), shown.y + (lie.mirror_y ? shown.height : 0)};
    const Vec2 sign{lie.mirror_x ? -1 : 1, lie.mirror_y ? -1 : 1};
    const auto bits = [](int value, unsigned shift) { return static_cast<std::uint32_t>(value) << shift; };
    layout.quads[row * layout.windows.size() + number] = {
        bits(origin.x, 0) | bits(origin.y, 14) | bits(lie.transposed, 31),
        bits(shown.width, 0) | bits(shown.height, 15) | bits(lie.mirror_x, 30) | bits(lie.mirror_y, 31),
        {(first.x - frame.pivot.x) * sign.x, (first.y - frame.pivot.y) * sign.y}};
    const Vec2 size{std::max(frame.size.width, 1), std::max(frame.size.height, 1)};
    layout.windows[number] = {{first.x / size.x, first.y / size.y}, {sign.x / size.x, sign.y / size.y}};
}

/// One row of a palette: what each colour of the art becomes.
class Recolouring {
public:
    Recolouring() = default;
    Recolouring(const Image& palette, int row) {
        for (int x = 0; row > 0 && x < palette.width; ++x) {
            if (const Color from = colour_at(palette, x, 0); from.a > 0) {
                swaps_.emplace(rgb(from), colour_at(palette, x, row));
            }
        }
    }

    /// Takes a texel of `page` to its premultiplied colour.
    [[nodiscard]] Color apply(const Image& page, Color texel) const {
        if (!swaps_.empty() && texel.a > 0) {
            const auto swap = swaps_.find(rgb(page.premultiplied ? straight_alpha(texel) : texel));
            if (swap != swaps_.end()) {
                Color color = swap->second;
                color.a = static_cast<std::uint8_t>((color.a * texel.a + 127) / 255);
                return premultiplied(color);
            }
        }
        return page.premultiplied ? texel : premultiplied(texel);
    }

private:
    static int rgb(Color color) { return color.r << 16 | color.g << 8 | color.b; }
    static Color colour_at(const Image& image, int x, int y) {
        return image.premultiplied ? straight_alpha(image.at(x, y)) : image.at(x, y);
    }

    std::unordered_map<int, Color> swaps_;
};

/// The pixels of one or more frames that differ only in their pivots.
struct Piece {
    const Frame* frame = nullptr;
    const Image* page = nullptr;
    Rect shown{}; ///< In the untrimmed frame. Empty if all is clear.

    /// A row of the trimmed part, upright: `texel(x)` for x counted in the untrimmed frame.
    [[nodiscard]] auto row(int y) const {
        const auto place_of = [&](int x) {
            const Point texel = page_texel(*frame, {x, y - frame->offset.y});
            return std::ptrdiff_t{texel.y} * page->width + texel.x;
        };
        return [first = page->pixels.data() + place_of(0), stride = place_of(1) - place_of(0),
                left = frame->offset.x](int x) { return first[(x - left) * stride]; };
    }

    /// The least rectangle outside which all is clear.
    [[nodiscard]] Rect painted() const {
        // A premultiplied texel with colour and no alpha adds light.
        const auto clear = [&](Color texel) { return page->premultiplied ? texel == transparent : texel.a == 0; };
        const Rect trimmed = frame->trimmed();
        std::optional<Rect> bounds;
        for (int y = trimmed.y; !trimmed.empty() && y < trimmed.y + trimmed.height; ++y) {
            const auto texel = row(y);
            int left = trimmed.x;
            int right = trimmed.x + trimmed.width;
            while (left < right && clear(texel(left))) {
                ++left;
            }
            while (left < right && clear(texel(right - 1))) {
                --right;
            }
            if (const Rect part = between(left, y, right, y + 1); !part.empty()) {
                bounds = around(bounds.value_or(part), part);
            }
        }
        return bounds.value_or(Rect{});
    }

    /// Fills a clear cell with what is shown, whose outermost pixels repeat into the gutter.
    void paint(Image& image, const Rect& cell, int gutter, const Recolouring& colours) const {
        const Rect stored = common(shown, frame->trimmed());
        for (int line = 0; line < cell.height; ++line) {
            const int y = shown.y + std::clamp(line - gutter, 0, shown.height - 1);
            if (y < stored.y || y >= stored.y + stored.height) {
                continue;
            }
            const auto texel = row(y);
            Color* const out = &image.at(cell.x + gutter, cell.y + line);
            for (int x = stored.x; x < stored.x + stored.width; ++x) {
                out[x - shown.x] = colours.apply(*page, texel(x));
            }
            std::fill(out - gutter, out, out[0]);
            std::fill(out + shown.width, out - gutter + cell.width, out[shown.width - 1]);
        }
    }
};

/// Lays an atlas out afresh.
class Repacker {
public:
    explicit Repacker(const Atlas& atlas) : atlas_(atlas), rows_(std::max(atlas.palette().height, 1)) {
        std::map<std::array<int, 10>, std::size_t> known;
        for (const Frame& frame : atlas.frames()) {
            const auto [entry, is_new] = known.try_emplace(
                {frame.page, frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height,
                 static_cast<int>(frame.rotation), frame.offset.x, frame.offset.y, frame.size.width, frame.size.height},
                pieces_.size());
            if (is_new) {
                pieces_.push_back({&frame, &atlas.pages()[frame.page]});
                source_area_ += area(frame.rect.width, frame.rect.height);
            }
            piece_of_frame_.push_back(entry->second);
        }
        if (atlas.sampling().filter == Filter::mipmap && !pieces_.empty()) {
            // Down to two texels for a frame of average size, since each level doubles the gutters.
            const auto side_bits = static_cast<int>(std::bit_width(source_area_ / pieces_.size()) - 1) / 2;
            mip_levels_ = std::clamp(side_bits - 1, 2, 4);
        }
    }

    /// Of all the different frames. It exceeds that of the pages if frames overlap.
    [[nodiscard]] std::uint64_t source_area() const { return source_area_; }

    /// Nothing if it does not fit.
    std::optional<Stitched> pack(int max_side) {
        if (atlas_.frames().size() > max_quads / rows_) {
            return std::nullopt;
        }
        const int step = 1 << mip_levels_;
        std::vector<Size> cells; // In texels of the smallest level, so that none of those is shared by two frames.
        std::uint64_t total = 0;
        for (Piece& piece : pieces_) {
            piece.shown = shown(piece, step);
            const Rect outer = piece.shown.empty() ? Rect{} : grown(piece.shown, step);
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
        Stitched result{{size, mip_levels_, true, rows_, std::vector<Quad>(frames.size() * rows_),
                         std::vector<FrameWindow>(frames.size())},
                        {size.width, size.height,
                         std::vector(static_cast<std::size_t>(area(size.width, size.height)), transparent), true}};
        for (std::size_t row = 0; row < rows_; ++row) {
            const auto cell_of = [&](std::size_t piece) {
                const std::size_t i = piece * rows_ + row;
                const Point at = packed.places[i].at;
                return Rect{at.x * step, at.y * step, cells[i].width * step, cells[i].height * step};
            };
            const Recolouring colours(atlas_.palette(), static_cast<int>(row));
            for (std::size_t i = 0; i < pieces_.size(); ++i) {
                pieces_[i].paint(result.image, cell_of(i), step, colours);
            }
            for (std::size_t number = 0; number < frames.size(); ++number) {
                const std::size_t piece = piece_of_frame_[number];
                if (const Rect cell = cell_of(piece); !cell.empty()) {
                    place(result.layout, row, number, frames[number], pieces_[piece].shown,
                          {cell.x + step, cell.y + step});
                }
            }
        }
        return result;
    }

private:
    /// What is painted, and as much of the clear border as the filter spreads that into.
    [[nodiscard]] Rect shown(const Piece& piece, int step) const {
        const Rect painted = piece.painted();
        if (painted.empty() || atlas_.sampling().filter == Filter::nearest) {
            return painted;
        }
        // On one grid for all frames, or the smaller levels would shimmer as an animation plays.
        const Rect wide = grown(painted, step);
        const Rect aligned = between(wide.x & -step, wide.y & -step, round_up(wide.x + wide.width, step),
                                     round_up(wide.y + wide.height, step));
        if (atlas_.sampling().edge == Edge::soft) {
            return aligned;
        }
        return common(aligned, around(painted, {0, 0, piece.frame->size.width, piece.frame->size.height}));
    }

    const Atlas& atlas_;
    std::size_t rows_;
    std::vector<Piece> pieces_;
    std::vector<std::size_t> piece_of_frame_;
    std::uint64_t source_area_ = 0;
    int mip_levels_ = 0;
};

bool can_stay_in_place(const Atlas& atlas) {
    const auto [filter, edge] = atlas.sampling();
    return atlas.pages().size() == 1 && atlas.palette().height <= 1 && filter != Filter::mipmap &&
           (filter == Filter::nearest || edge == Edge::clamp);
}

} // namespace

Layout layout_in_place(const Atlas& atlas, int max_side, bool bottom_up) {
    const Image& page = atlas.pages().front();
    if (std::max(page.width, page.height) > max_side) {
        throw Error(ErrorCode::over_limit, concat("its page of ", page.width, "x", page.height,
                                                  " is above the limit for a texture, of ", max_side, " a side"));
    }
    const auto frames = atlas.frames();
    Layout layout{.size = {page.width, page.height},
                  .quads = std::vector<Quad>(frames.size()),
                  .windows = std::vector<FrameWindow>(frames.size())};
    for (std::size_t number = 0; number < frames.size(); ++number) {
        const Frame& frame = frames[number];
        const Rotation turn = frame.rotation;
        Lie lie{.transposed = turn == Rotation::clockwise || turn == Rotation::counterclockwise,
                .mirror_x = turn == Rotation::half || turn == Rotation::counterclockwise,
                .mirror_y = turn == Rotation::half || turn == Rotation::clockwise};
        Point origin{frame.rect.x, frame.rect.y};
        if (bottom_up) {
            origin.y = page.height - frame.rect.y - frame.rect.height;
            (lie.transposed ? lie.mirror_x : lie.mirror_y) ^= true;
        }
        if (!frame.rect.empty()) {
            place(layout, 0, number, frame, frame.trimmed(), origin, lie);
        }
    }
    return layout;
}

Stitched stitch(const Atlas& atlas, int max_side) {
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
        if (std::optional<Stitched> packed = repacker.pack(max_side)) {
            return std::move(*packed);
        }
    }
    if (!can_stay_in_place(atlas)) {
        throw Error(ErrorCode::over_limit,
                    concat("its ", atlas.frames().size(), " frames, with their gutters and in every palette row, are ",
                           "above the limit for a texture, of ", max_side, " a side"));
    }
    Stitched result{layout_in_place(atlas, max_side, false), atlas.pages().front()};
    if (!std::exchange(result.image.premultiplied, true)) {
        std::ranges::transform(result.image.pixels, result.image.pixels.begin(), premultiplied);
    }
    return result;
}

} // namespace flipsheet::gl
