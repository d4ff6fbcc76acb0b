#include "sprites/instances/streams.hpp"

namespace flipsheet::stream {
namespace {

constexpr std::uint32_t side_mask = (1U << 15U) - 1;

/// Along one axis, the first texel of a quad that a crop keeps, and how many it keeps.
std::pair<std::uint32_t, std::uint32_t> cut(float low, float high, float first, std::uint32_t size,
                                            bool mirrored) noexcept {
    const auto texel = [=](float place) {
        return static_cast<std::uint32_t>(
            std::clamp((mirrored ? -place : place) - first, 0.0F, static_cast<float>(size)));
    };
    const std::uint32_t start = texel(mirrored ? high : low);
    return {start, std::max(texel(mirrored ? low : high), start) - start};
}

constexpr Vec2 swapped(Vec2 value) noexcept { return {value.y, value.x}; }

} // namespace

std::array<std::uint32_t, 2> outline_width_of(const QuadTable& table, const SheetLookup& sheet,
                                              const Part& part) noexcept {
    const Vec2 size = table.windows[sheet.first + std::min(part.frame, sheet.frames)].size;
    const auto along = [](Vec2 texel, std::uint32_t joined, bool mirrored) {
        return outline_bits(1 / std::max(std::hypot(texel.x, texel.y), 1e-6F),
                            mirrored ? (joined >> 1U | joined << 1U) & 3U : joined);
    };
    return {along(part.matrix.x, part.joined[0], size.x < 0), along(part.matrix.y, part.joined[1], size.y < 0)};
}

std::pair<Quad, FrameWindow> cropped(const QuadTable& table, const SheetLookup& sheet, const Part& part) noexcept {
    const std::uint32_t number = sheet.first + std::min(part.frame, sheet.frames);
    Quad quad = table.quads[number];
    FrameWindow window = table.windows[number];
    if (part.cropped) {
        const auto [left, width] =
            cut(part.crop[0], part.crop[2], window.first.x, quad.extent & side_mask, window.size.x < 0);
        const auto [top, height] =
            cut(part.crop[1], part.crop[3], window.first.y, quad.extent >> 15U & side_mask, window.size.y < 0);
        if (width == 0 || height == 0) {
            return {};
        }
        quad.place += quad.place >> 31U != 0 ? top + left * sheet.page_width : left + top * sheet.page_width;
        quad.extent = (quad.extent & quad_flips) | width | height << 15U;
        quad.corner += Vec2{left, top};
        window.first += Vec2{left, top};
    }
    if (!part.transposed) {
        return {quad, window};
    }
    const std::uint32_t extent = quad.extent;
    return {
        {quad.place ^ 1U << 31U,
         (extent >> 15U & side_mask) | (extent & side_mask) << 15U | (extent >> 31U) << 30U | (extent >> 30U) << 31U,
         swapped(quad.corner)},
        {swapped(window.first), swapped(window.size)}};
}

Mat2* Matrices::plain(const Chunk& chunk, const RowList& rows, Mat2* out) const {
    bool has_more = false; // Than the kernel takes.
    property::All::for_each([&]<class P>(P) {
        has_more |= (P::changes & change::matrix) != 0 && chunk.values(own_column<P>) != nullptr &&
                    !std::is_same_v<P, property::Scale> && !std::is_same_v<P, property::Rotation>;
    });
    if (has_more) {
        return rows.gather(out,
                           [this, own = OwnTransforms(chunk)](std::size_t row) { return matrix_of(own(row), y_axis); });
    }
    if (chunk.values(own_column<property::Rotation>) == nullptr) {
        return rows.gather(out, [scales = chunk.values_or_initial<own_column<property::Scale>>()](std::size_t row) {
            return Mat2{{scales[row].x, 0}, {0, scales[row].y}};
        });
    }
    alignas(Vec2) std::array<std::byte, chunk_rows * sizeof(Vec2)> scales; // NOLINT: written before it is read.
    std::array<float, chunk_rows> angles;                                  // NOLINT
    sprite_kernels().matrices(
        rows.packed(chunk.values_or_initial<own_column<property::Scale>>(), reinterpret_cast<Vec2*>(scales.data())),
        rows.packed(chunk.values_or_initial<own_column<property::Rotation>>(), angles.data()), rows.size(), out);
    return out + rows.size();
}

} // namespace flipsheet::stream
