#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <string_view>

namespace flipsheet::test {
namespace {

/// What a renderer did through `spying_loader`.
struct Spied {
    std::set<std::pair<std::string_view, GLuint>> alive;
    int calls = 0;
    int bad_deletions = 0;
    int state_queries = 0;
    std::set<std::string> asked_for;

    void made(std::string_view kind, GLuint name) {
        ++calls;
        alive.insert({kind, name});
    }
    void deleted(std::string_view kind, GLuint name) {
        ++calls;
        bad_deletions += alive.erase({kind, name}) == 1 ? 0 : 1;
    }
    [[nodiscard]] auto count(std::string_view kind) const {
        return std::ranges::count(alive, kind, [](const auto& object) { return object.first; });
    }
};
Spied spied;

// clang-format off
#define SPY_ON_OBJECTS(kind) \
    {"glGen" #kind, [](GLsizei n, GLuint* name) { glGen##kind(n, name); spied.made(#kind, *name); }}, \
    {"glDelete" #kind, [](GLsizei n, const GLuint* name) { glDelete##kind(n, name); spied.deleted(#kind, *name); }}

GlLoader::Function spying_loader(const char* function) {
    static const GlLoader spies = loader_with({
        SPY_ON_OBJECTS(Buffers), SPY_ON_OBJECTS(Textures), SPY_ON_OBJECTS(Samplers), SPY_ON_OBJECTS(VertexArrays),
        SPY_ON_OBJECTS(Framebuffers),
        {"glCreateProgram", [] { const GLuint name = glCreateProgram(); spied.made("Program", name); return name; }},
        {"glDeleteProgram", [](GLuint name) { glDeleteProgram(name); spied.deleted("Program", name); }},
        {"glCreateShader", [](GLenum kind) { const GLuint name = glCreateShader(kind); spied.made("Shader", name); return name; }},
        {"glDeleteShader", [](GLuint name) { glDeleteShader(name); spied.deleted("Shader", name); }},
        {"glGetIntegerv", [](GLenum name, GLint* value) { glGetIntegerv(name, value); ++spied.calls; }},
        {"glIsEnabled", [](GLenum name) { ++spied.state_queries; return glIsEnabled(name); }},
    });
    spied.asked_for.insert(function);
    return spies.find(function);
}
// clang-format on

/// A loader whose context claims to be of this version.
GlLoader claiming(const char* version) {
    static const char* claimed = nullptr;
    claimed = version;
    return loader_with({{"glGetString", [](GLenum) { return claimed; }}});
}

/// Everything that the renderer must leave alone or put back.
std::map<std::pair<GLenum, int>, std::array<GLint, 4>> read_gl_state() {
    // clang-format off
    std::vector<GLenum> names{
        GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING,
        GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_CULL_FACE, GL_CULL_FACE_MODE,
        GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_COLOR_WRITEMASK, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ALIGNMENT,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT,
        GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_SCISSOR_TEST, GL_STENCIL_TEST};
    // clang-format on
    if (!host::is_es()) {
        names.insert(names.end(), {GL_POLYGON_MODE, GL_POLYGON_SMOOTH, GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB,
                                   GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST});
    }
    std::map<std::pair<GLenum, int>, std::array<GLint, 4>> state;
    for (const GLenum name : names) {
        glGetIntegerv(name, state[{name, 0}].data());
    }
    for (int unit = 0; unit < 10; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, state[{GL_TEXTURE_BINDING_2D, unit}].data());
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, state[{GL_TEXTURE_BINDING_2D_ARRAY, unit}].data());
        glGetIntegerv(GL_SAMPLER_BINDING, state[{GL_SAMPLER_BINDING, unit}].data());
        glGetVertexAttribiv(unit, GL_VERTEX_ATTRIB_ARRAY_ENABLED, state[{GL_VERTEX_ATTRIB_ARRAY_ENABLED, unit}].data());
    }
    glActiveTexture(state[{GL_ACTIVE_TEXTURE, 0}][0]);
    return state;
}

/// Sets everything to a value that would spoil the picture.
void set_awkward_state() {
    const auto make = [](auto generate) {
        GLuint name = 0;
        generate(1, &name);
        return name;
    };
    for (GLuint unit = 0; unit < 10; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, make(glGenTextures));
        glBindTexture(GL_TEXTURE_2D_ARRAY, make(glGenTextures));
        glBindSampler(unit, make(glGenSamplers));
    }
    glActiveTexture(GL_TEXTURE3);
    glUseProgram(make_wall_program());
    glBindVertexArray(make(glGenVertexArrays));
    for (const GLenum binding : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        glBindBuffer(binding, make(glGenBuffers));
    }
    for (const GLenum parameter : {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT}) {
        glPixelStorei(parameter, 8);
    }
    for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                    GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL}) {
        glEnable(capability);
    }
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPolygonOffset(0, 1e7F);
    if (!host::is_es()) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glLogicOp(GL_INVERT);
        for (const GLenum capability : {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH}) {
            glEnable(capability);
        }
        glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
        glPixelStorei(GL_UNPACK_LSB_FIRST, 1);
    }
}

class Guest : public GlTest {
protected:
    Guest() {
        spied = {};
        scene.configure_layer(0, {.blend = Blend::cutout, .order = Order::y});
        scene.configure_layer(1, {.order = Order::y});
        for (int i = 0; i < 6; ++i) {
            const Image art = i % 2 == 0 ? picture({"RGB", "Y.W"}) : filled(3, 3, {0, 99, 200, 150});
            const SheetId sheet = scene.add_sheet(Sheet(single(art, {static_cast<Filter>(i % 4)})));
            scene.spawn({.sheet = sheet, .position = {i * 6, i * 2}, .scale = {5, 5}, .layer = 0});
            scene.spawn({.sheet = sheet, .position = {i * 6, 20 - i}, .scale = {4, 4}, .layer = 1});
        }
    }

    /// Uses every kind of draw.
    void draw_everything() {
        renderer->draw(scene.sprites(), pixels());
        renderer->draw(single(picture({"RG"})), std::vector{at(3, 50, 4)}, pixels(), {.blend = Blend::screen});
        renderer->draw(std::vector<Line>{{{0, 60}, {60, 60}}}, pixels());
    }

    Scene scene;
};

TEST_F(Guest, TheHostsStateNeitherChangesThePictureNorIsChanged) {
    const host::TargetDesc desc{.size = {64, 64}, .depth = true, .srgb = true};
    use_target(desc);
    draw_everything();
    const Image clean = target->read();
    EXPECT_EQ(painted(clean), (Rect{0, 0, 61, 61}));
    renderer.reset();
    use_target(desc);

    set_awkward_state();
    const auto before = read_gl_state();
    renderer.emplace(host::Context::loader());
    EXPECT_EQ(read_gl_state(), before);
    renderer->prepare(scene.sprites());
    EXPECT_EQ(read_gl_state(), before);
    renderer->set_fragment_hook("vec4 hook(vec4 color, vec2 uv, vec4 custom) { return color; }");
    EXPECT_EQ(read_gl_state(), before);
    renderer->set_fragment_hook("");
    draw_everything();
    EXPECT_EQ(read_gl_state(), before);
    EXPECT_TRUE(refused([&] { renderer->prepare(single({1, 1})); }, ErrorCode::invalid_argument));
    renderer.reset();
    EXPECT_EQ(read_gl_state(), before);
    EXPECT_TRUE(alike(target->read(), clean));
}

TEST_F(Guest, TargetsMaterialsAndGrowingTexturesLeaveTheHostsStateAlone) {
    set_awkward_state();
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 99);
    const auto before = read_gl_state();
    {
        Target own(*renderer, {4, 2}, {.depth = true});
        own.clear(blue);
        const MaterialId material =
            renderer->add_material("uniform sampler2D t; vec4 hook(vec4 c, vec2 u, vec4 v) { return texture(t, u); }");
        renderer->set_texture(material, "t", picture({"G"}));
        const Atlas first = single(picture({"R"}));
        const Atlas second = single(filled(1, 30));
        renderer->draw(first, std::vector{at(0, 0)}, ortho(4, 2), {.target = &own});
        renderer->draw(second, std::vector{at(2, 0)}, ortho(4, 2), {.target = &own, .material = material});
        renderer->draw(first, std::vector{at(3, 1)}, ortho(4, 2), {.target = &own});
        EXPECT_TRUE(alike(own.read(), picture({"RBGB", "BBGR"})));
    }
    EXPECT_EQ(read_gl_state(), before);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

TEST_F(Guest, AlphaToCoverageIsSetAsideOnAMultisampledTarget) {
    if (most_samples() == 0) {
        GTEST_SKIP() << "the driver has no multisampling";
    }
    use_target({.size = {8, 8}, .samples = most_samples()});
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    EXPECT_TRUE(alike(shot(single(filled(8, 8, {255, 0, 0, 128})), {at(0, 0)}).at(4, 4), {128, 0, 0, 128}));
}

TEST_F(Guest, WithoutRestoringNothingIsSavedAndThePictureIsTheSame) {
    use_target({.size = {64, 64}, .depth = true});
    draw_everything();
    const Image clean = target->read();
    target->clear();
    set_awkward_state();
    renderer.emplace(spying_loader, RendererOptions{.restore_state = false});
    draw_everything();
    EXPECT_TRUE(alike(target->read(), clean));
    EXPECT_EQ(spied.state_queries, 0);
}

TEST_F(Guest, AProgramThatTheHostDeletedWhileInUseIsNotRestored) {
    const GLuint program = make_wall_program();
    glUseProgram(program);
    glDeleteProgram(program);
    draw_everything();
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    EXPECT_EQ(current, 0);
}

TEST_F(Guest, TheHostsPendingErrorIsLeftForIt) {
    glEnable(0);
    complaints.clear();
    renderer.emplace(host::Context::loader());
    draw_everything();
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
}

TEST_F(Guest, TheHostsViewportScissorAndStencilApply) {
    use_target({.size = {200, 100}, .depth = true});
    const Atlas atlas = single(filled(8, 8));
    const auto covered = [&] {
        renderer->draw(atlas, std::vector{at(10, 10)}, ortho(100, 50));
        return painted(target->read());
    };
    EXPECT_EQ(covered(), (Rect{20, 20, 16, 16}));

    target->clear();
    glViewport(100, 0, 100, 50);
    EXPECT_EQ(covered(), (Rect{110, 60, 8, 8}));

    target->clear();
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 25, 100);
    EXPECT_EQ(covered(), (Rect{20, 20, 5, 16}));
    glDisable(GL_SCISSOR_TEST);

    target->clear();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 1, 1);
    EXPECT_EQ(covered(), Rect{});
}

TEST_F(Guest, EachObjectIsDeletedOnceAndDeadScenesAreFreed) {
    renderer.emplace(spying_loader);
    renderer->draw(scene.sprites(), pixels());
    EXPECT_EQ(spied.count("Textures"), 2); // One that five sheets share, and one with mipmaps.
    EXPECT_GT(spied.count("Buffers"), 0);
    scene = Scene();
    renderer->draw(scene.sprites(), pixels());
    EXPECT_EQ(spied.count("Textures") + spied.count("Buffers") + spied.count("VertexArrays"), 0);

    draw_everything();
    Renderer moved = std::move(*renderer);
    renderer.reset();
    EXPECT_FALSE(spied.alive.empty());
    moved = Renderer(host::Context::loader());
    EXPECT_TRUE(spied.alive.empty());
    EXPECT_EQ(spied.bad_deletions, 0);
}

TEST_F(Guest, AfterALostContextNoCallIsMadeAndANewRendererDrawsTheSame) {
    renderer.emplace(spying_loader);
    const Image before = shot(scene);
    target.reset();
    context.reset();

    renderer->context_lost();
    spied.calls = 0;
    EXPECT_EQ(renderer->draw(scene.sprites(), glm::mat4(1)).draw_calls, 0);
    EXPECT_TRUE(refused([&] { renderer->prepare(scene.sprites()); }, ErrorCode::gl, {"lost"}));
    EXPECT_TRUE(refused([&] { renderer->set_fragment_hook("x"); }, ErrorCode::gl, {"lost"}));
    renderer.reset();
    EXPECT_EQ(spied.calls, 0);

    SetUp();
    EXPECT_TRUE(alike(shot(scene), before));
}

#ifndef __EMSCRIPTEN__ // A browser itself refuses the objects of another context.
TEST_F(Guest, ARendererOrTargetThatGoesInAnotherContextDeletesNothingThere) {
    const Image expected = shot(scene);
    std::optional<Target> picture(std::in_place, *renderer, Size{8, 8});
    EXPECT_TRUE(renderer->is_current());
    {
        const host::Context other({.api = tested_api()});
        const host::Target other_target({.size = {64, 64}});
        Renderer second(host::Context::loader());
        const Target second_picture(second, {8, 8});
        second.draw(scene.sprites(), pixels());
        EXPECT_FALSE(renderer->is_current());
        picture.reset();
        renderer.reset();

        EXPECT_TRUE(glIsTexture(second_picture.texture()));
        other_target.clear();
        second.draw(scene.sprites(), pixels());
        EXPECT_TRUE(alike(other_target.read(), expected));
    }
    context->make_current();
}
#endif

TEST_F(Guest, SeveralRenderersAndContextsDrawOneScene) {
    const Image first = shot(scene);
    const SpriteId added = scene.spawn({.sheet = scene.add_sheet(Sheet(single(picture({"R"})))), .position = {60, 60}});
    Image expected = first;
    expected.at(60, 60) = red;
    {
        const host::Context other({.api = tested_api()});
        const host::Target other_target({.size = {64, 64}});
        Renderer one(host::Context::loader());
        Renderer two(host::Context::loader());
        for (Renderer* each : {&one, &two, &one}) {
            other_target.clear();
            each->draw(scene.sprites(), pixels());
            EXPECT_TRUE(alike(other_target.read(), expected));
        }
    }
    context->make_current();
    EXPECT_TRUE(alike(shot(scene), expected));
    scene.despawn(added);
    EXPECT_TRUE(alike(shot(scene), first));
}

TEST_F(Guest, ALoaderWithNothingAboveTheFloorIsEnough) {
    // The host's glad knows only GL 3.3 core and ES 3.0, so these are the names of the floor.
    std::set<std::string> floor;
    host::load_gl([&](const char* name) {
        floor.insert(name);
        return host::Context::loader().find(name);
    });
    renderer.emplace([&](const char* name) { return floor.contains(name) ? spying_loader(name) : nullptr; });
    EXPECT_FALSE(spied.asked_for.contains("glGetError"));

    Scene five;
    const std::array sheets{five.add_sheet(Sheet(single(picture({"R"})))),
                            five.add_sheet(Sheet(single(picture({"B"}))))};
    for (int x = 0; x < 5; ++x) {
        five.spawn({.sheet = sheets[x % 2], .position = {x, 0}});
    }
    EXPECT_TRUE(alike(crop(shot(five), {0, 0, 6, 1}), picture({"RBRBR."})));
    EXPECT_EQ(stats.draw_calls, 2);
    EXPECT_EQ(stats.sprites, 5U);
}

TEST_F(Guest, AMissingFunctionOrAnOldContextIsAnErrorThatNamesIt) {
    const auto lacking = [](const char* name) -> void* {
        const bool hidden = std::strcmp(name, "glVertexAttribDivisor") == 0;
        return hidden ? nullptr : reinterpret_cast<void*>(host::Context::loader().find(name));
    };
    EXPECT_TRUE(refused([&] { return Renderer(lacking); }, ErrorCode::gl, {"glVertexAttribDivisor"}));
    for (const char* version : {"3.2.0 Old", "2.1", "OpenGL ES 2.0 (WebGL 1.0)", "OpenGL ES-CM 1.1", ""}) {
        EXPECT_TRUE(refused([&] { return Renderer(claiming(version)); }, ErrorCode::gl, {"3.3", version}));
    }
    EXPECT_TRUE(refused([&] { return Renderer(claiming(nullptr)); }, ErrorCode::gl, {"current"}));
}

TEST_F(Guest, TheContextIsOfTheKindThatTheTestsClaim) {
    EXPECT_EQ(host::is_es(), tested_api() == host::Api::es30);
    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    const int wanted = tested_api() == host::Api::gl45 ? 45 : host::is_es() ? 30 : 33;
    EXPECT_GE(major * 10 + minor, wanted);
    const bool pinned =
        std::getenv(host::is_es() ? "MESA_GLES_VERSION_OVERRIDE" : "MESA_GL_VERSION_OVERRIDE") != nullptr;
    if (pinned && host::version_name().find("Mesa") != std::string::npos) {
        EXPECT_EQ(major * 10 + minor, wanted);
    }
}

} // namespace
} // namespace flipsheet::test
