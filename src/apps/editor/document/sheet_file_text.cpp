#include "apps/editor/document/sheet_file_text.hpp"

#include "apps/cli/sheet_json.hpp"
#include "import/parse/spellings.hpp"

#include <cmath>
#include <cstdio>

namespace flipsheet::tool {
namespace {

/// Leaves out a value that says nothing: zero, false, or an empty text, list or object.
void put(Json& object, const char* key, Json value) {
    const bool is_empty = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
    if (!is_empty && value != 0 && value != false) {
        object[key] = std::move(value);
    }
}

template <class Items, class Write> Json json_list(const Items& items, Write write) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(write(item));
    }
    return list;
}

Json shape_json(Vec2 point) { return {json_float(point.x), json_float(point.y)}; }
Json shape_json(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }
Json shape_json(const formats::Borders& borders) { return borders; }

Json color_json(Color color) {
    std::array<char, 10> text{};
    std::snprintf(text.data(), text.size(), "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    return std::string(text.data(), color.a == 255 ? 7 : 9);
}

Json gap_json(Gap gap) { return gap.x == gap.y ? Json(gap.x) : Json{gap.x, gap.y}; }

Json grid_json(const Grid& grid) {
    Json json = Json::object();
    put(json, "cell", grid.cell == Size{} ? Json() : Json{grid.cell.width, grid.cell.height});
    put(json, "columns", grid.columns);
    put(json, "rows", grid.rows);
    put(json, "margin", gap_json(grid.margin));
    put(json, "spacing", gap_json(grid.spacing));
    put(json, "order", grid.order == GridOrder::columns ? "columns" : "");
    return json;
}

Json source_json(const formats::SourceEntry& source) {
    return source.grid ? Json{{"file", source.path}, {"grid", grid_json(*source.grid)}} : Json(source.path);
}

Json import_json(const LoadOptions& options) {
    Json json = Json::object();
    put(json, "layers", options.layers);
    put(json, "hidden_layers", options.hidden_layers);
    put(json, "box_layers", options.box_layers);
    put(json, "socket_layers", options.socket_layers);
    put(json, "slices_as_frames", options.slices_as_frames);
    put(json, "node", options.node);
    put(json, "apply_scale", options.apply_scale);
    put(json, "normal_suffix", options.normal_suffix);
    put(json, "normal_layers", options.normal_layers);
    put(json, "key_colors", json_list(options.key_colors, color_json));
    return json;
}

void put_frames(Json& object, const std::optional<std::vector<formats::FrameRef>>& frames) {
    if (frames) {
        object["frames"] = json_list(*frames, [](const formats::FrameRef& ref) {
            return std::visit([](const auto& frame) { return Json(frame); }, ref.frame);
        });
    }
}

Json clip_entry_json(const formats::ClipEntry& clip) {
    Json json{{"name", clip.name}};
    put(json, "from", clip.from);
    put_frames(json, clip.frames);
    put(json, "fps", json_number(clip.fps));
    if (!clip.durations_ms.empty()) {
        const Json all = json_list(clip.durations_ms, json_number);
        json["durations_ms"] = all.size() == 1 ? all.front() : all;
    }
    if (clip.direction) {
        json["direction"] = formats::spelling_of(*clip.direction, formats::direction_spellings);
    }
    if (clip.repeat) {
        json["repeat"] = *clip.repeat;
    }
    put(json, "loop", clip.loop ? Json{clip.loop->first, clip.loop->last} : Json());
    if (clip.markers) {
        json["markers"] = json_list(*clip.markers, [](const Marker& marker) {
            return Json{{"name", marker.name}, {"index", marker.index}};
        });
    }
    if (clip.windows) {
        json["windows"] = json_list(*clip.windows, [](const Window& window) {
            return Json{{"name", window.name}, {"first", window.range.first}, {"last", window.range.last}};
        });
    }
    return json;
}

Json time_json(Time time) { return json_number(std::chrono::duration<double, std::milli>(time).count()); }
Json degrees_json(float radians) {
    return json_number(std::round(radians / formats::radians_per_degree * 1000) / 1000);
}

Json burst_json(const Burst& burst) {
    Json json{{"count", burst.count}};
    put(json, "at_ms", time_json(burst.time));
    return json;
}

Json emitter_json(const formats::EmitterEntry& entry) {
    const Emitter& emitter = entry.emitter;
    Json json{{"name", entry.name}, {"clip", emitter.clip}};
    const auto put_point = [&json](const char* key, Vec2 point) {
        put(json, key, point != Vec2{} ? shape_json(point) : Json());
    };
    const auto put_range = [&](const char* key, auto member, auto write) {
        if (const auto range = emitter.*member; range != Emitter{}.*member) {
            json[key] = range.low == range.high ? write(range.low) : Json::array({write(range.low), write(range.high)});
        }
    };
    put(json, "rate", json_number(emitter.rate));
    put(json, "delay_ms", time_json(emitter.delay));
    if (emitter.duration) {
        json["duration_ms"] = time_json(*emitter.duration);
    }
    put(json, "bursts", json_list(emitter.bursts, burst_json));
    put(json, "warm", emitter.warm);
    put(json, "area",
        emitter.area != BirthArea::point ? formats::area_spellings[static_cast<std::size_t>(emitter.area)] : "");
    put_point("extent", emitter.extent);
    put_point("offset", emitter.offset);
    put_range("life_ms", &Emitter::life, time_json);
    put_range("speed", &Emitter::speed, json_float);
    put_range("direction", &Emitter::direction, degrees_json);
    put_range("angle", &Emitter::angle, degrees_json);
    put_range("spin", &Emitter::spin, degrees_json);
    put_range("size", &Emitter::size, json_float);
    put_point("gravity", emitter.gravity);
    put(json, "drag", json_float(emitter.drag));
    put(json, "sizes", json_list(emitter.sizes, json_float));
    put(json, "colors", json_list(emitter.colors, color_json));
    put(json, "opacities", json_list(emitter.opacities, json_float));
    put(json, "fits_clip", emitter.fits_clip);
    put(json, "faces_motion", emitter.faces_motion);
    put(json, "follows", emitter.follows);
    put(json, "additive", emitter.additive);
    return json;
}

template <class Shape> Json shapes_json(const std::vector<formats::ShapeEntry<Shape>>& entries, const char* key) {
    return json_list(entries, [&](const formats::ShapeEntry<Shape>& entry) {
        Json json = Json::object();
        put(json, "name", entry.name);
        put_frames(json, entry.frames);
        json[key] = entry.shape ? shape_json(*entry.shape) : Json();
        return json;
    });
}

Json print_json(FramePrint print) {
    std::array<char, 17> text{};
    std::snprintf(text.data(), text.size(), "%08x%08x", unsigned{print.pixels}, unsigned{print.outline});
    return text.data();
}

Json art_json(const formats::ArtRecord& record) {
    const ArtPrints& prints = *record.prints;
    Json json{{"frames", json_list(prints.frames, print_json)}};
    for (std::size_t frame = 0; frame < prints.names.size() && !json.contains("names"); ++frame) {
        put(json, "names", prints.names[frame] != std::to_string(frame) ? Json(prints.names) : Json());
    }
    put(json, "in_doubt", record.in_doubt);
    for (const auto& [name, print] : record.lost) {
        json["lost"][name] = print_json(print);
    }
    put(json, "clips", record.clips);
    return json;
}

Json file_json(const formats::SheetFile& desc) {
    Json root = Json::object();
    put(root, "$schema", desc.schema);
    root["flipsheet"] = formats::sheet_file_version;
    root["source"] = desc.source_is_list ? json_list(desc.sources, source_json) : source_json(desc.sources.front());
    put(root, "import", import_json(desc.import));
    put(root, "grid", desc.grid ? grid_json(*desc.grid) : Json());
    if (desc.rects) {
        root["rects"] = desc.rects->empty() ? Json("find")
                                            : json_list(*desc.rects, [](const Rect& rect) { return shape_json(rect); });
    }
    put(root, "frame_ms", json_number(desc.frame_ms));
    put(root, "filter", desc.filter ? formats::spelling_of(*desc.filter, formats::filter_spellings) : "");
    if (desc.soft_edges) {
        root["soft_edges"] = *desc.soft_edges;
    }
    put(root, "palette", desc.palette ? desc.palette->path : "");
    put(root, "pivot", desc.pivot ? shape_json(*desc.pivot) : Json());
    put(root, "clips", json_list(desc.clips, clip_entry_json));
    put(root, "removed_clips", json_list(desc.removed_clips, [](const std::string& name) { return name; }));
    put(root, "pivots", shapes_json(desc.pivots, "at"));
    put(root, "boxes", shapes_json(desc.boxes, "rect"));
    put(root, "sockets", shapes_json(desc.sockets, "at"));
    put(root, "nine_slices", shapes_json(desc.nine_slices, "borders"));
    put(root, "emitters", json_list(desc.emitters, emitter_json));
    put(root, "facings", json_list(desc.facings, facing_set_json));
    put(root, "machines",
        json_list(desc.machines, [](const formats::MachineEntry& entry) { return machine_json(entry.machine()); }));
    return root;
}

std::string laid_out(const Json& root) {
    return lay_out_json(root, {"/source", "/rects", "/art", "/clips", "/pivots", "/boxes", "/sockets", "/nine_slices",
                               "/emitters", "/emitters/*", "/facings", "/machines", "/machines/*", "/machines/*/states",
                               "/machines/*/transitions"});
}

} // namespace

std::string sheet_file_text(const formats::SheetFile& desc) { return laid_out(file_json(desc)); }

std::string text_to_save(const formats::SheetFile& desc) {
    Json root = file_json(desc);
    put(root, "art", desc.art ? art_json(*desc.art) : Json());
    return laid_out(root);
}

} // namespace flipsheet::tool
