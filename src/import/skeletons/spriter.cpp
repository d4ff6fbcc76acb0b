// Spriter's SCML: the file, its images, and one entity. Its y runs up, and is turned over here.

#include "import/skeletons/spriter.hpp"
#include "import/formats.hpp"
#include "math/rect.hpp"

namespace flipsheet::formats {
namespace spriter {
namespace {

std::optional<float> given_real(const Value& value) { return value ? std::optional(real_or(value, 0)) : std::nullopt; }

/// In pixels from the top left. `defaults` may have a pivot for what the key leaves out.
Vec2 pivot_in(Vec2 size, const std::array<std::optional<float>, 2>& pivot, const Value& defaults) {
    return times(size, {pivot[0].value_or(real_or(defaults["pivot_x"], 0)),
                        1 - pivot[1].value_or(real_or(defaults["pivot_y"], 1))});
}

} // namespace

std::vector<Value> elements(const Value& parent, std::string_view tag) {
    std::vector<Value> found;
    for (const Value element : parent) {
        if (element.key() == tag && element.kind() == Kind::object) {
            found.push_back(element);
        }
    }
    return found;
}

std::map<int, Value> elements_by_id(const Value& parent, std::string_view tag) {
    std::map<int, Value> found;
    for (const Value& element : elements(parent, tag)) {
        if (const int id = element["id"].integer_or(static_cast<int>(found.size()));
            !found.emplace(id, element).second) {
            element.fail(concat("two of ", cite(tag), " have the id ", id));
        }
    }
    return found;
}

Entity::Entity(Importer& target, const File& file, const Value& root, const Value& entity)
    : importer(target), desc{.name = std::string(entity["name"].string_or("")), .distorts_children = false} {
    std::map<const File*, int> added;
    for (const auto& [folder_id, folder] : elements_by_id(root, "folder")) {
        for (const auto& [id, element] : elements_by_id(folder, "file")) {
            Source& own = files_.emplace(FileId{folder_id, id}, Source{element}).first->second;
            if (element["type"].string_or("image") != "image") {
                continue;
            }
            const std::string_view name = element["name"].string();
            File* image = nullptr;
            try {
                image = &importer.find(name.substr(name.starts_with('/') && !name.starts_with("//") ? 1 : 0),
                                       file.folder());
            } catch (const Error& error) {
                own.failure = error;
                continue;
            }
            own.frame = element.blame([&] { return add_picture_once(importer, *image, name, added); });
        }
    }
    for (const Value& info : elements(entity, "obj_info")) {
        infos_.emplace(info["name"].string_or(""), info);
    }
}

int Entity::bone(const std::string& name) {
    const auto [known, is_new] = bones_.try_emplace(name, static_cast<int>(desc.bones.size()));
    if (is_new) {
        const auto info = infos_.find(name);
        const bool is_bone = info != infos_.end() && info->second["type"].string_or("") == "bone";
        desc.bones.push_back({.name = name, .length = is_bone ? real_or(info->second["w"], 0) : 0});
    }
    return known->second;
}

int Entity::slot(const std::string& name) {
    const auto [known, is_new] = slots_.try_emplace(name, static_cast<int>(desc.bone_slots.size()));
    if (is_new) {
        desc.bone_slots.push_back({name, bone(name)});
    }
    return known->second;
}

const Entity::Source& Entity::source(FileId id, const Value& user) const {
    const auto found = files_.find(id);
    if (found == files_.end()) {
        user.fail(concat("there is no file ", id.second, " in folder ", id.first));
    }
    return found->second;
}

std::string Entity::sound_name(const Value& object) const {
    const Source& own = source({object["folder"].integer(), object["file"].integer()}, object);
    return path_text(utf8_path(own.element["name"].string()).stem());
}

int Entity::image_item(FileId id, const Pivot& pivot, const Value& user) {
    const auto [known, is_new] = images_.try_emplace({id, pivot}, static_cast<int>(desc.items.size()));
    if (!is_new) {
        return known->second;
    }
    const Source& own = source(id, user);
    if (own.frame < 0) {
        own.element.fail(own.failure ? own.failure->what() : "it is shown, but is not an image",
                         own.failure ? own.failure->code() : ErrorCode::corrupt);
    }
    importer.spend_entries(1, own.element["name"].string());
    const Vec2 size{importer.frame(own.frame).size.width, importer.frame(own.frame).size.height};
    const Vec2 point = pivot_in(size, pivot, own.element);
    desc.items.push_back({.name = std::string(own.element["name"].string()),
                          .frame = own.frame,
                          .pivot = point,
                          .area = {-point, size - point}});
    return known->second;
}

int Entity::image_item(const Value& object) {
    const FileId id{object["folder"].integer_or(-1), object["file"].integer_or(-1)};
    return std::min(id.first, id.second) < 0
               ? -1
               : image_item(id, {given_real(object["pivot_x"]), given_real(object["pivot_y"])}, object);
}

int Entity::box_item(const std::string& name, const Value& object) {
    const Pivot pivot{given_real(object["pivot_x"]), given_real(object["pivot_y"])};
    const auto [known, is_new] = boxes_.try_emplace({name, pivot}, static_cast<int>(desc.items.size()));
    if (is_new) {
        const Value info = infos_.contains(name) ? infos_.at(name) : object;
        const Vec2 size{real_or(info["w"], 0), real_or(info["h"], 0)};
        const Vec2 point = pivot_in(size, pivot, info);
        desc.items.push_back({.name = name, .kind = ItemDesc::Kind::box, .area = {-point, size - point}});
    }
    return known->second;
}

void Entity::read_character_maps(const Value& entity) {
    const std::map<std::pair<FileId, Pivot>, int> shown = images_;
    for (const Value& map : elements(entity, "character_map")) {
        SkinDesc skin{std::string(map["name"].string_or(""))};
        for (const Value& entry : elements(map, "map")) {
            const FileId from{entry["folder"].integer(), entry["file"].integer()};
            const FileId to{entry["target_folder"].integer_or(-1), entry["target_file"].integer_or(-1)};
            for (auto item = shown.lower_bound({from, {}}); item != shown.end() && item->first.first == from; ++item) {
                importer.spend_entries(1);
                skin.items.emplace_back(
                    item->second, std::min(to.first, to.second) < 0 ? -1 : image_item(to, item->first.second, entry));
            }
        }
        desc.skins.push_back(std::move(skin));
    }
}

} // namespace spriter

void import_spriter(Importer& importer, const File& file, const Value& root) {
    if (const Value version = root["scml_version"]; !version.string_or("1").starts_with('1')) {
        version.fail(concat("its SCML version is ", cite(version.string()), ", and only 1.0 is supported"),
                     ErrorCode::unsupported);
    }
    if (const Value atlas = root["atlas"]; atlas.kind() == Kind::object) {
        atlas.fail(
            "its images are in an atlas, which is not supported; load the project that has the images themselves",
            ErrorCode::unsupported);
    }
    importer.info.format = "spriter";
    importer.sampling = root["pixel_mode"].boolean_or(false) ? Sampling{} : Sampling{Filter::linear, Edge::soft};
    const Value chosen = chosen_skeleton(importer, spriter::elements(root, "entity"), root, "entity");
    spriter::Entity entity(importer, file, root, chosen);
    UniqueNames names;
    for (const Value& animation : spriter::elements(chosen, "animation")) {
        AnimationDesc own = read_animation(entity, animation);
        own.name = names.claim(own.name);
        entity.desc.animations.push_back(std::move(own));
    }
    for (AnimationDesc& animation : entity.desc.animations) {
        for (Keyframe<std::vector<int>>& key : animation.parents) {
            importer.spend_entries(entity.desc.bones.size() - key.value.size());
            key.value.resize(entity.desc.bones.size(), AnimationDesc::absent);
        }
    }
    entity.read_character_maps(chosen);
    importer.skeleton = make_skeleton(importer, std::move(entity.desc), chosen);
}

} // namespace flipsheet::formats
