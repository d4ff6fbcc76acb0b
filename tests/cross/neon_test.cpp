#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace {

// Highway falls back silently, so the other tests could pass on Arm without a vector kernel having run.
#if defined(__aarch64__)
TEST(Kernels, NeonIsCompiledAndThisProcessorRunsIt) {
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    EXPECT_NE(usable & HWY_NEON, 0);
    std::cout << "Highway chooses " << hwy::TargetName(usable & -usable) << '\n';
}
#endif

} // namespace
