#pragma once

#include <functional>
#include <string_view>

namespace flipsheet {

/// Is told, once each, of the mistakes that a per-frame call would pass over in silence, such as a misspelt name. The
/// message names the call and the likely fix. It must not throw, nor call the object that it listens to.
using MisuseHandler = std::function<void(std::string_view message)>;

} // namespace flipsheet
