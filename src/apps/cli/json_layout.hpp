#pragma once

#include <nlohmann/json.hpp>

#include <set>
#include <string>

namespace flipsheet::tool {

/// Keeps its members in the order in which they were added.
using Json = nlohmann::ordered_json;

/// A number that is written without ".0" if it is whole, since some readers take that for a fraction.
Json json_number(double value);
/// The same, with the fewest decimals that give this float again.
Json json_float(float value);

/// The text of a document, with one record a line so that it reads and compares well. The root, and the values at the
/// paths in `expanded`, have a line for each item. In a path such as "/textures/*/frames", `*` is any item of an array.
std::string lay_out_json(const Json& document, const std::set<std::string>& expanded);

} // namespace flipsheet::tool
