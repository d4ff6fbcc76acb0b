#include "apps/check/gpu_check.hpp"
#include "apps/cli/command.hpp"
#include "apps/host/context.hpp"

#include <iostream>

namespace flipsheet::tool {
namespace {

void check_gpu(const Arguments& arguments) {
    if (!arguments.inputs.empty()) {
        throw UsageError("'check-gpu' takes no INPUT");
    }
    const host::Context context({.api = arguments.has("es") ? host::Api::es30 : host::Api::gl33});
    check::GpuCheck check(host::Context::loader(),
                          arguments.integer_or("sprites", check::GpuCheck::usual_crowd, 1, 4'000'000));
    std::size_t printed = 0;
    for (bool goes_on = true; goes_on; printed = check.report().size()) {
        std::cout << std::flush; // If the driver crashes, what it passed is on the screen.
        goes_on = check.step();
        std::cout << std::string_view(check.report()).substr(printed);
    }
    if (!check.passed()) {
        throw Error(ErrorCode::gl,
                    "this driver draws something wrongly: please paste the lines above into a bug report");
    }
}

} // namespace

Command check_gpu_command() {
    return {.name = "check-gpu",
            .usage = "[--es] [--sprites N]",
            .summary = "Checks this machine's graphics driver, times a crowd on it, and prints a report.",
            .options = {{"es", "", "Check OpenGL ES 3.0, and not OpenGL 3.3"},
                        {"sprites", "N", "The size of the crowd (default: 100000)"}},
            .run = check_gpu,
            .needs_input = false,
            .loads = false};
}

} // namespace flipsheet::tool
