#include "gl/gl_fixture.hpp"

#include <set>

namespace flipsheet::test {
namespace {

/// What differs between drivers and hosts.
class Drivers : public GlTest {
protected:
    void add_cutouts() {
        use_target({.size = {64, 64}, .depth = true});
        scene.configure_layer(0, {.blend = Blend::cutout, .order = Order::depth});
        scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"RR"})))), .depth = 2});
        scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"BBB"})))), .depth = 1});
    }
    static Image stripes() { return picture({"RGBYWRGB", "GBYWRGBR", "BYWRGBRG", "YWRGBRGB"}); }

    Scene scene;
};

TEST_F(Drivers, TheOneThatWasAskedForIsInUse) {
    const char* wanted = std::getenv("FLIPSHEET_TEST_DRIVER");
    if (wanted == nullptr) {
        GTEST_SKIP() << "`./dev cross` names one";
    }
    EXPECT_NE(std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find(wanted),
              std::string::npos);
}

TEST_F(Drivers, ASpriteThatTheCameraFollowsHoldsStill) {
    use_target({.size = {65, 64}});
    for (const float pivot : {2.0F, 2.5F}) {
        scene = Scene();
        const SpriteId hero =
            scene.spawn({.sheet = scene.add_sheet(Sheet(
                             Atlas({stripes()}, {{.rect = {0, 0, 5, 4}, .size = {5, 4}, .pivot = {pivot, 2}}})))});
        for (const auto& [speed, zoom] : {std::pair{90.0F, 3.0F}, {37.7F, 1}, {-61.3F, 4}}) {
            Image first;
            for (int frame = 0; frame < 24; ++frame) {
                scene.set_position(hero, Vec2{speed, speed / 3} * (static_cast<float>(frame) / 60));
                const Camera camera{
                    .viewport = {65, 64}, .center = scene.position(hero), .zoom = zoom, .whole_pixels = true};
                target->clear();
                // A matrix is enough while the pivot lies on a whole pixel of the screen.
                pivot == 2 ? renderer->draw(scene.sprites(), camera.matrix()) : renderer->draw(scene.sprites(), camera);
                first = frame == 0 ? target->read() : first;
                ASSERT_TRUE(alike(target->read(), first)) << pivot << ", " << speed << ", " << frame;
            }
        }
    }
}

TEST_F(Drivers, ASnappedSpriteAtAFractionalScaleIsOnePictureEverywhere) {
    use_target({.size = {333, 77}});
    const Atlas atlas = single(stripes());
    for (const float scale : {0.5F, 1.5F}) {
        const Image first = crop(shot(atlas, {at(0, 0, scale)}, {.snap = true}), {0, 0, 13, 7});
        for (int i = 1; i < 40; ++i) {
            ASSERT_TRUE(
                alike(crop(shot(atlas, {at(static_cast<float>(i * 7), static_cast<float>(i), scale)}, {.snap = true}),
                           {i * 7, i, 13, 7}),
                      first))
                << i;
        }
    }
}

TEST_F(Drivers, TexelsAreExactWhereAddressesAreRoundedCoarsely) {
    intercept({{"glShaderSource", [](GLuint shader, GLsizei, const GLchar* const* texts, const GLint*) {
                    std::string text = texts[0];
                    if (const std::size_t place = text.find("#define FS_READ"); place != std::string::npos) {
                        text.insert(place, "uv = round(uv * fs_page.xy * 64.0) / 64.0 / fs_page.xy;\n");
                    }
                    if (text.starts_with("#version")) {
                        EXPECT_EQ(text.find("gl_Position") == std::string::npos, text != texts[0]);
                        EXPECT_EQ(text.find("flat") == std::string::npos, host::is_es());
                    }
                    const GLchar* changed = text.c_str();
                    glShaderSource(shader, 1, &changed, nullptr);
                }}});
    const Image image = shot(single(stripes()), {at(0.5F, 0.5F, 4)});
    for (int x = 0; x < 32; ++x) {
        EXPECT_EQ(image.at(x + 1, x % 16 + 1), stripes().at(x / 4, x % 16 / 4)) << x;
    }
}

TEST_F(Drivers, CutOutLayersFollowTheHostsDepthConvention) {
    add_cutouts();
    const auto clip_control = reinterpret_cast<void (*)(GLenum, GLenum)>(host::Context::loader().find("glClipControl"));
    for (const bool zero_to_one : {false, tested_api() == host::Api::gl45}) {
        if (zero_to_one) {
            clip_control(GL_LOWER_LEFT, 0x935F); // GL_ZERO_TO_ONE
        }
        for (const bool reversed : {false, true}) {
            renderer->describe_framebuffer({.reversed_depth = reversed});
            target->clear();
            const float farthest = reversed ? 0 : 1;
            glClearBufferfv(GL_DEPTH, 0, &farthest);
            renderer->draw(scene.sprites(), pixels());
            EXPECT_TRUE(alike(crop(target->read(), {0, 0, 4, 1}), picture({"RRB."}))) << zero_to_one << reversed;
        }
    }
}

TEST_F(Drivers, ASecondDrawBufferAndClipDistancesAreLeftAlone) {
    add_cutouts();
    Target second(*renderer, {64, 64});
    second.clear(green);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second.texture(), 0);
    const std::array<GLenum, 2> both{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(2, both.data());
    if (!host::is_es()) {
        glEnable(GL_CLIP_DISTANCE0);
    }
    renderer->draw(scene.sprites(), pixels());
    GLint still = 0;
    glGetIntegerv(GL_DRAW_BUFFER1, &still);
    EXPECT_EQ(still, GL_COLOR_ATTACHMENT1);
    EXPECT_TRUE(host::is_es() || glIsEnabled(GL_CLIP_DISTANCE0) == GL_TRUE);
    EXPECT_TRUE(alike(second.read(), filled(64, 64, green)));
    EXPECT_TRUE(alike(crop(target->read(), {0, 0, 4, 1}), picture({"RRB."})));
}

TEST_F(Drivers, WithAllStatedAndNothingRestoredADrawAsksNothing) {
    static int queries = 0;
    intercept({{"glGetIntegerv", [](GLenum name, GLint* value) { ++queries, glGetIntegerv(name, value); }},
               {"glGetFramebufferAttachmentParameteriv",
                [](GLenum of, GLenum attachment, GLenum name, GLint* value) {
                    ++queries, glGetFramebufferAttachmentParameteriv(of, attachment, name, value);
                }}},
              {.restore_state = false});
    add_cutouts();
    renderer->describe_framebuffer({Size{64, 64}, true, false, false, false, false});
    shot(scene); // The first asks how many bits the depth buffer has.
    queries = 0;
    EXPECT_TRUE(alike(crop(shot(scene), {0, 0, 4, 1}), picture({"RRB."})));
    EXPECT_EQ(queries, 0);
}

TEST_F(Drivers, AFewMovesTakeFewWritesAndNoneIntoABufferThatADrawHasRead) {
    static std::set<GLint> fresh;
    static int writes = 0;
    static constexpr auto bound = [] {
        GLint name = 0;
        glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &name);
        return name;
    };
    intercept({{"glBufferData", [](GLenum to, GLsizeiptr size, const void* data,
                                   GLenum use) { fresh.insert(bound()), glBufferData(to, size, data, use); }},
               {"glBufferSubData", [](GLenum to, GLintptr offset, GLsizeiptr size, const void* data) {
                    EXPECT_TRUE(fresh.contains(bound()));
                    ++writes, glBufferSubData(to, offset, size, data);
                }}});
    std::vector<SpriteId> ids(24'000);
    scene.spawn_many(std::vector<SpriteDesc>(ids.size(), {.sheet = scene.add_sheet(Sheet(single(picture({"R"}))))}),
                     ids);
    shot(scene);
    for (const int every : {2048, 9000, 9000}) {
        fresh.clear();
        writes = 0;
        for (int i = 0; i < std::ssize(ids); i += every) {
            scene.set_position(ids[i], scene.position(ids[i]) + Vec2{1, 0});
        }
        EXPECT_EQ(shot(scene).at(static_cast<int>(scene.position(ids[0]).x), 0), red);
        EXPECT_LE(writes, 8);
    }
}

TEST_F(Drivers, ALongLineEndsWhereItShouldWhateverTheGpusSine) {
    intercept({{"glShaderSource", [](GLuint shader, GLsizei, const GLchar* const* texts, const GLint*) {
                    std::string text = texts[0];
                    text.insert(text.find('\n') + 1, "#define sin(x) (sin(x) + 0.01)\n");
                    const GLchar* changed = text.c_str();
                    glShaderSource(shader, 1, &changed, nullptr);
                }}});
    use_target({.size = {1000, 64}});
    renderer->draw(std::vector<Line>{{{0.5, 10.5}, {999.5, 40.5}, red}}, pixels());
    EXPECT_EQ(painted(target->read()), (Rect{0, 10, 1000, 31}));
}

} // namespace
} // namespace flipsheet::test
