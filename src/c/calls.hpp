#pragma once

#include <flipsheet/core/error.hpp>
#include <flipsheet/flipsheet.h>

#include <string>
#include <type_traits>

namespace flipsheet::c {

// How every function of the C API reports a failure, and keeps exceptions in.

/// How the last call of a thread or an object went.
struct Status {
    fls_result result = FLS_OK;
    std::string error; ///< Of the last that failed.
};

/// Ends a call.
struct Refusal {
    fls_result result;
    std::string cause; ///< If it is empty, the library has given the cause as misuse.
};

/// The handler of every scene and renderer. What it is told makes the call fail, unless that `succeeded`.
void note_misuse(std::string_view mistake);
/// Makes a warning of any misuse that the call has been told of.
void forgive_misuse();
/// Adds a warning for `fls_next_warning`, unless it is empty.
void warn(std::string warning);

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

/// For a result of the library that is false or null on failure.
template <class Result> Result succeeded(Result result) {
    expect(bool{result}, "");
    forgive_misuse();
    return result;
}

/// Calls `work(context)`, and records how it went for the thread and in `also`, which may be null.
fls_result run_call(const char* function, Status* also, void (*work)(const void*), const void* context) noexcept;

/// Calls `work()`.
template <class Work> fls_result attempt(const char* function, const Work& work, Status* also = nullptr) noexcept {
    return run_call(
        function, also, [](const void* context) { (*static_cast<const Work*>(context))(); }, &work);
}

/// Calls `work(object->own)`.
template <class Object, class Work>
fls_result attempt(Object* object, const char* function, const Work& work) noexcept {
    Status* also = nullptr;
    if constexpr (requires { object->status; }) {
        also = object != nullptr ? &object->status : nullptr;
    }
    return attempt(
        function, [&] { work(given(object, Object::name)->own); }, also);
}

/// Returns what `work(object->own)` does, or on a failure `value`.
template <class Value, class Object, class Work>
Value value_or(Value value, Object* object, const char* function, const Work& work) noexcept {
    attempt(object, function, [&](auto& own) { value = work(own); });
    return value;
}

/// The same, where a failure gives zeros.
template <class Object, class Work> auto value_of(Object* object, const char* function, const Work& work) noexcept {
    return value_or(decltype(work(object->own)){}, object, function, work);
}

/// Returns a new object that is made of `make()`, or null.
template <class Object, class Make> Object* create(const char* function, const Make& make) noexcept {
    Object* object = nullptr;
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): `attempt` catches it.
    attempt(function, [&] { object = new Object{make()}; });
    return object;
}

} // namespace flipsheet::c
