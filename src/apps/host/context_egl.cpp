#include "apps/host/context.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <string_view>
#include <vector>

namespace flipsheet::host {
namespace {

struct Platform {
    EGLenum kind = 0;
    void* device = nullptr;
};

/// Where to look for a context, best first.
std::vector<Platform> platforms(bool software_only) {
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (list == nullptr || query == nullptr || list(devices.size(), devices.data(), &count) == EGL_FALSE) {
        count = 0;
    }
    std::vector<Platform> gpus;
    std::vector<Platform> software;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const char* extensions = query(device, EGL_EXTENSIONS);
        const bool is_software =
            extensions != nullptr && std::string_view(extensions).find("EGL_MESA_device_software") != std::string::npos;
        (is_software ? software : gpus).push_back({EGL_PLATFORM_DEVICE_EXT, device});
    }
    std::vector<Platform> all = software_only ? software : gpus;
    all.push_back({EGL_PLATFORM_SURFACELESS_MESA, nullptr});
    all.insert(all.end(), software.begin(), software.end());
    return all;
}

EGLenum egl_api(Api api) { return api == Api::es30 ? EGL_OPENGL_ES_API : EGL_OPENGL_API; }

EGLContext create_context(EGLDisplay display, const ContextDesc& desc) {
    const bool es = desc.api == Api::es30;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint found = 0;
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(egl_api(desc.api)) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &found) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    std::vector<EGLint> attributes;
    const auto ask = [&](EGLint name, EGLint value) { attributes.insert(attributes.end(), {name, value}); };
    ask(EGL_CONTEXT_MAJOR_VERSION, desc.api == Api::gl45 ? 4 : 3);
    if (!es) {
        ask(EGL_CONTEXT_MINOR_VERSION, desc.api == Api::gl45 ? 5 : 3);
        ask(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    }
    if (desc.debug) {
        ask(EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR);
    }
    attributes.push_back(EGL_NONE);
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

} // namespace

/// The display is never terminated: all contexts of the process share it, and EGL does not count its users.
struct Context::Native {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    EGLenum api = 0;

    ~Native() {
        if (context == EGL_NO_CONTEXT) {
            return;
        }
        if (eglGetCurrentContext() == context) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(display, context);
    }
};

Context::Context(const ContextDesc& desc) : native_(std::make_unique<Native>()) {
    native_->api = egl_api(desc.api);
    for (const Platform& platform : platforms(desc.software)) {
        native_->display = eglGetPlatformDisplay(platform.kind, platform.device, nullptr);
        native_->context = create_context(native_->display, desc);
        if (native_->context != EGL_NO_CONTEXT) {
            make_current();
            load_gl(loader());
            return;
        }
    }
    throw Error(ErrorCode::gl, concat("EGL offers no headless context for ", api_name(desc.api),
                                      ": install a GPU's driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri)"));
}

Context::~Context() = default;

void Context::make_current() const {
    eglBindAPI(native_->api);
    if (eglMakeCurrent(native_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, native_->context) == EGL_FALSE) {
        throw Error(ErrorCode::gl, concat("EGL cannot make a context current: error ", eglGetError()));
    }
}

GlLoader Context::loader() { return eglGetProcAddress; }

} // namespace flipsheet::host
