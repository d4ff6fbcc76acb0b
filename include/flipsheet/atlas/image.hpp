#pragma once

#include <flipsheet/core/export.hpp>
#include <flipsheet/math/geometry.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace flipsheet {

struct Image {
    int width = 0;
    int height = 0;
    /// Row by row from the top. Left empty for a page that lives in the host's own texture.
    std::vector<Color> pixels{};
    bool premultiplied = false;

    /// The pixel at a place, counted from the top left. It is not checked that the pixel exists.
    [[nodiscard]] Color& at(int x, int y) { return pixels[place(x, y)]; }
    /// The pixel at a place, to read. It is not checked that the pixel exists.
    [[nodiscard]] const Color& at(int x, int y) const { return pixels[place(x, y)]; }

    friend bool operator==(const Image&, const Image&) = default;

private:
    [[nodiscard]] std::size_t place(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
};

/// What one load accepts. Each is checked before the memory is allocated.
struct Limits {
    int side = 16'384;                                     ///< Of an image or a frame, in pixels.
    std::size_t pixels = std::size_t{1} << 28U;            ///< Decoded, in a whole sheet.
    std::size_t frames = std::size_t{1} << 20U;            ///< In a whole sheet.
    std::size_t descriptor_bytes = std::size_t{64} << 20U; ///< Of a text file.
    int nesting = 64;                                      ///< Of JSON, XML, groups and references.
    std::size_t tiles = std::size_t{1} << 27U; ///< Cells in all the layers of a map, counted in blocks of 16x16.
};

/// Decodes a PNG, JPEG, BMP or TGA image, whose format is told by its content. Throws `Error`.
FLIPSHEET_API Image load_image(const std::filesystem::path& file, const Limits& limits = {});
/// Decodes a PNG, JPEG, BMP or TGA image from the bytes of its file. Throws `Error`.
FLIPSHEET_API Image load_image(std::span<const std::byte> bytes, const Limits& limits = {});

/// Saves an image as a PNG file, with straight alpha. It writes the whole file or nothing. Throws `Error`.
FLIPSHEET_API void save_png(const Image& image, const std::filesystem::path& file);

} // namespace flipsheet
