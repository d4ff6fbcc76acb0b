#pragma once

#include <flipsheet/core/error.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

namespace flipsheet::test {

/// Succeeds if `call` throws an `Error` of that code, whose message has every one of `words`.
template <class Call>
testing::AssertionResult refused(Call call, ErrorCode code, std::initializer_list<std::string_view> words = {}) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        if (error.code() != code) {
            return testing::AssertionFailure() << "code " << static_cast<int>(error.code()) << ": " << error.what();
        }
        for (const std::string_view word : words) {
            if (std::string_view(error.what()).find(word) == std::string_view::npos) {
                return testing::AssertionFailure() << "no \"" << word << "\" in: " << error.what();
            }
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace flipsheet::test
