#pragma once

#include "import/importer.hpp"

#include <flipsheet/import/font.hpp>

namespace flipsheet::formats {

inline bool is_truetype(std::string_view bytes) {
    const std::string_view tag = bytes.substr(0, 4);
    return tag == std::string_view("\0\1\0\0", 4) || tag == "true" || tag == "OTTO" || tag == "ttcf";
}

/// It exists only where `FLIPSHEET_HAS_TYPOGRAPHY` is 1.
FontSheet import_truetype(Importer& importer, std::string_view bytes, const FontOptions& options);

} // namespace flipsheet::formats
