#include "text/text_fixture.hpp"

#include <numbers>

namespace flipsheet::test {
namespace {

TEST_F(Text, ACaretStepsOverWholeCharactersAndLineBreaks) {
    const SpriteId id = type.spawn("aé\r\nb\u0301", {.position = {50, 50}});
    EXPECT_EQ(type.caret(id, 0), (Caret{{0, 0}, 8, 0, 0, 1}));
    EXPECT_EQ(type.caret(id, 2), (Caret{{8, 0}, 8, 1, 0, 3}));
    EXPECT_EQ(type.caret(id, 4), (Caret{{16, 0}, 8, 3, 1, 5}));
    EXPECT_EQ(type.caret(id, 6), (Caret{{0, 8}, 8, 5, 3, 8}));
    EXPECT_EQ(type.caret(id, 99), (Caret{{16, 8}, 8, 8, 5, 8}));
    EXPECT_EQ(type.text(id), "aé\r\nb\u0301");
}

TEST_F(Text, ACaretFollowsTrailingSpacesWrappingAlignmentAndThePivot) {
    EXPECT_EQ(type.caret(type.spawn("a  "), 3).top, Vec2(24, 0));
    EXPECT_EQ(type.caret(type.spawn("ab ab", {}, {.width = 32}), 3).top, Vec2(0, 8));
    EXPECT_EQ(type.caret(type.spawn("", {}, {.width = 32, .align = Align::center}), 0), (Caret{{16, 0}, 8}));
    const SpriteId id = type.spawn("ab");
    scene.set_pivot(id, Vec2{1, 1});
    EXPECT_EQ(type.caret(id, 1).top, Vec2(-8, -8));
    EXPECT_EQ(type.caret({}, 1), Caret{});
}

TEST_F(Text, APointFindsTheNearestPlaceOnItsLineHoweverTheSpriteIsTurned) {
    const SpriteId id = type.spawn("abb\nb", {.position = {100, 100}, .scale = {2, 2}});
    for (const auto& [point, byte] : std::vector<std::pair<Vec2, std::size_t>>{
             {{0, 0}, 0}, {{107, 105}, 0}, {{109, 105}, 1}, {{900, 115}, 3}, {{900, 116}, 5}, {{101, 900}, 4}}) {
        EXPECT_EQ(type.byte_at(id, point), byte) << point.x << ", " << point.y;
    }
    scene.set_rotation(id, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(type.byte_at(id, {95, 131}), 2U);
}

} // namespace
} // namespace flipsheet::test
