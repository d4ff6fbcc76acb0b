#include "import/helpers.hpp"
#include "import/sheet_file/pinned_art.hpp"

#include <flipsheet/assets/assets.hpp>
#include <flipsheet/import/pack.hpp>

namespace flipsheet::test {
namespace {

Sheet pinned_as(std::string_view text, const LoadOptions& options = {}) {
    return load(bytes_of(text), "hero.sheet.json", reading(pinned_sheet_files(), options));
}
Sheet pinned() { return pinned_as(content_of(PINNED_SHEET_FILE)); }

/// A sheet file with these further members, among the fixtures and two strips.
Sheet with_members(const std::string& members, const LoadOptions& options = {}) {
    Archive files = fixtures();
    files["Idle.png"] = png(drawing("AB"));
    files["art/Run.png"] = png(drawing("CCDDEE"));
    files["inner.sheet.json"] = R"({"flipsheet": 1, "source": "x.sheet.json"})";
    files["x.sheet.json"] = R"({"flipsheet": 1, )" + members + "}";
    return load("x.sheet.json", reading(files, options));
}

std::vector<Time> durations_of(const Sheet& sheet, std::string_view clip) { return sheet.clip(clip).desc().durations; }
using Times = std::vector<Time>;

TEST(SheetFile, ThePinnedFileGivesItsFramesAndClips) {
    const Sheet sheet = pinned();
    EXPECT_EQ(sheet.name, "hero");
    EXPECT_EQ(sheet.info.format, "sheet");
    EXPECT_EQ(sheet.info.warnings, Names{});
    ASSERT_EQ(sheet.frame_count(), 6);
    EXPECT_EQ(picture(sheet, 1), "BB/BB");
    EXPECT_EQ(picture(sheet, 4), "EE/EE");
    EXPECT_EQ(sheet.atlas().sampling(), (Sampling{Filter::smooth, Edge::soft}));
    EXPECT_EQ(letters(sheet.atlas().palette()), "AB/CD");

    EXPECT_EQ(clip_names(sheet), (Names{"right", "down", "up", "attack"}));
    EXPECT_EQ(durations_of(sheet, "right"), (Times{125ms, 125ms}));
    EXPECT_EQ(durations_of(sheet, "down"), Times{50ms});
    EXPECT_EQ(durations_of(sheet, "up"), Times{70ms});
    EXPECT_EQ(durations_of(sheet, "attack"), (Times{40ms, to_time(62500us), 200ms}));
    const ClipDesc& attack = sheet.clip("attack").desc();
    EXPECT_EQ(attack.frames, (Frames{4, 5, 4}));
    EXPECT_EQ(attack.direction, Direction::pingpong);
    EXPECT_EQ(attack.repeat, 2);
    EXPECT_EQ(attack.loop, (IndexRange{1, 2}));
    EXPECT_EQ(attack.markers, (std::vector<Marker>{{"hit", 1}}));
    EXPECT_EQ(attack.windows, (std::vector<Window>{{"cancel", {1, 2}}}));
}

TEST(SheetFile, EmittersThatShareANameAreOneEffectWhichAMachineCanPlay) {
    const Sheet sheet = with_members(R"("source": "Idle.png", "emitters": [
        {"name": "fire", "clip": "default", "rate": 1000, "life_ms": [500, 1500], "speed": [20, 60]},
        {"name": "pop", "clip": "default", "bursts": [{"count": 9, "at_ms": 50}], "life_ms": 200},
        {"name": "fire", "clip": "default", "rate": 5, "direction": 90, "colors": ["#FF8000", "#01020304"]}],
        "machines": [{"name": "torch", "states": [{"name": "fire"}]}])");
    EXPECT_EQ(clip_names(sheet), (Names{"default", "fire", "pop"}));
    const Emitter first{.clip = "default", .rate = 1000, .life = {500ms, 1500ms}, .speed = {20, 60}};
    const Emitter second{.clip = "default",
                         .rate = 5,
                         .direction = {std::numbers::pi_v<float> / 2},
                         .colors = {{255, 128, 0}, {1, 2, 3, 4}}};
    EXPECT_EQ(sheet.effects()[0], (ParticleEffect{"fire", {first, second}}));
    EXPECT_TRUE(sheet.clip("fire").endless());
    EXPECT_EQ(sheet.clip("pop").length(), 250ms);
}

TEST(SheetFile, AWrongEmitterIsRefusedAtItsLine) {
    const auto is_refused = [](const std::string& members, ErrorCode code, std::string_view words) {
        return refused(
            [&] {
                return with_members(R"("source": "Idle.png", "emitters": [)"
                                    "\n"
                                    R"({"name": "a", )" +
                                    members + "}]");
            },
            code, {"x.sheet.json", "line 2", words});
    };
    EXPECT_TRUE(is_refused(R"("clip": "default", "rate": 1e9)", ErrorCode::over_limit, "rate is above"));
    EXPECT_TRUE(
        is_refused(R"("clip": "default", "rate": 1, "life_ms": 1e300)", ErrorCode::over_limit, "life is above"));
    EXPECT_TRUE(is_refused(R"("clip": "spark", "rate": 1)", ErrorCode::unknown_name, "no clip 'spark'"));
    EXPECT_TRUE(is_refused(R"("clip": "default", "rate": 1, "speed": [1])", ErrorCode::corrupt, "[least, most]"));
    EXPECT_TRUE(is_refused(R"("clip": "default", "rate": 1, "colors": ["red"])", ErrorCode::corrupt, "#ff8000"));
    EXPECT_TRUE(is_refused(R"("clip": "default", "rate": 1, "life": 1)", ErrorCode::corrupt, "life_ms"));
}

TEST(SheetFile, ThePinnedFileGivesItsShapes) {
    const Sheet sheet = pinned();
    EXPECT_EQ(record(sheet, 0).pivot, Vec2(1, 2));
    EXPECT_EQ(record(sheet, 5).pivot, Vec2(0.25, 1.5));
    EXPECT_EQ(sheet.info.frames_with_pivots, (Frames{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(sheet.box("body", 4), (Rect{0, 0, 2, 2}));
    EXPECT_EQ(sheet.box("body", 5), std::nullopt);
    EXPECT_EQ(sheet.box("sword", 5), (Rect{1, -1, 3, 1}));
    EXPECT_EQ(sheet.sockets(), (Shapes<Vec2>{{"hand", {{0, {1.5, 0.1}}}}}));
    EXPECT_EQ(sheet.nine_slices(), (Shapes<NineSlice>{{"", {{3, {{0, 0, 2, 2}, {1, 0, 1, 1}}}}}}));
}

TEST(SheetFile, ThePinnedFileGivesItsFacingsAndMachine) {
    const Sheet sheet = pinned();
    EXPECT_EQ(sheet.facing_sets().at("walk").clips, (Names{"right", "down", "", "up"}));
    const auto& [name, states, transitions] = sheet.machines().at("hero");
    ASSERT_EQ(states.size(), 2U);
    EXPECT_EQ(states[0].clip, "walk");
    EXPECT_EQ(states[0].speed, Speed(1.1));
    ASSERT_EQ(transitions.size(), 3U);
    EXPECT_EQ(transitions[0].from, "");
    EXPECT_EQ(transitions[0].trigger, "attack");
    const auto fields = [](const Condition& test) { return std::tuple(test.parameter, test.compare, test.value); };
    EXPECT_EQ(fields(transitions[0].when.at(0)), std::tuple("armed", Compare::not_equal, 0.F));
    EXPECT_EQ(fields(transitions[1].when.at(0)), std::tuple("speed", Compare::greater_equal, 0.1F));
    EXPECT_EQ(transitions[1].window, "cancel");
    EXPECT_TRUE(transitions[1].keep_phase && !transitions[1].at_end && transitions[2].at_end);
}

TEST(SheetFile, AMistakeIsRefusedWithItsLine) {
    struct Mistake {
        std::string_view from;
        std::string_view to;
        ErrorCode code;
        std::string_view words;
    };
    using enum ErrorCode;
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"\"flipsheet\": 1", "\"flipsheet\": 2, \"new\": 0", unsupported,
              "line 3: this flipsheet reads version 1"},
             {"\"flipsheet\": 1,", "", corrupt, "line 1: 'flipsheet' is missing"},
             {"hero.png", "heroine.png", io, "line 4: cannot find the file 'heroine.png'"},
             {"[2, 2], \"m", "[20, 2], \"m", invalid_argument, "line 5: 'hero': grid: the image's width"},
             {"[2, 2], \"m", "\"2x2\", \"m", corrupt, "line 5: 'cell' must be [width, height]"},
             {"\"columns\"", "\"down\"", corrupt, "line 5: 'order' must be rows or columns"},
             {"\"smooth\"", "\"blurry\"", corrupt, "line 7: 'filter' must be nearest"},
             {"teams.png", "team.png", io, "line 9: cannot find"},
             {"\"pivot\"", "\"anchor\"", corrupt, "line 10: the key 'anchor' is unknown"},
             {"\"fps\"", "\"speed\"", corrupt, "line 12: the key 'speed' is unknown in a clip, which takes name"},
             {"\"fps\": 8", "\"fps\": 0", corrupt, "line 12: 'fps' must be above zero"},
             {"\"fps\": 8", "\"fps\": 8, \"durations_ms\": 5", corrupt, "line 12: a clip takes 'fps' or"},
             {"[2]}", "[6]}", unknown_name, "line 13: there is no frame 6 in the source, which has 0 to 5"},
             {"[2]}", "[\"two\"]}", unknown_name, "line 13: there is no frame 'two'"},
             {"[2]}", "[]}", invalid_argument, "line 13: clip 'down': it has no frames"},
             {", \"frames\": [2]}", "}", unknown_name, "line 13: clip 'down' has no 'frames'"},
             {"\"name\": \"up\"", "\"name\": \"down\"", corrupt, "line 14: two clips are called 'down'"},
             {"\"index\": 1", "\"index\": 3", invalid_argument, "line 15: clip 'attack': marker 'hit'"},
             {", \"rect\": null", "", corrupt, "line 22: 'rect' is missing"},
             {"[1, 0, 0, 1]", "[2, 0, 1, 1]", invalid_argument, "line 29: the borders do not fit"},
             {"null, \"up\"", "null, \"upp\"", unknown_name, "line 32: set of facings 'walk': there is no clip 'upp'"},
             {"\"clip\": \"walk\"", "\"clip\": \"wlak\"", unknown_name, "line 38: there is no clip 'wlak'"},
             {"{\"to\": \"attack\"", "{\"to\": \"atack\"", unknown_name, "line 42: there is no state 'atack'"},
             {">= 0.1", "=> 0.1", corrupt, "line 43: the condition 'speed => 0.1'"},
             {"\"window\": \"cancel\"", "\"window\": \"x\"", unknown_name, "line 43: there is no window 'x'"},
         }) {
        const std::string text = replaced(content_of(PINNED_SHEET_FILE), mistake.from, mistake.to);
        EXPECT_TRUE(refused([&] { return pinned_as(text); }, mistake.code, {"hero.sheet.json: ", mistake.words}));
    }
}

TEST(SheetFile, EveryTruncationIsRefused) {
    const std::string text = content_of(PINNED_SHEET_FILE);
    const LoadOptions options = reading(pinned_sheet_files());
    for (std::size_t size = 0; size <= text.rfind('}'); ++size) {
        EXPECT_TRUE(refused([&] { return load(bytes_of(text).first(size), "cut.sheet.json", options); },
                            ErrorCode::corrupt, {"cut.sheet.json: "}))
            << size;
    }
}

TEST(SheetFile, ItIsReadAsUsersSaveIt) {
    const std::string text = content_of(PINNED_SHEET_FILE);
    std::string utf16 = "\xFF\xFE";
    std::ranges::for_each(text, [&](char c) { utf16 += {c, '\0'}; });
    for (const std::string& saved : {"\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), utf16, "//Hero: tall\n" + text,
                                     "/* Hero: tall */\n" + text, replaced(text, "hero.png", ".\\\\hero.png")}) {
        EXPECT_TRUE(same_frames(pinned_as(saved), pinned()));
    }
}

TEST(SheetFile, TheDefaultClipOfAGridGivesWayToTheFilesClips) {
    const std::string grid = R"("source": "Idle.png", "grid": {"columns": 2, "rows": 1})";
    EXPECT_EQ(with_members(grid).clip("default").desc().frames, (Frames{0, 1}));
    EXPECT_EQ(clip_names(with_members(grid + R"(, "clips": [{"name": "a", "frames": [1]}])")), Names{"a"});
    EXPECT_EQ(durations_of(with_members(grid + R"(, "clips": [{"name": "default", "fps": 4}])"), "default"),
              (Times{250ms, 250ms}));
}

TEST(SheetFile, StripsGiveClipsAndFramesByName) {
    const Sheet sheet = with_members(R"(
        "source": ["Idle.png", {"file": "art\\Run.png", "grid": {"cell": [2, 1]}}], "grid": {"cell": [1, 1]},
        "clips": [{"name": "mix", "frames": ["art/Run/2", "Idle/0"]}])");
    EXPECT_EQ(clip_names(sheet), (Names{"Idle", "art/Run", "mix"}));
    EXPECT_EQ(sheet.clip("art/Run").desc().frames, (Frames{2, 3, 4}));
    EXPECT_EQ(sheet.clip("mix").desc().frames, (Frames{4, 0}));
    EXPECT_EQ(picture(sheet, 4), "EE");
    EXPECT_TRUE(refused(
        [] { return with_members(R"("source": ["Idle.png", {"file": "Idle.png", "grid": {"cell": [1, 1]}}])"); },
        ErrorCode::corrupt, {"'Idle.png' has no grid"}));
}

TEST(SheetFile, ClipsOfTheSourceAreChangedRenamedAndRemoved) {
    const std::string strips = R"("source": ["Idle.png", "art/Run.png"], "grid": {"cell": [1, 1]}, )";
    const Sheet sheet = with_members(strips + R"("clips": [{"name": "run", "from": "art/Run", "repeat": 1}])");
    EXPECT_EQ(clip_names(sheet), (Names{"Idle", "run"}));
    EXPECT_EQ(sheet.clip("run").desc().frames.size(), 6U);
    EXPECT_EQ(sheet.clip("run").desc().repeat, 1);
    EXPECT_EQ(clip_names(with_members(strips + R"("clips": [{"name": "art/Run"}, {"name": "Idle"}])")),
              (Names{"art/Run", "Idle"}));
    const Sheet fewer = with_members(strips + R"("removed_clips": ["Idle", "Jump"])");
    EXPECT_EQ(clip_names(fewer), Names{"art/Run"});
    EXPECT_TRUE(warns(fewer, "line 1: the source has no clip 'Jump'"));
}

TEST(SheetFile, EveryFormatIsASource) {
    int sources = 0;
    for (const auto& [name, content] : fixtures()) {
        std::optional<Sheet> direct;
        try {
            direct = fixture(name);
        } catch (const Error&) {
            continue; // It is a part of another file.
        }
        const Sheet sheet = with_members(R"("source": ")" + name + "\"");
        EXPECT_TRUE(same_frames(sheet, *direct)) << name;
        EXPECT_TRUE(sheet.boxes() == direct->boxes() && sheet.sockets() == direct->sockets()) << name;
        EXPECT_EQ(sheet.atlas().sampling(), direct->atlas().sampling()) << name;
        ++sources;
    }
    EXPECT_GT(sources, 20);
    EXPECT_EQ(record(with_members(R"("source": "json/hash.json", "import": {"apply_scale": true})"), 1).size,
              (Size{20, 16}));
    EXPECT_TRUE(refused([] { return with_members(R"("source": "json/hash.json", "grid": {"cell": [1, 1]})"); },
                        ErrorCode::corrupt, {"not a plain image"}));
    EXPECT_TRUE(refused([] { return with_members(R"("source": "inner.sheet.json")"); }, ErrorCode::corrupt,
                        {"'x.sheet.json' is a source of itself"}));
}

TEST(SheetFile, LimitsHoldAndOnlyThoseThatCanBeRaisedSaySo) {
    const std::string strips = R"("source": ["Idle.png", "art/Run.png"], "grid": {"cell": [1, 1]})";
    EXPECT_TRUE(refused([&] { return with_members(strips, {.limits = {.frames = 7}}); }, ErrorCode::over_limit,
                        {"limit of 7 frames", "--limit"}));
    try {
        load_as("deep.json", std::string(300, '['), {.limits = {.nesting = 1000}});
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).ends_with("over the limit of 256")) << error.what();
    }
}

TEST(SheetFile, PackingAndScalingKeepFacingsAndMachines) {
    Sheet other = pinned();
    other.name = "twin";
    const Sheet merged = pack({pinned(), other});
    EXPECT_EQ(merged.facing_sets().at("twin/walk").clips, (Names{"twin/right", "twin/down", "", "twin/up"}));
    EXPECT_EQ(merged.machines().at("twin/hero").states[0].clip, "twin/walk");
    EXPECT_EQ(merged.machines().at("hero/hero").states[1].clip, "hero/attack");

    const Sheet scaled = with_members(R"("source": "json/hash.json", "palette": "Idle.png",
        "facings": [{"name": "go", "clips": ["walk", null]}], "machines": [{"name": "m", "states": [{"name": "go"}]}])",
                                      {.apply_scale = true});
    EXPECT_EQ(record(scaled, 1).size, (Size{20, 16}));
    EXPECT_EQ(scaled.machines().at("m").states[0].clip, "go");
    EXPECT_EQ(letters(scaled.atlas().palette()), "AB");
}

TEST(SheetFile, HotReloadFollowsTheFileAndItsSources) {
    const Scratch folder;
    const auto write_sheet = [&](const std::string& fps) {
        return folder.write("hero.sheet.json", R"({"flipsheet": 1, "source": "art", "grid": {"cell": [1, 1]},
            "clips": [{"name": "Run", "fps": )" + fps +
                                                   R"(}], "pivots": [{"frames": ["Run/1"], "at": [7, 7]}]})");
    };
    folder.write("art/Idle.png", png(drawing("A")));
    folder.write("art/Run.png", png(drawing("BC")));
    Scene scene;
    Assets assets(scene);
    const SheetId hero = assets.load(write_sheet("5"));
    const SpriteId sprite = scene.spawn({.clip = scene.clip(hero, "Run")});
    EXPECT_TRUE(assets.reload().empty());

    write_sheet("20");
    ASSERT_EQ(assets.reload().size(), 1U);
    scene.update(50ms);
    EXPECT_EQ(picture(scene.sheet(hero), scene.frame(sprite)), "C");

    folder.write("art/Idle.png", png(drawing("AAAD")));
    ASSERT_EQ(assets.reload().size(), 1U);
    EXPECT_EQ(scene.frame(sprite), 5);
    EXPECT_EQ(record(scene.sheet(hero), 5).pivot, Vec2(7, 7));
}

TEST(Strips, AFolderOrAListGivesAClipForEachImage) {
    const Scratch folder;
    const std::vector files{folder.write("Run.png", png(drawing("CCDDEE"))),
                            folder.write("Idle.png", png(drawing("AABB")))};
    const LoadOptions strips{.cell = {2, 1}, .strips = true};
    const Sheet sheet = load(folder.path(), strips);
    EXPECT_EQ(frame_names(sheet), (Names{"Idle/0", "Idle/1", "Run/0", "Run/1", "Run/2"}));
    EXPECT_EQ(sheet.clip("Run").desc().frames, (Frames{2, 3, 4}));
    EXPECT_EQ(picture(sheet, 3), "DD");
    EXPECT_EQ(clip_names(load_images(files, strips)), (Names{"Run", "Idle"}));
    EXPECT_EQ(clip_names(load(files[0], strips)), Names{"Run"});
    EXPECT_TRUE(warns(load(folder.path(), {.cell = {2, 1}}), "ask for strips"));
    EXPECT_TRUE(warns(load(folder.path(), {.cell = {4, 1}, .strips = true}), "'Run': 1 columns"));
    EXPECT_TRUE(refused([&] { return load(folder.path(), {.strips = true}); }, ErrorCode::invalid_argument, {"cell"}));
}

} // namespace
} // namespace flipsheet::test
