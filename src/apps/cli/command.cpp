#include "apps/cli/command.hpp"
#include "core/files.hpp"

#include <charconv>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <locale>
#include <sstream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace flipsheet::tool {
namespace {

bool errors_go_to_terminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

std::optional<int> parse_integer(std::string_view text) {
    int value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    return failure == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

Size parse_cell(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const Size cell{parse_integer(text.substr(0, cross)).value_or(0),
                    cross == std::string_view::npos ? 0 : parse_integer(text.substr(cross + 1)).value_or(0)};
    if (cell.width <= 0 || cell.height <= 0) {
        throw UsageError(concat("--cell must be a width and a height, such as 32x48, not '", text, "'"));
    }
    return cell;
}

/// Numbers with commas between them; none if any is not one.
template <class Number> std::vector<Number> parse_numbers(const std::string& text) {
    std::istringstream stream(text + ",");
    stream.imbue(std::locale::classic());
    std::vector<Number> numbers;
    char comma = ',';
    for (Number number{}; comma == ',' && stream >> number >> comma;) {
        numbers.push_back(number);
    }
    return comma == ',' && stream.eof() && std::ssize(numbers) == std::ranges::count(text, ',') + 1
               ? numbers
               : std::vector<Number>();
}

Gap parse_gap(const Arguments& arguments, const std::string& option) {
    const std::vector<int> both = arguments.has(option) ? parse_numbers<int>(arguments.text(option)) : std::vector{0};
    if (both.empty() || both.size() > 2 || std::ranges::min(both) < 0 || std::ranges::max(both) > Limits{}.side) {
        throw UsageError(concat("--", option, " must be a whole number from 0 to ", Limits{}.side,
                                ", or one for x and one for y, such as 2,1, not '", arguments.text(option), "'"));
    }
    return {both.front(), both.back()};
}

Rect parse_rect(const std::string& text) {
    const std::vector<int> numbers = parse_numbers<int>(text);
    if (numbers.size() != 4) {
        throw UsageError(concat("--rect must be x, y, width and height, such as 0,8,24,32, not '", text, "'"));
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Vec2 parse_pivot(const std::string& text) {
    const std::vector<float> numbers = parse_numbers<float>(text);
    if (numbers.size() != 2) {
        throw UsageError(concat("--pivot must be two fractions of a frame, such as 0.5,1, not '", text, "'"));
    }
    return {numbers[0], numbers[1]};
}

Color parse_key_color(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    if (digits.size() != 6 || std::from_chars(digits.data(), digits.data() + 6, bits, 16).ptr != digits.data() + 6) {
        throw UsageError(concat("--key-color must be six hexadecimal digits, such as ff00ff, not '", text, "'"));
    }
    return {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
            static_cast<std::uint8_t>(bits)};
}

Limits parse_limits(const std::vector<std::string>& settings) {
    Limits limits;
    for (const std::string_view setting : settings) {
        const std::string_view name = setting.substr(0, setting.find('='));
        const int value = name == setting ? 0 : parse_integer(setting.substr(name.size() + 1)).value_or(0);
        const auto set = [&](std::string_view wanted, auto& limit) {
            limit = name == wanted ? static_cast<std::remove_reference_t<decltype(limit)>>(value) : limit;
            return name == wanted;
        };
        if (value <= 0 || !(set("side", limits.side) || set("pixels", limits.pixels) || set("frames", limits.frames) ||
                            set("descriptor_bytes", limits.descriptor_bytes) || set("nesting", limits.nesting) ||
                            set("tiles", limits.tiles))) {
            throw UsageError(
                concat("--limit must be side, pixels, frames, descriptor_bytes, nesting or tiles and a positive "
                       "number, such as side=32768, not '",
                       setting, "'"));
        }
    }
    return limits;
}

} // namespace

const std::string& Arguments::text(const std::string& option) const {
    if (!has(option)) {
        throw UsageError(concat("--", option, " is missing"));
    }
    return given.at(option).back();
}

std::vector<std::string> Arguments::texts(const std::string& option) const {
    return has(option) ? given.at(option) : std::vector<std::string>();
}

std::filesystem::path Arguments::path(const std::string& option) const {
    if (text(option).empty()) {
        throw UsageError(concat("--", option, " is empty"));
    }
    return utf8_path(text(option));
}

int Arguments::integer(const std::string& option, int least, int most) const {
    const std::optional<int> value = parse_integer(text(option));
    if (!value || *value < least || *value > most) {
        throw UsageError(
            concat("--", option, " must be a whole number from ", least, " to ", most, ", not '", text(option), "'"));
    }
    return *value;
}

Time Arguments::time(const std::string& option) const {
    std::istringstream stream(text(option));
    stream.imbue(std::locale::classic());
    double milliseconds = 0;
    if (!(stream >> milliseconds) || !stream.eof() || !(milliseconds >= 0 && milliseconds <= 1e12)) {
        throw UsageError(concat("--", option, " must be from 0 to 1e12 milliseconds, such as 100 or 16.5, not '",
                                text(option), "'"));
    }
    return to_time(std::chrono::duration<double, std::milli>(milliseconds));
}

std::vector<Option> loading_options() {
    return {
        {"cell", "WxH", "Read an image as a grid of such cells"},
        {"columns", "N", "Read an image as a grid of so many columns, with --rows or --cell"},
        {"rows", "N", "The same for rows"},
        {"margin", "PX", "Pixels around the grid's cells: one number, or X,Y"},
        {"spacing", "PX", "Pixels between the grid's cells: one number, or X,Y"},
        {"find-frames", "", "Find the frames of an image by the clear pixels between them"},
        {"rect", "X,Y,W,H", "Read this part of an image as a frame; may be repeated"},
        {"key-color", "RRGGBB", "Make this background colour clear; may be repeated"},
        {"pivot", "X,Y", "Put each frame's pivot at these fractions of its size; 0.5,1 is the feet"},
        {"strips", "", "Cut each image, of several or of a folder, into a clip of its own name"},
        {"frame-ms", "MS", "The duration of a frame where the file gives none (default: 100)"},
        {"apply-scale", "", "Resample the frames to undo the scale that the file declares"},
        {"layer", "NAME", "Draw only this Aseprite layer or group; may be repeated, as may the next four"},
        {"hide-layer", "NAME", "Leave this layer out"},
        {"box-layer", "NAME", "Make a box of this layer's bounds, and leave it out"},
        {"socket-layer", "NAME", "Make a socket of this layer's centre, and leave it out"},
        {"normal-layer", "NAME", "Make the normal map of this layer, and leave it out"},
        {"normal-suffix", "TEXT", "With _n, hero_n.png is the normal map of hero.png"},
        {"slices", "", "Make a frame of each Aseprite slice"},
        {"node", "NAME", "Read this node of a Godot scene, DragonBones armature or Spriter entity"},
        {"limit", "NAME=N",
         "Change a limit: side, pixels, frames, descriptor_bytes, nesting or tiles; may be repeated"},
    };
}

LoadOptions Arguments::load_options() const {
    constexpr int largest = Limits{}.side;
    LoadOptions options{.cell = has("cell") ? parse_cell(text("cell")) : Size{},
                        .margin = parse_gap(*this, "margin"),
                        .spacing = parse_gap(*this, "spacing"),
                        .apply_scale = has("apply-scale"),
                        .layers = texts("layer"),
                        .hidden_layers = texts("hide-layer"),
                        .box_layers = texts("box-layer"),
                        .socket_layers = texts("socket-layer"),
                        .progress = progress_of("loading"),
                        .limits = parse_limits(texts("limit")),
                        .columns = integer_or("columns", 0, 1, largest),
                        .rows = integer_or("rows", 0, 1, largest),
                        .slices_as_frames = has("slices"),
                        .node = has("node") ? text("node") : "",
                        .strips = has("strips"),
                        .normal_suffix = has("normal-suffix") ? text("normal-suffix") : "",
                        .normal_layers = texts("normal-layer"),
                        .find_frames = has("find-frames"),
                        .pivot = has("pivot") ? std::optional(parse_pivot(text("pivot"))) : std::nullopt};
    std::ranges::transform(texts("key-color"), std::back_inserter(options.key_colors), parse_key_color);
    std::ranges::transform(texts("rect"), std::back_inserter(options.rects), parse_rect);
    if (int{has("cell") || has("columns")} + int{has("rect")} + int{has("find-frames")} > 1) {
        throw UsageError("give only one of a grid, --rect and --find-frames");
    }
    if (has("strips") && !cuts_images()) {
        throw UsageError("--strips needs --cell, or --columns and --rows, or --find-frames");
    }
    if (!has("cell") && has("columns") != has("rows")) {
        throw UsageError("--columns and --rows need each other, or --cell");
    }
    if ((has("margin") || has("spacing")) && !has("cell") && !has("columns")) {
        throw UsageError("--margin and --spacing need --cell, or --columns and --rows");
    }
    if (has("frame-ms")) {
        options.frame_duration = time("frame-ms");
        if (options.frame_duration == Time::zero()) {
            throw UsageError("--frame-ms must be above 0");
        }
    }
    return options;
}

Sheet Arguments::load_input() const {
    LoadOptions options = load_options();
    options.strips = options.strips || inputs.size() > 1;
    return inputs.size() > 1 ? load_images(inputs, options) : load(inputs.front(), options);
}

const Clip& Arguments::clip_of(const Sheet& sheet) const {
    if (has("clip") || sheet.clips().empty()) {
        return *at_place(path_text(inputs.front()),
                         [&] { return &sheet.clip(has("clip") ? text("clip") : "default"); });
    }
    if (sheet.clips().size() > 1) {
        throw UsageError(concat("--clip is missing; the file has ", sheet.clips().size(), ", such as '",
                                sheet.clips()[0].name(), "'"));
    }
    return sheet.clips()[0];
}

std::vector<int> Arguments::skins_of(const Sheet& sheet) const {
    std::vector<int> skins;
    for (const std::string& name : texts("skin")) {
        const Skeleton* const skeleton = sheet.skeleton();
        if (skeleton == nullptr) {
            throw UsageError("--skin is only for a skeleton");
        }
        if (!skeleton->find_skin(name)) {
            std::string known;
            for (const SkinDesc& skin : skeleton->desc().skins) {
                known += concat(known.empty() ? "'" : ", '", skin.name, "'");
            }
            throw Error(ErrorCode::unknown_name, concat(path_text(inputs.front()), ": there is no skin '", name,
                                                        "'; it has ", known.empty() ? "none" : known));
        }
        skins.push_back(*skeleton->find_skin(name));
    }
    return skins;
}

void show_warnings(const Sheet& sheet) {
    for (const std::string& warning : sheet.info.warnings) {
        std::cerr << "flipsheet: warning: " << warning << '\n';
    }
}

std::function<void(std::size_t, std::size_t)> progress_of(std::string activity) {
    using Clock = std::chrono::steady_clock;
    using namespace std::chrono_literals;
    /// Wipes itself when the work ends or fails.
    struct Line {
        std::size_t length = 0;
        Clock::time_point due = Clock::now() + 300ms;

        void show(const std::string& text) {
            if (length > 0 || !text.empty()) {
                std::cerr << concat("\r", std::string(length, ' '), "\r", text);
            }
            length = text.size();
        }
        ~Line() { show(""); }
    };
    return [activity = std::move(activity),
            line = errors_go_to_terminal() ? std::make_shared<Line>() : nullptr](std::size_t done, std::size_t total) {
        if (line && (done == total || Clock::now() >= line->due)) {
            line->show(done == total ? "" : concat(activity, " ", done, "/", total));
            line->due = Clock::now() + 100ms;
        }
    };
}

} // namespace flipsheet::tool
