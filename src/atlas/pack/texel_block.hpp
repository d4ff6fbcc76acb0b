#pragma once

#include <flipsheet/atlas/atlas.hpp>

#include <mutex>
#include <optional>

namespace flipsheet {

/// A rectangle of texels that is given room on a texture as a whole. It holds only the plan of its texels, and paints
/// them when they are wanted, one *band* of rows at a time. Any thread may use it.
class TexelBlock {
public:
    /// A frame within the block.
    struct Piece {
        Frame frame{};
        Rect shown{};                   ///< In the untrimmed frame.
        Rect area{};                    ///< In the block, with its gutter, into which the outermost pixels repeat.
        const Image* normals = nullptr; ///< Stands for the frame's page. Each atlas that has the block holds it.
    };

    /// The sides of the block and of each area are multiples of 2 to the power `mip_levels`.
    TexelBlock(Size size, int mip_levels, int gutter, std::vector<Piece> pieces);
    /// A block of texels that are on no atlas's page.
    TexelBlock(Image texels, int mip_levels);

    [[nodiscard]] Size size() const noexcept { return size_; }
    [[nodiscard]] int band_count() const noexcept { return (size_.height + band_rows_ - 1) / band_rows_; }
    [[nodiscard]] Rect band(int number) const noexcept;

    /// Replaces `texels` by those of a band, premultiplied: its first level, and then each smaller one.
    /// `pages` are those of the atlas that the frames are from.
    void paint(std::span<const Image> pages, int number, std::vector<Color>& texels);
    /// Paints all the bands now, and keeps each until `paint` is asked for it.
    void paint_ahead(std::span<const Image> pages);

private:
    void paint_afresh(std::span<const Image> pages, int number, std::vector<Color>& texels) const;

    Size size_;
    int mip_levels_;
    int gutter_;
    int band_rows_;
    std::vector<Piece> pieces_;
    std::optional<Image> own_page_;
    std::mutex mutex_;
    std::vector<std::vector<Color>> ahead_; ///< By band.
};

} // namespace flipsheet
