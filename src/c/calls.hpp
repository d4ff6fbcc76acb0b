#pragma once

#include <flipsheet/core/error.hpp>
#include <flipsheet/flipsheet.h>

#include <string>
#include <type_traits>

namespace flipsheet::c {

// How every function of the C API reports a failure, and keeps exceptions in.

/// How an object's last call went.
struct Status {
    fls_result result = FLS_OK;
    std::string message;

    /// For misuse that the library tells of.
    void note(std::string_view mistake) {
        result = FLS_ERROR_ARGUMENT;
        message = mistake;
    }
    /// Sets both from the exception that is being handled.
    void fail(const char* function) noexcept;
};

/// That of this thread's last call that had no object.
Status& status_without_object() noexcept;

template <class Object> const Status& status_of(const Object* object) noexcept {
    return object != nullptr ? object->status : status_without_object();
}

/// Ends a call.
struct Refusal {
    fls_result result;
    std::string cause; ///< If it is empty, the library has given the cause as misuse.
};

inline void expect(bool condition, const char* otherwise) {
    if (!condition) {
        throw Refusal{FLS_ERROR_ARGUMENT, otherwise};
    }
}

template <class Pointer> Pointer given(Pointer pointer, const char* name) {
    if (pointer == nullptr) {
        throw Refusal{FLS_ERROR_NULL, std::string("`") + name + "` is null"};
    }
    return pointer;
}

/// For a result of the library that is false or null on failure. After a success, what was told as misuse is a warning.
template <class Result> Result succeeded(Status& status, Result result) {
    expect(bool{result}, "");
    status.result = FLS_OK;
    return result;
}

/// Calls `work(object->own)`.
template <class Object, class Work> fls_result attempt(Object* object, const char* function, Work work) noexcept {
    Status& status = object != nullptr ? object->status : status_without_object();
    status.result = FLS_OK;
    status.message.clear();
    try {
        work(given(object, Object::name)->own);
    } catch (...) {
        status.fail(function);
    }
    return status.result;
}

/// The same, for work that returns a value.
template <class Value, class Object, class Work>
Value value_or(Value value, Object* object, const char* function, Work work) noexcept {
    attempt(object, function, [&](auto& own) { value = work(own); });
    return value;
}

template <class Object, class Argument> Object* create(const char* function, Argument argument) noexcept {
    try {
        status_without_object() = {};
        return new Object(argument);
    } catch (...) {
        status_without_object().fail(function);
        return nullptr;
    }
}

} // namespace flipsheet::c
