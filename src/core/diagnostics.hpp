#pragma once

#include "core/concat.hpp"

#include <flipsheet/core/misuse.hpp>

#include <set>
#include <string>

namespace flipsheet {

/// Passes each different message on to a host's handler once.
class Diagnostics {
public:
    explicit Diagnostics(MisuseHandler handler) : handler_(std::move(handler)) {}

    /// Whether anything listens.
    explicit operator bool() const noexcept { return handler_ && told_.size() < most_messages; }

    template <class... Parts> void tell(std::string_view call, const Parts&... parts) {
        if (*this) {
            if (const auto [message, is_new] = told_.insert(concat(call, ": ", parts...)); is_new) {
                handler_(*message);
            }
        }
    }

private:
    /// A game that makes up names without end must not fill the memory.
    static constexpr std::size_t most_messages = 1000;

    MisuseHandler handler_;
    std::set<std::string> told_;
};

} // namespace flipsheet
