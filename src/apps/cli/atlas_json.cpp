#include "apps/cli/atlas_json.hpp"
#include "apps/cli/sheet_json.hpp"
#include "core/files.hpp"
#include "import/atlases/playing_order.hpp"
#include "import/parse/spellings.hpp"

namespace flipsheet::tool {
namespace {

/// For a name that the object does not have yet. Unlike `operator[]`, it does not search all the others first.
void append_member(Json& object, const std::string& name, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(name, std::move(value));
}

Json frame_json(const Sheet& sheet, std::size_t index) {
    const Frame& frame = sheet.atlas().frames()[index];
    const auto [width, height] = frame.size;
    const Json pivot{{"x", json_number(double{frame.pivot.x} / width)},
                     {"y", json_number(double{frame.pivot.y} / height)}};
    Json entry{{"filename", sheet.frame_names()[index]},
               {"frame", rect_json(frame.rect)},
               {"rotated", false},
               {"trimmed", frame.trimmed() != Rect{0, 0, width, height}},
               {"spriteSourceSize", rect_json(frame.trimmed())},
               {"sourceSize", {{"w", width}, {"h", height}}}};
    // PixiJS reads "anchor", and most others "pivot". Either overrides a game's own origin, so art without has neither.
    if (frame.pivot != Vec2{width, height} * 0.5F ||
        std::ranges::binary_search(sheet.info.frames_with_pivots, static_cast<int>(index))) {
        entry["pivot"] = pivot;
        entry["anchor"] = pivot;
    }
    if (const auto whole = sheet.nine_slices().find("");
        whole != sheet.nine_slices().end() && whole->second.contains(static_cast<int>(index))) {
        const Rect center = whole->second.at(static_cast<int>(index)).center;
        entry["borders"] = {{"left", center.x},
                            {"top", center.y},
                            {"right", width - center.x - center.width},
                            {"bottom", height - center.y - center.height}};
        entry["scale9Borders"] = rect_json(center);
    }
    entry["index"] = index;
    return entry;
}

Json page_json(const Sheet& sheet, std::size_t page, const std::filesystem::path& image) {
    const Image& pixels = sheet.atlas().pages()[page];
    Json json{{"image", path_text(image)},
              {"format", "RGBA8888"},
              {"size", {{"w", pixels.width}, {"h", pixels.height}}},
              {"scale", json_number(sheet.info.scale)}};
    if (sheet.atlas().normals()) {
        json["normalMap"] = path_text(normal_map_name(image));
    }
    return json;
}

Json animations_json(const Sheet& sheet) {
    Json animations = Json::object();
    for (const Clip& clip : sheet.clips()) {
        Json names = Json::array();
        for (const int frame : formats::playing_order(clip.desc())) {
            names.push_back(sheet.frame_names()[frame]);
        }
        append_member(animations, clip.name(), std::move(names));
    }
    return animations;
}

Json own_json(const Sheet& sheet) {
    const Sampling sampling = sheet.atlas().sampling();
    Json own{{"version", 1},
             {"filter", formats::spelling_of(sampling.filter, formats::filter_spellings)},
             {"soft_edges", sampling.edge == Edge::soft}};
    own.update(clips_and_shapes(sheet));
    return own;
}

} // namespace

std::string atlas_json(const Sheet& sheet, const std::vector<std::filesystem::path>& images) {
    const std::span<const Frame> frames = sheet.atlas().frames();
    Json root;
    Json meta{{"app", "flipsheet"}};
    if (images.size() == 1) {
        Json& hash = root["frames"] = Json::object();
        for (std::size_t i = 0; i < frames.size(); ++i) {
            append_member(hash, sheet.frame_names()[i], frame_json(sheet, i));
        }
        meta.update(page_json(sheet, 0, images[0]));
        meta["scale"] = meta["scale"].dump(); // The hash has it as a string.
    } else {
        Json& textures = root["textures"];
        for (std::size_t page = 0; page < images.size(); ++page) {
            textures.push_back(page_json(sheet, page, images[page]));
            textures.back()["frames"] = Json::array();
        }
        for (std::size_t i = 0; i < frames.size(); ++i) {
            textures[frames[i].page]["frames"].push_back(frame_json(sheet, i));
        }
    }
    meta["flipsheet"] = own_json(sheet);
    root["animations"] = animations_json(sheet);
    root["meta"] = std::move(meta);
    return lay_out_json(root,
                        {"/frames", "/textures", "/textures/*", "/textures/*/frames", "/animations", "/meta",
                         "/meta/flipsheet", "/meta/flipsheet/clips", "/meta/flipsheet/boxes", "/meta/flipsheet/sockets",
                         "/meta/flipsheet/nine_slices", "/meta/flipsheet/facings", "/meta/flipsheet/machines"});
}

} // namespace flipsheet::tool
