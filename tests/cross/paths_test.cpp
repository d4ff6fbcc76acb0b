#include "support/art.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

#include <flipsheet/import/load.hpp>

#include <gtest/gtest.h>

namespace flipsheet::test {
namespace {

/// No one code page of Windows holds these names, and the fox takes two of its wide characters.
class NonAsciiPaths : public testing::Test {
protected:
    NonAsciiPaths() {
        std::filesystem::create_directory(scratch / "Zoë's 絵");
        save_png(art, scratch / "Zoë's 絵/лиса🦊.png");
    }

    Scratch scratch;
    Image art = filled(4, 2, {10, 20, 30});
};

TEST_F(NonAsciiPaths, AnImageIsWrittenAndReadUnderItsTrueName) {
    EXPECT_EQ(std::filesystem::directory_iterator(scratch / "Zoë's 絵")->path().filename().u32string(),
              U"лиса🦊.png");
    const Sheet sheet = load(scratch / "Zoë's 絵/лиса🦊.png");
    EXPECT_EQ(sheet.name, "лиса🦊");
    EXPECT_EQ(sheet.atlas().pages()[0], art);
}

TEST_F(NonAsciiPaths, AFolderIsRead) {
    const Sheet sheet = load(scratch / "Zoë's 絵");
    EXPECT_EQ(sheet.name, "Zoë's 絵");
    EXPECT_EQ(sheet.frame_count(), 1);
}

TEST_F(NonAsciiPaths, AnErrorNamesTheFileInUtf8) {
    EXPECT_TRUE(refused([&] { return load(scratch / "Zoë's 絵/ώρα.json"); }, ErrorCode::io, {"Zoë's 絵/ώρα.json"}));
}

#if FLIPSHEET_HAS_IMPORTERS
TEST_F(NonAsciiPaths, ADescriptorFindsTheImageThatItNames) {
    const Sheet sheet = load(scratch.write("ώρα.json", R"({
        "frames": [{"filename": "歩く", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}}],
        "meta": {"image": "Zoë's 絵/лиса🦊.png"}})"));
    EXPECT_EQ(sheet.frame_count(), 1);
    EXPECT_EQ(sheet.atlas().pages()[0], art);
}
#endif

} // namespace
} // namespace flipsheet::test
