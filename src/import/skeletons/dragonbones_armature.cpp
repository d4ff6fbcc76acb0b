// One armature of a DragonBones file: its bones, slots, skins and constraints.

#include "import/skeletons/dragonbones.hpp"
#include "math/affine.hpp"
#include "math/rect.hpp"
#include "pose/mesh_layout.hpp"

namespace flipsheet::formats::dragonbones {
namespace {

Affine placement_from(const Value& transform) {
    const BoneDesc own = transform_from(transform);
    return {{turning_by(own.rotation).x * own.scale.x, turning_by(own.rotation + own.skew).y * own.scale.y},
            own.position};
}

Affine matrix_from(std::span<const float> six) { return {{{six[0], six[1]}, {six[2], six[3]}}, {six[4], six[5]}}; }

/// One that flattens the plane has none, and gives what changes nothing.
Affine inverse_of(const Affine& affine) {
    const std::array axes{affine.matrix.solve({1, 0}), affine.matrix.solve({0, 1}), affine.undo(Vec2{})};
    return are_in_range(axes) ? Affine{{axes[0], axes[1]}, axes[2]} : Affine{};
}

std::vector<Vec2> points_from(const Value& list) {
    const std::vector<float> numbers = reals_of(list);
    if (numbers.size() % 2 != 0) {
        list.must_be("pairs of numbers");
    }
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        points.emplace_back(numbers[i], numbers[i + 1]);
    }
    return points;
}

std::string_view skin_name(const Value& name) { return name.string_or("") == "default" ? "" : name.string_or(""); }

class ArmatureReader {
public:
    ArmatureReader(Document& document, const Value& value) : document_(document), value_(value) {}

    Skeleton read() && {
        desc_.name = value_["name"].string_or("");
        const double rate = value_["frameRate"].number_or(0);
        armature_.frame_rate = rate != 0 ? rate : document_.root()["frameRate"].number_or(24);
        armature_.frame_rate = armature_.frame_rate != 0 ? armature_.frame_rate : 24;
        read_bones();
        read_slots();
        read_iks();
        read_skins();
        UniqueNames names;
        for (const Value animation : value_["animation"]) {
            AnimationDesc& own = desc_.animations.emplace_back(read_animation(document_, armature_, animation));
            own.name = names.claim(own.name);
        }
        if (value_["path"].size() > 0) {
            document_.ignore("path constraints were");
        }
        return make_skeleton(document_.importer, std::move(desc_), value_);
    }

private:
    /// A mesh that takes its vertices from another, which may come later.
    struct SharedMesh {
        int item;
        std::string_view slot;
        Value display;
    };

    void read_bones() {
        for (const Value bone : value_["bone"]) {
            armature_.bones.emplace(bone["name"].string(), static_cast<int>(desc_.bones.size()));
            BoneDesc& own = desc_.bones.emplace_back(transform_from(bone["transform"]));
            own.name = bone["name"].string();
            own.length = real_or(bone["length"], 0);
            own.inherits_position = bone["inheritTranslation"].boolean_or(true);
            own.inherits_rotation = bone["inheritRotation"].boolean_or(true);
            own.inherits_scale = bone["inheritScale"].boolean_or(true);
            own.inherits_reflection = bone["inheritReflection"].boolean_or(true);
            if (bone["segmentX"] || bone["vertices"]) {
                document_.ignore("the grids of surface bones were");
            }
        }
        for (auto own = desc_.bones.begin(); const Value bone : value_["bone"]) {
            own++->parent =
                bone["parent"].string_or("").empty() ? -1 : number_named(armature_.bones, bone["parent"], "bone");
        }
    }

    void read_slots() {
        for (const Value slot : value_["slot"]) {
            const Value blend = slot["blendMode"];
            const std::string mode =
                blend.kind() == Kind::number ? std::to_string(blend.integer()) : lower_case(blend.string_or("normal"));
            const bool adds = mode == "add" || mode == "1";
            if (!adds && mode != "normal" && mode != "0" && !mode.empty()) {
                document_.ignore(concat("the blend mode ", cite(mode), " was"));
            }
            armature_.slots.emplace(slot["name"].string(), static_cast<int>(desc_.bone_slots.size()));
            desc_.bone_slots.push_back(
                {std::string(slot["name"].string()), number_named(armature_.bones, slot["parent"], "bone"),
                 slot["displayIndex"].integer_or(0), color_from(document_, slot["color"]), adds});
        }
        armature_.displays.resize(desc_.bone_slots.size());
    }

    void read_iks() {
        for (const Value ik : value_["ik"]) {
            const int bone = number_named(armature_.bones, ik["bone"], "bone");
            armature_.iks.emplace(ik["name"].string_or(""), static_cast<int>(desc_.iks.size()));
            desc_.iks.push_back(
                {std::string(ik["name"].string_or("")), bone, number_named(armature_.bones, ik["target"], "bone"),
                 ik["chain"].integer_or(0) > 0 && desc_.bones[bone].parent >= 0, ik["bendPositive"].boolean_or(true),
                 std::clamp(real_or(ik["weight"], 1), 0.0F, 1.0F)});
        }
    }

    /// The item of the default skin at that place of a slot's displays. It is nothing unless that skin has one.
    int default_item(int slot, std::size_t place) {
        std::vector<int>& items = armature_.displays[slot];
        while (items.size() <= place) {
            items.push_back(static_cast<int>(desc_.items.size()));
            desc_.items.push_back({.kind = ItemDesc::Kind::nothing});
        }
        return items[place];
    }

    void read_skin(const Value& skin, bool is_default) {
        SkinDesc own{
            std::string(is_default && skin_name(skin["name"]).empty() ? "default" : skin["name"].string_or(""))};
        for (const Value entry : skin["slot"]) {
            const int slot = number_named(armature_.slots, entry["name"], "slot");
            std::size_t place = 0;
            for (const Value display : entry["display"]) {
                document_.importer.spend_entries(1);
                const int replaced = default_item(slot, place++);
                const int item = is_default ? replaced : static_cast<int>(desc_.items.size());
                desc_.items.resize(std::max<std::size_t>(desc_.items.size(), item + 1U));
                desc_.items[item] = display ? read_display(display) : ItemDesc{.kind = ItemDesc::Kind::nothing};
                own.items.emplace_back(replaced, item);
                if (desc_.items[item].kind == ItemDesc::Kind::mesh) {
                    note_mesh(item, entry["name"].string(), is_default ? "" : skin["name"].string_or(""), display);
                }
            }
            document_.importer.spend_entries(armature_.displays[slot].size());
            for (; !is_default && place < armature_.displays[slot].size(); ++place) {
                own.items.emplace_back(armature_.displays[slot][place], -1);
            }
        }
        desc_.skins.push_back(std::move(own));
    }

    void note_mesh(int item, std::string_view slot, std::string_view skin, const Value& display) {
        if (display["share"]) {
            shared_.push_back({item, slot, display});
        } else {
            geometries_.insert_or_assign(item, display);
        }
        armature_.meshes.emplace(std::array{slot, display["name"].string_or(""), skin}, item);
    }

    void read_skins() {
        std::vector<Value> skins;
        for (const Value skin : value_["skin"]) {
            skins.push_back(skin);
        }
        std::ranges::stable_sort(skins, {}, [](const Value& skin) { return !skin_name(skin["name"]).empty(); });
        std::ranges::for_each(skins, [&](const Value& skin) { read_skin(skin, desc_.skins.empty()); });
        for (const auto& [item, slot, display] : shared_) {
            const int source = armature_.find_mesh(slot, display["share"].string(), skin_name(display["skin"]));
            if (source < 0 || !geometries_.contains(source)) {
                display["share"].fail(
                    concat("slot ", cite(slot), " has no mesh ", cite(display["share"].string()), " to share"));
            }
            ItemDesc& own = desc_.items[item];
            read_geometry(geometries_.at(source), *document_.picture(path_of(display)), own);
            own.deforms_as = display["inheritDeform"].boolean_or(display["inheritFFD"].boolean_or(true)) ? source : -1;
        }
        for (int slot = 0; slot < std::ssize(desc_.bone_slots); ++slot) {
            default_item(slot, 0); // So that a game can put an image in a slot that is empty.
            int& item = desc_.bone_slots[slot].item;
            item = item >= 0 && item < std::ssize(armature_.displays[slot]) ? armature_.displays[slot][item] : -1;
        }
    }

    static std::string_view path_of(const Value& display) {
        return display["path"].string_or("").empty() ? display["name"].string_or("") : display["path"].string();
    }

    static std::string type_of(const Value& type) {
        constexpr std::array names{"image", "armature", "mesh", "boundingbox", "path"};
        const int number = type.kind() == Kind::number ? type.integer() : -1;
        return number >= 0 && number < std::ssize(names) ? names[number] : lower_case(type.string_or("image"));
    }

    ItemDesc read_display(const Value& display) {
        const std::string type = type_of(display["type"]);
        ItemDesc item{std::string(path_of(display)), ItemDesc::Kind::nothing, placement_from(display["transform"])};
        if (type == "boundingbox") {
            const Vec2 half = Vec2{real_or(display["width"], 0), real_or(display["height"], 0)} * 0.5F;
            item.kind = ItemDesc::Kind::box;
            item.area = display["vertices"] ? around_all(points_from(display["vertices"])) : Bounds{-half, half};
            if (display["vertices"] ||
                (display["subType"].kind() == Kind::string && display["subType"].string() == "ellipse")) {
                document_.importer.warn(
                    "a bounding box that is a polygon or an ellipse became the rectangle around it");
            }
        } else if (type == "armature") {
            read_nested(display, item);
        } else if (type != "image" && type != "mesh") {
            document_.ignore(concat("displays of type ", cite(type), " were"));
        } else if (const Picture* picture = display.blame([&] { return document_.picture(item.name); })) {
            item.frame = picture->frame;
            type == "mesh" ? read_mesh(display, *picture, item) : read_image(display, *picture, item);
        }
        return item;
    }

    static void read_image(const Value& display, const Picture& picture, ItemDesc& item) {
        item.kind = ItemDesc::Kind::image;
        item.pivot = times(picture.size, {real_or(display["pivot"]["x"], 0.5F), real_or(display["pivot"]["y"], 0.5F)});
        item.area = shifted(picture.area, -item.pivot);
        item.placement.matrix = item.placement.matrix * Mat2{{picture.scale, 0}, {0, picture.scale}};
    }

    void read_nested(const Value& display, ItemDesc& item) {
        const std::optional<Value> armature = document_.armature(item.name);
        if (!armature) {
            return;
        }
        const auto [known, is_new] = nested_.try_emplace(armature->offset(), static_cast<int>(desc_.nested.size()));
        if (is_new) {
            desc_.nested.push_back(document_.skeleton(*armature));
            armature_.nested.push_back(*armature);
        }
        const Skeleton& nested = desc_.nested[item.skeleton = known->second];
        const std::string_view own = played_by(display["actions"]);
        item.kind = ItemDesc::Kind::skeleton;
        item.animation =
            nested.find_animation(own.empty() ? played_by((*armature)["defaultActions"]) : own).value_or(0);
        if (std::ranges::any_of(nested.desc().animations,
                                [](const AnimationDesc& each) { return !each.events.empty(); })) {
            document_.ignore(concat("the events of the nested armature ", cite(item.name), " were"));
        }
    }

    void read_mesh(const Value& display, const Picture& picture, ItemDesc& item) {
        item.kind = ItemDesc::Kind::mesh;
        if (!display["share"]) {
            read_geometry(display, picture, item);
        }
    }

    void read_geometry(const Value& display, const Picture& picture, ItemDesc& item) const {
        document_.importer.spend_entries(display["vertices"].size() + display["triangles"].size() +
                                         display["weights"].size());
        item.mesh.vertices = points_from(display["vertices"]);
        item.mesh.uvs = points_from(display["uvs"]);
        for (Vec2& uv : item.mesh.uvs) {
            uv = times(picture.area.low + times(uv, picture.area.high - picture.area.low),
                       {1 / picture.size.x, 1 / picture.size.y});
        }
        for (const Value corner : display["triangles"]) {
            if (corner.integer() < 0 || corner.integer() >= std::ssize(item.mesh.vertices)) {
                corner.fail(concat("the mesh ", cite(item.name), " has no vertex ", corner.integer()));
            }
            item.mesh.triangles.push_back(static_cast<std::uint16_t>(corner.integer()));
        }
        if (const std::string_view fault = fault_of(item.mesh); !fault.empty()) {
            display.fail(fault);
        }
        if (display["weights"].size() > 0) {
            read_weights(display, item);
        }
    }

    void read_weights(const Value& display, ItemDesc& item) const {
        const std::vector<float> slot_pose = reals_of(display["slotPose"]);
        const std::vector<float> bone_poses = reals_of(display["bonePose"]);
        if (slot_pose.size() != 6 || bone_poses.size() % 7 != 0 || bone_poses.size() / 7 > Skeleton::max_bones) {
            display.fail(
                "a mesh with weights needs 6 numbers as its 'slotPose', and 7 for each bone as its 'bonePose'");
        }
        std::map<float, std::uint16_t> bindings;
        for (std::span rest(bone_poses); !rest.empty(); rest = rest.subspan(7)) {
            bindings.emplace(rest[0], static_cast<std::uint16_t>(item.bindings.size()));
            item.bindings.push_back(
                {static_cast<int>(rest[0]), inverse_of(matrix_from(rest.subspan(1))) * matrix_from(slot_pose)});
        }
        const std::vector<float> weights = reals_of(display["weights"]);
        std::span rest(weights);
        for (std::size_t vertex = 0; vertex < item.mesh.vertices.size(); ++vertex) {
            const std::size_t count = rest.empty() ? 0 : static_cast<std::size_t>(std::max(rest[0], 0.0F));
            if (rest.size() < 1 + 2 * count) {
                display["weights"].fail(concat("the weights end before those of vertex ", vertex));
            }
            for (std::size_t i = 1; i < 1 + 2 * count; i += 2) {
                if (!bindings.contains(rest[i])) {
                    display["weights"].fail(concat("vertex ", vertex, " follows bone ", static_cast<int>(rest[i]),
                                                   ", which is not in 'bonePose'"));
                }
                item.weights.push_back(
                    {static_cast<std::uint16_t>(vertex), bindings[rest[i]], std::clamp(rest[i + 1], 0.0F, 1.0F)});
            }
            rest = rest.subspan(1 + 2 * count);
        }
    }

    Document& document_;
    Value value_;
    Armature armature_;
    SkeletonDesc& desc_ = armature_.desc;
    std::map<std::size_t, int> nested_; ///< By the offset of its armature.
    std::map<int, Value> geometries_;   ///< The display of each mesh that has vertices of its own.
    std::vector<SharedMesh> shared_;
};

} // namespace

int Armature::find_mesh(std::string_view slot, std::string_view name, std::string_view skin) const {
    auto found = meshes.find({slot, name, skin});
    found = found != meshes.end() ? found : meshes.lower_bound({slot, name, ""});
    return found != meshes.end() && found->first[0] == slot && found->first[1] == name ? found->second : -1;
}

BoneDesc transform_from(const Value& transform) {
    const bool has_skews = !transform["rotate"] && !transform["skew"];
    const float rotation = short_way(angle_from(transform[has_skews ? "skY" : "rotate"]));
    return {.position = {real_or(transform["x"], 0), real_or(transform["y"], 0)},
            .rotation = rotation,
            .skew = short_way(has_skews ? short_way(angle_from(transform["skX"])) - rotation
                                        : angle_from(transform["skew"])),
            .scale = {real_or(transform["scX"], 1), real_or(transform["scY"], 1)}};
}

Color color_from(Document& document, const Value& color) {
    for (const char* offset : {"rO", "gO", "bO", "aO"}) {
        if (color[offset].number_or(0) != 0) {
            document.ignore("the offsets of colours were");
        }
    }
    const auto channel = [&](std::string_view key) { return channel_of(real_or(color[key], 100) / 100); };
    return {channel("rM"), channel("gM"), channel("bM"), channel("aM")};
}

std::string_view played_by(const Value& actions) {
    if (actions.kind() == Kind::string) {
        return actions.string();
    }
    for (const Value action : actions) {
        if (action["gotoAndPlay"]) {
            return action["gotoAndPlay"].string();
        }
        if (const Value type = action["type"];
            type.kind() == Kind::string ? type.string() == "play" : type.integer_or(0) == 0) {
            return action["name"].string_or("");
        }
    }
    return {};
}

Skeleton read_armature(Document& document, const Value& armature) { return ArmatureReader(document, armature).read(); }

} // namespace flipsheet::formats::dragonbones
