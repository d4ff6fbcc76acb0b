// State that a host may have left, and a context that it has lost.

#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

namespace flipsheet::test {
namespace {

class HostState : public GlTest {
protected:
    HostState() : hero(scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"RG", "B."}))))})) {}

    static GLint integer(GLenum name) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        return value;
    }
    static testing::AssertionResult shows_hero(const Image& image) {
        return alike(crop(image, {0, 0, 2, 2}), picture({"RG", "B."}));
    }

    Scene scene;
    SpriteId hero;
};

TEST_F(HostState, WithoutRestoringNothingOfOursIsLeftBound) {
    intercept({}, {.restore_state = false});
    EXPECT_TRUE(shows_hero(shot(scene)));
    for (const GLenum binding : {GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_CURRENT_PROGRAM,
                                 GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING, GL_COPY_READ_BUFFER}) {
        EXPECT_EQ(integer(binding), 0) << std::hex << binding;
    }
    EXPECT_EQ(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
}

TEST_F(HostState, ATargetIsUprightWithAnUpperLeftOrigin) {
    if (tested_api() != host::Api::gl45) {
        GTEST_SKIP() << "glClipControl came with OpenGL 4.5";
    }
    reinterpret_cast<void (*)(GLenum, GLenum)>(host::Context::loader().find("glClipControl"))(
        GL_UPPER_LEFT, 0x935E); // GL_NEGATIVE_ONE_TO_ONE
    Target own(*renderer, {64, 64});
    renderer->draw(scene.sprites(), pixels(), {.target = &own});
    EXPECT_TRUE(shows_hero(own.read()));
    const Image direct = shot(scene);
    target->clear();
    renderer->draw_target(own);
    EXPECT_TRUE(alike(target->read(), direct));
}

TEST_F(HostState, CloseCutOutsKeepTheirOrderOnASixteenBitDepthBuffer) {
    GLuint depth = 0;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 64, 64);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glEnable(GL_DEPTH_TEST);
    scene.configure_layer(0, {.blend = Blend::cutout, .order = Order::depth});
    scene.set_depth(hero, 100'000);
    const SheetId dot = scene.add_sheet(Sheet(single(picture({"W"}))));
    for (int x = 0; x < 64; ++x) {
        const auto depth_of_pair = static_cast<float>(x * 1000);
        scene.spawn({.sheet = dot, .position = {x, 9}, .tint = red, .depth = depth_of_pair + 0.25F});
        scene.spawn({.sheet = dot, .position = {x, 9}, .tint = blue, .depth = depth_of_pair});
    }
    for (const FramebufferDesc& stated : {FramebufferDesc{}, {.depth = true}}) {
        renderer->describe_framebuffer(stated);
        glClear(GL_DEPTH_BUFFER_BIT);
        EXPECT_TRUE(alike(crop(shot(scene), {0, 9, 64, 1}), filled(64, 1, red)));
    }
}

/// WebGL refuses to upload an array of texels with these on, or flips it. Here they are imitated.
TEST_F(HostState, WebGlsFlipAndPremultiplyAreOffForAnUploadAndPutBack) {
    static std::map<GLenum, GLint> flags;
    static int uploads = 0;
    const std::map<GLenum, GLint> both_on{{0x9240, 1}, {0x9241, 1}};
    flags = both_on;
    intercept({{"glGetString", [](GLenum) { return host::is_es() ? "OpenGL ES 3.0 (WebGL 2.0)" : "3.3 WebGL"; }},
               {"glGetIntegerv",
                [](GLenum name, GLint* value) {
                    flags.contains(name) ? void(*value = flags[name]) : glGetIntegerv(name, value);
                }},
               {"glPixelStorei",
                [](GLenum name, GLint value) {
                    flags.contains(name) ? void(flags[name] = value) : glPixelStorei(name, value);
                }},
               {"glTexSubImage2D", [](GLenum to, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                      GLenum format, GLenum type, const void* texels) {
                    ++uploads;
                    EXPECT_EQ(flags[0x9240] + flags[0x9241], 0);
                    glTexSubImage2D(to, level, x, y, width, height, format, type, texels);
                }}});
    EXPECT_TRUE(shows_hero(shot(scene)));
    EXPECT_GT(uploads, 0);
    EXPECT_EQ(flags, both_on);
}

TEST_F(HostState, AHookWithASamplerOfAnotherKindIsRefusedByName) {
    for (const std::string kind : {"sampler3D", "samplerCube"}) {
        const std::string hook =
            "uniform mediump " + kind + " sky; vec4 hook(vec4 c, vec2 u, vec4 v) { return texture(sky, c.rgb); }";
        EXPECT_TRUE(refused([&] { renderer->add_material(hook); }, ErrorCode::unsupported, {"'sky'", "sampler2D"}));
    }
}

TEST_F(HostState, ACustomValueIsExactUnderAPerspectiveCamera) {
    renderer->set_fragment_hook("vec4 hook(vec4 c, vec2 u, vec4 v) { return vec4(v.x == 3.0, v.x != 3.0, 0, 1); }");
    Instance instance = at(-100, -100, 400);
    instance.effects.custom[0] = 3;
    Mat4 tilted = pixels();
    tilted.values[3] = 0.0013F;
    tilted.values[7] = 0.0031F;
    target->clear();
    renderer->draw(single(filled(1, 1)), std::span(&instance, 1), tilted);
    EXPECT_TRUE(alike(target->read(), filled(64, 64, red)));
}

TEST_F(HostState, AfterALostContextOneCallBringsBackSheetsMaterialsAndTargets) {
    Target light(*renderer, {64, 64});
    Target world(*renderer, {64, 64}, {.depth = true});
    const MaterialId lit =
        renderer->add_material("uniform float gain; uniform sampler2D ramp, light; vec4 hook(vec4 c, vec2 u, vec4 v) {"
                               "return vec4(c.r * gain, texture(ramp, u).g, texture(light, u).b, c.a); }");
    renderer->set_uniform(lit, "gain", 0.4F);
    renderer->set_texture(lit, "ramp", filled(1, 1, {0, 77, 0}));
    renderer->set_texture(lit, "light", light.texture());
    renderer->set_layer_material(0, lit);
    renderer->prepare(scene.sprites());
    const auto frame = [&] {
        light.clear({0, 0, 33});
        world.clear();
        EXPECT_EQ(renderer->draw(scene.sprites(), pixels(), {.target = &world}).skipped, std::vector<std::string>{});
        target->clear();
        renderer->draw_target(world);
        return target->read();
    };
    const Image before = frame();
    EXPECT_TRUE(alike(before.at(0, 0), {102, 77, 33}));

    for (const bool is_told : {true, false}) {
        if (is_told) {
            renderer->context_lost();
            EXPECT_EQ(renderer->draw(scene.sprites(), pixels()).draw_calls, 0);
        }
        target.reset();
        context.emplace(host::ContextDesc{.api = tested_api()});
        use_target({.size = {64, 64}});
        renderer->recover(recording_loader());
        recorded_calls.clear();
        EXPECT_TRUE(alike(frame(), before));
        EXPECT_EQ(count_calls("glLink"), 0);
    }
    EXPECT_TRUE(renderer->set_uniform(lit, "gain", 1.0F));
    EXPECT_TRUE(alike(frame().at(0, 0), {255, 77, 33}));
}

} // namespace
} // namespace flipsheet::test
