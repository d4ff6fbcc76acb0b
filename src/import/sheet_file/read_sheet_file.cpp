// From the text of a sheet file to a `SheetFile`. Whether its names and numbers fit the source is checked later.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"
#include "import/sheet_file/sheet_file.hpp"
#include "sheet/baked_effect.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace flipsheet::formats {
namespace sheet_text {
namespace {

/// Far beyond any picture, and far from overflow.
constexpr int largest = 1 << 24;

void check_keys(const Value& object, std::string_view what, std::initializer_list<std::string_view> known) {
    if (object.kind() != Kind::object) {
        object.fail(concat(what, " must be an object, in { }"));
    }
    for (const Value member : object) {
        if (std::ranges::count(known, member.key()) == 0) {
            std::string keys;
            std::ranges::for_each(known, [&](std::string_view key) { keys += concat(keys.empty() ? "" : ", ", key); });
            member.fail(concat("the key ", cite(member.key()), " is unknown in ", what, ", which takes ", keys));
        }
    }
}

template <class Read> auto list_of(const Value& list, Read read) {
    if (list && list.kind() != Kind::array) {
        list.must_be("a list, in [ ]");
    }
    std::vector<decltype(read(list))> items;
    for (const Value item : list) {
        items.push_back(read(item));
    }
    return items;
}

template <class Read> auto if_given(const Value& value, Read read) {
    return value ? std::optional(read(value)) : std::nullopt;
}

template <class Read> auto list_if_given(const Value& list, Read read) {
    return list ? std::optional(list_of(list, read)) : std::nullopt;
}

std::string text_from(const Value& value) {
    if (value.string().empty()) {
        value.fail(concat(value.key().empty() ? "a name" : cite(value.key()), " is empty"));
    }
    return std::string(value.string());
}

int count_from(const Value& value, int least) {
    const int count = value.integer();
    if (count < least || count > largest) {
        value.must_be(concat("from ", least, " to ", largest));
    }
    return count;
}

double positive_from(const Value& value) {
    if (!(value.number() > 0)) {
        value.must_be("above zero");
    }
    return value.number();
}

/// `form` shows what the list is to hold, such as "[x, y]".
template <class Number, std::size_t count>
std::array<Number, count> numbers_from(const Value& list, std::string_view form, int least = -largest) {
    const auto fits = [&](const Value& item) {
        return item.kind() == Kind::number && item.number() >= least && item.number() <= largest &&
               (std::is_floating_point_v<Number> || item.number() == std::floor(item.number()));
    };
    std::array<Number, count> numbers{};
    for (std::size_t i = 0; i < count; ++i) {
        if (list.kind() != Kind::array || list.size() != count || !fits(list.item(i))) {
            list.must_be(concat(form, ", in ", std::is_integral_v<Number> ? "whole " : "", "numbers from ", least,
                                " to ", largest));
        }
        numbers[i] = static_cast<Number>(list.item(i).number());
    }
    return numbers;
}

Vec2 point_from(const Value& list) {
    const auto [x, y] = numbers_from<float, 2>(list, "[x, y]");
    return {x, y};
}

Rect rect_from(const Value& list) {
    const auto [x, y, width, height] = numbers_from<int, 4>(list, "[x, y, width, height]");
    if (width < 0 || height < 0) {
        list.fail("the size of a box cannot be negative");
    }
    return {x, y, width, height};
}

Borders borders_from(const Value& list) { return numbers_from<int, 4>(list, "[left, top, right, bottom]", 0); }

IndexRange range_from(const Value& list) {
    const auto [first, last] = numbers_from<int, 2>(list, "[first, last]", 0);
    return {first, last};
}

Color color_from(const Value& value) {
    const std::string_view text = value.kind() == Kind::string ? value.string() : "";
    std::uint32_t bits = 0;
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        std::from_chars(&text[1], text.data() + text.size(), bits, 16).ptr != text.data() + text.size()) {
        value.must_be("a colour, as in \"#ff8000\", or with its alpha \"#ff8000c0\"");
    }
    bits = text.size() == 7 ? bits << 8U | 255U : bits;
    const auto byte = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

Gap gap_from(const Value& value) {
    if (value.kind() != Kind::array) {
        return count_from(value, 0);
    }
    const auto [x, y] = numbers_from<int, 2>(value, "one number, or [x, y]", 0);
    return {x, y};
}

/// None if they are to be found.
std::vector<Rect> rects_from(const Value& value) {
    if (value.kind() == Kind::string && value.string() == "find") {
        return {};
    }
    if (value.kind() != Kind::array || value.size() == 0) {
        value.must_be("\"find\", or a list of [x, y, width, height]");
    }
    return list_of(value, rect_from);
}

Grid grid_from(const Value& value) {
    check_keys(value, "a grid", {"cell", "columns", "rows", "margin", "spacing", "order"});
    const auto count = [&](std::string_view key) { return value[key] ? count_from(value[key], 1) : 0; };
    Grid grid{.columns = count("columns"),
              .rows = count("rows"),
              .margin = if_given(value["margin"], gap_from).value_or(0),
              .spacing = if_given(value["spacing"], gap_from).value_or(0)};
    if (value["cell"]) {
        const auto [width, height] = numbers_from<int, 2>(value["cell"], "[width, height]", 1);
        grid.cell = {width, height};
    } else if (grid.columns == 0 || grid.rows == 0) {
        value.fail("a grid needs 'cell', or both 'columns' and 'rows'");
    }
    const std::string_view order = value["order"].string_or("rows");
    if (order != "rows" && order != "columns") {
        value["order"].must_be("rows or columns");
    }
    grid.order = order == "rows" ? GridOrder::rows : GridOrder::columns;
    return grid;
}

LoadOptions import_from(const Value& value) {
    check_keys(value, "'import'",
               {"layers", "hidden_layers", "box_layers", "socket_layers", "slices_as_frames", "node", "apply_scale",
                "normal_suffix", "normal_layers", "key_colors"});
    return {.apply_scale = value["apply_scale"].boolean_or(false),
            .layers = list_of(value["layers"], text_from),
            .hidden_layers = list_of(value["hidden_layers"], text_from),
            .box_layers = list_of(value["box_layers"], text_from),
            .socket_layers = list_of(value["socket_layers"], text_from),
            .slices_as_frames = value["slices_as_frames"].boolean_or(false),
            .node = std::string(value["node"].string_or("")),
            .normal_suffix = std::string(value["normal_suffix"].string_or("")),
            .normal_layers = list_of(value["normal_layers"], text_from),
            .key_colors = list_of(value["key_colors"], color_from)};
}

Marker marker_from(const Value& value) {
    check_keys(value, "a marker", {"name", "index"});
    return {text_from(value["name"]), value["index"].integer()};
}

Window window_from(const Value& value) {
    check_keys(value, "a window", {"name", "first", "last"});
    return {text_from(value["name"]), {value["first"].integer(), value["last"].integer()}};
}

std::vector<double> durations_from(const Value& value) {
    const auto one = [](const Value& item) {
        static_cast<void>(item.duration(0.001));
        return item.number();
    };
    if (value.kind() == Kind::array && value.size() == 0) {
        value.must_be("a number, or a list with one for each frame");
    }
    return value && value.kind() != Kind::array ? std::vector{one(value)} : list_of(value, one);
}

AnyTime time_from(const Value& value) { return std::chrono::duration<double, std::milli>(value.number()); }
float number_from(const Value& value) { return static_cast<float>(std::clamp(value.number(), -1e30, 1e30)); }
float angle_from(const Value& value) { return static_cast<float>(number_from(value) * radians_per_degree); }

/// One number, or a pair to choose between.
template <class Item> void read_range(const Value& value, Item (*read)(const Value&), RandomRange<Item>& range) {
    if (value && value.kind() == Kind::array && value.size() != 2) {
        value.must_be("a number, or [least, most]");
    }
    if (value) {
        range = value.kind() == Kind::array ? RandomRange<Item>{read(value.item(0)), read(value.item(1))}
                                            : RandomRange<Item>{read(value)};
    }
}

Burst burst_from(const Value& value) {
    check_keys(value, "a burst", {"count", "at_ms"});
    return {count_from(value["count"], 0), if_given(value["at_ms"], time_from).value_or(AnyTime{})};
}

BirthArea area_from(const Value& value) {
    const auto found = std::ranges::find(area_spellings, value.string_or("point"));
    if (found == area_spellings.end()) {
        value.must_be("point, line, circle or box");
    }
    return static_cast<BirthArea>(found - area_spellings.begin());
}

Emitter emitter_from(const Value& value) {
    Emitter emitter{.clip = text_from(value["clip"]),
                    .rate = value["rate"].number_or(0),
                    .delay = if_given(value["delay_ms"], time_from).value_or(AnyTime{}),
                    .duration = if_given(value["duration_ms"], time_from),
                    .bursts = list_of(value["bursts"], burst_from),
                    .warm = value["warm"].boolean_or(false),
                    .area = area_from(value["area"]),
                    .extent = if_given(value["extent"], point_from).value_or(Vec2{}),
                    .offset = if_given(value["offset"], point_from).value_or(Vec2{}),
                    .gravity = if_given(value["gravity"], point_from).value_or(Vec2{}),
                    .drag = if_given(value["drag"], number_from).value_or(0),
                    .sizes = list_of(value["sizes"], number_from),
                    .colors = list_of(value["colors"], color_from),
                    .opacities = list_of(value["opacities"], number_from),
                    .fits_clip = value["fits_clip"].boolean_or(false),
                    .faces_motion = value["faces_motion"].boolean_or(false),
                    .follows = value["follows"].boolean_or(false),
                    .additive = value["additive"].boolean_or(false)};
    read_range(value["life_ms"], time_from, emitter.life);
    read_range(value["speed"], number_from, emitter.speed);
    read_range(value["direction"], angle_from, emitter.direction);
    read_range(value["angle"], angle_from, emitter.angle);
    read_range(value["spin"], angle_from, emitter.spin);
    read_range(value["size"], number_from, emitter.size);
    value.blame([&] { check_emitter(emitter); });
    return emitter;
}

FramePrint print_from(const Value& value) {
    const std::string_view text = value.string();
    std::uint64_t bits = 0;
    if (text.size() != 16 || std::from_chars(text.data(), text.data() + 16, bits, 16).ptr != text.data() + 16) {
        value.must_be("16 hexadecimal digits, as the editor wrote it; to do without it, delete all of 'art'");
    }
    return {static_cast<std::uint32_t>(bits >> 32U), static_cast<std::uint32_t>(bits)};
}

ArtRecord art_from(const Value& value) {
    check_keys(value, "'art'", {"frames", "names", "in_doubt", "lost", "clips"});
    ArtPrints prints{list_of(value["frames"], print_from),
                     list_of(value["names"], [](const Value& name) { return std::string(name.string()); })};
    while (!value["names"] && prints.names.size() < prints.frames.size()) {
        prints.names.push_back(concat(prints.names.size()));
    }
    if (prints.names.size() != prints.frames.size()) {
        value["names"].must_be("a list with one name for each of 'frames'");
    }
    const auto frame_from = [count = std::ssize(prints.frames)](const Value& frame) {
        if (count_from(frame, 0) >= count) {
            frame.must_be("the number of one of 'frames'");
        }
        return frame.integer();
    };
    const std::vector<int> in_doubt = list_of(value["in_doubt"], frame_from);
    ArtRecord record{std::make_shared<ArtPrints>(std::move(prints)), {in_doubt.begin(), in_doubt.end()}};
    for (const Value lost : value["lost"]) {
        record.lost.emplace(lost.key(), print_from(lost));
    }
    for (const Value clip : value["clips"]) {
        record.clips.emplace(clip.key(), list_of(clip, frame_from));
    }
    return record;
}

/// Reads what has to know its line.
class Reader {
public:
    explicit Reader(std::string_view text) {
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
            line_ends_.push_back(at);
        }
    }

    [[nodiscard]] SheetFile file(const Value& root) const {
        if (root.kind() == Kind::object && root["flipsheet"].integer() != sheet_file_version) {
            const int version = root["flipsheet"].integer();
            root["flipsheet"].fail(concat("this flipsheet reads version ", sheet_file_version, " of sheet files, not ",
                                          version, version > sheet_file_version ? "; it needs a newer one" : ""),
                                   ErrorCode::unsupported);
        }
        check_keys(root, "a sheet file",
                   {"$schema", "flipsheet",  "source",      "import",   "grid",    "rects",         "frame_ms",
                    "filter",  "soft_edges", "palette",     "pivot",    "clips",   "removed_clips", "pivots",
                    "boxes",   "sockets",    "nine_slices", "emitters", "facings", "machines",      "art"});
        if (root["grid"] && root["rects"]) {
            root["rects"].fail("a sheet file takes 'grid' or 'rects', but not both");
        }
        const Value source = root["source"];
        const bool is_list = source.kind() == Kind::array;
        if (is_list && source.size() == 0) {
            source.fail("'source' lists no images");
        }
        return {.schema = std::string(root["$schema"].string_or("")),
                .sources = is_list ? list_of(source, [&](const Value& item) { return strip(item); })
                                   : std::vector{path(source)},
                .source_is_list = is_list,
                .import = if_given(root["import"], import_from).value_or(LoadOptions{}),
                .frame_ms = if_given(root["frame_ms"], positive_from).value_or(0),
                .grid = if_given(root["grid"],
                                 [&](const Value& grid) {
                                     return Lined<Grid>{grid_from(grid), line(grid)};
                                 }),
                .rects = if_given(root["rects"],
                                  [&](const Value& rects) {
                                      return Lined<std::vector<Rect>>{rects_from(rects), line(rects)};
                                  }),
                .filter = if_given(root["filter"],
                                   [](const Value& name) { return read_enum<Filter>(name, filter_spellings); }),
                .soft_edges = if_given(root["soft_edges"], [](const Value& value) { return value.boolean(); }),
                .palette = if_given(root["palette"], [&](const Value& value) { return path(value); }),
                .pivot = if_given(root["pivot"], point_from),
                .clips = unique(root["clips"], "clips", [&](const Value& item) { return clip(item); }),
                .removed_clips = list_of(root["removed_clips"],
                                         [&](const Value& name) {
                                             return Lined<std::string>{text_from(name), line(name)};
                                         }),
                .pivots = shapes(root["pivots"], "a pivot", {"frames", "at"}, point_from),
                .boxes = shapes(root["boxes"], "a box", {"name", "frames", "rect"}, rect_from),
                .sockets = shapes(root["sockets"], "a socket", {"name", "frames", "at"}, point_from),
                .nine_slices = shapes(root["nine_slices"], "a nine-slice", {"frames", "borders"}, borders_from),
                .emitters = list_of(root["emitters"], [&](const Value& item) { return emitter(item); }),
                .facings = facings(root),
                .machines = machines(root),
                .art = if_given(root["art"], art_from),
                .has_lines = true,
                .has_comments = has_comments(root.tree().text())};
    }

    [[nodiscard]] std::vector<Lined<FacingSet>> facings(const Value& parent) const {
        return unique(parent["facings"], "sets of facings", [&](const Value& value) {
            check_keys(value, "a set of facings", {"name", "clips"});
            const auto clip_name = [](const Value& name) { return name ? text_from(name) : std::string(); };
            return Lined<FacingSet>{{text_from(value["name"]), list_of(value["clips"], clip_name)}, line(value)};
        });
    }

    [[nodiscard]] std::vector<MachineEntry> machines(const Value& parent) const {
        return unique(parent["machines"], "machines", [&](const Value& value) {
            check_keys(value, "a machine", {"name", "states", "transitions"});
            return MachineEntry{text_from(value["name"]),
                                unique(value["states"], "states", [&](const Value& item) { return state(item); }),
                                list_of(value["transitions"], [&](const Value& item) { return transition(item); }),
                                line(value)};
        });
    }

private:
    [[nodiscard]] int line(const Value& value) const {
        return static_cast<int>(std::ranges::lower_bound(line_ends_, value.offset()) - line_ends_.begin()) + 1;
    }

    /// A list of things whose names differ.
    template <class Read>
    static std::vector<std::invoke_result_t<Read, Value>> unique(const Value& list, std::string_view what, Read read) {
        std::set<std::string> names;
        return list_of(list, [&](const Value& value) {
            auto item = read(value);
            if (!names.insert(item.name).second) {
                value.fail(concat("two ", what, " are called ", cite(item.name)));
            }
            return item;
        });
    }

    [[nodiscard]] SourceEntry path(const Value& value) const { return {.path = text_from(value), .line = line(value)}; }

    [[nodiscard]] SourceEntry strip(const Value& value) const {
        if (value.kind() != Kind::object) {
            return path(value);
        }
        check_keys(value, "a strip", {"file", "grid"});
        return {text_from(value["file"]), if_given(value["grid"], grid_from), line(value)};
    }

    [[nodiscard]] std::optional<std::vector<FrameRef>> frames(const Value& list) const {
        return list_if_given(list, [&](const Value& value) {
            return value.kind() == Kind::string ? FrameRef{text_from(value), line(value)}
                                                : FrameRef{value.integer(), line(value)};
        });
    }

    [[nodiscard]] ClipEntry clip(const Value& value) const {
        check_keys(
            value, "a clip",
            {"name", "from", "frames", "fps", "durations_ms", "direction", "repeat", "loop", "markers", "windows"});
        if (value["fps"] && value["durations_ms"]) {
            value["fps"].fail("a clip takes 'fps' or 'durations_ms', but not both");
        }
        return {.name = text_from(value["name"]),
                .from = if_given(value["from"], text_from).value_or(""),
                .frames = frames(value["frames"]),
                .fps = if_given(value["fps"], positive_from).value_or(0),
                .durations_ms = durations_from(value["durations_ms"]),
                .direction =
                    if_given(value["direction"],
                             [](const Value& name) { return read_enum<Direction>(name, direction_spellings); }),
                .repeat = if_given(value["repeat"], [](const Value& count) { return count.integer(); }),
                .loop = if_given(value["loop"], range_from),
                .markers = list_if_given(value["markers"], marker_from),
                .windows = list_if_given(value["windows"], window_from),
                .line = line(value)};
    }

    /// The last of `keys` holds the shape.
    template <class Shape>
    std::vector<ShapeEntry<Shape>> shapes(const Value& list, std::string_view what,
                                          std::initializer_list<std::string_view> keys,
                                          Shape (*read)(const Value&)) const {
        return list_of(list, [&](const Value& value) {
            check_keys(value, what, keys);
            const Value shape = value[*(keys.end() - 1)];
            const bool is_null = !shape && shape.offset() != value.offset();
            return ShapeEntry<Shape>{*keys.begin() == "name" ? text_from(value["name"]) : "", frames(value["frames"]),
                                     is_null ? std::nullopt : std::optional(read(shape)), line(value)};
        });
    }

    [[nodiscard]] EmitterEntry emitter(const Value& value) const {
        check_keys(value, "an emitter",
                   {"name",      "clip",         "rate",    "delay_ms", "duration_ms", "bursts",    "warm",
                    "area",      "extent",       "offset",  "life_ms",  "speed",       "direction", "angle",
                    "spin",      "size",         "gravity", "drag",     "sizes",       "colors",    "opacities",
                    "fits_clip", "faces_motion", "follows", "additive"});
        return {text_from(value["name"]), emitter_from(value), line(value)};
    }

    [[nodiscard]] Lined<SheetState> state(const Value& value) const {
        check_keys(value, "a state", {"name", "clip", "speed"});
        return {
            {text_from(value["name"]), text_from(value[value["clip"] ? "clip" : "name"]), value["speed"].number_or(1)},
            line(value)};
    }

    [[nodiscard]] Lined<Transition> transition(const Value& value) const {
        check_keys(value, "a transition",
                   {"from", "to", "when", "trigger", "at_end", "keep_phase", "window", "fade_ms"});
        std::vector<Condition> when;
        for (const std::vector<Condition>& some : list_of(value["when"], [](const Value& item) {
                 const std::string_view text = item.string();
                 return item.blame([&] { return parse_condition(text); });
             })) {
            when.insert(when.end(), some.begin(), some.end());
        }
        return {{.from = if_given(value["from"], text_from).value_or(""),
                 .to = text_from(value["to"]),
                 .when = std::move(when),
                 .trigger = if_given(value["trigger"], text_from).value_or(""),
                 .at_end = value["at_end"].boolean_or(false),
                 .keep_phase = value["keep_phase"].boolean_or(false),
                 .window = if_given(value["window"], text_from).value_or(""),
                 .fade = value["fade_ms"] ? value["fade_ms"].duration(0.001) : Time{}},
                line(value)};
    }

    std::vector<std::size_t> line_ends_;
};

} // namespace
} // namespace sheet_text

bool is_sheet_file(const File& file, const Value& root) {
    const auto has = [&](std::string_view key) { return root.kind() == Kind::object && root[key]; };
    // An atlas may have such a name too.
    return has("flipsheet") ||
           (lower_case(path_text(file.path.filename())).ends_with(".sheet.json") && !has("frames") && !has("textures"));
}

std::optional<SheetFile> read_sheet_file(const std::filesystem::path& file, const Limits& limits) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        return std::nullopt;
    }
    const LoadOptions options{.limits = limits};
    Importer importer(options);
    const File& content = importer.open(file);
    if (content.bytes.size() > limits.descriptor_bytes || has_pixels(content.bytes)) {
        return std::nullopt;
    }
    std::string text = importer.text_of(content);
    if (!starts_as_json(trim(text)) || trim(text).starts_with('[')) {
        return std::nullopt;
    }
    const Tree tree = parse_json(std::move(text), limits);
    return is_sheet_file(content, tree.root()) ? std::optional(sheet_text::Reader(tree.text()).file(tree.root()))
                                               : std::nullopt;
}

SheetFile parse_sheet_file(std::string text, const Limits& limits) {
    const Tree tree = parse_json(std::move(text), limits);
    return sheet_text::Reader(tree.text()).file(tree.root());
}

Sheet import_sheet_file(Importer& importer, const File& file, const Value& root) {
    SheetFile desc = sheet_text::Reader(root.tree().text()).file(root);
    root.warn_of_repeats(importer);
    const Sheet source =
        cut_source(desc, load_source(desc, file.path, importer.options, importer.referrers), importer.options);
    if (desc.art) {
        for (const std::string& note :
             follow_art(desc, source, std::make_shared<ArtPrints>(prints_of(source, importer.limits)))) {
            importer.warn(note);
        }
    }
    Sheet sheet = build_sheet(desc, source, importer.options);
    SheetInfo& info = sheet.info;
    info.format = "sheet";
    info.files.insert(info.files.begin(), importer.info.files.begin(), importer.info.files.end());
    info.warnings.insert(info.warnings.begin(), importer.info.warnings.begin(), importer.info.warnings.end());
    return sheet;
}

void import_machines(Importer& importer, const Value& parent) {
    const sheet_text::Reader reader(parent.tree().text());
    for (const FacingSet& set : reader.facings(parent)) {
        importer.facing_sets.push_back(set);
    }
    for (const MachineEntry& entry : reader.machines(parent)) {
        importer.machines.push_back(entry.machine());
    }
}

} // namespace flipsheet::formats
