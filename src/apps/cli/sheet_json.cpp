#include "apps/cli/sheet_json.hpp"
#include "import/parse/spellings.hpp"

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

} // namespace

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
    return all;
}

} // namespace flipsheet::tool
