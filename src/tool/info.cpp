#include "core/text.hpp"
#include "import/spellings.hpp"
#include "tool/command.hpp"
#include "tool/json_text.hpp"

#include <cmath>
#include <iostream>
#include <numeric>

namespace flipsheet::tool {
namespace {

void print_json(const Sheet& sheet) {
    using namespace json;
    const auto page = [](const Image& image) {
        return object({{"width", number(image.width)},
                       {"height", number(image.height)},
                       {"premultiplied", boolean(image.premultiplied)}});
    };
    std::vector<std::string> frames;
    for (const Frame& frame : sheet.atlas().frames()) {
        const Rect& rect = frame.rect;
        frames.push_back(
            object({{"name", string(sheet.frame_names()[frames.size()])},
                    {"page", number(frame.page)},
                    {"size", array({number(frame.size.width), number(frame.size.height)})},
                    {"pivot", array({number(frame.pivot.x), number(frame.pivot.y)})},
                    {"rotated", boolean(frame.rotation != Rotation::none)},
                    {"rect", array({number(rect.x), number(rect.y), number(rect.width), number(rect.height)})},
                    {"offset", array({number(frame.offset.x), number(frame.offset.y)})}}));
    }
    std::vector<std::string> members{
        member("format", string(sheet.info.format)), member("scale", number(sheet.info.scale)),
        member("pages", block("[]", each(sheet.atlas().pages(), page), 1)), member("frames", block("[]", frames, 1))};
    std::ranges::move(clips_and_shapes(sheet, 1), std::back_inserter(members));
    members.push_back(member("warnings", block("[]", each(sheet.info.warnings, string), 1)));
    std::cout << block("{}", members, 0) << '\n';
}

std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string describe(const Clip& clip) {
    const ClipDesc& desc = clip.desc();
    const std::chrono::duration<double, std::milli> pass =
        std::accumulate(desc.durations.begin(), desc.durations.end(), Time{});
    std::string text = concat(desc.name, ": ", counted(desc.frames.size(), "frame"), " in ",
                              json::number(std::round(pass.count() * 100) / 100), " ms, ",
                              formats::spelling_of(desc.direction, formats::direction_spellings), ", ",
                              clip.endless() ? "endless" : counted(static_cast<std::size_t>(desc.repeat), "time"));
    for (const Marker& marker : desc.markers) {
        text += concat(", '", marker.name, "' at ", marker.index);
    }
    return text;
}

template <class Shape> void print_shapes(std::string_view title, const Shapes<Shape>& shapes) {
    if (!shapes.empty()) {
        std::cout << title << ": " << shapes.size() << '\n';
    }
    for (const auto& [name, by_frame] : shapes) {
        std::cout << "  " << name << ": on " << counted(by_frame.size(), "frame") << '\n';
    }
}

void print_summary(const Sheet& sheet) {
    std::cout << "format: " << sheet.info.format << '\n';
    if (sheet.info.scale != 1) {
        std::cout << "scale: " << json::number(sheet.info.scale) << '\n';
    }
    std::cout << "pages: " << sheet.atlas().pages().size() << '\n';
    for (const Image& page : sheet.atlas().pages()) {
        std::cout << "  " << page.width << 'x' << page.height << (page.premultiplied ? ", premultiplied" : "") << '\n';
    }
    const std::span<const Frame> frames = sheet.atlas().frames();
    const Size first = frames.front().size;
    const bool alike = std::ranges::all_of(frames, [&](const Frame& frame) { return frame.size == first; });
    std::cout << "frames: " << frames.size()
              << (alike ? concat(", of ", first.width, "x", first.height) : ", of several sizes") << '\n';
    std::cout << "clips: " << sheet.clips().size() << '\n';
    for (const Clip& clip : sheet.clips()) {
        std::cout << "  " << describe(clip) << '\n';
    }
    print_shapes("boxes", sheet.boxes());
    print_shapes("sockets", sheet.sockets());
    for (const std::string& warning : sheet.info.warnings) {
        std::cout << "warning: " << warning << '\n';
    }
}

} // namespace

Command info_command() {
    return {.name = "info",
            .usage = "INPUT [--json]",
            .summary = "Shows what the file holds, and any warnings.",
            .options = {{"json", "", "Print everything, as JSON"}},
            .run = [](const Arguments& arguments) {
                (arguments.has("json") ? print_json : print_summary)(arguments.load_input());
            }};
}

} // namespace flipsheet::tool
