#pragma once

// Writers of the binary formats, from their specifications. Bytes are kept in strings.

#include <flipsheet/atlas/image.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet::test {

/// Each value in `size` bytes.
std::string little(int size, std::initializer_list<std::int64_t> values);
std::string big32(std::initializer_list<std::uint32_t> values);
std::string deflated(std::string_view bytes);

/// A picture from rows of letters, such as "AB./.CD": a dot is transparent, and each letter an opaque colour.
Image drawing(std::string_view rows);
/// The reverse, with '?' for any other colour.
std::string letters(const Image& image);
Color color_of(char letter);
std::string rgba_bytes(const Image& image);

std::string png_chunk(std::string_view type, std::string_view data);
struct PngDesc {
    Size size{};
    int depth = 8;
    int color_type = 6;
    bool interlaced = false;
    std::string rows{};   ///< Each with its filter byte.
    std::string chunks{}; ///< Go before the data.
};
std::string png(const PngDesc& desc);
std::string png(const Image& image);
std::string bmp(const Image& image);
std::string tga(const Image& image);
std::string jpeg(const Image& image);

struct GifPicture {
    std::string_view rows{}; ///< Of the letters A to G, and dots.
    Point at{};
    int delay = 10; ///< In hundredths of a second.
    int disposal = 0;
    bool interlaced = false; ///< `rows` are then in the order in which they are stored.
};
/// A negative `loops` leaves the count out.
std::string gif(Size screen, const std::vector<GifPicture>& pictures, int loops = -1);

/// A lossless WebP of one colour for each letter. With several it is animated, and each lasts 50 ms more than the last.
std::string webp(Size size, std::string_view colors, int plays = 0);

namespace ase {

std::string chunk(int type, std::string_view data);
std::string text(std::string_view value);

struct LayerDesc {
    std::string_view name = "layer";
    int flags = 1; ///< 1 visible, 8 background, 64 reference.
    int type = 0;  ///< 1 group, 2 tilemap.
    int level = 0;
    int blend = 0;
    int opacity = 255;
};
std::string layer(const LayerDesc& desc = {});

struct CelDesc {
    int layer = 0;
    Point at{};
    int opacity = 255;
    int z_index = 0;
};
std::string raw_cel(const CelDesc& desc, Size size, std::string_view pixels);
/// Compressed RGBA.
std::string cel(const CelDesc& desc, const Image& image);
std::string linked_cel(const CelDesc& desc, int frame);
/// Above the id are the bits that flip in x, in y and diagonally, from the top.
std::string tilemap_cel(const CelDesc& desc, Size size, std::initializer_list<std::int64_t> tiles);
/// RGBA tiles, one below the other.
std::string tileset(Size tile, const Image& strip);

struct TagDesc {
    std::string_view name{};
    int first = 0;
    int last = 0;
    int direction = 0;
    int repeat = 0;
};
std::string tags(const std::vector<TagDesc>& list);
std::string user_data(std::string_view value);
std::string palette(std::string_view colors);
std::string old_palette(std::string_view colors);
/// A key is its frame, x, y, width and height, and then a pivot if the slice has one.
std::string slice(std::string_view name, std::initializer_list<std::initializer_list<std::int64_t>> keys);

struct FrameDesc {
    std::vector<std::string> chunks{};
    int duration = 100;
};
struct Header {
    Size canvas{1, 1};
    int depth = 32;
    int flags = 1; ///< 1 if layers have opacity, 2 if groups are composed.
    int transparent_index = 0;
    int speed = 100;
};
std::string file(const Header& header, const std::vector<FrameDesc>& frames);

} // namespace ase
} // namespace flipsheet::test
