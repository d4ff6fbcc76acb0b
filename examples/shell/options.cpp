#include "shell/options.hpp"

#include <algorithm>
#include <charconv>

namespace shell {
namespace {

constexpr std::string_view help = R"(
  --size WxH   of the window or the picture; 1280x720 by default
  --frames N   stop after N frames; 30 by default when there is no window
  --out PNG    open no window, and write the last frame there
  --film DIR   open no window, and write every frame there, as 0.png, 1.png, ...
  --keys KEYS  hold these keys down from the start)";

/// 0 for anything but a whole, positive number.
int positive(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() && value > 0 ? value : 0;
}

bool set_option(Options& options, std::string_view name, std::string_view value) {
    if (name == "--size") {
        const std::size_t cross = value.find('x');
        options.size = {positive(value.substr(0, cross)), positive(value.substr(cross + 1))};
        return cross != std::string_view::npos && options.size.width > 0 && options.size.height > 0;
    }
    if (name == "--frames") {
        options.frames = positive(value);
        return options.frames > 0;
    }
    for (const auto& [option, text] :
         {std::pair{"--out", &options.out}, {"--film", &options.film}, {"--keys", &options.keys}}) {
        if (name == option) {
            *text = value;
            return !value.empty();
        }
    }
    return false;
}

} // namespace

Options parse_options(const std::string& name, const std::vector<std::string>& arguments, std::string_view operands) {
    Options options;
    bool valid = true;
    for (std::size_t i = 0; valid && i < arguments.size(); ++i) {
        if (arguments[i].starts_with("-")) {
            valid = i + 1 < arguments.size() && set_option(options, arguments[i], arguments[i + 1]);
            ++i;
        } else {
            options.operands.push_back(arguments[i]);
        }
    }
    if (!valid || std::ssize(options.operands) > std::count(operands.begin(), operands.end(), '[')) {
        throw Usage("usage: " + name + " [OPTION...] " + std::string(operands) + std::string(help));
    }
    return options;
}

} // namespace shell
