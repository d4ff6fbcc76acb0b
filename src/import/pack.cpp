#include "core/concat.hpp"
#include "import/parse/names.hpp"

#include <flipsheet/import/pack.hpp>

#include <set>

namespace flipsheet {
namespace {

using formats::cite;

/// Keeps the names of one kind apart across sheets.
class NameQualifier {
public:
    void note(const Sheet& sheet, const std::string& name) {
        if (users_.try_emplace(name, &sheet).first->second != &sheet) {
            shared_.insert(name);
        }
    }

    std::string claim(const Sheet& sheet, const std::string& name) {
        return taken_.claim(shared_.contains(name) && !sheet.name.empty() ? concat(sheet.name, "/", name) : name);
    }

private:
    std::map<std::string_view, const Sheet*> users_;
    std::set<std::string_view> shared_;
    formats::UniqueNames taken_;
};

/// Copies all but the frames, which start at `first` in `merged`.
void merge(const Sheet& sheet, int first, NameQualifier& clip_names, Sheet& merged) {
    SheetInfo& info = merged.info;
    info.files.insert(info.files.end(), sheet.info.files.begin(), sheet.info.files.end());
    for (const std::string& warning : sheet.info.warnings) {
        info.warnings.push_back(sheet.info.format == "loose" ? concat(sheet.name, ": ", warning) : warning);
    }
    for (const int frame : sheet.info.frames_with_pivots) {
        info.frames_with_pivots.push_back(first + frame);
    }
    const Atlas& atlas = sheet.atlas();
    if (sheet.info.scale != info.scale || atlas.sampling() != merged.atlas().sampling() ||
        atlas.palette() != merged.atlas().palette()) {
        info.warnings.push_back(
            concat("the scale, sampling or palette of ", cite(sheet.name), " gave way to that of ", cite(merged.name)));
    }
    for (const Clip& clip : sheet.clips()) {
        ClipDesc desc = clip.desc();
        desc.name = clip_names.claim(sheet, clip.name());
        if (desc.name != clip.name()) {
            info.warnings.push_back(concat(sheet.name, ": several clips are called ", cite(clip.name()),
                                           ", so one became ", cite(desc.name)));
        }
        for (int& frame : desc.frames) {
            frame += first;
        }
        merged.add_clip(std::move(desc));
    }
    for (const auto& [name, boxes] : sheet.boxes()) {
        for (const auto& [frame, box] : boxes) {
            merged.set_box(name, first + frame, box);
        }
    }
    for (const auto& [name, slices] : sheet.nine_slices()) {
        for (const auto& [frame, slice] : slices) {
            merged.set_nine_slice(name, first + frame, slice);
        }
    }
    for (const auto& [name, sockets] : sheet.sockets()) {
        for (const auto& [frame, socket] : sockets) {
            merged.set_socket(name, first + frame, socket);
        }
    }
}

} // namespace

Sheet pack(const std::vector<Sheet>& sheets, const PackOptions& options) {
    std::vector<Atlas> atlases;
    NameQualifier frame_names;
    NameQualifier clip_names;
    for (const Sheet& sheet : sheets) {
        atlases.push_back(sheet.atlas());
        for (const std::string& name : sheet.frame_names()) {
            frame_names.note(sheet, name);
        }
        for (const Clip& clip : sheet.clips()) {
            clip_names.note(sheet, clip.name());
        }
    }
    std::vector<std::string> names;
    for (const Sheet& sheet : sheets) {
        for (const std::string& name : sheet.frame_names()) {
            names.push_back(frame_names.claim(sheet, name));
        }
    }
    Sheet merged(pack(atlases, options), std::move(names));
    merged.name = sheets.front().name;
    merged.info = {.format = "packed", .scale = sheets.front().info.scale};
    int first = 0;
    for (const Sheet& sheet : sheets) {
        merge(sheet, first, clip_names, merged);
        first += sheet.frame_count();
    }
    return merged;
}

} // namespace flipsheet
