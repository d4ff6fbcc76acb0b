#pragma once

#include <flipsheet/core/export.hpp>

#include <functional>
#include <string_view>

namespace flipsheet {

/// Is told, once each, of the mistakes that a per-frame call would pass over in silence, such as a misspelt name. The
/// message names the call and the likely fix. It must not throw, nor call the object that it listens to.
using MisuseHandler = std::function<void(std::string_view message)>;

/// A handler that writes each message as a line of the standard error stream.
FLIPSHEET_ANIM_API void print_misuse(std::string_view message);

/// The handler of options that name none. As with `assert`, it depends on the program's own build: it is
/// `print_misuse`, or none if `NDEBUG` is defined.
#ifdef NDEBUG
#define FLIPSHEET_DEFAULT_MISUSE_HANDLER nullptr
#else
#define FLIPSHEET_DEFAULT_MISUSE_HANDLER ::flipsheet::print_misuse
#endif

} // namespace flipsheet
