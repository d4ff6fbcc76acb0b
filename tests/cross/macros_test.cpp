// A host may include <windows.h> first, and without NOMINMAX. Elsewhere its best-known macros stand in for it.
// Qt's headers may come first too.

// These come before the macros, which only Microsoft's standard library withstands, and which glm would remove.
#include <glm/mat4x4.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <chrono>
#include <climits>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#if defined(_WIN32)
#include <windows.h>
#else
#define near
#define far
#define DELETE 0
#define ERROR 0
#define OPAQUE 2
#define TRANSPARENT 1
#define interface struct
#endif
#undef min
#undef max
#undef small
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char
#define signals public
#define slots
#define emit
#define foreach Q_FOREACH
#define forever for (;;)

#include <flipsheet/flipsheet.hpp>

namespace {

TEST(HostMacros, LeaveTheHeadersIntactAndAreLeftIntact) {
    const flipsheet::DrawOptions all;
    EXPECT_EQ(min(all.first_layer, 0), INT_MIN);
    EXPECT_EQ(max(all.last_layer, 0), INT_MAX);
}

} // namespace
