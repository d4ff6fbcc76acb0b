#include "import/helpers.hpp"

namespace flipsheet::test {
namespace {

TEST(Webp, IsAnAnimationAnImageAGridOrAPage) {
    const Sheet moving = load_as("a.webp", webp({2, 1}, "AB", 3));
    EXPECT_EQ(picture(moving, 0) + picture(moving, 1), "AABB");
    EXPECT_EQ(moving.clip("default").desc().durations, (Durations{50ms, 100ms}));
    EXPECT_EQ(moving.clip("default").desc().repeat, 3);
    EXPECT_EQ(picture(load_as("a.webp", webp({2, 2}, "C"))), "CC/CC");
    EXPECT_EQ(load_as("a.webp", webp({4, 2}, "C"), {.cell = {2, 2}}).frame_count(), 2);
    const Archive files{
        {"p.webp", webp({4, 4}, "D")},
        {"a.json", R"({"frames": {"f": {"frame": {"x": 1, "y": 1, "w": 3, "h": 1}}}, "meta": {"image": "p.webp"}})"}};
    EXPECT_EQ(picture(load("a.json", reading(files))), "DDD");
}

TEST(Webp, IsRefusedWhenCutShortOrOverTheLimits) {
    const std::string whole = webp({2, 1}, "AB");
    for (std::size_t size = 20; size < whole.size(); ++size) {
        EXPECT_TRUE(refused([&] { return load_as("a.webp", whole.substr(0, size)); }, ErrorCode::corrupt, {"a.webp"}));
    }
    EXPECT_TRUE(refused(
        [] {
            return load_as("a.webp", webp({16'000, 16'000}, "AB"));
        },
        ErrorCode::over_limit, {"pixels"}));
    EXPECT_TRUE(refused(
        [] {
            return load_as("a.webp", webp({9, 9}, "A"), {.limits = {.side = 8}});
        },
        ErrorCode::over_limit, {"9x9"}));
}

} // namespace
} // namespace flipsheet::test
