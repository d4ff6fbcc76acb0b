#include "core/concat.hpp"
#include "import/parse/names.hpp"

#include <flipsheet/core/error.hpp>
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

/// `renamed` has the new name of each of the sheet's clips.
void merge_machines(const Sheet& sheet, std::map<std::string, std::string> renamed, NameQualifier& clip_names,
                    NameQualifier& machine_names, Sheet& merged) {
    for (auto [name, set] : sheet.facing_sets()) {
        set.name = renamed[name] = clip_names.claim(sheet, name);
        for (std::string& clip : set.clips) {
            clip = clip.empty() ? "" : renamed.at(clip);
        }
        merged.add_facing_set(std::move(set));
    }
    for (auto [name, machine] : sheet.machines()) {
        machine.name = machine_names.claim(sheet, name);
        for (SheetState& state : machine.states) {
            state.clip = renamed.at(state.clip);
        }
        merged.add_machine(std::move(machine));
    }
}

/// Copies all but the frames, which start at `first` in `merged`.
void merge(const Sheet& sheet, int first, NameQualifier& clip_names, NameQualifier& machine_names, Sheet& merged) {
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
    std::map<std::string, std::string> renamed;
    for (const Clip& clip : sheet.clips()) {
        ClipDesc desc = clip.desc();
        desc.name = renamed[clip.name()] = clip_names.claim(sheet, clip.name());
        if (desc.name != clip.name()) {
            info.warnings.push_back(concat(sheet.name, ": several clips are called ", cite(clip.name()),
                                           ", so one became ", cite(desc.name)));
        }
        for (int& frame : desc.frames) {
            frame += first;
        }
        merged.add_clip(std::move(desc));
    }
    merge_machines(sheet, std::move(renamed), clip_names, machine_names, merged);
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
    NameQualifier clip_names; // Sets of facings are among them.
    NameQualifier machine_names;
    for (const Sheet& sheet : sheets) {
        if (sheet.skeleton() != nullptr || !sheet.effects().empty()) {
            throw Error(ErrorCode::unsupported,
                        concat(cite(sheet.name), " has ", sheet.effects().empty() ? "a skeleton" : "particle effects",
                               ", which a packed atlas cannot hold"));
        }
        atlases.push_back(sheet.atlas());
        for (const std::string& name : sheet.frame_names()) {
            frame_names.note(sheet, name);
        }
        for (const Clip& clip : sheet.clips()) {
            clip_names.note(sheet, clip.name());
        }
        for (const auto& [name, set] : sheet.facing_sets()) {
            clip_names.note(sheet, name);
        }
        for (const auto& [name, machine] : sheet.machines()) {
            machine_names.note(sheet, name);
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
        merge(sheet, first, clip_names, machine_names, merged);
        first += sheet.frame_count();
    }
    return merged;
}

} // namespace flipsheet
