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
    if (entry["borders"] || entry["scale9Borders"]) {
        importer.warn("nine-slice borders were ignored");
    }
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
    }
    return region;
}

class Reader {
public:
    explicit Reader(Importer& importer) : importer_(importer) {}

    /// One file's frames and the names in its animations.
    void read_pack(const File& file, const Value& root) {
        if (root.kind() != Kind::object || !(root["frames"] || root["textures"])) {
            root.fail("it is JSON, but has neither the 'frames' nor the 'textures' of an atlas",
                      ErrorCode::unsupported);
        }
        has_indices_ = static_cast<bool>(root["meta"]["flipsheet"]);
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

    void add_clips() { animations_.empty() ? importer_.add_numbered_clips() : add_animations({}); }

    /// `durations` is empty, or has one for each frame.
    void add_animations(const Durations& durations) {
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
                    if (!durations.empty()) {
                        clip.durations.push_back(durations[static_cast<std::size_t>(found->second)]);
                    }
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
                            .is_only = is_only};
        const int page = image.blame([&] { return importer_.add_page(file, desc); });
        for (const Value entry : frames) {
            const std::string_view name = frames.kind() == Kind::object ? entry.key() : name_in_array(entry);
            const Region region = read_region(importer_, entry, page);
            entry.blame([&] { importer_.add_region(name, region); });
            if (has_indices_) {
                indices_.push_back(entry["index"].integer());
            }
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
};

} // namespace

void import_texturepacker(Importer& importer, const File& file, const Value& root) {
    importer.info.format = "texturepacker";
    Reader reader(importer);
    reader.read_pack(file, root);
    if (const Value extras = root["meta"]["flipsheet"]) {
        reader.restore_order();
        import_packed(importer, extras);
    } else if (is_aseprite_json(root)) {
        reader.add_animations(import_aseprite_json(importer, root));
    } else {
        if (const Value app = root["meta"]["app"]; app.kind() == Kind::string) {
            importer.note_exporter(app.string());
        }
        reader.read_related(file, root["meta"]["related_multi_packs"]);
        reader.add_clips();
    }
}

} // namespace flipsheet::formats
