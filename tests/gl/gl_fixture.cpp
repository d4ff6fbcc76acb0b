#include "gl/gl_fixture.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace flipsheet {

void PrintTo(Color color, std::ostream* out) {
    *out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

void PrintTo(const Rect& rect, std::ostream* out) {
    *out << rect.width << 'x' << rect.height << " at (" << rect.x << ", " << rect.y << ')';
}

} // namespace flipsheet

namespace flipsheet::test {
namespace {

void GLAD_API_PTR note_complaint(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                                 const GLchar* message, const void* complaints) {
    static_cast<std::vector<std::string>*>(const_cast<void*>(complaints))
        ->push_back(std::to_string(type) + ": " + message);
}

void listen(std::vector<std::string>& complaints) {
    if (GLAD_GL_KHR_debug == 0) {
        return; // As on macOS. Errors are still found by glGetError.
    }
    const auto callback = host::is_es() ? glDebugMessageCallbackKHR : glDebugMessageCallback;
    const auto control = host::is_es() ? glDebugMessageControlKHR : glDebugMessageControl;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    callback(note_complaint, &complaints);
    control(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    if (!host::renderer_name().starts_with("llvmpipe")) {
        // A GPU's driver remarks on where it puts each buffer, and on the wait for each picture read back.
        control(GL_DONT_CARE, GL_DEBUG_TYPE_OTHER, GL_DONT_CARE, 0, nullptr, GL_FALSE);
        control(GL_DONT_CARE, GL_DEBUG_TYPE_PERFORMANCE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    }
}

} // namespace

host::Api tested_api() {
    const char* name = std::getenv("FLIPSHEET_TEST_GL");
    const std::map<std::string, host::Api> apis{
        {"gl33", host::Api::gl33}, {"gl45", host::Api::gl45}, {"es30", host::Api::es30}};
    return apis.at(name != nullptr ? name : FLIPSHEET_DEFAULT_GL);
}

int most_samples() {
    GLint samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    return samples >= 4 ? 4 : 0;
}

void GlTest::SetUp() {
    context.emplace(host::ContextDesc{.api = tested_api(), .debug = true});
    listen(complaints);
    use_target({.size = {64, 64}});
    renderer.emplace(host::Context::loader());
}

void GlTest::TearDown() {
    renderer.reset();
    target.reset();
    if (context) {
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
    EXPECT_EQ(complaints, std::vector<std::string>{});
}

void GlTest::use_target(const host::TargetDesc& desc) {
    target.emplace(desc);
    (desc.depth ? glEnable : glDisable)(GL_DEPTH_TEST); // As a host does that uses its depth buffer.
    target->clear(background);
}

Mat4 GlTest::pixels() const { return ortho(target->size().width, target->size().height); }

Image GlTest::shot(const Atlas& atlas, const std::vector<Instance>& instances, const InstanceOptions& options) {
    target->clear(background);
    stats = renderer->draw(atlas, instances, pixels(), options);
    EXPECT_EQ(stats.skipped, std::vector<std::string>{});
    return target->read();
}

Image GlTest::shot(const Scene& scene, const DrawOptions& options) {
    target->clear(background);
    stats = renderer->draw(scene.sprites(), pixels(), options);
    EXPECT_EQ(stats.skipped, std::vector<std::string>{});
    return target->read();
}

Atlas GlTest::in_host_texture(const Atlas& atlas, bool bottom_up) {
    const Image& page = atlas.pages().front();
    Image stored = page;
    for (int y = 0; bottom_up && y < page.height; ++y) {
        std::copy_n(&page.at(0, y), page.width, &stored.at(0, page.height - 1 - y));
    }
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page.width, page.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 stored.pixels.data());
    glBindTexture(GL_TEXTURE_2D, 0);

    const Atlas hollow({{page.width, page.height, {}, page.premultiplied}},
                       {atlas.frames().begin(), atlas.frames().end()});
    renderer->use_texture(hollow, {name, bottom_up});
    return hollow.with_sampling(atlas.sampling());
}

GLuint make_wall_program() {
    const std::string head = host::is_es() ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";
    const GLuint program = glCreateProgram();
    const auto add = [&](GLenum stage, const char* body) {
        const GLuint shader = glCreateShader(stage);
        const std::array texts{head.c_str(), body};
        glShaderSource(shader, 2, texts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    };
    add(GL_VERTEX_SHADER, "uniform float z; void main() {"
                          "gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, z, 1.0); }");
    add(GL_FRAGMENT_SHADER, "out vec4 color; void main() { color = vec4(0.0, 1.0, 0.0, 1.0); }");
    glLinkProgram(program);
    return program;
}

Mat4 ortho(int width, int height) {
    Mat4 matrix;
    matrix.values = {
        2.F / static_cast<float>(width), 0, 0, 0, 0, -2.F / static_cast<float>(height), 0, 0, 0, 0, -1, 0, -1, 1, 0, 1};
    return matrix;
}

Atlas single(Image image, Sampling sampling) {
    const Frame frame{.rect = {0, 0, image.width, image.height}, .size = {image.width, image.height}};
    return Atlas({std::move(image)}, {frame}).with_sampling(sampling);
}

Instance at(float x, float y, float scale, int frame) {
    return {.frame = frame, .transform = {.position = {x, y}, .scale = {scale, scale}}};
}

Image picture(const std::vector<std::string>& rows) {
    const std::map<char, Color> colours{{'R', red},   {'G', green}, {'B', blue},       {'Y', yellow},
                                        {'W', white}, {'K', black}, {'.', transparent}};
    Image image{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    for (const std::string& row : rows) {
        for (const char letter : row) {
            image.pixels.push_back(colours.at(letter));
        }
    }
    return image;
}

Image crop(const Image& image, const Rect& rect) {
    Image part = filled(rect.width, rect.height);
    for (int y = 0; y < rect.height; ++y) {
        std::copy_n(&image.at(rect.x, rect.y + y), rect.width, &part.at(0, y));
    }
    return part;
}

Rect painted(const Image& image) {
    Point low{image.width, image.height};
    Point high;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) != transparent) {
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
            }
        }
    }
    return high == Point{} ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

testing::AssertionResult alike(Color actual, Color expected, int tolerance) {
    if (std::max({std::abs(actual.r - expected.r), std::abs(actual.g - expected.g), std::abs(actual.b - expected.b),
                  std::abs(actual.a - expected.a)}) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << testing::PrintToString(actual) << " is not "
                                       << testing::PrintToString(expected);
}

testing::AssertionResult alike(const Image& actual, const Image& expected, int tolerance) {
    if (actual.width != expected.width || actual.height != expected.height) {
        return testing::AssertionFailure() << "the size is " << actual.width << 'x' << actual.height;
    }
    for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
        if (actual.pixels[i] == expected.pixels[i]) {
            continue;
        }
        if (auto same = alike(actual.pixels[i], expected.pixels[i], tolerance); !same) {
            return same << " at (" << i % actual.width << ", " << i / actual.width << ')';
        }
    }
    return testing::AssertionSuccess();
}

} // namespace flipsheet::test
