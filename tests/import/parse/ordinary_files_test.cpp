// What holds for every format: text, paths, limits, truncation and threads.

#include "import/helpers.hpp"

#include <clocale>
#include <cstdlib>
#include <future>

namespace flipsheet::test {
namespace {

const Names text_fixtures{"json/hash.json",    "libgdx/current.atlas",     "starling/atlas.xml", "cocos/2.plist",
                          "godot/frames.tres", "dragonbones/arm_ske.json", "spriter/arm.scml"};

/// `text` is ASCII.
std::string widened(std::string_view text, std::size_t unit, bool big_endian) {
    std::string bytes;
    for (const char c : text) {
        bytes += big_endian ? std::string(unit - 1, '\0') + c : c + std::string(unit - 1, '\0');
    }
    return bytes;
}

TEST(OrdinaryFiles, AByteOrderMarkOrWindowsLineEndsGiveTheSameSheet) {
    for (const std::string& name : text_fixtures) {
        const std::string& text = fixtures().at(name);
        const Sheet plain = fixture(name);
        const Names variants{"\xEF\xBB\xBF" + text,
                             replaced(text, "\n", "\r\n"),
                             replaced(text, "\n", " \t\n"),
                             "\r\n \n" + text + '\0',
                             "\xFF\xFE" + widened(text, 2, false),
                             "\xFE\xFF" + widened(text, 2, true),
                             little(4, {0xFEFF}) + widened(text, 4, false),
                             std::string(2, '\0') + "\xFE\xFF" + widened(text, 4, true)};
        for (const std::string& variant : variants) {
            const Sheet sheet = load_as(name + ".ANY", variant);
            EXPECT_TRUE(same_frames(sheet, plain)) << name << ", variant " << &variant - variants.data();
            EXPECT_EQ(sheet.info.warnings, plain.info.warnings) << "the page is found by its exact name";
        }
    }
}

TEST(OrdinaryFiles, NamesBecomeUtf8) {
    const std::string wide = "\xFF\xFE" + widened("a.png\nsize:16,20\n", 2, false) +
                             little(2, {0x732B, 0xD83D, 0xDE3A}) + widened("\nsize:1,1", 2, false);
    EXPECT_EQ(load_as("libgdx/wide", wide).frame_names()[0], "猫😺");
    for (const std::string encoding : {"\"ISO-8859-1\"", "'Windows-1252'"}) {
        const std::string xml = "<?xml version='1.0' encoding=" + encoding +
                                "?><TextureAtlas imagePath='a.png'><SubTexture name='gr\xF6\xDF"
                                "e \x80' x='0' y='0' width='1' height='1'/></TextureAtlas>";
        EXPECT_EQ(load_as("starling/old.xml", xml).frame_names()[0], "größe €");
    }
}

TEST(BadFiles, AnEncodingThatIsNotDeclaredIsNotGuessed) {
    const auto refuses = [](const std::string& content, ErrorCode code, std::string_view line) {
        return refused([&] { return load_as("libgdx/old.atlas", content); }, code,
                       {"old.atlas", line, "save it as UTF-8"});
    };
    EXPECT_TRUE(refuses("a.png\r\nsize:16,20\r\ngr\xF6sse\r\nsize:1,1", ErrorCode::corrupt, "line 3"));
    EXPECT_TRUE(refuses("<?xml version='1.0' encoding='Shift_JIS'?>\n<a b='\x94\x4C'/>", ErrorCode::corrupt, "line 2"));
    EXPECT_TRUE(refuses(widened("a.png\nsize:16,20\n", 2, false), ErrorCode::unsupported, "line 1"));
    EXPECT_TRUE(
        refuses("\xFF\xFE" + widened("a.png\n", 2, false) + little(2, {0xD83D, 'a'}), ErrorCode::corrupt, "line 2"));
}

TEST(BadFiles, TheCauseIsAFieldOfItsOwn) {
    try {
        load_as("a.json", "{\n'frames': []}");
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_EQ(error.cause(), "bad JSON: a single quote; JSON needs double quotes");
        EXPECT_EQ(error.what(), "a.json: line 2: " + std::string(error.cause()));
    }
}

TEST(OrdinaryFiles, ADecimalCommaInTheHostsLocaleChangesNothing) {
#ifdef COMMA_LOCALES
    setenv("LOCPATH", COMMA_LOCALES, 1);
    ASSERT_NE(std::setlocale(LC_NUMERIC, "comma"), nullptr);
    unsetenv("LOCPATH");
    EXPECT_EQ(std::to_string(0.5), "0,500000");
#endif
    struct Comma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
    EXPECT_EQ(record(fixture("json/hash.json"), 1).pivot.x, 30);
    EXPECT_EQ(record(fixture("cocos/2.plist"), 1).offset, (Point{6, 4}));
    EXPECT_EQ(record(fixture("starling/atlas.xml"), 1).pivot.x, 7.5);
    EXPECT_EQ(fixture("godot/frames.tres").clips()[0].desc().durations[1], 250ms);
    std::locale::global(before);
}

std::string naming(std::string_view image) { return replaced(fixtures().at("json/hash.json"), "a.png", image); }

TEST(OrdinaryFiles, PathsNeedNotBeAscii) {
    const Scratch scratch;
    const std::filesystem::path image = scratch.write("größe/猫.png", fixtures().at("json/a.png"));
    const std::filesystem::path file = scratch.write("größe/猫.json", naming("猫.png"));
    const Sheet sheet = load(file);
    EXPECT_EQ(sheet.name, "猫");
    EXPECT_EQ(sheet.info.files, (std::vector{file, image}));
    EXPECT_EQ(sheet.info.warnings, Names{});
}

TEST(OrdinaryFiles, AnImageIsFoundByItsPathItsEndOrTheDescriptorsName) {
    const Scratch scratch;
    for (const char* name : {"art/in.png", "base.png", "Upper/CASE.PNG", "hero.png"}) {
        scratch.write(name, fixtures().at("json/a.png"));
    }
    const auto found = [&](std::string_view named, bool is_guess) {
        const Sheet sheet = load(scratch.write("hero.json", naming(named)));
        EXPECT_EQ(warns(sheet, "instead"), is_guess) << named;
        return sheet.info.files.back().lexically_relative(scratch.path()).generic_string();
    };
    EXPECT_EQ(found(R"(art\\in.png)", false), "art/in.png");
    EXPECT_EQ(found(R"(G:\\Projects\\game\\base.png)", true), "base.png");
    EXPECT_EQ(found("/no/such/home/art/in.png", true), "art/in.png");
    EXPECT_EQ(found("sheet.png", true), "hero.png");
    EXPECT_EQ(found("", false), "hero.png");
    EXPECT_EQ(load(scratch.write("other.json", naming("upper/case.png"))).frame_count(), 2);
}

TEST(OrdinaryFiles, TheArchiveReplacesTheDisk) {
    const Scratch scratch;
    scratch.write("a.png", fixtures().at("json/a.png"));
    const std::filesystem::path file = scratch.write("hash.json", naming("a.png"));
    EXPECT_EQ(load(bytes_of(naming("a.png")), file).frame_count(), 2);
    EXPECT_TRUE(
        refused([&] { return load(bytes_of(naming("a.png")), file, reading({})); }, ErrorCode::io, {"'a.png'"}));
    EXPECT_TRUE(refused([&] { return load(file, reading({})); }, ErrorCode::io, {"hash.json", "archive"}));
    EXPECT_EQ(load_as("elsewhere/x", naming("../json/./a.png")).info.warnings, Names{});
}

TEST(OrdinaryFiles, AGifWithoutItsLastByteHasAllItsFrames) {
    std::string bytes = gif({1, 1}, {{"A"}, {"B"}});
    bytes.pop_back();
    EXPECT_EQ(picture(load_as("a.gif", bytes), 1), "B");
}

TEST(OrdinaryFiles, ALibgdxPageNeedsNoBlankLineBeforeIt) {
    const Archive files{{"a.atlas", "a.png\nsize:1,1\nx.png\nbounds:0,0,1,1\nb.png\nsize:1,1\ny\nbounds:0,0,1,1\n"},
                        {"a.png", png(drawing("A"))},
                        {"b.png", png(drawing("B"))}};
    const Sheet sheet = load("a.atlas", reading(files));
    EXPECT_EQ(sheet.frame_count(), 2);
    EXPECT_EQ(picture(sheet, 1), "B");
}

TEST(OrdinaryFiles, TagsThatSortedKeysHaveLeftBehindAreWarnedOf) {
    const auto with_tags = [](const std::string& first, const std::string& second) {
        const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100})";
        return load_as("json/my.json",
                       R"({"frames": {"hit_0": )" + frame + R"(, "idle_0": )" + frame +
                           R"(}, "meta": {"image": "a.png", "frameTags": [{"from": 0, "to": 0, "name": ")" + first +
                           R"("}, {"from": 1, "to": 1, "name": ")" + second + R"("}]}})");
    };
    EXPECT_TRUE(warns(with_tags("idle", "hit"), "sorted by name"));
    EXPECT_FALSE(warns(with_tags("hit", "idle"), "sorted by name"));
}

TEST(OrdinaryFiles, AGodotTextureWithoutAnImageIsWarnedOf) {
    EXPECT_TRUE(warns(load_as("a.tres", R"([gd_resource type="SpriteFrames" format=3]
[sub_resource type="AtlasTexture" id="x"]
region = Rect2(0, 0, 8, 8)
[resource]
animations = [{"frames": [{"duration": 1.0, "texture": SubResource("x")}], "name": &"a", "loop": true,
"speed": 5.0}])"),
                      "'x' has no image"));
}

TEST(OrdinaryFiles, ConditionsMayBeJoinedAndNegated) {
    const auto with = [](const std::string& when) {
        return load_as("json/my.sheet.json",
                       R"({"flipsheet": 1, "source": "a.png", "machines": [{"name": "m", "states": [
            {"name": "a", "clip": "default"}, {"name": "b", "clip": "default"}],
            "transitions": [{"from": "a", "to": "b", "when": [")" +
                           when + R"("]}]}]})");
    };
    const auto conditions = [&](const std::string& when) {
        return with(when).machines().at("m").transitions.at(0).when;
    };
    using All = std::vector<Condition>;
    EXPECT_EQ(conditions("grounded && speed > 0"), (All{{"grounded"}, {"speed", Compare::greater, 0}}));
    EXPECT_EQ(conditions("not hurt and !sand&&not x < 2"),
              (All{{"hurt", Compare::equal, 0}, {"sand", Compare::equal, 0}, {"x", Compare::greater_equal, 2}}));
    EXPECT_EQ(conditions("notable"), All{{"notable"}});
    EXPECT_TRUE(warns(with("a || b"), "one transition for each"));
    EXPECT_TRUE(
        refused([&] { return with("a > 1 or b > 1"); }, ErrorCode::corrupt, {"line 3", "one transition for each"}));
}

TEST(BadFiles, ACurlyQuotationMarkIsNamed) {
    EXPECT_TRUE(
        refused([] { return load_as("a.json", "{\n“frames”: []}"); }, ErrorCode::corrupt, {"line 2", "mark “"}));
}

TEST(BadFiles, SayWhatTheyAre) {
    EXPECT_TRUE(refused([] { return load_as("a.atlas", "a.png\rsize:1,1"); }, ErrorCode::unsupported, {"CRLF"}));
    EXPECT_TRUE(refused([] { return load("no such file.json"); }, ErrorCode::io, {"no such file.json"}));
    EXPECT_TRUE(refused([] { return load_as("a.json", " \n"); }, ErrorCode::corrupt, {"a.json", "empty"}));
    EXPECT_TRUE(refused([] { return load_as("a.txt", "Dear artist,\nthanks: a lot"); }, ErrorCode::unsupported,
                        {"none of the formats"}));
    EXPECT_TRUE(refused([] { return load_as("a.png", "version https://git-lfs.github.com/spec/v1\nsize 9"); },
                        ErrorCode::corrupt, {"LFS"}));
    EXPECT_TRUE(refused([] { return load_as("json/a.json", R"({"frames": []})"); }, ErrorCode::corrupt, {"no frames"}));
}

TEST(BadFiles, EveryTruncationLoadsOrIsRefused) {
    const LoadOptions options = reading(fixtures());
    for (const auto& [name, content] : fixtures()) {
        if (name.ends_with("/a.png") || name.ends_with("/b.png")) {
            continue;
        }
        const bool ends_by_itself = name.starts_with("libgdx/") || name.starts_with("godot/");
        const std::size_t least = content.find_last_not_of('\n') + 1;
        for (std::size_t size = 0; size < content.size(); ++size) {
            // A buffer of exactly this size lets a sanitizer see any read past its end.
            const std::vector<char> start(content.data(), content.data() + size);
            try {
                const Sheet sheet = load(std::as_bytes(std::span(start)), name, options);
                ASSERT_TRUE(ends_by_itself || size >= least || warns(sheet, "cut short"))
                    << name << " loads from " << size << " bytes";
            } catch (const Error& error) {
                ASSERT_TRUE(std::string_view(error.what()).starts_with(name + ": ")) << error.what();
            }
        }
    }
}

TEST(Limits, EachIsAdjustableAndHoldsForEveryFormat) {
    for (const char* name : {"json/phaser.json", "libgdx/current.atlas", "starling/atlas.xml", "cocos/2.plist",
                             "godot/frames.tres", "aseprite/layered.ase", "gif/moving.gif"}) {
        const auto with = [&](const Limits& limits) { return [=] { return fixture(name, {.limits = limits}); }; };
        const auto count = static_cast<std::size_t>(fixture(name).frame_count());
        EXPECT_EQ(with({.frames = count})().frame_names().size(), count);
        EXPECT_TRUE(refused(with({.frames = count - 1}), ErrorCode::over_limit, {name, "frames"}));
        EXPECT_TRUE(refused(with({.side = 2}), ErrorCode::over_limit, {name, "2 px"}));
        EXPECT_TRUE(refused(with({.pixels = 15}), ErrorCode::over_limit, {name, "15"}));
    }
    for (const std::string& name : text_fixtures) {
        EXPECT_TRUE(refused([&] { return fixture(name, {.limits = {.descriptor_bytes = 99}}); }, ErrorCode::over_limit,
                            {"99"}));
    }
}

TEST(Limits, PixelsAreCountedOverAllPagesBeforeAnyIsDecoded) {
    Archive files = fixtures();
    files["json/a.png"] = files["json/b.png"] = png({.size = {16'384, 8193}});
    EXPECT_TRUE(refused([&] { return load("json/phaser.json", reading(files)); }, ErrorCode::over_limit,
                        {"b.png", "268435456"}));
    EXPECT_TRUE(refused(
        [&] {
            return load_images({"json/a.png", "json/b.png"}, reading(files));
        },
        ErrorCode::over_limit));
}

TEST(Limits, SmallFilesCannotAskForHugeSheets) {
    const auto refuses = [](const std::string& content, std::string_view words) {
        return refused([&] { return load_as("json/big", content); }, ErrorCode::over_limit, {words});
    };
    const auto nested = [](std::string text, std::string_view level) {
        for (int i = 0; i < 20'000; ++i) {
            text += level;
        }
        return text;
    };
    EXPECT_TRUE(refuses(nested("{", R"("a":{)"), "nesting"));
    EXPECT_TRUE(refuses(nested(nested("", "<a>"), "</a>"), "nesting"));
    EXPECT_TRUE(refuses(nested("[gd_resource]\na = ", "[f("), "nesting"));
    EXPECT_TRUE(refuses(ase::file({.canvas = {16'384, 16'384}}, {{}, {}}), "pixels"));
    EXPECT_TRUE(refuses(gif({16'384, 16'384}, {{"A"}, {"A"}}), "pixels"));

    std::vector<std::string> chunks(17, ase::layer());
    for (int layer = 0; layer < 17; ++layer) {
        chunks.push_back(ase::raw_cel({.layer = layer}, {16'384, 16'384}, ""));
    }
    EXPECT_TRUE(refuses(ase::file({}, {{chunks}}), "to draw"));

    std::vector<ase::FrameDesc> frames(200);
    frames[0].chunks = {ase::tags(std::vector<ase::TagDesc>(100, {"all", 0, 199}))};
    EXPECT_TRUE(refused([&] { return load_as("a", ase::file({}, frames), {.limits = {.frames = 200}}); },
                        ErrorCode::over_limit, {"entries"}));
}

TEST(Limits, OnlyRealEntriesCountTowardsAList) {
    const auto repeated = [](std::string_view text, int count) {
        std::string all;
        while (count-- > 0) {
            all += text;
        }
        return all;
    };
    const auto with = [](const std::string& name, std::string_view before, const std::string& added) {
        const std::string text = replaced(fixtures().at(name), before, added + std::string(before));
        return [=] { return load_as(name, text, {.limits = {.frames = 4096}}); };
    };
    const auto json = [&](const std::string& value) {
        return with("json/hash.json", R"("meta")", "\"x\": " + value + ",");
    };
    EXPECT_EQ(json("[" + repeated("0,", 4095) + "0]")().frame_count(), 2);
    EXPECT_EQ(json('"' + repeated(R"(\",[)", 5000) + '"')().frame_count(), 2);
    EXPECT_TRUE(refused(json("[" + repeated("0,", 4096) + "0]"), ErrorCode::over_limit, {"line 7", "4096"}));

    const auto plist = [&](const std::string& members) { return with("cocos/1.plist", "<key>metadata", members); };
    EXPECT_EQ(plist(repeated("<key>k</key><true a='>'/><!-- <a> --><![CDATA[> <a>]]>", 4094))().frame_count(), 1);
    EXPECT_TRUE(refused(plist(repeated("<key>k</key><true/>", 4095)), ErrorCode::over_limit, {"4096"}));
}

TEST(Limits, ALargeDescriptorOnDiskIsRefusedUnread) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("big.json", "{");
    std::filesystem::resize_file(file, Limits{}.descriptor_bytes + 1);
    EXPECT_TRUE(refused([&] { return load(file); }, ErrorCode::over_limit, {"big.json", "67108865 bytes"}));
}

TEST(Loading, IsSafeOnSeveralThreads) {
    Names names = text_fixtures;
    names.insert(names.end(), {"aseprite/layered.ase", "gif/moving.gif", "image/small.jpg"});
    std::vector<std::future<Sheet>> loads;
    for (std::size_t i = 0; i < 2 * names.size(); ++i) {
        loads.push_back(std::async(std::launch::async, [name = names[i / 2]] { return fixture(name); }));
    }
    for (std::size_t i = 0; i < loads.size(); ++i) {
        EXPECT_TRUE(same_frames(loads[i].get(), fixture(names[i / 2]))) << names[i / 2];
    }
}

} // namespace
} // namespace flipsheet::test
