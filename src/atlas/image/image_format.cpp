#include "atlas/image/image_format.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace flipsheet {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

unsigned byte_at(std::string_view bytes, std::size_t place) { return static_cast<unsigned char>(bytes[place]); }

std::uint32_t big_endian(std::string_view bytes, std::size_t place) {
    return byte_at(bytes, place) << 24U | byte_at(bytes, place + 1) << 16U | byte_at(bytes, place + 2) << 8U |
           byte_at(bytes, place + 3);
}

/// zlib has one, but images are read without zlib too.
std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = i;
            for (int bit = 0; bit < 8; ++bit) {
                entries[i] = (entries[i] >> 1U) ^ ((entries[i] & 1U) * 0xEDB88320U);
            }
        }
        return entries;
    }();
    std::uint32_t crc = 0xFFFFFFFFU;
    for (const char byte : bytes) {
        crc = table[(crc ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ (crc >> 8U);
    }
    return ~crc;
}

/// Calls `visit(place, type, length)` for each chunk of a PNG before the last.
template <class Visit> void each_chunk(std::string_view bytes, Visit visit) {
    constexpr std::size_t framing = 12; // A chunk's length, type and checksum.
    for (std::size_t place = png_signature.size();; place += framing + big_endian(bytes, place)) {
        if (bytes.size() - place < framing || big_endian(bytes, place) > bytes.size() - place - framing) {
            throw Error(ErrorCode::corrupt, concat("byte ", place, ": the PNG ends too soon"));
        }
        const std::string_view type = bytes.substr(place + 4, 4);
        if (type == "IEND") {
            return;
        }
        visit(place, type, big_endian(bytes, place));
    }
}

bool huffman_tables_fit(std::string_view segment) {
    constexpr std::size_t head = 17; // The table's number, and the count of codes of each length.
    while (segment.size() >= head) {
        std::size_t codes = 0;
        for (std::size_t i = 1; i < head; ++i) {
            codes += byte_at(segment, i);
        }
        if (codes > std::min<std::size_t>(256, segment.size() - head)) {
            return false;
        }
        segment.remove_prefix(head + codes);
    }
    return segment.empty();
}

/// TGA has no signature, so this looks for a header that makes sense.
bool is_tga(std::string_view bytes) {
    if (bytes.size() < 18) {
        return false;
    }
    const unsigned mapped = byte_at(bytes, 1);
    const unsigned kind = byte_at(bytes, 2) & ~8U;
    return (mapped == 1 ? kind == 1 : mapped == 0 && (kind == 2 || kind == 3)) &&
           "\x08\x0F\x10\x18\x20"sv.find(bytes[16]) != std::string_view::npos;
}

/// Aseprite's files start with their size, which can spell any short signature. Then come a mark and, later, a depth.
bool starts_with_its_size(std::string_view bytes) noexcept {
    return bytes.size() >= 14 && bytes.substr(4, 2) == "\xE0\xA5" && bytes[13] == 0 &&
           (bytes[12] == 8 || bytes[12] == 16 || bytes[12] == 32);
}

} // namespace

ImageFormat image_format(std::string_view bytes) noexcept {
    if (starts_with_its_size(bytes)) {
        return ImageFormat::unknown;
    }
    if (bytes.starts_with(png_signature)) {
        return ImageFormat::png;
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return ImageFormat::jpeg;
    }
    if (bytes.starts_with("BM") && bytes.size() >= 18 && bytes.substr(15, 3) == "\0\0\0"sv) {
        return ImageFormat::bmp;
    }
    return is_tga(bytes) ? ImageFormat::tga : ImageFormat::unknown;
}

std::string_view unread_image_format(std::string_view bytes) noexcept {
    if (starts_with_its_size(bytes)) {
        return {};
    }
    struct Signature {
        std::size_t place;
        std::string_view mark;
        std::string_view name;
    };
    static constexpr std::array<Signature, 17> signatures{{
        {0, "PVR\x03", "a PVR texture"},
        {44, "PVR!", "a PVR texture"},
        {0, "CCZ!", "a compressed PVR texture (.pvr.ccz)"},
        {0, "CCZp", "an encrypted PVR texture (.pvr.ccz)"},
        {0, "\x1F\x8B\x08", "a gzip file, such as a PVR texture (.pvr.gz)"},
        {0, "\xABKTX", "a KTX texture"},
        {0, "DDS |\0"sv, "a DDS texture"},
        {0, "PKM 10", "an ETC texture"},
        {0, "PKM 20", "an ETC texture"},
        {0, "\x13\xAB\xA1\x5C", "an ASTC texture"},
        {0, "sB\x13\0"sv, "a Basis texture"},
        {8, "WEBPVP8", "a WebP image"},
        {4, "ftypavif", "an AVIF image"},
        {0, "8BPS\0"sv, "a Photoshop document"},
        {0, "<svg", "an SVG drawing"},
        {0, "II*\0"sv, "a TIFF image"},
        {0, "MM\0*"sv, "a TIFF image"},
    }};
    for (const Signature& signature : signatures) {
        if (bytes.size() > signature.place && bytes.substr(signature.place).starts_with(signature.mark)) {
            return signature.name;
        }
    }
    return {};
}

void check_size(std::int64_t width, std::int64_t height, const Limits& limits) {
    if (std::max(width, height) > limits.side) {
        throw over_own_limit("side", "a size of ", width, "x", height, " is over the limit of ", limits.side,
                             " px a side");
    }
    if (std::min(width, height) > 0 && std::cmp_greater(width * height, limits.pixels)) {
        throw over_own_limit("pixels", "a size of ", width, "x", height, " is over the limit of ", limits.pixels,
                             " pixels");
    }
}

ImageHeader png_header(std::string_view bytes, const Limits& limits) {
    ImageHeader header;
    each_chunk(bytes, [&](std::size_t place, std::string_view type, std::size_t length) {
        if (type == "IHDR" && length >= 8) {
            const std::uint32_t width = big_endian(bytes, place + 8);
            const std::uint32_t height = big_endian(bytes, place + 12);
            check_size(width, height, limits);
            header.size = {static_cast<int>(width), static_cast<int>(height)};
        }
        header.animated = header.animated || type == "acTL";
        header.apple = header.apple || type == "CgBI";
    });
    return header;
}

void check_png(std::string_view bytes) {
    each_chunk(bytes, [&](std::size_t place, std::string_view type, std::size_t length) {
        const bool affects_pixels = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
        if (affects_pixels && crc32(bytes.substr(place + 4, length + 4)) != big_endian(bytes, place + 8 + length)) {
            throw Error(ErrorCode::corrupt, concat("byte ", place, ": the PNG's ", type, " chunk fails its checksum"));
        }
    });
}

void check_jpeg(std::string_view bytes) {
    constexpr unsigned huffman_tables = 0xC4;
    constexpr unsigned end_of_image = 0xD9;
    constexpr unsigned start_of_scan = 0xDA;
    // Each scan is a pass over the whole image. Progressive files have about ten.
    constexpr int most_scans = 100;
    int scans = 0;
    for (std::size_t place = bytes.find('\xFF'); place < bytes.size() - 1; place = bytes.find('\xFF', place + 1)) {
        const unsigned marker = byte_at(bytes, place + 1);
        if (marker == end_of_image && scans > 0 && scans <= most_scans) {
            return;
        }
        const bool has_segment = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
        if (!has_segment || bytes.size() - place < 4) {
            continue;
        }
        const std::size_t length = byte_at(bytes, place + 2) << 8U | byte_at(bytes, place + 3);
        if (marker == end_of_image || length < 2 ||
            (marker == huffman_tables && !huffman_tables_fit(bytes.substr(place + 4, length - 2)))) {
            throw Error(ErrorCode::corrupt,
                        concat("byte ", place, ": the JPEG is damaged, or has over ", most_scans, " scans"));
        }
        scans += marker == start_of_scan ? 1 : 0;
        place += 1 + length;
    }
    throw Error(ErrorCode::corrupt, concat("byte ", bytes.size(), ": the JPEG ends too soon"));
}

} // namespace flipsheet
