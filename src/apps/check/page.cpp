// `flipsheet check-gpu` as a web page.

#include "apps/check/gpu_check.hpp"
#include "apps/host/context.hpp"

// Linters on other platforms read this file too.
#if defined(__EMSCRIPTEN__)
#include <emscripten.h>

// clang-format off
EM_JS_DEPS(check_gpu, "$UTF8ToString")
EM_JS(void, show_report, (const char* report, bool is_whole), { show(UTF8ToString(report), is_whole); })
// clang-format on

namespace {

void take_turn(void* /*unused*/) try {
    static const flipsheet::host::Context context;
    static flipsheet::check::GpuCheck check(flipsheet::host::Context::loader());
    const bool goes_on = check.step();
    show_report(check.report().c_str(), !goes_on);
    if (goes_on) {
        emscripten_async_call(take_turn, nullptr, 0);
    }
} catch (const std::exception& error) {
    show_report(error.what(), true);
}

} // namespace

int main() { take_turn(nullptr); }
#endif
