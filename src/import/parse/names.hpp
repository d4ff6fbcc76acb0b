#pragma once

// What the names of frames and files say: their order, their number and their kind.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace flipsheet::formats {

/// Orders runs of digits by their value and letters without regard to case: "a2" comes before "A10".
bool natural_less(std::string_view a, std::string_view b) noexcept;

/// The extension in lower case, such as ".png", if it is one of an image that can be read; otherwise empty.
std::string image_extension(std::string_view name);

struct NumberedName {
    std::string_view stem;   ///< "walk" of "walk_02.png" or "walk (2)".
    std::string_view number; ///< "02"
};
/// The number is the last digits of the name, up to `most_digits` of them.
std::optional<NumberedName> split_number(std::string_view name, std::size_t most_digits = std::string_view::npos);

/// Hands out each name once: the second "idle" is "idle#2".
class UniqueNames {
public:
    std::string claim(const std::string& name);

private:
    std::map<std::string, int> uses_;
};

} // namespace flipsheet::formats
