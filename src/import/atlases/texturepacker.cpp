// TexturePacker's JSON, hash or array, with what Phaser 3 and PixiJS add to it.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace flipsheet::formats {
namespace {

Region read_region(Importer& importer, const Value& entry, int page) {
    refuse_polygon(entry);
    const Value rect = entry["frame"];
    Region region{.page = page,
                  .at = rect.pair("x", "y"),
                  .trimmed = rect.pair("w", "h"),
                  .rotation = entry["rotated"].boolean_or(false) ? Rotation::clockwise : Rotation::none};
    const Value source_size = entry["sourceSize"];
    if (entry["trimmed"].boolean_or(true) && source_size) {
        const Value offset = entry["spriteSourceSize"];
        region.offset = offset ? offset.pair("x", "y") : Pair{};
        region.size = source_size.pair("w", "h");
    }
    if (const Value pivot = entry["anchor"] ? entry["anchor"] : entry["pivot"]) {
        const Pair size = region.size.value_or(region.trimmed);
        region.pivot = {pivot["x"].number() * size.x, pivot["y"].number() * size.y};
        if (const Value other = entry["pivot"];
            other && (other["x"].number() != pivot["x"].number() || other["y"].number() != pivot["y"].number())) {
            importer.warn("where a frame's 'pivot' differs from its 'anchor', the 'pivot' was ignored");
        }
    }
    return region;
}

/// PixiJS has the borders, and Phaser the rectangle between them.
void read_borders(Importer& importer, const Value& entry, int frame, Pair size) {
    std::array<double, 4> sides{};
    if (const Value borders = entry["borders"]) {
        sides = {borders["left"].number(), borders["top"].number(), borders["right"].number(),
                 borders["bottom"].number()};
    } else if (const Value center = entry["scale9Borders"]) {
        const auto [x, y] = center.pair("x", "y");
        sides = {x, y, size.x - x - center["w"].number(), size.y - y - center["h"].number()};
    } else {
        return;
    }
    entry.blame([&] { importer.add_borders(frame, sides); });
}

class Reader {
public:
    explicit Reader(Importer& importer) : importer_(importer) {}

    /// One file's frames and the names in its animations.
    void read_pack(const File& file, const Value& root) {
        if (root.kind() == Kind::object && (root["ATLAS"] || root["ANIMATION"] || root["AN"])) {
            root.fail(
                "it is an Adobe Animate texture atlas or sprite map, which is not supported; use Generate Sprite Sheet",
                ErrorCode::unsupported);
        }
        if (root.kind() != Kind::object || !(root["frames"] || root["textures"])) {
            root.fail("it is JSON, but has neither the 'frames' nor the 'textures' of an atlas",
                      ErrorCode::unsupported);
        }
        has_indices_ = static_cast<bool>(root["meta"]["flipsheet"]);
        // Aseprite numbers its frames by their place, and some of its exports give them all one name.
        is_aseprite_ = !has_indices_ && is_aseprite_json(root);
        const Value frames = root["frames"];
        root.warn_of_repeats(importer_, is_aseprite_ ? &frames : nullptr);
        if (const Value textures = root["textures"]) {
            for (const Value texture : textures) {
                read_page(file, texture, texture["frames"], textures.size() == 1);
            }
        } else {
            read_page(file, root["meta"], root["frames"], true);
        }
        for (const Value animation : root["animations"]) {
            read_animation(animation);
        }
    }

    /// The packs name each other, so only those of the first are followed.
    void read_related(const File& first, const Value& names) {
        std::set<std::filesystem::path> seen{first.path.lexically_normal()};
        for (const Value name : names) {
            if (name.kind() != Kind::string) {
                continue;
            }
            const File& file = *name.blame([&] { return &importer_.find(name.string(), first.folder()); });
            if (seen.insert(file.path.lexically_normal()).second) {
                at_place(path_text(file.path),
                         [&] { read_pack(file, parse_json(importer_.text_of(file), importer_.limits).root()); });
            }
        }
    }

    void restore_order() { importer_.reorder(indices_); }

    void add_clips() {
        animations_.empty() ? importer_.add_numbered_clips() : add_animations();
        if (has_durations_ && !importer_.has_clips()) {
            importer_.add_default_clip();
        }
    }

    void add_animations() {
        std::unordered_map<std::string_view, int> numbers;
        for (int frame = 0; frame < importer_.frame_count(); ++frame) {
            numbers.try_emplace(importer_.frame_name(frame), frame);
        }
        for (Animation& animation : animations_) {
            if (animation.is_joined) {
                std::ranges::sort(animation.frames, natural_less);
                animation.frames.erase(std::unique(animation.frames.begin(), animation.frames.end()),
                                       animation.frames.end());
            }
            ClipDesc clip{.name = animation.name};
            for (const std::string& name : animation.frames) {
                if (const auto found = numbers.find(name); found != numbers.end()) {
                    clip.frames.push_back(found->second);
                } else {
                    importer_.warn(concat("animation ", cite(clip.name), " names ", cite(name),
                                          ", which is no frame and was skipped"));
                }
            }
            if (clip.frames.empty()) {
                importer_.warn(concat("animation ", cite(clip.name), " has no frames and was skipped"));
            } else {
                importer_.add_clip(std::move(clip));
            }
        }
    }

private:
    struct Animation {
        std::string name;
        std::vector<std::string> frames{};
        bool is_joined = false; ///< Several packs each gave their part of it.
    };

    void read_page(const File& file, const Value& about, const Value& frames, bool is_only) {
        if (!frames) {
            frames.must_be("a list");
        }
        const std::size_t count = frames.size();
        frames.blame([&] { importer_.expect_frames(count); });
        if (importer_.frame_count() == 0) {
            importer_.info.scale = about["scale"].scale();
        }
        const Value image = about["image"];
        const PageDesc desc{.named = image.string_or(""),
                            .size = {about["size"]["w"].number_or(0), about["size"]["h"].number_or(0)},
                            .premultiplied = about["premultiplyAlpha"].boolean_or(false),
                            .is_only = is_only,
                            .normal_map = about["normalMap"].string_or("")};
        const int page = image.blame([&] { return importer_.add_page(file, desc); });
        if (is_aseprite_) {
            std::ranges::for_each(frames.with_replaced(), [&](const Value& entry) { read_frame(frames, entry, page); });
            return;
        }
        for (const Value entry : frames) {
            read_frame(frames, entry, page);
        }
    }

    void read_frame(const Value& frames, const Value& entry, int page) {
        const std::string_view name = frames.kind() == Kind::object ? entry.key() : name_in_array(entry);
        Region region = read_region(importer_, entry, page);
        if (is_aseprite_) {
            correct_aseprite_region(entry, region);
        }
        const int frame = entry.blame([&] { return importer_.add_region(name, region); });
        if (has_indices_) {
            indices_.push_back(entry["index"].integer());
            return;
        }
        read_borders(importer_, entry, frame, region.size.value_or(region.trimmed));
        if (const Value duration = entry["duration"]) {
            importer_.set_duration(frame, duration.duration(0.001));
            has_durations_ = true;
        }
    }

    /// Empty, which names it by its number, if the exporter gave none or a number.
    static std::string_view name_in_array(const Value& entry) {
        const Value name = entry["filename"] ? entry["filename"] : entry["name"];
        return name.kind() == Kind::string ? name.string() : "";
    }

    void read_animation(const Value& list) {
        if (list.kind() != Kind::array || list.key().empty()) {
            return importer_.warn("animations that are not named lists of frames were ignored");
        }
        std::vector<std::string> names;
        for (const Value name : list) {
            names.emplace_back(name.string());
        }
        const auto [place, is_new] = animation_places_.try_emplace(std::string(list.key()), animations_.size());
        if (is_new) {
            animations_.push_back({place->first, std::move(names)});
        } else if (Animation& earlier = animations_[place->second]; earlier.frames != names) {
            earlier.frames.insert(earlier.frames.end(), names.begin(), names.end());
            earlier.is_joined = true;
            importer_.warn(
                concat("the parts of animation ", cite(earlier.name), " were joined in the order of their names"));
        }
    }

    Importer& importer_;
    std::vector<Animation> animations_;
    std::map<std::string, std::size_t> animation_places_;
    std::vector<int> indices_;
    bool has_indices_ = false;
    bool has_durations_ = false;
    bool is_aseprite_ = false;
};

} // namespace

void import_texturepacker(Importer& importer, const File& file, const Value& root) {
    importer.info.format = "texturepacker";
    Reader reader(importer);
    reader.read_pack(file, root);
    if (root["meta"]["flipsheet"]) {
        reader.restore_order();
        import_packed(importer, root);
    } else if (is_aseprite_json(root)) {
        import_aseprite_json(importer, root);
        reader.add_animations();
    } else {
        if (const Value app = root["meta"]["app"]; app.kind() == Kind::string) {
            importer.note_exporter(app.string());
        }
        reader.read_related(file, root["meta"]["related_multi_packs"]);
        reader.add_clips();
    }
}

} // namespace flipsheet::formats
