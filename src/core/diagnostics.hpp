#pragma once

#include "core/concat.hpp"

#include <flipsheet/core/misuse.hpp>

#include <set>
#include <string>

namespace flipsheet {

/// Passes each different message on to a host's handler: once, unless it is to `repeat`.
class Diagnostics {
public:
    explicit Diagnostics(MisuseHandler handler, bool repeat = false) : handler_(std::move(handler)), repeat_(repeat) {}

    /// Whether anything listens.
    explicit operator bool() const noexcept { return handler_ && told_.size() < most_messages; }

    template <class... Parts> void tell(std::string_view call, const Parts&... parts) {
        if (handler_ && repeat_) {
            handler_(concat(call, ": ", parts...));
        } else if (*this) {
            if (const auto [message, is_new] = told_.insert(concat(call, ": ", parts...)); is_new) {
                handler_(*message);
            }
        }
    }

private:
    /// A game that makes up names without end must not fill the memory.
    static constexpr std::size_t most_messages = 1000;

    MisuseHandler handler_;
    bool repeat_;
    std::set<std::string> told_;
};

} // namespace flipsheet
