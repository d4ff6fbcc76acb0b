// All text runs from left to right, and lines break at spaces and between ideographs.

#include "text/unicode.hpp"

namespace flipsheet::unicode {

bool is_mark(char32_t code) noexcept { return code >= 0x300 && code <= 0x36F; }
std::uint32_t script_of(char32_t /*code*/) noexcept { return 0; }
bool is_joined(std::uint32_t /*script*/) noexcept { return false; }
char32_t mirrored(char32_t code) noexcept { return code; }
Level find_levels(std::span<const char32_t> /*paragraph*/, std::span<Level> /*levels*/) { return 0; }

void find_line_breaks(std::span<const char32_t> text, std::span<char> after) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char32_t next = i + 1 < text.size() ? text[i + 1] : 0;
        const bool is_ideograph = (next >= 0x3041 && next <= 0x9FFF) || (next >= 0x20000 && next <= 0x3FFFF);
        after[i] = is_ideograph || text[i] == ' ' || text[i] == '\t' || text[i] == 0x3000 || text[i] == 0x200B ? 1 : 0;
    }
}

} // namespace flipsheet::unicode
