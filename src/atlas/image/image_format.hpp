#pragma once

#include <flipsheet/atlas/image.hpp>

#include <cstdint>
#include <limits>
#include <string_view>

namespace flipsheet {

/// The decoder counts in `int`.
inline constexpr std::size_t max_image_file_bytes = std::numeric_limits<int>::max();

enum class ImageFormat : std::uint8_t { unknown, png, jpeg, bmp, tga };

/// Told by the first 32 bytes of a file.
ImageFormat image_format(std::string_view bytes) noexcept;

/// The name of a kind of image that `load_image` knows and does not read; empty for anything else.
std::string_view unread_image_format(std::string_view bytes) noexcept;

/// Throws `Error` if one image or frame of this size is over the limits.
void check_size(std::int64_t width, std::int64_t height, const Limits& limits);

struct ImageHeader {
    Size size{};
    bool animated = false;
    bool apple = false; ///< A PNG rewritten by Xcode: premultiplied, with red and blue exchanged.
};

/// Decodes no pixels. Throws `Error` if it is no image that `load_image` reads, or is over the limits.
ImageHeader image_header(std::string_view bytes, const Limits& limits);

/// The part of that for a PNG.
ImageHeader png_header(std::string_view bytes, const Limits& limits);
/// Checks what the decoder does not: that the chunks which decide the pixels are undamaged.
void check_png(std::string_view bytes);
/// Checks what the decoder does not: that no Huffman table overflows its own, and that the scans are few.
void check_jpeg(std::string_view bytes);

} // namespace flipsheet
