#include <flipsheet/core/error.hpp>
#include <flipsheet/core/misuse.hpp>

#include <cstdio>

#include <algorithm>

namespace flipsheet {

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

Error Error::at(std::string_view place) const {
    const std::string start = std::string(place) + ": ";
    Error placed(code_, start + what());
    placed.cause_start_ = std::min(cause_start_ + start.size(), std::string_view(placed.what()).size());
    return placed;
}

void print_misuse(std::string_view message) {
    std::fprintf(stderr, "flipsheet: %.*s\n", static_cast<int>(message.size()), message.data());
}

} // namespace flipsheet
