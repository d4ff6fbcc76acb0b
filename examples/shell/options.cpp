#include "shell/options.hpp"

#define CXXOPTS_NO_REGEX // Without <regex> it builds in a fraction of the time.
#define CXXOPTS_VECTOR_DELIMITER 'x'
#include <cxxopts.hpp>

#include <algorithm>

namespace shell {

Options parse_options(const std::string& name, int argc, const char* const* argv, std::string_view operands) {
    Options options;
    std::vector<int> size;
    cxxopts::Options parser("", "");
    parser.custom_help("").set_width(110);
    auto add = parser.add_options();
    add("size", "of the window or the picture", cxxopts::value(size)->default_value("1280x720"), "WxH");
    add("frames", "stop after N frames; 30 by default when there is no window", cxxopts::value(options.frames), "N");
    add("out", "open no window, and write the last frame there", cxxopts::value(options.out), "PNG");
    add("film", "open no window, and write every frame there, as 0.png, 1.png, ...", cxxopts::value(options.film),
        "DIR");
    add("keys", "hold these keys down from the start", cxxopts::value(options.keys), "KEYS");
    const std::string usage = "usage: " + name + " [OPTION...] " + std::string(operands) + parser.help({}, false);

    try {
        const cxxopts::ParseResult result = parser.parse(argc, argv);
        options.operands = result.unmatched();
        if (size.size() != 2 || std::min(size[0], size[1]) <= 0 ||
            (result.count("frames") > 0 && options.frames <= 0) ||
            std::ssize(options.operands) > std::ranges::count(operands, '[')) {
            throw Usage(usage);
        }
    } catch (const cxxopts::exceptions::parsing&) {
        throw Usage(usage);
    }
    options.size = {size[0], size[1]};
    return options;
}

} // namespace shell
