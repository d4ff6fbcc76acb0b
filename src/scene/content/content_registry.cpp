#include "scene/content/content_registry.hpp"

#include "core/assert.hpp"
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

constexpr std::size_t most_set_aside = 4096;

/// Adds the clip of a recipe to a sheet, unless one of its frames is missing. `renamed` leads from the frames that the
/// clip shows now to the sheet's, and serves for any whose key is not found.
bool follow_recipe(const ClipEntry& entry, const FrameKeys& keys, const FrameMap& renamed, Sheet& sheet) {
    ClipDesc desc = entry.recipe->clip.desc();
    for (std::size_t i = 0; i < desc.frames.size(); ++i) {
        std::uint32_t frame = keys.find(sheet, entry.recipe->frames[i]);
        if (frame == no_frame && entry.follows_recipe) {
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

/// Drops the stale ones before the list grows.
template <class Handle, class Value>
void add_dependant(std::vector<Handle>& list, Handle id, const Pool<Handle, Value>& pool) {
    if (list.size() == list.capacity()) {
        std::erase_if(list, [&](Handle other) { return !pool.holds(other); });
        list.reserve(2 * list.size());
    }
    list.push_back(id);
}

/// In order of index, each once, and none that is stale.
template <class Handle, class Value>
void keep_live(std::vector<Handle>& list, const Pool<Handle, Value>& pool, bool or_suspended) {
    std::erase_if(list, [&](Handle id) { return !(or_suspended ? pool.holds(id) : pool.contains(id)); });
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

ClipId ContentRegistry::find_missing(SheetIndex sheet, std::string_view name) const noexcept {
    const auto found = sheets_[sheet].missing.find(name);
    return found == sheets_[sheet].missing.end() ? ClipId{} : found->second;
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
    check_room(clips_.size() + sheet.clips().size() + sheet.facing_sets().size(), max_content, "clips", sheet.name);
    check_room(machines_.size() + sheet.machines().size(), max_content, "machines", sheet.name);
    const SheetId id = sheets_.add({std::move(sheet)});
    for (const Clip& clip : sheets_[id.index].sheet.clips()) {
        put_clip(static_cast<SheetIndex>(id.index), clip);
    }
    adopt_sets_and_machines(static_cast<SheetIndex>(id.index));
    ++revision_;
    return id;
}

FrameMap ContentRegistry::replace_sheet(SheetId id, Sheet sheet, Unmatched& unmatched) {
    const SheetEntry& old = this->sheet(id);
    check_room(clips_.size() + sheet.clips().size() + sheet.facing_sets().size(), max_content, "clips", sheet.name);
    check_room(machines_.size() + sheet.machines().size(), max_content, "machines", sheet.name);
    if (sheet.frame_count() == 0 && old.sheet.frame_count() > 0) {
        refuse(concat("sheet '", old.sheet.name, "': its new art has no frames"));
    }
    FrameMap frames = match_frames(old.sheet.frame_names(), sheet.frame_names());
    FrameKeys keys = old.keys.carry_to(sheet, frames);
    for (const auto& [name, clip] : old.clips) {
        check_name_is_free(clips_[clip.index].sheet, name, clips_[clip.index].clip || sheet.find_clip(name) == nullptr);
    }
    std::vector<std::pair<ClipId, bool>> followed;
    for (const auto* named : {&old.clips, &old.missing}) {
        for (const auto& [name, clip] : *named) {
            if (const ClipEntry& own = clips_[clip.index]; own.recipe && !own.set_aside) {
                followed.emplace_back(clip, follow_recipe(own, keys, frames, sheet));
            }
        }
    }

    for (const auto& [clip, follows] : followed) {
        clips_[clip.index].follows_recipe =
            follows; // If not, the new art's clip of that name, if any, takes its place.
    }
    SheetEntry& entry = sheets_[id.index];
    std::vector<ClipId> gone;
    for (const auto& [name, clip] : entry.clips) {
        if (clips_[clip.index].clip && sheet.find_clip(name) == nullptr) {
            unmatched.clips.push_back(name);
            gone.push_back(clip);
        }
    }
    erase_clips(std::move(gone), Erasure::suspend, unmatched);
    entry.sheet = std::move(sheet);
    entry.keys = std::move(keys);
    for (const Clip& clip : entry.sheet.clips()) {
        put_clip(static_cast<SheetIndex>(id.index), clip);
    }
    adopt_sets_and_machines(static_cast<SheetIndex>(id.index));
    std::erase_if(unmatched.clips, [&](const std::string& name) { return entry.sheet.facing_sets().contains(name); });
    std::erase_if(unmatched.machines, [&](const std::string& name) { return entry.sheet.machines().contains(name); });
    return frames;
}

void ContentRegistry::remove_sheet(SheetIndex index) {
    std::vector<ClipId> clips;
    for (const auto* named : {&sheets_[index].clips, &sheets_[index].missing}) {
        for (const auto& [name, clip] : *named) {
            clips.push_back(clip);
        }
    }
    erase_for_good(std::move(clips));
    sheets_.remove(index);
}

std::vector<int> ContentRegistry::add_strips(SheetId id, const std::vector<Strip>& strips) {
    const int before = sheet(id).sheet.frame_count();
    SheetEntry& entry = sheets_[id.index];
    std::vector<int> frames = entry.keys.add_strips(entry.sheet, strips);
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
    ClipEntry& entry = clips_[added.index];
    entry.follows_recipe = true;
    entry.recipe = {*entry.clip, {}};
    for (const int frame : entry.clip->desc().frames) {
        entry.recipe->frames.push_back(
            sheets_[index].keys.key_of(sheets_[index].sheet, static_cast<std::uint32_t>(frame)));
    }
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
    if (const ClipId missing = find_missing(sheet, name)) {
        erase_for_good({missing});
    }
    const ClipId id = clips_.add({.sheet = sheet, .name = name});
    put_directions(id, directions);
    sheets_[sheet].clips.emplace(std::move(name), id);
    return id;
}

void ContentRegistry::put_directions(ClipId id, const Directions& directions) {
    const std::size_t size = directions.facings().size();
    directions_by_size_.resize(std::max(directions_by_size_.size(), size + 1));
    directions_by_size_[size] = directions;
    clips_[id.index].directions = directions;
    for (const Directions::Facing& facing : directions.facings()) {
        add_dependant(clips_[facing.clip.index].sets, id, clips_);
    }
    ++revision_;
}

void ContentRegistry::remove_clip(std::uint32_t index) {
    sheets_[clips_[index].sheet].sheet.remove_clip(clips_[index].name);
    erase_for_good({clips_.id(index)});
}

void ContentRegistry::set_aside(std::uint32_t index) {
    ClipEntry& entry = clips_[index];
    FLIPSHEET_ASSERT(entry.recipe.has_value());
    sheets_[entry.sheet].sheet.remove_clip(entry.name);
    entry.set_aside = true;
    entry.follows_recipe = false;
    Unmatched unreported;
    erase_clips({set_aside_.emplace_back(clips_.id(index))}, Erasure::suspend, unreported);
    if (set_aside_.size() > most_set_aside) {
        if (const ClipId oldest = set_aside_.front(); clips_.holds(oldest) && clips_[oldest.index].set_aside) {
            erase_for_good({oldest});
        }
        set_aside_.pop_front();
    }
}

bool ContentRegistry::bring_back(ClipId id) {
    if (!clips_.holds(id) || !clips_[id.index].set_aside) {
        return false;
    }
    ClipEntry& entry = clips_[id.index];
    SheetEntry& sheet = sheets_[entry.sheet];
    entry.follows_recipe = follow_recipe(entry, sheet.keys, {}, sheet.sheet);
    return entry.follows_recipe && put_clip(entry.sheet, sheet.sheet.clip(entry.name));
}

MachineId ContentRegistry::add_machine(MachineDesc desc) {
    for (const State& state : desc.states) {
        if (!clips_.contains(state.clip)) {
            refuse(concat("machine '", desc.name, "': the clip of state '", state.name, "' is null or stale"));
        }
    }
    check_room(machines_.size() + 1, max_content, "machines", desc.name);
    const MachineId id = machines_.add({StateMachine(std::move(desc))});
    index_machine(id);
    return id;
}

void ContentRegistry::index_machine(MachineId id) {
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
    if (const ClipId missing = find_missing(sheet, clip.name())) {
        clips_[missing.index].clip ? resume(missing) : erase_for_good({missing});
    }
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

void ContentRegistry::erase_clip(ClipId id, Erasure how) {
    ClipEntry& entry = clips_[id.index];
    retire(entry);
    entry.runs = {};
    SheetEntry& sheet = sheets_[entry.sheet];
    sheet.clips.erase(entry.name);
    if (how == Erasure::suspend) {
        sheet.missing[entry.name] = id;
        clips_.set_suspended(id.index, true);
    } else {
        sheet.missing.erase(entry.name);
        clips_.remove(id.index);
    }
}

/// Erases clips, and then the sets of directions and the machines that are built on them, which it reports.
void ContentRegistry::erase_clips(std::vector<ClipId> ids, Erasure how, Unmatched& unmatched) {
    std::vector<ClipId> sets;
    std::vector<MachineId> machines;
    const auto erase = [&](ClipId id) {
        const ClipEntry& entry = clips_[id.index];
        sets.insert(sets.end(), entry.sets.begin(), entry.sets.end());
        machines.insert(machines.end(), entry.machines.begin(), entry.machines.end());
        erase_clip(id, how);
    };
    std::ranges::for_each(ids, erase);
    ids = std::exchange(sets, {});
    keep_live(ids, clips_, how == Erasure::for_good);
    for (const ClipId set : ids) {
        unmatched.clips.push_back(clips_[set.index].name);
        erase(set);
    }
    keep_live(machines, machines_, how == Erasure::for_good);
    for (const MachineId id : machines) {
        unmatched.machines.push_back(machines_[id.index].machine.desc().name);
        how == Erasure::suspend ? machines_.set_suspended(id.index, true) : machines_.remove(id.index);
    }
    ++revision_;
}

void ContentRegistry::erase_for_good(std::vector<ClipId> ids) {
    Unmatched unreported;
    erase_clips(std::move(ids), Erasure::for_good, unreported);
}

/// Ends the suspension of a clip, and of whatever is built on it and now lacks nothing.
void ContentRegistry::resume(ClipId id) {
    ClipEntry& entry = clips_[id.index];
    sheets_[entry.sheet].clips.insert(sheets_[entry.sheet].missing.extract(entry.name));
    clips_.set_suspended(id.index, false);
    entry.set_aside = false;
    const auto has_clip = [this](const auto& part) { return clips_.contains(part.clip); };
    for (const ClipId set : entry.sets) {
        if (clips_.is_suspended(set) && std::ranges::all_of(clips_[set.index].directions->facings(), has_clip)) {
            resume(set);
        }
    }
    for (const MachineId machine : entry.machines) {
        if (machines_.is_suspended(machine) &&
            std::ranges::all_of(machines_[machine.index].machine.desc().states, has_clip)) {
            machines_.set_suspended(machine.index, false);
        }
    }
}

void ContentRegistry::check_name_is_free(SheetIndex sheet, const std::string& name, bool may_be_replaced) const {
    if (!may_be_replaced && find_clip(sheet, name)) {
        refuse(concat("sheet '", sheets_[sheet].sheet.name, "': a set of directions cannot share the name '", name,
                      "' with a clip or another set"));
    }
}

} // namespace flipsheet
