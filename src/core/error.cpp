#include <flipsheet/core/error.hpp>

namespace flipsheet {

Error::Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

} // namespace flipsheet
