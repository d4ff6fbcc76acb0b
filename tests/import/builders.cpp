#include "import/builders.hpp"

#include <algorithm>
#include <cstdlib>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace flipsheet::test {
namespace {

std::string zeros(std::size_t count) { return std::string(count, '\0'); }
template <class List> std::int64_t count_of(const List& list) { return static_cast<std::int64_t>(list.size()); }

void append_to(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

std::string rgb_bytes(char letter) { return rgba_bytes({1, 1, {color_of(letter)}}).substr(0, 3); }

/// Codes of 8 bits that stay so, because the table is cleared before it fills.
std::string gif_data(std::string_view rows) {
    constexpr char clear = '\x80';
    std::string data = "\x07";
    for (const char letter : rows) {
        if (letter != '/') {
            data += {2, clear, letter == '.' ? '\x07' : static_cast<char>(letter - 'A')};
        }
    }
    return data + little(1, {1, 0x81, 0});
}

} // namespace

std::string little(int size, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int i = 0; i < size; ++i) {
            bytes += static_cast<char>(value >> (8 * i));
        }
    }
    return bytes;
}

std::string big32(std::initializer_list<std::uint32_t> values) {
    std::string bytes;
    for (const std::uint32_t value : values) {
        const std::string reversed = little(4, {value});
        bytes.append(reversed.rbegin(), reversed.rend());
    }
    return bytes;
}

std::string deflated(std::string_view bytes) {
    std::vector<unsigned char> input(bytes.begin(), bytes.end());
    int size = 0;
    unsigned char* data = stbi_zlib_compress(input.data(), static_cast<int>(input.size()), &size, 5);
    std::string result;
    append_to(&result, data, size);
    std::free(data);
    return result;
}

Color color_of(char letter) {
    const auto channel = [letter](int factor) { return static_cast<std::uint8_t>(letter * factor); };
    return letter == '.' ? transparent : Color{channel(1), channel(37), channel(91)};
}

Image drawing(std::string_view rows) {
    Image image{static_cast<int>(std::min(rows.find('/'), rows.size())),
                static_cast<int>(std::ranges::count(rows, '/')) + 1};
    for (const char letter : rows) {
        if (letter != '/') {
            image.pixels.push_back(color_of(letter));
        }
    }
    return image;
}

std::string letters(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.height; ++y) {
        rows += y > 0 ? "/" : "";
        for (int x = 0; x < image.width; ++x) {
            const Color color = image.at(x, y);
            const char letter = color == color_of(static_cast<char>(color.r)) ? static_cast<char>(color.r) : '?';
            rows += color.a == 0 ? '.' : letter;
        }
    }
    return rows;
}

std::string rgba_bytes(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    std::string body = std::string(type).append(data);
    const unsigned sum = stbiw__crc32(reinterpret_cast<unsigned char*>(body.data()), static_cast<int>(body.size()));
    return big32({static_cast<std::uint32_t>(data.size())}) + body + big32({sum});
}

std::string png(const PngDesc& desc) {
    const std::string header =
        big32({static_cast<std::uint32_t>(desc.size.width), static_cast<std::uint32_t>(desc.size.height)}) +
        little(1, {desc.depth, desc.color_type, 0, 0, desc.interlaced ? 1 : 0});
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + desc.chunks + png_chunk("IDAT", deflated(desc.rows)) +
           png_chunk("IEND", "");
}

std::string png(const Image& image) {
    PngDesc desc{.size = {image.width, image.height}};
    const std::string bytes = rgba_bytes(image);
    const std::size_t row = static_cast<std::size_t>(image.width) * sizeof(Color);
    for (std::size_t start = 0; start < bytes.size(); start += row) {
        desc.rows += '\0' + bytes.substr(start, row);
    }
    return png(desc);
}

std::string bmp(const Image& image) {
    std::string bytes;
    stbi_write_bmp_to_func(append_to, &bytes, image.width, image.height, 4, image.pixels.data());
    return bytes;
}

std::string tga(const Image& image) {
    std::string bytes;
    stbi_write_tga_to_func(append_to, &bytes, image.width, image.height, 4, image.pixels.data());
    return bytes;
}

std::string jpeg(const Image& image) {
    std::string bytes;
    stbi_write_jpg_to_func(append_to, &bytes, image.width, image.height, 4, image.pixels.data(), 100);
    return bytes;
}

std::string gif(Size screen, const std::vector<GifPicture>& pictures, int loops) {
    std::string bytes = "GIF89a" + little(2, {screen.width, screen.height}) + little(1, {0x82, 0, 0});
    for (const char letter : std::string_view("ABCDEFGH")) {
        bytes += rgb_bytes(letter);
    }
    if (loops >= 0) {
        bytes += "\x21\xFF\x0BNETSCAPE2.0\x03\x01" + little(2, {loops}) + zeros(1);
    }
    for (const GifPicture& picture : pictures) {
        const Image image = drawing(picture.rows);
        bytes += little(1, {0x21, 0xF9, 4, picture.disposal << 2 | 1}) + little(2, {picture.delay}) + little(1, {7, 0});
        bytes += "," + little(2, {picture.at.x, picture.at.y, image.width, image.height});
        bytes += little(1, {picture.interlaced ? 0x40 : 0}) + gif_data(picture.rows);
    }
    return bytes + ";";
}

namespace {

std::string riff_chunk(std::string_view type, const std::string& data) {
    return std::string(type) + little(4, {std::ssize(data)}) + data + std::string(data.size() % 2, '\0');
}

/// Each of the five prefix codes has one symbol, so the pixels take no bits.
std::string plain_vp8l(Size size, Color color) {
    std::string bytes;
    std::size_t count = 0;
    const auto put = [&](int value, int bits) {
        for (int bit = 0; bit < bits; ++bit, ++count) {
            bytes.resize(count / 8 + 1);
            bytes.back() = static_cast<char>(bytes.back() | (value >> bit & 1) << count % 8);
        }
    };
    put(0x2F, 8);
    put(size.width - 1, 14);
    put(size.height - 1, 14);
    put(1, 7); // It has alpha; version 0, and no transform, cache or further codes.
    for (const int symbol : {int{color.g}, int{color.r}, int{color.b}, int{color.a}, 0}) {
        put(0b101, 3);
        put(symbol, 8);
    }
    return riff_chunk("VP8L", bytes);
}

} // namespace

std::string webp(Size size, std::string_view colors, int plays) {
    if (colors.size() == 1) {
        return riff_chunk("RIFF", "WEBP" + plain_vp8l(size, color_of(colors[0])));
    }
    const std::string extent = little(3, {size.width - 1, size.height - 1});
    std::string chunks = riff_chunk("VP8X", little(4, {0x12}) + extent) + riff_chunk("ANIM", little(2, {0, 0, plays}));
    std::int64_t milliseconds = 0;
    for (const char letter : colors) {
        chunks += riff_chunk("ANMF", little(3, {0, 0}) + extent + little(3, {milliseconds += 50}) + little(1, {2}) +
                                         plain_vp8l(size, color_of(letter)));
    }
    return riff_chunk("RIFF", "WEBP" + chunks);
}

namespace ase {
namespace {

std::string cel_chunk(const CelDesc& desc, int type, const std::string& rest) {
    return chunk(0x2005, little(2, {desc.layer, desc.at.x, desc.at.y}) + little(1, {desc.opacity}) +
                             little(2, {type, desc.z_index}) + zeros(5) + rest);
}

} // namespace

std::string chunk(int type, std::string_view data) {
    return (little(4, {count_of(data) + 6}) + little(2, {type})).append(data);
}
std::string text(std::string_view value) { return little(2, {count_of(value)}).append(value); }

std::string layer(const LayerDesc& desc) {
    return chunk(0x2004, little(2, {desc.flags, desc.type, desc.level, 0, 0, desc.blend}) + little(4, {desc.opacity}) +
                             text(desc.name) + zeros(desc.type == 2 ? 4 : 0));
}

std::string raw_cel(const CelDesc& desc, Size size, std::string_view pixels) {
    return cel_chunk(desc, 0, little(2, {size.width, size.height}).append(pixels));
}

std::string cel(const CelDesc& desc, const Image& image) {
    return cel_chunk(desc, 2, little(2, {image.width, image.height}) + deflated(rgba_bytes(image)));
}

std::string linked_cel(const CelDesc& desc, int frame) { return cel_chunk(desc, 1, little(2, {frame})); }

std::string tilemap_cel(const CelDesc& desc, Size size, std::initializer_list<std::int64_t> tiles) {
    return cel_chunk(desc, 3,
                     little(2, {size.width, size.height, 32}) +
                         little(4, {0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000}) + zeros(10) +
                         deflated(little(4, tiles)));
}

std::string tileset(Size tile, const Image& strip) {
    const std::string data = deflated(rgba_bytes(strip));
    return chunk(0x2023, little(4, {0, 6, strip.height / tile.height}) + little(2, {tile.width, tile.height, 1}) +
                             zeros(14) + text("tiles") + little(4, {count_of(data)}) + data);
}

std::string tags(const std::vector<TagDesc>& list) {
    std::string data = little(2, {count_of(list)}) + zeros(8);
    for (const TagDesc& tag : list) {
        data += little(2, {tag.first, tag.last}) + little(1, {tag.direction}) + little(2, {tag.repeat}) + zeros(10) +
                text(tag.name);
    }
    return chunk(0x2018, data);
}

std::string user_data(std::string_view value) {
    return chunk(0x2020, value.empty() ? zeros(4) : little(4, {1}) + text(value));
}

std::string palette(std::string_view colors) {
    std::string data = little(4, {count_of(colors), 0, count_of(colors) - 1}) + zeros(8);
    for (const char letter : colors) {
        data += little(2, {1}) + rgb_bytes(letter) + "\xFF" + text("named");
    }
    return chunk(0x2019, data);
}

std::string old_palette(std::string_view colors) {
    std::string data = little(2, {1}) + little(1, {0, count_of(colors)});
    for (const char letter : colors) {
        data += rgb_bytes(letter);
    }
    return chunk(0x0004, data);
}

std::string slice(std::string_view name, std::initializer_list<std::initializer_list<std::int64_t>> keys) {
    std::string data = little(4, {count_of(keys), keys.begin()->size() > 5 ? 2 : 0, 0}) + text(name);
    for (const auto& key : keys) {
        data += little(4, key);
    }
    return chunk(0x2022, data);
}

std::string file(const Header& header, const std::vector<FrameDesc>& frames) {
    std::string body;
    for (const FrameDesc& frame : frames) {
        std::string chunks;
        for (const std::string& each : frame.chunks) {
            chunks += each;
        }
        body += little(4, {count_of(chunks) + 16}) + little(2, {0xF1FA, count_of(frame.chunks), frame.duration, 0}) +
                little(4, {count_of(frame.chunks)}) + chunks;
    }
    std::string bytes = little(4, {count_of(body) + 128}) +
                        little(2, {0xA5E0, count_of(frames), header.canvas.width, header.canvas.height, header.depth}) +
                        little(4, {header.flags}) + little(2, {header.speed}) + zeros(8) +
                        little(1, {header.transparent_index});
    bytes.resize(128);
    return bytes + body;
}

} // namespace ase
} // namespace flipsheet::test
