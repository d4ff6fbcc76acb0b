#include "import/helpers.hpp"

namespace flipsheet::test {
namespace {

/// Loads a descriptor "d" that lies beside the image "p.png", which is ABCD over EFGA.
Sheet described(const std::string& text, const LoadOptions& options = {}, Archive files = {}) {
    files.insert({{"d", text}, {"p.png", png(drawing("ABCD/EFGA"))}, {"project.godot", ""}});
    return load("d", reading(files, options));
}

testing::AssertionResult is_refused(const std::string& text, ErrorCode code,
                                    std::initializer_list<std::string_view> words) {
    return refused([&] { return described(text); }, code, words);
}

/// Frames of one pixel along the image's top row. `more` goes into the first.
std::string json(const Names& names, const std::string& meta = "", std::string more = "") {
    std::string frames;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frames += (i > 0 ? ",\"" : "\"") + names[i] + R"(": {"frame": {"x": )" + std::to_string(i) +
                  R"(, "y": 0, "w": 1, "h": 1})" + std::exchange(more, "") + "}";
    }
    return R"({"frames": {)" + frames + R"(}, "meta": {"image": "p.png")" + meta + "}}";
}

std::string tags(const std::string& list) { return R"(, "app": "aseprite", "frameTags": [)" + list + "]"; }
std::string xml(const std::string& elements) {
    return R"(<TextureAtlas imagePath="p.png">)" + elements + "</TextureAtlas>";
}

std::string shown(const Sheet& sheet, std::string_view clip) {
    std::string all;
    for (const int frame : sheet.clip(clip).desc().frames) {
        all += picture(sheet, frame);
    }
    return all;
}

TEST(Mistakes, OfEqualKeysTheLastCountsWithAWarningThatNamesTheFile) {
    const Sheet sheet = described(json({"w1", "w2", "w2"}));
    EXPECT_EQ(shown(sheet, "w"), "AC");
    EXPECT_EQ(sheet.info.warnings, Names{"d: line 1: 'w2' is given twice, and the last one counts"});
    EXPECT_EQ(picture(described(xml(R"(<SubTexture name="a" x="0" x="1" width="1" height="1"/>)"))), "B");
}

TEST(Mistakes, AGapOrARepeatInAClipsNumbersIsWarnedOf) {
    EXPECT_TRUE(warns(described(json({"w_1.png", "w_2 (1).png", "w_3.png"})), "jump between 'w_1.png' and 'w_3.png'"));
    EXPECT_TRUE(warns(described(json({"w_1.png", "w_2.gif", "w_2.png"})), "repeat"));
    EXPECT_TRUE(warns(described(json({"hit10000", "hit10001", "hit20000"})), "jump"));
    EXPECT_TRUE(warns(described("p.png\nsize:4,2\nw\nindex:0\nbounds:0,0,1,1\nw\nindex:2\nbounds:0,0,1,1\n"), "jump"));
    EXPECT_EQ(described(json({"w10", "w20", "w30"})).info.warnings, Names{});
}

TEST(Mistakes, ADurationOnOneFrameChangesOnlyThat) {
    const Sheet sheet = described(json({"a1", "a2", "b1"}, "", R"(, "duration": 500)"));
    EXPECT_EQ(clip_names(sheet), (Names{"a", "b"}));
    EXPECT_EQ(sheet.clip("a").desc().durations, (Durations{500ms, 100ms}));
}

TEST(Mistakes, AsepritesExportOptionsAreUndoneOrWarnedOf) {
    const std::string idle_and_run =
        tags(R"({"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 3, "to": 4})");
    EXPECT_EQ(
        shown(described(json({"a #idle 0.ase", "a #idle 1.ase", "a #run 0.ase", "a #run 1.ase"}, idle_and_run)), "run"),
        "CD");
    EXPECT_EQ(clip_names(described(json({"a #run 0.ase", "a #run 1.ase"}, idle_and_run))), Names{"run"});
    EXPECT_TRUE(
        warns(described(json({"bat 0.ase", "cat 0.ase"}, tags(R"({"name": "t", "from": 1, "to": 1})"))), "jump"));
    EXPECT_TRUE(warns(described(json({"a 1.ase", "a 2.ase"}, tags(R"({"name": "t", "from": 1, "to": 1})"))), "jump"));
    EXPECT_TRUE(warns(described(json({"a (x) 0.ase", "a (y) 0.ase"}, tags(""))), "jump"));
    EXPECT_TRUE(
        warns(described(json(
                  {"0", "1"},
                  tags(R"({"name": "all", "from": 0, "to": 1}, {"name": "in", "from": 1, "to": 1, "repeat": 3})"))),
              "'in'"));

    const std::string place =
        R"(, "spriteSourceSize": {"x": 5, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1})";
    EXPECT_EQ(shown(described(json({"a", "a"}, tags(""), place)), "default"), "AB");
    const std::string padded = replaced(json({"a"}, tags(""), place), R"("y": 0, "w": 1, "h": 1}, "sprite)",
                                        R"("y": 0, "w": 3, "h": 3}, "sprite)");
    EXPECT_EQ(picture(described(padded)), "F");
}

TEST(Mistakes, NineSliceBordersAreKeptAndSlicesCanBeFrames) {
    const std::string wide = replaced(json({"a"}, "", "MORE"), R"("w": 1, "h": 1)", R"("w": 4, "h": 2)");
    const Shapes<NineSlice> expected{{"", {{0, {{0, 0, 4, 2}, {1, 0, 1, 1}}}}}};
    EXPECT_EQ(described(replaced(wide, "MORE", R"(, "borders": {"left": 1, "top": 0, "right": 2, "bottom": 1})"))
                  .nine_slices(),
              expected);
    EXPECT_EQ(described(replaced(wide, "MORE", R"(, "scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 1})")).nine_slices(),
              expected);
    EXPECT_EQ(described("p.png\nsize:4,2\na\nbounds:0,0,4,2\nsplit:1,2,0,1\n").nine_slices(), expected);

    const std::string sliced =
        replaced(replaced(wide, "MORE", ""), R"("p.png")", R"("p.png", "app": "aseprite", "slices": [{"name": "panel",
        "keys": [{"bounds": {"x": 1, "y": 1, "w": 3, "h": 1}, "center": {"x": 1, "y": 0, "w": 1, "h": 1}}]}])");
    EXPECT_EQ(described(sliced).nine_slices().at("panel").at(0).center, (Rect{2, 1, 1, 1}));
    const Sheet parts = described(sliced, {.slices_as_frames = true});
    EXPECT_EQ(shown(parts, "panel"), "FGA");
    EXPECT_EQ(parts.nine_slices().at("").at(0).center, (Rect{1, 0, 1, 1}));
}

TEST(Mistakes, StarlingsAttributesAreCheckedAndHonoured) {
    EXPECT_TRUE(is_refused(xml(R"(<SubTexture name="a" w="1" h="1"/>)"), ErrorCode::corrupt, {"'width' is missing"}));
    EXPECT_TRUE(is_refused(xml(R"(<SubTexture name="a" width="1" height="1" frameWidth="2"/>)"), ErrorCode::corrupt,
                           {"'frameHeight'"}));
    EXPECT_TRUE(is_refused(xml("") + "\n<SubTexture/>", ErrorCode::corrupt, {"line 2", "after the end"}));
    const Sheet sheet = described(xml(
        R"(<SubTexture name="01" width="2" height="1" pivotX="2" pivotY="2" flipX="true" frameWidth="3" frameHeight="1"/>
        <SubTexture name="button" width="2" height="2" rotated="true" flipY="true"/><SubTexture name="door0" width="2" height="2" pivotX="0" pivotY="0"/>)"));
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 1), ".BA AE/BF");
    EXPECT_EQ(record(sheet, 1).pivot, Vec2(1, 1));
    EXPECT_EQ(record(sheet, 2).pivot, Vec2(0, 0));
}

TEST(Mistakes, AFrameJustPastItsImageIsCutOff) {
    const Sheet sheet = described(
        xml(R"(<SubTexture name="a" x="1" width="5" height="1"/><SubTexture name="b" x="-1" width="3" height="1"/>)"));
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 1), "BCD.. .AB");
    EXPECT_TRUE(warns(sheet, "cut off"));
    EXPECT_TRUE(is_refused(xml(R"(<SubTexture name="a" width="7" height="1"/>)"), ErrorCode::corrupt, {"outside"}));
    EXPECT_TRUE(is_refused(json({"a", "b", "c", "d", "e"}, R"(, "size": {"w": 8, "h": 4})"), ErrorCode::corrupt,
                           {"4x2", "8x4"}));
}

TEST(Mistakes, ACocosAliasJoinsItsClipButHidesNoFrame) {
    const auto frame = [](const std::string& name, const std::string& x, const std::string& alias) {
        return "<key>" + name + "</key><dict><key>x</key><real>" + x +
               "</real><key>y</key><real>0</real><key>width</key><real>1</real>"
               "<key>height</key><real>1</real><key>aliases</key><array><string>" +
               alias + "</string></array></dict>";
    };
    const Sheet sheet = described(
        "<plist><dict><key>frames</key><dict>" + frame("w1", "0", "w2") + frame("w2", "1", "w3") +
        frame("w4", "2", "w4") +
        "</dict><key>metadata</key><dict><key>textureFileName</key><string>p.png</string></dict></dict></plist>");
    EXPECT_EQ(shown(sheet, "w"), "ABBC");
    EXPECT_TRUE(warns(sheet, "alias 'w2'"));
}

TEST(Mistakes, ALibgdxRegionNeverOverwritesAnother) {
    const std::string page = "p.png\nsize:4,2\nsword\nbounds:0,0,1,1\n";
    EXPECT_EQ(frame_names(described(page + "ui:coin\nbounds:1,0,1,1\n")), (Names{"sword", "ui:coin"}));
    EXPECT_TRUE(is_refused(page + "bounds:1,0,1,1\n", ErrorCode::corrupt, {"line 5", "twice", "name"}));
}

TEST(Mistakes, AGodotSceneGivesTheFramesOfAnyNode) {
    const auto frames = [](const std::string& name) {
        return R"(animations = [{"frames": [{"duration": 0.0, "texture": ExtResource("p")}], "loop": true, "speed": 10, "name": ")" +
               name + "\"}]\n";
    };
    const std::string image = R"([ext_resource type="Texture2D" uid="uid://a" path="res://p.png" id="p"])";
    const Archive other{{"f.tres", R"([gd_resource type="SpriteFrames"])" + image + "[resource]\n" + frames("walk")}};
    const std::string scene =
        "[gd_scene]" + image +
        R"([ext_resource type="SpriteFrames" path="res://f.tres" id="f"][sub_resource type="SpriteFrames" id="s"])" +
        frames("flutter") +
        R"([node name="Cape"] sprite_frames = SubResource("s") [node name="Body"] sprite_frames = ExtResource("f"))";
    EXPECT_TRUE(warns(described(scene), "'Cape', 'Body'"));
    EXPECT_EQ(described(scene, {.node = "Body"}, other).clip("walk").length(), 1ms);
    EXPECT_TRUE(
        refused([&] { return described(scene, {.node = "Hat"}); }, ErrorCode::unknown_name, {"'Hat'", "'Body'"}));
    EXPECT_TRUE(is_refused(replaced(scene, "p.png", "moved.png"), ErrorCode::io, {"moved.png", "uid"}));
}

TEST(Mistakes, ARefusalNamesItsCause) {
    EXPECT_TRUE(is_refused("{\"frames\": [1,\n]}", ErrorCode::corrupt, {"line 1", "comma"}));
    EXPECT_TRUE(is_refused("{'frames': []}", ErrorCode::corrupt, {"single quote"}));
    EXPECT_TRUE(is_refused("images {\n  image: \"/a.png\"\n}\n", ErrorCode::unsupported, {"Defold"}));
    EXPECT_TRUE(is_refused(R"({"ATLAS": {"SPRITES": []}})", ErrorCode::unsupported, {"Adobe Animate"}));
    EXPECT_TRUE(
        refused([] { return described(json({"a"}), {.limits = {.side = 2}}); }, ErrorCode::over_limit, {"--limit"}));
    const Scratch folder;
    folder.write("p.bmp", bmp(drawing("A")));
    EXPECT_TRUE(
        refused([&] { return load(folder.write("d.json", json({"a"}))); }, ErrorCode::io, {"'p.png'", "'p.bmp'"}));
}

TEST(Mistakes, AGridWarnsOfDrawnPixelsThatItLeavesOut) {
    EXPECT_TRUE(warns(load_as("a.png", png(drawing("ABCDE")), {.cell = {2, 1}}), "leave out"));
    EXPECT_EQ(load_as("a.png", png(drawing("ABCD.")), {.cell = {2, 1}}).info.warnings, Names{});
    EXPECT_EQ(picture(load_as("a.png", png(drawing("ABCD")), {.columns = 2, .rows = 1}), 1), "CD");
}

} // namespace
} // namespace flipsheet::test
