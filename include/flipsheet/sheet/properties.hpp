#pragma once

#include <flipsheet/math/geometry.hpp>

#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace flipsheet {

/// A value that a map's author attached to something: a custom property in Tiled, or a field in LDtk.
struct MapProperty {
    std::string name{}; ///< Empty for an item of a list.
    std::string type{}; ///< As the file names it, such as "int", "file" or "LocalEnum.Item".
    /// Every number is a double. There is no value for null, a list or a class.
    std::variant<std::monostate, bool, double, std::string, Color> value{};
    std::vector<MapProperty> members{}; ///< Of a class, or the items of a list.

    friend bool operator==(const MapProperty&, const MapProperty&) = default;
};

using MapProperties = std::vector<MapProperty>;

/// The property of that name, or null.
[[nodiscard]] inline const MapProperty* find_property(const MapProperties& properties, std::string_view name) noexcept {
    for (const MapProperty& property : properties) {
        if (property.name == name) {
            return &property;
        }
    }
    return nullptr;
}

/// The value of the property of that name, or `fallback` if there is none of that kind. `Type` is `bool`, any other
/// number, `std::string` or `Color`. A whole type drops the fraction, and gets `fallback` for a value out of its range.
template <class Type>
[[nodiscard]] Type property_or(const MapProperties& properties, std::string_view name, Type fallback) {
    constexpr bool is_number = std::is_arithmetic_v<Type> && !std::is_same_v<Type, bool>;
    const MapProperty* property = find_property(properties, name);
    const auto* value = std::get_if<std::conditional_t<is_number, double, Type>>(property ? &property->value : nullptr);
    if constexpr (is_number) {
        const bool fits = value != nullptr && *value >= static_cast<double>(std::numeric_limits<Type>::lowest()) &&
                          *value < static_cast<double>((std::numeric_limits<Type>::max)()) + 1;
        return fits ? static_cast<Type>(*value) : fallback;
    } else {
        return value != nullptr ? *value : fallback;
    }
}

/// The text of the property of that name, or `fallback` if there is none that is a text.
[[nodiscard]] inline std::string property_or(const MapProperties& properties, std::string_view name,
                                             const char* fallback) {
    return property_or(properties, name, std::string(fallback));
}

} // namespace flipsheet
