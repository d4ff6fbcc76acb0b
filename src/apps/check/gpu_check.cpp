#include "apps/check/gpu_check.hpp"
#include "apps/check/pixel_checks.hpp"
#include "apps/host/context.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <glad/gl.h>

namespace flipsheet::check {
namespace {

GLint limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Empty if there is none.
std::string fault_in(const PixelCheck& check, const GlLoader& loader) try {
    Trial trial(loader);
    check.run(trial);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        trial.fail(concat("GL reports the error ", error));
    }
    return trial.fault();
} catch (const Error& error) {
    return error.what();
}

} // namespace

GpuCheck::GpuCheck(GlLoader loader, int crowd_size)
    : loader_(std::move(loader)), crowd_size_(crowd_size),
      report_(concat("flipsheet " FLIPSHEET_VERSION "\nrenderer: ", host::renderer_name(),
                     "\nversion:  ", host::version_name(), "\nlimits:   textures of ", limit(GL_MAX_TEXTURE_SIZE),
                     " a side, ", limit(GL_MAX_SAMPLES), " samples, ", limit(GL_SUBPIXEL_BITS), " subpixel bits\n")) {}

bool GpuCheck::step() {
    if (checks_done_ < pixel_checks().size()) {
        const PixelCheck& check = pixel_checks()[checks_done_++];
        const std::string fault = fault_in(check, loader_);
        report_ += fault.empty() ? concat("ok        ", check.name, "\n")
                                 : concat("FAILED    ", check.name, ": ", fault, "\n");
        failures_ += fault.empty() ? 0 : 1;
        return true;
    }
    if (passed()) { // The time that wrong pictures take tells nothing.
        if ((timer_ ? *timer_ : timer_.emplace(loader_, crowd_size_)).step()) {
            return true;
        }
        report_ += concat("a frame:  ", timer_->result(), "\n");
        timer_.reset();
    }
    report_ += concat("result:   ", checks_done_ - failures_, " of ", checks_done_, " checks passed\n");
    return false;
}

} // namespace flipsheet::check
