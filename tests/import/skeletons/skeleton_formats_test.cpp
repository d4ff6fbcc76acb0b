#include "import/helpers.hpp"
#include "support/skeletons.hpp"

#include <flipsheet/import/pack.hpp>
#include <flipsheet/scene/scene.hpp>

namespace flipsheet::test {
namespace {

constexpr const char* bones_file = "dragonbones/arm_ske.json";
constexpr const char* spriter_file = "spriter/arm.scml";

/// A moment of a sheet's skeleton.
class Posed : public Pose {
public:
    Posed(Sheet loaded, std::string_view clip, Time time, const std::vector<int>& skins = {})
        : sheet(std::move(loaded)) {
        const PoseLayer layer{sheet.skeleton()->find_animation(clip).value(), time};
        set(*sheet.skeleton(), {.layers = {&layer, 1}, .skins = skins});
    }
    [[nodiscard]] std::optional<Vec2> place(std::string_view name) const {
        const std::optional<Affine> found = bone(sheet.skeleton()->find_bone(name).value());
        return found ? std::optional(found->origin) : std::nullopt;
    }
    [[nodiscard]] Names names() const {
        Names all;
        std::ranges::transform(items(), std::back_inserter(all),
                               [](const PosedItem& posed) { return posed.item->name; });
        return all;
    }
    [[nodiscard]] Bounds area(std::size_t i) const {
        return items()[i].placement.apply(items()[i].item->area).bounds();
    }

    Sheet sheet;
};

TEST(DragonBones, ItsAtlasAnimationsAndEventsBecomeFramesClipsAndMarkers) {
    const Sheet sheet = fixture(bones_file);
    EXPECT_EQ(sheet.info.warnings, Names{});
    EXPECT_TRUE(is_f(sheet, 0));
    EXPECT_EQ(picture(sheet, 1), "ABC/DEF");
    EXPECT_EQ(clip_names(sheet), (Names{"wave", "grab"}));
    EXPECT_EQ(sheet.clip("wave").length(), 1s);
    EXPECT_TRUE(sheet.clip("wave").endless() && !sheet.clip("grab").endless());
    EXPECT_EQ(sheet.clip("wave").desc().markers, (std::vector<Marker>{{"swish", 3}, {"up", 3}}));
    EXPECT_EQ(sheet.info.files.size(), 3U) << "all are watched for changes";
    EXPECT_EQ(clip_names(fixture(bones_file, {.node = "spark"})), (Names{"sit", "fly"}));
    EXPECT_TRUE(warns(fixture("dragonbones/arm_tex.json"), "only the atlas"));
}

TEST(DragonBones, ItemsLieWhereTheirPivotsWeightsAndDeformationsPutThem) {
    const Posed start(fixture(bones_file), "wave", 0s);
    EXPECT_EQ(start.names(), (Names{"F", "F", "fist"}));
    EXPECT_EQ(start.area(0), (Bounds{{-14, -12}, {-4, 8}}));
    EXPECT_EQ(start.items()[0].color.a, 102);
    EXPECT_EQ(start.items()[1].item->mesh.uvs[2], (Vec2{0.4, 0.75}));
    EXPECT_EQ(start.box("hit")->bounds(), (Bounds{{18, -1}, {22, 1}}));
    const Posed bent(fixture(bones_file), "wave", 500ms, {1});
    EXPECT_EQ(bent.names(), (Names{"turned", "turned", "fist"}));
    EXPECT_EQ(bent.area(0), (Bounds{{0, 0}, {3, 2}}));
    EXPECT_TRUE(is_at(bent.vertices()[0], {0, -3}) && is_at(bent.vertices()[1], {10, 10}) &&
                is_at(bent.vertices()[2], {12.5, 7.5}));
}

TEST(DragonBones, ALoopReturnsToItsFirstKeyAndSlotsReorderAndStartWhatIsNestedInThem) {
    const Posed late(fixture(bones_file), "wave", 900ms);
    EXPECT_TRUE(is_at(late.place("hand"), Vec2{10, 0} + polar(10, 18)));
    EXPECT_EQ(late.names(), (Names{"F", "turned", "fist", "spark", "turned"}));
    EXPECT_TRUE(is_at(late.items()[4].placement.origin, Vec2{10, 0} + polar(25, 18), 0.01F));
    EXPECT_TRUE(late.items()[4].additive);
    EXPECT_TRUE(is_at(Posed(fixture(bones_file), "grab", 0s).place("lower"), {0, 10}));
}

TEST(DragonBones, EasingsHoldBendAndTurnAsItsEditorDoes) {
    const auto degrees_with = [](std::string_view easing) {
        const Posed posed(edited(bones_file, R"({"duration": 5, "tweenEasing": 0}, )", easing), "wave", 125ms);
        const Vec2 arm = *posed.place("hand") - Vec2{10, 0};
        return std::atan2(arm.y, arm.x) / quarter_turn * 90;
    };
    EXPECT_NEAR(degrees_with(R"({"duration": 5}, )"), 0, 0.01);
    EXPECT_NEAR(degrees_with(R"({"duration": 5, "tweenEasing": -1}, )"), 90.0 / 16, 0.01);
    EXPECT_NEAR(degrees_with(R"({"duration": 5, "tweenEasing": 0.5}, )"), 90 * (0.25 + 7.0 / 16) / 2, 0.01);
    EXPECT_NEAR(degrees_with(R"({"duration": 5, "tweenEasing": 2}, )"), 45 * (1 - std::sqrt(0.5)), 0.01);
    EXPECT_NEAR(degrees_with(R"({"duration": 5, "tweenEasing": 0, "clockwise": -1}, )"), -270.0 / 4, 0.01);
    EXPECT_NEAR(degrees_with(R"({"duration": 5, "tweenEasing": 0, "clockwise": 2}, )"), 450.0 / 4, 0.01);
}

TEST(DragonBones, AnOlderFileHasWholeTransformsInItsKeys) {
    const Posed posed(fixture("dragonbones/old.json"), "spin", 400ms);
    EXPECT_TRUE(is_at(posed.place("hand"), Vec2{1, 3.2} + polar(18, -108)));
    EXPECT_EQ(posed.items()[0].color, (Color{0, 255, 255}));
    EXPECT_EQ(posed.sheet.clip("spin").desc().markers, (std::vector<Marker>{{"off", 0}}));
    EXPECT_EQ(Posed(posed.sheet, "spin", 500ms).names(), Names{});
}

TEST(DragonBones, ItsPicturesAreFoundHoweverTheyWereExported) {
    const std::string& text = fixtures().at("dragonbones/old.json");
    const std::string& atlas = fixtures().at("dragonbones/arm_tex.json");
    const std::string& page = fixtures().at("dragonbones/a.png");
    const auto area_with = [&](Archive files) {
        files["x_ske.json"] = text;
        return Posed(load("x_ske.json", reading(files)), "spin", 0s).area(0);
    };
    EXPECT_EQ(area_with({{"texture.json", atlas}, {"a.png", page}}), (Bounds{{-13, -12}, {-3, 8}}));
    EXPECT_EQ(
        area_with({{"x_tex_0.json", replaced(atlas, "\"F\"", "\"G\"")}, {"x_tex_1.json", atlas}, {"a.png", page}}),
        (Bounds{{-13, -12}, {-3, 8}}));
    EXPECT_EQ(
        area_with({{"x_tex.json", replaced(atlas, "\"imagePath", "\"scale\": 0.5, \"imagePath")}, {"a.png", page}}),
        (Bounds{{-27, -24}, {-7, 16}}));
    EXPECT_EQ(area_with({{"x_texture/F.png", page}}), (Bounds{{-7, -10}, {9, 10}}));
    EXPECT_TRUE(refused([&] { return area_with({}); }, ErrorCode::io, {"x_ske.json", "x_tex.json"}));
    const Scratch folder;
    folder.write("hero atlas.json", atlas), folder.write("a.png", page);
    EXPECT_TRUE(warns(load(folder.write("hero.json", text)), "'hero atlas.json' was read instead"));
}

TEST(DragonBones, AFaultIsRefusedWithItsPlace) {
    const auto is_refused = [](std::string_view from, std::string_view to,
                               std::initializer_list<std::string_view> words) {
        return edit_is_refused(bones_file, from, to, ErrorCode::corrupt, words);
    };
    EXPECT_TRUE(is_refused(R"({"name": "upper", )", R"({"name": "upper", "parent": "hand", )",
                           {bones_file, "line 2", "cycle", "'upper' -> 'hand'"}));
    EXPECT_TRUE(is_refused(R"("target": "goal")", R"("target": "gaol")", {"line 7", "no bone 'gaol'"}));
    EXPECT_TRUE(is_refused("[0, 1, 2]", "[0, 1, 3]", {"line 10", "no vertex 3"}));
    EXPECT_TRUE(is_refused("[1, 1, 1, 1, 0, 1,", "[1, 2, 1, 1, 0, 1,", {"line 10", "bone 2"}));
    EXPECT_TRUE(is_refused(", 1, 0.5]", "]", {"line 10", "weights end"}));
    EXPECT_TRUE(is_refused("[0, 1]}", "[0, 4]}", {"line 20", "slot 0 cannot go to place 4"}));
    EXPECT_TRUE(is_refused(R"("share": "flag")", R"("share": "copy")", {"line 14", "to share"}));
    EXPECT_TRUE(
        is_refused(R"([{"name": "turned"}])", R"([{"name": "arm", "type": "armature"}])", {"nested in itself"}));
    EXPECT_TRUE(edit_is_refused(bones_file, "5.5", "6.0", ErrorCode::unsupported, {"line 1", "'6.0'"}));
    EXPECT_TRUE(edit_is_refused(bones_file, R"("duration": 10, "playTimes")", R"("duration": 2000000000, "playTimes")",
                                ErrorCode::over_limit, {"frames"}));
    EXPECT_TRUE(refused([] { return fixture(bones_file, {.node = "leg"}); }, ErrorCode::unknown_name,
                        {"'leg'", "'arm', 'spark'"}));
}

TEST(DragonBones, WhatIsNotPlayedGetsAWarning) {
    EXPECT_TRUE(warns(edited(bones_file, "\"add\"", "\"multiply\""), "blend mode 'multiply'"));
    EXPECT_TRUE(warns(edited(bones_file, "\"aM\": 40", "\"rO\": 40"), "offsets of colours"));
    EXPECT_TRUE(warns(edited(bones_file, "\"boundingBox\"", "\"path\""), "type 'path'"));
    EXPECT_TRUE(warns(edited(bones_file, R"([{"name": "F"})", R"([{"name": "lost"})"), "no picture 'lost'"));
    EXPECT_TRUE(
        warns(edited(bones_file, R"("name": "lower", "rotate)", R"("name": "leg", "rotate)"), "unknown bone 'leg'"));
    EXPECT_TRUE(warns(edited(bones_file, "\"sound\": \"swish\"", "\"action\": \"grab\""), "jump from 'wave'"));
}

TEST(Spriter, ItsTimelinesBecomeBonesSlotsBoxesAndMarkersWithYDown) {
    const Posed posed(fixture(spriter_file), "wave", 250ms);
    EXPECT_EQ(posed.sheet.info.warnings, Names{});
    EXPECT_EQ(posed.names(), (Names{"hit", "/a.png"}));
    EXPECT_TRUE(is_at(posed.place("hand"), polar(20, 45)));
    EXPECT_EQ(posed.items()[1].color.a, 128);
    EXPECT_TRUE(is_at(Posed(posed.sheet, "wave", 750ms).place("hand"), polar(20, 45)));
    EXPECT_EQ(Posed(posed.sheet, "wave", 0s).box("hit")->bounds(), (Bounds{{18, -1}, {22, 1}}));

    const Posed alone(posed.sheet, "wave", 900ms);
    EXPECT_EQ(alone.area(0), (Bounds{{2, -23}, {18, -3}}));
    EXPECT_FALSE(alone.place("hand"));
    EXPECT_EQ(Posed(posed.sheet, "wave", 900ms, {0}).area(0), (Bounds{{10, -3}, {12, -1}}));

    Scene scene;
    scene.spawn({.clip = scene.clip(scene.add_sheet(posed.sheet), "wave")});
    scene.update(1s);
    ASSERT_EQ(scene.events().size(), 2U);
    EXPECT_EQ(std::pair(scene.events()[0].marker, scene.events()[0].first),
              std::pair(std::string_view("clang"), to_time(20ms)));
    EXPECT_EQ(std::pair(scene.events()[1].marker, scene.events()[1].first),
              std::pair(std::string_view("up"), to_time(310ms)));
}

TEST(Spriter, SpinsAndCurvesOfKeysAndOfTheMainlineBendTheTurn) {
    const auto hand_with = [](std::string_view from, std::string_view to) {
        return Posed(edited(spriter_file, from, to), "wave", 200ms).place("hand");
    };
    EXPECT_TRUE(is_at(hand_with("spin=\"-1\"", ""), polar(20, -108)));
    EXPECT_TRUE(is_at(hand_with("spin=\"-1\"", "spin=\"0\""), polar(20, 0)));
    EXPECT_TRUE(is_at(hand_with("spin=", "curve_type=\"quadratic\" c1=\"0\" spin="), polar(20, 90 * 0.16)));
    EXPECT_TRUE(
        is_at(hand_with("<key id=\"0\"><bone_ref", "<key id=\"0\" curve_type=\"quadratic\"><bone_ref"), polar(20, 9)));
}

TEST(Spriter, AFaultIsRefusedWithItsPlaceAndWhatIsNotPlayedGetsAWarning) {
    EXPECT_TRUE(edit_is_refused(spriter_file, "timeline=\"3\"", "timeline=\"7\"", ErrorCode::corrupt,
                                {"line 9", "no timeline 7"}));
    EXPECT_TRUE(edit_is_refused(spriter_file, "<bone_ref ", "<bone_ref parent=\"0\" ", ErrorCode::corrupt,
                                {"animation 'wave'", "cycle", "'upper'"}));
    EXPECT_TRUE(
        edit_is_refused(spriter_file, "file=\"0\" x", "file=\"9\" x", ErrorCode::corrupt, {"line 13", "no file 9"}));
    EXPECT_TRUE(edit_is_refused(spriter_file, "file=\"0\" x", "file=\"3\" x", ErrorCode::io, {"line 4", "unused.png"}));
    EXPECT_TRUE(
        edit_is_refused(spriter_file, "scml_version=\"1.0", "scml_version=\"2.0", ErrorCode::unsupported, {"'2.0'"}));
    EXPECT_TRUE(warns(edited(spriter_file, "\"point\"", "\"entity\""), "type 'entity'"));
    EXPECT_TRUE(warns(edited(spriter_file, "<eventline", "<meta/><eventline"), "variables and tags"));
    EXPECT_EQ(clip_names(fixture(spriter_file, {.node = "second"})), Names{"default"});
}

TEST(SkeletonFiles, OtherFormatsAreNamed) {
    for (const auto& [name, content, words] :
         {std::tuple{"a.json", R"({"skeleton": {"spine": "4.1"}, "bones": []})", "Spine"},
          {"a.skel", "\x01\x02", "Spine"},
          {"a.dbbin", "DBDT\x01", "binary DragonBones"},
          {"a.scon", R"({"scon_version": "1.0"})", "SCON"}}) {
        EXPECT_TRUE(
            refused([file = name, text = content] { return load_as(file, text); }, ErrorCode::unsupported, {words}));
    }
    EXPECT_TRUE(refused([] { return pack({fixture(bones_file)}); }, ErrorCode::unsupported, {"has a skeleton"}));
}

TEST(SkeletonFiles, ASheetFileAddsClipsAndMachinesThatFade) {
    const Sheet sheet = load_as("dragonbones/arm.sheet.json", R"({"flipsheet": 1, "source": "arm_ske.json",
        "clips": [{"name": "half", "frames": ["wave@5", "wave@6"]}],
        "machines": [{"name": "m", "states": [{"name": "half"}, {"name": "wave"}],
                      "transitions": [{"to": "wave", "trigger": "go", "fade_ms": 250}]}]})");
    EXPECT_EQ(sheet.machines().at("m").transitions[0].fade, 250ms);
    Scene scene;
    const SpriteId id = scene.spawn({.machine = scene.machine(scene.add_sheet(sheet), "m")});
    EXPECT_TRUE(is_at(scene.socket(id, "hand"), {10, 10}));
}

} // namespace
} // namespace flipsheet::test
