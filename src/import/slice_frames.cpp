#include "import/slice_frames.hpp"
#include "atlas/image/image_format.hpp"
#include "import/importer.hpp"
#include "math/rect.hpp"

namespace flipsheet::formats {
namespace {

Frame part_of(const Frame& whole, const Rect& box, std::optional<Vec2> pivot) {
    if (whole.rotation != Rotation::none) {
        unsupported("slices cannot be cut from a rotated frame");
    }
    Frame frame{.page = whole.page, .size = {box.width, box.height}};
    frame.pivot = pivot ? *pivot - Vec2{box.x, box.y} : Vec2{box.width, box.height} * 0.5F;
    if (const Rect part = intersection(whole.trimmed(), box); !part.empty()) {
        frame.rect = {whole.rect.x + part.x - whole.offset.x, whole.rect.y + part.y - whole.offset.y, part.width,
                      part.height};
        frame.offset = {part.x - box.x, part.y - box.y};
    }
    return frame;
}

} // namespace

Sheet frames_from_slices(const Sheet& sheet, const LoadOptions& options) {
    if (sheet.boxes().empty()) {
        throw Error(ErrorCode::invalid_argument, "it has no slices to make frames of");
    }
    std::vector<Time> durations(sheet.frame_names().size(), options.frame_duration);
    for (const Clip& clip : sheet.clips()) {
        for (std::size_t i = 0; i < clip.desc().frames.size(); ++i) {
            durations[clip.desc().frames[i]] = std::max(clip.desc().durations[i], Time{1});
        }
    }
    std::vector<Frame> frames;
    std::vector<std::string> names;
    std::vector<ClipDesc> clips;
    std::map<int, NineSlice> borders;
    SheetInfo info = sheet.info;
    info.frames_with_pivots.clear();
    for (const auto& [name, boxes] : sheet.boxes()) {
        ClipDesc& clip = clips.emplace_back(ClipDesc{.name = name.empty() ? "default" : name});
        const auto nine = sheet.nine_slices().find(name);
        for (const auto& [source, box] : boxes) {
            check_size(std::abs(std::int64_t{box.x}) + box.width, std::abs(std::int64_t{box.y}) + box.height,
                       options.limits);
            const int number = clip.frames.emplace_back(static_cast<int>(frames.size()));
            clip.durations.push_back(durations[source]);
            names.push_back(boxes.size() > 1 ? concat(name, " ", source) : name);
            frames.push_back(part_of(sheet.atlas().frames()[source], box, sheet.socket(name, source)));
            info.frames_with_pivots.insert(info.frames_with_pivots.end(), sheet.socket(name, source) ? 1 : 0, number);
            if (nine != sheet.nine_slices().end() && nine->second.contains(source)) {
                const Rect center = nine->second.at(source).center;
                borders[number] = {{0, 0, box.width, box.height},
                                   {center.x - box.x, center.y - box.y, center.width, center.height}};
            }
        }
    }
    Sheet result(sheet.atlas().with_frames(std::move(frames)), std::move(names));
    result.info = std::move(info);
    for (ClipDesc& clip : clips) {
        result.add_clip(std::move(clip));
    }
    for (const auto& [frame, slice] : borders) {
        result.set_nine_slice("", frame, slice);
    }
    return result;
}

} // namespace flipsheet::formats
