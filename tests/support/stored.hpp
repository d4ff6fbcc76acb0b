#pragma once

#include <cstddef>
#include <fstream>
#include <vector>

namespace flipsheet::test {

/// The bytes of a file that is kept with the tests.
inline std::vector<std::byte> stored_bytes(const char* path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<std::byte> bytes;
    for (char byte = 0; file.get(byte);) {
        bytes.push_back(static_cast<std::byte>(byte));
    }
    return bytes;
}

} // namespace flipsheet::test
