#include "apps/cli/maps_and_fonts.hpp"
#include "apps/cli/outputs.hpp"

#include <algorithm>

namespace flipsheet::tool {
namespace {

InputKind kind_of_file(const std::filesystem::path& file, const Limits& limits) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> extensions) {
        return std::ranges::any_of(extensions,
                                   [&](std::string_view extension) { return has_extension(file, extension); });
    };
    if (is_one_of({".tmx", ".tmj", ".tsx", ".tsj", ".ldtk", ".ldtkl"})) {
        return InputKind::map;
    }
    if (is_one_of({".world"})) {
        return InputKind::world;
    }
    if (is_one_of({".fnt", ".ttf", ".otf", ".ttc", ".woff", ".woff2"})) {
        return InputKind::font;
    }
    std::error_code failure;
    if (!is_one_of({".json", ".xml", ".txt"}) || std::filesystem::file_size(file, failure) > limits.descriptor_bytes ||
        failure) {
        return InputKind::sheet;
    }
    std::string text(
        at_place(path_text(file), [&] { return std::string(as_chars(read_file(file, limits.descriptor_bytes))); }));
    std::erase(text, '\0'); // What is looked for is ASCII, so this is all that UTF-16 needs.
    const auto has = [&](std::string_view mark) { return text.find(mark) != std::string::npos; };
    if ((has("\"tilewidth\"") && has("\"layers\"")) || (has("<map") && has("tilewidth=")) ||
        (has("\"jsonVersion\"") && has("\"defs\""))) {
        return InputKind::map;
    }
    return has("lineHeight=") && has("xadvance=") ? InputKind::font : InputKind::sheet;
}

} // namespace

InputKind kind_of_input(const Arguments& arguments) {
    const InputKind kind = kind_of_file(arguments.inputs.front(), arguments.load_options().limits);
    const auto only_for = [&](const std::string& option, bool fits, std::string_view what) {
        if (arguments.has(option) && !fits) {
            throw UsageError(concat("--", option, " is only for ", what));
        }
    };
    only_for("level", kind == InputKind::map, "a map");
    only_for("text", kind == InputKind::font, "a font");
    only_for("fallback", kind == InputKind::font, "a font");
    only_for("font-size", kind == InputKind::font, "a font");
    only_for("at", kind != InputKind::font, "a sheet or a map");
    only_for("skin", kind == InputKind::sheet, "a skeleton");
    only_for("clip", kind == InputKind::sheet, "a sheet");
    for (const Option& option : loading_options()) {
        only_for(option.name, kind == InputKind::sheet || option.name == "limit", "a sheet");
    }
    return kind;
}

std::vector<Option> with_map_and_font_options(std::vector<Option> own) {
    own.push_back({"level", "NAME", "The level of an LDtk project (default: the first)"});
    own.push_back({"font-size", "PX", "The size of a TrueType font (default: 16)"});
    return own;
}

TileMap load_input_map(const Arguments& arguments) {
    return load_map(arguments.inputs.front(), {.level = arguments.has("level") ? arguments.text("level") : "",
                                               .limits = arguments.load_options().limits});
}

MapWorld load_input_world(const Arguments& arguments) {
    return load_world(arguments.inputs.front(), {.limits = arguments.load_options().limits});
}

FontSheet load_given_font(const Arguments& arguments, const std::filesystem::path& file) {
    const bool has_size = has_extension(file, ".ttf") || has_extension(file, ".otf") || has_extension(file, ".ttc") ||
                          file == arguments.inputs.front();
    return load_font(file, {.size = static_cast<float>(has_size ? arguments.integer_or("font-size", 16, 1, 4096) : 16),
                            .limits = arguments.load_options().limits});
}

} // namespace flipsheet::tool
