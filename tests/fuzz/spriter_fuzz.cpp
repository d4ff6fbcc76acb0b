#include "fuzz/harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return flipsheet::test::fuzz_load("spriter", flipsheet::test::fuzz_input(data, size), "<");
}
