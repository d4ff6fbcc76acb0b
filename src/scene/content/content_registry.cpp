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

/// Drops the stale ones before the list grows.
template <class Handle, class Value>
void add_dependant(std::vector<Handle>& list, Handle id, const Pool<Handle, Value>& pool) {
    if (list.size() == list.capacity()) {
        std::erase_if(list, [&](Handle other) { return !pool.contains(other); });
        list.reserve(2 * list.size());
    }
    list.push_back(id);
}

/// In order of index, each once, and none that is stale.
template <class Handle, class Value> void keep_live(std::vector<Handle>& list, const Pool<Handle, Value>& pool) {
    std::erase_if(list, [&](Handle id) { return !pool.contains(id); });
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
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

ClipId ContentRegistry::clip_named(SheetId sheet, std::string_view name) const {
    const Sheet& art = this->sheet(sheet).sheet;
    const ClipId id = find_clip(static_cast<SheetIndex>(sheet.index), name);
    if (!id) {
        static_cast<void>(art.clip(name)); // It throws.
    }
    return id;
}

ResolvedClip ContentRegistry::resolve_facing(const ClipEntry& set, const Heading& heading) const noexcept {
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
    std::vector<ClipId> gone;
    for (const auto& [name, clip] : entry.clips) {
        if (clips_[clip.index].clip && sheet.find_clip(name) == nullptr) {
            unmatched.clips.push_back(name);
            gone.push_back(clip);
        }
    }
    erase_clips(std::move(gone), unmatched);
    entry.sheet = std::move(sheet);
    entry.strip_set = {strips.begin(), strips.end()};
    entry.strips = std::move(strips);
    for (const Clip& clip : entry.sheet.clips()) {
        put_clip(static_cast<SheetIndex>(id.index), clip);
    }
    return frames;
}

void ContentRegistry::remove_sheet(SheetIndex index) {
    std::vector<ClipId> clips;
    for (const auto& [name, clip] : sheets_[index].clips) {
        clips.push_back(clip);
    }
    Unmatched unreported;
    erase_clips(std::move(clips), unreported);
    sheets_.remove(index);
}

std::vector<int> ContentRegistry::add_strips(SheetId id, const std::vector<Strip>& strips) {
    const int before = sheet(id).sheet.frame_count();
    SheetEntry& entry = sheets_[id.index];
    std::vector<int> frames = entry.sheet.add_strips(strips);
    for (const Strip& strip : strips) {
        if (entry.strip_set.insert(strip).second) {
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
    directions_by_size_.resize(std::max(directions_by_size_.size(), facings.size() + 1));
    directions_by_size_[facings.size()] = directions;
    const ClipId id = clips_.add({.sheet = sheet, .directions = directions, .name = name});
    for (const Directions::Facing& facing : directions.facings()) {
        add_dependant(clips_[facing.clip.index].sets, id, clips_);
    }
    sheets_[sheet].clips.emplace(std::move(name), id);
    ++revision_;
    return id;
}

void ContentRegistry::remove_clip(std::uint32_t index) {
    sheets_[clips_[index].sheet].sheet.remove_clip(clips_[index].name);
    Unmatched unreported;
    erase_clips({clips_.id(index)}, unreported);
}

MachineId ContentRegistry::add_machine(MachineDesc desc) {
    for (const State& state : desc.states) {
        if (!clips_.contains(state.clip)) {
            refuse(concat("machine '", desc.name, "': the clip of state '", state.name, "' is null or stale"));
        }
    }
    check_room(machines_.size() + 1, max_content, "machines", desc.name);
    const MachineId id = machines_.add({StateMachine(std::move(desc))});
    MachineEntry& entry = machines_[id.index];
    for (const std::string& name : entry.machine.parameters()) {
        entry.parameters.add(names_.add(name), name);
    }
    for (const std::string& name : entry.machine.triggers()) {
        entry.triggers.add(names_.add(name), name);
    }
    for (const State& state : entry.machine.desc().states) {
        add_dependant(clips_[state.clip.index].machines, id, machines_);
    }
    ++revision_;
    return id;
}

void ContentRegistry::remove_machine(std::uint32_t index) {
    machines_.remove(index);
    ++revision_;
}

void ContentRegistry::clear_steps() {
    steps_ = {};
    dead_steps_ = 0;
    for (const ClipId id : clips_.ids()) {
        clips_[id.index].runs = {};
    }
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
    entry.runs = {};
    // The forward steps are added now, so that a frame in which the clip first plays does not allocate.
    for (const bool endless : {false, clip.endless()}) {
        steps_.first_step(ClipTimeline::of(clip), entry.runs, false, endless);
    }
    entry.windows.clear();
    for (const Window& window : clip.desc().windows) {
        entry.windows.push_back(names_.add(window.name));
    }
    entry.added_after = updates_;
    ++revision_;
    return id;
}

void ContentRegistry::retire(ClipEntry& entry) {
    if (entry.clip) {
        dead_steps_ +=
            ClipTimeline::of(*entry.clip).steps.size() * (entry.runs.size() - std::ranges::count(entry.runs, 0U));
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

/// Removes clips, and then the sets of directions and the machines that are built on them, which it reports.
void ContentRegistry::erase_clips(std::vector<ClipId> ids, Unmatched& unmatched) {
    std::vector<ClipId> sets;
    std::vector<MachineId> machines;
    const auto erase = [&](ClipId id) {
        const ClipEntry& entry = clips_[id.index];
        sets.insert(sets.end(), entry.sets.begin(), entry.sets.end());
        machines.insert(machines.end(), entry.machines.begin(), entry.machines.end());
        erase_clip(id.index);
    };
    std::ranges::for_each(ids, erase);
    ids = std::exchange(sets, {});
    keep_live(ids, clips_);
    for (const ClipId set : ids) {
        unmatched.clips.push_back(clips_[set.index].name);
        erase(set);
    }
    keep_live(machines, machines_);
    for (const MachineId id : machines) {
        unmatched.machines.push_back(machines_[id.index].machine.desc().name);
        machines_.remove(id.index);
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
