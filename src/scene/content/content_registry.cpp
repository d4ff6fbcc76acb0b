#include "scene/content/content_registry.hpp"

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <utility>

namespace flipsheet {
namespace {

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorCode::invalid_argument, cause); }

void check_room(std::size_t count, std::size_t limit, std::string_view kind, std::string_view name) {
    if (count > limit) {
        throw Error(ErrorCode::over_limit, concat("'", name, "': a scene holds at most ", limit, " ", kind));
    }
}

/// Matches frames, and cuts the old sheet's strips from the new one where they fit. Lists those in `fitted`.
FrameMap carry_frames(const SheetEntry& old, Sheet& sheet, std::vector<Strip>& fitted) {
    FrameMap map = match_frames(old.sheet.frame_names(), sheet.frame_names());
    Sheet before(old.sheet.atlas());
    for (const Strip& strip : old.strips) {
        const std::vector<int> from = before.add_strips({strip});
        std::vector<int> to(from.size(), static_cast<int>(no_frame));
        try {
            to = sheet.add_strips({strip});
            fitted.push_back(strip);
        } catch (const Error&) { // It no longer fits, so its clips are reported as gone.
        }
        for (std::size_t i = 0; i < from.size(); ++i) {
            map[static_cast<std::size_t>(from[i])] = static_cast<std::uint32_t>(to[i]);
        }
    }
    return map;
}

/// Returns false if one of its frames has gone.
bool carry_clip(ClipDesc desc, const FrameMap& frames, Sheet& sheet) {
    for (int& frame : desc.frames) {
        const std::uint32_t moved = frames[static_cast<std::size_t>(frame)];
        if (moved == no_frame) {
            return false;
        }
        frame = static_cast<int>(moved);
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

const ClipEntry& ContentRegistry::clip(ClipId id) const {
    if (!clips_.contains(id)) {
        refuse("the clip's id is null or stale");
    }
    return clips_[id.index];
}

ClipId ContentRegistry::find_clip(SheetIndex sheet, std::string_view name) const noexcept {
    const auto& named = sheets_[sheet].clips;
    const auto found = named.find(name);
    return found == named.end() ? ClipId{} : found->second;
}

Shown ContentRegistry::show_facing(const ClipEntry& set, const Heading& heading) const noexcept {
    const Directions::Facing& facing = set.directions->facings()[heading.choose(*set.directions)];
    return {facing.clip.index, clips_[facing.clip.index], facing.mirrored};
}

SheetId ContentRegistry::add_sheet(Sheet sheet) {
    check_room(sheets_.size() + 1, std::numeric_limits<SheetIndex>::max(), "sheets", sheet.name);
    check_room(clips_.size() + sheet.clips().size(), max_content, "clips", sheet.name);
    const SheetId id = sheets_.add({std::move(sheet)});
    for (const Clip& clip : sheets_[id.index].sheet.clips()) {
        put_clip(static_cast<SheetIndex>(id.index), clip);
    }
    ++revision_;
    return id;
}

FrameMap ContentRegistry::replace_sheet(SheetId id, Sheet sheet, Unmatched& unmatched) {
    const SheetEntry& old = this->sheet(id);
    check_room(clips_.size() + sheet.clips().size(), max_content, "clips", sheet.name);
    std::vector<Strip> strips;
    FrameMap frames = carry_frames(old, sheet, strips);
    if (sheet.frame_count() == 0 && old.sheet.frame_count() > 0) {
        refuse(concat("sheet '", old.sheet.name, "': its new art has no frames"));
    }
    std::vector<ClipId> lost;
    for (const auto& [name, clip] : old.clips) {
        const ClipEntry& entry = clips_[clip.index];
        check_name_is_free(entry.sheet, name, entry.clip || sheet.find_clip(name) == nullptr);
        if (entry.outlives_art && !carry_clip(entry.clip->desc(), frames, sheet)) {
            lost.push_back(clip);
        }
    }

    for (const ClipId clip : lost) {
        clips_[clip.index].outlives_art = false; // The new art's clip of that name, if any, takes its place.
    }
    SheetEntry& entry = sheets_[id.index];
    for (const auto& [name, clip] : std::map(entry.clips)) {
        if (clips_[clip.index].clip && sheet.find_clip(name) == nullptr) {
            unmatched.clips.push_back(name);
            erase_clip(clip.index);
        }
    }
    entry.sheet = std::move(sheet);
    entry.strips = std::move(strips);
    for (const Clip& clip : entry.sheet.clips()) {
        put_clip(static_cast<SheetIndex>(id.index), clip);
    }
    erase_orphans(unmatched);
    return frames;
}

void ContentRegistry::remove_sheet(SheetIndex index) {
    while (!sheets_[index].clips.empty()) {
        erase_clip(sheets_[index].clips.begin()->second.index);
    }
    sheets_.remove(index);
    Unmatched unreported;
    erase_orphans(unreported);
}

std::vector<int> ContentRegistry::add_strips(SheetId id, const std::vector<Strip>& strips) {
    const int before = sheet(id).sheet.frame_count();
    SheetEntry& entry = sheets_[id.index];
    std::vector<int> frames = entry.sheet.add_strips(strips);
    for (const Strip& strip : strips) {
        if (std::ranges::find(entry.strips, strip) == entry.strips.end()) {
            entry.strips.push_back(strip);
        }
    }
    if (entry.sheet.frame_count() > before) {
        ++revision_;
    }
    return frames;
}

ClipId ContentRegistry::add_clip(SheetId id, ClipDesc desc) {
    static_cast<void>(sheet(id));
    const auto index = static_cast<SheetIndex>(id.index);
    const std::string name = desc.name;
    const ClipId old = find_clip(index, name);
    check_name_is_free(index, name, old && clips_[old.index].clip);
    check_room(clips_.size() + 1, max_content, "clips", name);
    sheets_[index].sheet.add_clip(std::move(desc));
    const ClipId added = put_clip(index, sheets_[index].sheet.clip(name));
    clips_[added.index].outlives_art = true;
    return added;
}

ClipId ContentRegistry::add_directions(std::string name, const std::vector<ClipId>& facings) {
    for (std::size_t i = 0; i < facings.size(); ++i) {
        if (facings[i] && !(clips_.contains(facings[i]) && clips_[facings[i].index].clip)) {
            refuse(concat("directions '", name, "': facing ", i, " is stale, or itself a set of directions"));
        }
    }
    check_room(clips_.size() + 1, max_content, "clips", name);
    Directions directions(facings);
    const SheetIndex sheet = clips_[directions.facings().front().clip.index].sheet;
    check_name_is_free(sheet, name, false);
    const ClipId id = clips_.add({.sheet = sheet, .directions = std::move(directions), .name = name});
    sheets_[sheet].clips.emplace(std::move(name), id);
    ++revision_;
    return id;
}

void ContentRegistry::remove_clip(std::uint32_t index) {
    sheets_[clips_[index].sheet].sheet.remove_clip(clips_[index].name);
    erase_clip(index);
    Unmatched unreported;
    erase_orphans(unreported);
}

MachineId ContentRegistry::add_machine(MachineDesc desc) {
    for (const State& state : desc.states) {
        if (!clips_.contains(state.clip)) {
            refuse(concat("machine '", desc.name, "': the clip of state '", state.name, "' is null or stale"));
        }
    }
    check_room(machines_.size() + 1, max_content, "machines", desc.name);
    const MachineId id = machines_.add(StateMachine(std::move(desc)));
    ++revision_;
    return id;
}

void ContentRegistry::remove_machine(std::uint32_t index) {
    machines_.remove(index);
    ++revision_;
}

bool ContentRegistry::tidy_steps() {
    if (dead_steps_ <= steps_.size() / 2 + 256) {
        return false;
    }
    steps_ = {};
    dead_steps_ = 0;
    for (const ClipId id : clips_.ids()) {
        if (ClipEntry& entry = clips_[id.index]; entry.clip) {
            entry.runs = steps_.add(*entry.clip);
        }
    }
    return true;
}

void ContentRegistry::forget_events() noexcept {
    retired_.clear();
    ++updates_;
}

ClipId ContentRegistry::put_clip(SheetIndex sheet, const Clip& clip) {
    ClipId& id = sheets_[sheet].clips[clip.name()];
    if (!id) {
        id = clips_.add({.sheet = sheet, .name = clip.name()});
    }
    ClipEntry& entry = clips_[id.index];
    retire(entry);
    entry.clip = clip;
    entry.runs = steps_.add(clip);
    entry.added_after = updates_;
    ++revision_;
    return id;
}

void ContentRegistry::retire(ClipEntry& entry) {
    if (entry.clip) {
        dead_steps_ += StepTable::size_of(*entry.clip);
        if (entry.added_after < updates_) {
            retired_.push_back(*entry.clip);
        }
    }
}

void ContentRegistry::erase_clip(std::uint32_t index) {
    ClipEntry& entry = clips_[index];
    retire(entry);
    sheets_[entry.sheet].clips.erase(entry.name);
    clips_.remove(index);
}

/// Removes the sets of directions, and then the machines, that have lost a clip.
void ContentRegistry::erase_orphans(Unmatched& unmatched) {
    const auto gone = [this](const auto& user) { return !clips_.contains(user.clip); };
    for (const ClipId id : clips_.ids()) {
        if (const ClipEntry& entry = clips_[id.index];
            entry.directions && std::ranges::any_of(entry.directions->facings(), gone)) {
            unmatched.clips.push_back(entry.name);
            erase_clip(id.index);
        }
    }
    for (const MachineId id : machines_.ids()) {
        if (const MachineDesc& desc = machines_[id.index].desc(); std::ranges::any_of(desc.states, gone)) {
            unmatched.machines.push_back(desc.name);
            machines_.remove(id.index);
        }
    }
    ++revision_;
}

void ContentRegistry::check_name_is_free(SheetIndex sheet, const std::string& name, bool may_be_replaced) const {
    if (!may_be_replaced && find_clip(sheet, name)) {
        refuse(concat("sheet '", sheets_[sheet].sheet.name, "': a set of directions cannot share the name '", name,
                      "' with a clip or another set"));
    }
}

} // namespace flipsheet
