// What Aseprite adds to TexturePacker's JSON: durations, tags, slices and user data.

#include "import/aseprite/metadata.hpp"
#include "import/formats.hpp"
#include "import/parse/spellings.hpp"
#include "import/parse/tree.hpp"

#include <cmath>
#include <set>

namespace flipsheet::formats {
namespace {

aseprite::Tag read_tag(const Value& value) {
    aseprite::Tag tag{.name = std::string(value["name"].string()),
                      .frames = {value["from"].integer(), value["to"].integer()},
                      .repeat = value["repeat"].integer_or(0),
                      .text = std::string(value["data"].string_or(""))};
    const Value direction = value["direction"];
    if (const auto found = spelt<Direction>(lower_case(direction.string_or("forward")), direction_spellings)) {
        tag.direction = *found;
        return tag;
    }
    direction.must_be("forward, reverse, pingpong or pingpong_reverse");
}

aseprite::Slice read_slice(const Value& value) {
    aseprite::Slice slice{.name = std::string(value["name"].string())};
    for (const Value key : value["keys"]) {
        const Value bounds = key["bounds"];
        slice.keys.push_back(
            {key["frame"].integer_or(0),
             {bounds["x"].integer(), bounds["y"].integer(), bounds["w"].integer(), bounds["h"].integer()}});
        if (const Value pivot = key["pivot"]) {
            slice.keys.back().pivot = {pivot["x"].integer(), pivot["y"].integer()};
        }
        if (const Value center = key["center"]) {
            slice.keys.back().center = {center["x"].integer(), center["y"].integer(), center["w"].integer(),
                                        center["h"].integer()};
        }
    }
    return slice;
}

/// The frames that carry each tag's name, as "hero #run 0.aseprite" does. Empty unless all do, each tag's together.
std::map<std::string_view, IndexRange> ranges_by_name(const Importer& importer) {
    std::map<std::string_view, IndexRange> ranges;
    for (int frame = 0; frame < importer.frame_count(); ++frame) {
        const std::string_view name = importer.frame_name(frame);
        const std::optional<NumberedName> numbered = split_number(name);
        const std::string_view stem = numbered ? numbered->stem : name.substr(0, name.rfind('.'));
        if (stem.find('#') == std::string_view::npos) {
            return {};
        }
        IndexRange& range =
            ranges.try_emplace(stem.substr(stem.find('#') + 1), IndexRange{frame, frame - 1}).first->second;
        if (++range.last != frame) {
            return {};
        }
    }
    return ranges;
}

/// Returns whether the export has only some tags' frames, so that the tags' own numbers do not hold.
bool read_tags(Importer& importer, const Value& list, std::vector<aseprite::Tag>& tags) {
    const std::map<std::string_view, IndexRange> named = ranges_by_name(importer);
    bool by_name = false;
    for (const Value value : list) {
        const aseprite::Tag tag = read_tag(value);
        const auto own = named.find(tag.name);
        by_name |=
            !named.empty() &&
            (tag.frames.last >= importer.frame_count() ||
             (own != named.end() && (own->second.first < tag.frames.first || own->second.last > tag.frames.last)));
    }
    for (const Value value : list) {
        aseprite::Tag tag = read_tag(value);
        if (by_name && !named.contains(tag.name)) {
            importer.warn(concat("tag ", cite(tag.name), " has no frames in this export, and was skipped"));
            continue;
        }
        const auto [first, last] = tag.frames = by_name ? named.at(tag.name) : tag.frames;
        if (first < 0 || last < first || last >= importer.frame_count()) {
            value.fail(concat("tag ", cite(tag.name), " runs from frame ", first, " to ", last, ", but the file has ",
                              importer.frame_count(), " frames; export all of them, empty ones too"));
        }
        tags.push_back(std::move(tag));
    }
    return by_name;
}

bool has_word(std::string_view text, std::string_view word) {
    const std::size_t at = text.rfind(word, text.rfind('.'));
    return at != std::string_view::npos &&
           (at == 0 || std::string_view(" #_-/(").find(text[at - 1]) != std::string_view::npos);
}

/// Tags count one sprite's frames, even where the export has split its layers, left out empty frames or added other
/// sprites. Then the numbers in the frames' names start late, jump, or start again where the name shows no new tag.
void warn_of_jumps(Importer& importer, const std::vector<aseprite::Tag>& tags) {
    std::multimap<int, std::string_view> starts;
    for (const aseprite::Tag& tag : tags) {
        starts.emplace(tag.frames.first, tag.name);
    }
    // Aseprite's own names, which end in its extension, count from 0.
    const bool from_zero = !tags.empty() && importer.frame_name(0).find(".ase") != std::string::npos;
    std::optional<double> last = from_zero ? std::optional(-1.0) : std::nullopt;
    for (int frame = 0; frame < importer.frame_count(); ++frame) {
        const std::string& whole_name = importer.frame_name(frame);
        const std::optional<NumberedName> name = split_number(whole_name);
        const std::optional<double> number = name ? parse_number(name->number) : std::nullopt;
        const auto [first, end] = starts.equal_range(frame);
        const bool starts_tag = std::any_of(
            first, end, [&](const auto& start) { return !from_zero || has_word(whole_name, start.second); });
        if (last && number && *number != *last + 1 && (*number > *last || !starts_tag)) {
            return importer.warn(concat(
                "the frames' numbers jump at ", cite(whole_name),
                ", so clips may show the wrong ones; export one sprite, with its layers merged and its empty frames"));
        }
        last = number;
    }
}

/// Whether some tag's frames all lack its name, which a frame outside the tag has.
bool are_tags_displaced(std::span<const std::string_view> names, std::span<const aseprite::Tag> tags) {
    constexpr std::size_t most_tried = 64;
    return std::ranges::any_of(tags.first(std::min(tags.size(), most_tried)), [&](const aseprite::Tag& tag) {
        const auto first = static_cast<std::size_t>(tag.frames.first);
        const auto end = static_cast<std::size_t>(tag.frames.last) + 1;
        const auto is_its = [&](std::string_view name) { return has_word(name, tag.name); };
        return first < end && end <= names.size() && std::ranges::none_of(names.subspan(first, end - first), is_its) &&
               std::ranges::any_of(names, is_its);
    });
}

} // namespace

bool is_aseprite_json(const Value& root) {
    const Value frames = root["frames"];
    const Value app = root["meta"]["app"];
    const auto is_timed = [](const Value& frame) { return static_cast<bool>(frame["duration"]); };
    return !root["textures"] && frames.size() > 0 &&
           (root["meta"]["frameTags"] ||
            (app.kind() == Kind::string && lower_case(app.string()).find("aseprite") != std::string::npos) ||
            (is_timed(frames.item(0)) && std::ranges::all_of(frames.with_replaced(), is_timed)));
}

void correct_aseprite_region(const Value& entry, Region& region) {
    const Value source = entry["spriteSourceSize"];
    if (!source || region.rotation != Rotation::none) {
        return;
    }
    const Pair size{source["w"].number_or(region.trimmed.x), source["h"].number_or(region.trimmed.y)};
    if (const double both = region.trimmed.x - size.x;
        both > 0 && both == region.trimmed.y - size.y && std::fmod(both, 2) == 0) {
        region.at = {region.at.x + both / 2, region.at.y + both / 2};
        region.trimmed = size;
    }
    // A cell of a split grid has its place on the whole canvas.
    if (region.size && region.size->x > 0 && region.size->y > 0) {
        region.offset = {std::fmod(region.offset.x, region.size->x), std::fmod(region.offset.y, region.size->y)};
    }
}

void import_aseprite_json(Importer& importer, const Value& root) {
    importer.info.format = "aseprite-json";
    const Value meta = root["meta"];
    aseprite::Metadata metadata;
    for (const Value& frame : root["frames"].with_replaced()) {
        const Value duration = frame["duration"];
        metadata.durations.push_back(duration ? duration.duration(0.001) : Time{importer.options.frame_duration});
    }
    // Only its place numbers a frame, so a formatter that has put "10" before "2" has changed the animation.
    std::vector<std::string_view> names;
    for (const Value& frame : root["frames"].with_replaced()) {
        names.push_back(frame.key());
    }
    const bool by_name = read_tags(importer, meta["frameTags"], metadata.tags);
    if (std::ranges::is_sorted(names) &&
        (!std::ranges::is_sorted(names, natural_less) || are_tags_displaced(names, metadata.tags))) {
        importer.warn("its frames seem to have been sorted by name since the export, and may play out of order");
    }
    if (!by_name) {
        warn_of_jumps(importer, metadata.tags);
    }
    for (const Value slice : meta["slices"]) {
        metadata.slices.push_back(read_slice(slice));
    }
    for (const Value layer : meta["layers"]) {
        for (const Value cel : layer["cels"]) {
            if (const std::string_view text = cel["data"].string_or(""); !text.empty()) {
                metadata.texts.emplace(cel["frame"].integer(), text);
            }
        }
    }
    if (by_name && !(metadata.slices.empty() && metadata.texts.empty())) {
        importer.warn("the export has only some of the frames, so slices and user data may be on the wrong ones");
    }
    add_clips_and_shapes(importer, metadata);
    set_pivots(importer, metadata);
}

} // namespace flipsheet::formats
