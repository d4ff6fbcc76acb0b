#include "import/apply_scale.hpp"
#include "atlas/image/image_format.hpp"
#include "atlas/pack/rescale.hpp"
#include "import/importer.hpp"

#include <algorithm>

namespace flipsheet::formats {

Sheet apply_scale(const Sheet& sheet, const LoadOptions& options) {
    const double scale = sheet.info.scale;
    const std::span<const Frame> sources = sheet.atlas().frames();
    Importer budget(options);
    for (const Frame& frame : sources) {
        const Rect part = covering(frame.trimmed(), scale);
        const Rect all = covering({0, 0, frame.size.width, frame.size.height}, scale);
        check_size(std::max(part.width, all.width), std::max(part.height, all.height), options.limits);
        budget.spend_pixels(
            std::max(area_of({part.width, part.height}), area_of({frame.rect.width, frame.rect.height})));
    }
    const auto scaled = [scale](Vec2 point) { return Vec2{point.x / scale, point.y / scale}; };

    const Atlas atlas = rescale(sheet.atlas(), scale, times(options.limits.pixels, 2));
    Sheet result(atlas.with_sampling(sheet.atlas().sampling()),
                 {sheet.frame_names().begin(), sheet.frame_names().end()});
    if (sheet.atlas().palette().width > 0) {
        result.set_palette(sheet.atlas().palette());
    }
    result.name = sheet.name;
    result.info = sheet.info;
    result.info.scale = 1;
    for (const Clip& clip : sheet.clips()) {
        result.add_clip(clip.desc());
    }
    for (const auto& [name, set] : sheet.facing_sets()) {
        result.add_facing_set(set);
    }
    for (const auto& [name, machine] : sheet.machines()) {
        result.add_machine(machine);
    }
    for (const auto& [name, boxes] : sheet.boxes()) {
        for (const auto& [frame, box] : boxes) {
            result.set_box(name, frame, covering(box, scale));
        }
    }
    for (const auto& [name, sockets] : sheet.sockets()) {
        for (const auto& [frame, socket] : sockets) {
            result.set_socket(name, frame, scaled(socket));
        }
    }
    for (const auto& [name, slices] : sheet.nine_slices()) {
        for (const auto& [frame, slice] : slices) {
            result.set_nine_slice(name, frame, {covering(slice.bounds, scale), covering(slice.center, scale)});
        }
    }
    return result;
}

} // namespace flipsheet::formats
