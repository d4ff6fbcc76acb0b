#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace flipsheet::test {

inline std::string_view fuzz_input(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Loads `input` as if it lay in that folder of the fixtures, and uses the sheet. Anything but a sheet or an `Error`
/// that names the file ends the program. Input without `mark` near its start is left to another parser's fuzzer.
int fuzz_load(std::string_view folder, std::string_view input, std::string_view mark = {});

/// The same for `load_font` and for `load_map`, among their own fixtures.
int fuzz_font(std::string_view folder, std::string_view input);
int fuzz_map(std::string_view folder, std::string_view input);

} // namespace flipsheet::test
