#include "c/calls.hpp"

#include <deque>
#include <new>
#include <utility>

namespace flipsheet::c {
namespace {

static_assert(FLS_VERSION == FLIPSHEET_VERSION_NUMBER, "FLS_VERSION is not that of the project");

struct Thread {
    Status status;
    std::string misuse; ///< The first that the current call has been told of.
    std::deque<std::string> warnings;
    std::string taken_warning;
};

Thread& this_thread() noexcept {
    thread_local Thread thread;
    return thread;
}

fls_result result_of(ErrorCode code) noexcept {
    switch (code) {
    case ErrorCode::invalid_argument:
    case ErrorCode::unknown_name: return FLS_ERROR_ARGUMENT;
    case ErrorCode::over_limit: return FLS_ERROR_LIMIT;
    case ErrorCode::gl: return FLS_ERROR_GL;
    default: return FLS_ERROR_FILE;
    }
}

/// That of the exception which is being handled.
Status failure(const char* function, const std::string& misuse) {
    try {
        throw;
    } catch (const Refusal& refusal) {
        if (refusal.cause.empty() && !misuse.empty()) {
            return {refusal.result, misuse};
        }
        return {refusal.result,
                std::string(function) + ": " + (refusal.cause.empty() ? "it was refused" : refusal.cause)};
    } catch (const Error& error) {
        return {result_of(error.code()), error.what()};
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return {FLS_ERROR_INTERNAL, error.what()};
    }
}

void record(const Status& outcome, Status& status) {
    status.result = outcome.result;
    if (outcome.result != FLS_OK) {
        status.error = outcome.error;
    }
}

} // namespace

void note_misuse(std::string_view mistake) {
    if (std::string& misuse = this_thread().misuse; misuse.empty()) {
        misuse = mistake;
    }
}

void forgive_misuse() { warn(std::exchange(this_thread().misuse, {})); }

void warn(std::string warning) {
    constexpr std::size_t most = 1000;
    if (warning.empty()) {
        return;
    }
    std::deque<std::string>& warnings = this_thread().warnings;
    if (warnings.size() == most) {
        warnings.pop_front();
    }
    warnings.push_back(std::move(warning));
}

fls_result run_call(const char* function, Status* also, void (*work)(const void*), const void* context) noexcept {
    Thread& thread = this_thread();
    const auto finish = [&](const Status& outcome) {
        record(outcome, thread.status);
        if (also != nullptr) {
            record(outcome, *also);
        }
    };
    try {
        try {
            thread.misuse.clear();
            work(context);
            expect(thread.misuse.empty(), "");
            finish({});
        } catch (...) {
            finish(failure(function, thread.misuse));
        }
    } catch (...) {
        finish({FLS_ERROR_LIMIT, "out of memory"}); // Short enough to need none.
    }
    return thread.status.result;
}

} // namespace flipsheet::c

uint32_t fls_version() { return FLS_VERSION; }

fls_result fls_last_result() { return flipsheet::c::this_thread().status.result; }

const char* fls_last_error() { return flipsheet::c::this_thread().status.error.c_str(); }

const char* fls_next_warning() {
    auto& thread = flipsheet::c::this_thread();
    if (thread.warnings.empty()) {
        return nullptr;
    }
    thread.taken_warning = std::move(thread.warnings.front());
    thread.warnings.pop_front();
    return thread.taken_warning.c_str();
}
