#include "apps/cli/command.hpp"
#include "apps/cli/maps_and_fonts.hpp"
#include "apps/cli/sheet_json.hpp"
#include "core/concat.hpp"
#include "import/parse/spellings.hpp"

#include <cmath>
#include <iostream>
#include <numeric>

namespace flipsheet::tool {
namespace {

/// The names of what a skeleton has, by kind.
Json skeleton_json(const SkeletonDesc& skeleton) {
    const auto names = [](const auto& things) {
        Json all = Json::array();
        std::ranges::for_each(things, [&all](const auto& thing) { all.push_back(thing.name); });
        return all;
    };
    return {{"bones", names(skeleton.bones)}, {"slots", names(skeleton.bone_slots)}, {"skins", names(skeleton.skins)}};
}

void print_json(const Sheet& sheet) {
    Json all{{"format", sheet.info.format},
             {"scale", json_number(sheet.info.scale)},
             {"pages", Json::array()},
             {"frames", Json::array()}};
    for (const Image& page : sheet.atlas().pages()) {
        all["pages"].push_back({{"width", page.width}, {"height", page.height}, {"premultiplied", page.premultiplied}});
    }
    Json& frames = all["frames"];
    for (const Frame& frame : sheet.atlas().frames()) {
        frames.push_back({{"name", sheet.frame_names()[frames.size()]},
                          {"page", frame.page},
                          {"size", {frame.size.width, frame.size.height}},
                          {"pivot", {json_number(frame.pivot.x), json_number(frame.pivot.y)}},
                          {"rotated", frame.rotation != Rotation::none},
                          {"rect", {frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height}},
                          {"offset", {frame.offset.x, frame.offset.y}}});
    }
    all.update(clips_and_shapes(sheet));
    if (sheet.skeleton() != nullptr) {
        all["skeleton"] = skeleton_json(sheet.skeleton()->desc());
    }
    all["warnings"] = sheet.info.warnings;
    std::cout << lay_out_json(
        all, {"/pages", "/frames", "/clips", "/boxes", "/sockets", "/facings", "/machines", "/skeleton", "/warnings"});
}

std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string describe(const Clip& clip) {
    const ClipDesc& desc = clip.desc();
    const std::chrono::duration<double, std::milli> pass =
        std::accumulate(desc.durations.begin(), desc.durations.end(), Time{});
    std::string text = concat(desc.name, ": ", counted(desc.frames.size(), "frame"), " in ",
                              json_number(std::round(pass.count() * 100) / 100).dump(), " ms, ",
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

void print_machines(const Sheet& sheet) {
    if (!sheet.facing_sets().empty()) {
        std::cout << "sets of facings: " << sheet.facing_sets().size() << '\n';
    }
    for (const auto& [name, set] : sheet.facing_sets()) {
        std::cout << "  " << name << ": " << counted(set.clips.size(), "facing") << '\n';
    }
    if (!sheet.machines().empty()) {
        std::cout << "machines: " << sheet.machines().size() << '\n';
    }
    for (const auto& [name, machine] : sheet.machines()) {
        std::cout << "  " << name << ": " << counted(machine.states.size(), "state") << ", "
                  << counted(machine.transitions.size(), "transition") << '\n';
    }
}

void print_skeleton(const SkeletonDesc& skeleton) {
    std::cout << "skeleton: " << skeleton.name << '\n';
    const Json all = skeleton_json(skeleton);
    for (const auto& [kind, names] : all.items()) {
        std::cout << "  " << kind << ':' << (names.empty() ? " none" : "");
        for (const Json& name : names) {
            std::cout << (&name == &names.front() ? " " : ", ") << name.get<std::string>();
        }
        std::cout << '\n';
    }
}

void print_summary(const Sheet& sheet) {
    std::cout << "format: " << sheet.info.format << '\n';
    if (sheet.info.scale != 1) {
        std::cout << "scale: " << json_number(sheet.info.scale) << '\n';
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
    if (sheet.skeleton() != nullptr) {
        print_skeleton(sheet.skeleton()->desc());
    }
    print_machines(sheet);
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
            .options = with_map_and_font_options({{"json", "", "Print everything, as JSON"}}),
            .run = [](const Arguments& arguments) {
                if (!describe_map_or_font(arguments)) {
                    (arguments.has("json") ? print_json : print_summary)(arguments.load_input());
                }
            }};
}

} // namespace flipsheet::tool
