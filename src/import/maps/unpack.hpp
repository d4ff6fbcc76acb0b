#pragma once

// Undoes the ways in which Tiled packs a layer. Errors leave it to the caller to name the place.

#include <functional>
#include <string>
#include <string_view>

namespace flipsheet::formats {

/// White space is skipped.
std::string decode_base64(std::string_view text);

/// Gives the bytes to `take` a piece at a time, so that it can stop the work by throwing.
/// `compression` is "zlib", "gzip", "zstd" or empty.
void decompress(std::string_view bytes, std::string_view compression,
                const std::function<void(std::string_view)>& take);

} // namespace flipsheet::formats
