// DragonBones JSON: the file, its version, and where its pictures are.

#include "import/skeletons/dragonbones.hpp"
#include "import/formats.hpp"
#include "math/rect.hpp"

namespace flipsheet::formats {
namespace dragonbones {
namespace {

void check_version(const Value& root) {
    const auto is_known = [](const Value& version) {
        const std::string_view text = version.kind() == Kind::string ? version.string() : "";
        const double number = version.kind() == Kind::number
                                  ? version.number()
                                  : parse_number(text.substr(0, text.find('.', 2))).value_or(0);
        return number >= 4 && number <= 5.5;
    };
    if (const Value version = root["version"]; !is_known(version) && !is_known(root["compatibleVersion"])) {
        version.fail(concat("its DragonBones version is ",
                            version.kind() == Kind::string ? cite(version.string()) : "unknown",
                            ", and only 4.0 to 5.5 are supported; export it as 5.5"),
                     ErrorCode::unsupported);
    }
}

Region region_from(const Value& entry, int page) {
    const auto pair = [&](std::string_view x, std::string_view y) {
        return Pair{entry[x].number_or(0), entry[y].number_or(0)};
    };
    Region region{.page = page, .at = pair("x", "y"), .trimmed = entry.pair("width", "height")};
    if (entry["rotated"].boolean_or(false)) {
        region.rotation = Rotation::clockwise;
        std::swap(region.trimmed.x, region.trimmed.y);
    }
    if (const Pair size = pair("frameWidth", "frameHeight"); size.x > 0 && size.y > 0) {
        region.offset = {-pair("frameX", "frameY").x, -pair("frameX", "frameY").y};
        region.size = size;
    }
    return region;
}

} // namespace

Document::Document(Importer& target, const File& file, const Value& root)
    : importer(target), file_(file), root_(root), stem_(path_text(file.path.stem())) {
    stem_.resize(stem_.size() - (lower_case(stem_).ends_with("_ske") ? 4 : 0));
    for (const Value each : root["armature"]) {
        armatures_.emplace(each["name"].string_or(""), each);
    }
    if (root["armature"]) {
        check_version(root);
        find_atlases();
    }
}

void Document::read_atlas(const File& file, const Value& atlas, bool is_only) {
    has_atlas_ = true;
    const PageDesc desc{.named = atlas["imagePath"].string_or(""),
                        .size = {atlas["width"].number_or(0), atlas["height"].number_or(0)},
                        .is_only = is_only};
    const int page = atlas.blame([&] { return importer.add_page(file, desc); });
    const auto scale = static_cast<float>(1 / atlas["scale"].scale());
    for (const Value entry : atlas["SubTexture"]) {
        const std::string_view name = entry["name"].string();
        const Region region = region_from(entry, page);
        const int number = entry.blame([&] { return importer.add_region(name, region); });
        const Frame& frame = importer.frame(number);
        pictures_.emplace(name,
                          Picture{number, {frame.size.width, frame.size.height}, to_bounds(frame.trimmed()), scale});
    }
}

/// Returns false if there is no such file, or it is not an atlas.
bool Document::try_atlas(const std::filesystem::path& path, bool is_only) {
    if (path == file_.path || !importer.exists(path)) {
        return false;
    }
    return at_place(path_text(path), [&] {
        const File& file = importer.open(path);
        std::string text = importer.text_of(file);
        if (text.find("\"SubTexture\"") == std::string::npos) {
            return false;
        }
        const Tree tree = parse_json(std::move(text), importer.limits);
        read_atlas(file, tree.root(), is_only);
        return true;
    });
}

void Document::find_atlases() {
    for (const Value atlas : root_["textureAtlas"]) {
        read_atlas(file_, atlas, false);
    }
    const std::filesystem::path folder = file_.folder();
    const std::string own_name = path_text(utf8_path(root_["name"].string_or("")).filename());
    for (const std::string& stem : {stem_ + "_tex", own_name + "_tex", stem_ + "_texture", std::string("texture")}) {
        if (has_atlas_ || try_atlas(folder / utf8_path(stem + ".json"), true)) {
            return;
        }
        for (int page = 0; try_atlas(folder / utf8_path(concat(stem, "_", page, ".json")), true) || page == 0; ++page) {
        }
    }
    std::vector<std::string> others =
        has_atlas_ || !importer.on_disk() ? std::vector<std::string>() : Importer::list(folder);
    std::erase_if(others, [this](const std::string& name) {
        return !lower_case(name).ends_with(".json") || lower_case(name).ends_with(".sheet.json") ||
               utf8_path(name) == file_.path.filename();
    });
    if (others.size() == 1 && try_atlas(folder / utf8_path(others[0]), true)) {
        importer.warn(concat("there is no ", cite(stem_ + "_tex.json"), ", so ", cite(others[0]), " was read instead"));
    }
}

const Picture* Document::picture(std::string_view name) {
    if (const auto found = pictures_.find(name); found != pictures_.end()) {
        return &found->second;
    }
    if (has_atlas_) {
        importer.warn(concat("the atlas has no picture ", cite(name), ", so nothing is drawn for it"));
        return nullptr;
    }
    // An export without an atlas has a folder of images.
    const std::string file = concat(name, ".png");
    for (const std::string& folder : {stem_ + "_texture/", std::string("texture/")}) {
        if (importer.exists(file_.folder() / utf8_path(folder + file))) {
            const int number =
                add_picture_once(importer, importer.find(folder + file, file_.folder()), name, loose_images_);
            const Vec2 size{importer.frame(number).size.width, importer.frame(number).size.height};
            return &pictures_.emplace(name, Picture{number, size, {{}, size}}).first->second;
        }
    }
    throw Error(ErrorCode::io, concat("cannot find its atlas ", cite(stem_ + "_tex.json"), ", or else the image ",
                                      cite(concat(stem_, "_texture/", file))));
}

std::optional<Value> Document::armature(std::string_view name) {
    const auto found = armatures_.find(name);
    if (found == armatures_.end()) {
        importer.warn(concat("there is no armature ", cite(name), " in the file, so nothing is drawn for it"));
        return std::nullopt;
    }
    return found->second;
}

Skeleton Document::skeleton(const Value& armature) {
    const auto [known, is_new] = skeletons_.try_emplace(armature.offset());
    if (!is_new && !known->second) {
        armature.fail(concat("the armature ", cite(armature["name"].string_or("")), " is nested in itself"));
    }
    if (is_new) {
        if (++depth_ > Skeleton::max_nesting) {
            armature.fail(concat("its armatures are nested over ", Skeleton::max_nesting, " deep"),
                          ErrorCode::over_limit);
        }
        known->second = read_armature(*this, armature);
        --depth_;
    }
    return *known->second;
}

} // namespace dragonbones

bool is_dragonbones(const Value& root) {
    return root.kind() == Kind::object && (root["armature"] || root["SubTexture"]) && !root["frames"];
}

void import_dragonbones(Importer& importer, const File& file, const Value& root) {
    importer.info.format = "dragonbones";
    importer.sampling = {Filter::linear, Edge::soft};
    root.warn_of_repeats(importer);
    dragonbones::Document document(importer, file, root);
    if (!root["armature"]) {
        importer.warn(
            "it is only the atlas of a skeleton; to play that, load its file, whose name ends in '_ske.json'");
        document.read_atlas(file, root, true);
        return importer.add_default_clip();
    }
    std::vector<Value> armatures;
    for (const Value armature : root["armature"]) {
        armatures.push_back(armature);
    }
    const Value chosen = chosen_skeleton(importer, armatures, root, "armature");
    importer.skeleton = document.skeleton(chosen);
}

} // namespace flipsheet::formats
