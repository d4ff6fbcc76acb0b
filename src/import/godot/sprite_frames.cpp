// Godot's SpriteFrames, as a resource of its own or within a scene.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet::formats {

namespace fs = std::filesystem;

namespace {

/// The name in a call such as `SubResource("id")`; empty for any other value.
std::string_view callee(const Value& value) { return value.kind() == Kind::object ? value["()"].string_or("") : ""; }

/// Godot 3 numbers its resources.
std::string id_of(const Value& value) {
    return value.kind() == Kind::number ? std::to_string(value.integer()) : std::string(value.string());
}

struct Area {
    Pair at{};
    Pair size{};
};

Area read_area(const Value& value) {
    if (!value) {
        return {};
    }
    if (!callee(value).starts_with("Rect2") || value.size() != 5) {
        value.must_be("a Rect2 of four numbers");
    }
    return {{value.item(1).number(), value.item(2).number()}, {value.item(3).number(), value.item(4).number()}};
}

/// One text file, with its resources by their ids.
struct Document {
    Document(const File& source, std::string text, const Limits& limits)
        : file(source), tree(parse_godot(std::move(text), limits)) {
        for (const Value section : tree.root()) {
            if (section.key() == "ext_resource" || section.key() == "sub_resource") {
                resources.try_emplace({section.key() == "ext_resource", id_of(section["id"])}, section);
            } else if (section.key() == "resource") {
                main = section;
            }
        }
    }

    [[nodiscard]] std::string_view type() const { return tree.root().item(0)["type"].string_or(""); }

    const File& file;
    Tree tree;
    std::map<std::pair<bool, std::string>, Value> resources; ///< By whether it is external, and id.
    std::optional<Value> main;
};

struct Texture {
    std::string name{};
    Region region{};
    bool is_image = false;
    int frame = -1; ///< Once a clip has used it.
};

/// The part `area` of a texture, in whose own margin it may lie.
Region crop(const Texture& whole, Area area) {
    const Region& inner = whole.region;
    if (whole.is_image) {
        return {.page = inner.page, .at = area.at, .trimmed = area.size};
    }
    const Pair low{std::max(area.at.x, inner.offset.x), std::max(area.at.y, inner.offset.y)};
    const Pair high{std::min(area.at.x + area.size.x, inner.offset.x + inner.trimmed.x),
                    std::min(area.at.y + area.size.y, inner.offset.y + inner.trimmed.y)};
    return {.page = inner.page,
            .at = {inner.at.x + low.x - inner.offset.x, inner.at.y + low.y - inner.offset.y},
            .trimmed = {std::max(0.0, high.x - low.x), std::max(0.0, high.y - low.y)},
            .offset = {low.x - area.at.x, low.y - area.at.y}};
}

class GodotReader {
public:
    GodotReader(Importer& importer, const File& file)
        : importer_(importer), above_(folders_above(file.folder(), importer)) {
        above_.insert(above_.begin(), file.folder());
        const auto root = std::ranges::find_if(
            above_, [&](const fs::path& folder) { return importer.exists(folder / "project.godot"); });
        if (root != above_.end()) {
            project_ = *root;
        }
    }

    void read_animation(const Document& document, const Value& animation) {
        const Value name = animation["name"];
        const Value speed = animation["speed"];
        const Value loop = animation["loop"];
        const Value steps = animation["frames"];
        if (!name || !speed || !loop || steps.size() == 0) {
            return importer_.warn(concat("animation ", cite(name.string_or("")),
                                         " lacks a name, a speed, a loop or frames, and was skipped"));
        }
        const int mode = loop.kind() == Kind::boolean ? static_cast<int>(loop.boolean()) : loop.integer();
        if (mode < 0 || mode > 2) {
            loop.must_be("true, false, 0, 1 or 2");
        }
        const double fps = speed.number();
        if (fps < 0) {
            speed.must_be("zero or more");
        }
        ClipDesc clip{.name = std::string(name.string()),
                      .direction = mode == 2 ? Direction::pingpong : Direction::forward,
                      .repeat = mode == 0 ? 1 : 0};
        for (const Value step : steps) {
            const bool is_bare = !callee(step).empty() || !step;
            clip.frames.push_back(frame_of(document, is_bare ? step : step["texture"]));
            if (fps == 0) {
                clip.durations.push_back(clip.durations.empty() ? Time{importer_.options.frame_duration}
                                                                : Time::zero());
            } else {
                clip.durations.push_back(is_bare || !step["duration"] ? to_time(std::chrono::duration<double>(1 / fps))
                                                                      : step["duration"].duration(1 / fps));
            }
        }
        if (fps == 0) {
            clip.repeat = 0;
            importer_.warn(concat("animation ", cite(clip.name), " has a speed of 0, so it stays on its first frame"));
        }
        importer_.add_clip(std::move(clip));
    }

private:
    int frame_of(const Document& document, const Value& reference) {
        Texture& texture = resolve(document, reference, 1);
        if (texture.frame < 0) {
            texture.frame = reference.blame([&] { return importer_.add_region(texture.name, texture.region); });
        }
        return texture.frame;
    }

    Texture& resolve(const Document& document, const Value& reference, int depth) {
        if (!reference) {
            return blank_;
        }
        const std::string_view kind = callee(reference);
        if (kind != "ExtResource" && kind != "SubResource") {
            reference.must_be("a texture");
        }
        const std::string id = id_of(reference.item(1));
        const auto entry = document.resources.find({kind == "ExtResource", id});
        if (entry == document.resources.end()) {
            reference.fail(concat("there is no ", kind, " ", cite(id)));
        }
        const Value& section = entry->second;
        if (const auto known = textures_.find(&section); known != textures_.end()) {
            return known->second;
        }
        reference.blame([&] { check_nesting(depth, importer_.limits); });
        Texture texture = kind == "ExtResource" ? read_external(document, section, depth)
                                                : read_inner(document, section, section["type"].string(), depth);
        texture.name = texture.name.empty() ? id : texture.name;
        return textures_[&section] = std::move(texture);
    }

    Texture read_inner(const Document& document, const Value& section, std::string_view type, int depth) {
        if (type == "CanvasTexture") {
            const Texture& diffuse = resolve(document, section["diffuse_texture"], depth + 1);
            return {.region = diffuse.region, .is_image = diffuse.is_image};
        }
        if (type != "AtlasTexture") {
            section.fail(concat("a texture of type ", cite(type), " is not supported; use an image or an AtlasTexture"),
                         ErrorCode::unsupported);
        }
        const Texture& atlas = resolve(document, section["atlas"], depth + 1);
        const Pair whole = atlas.region.size.value_or(atlas.region.trimmed);
        Area area = read_area(section["region"]);
        area.size = {std::floor(area.size.x), std::floor(area.size.y)};
        area.size = {area.size.x == 0 ? whole.x : area.size.x, area.size.y == 0 ? whole.y : area.size.y};
        const Area margin = read_area(section["margin"]);
        Region region = crop(atlas, area);
        region.offset = {region.offset.x + margin.at.x, region.offset.y + margin.at.y};
        region.size = {area.size.x + margin.size.x, area.size.y + margin.size.y};
        return {.name = std::string(section["resource_name"].string_or("")), .region = region};
    }

    Texture read_external(const Document& document, const Value& section, int depth) {
        const std::string_view named = section["path"].string();
        File& file = *section.blame([&] { return &find(named, document.file); });
        const std::string name = path_text(file.path.filename());
        if (!lower_case(name).ends_with(".tres")) {
            const int page = section.blame([&] { return importer_.add_page(file); });
            const Size size = importer_.page_size(page);
            return {name, {.page = page, .trimmed = {1.0 * size.width, 1.0 * size.height}}, true};
        }
        return at_place(path_text(file.path), [&] {
            if (!documents_.contains(&file)) {
                documents_.try_emplace(&file, file, importer_.text_of(file), importer_.limits);
            }
            const Document& other = documents_.at(&file);
            if (!other.main) {
                corrupt("it has no [resource] section");
            }
            Texture texture = read_inner(other, *other.main, other.type(), depth);
            texture.name = name;
            return texture;
        });
    }

    /// "res://" is the folder of project.godot. Without that, it is the nearest folder from which the path leads on.
    File& find(std::string_view named, const File& from) {
        constexpr std::string_view scheme = "res://";
        if (!named.starts_with(scheme)) {
            return importer_.find(named, from.folder());
        }
        named.remove_prefix(scheme.size());
        if (project_) {
            return importer_.find(named, *project_);
        }
        importer_.warn("there is no project.godot above it, so the folder of res:// was guessed");
        return importer_.find_from(named, from.folder(), above_);
    }

    Importer& importer_;
    std::vector<fs::path> above_;
    std::optional<fs::path> project_;
    std::map<const File*, Document> documents_;
    std::map<const Value*, Texture> textures_;
    Texture blank_{.name = "null"};
};

Value sprite_frames_of(Importer& importer, const Document& document) {
    if (document.type() == "SpriteFrames" && document.main) {
        return *document.main;
    }
    std::optional<Value> found;
    for (const Value section : document.tree.root()) {
        if (section.key() == "sub_resource" && section["type"].string_or("") == "SpriteFrames") {
            if (found) {
                importer.warn("it holds several SpriteFrames, of which only the first was read");
            }
            found = found.value_or(section);
        }
    }
    if (found) {
        return *found;
    }
    if (document.type() == "SpriteFrames") {
        corrupt("it has no [resource] section");
    }
    unsupported("it is a Godot resource, but holds no SpriteFrames");
}

} // namespace

void import_godot(Importer& importer, const File& file, std::string text) {
    importer.info.format = "godot";
    const Document document(file, std::move(text), importer.limits);
    GodotReader reader(importer, file);
    for (const Value animation : sprite_frames_of(importer, document)["animations"]) {
        reader.read_animation(document, animation);
    }
}

} // namespace flipsheet::formats
