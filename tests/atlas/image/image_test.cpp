#include "import/builders.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace flipsheet::test {
namespace {

using Pixels = std::vector<Color>;

Pixels decoded(const PngDesc& desc) { return load_image(bytes_of(png(desc))).pixels; }

testing::AssertionResult image_is_refused(const std::string& bytes, ErrorCode code, std::string_view words) {
    return refused([&] { return load_image(bytes_of(bytes)); }, code, {words});
}

TEST(Image, SurvivesSavingAndLoading) {
    const Scratch scratch;
    const Image image{2, 1, {{1, 2, 3, 4}, {250, 0, 9, 255}}};
    save_png(image, scratch / "größe 猫.png");
    EXPECT_EQ(load_image(scratch / "größe 猫.png"), image);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Image, IsSavedWithStraightAlpha) {
    const Scratch scratch;
    save_png({1, 1, {{128, 64, 0, 128}}, true}, scratch / "a.png");
    EXPECT_EQ(load_image(scratch / "a.png").pixels, (Pixels{{255, 128, 0, 128}}));
}

TEST(Image, AFailedSaveChangesNothing) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("folder/a.png", "old");
    EXPECT_TRUE(refused([&] { save_png({2, 2, {white}}, file); }, ErrorCode::invalid_argument, {"a.png", "2x2"}));
    EXPECT_TRUE(refused([&] { save_png(drawing("A"), scratch / "gone/a.png"); }, ErrorCode::io, {"gone/a.png"}));
    EXPECT_TRUE(refused([&] { save_png(drawing("A"), scratch / "folder"); }, ErrorCode::io, {"not a regular file"}));
    EXPECT_EQ(content_of(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(scratch.path()), {}), 2);
}

TEST(Image, EveryKindOfPngIsRead) {
    EXPECT_EQ(decoded({.size = {2, 1}, .depth = 2, .color_type = 0, .rows = little(1, {0, 0x70})}),
              (Pixels{{85, 85, 85}, white}));
    EXPECT_EQ(decoded({.size = {1, 1}, .color_type = 4, .rows = little(1, {0, 90, 200})}), (Pixels{{90, 90, 90, 200}}));
    EXPECT_EQ(decoded({.size = {1, 1}, .depth = 16, .rows = little(1, {0, 1, 1, 2, 2, 3, 3, 4, 4})}),
              (Pixels{{1, 2, 3, 4}}));
    EXPECT_EQ(decoded({.size = {2, 1},
                       .color_type = 2,
                       .rows = little(1, {0, 1, 2, 3, 1, 2, 4}),
                       .chunks = png_chunk("tRNS", little(1, {0, 1, 0, 2, 0, 3}))}),
              (Pixels{{1, 2, 3, 0}, {1, 2, 4}}));
    EXPECT_EQ(decoded({.size = {2, 1},
                       .depth = 1,
                       .color_type = 3,
                       .rows = little(1, {0, 0x40}),
                       .chunks = png_chunk("PLTE", "abcdef") + png_chunk("tRNS", "\x07")}),
              (Pixels{{'a', 'b', 'c', 7}, {'d', 'e', 'f'}}));
    EXPECT_EQ(decoded({.size = {2, 2}, .color_type = 0, .interlaced = true, .rows = little(1, {0, 1, 0, 2, 0, 3, 4})}),
              (Pixels{{1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}}));
}

TEST(Image, APngFromXcodeIsPremultipliedAndHasBlueFirst) {
    const std::string data = deflated(little(1, {0, 1, 2, 3, 128}));
    const std::string file = "\x89PNG\r\n\x1A\n" + png_chunk("CgBI", "....") +
                             png_chunk("IHDR", big32({1, 1}) + little(1, {8, 6, 0, 0, 0})) +
                             png_chunk("IDAT", data.substr(2, data.size() - 6)) + png_chunk("IEND", "");
    EXPECT_EQ(load_image(bytes_of(file)), (Image{1, 1, {{3, 2, 1, 128}}, true}));
}

TEST(Image, BmpTgaAndJpegAreToldByContent) {
    const Image image = drawing("AB./CDE");
    EXPECT_EQ(letters(load_image(bytes_of(bmp(image)))), "AB./CDE");
    EXPECT_EQ(letters(load_image(bytes_of(tga(image)))), "AB./CDE");
    EXPECT_NEAR(load_image(bytes_of(jpeg({1, 1, {{200, 100, 50}}}))).at(0, 0).g, 100, 2);
}

TEST(Image, DamageIsRefused) {
    std::string flipped = png(drawing("AB"));
    flipped[44] ^= 1;
    EXPECT_TRUE(image_is_refused(flipped, ErrorCode::corrupt, "byte 33"));
    EXPECT_TRUE(image_is_refused(png({.size = {9, 9}, .rows = "short"}), ErrorCode::corrupt, "decode"));
    EXPECT_TRUE(
        image_is_refused(png({.size = {1, 1}, .rows = std::string(200'000, '\0')}), ErrorCode::corrupt, "decode"));
    EXPECT_TRUE(image_is_refused("words", ErrorCode::corrupt, "not a PNG"));
    EXPECT_TRUE(image_is_refused("RIFF....WEBPVP8L", ErrorCode::unsupported, "WebP"));
    const Scratch scratch;
    EXPECT_TRUE(refused([&] { return load_image(scratch / "gone.png"); }, ErrorCode::io, {"gone.png"}));
    EXPECT_TRUE(refused([&] { return load_image(scratch.path()); }, ErrorCode::io, {"folder"}));
}

TEST(Image, AJpegsHuffmanTablesAreChecked) {
    const std::string good = jpeg(drawing("A"));
    for (const std::size_t place : {std::size_t{2}, good.size() - 2}) {
        const std::string table = "\xFF\xC4\x02\x13" + std::string(1, '\0') + std::string(16 + 512, 32);
        EXPECT_TRUE(image_is_refused(std::string(good).insert(place, table), ErrorCode::corrupt, "JPEG is damaged"));
    }
}

TEST(Image, SizeIsCheckedBeforeDecoding) {
    EXPECT_TRUE(image_is_refused(png({.size = {16'385, 1}}), ErrorCode::over_limit, "16385x1"));
    EXPECT_TRUE(image_is_refused(png({.size = {1 << 30, 1 << 30}}), ErrorCode::over_limit, "16384"));
    for (const auto write : {bmp, tga, jpeg}) {
        EXPECT_TRUE(refused([&] { return load_image(bytes_of(write(drawing("AB/CD"))), {.pixels = 3}); },
                            ErrorCode::over_limit, {"2x2"}));
    }
}

} // namespace
} // namespace flipsheet::test
