#include "apps/cli/sheet_json.hpp"
#include "core/concat.hpp"
#include "import/parse/spellings.hpp"
#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::tool {
namespace {

Json clip_json(const ClipDesc& desc) {
    Json clip{{"name", desc.name},
              {"frames", desc.frames},
              {"durations_ms", Json::array()},
              {"direction", formats::spelling_of(desc.direction, formats::direction_spellings)},
              {"repeat", desc.repeat},
              {"loop", desc.loop ? Json{{"first", desc.loop->first}, {"last", desc.loop->last}} : Json()},
              {"markers", Json::array()},
              {"windows", Json::array()}};
    for (const Time duration : desc.durations) {
        clip["durations_ms"].push_back(json_number(std::chrono::duration<double, std::milli>(duration).count()));
    }
    for (const Marker& marker : desc.markers) {
        clip["markers"].push_back({{"name", marker.name}, {"index", marker.index}});
    }
    for (const Window& window : desc.windows) {
        clip["windows"].push_back({{"name", window.name}, {"first", window.range.first}, {"last", window.range.last}});
    }
    return clip;
}

/// A speed is rounded when it is read, so 0.1 is written as 0.1 only by looking for it.
Json speed_json(Speed speed) {
    const Json brief = json_float(static_cast<float>(speed.factor()));
    return Speed(brief.get<double>()) == speed ? brief : json_number(speed.factor());
}

Json transition_json(const Transition& transition) {
    Json json = Json::object();
    const auto add_unless_empty = [&](const char* key, const std::string& text) {
        if (!text.empty()) {
            json[key] = text;
        }
    };
    add_unless_empty("from", transition.from);
    json["to"] = transition.to;
    for (const Condition& condition : transition.when) {
        json["when"].push_back(condition_text(condition));
    }
    add_unless_empty("trigger", transition.trigger);
    add_unless_empty("window", transition.window);
    for (const auto& [key, is_set] : {std::pair{"at_end", transition.at_end}, {"keep_phase", transition.keep_phase}}) {
        if (is_set) {
            json[key] = true;
        }
    }
    if (transition.fade > Time::zero()) {
        json["fade_ms"] = json_number(std::chrono::duration<double, std::milli>(transition.fade).count());
    }
    return json;
}

} // namespace

std::string condition_text(const Condition& condition) {
    if (condition.compare == Compare::not_equal && condition.value == 0) {
        return condition.parameter;
    }
    return concat(condition.parameter, " ", formats::compare_spellings[static_cast<std::size_t>(condition.compare)],
                  " ", json_float(condition.value).dump());
}

Json facing_set_json(const FacingSet& set) {
    Json json{{"name", set.name}};
    for (const std::string& clip : set.clips) {
        json["clips"].push_back(clip.empty() ? Json() : Json(clip));
    }
    return json;
}

Json machine_json(const SheetMachine& machine) {
    Json json{{"name", machine.name}, {"states", Json::array()}, {"transitions", Json::array()}};
    for (const SheetState& state : machine.states) {
        json["states"].push_back({{"name", state.name}, {"clip", state.clip}});
        if (state.speed != Speed{}) {
            json["states"].back()["speed"] = speed_json(state.speed);
        }
    }
    for (const Transition& transition : machine.transitions) {
        json["transitions"].push_back(transition_json(transition));
    }
    return json;
}

Json rect_json(const Rect& rect) { return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}}; }

Json clips_and_shapes(const Sheet& sheet) {
    Json all{{"clips", Json::array()}, {"boxes", Json::array()}, {"sockets", Json::array()}};
    for (const Clip& clip : sheet.clips()) {
        all["clips"].push_back(clip_json(clip.desc()));
    }
    for (const auto& [name, by_frame] : sheet.boxes()) {
        for (const auto& [frame, box] : by_frame) {
            all["boxes"].push_back(
                {{"name", name}, {"frame", frame}, {"x", box.x}, {"y", box.y}, {"w", box.width}, {"h", box.height}});
        }
    }
    for (const auto& [name, by_frame] : sheet.sockets()) {
        for (const auto& [frame, point] : by_frame) {
            all["sockets"].push_back(
                {{"name", name}, {"frame", frame}, {"x", json_number(point.x)}, {"y", json_number(point.y)}});
        }
    }
    for (const auto& [name, by_frame] : sheet.nine_slices()) {
        for (const auto& [frame, slice] : by_frame) {
            all["nine_slices"].push_back({{"name", name},
                                          {"frame", frame},
                                          {"bounds", rect_json(slice.bounds)},
                                          {"center", rect_json(slice.center)}});
        }
    }
    for (const auto& [name, set] : sheet.facing_sets()) {
        all["facings"].push_back(facing_set_json(set));
    }
    for (const auto& [name, machine] : sheet.machines()) {
        all["machines"].push_back(machine_json(machine));
    }
    return all;
}

} // namespace flipsheet::tool
