#pragma once

#include <cstdio>
#include <cstdlib>

namespace flipsheet {

[[noreturn]] inline void assertion_failed(const char* condition, const char* file, int line) noexcept {
    std::fprintf(stderr, "%s:%d: flipsheet: assertion failed: %s\n", file, line, condition);
    std::abort();
}

} // namespace flipsheet

/// Checks one of the library's own invariants, never a user's input. It is on wherever `assert` is, and wherever the
/// build defines `FLIPSHEET_ASSERTIONS`. When it is off, the condition is compiled but not evaluated.
#if !defined(NDEBUG) || defined(FLIPSHEET_ASSERTIONS)
#define FLIPSHEET_ASSERT(...) ((__VA_ARGS__) ? void() : ::flipsheet::assertion_failed(#__VA_ARGS__, __FILE__, __LINE__))
#else
#define FLIPSHEET_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))
#endif
