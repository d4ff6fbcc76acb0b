// One animation of a DragonBones armature.

#include "import/skeletons/dragonbones.hpp"
#include "math/rect.hpp"

#include <flipsheet/anim/easing.hpp>

namespace flipsheet::formats::dragonbones {
namespace {

/// The y at an x of a chain of cubic curves. `points` begin and end with the corners of the unit square.
float chain_at(std::span<const Vec2> points, float x) {
    while (points.size() > 4 && points[3].x < x) {
        points = points.subspan(3);
    }
    const auto at = [points](float t) {
        const float u = 1 - t;
        return points[0] * (u * u * u) + points[1] * (3 * u * u * t) + points[2] * (3 * u * t * t) +
               points[3] * (t * t * t);
    };
    float t = 0.5F;
    for (int halving = 2; halving < 20; ++halving) {
        t += (at(t).x < x ? 1.0F : -1.0F) / static_cast<float>(1 << halving);
    }
    return at(t).y;
}

/// One frame of a timeline.
struct Entry {
    Value value;
    int start;    ///< In frames.
    int duration; ///< Until the next, or the end.
};

class AnimationReader {
public:
    AnimationReader(Document& document, const Armature& armature, const Value& value)
        : document_(document), armature_(armature), value_(value), frames_(value["duration"].integer_or(1)) {}

    AnimationDesc read() && {
        const double scale = value_["scale"].number_or(1);
        desc_.fps = armature_.frame_rate / (scale > 0 ? scale : 1);
        if (frames_ < 0 || !(desc_.fps >= 0.001 && desc_.fps <= 1000)) {
            value_.fail("the duration or the frame rate of an animation is out of range");
        }
        value_.blame([&] { document_.importer.expect_frames(static_cast<std::uint64_t>(frames_)); });
        desc_.name = value_["name"].string_or("").empty() ? "default" : value_["name"].string();
        desc_.length = time_of(frames_);
        desc_.repeat = std::max(value_["playTimes"].integer_or(1), 0);
        for (const Entry& entry : entries_of(value_["frame"])) {
            read_actions(entry, -1);
        }
        read_each("bone", armature_.bones, &AnimationReader::read_bone);
        read_each("slot", armature_.slots, &AnimationReader::read_slot);
        read_each("ik", armature_.iks, &AnimationReader::read_ik);
        for (const Value timeline : value_["ffd"]) {
            read_deform(timeline);
        }
        read_order();
        start_nested_skeletons();
        if (value_["timeline"].size() > 0) {
            document_.ignore("the timelines of DragonBones 5.6 were");
        }
        std::ranges::stable_sort(desc_.events, {}, [](const auto& event) { return Time{event.time}; });
        return std::move(desc_);
    }

private:
    [[nodiscard]] Time time_of(int frame) const { return to_time(std::chrono::duration<double>(frame / desc_.fps)); }

    [[nodiscard]] std::vector<Entry> entries_of(const Value& list) const {
        std::vector<Entry> entries;
        std::int64_t start = 0;
        for (const Value frame : list) {
            const int duration = frame["duration"].integer_or(1);
            if (duration < 0) {
                frame["duration"].must_be("zero or more");
            }
            if (start <= frames_) {
                entries.push_back(
                    {frame, static_cast<int>(start), std::min(duration, frames_ - static_cast<int>(start))});
            }
            start += duration;
        }
        if (!entries.empty()) {
            entries.back().duration = frames_ - entries.back().start;
        }
        return entries;
    }

    void read_each(std::string_view kind, const NumbersByName& numbers,
                   void (AnimationReader::*read_one)(int, const Value&)) {
        for (const Value timeline : value_[kind]) {
            if (timeline["scale"].number_or(1) != 1 || timeline["offset"].number_or(0) != 0) {
                document_.ignore("the scale and the offset of a timeline were");
            }
            if (const auto found = numbers.find(timeline["name"].string_or("")); found != numbers.end()) {
                (this->*read_one)(found->second, timeline);
            } else {
                document_.ignore(
                    concat("the timeline of the unknown ", kind, " ", cite(timeline["name"].string_or("")), " was"));
            }
        }
    }

    [[nodiscard]] Curve sampled(std::size_t count, auto share_at) const {
        document_.importer.spend_entries(count / 4);
        Curve curve{Curve::Kind::samples, {0}};
        for (std::size_t i = 1; i < count; ++i) {
            curve.values.push_back(share_at(static_cast<float>(i) / static_cast<float>(count)));
        }
        curve.values.push_back(1);
        return curve;
    }

    [[nodiscard]] Curve curve_of(const Entry& entry) const {
        if (const Value list = entry.value["curve"]; list.size() > 0) {
            const std::vector<float> numbers = reals_of(list);
            const bool has_ends = numbers.size() % 6 == 2 && numbers.size() > 2;
            if (!has_ends && numbers.size() % 6 != 4) {
                list.must_be("4 numbers, and 6 more for each further piece");
            }
            std::vector<Vec2> points(has_ends ? 0 : 1);
            for (std::size_t i = 0; i < numbers.size(); i += 2) {
                points.emplace_back(numbers[i], numbers[i + 1]);
            }
            points.resize(points.size() + (has_ends ? 0 : 1), {1, 1});
            document_.importer.spend_entries(times(points.size() / 64, static_cast<std::uint64_t>(entry.duration)));
            return sampled(static_cast<std::size_t>(entry.duration) + 2, [&](float x) { return chain_at(points, x); });
        }
        const Value given = entry.value["tweenEasing"];
        const bool holds = !given || (given.kind() == Kind::string && !parse_number(given.string()));
        const float easing = holds ? 0 : real_or(given, 0);
        if (holds || easing < -1 || easing > 2) {
            return {Curve::Kind::hold};
        }
        if (easing > 1) {
            return sampled(128, [easing](float t) { return t + (ease(Ease::in_out_sine, t) - t) * (easing - 1); });
        }
        return easing == 0 ? Curve{} : Curve{Curve::Kind::polynomial, {(1 + easing) / 2}};
    }

    /// The last of a timeline that repeats moves on to the value of the first.
    template <class Held>
    Keyframes<Held> keys_of(const std::vector<Entry>& entries, auto value_of, bool moves = true) const {
        Keyframes<Held> keys;
        for (const Entry& entry : entries) {
            keys.push_back({time_of(entry.start), value_of(entry.value), moves ? curve_of(entry) : Curve{}});
        }
        if (moves && keys.size() > 1 && desc_.repeat != 1 && entries.back().duration > 0 &&
            keys.back().curve.kind != Curve::Kind::hold) {
            keys.push_back({desc_.length, keys[0].value});
        }
        return keys;
    }

    /// Each turn goes the short way, unless its first keyframe says otherwise.
    Keyframes<float> turns_of(const std::vector<Entry>& entries, float at_rest, auto angle_of) const {
        Keyframes<float> keys = keys_of<float>(entries, angle_of);
        for (std::size_t i = 1; i < keys.size(); ++i) {
            const float before = keys[i - 1].value;
            float& angle = keys[i].value;
            const Value& earlier = entries[i - 1].value;
            const float turns =
                i < entries.size() ? real_or(earlier["clockwise"], real_or(earlier["tweenRotate"], 0)) : 0;
            const float way = turns > 0 ? 1 : -1;
            angle = turns == 0 ? before + short_way(angle - before)
                               : angle + whole_turn * (turns - ((angle - before) * way >= 0 ? way : 0));
        }
        std::ranges::for_each(keys, [at_rest](Keyframe<float>& key) { key.value += at_rest; });
        return keys;
    }

    void read_bone(int number, const Value& timeline) {
        const BoneDesc& rest = armature_.desc.bones[number];
        // Before 5.5, one list has the whole transform.
        const bool is_whole = timeline["frame"].size() > 0;
        const auto entries = [&](std::string_view key) { return entries_of(timeline[is_whole ? "frame" : key]); };
        const auto transform = [is_whole](const Value& frame) {
            return transform_from(is_whole ? frame["transform"] : frame);
        };
        const auto turn = [&](const Value& frame) {
            return is_whole ? transform(frame).rotation : angle_from(frame["rotate"]);
        };
        const auto scale = [&](const Value& frame) {
            return times(rest.scale,
                         is_whole ? transform(frame).scale : Vec2{real_or(frame["x"], 1), real_or(frame["y"], 1)});
        };
        BoneKeys keys{.bone = number,
                      .position =
                          keys_of<Vec2>(entries("translateFrame"),
                                        [&](const Value& frame) { return rest.position + transform(frame).position; }),
                      .rotation = turns_of(entries("rotateFrame"), rest.rotation, turn),
                      .skew = keys_of<float>(entries("rotateFrame"),
                                             [&](const Value& frame) { return rest.skew + transform(frame).skew; }),
                      .scale = keys_of<Vec2>(entries("scaleFrame"), scale)};
        drop_constant(keys.position, rest.position);
        drop_constant(keys.rotation, rest.rotation);
        drop_constant(keys.skew, rest.skew);
        drop_constant(keys.scale, rest.scale);
        if (!keys.position.empty() || !keys.rotation.empty() || !keys.skew.empty() || !keys.scale.empty()) {
            desc_.bones.push_back(std::move(keys));
        }
        for (const Entry& entry : entries_of(timeline["frame"])) {
            read_actions(entry, -1, number);
        }
    }

    void read_slot(int number, const Value& timeline) {
        const bool is_whole = timeline["frame"].size() > 0;
        const std::vector<Entry> displays = entries_of(timeline[is_whole ? "frame" : "displayFrame"]);
        const std::vector<int>& items = armature_.displays[number];
        const auto item_of = [&](const Value& frame) {
            const int place = frame["value"].integer_or(frame["displayIndex"].integer_or(0));
            return place >= 0 && place < std::ssize(items) ? items[place] : -1;
        };
        const auto color_of = [&](const Value& frame) {
            return color_from(document_, frame[frame["value"] ? "value" : "color"]);
        };
        SlotKeys keys{number, keys_of<int>(displays, item_of, false),
                      keys_of<Color>(entries_of(timeline[is_whole ? "frame" : "colorFrame"]), color_of)};
        drop_constant(keys.item, armature_.desc.bone_slots[number].item);
        drop_constant(keys.color, armature_.desc.bone_slots[number].color);
        if (!keys.item.empty() || !keys.color.empty()) {
            slots_[number] = std::move(keys);
        }
        for (const Entry& entry : displays) {
            read_actions(entry, number);
        }
    }

    void read_ik(int number, const Value& timeline) {
        const std::vector<Entry> entries = entries_of(timeline["frame"]);
        desc_.iks.push_back(
            {number,
             keys_of<float>(entries,
                            [](const Value& frame) { return std::clamp(real_or(frame["weight"], 1), 0.0F, 1.0F); }),
             keys_of<bool>(
                 entries, [](const Value& frame) { return frame["bendPositive"].boolean_or(true); }, false)});
    }

    void read_deform(const Value& timeline) {
        const std::string_view name = timeline["name"].string_or("");
        const int item = armature_.find_mesh(timeline["slot"].string_or(""), name, timeline["skin"].string_or(""));
        if (item < 0) {
            return document_.ignore(concat("the timeline of the unknown mesh ", cite(name), " was"));
        }
        const std::size_t count = 2 * armature_.desc.items[item].mesh.vertices.size();
        const auto offsets_of = [&](const Value& frame) {
            std::vector<float> numbers = reals_of(frame["vertices"]);
            if (frame["offset"].integer_or(0) < 0) {
                frame["offset"].must_be("zero or more");
            }
            const auto skipped = std::min(static_cast<std::size_t>(frame["offset"].integer_or(0)), count);
            if (skipped + numbers.size() > count) {
                document_.ignore(concat("the deformation of vertices that the mesh ", cite(name), " lacks was"));
                numbers.resize(count - skipped);
            }
            numbers.insert(numbers.begin(), skipped % 2, 0);
            VertexOffsets own{skipped / 2};
            for (std::size_t i = 0; i < numbers.size(); i += 2) {
                own.offsets.emplace_back(numbers[i], i + 1 < numbers.size() ? numbers[i + 1] : 0);
            }
            return own;
        };
        desc_.meshes.push_back({item, keys_of<VertexOffsets>(entries_of(timeline["frame"]), offsets_of)});
    }

    /// The slots that a frame lists move by so many places, and the others fill the gaps in their own order.
    [[nodiscard]] std::vector<int> order_of(const Value& frame) const {
        const std::size_t count = armature_.desc.bone_slots.size();
        document_.importer.spend_entries(count);
        std::vector<int> order(count, -1);
        std::vector<bool> is_moved(count);
        const std::vector<float> numbers = reals_of(frame["zOrder"]);
        for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
            const auto slot = static_cast<int>(numbers[i]);
            const int place = slot + static_cast<int>(numbers[i + 1]);
            if (std::min(slot, place) < 0 || std::max(slot, place) >= std::ssize(order) || order[place] >= 0 ||
                is_moved[slot]) {
                frame["zOrder"].fail(concat("slot ", slot, " cannot go to place ", place, " of ", count));
            }
            order[place] = slot;
            is_moved[slot] = true;
        }
        auto gap = order.begin();
        for (int slot = 0; slot < std::ssize(order); ++slot) {
            if (!is_moved[slot]) {
                *(gap = std::find(gap, order.end(), -1)) = slot;
            }
        }
        return order;
    }

    void read_order() {
        desc_.order = keys_of<std::vector<int>>(
            entries_of(value_["zOrder"]["frame"]), [this](const Value& frame) { return order_of(frame); }, false);
    }

    /// `slot` or `bone` is what the timeline is of, unless it is negative.
    void read_actions(const Entry& entry, int slot, int bone = -1) {
        const Time time = time_of(entry.start);
        for (const std::string_view key : {"event", "sound", "action", "events", "actions"}) {
            const bool plays = key.starts_with("action");
            const Value list = entry.value[key];
            if (list.kind() == Kind::string) {
                plays ? note_play(time, list.string(), slot, bone) : note_event(time, list.string());
                continue;
            }
            for (const Value action : list) {
                const Value type = action["type"];
                const auto number_in = [&](const NumbersByName& numbers, std::string_view kind, int otherwise) {
                    return action[kind].string_or("").empty() ? otherwise : number_named(numbers, action[kind], kind);
                };
                if (action["gotoAndPlay"] ||
                    (type.kind() == Kind::string ? type.string() == "play" : type.integer_or(plays ? 0 : 10) == 0)) {
                    note_play(time, action["gotoAndPlay"].string_or(action["name"].string_or("")),
                              number_in(armature_.slots, "slot", slot), number_in(armature_.bones, "bone", bone));
                } else {
                    note_event(time, action["name"].string_or(""));
                }
            }
        }
    }

    void note_event(Time time, std::string_view name) {
        if (!name.empty()) {
            document_.importer.spend_entries(1, name);
            desc_.events.push_back({time, std::string(name)});
        }
    }

    void note_play(Time time, std::string_view name, int slot, int bone) {
        if (slot < 0 && bone < 0 && !name.empty()) {
            document_.ignore(concat("the jump from ", cite(desc_.name), " to the animation ", cite(name), " was"));
        }
        if (slot >= 0) {
            plays_[slot].emplace_back(time, name);
        }
        for (int other = 0; slot < 0 && bone >= 0 && other < std::ssize(armature_.desc.bone_slots); ++other) {
            document_.importer.spend_entries(1);
            if (armature_.desc.bone_slots[other].bone == bone) {
                plays_[other].emplace_back(time, name);
            }
        }
    }

    /// Nothing unless the item is a skeleton that has that animation. That waits while it is fading in.
    [[nodiscard]] std::optional<NestedPlay> play_of(int item, std::string_view name) const {
        if (item < 0 || armature_.desc.items[item].kind != ItemDesc::Kind::skeleton) {
            return std::nullopt;
        }
        const int nested = armature_.desc.items[item].skeleton;
        const Value animations = armature_.nested[nested]["animation"];
        const std::optional<int> number = armature_.desc.nested[nested].find_animation(name);
        if (!number || animations.size() == 0) {
            return std::nullopt;
        }
        const Value fade = animations.item(*number)["fadeInTime"];
        return NestedPlay{*number, fade.number_or(0) > 0 ? fade.duration(1) : Time{}};
    }

    /// A nested skeleton begins whenever it is shown, or an action tells it to.
    void start_nested_skeletons() {
        for (const auto& [slot, plays] : plays_) {
            slots_[slot].slot = slot;
        }
        for (auto& [slot, keys] : slots_) {
            for (int before = -1; const Keyframe<int>& key : keys.item) {
                if (std::exchange(before, key.value) != key.value && !armature_.desc.nested.empty()) {
                    keys.plays.push_back({key.time});
                }
            }
            for (const auto& [time, name] : plays_[slot]) {
                const auto next =
                    std::ranges::upper_bound(keys.item, time, {}, [](const auto& key) { return Time{key.time}; });
                const int item = next != keys.item.begin() ? next[-1].value : armature_.desc.bone_slots[slot].item;
                if (const std::optional<NestedPlay> played = play_of(item, name)) {
                    keys.plays.push_back({time, *played});
                }
            }
            std::ranges::stable_sort(keys.plays, {}, [](const auto& key) { return Time{key.time}; });
            desc_.slot_keys.push_back(std::move(keys));
        }
    }

    Document& document_;
    const Armature& armature_;
    Value value_;
    int frames_;
    AnimationDesc desc_;
    std::map<int, SlotKeys> slots_;
    std::map<int, std::vector<std::pair<Time, std::string_view>>> plays_; ///< By slot.
};

} // namespace

AnimationDesc read_animation(Document& document, const Armature& armature, const Value& animation) {
    return AnimationReader(document, armature, animation).read();
}

} // namespace flipsheet::formats::dragonbones
