#include "gl/library_hold.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#endif

namespace flipsheet::gl {

std::shared_ptr<void> hold_library_of([[maybe_unused]] void (*function)()) {
#if defined(_WIN32)
    HMODULE library = nullptr;
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, reinterpret_cast<LPCWSTR>(function), &library)) {
        return {library, FreeLibrary};
    }
#elif !defined(__EMSCRIPTEN__)
    Dl_info found{};
    if (dladdr(reinterpret_cast<void*>(function), &found) != 0) {
        if (void* library = dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD)) {
            return {library, dlclose};
        }
    }
#endif
    return nullptr;
}

} // namespace flipsheet::gl
