#pragma once

#include <flipsheet/math/geometry.hpp>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace flipsheet {

/// A value that a map's author attached to something: a custom property in Tiled, or a field in LDtk.
struct Property {
    std::string name{}; ///< Empty for an item of a list.
    std::string type{}; ///< As the file names it, such as "int", "file" or "LocalEnum.Item".
    /// Every number is a double. There is no value for null, a list or a class.
    std::variant<std::monostate, bool, double, std::string, Color> value{};
    std::vector<Property> members{}; ///< Of a class, or the items of a list.

    friend bool operator==(const Property&, const Property&) = default;
};

using Properties = std::vector<Property>;

/// The property of that name, or null.
[[nodiscard]] inline const Property* find_property(const Properties& properties, std::string_view name) noexcept {
    for (const Property& property : properties) {
        if (property.name == name) {
            return &property;
        }
    }
    return nullptr;
}

/// The value of the property of that name, or `fallback` if there is none of that kind.
/// `Type` is `bool`, `double`, `std::string` or `Color`.
template <class Type>
[[nodiscard]] Type property_or(const Properties& properties, std::string_view name, Type fallback) {
    const Property* property = find_property(properties, name);
    const Type* value = property != nullptr ? std::get_if<Type>(&property->value) : nullptr;
    return value != nullptr ? *value : fallback;
}

} // namespace flipsheet
