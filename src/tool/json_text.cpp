#include "tool/json_text.hpp"
#include "core/text.hpp"
#include "import/spellings.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace flipsheet::tool::json {
namespace {

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) {
        text.append(text.empty() ? "" : separator).append(item);
    }
    return text;
}

std::string clip_object(const Clip& clip) {
    const ClipDesc& desc = clip.desc();
    const auto marker = [](const Marker& each) {
        return object({{"name", string(each.name)}, {"index", number(each.index)}});
    };
    const auto window = [](const Window& each) {
        return object(
            {{"name", string(each.name)}, {"first", number(each.range.first)}, {"last", number(each.range.last)}});
    };
    return object({{"name", string(desc.name)},
                   {"frames", array(each(desc.frames, number))},
                   {"durations_ms", array(each(desc.durations, milliseconds))},
                   {"direction", string(formats::spelling_of(desc.direction, formats::direction_spellings))},
                   {"repeat", number(desc.repeat)},
                   {"loop", desc.loop ? object({{"first", number(desc.loop->first)}, {"last", number(desc.loop->last)}})
                                      : "null"},
                   {"markers", array(each(desc.markers, marker))},
                   {"windows", array(each(desc.windows, window))}});
}

} // namespace

std::string string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ') {
            quoted += {'\\', 'u', '0', '0', c < 16 ? '0' : '1', "0123456789abcdef"[c % 16]};
        } else {
            quoted.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
        }
    }
    return quoted + '"';
}

std::string number(double value) {
    // The shortest form of 100000 would have an exponent, and some readers take that for a fraction.
    if (value == std::floor(value) && std::abs(value) < 1e15) {
        return std::to_string(static_cast<long long>(value));
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string milliseconds(Time time) { return number(std::chrono::duration<double, std::milli>(time).count()); }

std::string member(std::string_view key, const std::string& value) { return concat(string(key), ": ", value); }

std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members) {
    return concat("{", joined(each(members, [](const auto& pair) { return member(pair.first, pair.second); }), ", "),
                  "}");
}

std::string array(const std::vector<std::string>& values) { return concat("[", joined(values, ", "), "]"); }

std::string block(std::string_view brackets, const std::vector<std::string>& items, int depth) {
    if (items.empty()) {
        return std::string(brackets);
    }
    const std::string outer = concat("\n", std::string(static_cast<std::size_t>(depth) * 2, ' '));
    return concat(brackets.substr(0, 1), outer, "  ", joined(items, concat(",", outer, "  ")), outer,
                  brackets.substr(1));
}

std::vector<std::string> clips_and_shapes(const Sheet& sheet, int depth) {
    std::vector<std::string> boxes;
    for (const auto& [name, by_frame] : sheet.boxes()) {
        for (const auto& [frame, box] : by_frame) {
            boxes.push_back(object({{"name", string(name)},
                                    {"frame", number(frame)},
                                    {"x", number(box.x)},
                                    {"y", number(box.y)},
                                    {"w", number(box.width)},
                                    {"h", number(box.height)}}));
        }
    }
    std::vector<std::string> sockets;
    for (const auto& [name, by_frame] : sheet.sockets()) {
        for (const auto& [frame, point] : by_frame) {
            sockets.push_back(object(
                {{"name", string(name)}, {"frame", number(frame)}, {"x", number(point.x)}, {"y", number(point.y)}}));
        }
    }
    return {member("clips", block("[]", each(sheet.clips(), clip_object), depth)),
            member("boxes", block("[]", boxes, depth)), member("sockets", block("[]", sockets, depth))};
}

} // namespace flipsheet::tool::json
