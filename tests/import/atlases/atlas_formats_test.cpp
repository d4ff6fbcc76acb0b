#include "import/helpers.hpp"

namespace flipsheet::test {
namespace {

/// JSON with a frame of one pixel for each name, and `rest` as further members.
Sheet with_frames(const Names& names, const std::string& rest) {
    std::string frames;
    for (const std::string& name : names) {
        frames += (frames.empty() ? "\"" : ", \"") + name + R"(": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
    }
    return load_as("json/a.json", R"({"frames": {)" + frames + "}, " + rest + "}");
}

TEST(TexturePacker, ReadsRotationTrimPivotAndScale) {
    const Sheet sheet = fixture("json/hash.json");
    EXPECT_EQ(sheet.name, "hash");
    EXPECT_EQ(sheet.info.format, "texturepacker");
    EXPECT_EQ(sheet.info.scale, 2);
    EXPECT_EQ(sheet.info.warnings, Names{});
    EXPECT_EQ(sheet.info.files, (std::vector<std::filesystem::path>{"json/hash.json", "json/a.png"}));
    EXPECT_EQ(picture(sheet, 0), "ABC/DEF");
    EXPECT_EQ(record(sheet, 0).pivot, Vec2(1.5, 1));
    EXPECT_TRUE(is_f(sheet, 1));
    EXPECT_EQ(record(sheet, 1).pivot, Vec2(30, 32));
}

TEST(TexturePacker, NumberedNamesBecomeAClipAtTheCallersPace) {
    EXPECT_EQ(fixture("json/hash.json").clip("walk").desc().durations, (Durations{100ms, 100ms}));
    const ClipDesc walk = fixture("json/hash.json", {.frame_duration = 40ms}).clip("walk").desc();
    EXPECT_EQ(walk.frames, (Frames{1, 0}));
    EXPECT_EQ(walk.durations, (Durations{40ms, 40ms}));
}

TEST(TexturePacker, AFrameIsFoundByItsName) {
    EXPECT_EQ(fixture("json/hash.json").find_frame("walk_2.png"), 1);
    EXPECT_EQ(fixture("json/hash.json").find_frame("walk"), std::nullopt);
}

TEST(TexturePacker, AResolutionIsNoPartOfAFramesNumber) {
    const Sheet sheet = with_frames({"a/run_2@2x.png", "a/run_1@1.5x.png", "box@x", "me@3"}, R"("meta": {})");
    EXPECT_EQ(clip_names(sheet), (Names{"a/run", "me@"}));
    EXPECT_EQ(sheet.clip("a/run").desc().frames, (Frames{1, 0}));
}

TEST(TexturePacker, OnlyAnimatesNumbersStopAtFourDigits) {
    const Names names{"Symbol 10000", "Symbol 10001", "Symbol 20000"};
    EXPECT_EQ(clip_names(with_frames(names, R"("meta": {"app": "Adobe Animate"})")), (Names{"Symbol 1", "Symbol 2"}));
    EXPECT_EQ(clip_names(with_frames(names, R"("meta": {"app": "other"})")), Names{"Symbol"});
}

TEST(TexturePacker, TrimAppliesUnlessItsFlagIsFalse) {
    EXPECT_TRUE(is_f(edited("json/hash.json", R"("trimmed": true,)", ""), 1));
    EXPECT_EQ(record(edited("json/hash.json", R"("trimmed": true)", R"("trimmed": false)"), 1).size, (Size{10, 20}));
}

TEST(TexturePacker, ScaleIsAppliedOnRequest) {
    const Sheet sheet = fixture("json/hash.json", {.apply_scale = true});
    EXPECT_EQ(record(sheet, 1).trimmed(), (Rect{3, 2, 5, 10}));
    EXPECT_EQ(record(sheet, 1).size, (Size{20, 16}));
    EXPECT_EQ(sheet.info.scale, 1);
    EXPECT_EQ(record(sheet, 1).pivot, Vec2(15, 16));
    EXPECT_EQ(std::ranges::count(picture(sheet, 1), 'G'), 50);
    EXPECT_EQ(sheet.atlas().pixel(0, {0, 0}).r, ('A' + 'B' + 'D' + 'E') / 4);
    EXPECT_EQ(sheet.atlas().pixel(0, {1, 0}).a, 128) << "half of it lies beyond the frame";
    EXPECT_EQ(sheet.clip("walk").desc().frames, (Frames{1, 0}));
}

TEST(TexturePacker, APhaserClipCrossesPagesOfDifferentSizes) {
    const Sheet sheet = fixture("json/phaser.json");
    ASSERT_EQ(sheet.clip("walk").desc().frames, (Frames{0, 2, 1}));
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 2) + " " + picture(sheet, 1), "GG AB/CD ABC/DEF");
    EXPECT_EQ(record(sheet, 2).page, 1);
    EXPECT_EQ(record(sheet, 2).pivot, Vec2(0, 2));
}

TEST(TexturePacker, PixiPacksThatNameEachOtherAreReadOnce) {
    const Sheet sheet = fixture("json/pixi-0.json");
    EXPECT_EQ(frame_names(sheet), (Names{"first", "second"}));
    EXPECT_EQ(picture(sheet, 1), "D");
    EXPECT_EQ(clip_names(sheet), (Names{"go", "rest"}));
    EXPECT_EQ(sheet.clip("go").desc().frames, (Frames{1, 0, 1}));
    EXPECT_TRUE(warns(sheet, "'gone'"));
    EXPECT_EQ(edited("json/pixi-0.json", R"("go": ["second", "first", "gone", "second"])", R"("rest": ["first"])")
                  .clip("rest")
                  .desc()
                  .frames,
              (Frames{0, 1}));
}

TEST(TexturePacker, FaultsNameTheFileTheLineAndTheCause) {
    const std::string name = "json/hash.json";
    EXPECT_TRUE(edit_is_refused(name, R"("x": 10)", R"("x": 15)", ErrorCode::corrupt,
                                {"hash.json: line 2", "'walk_10.png'", "outside", "16x20"}));
    EXPECT_TRUE(edit_is_refused(name, R"("x": 6)", R"("x": "six")", ErrorCode::corrupt, {"line 5", "'x'", "'six'"}));
    EXPECT_TRUE(
        edit_is_refused(name, R"("x": 10, )", "", ErrorCode::corrupt, {"line 2", "'x' is missing from 'frame'"}));
    EXPECT_TRUE(edit_is_refused(name, R"("w": 10)", R"("w": -10)", ErrorCode::corrupt, {"negative"}));
    EXPECT_TRUE(edit_is_refused(name, R"("w": 40)", R"("w": 1e300)", ErrorCode::over_limit, {"line 4"}));
    EXPECT_TRUE(edit_is_refused(name, R"("y": 1})", R"("y": 1,})", ErrorCode::corrupt, {"line 6", "bad JSON"}));
    EXPECT_TRUE(edit_is_refused(name, R"("pivot")", R"("vertices")", ErrorCode::unsupported, {"polygon"}));
    EXPECT_TRUE(edit_is_refused(name, "a.png", "gone.png", ErrorCode::io, {"line 7", "'gone.png'"}));
    EXPECT_TRUE(edit_is_refused(name, "a.png", "a.pvr.ccz", ErrorCode::unsupported, {"PVR"}));
    EXPECT_TRUE(edit_is_refused(name, R"("frames")", R"("bones")", ErrorCode::unsupported, {"'frames'"}));
    EXPECT_TRUE(edit_is_refused(name, R"("scale": "2")", R"("scale": "0")", ErrorCode::corrupt, {"'scale'"}));
}

TEST(TexturePacker, WarnsOfAnImageOfAnotherSizeAndOfRounding) {
    EXPECT_TRUE(warns(edited("json/hash.json", R"("w": 16)", R"("w": 32)"), "16x20"));
    EXPECT_TRUE(warns(edited("json/hash.json", R"("x": 6)", R"("x": 6.25)"), "rounded"));
}

TEST(AsepriteJson, TagsCountFramesInTheFilesOrder) {
    const Sheet sheet = fixture("json/aseprite.json");
    EXPECT_EQ(sheet.info.format, "aseprite-json");
    EXPECT_EQ(frame_names(sheet), (Names{"z", "10", "2"}));
    ASSERT_EQ(clip_names(sheet), (Names{"hit", "hit#2"}));
    const ClipDesc& hit = sheet.clip("hit").desc();
    EXPECT_EQ(hit.frames, (Frames{1, 2}));
    EXPECT_EQ(hit.durations, (Durations{70ms, 150ms}));
    EXPECT_EQ(hit.direction, Direction::pingpong_reverse);
    EXPECT_EQ(hit.repeat, 3);
    EXPECT_EQ(hit.markers, (std::vector<Marker>{{"begin", 1}, {"step", 0}}));
}

TEST(AsepriteJson, SlicesGiveBoxesSocketsAndPivots) {
    const Sheet sheet = fixture("json/aseprite.json");
    EXPECT_EQ(sheet.box("pivot", 0), std::nullopt);
    EXPECT_EQ(sheet.box("pivot", 2), (Rect{1, 2, 3, 4}));
    EXPECT_EQ(sheet.socket("pivot", 2), Vec2(2, 3));
    EXPECT_EQ(record(sheet, 0).pivot, Vec2(0.5, 0.5));
    EXPECT_EQ(record(sheet, 2).pivot, Vec2(2, 3));
}

TEST(AsepriteJson, WithoutTagsItHasTheDefaultClip) {
    const Sheet sheet = edited("json/aseprite.json", "frameTags", "other");
    EXPECT_EQ(clip_names(sheet), Names{"default"});
    EXPECT_EQ(sheet.clip("default").desc().durations, (Durations{30ms, 70ms, 150ms}));
}

TEST(AsepriteJson, WarnsOfFramesThatAFormatterHasSorted) {
    EXPECT_FALSE(warns(fixture("json/aseprite.json"), "sorted"));
    EXPECT_TRUE(warns(edited("json/aseprite.json", R"("z")", R"("1")"), "sorted"));
}

TEST(AsepriteJson, WarnsOfExportsWhoseTagsCountOtherFrames) {
    const auto jumps = [](const Names& names, const std::string& second_tag) {
        const std::string tags = R"({"name": "a", "from": 0, "to": 1}, {"name": "b", )" + second_tag + "}";
        return warns(with_frames(names, R"("meta": {"frameTags": [)" + tags + "]}"), "jump");
    };
    const std::string after = R"("from": 2, "to": 3)";
    EXPECT_FALSE(jumps({"h 0.ase", "h 1.ase", "h 2.ase", "h 3.ase"}, after));
    EXPECT_FALSE(jumps({"a_0", "a_1", "b_0", "b_1"}, after)) << "numbered within each tag";
    EXPECT_TRUE(jumps({"h 0.ase", "h 1.ase", "h 3.ase", "h 4.ase"}, after)) << "without its empty frames";
    EXPECT_TRUE(jumps({"bat 0.ase", "bat 1.ase", "rat 0.ase", "rat 1.ase"}, R"("from": 0, "to": 1)"));
}

TEST(AsepriteJson, AnimationsAddedForPixiKeepTheFramesDurations) {
    const Sheet sheet = edited("json/aseprite.json", R"("meta":)", R"("animations": {"go": ["2", "z"]}, "meta":)");
    EXPECT_EQ(clip_names(sheet), (Names{"hit", "hit#2", "go"}));
    EXPECT_EQ(sheet.clip("go").desc().frames, (Frames{2, 0}));
    EXPECT_EQ(sheet.clip("go").desc().durations, (Durations{150ms, 30ms}));
}

TEST(AsepriteJson, RefusesBadTagsAndDurations) {
    const std::string name = "json/aseprite.json";
    EXPECT_TRUE(edit_is_refused(name, R"("to": 2)", R"("to": 3)", ErrorCode::corrupt, {"line 6", "'hit'", "3 frames"}));
    EXPECT_TRUE(edit_is_refused(name, "pingpong_reverse", "sideways", ErrorCode::corrupt, {"'sideways'"}));
    EXPECT_TRUE(edit_is_refused(name, ": 70", ": -70", ErrorCode::corrupt, {"line 3", "negative"}));
    EXPECT_TRUE(edit_is_refused(name, ": 30", ": 0", ErrorCode::corrupt, {"'hit#2'", "no time"}));
}

TEST(PackedJson, RestoresWhatTexturePackerHasNoPlaceFor) {
    const Sheet sheet = fixture("json/packed.json");
    EXPECT_EQ(frame_names(sheet), (Names{"a", "b"}));
    EXPECT_EQ(picture(sheet, 0), "A");
    EXPECT_EQ(sheet.atlas().sampling(), (Sampling{Filter::smooth, Edge::soft}));
    const ClipDesc& clip = sheet.clip("c").desc();
    EXPECT_EQ(clip.durations, (Durations{12500us, 50ms}));
    EXPECT_EQ(clip.loop, (IndexRange{1, 1}));
    EXPECT_EQ(clip.windows, (std::vector<Window>{{"w", {0, 1}}}));
    EXPECT_EQ(sheet.box("hit", 1), (Rect{1, 2, 3, 4}));
    EXPECT_EQ(sheet.socket("hand", 0), Vec2(0.5, -2));
    EXPECT_TRUE(edit_is_refused("json/packed.json", R"("index": 0)", R"("index": 1)", ErrorCode::corrupt, {"twice"}));
    EXPECT_TRUE(
        edit_is_refused("json/packed.json", R"("version": 1)", R"("version": 2)", ErrorCode::unsupported, {"newer"}));
}

TEST(Libgdx, TurnsCounterclockwiseAndOffsetsFromTheBottom) {
    const Sheet sheet = fixture("libgdx/legacy.atlas");
    EXPECT_EQ(sheet.info.format, "libgdx");
    EXPECT_EQ(picture(sheet, 0), "ABC/DEF");
    EXPECT_TRUE(is_f(sheet, 1));
    EXPECT_EQ(sheet.atlas().sampling().filter, Filter::nearest);
}

TEST(Libgdx, OrdersAnAnimationByIndexAcrossPages) {
    const Sheet sheet = fixture("libgdx/current.atlas");
    EXPECT_EQ(sheet.clip("walk").desc().frames, (Frames{2, 3, 0, 1}));
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 2) + " " + picture(sheet, 3), "ABC/DEF ABC/DEF DC/BA");
    EXPECT_TRUE(is_f(sheet, 1));
    EXPECT_FALSE(sheet.atlas().pages()[0].premultiplied);
    EXPECT_TRUE(sheet.atlas().pages()[1].premultiplied);
    EXPECT_EQ(sheet.atlas().sampling().filter, Filter::linear);
    EXPECT_TRUE(warns(sheet, "nine-slice"));
}

TEST(Libgdx, FaultsNameTheLine) {
    const std::string name = "libgdx/current.atlas";
    EXPECT_TRUE(edit_is_refused(name, "12,0,3,2", "12,0,3", ErrorCode::corrupt, {"line 6", "'bounds'", "4 numbers"}));
    EXPECT_TRUE(edit_is_refused(name, "12,0,3,2", "15,0,3,2", ErrorCode::corrupt, {"line 4", "outside"}));
    EXPECT_TRUE(edit_is_refused(name, "bounds:12,0,3,2\n", "", ErrorCode::corrupt, {"line 4", "'bounds'"}));
    EXPECT_TRUE(edit_is_refused(name, "rotate:90", "rotate:45", ErrorCode::unsupported, {"line 7", "'45'"}));
    EXPECT_TRUE(edit_is_refused(name, "rotate:90", "\nrotate:90", ErrorCode::corrupt, {"line 8", "blank line"}));
}

TEST(Libgdx, AMissingPageOfSeveralIsNotReplacedByAnother) {
    const std::string text = replaced(fixtures().at("libgdx/current.atlas"), "b.png", "c.png");
    EXPECT_TRUE(refused([&] { return load_as("libgdx/a.atlas", text); }, ErrorCode::io, {"line 16", "'c.png'"}));
}

TEST(Starling, SizesAreAsOnThePageAndOffsetsNegative) {
    const Sheet sheet = fixture("starling/atlas.xml");
    EXPECT_EQ(sheet.info.format, "starling");
    EXPECT_EQ(picture(sheet, 0), "ABC/DEF");
    EXPECT_TRUE(is_f(sheet, 1));
    EXPECT_EQ(clip_names(sheet), (Names{"jump", "run"}));
}

TEST(Starling, APivotHoldsForItsOwnAnimation) {
    const Sheet sheet = fixture("starling/atlas.xml");
    EXPECT_EQ(record(sheet, 1).pivot, Vec2(7.5, 30));
    EXPECT_EQ(record(sheet, 2).pivot, Vec2(7.5, 30));
    EXPECT_EQ(record(sheet, 0).pivot, Vec2(1.5, 1));
}

TEST(Starling, AnimatesSymbolsMayEndInADigit) {
    const Sheet sheet = load_as("json/a.xml", R"(<TextureAtlas imagePath="a.png">
        <!-- Created with Adobe Animate version 21.0 -->
        <SubTexture name="hit10000" width="1" height="1" pivotX="3"/><SubTexture name="hit10001" width="1" height="1"/>
        <SubTexture name="hit20000" width="1" height="1" pivotX="7"/><SubTexture name="hit20001" width="1" height="1"/>
        </TextureAtlas>)");
    ASSERT_EQ(clip_names(sheet), (Names{"hit1", "hit2"}));
    EXPECT_EQ(sheet.clip("hit2").desc().frames, (Frames{2, 3}));
    EXPECT_EQ(record(sheet, 1).pivot, Vec2(3, 0));
    EXPECT_EQ(record(sheet, 3).pivot, Vec2(7, 0));
}

TEST(Starling, FaultsNameTheLine) {
    const std::string name = "starling/atlas.xml";
    EXPECT_TRUE(edit_is_refused(name, R"(width="4")", R"(width="4,5")", ErrorCode::corrupt, {"line 7", "'4,5'"}));
    EXPECT_TRUE(edit_is_refused(name, "</TextureAtlas>", "", ErrorCode::corrupt, {"line 8", "bad XML"}));
    EXPECT_TRUE(edit_is_refused(name, "TextureAtlas", "svg", ErrorCode::unsupported, {"'svg'"}));
    EXPECT_TRUE(edit_is_refused(name, "TextureAtlas", "map", ErrorCode::unsupported, {"it is a map", "load_map"}));
    EXPECT_TRUE(edit_is_refused(name, "SubTexture", "sprite", ErrorCode::unsupported, {"generic XML"}));
}

TEST(Cocos, EveryFormatOffsetsFromCentreToCentre) {
    EXPECT_TRUE(is_f(fixture("cocos/0.plist"), 0));
    EXPECT_TRUE(is_f(fixture("cocos/1.plist"), 0));
    EXPECT_TRUE(is_f(fixture("cocos/3.plist"), 1));
    const Sheet sheet = fixture("cocos/2.plist");
    EXPECT_EQ(record(sheet, 1).offset, (Point{6, 4}));
    EXPECT_EQ(record(sheet, 2).offset, (Point{6, 4})) << "sourceColorRect settles half a pixel";
    EXPECT_EQ(sheet.info.warnings, Names{});
}

TEST(Cocos, TurnsClockwiseAndAnchorsFromTheBottom) {
    EXPECT_EQ(picture(fixture("cocos/2.plist")), "ABC/DEF");
    EXPECT_EQ(picture(fixture("cocos/3.plist")), "ABC/DEF");
    EXPECT_EQ(record(fixture("cocos/3.plist"), 1).pivot, Vec2(30, 32));
}

TEST(Cocos, AVersion2AnimationHasUnitsLoopsAndNotifications) {
    const ClipDesc go = fixture("cocos/animation-2.plist").clip("go").desc();
    EXPECT_EQ(go.frames, (Frames{1, 0}));
    EXPECT_EQ(go.durations, (Durations{25ms, 100ms}));
    EXPECT_EQ(go.repeat, 3);
    EXPECT_EQ(go.markers, (std::vector<Marker>{{"sound=step", 1}, {"dust", 1}}));
    EXPECT_TRUE(edited("cocos/animation-2.plist", ">3<", ">4294967295<").clip("go").endless());
}

TEST(Cocos, AVersion1AnimationFindsItsSheetBesideIt) {
    const Scratch scratch;
    scratch.write("Info.plist", "<plist><dict>");
    const std::filesystem::path file = scratch.write("go.plist", fixtures().at("cocos/animation-1.plist"));
    EXPECT_TRUE(refused([&] { return load(file); }, ErrorCode::io, {"no sprite sheet"}));

    scratch.write("sheet.plist", fixtures().at("cocos/3.plist"));
    scratch.write("a.png", fixtures().at("cocos/a.png"));
    const Sheet sheet = load(file);
    EXPECT_EQ(sheet.clip("go").desc().frames, (Frames{1, 0}));
    EXPECT_EQ(sheet.clip("go").desc().durations, (Durations{250ms, 250ms}));
    EXPECT_EQ(sheet.clip("go").desc().repeat, 1);
    EXPECT_TRUE(warns(sheet, "'sheet.plist'") && warns(sheet, "'gone'"));
}

TEST(Cocos, NamesWhatItCannotRead) {
    EXPECT_TRUE(edit_is_refused("cocos/1.plist", "{-9, 2}", "{-8,5, 2}", ErrorCode::corrupt, {"line 6", "'offset'"}));
    EXPECT_TRUE(edit_is_refused("cocos/1.plist", ">1<", ">4<", ErrorCode::unsupported, {"format 4"}));
    EXPECT_TRUE(edit_is_refused("cocos/1.plist", ">offset<", ">triangles<", ErrorCode::unsupported, {"polygon"}));
    EXPECT_TRUE(refused([] { return load_as("a.plist", "bplist00\xD1\x01"); }, ErrorCode::unsupported, {"binary"}));
    Archive files = fixtures();
    files["cocos/a.png"] = "CCZ!....";
    EXPECT_TRUE(
        refused([&] { return load("cocos/1.plist", reading(files)); }, ErrorCode::unsupported, {"a.png", "PVR"}));
}

TEST(Godot, MarginsNestedTexturesAndBlankFrames) {
    const Sheet sheet = fixture("godot/frames.tres");
    const ClipDesc& clip = sheet.clip("café").desc();
    ASSERT_EQ(clip.frames, (Frames{0, 1, 2}));
    EXPECT_TRUE(is_f(sheet, 0));
    EXPECT_EQ(picture(sheet, 1), ".");
    EXPECT_EQ(picture(sheet, 2), ".../.GG");
    EXPECT_EQ(clip.durations, (Durations{100ms, 250ms, 100ms}));
    EXPECT_EQ(clip.repeat, 1);
    EXPECT_TRUE(warns(sheet, "'default'")) << "it has no frames";
}

TEST(Godot, WholeImagesOtherResourcesAndPingPong) {
    const Sheet sheet = fixture("godot/frames.tres");
    const ClipDesc& clip = sheet.clip("bounce").desc();
    ASSERT_EQ(clip.frames, (Frames{3, 4, 0}));
    EXPECT_EQ(picture(sheet, 3) + " " + picture(sheet, 4), "AB/CD B/D");
    EXPECT_EQ(clip.durations, (Durations{250ms, 250ms, 250ms}));
    EXPECT_EQ(clip.direction, Direction::pingpong);
    EXPECT_EQ(clip.repeat, 0);
    EXPECT_EQ(sheet.atlas().pages().size(), 2U);
}

TEST(Godot, ReadsTheFramesInAGodot3Scene) {
    const Sheet sheet = fixture("godot/scene.tscn");
    EXPECT_EQ(picture(sheet), "AB/CD");
    EXPECT_EQ(sheet.clip("idle").desc().durations, Durations{200ms});
}

TEST(Godot, ASpeedOfZeroHoldsTheFirstFrame) {
    EXPECT_EQ(edited("godot/frames.tres", "4.0", "0.0").clip("bounce").desc().durations, (Durations{100ms, 0ms, 0ms}));
}

TEST(Godot, ResourcePathsStartAtTheProject) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("game/actors/hero/a.tscn", fixtures().at("godot/scene.tscn"));
    scratch.write("game/b.png", png(drawing("R")));
    EXPECT_TRUE(warns(load(file), "project.godot"));
    scratch.write("game/project.godot", "");
    scratch.write("game/actors/hero/b.png", png(drawing("W")));
    EXPECT_EQ(picture(load(file)), "R");
}

TEST(Godot, FaultsNameTheLine) {
    const std::string name = "godot/frames.tres";
    EXPECT_TRUE(edit_is_refused(name, R"(atlas = SubResource("F"))", R"(atlas = SubResource("corner"))",
                                ErrorCode::over_limit, {"line 14", "nesting"}));
    EXPECT_TRUE(edit_is_refused(name, R"(id="corner")", R"(id="x")", ErrorCode::corrupt, {"line 28", "'corner'"}));
    EXPECT_TRUE(
        edit_is_refused(name, "AtlasTexture", "NoiseTexture2D", ErrorCode::unsupported, {"line 7", "NoiseTexture2D"}));
    EXPECT_TRUE(edit_is_refused(name, "2.5,", "2.5", ErrorCode::corrupt, {"line 25", "expected ','"}));
    EXPECT_TRUE(edit_is_refused(name, "SpriteFrames", "Theme", ErrorCode::unsupported, {"SpriteFrames"}));
}

} // namespace
} // namespace flipsheet::test
