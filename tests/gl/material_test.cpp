#include "gl/gl_fixture.hpp"
#include "support/errors.hpp"

namespace flipsheet::test {
namespace {

class LayerMaterials : public GlTest {
protected:
    LayerMaterials() {
        const SheetId sheet = scene.add_sheet(Sheet(single(filled(2, 1, white))));
        for (const int layer : {0, 1, 2}) {
            scene.spawn({.sheet = sheet, .position = {2 * layer, 0}, .layer = layer});
        }
    }
    Image row() { return crop(shot(scene), {0, 0, 6, 1}); }

    static constexpr const char* paint =
        "uniform vec3 paint; uniform int times[2];\n"
        "vec4 hook(vec4 color, vec2 uv, vec4 custom) { return vec4(paint * float(times[1]), 1.0); }";
    Scene scene;
};

TEST_F(LayerMaterials, EachLayerHasItsOwnUniformsAndTheRestKeepTheHook) {
    renderer->set_fragment_hook("vec4 hook(vec4 color, vec2 uv, vec4 custom) { return color * vec4(1, 1, 0, 1); }");
    const std::array materials{renderer->add_material(paint), renderer->add_material(paint)};
    for (const int layer : {0, 1}) {
        renderer->set_layer_material(layer, materials[layer]);
        EXPECT_TRUE(renderer->set_uniform(materials[layer], "times", std::array{0.0F, 2.0F}));
    }
    EXPECT_TRUE(renderer->set_uniform(materials[0], "paint", std::array{0.5F, 0.0F, 0.0F}));
    EXPECT_TRUE(alike(row(), picture({"RRKKYY"})));
    renderer->set_uniform(materials[1], "paint", std::array{0.0F, 0.0F, 0.5F});
    EXPECT_FALSE(renderer->set_uniform(materials[1], "paint", 1) || renderer->set_uniform(materials[1], "pain", 1));
    EXPECT_TRUE(alike(row(), picture({"RRBBYY"})));
    renderer->remove_material(materials[0]);
    renderer->set_layer_material(1, {});
    EXPECT_FALSE(renderer->set_uniform(materials[0], "times", 1));
    EXPECT_TRUE(alike(row(), picture({"YYYYYY"})));
}

TEST_F(LayerMaterials, AHookReadsItsTexturesTheWorldPositionAndTheFramesSize) {
    const MaterialId material = renderer->add_material(R"(
        uniform sampler2D stripes;
        uniform sampler2D other;
        vec4 hook(vec4 color, vec2 uv, vec4 custom) {
            return fs_frame_size == vec2(2, 1) ? texture(stripes, fs_world_position / 3.0) + texture(other, uv) : color;
        })");
    Target other(*renderer, {1, 1});
    other.clear(red);
    EXPECT_TRUE(renderer->set_texture(material, "stripes", picture({"KGK"}), {.repeat = true}));
    EXPECT_TRUE(renderer->set_texture(material, "other", other.texture()));
    EXPECT_FALSE(renderer->set_texture(material, "none", picture({"K"})) ||
                 renderer->set_uniform(material, "other", 1));
    for (const int layer : {0, 1, 2}) {
        renderer->set_layer_material(layer, material);
    }
    EXPECT_TRUE(alike(row(), picture({"RYRRYR"})));
}

TEST_F(LayerMaterials, ACompileErrorHasTheUsersOwnLineNumber) {
    try {
        renderer->add_material("vec4 hook(vec4 color, vec2 uv, vec4 custom) {\n\n    return mistake;\n}");
        ADD_FAILURE() << "it compiled";
    } catch (const Error& error) {
        const std::string message = error.what();
        EXPECT_NE(message.find("mistake"), std::string::npos);
        EXPECT_TRUE(message.find("0:3") != std::string::npos || message.find("0(3)") != std::string::npos) << message;
    }
    complaints.clear();
}

TEST_F(LayerMaterials, SwitchingBackToAHookCompilesNothing) {
    static int programs = 0;
    intercept({{"glCreateProgram", [] { return ++programs, glCreateProgram(); }}});
    for (int round = 0; round < 2; ++round) {
        programs = 0;
        for (const char* hook : {paint, "vec4 hook(vec4 c, vec2 u, vec4 v) { return c; }", ""}) {
            renderer->set_fragment_hook(hook);
            row();
        }
        EXPECT_EQ(programs > 0, round == 0);
    }
}

TEST_F(LayerMaterials, AMisspeltUniformAndACameraWithNoViewportAreToldOnce) {
    std::vector<std::string> told;
    renderer.emplace(host::Context::loader(),
                     RendererOptions{.on_misuse = [&](std::string_view message) { told.emplace_back(message); }});
    const MaterialId fade =
        renderer->add_material("uniform float fade; vec4 hook(vec4 c, vec2 u, vec4 v) { return c * fade; }");
    const Scene nothing;
    for (int frame = 0; frame < 2; ++frame) {
        renderer->set_uniform(fade, "fade", 1.0F);
        renderer->set_uniform(fade, "fdae", 1.0F);
        renderer->draw(nothing.sprites(), Camera{});
        renderer->draw(nothing.sprites(), Camera{}.matrix());
    }
    ASSERT_EQ(told.size(), 2U);
    EXPECT_NE(told[0].find("'fdae'"), std::string::npos);
    EXPECT_NE(told[1].find("viewport"), std::string::npos);
}

} // namespace
} // namespace flipsheet::test
