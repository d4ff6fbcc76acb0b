#include "support/art.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace flipsheet::test {
namespace {

TEST(Image, SurvivesSavingAndLoading) {
    const Scratch scratch;
    const Image image{2, 1, {{1, 2, 3, 4}, {250, 0, 9, 255}}};
    save_png(image, scratch / "größe 猫.png");
    EXPECT_EQ(load_image(scratch / "größe 猫.png"), image);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

} // namespace
} // namespace flipsheet::test
