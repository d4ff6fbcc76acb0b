// One animation of a Spriter entity.

#include "import/skeletons/spriter.hpp"

namespace flipsheet::formats::spriter {
namespace {

Time time_of_key(const Value& key) { return key["time"] ? key["time"].duration(0.001) : Time{}; }

Curve curve_of_key(const Value& key) {
    constexpr std::array<std::string_view, 7> kinds{"instant", "linear",  "quadratic", "cubic",
                                                    "quartic", "quintic", "bezier"};
    const Value type = key["curve_type"];
    const std::string_view name = type.string_or("linear");
    const auto place = static_cast<std::size_t>(std::ranges::find(kinds, name) - kinds.begin());
    if (place == kinds.size()) {
        type.must_be("instant, linear, quadratic, cubic, quartic, quintic or bezier");
    }
    if (place < 2) {
        return {place == 0 ? Curve::Kind::hold : Curve::Kind::linear};
    }
    std::vector values{real_or(key["c1"], 0), real_or(key["c2"], 0), real_or(key["c3"], 0), real_or(key["c4"], 0)};
    if (name == "bezier") {
        return {Curve::Kind::bezier,
                {std::clamp(values[0], 0.0F, 1.0F), values[1], std::clamp(values[2], 0.0F, 1.0F), values[3]}};
    }
    values.resize(place - 1);
    return {Curve::Kind::polynomial, std::move(values)};
}

class AnimationReader {
public:
    AnimationReader(Entity& entity, const Value& value) : entity_(entity), value_(value) {}

    AnimationDesc read() && {
        desc_.name = value_["name"].string_or("").empty() ? "default" : value_["name"].string();
        desc_.length = value_["length"].duration(0.001);
        desc_.repeat = value_["looping"].string_or("true") == "false" ? 1 : 0;
        UniqueNames names;
        for (const auto& [id, timeline] : elements_by_id(value_, "timeline")) {
            const std::string_view name = timeline["name"].string_or("");
            timelines_[id] =
                read_timeline(names.claim(name.empty() ? std::to_string(id) : std::string(name)), timeline);
        }
        read_mainline();
        read_events();
        return std::move(desc_);
    }

private:
    struct Timeline {
        int bone = -1; ///< Negative for one that is ignored.
        int slot = -1;
    };
    struct TimedKey {
        Time time;
        Value key;
    };

    /// In order of time. Where the animation loops, the last also comes before the first, and the first after the last.
    [[nodiscard]] std::vector<TimedKey> keys_of(const Value& line, bool wraps) const {
        std::vector<TimedKey> keys;
        for (const Value& key : elements(line, "key")) {
            keys.push_back({time_of_key(key), key});
        }
        std::ranges::stable_sort(keys, {}, &TimedKey::time);
        if (wraps && desc_.repeat == 0 && keys.size() > 1 && keys.back().time <= desc_.length) {
            const TimedKey first = keys.front();
            const TimedKey last = keys.back();
            keys.insert(keys.begin(), first.time > Time::zero() ? 1 : 0, {last.time - desc_.length, last.key});
            keys.insert(keys.end(), last.time < desc_.length ? 1 : 0, {first.time + desc_.length, first.key});
        }
        return keys;
    }

    /// How far a key turns from the one before, as that one's `spin` says. Both angles are in degrees.
    static float turn_between(float from, float to, int spin) {
        const float whole = to - from;
        return whole + (spin > 0 && whole < 0 ? 360.0F : 0.0F) - (spin < 0 && whole > 0 ? 360.0F : 0.0F);
    }

    Timeline read_timeline(const std::string& name, const Value& timeline) {
        const std::vector<TimedKey> keys = keys_of(timeline, true);
        const std::string_view type =
            timeline["object_type"].string_or(!keys.empty() && keys[0].key["bone"] ? "bone" : "sprite");
        if (type != "bone" && type != "sprite" && type != "box" && type != "point") {
            entity_.importer.warn(concat("objects of type ", cite(type), " were ignored"));
            return {};
        }
        const Timeline own{entity_.bone(name), type == "sprite" || type == "box" ? entity_.slot(name) : -1};
        BoneKeys bone{own.bone};
        SlotKeys slot{own.slot};
        float angle = 0;
        float turned = 0;
        for (int spin = 0; const auto& [time, key] : keys) {
            const Value object = key[key["bone"] ? "bone" : "object"];
            const Curve curve = curve_of_key(key);
            const float before = std::exchange(angle, real_or(object["angle"], 0));
            turned += turn_between(before, angle, spin);
            spin = key["spin"].integer_or(1);
            bone.position.push_back({time, {real_or(object["x"], 0), -real_or(object["y"], 0)}, curve});
            bone.rotation.push_back({time, turned * (-whole_turn / 360), spin == 0 ? Curve{Curve::Kind::hold} : curve});
            bone.scale.push_back({time, {real_or(object["scale_x"], 1), real_or(object["scale_y"], 1)}, curve});
            bone.opacity.push_back({time, real_or(object["a"], 1), curve});
            if (own.slot >= 0) {
                slot.item.push_back(
                    {time, type == "box" ? entity_.box_item(name, object) : entity_.image_item(object)});
            }
        }
        drop_constant(bone.position, Vec2{});
        drop_constant(bone.rotation, 0.0F);
        drop_constant(bone.scale, Vec2{1, 1});
        drop_constant(bone.opacity, 1.0F);
        drop_constant(slot.item, -1);
        desc_.bones.push_back(std::move(bone));
        if (own.slot >= 0) {
            desc_.slot_keys.push_back(std::move(slot));
        }
        return own;
    }

    [[nodiscard]] Timeline timeline_of(const Value& reference) const {
        const auto found = timelines_.find(reference["timeline"].integer());
        if (found == timelines_.end()) {
            reference.fail(concat("there is no timeline ", reference["timeline"].integer(), " in ", cite(desc_.name)));
        }
        return found->second;
    }

    static void add_if_new(Keyframes<std::vector<int>>& keys, Time time, std::vector<int> value) {
        if (keys.empty() || keys.back().value != value) {
            keys.push_back({time, std::move(value)});
        }
    }

    void read_mainline_key(Time time, const Value& key) {
        const std::map<int, Value> bones = elements_by_id(key, "bone_ref");
        std::vector<Value> references = elements(key, "object_ref");
        std::ranges::stable_sort(references, {}, [](const Value& each) { return each["z_index"].integer_or(0); });
        std::ranges::for_each(bones, [&](const auto& entry) { references.push_back(entry.second); });
        entity_.importer.spend_entries(entity_.desc.bones.size());
        std::vector<int> parents(entity_.desc.bones.size(), AnimationDesc::absent);
        std::vector<int> order;
        for (const Value& reference : references) {
            const Timeline own = timeline_of(reference);
            const int parent = reference["parent"].integer_or(-1);
            if (parent >= 0 && !bones.contains(parent)) {
                reference.fail(concat("its parent, the bone ", parent, ", is not in its key"));
            }
            if (own.bone >= 0 &&
                std::exchange(parents[own.bone], parent >= 0 ? timeline_of(bones.at(parent)).bone : -1) ==
                    AnimationDesc::absent &&
                own.slot >= 0) {
                order.push_back(own.slot);
            }
        }
        add_if_new(desc_.parents, time, std::move(parents));
        add_if_new(desc_.order, time, std::move(order));
        if (key["object"].kind() == Kind::object || key["bone"].kind() == Kind::object) {
            entity_.importer.warn("the objects of a mainline that have no timeline were ignored");
        }
    }

    void read_mainline() {
        for (const auto& [time, key] : keys_of(value_["mainline"], false)) {
            read_mainline_key(time, key);
            desc_.pace.push_back({time, time, curve_of_key(key)});
        }
        if (desc_.parents.empty()) {
            desc_.parents.emplace_back();
            desc_.order.emplace_back();
        }
        if (std::ranges::all_of(desc_.pace,
                                [](const Keyframe<Time>& key) { return key.curve.kind == Curve::Kind::linear; })) {
            desc_.pace.clear();
        } else if (desc_.pace.back().time < desc_.length) {
            desc_.pace.push_back({desc_.length, desc_.length});
        }
    }

    void read_events() {
        for (const std::string_view tag : {"eventline", "soundline"}) {
            for (const Value& line : elements(value_, tag)) {
                for (const auto& [time, key] : keys_of(line, false)) {
                    const bool has_file = tag == "soundline" && key["object"]["file"];
                    desc_.events.push_back({time, has_file ? entity_.sound_name(key["object"])
                                                           : std::string(line["name"].string_or(tag))});
                    entity_.importer.spend_entries(1, desc_.events.back().value);
                }
            }
        }
        std::ranges::stable_sort(desc_.events, {}, [](const auto& event) { return Time{event.time}; });
        const std::vector<Value> timelines = elements(value_, "timeline");
        if (value_["meta"] || std::ranges::any_of(timelines, [](const Value& each) { return bool{each["meta"]}; })) {
            entity_.importer.warn("variables and tags were ignored");
        }
    }

    Entity& entity_;
    Value value_;
    AnimationDesc desc_;
    std::map<int, Timeline> timelines_; ///< By id.
};

} // namespace

AnimationDesc read_animation(Entity& entity, const Value& animation) {
    return AnimationReader(entity, animation).read();
}

} // namespace flipsheet::formats::spriter
