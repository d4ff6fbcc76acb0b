#include "import/maps/unpack.hpp"
#include "import/parse/encoding.hpp"
#include "import/parse/strings.hpp"
#include "import/source_files.hpp"

#include <zlib.h>
#if FLIPSHEET_HAS_ZSTD
#include <zstd.h>
#endif

#include <array>
#include <memory>

namespace flipsheet::formats {
namespace {

using UnpackedPiece = std::array<char, 16384>;

void inflate_pieces(std::string_view bytes, const std::function<void(std::string_view)>& take) {
    z_stream stream{};
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    UnpackedPiece piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            corrupt(
                concat("the compressed data is damaged: ", stream.msg != nullptr ? stream.msg : "it ends too soon"));
        }
        take({piece.data(), piece.size() - stream.avail_out});
    }
}

#if FLIPSHEET_HAS_ZSTD
void unzstd_pieces(std::string_view bytes, const std::function<void(std::string_view)>& take) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    UnpackedPiece piece;
    for (std::size_t left = 1; left != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        left = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(left) != 0) {
            corrupt(concat("the compressed data is damaged: ", lower_case(ZSTD_getErrorName(left))));
        }
        if (left != 0 && in.pos == in.size && out.pos < out.size) {
            corrupt("the compressed data is damaged: it ends too soon");
        }
        take({piece.data(), out.pos});
    }
}
#else
void unzstd_pieces(std::string_view /*bytes*/, const std::function<void(std::string_view)>& /*take*/) {
    unsupported("Zstandard needs flipsheet to be built with FLIPSHEET_ZSTD=ON; or save the map with zlib");
}
#endif

} // namespace

std::string decode_base64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char c : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (const std::size_t digit = alphabet.find(c); digit != std::string_view::npos) {
            bits = bits << 6U | static_cast<std::uint32_t>(digit);
            count += 6;
        } else if (!trim({&c, 1}).empty()) {
            corrupt(concat(cite(to_utf8({&c, 1})), " is not a digit of base64"));
        }
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

void decompress(std::string_view bytes, std::string_view compression,
                const std::function<void(std::string_view)>& take) {
    if (compression.empty()) {
        take(bytes);
    } else if (compression == "zlib" || compression == "gzip") {
        inflate_pieces(bytes, take);
    } else if (compression == "zstd") {
        unzstd_pieces(bytes, take);
    } else {
        unsupported(concat("the compression ", cite(compression), " is not supported; use zlib, gzip or zstd"));
    }
}

} // namespace flipsheet::formats
