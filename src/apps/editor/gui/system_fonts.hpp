#pragma once

#include <span>
#include <string>
#include <vector>

namespace flipsheet::tool {

struct SystemFont {
    std::string file;
    int face = 0; ///< Its place in a file that has several.
};

/// The system's font for controls, and then those that it falls back on for some characters. There may be none.
std::vector<SystemFont> system_fonts(std::span<const char32_t> characters);

} // namespace flipsheet::tool
