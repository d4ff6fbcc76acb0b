#include "atlas/pack/texel_block.hpp"
#include "atlas/pack/unique_frame.hpp"
#include "core/memory.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace flipsheet {
namespace {

/// A band is about a megabyte, which stays in the cache from painting to uploading.
constexpr int band_texels = 1 << 18;

/// As `premultiplied`, on two channels at a time, in a loop that compilers vectorise.
void premultiply(Color* texels, int count) noexcept {
    constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Color{0, 0, 0, 255});
    constexpr int alpha_shift = std::countr_zero(alpha_bits);
    constexpr std::uint32_t pair = 0x00FF00FF;
    std::uint32_t common = alpha_bits;
    for (int i = 0; i < count; ++i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, texels + i, sizeof bits);
        common &= bits;
    }
    for (int i = 0; common != alpha_bits && i < count; ++i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, texels + i, sizeof bits);
        const auto scaled = [alpha = bits >> alpha_shift & 255U](std::uint32_t two) {
            const std::uint32_t product = (two & pair) * alpha + 0x00800080;
            return (product + (product >> 8U & pair)) >> 8U & pair;
        };
        bits = ((scaled(bits) | scaled(bits >> 8U) << 8U) & ~alpha_bits) | (bits & alpha_bits);
        std::memcpy(static_cast<void*>(texels + i), &bits, sizeof bits);
    }
}

/// Paints the part of a piece that lies in a band, which is clear.
void paint_piece(const TexelBlock::Piece& piece, const Image& page, int gutter, const Rect& band, Color* texels) {
    const auto& [frame, shown, cell, normals] = piece;
    const Rect stored = intersection(shown, frame.trimmed());
    const int end = std::min(cell.y + cell.height, band.y + band.height);
    for (int line = std::max(cell.y, band.y); line < end; ++line) {
        const int y = shown.y + std::clamp(line - cell.y - gutter, 0, shown.height - 1);
        if (y < stored.y || y >= stored.y + stored.height) {
            continue;
        }
        Color* const out = texels + std::ptrdiff_t{line - band.y} * band.width + cell.x + gutter;
        Color* const first = out + (stored.x - shown.x);
        if (frame.rotation == Rotation::none) {
            const Point from = page_texel(frame, {stored.x - frame.offset.x, y - frame.offset.y});
            // A frame's rows are too short and too far apart for the processor to see them coming.
            for (int x = 0; x < stored.width; x += 16) {
                prefetch_beyond(&page.at(from.x + x, from.y), 4 * sizeof(Color) * page.width);
            }
            std::copy_n(&page.at(from.x, from.y), stored.width, first);
        } else {
            const auto texel = UniqueFrame{&frame, &page}.row(y);
            for (int x = 0; x < stored.width; ++x) {
                first[x] = texel(stored.x + x);
            }
        }
        premultiply(first, page.premultiplied ? 0 : stored.width);
        std::fill(out - gutter, out, out[0]);
        std::fill(out + shown.width, out - gutter + cell.width, out[shown.width - 1]);
    }
}

/// Writes the next smaller level straight after one of that size.
void halve(Color* level, Size size) noexcept {
    Color* out = level + area(size.width, size.height);
    for (int y = 0; y < size.height; y += 2) {
        const Color* above = level + std::ptrdiff_t{y} * size.width;
        const Color* below = above + size.width;
        for (int x = 0; x < size.width; x += 2) {
            const auto mean = [&](std::uint8_t Color::*channel) {
                return static_cast<std::uint8_t>(
                    (above[x].*channel + above[x + 1].*channel + below[x].*channel + below[x + 1].*channel + 2) / 4);
            };
            *out++ = {mean(&Color::r), mean(&Color::g), mean(&Color::b), mean(&Color::a)};
        }
    }
}

} // namespace

TexelBlock::TexelBlock(Size size, int mip_levels, int gutter, std::vector<Piece> pieces)
    : size_(size), mip_levels_(mip_levels), gutter_(gutter),
      band_rows_(std::max(band_texels / size.width >> mip_levels, 1) << mip_levels), pieces_(std::move(pieces)) {}

TexelBlock::TexelBlock(Image texels, int mip_levels) : TexelBlock({texels.width, texels.height}, mip_levels, 0, {}) {
    const Rect all{0, 0, texels.width, texels.height};
    pieces_.push_back({whole_frame(0, all), all, all});
    own_page_ = std::move(texels);
}

Rect TexelBlock::band(int number) const noexcept {
    return {0, number * band_rows_, size_.width, std::min(band_rows_, size_.height - number * band_rows_)};
}

void TexelBlock::paint(std::span<const Image> pages, int number, std::vector<Color>& texels) {
    if (const std::scoped_lock lock(mutex_); !ahead_.empty() && !ahead_[number].empty()) {
        texels = std::exchange(ahead_[number], {});
        return;
    }
    paint_afresh(pages, number, texels);
}

void TexelBlock::paint_ahead(std::span<const Image> pages) {
    std::vector<std::vector<Color>> bands(static_cast<std::size_t>(band_count()));
    for (int number = 0; number < band_count(); ++number) {
        paint_afresh(pages, number, bands[number]);
    }
    const std::scoped_lock lock(mutex_);
    ahead_ = std::move(bands);
}

void TexelBlock::paint_afresh(std::span<const Image> pages, int number, std::vector<Color>& texels) const {
    const Rect rows = band(number);
    const auto first_level = static_cast<std::size_t>(area(rows.width, rows.height));
    texels.resize(first_level + (first_level - (first_level >> (2 * mip_levels_))) / 3);
    std::memset(static_cast<void*>(texels.data()), 0, first_level * sizeof(Color));
    for (const Piece& piece : pieces_) {
        const Image& page = own_page_ ? *own_page_ : pages[piece.frame.page];
        paint_piece(piece, piece.normals != nullptr ? *piece.normals : page, gutter_, rows, texels.data());
    }
    Color* level = texels.data();
    for (int shift = 0; shift < mip_levels_; ++shift) {
        halve(level, {rows.width >> shift, rows.height >> shift});
        level += first_level >> (2 * shift);
    }
}

} // namespace flipsheet
