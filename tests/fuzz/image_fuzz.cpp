#include "fuzz/harness.hpp"
#include "import/builders.hpp"

namespace {

/// Mends a PNG's checksums, which would keep nearly every mutation from the decoder.
std::string with_checksums(std::string_view input) {
    if (!input.starts_with("\x89PNG") || input.size() < 8) {
        return std::string(input);
    }
    std::string mended(input.substr(0, 8));
    for (input.remove_prefix(8); input.size() >= 12;) {
        std::size_t length = 0;
        for (const char byte : input.substr(0, 4)) {
            length = length << 8U | static_cast<unsigned char>(byte);
        }
        if (length > input.size() - 12) {
            break;
        }
        mended += flipsheet::test::png_chunk(input.substr(4, 4), input.substr(8, length));
        input.remove_prefix(length + 12);
    }
    return mended.append(input);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return flipsheet::test::fuzz_load("image", with_checksums(flipsheet::test::fuzz_input(data, size)));
}
