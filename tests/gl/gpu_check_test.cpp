#include "apps/check/gpu_check.hpp"
#include "apps/check/pixel_checks.hpp"
#include "gl/gl_fixture.hpp"

namespace flipsheet::test {
namespace {

class GpuCheck : public GlTest {
protected:
    static std::string fault_in(std::string_view name, StandIns broken = {}) {
        check::Trial trial(loader_with(std::move(broken)));
        std::ranges::find(check::pixel_checks(), name, &check::PixelCheck::name)->run(trial);
        return trial.fault();
    }

    /// A driver whose shaders have `instead` wherever they are given `word`.
    static StandIns miscompiling(const char* word, const char* instead) {
        static std::string definition;
        definition = std::string("#define ") + word + " " + instead + "\n";
        return {{"glShaderSource", [](GLuint shader, GLsizei, const GLchar* const* texts, const GLint*) {
                     std::string text = texts[0];
                     const GLchar* changed = text.insert(text.find('\n') + 1, definition).c_str();
                     glShaderSource(shader, 1, &changed, nullptr);
                 }}};
    }
};

TEST_F(GpuCheck, EveryPictureMatchesWhatIsWorkedOutOnTheCpu) {
    for (const check::PixelCheck& check : check::pixel_checks()) {
        EXPECT_EQ(fault_in(check.name), "") << check.name;
    }
}

TEST_F(GpuCheck, EachFaultOfADriverFailsTheCheckThatIsThereForIt) {
    const auto finds = [](std::string_view name, StandIns broken) {
        const std::string fault = fault_in(name, std::move(broken));
        EXPECT_NE(fault.find("are wrong"), std::string::npos) << name << ": " << fault;
    };
    finds("sprites",
          {{"glCopyBufferSubData", [](GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr) {}},
           {"glBlendFuncSeparate", [](GLenum, GLenum to, GLenum, GLenum) { glBlendFunc(GL_SRC_ALPHA, to); }}});
    finds("depth buffer", {{"glDrawArraysInstanced", [](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
                                glDepthFunc(GL_ALWAYS);
                                glDrawArraysInstanced(mode, first, count, instances);
                                glDepthFunc(GL_LESS);
                            }}});
    finds("prepared shaders", {{"glUniform1iv", [](GLint, GLsizei, const GLint*) {}}});
    finds("streamed sheets",
          {{"glCopyTexSubImage2D", [](GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei) {}}});
    finds("several pages",
          {{"glTexSubImage3D", [](GLenum to, GLint level, GLint x, GLint y, GLint, GLsizei width, GLsizei height,
                                  GLsizei depth, GLenum format, GLenum type, const void* texels) {
                glTexSubImage3D(to, level, x, y, 0, width, height, depth, format, type, texels);
            }}});
    const StandIns unfiltered{
        {"glSamplerParameteri", [](GLuint sampler, GLenum name, GLint value) {
             glSamplerParameteri(sampler, name,
                                 name == GL_TEXTURE_MIN_FILTER || name == GL_TEXTURE_MAG_FILTER ? GL_NEAREST : value);
         }}};
    finds("linear filter", unfiltered);
    finds("mipmaps", unfiltered);
    finds("outlines and palettes", miscompiling("texelFetch(a, b, c)", "vec4(0.0)"));
    finds("material", miscompiling("texelFetch(a, b, c)", "vec4(0.0)"));
    finds("meshes", miscompiling("texelFetch(a, b, c)", "uvec4(0u)"));
    finds("target", {{"glClearBufferfv", [](GLenum, GLint, const GLfloat*) {}}});
    const StandIns shifted{{"glDrawArraysInstanced", [](GLenum mode, GLint first, GLsizei, GLsizei instances) {
                                glDrawArraysInstanced(mode, first, 3, instances);
                            }}};
    finds("large frame", shifted);
    finds("multisampling", shifted);
}

TEST_F(GpuCheck, TheReportNamesTheDriverAndWhatFailed) {
    check::GpuCheck check(loader_with({{"glDrawArraysInstanced", [](GLenum, GLint, GLsizei, GLsizei) {}}}));
    while (check.step()) {
    }
    EXPECT_FALSE(check.passed());
    for (const std::string& part : {host::renderer_name(), std::string("FAILED    linear filter: 4096 of 4096 pixels"),
                                    std::string("0 of 13 checks passed")}) {
        EXPECT_NE(check.report().find(part), std::string::npos) << check.report();
    }
}

} // namespace
} // namespace flipsheet::test
