// Cocos2d's property lists: sprite sheets in formats 0 to 3, and animations in versions 1 and 2.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace flipsheet::formats {
namespace {

/// The pairs in a string such as "{{0, 0}, {8, 8}}".
template <std::size_t Count> std::array<Pair, Count> read_pairs(const Value& value) {
    std::string text(value.string());
    std::erase_if(text, [](char c) { return c == '{' || c == '}'; });
    std::string_view rest = text;
    const bool has_count = std::ranges::count(text, ',') == 2 * Count - 1;
    const auto take = [&] {
        const std::size_t length = std::min(rest.find(','), rest.size());
        const std::optional<double> number = parse_number(rest.substr(0, length));
        if (!number || !has_count) {
            value.must_be(Count == 1 ? "like {1,2}" : "like {{1,2},{3,4}}");
        }
        rest.remove_prefix(std::min(length + 1, rest.size()));
        return *number;
    };
    std::array<Pair, Count> pairs;
    for (Pair& pair : pairs) {
        pair = {take(), take()};
    }
    return pairs;
}

Pair pair_or(const Value& value, Pair fallback) { return value ? read_pairs<1>(value)[0] : fallback; }

Region read_region(const Value& entry, int format) {
    Region region;
    Pair shift; // From centre to centre, with y up.
    Pair size;
    if (format == 0) {
        region.at = entry.pair("x", "y");
        region.trimmed = entry.pair("width", "height");
        shift = {entry["offsetX"].number_or(0), entry["offsetY"].number_or(0)};
        size = {std::abs(entry["originalWidth"].number_or(0)), std::abs(entry["originalHeight"].number_or(0))};
    } else {
        const bool is_3 = format == 3;
        const auto [at, trimmed] = read_pairs<2>(entry[is_3 ? "textureRect" : "frame"]);
        region.at = at;
        region.trimmed = is_3 ? pair_or(entry["spriteSize"], trimmed) : trimmed;
        shift = pair_or(entry[is_3 ? "spriteOffset" : "offset"], {});
        size = pair_or(entry[is_3 ? "spriteSourceSize" : "sourceSize"], {});
        region.rotation =
            entry[is_3 ? "textureRotated" : "rotated"].boolean_or(false) ? Rotation::clockwise : Rotation::none;
    }
    size = size.x == 0 || size.y == 0 ? region.trimmed : size;
    region.size = size;
    region.offset = {(size.x - region.trimmed.x) / 2 + shift.x, (size.y - region.trimmed.y) / 2 - shift.y};
    // Some packers round the shift to whole pixels. The engines ignore this rectangle, but it settles that.
    if (const Value exact = entry["sourceColorRect"]) {
        const Pair corner = read_pairs<2>(exact)[0];
        if (std::abs(corner.x - region.offset.x) < 1 && std::abs(corner.y - region.offset.y) < 1) {
            region.offset = corner;
        }
    }
    if (const Value anchor = entry["anchor"]) {
        const Pair fraction = read_pairs<1>(anchor)[0];
        region.pivot = {fraction.x * size.x, (1 - fraction.y) * size.y};
    }
    return region;
}

/// A notification is a dictionary. Each entry gives the marker "key=value", or "key" if the value is not text.
void add_markers(const Value& notification, ClipDesc& clip) {
    const auto index = static_cast<int>(clip.frames.size());
    if (notification.kind() == Kind::string) {
        return clip.markers.push_back({std::string(notification.string()), index});
    }
    for (const Value entry : notification) {
        const bool has_text = entry.kind() == Kind::string && !entry.string().empty();
        if (entry.kind() != Kind::boolean || entry.boolean()) {
            clip.markers.push_back(
                {has_text ? concat(entry.key(), "=", entry.string()) : std::string(entry.key()), index});
        }
    }
}

std::string_view frame_name(const Value& step) {
    return (step.kind() == Kind::object ? step["spriteframe"] : step).string();
}

class CocosReader {
public:
    explicit CocosReader(Importer& importer) : importer_(importer) {}

    void read_sheet(const File& file, const Value& root) {
        const Value metadata = root["metadata"];
        const int format = metadata["format"].integer_or(0);
        if (format < 0 || format > 3) {
            metadata["format"].fail(concat("format ", format, " is not supported, only 0 to 3"),
                                    ErrorCode::unsupported);
        }
        const Value image = metadata["textureFileName"];
        const PageDesc desc{.named = image.string_or(""),
                            .size = pair_or(metadata["size"], {}),
                            .premultiplied = metadata["premultiplyAlpha"].boolean_or(false)};
        const int page = image.blame([&] { return importer_.add_page(file, desc); });
        std::vector<std::pair<std::string_view, int>> aliases;
        for (const Value entry : root["frames"]) {
            refuse_polygon(entry);
            Region region = read_region(entry, format);
            region.page = page;
            const int frame = entry.blame([&] { return importer_.add_region(entry.key(), region); });
            numbers_.try_emplace(std::string(entry.key()), frame);
            for (const Value alias : entry["aliases"]) {
                aliases.emplace_back(alias.string(), frame);
            }
        }
        for (const auto& [name, frame] : aliases) {
            if (const auto [entry, is_new] = numbers_.try_emplace(std::string(name), frame); is_new) {
                importer_.add_alias(name, frame);
            } else if (entry->second != frame) {
                importer_.warn(concat("the alias ", cite(name), " was ignored, since another frame has that name"));
            }
        }
    }

    /// Their paths start at the animation's folder, or at the root of the game's resources somewhere above.
    void read_named_sheets(const File& file, const Value& names) {
        std::set<const File*> seen;
        const std::vector<std::filesystem::path> above = folders_above(file.folder(), importer_);
        for (const Value name : names) {
            const std::string_view named = name.string();
            const File& sheet = *name.blame([&] { return &importer_.find_from(named, file.folder(), above); });
            if (seen.insert(&sheet).second) {
                at_place(path_text(sheet.path), [&] { read_sheet(sheet, parse(sheet).root()); });
            }
        }
    }

    /// Version 1 leaves it to the game to load the sheets, so those beside it that have its frames are taken.
    void read_neighbours(const File& file, const Value& animations) {
        std::set<std::string_view> wanted;
        for (const Value animation : animations) {
            for (const Value step : animation["frames"]) {
                wanted.insert(frame_name(step));
            }
        }
        for (const std::string& name :
             importer_.on_disk() ? SourceFiles::list(file.folder()) : std::vector<std::string>()) {
            const std::filesystem::path path = file.folder() / utf8_path(name);
            if (!lower_case(name).ends_with(".plist") || wanted.empty()) {
                continue;
            }
            if (const std::optional<Tree> tree = parse_if_wanted(path, wanted)) {
                importer_.warn(concat("it names no sprite sheet, so its frames were taken from ", cite(name)));
                at_place(path_text(path), [&] { read_sheet(importer_.open(path), tree->root()); });
            }
        }
        if (importer_.frame_count() == 0) {
            animations.fail("it names no sprite sheet in 'properties.spritesheets', and none beside it has its frames",
                            ErrorCode::io);
        }
    }

    void read_animation(const Value& animation, int version) {
        // Cocos writes "for ever" as -1, signed or not.
        const double loops = animation["loops"].number_or(1);
        const bool endless = animation["loop"].boolean_or(false) || loops < 1 || loops >= 2'147'483'647;
        ClipDesc clip{.name = std::string(animation.key()), .repeat = endless ? 0 : static_cast<int>(loops)};
        const Value unit = animation[version == 1 ? "delay" : "delayPerUnit"];
        const Time delay = unit ? unit.duration(1) : Time::zero();
        for (const Value step : animation["frames"]) {
            const auto frame = numbers_.find(frame_name(step));
            if (frame == numbers_.end()) {
                importer_.warn(concat("animation ", cite(clip.name), " names ", cite(frame_name(step)),
                                      ", which is no frame and was skipped"));
                continue;
            }
            if (step.kind() == Kind::object) {
                add_markers(step["notification"], clip);
                clip.durations.push_back(step["delayUnits"] ? step["delayUnits"].duration(unit.number_or(0))
                                                            : Time::zero());
            } else {
                clip.durations.push_back(delay);
            }
            clip.frames.push_back(frame->second);
        }
        if (std::ranges::count(clip.durations, Time::zero()) == std::ssize(clip.durations)) {
            return importer_.warn(concat("animation ", cite(clip.name), " has no frames or no delay, and was skipped"));
        }
        importer_.add_clip(std::move(clip));
    }

private:
    Tree parse(const File& file) {
        if (file.bytes.starts_with("bplist")) {
            refuse_unknown(file.bytes);
        }
        Tree tree = parse_xml(importer_.text_of(file), importer_.limits);
        tree.root().warn_of_repeats(importer_);
        return tree;
    }

    /// A neighbour that is no sprite sheet is not this file's fault.
    std::optional<Tree> parse_if_wanted(const std::filesystem::path& path, std::set<std::string_view>& wanted) try {
        Tree tree = parse(importer_.open(path));
        std::size_t found = 0;
        for (const Value entry : tree.root()["frames"]) {
            found += wanted.erase(entry.key());
            for (const Value alias : entry["aliases"]) {
                found += wanted.erase(alias.string());
            }
        }
        return found > 0 ? std::optional(std::move(tree)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }

    Importer& importer_;
    std::map<std::string, int, std::less<>> numbers_;
};

} // namespace

void import_cocos(Importer& importer, const File& file, const Value& root) {
    if (root.kind() != Kind::object || !(root["frames"] || root["animations"])) {
        root.fail("it is a property list, but has neither 'frames' nor 'animations'", ErrorCode::unsupported);
    }
    importer.info.format = "cocos";
    CocosReader reader(importer);
    if (root["frames"]) {
        reader.read_sheet(file, root);
    }
    const Value animations = root["animations"];
    if (!animations) {
        return importer.add_numbered_clips();
    }
    const Value format = root["properties"]["format"];
    const int version = format.integer_or(1);
    if (version != 1 && version != 2) {
        format.fail(concat("animations of version ", version, " are not supported, only 1 and 2"),
                    ErrorCode::unsupported);
    }
    reader.read_named_sheets(file, root["properties"]["spritesheets"]);
    if (importer.frame_count() == 0) {
        reader.read_neighbours(file, animations);
    }
    for (const Value animation : animations) {
        reader.read_animation(animation, version);
    }
}

} // namespace flipsheet::formats
