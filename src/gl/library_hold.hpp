#pragma once

#include <memory>

namespace flipsheet::gl {

/// Keeps loaded the shared library that has a function, for as long as the result lives. A window library unloads the
/// driver when it shuts down. Null if the function is in no such library.
std::shared_ptr<void> hold_library_of(void (*function)());

} // namespace flipsheet::gl
