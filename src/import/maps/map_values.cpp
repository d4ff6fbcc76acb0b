#include "import/maps/map_values.hpp"

#include <charconv>
#include <cmath>

namespace flipsheet::formats {

float map_length(const Value& value, float fallback) {
    const double number = value.number_or(fallback);
    if (std::abs(number) > -any_sign) {
        value.must_be(concat("from ", any_sign, " to ", -any_sign));
    }
    return static_cast<float>(number);
}

int map_integer(const Value& value, int least, std::optional<int> fallback) {
    const int number = fallback ? value.integer_or(*fallback) : value.integer();
    if (value && (number < least || number > -any_sign)) {
        value.must_be(concat("from ", least, " to ", -any_sign));
    }
    return number;
}

float map_opacity(const Value& value) { return static_cast<float>(std::clamp(value.number_or(1), 0.0, 1.0)); }

std::optional<Color> map_color(const Value& value) {
    std::string_view digits = trim(value.string_or(""));
    if (digits.empty()) {
        return std::nullopt;
    }
    digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, bits, 16).ptr != end || (digits.size() != 6 && digits.size() != 8)) {
        value.must_be("a colour such as #RRGGBB or #AARRGGBB");
    }
    bits |= digits.size() == 6 ? 0xFF000000U : 0;
    const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{channel(16), channel(8), channel(0), channel(24)};
}

Property plain_property(const Value& value) {
    Property property{.name = std::string(value.key())};
    switch (value.kind()) {
    case Kind::null: break;
    case Kind::boolean: property.value = value.boolean(); break;
    case Kind::number: property.value = value.number(); break;
    case Kind::string: property.value = std::string(value.string()); break;
    case Kind::array:
    case Kind::object:
        for (const Value member : value) {
            property.members.push_back(plain_property(member));
        }
    }
    return property;
}

} // namespace flipsheet::formats
