#include "c/calls.hpp"

#include <new>

namespace flipsheet::c {
namespace {

fls_result result_of(ErrorCode code) noexcept {
    switch (code) {
    case ErrorCode::invalid_argument:
    case ErrorCode::unknown_name: return FLS_ERROR_ARGUMENT;
    case ErrorCode::over_limit: return FLS_ERROR_LIMIT;
    case ErrorCode::gl: return FLS_ERROR_GL;
    default: return FLS_ERROR_FILE;
    }
}

} // namespace

Status& status_without_object() noexcept {
    thread_local Status status;
    return status;
}

void Status::fail(const char* function) noexcept try {
    try {
        throw;
    } catch (const Refusal& refusal) {
        result = refusal.result;
        if (!refusal.cause.empty() || message.empty()) {
            message = std::string(function) + ": " + (refusal.cause.empty() ? "the scene refused it" : refusal.cause);
        }
    } catch (const Error& error) {
        result = result_of(error.code());
        message = error.what();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        result = FLS_ERROR_INTERNAL;
        message = error.what();
    }
} catch (...) {
    result = FLS_ERROR_LIMIT;
    message = "out of memory"; // Short enough to need none.
}

} // namespace flipsheet::c
