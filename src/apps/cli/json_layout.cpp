#include "apps/cli/json_layout.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::tool {
namespace {

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

void append_json(std::string& text, const Json& value, const std::string& path, const std::set<std::string>& expanded) {
    if (!value.is_structured() || value.empty()) {
        text += dump(value);
        return;
    }
    const bool has_lines = path.empty() || expanded.contains(path);
    const std::string outer = has_lines ? "\n" + std::string(2 * std::ranges::count(path, '/'), ' ') : "";
    const std::string inner = has_lines ? outer + "  " : "";
    text += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text.append(item == value.begin() ? "" : (has_lines ? "," : ", ")).append(inner);
        text += value.is_object() ? dump(item.key()) + ": " : "";
        // What stands within a line has a path that is in no set.
        append_json(text, *item, has_lines ? path + "/" + (value.is_object() ? item.key() : "*") : "-", expanded);
    }
    text += outer + (value.is_object() ? '}' : ']');
}

} // namespace

Json json_number(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json json_float(float value) {
    double scale = 1;
    for (int decimals = 0; decimals <= 12; ++decimals, scale *= 10) {
        if (const double rounded = std::round(value * scale) / scale; static_cast<float>(rounded) == value) {
            return json_number(rounded);
        }
    }
    return json_number(value);
}

std::string lay_out_json(const Json& document, const std::set<std::string>& expanded) {
    std::string text;
    append_json(text, document, "", expanded);
    return text + '\n';
}

} // namespace flipsheet::tool
