#include "import/helpers.hpp"

namespace flipsheet::test {
namespace {

using namespace ase;

Sheet load_ase(const Header& header, const std::vector<FrameDesc>& frames, const LoadOptions& options = {}) {
    return load(bytes_of(file(header, frames)), "a.ase", options);
}

std::string dot(int layer_number, std::string_view letter, int z_index = 0) {
    return cel({.layer = layer_number, .z_index = z_index}, drawing(letter));
}

Color blended(Color below, Color above, int mode, int opacity = 255) {
    return load_ase({}, {{{layer(), layer({.blend = mode, .opacity = opacity}), cel({}, {1, 1, {below}}),
                           cel({.layer = 1}, {1, 1, {above}})}}})
        .atlas()
        .pixel(0, {});
}

TEST(Aseprite, TheTransparentIndexDoesNotApplyOnTheBackground) {
    for (const std::string& colors : {palette("RGB"), old_palette("RGB")}) {
        const auto with_flags = [&](int flags) {
            return picture(load_ase({.canvas = {2, 1}, .depth = 8, .transparent_index = 2},
                                    {{{colors, layer({.flags = flags}), raw_cel({}, {2, 1}, little(1, {0, 2}))}}}));
        };
        EXPECT_EQ(with_flags(1), "R.");
        EXPECT_EQ(with_flags(9), "RB");
    }
}

TEST(Aseprite, TheNewPaletteWinsAndMayChangeBetweenFrames) {
    const Sheet sheet =
        load_ase({.depth = 8}, {{{palette("AB"), old_palette("XY"), layer(), raw_cel({}, {1, 1}, "\x01")}},
                                {{palette("CD"), linked_cel({}, 0)}},
                                {{linked_cel({}, 0)}}});
    EXPECT_EQ(picture(sheet, 0) + picture(sheet, 1) + picture(sheet, 2), "BDD");
}

TEST(Aseprite, TheOldestPaletteHasSixBits) {
    const std::string colors = chunk(0x0011, little(2, {1}) + little(1, {1, 1, 63, 0, 32}));
    EXPECT_EQ(load_ase({.depth = 8}, {{{colors, layer(), raw_cel({}, {1, 1}, "\x01")}}}).atlas().pixel(0, {}),
              (Color{255, 0, 130}));
}

TEST(Aseprite, GreyscaleIsValueThenAlpha) {
    const Sheet sheet = load_ase({.depth = 16}, {{{layer(), raw_cel({}, {1, 1}, little(1, {90, 200}))}}});
    EXPECT_EQ(sheet.atlas().pixel(0, {}), (Color{90, 90, 90, 200}));
}

TEST(Aseprite, BlankAndLinkedFramesKeepTheirPlaceAndTime) {
    const Sheet sheet = load_ase({.speed = 40}, {{{layer(), dot(0, "A")}}, {{}, 70}, {{linked_cel({}, 0)}, 0}});
    EXPECT_EQ(picture(sheet, 0) + picture(sheet, 1) + picture(sheet, 2), "A.A");
    EXPECT_EQ(sheet.clip("default").desc().durations, (Durations{100ms, 70ms, 40ms}));
    EXPECT_EQ(record(sheet, 0).rect, record(sheet, 2).rect);
}

TEST(Aseprite, CelsMayStickOutOfTheCanvas) {
    const Sheet sheet = load_ase({.canvas = {2, 2}}, {{{layer(), layer(), cel({.at = {-1, -1}}, drawing("AB/CD")),
                                                        cel({.layer = 1, .at = {1, 1}}, drawing("EF/GH"))}}});
    EXPECT_EQ(picture(sheet), "D./.E");
}

TEST(Aseprite, ZIndexMovesACelAmongTheLayers) {
    const auto top = [](int z_index) {
        return picture(load_ase({}, {{{layer(), layer(), layer(), dot(0, "R", z_index), dot(1, "G"), dot(2, "B")}}}));
    };
    EXPECT_EQ(top(1) + top(2), "BR");
}

/// One pixel each: body, then arm and the hidden hat in the group top, a leg in the hidden group off, and a reference.
Sheet load_figure(const LoadOptions& options) {
    const auto at = [](int number, int x, std::string_view rows) {
        return cel({.layer = number, .at = {x, 0}}, drawing(rows));
    };
    return load_ase({.canvas = {5, 1}},
                    {{{layer({.name = "body"}), layer({.name = "top", .type = 1}), layer({.name = "arm", .level = 1}),
                       layer({.name = "hat", .flags = 0, .level = 1}), layer({.name = "off", .flags = 0, .type = 1}),
                       layer({.name = "leg", .level = 1}), layer({.name = "photo", .flags = 65}), at(0, 0, "B"),
                       at(2, 0, ".A."), at(3, 2, "H"), at(5, 3, "L"), at(6, 4, "P")}},
                     {}},
                    options);
}

TEST(Aseprite, HiddenGroupsAndReferenceLayersAreNotDrawn) { EXPECT_EQ(picture(load_figure({})), "BA..."); }

TEST(Aseprite, TheCallerChoosesLayers) {
    EXPECT_EQ(picture(load_figure({.layers = {"top"}})), ".A...");
    EXPECT_EQ(picture(load_figure({.layers = {"top/hat", "leg"}})), "..HL.");
    EXPECT_EQ(picture(load_figure({.hidden_layers = {"top"}})), "B....");
    EXPECT_TRUE(refused([] { return load_figure({.layers = {"off/hat"}}); }, ErrorCode::unknown_name,
                        {"a.ase", "'off/hat'", "'body'"}));
    EXPECT_TRUE(warns(fixture("json/hash.json", {.layers = {"top"}}), "layers was ignored"));
}

TEST(Aseprite, ALayerBecomesTheNormalMapAndFramesThatDifferOnlyThereStayApart) {
    const auto art = cel({.at = {1, 0}}, drawing("AA"));
    const Sheet sheet =
        load_ase({.canvas = {3, 1}},
                 {{{layer(), layer({.name = "normals", .flags = 0}), art, cel({.layer = 1}, drawing("XYZ"))}},
                  {{art, cel({.layer = 1}, drawing("XZY"))}}},
                 {.normal_layers = {"normals"}});
    const Sheet normals(sheet.atlas().normals().value());
    EXPECT_EQ(picture(sheet, 0) + picture(normals, 0) + picture(normals, 1), ".AA.YZ.ZY");
}

TEST(Aseprite, ALayersBoundsBecomeABoxOrASocketInsteadOfPixels) {
    const Sheet sheet = load_figure({.box_layers = {"top"}, .socket_layers = {"leg"}});
    EXPECT_EQ(picture(sheet), "B....");
    EXPECT_EQ(sheet.box("top", 0), (Rect{1, 0, 2, 1}));
    EXPECT_EQ(sheet.box("top", 1), std::nullopt);
    EXPECT_EQ(sheet.socket("leg", 0), Vec2(3.5, 0.5));
}

TEST(Aseprite, OpacityIsTheCelsTimesTheLayersWhereThatIsValid) {
    const auto alpha = [](int flags) {
        return load_ase({.flags = flags}, {{{layer({.opacity = 128}), cel({.opacity = 128}, drawing("A"))}}})
            .atlas()
            .pixel(0, {})
            .a;
    };
    EXPECT_EQ(alpha(1), 64);
    EXPECT_EQ(alpha(0), 128);
}

TEST(Aseprite, AGroupIsDrawnApartOnlyIfTheFileSaysSo) {
    const auto pixel = [](int flags) {
        return load_ase({.flags = flags}, {{{layer({.type = 1, .opacity = 51}), layer({.level = 1}),
                                             layer({.level = 1}), dot(1, "A"), dot(2, "B")}}})
            .atlas()
            .pixel(0, {});
    };
    Color faint = color_of('B');
    faint.a = 51;
    EXPECT_EQ(pixel(3), faint);
    EXPECT_EQ(pixel(1), color_of('B'));
}

TEST(Aseprite, EveryBlendModeFollowsItsFormula) {
    // Worked out in floating point from the W3C's definitions, for (204, 102, 51) below (51, 153, 102).
    const std::vector<Color> wanted{{51, 153, 102},  {41, 61, 20},    {214, 194, 133}, {173, 122, 41}, {51, 102, 51},
                                    {204, 153, 102}, {255, 255, 85},  {0, 0, 0},       {82, 133, 41},  {180, 114, 43},
                                    {153, 51, 51},   {173, 133, 112}, {28, 181, 105},  {178, 110, 76}, {61, 163, 112},
                                    {194, 92, 41},   {255, 255, 153}, {153, 0, 0},     {255, 170, 128}};
    for (int mode = 0; mode < 19; ++mode) {
        const Color got = blended({204, 102, 51}, {51, 153, 102}, mode);
        const Color want = wanted[mode];
        EXPECT_LE(std::max({std::abs(got.r - want.r), std::abs(got.g - want.g), std::abs(got.b - want.b)}), 1) << mode;
    }
}

TEST(Aseprite, ABlendModeCountsOnlyAsFarAsThereIsABackdrop) {
    constexpr int multiply = 1;
    EXPECT_EQ(blended(transparent, {200, 200, 200}, multiply), (Color{200, 200, 200}));
    // Halfway from 200 to 0, and then halfway again.
    EXPECT_EQ(blended({0, 0, 0, 128}, {200, 200, 200}, multiply), (Color{50, 50, 50}));
    EXPECT_EQ(blended({0, 0, 0}, {255, 255, 255}, 0, 51), (Color{51, 51, 51}));
}

TEST(Aseprite, TilesAreFlippedAndTheFirstIsEmpty) {
    const Sheet sheet = load_ase({.canvas = {6, 4}},
                                 {{{tileset({2, 2}, drawing("XX/XX/AB/CD")), layer({.type = 2}),
                                    tilemap_cel({}, {3, 2}, {1, 0x80000001, 0x40000001, 0x20000001, 0xA0000001, 0})}}});
    EXPECT_EQ(picture(sheet), "ABBACD/CDDCAB/ACCA../BDDB..");
}

TEST(Aseprite, TagsThatShareANameAllStayReachable) {
    std::vector<FrameDesc> frames(7);
    frames[0].chunks = {tags({{"idle", 0, 1}, {"idle", 4, 6, 1, 2}, {"all", 0, 9}})};
    const Sheet sheet = load_ase({}, frames);
    ASSERT_EQ(clip_names(sheet), (Names{"idle", "idle#2", "all"}));
    EXPECT_EQ(sheet.clip("idle").desc().frames, (Frames{0, 1}));
    EXPECT_EQ(sheet.clip("idle#2").desc().frames, (Frames{4, 5, 6}));
    EXPECT_EQ(sheet.clip("idle#2").desc().direction, Direction::reverse);
    EXPECT_EQ(sheet.clip("idle#2").desc().repeat, 2);
    EXPECT_EQ(sheet.clip("all").desc().frames.size(), 7U);
    EXPECT_TRUE(warns(sheet, "'idle#2'") && warns(sheet, "past the last frame"));
}

TEST(Aseprite, AnUnnamedTagIsTheDefaultClip) {
    EXPECT_EQ(clip_names(load_ase({}, {{{tags({{"", 0, 0}})}}})), Names{"default"});
}

TEST(Aseprite, ASizeThatSpellsAnotherFormatsSignatureIsNoMatter) {
    const auto padded = [](std::size_t padding) {
        return file({}, {{{layer(), dot(0, "A"), chunk(0x2017, std::string(padding, '\0'))}}});
    };
    for (const std::size_t size : {0x4D42U, 0x08'8B1FU, 0x2A'4949U}) { // As BMP, gzip and TIFF start.
        const std::string bytes = padded(size - padded(0).size());
        ASSERT_EQ(bytes.substr(0, 4), little(4, {static_cast<std::int64_t>(size)}));
        EXPECT_EQ(picture(load(bytes_of(bytes), "a.ase")), "A") << size;
    }
}

TEST(Aseprite, UserDataOfCelsAndTagsBecomesMarkers) {
    const Sheet sheet = load_ase({}, {{{layer({.flags = 0}), user_data("of the layer"),
                                        tags({{"a", 0, 0}, {"b", 1, 2}}), user_data(""), user_data("begin")}},
                                      {{dot(0, "A"), user_data("step")}},
                                      {{linked_cel({}, 1)}}});
    EXPECT_EQ(sheet.clip("a").desc().markers, std::vector<Marker>{});
    EXPECT_EQ(sheet.clip("b").desc().markers, (std::vector<Marker>{{"begin", 0}, {"step", 0}, {"step", 1}}));
}

TEST(Aseprite, ASliceKeyHoldsUntilTheNext) {
    std::vector<FrameDesc> frames(4);
    frames[0].chunks = {slice("hit", {{1, -1, 2, 3, 4}, {3, 0, 0, 0, 0}}), slice("feet", {{0, 2, 2, 4, 4, 1, 3}})};
    const Sheet sheet = load_ase({.canvas = {8, 8}}, frames);
    EXPECT_EQ(sheet.boxes().at("hit"), (std::map<int, Rect>{{1, {-1, 2, 3, 4}}, {2, {-1, 2, 3, 4}}}));
    EXPECT_EQ(sheet.socket("feet", 3), Vec2(3, 5));
    EXPECT_EQ(record(sheet, 3).pivot, Vec2(3, 5)) << "it is the only pivot";

    frames[0].chunks.push_back(slice("hand", {{0, 0, 0, 1, 1, 0, 0}}));
    EXPECT_EQ(record(load_ase({.canvas = {8, 8}}, frames), 0).pivot, Vec2(4, 4));
    frames[0].chunks.push_back(slice("Origin", {{0, 0, 6, 2, 2}}));
    EXPECT_EQ(record(load_ase({.canvas = {8, 8}}, frames), 0).pivot, Vec2(1, 7));
}

TEST(Aseprite, FaultsNameTheByte) {
    const auto refuses = [](const std::vector<std::string>& chunks, ErrorCode code, std::string_view words) {
        return refused([&] { return load_ase({}, {{chunks}}); }, code, {"a.ase: byte ", words});
    };
    std::string damaged = dot(0, "A");
    damaged.back() ^= 1;
    EXPECT_TRUE(refuses({layer(), damaged}, ErrorCode::corrupt, "damaged"));
    EXPECT_TRUE(refuses({layer(), raw_cel({}, {2, 2}, "abcd")}, ErrorCode::corrupt, "2x2"));
    EXPECT_TRUE(refuses({layer(), dot(1, "A")}, ErrorCode::corrupt, "layer 1"));
    EXPECT_TRUE(refuses({layer(), linked_cel({}, 0)}, ErrorCode::corrupt, "links to frame 0"));
    EXPECT_TRUE(refuses({layer(), layer({.level = 1})}, ErrorCode::corrupt, "no group"));
    EXPECT_TRUE(refuses({layer({.blend = 19})}, ErrorCode::unsupported, "blend mode 19"));
    EXPECT_TRUE(refuses({layer(), raw_cel({}, {20'000, 1}, "")}, ErrorCode::over_limit, "16384"));
}

Sheet load_gif(Size screen, const std::vector<GifPicture>& pictures, int loops = -1) {
    return load(bytes_of(gif(screen, pictures, loops)), "a.gif");
}

TEST(Gif, ShortDelaysPlayAsInBrowsers) {
    const Sheet sheet = load_gif({1, 1}, {{"A", {}, 0}, {"A", {}, 1}, {"A", {}, 2}, {"A", {}, 7}});
    EXPECT_EQ(sheet.clip("default").desc().durations, (Durations{100ms, 100ms, 20ms, 70ms}));
}

TEST(Gif, TheLoopCountIsOfFurtherPlays) {
    const auto repeat = [](int loops) { return load_gif({1, 1}, {{"A"}}, loops).clip("default").desc().repeat; };
    EXPECT_EQ((Frames{repeat(-1), repeat(0), repeat(2)}), (Frames{1, 0, 3}));
}

TEST(Gif, DisposalHappensAfterAPictureIsShown) {
    const auto after = [](int disposal) {
        return picture(load_gif({3, 1}, {{"AB."}, {"C.", {1, 0}, 10, disposal}, {"D"}}), 2);
    };
    EXPECT_EQ((Names{after(0), after(1), after(2), after(3), after(4)}), (Names{"DC.", "DC.", "D..", "DB.", "DB."}));
    EXPECT_EQ(picture(load_gif({2, 1}, {{"AB", {}, 10, 3}, {"C"}}), 1), "C.");
}

TEST(Gif, InterlacedRowsAreReordered) {
    EXPECT_EQ(picture(load_gif({1, 5}, {{"A/E/C/B/D", {}, 10, 0, true}})), "A/B/C/D/E");
}

TEST(Gif, OnlyTheFirstPictureGrowsTheCanvas) {
    const Sheet sheet = load_gif({1, 1}, {{"AB"}, {"CD/EF", {1, 0}}});
    EXPECT_EQ(picture(sheet, 0) + " " + picture(sheet, 1), "AB AC");
    EXPECT_TRUE(warns(sheet, "cut off"));
}

TEST(Gif, ServesAsAGridOrAsALooseImage) {
    const Archive files{{"a.gif", gif({2, 1}, {{"AB"}, {"CD"}})}};
    EXPECT_EQ(picture(load("a.gif", reading(files, {.cell = {1, 1}})), 1), "B");
    EXPECT_TRUE(warns(load_images({"a.gif"}, reading(files)), "only its first"));
}

} // namespace
} // namespace flipsheet::test
