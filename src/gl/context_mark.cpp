#include "gl/context_mark.hpp"

#include "core/concat.hpp"
#include "gl/library_hold.hpp"

#include <array>

namespace flipsheet::gl {

ContextMark::ContextMark(const Gl& gl, [[maybe_unused]] const GlLoader& loader)
    : gl_(gl), driver_(hold_library_of(reinterpret_cast<void (*)()>(gl.GetString))),
      source_(concat("// flipsheet ", reinterpret_cast<std::uintptr_t>(this))), shader_(gl, Object::vertex_shader) {
#ifdef __APPLE__
    current_context_ = reinterpret_cast<void* (*)()>(loader.find("CGLGetCurrentContext"));
#endif
    const char* const source = source_.c_str();
    gl.ShaderSource(shader_.name(), 1, &source, nullptr);
}

bool ContextMark::is_current() const noexcept {
    // A browser stalls on queries, and itself refuses the objects of another context.
    if (gl_.lost || gl_.web) {
        return !gl_.lost;
    }
    if ((current_context_ != nullptr && current_context_() == nullptr) || gl_.GetString(GL_VERSION) == nullptr ||
        gl_.IsShader(shader_.name()) == GL_FALSE) {
        return false;
    }
    std::array<char, 64> source{};
    gl_.GetShaderSource(shader_.name(), static_cast<GLsizei>(source.size()), nullptr, source.data());
    return source_ == source.data();
}

} // namespace flipsheet::gl
