#include "import/fonts/font_fixtures.hpp"
#include "import/helpers.hpp"
#include "import/maps/map_fixtures.hpp"
#include "import/sheet_file/pinned_art.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace flipsheet::test {
namespace {

struct Outcome {
    int status;
    std::string out;
    std::string errors;
};

/// Runs the tool in a folder that holds the fixtures.
class Tool : public testing::Test {
protected:
    Tool() {
        for (const auto& [name, content] : fixtures()) {
            folder.write(name, content);
        }
    }

    Outcome run(const std::string& arguments) {
        const std::string command = "cd '" + folder.path().string() + "' && '" TOOL_PATH "' " + arguments + " >'" +
                                    (logs_ / "out").string() + "' 2>'" + (logs_ / "errors").string() + "'";
        const int status = std::system(command.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, content_of(logs_ / "out"), content_of(logs_ / "errors")};
    }

    std::string output_of(const std::string& arguments) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.errors;
        return outcome.out;
    }

    /// Also checks that it printed no result, and left the folder as it was.
    testing::AssertionResult fails(const std::string& arguments, int status, std::string_view words) {
        const Archive before = all_files();
        const Outcome outcome = run(arguments);
        if (outcome.status != status || outcome.errors.find(words) == std::string::npos || !outcome.out.empty()) {
            return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.out << outcome.errors;
        }
        return all_files() == before ? testing::AssertionSuccess() : testing::AssertionFailure() << "files changed";
    }

    Archive all_files() {
        Archive files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
            files[entry.path().string()] = entry.is_regular_file() ? content_of(entry.path()) : "";
        }
        return files;
    }

    Scratch folder;

private:
    Scratch logs_;
};

void expect_same_content(const Sheet& got, const Sheet& want) {
    ASSERT_EQ(got.frame_count(), want.frame_count());
    for (int frame = 0; frame < want.frame_count(); ++frame) {
        EXPECT_EQ(got.atlas().image(frame), want.atlas().image(frame)) << frame;
        EXPECT_EQ(record(got, frame).pivot, record(want, frame).pivot) << frame;
    }
    ASSERT_EQ(clip_names(got), clip_names(want));
    const auto fields = [](const ClipDesc& clip) {
        return std::tie(clip.frames, clip.durations, clip.direction, clip.repeat, clip.loop, clip.markers,
                        clip.windows);
    };
    for (const Clip& clip : want.clips()) {
        EXPECT_TRUE(fields(got.clip(clip.name()).desc()) == fields(clip.desc())) << clip.name();
    }
    EXPECT_EQ(got.boxes(), want.boxes());
    EXPECT_EQ(got.sockets(), want.sockets());
    EXPECT_EQ(got.info.scale, want.info.scale);
    EXPECT_EQ(got.atlas().sampling(), want.atlas().sampling());
}

TEST_F(Tool, HelpListsCommandsAndTheirOptions) {
    EXPECT_NE(output_of("--help").find("flipsheet pack   INPUT... --out ATLAS.json"), std::string::npos);
    EXPECT_NE(output_of("trace --help").find("--step MS"), std::string::npos);
    EXPECT_TRUE(output_of("--version").starts_with("flipsheet "));
}

TEST_F(Tool, BadUsageExitsWith2AndABadFileWith1) {
    EXPECT_TRUE(fails("", 2, "Usage"));
    EXPECT_TRUE(fails("dance", 2, "'dance'"));
    EXPECT_TRUE(fails("info", 2, "INPUT"));
    EXPECT_TRUE(fails("info a b", 2, "'b'"));
    EXPECT_TRUE(fails("info gone --jsno", 2, "jsno"));
    EXPECT_TRUE(fails("info json/b.png --cell 0x2", 2, "'0x2'"));
    EXPECT_TRUE(fails("frames json/b.png", 2, "--out"));
    EXPECT_TRUE(fails("trace json/b.png --step -1 --count 1", 2, "--step"));
    EXPECT_TRUE(fails("trace json/b.png --step 1 --count 1.5", 2, "--count"));
    EXPECT_TRUE(fails("trace json/aseprite.json --step 1 --count 1", 2, "--clip"));
    EXPECT_TRUE(fails("trace json/aseprite.json --clip run --step 1 --count 1", 1, "hit#2"));
    EXPECT_TRUE(fails("frames gone.json --out new", 1, "gone.json"));
}

TEST_F(Tool, InfoPrintsASummaryOrJson) {
    EXPECT_NE(output_of("info json/aseprite.json").find("hit: 2 frames in 220 ms, pingpong_reverse, 3 times"),
              std::string::npos);
    folder.write("a,\"b\".png", png(drawing("ABC")));
    EXPECT_EQ(output_of("info 'a,\"b\".png' --json --frame-ms 12.5"), R"({
  "format": "image",
  "scale": 1,
  "pages": [
    {"width": 3, "height": 1, "premultiplied": false}
  ],
  "frames": [
    {"name": "a,\"b\".png", "page": 0, "size": [3, 1], "pivot": [1.5, 0.5], "rotated": false, "rect": [0, 0, 3, 1], "offset": [0, 0]}
  ],
  "clips": [
    {"name": "default", "frames": [0], "durations_ms": [12.5], "direction": "forward", "repeat": 0, "loop": null, "markers": [], "windows": []}
  ],
  "boxes": [],
  "sockets": [],
  "warnings": []
}
)");
}

TEST_F(Tool, FramesAreUprightAndUntrimmed) {
    output_of("frames json/hash.json --out new/deep");
    EXPECT_EQ(letters(load_image(folder / "new/deep/0.png")), "ABC/DEF");
    const Image f = load_image(folder / "new/deep/1.png");
    EXPECT_EQ((Size{f.width, f.height}), (Size{40, 32}));
    EXPECT_EQ(f.at(6, 4), color_of('G'));
    EXPECT_TRUE(fails("frames new/deep --out new/deep", 1, "is an input"));
}

TEST_F(Tool, ItCutsAnImageAsTheLoaderDoes) {
    folder.write("rip.png", png(drawing("KKKKKK/KAKBBK/KAKKKK")));
    const auto second_frame = [&](const std::string& options, const std::string& out) {
        output_of("frames rip.png --key-color 4bd7a9 --out " + out + " " + options); // The colour of K.
        return letters(load_image(folder / out / "1.png"));
    };
    EXPECT_EQ(second_frame("--find-frames --pivot 0.5,1", "found"), "BB");
    EXPECT_EQ(second_frame("--rect 3,1,2,1 --rect 0,1,2,2", "drawn"), ".A/.A");
    EXPECT_EQ(second_frame("--cell 1x2 --margin 1,1 --spacing 1,0", "grid"), "B/.");
    EXPECT_TRUE(fails("info rip.png --rect 1,2,3", 2, "--rect must be x, y, width and height"));
    EXPECT_TRUE(fails("info rip.png --key-color pink", 2, "six hexadecimal digits"));
}

TEST_F(Tool, TraceSamplesTheClip) {
    EXPECT_EQ(output_of("trace json/b.png --cell 1x1 --step 62.5 --count 8"), "0\n0\n1\n1\n2\n3\n3\n0\n");
    // 2 for 150 ms, 1 for 70, 2 for 150, and then 1 for good.
    EXPECT_EQ(output_of("trace json/aseprite.json --clip hit --step 75 --count 7"), "2\n2\n1\n2\n2\n1\n1\n");
}

TEST_F(Tool, RenderDrawsThatMomentAtOneToOne) {
    output_of("render json/hash.json --clip walk --at 100 --out late.png");
    EXPECT_EQ(letters(load_image(folder / "late.png")), "ABC/DEF");
    output_of("render json/hash.json --clip walk --at 99.9 --out early.PNG");
    EXPECT_EQ(load_image(folder / "early.PNG"), fixture("json/hash.json").atlas().image(1));
    EXPECT_TRUE(fails("render json/hash.json --out json/a.png", 1, "is an input"));
}

TEST_F(Tool, RenderWritesAWholeClipAsAGif) {
    output_of("render gif/moving.gif --out copy.gif");
    expect_same_content(load(folder / "copy.gif"), fixture("gif/moving.gif"));

    output_of("render json/aseprite.json --clip hit --out bounce.gif");
    const Sheet bounce = load(folder / "bounce.gif");
    EXPECT_EQ(bounce.clip("default").desc().durations, (Durations{150ms, 70ms, 150ms, 70ms}));
    EXPECT_EQ(bounce.clip("default").desc().repeat, 1);
    EXPECT_EQ(picture(bounce, 0) + picture(bounce, 1) + picture(bounce, 2), "CAC");

    output_of("render json/b.png --cell 1x1 --frame-ms 12 --out fast.gif");
    EXPECT_EQ(load(folder / "fast.gif").clip("default").length(), 50ms)
        << "no delay is so short that it would be slowed";
}

TEST_F(Tool, AGifOfManyColoursStaysClose) {
    Image shades{32, 32};
    for (int i = 0; i < 1024; ++i) {
        shades.pixels.push_back({static_cast<std::uint8_t>(i % 32 * 8), static_cast<std::uint8_t>(i / 32 * 8), 9});
    }
    folder.write("shades.png", png(shades));
    output_of("render shades.png --out shades.gif");
    const Image got = load(folder / "shades.gif").atlas().image(0);
    for (std::size_t i = 0; i < shades.pixels.size(); ++i) {
        ASSERT_LE(std::abs(got.pixels[i].r - shades.pixels[i].r) + std::abs(got.pixels[i].g - shades.pixels[i].g), 16);
    }
}

TEST_F(Tool, LoadRecoversAllThatWasPacked) {
    folder.write("thirds.tres",
                 replaced(replaced(fixtures().at("godot/scene.tscn"), "5.0", "7.0"), "res://", "godot/"));
    for (const std::string name : {"json/hash.json", "json/aseprite.json", "json/packed.json", "libgdx/current.atlas",
                                   "godot/frames.tres", "aseprite/layered.ase", "thirds.tres"}) {
        SCOPED_TRACE(name);
        output_of("pack " + name + " --out out/atlas.json");
        const Sheet packed = load(folder / "out/atlas.json");
        expect_same_content(packed, load(folder / name));
        EXPECT_EQ(packed.info.warnings, Names{});
    }
}

TEST_F(Tool, NormalMapsGoThroughLoadingTrimmingAndPacking) {
    std::filesystem::create_directory(folder.path() / "lit");
    for (const auto& [name, rows] : {std::pair("a1", ".AA."), {"a1_n", "WXYZ"}, {"a2", ".AA."}, {"a2_n", "ZYXW"}}) {
        save_png(drawing(rows), folder.path() / "lit" / (std::string(name) + ".png"));
    }
    const auto normals_of = [](const Sheet& sheet) {
        const Sheet normals(sheet.atlas().normals().value());
        return picture(normals, 0) + picture(normals, 1);
    };
    for (int round = 0; round < 2; ++round) {
        output_of("pack lit --normal-suffix _n --out lit.json");
    }
    const Sheet packed = load(folder.path() / "lit.json");
    EXPECT_EQ(packed.frame_count(), 2);
    EXPECT_EQ(normals_of(packed), ".XY..YX.");
    EXPECT_EQ(std::ranges::count(packed.info.files, folder.path() / "lit_n.png"), 1);
    EXPECT_EQ(normals_of(load(folder.path() / "lit/a1.png", {.cell = {2, 1}, .normal_suffix = "_n"})), "WXYZ");
    folder.write(
        "lit.sheet.json",
        R"({"flipsheet": 1, "source": "lit/a2.png", "import": {"normal_suffix": "_n"}, "grid": {"cell": [2, 1]}})");
    EXPECT_EQ(normals_of(load(folder.path() / "lit.sheet.json")), "ZYXW");
    EXPECT_TRUE(warns(load(folder.path() / "lit/a1.png", {.normal_suffix = "_m"}), "no normal map 'a1_m.png'"));
    save_png(drawing("W"), folder.path() / "lit_n.png");
    EXPECT_TRUE(fails("info lit.json", 1, "lit_n.png: the normal map is 1x1"));
}

TEST_F(Tool, PackSpillsOverPagesAndIsReadableWithoutItsOwnData) {
    for (const std::string limit : {"20", "64"}) {
        output_of("pack starling/atlas.xml --padding 9 --max-size " + limit + " --out atlas.json");
        const Sheet packed = load(folder / "atlas.json");
        EXPECT_EQ(packed.atlas().pages().size() > 1, limit == "20");
        expect_same_content(packed, fixture("starling/atlas.xml"));

        const Sheet plain = load(
            folder.write("plain.json", replaced(content_of(folder / "atlas.json"), "\"flipsheet\":", "\"other\":")));
        ASSERT_EQ(clip_names(plain), (Names{"jump", "run"}));
        EXPECT_TRUE(is_f(plain, plain.clip("run").desc().frames[0]));
    }
}

TEST_F(Tool, PackMergesInputsTheSameWayEachTime) {
    folder.write("spark2.png", png(drawing("B")));
    folder.write("spark1.png", png(drawing("A")));
    const std::string command = "pack spark2.png json/hash.json spark1.png --out all.json";
    output_of(command);
    EXPECT_EQ(load(folder / "all.json").clip("spark").desc().frames, (Frames{3, 2}));
    const Archive first = all_files();
    output_of(command);
    EXPECT_TRUE(all_files() == first);
}

TEST_F(Tool, PackOverwritesNoInputAndLeavesNothingHalfDone) {
    std::filesystem::create_directory_symlink("json", folder / "link");
    EXPECT_TRUE(fails("pack json/hash.json --out json/hash.json", 1, "hash.json: it is an input"));
    EXPECT_TRUE(fails("pack json/hash.json --out link/a.json", 1, "a.png: it is an input"));
    EXPECT_TRUE(fails("pack json/hash.json gone.ase --out new/all.json", 1, "gone.ase"));
    EXPECT_TRUE(fails("pack json/hash.json --max-size 8 --out new/all.json", 1, "does not fit"));
    folder.write("taken.json/file", "");
    folder.write("taken.png", "old");
    EXPECT_TRUE(fails("pack json/hash.json --out taken.json", 1, "not a regular file"));
}

TEST_F(Tool, PackReplacesOnlyWhatItWrote) {
    folder.write("hero.png", "the artist's own");
    EXPECT_TRUE(fails("pack json/hash.json --out hero.json", 1, "hero.png: it is not from an earlier run"));
    EXPECT_TRUE(fails("pack json/hash.json --out json/phaser.json", 1, "phaser.json: it is not from an earlier run"));
    EXPECT_NE(run("pack starling/atlas.xml --padding 9 --max-size 20 --out all.json").errors.find("PixiJS"),
              std::string::npos);
    output_of("pack starling/atlas.xml --out all.json");
    EXPECT_FALSE(exists(folder / "all-0.png") || exists(folder / "all-1.png"));

    folder.write("art/w1.png", png(drawing("A")));
    for (const std::string inputs : {"art", "art", "art/*.png"}) {
        output_of("pack " + inputs + " --out art/all.json");
        EXPECT_EQ(load(folder / "art/all.json").frame_count(), 1);
    }
    EXPECT_TRUE(fails("pack art/w1.png --limit descriptor_bytes=100 --out big.json", 1, "over the limits of `load`"));
}

TEST_F(Tool, PackWritesWhatOtherEnginesPlayRightly) {
    folder.write("bounce.json", replaced(replaced(fixtures().at("json/aseprite.json"), R"("from": 1)", R"("from": 0)"),
                                         "a.png", "json/a.png"));
    output_of("pack bounce.json --out out.json");
    const std::string text = content_of(folder / "out.json");
    EXPECT_NE(text.find(R"("hit": ["2", "10", "z", "10"])"), std::string::npos) << text;
    EXPECT_GT(text.find("anchor"), text.find(R"("10": {)")) << "the first frame has no pivot";
    EXPECT_TRUE(warns(load(folder.write("edit.json", replaced(text, R"(["2", "10", "z", "10"])", R"(["2"])"))),
                      "'animations'"));
    EXPECT_TRUE(warns(load(folder.write("edit.json", replaced(text, R"("repeat")", R"("repaet")"))), "'repaet'"));
    EXPECT_TRUE(
        warns(load(folder.write("edit.json", replaced(text, R"("pivot": {"x": )", R"("pivot": {"x": 1)"))), "'pivot'"));
    output_of("pack libgdx/current.atlas --out out.json");
    EXPECT_EQ(load(folder / "out.json").nine_slices(), fixture("libgdx/current.atlas").nine_slices());
}

TEST_F(Tool, StripsGiveAClipEach) {
    folder.write("hero/Idle.png", png(drawing("AB")));
    folder.write("hero/Run.png", png(drawing("CDE")));
    const std::string both = "hero/Idle.png hero/Run.png --cell 1x1";
    EXPECT_EQ(output_of("trace " + both + " --clip Run --step 100 --count 4"), "2\n3\n4\n2\n");
    EXPECT_EQ(output_of("info hero --cell 1x1 --strips"), output_of("info " + both));
    output_of("pack " + both + " --strips --out strips.json");
    EXPECT_EQ(clip_names(load(folder / "strips.json")), (Names{"Idle", "Run"}));
    output_of("pack " + both + " --out grids.json");
    EXPECT_EQ(clip_names(load(folder / "grids.json")), (Names{"Idle/default", "Run/default"}));
    EXPECT_TRUE(fails("info hero --strips", 2, "--cell"));
}

TEST_F(Tool, EveryCommandTakesASheetFileAndPackKeepsItsMachines) {
    for (const auto& [name, content] : pinned_sheet_files()) {
        folder.write(name, content);
    }
    EXPECT_NE(output_of("info hero.sheet.json").find("hero: 2 states, 3 transitions"), std::string::npos);
    EXPECT_EQ(output_of("trace hero.sheet.json --clip right --step 125 --count 3"), "0\n1\n0\n");
    output_of("frames hero.sheet.json --out cells");
    EXPECT_EQ(letters(load_image(folder / "cells/3.png")), "DD/DD");
    output_of("render hero.sheet.json --clip down --out down.png");
    EXPECT_EQ(load_image(folder / "down.png").width, 2);

    EXPECT_NE(run("pack hero.sheet.json --out all.json").errors.find("palette was not written"), std::string::npos);
    expect_same_content(load(folder / "all.json"), load(folder / "hero.sheet.json"));
    const auto machines = [&](const std::string& input) {
        const std::string all = output_of("info --json " + input);
        return all.substr(all.find("\"facings\""), all.find("\"warnings\"") - all.find("\"facings\""));
    };
    EXPECT_EQ(machines("all.json"), machines("hero.sheet.json"));
    EXPECT_NE(machines("all.json").find(R"("when": ["speed >= 0.1"], "window": "cancel")"), std::string::npos);
    EXPECT_TRUE(fails("pack hero.sheet.json --out hero.json", 1, "it is an input"));
}

TEST_F(Tool, RenderKeepsPixelsOutsideTheDeclaredFrameAndLimitsCanBeRaised) {
    folder.write("over.png", png(drawing("ABCD")));
    folder.write(
        "over.xml",
        R"(<TextureAtlas><SubTexture name="a1" width="4" height="1" frameWidth="2" frameHeight="1"/></TextureAtlas>)");
    output_of("render over.xml --out shot.png");
    EXPECT_EQ(letters(load_image(folder / "shot.png")), "ABCD");
    folder.write("wide.png", png(drawing(std::string(20'000, 'A'))));
    EXPECT_TRUE(fails("info wide.png --columns 4 --rows 1", 1, "--limit"));
    EXPECT_NE(output_of("info wide.png --columns 4 --rows 1 --limit side=20000").find("frames: 4"), std::string::npos);
}

TEST_F(Tool, DescribesAndRendersAMap) {
    for (const auto& [name, content] : map_fixtures()) {
        folder.write(name, content);
    }
    folder.write("tmj/cave.json", tmj_fixture);
    EXPECT_NE(output_of("info tmj/cave.json").find("  near/floor: 3 tiles, hidden\n  things: 5 objects\n"),
              std::string::npos);
    EXPECT_NE(output_of("info --json tmx/cave.tmx").find(R"("boss": {"speed": 1.5}, "waves": [4])"), std::string::npos);
    EXPECT_NE(output_of("info ldtk/world.ldtk --level End").find("  End (described here)\n"), std::string::npos);

    // It is wider than one piece of the picture. The tileset moves each tile down by a pixel.
    std::string cells = "1";
    for (int x = 1; x < 600; ++x) {
        cells += x == 599 ? ",2" : ",0";
    }
    folder.write("tmx/wide.tmx", replaced(tmx_around("<layer><data encoding='csv'>" + cells + "</data></layer>"),
                                          R"(map width="2" height="2")", R"(map width="600" height="1")"));
    output_of("render tmx/wide.tmx --at 100 --out wide.png");
    EXPECT_EQ(letters(load_image(folder / "wide.png")), std::string(1200, '.') + "/AB" + std::string(1196, '.') + "FF");

    EXPECT_TRUE(fails("render tmx/cave.tmx --out a.gif", 2, ".png"));
    EXPECT_TRUE(fails("render tmx/cave.tmx --clip x --out a.png", 2, "--clip is only for a sheet"));
    EXPECT_TRUE(fails("render tmx/cave.tmx --out art/sky.png", 1, "sky.png"));
    EXPECT_TRUE(fails("info tmx/cave.tmx --limit tiles=9", 1, "9 tiles"));
    EXPECT_TRUE(fails("render tmx/endless.tmx --limit pixels=999 --out a.png", 1, "200032x64"));
}

TEST_F(Tool, DescribesAndRendersAFont) {
    for (const auto& [name, content] : font_fixtures()) {
        folder.write(name, content);
    }
#if FLIPSHEET_HAS_TYPOGRAPHY
    EXPECT_EQ(output_of("info truetype/boxes.ttf --font-size 10").substr(0, 59),
              "format: truetype\nline height: 11\nbaseline: 8\ncharacters: 4\n");
#else
    EXPECT_TRUE(fails("info truetype/boxes.ttf --font-size 10", 1, "built with FreeType"));
#endif
    // The first glyph begins to the left of the text.
    output_of("render bmfont/binary.fnt --text '\"€' --out text.png");
    EXPECT_EQ(letters(load_image(folder / "text.png")), "....F../....G../AB...../CD...../.......");
    EXPECT_TRUE(fails("render bmfont/text.fnt --out a.png", 2, "--text is missing"));
}

TEST_F(Tool, CheckGpuPassesOnThisDriverAndTimesACrowd) {
    const std::string report = output_of("check-gpu --es --sprites 500");
    for (const char* part : {"version:  OpenGL ES", "ok        mipmaps\n", "500 sprites", " ms of the GPU\n",
                             "13 of 13 checks passed\n"}) {
        EXPECT_NE(report.find(part), std::string::npos) << report;
    }
    EXPECT_TRUE(fails("check-gpu hero.png", 2, "takes no INPUT"));
}

TEST_F(Tool, ItRendersAParticleEffect) {
    folder.write("dot.png", png(drawing("A")));
    folder.write("dots.sheet.json", R"({"flipsheet": 1, "source": "dot.png", "pivot": [0, 0], "emitters": [
        {"name": "row", "clip": "default", "rate": 5, "duration_ms": 600, "speed": 10, "direction": 0}]})");
    output_of("render dots.sheet.json --clip row --at 500 --out row.png");
    EXPECT_NE(letters(load_image(folder / "row.png")).find("..A.A.A.."), std::string::npos);
    output_of("render dots.sheet.json --clip row --out row.gif");
    EXPECT_EQ(load(folder / "row.gif").clips()[0].length(), 1600ms);
    EXPECT_TRUE(fails("pack dots.sheet.json --out packed.json", 1, "has particle effects"));
}

TEST_F(Tool, ItDescribesPosesAndRendersASkeleton) {
    EXPECT_NE(output_of("info spriter/arm.scml").find("bones: upper, skin, hit, hand\n"), std::string::npos);
    EXPECT_EQ(output_of("pose spriter/arm.scml --at 900 --skin small"), "skin: b.png in [10,-3,12,-1], alpha 1\n");
    EXPECT_NE(output_of("pose dragonbones/arm_ske.json --clip wave --at 700 --json").find(R"("slot": "held/s")"),
              std::string::npos);
    EXPECT_TRUE(fails("pose spriter/arm.scml --skin large", 1, "no skin 'large'; it has 'small'"));
    EXPECT_TRUE(fails("pose json/hash.json", 1, "no skeleton"));
    EXPECT_TRUE(fails("pack spriter/arm.scml --out packed.json", 1, "has a skeleton"));
    output_of("render spriter/arm.scml --at 900 --skin small --out pose.png");
    EXPECT_EQ(letters(load_image(folder / "pose.png")), "..../.AB./.CD./....");
    output_of("render dragonbones/arm_ske.json --clip wave --out wave.gif");
    EXPECT_EQ(load(folder / "wave.gif").clips()[0].length(), 1s);
}

} // namespace
} // namespace flipsheet::test
