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

/// The SpriteFrames of the node that the options name, or else the scene's first, one of its own if it has any.
Value choose_sprite_frames(Importer& importer, const Document& scene) {
    std::vector<Value> found;
    std::string nodes;
    for (const Value section : scene.tree.root()) {
        const Value used = section["sprite_frames"] ? section["sprite_frames"] : section["frames"];
        if (section.key() == "node" && callee(used).ends_with("Resource")) {
            const auto entry = scene.resources.find({callee(used) == "ExtResource", id_of(used.item(1))});
            const std::string_view name = section["name"].string_or("");
            const std::string& wanted = importer.options.node;
            if (entry != scene.resources.end() && !wanted.empty() &&
                (wanted == name || wanted == concat(section["parent"].string_or(""), "/", name))) {
                return entry->second;
            }
            nodes += nodes.size() < 300 ? concat(nodes.empty() ? "" : ", ", cite(name)) : "";
        } else if (section.key().ends_with("_resource") && section["type"].string_or("") == "SpriteFrames") {
            found.push_back(section);
        }
    }
    if (found.empty()) {
        unsupported("it is a Godot resource, but holds no SpriteFrames");
    }
    if (!importer.options.node.empty()) {
        throw Error(ErrorCode::unknown_name,
                    concat("no node ", cite(importer.options.node), " has SpriteFrames; these do: ", nodes));
    }
    if (found.size() > 1) {
        importer.warn(
            concat("it holds several SpriteFrames, of which only the first was read; the option `node` chooses among ",
                   nodes));
    }
    const auto own = std::ranges::find(found, "sub_resource", &Value::key);
    return own != found.end() ? *own : found.front();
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
                clip.durations.push_back(duration_of(is_bare ? std::nullopt : std::optional(step["duration"]), fps));
            }
        }
        if (fps == 0) {
            clip.repeat = 0;
            importer_.warn(concat("animation ", cite(clip.name), " has a speed of 0, so it stays on its first frame"));
        }
        importer_.add_clip(std::move(clip));
    }

    /// The document that holds the SpriteFrames to read, and their section.
    std::pair<const Document*, Value> find_sprite_frames(const Document& scene) {
        if (scene.type() == "SpriteFrames") {
            return {&scene, main_of(scene)};
        }
        const Value section = choose_sprite_frames(importer_, scene);
        if (section.key() == "sub_resource") {
            return {&scene, section};
        }
        const File& file = open(section, scene.file);
        return at_place(path_text(file.path),
                        [&] { return std::pair(&document_of(file), main_of(document_of(file))); });
    }

private:
    /// Godot shows a frame for at least a hundredth of the usual time.
    static Time duration_of(const std::optional<Value>& relative, double fps) {
        const auto share = [fps](double part) { return to_time(std::chrono::duration<double>(part / fps)); };
        return relative && *relative ? std::max(relative->duration(1 / fps), share(0.01)) : share(1);
    }

    static Value main_of(const Document& document) {
        if (!document.main) {
            corrupt("it has no [resource] section");
        }
        return *document.main;
    }

    const Document& document_of(const File& file) {
        if (!documents_.contains(&file)) {
            if (file.bytes.starts_with("RS")) {
                refuse_unknown(file.bytes);
            }
            documents_.try_emplace(&file, file, importer_.text_of(file), importer_.limits)
                .first->second.tree.root()
                .warn_of_repeats(importer_);
        }
        return documents_.at(&file);
    }

    File& open(const Value& external, const File& from) {
        const std::string_view named = external["path"].string();
        try {
            return find(named, from);
        } catch (const Error& error) {
            const bool may_have_moved = error.code() == ErrorCode::io && external["uid"];
            external.fail(concat(error.what(),
                                 may_have_moved
                                     ? "; if it was moved, Godot finds it by its uid, so save this file again in Godot"
                                     : ""),
                          error.code());
        }
    }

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
        if (!section["atlas"]) {
            importer_.warn(concat("the AtlasTexture ", cite(section["id"] ? id_of(section["id"]) : ""),
                                  " has no image, so its frames are blank"));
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
        File& file = open(section, document.file);
        const std::string name = path_text(file.path.filename());
        if (!lower_case(name).ends_with(".tres")) {
            const int page = section.blame([&] { return importer_.add_page(file); });
            const Size size = importer_.page_size(page);
            return {name, {.page = page, .trimmed = {1.0 * size.width, 1.0 * size.height}}, true};
        }
        return at_place(path_text(file.path), [&] {
            const Document& other = document_of(file);
            Texture texture = read_inner(other, main_of(other), other.type(), depth);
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

} // namespace

void import_godot(Importer& importer, const File& file, std::string text) {
    importer.info.format = "godot";
    const Document document(file, std::move(text), importer.limits);
    GodotReader reader(importer, file);
    document.tree.root().warn_of_repeats(importer);
    const auto [holder, sprite_frames] = reader.find_sprite_frames(document);
    for (const Value animation : sprite_frames["animations"]) {
        reader.read_animation(*holder, animation);
    }
}

} // namespace flipsheet::formats
