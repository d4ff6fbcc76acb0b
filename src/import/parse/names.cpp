#include "import/parse/names.hpp"
#include "core/concat.hpp"
#include "import/parse/strings.hpp"

#include <algorithm>
#include <array>

namespace flipsheet::formats {
namespace {

using namespace std::string_view_literals;

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.data(), std::ranges::find_if_not(text, is_digit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
}

std::string_view without_zeros(std::string_view digits) {
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

} // namespace

bool natural_less(std::string_view a, std::string_view b) noexcept {
    const bool breaks_tie = a < b;
    while (!a.empty() && !b.empty()) {
        if (is_digit(a[0]) && is_digit(b[0])) {
            const std::string_view x = without_zeros(take_digits(a));
            const std::string_view y = without_zeros(take_digits(b));
            if (x != y) {
                return x.size() != y.size() ? x.size() < y.size() : x < y;
            }
        } else if (lower_case(a[0]) != lower_case(b[0])) {
            return static_cast<unsigned char>(lower_case(a[0])) < static_cast<unsigned char>(lower_case(b[0]));
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? breaks_tie : a.empty();
}

std::string image_extension(std::string_view name) {
    constexpr std::array known{".png"sv, ".jpg"sv, ".jpeg"sv, ".bmp"sv, ".tga"sv, ".gif"sv};
    std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
    return std::ranges::count(known, extension) > 0 || (FLIPSHEET_HAS_WEBP != 0 && extension == ".webp")
               ? extension
               : std::string();
}

std::optional<NumberedName> split_number(std::string_view name, std::size_t most_digits) {
    // Frames are named after source files of any kind, but "walk.2" ends in a number.
    const std::size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && name.find_first_of("0123456789/ ", dot) == std::string_view::npos) {
        name = name.substr(0, dot);
    }
    if (const std::size_t at = name.rfind('@'); at != std::string_view::npos && name.ends_with('x') &&
                                                parse_number(name.substr(at + 1, name.size() - at - 2))) {
        name = name.substr(0, at); // A resolution, as in "walk_1@2x".
    }
    name.remove_suffix(name.ends_with(')') ? 1 : 0);
    const std::size_t first_digit =
        std::max(name.find_last_not_of("0123456789") + 1, name.size() - std::min(most_digits, name.size()));
    if (first_digit == name.size()) {
        return std::nullopt;
    }
    const std::string_view stem = name.substr(0, first_digit);
    return NumberedName{stem.substr(0, stem.find_last_not_of("_- ./(#") + 1), name.substr(first_digit)};
}

std::string UniqueNames::claim(const std::string& name) {
    const auto [entry, is_new] = uses_.try_emplace(name, 1);
    std::string claimed = name;
    for (bool is_free = is_new; !is_free; is_free = uses_.try_emplace(claimed, 1).second) {
        claimed = concat(name, "#", ++entry->second);
    }
    return claimed;
}

} // namespace flipsheet::formats
