#include "scene/content/content_registry.hpp"

#include "core/assert.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::invalid_argument, cause); }

[[noreturn]] void refuse_shared_name(const Sheet& sheet, std::string_view name) {
    refuse(concat("sheet '", sheet.name, "': a set of facings cannot share the name '", name,
                  "' with a clip or another set"));
}

void check_limit(std::size_t count, std::size_t limit, std::string_view kind, std::string_view name) {
    if (count > limit) {
        throw Error(ErrorCode::over_limit, concat("'", name, "': a scene holds at most ", limit, " ", kind));
    }
}

/// Adds the clip of a recipe to a sheet, unless one of its frames is missing. `renamed` leads from the frames that the
/// clip shows now to the sheet's, and serves for any whose key is not found.
bool follow_recipe(const ClipEntry& entry, const FrameKeys& keys, const FrameMap& renamed, Sheet& sheet) {
    ClipDesc desc = entry.recipe->clip.desc();
    for (std::size_t i = 0; i < desc.frames.size(); ++i) {
        std::uint32_t frame = keys.find(sheet, entry.recipe->frames[i]);
        if (frame == no_frame && entry.clip && !entry.is_from_art) {
            frame = renamed[static_cast<std::size_t>(entry.clip->desc().frames[i])];
        }
        if (frame == no_frame) {
            return false;
        }
        desc.frames[i] = static_cast<int>(frame);
    }
    sheet.add_clip(std::move(desc));
    return true;
}

} // namespace

const SheetEntry& ContentRegistry::sheet(SheetId id) const {
    if (!sheets_.contains(id)) {
        refuse("the sheet's id is null or stale");
    }
    return sheets_[id.index];
}

const Clip& ContentRegistry::first_facing(ClipId id) const {
    if (!clips_.contains(id)) {
        refuse("the clip's id is null or stale");
    }
    return resolve(id.index, {}).clip();
}

ClipId ContentRegistry::find_slot(SheetIndex sheet, std::string_view name) const noexcept {
    const auto found = sheets_[sheet].clips.find(name);
    return found == sheets_[sheet].clips.end() ? ClipId{} : found->second;
}

ClipId ContentRegistry::find_clip(SheetIndex sheet, std::string_view name) const noexcept {
    const ClipId id = find_slot(sheet, name);
    return clips_.contains(id) ? id : ClipId{};
}

ClipId ContentRegistry::clip_named(SheetId sheet, std::string_view name) const {
    const Sheet& art = this->sheet(sheet).sheet;
    const ClipId id = find_clip(static_cast<SheetIndex>(sheet.index), name);
    if (!id) {
        static_cast<void>(art.clip(name)); // It throws.
    }
    return id;
}

MachineId ContentRegistry::machine_named(SheetId sheet, std::string_view name) const {
    const SheetEntry& entry = this->sheet(sheet);
    if (const auto found = entry.machines.find(name); found != entry.machines.end()) {
        return found->second;
    }
    std::string names;
    for (const auto& [known, id] : entry.machines) {
        names += machines_.contains(id) ? concat(names.empty() ? "'" : ", '", known, "'") : "";
    }
    throw Error(ErrorCode::unknown_name, concat("sheet '", entry.sheet.name, "' has no machine '", name, "'; it has ",
                                                names.empty() ? "none" : names));
}

ResolvedClip ContentRegistry::resolve_facing(const ClipEntry& set, const Heading& heading) const noexcept {
    const Directions::Facing& facing = set.facings->facings()[heading.choose(*set.facings)];
    return {facing.clip.index, clips_[facing.clip.index], facing.mirrored};
}

void ContentRegistry::check_room_for(const Sheet& sheet) const {
    check_limit(clips_.size() + sheet.clips().size() + sheet.facing_sets().size(), max_content, "clips", sheet.name);
    check_limit(machines_.size() + sheet.machines().size(), max_content, "machines", sheet.name);
}

/// Fills a slot for each clip, set of facings and machine that the sheet has. It has checked them all.
void ContentRegistry::fill_slots(SheetId id) {
    const auto index = static_cast<SheetIndex>(id.index);
    SheetEntry& entry = sheets_[index];
    const auto slot_of = [&](const std::string& name) { return name.empty() ? ClipId{} : find_slot(index, name); };
    for (const Clip& clip : entry.sheet.clips()) {
        clips_[put_clip(index, clip).index].is_from_art = true;
    }
    for (const auto& [name, set] : entry.sheet.facing_sets()) {
        std::vector<ClipId> facings;
        std::ranges::transform(set.clips, std::back_inserter(facings), slot_of);
        clips_[put_facings(index, name, Directions(facings)).index].is_from_art = true;
    }
    for (const auto& [name, machine] : entry.sheet.machines()) {
        MachineId& slot = entry.machines[name];
        if (MachineDesc desc = machine.desc(slot_of); !slot || machines_[slot.index].machine.desc() != desc) {
            slot = put_machine(slot, StateMachine(std::move(desc)));
            machines_[slot.index].sheet = id;
        }
    }
    for (const auto& [name, slot] : entry.machines) {
        machines_[slot.index].is_empty = !entry.sheet.machines().contains(name);
    }
    review(content_of(id));
}

SheetId ContentRegistry::add_sheet(Sheet sheet) {
    check_limit(sheets_.size() + 1, std::numeric_limits<SheetIndex>::max(), "sheets", sheet.name);
    check_room_for(sheet);
    const SheetId id = sheets_.add({std::move(sheet)});
    fill_slots(id);
    return id;
}

FrameMap ContentRegistry::replace_sheet(SheetId id, Sheet sheet) {
    const SheetEntry& old = this->sheet(id);
    check_room_for(sheet);
    if (sheet.frame_count() == 0 && old.sheet.frame_count() > 0) {
        refuse(concat("sheet '", old.sheet.name, "': its new art has no frames"));
    }
    FrameMap frames = match_frames(old.sheet.frame_names(), sheet.frame_names());
    FrameKeys keys = old.keys.carry_to(sheet, frames);
    std::vector<ClipId> followed;
    for (const auto& [name, slot] : old.clips) {
        const ClipEntry& own = clips_[slot.index];
        if (own.facings && !own.is_from_art && clips_.contains(slot) && sheet.find_clip(name) != nullptr) {
            refuse_shared_name(old.sheet, name);
        }
        if (own.recipe && !own.kept_for_restores && follow_recipe(own, keys, frames, sheet)) {
            followed.push_back(slot);
        }
    }

    SheetEntry& entry = sheets_[id.index];
    std::size_t emptied = entry.sheet.machines().size();
    for (const auto& [name, slot] : entry.clips) {
        if (clips_[slot.index].clip || clips_[slot.index].is_from_art) {
            empty_slot(slot);
            ++emptied;
        }
    }
    entry.sheet = std::move(sheet);
    entry.keys = std::move(keys);
    fill_slots(id);
    for (const ClipId slot : followed) {
        clips_[slot.index].is_from_art = false;
    }
    forget_old_slots(emptied);
    return frames;
}

void ContentRegistry::remove_sheet(SheetId id) {
    erase(content_of(id));
    sheets_.remove(id.index);
}

std::vector<int> ContentRegistry::add_strips(SheetId id, const std::vector<Strip>& strips) {
    const int before = sheet(id).sheet.frame_count();
    SheetEntry& entry = sheets_[id.index];
    std::vector<int> frames = entry.keys.add_strips(entry.sheet, strips);
    revision_ += entry.sheet.frame_count() > before ? 1 : 0;
    return frames;
}

ClipId ContentRegistry::add_clip(SheetId id, ClipDesc desc) {
    const auto index = static_cast<SheetIndex>(id.index);
    const Sheet& art = sheet(id).sheet;
    const std::string name = desc.name;
    if (const ClipId old = find_clip(index, name); old && clips_[old.index].facings) {
        refuse_shared_name(art, name);
    }
    check_limit(clips_.size() + 1, max_content, "clips", name);
    sheets_[index].sheet.add_clip(std::move(desc));
    const ClipId added = put_clip(index, art.clip(name));
    ClipEntry& entry = clips_[added.index];
    entry.recipe = {*entry.clip, {}};
    for (const int frame : entry.clip->desc().frames) {
        entry.recipe->frames.push_back(sheets_[index].keys.key_of(art, static_cast<std::uint32_t>(frame)));
    }
    review(with_dependants({added}));
    return added;
}

ClipId ContentRegistry::add_facings(const std::string& name, const std::vector<ClipId>& facings) {
    for (std::size_t i = 0; i < facings.size(); ++i) {
        if (facings[i] && !(clips_.contains(facings[i]) && clips_[facings[i].index].clip)) {
            refuse(concat("facings '", name, "': facing ", i, " is stale, or itself a set of facings"));
        }
    }
    check_limit(clips_.size() + 1, max_content, "clips", name);
    const Directions set(facings);
    const SheetIndex sheet = clips_[set.facings().front().clip.index].sheet;
    if (find_clip(sheet, name)) {
        refuse_shared_name(sheets_[sheet].sheet, name);
    }
    const ClipId id = put_facings(sheet, name, set);
    clips_[id.index].recipe.reset();
    review(with_dependants({id}));
    return id;
}

void ContentRegistry::remove_clip(ClipId id) {
    sheets_[clips_[id.index].sheet].sheet.remove_clip(clips_[id.index].name);
    erase(with_dependants({id}));
}

MachineId ContentRegistry::add_machine(MachineDesc desc) {
    for (const State& state : desc.states) {
        if (!clips_.contains(state.clip)) {
            refuse(concat("machine '", desc.name, "': the clip of state '", state.name, "' is null or stale"));
        }
    }
    check_limit(machines_.size() + 1, max_content, "machines", desc.name);
    return put_machine({}, StateMachine(std::move(desc)));
}

void ContentRegistry::remove_machine(MachineId id) { erase({.machines = {id}}); }

void ContentRegistry::keep_for_restores(ClipId id) {
    ClipEntry& entry = clips_[id.index];
    FLIPSHEET_ASSERT(entry.recipe.has_value());
    sheets_[entry.sheet].sheet.remove_clip(entry.name);
    empty_slot(id);
    entry.kept_for_restores = true;
    review(with_dependants({id}));
    forget_old_slots(0);
}

bool ContentRegistry::bring_back(ClipId id) {
    if (!clips_.holds(id) || !clips_[id.index].kept_for_restores) {
        return false;
    }
    const ClipEntry& entry = clips_[id.index];
    SheetEntry& sheet = sheets_[entry.sheet];
    if (follow_recipe(entry, sheet.keys, {}, sheet.sheet)) {
        review(with_dependants({put_clip(entry.sheet, sheet.sheet.clip(entry.name))}));
    }
    return clips_.contains(id);
}

} // namespace flipsheet
