#pragma once

// Writing JSON as text, in the order given and one record a line, so that it reads and compares well.

#include <flipsheet/sheet/sheet.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet::tool::json {

std::string string(std::string_view text);
/// The shortest text that reads back as the same number.
std::string number(double value);
inline std::string boolean(bool value) { return value ? "true" : "false"; }
std::string milliseconds(Time time);

/// `"key": value`
std::string member(std::string_view key, const std::string& value);
/// These are on one line.
std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members);
std::string array(const std::vector<std::string>& values);
/// One item a line, between `brackets` ("[]" or "{}") that stand `depth` levels in.
std::string block(std::string_view brackets, const std::vector<std::string>& items, int depth);

template <class Values, class Write> std::vector<std::string> each(const Values& values, Write write) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const auto& value : values) {
        texts.push_back(write(value));
    }
    return texts;
}

/// The members "clips", "boxes" and "sockets", for an object whose members stand `depth` levels in.
std::vector<std::string> clips_and_shapes(const Sheet& sheet, int depth);

} // namespace flipsheet::tool::json
