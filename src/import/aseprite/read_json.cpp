// What Aseprite adds to TexturePacker's JSON: durations, tags, slices and user data.

#include "import/aseprite/metadata.hpp"
#include "import/formats.hpp"
#include "import/parse/spellings.hpp"
#include "import/parse/tree.hpp"

#include <set>

namespace flipsheet::formats {
namespace {

aseprite::Tag read_tag(const Value& value, int frame_count) {
    aseprite::Tag tag{.name = std::string(value["name"].string()),
                      .frames = {value["from"].integer(), value["to"].integer()},
                      .repeat = value["repeat"].integer_or(0),
                      .text = std::string(value["data"].string_or(""))};
    const auto [first, last] = tag.frames;
    if (first < 0 || last < first || last >= frame_count) {
        value.fail(concat("tag ", cite(tag.name), " runs from frame ", first, " to ", last, ", but the file has ",
                          frame_count, " frames; export all of them, empty ones too"));
    }
    const Value direction = value["direction"];
    if (const auto found = spelt<Direction>(lower_case(direction.string_or("forward")), direction_spellings)) {
        tag.direction = *found;
        return tag;
    }
    direction.must_be("forward, reverse, pingpong or pingpong_reverse");
}

aseprite::Slice read_slice(Importer& importer, const Value& value) {
    aseprite::Slice slice{.name = std::string(value["name"].string())};
    for (const Value key : value["keys"]) {
        const Value bounds = key["bounds"];
        slice.keys.push_back(
            {key["frame"].integer_or(0),
             {bounds["x"].integer(), bounds["y"].integer(), bounds["w"].integer(), bounds["h"].integer()}});
        if (const Value pivot = key["pivot"]) {
            slice.keys.back().pivot = {pivot["x"].integer(), pivot["y"].integer()};
        }
        if (key["center"]) {
            importer.warn("nine-slice borders were ignored");
        }
    }
    return slice;
}

/// Tags count one sprite's frames, even where the export has split its layers, left out empty frames or added other
/// sprites. Then the numbers in the frames' names jump, or start again where no tag does.
void warn_of_jumps(Importer& importer, const std::vector<aseprite::Tag>& tags) {
    std::set<int> starts;
    for (const aseprite::Tag& tag : tags) {
        starts.insert(tag.frames.first);
    }
    std::optional<double> last;
    for (int frame = 0; !tags.empty() && frame < importer.frame_count(); ++frame) {
        const std::optional<NumberedName> name = split_number(importer.frame_name(frame));
        const std::optional<double> number = name ? parse_number(name->number) : std::nullopt;
        if (last && number && *number != *last + 1 && (*number > *last || !starts.contains(frame))) {
            return importer.warn(concat("the frames' numbers jump at ", cite(importer.frame_name(frame)),
                                        ", so tags may show the wrong ones; export one sprite, with its layers "
                                        "merged and its empty frames"));
        }
        last = number;
    }
}

} // namespace

bool is_aseprite_json(const Value& root) {
    const Value frames = root["frames"];
    const Value app = root["meta"]["app"];
    return !root["textures"] && frames.size() > 0 &&
           (frames.item(0)["duration"] || root["meta"]["frameTags"] ||
            (app.kind() == Kind::string && lower_case(app.string()).find("aseprite") != std::string::npos));
}

Durations import_aseprite_json(Importer& importer, const Value& root) {
    importer.info.format = "aseprite-json";
    const Value meta = root["meta"];
    aseprite::Metadata metadata;
    for (const Value frame : root["frames"]) {
        const Value duration = frame["duration"];
        metadata.durations.push_back(duration ? duration.duration(0.001) : Time{importer.options.frame_duration});
    }
    // Only its place numbers a frame, so a formatter that has put "10" before "2" has changed the animation.
    std::vector<std::string_view> names;
    for (const Value frame : root["frames"]) {
        names.push_back(frame.key());
    }
    if (std::ranges::is_sorted(names) && !std::ranges::is_sorted(names, natural_less)) {
        importer.warn("its frames seem to have been sorted by name since the export, and may play out of order");
    }
    for (const Value tag : meta["frameTags"]) {
        metadata.tags.push_back(read_tag(tag, importer.frame_count()));
    }
    warn_of_jumps(importer, metadata.tags);
    for (const Value slice : meta["slices"]) {
        metadata.slices.push_back(read_slice(importer, slice));
    }
    for (const Value layer : meta["layers"]) {
        for (const Value cel : layer["cels"]) {
            if (const std::string_view text = cel["data"].string_or(""); !text.empty()) {
                metadata.texts.emplace(cel["frame"].integer(), text);
            }
        }
    }
    add_clips_and_shapes(importer, metadata);
    set_pivots(importer, metadata);
    return std::move(metadata.durations);
}

} // namespace flipsheet::formats
