#pragma once

#include <flipsheet/math/geometry.hpp>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// The command line was wrong, or asked for help. Its message is the usage.
struct Usage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Options {
    flipsheet::Size size{};
    int frames = 0; ///< 0 is not given.
    std::string out{};
    std::string film{};
    std::string keys{};
    std::vector<std::string> operands{};
};

/// Takes as many operands as `operands` has brackets. Throws `Usage`.
Options parse_options(const std::string& name, int argc, const char* const* argv, std::string_view operands);

} // namespace shell
