#pragma once

#include <flipsheet/core/export.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

namespace flipsheet {

/// The kind of a failure. The numbers never change.
enum class ErrorCode {
    io = 1,               ///< A file is missing, or cannot be read or written.
    corrupt = 2,          ///< A file or a snapshot breaks the rules of its format.
    unsupported = 3,      ///< Valid, but a variant that flipsheet does not read.
    over_limit = 4,       ///< Larger than a limit of the caller, the library or the driver.
    invalid_argument = 5, ///< A description breaks a rule, or an id is stale.
    unknown_name = 6,     ///< No clip, state, parameter or layer has that name.
    mismatch = 7,         ///< A snapshot was made with other sheets, clips or machines.
    gl = 8,               ///< The context is too old, lacks a function or refused a shader.
};

/// What loading and set-up throw. `what()` names the file, the place in it and the cause.
/// The call that threw has changed nothing.
class FLIPSHEET_ANIM_API Error : public std::runtime_error {
public:
    /// An error of that kind, whose `what()` is `message`.
    Error(ErrorCode code, const std::string& message);

    /// The kind of failure, for a program to act on.
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }
    /// The end of `what()`, without the file and the places that come before it.
    [[nodiscard]] std::string_view cause() const noexcept { return what() + cause_start_; }
    /// The same error, with one more place, such as a file or a line, at the start of `what()`.
    [[nodiscard]] Error at(std::string_view place) const;

private:
    ErrorCode code_;
    std::size_t cause_start_ = 0;
};

} // namespace flipsheet
